import { and, eq, sql } from 'drizzle-orm';
import type { JWTPayload } from 'jose';
import { externalSignInCalls as calls, IDENTITY_SERVER, MINI_PROGRAM } from '@/domain/identity/external-sign-in';
import type { IssuedToken } from '@/domain/identity/session';
import { DEFAULT_TENANT_ID } from '@/domain/identity/sign-in';
import { miniProgram } from '@/domain/services/mini-program';
import type { ParsedInputOf } from '@/domain/wire/call';
import type { Runtime, TenantContext } from '../context';
import { openRoute, type OpenRequest, type Route } from '../http/route';
import { conflict, Refusal } from '../refusal';
import { accounts, externalLogins, signInState, users } from '../schema/identity';
import { requireAccount, settingsOf } from '../services/settings';
import { WechatClient } from '../services/wechat';
import type { IdentityServer } from '../settings';
import { allTenants, inTenant, lookInTenant } from '../tenancy/tenants';
import { sha256 } from '../vault';
import { refuseIfLoggedOut, sessionUidOf } from './back-channel-logout';
import { failed, letIn, proveCredentials, type Door } from './credentials';
import { CLOCK_TOLERANCE_SECONDS, isEmailVerified, MAX_TOKEN_AGE_SECONDS, verifiedClaims } from './identity-server';
import { originOf } from './places';
import { addressLimit, grantToken } from './sign-in';
import { countAttempt, forgive } from './throttle';

type Login = { issuer: string; subject: string };
type AppletInput = ParsedInputOf<typeof calls.authenticateApplet>;
type Who = { tenantId: number; userId: number; sessionUid?: string };

async function linkedUser({ tx }: TenantContext, { issuer, subject }: Login): Promise<number | undefined> {
  const isThis = and(eq(externalLogins.issuer, issuer), eq(externalLogins.subject, subject));
  return (await tx.select().from(externalLogins).where(isThis))[0]?.userId;
}

/** The identity server names the foundation. Were it the caller's choice, one `admin` would be every foundation's. */
async function tenantOf(runtime: Runtime, { tenantClaim }: IdentityServer, claims: JWTPayload): Promise<number> {
  if (!tenantClaim) return DEFAULT_TENANT_ID;
  const name = claims[tenantClaim];
  const tenant = (await allTenants(runtime)).find(
    ({ tenancyName }) => typeof name === 'string' && tenancyName.toLowerCase() === name.toLowerCase(),
  );
  if (!tenant) throw new Refusal(401, '身份服务器没有说明您属于哪家基金会，请联系管理员');
  return tenant.id;
}

/** A name counts once, to make the link. After that only the subject does, so taking over a name gains nothing. */
async function linkByName({ tx }: TenantContext, claim: string, claims: JWTPayload, login: Login): Promise<number> {
  const [name, isEmail] = [claims[claim], claim === 'email'];
  if (typeof name !== 'string') throw new Refusal(401, `身份服务器没有提供 ${claim}，请管理员检查它的设置`);
  if (isEmail && isEmailVerified(claims) === undefined)
    throw new Refusal(401, '身份服务器没有说明邮箱是否已验证。请管理员让它提供 email_verified，Entra 则是 xms_edov');
  if (isEmail && !isEmailVerified(claims)) throw new Refusal(401, '请先在身份服务器上验证您的邮箱');
  const column = isEmail ? users.emailAddress : users.userName;
  const [user] = await tx
    .select()
    .from(users)
    .where(sql`lower(${column}) = lower(${name})`);
  if (!user) throw new Refusal(401, `善录里还没有“${name}”这个用户，请管理员先添加`);
  const made = await tx
    .insert(externalLogins)
    .values({ ...login, userId: user.id })
    .onConflictDoNothing()
    .returning();
  if (made.length === 0) throw new Refusal(401, `“${name}”已关联身份服务器上的另一个账号，请联系管理员`);
  // They will never type the one-time password that they would be asked to replace.
  await tx.update(accounts).set({ mustChangePassword: false }).where(eq(accounts.userId, user.id));
  return user.id;
}

/** Otherwise a token left in a browser's history would sign in again after a logout. */
async function spend({ tx, tenantId, runtime }: TenantContext, idToken: string): Promise<void> {
  const expiresAt = new Date(Date.now() + (MAX_TOKEN_AGE_SECONDS + 2 * CLOCK_TOLERANCE_SECONDS) * 1000);
  // Without the signature, which has more than one spelling.
  const idHash = sha256(idToken.slice(0, idToken.lastIndexOf('.')));
  const mark = { model: 'SpentIdToken', idHash, payload: runtime.vault.encryptJson(null), tenantId, expiresAt };
  const made = await tx.insert(signInState).values(mark).onConflictDoNothing().returning();
  if (made.length === 0) throw new Refusal(401, '登录凭证已经用过，请重新登录');
}

