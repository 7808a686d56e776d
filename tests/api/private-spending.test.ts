import { afterAll, expect, test } from 'vitest';
import { booksCast } from '../support/books';
import { EXPENSE } from '../support/finance-samples';
import { on } from '../support/project-cast';
import { openAccount } from '../support/reconciling';
import { newCard, runsOf } from '../support/runs';
import { clock, url } from '../support/server';

// A person's pay, claim or home stays private wherever the spending on it is shown.

on('2026-08-15');
afterAll(() => void (clock.time = null));
const books = await booksCast();
const { foundation, finance, secretary, officer, staff, partner } = books;
const bank = await openAccount(books);
const bankAccount = bank.account.accountNo;
await bank.give({ incomeDate: '2026-04-02', totalIncomeMoney: 90_000 });
const auditor = await foundation.hire('auditor', ['审计师']);
const engagement = { firm: '示例事务所', userId: auditor.id, fromYear: 2026, toYear: 2026, endDate: '2027-03-31' };
await finance.call('AuditEngagement/Create', engagement);

async function evidenceOf(service: string, { id }: { id: string }) {
  const { code: numbers } = await finance.call(`${service}/Get`, { id });
  const { items } = await auditor.call('AuditPack/Select', { year: 2026, numbers });
  const all = await Promise.all(items.map((voucher: any) => auditor.call('AuditPack/GetEvidence', { id: voucher.id })));
  return JSON.stringify(all.map(({ records }) => records.map(({ facts }: any) => facts)));
}
const listedFor = async (reader: typeof officer) =>
  (await reader.call(`${EXPENSE}/GetAll`, { maxResultCount: 100 })).items.map(({ id }: any) => id);
async function claimOf(claimant: typeof officer, category: string, more = {}) {
  const { id: paymentCategoryId } = await finance.call('PaymentCategory/Create', { name: category });
  const claim = { summary: '七月', paymentCategoryId, money: 1313, date: '2026-08-01', ...more };
  return (await claimant.call('Reimbursement/Create', claim)).expenses[0].id;
}

test('pay is known by its budget item, and stays visible to the officers of the project that paid an outsider', async () => {
  const budgetItems = [{ itemName: '专家劳务费', expenseCategory: 'ActivityCost', money: 9000 }];
  const projectId = await books.project([], 'Internal', { budgetItems });
  const paid = await bank.paid(2400, '2026-05-06', {
    ...(await books.spending(projectId, [2400])),
    payeeName: '欧阳文',
  });
  const evidence = await evidenceOf(EXPENSE, paid);
  expect(evidence).toContain('2,400.00');
  expect(evidence).not.toContain('欧阳文');
  expect(await listedFor(officer)).toContain(paid.id);
});

test("an officer reads no colleague's claim or bonus, and an auditor gets no name for overtime", async () => {
  const id = await claimOf(staff, '加班费');
  await expect(officer.call(`${EXPENSE}/Get`, { id })).rejects.toThrow(/^404/);
  const redirected = { ...(await finance.call(`${EXPENSE}/Get`, { id })), payeeBankAccount: newCard() };
  await expect(officer.call(`${EXPENSE}/Update`, redirected)).rejects.toThrow(/^404/);
  await books.pay(await books.takeUp(EXPENSE, { bankAccount, payeeBankAccount: newCard() }), '2026-08-10');
  const evidence = await evidenceOf(EXPENSE, { id });
  expect(evidence).toContain('1,313.00');
  expect(evidence).not.toContain('"收款方","text":"测staff"');

  const bonus = await bank.paid(7771, '2026-08-10', { payeeName: '周会计', summary: '半年奖金' });
  const rent = await bank.paid(900, '2026-08-10', { summary: '房租' });
  const own = await claimOf(officer, '交通费');
  const all = [id, bonus.id, rent.id, own];
  const [seen, seenByFinance] = [await listedFor(officer), await listedFor(finance)];
  expect(all.filter((one) => seen.includes(one))).toEqual([rent.id, own]);
  expect(seenByFinance).toEqual(expect.arrayContaining(all));
  expect((await officer.call(`${EXPENSE}/GetAll`, { maxResultCount: 100 })).totalCount).toBe(seen.length);
});

test("a partner's settlement line in the category 人员费用 names nobody", async () => {
  const projectId = await books.project([5000, 20_000], 'External');
  const applied = await books.approve(partner, ...(await books.application(projectId, [0, 6200])));
  await books.pay(await books.takeUp(EXPENSE, { bankAccount }));
  const [service, input] = await books.settlement(projectId, applied, [0, 6000], 'Refund');
  const details = input.details.map((line) => Object.assign(line, { summary: '社工司马文 4-6月' }));
  await books.approve(partner, service, { ...input, details });
  const evidence = await evidenceOf('ExpenseRefund', await books.takeUp('ExpenseRefund', { bankAccount }));
  expect(evidence).toContain('〔薪酬〕');
  expect(evidence).not.toContain('司马文');
});

test("a published report has no child's address or phone, and no former guardian", async () => {
  const home = { guardianName: '韦旧监', address: '示例村三组12号', guardianPhone: '19900000007' };
  const { children } = await runsOf(books).school(1, { realName: '甲童童', consentBy: '韦旧监', ...home });
  const displayName = `甲童童大病救助（${Object.values(home).join('，')}）`;
  await bank.paid(
    300,
    '2026-05-06',
    await books.spending(await books.project([5000], 'Internal', { displayName }), [300]),
  );
  const child = await staff.call('Beneficiary/Get', { id: children[0].id });
  await staff.call('Beneficiary/Update', { ...child, guardianName: '韦新监', consentBy: '韦新监' });

  on('2027-02-01');
  await finance.call('Ledger/CloseThrough', { month: '2026-12' });
  const { digest } = await secretary.call('AnnualReport/GetPreview', { year: 2026 });
  await secretary.call('AnnualReport/Publish', { year: 2026, digest });
  const text = await (await fetch(`${url}/api/public/${foundation.tenantId}/annual-reports/2026`)).text();
  expect(text).toContain('"**大病救助（**，**，**）"');
});
