import { eq } from 'drizzle-orm';
import type { Caller, Context, TenantContext } from '../context';
import { only } from '../database/rows';
import { organizationUnits } from '../schema/identity';
import { homeUnitId } from './tenants';

/** Who the logs name for work that no person does, such as a restore's or an upgrade's. */
export async function asTheSystem(context: TenantContext, occasion: string): Promise<Context> {
  const { tx, tenantId } = context;
  const unit = only(
    await tx
      .select()
      .from(organizationUnits)
      .where(eq(organizationUnits.id, await homeUnitId(context))),
  );
  const caller: Caller = {
    tenantId,
    userId: 0,
    fullName: `系统（${occasion}）`,
    roleNames: [],
    permissions: new Set(),
    unit,
    units: [unit],
    isAdmin: false,
    isStaff: true,
    isApplicant: false,
    acrossUnits: true,
    mustChangePassword: false,
    mustSetUpTwoStep: false,
  };
  return { ...context, caller };
}
