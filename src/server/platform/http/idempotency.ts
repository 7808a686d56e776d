import { and, eq, sql } from 'drizzle-orm';
import type { Context } from '../context';
import { advisoryLock } from '../database/database';
import { builtOnce } from '../database/prepared';
import { insertMany } from '../database/rows';
import { conflict } from '../refusal';
import { idempotencyKeys } from '../schema/http';
import type { Retries, Step, Transact } from './route';

const selectUsed = builtOnce((tx) =>
  tx
    .select()
    .from(idempotencyKeys)
    .where(and(eq(idempotencyKeys.userId, sql.placeholder('userId')), eq(idempotencyKeys.key, sql.placeholder('key')))),
);

/** What the key was first answered with. It waits for a request that is using the key now. */
async function recall(
  { tx, caller, runtime: { vault } }: Context,
  rawKey: string,
  request: unknown,
): Promise<{ reply: unknown } | undefined> {
  const key = vault.keyedHash(rawKey);
  await advisoryLock(tx, caller.tenantId, key);
  const [earlier] = await selectUsed(tx, { userId: caller.userId, key });
  if (earlier && earlier.requestHash !== vault.keyedHash(JSON.stringify(request)))
    throw conflict('这个请求已经以不同的内容提交过，请刷新页面查看结果');
  return earlier && { reply: vault.decryptJson(earlier.reply) };
}

/** Does the work once for a key. The reply is stored in the same transaction, so the two cannot part. */
async function onceFor<Result>(
  context: Context,
  rawKey: string,
  request: unknown,
  work: (context: Context) => Promise<Result>,
): Promise<Result> {
  const earlier = await recall(context, rawKey, request);
  if (earlier) return earlier.reply as Result;

  const result = await work(context);
  const { vault } = context.runtime;
  await insertMany(context.tx, idempotencyKeys, [
    {
      userId: context.caller.userId,
      key: vault.keyedHash(rawKey),
      requestHash: vault.keyedHash(JSON.stringify(request)),
      reply: vault.encryptJson(result),
      time: context.now,
    },
  ]);
  return result;
}

/** How a request's transactions honour its `Idempotency-Key`, if it has one. */
export function retriesOf(transact: Transact, key: unknown, request: unknown[]): Retries {
  if (typeof key !== 'string' || !key)
    return { once: (work) => transact(work), inSteps: (work) => work((_name, step) => transact(step)) };

  // A header cannot hold a line break, so no client's key is one of these.
  const begun = `${key}\nbegun`;
  const once: Retries['once'] = (work, files = []) =>
    transact((context) => onceFor(context, key, [...request, ...files], work));
  return {
    once,
    async inSteps<Result>(work: (step: Step) => Promise<Result>) {
      const earlier = await transact(async (context) => {
        await recall(context, begun, request);
        return recall(context, key, request);
      });
      if (earlier) return earlier.reply as Result;
      let claim: Promise<null> | undefined;
      const result = await work(async (name, step) => {
        // From the first step on, the key belongs to this request, even if it is cut off.
        await (claim ??= transact((context) => onceFor(context, begun, request, async () => null)));
        await transact((context) =>
          onceFor(context, `${key}\nstep ${name}`, request, () => step(context).then(() => null)),
        );
      });
      return once(async () => result);
    },
  };
}
