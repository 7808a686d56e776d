import { afterAll, expect, test } from 'vitest';
import { expectBalanced, reportIn, statementIn, trialIn } from '../support/accounting';
import { booksCast } from '../support/books';
import { EXPENSE, SETTLEMENT } from '../support/finance-samples';
import { DONATION } from '../support/foundation';
import { on } from '../support/project-cast';
import { passAll } from '../support/projects';
import { clock } from '../support/server';

// January, when last year's books are closed through November and December is still being worked on.

afterAll(() => void (clock.time = null));

const books = await booksCast();
const { finance, secretary, approve, cost } = books;
const voiding = (service: string, { id }: { id: string }) => secretary.call(`${service}/Void`, { id, opinion: '更正' });
const mistaken = await books.give({ totalIncomeMoney: 5000 });
await books.give({ totalIncomeMoney: 1000 });
const deferred = await books.give({ totalIncomeMoney: 600, capitalProperty: 'Finite', usableFromDate: '2027-01-01' });
const rent = await approve(finance, EXPENSE, cost(300));
await books.pay(rent, '2026-04-01');
const accrual = await approve(finance, 'ManualVoucher', {
  summary: '预提',
  date: '2026-05-31',
  items: [{ debit: '5301', credit: '2301', money: 70 }],
});
on('2027-01-10');
await finance.call('Ledger/CloseThrough', { month: '2026-11' });

test('a correction of a closed month stays in its year while that is open', async () => {
  await voiding(DONATION, mistaken);
  await voiding('ManualVoucher', accrual);
  const change = { recordId: rent.id, reason: '更正', items: [{ money: 320 }] };
  await passAll({ reviewers: [secretary] }, 'ExpenseChange', (await finance.call(`${EXPENSE}/ChangeApply`, change)).id);

  const activity = await statementIn(finance, 'Activity');
  expect([activity['捐赠收入']!.at(-1), activity['管理费用']!.at(-1)]).toEqual([1600, 320]);
  expect(await books.overview()).toMatchObject({ income: 1600, spending: 320 });
  expect(await trialIn(finance, { year: 2027 })).not.toHaveProperty('3201');
  await expectBalanced(finance);
  expect(await books.problems()).toEqual([]);
});

test("a closed year's adjusted income stays as it was when a gift for the next year is voided", async () => {
  await finance.call('Ledger/CloseThrough', { month: '2026-12' });
  const adjusted = async (year: number) => (await reportIn(finance, year)).ratios!.at(-1)![1];
  expect([await adjusted(2026), await adjusted(2027)]).toEqual([1000, 600]);
  await voiding(DONATION, deferred);
  expect([await adjusted(2026), await adjusted(2027)]).toEqual([1000, 0]);
});

test('a release cannot be dated back to take what a later day has already taken', async () => {
  const { id: fundId } = await finance.call('Fund/Create', { name: '助学' });
  const giving = (incomeDate: string) => books.give({ capitalProperty: 'Finite', fundId, incomeDate });
  const releasing = (money: number, date: string) =>
    approve(finance, 'FundRelease', { reason: '捐赠人来函', fundId, money, date });
  await giving('2027-01-02');
  await releasing(900, '2027-01-05');
  await giving('2027-01-08');
  await expect(releasing(1000, '2027-01-03')).rejects.toThrow('只有 ¥100.00');
  await releasing(100, '2027-01-03');
  await releasing(1000, '2027-01-08');
  expect((await finance.call('Fund/Get', { id: fundId })).balance).toBe(0);
});

test('a settlement of advances that is voided and filed again in January is a cost of the open year', async () => {
  on('2026-04-01');
  const own = await booksCast();
  await own.finance.call('Books/SetPolicy', { grantsAsAdvances: true });
  const projectId = await own.project([3000, 3000], 'External');
  const applied = await own.approve(own.partner, ...(await own.application(projectId, [700, 300])));
  await own.pay(await own.takeUp(EXPENSE), '2026-04-01');
  const settle = async (amounts: number[]) =>
    own.approve(own.partner, ...(await own.settlement(projectId, applied, amounts, 'CarryOver')));
  on('2026-07-05');
  const { id } = await settle([500, 400]);
  on('2027-01-10');
  await own.finance.call('Ledger/CloseThrough', { month: '2026-11' });
  await own.secretary.call(`${SETTLEMENT}/Void`, { id, opinion: '更正' });
  await settle([400, 400]);
  expect(await trialIn(own.finance)).toMatchObject({ 1141: [0, 1000, 800, 200], 5101: [0, 800, 0, 800] });
  expect(await own.problems()).toEqual([]);
});
