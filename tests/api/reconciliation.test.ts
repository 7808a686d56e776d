import { expect, test } from 'vitest';
import { booksCast } from '../support/books';
import { EXPENSE, REFUND } from '../support/finance-samples';
import { DONATION, gift } from '../support/foundation';
import { passAll } from '../support/projects';
import { BANK, csv, openAccount } from '../support/reconciling';
import { fixture } from '../support/samples';

const STATEMENT = fixture('statements/cmb-corporate.xlsx');
const books = await booksCast();
const reconciling = () => openAccount(books);

const NONE = { count: 0, money: 0 };

test('a statement matches by serial, then by amount and date, and the rest explains the two balances', async () => {
  const { give, paid, upload, ask, open } = await reconciling();
  await give({ incomeDate: '2026-04-02', donatorName: '张先生', totalIncomeMoney: 1200, bankSerialNo: 'C0001' });
  await paid(300, '2026-04-11', { payeeName: '示例文具店' });
  await paid(70, '2026-04-12');

  expect(await upload(STATEMENT, { preview: true })).toMatchObject({
    imported: false,
    newCount: 3,
    closingBalance: 5988.5,
  });
  expect(await ask('GetReconciliation')).toMatchObject({ period: null, difference: null });
  expect(await upload(STATEMENT)).toMatchObject({ imported: true, matchedCount: 2 });
  expect((await ask('GetMatches')).items.map(({ kind }: any) => kind)).toEqual(['AmountDate', 'Serial']);
  expect(await ask('GetReconciliation')).toMatchObject({
    date: '2026-04-12',
    statementBalance: 5988.5,
    receiptsInTransit: NONE,
    paymentsInTransit: { count: 1, money: 70 },
    bookBalance: 5830,
    unbookedCredits: { count: 1, money: 88.5 },
    adjustedStatement: 5918.5,
    adjustedBooks: 5918.5,
    difference: 0,
  });
  expect(await open('Statement')).toMatchObject([{ counterparty: '李四', money: 88.5 }]);

  // On the 11th the stationer's payment was booked and had not yet cleared.
  expect(await ask('GetReconciliation', { date: '2026-04-11' })).toMatchObject({
    statementBalance: 6288.5,
    difference: 0,
  });
  expect(await open('Books', { date: '2026-04-11' })).toMatchObject([{ money: -300, clearsLater: true }]);
});

test('files may overlap, equal rows are both kept, and deleting a file frees what it matched', async () => {
  const { give, upload, ask, open, finance } = await reconciling();
  await give({ incomeDate: '2026-04-01', totalIncomeMoney: 5 });
  const twice = ['2026-04-01,5,,,张三,', '2026-04-01,5,,,张三,'];
  expect(await upload(csv(...twice))).toMatchObject({ newCount: 2, matchedCount: 1 });
  const [again] = await Promise.all([1, 2].map(() => upload(csv(...twice, '2026-04-02,7,,,李四,'))));
  expect(again.existCount).toBeGreaterThanOrEqual(2);
  const { items } = await ask('GetStatements');
  expect(items).toMatchObject([{ lineCount: 3, fileName: '对账单.csv' }, { lineCount: 2 }]);
  await finance.call(`${BANK}/DeleteStatement`, { id: items[1].id });
  expect(await open('Statement')).toMatchObject([{ money: 5 }, { money: 7 }]);
  expect((await ask('GetMatches')).totalCount).toBe(1);
  await finance.call(`${BANK}/DeleteStatement`, { id: items[0].id });
  expect(await open('Statement')).toEqual([]);
  expect((await ask('GetMatches')).totalCount).toBe(0);
});

test('a difference is split into a wrong opening balance and missing lines', async () => {
  const { upload, ask } = await reconciling();
  await upload(csv('2026-04-01,100,,5130,张三,'));
  await upload(csv('2026-06-01,,10,5074,示例商店,'));
  expect(await ask('GetReconciliation')).toMatchObject({
    difference: -16,
    openingGap: 30,
    missingLines: -46,
    bookOpening: 5000,
  });
});

test('a statement that prints no balance takes a typed one', async () => {
  const { upload, ask } = await reconciling();
  await upload(fixture('statements/wechat-personal.csv'));
  expect(await ask('GetReconciliation')).toMatchObject({ difference: null, adjustedBooks: 5488.5 });
  expect(await ask('GetReconciliation', { statementBalance: '5,488.51' })).toMatchObject({ difference: 0.01 });
});

