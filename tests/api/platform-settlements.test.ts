import { gzipSync } from 'node:zlib';
import * as xlsx from '@e965/xlsx';
import { expect, test } from 'vitest';
import { alipayBill, PLATFORM_SETTLEMENT as SETTLEMENT, wechatBill, zipped } from '../support/bills';
import { booksCast } from '../support/books';
import { DONATION } from '../support/foundation';
import { gb18030 } from '../support/gb18030';
import { openPlatform } from '../support/platforms';
import { csv } from '../support/reconciling';
import { problemsIn, tablesOfTenantHolding } from '../support/tables';

const books = await booksCast();
const { finance, secretary, staff, foundation } = books;

const serial = (n: number) => `42000000002026030100000000${String(n).padStart(2, '0')}`;
const TRADES = [
  { date: '2026-03-01', serialNo: serial(1), money: 1000, fee: 6 },
  { date: '2026-03-01', serialNo: serial(2), money: 50, fee: 0.3 },
  { date: '2026-03-02', serialNo: serial(3), money: 9.9, fee: 0.06 },
  { date: '2026-03-02', serialNo: serial(2), money: -50, fee: -0.3 },
];
const FIGURES = { giftCount: 3, giftMoney: 1059.9, refundMoney: 50, feeMoney: 6.06 };
const list = (...rows: string[]) => ['日期,订单号,捐赠人,金额,手机', ...rows].join('\n');

test('a bill reads the same however it was saved', async () => {
  const { bring } = await openPlatform(books);
  const [wechat, alipay] = [wechatBill(TRADES), alipayBill(TRADES)];
  const workbook = (text: string) => {
    const rows = text.split('\r\n').map((line) => line.replace('\\,', '，').split(','));
    return xlsx.write(xlsx.utils.book_new(xlsx.utils.aoa_to_sheet(rows), '账单'), { type: 'buffer' });
  };
  const files = {
    wechat,
    alipay,
    gzipped: gzipSync(wechat),
    wechatZipped: await zipped({ '交易账单.csv': `\ufeff${wechat}` }),
    alipayZipped: await zipped({ '业务明细(汇总).csv': gb18030('门店,合计'), '业务明细.csv': gb18030(alipay) }),
    titled: gb18030(`三月账单\n\n${wechat.replaceAll('\r\n', '\n\n')}\n`),
    semicolons: alipay.replaceAll(',', ';').replaceAll(/2026-03-0(\d)/g, '2026/3/$1'),
    unicodeText: Buffer.from(`\ufeff${wechat.replaceAll(/(?<!\\),/g, '\t').toLowerCase()}`, 'utf16le'),
    wechatWorkbook: workbook(wechat),
    zippedWorkbook: await zipped({ '业务明细.xlsx': workbook(alipay) }),
  };
  for (const [name, content] of Object.entries(files))
    expect(await bring(content, { preview: true }), name).toMatchObject({
      ...FIGURES,
      payouts: [{ date: '2026-03-03', money: 1003.84 }],
      sample: TRADES.map(({ date, serialNo, money }) => ({ date, serialNo, money })),
      problems: [],
      warnings: [],
      objection: null,
    });
  const cut = wechat.replace(/\r\n.*9\.90.*/, '');
  expect((await bring(cut, { preview: true })).warnings).toEqual([expect.stringMatching(/共 4 笔，读到的是 3 笔/)]);
  await expect(bring(await zipped({ '一月账单.csv': wechat, '二月账单.csv': wechat }))).rejects.toThrow(/有 2 个表格/);
  await expect(bring(files.alipayZipped.subarray(0, 200))).rejects.toThrow(/^400 .*损坏/);
});

