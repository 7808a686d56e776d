import { afterAll, describe, expect, test } from 'vitest';
import { ACCOUNT, booksCast } from '../support/books';
import { EXPENSE } from '../support/finance-samples';
import { DONATION, gift } from '../support/foundation';
import { on } from '../support/project-cast';
import { clock } from '../support/server';

const OTHER = 'CapitalIncomeRecordFromOther';

on('2026-08-15');
const books = await booksCast();
const { finance, secretary, draft, submit, approve, give, pay, cost } = books;
const [box] = (await finance.call('BankAccount/GetAll', { kind: 'Cash' })).items;
const voiding = { opinion: '记错了' };
const interest = (more = {}) => ({ ...gift(more), summary: '利息', incomeCategory: 'Interest' });
const withdrawal = (more = {}) => ({
  summary: '提现',
  fromAccountId: books.account.id,
  toAccountId: box.id,
  money: 100,
  ...more,
});

afterAll(() => void (clock.time = null));

test('what cannot have happened is kept as a draft, and refused with its cause when it is submitted', async () => {
  const old = await finance.call('BankAccount/Create', { name: '旧户', accountNo: '404', isActive: false });
  const cases: [string, object, string][] = [
    [DONATION, gift({ incomeDate: '2026-08-16' }), '2026-08-16 还没有到'],
    [OTHER, interest({ incomeDate: '2062-03-01' }), '2062-03-01 还没有到'],
    ['BankTransfer', withdrawal({ date: '2026-08-16' }), '还没有到'],
    [DONATION, gift({ incomeType: 'Material' }), '须填写物资的品名'],
    [DONATION, gift({ bankAccount: '404' }), '“旧户”已经不再使用'],
    [OTHER, interest({ bankAccount: '404' }), '“旧户”已经不再使用'],
    ['BankTransfer', withdrawal({ toAccountId: old.id }), '“旧户”已经不再使用'],
    [DONATION, gift({ donatorName: '生人', totalIncomeMoney: -50_000 }), '不能退还 ¥50,000.00'],
    [EXPENSE, cost(5, { payType: 'Cash' }), '现金不能是负数'],
    [OTHER, interest({ incomeType: 'Cash', totalIncomeMoney: -5 }), '现金不能是负数'],
    ['BankTransfer', withdrawal({ fromAccountId: box.id, toAccountId: books.account.id }), '现金不能是负数'],
  ];
  for (const [service, input, cause] of cases) {
    const record = await draft(finance, service, input);
    await expect(record.submit(), cause).rejects.toThrow(new RegExp(`^409 .*${cause}`));
    expect(await record.phase()).toBe('Draft');
  }
  const ahead = { name: '新户', accountNo: '405', openingBalance: 5, openingDate: '2026-08-16' };
  await expect(finance.call('BankAccount/Create', ahead)).rejects.toThrow(/^409 .*还没有到/);
  await expect(draft(finance, DONATION, gift({ receiptNo: 'R0', receiptDate: '2026-02-28' }))).rejects.toThrow(
    '不能早于到账日期',
  );
});

test('an account that goes out of use during the review stops the approval', async () => {
  const account = await finance.call('BankAccount/Create', { name: '将销户', accountNo: '406' });
  const waiting = await submit(finance, DONATION, gift({ bankAccount: '406' }));
  await finance.call('BankAccount/Update', { ...account, isActive: false });
  await expect(waiting.pass()).rejects.toThrow(/^409 .*不再使用/);
});

test('the cash box is below zero on no day, whatever is paid, dated back or voided', async () => {
  const drawn = await approve(finance, 'BankTransfer', withdrawal({ date: '2026-06-10' }));
  const [first, second] = [
    await approve(finance, EXPENSE, cost(60, { payType: 'Cash' })),
    await approve(finance, EXPENSE, cost(60, { payType: 'Cash' })),
  ];
  await expect(pay(first, '2026-06-09')).rejects.toThrow('在 2026-06-09 会差 ¥60.00');
  await pay(first, '2026-06-20');
  await expect(pay(second, '2026-06-10')).rejects.toThrow('在 2026-06-20 会差 ¥20.00');
  await expect(drawn.send(secretary, 'Void', voiding)).rejects.toThrow(/^409 现金不能是负数/);
  const more = { recordId: first.id, reason: '更正', items: [{ money: 100.01 }] };
  await expect(finance.call(`${EXPENSE}/ChangeApply`, more)).rejects.toThrow('会差 ¥0.01');
  expect((await finance.call('BankAccount/Get', box)).balance).toBe(40);
});

