import { eq, max } from 'drizzle-orm';
import type { OrganizationType } from '@/domain/identity/organization-unit';
import { permissionsOfTenant } from '@/domain/identity/permissions';
import { ADMIN_ROLE, AUDITOR_ROLE, defaultRoles } from '@/domain/terms/default-roles';
import { takeTasksFromAuthors } from '../approval/earlier-authors';
import { addDefaultFlows } from '../approval/flows';
import type { Runtime, TenantContext } from '../context';
import { newId } from '../database/columns';
import { advisoryLock, enterTenant } from '../database/database';
import { only } from '../database/rows';
import { announce } from '../http/live-events';
import { derivedRows, writable } from '../records/derived-rows';
import { addDefaultDictionaries } from '../records/dictionary-values';
import { organizationUnits, permissionDefinitions, roles, tenants, userRoles } from '../schema/identity';
import { searchKeyOf } from '../schema/search-key';
import { allTenants, homeUnitId, inTenant } from '../tenancy/tenants';
import { addAuditorRole } from './auditor-role';
import { insertUser } from './new-user';
import { hashPassword } from './passwords';

/** Adds the pages that this version has and the tenant lacks, and grants each to its default roles, once. */
async function addMissingPermissions(context: TenantContext): Promise<void> {
  const { tx, runtime, tenantId } = context;
  const ids = new Map((await tx.select().from(permissionDefinitions)).map(({ name, id }) => [name, id]));
  const missing = permissionsOfTenant(runtime.permissions, tenantId).filter(({ name }) => !ids.has(name));
  if (missing.length === 0) return;
  for (const { name } of missing) ids.set(name, newId());
  await tx.insert(writable(permissionDefinitions)).values(
    missing.map(({ name, displayName, icon, url, displayOrder, parentName, scopes, isAction }) => ({
      id: ids.get(name),
      name,
      displayName,
      icon,
      url,
      displayOrder,
      parentId: ids.get(parentName ?? ''),
      permissionDefinitionScopes: [...scopes],
      isHiddenForMenu: isAction,
      isStatic: true,
      searchKey: searchKeyOf(displayName),
    })),
  );
  for (const role of await tx.select().from(roles).where(eq(roles.isStatic, true))) {
    const added = missing
      .filter((permission) => permission.roles.some((name) => name === (role.isAuditor ? AUDITOR_ROLE : role.name)))
      .map(({ name }) => name);
    await derivedRows(context, roles).set(eq(roles.id, role.id), {
      grantedPermissions: [...(role.grantedPermissions ?? []), ...added],
    });
  }
}

async function addDefaults(context: TenantContext, occasion: { isNewTenant: boolean }): Promise<void> {
  await addMissingPermissions(context);
  await addAuditorRole(context);
  await addDefaultFlows(context);
  await addDefaultDictionaries(context);
  for (const { rules } of context.runtime.recordTypes) await rules.addDefaults?.(context, occasion);
}

export async function createUnit(
  context: TenantContext,
  displayName: string,
  organizationType: OrganizationType,
): Promise<number> {
  return (await derivedRows(context, organizationUnits).add({ displayName, organizationType })).id;
}

export async function renameFoundation(context: TenantContext, name: string): Promise<void> {
  const { tx, tenantId } = context;
  await tx.update(tenants).set({ name }).where(eq(tenants.id, tenantId));
  await derivedRows(context, organizationUnits).set(eq(organizationUnits.id, await homeUnitId(context)), {
    displayName: name,
  });
  await announce(context, { change: { event: 'dataUpdated', service: 'TenantSettings' } });
}

export interface NewTenant {
  adminEmailAddress?: string | null;
  isActive?: boolean;
  tenancyName: string;
  name: string;
  adminPassword: string;
  mustChangePassword?: boolean;
  hasGivenPassword?: boolean;
  isDemo?: boolean;
}

/** Sets a foundation up in one transaction: its organisation, roles, menu, flows, dictionaries and the user `admin`. */
export async function createTenant(runtime: Runtime, input: NewTenant): Promise<{ tenantId: number; adminId: number }> {
  const { adminPassword, adminEmailAddress, mustChangePassword, hasGivenPassword, ...tenant } = input;
  const passwordHash = await hashPassword(adminPassword);
  return runtime.database.asSystem(async (tx) => {
    await advisoryLock(tx, 0, 'tenants');
    // Not a sequence: the first tenant must be 1 even if an earlier attempt rolled back.
    const tenantId = (only(await tx.select({ last: max(tenants.id) }).from(tenants)).last ?? 0) + 1;
    await tx.insert(tenants).values({ id: tenantId, ...tenant });
    await enterTenant(tx, tenantId);
    const context = { runtime, tx, tenantId, now: runtime.now() };

    const unitId = await createUnit(context, tenant.name, 'Foundation');
    const admin = { userName: 'admin', surname: '系统', name: '管理员', emailAddress: adminEmailAddress };
    const userId = await insertUser(context, admin, { passwordHash, mustChangePassword, hasGivenPassword }, unitId);
    for (const [name, description] of Object.entries(defaultRoles)) {
      // It comes with the defaults, as it does for an older tenant.
      if (name === AUDITOR_ROLE) continue;
      const displayName = name === ADMIN_ROLE ? '管理员' : name;
      const role = await derivedRows(context, roles).add({ name, displayName, description, isStatic: true });
      if (name === ADMIN_ROLE) await tx.insert(userRoles).values({ userId, roleId: role.id });
    }

    await addDefaults(context, { isNewTenant: true });
    return { tenantId, adminId: userId };
  });
}

/** After an upgrade, gives every tenant the new version's pages and default flows. */
export async function updateTenants(runtime: Runtime): Promise<void> {
  for (const { id } of await allTenants(runtime)) {
    await inTenant(runtime, id, async (context) => {
      await advisoryLock(context.tx, id, 'defaults');
      await addDefaults(context, { isNewTenant: false });
      await takeTasksFromAuthors(context);
    });
  }
}
