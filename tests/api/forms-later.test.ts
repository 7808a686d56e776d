import { afterAll, expect, test } from 'vitest';
import { booksCast } from '../support/books';
import { EXPENSE, REFUND } from '../support/finance-samples';
import { on } from '../support/project-cast';
import { passAll } from '../support/projects';
import { newCard } from '../support/runs';
import { clock } from '../support/server';

// What happens later to a claim, a payroll or a subsidy that is paid through expenses.

on('2026-06-10');
afterAll(() => void (clock.time = null));
const books = await booksCast();
const { foundation, finance, secretary, staff, officer } = books;
await books.give({ totalIncomeMoney: 90_000 });

async function paidAndRefunded(money: number, typed = {}) {
  const paid = await books.takeUp(EXPENSE, typed);
  await books.pay(paid, '2026-06-10');
  return books.approve(finance, REFUND, {
    expenseRecordId: paid.id,
    date: '2026-06-10',
    reason: '错付',
    items: [{ money }],
  });
}

test('a claim whose money came back can be deleted, and its refund then stands', async () => {
  const { id: paymentCategoryId } = await finance.call('PaymentCategory/Create', { name: '办公' });
  const { id } = await staff.call('Reimbursement/Create', { summary: '纸', paymentCategoryId, money: 80 });
  const refund = await paidAndRefunded(80, { payeeBankAccount: newCard() });
  await staff.call('Reimbursement/Update', { ...(await staff.call('Reimbursement/Get', { id })), summary: '纸，重复' });
  await staff.call('Reimbursement/Delete', { id });
  expect((await finance.call(`${EXPENSE}/GetAll`)).items).toMatchObject([{ auditPhase: 'Approved' }]);
  await expect(refund.send(secretary, 'Void', { opinion: '没有退' })).rejects.toThrow(/^409 .*已经删除或作废/);
});

test("a month's pay can be corrected once all of it has come back", async () => {
  const pay = await finance.call('PayrollOfSelf/Create', { month: '2026-04', userId: staff.id, grossMoney: 1000 });
  const { id } = await finance.call('PayrollRequisition/Create', { month: '2026-04' });
  await paidAndRefunded(1000);
  await finance.call('PayrollRequisition/Delete', { id });
  await finance.call('PayrollOfSelf/Update', { ...pay, grossMoney: 900 });
  expect(await finance.call('PayrollRequisition/Create', { month: '2026-04' })).toMatchObject({ totalMoney: 900 });
});

test('a share of a project that has ended is named before the month is locked', async () => {
  const projectId = await books.project([5000, 5000], 'Internal', { displayName: '已停的项目' });
  const own = { month: '2026-05', userId: officer.id };
  await finance.call('PayrollOfSelf/Create', { ...own, grossMoney: 1000 });
  const { id } = await finance.call('PayrollAssign/Create', { ...own, items: [{ projectId, weight: 1 }] });
  await secretary.call('Project/Terminate', { projectId, reason: '停' });
  const requisition = () => finance.call('PayrollRequisition/Create', { month: own.month });
  await expect(requisition()).rejects.toThrow(/^409 项目“已停的项目”已终止，不能再分摊工资/);
  await finance.call('PayrollAssign/Delete', { id });
  expect((await requisition()).expenses).toHaveLength(1);
});

test("a driver does not approve their own subsidy's payment", async () => {
  const [SUBSIDY, chair] = ['PrivateCarPublicSubsidyForm', await foundation.hire('chair', ['理事长'])];
  await finance.call('SubsidyRate/UpdateSettings', { rate: 1 });
  const trip = await books.submit(secretary, SUBSIDY, { route: '往返', plateNo: '苏ED12345', reason: '探访' });
  await passAll({ reviewers: [finance, chair, foundation.admin] }, SUBSIDY, trip.id);
  await trip.send(finance, 'Process', { mileage: 900 });
  const { id, auditPhase } = await books.takeUp(EXPENSE, { payeeBankAccount: newCard() });
  expect(auditPhase).toBe('Reviewing');
  await passAll({ reviewers: [chair, foundation.admin] }, EXPENSE, id);
  expect(await finance.call(`${EXPENSE}/Get`, { id })).toMatchObject({ auditPhase: 'Approved' });
});
