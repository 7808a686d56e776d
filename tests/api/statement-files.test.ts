import { expect, test } from 'vitest';
import { booksCast } from '../support/books';
import { EXPENSE } from '../support/finance-samples';
import { passAll } from '../support/projects';
import { BANK, csv, openAccount } from '../support/reconciling';
import { fixture } from '../support/samples';

const books = await booksCast();
const pair = (name: string) => fixture(`statement-pairs/${name}.csv`);
const amounts = (items: any[]) => items.map(({ money }) => money);

/** An account whose books begin before any of these files. */
async function account() {
  const opened = await openAccount(books, '2025-01-01');
  return {
    ...opened,
    lines: async () => amounts(await opened.open('Statement')),
    remove: async (place: number) =>
      opened.finance.call(`${BANK}/DeleteStatement`, { id: (await opened.ask('GetStatements')).items.at(place).id }),
  };
}

test.each([
  ['statement-with-serials', 'statement-other-layout', [500, -80, 300]],
  ['wallet', 'wallet-resaved', [50, 20]],
])('%s and %s hold the same lines, whichever comes first', async (one, other, money) => {
  for (const [first, second] of [
    [one, other],
    [other, one],
  ] as const) {
    const {
      finance,
      account: { id },
      upload,
      open,
    } = await account();
    await upload(pair(first));
    const again = await finance.upload(`${BANK}/ImportStatement`, { '另一份.csv': pair(second) }, { accountId: id });
    expect(again).toMatchObject({ newCount: 0, existCount: money.length });
    const lines = await open('Statement');
    expect(amounts(lines)).toEqual(money);
    expect(lines.every(({ serialNo }) => serialNo)).toBe(true);
  }
});

test('a line stays while any statement holds it, and the same file again is not stored twice', async () => {
  const { upload, lines, remove } = await account();
  await upload(pair('overlap-1-to-20'));
  await upload(pair('overlap-10-to-31'));
  expect(await upload(pair('overlap-10-to-31'))).toMatchObject({ imported: false, isRepeat: true });
  await remove(-1);
  expect(await lines()).toEqual([20, 30, 40]);
  await remove(0);
  expect(await lines()).toEqual([]);
});

const wallet = (row: string) => `交易时间,交易分类,收/支,金额,交易状态,交易订单号\n${row}`;

test.each([
  ['支出', [-100, 100]],
  ['收入', [100, -100]],
])('a closed trade (%s) and its refund both count, from two files in either order', async (direction, money) => {
  const files = [`2026-03-30,图书,${direction},100,交易关闭,77`, '2026-04-02,退款,不计收支,100,退款成功,77_1'].map(
    wallet,
  );
  for (const order of [files, files.toReversed()]) {
    const { upload, lines } = await account();
    for (const file of order) await upload(file);
    expect(await lines()).toEqual(money);
    expect(await upload([files[0], files[1]!.split('\n')[1]].join('\n'))).toMatchObject({ newCount: 0 });
  }
});

test("a day's fees are counted once, however the files cut the day", async () => {
  const { upload, lines } = await account();
  const [header, ...rows] = [
    '交易时间,应结订单金额,退款金额,手续费,微信订单号',
    '2026-04-01,100,0,0.6,1',
    '2026-04-01,200,0,1.2,2',
  ];
  await upload([header, rows[0]].join('\n'));
  await upload([header, ...rows].join('\n'));
  expect((await lines()).toSorted((a, b) => a - b)).toEqual([-1.2, -0.6, 100, 200]);
});

test('a pair that was unmatched by hand is matched again only by hand', async () => {
  const { give, upload, ask, open, finance } = await account();
  const given = await give({ incomeDate: '2026-04-01', totalIncomeMoney: 5 });
  await upload(csv('2026-04-01,5,,,张三,'));
  await finance.call(`${BANK}/Unmatch`, { id: (await ask('GetMatches')).items[0].id });
  expect(await ask('AutoMatch')).toEqual({ matchedCount: 0 });
  expect(await upload(csv('2026-04-20,7,,,李四,'))).toMatchObject({ matchedCount: 0 });
  const [line] = await open('Statement');
  expect(line).toMatchObject({ money: 5, suggestion: null });
  await ask('Match', { lineIds: [line.id], recordIds: [given.id] });
  expect(await open('Books')).toEqual([]);
});

test('a serial that is added to a paid expense matches its line', async () => {
  const { paid, upload, ask, finance } = await account();
  const { id } = await paid(300, '2026-04-01');
  await upload('日期,支出,流水号\n2026-04-20,300,P77');
  await finance.call(`${EXPENSE}/Update`, { ...(await finance.call(`${EXPENSE}/Get`, { id })), bankSerialNo: 'P77' });
  expect(await ask('AutoMatch')).toEqual({ matchedCount: 1 });
});