describe('a return', () => {
  const from = (donatorName: string, totalIncomeMoney: number, more = {}) =>
    give({ donatorName, totalIncomeMoney, ...more });
  let receipts = 0;
  const receipt = (more = {}) => ({ receiptNo: `R${++receipts}`, ...more });

  test('is no gift, and with those under review is no more than was given', async () => {
    const [first] = [
      await from('甲', 500),
      await from('甲', 300),
      await from('甲', -100, { incomeDate: '2026-04-01' }),
    ];
    expect((await finance.call('Donor/GetAll', { name: '甲' })).items).toMatchObject([
      { giftCount: 2, totalMoney: 700, lastDate: '2026-03-01' },
    ]);
    await submit(finance, DONATION, gift({ donatorName: '甲', totalIncomeMoney: -600 }));
    await expect(from('甲', -100.01)).rejects.toThrow('只有 ¥100.00');
    await expect(first.send(secretary, 'Void', voiding)).rejects.toThrow(/^409 .*已经退还/);
  });

  test('leaves no restricted fund that the donor did not give to, and comes after the gift', async () => {
    const restricted = { capitalProperty: 'Finite', fundId: (await finance.call('Fund/Create', { name: '助老' })).id };
    await from('别人', 900, restricted);
    await from('丙', 500);
    const own = await from('丙', 100, restricted);
    await expect(from('丙', -100.01, restricted)).rejects.toThrow('捐给这项限定性资金的只剩 ¥100.00');
    await expect(from('丙', -1, { incomeDate: '2026-02-28' })).rejects.toThrow('退还不能早于');
    await from('丙', -100, restricted);
    await expect(own.send(secretary, 'Void', voiding)).rejects.toThrow(/^409 .*已经退还/);
  });

  test('is no more than had been given by its day, and leaves enough for the returns after it', async () => {
    await from('庚', 10, { incomeDate: '2026-03-01' });
    await from('庚', 5000, { incomeDate: '2026-03-20' });
    await expect(from('庚', -5000, { incomeDate: '2026-03-02' })).rejects.toThrow('在 2026-03-02 可退的只有 ¥10.00');
    await from('庚', -10, { incomeDate: '2026-03-10' });
    await expect(from('庚', -10, { incomeDate: '2026-03-02' })).rejects.toThrow('可退的只有 ¥0.00');
    await from('庚', -5000, { incomeDate: '2026-03-20' });
  });

  test('of a restricted gift does not come out of unrestricted money', async () => {
    await from('丁', 500, { capitalProperty: 'Finite' });
    await from('丁', 40);
    await expect(from('丁', -40.01)).rejects.toThrow('捐给非限定性资金的只剩 ¥40.00');
    await from('丁', -40);
  });

  test('and its gift cannot be parted by filing one under another donor', async () => {
    const [given, spare, returned] = [await from('戊', 500), await from('戊', 20), await from('戊', -300)];
    const { donatorId } = await (await from('己', 100)).get();
    await expect(given.update({ donatorId })).rejects.toThrow(/^409 .*已经退还给“戊”/);
    await expect(returned.update({ donatorId })).rejects.toThrow(/^409 这笔退还不能归入.*只有 ¥100.00/);
    await expect(returned.update({ donatorId: null })).rejects.toThrow(/^400 .*须归入/);
    expect(await spare.update({ donatorId })).toMatchObject({ donatorId });
  });

  test('of a gift that is older than the books names its date to the reviewer', async () => {
    await expect(from('老友', -80, { earlierGiftDate: '2026-02-01' })).rejects.toThrow('应当在账上');
    await expect(from('老友', 80, { earlierGiftDate: '2019-05-01' })).rejects.toThrow(/^400 只有退还/);
    const old = gift({ donatorName: '老友', totalIncomeMoney: -80, earlierGiftDate: '2019-05-01' });
    const record = await submit(finance, DONATION, old);
    expect((await record.status(secretary)).warnings).toContainEqual(expect.stringContaining('2019-05-01'));
    await record.pass();
    await from('老友', 30);
    await from('老友', -30);
  });

  test('has no receipt, and leaves a receipt only for what the donor has still given', async () => {
    const [part, returned] = [await from('乙', 500), await from('乙', -200)];
    await expect(returned.update(receipt())).rejects.toThrow(/^409 .*退还/);
    await expect(part.update(receipt())).rejects.toThrow('最多还能开票 ¥300.00');
    expect(await part.update(receipt({ receiptMoney: 300 }))).toMatchObject({ receiptStatus: 'Issued' });

    await expect(from('乙', -300)).rejects.toThrow('请先收回并作废票据');
    await part.update({ receiptStatus: 'Voided' });
    await from('乙', -300);
    await expect(part.update(receipt({ receiptStatus: 'Issued' }))).rejects.toThrow('已经退还，不能开票');
  });
});

