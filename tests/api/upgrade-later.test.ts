import { expect, test } from 'vitest';
import { EXPENSE } from '../support/finance-samples';
import { approved, passAll } from '../support/projects';
import { upgradedFrom } from '../support/upgraded';

// What happens later to records that the released version stored in another way than this one does.

const DONATION = 'CapitalIncomeRecordFromDonation';
const { foundation, verifies } = await upgradedFrom('tests/fixtures/changed-records-0.1.0-26.zip');
const { signIn, finance, secretary, find, voiding } = await foundation(0);

test("a cut-over's record that was corrected once leaves the balance alone when changed again or voided", async () => {
  const balance = async () => (await find('BankAccount', { name: '基本户' })).balance;
  expect(await balance()).toBe(944_300);
  // The second was changed after its month had closed.
  for (const payeeName of ['示例物业', '示例气站']) {
    const back = { recordId: (await find(EXPENSE, { payeeName })).id, reason: '改回', expenseType: 'ManagementCost' };
    await passAll({ reviewers: [secretary] }, 'ExpenseChange', (await finance.call(`${EXPENSE}/ChangeApply`, back)).id);
    expect(await balance(), payeeName).toBe(944_300);
  }
  for (const payeeName of ['示例水厂', '示例物业', '示例气站']) {
    await voiding(EXPENSE, { payeeName });
    expect(await balance(), payeeName).toBe(944_300);
  }
  // This gift took the place of one that was voided.
  await voiding(DONATION, { donatorName: '重记' });
  expect(await balance()).toBe(944_300);
  await verifies();
});

test('a return of a gift older than the books is named as what holds up a later gift, and is put right', async () => {
  const cast = { author: finance, reviewers: [secretary] };
  const giving = (totalIncomeMoney: number, incomeDate: string, more = {}) =>
    approved(cast, DONATION, { donatorName: '旧友', totalIncomeMoney, incomeDate, ...more });
  const { id } = await giving(3000, '2026-08-20');
  const receipting = async () =>
    finance.call(`${DONATION}/Update`, { ...(await finance.call(`${DONATION}/Get`, { id })), receiptNo: '0001' });
  const cause = /^409 “旧友”有一笔退还早于或多于账上的捐款.*原捐赠日期/;
  await expect(receipting()).rejects.toThrow(cause);
  await expect(secretary.call(`${DONATION}/Void`, { id, opinion: '记错' })).rejects.toThrow(cause);

  await voiding(DONATION, { donatorName: '旧友', sorting: 'id asc' });
  await giving(-5000, '2026-07-15', { earlierGiftDate: '2025-03-01' });
  expect(await receipting()).toMatchObject({ receiptStatus: 'Issued', receiptMoney: null });
});

test('hours are certified by whoever recorded them, and not by whoever registered the volunteer', async () => {
  const partner = await signIn('partner');
  const { items } = await secretary.call('Volunteer/GetAll');
  expect(items).toHaveLength(2);
  for (const { id } of items)
    expect((await secretary.call('Volunteer/GetCertificates', { id })).items).toMatchObject([
      { issuer: '甲社工', hours: 3 },
      { issuer: expect.not.stringContaining('甲社工'), hours: 2 },
    ]);
  await partner.call('Volunteer/AddShift', { id: items[0].id, date: '2026-08-30', hours: 1, content: '辅导' });
  expect((await secretary.call('Volunteer/GetCertificates', items[0])).items).toMatchObject([
    { hours: 4 },
    { hours: 2 },
  ]);
});

test("a payroll's expense that was moved to the project of another still pays its own part", async () => {
  const { id, expenses } = await find('PayrollRequisition', {});
  expect(expenses).toHaveLength(2);
  for (const expense of expenses)
    await finance.call(`${EXPENSE}/SavePayDate`, { id: expense.id, payDate: '2026-09-01' });
  expect(await finance.call('PayrollRequisition/Get', { id })).toMatchObject({ progress: 'Paid', paidMoney: 8000 });
  await verifies();
});
