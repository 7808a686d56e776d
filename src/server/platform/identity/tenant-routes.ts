import { eq } from 'drizzle-orm';
import { permissionTo, type PermissionAction } from '@/domain/identity/permissions';
import { DEFAULT_TENANT_ID } from '@/domain/identity/sign-in';
import { tenant, tenantCalls } from '@/domain/identity/tenant';
import { callsOf } from '@/domain/records/calls';
import type { Dto } from '@/domain/records/declaration';
import { missingFields } from '@/domain/records/read-field';
import { DEFAULT_PAGE_SIZE } from '@/domain/wire/params';
import type { Context, Runtime } from '../context';
import { announce } from '../http/live-events';
import { needs, route, stagedRoute, steppedRoute, type Access, type Route } from '../http/route';
import { historyOf, recordHistory } from '../records/history';
import { snapshotOf } from '../records/serialise';
import { conflict, invalid, invalidField, notFound, taken } from '../refusal';
import { signInState, tenants } from '../schema/identity';
import { searchKeyOf } from '../schema/search-key';
import { allTenants, inTenant, type Tenant } from '../tenancy/tenants';
import { createTenant, renameFoundation } from './new-tenant';
import { oneTimePassword } from './passwords';

type TenantDto = Dto<typeof tenant>;

const calls = callsOf(tenant);
const to = (action: PermissionAction): Access => needs(permissionTo(action, tenant));
const SORTABLE = ['id', 'name', 'tenancyName', 'isActive', 'creationTime'] as const;

const toDto = ({ id, name, tenancyName, isActive, version, creationTime }: Tenant): TenantDto =>
  ({
    id,
    code: null,
    version,
    name,
    tenancyName,
    isActive,
    adminEmailAddress: null,
    creatorUserId: null,
    creationTime: creationTime.toISOString(),
    lastModificationTime: null,
    titles: {},
  }) as TenantDto;

const livingTenants = async (runtime: Runtime): Promise<Tenant[]> =>
  (await allTenants(runtime)).filter(({ deletedAt }) => !deletedAt);

async function findTenant(runtime: Runtime, id: number): Promise<Tenant> {
  const found = (await livingTenants(runtime)).find((candidate) => candidate.id === id);
  if (!found) throw notFound(tenant.label);
  return found;
}

async function refuseUnfit(
  runtime: Runtime,
  values: Record<string, unknown> & { tenancyName?: string | null },
  ownId?: number,
): Promise<void> {
  const errors = missingFields(tenant, values, 'final');
  if (errors.length > 0) throw invalid(errors);
  const holder = (await allTenants(runtime)).find(
    ({ id, tenancyName }) => id !== ownId && tenancyName.toLowerCase() === values.tenancyName?.toLowerCase(),
  );
  if (holder)
    throw taken(
      'tenancyName',
      `标识“${holder.tenancyName}”已用于${holder.deletedAt ? '已删除的' : ''}“${holder.name}”`,
    );
}

/** A tenant's history is kept in tenant 1, where the person who changed it is. */
async function note(
  context: Context,
  kind: 'Create' | 'Update' | 'Delete',
  before: Tenant | undefined,
  after: Tenant,
): Promise<void> {
  const [was, is] = [before && snapshotOf(tenant, before), snapshotOf(tenant, after)];
  await recordHistory(context, tenant, kind, [{ id: after.id, before: was, after: is }]);
  await announce(context, { change: { event: 'dataUpdated', service: tenant.service } });
}

async function change(runtime: Runtime, before: Tenant, values: Partial<Tenant>): Promise<Tenant> {
  if (before.id === DEFAULT_TENANT_ID && values.isActive === false)
    throw conflict('这个租户负责管理其他租户，不能停用或删除');
  return inTenant(runtime, before.id, async (context) => {
    const [after] = await context.tx
      .update(tenants)
      .set({ ...values, version: before.version + 1 })
      .where(eq(tenants.version, before.version))
      .returning();
    if (!after) throw conflict('这条记录在您打开之后已被其他人修改，请核对最新内容后再保存');
    if (after.name !== before.name) await renameFoundation(context, after.name);
    // Otherwise switching the tenant on again would revive them.
    if (!after.isActive) await context.tx.delete(signInState);
    return after;
  });
}

export const tenantRoutes: Route[] = [
  stagedRoute(calls.get, needs(tenant.permission), async ({ runtime, input }) =>
    toDto(await findTenant(runtime, input.id)),
  ),
  stagedRoute(calls.getAll, needs(tenant.permission), async ({ runtime, input }) => {
    const { keyword, isActive, sorting = 'id', skipCount = 0, maxResultCount = DEFAULT_PAGE_SIZE } = input;
    const [asked, direction] = sorting.trim().toLowerCase().split(/\s+/);
    const key = SORTABLE.find((name) => name.toLowerCase() === asked);
    if (!key) throw invalidField('sorting', `租户不能按“${sorting}”排序`);
    const found = (await livingTenants(runtime))
      .filter((row) => row.isActive === (isActive ?? row.isActive))
      .filter(({ name, tenancyName }) =>
        `${name} ${tenancyName} ${searchKeyOf(name)}`.toLowerCase().includes(keyword?.toLowerCase() ?? ''),
      )
      .toSorted((a, b) => (a[key] < b[key] === (direction === 'desc') ? 1 : -1));
    return { totalCount: found.length, items: found.slice(skipCount, skipCount + maxResultCount).map(toDto) };
  }),
  route(calls.getHistory, needs(tenant.permission), async (context, { id }) => ({
    items: await historyOf(context, tenant, id),
  })),
  steppedRoute(tenantCalls.create, to('Create'), async ({ runtime, input, transact }) => {
    const madeUp = input.adminPassword ? null : oneTimePassword();
    const values = { name: '', tenancyName: '', ...input, adminPassword: madeUp ?? input.adminPassword };
    await refuseUnfit(runtime, values);
    const { tenantId } = await createTenant(runtime, {
      name: String(values.name),
      tenancyName: String(values.tenancyName),
      adminPassword: String(values.adminPassword),
      hasGivenPassword: true,
      mustChangePassword: madeUp !== null,
      adminEmailAddress: input.adminEmailAddress,
      isActive: input.isActive ?? true,
    });
    const created = await findTenant(runtime, tenantId);
    await transact((context) => note(context, 'Create', undefined, created));
    return { ...toDto(created), oneTimePassword: madeUp };
  }),
  steppedRoute(calls.update, to('Edit'), async ({ runtime, input, transact }) => {
    const before = await findTenant(runtime, input.id);
    const { name = before.name, tenancyName = before.tenancyName, isActive } = input;
    await refuseUnfit(runtime, { name, tenancyName }, before.id);
    const values = { name: String(name), tenancyName: String(tenancyName), isActive: isActive ?? before.isActive };
    const after = await change(runtime, { ...before, version: input.version ?? before.version }, values);
    await transact((context) => note(context, 'Update', before, after));
    return toDto(after);
  }),
  // A foundation's books must outlive its use of the system, so its rows stay in the database.
  steppedRoute(calls.delete, to('Delete'), async ({ runtime, input, transact }) => {
    const before = await findTenant(runtime, input.id);
    const after = await change(runtime, before, { isActive: false, deletedAt: runtime.now() });
    await transact((context) => note(context, 'Delete', before, after));
    return null;
  }),
];