test('a payout is matched by hand to the gifts that it holds, until one of them is voided', async () => {
  const { give, upload, ask, open, secretary } = await reconciling();
  const gifts = [await give({ totalIncomeMoney: 60 }), await give({ totalIncomeMoney: 40, donatorName: '李四' })];
  await upload(csv('2026-02-01,1,,5001,王五,', '2026-03-02,100,,5101,示例平台,'));
  const [, payout] = await open('Statement');
  const match = (recordIds: string[]) => ask('Match', { lineIds: [payout.id], recordIds });
  await expect(match([gifts[0]!.id])).rejects.toThrow(/^409 流水合计 ¥100.00，记录合计 ¥60.00/);
  await match(gifts.map(({ id }) => id));
  await expect(match(gifts.map(({ id }) => id))).rejects.toThrow(/^409 .*已经匹配过/);
  expect(await open('Books')).toEqual([]);

  await gifts[1]!.send(secretary, 'Void', { opinion: '重复' });
  expect(await open('Books')).toMatchObject([{ money: 60 }]);
  expect(await ask('GetReconciliation')).toMatchObject({ difference: 0, unbookedCredits: { count: 2, money: 101 } });
});

test('unmatched receipts become drafts once, and count as matched when those are approved', async () => {
  const { give, upload, ask, open, finance, secretary, problems, account } = await reconciling();
  const near = await give({ incomeDate: '2026-04-09', donatorName: '赵六', totalIncomeMoney: 30 });
  const typed = await finance.call(
    `${DONATION}/Create`,
    gift({ incomeDate: '2026-04-03', donatorName: '王五', totalIncomeMoney: 20, bankAccount: account.accountNo }),
  );
  await upload(
    csv(
      '2026-04-01,10,,,李四(li***@example.org),助学',
      '2026-04-01,10,,,,',
      '2026-04-03,20,,,王五,',
      '2026-04-04,30,,,赵六,',
      '2026-04-21,0.5,,,,结息',
    ),
  );
  expect((await open('Statement'))[3].suggestion).toMatchObject({ id: near.id });

  const { ids, skipped } = await ask('DraftDonations');
  expect(skipped).toEqual(
    [`已登记为 ${typed.code}`, '可能就是 JZ', '不像捐赠'].map((why) => expect.stringContaining(why)),
  );
  expect(await finance.call(`${DONATION}/Get`, { id: ids[0] })).toMatchObject({
    donatorName: '李四',
    bankAccount: account.accountNo,
    remark: '助学',
    auditPhase: 'Draft',
  });
  expect((await ask('DraftDonations')).ids).toEqual([]);
  const [first] = await open('Statement');
  await expect(ask('DraftDonations', { lineIds: [first.id] })).rejects.toThrow(/^409 .*生成过草稿/);

  await finance.call(`${DONATION}/StartBatchAudit`, { ids: [...ids, typed.id] });
  await passAll({ reviewers: [secretary] }, DONATION, ids[0]);
  expect((await open('Statement')).map(({ money }) => money)).toEqual([30, 0.5]);
  expect(await problems()).toEqual([]);
});

test('a gift that is still under review is not drafted again from a line of the next day', async () => {
  const { ask, upload, submit, finance, account } = await reconciling();
  await submit(finance, DONATION, {
    incomeDate: '2026-04-01',
    donatorName: '书店',
    totalIncomeMoney: 3000,
    bankAccount: account.accountNo,
  });
  await upload('交易时间,收入金额,对方户名\n2026-04-02,3000,书店');
  expect(await ask('DraftDonations')).toEqual({ ids: [], skipped: [expect.stringContaining('已登记为 JZ')] });
});

test('a column mapping is remembered for its account, and a bad row stops the import', async () => {
  const { upload, finance } = await reconciling();
  await expect(upload('哪天,多少\n2026-04-01,5')).rejects.toThrow(/^400 .*没有认出哪一列是日期和金额/);
  await upload('哪天,多少\n2026-04-01,5', { mapping: ['0:date', '1:income'] });
  expect(await upload('多少,哪天\n6,2026-04-02')).toMatchObject({ imported: true, totals: { in: 6 } });
  await expect(upload('多少,哪天\n6,2026-04-03\n7,2026-04-31')).rejects.toThrow(/^400 第 3 行：日期不是存在的日期/);
  const { id: accountId } = await finance.call('BankAccount/Create', { name: '另一个', accountNo: '2' });
  expect(await upload('哪天,多少\n2026-04-01,5', { accountId, preview: true })).toMatchObject({
    missingColumns: ['date', 'amount'],
  });
});

