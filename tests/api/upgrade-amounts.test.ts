import { expect, test } from 'vitest';
import { EXPENSE } from '../support/finance-samples';
import { passAll } from '../support/projects';
import { upgradedFrom } from '../support/upgraded';

// The released version let a correction of a cut-over's amount move the stated balance. The upgrade puts it back.

const DONATION = 'CapitalIncomeRecordFromDonation';
const STATED = 949_300;
const { foundation, verifies } = await upgradedFrom('tests/fixtures/changed-amounts-0.1.0-26.zip');
const { finance, secretary, find, voiding } = await foundation(0);
const surplus = async () => (await find('BankAccount', { name: '基本户' })).balance - STATED;

test('the balance is as stated, and stays so through later corrections', async () => {
  // 500 was changed to 520, and 300 to 299. Gifts of 700 and 40 were entered again as 7,700 and 440, and 60,000 added.
  expect(await surplus()).toBe(0);
  const change = {
    recordId: (await find(EXPENSE, { payeeName: '示例水厂' })).id,
    reason: '再改',
    items: [{ money: 530 }],
  };
  await passAll({ reviewers: [secretary] }, 'ExpenseChange', (await finance.call(`${EXPENSE}/ChangeApply`, change)).id);
  expect(await surplus()).toBe(0);
  for (const payeeName of ['示例水厂', '示例气站']) {
    await voiding(EXPENSE, { payeeName });
    expect(await surplus(), payeeName).toBe(0);
  }
  for (const donatorName of ['重记', '补记', '记错日子']) {
    await voiding(DONATION, { donatorName, sorting: 'id desc' });
    expect(await surplus(), donatorName).toBe(0);
  }
  await verifies();
});
