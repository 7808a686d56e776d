import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { booksCast } from '../support/books';
import type { Client } from '../support/client';
import { EXPENSE } from '../support/finance-samples';
import { PLATFORM, tasksOf } from '../support/foundation';
import { on } from '../support/project-cast';
import { clock } from '../support/server';

beforeAll(() => on('2026-07-01'));
afterAll(() => void (clock.time = null));

const books = await booksCast();
const { foundation, finance, officer, secretary, partner, rival, unitId } = books;
const { admin } = foundation;
const cashier = (await foundation.hire('cashier', ['财务'])).with(PLATFORM);
const clerk = await foundation.hire('clerk', ['员工']);
const colleague = await foundation.hire('colleague', ['伙伴'], { organizationUnitIds: [unitId] });
const roleless = await foundation.hire('roleless', [], { organizationUnitIds: [unitId] });
const everyone = [finance, cashier, officer, secretary, partner, colleague, roleless, rival, clerk, admin];

/** What is unread, oldest first, apart from the approvals' own notices. It is read afterwards. */
async function news(who: Client): Promise<any[]> {
  const { items } = await who.call('Notice/GetAll', { unreadOnly: true, maxResultCount: 1000 });
  await who.call('Notice/MarkRead');
  return items.filter(({ title }: any) => !/^(请审批|已通过|已拒绝|已作废|项目邀请)：/.test(title)).toReversed();
}
const titles = async (who: Client) => (await news(who)).map(({ title }) => title);
const readAll = () => Promise.all(everyone.map((who) => who.call('Notice/MarkRead')));
const saying = (words: RegExp) => ({ content: expect.stringMatching(words) });
beforeEach(async () => {
  await readAll();
});

test('an instalment tells finance of its draft, the payer of its approval, and the partner of its payment and its void', async () => {
  const projectId = await books.project([20_000], 'External');
  expect(await news(colleague)).toMatchObject([saying(/已经立项/)]);
  await readAll();
  const application = await books.approve(partner, ...(await books.application(projectId, [8000])));
  const [{ id }] = (await finance.call(`${EXPENSE}/GetAll`, { partnerCapitalApplyId: application.id })).items;
  expect(await news(finance)).toMatchObject([{ title: '支出待提交：甲社工', link: expect.stringContaining(id) }]);

  await finance.call(`${EXPENSE}/StartAudit`, { id });
  expect(await titles(cashier)).toEqual(['支出待提交：甲社工', '待付款：甲社工']);
  await books.pay({ id });
  const paid = { ...saying(/8,000.00.*2026-06-01/), link: expect.stringContaining(application.id) };
  for (const who of [partner, colleague]) expect(await news(who)).toMatchObject([paid]);

  await secretary.call(`${EXPENSE}/Void`, { id, opinion: '内部的理由' });
  const [voided] = await news(partner);
  expect(voided).toMatchObject(saying(/8,000.00 付款已撤销/));
  expect(voided.content).not.toContain('内部的理由');
  for (const who of [finance, secretary, roleless, rival, clerk, admin]) expect(await titles(who)).toEqual([]);
});

test("a settlement's balance asks the partner to return it, and finance to book it", async () => {
  const projectId = await books.project([20_000], 'External');
  const application = await books.approve(partner, ...(await books.application(projectId, [8000])));
  const [{ id }] = (await finance.call(`${EXPENSE}/GetAll`, { partnerCapitalApplyId: application.id })).items;
  await finance.call(`${EXPENSE}/StartAudit`, { id });
  await books.pay({ id });
  await readAll();
  await books.approve(partner, ...(await books.settlement(projectId, application, [7000], 'Refund')));
  expect(await news(partner)).toMatchObject([saying(/结余.*1,000.00，请退回/)]);
  expect(await titles(cashier)).toEqual([expect.stringMatching(/^退款待提交/)]);
  await books.takeUp('ExpenseRefund');
  expect(await news(partner)).toMatchObject([saying(/1,000.00 已经入账/)]);
});

test('a run of approvals or payments is one notice, which opens their list, until it is read', async () => {
  const spend = () => books.approve(officer, EXPENSE, books.cost(100));
  const ids = [(await spend()).id, (await spend()).id, (await spend()).id];
  const link = '/finance/expenseRecord/list?auditPhase=Approved&isPaid=false';
  expect(await news(cashier)).toMatchObject([{ title: '待付款：示例商店 等 3 条', link }]);
  await spend();
  expect(await titles(cashier)).toEqual(['待付款：示例商店']);
  await cashier.call(`${EXPENSE}/BulkSavePayDate`, { ids, payDate: '2026-06-01' });
  expect(await news(officer)).toMatchObject([saying(/示例商店 等 3 条.*已经付款/)]);
});

test('a claim reaches finance, and its payment the claimant', async () => {
  const category = await finance.call('PaymentCategory/Create', { name: '杂费', expenseType: 'ManagementCost' });
  const claim = await clerk.call('Reimbursement/Create', {
    summary: '打印',
    paymentCategoryId: category.id,
    money: 60,
  });
  expect(await titles(finance)).toEqual(['支出待提交：测clerk']);
  await books.pay(await books.takeUp(EXPENSE, { payeeBankAccount: '6222999900002222' }));
  expect(await news(clerk)).toMatchObject([{ title: '已付款：打印', link: expect.stringContaining(claim.id) }]);
});

test('an approved loan goes to those who hand things out, but not to whoever approved it', async () => {
  const loan = { description: '相机', reason: '拍照', borrowDate: '2026-07-01', expectedReturnDate: '2026-07-09' };
  await foundation.useFlow('ItemBorrowing', [
    { auditMode: 'AuditOne', subjects: [{ kind: 'User', id: secretary.id }] },
  ]);
  await (await books.submit(clerk, 'ItemBorrowingForm', loan)).decide(secretary, 'Pass');
  expect([await titles(finance), await titles(secretary), await titles(clerk)]).toEqual([['待借出：相机'], [], []]);
});

test("a project's new officer and its partner hear of what was decided for them", async () => {
  const newcomer = await foundation.hire('newcomer', ['项目官员']);
  await books.project([20_000], 'Internal', { managerUserId: newcomer.id });
  expect(await news(newcomer)).toMatchObject([saying(/已经立项，由您担任负责人/)]);
  const projectId = await books.project([20_000], 'External');
  await readAll();
  await secretary.call('Project/Terminate', { projectId, reason: '内部的理由' });
  for (const who of [colleague, partner]) expect(await news(who)).toMatchObject([saying(/：已经终止。$/)]);
  expect([await titles(rival), await titles(roleless)]).toEqual([[], []]);
});

test('a bulk submission is one notice for its reviewer, and a bulk approval one for its applicant', async () => {
  const made = [];
  for (const money of [1, 2, 3]) made.push(await books.draft(finance, EXPENSE, books.cost(money)));
  await finance.call(`${EXPENSE}/BulkStartAudit`, { ids: made.map(({ id }) => id) });
  const unread = async (who: Client) => (await who.call('Notice/GetAll', { unreadOnly: true })).items;
  expect(await unread(secretary)).toMatchObject([
    { title: '请审批：示例商店 等 3 条', link: '/audit/myAudit?box=Waiting' },
  ]);
  const taskIds = (await Promise.all(made.map(({ id }) => tasksOf(secretary, id)))).flat();
  await secretary.call('AuditInbox/BulkPass', { taskIds });
  expect(await unread(finance)).toMatchObject([{ title: '已通过：示例商店 等 3 条', link: '/audit/myAudit?box=Mine' }]);
});
