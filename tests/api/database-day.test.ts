import { sql } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { TODAY } from '@/server/platform/database/columns';
import { chinaDate } from '@/domain/values/dates';
import { runtime } from '../support/server';

// At any moment, at least one of these zones has another date than China.
test.each(['Etc/GMT+12', 'Etc/GMT-14'])("the database's today is China's in a session of %s", async (zone) => {
  const { rows } = await runtime.database.asSystem(async (tx) => {
    await tx.execute(sql`select set_config('timezone', ${zone}, true)`);
    return tx.execute<{ day: string; ms: string }>(
      sql`select ${TODAY}::text as day, floor(extract(epoch from now()) * 1000)::text as ms`,
    );
  });
  expect(rows[0]!.day).toBe(chinaDate(new Date(Number(rows[0]!.ms))));
});
