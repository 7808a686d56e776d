import { and, eq, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import type { TenantContext } from '../context';
import { users, userUnits } from '../schema/identity';

/** Of the user whose id is given: an applicant to a call or an expert, who has a link and no password. There may be thousands. */
export const isGuest = (userId: SQLWrapper): SQL =>
  sql`${userId} in (select a.user_id from accounts a join user_units m on m.user_id = a.user_id
    join organization_units o on o.id = m.unit_id where a.password_hash = '' and o.status = 'Applying')`;

export async function membersOf({ tx }: TenantContext, unitId: number): Promise<number[]> {
  const rows = await tx
    .select({ id: users.id })
    .from(users)
    .innerJoin(userUnits, eq(userUnits.userId, users.id))
    .where(and(eq(userUnits.unitId, unitId), eq(users.isActive, true)));
  return rows.map(({ id }) => id);
}
