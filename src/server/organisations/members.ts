import { and, asc, desc, eq, sql, type SQL } from 'drizzle-orm';
import { permissionTo, type PermissionAction } from '@/domain/identity/permissions';
import { user } from '@/domain/identity/user';
import { memberCalls, MEMBERS_PERMISSION, newMember } from '@/domain/organisations/unit-calls';
import { missingFields } from '@/domain/records/read-field';
import type { DefaultRole } from '@/domain/terms/default-roles';
import { foldWidth } from '@/domain/values/reading';
import { DEFAULT_PAGE_SIZE } from '@/domain/wire/params';
import { lockStaffing, reportReturnedRequests, reviewOpenTasks } from '@/server/platform/approval/staffing';
import type { Context, Row, TenantContext } from '@/server/platform/context';
import { only } from '@/server/platform/database/rows';
import { announce } from '@/server/platform/http/live-events';
import { needs, route, stagedRoute, type Access, type Route } from '@/server/platform/http/route';
import { insertUser, refuseIfNameIsTaken } from '@/server/platform/identity/new-user';
import { hashPassword, oneTimePassword } from '@/server/platform/identity/passwords';
import { logAboutUser } from '@/server/platform/identity/security-log';
import { endAllSessions, setPassword, unlockAccount } from '@/server/platform/identity/sign-in';
import { isAdmitted, userType } from '@/server/platform/identity/users';
import { matchesKeyword } from '@/server/platform/records/filters';
import { recordHistory } from '@/server/platform/records/history';
import { snapshotOf } from '@/server/platform/records/serialise';
import { conflict, forbidden, invalid, notFound } from '@/server/platform/refusal';
import { roles, userRoles, users, userUnits } from '@/server/platform/schema/identity';
import { records } from '@/server/platform/writing/records';
import { ADMITTED, findUnit } from './units';

const to = (action: PermissionAction): Access => needs(`${MEMBERS_PERMISSION}.${action}`);

const isMemberOf = (unitId: number): SQL =>
  sql`exists (select from ${userUnits} m where m.user_id = users.id and m.unit_id = ${unitId})`;
const isOnlyIn = (unitId: number): SQL<boolean> =>
  sql`not exists (select from ${userUnits} m where m.user_id = users.id and m.unit_id <> ${unitId})`;

export async function givePartnerRole(context: TenantContext, userId: number): Promise<void> {
  const { tx } = context;
  const { id: roleId } = only(
    await tx
      .select()
      .from(roles)
      .where(eq(roles.name, '伙伴' satisfies DefaultRole)),
  );
  await tx.insert(userRoles).values({ userId, roleId }).onConflictDoNothing();
  await logAboutUser(context, 'User', userId, '开通伙伴机构的账号；增加角色：伙伴');
}

/** These calls manage partners' accounts only. The foundation's own are users, under the rules for users. */
async function findPartner(context: Context, id = context.caller.unit.id): Promise<number> {
  const { organizationType, status } = await findUnit(context, id);
  if (organizationType !== 'Partner') throw conflict('基金会自己的账号请在“用户”中管理');
  if (!ADMITTED.includes(status)) throw conflict('这家机构的加入申请还没有通过');
  return id;
}

/** Someone who also works elsewhere is out of reach, or one organisation could take over an account that opens another. */
async function findMember(context: Context, unitId: number, userId: number): Promise<Row<typeof user>> {
  await lockStaffing(context);
  const [found] = await context.tx
    .select({ person: users, isOnlyHere: isOnlyIn(unitId) })
    .from(users)
    .where(and(eq(users.id, userId), isMemberOf(unitId)));
  if (!found) throw notFound('成员');
  if (!found.isOnlyHere) throw forbidden(`${found.person.fullName}还属于其他机构，请基金会的管理员处理`);
  if (userId === context.caller.userId) throw conflict('不能在这里修改自己的账号');
  return records(context, userType, 'command').find(userId);
}

async function announceMembers(context: Context, unitId: number): Promise<void> {
  await announce(context, { change: { event: 'dataUpdated', service: user.service }, unitId });
}

