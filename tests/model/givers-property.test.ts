import * as fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { verifyRollups } from '@/server/platform/database/rollup';
import { inTenant } from '@/server/platform/tenancy/tenants';
import { reportIn } from '../support/accounting';
import { ACCOUNT, booksCast } from '../support/books';
import { DONATION, gift as giftInput } from '../support/foundation';
import { on } from '../support/project-cast';
import { clock, runtime } from '../support/server';

// What is read from the rollup by donor, beside a plain list of the gifts.

afterAll(() => void (clock.time = null));

const STAND_IN = '爱心人士';
const NAMES = ['甲先生', '乙公司', '丙女士', '丁商行', '戊同学', STAND_IN];
const KINDS = { Person: '自然人', Organization: '法人或者其他组织', Unknown: '未注明个人或单位' };
const kind = fc.constantFrom('Person', 'Organization', null);
const planned = fc.record({
  name: fc.constantFrom(...NAMES),
  yuan: fc.oneof(fc.integer({ min: 1, max: 900 }), fc.integer({ min: 5000, max: 90_000 })),
  date: fc.constantFrom('2026-01-01', '2026-07-09', '2026-12-31', '2027-01-01'),
  isOverseas: fc.constantFrom(false, false, true),
  type: kind,
  fate: fc.constantFrom('stands', 'stands', 'stands', 'draft', 'partly returned', 'voided', 'voided once closed'),
});
const sum = (gifts: { yuan: number }[]) => gifts.reduce((total, { yuan }) => total + yuan, 0);

test('the register, the statements and the annual report agree with the gifts', { timeout: 300_000 }, async () => {
  const story = [
    fc.array(planned, { minLength: 12, maxLength: 16 }),
    fc.array(kind, { minLength: 6, maxLength: 6 }),
  ] as const;
  await fc.assert(
    fc.asyncProperty(...story, async (plans, types) => {
      on('2027-01-20');
      const books = await booksCast();
      const { finance, secretary } = books;
      const voiding = (id: string) => secretary.call(`${DONATION}/Void`, { id, opinion: '冲销' });
      const gifts: ((typeof plans)[number] & { id: string })[] = [];
      for (const plan of plans) {
        const { name: donatorName, date: incomeDate, type: donatorType, isOverseas, yuan, fate } = plan;
        const values = { donatorName, incomeDate, donatorType, isOverseas, totalIncomeMoney: yuan };
        if (fate === 'draft') await finance.call(`${DONATION}/Create`, giftInput({ ...values, bankAccount: ACCOUNT }));
        else gifts.push({ ...plan, id: (await books.give(values)).id });
        if (fate === 'voided') await voiding(gifts.at(-1)!.id);
        if (fate === 'partly returned')
          gifts.push({ ...plan, yuan: -1, id: (await books.give({ ...values, totalIncomeMoney: -1 })).id });
      }
      await finance.call('Ledger/CloseThrough', { month: '2026-12' });
      for (const { id, fate } of gifts) if (fate === 'voided once closed') await voiding(id);

      const register = async (): Promise<any[]> => (await finance.call('Donor/GetAll')).items;
      const [first, second] = (await register()).filter(({ name }) => name !== STAND_IN);
      for (const giver of await register())
        await finance.call('Donor/Update', {
          ...giver,
          type: giver.id === second.id ? null : types[NAMES.indexOf(giver.name)],
        });
      await finance.call('Donor/Merge', { id: first.id, sourceIds: [second.id] });
      for (const gift of gifts) if (gift.name === second.name) gift.name = first.name;

      const standing = gifts.filter(({ fate }) => !fate.startsWith('voided'));
      for (const { name, giftCount, totalMoney, lastDate } of await register()) {
        const own = standing.filter((gift) => gift.name === name);
        const dates = own.flatMap(({ yuan, date }) => (yuan > 0 ? date : [])).toSorted();
        expect([name, giftCount, totalMoney, lastDate]).toEqual([name, dates.length, sum(own), dates.at(-1) ?? null]);
      }

      for (const [startDate, endDate, today = '2027-01-20'] of [
        // The released version approved gifts that were dated ahead.
        ['2026-01-01', '2026-07-08', '2026-07-08'],
        ['2026-01-01', '2026-12-31'],
        ['2027-01-01', '2027-01-20'],
        ['2026-01-01', '2026-12-30'],
        ['2026-01-01', '2027-12-31'],
      ] as const) {
        on(today);
        const within = standing.filter(({ date }) => date >= startDate && date <= endDate);
        const expected = NAMES.flatMap((name) => {
          const own = within.filter((gift) => gift.name === name);
          return own.length > 0 ? [[name, sum(own), name === STAND_IN ? 0 : own.length]] : [];
        });
        const { items, totalCount } = await finance.call('Donor/GetStatements', { startDate, endDate });
        expect(totalCount).toBe(expected.length);
        const listed = items.map((one: any) => [one.name, one.totalMoney, one.items.length]);
        expect(new Set(listed)).toEqual(new Set(expected));
      }

      // A closed year keeps what is voided later.
      const booked = gifts.filter(({ date, fate }) => date < '2027' && fate !== 'voided');
      const report = await reportIn(finance);
      for (const [isOverseas, place] of [
        [false, '境内'],
        [true, '境外'],
      ] as const)
        for (const [type, label] of Object.entries(KINDS)) {
          const own = booked.filter(
            (gift) =>
              gift.isOverseas === isOverseas && (types[NAMES.indexOf(gift.name)] ?? gift.type ?? 'Unknown') === type,
          );
          const row = report.gifts!.find(([title]) => title === `其中：${place}${label}`);
          expect([place, label, row?.[3] ?? 0]).toEqual([place, label, sum(own)]);
        }
      const totals = NAMES.flatMap((name) => {
        const own = booked.filter((gift) => gift.name === name);
        return name === STAND_IN ? own.map(({ yuan }) => yuan) : sum(own);
      });
      expect(report.largeGifts!.map((row) => row[3])).toEqual(
        totals.filter((yuan) => yuan * 20 > sum(booked)).toSorted((a, b) => b - a),
      );
      expect(await inTenant(runtime, books.foundation.tenantId, verifyRollups)).toEqual([]);
    }),
    {
      seed: Number(process.env.PROPERTY_SEED ?? 2026),
      numRuns: Number(process.env.PROPERTY_RUNS ?? 3),
      endOnFailure: true,
    },
  );
});

