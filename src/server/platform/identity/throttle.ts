import { eq, sql } from 'drizzle-orm';
import type { Runtime } from '../context';
import { only } from '../database/rows';
import { Refusal } from '../refusal';
import { throttles } from '../schema/identity';

export interface Limit {
  key: string;
  attempts: number;
  minutes: number;
  /** What to say instead of that too many attempts have failed. */
  message?: string;
}

/** Counts an attempt before it is judged, so that guesses sent at once cannot outrun the count. Returns how many are left. */
export async function countAttempt({ database, vault, now }: Runtime, limit: Limit, count = 1): Promise<number> {
  const at = now();
  const resetsAt = new Date(at.getTime() + limit.minutes * 60_000);
  const hasLapsed = sql`${throttles.resetsAt} <= ${at}`;
  const set = {
    attempts: sql`case when ${hasLapsed} then 0 else ${throttles.attempts} end + ${count}`,
    resetsAt: sql`case when ${hasLapsed} then ${resetsAt} else ${throttles.resetsAt} end`,
  };
  const first = { key: vault.keyedHash(limit.key), attempts: count, resetsAt };
  const state = only(
    await database.asSystem((tx) =>
      tx.insert(throttles).values(first).onConflictDoUpdate({ target: throttles.key, set }).returning(),
    ),
  );
  if (state.attempts <= limit.attempts) return limit.attempts - state.attempts;
  const minutes = Math.ceil((state.resetsAt.getTime() - at.getTime()) / 60_000);
  throw new Refusal(429, limit.message ?? `失败的次数太多，请 ${minutes} 分钟后再试`);
}

/** Takes back a successful attempt, or with `all`, the failures before it too. */
export async function forgive({ database, vault }: Runtime, key: string, which: 'one' | 'all'): Promise<void> {
  const attempts = which === 'all' ? 0 : sql`greatest(${throttles.attempts} - 1, 0)`;
  await database.asSystem((tx) =>
    tx
      .update(throttles)
      .set({ attempts })
      .where(eq(throttles.key, vault.keyedHash(key))),
  );
}
