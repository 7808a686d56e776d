import { and, asc, eq, inArray, ne, or, sql, type SQL } from 'drizzle-orm';
import { AUDITORS } from '@/domain/identity/engagement';
import { STAFF, user } from '@/domain/identity/user';
import type { Values } from '@/domain/records/declaration';
import { ADMIN_ROLE, PARTNER_ROLE } from '@/domain/terms/default-roles';
import { foldWidth } from '@/domain/values/reading';
import { isInDepartment } from '../approval/departments';
import { abandonedBy, lockStaffing, reportReturnedRequests, reviewOpenTasks } from '../approval/staffing';
import { refuseIfNamedInFlows } from '../approval/subjects';
import { recordType, type Change, type Context, type Row, type TenantContext } from '../context';
import { isAnyOf } from '../database/columns';
import { isInImport } from '../records/import-reports';
import { conflict, forbidden, invalidField } from '../refusal';
import { runs, tasks } from '../schema/approval';
import { organizationUnits, roles, userRoles, users, userUnits } from '../schema/identity';
import { linkDoubted } from '../services/chat';
import { isAuditor, isNoAuditor } from '../tenancy/auditors';
import { addAccount, byPasswordState, followAddresses, refuseIfRedirecting, signInsOf } from './accounts';
import { refuseMixedAuditor } from './auditor-role';
import { refuseIfNameIsTaken } from './new-user';
import { hashPassword } from './passwords';
import { logUserChange } from './permission-log';
import { logAboutUser } from './security-log';
import { endAllSessions } from './sign-in';

type User = Row<typeof user>;
type Role = typeof roles.$inferSelect;

export const hasRole = (roleName: string): SQL =>
  sql`exists (select from ${userRoles} join ${roles} on ${roles.id} = ${userRoles.roleId}
    where ${userRoles.userId} = ${users.id} and lower(${roles.name}) = lower(${roleName}))`;

const belongsTo = (unit: SQL): SQL =>
  sql`exists (select from ${userUnits} join ${organizationUnits} on ${organizationUnits.id} = ${userUnits.unitId}
    where ${userUnits.userId} = ${users.id} and ${unit})`;

async function rolesNamed({ tx }: Context, names: string[]): Promise<Role[]> {
  const all = await tx.select().from(roles);
  const found = names.map((name) => {
    const role = all.find((candidate) => candidate.name.toLowerCase() === name.toLowerCase());
    if (!role) throw invalidField('roleNames', `没有“${name}”这个角色`);
    return role;
  });
  return [...new Set(found)];
}

/** Otherwise managing users would be a way to any permission: take the role, or take over someone who has it. */
export async function refuseIfAboveCaller(context: Context, roleNames: string[] | null): Promise<void> {
  const { caller } = context;
  if (caller.isAdmin) return;
  // Staff can never hold what is meant for partners alone, and gain nothing by handing it out.
  const partnersOnly = new Set(
    context.runtime.permissions.flatMap(({ name, scopes }) => (scopes.includes('Foundation') ? [] : [name])),
  );
  const above = (await rolesNamed(context, roleNames ?? [])).find(
    ({ name, grantedPermissions }) =>
      name === ADMIN_ROLE ||
      grantedPermissions?.some((granted) => !caller.permissions.has(granted) && !partnersOnly.has(granted)),
  );
  if (above) throw forbidden(`角色“${above.displayName}”拥有您没有的权限，您不能分配它，也不能管理担任它的人`);
}

const isStaff = belongsTo(eq(organizationUnits.organizationType, 'Foundation'));

async function refuseIfLastAdmin(context: Context, except?: number): Promise<void> {
  const { tx, runtime } = context;
  // One who has yet to take up an invitation may never do so.
  const canSignIn = runtime.settings.identityServer ? undefined : byPasswordState('Set', context);
  const admins = await tx.$count(
    users,
    and(eq(users.isActive, true), hasRole(ADMIN_ROLE), isStaff, canSignIn, ne(users.id, except ?? 0)),
  );
  if (admins === 0)
    throw conflict(
      '这是最后一位在用的管理员，不能删除、停用或取消其管理员角色。请先任命另一位管理员，并等对方设好密码',
    );
}

/** An applicant is a user, for the approval log's sake, but no colleague until their organisation is admitted. */
export const isAdmitted = sql`not ${belongsTo(inArray(organizationUnits.status, ['Applying', 'Refused']))}`;

export const isColleague = and(eq(users.isActive, true), isAdmitted, isNoAuditor(users.id));

async function storeMemberships(context: Context, userId: number, values: Values<typeof user>): Promise<void> {
  const { tx } = context;
  const roleRows = (await rolesNamed(context, values.roleNames ?? [])).map(({ id }) => ({ userId, roleId: id }));
  await tx.delete(userRoles).where(eq(userRoles.userId, userId));
  if (roleRows.length > 0) await tx.insert(userRoles).values(roleRows);

  const unitIds = [...new Set(values.organizationUnitIds)];
  const isJoinable = and(
    inArray(organizationUnits.id, unitIds),
    inArray(organizationUnits.status, ['Active', 'Suspended']),
  );
  if ((await tx.$count(organizationUnits, isJoinable)) < unitIds.length) {
    throw invalidField('organizationUnitIds', '所选的机构不存在，或其加入申请还没有通过');
  }
  await tx.delete(userUnits).where(eq(userUnits.userId, userId));
  await tx.insert(userUnits).values(unitIds.map((unitId, position) => ({ userId, unitId, position })));
}