test('one bank line may be split, but no part of it is booked twice in any type', async () => {
  const { id: fundId } = await finance.call('Fund/Create', { name: '助学' });
  const line = { bankSerialNo: 'L1', donatorName: '示例公司', payerName: '示例 公司' };
  const first = await give(line);
  await give({ ...line, capitalProperty: 'Finite', fundId });
  await give({ ...line, totalIncomeMoney: 4000 });
  await expect(give({ ...line, incomeDate: '2026-03-02' })).rejects.toThrow(/^409 流水号 L1 已由 JZ/);
  for (const bankSerialNo of ['l1', '`L1']) await expect(give({ ...line, bankSerialNo })).rejects.toThrow('已由 JZ');
  const again = await draft(finance, OTHER, interest({ ...line, bankAccount: ACCOUNT }));
  await expect(again.submit()).rejects.toThrow(/^409 流水号 L1 已由 JZ/);
  await first.send(secretary, 'Void', voiding);
  await again.submit();

  const [one, other] = [await approve(finance, EXPENSE, cost(70)), await approve(finance, EXPENSE, cost(70))];
  const payment = { payDate: '2026-06-01', bankAccount: ACCOUNT };
  await finance.call(`${EXPENSE}/SavePayDate`, { ...payment, id: one.id, bankSerialNo: 'L2' });
  await expect(
    finance.call(`${EXPENSE}/SavePayDate`, { ...payment, id: other.id, bankSerialNo: 'L2' }),
  ).rejects.toThrow('L2 已由 ZC');
  await finance.call(`${EXPENSE}/SavePayDate`, { ...payment, id: other.id });
  await expect(other.update({ bankSerialNo: 'L2' })).rejects.toThrow('L2 已由 ZC');

  await other.update({ bankSerialNo: 'L3' });
  expect((await books.entries({ keyword: 'L3' })).items).toMatchObject([{ sourceId: other.id, serialNo: 'L3' }]);
});

test('an invoice number is known again in a list, however that is typed', async () => {
  const [used, fresh] = ['24990000000000000101', '24990000000000000102'];
  await approve(finance, EXPENSE, cost(1, { invoiceNo: `${used}、777` }));
  const warningsOf = async (invoiceNo: string) =>
    (await (await draft(finance, EXPENSE, cost(1, { invoiceNo }))).status()).warnings;
  for (const invoiceNo of [`${used},${fresh}`, `${fresh}；${used}`, `${fresh} ${used}`, '777'])
    expect(await warningsOf(invoiceNo), invoiceNo).toEqual([expect.stringContaining('发票号')]);
  expect(await warningsOf(`${fresh}，77`)).toEqual([]);
});

test('a voided gift is in no total unless asked for, and a closed month keeps its statistics', async () => {
  const january = { incomeDate: '2026-01-20' };
  const [, voided] = [
    await give({ ...january, totalIncomeMoney: 100 }),
    await give({ ...january, totalIncomeMoney: 900 }),
  ];
  const statisticsOf = async (month: string) => {
    await finance.call('InComeStatistics/Compile', { month });
    return (await finance.call('InComeStatistics/GetSummary', { month })).totalMoney;
  };
  await finance.call('Ledger/CloseThrough', { month: '2026-01' });
  await voided.send(secretary, 'Void', voiding);

  const totalOf = (more = {}) =>
    finance.call(`${DONATION}/GetDonationTotalMoney`, { incomeDateEnd: '2026-01-31', ...more });
  expect([await totalOf(), await totalOf({ auditPhase: 'Voided' })]).toEqual([100, 900]);
  expect([await statisticsOf('2026-01'), await statisticsOf('2026-08')]).toEqual([1000, -900]);
  const late = await finance.upload(`${DONATION}/Import`, {
    'a.csv': '日期,捐赠人,金额\n2026-01-21,迟到,5\n2026-02-01,准时,5',
  });
  expect(late.heldBack).toEqual([{ rowNo: 2, message: expect.stringContaining('账已结至2026年1月') }]);
  const typed = { month: '2026-01', category: '认捐', money: 5 };
  await expect(finance.call('InComeStatistics/Create', typed)).rejects.toThrow(/^409 .*已经结账/);
  const account = await finance.call('BankAccount/Get', books.account);
  await expect(finance.call('BankAccount/Update', { ...account, kind: 'Cash' })).rejects.toThrow(/^409 .*不能改类型/);
});

test('the books add up after all of it', async () => {
  expect(await books.problems()).toEqual([]);
});