test("a stand-in's large gift is reported whatever was returned under that name, and the erased get no letter", async () => {
  on('2027-01-20');
  const { finance, secretary, give } = await booksCast();
  for (const [donatorName, totalIncomeMoney, incomeDate] of [
    ['匿名', 10_000, '2026-10-01'],
    ['甲先生', 100_000, '2027-01-01'],
    ['匿名', 8000, '2027-01-01'],
    ['匿名', -7000, '2027-01-02'],
  ] as const)
    await give({ donatorName, totalIncomeMoney, incomeDate });
  expect((await reportIn(finance, 2027)).largeGifts!.map((row) => row[3])).toEqual([100_000, 8000]);

  await secretary.call('Donor/Erase', (await finance.call('Donor/GetAll', { keyword: '甲先生' })).items[0]);
  const { items } = await finance.call('Donor/GetStatements', { startDate: '2027-01-01', endDate: '2027-01-20' });
  expect(items).toMatchObject([
    { name: '匿名', totalMoney: 1000, isPooled: true, items: [] },
    { name: '已匿名', totalMoney: 100_000, isPooled: true, items: [] },
  ]);
});

test('a donor is counted once, or not at all, when writers at once have left them several rows', async () => {
  on('2026-07-01');
  const { finance, foundation, give } = await booksCast();
  for (const donatorName of ['甲先生', '甲先生', '乙女士', '丙同学']) await give({ donatorName });
  const gone = await give({ donatorName: '丁先生' });
  await gone.send(foundation.admin, 'Void', { opinion: '重复' });
  await inTenant(runtime, foundation.tenantId, ({ tx }) =>
    tx.execute(`insert into donations_by_donor (slot, donator_id, income_date, row_count, total_income_money)
      select 0, id, '2026-01-01', sign, sign * 100 from donors, unnest(array[1, -1]) sign where name <> '丙同学'`),
  );
  const { totalCount, items } = await finance.call('Donor/GetStatements', {
    startDate: '2026-01-01',
    endDate: '2026-07-01',
  });
  expect([totalCount, items.length]).toEqual([3, 3]);
});
