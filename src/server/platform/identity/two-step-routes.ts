import { and, eq } from 'drizzle-orm';
import { TOTP } from 'otpauth';
import { renderSVG } from 'uqr';
import { permissionTo } from '@/domain/identity/permissions';
import { twoStepCalls as calls } from '@/domain/identity/two-step';
import { user } from '@/domain/identity/user';
import type { Context } from '../context';
import { only } from '../database/rows';
import { announce } from '../http/live-events';
import { needs, stagedRoute, type Route, type SignedInRequest } from '../http/route';
import { findRow } from '../records/read';
import { conflict, invalidField } from '../refusal';
import { accounts, externalLogins, roles, tenants, userRoles, users } from '../schema/identity';
import { linkDoubted } from '../services/chat';
import { logAboutUser } from './security-log';
import { confirmPassword, endAllSessions, endOtherSessions } from './sign-in';
import { countAttempt, forgive } from './throttle';
import {
  changeAccount,
  codeLimit,
  lockAccount,
  newRecoveryCodes,
  newSecret,
  spendCode,
  stepOf,
  switchOffTwoStep,
  WRONG_CODE,
} from './two-step';
import { refuseIfAboveCaller, userType } from './users';

const WHILE_REQUIRED = { beforeTwoStep: true };

async function roleThatRequiresIt({ tx, caller }: Context): Promise<string | undefined> {
  const [found] = await tx
    .select({ name: roles.displayName })
    .from(userRoles)
    .innerJoin(roles, eq(roles.id, userRoles.roleId))
    .where(and(eq(userRoles.userId, caller.userId), eq(roles.requiresTwoStep, true)));
  return found?.name;
}

/** What an authenticator scans. It shows the foundation's name, for people who work for several. */
async function uriOf({ tx, caller }: Context, secret: string): Promise<string> {
  const { foundation, userName } = only(
    await tx
      .select({ foundation: tenants.name, userName: users.userName })
      .from(users)
      .innerJoin(tenants, eq(tenants.id, users.tenantId))
      .where(eq(users.id, caller.userId)),
  );
  return new TOTP({
    issuer: '善录',
    label: `${userName} ${foundation.slice(0, 30).toWellFormed()}`,
    secret,
  }).toString();
}

/** A change to the second step takes both steps again, since a browser may have been left signed in. */
async function withBothSteps<Result>(
  { runtime, caller, input, transact }: SignedInRequest<{ password: string; code: string }>,
  work: (context: Context) => Promise<Result>,
): Promise<Result> {
  await confirmPassword(runtime, caller, 'password', input.password);
  const limit = codeLimit(caller.tenantId, caller.userId);
  await countAttempt(runtime, limit);
  const result = await transact(async (context) => {
    const { problem } = await spendCode(context, caller.userId, input.code);
    if (problem) throw invalidField('code', problem);
    return work(context);
  });
  await forgive(runtime, limit.key, 'all');
  return result;
}

export const twoStepRoutes: Route[] = [
  stagedRoute(
    calls.getStatus,
    'signedIn',
    ({ transact, caller }) =>
      transact(async (context) => {
        const account = only(await context.tx.select().from(accounts).where(eq(accounts.userId, caller.userId)));
        return {
          isOn: account.twoStepSecret !== null,
          isRequired: (await roleThatRequiresIt(context)) !== undefined,
          recoveryCodesLeft: account.recoveryCodeHashes.length,
        };
      }),
    WHILE_REQUIRED,
  ),

  stagedRoute(
    calls.begin,
    'signedIn',
    async ({ runtime, caller, input, transact }) => {
      if (runtime.settings.identityServer) throw conflict('本系统通过统一的身份服务器登录，请到那里设置两步验证');
      await confirmPassword(runtime, caller, 'password', input.password);
      const secret = newSecret();
      const uri = await transact(async (context) => {
        if ((await lockAccount(context, caller.userId))?.twoStepSecret) throw conflict('两步验证已经开启');
        await changeAccount(context, caller.userId, { offeredSecret: runtime.vault.encrypt(secret) });
        return uriOf(context, secret);
      });
      return { secret, uri, qrCode: `data:image/svg+xml;base64,${btoa(renderSVG(uri, { border: 4 }))}` };
    },
    WHILE_REQUIRED,
  ),

  stagedRoute(
    calls.enable,
    'signedIn',
    async ({ runtime, caller: { tenantId, userId }, input, token, once }) => {
      const limit = codeLimit(tenantId, userId);
      await countAttempt(runtime, limit);
      const reply = await once(async (context) => {
        const twoStepSecret = (await lockAccount(context, userId))?.offeredSecret;
        if (!twoStepSecret) throw conflict('没有等待确认的二维码，请重新开始设置');
        const lastCodeStep = stepOf(context, twoStepSecret, input.code);
        if (lastCodeStep === undefined) throw invalidField('code', WRONG_CODE);
        const { recoveryCodes, recoveryCodeHashes } = newRecoveryCodes(runtime);
        await changeAccount(context, userId, { twoStepSecret, offeredSecret: null, lastCodeStep, recoveryCodeHashes });
        // The password alone opened these.
        await context.tx.delete(externalLogins).where(eq(externalLogins.userId, userId));
        await linkDoubted(context, { userId, after: 'TwoStepEnabled' });
        await endOtherSessions(context, userId, token ?? '');
        await logAboutUser(context, 'TwoStep', userId, '开启');
        return { recoveryCodes };
      });
      await forgive(runtime, limit.key, 'all');
      return reply;
    },
    WHILE_REQUIRED,
  ),

  stagedRoute(calls.renewRecoveryCodes, 'signedIn', (request) =>
    withBothSteps(request, async (context) => {
      const { recoveryCodes, recoveryCodeHashes } = newRecoveryCodes(context.runtime);
      await changeAccount(context, context.caller.userId, { recoveryCodeHashes });
      await logAboutUser(context, 'TwoStep', context.caller.userId, '换了一组恢复码');
      return { recoveryCodes };
    }),
  ),

  // Open to someone whose role requires it too, as the way to a new phone: they can then do nothing but set it up.
  stagedRoute(calls.disable, 'signedIn', (request) =>
    withBothSteps(request, async (context) => {
      await switchOffTwoStep(context, context.caller.userId);
      await logAboutUser(context, 'TwoStep', context.caller.userId, '关闭');
      return null;
    }),
  ),

  stagedRoute(calls.reset, needs(permissionTo('ResetPassword', user)), async ({ runtime, caller, input, transact }) => {
    if (input.userId === caller.userId) throw conflict('不能重置自己的两步验证。请在右上角的“两步验证”中关闭');
    await confirmPassword(runtime, caller, 'adminPassword', input.adminPassword);
    await transact(async (context) => {
      const { id, fullName, roleNames } = await findRow(context, userType, input.userId);
      await refuseIfAboveCaller(context, roleNames);
      if (!(await switchOffTwoStep(context, id))) throw conflict(`${fullName}没有开启两步验证`);
      // The lost phone may be signed in, or hold the WeChat that is linked.
      await context.tx.delete(externalLogins).where(eq(externalLogins.userId, id));
      await linkDoubted(context, { userId: id, after: 'TwoStepReset' });
      await endAllSessions(context, id);
      await logAboutUser(context, 'TwoStep', id, '由管理员重置');
      await announce(context, { change: { event: 'dataUpdated', service: user.service } });
    });
    await forgive(runtime, codeLimit(caller.tenantId, input.userId).key, 'all');
    return null;
  }),
];
