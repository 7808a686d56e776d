import { afterAll, expect, test } from 'vitest';
import { booksCast } from '../support/books';
import { EXPENSE, REFUND, SETTLEMENT } from '../support/finance-samples';
import { on } from '../support/project-cast';
import { passAll } from '../support/projects';
import { runsOf } from '../support/runs';
import { clock } from '../support/server';

on('2026-08-15');
afterAll(() => void (clock.time = null));
const books = await booksCast();
const { finance, secretary, partner, approve, takeUp, pay } = books;
const cancel = (service: string, { id }: { id: string }) => secretary.call(`${service}/Void`, { id, opinion: '错' });

/** A partner that was paid 1,000 and has settled 1,200. */
async function overspent(displayName: string) {
  const projectId = await books.project([5000], 'External', { displayName });
  const application = await approve(partner, ...(await books.application(projectId, [1000])));
  await pay(await takeUp(EXPENSE));
  return {
    projectId,
    settlement: await approve(partner, ...(await books.settlement(projectId, application, [1200], 'TopUp'))),
    typeTopUp: async () =>
      approve(finance, EXPENSE, await books.spending(projectId, [200], { partnerCapitalApplyId: application.id })),
    line: async () => (await books.budgetOf(projectId)).flatMap((item) => [item.paidMoney, item.committedMoney]),
  };
}

test('a top-up that was typed by hand keeps its settlement from being voided', async () => {
  const { settlement, typeTopUp, line } = await overspent('甲');
  const topUp = await typeTopUp();
  await expect(cancel(SETTLEMENT, settlement)).rejects.toThrow(/^409 .*支出 ZC.*已经提交/);
  await cancel(EXPENSE, topUp);
  await cancel(SETTLEMENT, settlement);
  expect((await finance.call(`${EXPENSE}/GetAll`, { settlementId: settlement.id })).items).toMatchObject([
    { auditPhase: 'Voided' },
  ]);
  expect(await line()).toEqual([1000, 0]);
});

test('a top-up that the bank returns is owed again, and is paid once', async () => {
  const { projectId, typeTopUp, line } = await overspent('乙');
  const topUp = await takeUp(EXPENSE);
  await pay(topUp);
  const refund = async (money: number) =>
    approve(finance, REFUND, { expenseRecordId: topUp.id, items: await books.linesOf(projectId, [money]) });
  await expect(refund(50)).rejects.toThrow(/^409 .*没有花完的只有 ¥0.00/);
  const bounce = await refund(200);
  expect(await line()).toEqual([1000, 200]);
  await pay(await typeTopUp());
  await expect(typeTopUp()).rejects.toThrow(/^409 .*只需补付 ¥0.00/);
  await expect(cancel(REFUND, bounce)).rejects.toThrow(/^409 .*只需补付/);
  expect([await line(), await books.problems()]).toEqual([[1200, 0], []]);
});

test('a top-up that bounced in a run can be given up, and its settlement then voided', async () => {
  const { settlement, line } = await overspent('丙');
  const runs = runsOf(books);
  const run = await runs.ofExpenses([await takeUp(EXPENSE)]);
  await run.bankFile();
  await run.record();
  await run.sendFor('Bounce', 0, { reason: '销户' });
  await passAll({ reviewers: [secretary] }, REFUND, (await run.sendFor('Drop', 0)).refundId);
  await cancel(SETTLEMENT, settlement);
  expect([await line(), await runs.owed(), await books.problems()]).toEqual([[1000, 0], 0, []]);
});

test('what no top-up covers is drafted again, once', async () => {
  const { projectId, settlement, line } = await overspent('丁');
  const again = (who = finance) => who.call(`${SETTLEMENT}/DraftTopUp`, { id: settlement.id });
  const drafts = async () =>
    (await finance.call(`${EXPENSE}/GetAll`, { settlementId: settlement.id, auditPhase: 'Draft' })).items;
  await expect(again()).rejects.toThrow(/^409 .*已经有补付/);
  await pay(await takeUp(EXPENSE, { items: await books.linesOf(projectId, [150]) }));
  expect((await settlement.get()).uncoveredMoney).toBe(50);
  await expect(again(partner)).rejects.toThrow(/^403/);
  const twice = await Promise.allSettled([again(), again()]);
  expect(twice.filter(({ status }) => status === 'fulfilled')).toHaveLength(1);
  expect(await drafts()).toMatchObject([{ totalMoney: 50 }]);
  await pay(await takeUp(EXPENSE));
  expect([await line(), await books.problems()]).toEqual([[1200, 0], []]);
});

test('a top-up that came back as the balance of a later settlement is not owed again', async () => {
  const { projectId, settlement, typeTopUp, line } = await overspent('戊');
  const topUp = await takeUp(EXPENSE);
  await pay(topUp);
  const next = await approve(partner, ...(await books.application(projectId, [1000])));
  await pay(await takeUp(EXPENSE));
  await approve(partner, ...(await books.settlement(projectId, next, [800], 'Refund')));
  const [draft] = (await finance.call(`${REFUND}/GetAll`, { auditPhase: 'Draft', sorting: 'id desc' })).items;
  await finance.call(`${REFUND}/Delete`, { id: draft.id });
  await approve(finance, REFUND, { expenseRecordId: topUp.id, items: await books.linesOf(projectId, [200]) });
  expect((await settlement.get()).uncoveredMoney).toBe(0);
  await expect(finance.call(`${SETTLEMENT}/DraftTopUp`, { id: settlement.id })).rejects.toThrow(/^409/);
  await expect(typeTopUp()).rejects.toThrow(/^409 .*只需补付 ¥0.00/);
  expect([await line(), await books.problems()]).toEqual([[2000, 0], []]);
});
