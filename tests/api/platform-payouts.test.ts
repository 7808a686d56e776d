import { expect, test } from 'vitest';
import { PLATFORM_SETTLEMENT as SETTLEMENT, wechatBill } from '../support/bills';
import { ACCOUNT, booksCast } from '../support/books';
import { DONATION, gift } from '../support/foundation';
import { openPlatform } from '../support/platforms';

const books = await booksCast();
const { finance, secretary } = books;
const trade = (serialNo: string, money: number, fee: number, date = '2026-03-01') => ({ date, serialNo, money, fee });
const entered = (bankAccount: string, bankSerialNo: string) => ({
  bankAccount,
  bankSerialNo,
  incomeDate: '2026-03-01',
  totalIncomeMoney: 1000,
});

test.each([
  ['Once', 6, 1043.7],
  ['Daily', 6, 1043.7],
  ['Once', 0, 1049.7],
  ['Daily', 0, 1049.7],
])('a gift entered by hand leaves with one payout (%s, a fee of %d)', async (payoutMode, fee, money) => {
  const { bring, settle, balances, name } = await openPlatform(books);
  await books.give(entered(name, `${name}H`));
  const trades = [trade(`${name}H`, 1000, fee), trade('H2', 50, 0.3)];
  const payoutsOf = async (bill: string) => (await bring(bill, { payoutMode, preview: true })).payouts;
  expect(await payoutsOf(wechatBill(trades))).toEqual([{ date: '2026-03-02', money }]);
  await settle(wechatBill(trades), { payoutMode });
  expect(await balances()).toEqual([0, 5000 + money]);
  await books.give({ bankAccount: name });
  await expect(bring(wechatBill(trades), { payoutMode })).rejects.toThrow('没有新的');
  const longer = wechatBill([...trades, trade('H3', 20, 0, '2026-03-02')]);
  expect(await payoutsOf(longer)).toEqual([{ date: '2026-03-03', money: 20 }]);
  expect(await books.problems()).toEqual([]);
});

test('a payout leaves out a gift that is not on the platform, and waits for one under review', async () => {
  const { bring, name, accountId, bank } = await openPlatform(books);
  const preview = (serialNo: string) =>
    bring(wechatBill([trade(serialNo, 1000, 0), trade('J', 50, 0)]), { preview: true });
  await books.give(entered(ACCOUNT, 'J1'));
  await books.give(entered(name, 'J2'));
  const moved = {
    fromAccountId: accountId,
    toAccountId: bank.account.id,
    date: '2026-03-02',
    money: 1000,
    summary: '提现',
  };
  await books.approve(finance, 'BankTransfer', moved);
  for (const serialNo of ['J1', 'J2']) expect((await preview(serialNo)).payouts).toMatchObject([{ money: 50 }]);
  await books.submit(finance, DONATION, gift(entered(name, 'J3')));
  expect((await preview('J3')).problems).toMatchObject([{ message: expect.stringContaining('还在审批中') }]);
});

test('a rejected settlement does not pay out a gift that another has paid out since', async () => {
  const { bring, submit, settle, name } = await openPlatform(books);
  await books.give(entered(name, 'K1'));
  await books.give({ bankAccount: name, totalIncomeMoney: 3000 });
  const bill = wechatBill([trade('K1', 1000, 0)]);
  await expect(bring(bill, { payoutMode: 'None' })).rejects.toThrow('没有新的');
  const { id } = await bring(bill);
  await submit(id);
  const { taskId } = await secretary.call(`${SETTLEMENT}/GetStatus`, { audit: id });
  await secretary.call(`${SETTLEMENT}/Audit`, { id, taskId, action: 'Reject', opinion: '再核对' });
  await settle(bill);
  await expect(submit(id)).rejects.toThrow('请删除这张结算后重新导入');
});
