import { desc, eq, or, sql } from 'drizzle-orm';
import { foldWidth } from '@/domain/values/reading';
import type { Runtime } from '../context';
import { Refusal } from '../refusal';
import { accounts, tenants, users } from '../schema/identity';
import { inTenant } from '../tenancy/tenants';
import { isPassword } from './passwords';
import { knownPlaceAt, rememberPlace, type Origin } from './places';
import { logAboutUser } from './security-log';
import { accountLimit, addressLimit, refuseUnlessInUse } from './sign-in';
import { countAttempt, forgive } from './throttle';
import { codeLimit, spendCode } from './two-step';

/** Where someone is trying to sign in. */
export interface Door extends Origin {
  runtime: Runtime;
  tenantId: number;
  way: '登录页' | '接口' | '微信小程序' | '身份服务器' | '办公软件';
}

/** Logs a failed attempt, and gives the refusal back to be thrown. Attempts that a throttle stops are not logged. */
export async function failed(
  { runtime, tenantId, address, way }: Door,
  userId: number | undefined,
  refusal: Refusal,
): Promise<Refusal> {
  await inTenant(runtime, tenantId, async (context) => {
    const [reason] = refusal.message.split('。');
    if ((await context.tx.$count(tenants)) > 0)
      await logAboutUser(context, 'SignInFailed', userId, `${way}：${reason}`, address);
  });
  return refusal;
}

/** The first step. Where `needsCode` is true, it proves nobody until `proveCode` has passed too. */
export async function provePassword(
  door: Door,
  typedName: string,
  password: string,
): Promise<{ userId: number; needsCode: boolean }> {
  const { runtime, tenantId, address } = door;
  if (runtime.settings.identityServer) throw new Refusal(401, '本系统通过统一的身份服务器登录，不接受密码');
  const name = foldWidth(typedName).replaceAll('\0', '').toLowerCase();
  const isUserName = sql`lower(${users.userName}) = ${name}`;
  const { found, place } = await inTenant(runtime, tenantId, async (context) => {
    const [user] = await context.tx
      .select({ id: users.id, hash: accounts.passwordHash, twoStepSecret: accounts.twoStepSecret })
      .from(users)
      .innerJoin(accounts, eq(accounts.userId, users.id))
      .where(or(isUserName, sql`lower(${users.emailAddress}) = ${name}`))
      .orderBy(desc(isUserName));
    // Asked for an unknown name too, so that it takes as long.
    return { found: user, place: await knownPlaceAt(context, user?.id ?? 0, door) };
  });
  const byAccount = accountLimit(tenantId, found?.id ?? name, place?.hash);
  // A stranger at the same address could use its count up, so the user's own browser is spared that one.
  const byAddress = place?.kind === 'Browser' ? undefined : addressLimit(address);
  if (byAddress) await countAttempt(runtime, byAddress);
  await countAttempt(runtime, byAccount);
  if (!(await isPassword(password, found?.hash)) || !found)
    throw await failed(door, found?.id, new Refusal(401, '账号或密码不正确'));
  if (byAddress) await forgive(runtime, byAddress.key, 'one');
  await forgive(runtime, byAccount.key, 'all');
  return { userId: found.id, needsCode: found.twoStepSecret !== null };
}

const codeRefusal = (message: string): Refusal =>
  new Refusal(401, message, { fields: [{ field: 'twoFactorVerificationCode', message }] });

/** The second step. */
export async function proveCode(door: Door, userId: number, code: string): Promise<void> {
  const { runtime, tenantId, address } = door;
  const limit = codeLimit(tenantId, userId);
  await countAttempt(runtime, limit);
  const problem = await inTenant(runtime, tenantId, async (context) => {
    const spent = await spendCode(context, userId, code);
    if (spent.problem === undefined && spent.recoveryCodesLeft !== undefined)
      await logAboutUser(context, 'TwoStep', userId, `用恢复码登录，还剩 ${spent.recoveryCodesLeft} 个`, address);
    return spent.problem;
  });
  if (problem) throw await failed(door, userId, codeRefusal(problem));
  await forgive(runtime, limit.key, 'all');
}

/** Both steps in one request, as a program sends them. */
export async function proveCredentials(door: Door, name: string, password: string, code?: string): Promise<number> {
  const { userId, needsCode } = await provePassword(door, name, password);
  if (needsCode && !code) throw codeRefusal('这个账号开启了两步验证，请同时提供验证器中的验证码或一个恢复码');
  if (needsCode && code) await proveCode(door, userId, code);
  return userId;
}

/** The end of every sign-in, however the person was proved. */
export async function letIn(door: Door, userId: number): Promise<void> {
  const { runtime, tenantId, address, way } = door;
  try {
    await refuseUnlessInUse(runtime, tenantId, userId);
  } catch (error) {
    throw error instanceof Refusal ? await failed(door, userId, error) : error;
  }
  await inTenant(runtime, tenantId, async (context) => {
    await rememberPlace(context, userId, door);
    await logAboutUser(context, 'SignIn', userId, way, address);
  });
}