test('one approval books the gifts gross, the refund, the fee and the payout, and a void undoes them all', async () => {
  const { bring, submit, pass, undo, giftsOf, balances, bank, accountId } = await openPlatform(books);
  const { id: fundId } = await finance.call('Fund/Create', { name: '助学' });
  const fundBalance = async () => (await finance.call('Fund/Get', { id: fundId })).balance;
  await bank.upload(csv('2026-03-04,1003.84,,6003.84,财付通支付科技有限公司,'));
  await expect(staff.upload(`${SETTLEMENT}/Import`, { 账单: 'x' }, { accountId, payoutMode: 'None' })).rejects.toThrow(
    /^403/,
  );
  const { id } = await bring(wechatBill(TRADES), { fundId, campaign: '春季助学' });
  await submit(id);
  const shown = async () =>
    (await secretary.call(`${SETTLEMENT}/GetGifts`, { id })).items.map(({ money }: any) => money);
  expect(await shown()).toEqual([1000, 50, 9.9, -50]);
  expect([await giftsOf(id), await balances()]).toEqual([[], [0, 5000]]);

  await pass(id);
  expect(await shown()).toEqual([1000, 50, 9.9, -50]);
  const gifts = await giftsOf(id);
  expect(gifts).toMatchObject(
    TRADES.map(({ date, money }) => ({ incomeDate: date, totalIncomeMoney: money, fundId, auditPhase: 'Approved' })),
  );
  expect([await balances(), await fundBalance()]).toEqual([[0, 6003.84], 1009.9]);
  const fees = (await books.entries({ accountId })).items.filter((entry: any) => entry.summary === '手续费');
  expect(fees.map(({ expenseType, money }: any) => `${expenseType} ${money}`).toSorted()).toEqual([
    'FundraisingCost -6.3',
    'FundraisingCost 0.24',
  ]);
  expect([await bank.open('Statement'), await bank.open('Books')]).toEqual([[], []]);
  await finance.call(`${DONATION}/Update`, { ...gifts[0], wantsReceipt: true });
  expect(await problemsIn(foundation.tenantId)).toEqual([]);

  const voiding = (service: string, one: any) => secretary.call(`${service}/Void`, { id: one.id, opinion: '错了' });
  const [payout] = (await finance.call('BankTransfer/GetAll', { fromAccountId: accountId })).items;
  await expect(voiding(DONATION, gifts[0])).rejects.toThrow(/^409 .*不能单独作废/);
  await undo(id);
  expect(await finance.call('BankTransfer/Get', payout)).toMatchObject({ auditPhase: 'Voided' });
  expect((await giftsOf(id)).map(({ auditPhase }) => auditPhase)).toEqual(Array(4).fill('Voided'));
  expect([await balances(), await fundBalance()]).toEqual([[0, 5000], 0]);
  expect(await bank.open('Statement')).toHaveLength(1);
  expect(await problemsIn(foundation.tenantId)).toEqual([]);
  expect(await bring(wechatBill(TRADES))).toMatchObject({ ...FIGURES, existCount: 0 });
});

test('bills that overlap book each gift, refund, fee and payout once', async () => {
  const { bring, settle, undo, giftsOf, balances, name } = await openPlatform(books);
  const { id: fundId } = await finance.call('Fund/Create', { name: '午餐' });
  await books.give({ bankAccount: name, bankSerialNo: serial(1) });
  const first = await settle(alipayBill(TRADES.slice(0, 2)), { fundId, payoutMode: 'None' });
  expect(await giftsOf(first)).toMatchObject([{ totalIncomeMoney: 50 }]);
  await expect(bring(alipayBill(TRADES.slice(0, 2)))).rejects.toThrow(/^409 账单里没有新的/);
  const second = await settle(alipayBill(TRADES), { payoutMode: 'None' });
  expect(await giftsOf(second)).toMatchObject([
    { totalIncomeMoney: 9.9, fundId: null },
    { totalIncomeMoney: -50, fundId },
  ]);
  await expect(undo(first)).rejects.toThrow(/^409 .*后来退了款/);
  await expect(bring(list(`2026-03-01,${serial(3)},,99,`))).rejects.toThrow(/第 2 行：.*记为 ¥9.90/);
  // The platform's own list has no numbers for its refunds.
  await expect(bring(list(`2026-03-02,${serial(2)},,-50,`))).rejects.toThrow(/第 2 行：.*退款.*多于/);

  const ofFunds = [
    '记账时间,微信支付业务单号,资金流水单号,业务名称,业务类型,收支类型,收支金额(元),账户结余(元)',
    '`2026-03-02 09:30:00,`1,`11,`交易,`交易,`收入,`9.90,`1003.84',
    '`2026-03-05 10:00:00,`2,`12,`充值/提现,`提现,`支出,`1000.00,`3.84',
  ].join('\n');
  await settle(ofFunds);
  await expect(bring(ofFunds)).rejects.toThrow(/^409 账单里没有新的提现/);
  expect(await balances()).toEqual([3.84, 6000]);
  expect(await problemsIn(foundation.tenantId)).toEqual([]);
});

test('a settlement is refused once another, or a gift entered by hand, has taken one of its rows', async () => {
  const { bring, submit, settle, undo, name } = await openPlatform(books);
  const bill = (...nos: number[]) => list(...nos.map((no) => `2026-03-01,wx${no},,10,`));
  const { id } = await bring(bill(71, 72), { payoutMode: 'None' });
  await submit(id);
  const { taskId } = await secretary.call('AuditFlow/CanAudit', { hostType: SETTLEMENT, hostId: id });
  await secretary.call(`${SETTLEMENT}/Audit`, { id, taskId, action: 'Reject', opinion: '再核对' });
  const other = await settle(bill(72, 73), { payoutMode: 'None' });
  const { code } = await finance.call(`${SETTLEMENT}/Get`, { id: other });
  await expect(submit(id)).rejects.toThrow(`409 其中有的捐赠已由 ${code} 登记`);
  await undo(other);

  const byHand = await books.give({ bankAccount: name, bankSerialNo: 'Wx71', totalIncomeMoney: 10 });
  await expect(submit(id)).rejects.toThrow(`409 其中有的捐赠已由 ${(await byHand.get()).code} 登记`);
  await byHand.send(secretary, 'Void', { opinion: '重复' });
  await submit(id);
  expect(await finance.call(`${SETTLEMENT}/Get`, { id })).toMatchObject({ auditPhase: 'Reviewing' });
});