test('leaders may look and not match, and others may do neither', async () => {
  const { account, secretary, officer, partner } = await reconciling();
  const input = { accountId: account.id };
  expect(await secretary.call(`${BANK}/GetReconciliation`, input)).toMatchObject({ bookBalance: 5000 });
  await expect(secretary.call(`${BANK}/AutoMatch`, input)).rejects.toThrow(/^403/);
  for (const who of [officer, partner])
    await expect(who.call(`${BANK}/GetReconciliation`, input)).rejects.toThrow(/^403/);
});

test('the two reports leave out goods, cash and what is unpaid or voided, and run on into the next year', async () => {
  const { give, paid, approve, submit, cost, finance, secretary, account } = await reconciling();
  const other = await finance.call('BankAccount/Create', { name: '一般户', accountNo: '3' });
  await give();
  await give({
    incomeType: 'Material',
    goods: [{ goods: '笔', quantity: 1, unitPrice: 7 }],
    totalIncomeMoney: 7,
    bankAccount: null,
  });
  await give({ incomeType: 'Cash', totalIncomeMoney: 9, bankAccount: null });
  await submit(finance, DONATION, gift({ totalIncomeMoney: 11, bankAccount: account.accountNo }));
  await (await give({ totalIncomeMoney: 13 })).send(secretary, 'Void', { opinion: '重复' });
  const spent = await paid(300, '2026-04-11', { items: [{ money: 100 }, { money: 200 }] });
  await approve(finance, REFUND, { expenseRecordId: spent.id, date: '2026-05-01', items: [{ money: 20 }] });
  await approve(finance, 'BankTransfer', {
    summary: '调拨',
    date: '2026-05-02',
    fromAccountId: account.id,
    toAccountId: other.id,
    money: 400,
  });
  await approve(finance, EXPENSE, cost(50));

  const report = (side: string, more = {}) =>
    finance.call(`${BANK}/GetBankReconciliation${side}Report`, { year: 2026, bankAccount: account.accountNo, ...more });
  const income = await report('Income');
  expect(income).toMatchObject({
    opening: 5000,
    in: 1020,
    out: 700,
    closing: 5320,
    total: { count: 2, money: 1020 },
    rows: { totalMoney: 1020 },
  });
  // The list's figures come from a rollup, and its rows, a voided gift and its reversal among them, from the ledger.
  for (const [side, more] of [
    ['Income', {}],
    ['Income', { month: 3 }],
    ['Income', { month: 2 }],
    ['Income', { column: 'Donation' }],
    ['Income', { column: 'Refund', month: 5 }],
    ['Expense', {}],
  ] as const) {
    const { totalCount, totalMoney, items: listed } = (await report(side, more)).rows;
    expect([totalCount, totalMoney]).toEqual([
      listed.length,
      listed.reduce((sum: number, { money }: any) => sum + money, 0),
    ]);
  }
  expect(income.rows.totalCount).toBe(4);
  expect(income.months[2]).toMatchObject({ month: 3, closing: 6000, columns: { Donation: { count: 1, money: 1000 } } });
  expect(await report('Expense', { month: 4, column: 'ManagementCost' })).toMatchObject({
    total: { columns: { ManagementCost: { count: 1, money: 300 }, TransferOut: { count: 1, money: 400 } } },
    rows: { totalCount: 2, totalMoney: -300 },
    unpaid: { count: 1, money: 50 },
  });
  expect(await report('Income', { year: 2027 })).toMatchObject({ opening: 5320, closing: 5320 });
  const { items } = await finance.call('BankAccount/GetAll', { kind: 'Bank', maxResultCount: 100 });
  expect((await report('Income', { bankAccount: undefined })).closing).toBe(
    items.reduce((sum: number, { balance }: any) => sum + balance, 0),
  );
  await expect(report('Income', { bankAccount: '9' })).rejects.toThrow(/^400 没有账号为 9/);
});
