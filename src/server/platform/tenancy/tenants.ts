import { asc } from 'drizzle-orm';
import type { Runtime, TenantContext } from '../context';
import type { Manner } from '../database/database';
import { only } from '../database/rows';
import { organizationUnits, tenants } from '../schema/identity';

export type Tenant = typeof tenants.$inferSelect;

export const allTenants = ({ database }: Runtime): Promise<Tenant[]> =>
  database.lookAsSystem((tx) => tx.select().from(tenants).orderBy(asc(tenants.id)));

/** One transaction in a tenant, on nobody's behalf. */
export function inTenant<Result>(
  runtime: Runtime,
  tenantId: number,
  work: (context: TenantContext) => Promise<Result>,
  manner?: Manner,
): Promise<Result> {
  return runtime.database.withTenant(tenantId, (tx) => work({ runtime, tx, tenantId, now: runtime.now() }), manner);
}

/** The same for work that only reads. It waits for no long transaction. */
export const lookInTenant: typeof inTenant = (runtime, tenantId, work) =>
  inTenant(runtime, tenantId, work, { isLook: true });

/** The foundation's own organisation is the first that it had. */
export async function homeUnitId({ tx }: TenantContext): Promise<number> {
  return only(
    await tx.select({ id: organizationUnits.id }).from(organizationUnits).orderBy(asc(organizationUnits.id)).limit(1),
  ).id;
}

export const foundationName = async ({ tx }: TenantContext): Promise<string> =>
  only(await tx.select({ name: tenants.name }).from(tenants)).name;
