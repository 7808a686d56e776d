import { afterAll, expect, test } from 'vitest';
import { expectBalanced, statementIn } from '../support/accounting';
import { booksCast } from '../support/books';
import { EXPENSE } from '../support/finance-samples';
import { on } from '../support/project-cast';
import { passAll } from '../support/projects';
import { clock } from '../support/server';

// An expense that was changed while its month was closed, and is corrected once more.

afterAll(() => void (clock.time = null));

async function changedInDecember() {
  on('2026-12-10');
  const books = await booksCast();
  const { finance, secretary } = books;
  const paid = await books.approve(finance, EXPENSE, books.cost(100));
  await books.pay(paid, '2026-04-01');
  async function change(money: number, more = {}) {
    const input = { recordId: paid.id, reason: '更正', items: [{ money }], ...more };
    await passAll(
      { reviewers: [secretary] },
      'ExpenseChange',
      (await finance.call(`${EXPENSE}/ChangeApply`, input)).id,
    );
  }
  const close = (month: string) => finance.call('Ledger/CloseThrough', { month });
  const reopen = () => secretary.call('Ledger/CloseThrough', { month: '2026-03', reason: '审计' });
  await close('2026-11');
  await change(110);
  on('2027-01-05');
  /** What left the bank in each month, and what the two years' reports make of it. */
  async function figures() {
    expect(await books.problems()).toEqual([]);
    await expectBalanced(finance);
    const sums: Record<string, number> = {};
    for (const { date, money, sourceId } of (await books.entries()).items)
      if (sourceId === paid.id) sums[date.slice(0, 7)] = (sums[date.slice(0, 7)] ?? 0) - money;
    const { spending } = await books.overview();
    const flows = await statementIn(finance, 'CashFlow', { year: 2026 });
    const outflows = Object.entries(flows).filter(([label]) => /支付.*现金$/.test(label));
    expect(outflows.reduce((sum, [, [money]]) => sum + (money ?? 0), 0)).toBe(spending);
    const months = Object.fromEntries(Object.entries(sums).filter(([, money]) => money));
    return { months, spending, priorYears: (await books.overview(2027)).priorYears };
  }
  return { change, close, reopen, figures, cancel: () => paid.send(secretary, 'Void', { opinion: '错' }) };
}

test('a second change stays in the open month of the first, and so in its year', async () => {
  const { change, figures } = await changedInDecember();
  await change(120);
  expect(await figures()).toEqual({ months: { '2026-04': 100, '2026-12': 20 }, spending: 120, priorYears: 0 });
});

test('once its month is open again, a change books the expense there, and once', async () => {
  const { change, close, reopen, figures } = await changedInDecember();
  await close('2026-12');
  await change(120);
  expect(await figures()).toMatchObject({ spending: 110, priorYears: -10 });
  await reopen();
  await change(130);
  expect(await figures()).toEqual({ months: { '2026-04': 130 }, spending: 130, priorYears: 0 });
  await change(140, { payDate: '2026-05-02' });
  expect(await figures()).toEqual({ months: { '2026-05': 140 }, spending: 140, priorYears: 0 });
});

test('once its month is open again, a void leaves nothing there', async () => {
  const { reopen, figures, cancel } = await changedInDecember();
  await reopen();
  await cancel();
  expect(await figures()).toEqual({ months: {}, spending: 0, priorYears: 0 });
});

test('a change onto an account that was opened after the payment is refused when it is submitted', async () => {
  on('2026-12-10');
  const { finance, approve, cost, pay } = await booksCast();
  const paid = await approve(finance, EXPENSE, cost(100));
  await pay(paid, '2026-04-01');
  await finance.call('BankAccount/Create', {
    name: '新户',
    accountNo: '2',
    openingBalance: 500,
    openingDate: '2026-05-01',
  });
  await expect(
    finance.call(`${EXPENSE}/ChangeApply`, { recordId: paid.id, reason: '更正', bankAccount: '2' }),
  ).rejects.toThrow('409 “新户”的期初日期是 2026-05-01');
});
