import { afterAll, expect, test } from 'vitest';
import { expectBalanced, expectGiftsReported, statementIn, trialIn } from '../support/accounting';
import { booksCast } from '../support/books';
import { EXPENSE, REFUND, SETTLEMENT } from '../support/finance-samples';
import { DONATION } from '../support/foundation';
import { goodsCast, IN, issue, OUT } from '../support/goods';
import { openPlatform } from '../support/platforms';
import { on } from '../support/project-cast';
import { passAll } from '../support/projects';
import { BANK, csv, openAccount } from '../support/reconciling';
import { clock } from '../support/server';

// Records that were corrected while their month was closed, and the reopening of that month.

afterAll(() => void (clock.time = null));

async function inApril() {
  on('2026-04-20');
  const books = await openAccount(await booksCast());
  const { finance, secretary } = books;
  return {
    ...books,
    voiding: (service: string, { id }: { id: string }) => secretary.call(`${service}/Void`, { id, opinion: '更正' }),
    change: async ({ id }: { id: string }, money: number) => {
      const made = await finance.call(`${EXPENSE}/ChangeApply`, { recordId: id, reason: '更正', items: [{ money }] });
      await passAll({ reviewers: [secretary] }, 'ExpenseChange', made.id);
    },
    close: (month: string, today: string) => {
      on(today);
      return finance.call('Ledger/CloseThrough', { month });
    },
    reopen: (month: string) => secretary.call('Ledger/CloseThrough', { month, reason: '更正' }),
    /** What a record adds up to in each month. */
    monthsOf: async ({ id }: { id: string }) => {
      expect(await books.problems()).toEqual([]);
      const sums: Record<string, number> = {};
      for (const { date, money, sourceId } of (await books.entries()).items)
        if (sourceId === id) sums[date.slice(0, 7)] = (sums[date.slice(0, 7)] ?? 0) + money;
      return Object.fromEntries(Object.entries(sums).filter(([, money]) => money));
    },
  };
}

test('voided records leave no trace in any report of either year, a step at a time', async () => {
  const books = await inApril();
  const { finance, approve, close, reopen, voiding, monthsOf, account } = books;
  const rent = await books.paid(300, '2026-04-01');
  const fund = await finance.call('Fund/Create', { name: '助学' });
  const restricted = { capitalProperty: 'Finite', fundId: fund.id };
  await books.give({ ...restricted, totalIncomeMoney: 40 });
  const { id: toAccountId } = await finance.call('BankAccount/Create', { name: '二', accountNo: '2' });
  const figures = async () => {
    const all = [];
    for (const year of [2026, 2027]) {
      for (const name of ['Balance', 'Activity', 'CashFlow']) all.push(await statementIn(finance, name, { year }));
      for (const side of ['Income', 'Expense'])
        all.push((await finance.call(`${BANK}/GetBankReconciliation${side}Report`, { year })).months);
      all.push(await books.overview(year), (await finance.call('Fund/GetStatement', { id: fund.id, year })).giftCount);
      all.push(Object.entries(await trialIn(finance, { year })).filter(([, row]) => row.some(Boolean)));
      all.push((await finance.call('AnnualReport/Get', { year })).gaps);
    }
    return all;
  };
  on('2027-02-10');
  const without = await figures();

  const [date, summary] = ['2026-04-02', '记错'];
  const manual = { summary, date, items: [{ debit: '5301', credit: '2301', money: 70 }] };
  const gift = await books.give({ ...restricted, incomeDate: date });
  const mistakes: [string, { id: string }][] = [
    [DONATION, gift],
    [EXPENSE, await books.paid(200, date)],
  ];
  for (const [service, input] of [
    [REFUND, { date, expenseRecordId: rent.id, items: [{ money: 30 }] }],
    ['BankTransfer', { summary, date, fromAccountId: account.id, toAccountId, money: 9 }],
    ['ManualVoucher', manual],
    ['ManualVoucher', { ...manual, reversesNextMonth: true }],
  ] as const)
    mistakes.push([service, await approve(finance, service, input)]);
  await close('2026-12', '2027-02-10');
  for (const [service, record] of mistakes) await voiding(service, record);

  await reopen('2026-11');
  expect(await monthsOf(gift)).toEqual({ '2026-04': 1000, '2026-12': -1000 });
  expect(await books.overview()).toMatchObject({ income: 40, spending: 300 });
  await reopen('2026-04');
  await reopen('2026-03');
  expect(await monthsOf(gift)).toEqual({});
  expect(await figures()).toEqual(without);
  for (const month of [4, 5, 12])
    expect((await statementIn(finance, 'Activity', { year: 2026, month }))['管理费用']![2]).toBe(month === 4 ? 300 : 0);
  await expectGiftsReported(finance);

  const { totalCount } = await books.entries();
  await close('2026-12', '2027-02-10');
  await reopen('2026-03');
  expect([(await books.entries()).totalCount, await figures()]).toEqual([totalCount, without]);
});

