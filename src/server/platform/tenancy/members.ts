import { and, eq } from 'drizzle-orm';
import type { TenantContext } from '../context';
import { users, userUnits } from '../schema/identity';

export async function membersOf({ tx }: TenantContext, unitId: number): Promise<number[]> {
  const rows = await tx
    .select({ id: users.id })
    .from(users)
    .innerJoin(userUnits, eq(userUnits.userId, users.id))
    .where(and(eq(userUnits.unitId, unitId), eq(users.isActive, true)));
  return rows.map(({ id }) => id);
}