async function byIdentityServer(runtime: Runtime, idToken: string, accessToken?: string): Promise<Who> {
  const server = runtime.settings.identityServer;
  if (!server) throw conflict('还没有设置外部身份服务器，请运维人员设置 OIDC_ISSUER 和 OIDC_CLIENT_ID');
  const claims = await verifiedClaims(server, idToken, accessToken);
  await refuseIfLoggedOut(runtime, server, claims);
  const login = { issuer: server.issuer, subject: claims.sub };
  const tenantId = await tenantOf(runtime, server, claims);
  return inTenant(runtime, tenantId, async (context) => {
    await spend(context, idToken);
    const userId = (await linkedUser(context, login)) ?? (await linkByName(context, server.userClaim, claims, login));
    return { tenantId, userId, sessionUid: sessionUidOf(server, { sid: claims.sid }) };
  });
}

/** A WeChat user is linked by giving an account's password once, or by asking while signed in to it. */
async function byMiniProgram(request: OpenRequest<unknown>, input: AppletInput): Promise<Who> {
  const { runtime, tenantId, caller } = request;
  const { code, userNameOrEmailAddress: name, password = '', twoFactorVerificationCode: secondStep } = input;
  const account = await inTenant(runtime, tenantId, (context) => requireAccount(context, miniProgram));
  const proven = name
    ? await proveCredentials(doorOf(request, '微信小程序'), name, password, secondStep)
    : caller?.userId;
  const login = { issuer: `wechat:${account.appId}`, subject: await new WechatClient(account).openIdOf(code) };
  return inTenant(runtime, tenantId, async (context) => {
    const linked = await linkedUser(context, login);
    const userId = proven ?? linked;
    if (userId === undefined) throw new Refusal(401, '这个微信还没有绑定账号，请输入账号和密码');
    if (linked !== undefined && linked !== userId)
      throw conflict('这个微信已绑定另一个账号。那个账号修改密码后即可解除');
    await context.tx
      .insert(externalLogins)
      .values({ ...login, userId })
      .onConflictDoUpdate({ target: [externalLogins.userId, externalLogins.issuer], set: login });
    return { tenantId, userId };
  });
}

const doorOf = ({ runtime, tenantId, http }: OpenRequest<unknown>, way: Door['way']): Door => ({
  runtime,
  tenantId,
  ...originOf(http.request),
  way,
});

async function admit(door: Door, identify: () => Promise<Who>): Promise<IssuedToken> {
  const { runtime, address } = door;
  const limit = addressLimit(address);
  await countAttempt(runtime, limit);
  const { tenantId, userId, sessionUid } = await identify();
  await forgive(runtime, limit.key, 'one');
  await letIn({ ...door, tenantId }, userId);
  return grantToken(runtime, tenantId, userId, sessionUid);
}

const admitByMiniProgram = (request: OpenRequest<unknown>, input: AppletInput): Promise<IssuedToken> =>
  admit(doorOf(request, '微信小程序'), () => byMiniProgram(request, input));

function admitByIdentityServer(
  request: OpenRequest<unknown>,
  idToken: string,
  accessToken?: string,
): Promise<IssuedToken> {
  const door = doorOf(request, '身份服务器');
  return admit(door, () =>
    byIdentityServer(door.runtime, idToken, accessToken).catch(async (error: unknown) => {
      throw error instanceof Refusal && error.status === 401 ? await failed(door, undefined, error) : error;
    }),
  );
}

export const externalSignInRoutes: Route[] = [
  openRoute(calls.getProviders, async ({ runtime, tenantId }) => {
    const server = runtime.settings.identityServer;
    const applet = await lookInTenant(runtime, tenantId, (context) => settingsOf(context, miniProgram));
    return [
      ...(server ? [{ name: IDENTITY_SERVER, clientId: server.clientId, authority: server.issuer }] : []),
      ...(applet ? [{ name: MINI_PROGRAM, clientId: applet.appId, authority: null }] : []),
    ];
  }),
  openRoute(calls.authenticate, (request) => {
    const { authProvider, providerAccessCode: code, providerAccessToken } = request.input;
    return authProvider === MINI_PROGRAM
      ? admitByMiniProgram(request, { code })
      : admitByIdentityServer(request, code, providerAccessToken);
  }),

  openRoute(calls.authenticateApplet, (request) => admitByMiniProgram(request, request.input)),
];
