import { eq, sql } from 'drizzle-orm';
import { sessionCalls, SYSTEM_PERMISSION, type LoginInformation } from '@/domain/identity/session';
import type { InputOf, OutputOf } from '@/domain/wire/call';
import { setFileCookie } from '../http/authenticate';
import { needs, openRoute, route, stagedRoute, type OpenRequest, type Route } from '../http/route';
import { version } from '../package';
import { accounts, tenants, users } from '../schema/identity';
import { lookInTenant } from '../tenancy/tenants';
import { letIn, proveCredentials, type Door } from './credentials';
import { renameFoundation } from './new-tenant';
import { originOf } from './places';
import { endSession, grantToken } from './sign-in';

type Authenticate = typeof sessionCalls.authenticate;

async function authenticate({
  runtime,
  tenantId,
  input,
  http,
}: OpenRequest<InputOf<Authenticate>>): Promise<OutputOf<Authenticate>> {
  const door: Door = { runtime, tenantId, ...originOf(http.request), way: '接口' };
  const { userNameOrEmailAddress, password, twoFactorVerificationCode } = input;
  const userId = await proveCredentials(door, userNameOrEmailAddress, password, twoFactorVerificationCode);
  await letIn(door, userId);
  return grantToken(runtime, tenantId, userId);
}

function loginInformation({ runtime, tenantId, caller, token, http }: OpenRequest<unknown>): Promise<LoginInformation> {
  if (caller && token) setFileCookie(runtime, http.reply, { token, unitId: caller.unit.id });
  return lookInTenant(runtime, tenantId, async ({ tx }) => {
    const [tenant] = await tx
      .select({
        id: tenants.id,
        tenancyName: tenants.tenancyName,
        name: tenants.name,
        allowsRegistration: tenants.allowsRegistration,
      })
      .from(tenants);
    const { id, name, surname, fullName, userName, emailAddress } = users;
    const { language, mustChangePassword, hasGivenPassword } = accounts;
    const [user] = await tx
      .select({ id, name, surname, fullName, userName, emailAddress, language, mustChangePassword, hasGivenPassword })
      .from(users)
      .innerJoin(accounts, eq(accounts.userId, users.id))
      .where(eq(users.id, caller?.userId ?? 0));
    return {
      application: {
        name: '善录',
        version,
        isDemo: runtime.settings.demo,
        hasIdentityServer: runtime.settings.identityServer !== undefined,
      },
      user: user && caller ? { ...user, mustSetUpTwoStep: caller.mustSetUpTwoStep } : null,
      tenant: tenant ?? null,
      organizationUnit: caller?.unit ?? null,
      organizationUnits: caller?.units ?? [],
      roles: caller?.roleNames ?? [],
      permissions: [...(caller?.permissions ?? [])],
      auditor: caller?.auditor,
    };
  });
}

export const sessionRoutes: Route[] = [
  openRoute(sessionCalls.authenticate, authenticate),
  openRoute(sessionCalls.login, authenticate),
  openRoute(sessionCalls.getCurrentLoginInformations, loginInformation),

  openRoute(sessionCalls.isTenantAvailable, async ({ runtime, input }) => {
    const [tenant] = await runtime.database.lookAsSystem((tx) =>
      tx
        .select()
        .from(tenants)
        .where(sql`lower(${tenants.tenancyName}) = lower(${input.tenancyName})`),
    );
    if (!tenant || tenant.deletedAt) return { state: 3, tenantId: null };
    return tenant.isActive ? { state: 1, tenantId: tenant.id } : { state: 2, tenantId: null };
  }),

  // Getting past the sign-in check is the whole answer.
  stagedRoute(sessionCalls.check, 'signedIn', async () => null, { beforePasswordChange: true }),

  stagedRoute(
    sessionCalls.logout,
    'signedIn',
    async ({ runtime, transact, caller, token, http }) => {
      await transact((context) => endSession(context, caller.userId, token ?? ''));
      setFileCookie(runtime, http.reply, null);
      return null;
    },
    { beforePasswordChange: true },
  ),

  route(sessionCalls.renameFoundation, needs(SYSTEM_PERMISSION), async (context, { name }) => {
    await renameFoundation(context, name);
    return null;
  }),
];