/** The partners' role is safe only inside a partner: in the foundation its pages would show every organisation's records. */
async function refuseMisplacedPartner({ tx }: Context, { values, changed }: Change<typeof user>): Promise<void> {
  const names = values.roleNames ?? [];
  if (!names.includes(PARTNER_ROLE) || !(changed.has('roleNames') || changed.has('organizationUnitIds'))) return;
  const units = await tx
    .select({ type: organizationUnits.organizationType })
    .from(organizationUnits)
    .where(isAnyOf(organizationUnits.id, values.organizationUnitIds ?? []));
  const ofFoundation = units.filter(({ type }) => type === 'Foundation').length;
  if (ofFoundation > 0 && (ofFoundation === units.length || new Set(names).size === 1))
    throw invalidField(
      'roleNames',
      `“${PARTNER_ROLE}”是伙伴机构成员的角色，不能给基金会的同事。请选择其所在的伙伴机构，或在“伙伴邀请”里邀请对方加入`,
    );
}

async function readMemberships(context: TenantContext, rows: User[]): Promise<Partial<Values<typeof user>>[]> {
  const { tx } = context;
  const ids = rows.map(({ id }) => id);
  const held = await tx
    .select({ userId: userRoles.userId, name: roles.name })
    .from(userRoles)
    .innerJoin(roles, eq(roles.id, userRoles.roleId))
    .where(isAnyOf(userRoles.userId, ids))
    .orderBy(asc(roles.id));
  const units = await tx
    .select()
    .from(userUnits)
    .where(isAnyOf(userUnits.userId, ids))
    .orderBy(asc(userUnits.position));
  const signIns = await signInsOf(context, ids);
  return ids.map((id) => ({
    ...signIns.get(id),
    roleNames: held.filter(({ userId }) => userId === id).map(({ name }) => name),
    organizationUnitIds: units.filter(({ userId }) => userId === id).map(({ unitId }) => unitId),
  }));
}

async function refuseIfInApprovals({ tx }: Context, { id, fullName }: User): Promise<void> {
  const isTheirs = or(eq(tasks.userId, id), eq(tasks.onBehalfOfId, id));
  if ((await tx.$count(tasks, isTheirs)) + (await tx.$count(runs, eq(runs.applicantId, id))) > 0) {
    throw conflict(`${fullName}参与过审批，审批记录需要保留，不能删除。可以改为停用`);
  }
}

export const userType = recordType(user, users, {
  prepare: async ({ password }) => (password ? { password: await hashPassword(password) } : {}),
  complete: (caller, { before, values }) => ({
    fullName: `${values.surname}${values.name}`,
    userName: values.userName && foldWidth(values.userName),
    organizationUnitIds: values.organizationUnitIds?.length
      ? values.organizationUnitIds
      : (before?.organizationUnitIds ?? [caller.unit.id]),
  }),
  async check(context, change) {
    await lockStaffing(context);
    await refuseIfAboveCaller(context, [...(change.before?.roleNames ?? []), ...(change.values.roleNames ?? [])]);
    refuseIfRedirecting(context, change);
    await refuseMixedAuditor(context, await rolesNamed(context, change.values.roleNames ?? []), change);
    await refuseMisplacedPartner(context, change);
    await refuseIfNameIsTaken(context, change.values, change.before?.id);
  },
  async afterWrite(context, change) {
    const { id, before, values, changed } = change;
    await (before ? followAddresses(context, id, changed) : addAccount(context, id, values.password));
    const isNewPost = changed.has('roleNames') || changed.has('organizationUnitIds');
    const reported = before && values.isActive && isNewPost ? await abandonedBy(context, id) : [];
    await storeMemberships(context, id, values);
    await logUserChange(context, change);
    if (!before) return;
    await refuseIfLastAdmin(context);
    if (!values.isActive) await endAllSessions(context, id);
    if (changed.has('isActive') || isNewPost) await reviewOpenTasks(context, id);
    if (isNewPost) await linkDoubted(context, { userId: id, after: 'NewPost' });
    if (before.isActive && (!values.isActive || isNewPost)) await reportReturnedRequests(context, id, reported);
  },
  async beforeDelete(context, row) {
    await lockStaffing(context);
    await refuseIfAboveCaller(context, row.roleNames);
    await refuseIfLastAdmin(context, row.id);
    if (row.id === context.caller.userId) throw conflict('不能删除自己的账号');
    await refuseIfInApprovals(context, row);
    await refuseIfNamedInFlows(context, { kind: 'User', id: row.id }, row.fullName);
    await endAllSessions(context, row.id);
    await logAboutUser(context, 'User', row.id, '删除账号');
  },
  expand: readMemberships,
  filters: {
    roleName: hasRole,
    reportName: (reportName, { caller }) => isInImport(caller, users.id, reportName),
    passwordState: byPasswordState,
    mode: (type) => belongsTo(eq(organizationUnits.organizationType, type)),
    departmentId: isInDepartment,
    departments: (ids) => or(...ids.map(isInDepartment)),
    organizationUnitId: (id) => belongsTo(eq(organizationUnits.id, id)),
  },
  listed: () => isAdmitted,
  pickable: isColleague,
  pickableAmong: (among) =>
    among === AUDITORS
      ? and(eq(users.isActive, true), isAuditor(users.id))
      : among === STAFF
        ? and(isColleague, isStaff)
        : undefined,
});
