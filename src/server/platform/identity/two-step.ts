import { eq } from 'drizzle-orm';
import { Secret, TOTP } from 'otpauth';
import { foldWidth } from '@/domain/values/reading';
import type { Runtime, TenantContext } from '../context';
import { accounts } from '../schema/identity';
import { oneTimePassword } from './passwords';
import type { Limit } from './throttle';

const RECOVERY_CODES = 10;
const STEP_MS = 30_000;

type Account = typeof accounts.$inferSelect;

/** Apart from the password's count, which whoever knows the password can clear. */
export const codeLimit = (tenantId: number, userId: number): Limit => ({
  key: `code:${tenantId}:${userId}`,
  attempts: 5,
  minutes: 15,
});

export const newSecret = (): string => new Secret({ size: 20 }).base32;

/** Codes are typed in groups, and often with a Chinese keyboard. */
const bare = (code: string): string => foldWidth(code).toLowerCase().replace(/[\s-]/g, '');

const hashOfCode = ({ vault }: Runtime, code: string): string => vault.keyedHash(`recovery code:${bare(code)}`);

export function newRecoveryCodes(runtime: Runtime): { recoveryCodes: string[]; recoveryCodeHashes: string[] } {
  const recoveryCodes = Array.from({ length: RECOVERY_CODES }, oneTimePassword);
  return { recoveryCodes, recoveryCodeHashes: recoveryCodes.map((code) => hashOfCode(runtime, code)) };
}

/** The half minute that a code belongs to. A phone's clock may be one of them out, either way. */
export function stepOf({ runtime, now }: TenantContext, encryptedSecret: string, code: string): number | undefined {
  const token = bare(code);
  if (!/^\d{6}$/.test(token)) return undefined;
  const timestamp = now.getTime();
  const drift = new TOTP({ secret: runtime.vault.decrypt(encryptedSecret) }).validate({ token, timestamp, window: 1 });
  return drift === null ? undefined : Math.floor(timestamp / STEP_MS) + drift;
}

/** Locked, so that one code sent twice at once is still accepted once. */
export async function lockAccount({ tx }: TenantContext, userId: number): Promise<Account | undefined> {
  return (await tx.select().from(accounts).where(eq(accounts.userId, userId)).for('update'))[0];
}

export async function changeAccount({ tx }: TenantContext, userId: number, values: Partial<Account>): Promise<void> {
  await tx.update(accounts).set(values).where(eq(accounts.userId, userId));
}

export const WRONG_CODE = '验证码不正确。请核对验证器中的账号，并确认手机的时间准确';

type Spent = { problem: string } | { problem?: undefined; recoveryCodesLeft?: number };

/** Uses up an authenticator's code or a recovery code. */
export async function spendCode(context: TenantContext, userId: number, code: string): Promise<Spent> {
  const account = await lockAccount(context, userId);
  if (!account?.twoStepSecret) return { problem: '这个账号没有开启两步验证' };
  const step = stepOf(context, account.twoStepSecret, code);
  if (step !== undefined) {
    if (step <= account.lastCodeStep) return { problem: '这个验证码已经用过，请等验证器显示下一个' };
    await changeAccount(context, userId, { lastCodeStep: step });
    return {};
  }
  const hash = hashOfCode(context.runtime, code);
  if (!account.recoveryCodeHashes.includes(hash))
    return { problem: /^\d*$/.test(bare(code)) ? WRONG_CODE : '恢复码不正确，或已经用过' };
  const recoveryCodeHashes = account.recoveryCodeHashes.filter((other) => other !== hash);
  await changeAccount(context, userId, { recoveryCodeHashes });
  return { recoveryCodesLeft: recoveryCodeHashes.length };
}

/** Says whether it was on. */
export async function switchOffTwoStep(context: TenantContext, userId: number): Promise<boolean> {
  const wasOn = Boolean((await lockAccount(context, userId))?.twoStepSecret);
  await changeAccount(context, userId, { twoStepSecret: null, offeredSecret: null, recoveryCodeHashes: [] });
  return wasOn;
}
