import { afterAll, expect, test } from 'vitest';
import { expectBalanced, statementIn } from '../support/accounting';
import { budgetCast, overhead } from '../support/budget';
import { EXPENSE, REFUND } from '../support/finance-samples';
import { on } from '../support/project-cast';
import { passAll } from '../support/projects';
import { clock } from '../support/server';

afterAll(() => void (clock.time = null));

const books = await budgetCast();
const { finance, secretary, office, approve, cost } = books;
await books.adopt({
  programmes: [{ projectSeriesId: books.projectSeriesId, money: 80_000 }],
  overheads: [overhead(1000, office), overhead(1000)],
});
const received = await books.give();
const [lowered, raised, refunded] = [
  await approve(finance, EXPENSE, cost(300)),
  await approve(finance, EXPENSE, cost(400, { departmentId: office })),
  await approve(finance, EXPENSE, cost(50)),
];
for (const one of [lowered, raised, refunded]) await books.pay(one, '2026-04-01');
const refund = await approve(finance, REFUND, { expenseRecordId: refunded.id, items: [{ money: 20 }] });
const fund = await finance.call('BankAccount/Create', { name: '理财', accountNo: '9001', kind: 'Investment' });
const invested = await approve(finance, 'BankTransfer', {
  summary: '买理财',
  date: '2026-04-01',
  fromAccountId: books.account.id,
  toAccountId: fund.id,
  money: 7000,
});
on('2027-01-10');
const ask = ({ id }: { id: string }, more: object) =>
  finance.call(`${EXPENSE}/ChangeApply`, { recordId: id, reason: '更正', ...more });
const pass = ({ id }: { id: string }) => passAll({ reviewers: [secretary] }, 'ExpenseChange', id);
const before = await books.rows();
const early = await ask(raised, { departmentId: null });
await finance.call('Ledger/CloseThrough', { month: '2026-12' });

const flows = async () =>
  Object.fromEntries(
    Object.entries(await statementIn(finance, 'CashFlow', { year: 2027 }))
      .map(([label, [money]]) => [label, money] as const)
      .filter(([label, money]) => money && label.endsWith('现金')),
  );

test("a closed year's budget stays as it was, whatever is changed on its expenses", async () => {
  await expect(pass(early)).rejects.toThrow(/^409 .*2026 年.*部门/);
  await finance.call(`${EXPENSE}/CancelChangeApply`, { recordId: raised.id });
  await expect(ask(lowered, { departmentId: office })).rejects.toThrow(/^409 .*2026 年.*部门/);
  await pass(await ask(raised, { payeeName: '另一家' }));
  await pass(await ask(refunded, { invoiceNo: '1' }));
  expect([await books.rows(), await flows()]).toEqual([before, {}]);
  expect(Object.values<number[]>(await books.rows(2027)).filter(([, actual]) => actual)).toEqual([]);
});

test("a correction of a closed year moves the balances, and not this year's income or spending", async () => {
  await pass(await ask(lowered, { items: [{ money: 200 }] }));
  await received.send(secretary, 'Void', { opinion: '记错了' });
  expect(await books.overview(2026)).toMatchObject({ donations: 1000, spending: 730 });
  expect(await books.overview(2027)).toMatchObject({
    donations: 0,
    income: 0,
    spending: 0,
    priorYears: -900,
    bank: { closing: 999_370 },
  });
});

test('its cash flows in or out as the money moved', async () => {
  await pass(await ask(raised, { items: [{ money: 430 }] }));
  for (const one of [refund, invested]) await one.send(secretary, 'Void', { opinion: '记错了' });
  expect(await flows()).toEqual({
    收到的其他与业务活动有关的现金: 100,
    支付的其他与业务活动有关的现金: 1000 + 30 + 20,
    收到的其他与投资活动有关的现金: 7000,
  });
  await expectBalanced(finance, { year: 2027 });
  expect(await books.problems()).toEqual([]);
});
