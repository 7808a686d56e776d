import { expect, test } from 'vitest';
import { booksCast } from '../support/books';
import { DONATION } from '../support/foundation';

const BATCH = 'ReceiptBatch';
const books = await booksCast();
const { finance } = books;
const HEAD = '票据代码,票据号码,开票日期,交款人,金额合计,备注,状态,原票据号码';

let count = 0;
async function batchOver(giftId: string, base: number) {
  const { id } = await finance.call(`${BATCH}/Create`, { donationIds: [giftId] });
  const read = async () => (await finance.call(`${BATCH}/GetReceipts`, { id })).items[0];
  const { payerName, code } = await read();
  return {
    read,
    /** Each gift has ten numbers of its own. */
    row: (no: number, { of = 0, ...more }: Record<string, string | number> = {}) => {
      const given = { receiptCode: '00010126', payerName, money: 100, code, status: '正常', ...more };
      const original = of ? base + Number(of) : '';
      return [
        given.receiptCode,
        base + no,
        '2026-04-01',
        given.payerName,
        given.money,
        given.code,
        given.status,
        original,
      ].join();
    },
    bring: (...rows: string[]) =>
      finance.upload(`${BATCH}/ImportNumbers`, { '记录.csv': [HEAD, ...rows].join('\n') }, { id }),
    state: async () => {
      const { receiptStatus, receiptNo } = await finance.call(`${DONATION}/Get`, { id: giftId });
      return [receiptStatus, receiptNo && Number(receiptNo) - base];
    },
    next: () => batchOver(giftId, base),
  };
}
async function batch() {
  const { id } = await books.give({ incomeDate: '2026-03-04', donatorName: `周平${++count}`, totalIncomeMoney: 100 });
  return batchOver(id, count * 10);
}
const [REVERSED, RED] = [{ status: '已红冲' }, { money: -100, status: '红字' }];

test.each([
  ['both statuses', REVERSED, { ...RED, of: 2 }],
  ["no original's number", REVERSED, RED],
  ['no status', { status: '' }, { ...RED, status: '', of: 2 }],
  ['a red amount with no sign', REVERSED, { ...RED, money: 100, of: 2 }],
  ['no remarks', { ...REVERSED, code: '' }, { ...RED, code: '', of: 2 }],
])('of two receipts for one gift the valid one stands, in a file with %s', async (_, spare, red) => {
  for (const isRecorded of [false, true]) {
    const { row, bring, state, next } = await batch();
    if (isRecorded) await bring(row(1));
    await expect(bring(row(1), row(2))).rejects.toThrow(/第 3 行：.*开重了的请红冲这一张/);
    const file = [row(3, red), row(2, spare), row(1)];
    expect(await bring(...file)).toMatchObject({ issuedCount: isRecorded ? 0 : 1, voidedCount: 0 });
    expect(await bring(...file)).toMatchObject({ existCount: 1, voidedCount: 0 });
    expect(await state()).toEqual(['Issued', 1]);
    await expect(next()).rejects.toThrow(/^409 /);
  }
});

test('when the recorded one of two is made red, the other goes to the next batch', async () => {
  const { row, bring, state, next } = await batch();
  await bring(row(1));
  const spare = row(4, { status: '作废' });
  const file = [row(1, REVERSED), spare, row(2), row(3, { ...RED, of: 1 })];
  expect((await bring(...file)).warnings).toContainEqual(expect.stringMatching(/^第 4 行的票据仍然有效.*新的批次/));
  expect(await state()).toEqual(['Voided', 1]);
  const again = await next();
  expect(await again.bring(spare)).toMatchObject({ issuedCount: 0, voidedCount: 0 });
  await again.bring(...file);
  expect(await state()).toEqual(['Issued', 2]);
});

test('a receipt for the wrong amount holds nothing up once it is red', async () => {
  const { row, bring, state } = await batch();
  const wrong = [row(1, { ...REVERSED, money: 10 }), row(2, { ...RED, money: -10, of: 1 })];
  expect(await bring(...wrong)).toMatchObject({ issuedCount: 0, warnings: [expect.stringContaining('开错')] });
  await bring(...wrong, row(3));
  expect(await state()).toEqual(['Issued', 3]);
});

test("another payer's void or red receipt with the same number leaves ours", async () => {
  const { row, bring, state } = await batch();
  await bring(row(1));
  const theirs = { payerName: '别人', code: '' };
  const lastYears = row(1, { ...theirs, ...REVERSED, receiptCode: '00010125' });
  const red = row(2, { ...theirs, ...RED, of: 1 });
  const ourPayers = row(1, { ...REVERSED, code: '', receiptCode: '00010125' });
  for (const file of [
    [lastYears],
    [red],
    [row(1), lastYears, red],
    [ourPayers],
    [row(1, { ...theirs, ...REVERSED, receiptCode: '' })],
  ])
    expect(await bring(...file)).toMatchObject({ voidedCount: 0, warnings: [expect.stringContaining('对不上')] });
  expect(await state()).toEqual(['Issued', 1]);
  await bring(row(3, { ...RED, code: '', receiptCode: '00010127', of: 1 }));
  expect(await state()).toEqual(['Voided', 1]);
});

test.each([{ money: 0 }, { money: '', code: '' }, { money: '', code: '', payerName: '', receiptCode: '' }])(
  'a void row with %o voids the recorded receipt',
  async (blanks) => {
    const { row, bring, state } = await batch();
    await bring(row(1));
    await expect(bring(row(1, { status: '作废', money: 90 }))).rejects.toThrow('登记的是 ¥100.00，这一行却是 ¥90.00');
    expect(await bring(row(1, { status: '作废', ...blanks }))).toMatchObject({ voidedCount: 1, warnings: [] });
    expect(await state()).toEqual(['Voided', 1]);
  },
);
