import { and, eq, ne } from 'drizzle-orm';
import type { IssuedToken } from '@/domain/identity/session';
import type { Caller, Runtime, TenantContext } from '../context';
import { announce } from '../http/live-events';
import { invalidField, Refusal } from '../refusal';
import {
  accounts,
  externalLogins,
  organizationUnits,
  signInState,
  tenants,
  users,
  userUnits,
} from '../schema/identity';
import { linkDoubted } from '../services/chat';
import { randomToken, sha256 } from '../vault';
import { isPassword } from './passwords';
import { placesOf } from './places';
import { logAboutUser } from './security-log';
import { countAttempt, forgive, type Limit } from './throttle';

export const TOKEN_LIFETIME_SECONDS = 8 * 3600;

/** Wrong passwords for an account at one place that it knows, or without `place`, at all others together. */
export const accountLimit = (tenantId: number, account: number | string, place = ''): Limit => ({
  key: `${typeof account === 'number' ? 'user' : 'name'}:${tenantId}:${account}${place && `:${place}`}`,
  attempts: 5,
  minutes: 5,
});
// Wide, since a whole office may share one address.
export const addressLimit = (address: string): Limit => ({ key: `address:${address}`, attempts: 100, minutes: 15 });

/** The place of someone who is signed in already. */
const SIGNED_IN = 'signed in';

/** Clears every count of a user's wrong passwords, as when they are given a new one. */
export async function unlockAccount(runtime: Runtime, tenantId: number, userId: number): Promise<void> {
  const known = await runtime.database.withTenant(tenantId, (tx) =>
    placesOf({ runtime, tx, tenantId, now: runtime.now() }, userId),
  );
  for (const place of ['', SIGNED_IN, ...known.map(({ hash }) => hash)])
    await forgive(runtime, accountLimit(tenantId, userId, place).key, 'all');
}

/** However someone proved who they are, their account, foundation and organisation must be in use. */
export async function refuseUnlessInUse({ database }: Runtime, tenantId: number, userId: number): Promise<void> {
  const inUse = await database.withTenant(tenantId, (tx) =>
    tx
      .select({ id: users.id })
      .from(users)
      .innerJoin(tenants, eq(tenants.id, users.tenantId))
      .where(and(eq(users.id, userId), eq(users.isActive, true), eq(tenants.isActive, true))),
  );
  if (inUse.length === 0) throw new Refusal(401, '这个账号已停用，请联系管理员');
  const units = await database.withTenant(tenantId, (tx) =>
    tx
      .select({ status: organizationUnits.status })
      .from(userUnits)
      .innerJoin(organizationUnits, eq(organizationUnits.id, userUnits.unitId))
      .where(eq(userUnits.userId, userId)),
  );
  if (units.every(({ status }) => status !== 'Active') && units[0])
    throw new Refusal(
      401,
      units[0].status === 'Suspended'
        ? '贵机构的账号已暂停使用，请联系基金会'
        : '贵机构的加入申请还没有通过。请打开申请链接查看进度',
    );
}

/** Asks a signed-in person for their password again. It is throttled as a sign-in is, in a count that no stranger adds to. */
export async function confirmPassword(
  runtime: Runtime,
  { tenantId, userId }: Caller,
  field: string,
  password: string,
): Promise<void> {
  const limit = accountLimit(tenantId, userId, SIGNED_IN);
  await countAttempt(runtime, limit);
  const [account] = await runtime.database.withTenant(tenantId, (tx) =>
    tx.select().from(accounts).where(eq(accounts.userId, userId)),
  );
  if (!(await isPassword(password, account?.passwordHash))) throw invalidField(field, '您的当前密码不正确');
  await forgive(runtime, limit.key, 'all');
}

/** A token for a script. It is stored like the provider's own, so one look-up serves both and both end together. */
export async function issueToken(
  runtime: Runtime,
  tenantId: number,
  userId: number,
  sessionUid?: string,
): Promise<string> {
  return runtime.database.withTenant(tenantId, (tx) =>
    storeToken({ runtime, tx, tenantId }, userId, TOKEN_LIFETIME_SECONDS, sessionUid),
  );
}

export async function grantToken(
  runtime: Runtime,
  tenantId: number,
  userId: number,
  sessionUid?: string,
): Promise<IssuedToken> {
  const accessToken = await issueToken(runtime, tenantId, userId, sessionUid);
  return { accessToken, expireInSeconds: TOKEN_LIFETIME_SECONDS, userId };
}

export async function storeToken(
  { runtime, tx, tenantId }: Omit<TenantContext, 'now'>,
  userId: number,
  seconds: number,
  sessionUid = randomToken(),
): Promise<string> {
  const token = randomToken();
  await tx.insert(signInState).values({
    model: 'AccessToken',
    idHash: sha256(token),
    payload: runtime.vault.encryptJson(null),
    tenantId,
    userId,
    sessionUid,
    expiresAt: new Date(Date.now() + seconds * 1000),
  });
  return token;
}

type InTenant = Pick<TenantContext, 'tx' | 'tenantId'>;

async function sessionOf({ tx }: InTenant, token: string): Promise<string> {
  const [state] = await tx
    .select()
    .from(signInState)
    .where(and(eq(signInState.model, 'AccessToken'), eq(signInState.idHash, sha256(token))));
  return state?.sessionUid ?? '';
}

/** Ends the sign-in that a token belongs to: the provider's session and every token that it gave out. */
export async function endSession(context: InTenant, userId: number, token: string): Promise<void> {
  await context.tx.delete(signInState).where(eq(signInState.sessionUid, await sessionOf(context, token)));
  await announce(context, { signedOutUserId: userId });
}

export async function endOtherSessions(context: InTenant, userId: number, token: string): Promise<void> {
  const isOther = ne(signInState.sessionUid, await sessionOf(context, token));
  await context.tx.delete(signInState).where(and(eq(signInState.userId, userId), isOther));
  await announce(context, { signedOutUserId: userId });
}

export async function endAllSessions(context: InTenant, userId: number): Promise<void> {
  await context.tx.delete(signInState).where(eq(signInState.userId, userId));
  await announce(context, { signedOutUserId: userId });
}

/** Ends all that the old password opened, and every link that would set another. */
export async function replacePassword(
  context: TenantContext,
  userId: number,
  account: Pick<typeof accounts.$inferSelect, 'passwordHash' | 'mustChangePassword' | 'hasGivenPassword'>,
): Promise<void> {
  await context.tx.update(accounts).set(account).where(eq(accounts.userId, userId));
  // Whoever knew the old password may have linked their own WeChat with it.
  await context.tx.delete(externalLogins).where(eq(externalLogins.userId, userId));
  await linkDoubted(context, { userId, after: 'NewPassword' });
  await endAllSessions(context, userId);
}

export async function setPassword(
  context: TenantContext & { caller?: Caller },
  userId: number,
  passwordHash: string,
  mustChangePassword = false,
): Promise<void> {
  const hasGivenPassword = context.caller?.userId !== userId;
  await replacePassword(context, userId, { passwordHash, mustChangePassword, hasGivenPassword });
  const byOthers = context.caller ? '由管理员重置' : '在服务器上用命令重置';
  await logAboutUser(context, 'Password', userId, hasGivenPassword ? byOthers : '本人修改');
}