async function changeMemberships(context: Context, unitId: number, userIds: number[], isIn: boolean): Promise<null> {
  await findUnit(context, unitId);
  const people = records(context, userType, 'command');
  for (const id of new Set(userIds)) {
    const { fullName, organizationUnitIds } = await people.find(id);
    const held = organizationUnitIds ?? [];
    const unitIds = isIn ? [...new Set([...held, unitId])] : held.filter((other) => other !== unitId);
    if (unitIds.length === 0) throw conflict(`${fullName}只属于这家机构，不能移出。可以停用其账号`);
    await people.update(id, { organizationUnitIds: unitIds });
  }
  await announceMembers(context, unitId);
  return null;
}

const toManageUsers = needs(permissionTo('Edit', user));

export const memberRoutes: Route[] = [
  route(
    memberCalls.getAll,
    needs(MEMBERS_PERMISSION),
    async (context, { organizationUnitId, keyword, skipCount = 0, maxResultCount = DEFAULT_PAGE_SIZE }) => {
      const unit = await findUnit(context, organizationUnitId ?? context.caller.unit.id);
      const where = and(isMemberOf(unit.id), isAdmitted, keyword ? matchesKeyword(userType, keyword) : undefined);
      const { id, userName, fullName, emailAddress, phoneNumber, isActive } = users;
      const items = await context.tx
        .select({ id, userName, fullName, emailAddress, phoneNumber, isActive, isOnlyHere: isOnlyIn(unit.id) })
        .from(users)
        .where(where)
        .orderBy(desc(isActive), asc(id))
        .limit(maxResultCount)
        .offset(skipCount);
      return { totalCount: await context.tx.$count(users, where), items };
    },
  ),

  stagedRoute(memberCalls.create, to('Create'), async ({ input: { organizationUnitId, ...input }, once }) => {
    const person = {
      surname: input.surname ?? '',
      name: input.name ?? '',
      userName: foldWidth(input.userName ?? ''),
      emailAddress: input.emailAddress,
      phoneNumber: input.phoneNumber,
    };
    const errors = missingFields(newMember, person, 'final');
    if (errors.length > 0) throw invalid(errors);
    const password = oneTimePassword();
    const passwordHash = await hashPassword(password);
    return once(async (context) => {
      const unitId = await findPartner(context, organizationUnitId);
      await refuseIfNameIsTaken(context, person);
      const userId = await insertUser(
        context,
        { ...person, creatorUserId: context.caller.userId },
        { passwordHash, mustChangePassword: true },
        unitId,
      );
      await givePartnerRole(context, userId);
      await recordHistory(context, user, 'Create', [{ id: userId, after: snapshotOf(user, person) }]);
      await announceMembers(context, unitId);
      return { userId, userName: person.userName, oneTimePassword: password };
    });
  }),

  stagedRoute(
    memberCalls.resetPassword,
    to('ResetPassword'),
    async ({ runtime, tenantId, input: { organizationUnitId, userId }, once }) => {
      const password = oneTimePassword();
      const passwordHash = await hashPassword(password);
      const reply = await once(async (context) => {
        const { userName } = await findMember(context, await findPartner(context, organizationUnitId), userId);
        await setPassword(context, userId, passwordHash, true);
        await recordHistory(context, user, 'ResetPassword', [{ id: userId }]);
        return { userId, userName, oneTimePassword: password };
      });
      await unlockAccount(runtime, tenantId, userId);
      return reply;
    },
  ),

  route(memberCalls.setActive, to('Edit'), async (context, { organizationUnitId, userId, isActive }) => {
    const unitId = await findPartner(context, organizationUnitId);
    const before = await findMember(context, unitId, userId);
    if (before.isActive === isActive) return null;
    await records(context, userType, 'command').set(before, { isActive });
    await endAllSessions(context, userId);
    await reviewOpenTasks(context, userId);
    if (!isActive) await reportReturnedRequests(context, userId);
    await logAboutUser(context, 'User', userId, isActive ? '启用' : '停用');

    await announceMembers(context, unitId);
    return null;
  }),

  route(memberCalls.add, toManageUsers, (context, { organizationUnitId, userIds }) =>
    changeMemberships(context, organizationUnitId, userIds, true),
  ),
  route(memberCalls.remove, toManageUsers, (context, { organizationUnitId, userIds }) =>
    changeMemberships(context, organizationUnitId, userIds, false),
  ),
];
