import { and, eq } from 'drizzle-orm';
import type { Context } from '../context';
import { advisoryLock } from '../database/database';
import { conflict } from '../refusal';
import { idempotencyKeys } from './tables';

/** Does the work once for a key. The reply is stored in the same transaction, so the two cannot part. */
export async function onceFor<Result>(
  context: Context,
  rawKey: string,
  request: unknown,
  work: (context: Context) => Promise<Result>,
): Promise<Result> {
  const { tx, caller, now, runtime } = context;
  const key = runtime.vault.keyedHash(rawKey);
  const requestHash = runtime.vault.keyedHash(JSON.stringify(request));
  await advisoryLock(tx, caller.tenantId, key);
  const [earlier] = await tx
    .select()
    .from(idempotencyKeys)
    .where(and(eq(idempotencyKeys.userId, caller.userId), eq(idempotencyKeys.key, key)));
  if (earlier && earlier.requestHash !== requestHash)
    throw conflict('这个请求已经以不同的内容提交过，请刷新页面查看结果');
  if (earlier) return runtime.vault.decryptJson(earlier.reply) as Result;

  const result = await work(context);
  await tx
    .insert(idempotencyKeys)
    .values({ userId: caller.userId, key, requestHash, reply: runtime.vault.encryptJson(result), time: now });
  return result;
}
