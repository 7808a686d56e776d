import { eq } from 'drizzle-orm';
import { DEFAULT_TENANT_ID } from '@/domain/identity/sign-in';
import { ADMIN_ROLE } from '@/domain/terms/default-roles';
import { UPKEEP_PATH, upkeepKinds, type UpkeepKind } from '@/domain/upkeep/upkeep';
import { chinaDate } from '@/domain/values/dates';
import type { Runtime } from '../context';
import { notify } from '../notices/notify';
import type { Finding } from '../schema/backup';
import { roles, userRoles } from '../schema/identity';
import { inTenant } from '../tenancy/tenants';

/** Tells the administrators who run the installation, and those of each tenant that has a finding. */
export async function raiseAlarm(runtime: Runtime, kind: UpkeepKind, findings: Finding[] = []): Promise<void> {
  for (const tenantId of new Set([DEFAULT_TENANT_ID, ...findings.map((finding) => finding.tenantId)])) {
    await inTenant(runtime, tenantId, async (context) => {
      const admins = await context.tx
        .select({ id: userRoles.userId })
        .from(userRoles)
        .innerJoin(roles, eq(roles.id, userRoles.roleId))
        .where(eq(roles.name, ADMIN_ROLE));
      const values = { title: upkeepKinds[kind], date: chinaDate(context.now) };
      await notify(context, 'UpkeepTrouble', { userIds: admins.map(({ id }) => id), values, link: UPKEEP_PATH });
    });
  }
}
