import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { addDays } from '@/domain/values/dates';
import { runTask } from '@/server/app/tasks';
import { donations } from '@/server/finance/tables';
import { verifyRollups } from '@/server/platform/database/rollup';
import { namesStandingIn } from '@/server/platform/privacy/name-index';
import { inTenant } from '@/server/platform/tenancy/tenants';
import { booksCast } from '../support/books';
import { DONATION, file, gift, newFoundation, PLATFORM } from '../support/foundation';
import { runtime } from '../support/server';

// Rollups and indexes must never change an answer.

const { foundation, finance, secretary, give, submit } = await booksCast();
const problems = () => inTenant(runtime, foundation.tenantId, verifyRollups);
const everything = async (name: string): Promise<any[]> => (await finance.call(name, { maxResultCount: 1000 })).items;
const person = (name: string) => ({ name: `虚构的${name}`, type: 'Person' });
const fenOf = (rows: any[], field: string) => rows.reduce((sum, row) => sum + Math.round(row[field] * 100), 0);

describe('rollups', () => {
  test('give the count and total of the rows themselves, for any period and after every kind of write', async () => {
    const days = ['2026-01-31', '2026-02-01', '2026-02-14', '2026-02-28', '2026-03-01', '2026-03-31', '2026-04-02'];
    for (const [n, incomeDate] of days.entries())
      await give({ incomeDate, totalIncomeMoney: n + 0.01, incomeType: n % 2 ? 'Cash' : 'Transfer' });
    await finance.upload(`${DONATION}/Import`, {
      'a.csv': ['日期,捐赠人,金额', ...days.map((day, n) => `${day},导入${n},${n + 10}`)].join('\n'),
    });
    await (await give({ incomeDate: '2026-02-02' })).send(secretary, 'Void', { opinion: '重复' });
    await (await submit(finance, DONATION, gift())).decide(secretary, 'Reject');
    await (await file(finance, DONATION, gift())).update({ incomeDate: '2026-01-15', totalIncomeMoney: 3 });
    await (await file(finance, DONATION, gift())).send(finance, 'Delete');
    await file(finance, DONATION, { donatorName: '没有日期和金额的草稿' });

    const [gifts, entries] = [await everything(`${DONATION}/GetAll`), await everything('Ledger/GetAll')];
    const near = fc.tuple(fc.constantFrom(...days), fc.integer({ min: -1, max: 1 })).map(([day, n]) => addDays(day, n));
    const perhaps = <Value>(value: fc.Arbitrary<Value>) => fc.option(value, { nil: undefined, freq: 3 });
    await fc.assert(
      fc.asyncProperty(perhaps(near), perhaps(near), perhaps(fc.constant('Cash')), async (from, to, incomeType) => {
        const isWithin = (date: string | null) => (!from || date! >= from) && (!to || date! <= to);
        const wanted = gifts.filter(
          (row) => isWithin(row.incomeDate) && row.incomeType === (incomeType ?? row.incomeType),
        );
        const filter = { incomeDateStart: from, incomeDateEnd: to, incomeType, maxResultCount: 1 };
        const counts: Record<string, number> = {};
        for (const { auditPhase } of wanted) counts[auditPhase] = (counts[auditPhase] ?? 0) + 1;
        expect((await finance.call(`${DONATION}/GetAll`, filter)).totalCount).toBe(wanted.length);
        // A first page has a statement of its own, unless it names its order.
        for (const sorting of [undefined, 'incomeDate desc'])
          expect(
            await finance.with(PLATFORM).call(`${DONATION}/GetAll`, { ...filter, sorting, maxResultCount: 4 }),
          ).toEqual({
            totalCount: wanted.length,
            items: wanted.slice(0, 4),
          });
        expect(await finance.call(`${DONATION}/GetSummary`, filter)).toEqual({
          totalMoney:
            fenOf(
              wanted.filter(({ auditStatus }) => auditStatus !== 'Rejected'),
              'totalIncomeMoney',
            ) / 100,
          counts,
        });
        const booked = entries.filter(({ date }) => isWithin(date));
        expect(await finance.call('Ledger/GetAll', { startDate: from, endDate: to })).toMatchObject({
          totalCount: booked.length,
          totalMoney: fenOf(booked, 'money') / 100,
        });
      }),
      { seed: 10, numRuns: 40 },
    );
    expect(await problems()).toEqual([]);
  });

  test('stay exact, and short, under writers at once', async () => {
    const sameMonth = { incomeDateStart: '2026-08-01', incomeDateEnd: '2026-08-31' };
    const add = () => file(finance, DONATION, gift({ incomeDate: '2026-08-08', totalIncomeMoney: 1 }));
    const records = await Promise.all(Array.from({ length: 12 }, add));
    await Promise.all(records.map((record) => record.update({ totalIncomeMoney: 2 })));
    await (await add()).update({ totalIncomeMoney: 2 });
    expect(await finance.call(`${DONATION}/GetSummary`, sameMonth)).toEqual({ totalMoney: 26, counts: { Draft: 13 } });
    const { rows } = await runtime.database.withTenant(foundation.tenantId, (tx) =>
      tx.execute(`select row_count::int from donations_rollup where income_date = '2026-08-01'`),
    );
    expect(rows).toEqual([{ row_count: 13 }]);
  });

  test('stay exact, and short, under drafts that nobody touches again', async () => {
    const lengths = await runtime.database.withTenant(foundation.tenantId, async (tx) => {
      await tx.execute('select setseed(0.24)');
      const seen = [];
      for (let n = 0; n < 200; n++) {
        await tx.execute(`insert into donations (id, search_key, owner_unit_id, income_date, total_income_money)
          values (gen_random_uuid(), '', null, '2026-09-09', 100)`);
        seen.push((await tx.execute(`select from donations_rollup where income_date = '2026-09-01'`)).rows.length);
      }
      return seen;
    });
    expect(Math.max(...lengths)).toBeLessThan(100);
    expect(await problems()).toEqual([]);
  });

  test('by donor stay exact while gifts move between donors at once', async () => {
    const [one, other] = [
      await finance.call('Donor/Create', person('甲')),
      await finance.call('Donor/Create', person('乙')),
    ];
    const gifts = [];
    for (let n = 0; n < 8; n++) gifts.push(await give({ totalIncomeMoney: 2 ** n }));
    const crossing = (turn: number) => (each: any, n: number) =>
      each.update({ donatorId: (n + turn) % 2 ? one.id : other.id });
    for (const turn of [0, 1, 2]) await Promise.all(gifts.map(crossing(turn)));
    const givenBy = async ({ id }: any) => (await finance.call('Donor/Get', { id })).totalMoney;
    expect([await givenBy(one), await givenBy(other), await problems()]).toEqual([170, 85, []]);
  });

  test('are checked by verify, and can be rebuilt', async () => {
    await give();
    const count = async () => (await finance.call(`${DONATION}/GetAll`, { maxResultCount: 1 })).totalCount;
    const before = await count();
    await runtime.database.withTenant(foundation.tenantId, (tx) =>
      tx.execute('update donations_rollup set row_count = row_count + 1'),
    );
    expect(await problems()).toEqual([expect.stringMatching(/donations_rollup 有 \d+ 处与明细不符/)]);
    await runTask(runtime, { name: 'rebuild-totals' });
    expect([await problems(), await count()]).toEqual([[], before]);
  });
});

