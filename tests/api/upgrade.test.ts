import { expect, test } from 'vitest';
import { EXPENSE, REFUND } from '../support/finance-samples';
import { approved, passAll } from '../support/projects';
import { upgradedFrom } from '../support/upgraded';

// Records that the released version accepted and this one refuses: they open, verify, and can be put right.

const DONATION = 'CapitalIncomeRecordFromDonation';
const { foundation, verifies } = await upgradedFrom('tests/fixtures/wrong-records-0.1.0-26.zip');

test('wrong income and cash verify as they are, and are voided', async () => {
  await verifies();
  const { finance, secretary, find, voiding } = await foundation(0);
  const waiting = await find(DONATION, { donatorName: '在审' });
  await expect(passAll({ reviewers: [secretary] }, DONATION, waiting.id)).rejects.toThrow('还没有到');
  await finance.call(`${DONATION}/Withdraw`, waiting);

  await finance.call(`${DONATION}/Update`, {
    ...(await find(DONATION, { donatorName: '生人' })),
    receiptStatus: 'Voided',
  });
  for (const donatorName of ['未来', '生人', '重复']) await voiding(DONATION, { donatorName });
  await voiding(EXPENSE, { payeeName: '透支现金' });
  expect(await finance.call(`${DONATION}/GetDonationTotalMoney`, { isApproved: true })).toBe(0);
  expect((await find('BankAccount', { kind: 'Cash' })).balance).toBe(0);
});

test('source forms say what they were paid, and their expenses are put right', async () => {
  const { finance, secretary, find, workspace } = await foundation(0);
  const claim = () => find('Reimbursement', { keyword: '付了两次' });
  expect(await claim()).toMatchObject({ money: 280, paidMoney: 580 });
  await secretary.call(`${EXPENSE}/Void`, { id: (await claim()).expenses[0].id, opinion: '付重了' });
  expect(await claim()).toMatchObject({ progress: 'Paid', paidMoney: 280 });

  const { id } = await find('PayrollRequisition', {});
  expect(await finance.call(`${EXPENSE}/DraftAgain`, { sourceFormId: id })).toBe(1);
  expect(await find(EXPENSE, { sorting: 'id desc' })).toMatchObject({ totalMoney: 3000, projectId: null });
  const invoiced = await finance.call(`${EXPENSE}/Get`, await find(EXPENSE, { keyword: '带发票' }));
  expect(String(await finance.download('Attachment/Download', { id: invoiced.attachments[0].id }))).toBe('虚构');

  const stale = await find(EXPENSE, { projectName: '换了账户' });
  const pay = () => finance.call(`${EXPENSE}/SavePayDate`, { id: stale.id, payDate: '2026-09-01' });
  await expect(pay()).rejects.toThrow('收款账户已经变更');
  const change = await finance.call(`${EXPENSE}/ChangeApply`, { recordId: stale.id, reason: '换账户' });
  await passAll({ reviewers: [secretary] }, 'ExpenseChange', change.id);
  expect((await pay()).payeeBankAccount).toMatch(/3333$/);

  expect((await workspace('已结算的项目')).budget).toMatchObject([{ paidMoney: 6300.25 }, { paidMoney: 4500 }]);
});

test('a gift that came on top of the cut-over is taken out of the balance once, and what a partner held is refunded', async () => {
  const { finance, secretary, find, voiding, workspace } = await foundation(1);
  const cast = { author: finance, reviewers: [secretary] };
  const balance = async () => (await find('BankAccount', { name: '基本户' })).balance;
  expect(await balance()).toBe(949_300);
  await voiding(DONATION, { donatorName: '补记' });
  await approved(cast, DONATION, { donatorName: '补记', incomeDate: '2026-05-05', totalIncomeMoney: 700 });
  expect(await balance()).toBe(949_300);

  const { project, budget } = await workspace('乡村阅读');
  await approved(cast, REFUND, { projectId: project.id, items: [{ budgetItemId: budget[0].id, money: 60_000 }] });
  expect(await workspace('乡村阅读')).toMatchObject({ money: { unsettled: 0 }, budget: [{ paidMoney: 90_000 }, {}] });
  await verifies();
});
