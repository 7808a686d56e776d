import { asc, or, sql, type SQL } from 'drizzle-orm';
import { permissionDefinition, permissionDefinitionCalls as calls } from '@/domain/identity/permission-definition';
import { permissionsOfTenant } from '@/domain/identity/permissions';
import { recordType } from '../context';
import { isAnyOf } from '../database/columns';
import { needs, route, type Route } from '../http/route';
import { derivedRows } from '../records/derived-rows';
import { listRecords } from '../records/list';
import { refuseCycle } from '../records/references';
import { conflict } from '../refusal';
import { permissionDefinitions, roles } from '../schema/identity';

const isMeantFor = (scope: string): SQL => sql`${permissionDefinitions.permissionDefinitionScopes} ? ${scope}`;

export const permissionDefinitionType = recordType(permissionDefinition, permissionDefinitions, {
  async check(context, { before, values, changed }) {
    if (before && changed.has('name')) throw conflict('权限的标识创建后不能修改');
    if (before && changed.has('parentId'))
      await refuseCycle(context, permissionDefinitions, before.id, values.parentId);
  },
  async beforeDelete(context, { name, displayName, isStatic }) {
    if (isStatic) throw conflict(`“${displayName}”是内置的，不能删除。不需要时可以设为不在菜单中显示`);
    await derivedRows(context, roles).set(undefined, {
      grantedPermissions: sql`${roles.grantedPermissions} - ${name}::text`,
    });
  },
  filters: { permissionDefinitionScopes: (scopes) => or(...scopes.map(isMeantFor)) },
});

const canSeeDefinitions = needs(permissionDefinition.permission);

export const permissionDefinitionRoutes: Route[] = [
  route(calls.getAll, 'signedIn', async (context, query) => {
    // A partner's menu needs only the entries that are meant for partners, and an auditor's only their own.
    const { isStaff, auditor, permissions } = context.caller;
    const scope = isStaff ? undefined : isMeantFor('Partner');
    const held = auditor && isAnyOf(permissionDefinitions.name, [...permissions]);
    return listRecords(context, permissionDefinitionType, query, held ?? scope);
  }),
  route(calls.getAllCreatedNames, canSeeDefinitions, async ({ tx }) => {
    const rows = await tx
      .select({ name: permissionDefinitions.name })
      .from(permissionDefinitions)
      .orderBy(asc(permissionDefinitions.name));
    return rows.map(({ name }) => name);
  }),
  route(calls.getAllPermissionNames, canSeeDefinitions, async ({ runtime, tenantId }) =>
    permissionsOfTenant(runtime.permissions, tenantId).map(({ name }) => name),
  ),
];
