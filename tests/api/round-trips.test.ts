import { setTimeout as sleep } from 'node:timers/promises';
import { and, asc, count, desc, eq, getTableColumns, inArray, sql } from 'drizzle-orm';
import { drizzle } from 'drizzle-orm/node-postgres';
import { alias, PgDialect } from 'drizzle-orm/pg-core';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { recordTypes } from '@/server/app/areas';
import { allFunds } from '@/server/finance/vouchers/all-rows';
import { isAnyOf } from '@/server/platform/database/columns';
import { advisoryLock, Database, driverOf, sendAlong, sqlState, type Tx } from '@/server/platform/database/database';
import { dialect } from '@/server/platform/database/drizzle';
import { Plans } from '@/server/platform/database/plans';
import { rolledBack } from '@/server/platform/database/rows';
import { Wire } from '@/server/platform/database/wire';
import { runs, tasks } from '@/server/platform/schema/approval';
import { roles, users } from '@/server/platform/schema/identity';
import { child, idNumber } from '../support/children';
import { DONATION, gift, newFoundation, PLATFORM } from '../support/foundation';
import { newDatabase } from '../support/postgres';
import { runtime } from '../support/server';

const { admin, tenantId } = await newFoundation();
const inTenant = <Result>(work: (tx: Tx) => Promise<Result>) => runtime.database.withTenant(tenantId, work);
const countUp = (prefix: string) => sql`insert into code_counters (prefix, last) values (${prefix}, 1)`;
const counters = async (prefix: string) =>
  (await inTenant((tx) => tx.execute(sql`select last from code_counters where prefix = ${prefix}`))).rows;

afterEach(() => vi.restoreAllMocks());

