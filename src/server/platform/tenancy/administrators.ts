import { eq } from 'drizzle-orm';
import { ADMIN_ROLE } from '@/domain/terms/default-roles';
import type { TenantContext } from '../context';
import { organizationUnits, roles, userRoles, userUnits } from '../schema/identity';

/** The foundation's own administrators. A partner's member may hold the role too, and is not one. */
export async function administratorIds({ tx }: TenantContext): Promise<number[]> {
  const holders = await tx
    .select({ id: userRoles.userId, kind: organizationUnits.organizationType })
    .from(userRoles)
    .innerJoin(roles, eq(roles.id, userRoles.roleId))
    .leftJoin(userUnits, eq(userUnits.userId, userRoles.userId))
    .leftJoin(organizationUnits, eq(organizationUnits.id, userUnits.unitId))
    .where(eq(roles.name, ADMIN_ROLE));
  return [...new Set(holders.filter(({ kind }) => kind === null || kind === 'Foundation').map(({ id }) => id))];
}