test('a closed month keeps its reconciliation, and corrections are matched where they are posted', async () => {
  const { give, paid, upload, ask, open, finance, secretary, submit } = await openAccount(await booksCast());
  const early = await give({ incomeDate: '2026-01-20', totalIncomeMoney: 11 });
  const voided = await give({ incomeDate: '2026-03-02', totalIncomeMoney: 900 });
  const changed = await paid(300, '2026-03-03');
  const unmatched = await give({ incomeDate: '2026-03-05', totalIncomeMoney: 40 });
  await upload(csv('2026-03-02,900,,5911,张三,', '2026-03-03,,300,5611,示例商店,', '2026-03-05,40,,5651,王五,'));
  await finance.call('Ledger/CloseThrough', { month: '2026-03' });
  const date = '2026-03-31';
  const march = async () => [
    await ask('GetReconciliation', { date }),
    amounts(await open('Statement', { date })),
    amounts(await open('Books', { date })),
  ];
  const closed = await march();
  expect(closed).toMatchObject([{ isClosed: true, difference: 0, matchCount: 2 }, [40], [40]]);

  const [[match], [statement]] = [(await ask('GetMatches')).items, (await ask('GetStatements')).items];
  expect([match.isFrozen, statement.isFrozen]).toEqual([true, true]);
  await expect(finance.call(`${BANK}/Unmatch`, { id: match.id })).rejects.toThrow(/^409 账已结至2026年3月/);
  await expect(finance.call(`${BANK}/DeleteStatement`, { id: statement.id })).rejects.toThrow(/^409 账已结至/);

  await ask('Match', { lineIds: [(await open('Statement'))[0].id], recordIds: [unmatched.id] });
  for (const gift of [early, voided]) await gift.send(secretary, 'Void', { opinion: '退回' });
  const change = await submit(finance, 'ExpenseChange', {
    recordId: changed.id,
    reason: '多付',
    items: [{ money: 280 }],
  });
  await passAll({ reviewers: [secretary] }, 'ExpenseChange', change.id);
  const today = (await finance.call('Ledger/GetAll', { sorting: 'date desc' })).items[0].date;
  expect(amounts(await open('Books', { date: today }))).toEqual([-11, -900, 20]);
  const later = [',11,5633,张三,', ',900,4733,张三,', '20,,4753,示例商店,'].map((row) => `${today},${row}`);
  expect(await upload(csv('2026-03-28,,7,5644,,手续费', ...later))).toMatchObject({
    matchedCount: 3,
    warnings: [expect.stringContaining('有 1 笔新流水在已结账的月份')],
  });
  expect(await ask('GetReconciliation')).toMatchObject({ date: today, difference: 0, matchCount: 6 });
  expect([amounts(await open('Statement')), await open('Books')]).toEqual([[-7], []]);
  expect(await march()).toEqual(closed);

  // Reopened, the month takes in what came late, and keeps it when it is closed again.
  await secretary.call('Ledger/CloseThrough', { month: '2026-02', reason: '补对账' });
  await finance.call('Ledger/CloseThrough', { month: '2026-03' });
  expect(await march()).toMatchObject([{ statementBalance: 5644, difference: 0, matchCount: 3 }, [-7], []]);
});

test('a gift older than the statements stays in its closed month when the match that brought it in lapses', async () => {
  const { give, upload, ask, open, finance, secretary } = await openAccount(await booksCast());
  const older = await give({ incomeDate: '2026-02-20', totalIncomeMoney: 11 });
  const later = await give({ incomeDate: '2026-04-02', totalIncomeMoney: 30 });
  await upload(csv('2026-03-02,,7,4993,,手续费'));
  await upload(csv('2026-04-03,41,,5034,平台,'));
  const matchWith = async (...records: { id: string }[]) =>
    ask('Match', { lineIds: [(await open('Statement')).at(-1).id], recordIds: records.map(({ id }) => id) });
  await matchWith(older, later);
  await finance.call('Ledger/CloseThrough', { month: '2026-03' });
  const march = () => ask('GetReconciliation', { date: '2026-03-31' });
  const closed = await march();
  expect(closed).toMatchObject({ receiptsInTransit: { money: 11 }, difference: 0 });

  await later.send(secretary, 'Void', { opinion: '记错了' });
  expect(await march()).toEqual(closed);
  await matchWith(older, await give({ incomeDate: '2026-04-02', donatorName: '李四', totalIncomeMoney: 30 }));
  expect(await march()).toEqual(closed);
  expect(await ask('GetReconciliation')).toMatchObject({ receiptsInTransit: { money: 0 }, difference: 0 });
  await finance.call(`${BANK}/DeleteStatement`, { id: (await ask('GetStatements')).items[0].id });
  expect(await march()).toEqual(closed);
});

test('bare amounts are not read as income when the books hold one of them as a payment', async () => {
  const { paid, upload, lines } = await account();
  await paid(300, '2026-04-01');
  const file = '日期,金额\n2026-04-01,300\n2026-04-02,5';
  await expect(upload(file)).rejects.toThrow('分不清是收入还是支出');
  await upload(file, { mapping: ['1:income'] });
  expect(await lines()).toEqual([300, 5]);
});