test('an expense that was changed month after month stands in the earliest that is open', async () => {
  const { paid, change, close, reopen, monthsOf } = await inApril();
  const rent = await paid(100, '2026-04-01');
  for (const no of [4, 5, 6]) {
    await close(`2026-0${no}`, `2026-0${no + 1}-10`);
    await change(rent, 100 + no);
  }
  await reopen('2026-05');
  expect(await monthsOf(rent)).toEqual({ '2026-04': -100, '2026-05': -4, '2026-06': -2 });
  await reopen('2026-04');
  expect(await monthsOf(rent)).toEqual({ '2026-04': -100, '2026-05': -6 });
  await reopen('2026-03');
  expect(await monthsOf(rent)).toEqual({ '2026-04': -106 });
});

test('a voided settlement of advances is no cost of the reopened year', async () => {
  const books = await inApril();
  const { finance, partner, approve } = books;
  await finance.call('Books/SetPolicy', { grantsAsAdvances: true });
  const projectId = await books.project([3000, 3000], 'External');
  const applied = await approve(partner, ...(await books.application(projectId, [700, 300])));
  await books.pay(await books.takeUp(EXPENSE, { bankAccount: books.account.accountNo }), '2026-04-01');
  on('2026-07-05');
  const settled = await approve(partner, ...(await books.settlement(projectId, applied, [500, 400], 'CarryOver')));
  await books.close('2026-12', '2027-01-10');
  await books.voiding(SETTLEMENT, settled);
  await books.reopen('2026-03');
  expect((await statementIn(finance, 'Activity'))['费用合计']!.at(-1)).toBe(0);
  expect((await trialIn(finance, { year: 2027 }))['3201'] ?? [0, 0, 0, 0]).toEqual([0, 0, 0, 0]);
  await expectBalanced(finance);
  expect(await books.problems()).toEqual([]);
});

test('a grant that is settled again after a reopening is a cost of that year, on the lines that it now shows', async () => {
  const books = await inApril();
  const { finance, partner, approve } = books;
  await finance.call('Books/SetPolicy', { grantsAsAdvances: true });
  const projectId = await books.project([3000, 3000], 'External');
  const applied = await approve(partner, ...(await books.application(projectId, [700, 300])));
  const grant = await books.takeUp(EXPENSE, { bankAccount: books.account.accountNo });
  await books.pay(grant, '2026-04-01');
  const items = await books.linesOf(projectId, [50]);
  const refund = await approve(finance, REFUND, { date: '2026-04-02', expenseRecordId: grant.id, items });
  const settle = async (spent: number[]) =>
    approve(partner, ...(await books.settlement(projectId, applied, spent, 'CarryOver')));
  on('2026-07-05');
  const wrong = await settle([500, 400]);
  await books.close('2026-12', '2027-01-10');
  await books.voiding(SETTLEMENT, wrong);
  await books.voiding(REFUND, refund);
  await books.reopen('2026-03');
  await settle([500, 450]);
  await books.close('2026-12', '2027-01-10');
  expect((await statementIn(finance, 'Activity'))['费用合计']!.at(-1)).toBe(950);
  const { fundId: id } = await finance.call(`${EXPENSE}/Get`, { id: grant.id });
  const uses = async (year: number) =>
    (await finance.call('Fund/GetStatement', { id, year })).uses.flatMap(({ money }: any) => money || []);
  expect([await uses(2026), await uses(2027), await books.problems()]).toEqual([[550, 450], [], []]);
});

