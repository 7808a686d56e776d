import { eq } from 'drizzle-orm';
import type { Context, TenantContext } from '../context';
import { only } from '../database/rows';
import { organizationUnits } from '../schema/identity';
import { homeUnitId } from './tenants';

/** The foundation at work, with no permission of anybody's. `by` is whom the history names. */
export async function asFoundation(
  context: TenantContext,
  by: { userId?: number; fullName: string },
): Promise<Context> {
  const isHome = eq(organizationUnits.id, await homeUnitId(context));
  const unit = only(await context.tx.select().from(organizationUnits).where(isHome));
  const caller = {
    tenantId: context.tenantId,
    userId: by.userId ?? 0,
    fullName: by.fullName,
    roleNames: [],
    permissions: new Set<string>(),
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
