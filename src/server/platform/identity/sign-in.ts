import { and, desc, eq, or, sql } from 'drizzle-orm';
import { foldWidth } from '@/domain/values/reading';
import type { Caller, Runtime, TenantContext } from '../context';
import { announce } from '../http/live-events';
import { invalidField, Refusal } from '../refusal';
import { randomToken, sha256 } from '../vault';
import { isPassword } from './passwords';
import { accounts, organizationUnits, signInState, tenants, users, userUnits } from './tables';
import { countAttempt, forgive, type Limit } from './throttle';

export const TOKEN_LIFETIME_SECONDS = 8 * 3600;

export const accountLimit = (tenantId: number, account: number | string): Limit => ({
  key: `${typeof account === 'number' ? 'user' : 'name'}:${tenantId}:${account}`,
  attempts: 5,
  minutes: 5,
});
// Wide, since a whole office may share one address.
const addressLimit = (address: string): Limit => ({ key: `address:${address}`, attempts: 100, minutes: 15 });

interface Attempt {
  tenantId: number;
  name: string;
  password: string;
  address: string;
}

/** The id of the user whom these credentials prove. */
export async function signIn(runtime: Runtime, { tenantId, password, address, ...attempt }: Attempt): Promise<number> {
  const name = foldWidth(attempt.name).replaceAll('\0', '').toLowerCase();
  const isUserName = sql`lower(${users.userName}) = ${name}`;
  const [found] = await runtime.database.withTenant(tenantId, (tx) =>
    tx
      .select({ id: users.id, isActive: users.isActive, hash: accounts.passwordHash, tenantIsActive: tenants.isActive })
      .from(users)
      .innerJoin(accounts, eq(accounts.userId, users.id))
      .innerJoin(tenants, eq(tenants.id, users.tenantId))
      .where(or(isUserName, sql`lower(${users.emailAddress}) = ${name}`))
      .orderBy(desc(isUserName)),
  );
  const [byAddress, byAccount] = [addressLimit(address), accountLimit(tenantId, found?.id ?? name)];
  await countAttempt(runtime, byAddress);
  await countAttempt(runtime, byAccount);
  if (!(await isPassword(password, found?.hash)) || !found) throw new Refusal(401, '账号或密码不正确');
  await forgive(runtime, byAddress.key, 'one');
  await forgive(runtime, byAccount.key, 'all');
  if (!found.isActive || !found.tenantIsActive) throw new Refusal(401, '这个账号已停用，请联系管理员');
  await refuseUnlessAdmitted(runtime, tenantId, found.id);
  return found.id;
}

async function refuseUnlessAdmitted({ database }: Runtime, tenantId: number, userId: number): Promise<void> {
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

/** Asks a signed-in person for their password again, under the same throttle as a sign-in. */
export async function confirmPassword(
  runtime: Runtime,
  { tenantId, userId }: Caller,
  field: string,
  password: string,
): Promise<void> {
  const limit = accountLimit(tenantId, userId);
  await countAttempt(runtime, limit);
  const [account] = await runtime.database.withTenant(tenantId, (tx) =>
    tx.select().from(accounts).where(eq(accounts.userId, userId)),
  );
  if (!(await isPassword(password, account?.passwordHash))) throw invalidField(field, '您的当前密码不正确');
  await forgive(runtime, limit.key, 'all');
}

/** A token for a script. It is stored like the provider's own, so one look-up serves both and both end together. */
export async function issueToken(runtime: Runtime, tenantId: number, userId: number): Promise<string> {
  return runtime.database.withTenant(tenantId, (tx) =>
    storeToken({ runtime, tx, tenantId }, userId, TOKEN_LIFETIME_SECONDS),
  );
}

export async function storeToken(
  { runtime, tx, tenantId }: Omit<TenantContext, 'now'>,
  userId: number,
  seconds: number,
): Promise<string> {
  const token = randomToken();
  await tx.insert(signInState).values({
    model: 'AccessToken',
    idHash: sha256(token),
    payload: runtime.vault.encryptJson(null),
    tenantId,
    userId,
    sessionUid: randomToken(),
    expiresAt: new Date(Date.now() + seconds * 1000),
  });
  return token;
}

type InTenant = Pick<TenantContext, 'tx' | 'tenantId'>;

/** Ends the sign-in that a token belongs to: the provider's session and every token that it gave out. */
export async function endSession(context: InTenant, userId: number, token: string): Promise<void> {
  const [state] = await context.tx
    .select()
    .from(signInState)
    .where(and(eq(signInState.model, 'AccessToken'), eq(signInState.idHash, sha256(token))));
  if (state?.sessionUid) await context.tx.delete(signInState).where(eq(signInState.sessionUid, state.sessionUid));
  await announce(context, { signedOutUserId: userId });
}

export async function endAllSessions(context: InTenant, userId: number): Promise<void> {
  await context.tx.delete(signInState).where(eq(signInState.userId, userId));
  await announce(context, { signedOutUserId: userId });
}

export async function setPassword(
  context: InTenant,
  userId: number,
  passwordHash: string,
  mustChangePassword = false,
): Promise<void> {
  await context.tx.update(accounts).set({ passwordHash, mustChangePassword }).where(eq(accounts.userId, userId));
  await endAllSessions(context, userId);
}