/** How often the call's transaction went to the database. */
async function roundTripsOf(call: () => Promise<unknown>) {
  const [writes, flushes] = [vi.spyOn(Wire.prototype, 'write'), vi.spyOn(Wire.prototype, 'flush')];
  await call();
  const ours = writes.mock.contexts[writes.mock.calls.findIndex(([{ text }]) => /[ "]donations/.test(text))];
  const orderOf = ({ mock }: any) =>
    mock.invocationCallOrder.filter((_: any, no: number) => mock.contexts[no] === ours);
  const trips = new Set(orderOf(writes).map((at: number) => orderOf(flushes).find((flushed: number) => flushed > at)));
  vi.restoreAllMocks();
  return trips.size;
}

test('a call makes few round trips, its caller and its commit counted', async () => {
  const { id } = await admin.call(`${DONATION}/Create`, gift());
  expect(await roundTripsOf(() => admin.call(`${DONATION}/Get`, { id }))).toBe(1);
  expect(await roundTripsOf(() => admin.call(`${DONATION}/GetDonationTotalMoney`))).toBe(1);
  expect(await roundTripsOf(() => admin.with(PLATFORM).call(`${DONATION}/GetAll`, { maxResultCount: 1 }))).toBe(1);
  expect(await roundTripsOf(() => admin.call(`${DONATION}/GetAll`, { maxResultCount: 1, sorting: 'id' }))).toBe(2);
  const month = { incomeDateStart: '2024-02-01', incomeDateEnd: '2024-02-29', auditPhase: 'Draft' };
  expect(await roundTripsOf(() => admin.with(PLATFORM).call(`${DONATION}/GetAll`, month))).toBe(1);
  const named = { keyword: gift().donatorName, maxResultCount: 1 };
  expect(await roundTripsOf(() => admin.call(`${DONATION}/GetAll`, named))).toBe(2);
  expect(await roundTripsOf(() => admin.call(`${DONATION}/Create`, gift()))).toBe(1);
  const once = admin.with({ 'Idempotency-Key': 'trips' });
  expect(await roundTripsOf(() => once.call(`${DONATION}/Create`, gift()))).toBe(3);
});

test("a Create's reply is the record as it is then read, whether or not its commit left with it", async () => {
  const goods = [{ goods: '书包', quantity: 2, unitPrice: 5 }];
  for (const more of [{}, { incomeType: 'Material', totalIncomeMoney: 10, goods }]) {
    const made = await admin.call(`${DONATION}/Create`, gift(more));
    expect(made.goods).toHaveLength(more.goods ? 1 : 0);
    expect(await admin.call(`${DONATION}/Get`, { id: made.id })).toEqual(made);
  }
});

test('of Creates that race for one unique value, each loser is told the field and the winner', async () => {
  const idCardNo = idNumber();
  const outcomes = await Promise.allSettled(
    Array.from({ length: 8 }, () => admin.call('Beneficiary/Create', child({ idCardNo }))),
  );
  const [winner, ...others] = outcomes.flatMap((one: any) => one.value ?? []);
  expect(others).toEqual([]);
  expect(outcomes.flatMap((one: any) => one.reason?.error.details ?? [])).toEqual(
    Array.from({ length: 7 }, () => expect.stringContaining(`证件号已用于受益人 ${winner.code}`)),
  );
});

test('a commit that leaves with a statement keeps nothing if that or an earlier one fails', async () => {
  const ending = (prefix: string, times: number, last: string) =>
    inTenant(async (tx) => {
      for (let n = 0; n < times; n++) await sendAlong(tx, countUp(prefix));
      return (await driverOf(tx).commitWith(() => driverOf(tx).query(last))).rows;
    }).catch(sqlState);
  expect([await ending('kept', 1, 'select 1 as one'), await counters('kept')]).toEqual([[{ one: 1 }], [{ last: 1 }]]);
  expect([await ending('last', 1, 'select 1 / 0'), await counters('last')]).toEqual(['22012', []]);
  expect([await ending('earlier', 2, 'select 1'), await counters('earlier')]).toEqual(['23505', []]);
});

test("every statement of a look has the tenant's role, before and after it takes to writing", async () => {
  const who = sql`select current_user as role, current_setting('app.tenant_id') as tenant,
    current_setting('transaction_read_only') as "readOnly"`;
  const seen = await runtime.database.withTenant(
    tenantId,
    async (tx) => [
      await tx.execute(who),
      ...(await Promise.all([tx.execute(who), tx.execute(who)])),
      ...(await Promise.all([tx.execute(who), tx.execute(countUp('role')), tx.execute(who)])),
      await tx.execute(who),
    ],
    { isLook: true },
  );
  expect(seen.flatMap(({ rows }) => rows)).toEqual(
    ['on', 'on', 'on', 'on', 'off', 'off'].map((readOnly) => ({
      role: 'shanlu_tenant',
      tenant: `${tenantId}`,
      readOnly,
    })),
  );
  expect((await runtime.database.runBatch('select current_user as role')).rows[0].role).not.toBe('shanlu_tenant');
});

test('a prepared statement runs after it failed, was skipped, or was first sent twice at once', async () => {
  const divide = (tx: Tx, name: string, by: number) =>
    driverOf(tx).query({ name, text: 'select 6 / $1::int as share, null as none' }, [by]);
  const outcomes = await inTenant(async (tx) => {
    const settled = await Promise.allSettled([
      divide(tx, 'fine', 2),
      divide(tx, 'failed', 0),
      divide(tx, 'skipped', 1),
    ]);
    throw settled;
  }).catch((settled) => settled.map((one: any) => one.value?.rows ?? sqlState(one.reason)));
  expect(outcomes).toEqual([[{ share: 3, none: null }], '22012', '22012']);
  for (const name of ['fine', 'failed', 'skipped', 'twice']) {
    const replies = await inTenant((tx) => Promise.all([divide(tx, name, 1), divide(tx, name, 6)]));
    expect(replies.map(({ rows }) => rows)).toEqual([6, 1].map((share) => [{ share, none: null }]));
  }
});

test('nothing is kept under a false premise, even of work that never waits', async () => {
  const premise = { statement: { text: 'select 1' }, guard: { text: `select fail('premise')` }, holds: () => false };
  for (const work of [async () => 'told', (tx: Tx) => sendAlong(tx, countUp('premise'))])
    for (const isLook of [true, false])
      await expect(runtime.database.withTenant<unknown>(tenantId, work, { premise, isLook })).rejects.toThrow(
        'premise',
      );
  expect(await counters('premise')).toEqual([]);
});

test('a write that nobody waited for fails its transaction with its own error', async () => {
  const endings = [
    async () => {},
    (tx: Tx) => tx.execute('select 1'),
    (tx: Tx) => Promise.all([tx.execute('select 1'), tx.execute('select 2')]),
    (tx: Tx) => tx.execute('rollback to savepoint before'),
    () => Promise.reject(new Error('a later refusal')),
  ];
  for (const end of endings) {
    const failing = inTenant(async (tx) => {
      await tx.execute('savepoint before');
      for (const _ of [1, 2]) await sendAlong(tx, countUp('twice'));
      await end(tx);
    });
    expect(await failing.catch(sqlState)).toBe('23505');
  }
  expect(await counters('twice')).toEqual([]);
});

test('a look that writes after all is committed before it answers', async () => {
  const commits = vi.spyOn(Wire.prototype, 'write');
  await runtime.database.withTenant(tenantId, (tx) => tx.execute(countUp('look')), { isLook: true });
  expect(commits.mock.calls.map(([config]: any) => config.text)).toContain('commit');
  expect(await counters('look')).toEqual([{ last: 1 }]);
});

test('a recalled table is read again after a write to it, a new lock or a rollback, and only then', async () => {
  await inTenant(async (tx) => {
    let last = await allFunds({ tx } as any);
    const isReadAgainAfter = async (step: Promise<unknown>) => (
      await step,
      last !== (last = await allFunds({ tx } as any))
    );
    expect(await isReadAgainAfter(tx.execute('select from funds'))).toBe(false);
    expect(await isReadAgainAfter(sendAlong(tx, countUp('recall')))).toBe(false);
    expect(await isReadAgainAfter(tx.execute('select from roles for update'))).toBe(true);
    await tx.execute('savepoint before');
    expect(await isReadAgainAfter(advisoryLock(tx, tenantId, 'books'))).toBe(true);
    expect(await isReadAgainAfter(advisoryLock(tx, tenantId, 'books'))).toBe(false);
    expect(await isReadAgainAfter(sendAlong(tx, sql`update funds set balance = 7`))).toBe(true);
    expect(last.map(({ balance }) => balance)).toEqual([7, 7]);
    expect(await isReadAgainAfter(tx.execute('rollback to savepoint before'))).toBe(true);
    // The rollback gave the lock up.
    expect(await isReadAgainAfter(advisoryLock(tx, tenantId, 'books'))).toBe(true);
  });
});

test('look-ups are prepared for each tenant, and statements whose plan depends on their values are not', () => {
  const plans = new Plans();
  const nameOf = (text: string, values: unknown[] = [], tenant = 1) =>
    [1, 2, 3].map(() => plans.nameFor(tenant, text, values)).at(-1);
  const lookUp = 'select a ->> $3 from t where id = any($1) and phase <> $2 order by no limit 1';
  expect(nameOf(lookUp)).toBeDefined();
  expect(nameOf(lookUp, [], 2)).not.toBe(nameOf(lookUp));
  expect(nameOf(lookUp, [Array.from({ length: 1000 })])).toBeUndefined();
  for (const rest of [
    'day >= $1',
    'day < $1',
    'day between $1 and $2',
    'a ilike $1',
    'true order by a limit $1',
    'true; select 1',
  ])
    expect(nameOf(`select from t where ${rest}`)).toBeUndefined();
  expect([499, 1, 499, 1].map((rows) => (plans.countAdded(rows), plans.areOutgrown()))).toEqual([
    false,
    true,
    false,
    true,
  ]);
});

test("our dialect gives drizzle's own statements and rows", async () => {
  const other = alias(users, 'other');
  const queriesOver = (db: any) => [
    ...recordTypes.map(({ table }) => db.select().from(table).orderBy(desc(table.id)).limit(5)),
    db
      .select({ run: runs, task: tasks })
      .from(runs)
      .leftJoin(tasks, sql`false`)
      .orderBy(runs.id),
    db
      .select({ id: users.id, name: other.fullName })
      .from(users)
      .innerJoin(other, eq(other.id, users.id))
      .orderBy(asc(users.id)),
    db
      .select({ name: roles.name, size: count(), none: sql`null`, text: sql`${'甲'}::text`.as('text') })
      .from(roles)
      .groupBy(roles.name)
      .orderBy(roles.name),
    db
      .select(getTableColumns(roles))
      .from(roles)
      .where(
        and(
          inArray(roles.name, ['Admin', "o'x"]),
          isAnyOf(roles.id, [0, 1]),
          eq(roles.name, "'").inlineParams(),
          undefined,
        ),
      ),
    db
      .select()
      .from(
        db
          .select({ id: users.id })
          .from(users)
          .where(eq(users.creationTime, new Date(0)))
          .as('some'),
      )
      .offset(2),
  ];
  await inTenant(async (tx) => {
    const plain = queriesOver(drizzle({ client: driverOf(tx) as any, casing: 'snake_case' }));
    for (const [index, ours] of queriesOver(tx).entries()) {
      expect(ours.toSQL()).toEqual(plain[index].toSQL());
      expect(await ours).toEqual(await plain[index]);
    }
    const write = tx
      .update(tasks)
      .set({ closedAt: new Date(0), state: 'Pass', seatName: null })
      .where(sql`${tasks.no} in ${[1, 2]}`);
    expect(new PgDialect({ casing: 'snake_case' }).sqlToQuery(write.getSQL())).toMatchObject(
      dialect.sqlToQuery(write.getSQL()),
    );
  });
});

test('live events leave in one statement, but for those that a rollback took back', async () => {
  const heard: string[] = [];
  const hear = (payload: string) => payload.startsWith('"') && heard.push(JSON.parse(payload));
  runtime.database.notifications.on('change', hear);
  const tell = (tx: Tx, ...words: string[]) => driverOf(tx).notify(words.map((word) => JSON.stringify(word)));
  await inTenant(async (tx) => (tell(tx, 'refused'), Promise.reject(new Error()))).catch(() => {});
  await inTenant(async (tx) => {
    tell(tx, 'before');
    await rolledBack(tx, async () => tell(tx, 'before', 'tried'));
  });
  const sent = vi.spyOn(Wire.prototype, 'write');
  await inTenant(async (tx) => ['twice', 'twice', 'last'].forEach((word) => tell(tx, word)));
  await vi.waitFor(() => expect(heard).toEqual(['before', 'twice', 'last']));
  expect(sent.mock.calls.filter(([config]: any) => config.name === 'notify')).toHaveLength(1);
  runtime.database.notifications.off('change', hear);
});

test('a write to many rows leaves at once, and the writer runs one part ahead of the database', async () => {
  async function partsBeforeTheFailure(rows: number) {
    const failing = sql`select 1 / n from unnest(${sql.param(Array.from({ length: rows }, () => 0))}::int[]) n`;
    let sent = 0;
    const writing = inTenant(async (tx) => {
      for (; sent < 5; sent++) await sendAlong(tx, failing);
    });
    expect(await writing.catch(sqlState)).toBe('22012');
    return sent;
  }
  expect([await partsBeforeTheFailure(2), await partsBeforeTheFailure(500)]).toEqual([5, 1]);
});

test.runIf(process.env.TEST_DATABASE_URL)(
  'a time-out in the address spares a connection whose statements have ended',
  async () => {
    const database = await Database.open({ databaseUrl: `${await newDatabase()}?query_timeout=300`, dataDir: '' });
    onTestFinished(() => database.close());
    const connection = () => database.readAsSystem({ text: 'select pg_backend_pid()' });
    const first = await connection();
    await sleep(400);
    expect(await connection()).toEqual(first);
  },
);