test("voided goods and a platform's voided bill leave their reopened year", async () => {
  const books = await goodsCast();
  const { finance, secretary, cancel } = books;
  const platform = await openPlatform(books);
  const billId = await platform.settle('日期,金额,手续费,订单号,捐赠人\n2026-05-02,50,1,1,甲\n2026-06-02,70,1,2,乙');
  const [given, received] = [await books.donate(5), await books.receive()];
  const issued = await books.approve(books.staff, OUT, issue({ [received.items[0].id]: 2 }));
  on('2027-01-10');
  await finance.call('Ledger/CloseThrough', { month: '2026-12' });
  await platform.undo(billId);
  await cancel(OUT, issued);
  await cancel(IN, received);
  await cancel(DONATION, given);
  await secretary.call('Ledger/CloseThrough', { month: '2026-03', reason: '更正' });
  const nothing = { income: 0, spending: 0, priorYears: 0, stock: 0, awaiting: 0, bank: { in: 0, out: 0 } };
  for (const year of [2026, 2027]) {
    expect(await books.overview(year)).toMatchObject(nothing);
    expect(Object.values(await trialIn(finance, { year })).filter(([, debit, credit]) => debit || credit)).toEqual([]);
  }
  expect(await books.problems()).toEqual([]);
});

test('cash that was spent keeps its voided gift until the right one is entered and the month closes', async () => {
  const { give, paid, close, reopen, voiding, monthsOf } = await inApril();
  const cash = (incomeDate: string) => give({ incomeType: 'Cash', bankAccount: '现金', incomeDate });
  const wrong = await cash('2026-04-01');
  await paid(800, '2026-04-02', { payType: 'Cash', bankAccount: '现金' });
  await close('2026-04', '2026-05-10');
  await cash('2026-05-01');
  await voiding(DONATION, wrong);
  await reopen('2026-03');
  expect(await monthsOf(wrong)).toEqual({ '2026-04': 1000, '2026-05': -1000 });
  await cash('2026-04-01');
  await close('2026-04', '2026-05-10');
  expect(await monthsOf(wrong)).toEqual({});
});

test('a reversal that the bank really paid later stays, and any other gives its line back', async () => {
  const { give, upload, ask, open, close, reopen, voiding, monthsOf } = await inApril();
  const returned = await give({ incomeDate: '2026-04-01' });
  const wrong = await give({ incomeDate: '2026-04-02', donatorName: '李四', totalIncomeMoney: 60 });
  await upload(csv('2026-04-01,1000,,6000,张三,捐款', '2026-04-02,60,,6060,李四,捐款'));
  await ask('AutoMatch');
  await close('2026-04', '2026-05-10');
  for (const gift of [returned, wrong]) await voiding(DONATION, gift);
  await upload(csv('2026-05-10,,1000,5060,张三,退回'));
  await ask('AutoMatch');
  await reopen('2026-03');
  expect([await monthsOf(returned), await monthsOf(wrong)]).toEqual([{ '2026-04': 1000, '2026-05': -1000 }, {}]);
  expect(await open('Statement')).toMatchObject([{ money: 60 }]);
  expect(await ask('GetReconciliation', { date: '2026-05-31' })).toMatchObject({ difference: 0, matchCount: 2 });
});

test('a changed expense keeps its match with the bank, on 31 December and in its own month', async () => {
  const { paid, upload, ask, open, change, close, reopen, monthsOf } = await inApril();
  const rent = await paid(100, '2026-04-01');
  await upload(csv('2026-04-01,,110,4890,示例商店,房租'));
  await close('2026-12', '2027-01-10');
  await change(rent, 110);
  await ask('Match', { lineIds: (await open('Statement')).map(({ id }) => id), recordIds: [rent.id] });
  const april = await ask('GetReconciliation', { date: '2026-04-30' });
  const settled = { difference: 0, matchCount: 1, bookBalance: 4890 };
  await reopen('2026-11');
  expect(await ask('GetReconciliation', { date: '2026-04-30' })).toEqual(april);
  expect(await ask('GetReconciliation', { date: '2026-12-31' })).toMatchObject(settled);
  await reopen('2026-03');
  expect(await monthsOf(rent)).toEqual({ '2026-04': -110 });
  expect(await ask('GetReconciliation', { date: '2026-04-30' })).toMatchObject(settled);
});
