import { afterAll, expect, test } from 'vitest';
import { lastDayOf, monthsOf } from '@/domain/values/dates';
import { booksCast } from '../support/books';
import { DONATION, gift } from '../support/foundation';
import { EXPENSE } from '../support/finance-samples';
import { on } from '../support/project-cast';
import { clock } from '../support/server';

afterAll(() => void (clock.time = null));

test("each month's figure is the total of its rows, and the months add up to the overview", async () => {
  on('2027-03-15');
  const books = await booksCast();
  const { secretary, finance } = books;
  const spend = async (money: number, date: string) => {
    const expense = await books.approve(finance, EXPENSE, books.cost(money));
    await books.pay(expense, date);
    return expense;
  };
  const gifts = { '2026-03-15': 100, '2026-03-16': 20, '2027-01-31': 3000.5 };
  for (const [incomeDate, totalIncomeMoney] of Object.entries(gifts))
    await books.give({ incomeDate, totalIncomeMoney });
  await (await books.give({ incomeDate: '2027-02-01' })).send(secretary, 'Void', { opinion: '重复' });
  await books.draft(finance, DONATION, gift({ incomeDate: '2027-04-01' }));
  await books.approve(finance, EXPENSE, books.cost(77, { dueDate: '2027-05-01' }));
  await (await spend(55, '2027-02-02')).send(secretary, 'Void', { opinion: '付错' });
  for (const [paid, money] of [
    [await spend(400, '2027-01-10'), 150],
    [await spend(90, '2026-02-10'), 30],
  ] as const)
    await books.approve(finance, 'ExpenseRefund', { expenseRecordId: paid.id, date: '2027-03-01', items: [{ money }] });

  const { months, lastYear, samePeriod } = await secretary.call('Ledger/GetTrend');
  expect(months.slice(0, 3)).toEqual([
    { income: 3000.5, spending: 400 },
    { income: 0, spending: 0 },
    { income: 0, spending: -150 },
  ]);
  expect(samePeriod).toEqual({ income: 100, spending: 90, endDate: '2026-03-15' });
  const listed = async (month: string, group: string) =>
    (await books.entries({ startDate: `${month}-01`, endDate: lastDayOf(month), group })).items.reduce(
      (sum: number, { money }: any) => sum + money,
      0,
    );
  const rows = [];
  for (const month of monthsOf('2026-01-01', '2027-12-31'))
    rows.push({ income: await listed(month, 'Income'), spending: 0 - (await listed(month, 'Spending')) });
  expect([...lastYear, ...months]).toEqual(rows);
  expect(await books.overview(2027)).toMatchObject({ income: 3000.5, spending: 250 });
  on('2028-02-29');
  expect((await secretary.call('Ledger/GetTrend')).samePeriod.endDate).toBe('2027-02-28');
});

test('a project is at risk while it is late, unclosed or far behind in paying, and each stage counts its list', async () => {
  on('2026-04-20');
  const books = await booksCast();
  const { secretary, finance, rival } = books;
  const period = { startDate: '2026-04-01', endDate: '2026-06-30' };
  const [idle, busy, ended] = [
    await books.project([1000], 'External', period),
    await books.project([1000], 'Internal', period),
    await books.project([1000], 'External', period),
  ];
  await books.pay(await books.approve(finance, EXPENSE, await books.spending(busy, [610])), '2026-04-20');
  const reasons = async (who = secretary) =>
    Object.fromEntries((await who.call('Project/GetAtRisk')).items.map(({ id, reasons: all }: any) => [id, all]));
  expect(await reasons()).toEqual({});
  await secretary.call('Project/Terminate', { projectId: ended, reason: '停办' });

  on('2027-01-10');
  const [late, unclosed] = [expect.stringMatching(/份报告逾期/), '结束 194 天仍未结项'];
  expect(await reasons()).toEqual({ [idle]: [late, unclosed, '时间已过 100%，只付了 0%'], [busy]: [late, unclosed] });
  expect(await reasons(rival)).toEqual({});
  for (const [year, cells] of [
    [2026, 3],
    [2027, 2],
  ]) {
    const { items } = await secretary.call('Project/GetStageCounts', { year });
    expect(items).toHaveLength(cells!);
    for (const { count, ...filter } of items)
      expect((await secretary.call('Project/GetAll', filter)).totalCount).toBe(count);
  }
});
