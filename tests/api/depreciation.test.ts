import { afterAll, expect, test } from 'vitest';
import { booksCast } from '../support/books';
import { on } from '../support/project-cast';
import { clock } from '../support/server';

afterAll(() => void (clock.time = null));

const MANUAL = 'ManualVoucher';

/** An asset that loses 100 a month from February 2025, and whose cost is in the opening balance. */
async function owning(more = {}) {
  const books = await booksCast();
  const { finance, approve } = books;
  on('2026-12-31');
  const given = { name: '投影仪', acquiredDate: '2025-01-09', cost: 3600, lifeMonths: 36, earlierDepreciation: 1100 };
  const asset = await finance.call('FixedAsset/Create', { ...given, ...more });
  const voucher = (debit: string, credit: string, money: number, others = {}) => ({
    summary: '固定资产',
    date: '2026-01-01',
    items: [{ debit, credit, money, assetId: asset.id }],
    ...others,
  });
  await approve(finance, MANUAL, voucher('1501', '3101', 3600, { isOpening: true }));
  return {
    ...books,
    asset,
    voucher,
    book: (...parts: Parameters<typeof voucher>) => approve(finance, MANUAL, voucher(...parts)),
    soFar: async () => (await finance.call('FixedAsset/Get', asset)).depreciation,
    depreciate: async (month: string) => {
      await finance.call('FixedAsset/DraftDepreciation', { month });
      return (await books.takeUp(MANUAL)).totalMoney;
    },
  };
}

test.each([1100, null])('earlier depreciation counts once, whether the register has it too (%s)', async (earlier) => {
  const { book, soFar, depreciate } = await owning({ earlierDepreciation: earlier });
  await book('3101', '1502', 1100, { isOpening: true });
  expect(await soFar()).toBe(1100);
  expect(await depreciate('2026-01')).toBe(100);
});

test('depreciation that is taken back leaves the register, and a disposal does not make it due again', async () => {
  const { finance, asset, book, soFar, depreciate } = await owning();
  expect(await depreciate('2026-03')).toBe(300);
  await book('1502', '5301', 200);
  expect(await soFar()).toBe(1200);
  expect(await depreciate('2026-04')).toBe(300);

  await finance.call('FixedAsset/Update', { ...asset, disposedDate: '2026-04-20' });
  await book('1502', '1501', 1500);
  await expect(depreciate('2026-05')).rejects.toThrow('已经有凭证');
});

test('a draft that the register has outdated is not booked', async () => {
  const { finance, asset, takeUp } = await owning();
  await finance.call('FixedAsset/DraftDepreciation', { month: '2026-06' });
  await finance.call('FixedAsset/Update', { ...asset, disposedDate: '2026-02-20' });
  await expect(takeUp(MANUAL)).rejects.toThrow('投影仪');
});

test('a rejected voucher cannot be sent again once another has taken its place', async () => {
  const { finance, secretary, submit, voucher, soFar, depreciate } = await owning();
  const rejected = await submit(finance, MANUAL, voucher('5301', '1502', 300, { date: '2026-03-31' }));
  await rejected.decide(secretary, 'Reject');
  expect(await depreciate('2026-06')).toBe(600);
  await expect(rejected.submit()).rejects.toThrow('只能再提折旧 ¥0.00');
  expect(await soFar()).toBe(1700);
});

test('months may be approved out of order', async () => {
  const { finance, takeUp, soFar } = await owning();
  for (const month of ['2026-03', '2026-06']) await finance.call('FixedAsset/DraftDepreciation', { month });
  expect([(await takeUp(MANUAL)).date, (await takeUp(MANUAL)).date]).toEqual(['2026-06-30', '2026-03-31']);
  expect(await soFar()).toBe(1700);
});

test('an asset that has been disposed of is not depreciated while its cost was never booked', async () => {
  const { finance, book, depreciate } = await owning();
  const printer = {
    name: '打印机',
    acquiredDate: '2026-01-09',
    disposedDate: '2026-03-20',
    cost: 1200,
    lifeMonths: 12,
  };
  const { id: assetId } = await finance.call('FixedAsset/Create', printer);
  await expect(depreciate('2026-04')).rejects.toThrow('原价共 ¥4,800.00');
  for (const [debit, credit, date] of [
    ['1501', '2202', printer.acquiredDate],
    ['5901', '1501', printer.disposedDate],
  ] as const)
    await book(debit, credit, 1200, { date, items: [{ debit, credit, money: 1200, assetId }] });
  expect(await depreciate('2026-04')).toBe(400 + 200);
});
