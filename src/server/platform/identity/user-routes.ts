import { and, asc, eq, inArray, type SQL } from 'drizzle-orm';
import { auditFlow } from '@/domain/catalog/flows';
import { permissionTo } from '@/domain/identity/permissions';
import { user, userCalls } from '@/domain/identity/user';

import type { OutputOf } from '@/domain/wire/call';
import type { Context } from '../context';
import { needs, route, stagedRoute, type Route } from '../http/route';
import { matchesKeyword } from '../records/filters';
import { recordHistory } from '../records/history';
import { listRecords } from '../records/list';
import { findRow } from '../records/read';
import { records } from '../writing/records';
import { invalidField } from '../refusal';
import { hashPassword } from './passwords';
import { forgetOtherPlaces, originOf } from './places';
import { confirmPassword, setPassword, unlockAccount } from './sign-in';
import { accounts, organizationUnits, roles, users } from '../schema/identity';
import { hasRole, isColleague, refuseIfAboveCaller, userType } from './users';

/** Names only, for pickers: open to all staff, unlike the user records. */
async function colleagues({ tx }: Context, where: SQL | undefined): Promise<OutputOf<typeof userCalls.getAllUsers>> {
  const { id, userName, name, surname, fullName } = users;
  const active = and(isColleague, where);
  return {
    items: await tx
      .select({ id, userName, name, surname, fullName })
      .from(users)
      .where(active)
      .orderBy(asc(users.searchKey)),
  };
}

const switching = (call: typeof userCalls.activate, isActive: boolean): Route =>
  route(call, needs(permissionTo('Edit', user)), async (context, { id }) => {
    await records(context, userType).update(id, { isActive });
    return null;
  });

export const userRoutes: Route[] = [
  switching(userCalls.activate, true),
  switching(userCalls.deactivate, false),

  route(userCalls.getRoles, needs(user.permission, auditFlow.permission), async ({ tx }) => {
    const { id, name, displayName, description } = roles;
    return { items: await tx.select({ id, name, displayName, description }).from(roles).orderBy(asc(roles.id)) };
  }),

  route(userCalls.getOrganizationUnits, needs(user.permission), async ({ tx }) => {
    const { id, displayName, logoImageUrl, organizationType } = organizationUnits;
    return {
      items: await tx
        .select({ id, displayName, logoImageUrl, organizationType })
        .from(organizationUnits)
        .where(inArray(organizationUnits.status, ['Active', 'Suspended']))
        .orderBy(asc(id)),
    };
  }),

  route(userCalls.getAllUsers, 'staff', (context, { keyword }) =>
    colleagues(context, keyword ? matchesKeyword(userType, keyword) : undefined),
  ),
  route(userCalls.getUserListByRoleName, 'staff', (context, { roleName }) => colleagues(context, hasRole(roleName))),

  route(userCalls.getOrganizationUnitUsers, needs(user.permission), async (context, query) => {
    const organizationUnitId = query.organizationUnitId ?? context.caller.unit.id;
    return listRecords(context, userType, { ...query, organizationUnitId });
  }),

  route(userCalls.changeLanguage, 'signedIn', async ({ tx, caller }, { languageName }) => {
    await tx.update(accounts).set({ language: languageName }).where(eq(accounts.userId, caller.userId));
    return null;
  }),

  stagedRoute(
    userCalls.changePassword,
    'signedIn',
    async ({ runtime, caller, input, transact, http }) => {
      await confirmPassword(runtime, caller, 'currentPassword', input.currentPassword);
      if (input.newPassword === input.currentPassword) throw invalidField('newPassword', '新密码不能与当前密码相同');
      const hash = await hashPassword(input.newPassword);
      await transact(async (context) => {
        await setPassword(context, caller.userId, hash);
        await forgetOtherPlaces(context, caller.userId, originOf(http.request));
      });
      return true;
    },
    { beforePasswordChange: true },
  ),

  stagedRoute(
    userCalls.resetPassword,
    needs(permissionTo('ResetPassword', user)),
    async ({ runtime, caller, input, transact }) => {
      await confirmPassword(runtime, caller, 'adminPassword', input.adminPassword);
      const hash = await hashPassword(input.newPassword);
      await transact(async (context) => {
        const target = await findRow(context, userType, input.userId);
        await refuseIfAboveCaller(context, target.roleNames);
        await setPassword(context, target.id, hash);
        await recordHistory(context, user, 'ResetPassword', [{ id: target.id }]);
      });
      await unlockAccount(runtime, caller.tenantId, input.userId);
      return true;
    },
  ),
];