test('the names that stand in a text are found in every shape, and only among its own tenant', async () => {
  const names = ['王伟', '王伟华', '欧阳王伟', '欧阳王伟华', '王 华', '伟', 'Acme', '华A', '阿依·古丽', '𠮷华'];
  const [home, abroad] = [await newFoundation(), await newFoundation()];
  for (const donatorName of names) await file(home.admin, DONATION, gift({ donatorName }));
  await file(abroad.admin, DONATION, gift({ donatorName: '欧阳' }));
  const pieces = fc.constantFrom(...names, '王', '华', '欧阳', 'ACME', 'a', ' ', '\u3000', '，', "'", '\\', '{}');
  const plainly = (text: string) => text.replace(/\s/g, '').toLowerCase();
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: pieces, maxLength: 8 }), async (text) => {
      const found = await inTenant(runtime, home.tenantId, ({ tx }) =>
        namesStandingIn(tx, text, donations.donatorName),
      );
      expect(found.toSorted()).toEqual(names.filter((name) => plainly(text).includes(plainly(name))).toSorted());
    }),
    { seed: 24, numRuns: 150 },
  );
});

test("the projects' list takes any number for a year", async () => {
  for (const year of [0, -5, 26, 20_260_101])
    expect(await secretary.call('Project/GetAll', { projectType: 'External', year })).toMatchObject({ totalCount: 0 });
});