test('a bill may end on a day of net refunds, which the next payout makes good', async () => {
  const { bring, settle, balances } = await openPlatform(books);
  const daily = { payoutMode: 'Daily' };
  const bill = list('2026-04-01,D1,,100,', '2026-04-02,D2,,10,', '2026-04-02,D1,,-40,');
  await expect(bring(bill, { payoutDate: '2026-04-02', payoutMoney: 100.01 })).rejects.toThrow('不能提现');
  await settle(bill, daily);
  expect(await balances()).toEqual([-30, 5100]);
  const next = list('2026-04-03,D3,,20,', '2026-04-04,D4,,50,');
  for (const options of [daily, {}])
    expect((await bring(next, { ...options, preview: true })).payouts).toEqual([{ date: '2026-04-05', money: 40 }]);
  await settle(next, daily);
  expect(await balances()).toEqual([0, 5140]);
});

test("a platform's list brings its donors: nicknames are nobody, and namesakes stay apart", async () => {
  const { bring, settle, giftsOf } = await openPlatform(books);
  const own = (...rows: string[]) => ['哪天,善心,昵称,手机号,电子邮箱,是否需要发票', ...rows].join('\n');
  const march = own(
    ...['爱心网友,,,', '爱心网友,,,', 'Sunny,,,', '王伟,13800000001,Wei@Example.org,是', '王伟,13800000002,,否']
      .concat('王伟,+86 138-0000-0001,,', '爱心网友,13800000003,,', '爱心网友,13800000004,,', '李娜,138****0005,,')
      .map((giver) => `2026-03-01,10,${giver}`),
  );
  expect((await bring(march, { preview: true })).missingFields).toEqual(['date', 'money']);
  const gifts = await giftsOf(await settle(march, { mapping: ['0:date', '1:money'] }));
  const ids = gifts.map(({ donatorId }) => donatorId);
  expect(ids.map((id) => id && ids.indexOf(id))).toEqual([null, null, null, 3, 4, 3, 6, 7, 8]);
  expect(gifts.filter(({ wantsReceipt }) => wantsReceipt)).toEqual([gifts[3]]);
  expect(await tablesOfTenantHolding(foundation.tenantId, '13800000001')).toEqual([]);

  await expect(bring(march, { campaign: '另一个名字' })).rejects.toThrow(/^409 .*同一份账单/);
  const april = await giftsOf(await settle(own('2026-04-01,5,王伟,,wei@example.org,', '2026-04-01,5,王伟,,,')));
  expect(april.map(({ donatorId }) => ids.indexOf(donatorId))).toEqual([3, -1]);
});

test('bad rows are named with their causes, and nothing is stored', async () => {
  const { bring, accountId, bank } = await openPlatform(books);
  const bad = list('2026-03-01,A1,甲,10,', '2026-02-30,A2,乙,10,', '2026-03-01,A3,丙,十来块,', '2026-03-01,A1,丁,10,');
  expect((await bring(`${bad}\n2026-03-01,4.2E+27,戊,1,\n,A6,己,1,`, { preview: true })).problems).toEqual(
    [/日期/, /金额/, /与第 2 行相同/, /订单号/, /日期不能为空/].map((cause, index) => ({
      rowNo: index + 3,
      message: expect.stringMatching(cause),
    })),
  );
  await expect(bring(bad)).rejects.toThrow(/^400 .*第 3 行：/);
  const flagged = '日期,金额,是否退款,留言\n2026-03-01,10,否,退款\n2026-03-01,10,是,';
  await expect(bring(flagged)).rejects.toThrow(/^400 第 3 行：“是否退款”是“是”/);
  const good = list('2026-03-01,A1,甲,10,');
  await expect(bring(list('2099-03-01,A1,甲,10,'))).rejects.toThrow(/^409 .*2099-03-01/);
  await expect(bring(good, { payoutMoney: 11 })).rejects.toThrow(/^409 .*只有 ¥10.00/);
  await expect(bring(good, { accountId: bank.account.id })).rejects.toThrow(/^400 .*收款平台/);
  await expect(bring(list())).rejects.toThrow(/^400 .*没有可以读取的行/);
  expect((await finance.call(`${SETTLEMENT}/GetAll`, { accountId })).totalCount).toBe(0);
});

