import { timingSafeEqual } from 'node:crypto';
import { eq } from 'drizzle-orm';
import { permissionTo } from '@/domain/identity/permissions';
import { PASS_PATH } from '@/domain/identity/sign-in';
import { volunteer } from '@/domain/people/volunteer';
import { volunteerCalls } from '@/domain/people/volunteer-calls';
import { UUID } from '@/domain/records/read-field';
import type { Runtime, TenantContext } from '@/server/platform/context';
import { needs, openRoute, route, type Route } from '@/server/platform/http/route';
import { findRow } from '@/server/platform/records/read';
import { Refusal } from '@/server/platform/refusal';
import { tenants } from '@/server/platform/schema/identity';
import { inTenant } from '@/server/platform/tenancy/tenants';
import { sha256 } from '@/server/platform/vault';
import { records } from '@/server/platform/writing/records';
import { volunteers } from './tables';
import { certificatesOf } from './volunteer-hours';
import { volunteerType, type VolunteerRow } from './volunteers';

// A volunteer with no account has a personal link. It is signed with their number, so a new number or erasure ends it.

export const isSameCode = (given: string, signed: string): boolean =>
  timingSafeEqual(Buffer.from(sha256(given)), Buffer.from(sha256(signed)));

/** Work for someone who is not signed in, in the tenant that their link names. */
export function asVisitor<Result>(
  runtime: Runtime,
  tenantId: number,
  gone: Refusal,
  work: (context: TenantContext) => Promise<Result>,
): Promise<Result> {
  return inTenant(runtime, tenantId, async (context) => {
    const [own] = await context.tx.select().from(tenants).where(eq(tenants.id, tenantId));
    if (!own?.isActive) throw gone;
    return work(context);
  });
}

const passOf = ({ runtime, tenantId }: TenantContext, { id, phoneNumber, passNo }: VolunteerRow): string =>
  `${tenantId}.${id}.${runtime.vault.keyedHash(`volunteer-pass:${tenantId}:${id}:${phoneNumber}:${passNo}`).slice(0, 32)}`;

export const passLinkOf = (context: TenantContext, row: VolunteerRow): string =>
  `${context.runtime.settings.publicUrl}${PASS_PATH}#${passOf(context, row)}`;

export function withPass<Result>(
  runtime: Runtime,
  pass: string,
  work: (context: TenantContext, row: VolunteerRow) => Promise<Result>,
): Promise<Result> {
  const gone = new Refusal(404, '这个链接无效或已停用，请向机构索取新的个人链接');
  const [, tenantId = '0', id = ''] = /^(\d{1,9})\.([^.]+)\./.exec(pass) ?? [];
  if (!UUID.test(id)) throw gone;
  return asVisitor(runtime, Number(tenantId), gone, async (context) => {
    const [row] = await context.tx.select().from(volunteers).where(eq(volunteers.id, id));
    if (!row || !isSameCode(pass, passOf(context, row))) throw gone;
    return work(context, row);
  });
}

const toEdit = needs(permissionTo('Edit', volunteer));

export const passRoutes: Route[] = [
  route(volunteerCalls.getPassLink, toEdit, async (context, { id }) =>
    passLinkOf(context, await findRow(context, volunteerType, id)),
  ),
  route(volunteerCalls.replacePassLink, toEdit, async (context, { id }) => {
    const row = await findRow(context, volunteerType, id, true);
    const passNo = row.passNo + 1;
    await records(context, volunteerType).set(row, { passNo });
    return passLinkOf(context, { ...row, passNo });
  }),
  openRoute(volunteerCalls.openCertificates, async ({ runtime, input }) =>
    withPass(runtime, input.pass, async (context, row) => ({ items: await certificatesOf(context, row) })),
  ),
];
