import { expect, test } from 'vitest';
import { expectBalanced } from '../support/accounting';
import { EXPENSE } from '../support/finance-samples';
import { BANK, csv } from '../support/reconciling';
import { upgradedFrom } from '../support/upgraded';

// The released version let corrections of a cut-over's records move the stated figures. Both foundations closed July.

const DONATION = 'CapitalIncomeRecordFromDonation';
const { foundation, verifies, startAgain } = await upgradedFrom('tests/fixtures/closed-corrections-0.1.0-26.zip');

async function upgraded(no: number) {
  const people = await foundation(no);
  const account = (name = '基本户') => people.find('BankAccount', { name });
  const accountId = (await account()).id;
  return {
    ...people,
    accountId,
    balances: async () => [(await account()).balance, (await account('一般户')).balance],
    position: (date: string) => people.finance.call(`${BANK}/GetReconciliation`, { accountId, date }),
  };
}

test('what was voided or changed, before or after its month closed, leaves the figures as they were stated', async () => {
  const { finance, secretary, find, voiding, workspace, balances, position } = await upgraded(0);
  // A payment of 100 was moved to July, and so came after the stated 949,300.
  expect(await balances()).toEqual([949_200, 50_000]);
  expect((await find('Fund', { name: '助学基金' })).balance).toBe(240_000);
  expect((await workspace('乡村阅读')).budget[0].paidMoney).toBe(150_000);

  // July still lists its corrections. After it only the gift of 90 is open, which was voided and entered again.
  expect(await position('2026-07-31')).toMatchObject({ bookBalance: 1_015_535, paymentsInTransit: { count: 4 } });
  const august = {
    bookBalance: 949_200,
    receiptsInTransit: { count: 1, money: 90 },
    paymentsInTransit: { count: 1, money: 90 },
    difference: 0,
  };
  expect(await position('2026-08-31')).toMatchObject(august);

  await startAgain();
  for (const payeeName of ['示例水厂', '示例物业']) await voiding(EXPENSE, { payeeName });
  expect(await balances()).toEqual([949_200, 50_000]);
  await voiding(EXPENSE, { payeeName: '示例电厂' });
  await voiding(DONATION, { donatorName: '张三' });
  expect(await balances()).toEqual([949_300, 50_000]);
  await expectBalanced(finance);
  await verifies();

  // The corrections go back to May, and stay matched with their offsets.
  await secretary.call('Ledger/CloseThrough', { month: '2025-12', reason: '更正' });
  expect(await position('2026-08-31')).toMatchObject({ ...august, bookBalance: 949_300 });
  await verifies();
});

test('a difference that was made up for in the opening balance is not taken out again', async () => {
  const { finance, accountId, balances, position } = await upgraded(1);
  // The opening was raised by a voided 700. Later an expense of 500 was changed to 520.
  expect(await balances()).toEqual([949_300, 50_000]);
  const august = csv('2026-08-01,1,,949301,示例银行,利息');
  await finance.upload(`${BANK}/ImportStatement`, { '八月.csv': august }, { accountId });
  expect(await position('2026-08-31')).toMatchObject({ receiptsInTransit: { count: 0 }, difference: 0 });
});
