import { and, asc, count, eq, ne, sql } from 'drizzle-orm';
import { permissionTo } from '@/domain/identity/permissions';
import { role, roleCalls } from '@/domain/identity/role';
import type { Values } from '@/domain/records/declaration';
import { ADMIN_ROLE } from '@/domain/terms/default-roles';
import { reportRequestsOfRole } from '../approval/staffing';
import { refuseIfNamedInFlows } from '../approval/subjects';
import { recordType, type Change, type Context, type Row, type TenantContext } from '../context';
import { needs, route, type Route } from '../http/route';
import { getRecord } from '../records/get';
import { listRecords } from '../records/list';
import { conflict, forbidden, invalidField, taken } from '../refusal';
import { permissionDefinitions, roles, userRoles, users } from '../schema/identity';
import { logRoleChange } from './permission-log';
import { logSecurity } from './security-log';

function allPermissions({ tx }: TenantContext): Promise<{ name: string; displayName: string }[]> {
  const { name, displayName, id } = permissionDefinitions;
  return tx.select({ name, displayName }).from(permissionDefinitions).orderBy(asc(id));
}

async function checkGrants(context: Context, { before, values }: Change<typeof role>): Promise<void> {
  const [had, has] = [before?.grantedPermissions ?? [], values.grantedPermissions ?? []];
  const touched = [...has.filter((name) => !had.includes(name)), ...had.filter((name) => !has.includes(name))];
  if (touched.length === 0) return;
  if (before?.name === ADMIN_ROLE) throw conflict('管理员角色始终拥有全部权限，不能修改');
  if (before?.isAuditor) throw conflict('审计师的权限是固定的，不能修改。能看哪些年度，请在“审计委托”里设置');
  const { caller } = context;
  if (!caller.permissions.has(permissionTo('GrantPermissions', role))) throw forbidden('您没有分配权限的权限');
  const known = await allPermissions(context);
  for (const name of touched) {
    const permission = known.find((candidate) => candidate.name === name);
    if (!permission && has.includes(name)) throw invalidField('grantedPermissions', `没有“${name}”这项权限`);
    if (permission && !caller.isAdmin && !caller.permissions.has(name))
      throw forbidden(`不能分配或收回您自己没有的权限“${permission.displayName}”`);
  }
}

async function expand(context: TenantContext, rows: Row<typeof role>[]): Promise<Partial<Values<typeof role>>[]> {
  const counts = await context.tx
    .select({ roleId: userRoles.roleId, total: count() })
    .from(userRoles)
    .groupBy(userRoles.roleId);
  const everything = (await allPermissions(context)).map(({ name }) => name);
  return rows.map(({ id, name, grantedPermissions }) => ({
    userCount: counts.find(({ roleId }) => roleId === id)?.total ?? 0,
    grantedPermissions: name === ADMIN_ROLE ? everything : (grantedPermissions ?? []),
  }));
}

export const roleType = recordType(role, roles, {
  async check(context, change) {
    const { before, values, changed } = change;
    if (before?.isStatic && changed.has('name')) throw conflict('内置角色的标识不能修改，名称可以');
    // Users name their roles without regard to case.
    const sameName = and(sql`lower(${roles.name}) = lower(${values.name})`, ne(roles.id, before?.id ?? 0));
    if ((await context.tx.$count(roles, sameName)) > 0) throw taken('name', `已经有标识为“${values.name}”的角色`);
    await checkGrants(context, change);
    if (before && changed.has('requiresTwoStep') && !context.caller.isAdmin)
      throw forbidden('只有管理员可以决定哪些角色必须使用两步验证');
  },

  async afterWrite(context, change) {
    const { id, before, values } = change;
    await logRoleChange(context, change);
    const lost = before?.grantedPermissions?.filter((name) => !values.grantedPermissions?.includes(name));
    if (lost?.length) await reportRequestsOfRole(context, id, lost);
  },
  async beforeDelete(context, { id, displayName, isStatic }) {
    if (isStatic) throw conflict(`“${displayName}”是内置角色，不能删除`);
    const members = await context.tx
      .select({ name: users.fullName })
      .from(userRoles)
      .innerJoin(users, eq(users.id, userRoles.userId))
      .where(eq(userRoles.roleId, id))
      .limit(5);
    if (members.length > 0)
      throw conflict(`${members.map(({ name }) => name).join('、')}还在担任“${displayName}”，不能删除`);
    await refuseIfNamedInFlows(context, { kind: 'Role', id }, displayName);
    await logSecurity(context, 'Role', { subject: displayName, detail: '删除角色' });
  },
  expand,
  pickable: eq(roles.isAuditor, false),
  filters: { permission: (name) => sql`(${roles.name} = ${ADMIN_ROLE} or ${roles.grantedPermissions} ? ${name})` },
});

const canSeeRoles = needs(role.permission);

export const roleRoutes: Route[] = [
  route(roleCalls.getRoles, canSeeRoles, async (context, { permission }) => {
    const { items } = await listRecords(context, roleType, { permission, sorting: 'id', maxResultCount: 1000 });
    return { items };
  }),
  route(roleCalls.getAllPermissions, canSeeRoles, async (context) => ({ items: await allPermissions(context) })),
  route(
    roleCalls.getGrantedPermissionNames,
    canSeeRoles,
    async (context, { id }) => (await getRecord(context, roleType, id)).grantedPermissions ?? [],
  ),
  route(roleCalls.getRoleForEdit, canSeeRoles, async (context, { id }) => {
    const found = await getRecord(context, roleType, id);
    return {
      role: found,
      permissions: await allPermissions(context),
      grantedPermissionNames: found.grantedPermissions ?? [],
    };
  }),
];