test('a deleted or rejected settlement frees its rows, and a closed month does not change', async () => {
  const cast = await booksCast();
  const { bring, submit, pass, settle, undo, balances } = await openPlatform(cast);
  const bill = wechatBill(TRADES);
  const outcomes = await Promise.allSettled([bring(bill), bring(bill)]);
  const drafts = outcomes.flatMap((outcome) => (outcome.status === 'fulfilled' ? [outcome.value.id] : []));
  expect(drafts).toHaveLength(1);
  await cast.finance.call(`${SETTLEMENT}/Delete`, { id: drafts[0] });
  expect(await tablesOfTenantHolding(cast.foundation.tenantId, serial(1))).toEqual([]);

  const { id } = await bring(bill);
  await submit(id);
  const { taskId } = await cast.secretary.call(`${SETTLEMENT}/GetStatus`, { audit: id });
  await cast.secretary.call(`${SETTLEMENT}/Audit`, { id, taskId, action: 'Reject', opinion: '是每天提现' });
  const longer = wechatBill([...TRADES, { date: '2026-03-03', serialNo: serial(4), money: 100, fee: 0.6 }]);
  const daily = await settle(longer, { payoutMode: 'Daily' });
  expect((await cast.finance.call(`${SETTLEMENT}/Get`, { id: daily })).payouts).toEqual([
    { date: '2026-03-02', money: 1043.7 },
    { date: '2026-03-04', money: 59.54 },
  ]);
  await expect(submit(id).then(() => pass(id))).rejects.toThrow(/^409 /);

  await cast.finance.call('Ledger/CloseThrough', { month: '2026-03' });
  await expect(bring(list('2026-03-09,A1,甲,10,'), { payoutMode: 'None' })).rejects.toThrow(/^409 .*结账/);
  const march = () => cast.entries({ startDate: '2026-03-01', endDate: '2026-03-31' });
  const before = (await march()).totalCount;
  await undo(daily);
  expect([(await march()).totalCount, await balances()]).toEqual([before, [0, 5000]]);
  expect(await problemsIn(cast.foundation.tenantId)).toEqual([]);
});

test("erasing a donor reaches their gifts in a bill that waits, and spares their namesakes'", async () => {
  const { bring, submit, pass, settle, giftsOf } = await openPlatform(books);
  const [first] = await giftsOf(await settle(list('2026-05-01,E1,赵敏,10,13900000001')));
  const { id } = await bring(
    list('2026-05-02,E2,赵敏,20,13900000001', '2026-05-02,E3,赵敏,30,13900000002', '2026-05-02,E4,赵敏,40,'),
  );
  await submit(id);
  await secretary.call('Donor/Erase', { id: first.donatorId, name: '赵敏', reason: '本人要求' });
  const { items } = await finance.call(`${SETTLEMENT}/GetGifts`, { id });
  expect(items.map(({ name }: any) => name)).toEqual(['爱心网友', '赵敏', '赵敏']);
  await pass(id);
  expect((await giftsOf(id)).map(({ donatorId }) => donatorId !== null)).toEqual([false, true, true]);
  expect(await problemsIn(foundation.tenantId)).toEqual([]);
});

test('a void leaves nothing of the donors that only its bill made, and the corrected bill makes them again', async () => {
  const { settle, undo, giftsOf } = await openPlatform(books);
  const known = await finance.call('Donor/Create', { name: '早已建档', phone: '13700000002' });
  const bill = list(
    ...['只此一回', '早已建档', '后来又捐', '有人改过'].map(
      (name, no) => `2026-05-03,V${no},${name},10,1370000000${no + 1}`,
    ),
  );
  const id = await settle(bill, { payoutMode: 'None' });
  const ids = (await giftsOf(id)).map(({ donatorId }) => donatorId);
  await settle(list('2026-05-04,V9,后来又捐,20,13700000003'), { payoutMode: 'None' });
  await finance.call('Donor/Update', { id: ids[3], version: 1, remark: '通过电话' });
  await undo(id);
  expect((await giftsOf(id)).map(({ donatorId }) => donatorId)).toEqual([null, known.id, ids[2], ids[3]]);
  await expect(finance.call('Donor/Get', { id: ids[0] })).rejects.toThrow(/^404/);
  expect(await tablesOfTenantHolding(foundation.tenantId, '只此一回')).toEqual([]);
  const [again] = await giftsOf(await settle(bill, { payoutMode: 'None' }));
  expect(await finance.call('Donor/Get', { id: again.donatorId })).toMatchObject({ name: '只此一回', totalMoney: 10 });
  expect(await problemsIn(foundation.tenantId)).toEqual([]);
});
