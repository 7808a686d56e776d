import { expect, test } from 'vitest';
import { expectBalanced } from '../support/accounting';
import { PLATFORM_SETTLEMENT as SETTLEMENT } from '../support/bills';
import { booksCast } from '../support/books';
import { DONATION, gift } from '../support/foundation';
import { openPlatform } from '../support/platforms';
import { passAll } from '../support/projects';
import { problemsIn, tablesOfTenantHolding } from '../support/tables';

const books = await booksCast();
const { finance, secretary, foundation } = books;
await books.give({ totalIncomeMoney: 50_000 });

const list = (...rows: string[]) => ['日期,订单号,捐赠人,金额,邮箱', ...rows].join('\n');
const KEPT = { payoutMode: 'None' };
const newFund = async (name: string) => (await finance.call('Fund/Create', { name })).id;
const codeOf = async (id: string) => (await finance.call(`${SETTLEMENT}/Get`, { id })).code;
const balanceOf = async (id: string) => (await finance.call('Fund/Get', { id })).balance;
const totalOf = async (id: string) => (await finance.call('Donor/Get', { id })).totalMoney;
async function expectSound() {
  expect([await books.problems(), await problemsIn(foundation.tenantId)]).toEqual([[], []]);
  await expectBalanced(finance);
}

test("a refund waits for its gift's settlement, and leaves the gift's fund and donor", async () => {
  const { bring, submit, pass, giftsOf, balances } = await openPlatform(books);
  const fundId = await newFund('助学');
  const march = await bring(list('2026-03-30,A1,王伟,1000,wei@example.org'), { fundId, ...KEPT });
  const april = await bring(list('2026-04-02,A1,,-400,', '2026-04-03,A2,李娜,5000,'), KEPT);
  await submit(april.id);
  const waits = `它的捐赠在还没有通过的 ${await codeOf(march.id)} 里`;
  await expect(pass(april.id)).rejects.toThrow(waits);
  await submit(march.id);
  await expect(pass(april.id)).rejects.toThrow(waits);
  for (const { id } of [march, april]) await pass(id);
  const [{ donatorId }] = await giftsOf(march.id);
  expect((await giftsOf(april.id))[1]).toMatchObject({
    donatorId,
    donatorName: '王伟',
    fundId,
    totalIncomeMoney: -400,
  });
  expect([await balanceOf(fundId), await totalOf(donatorId), await balances()]).toEqual([600, 600, [5600, 5000]]);
  await expectSound();
});

test('a gift is refused while its refund stands in another fund', async () => {
  const { bring, submit, pass, settle, undo } = await openPlatform(books);
  const fundId = await newFund('午餐');
  const [given, refund] = [list('2026-03-30,B1,,1000,'), list('2026-04-02,B1,,-400,')];
  const { id } = await bring(given, { fundId, ...KEPT });
  await submit(id);
  const { taskId } = await secretary.call(`${SETTLEMENT}/GetStatus`, { audit: id });
  await secretary.call(`${SETTLEMENT}/Audit`, { id, taskId, action: 'Reject', opinion: '再核对' });
  const april = await settle(refund, KEPT);
  const cause = `退款已由 ${await codeOf(april)} 先入账，记入的用途与这份账单的不同。请先作废那张结算`;
  await expect(bring(given, { fundId, ...KEPT })).rejects.toThrow(cause);
  await expect(bring(list('2026-03-30,B1,,300,'), KEPT)).rejects.toThrow(/第 2 行：.*多于捐赠的 ¥300.00.*先作废/);
  await submit(id);
  await expect(pass(id)).rejects.toThrow(cause);
  await undo(april);
  await pass(id);
  await settle(refund, KEPT);
  expect(await balanceOf(fundId)).toBe(600);
  await expectSound();
});

test('a late gift and its refund in the same fund are filed under one donor', async () => {
  const { settle, undo, giftsOf } = await openPlatform(books);
  const april = await settle(
    list(...['C1,', 'C2,孙丽', 'C3,钱进', 'C4,'].map((who) => `2026-04-02,${who},-40,`)),
    KEPT,
  );
  const [, stray, , edited] = await giftsOf(april);
  await finance.call(`${DONATION}/Update`, { ...edited, wantsReceipt: true });
  const givers = ['C1,周平,100,', 'C2,孙丽,100,li@example.org', 'C3,,100,', 'C4,吴凡,100,'];
  const march = await settle(list(...givers.map((who) => `2026-03-30,${who}`)), KEPT);
  const donorsIn = async (id: string) => (await giftsOf(id)).map(({ donatorId }) => donatorId);
  expect(await donorsIn(april)).toEqual(await donorsIn(march));
  expect(await Promise.all((await donorsIn(march)).map(totalOf))).toEqual([60, 60, 60, 60]);
  await expect(totalOf(stray.donatorId)).rejects.toThrow(/^404/);
  await expectSound();
  for (const id of [april, march]) await undo(id);
  expect(await tablesOfTenantHolding(foundation.tenantId, '周平')).toEqual([]);
  await expectSound();
});

test("settlements never refund each other's gifts, since none of them could be voided", async () => {
  const { bring, settle, undo, balances } = await openPlatform(books);
  const march = list('2026-03-02,E1,,-10,', '2026-03-03,E2,,100,');
  const april = list('2026-04-02,E2,,-20,', '2026-04-03,E3,,100,');
  const ids = [await settle(march, KEPT), await settle(april, KEPT)];
  const whole = list(
    '2026-02-01,E1,,100,',
    ...[march, april].flatMap((bill) => bill.split('\n').slice(1)),
    '2026-05-02,E3,,-30,',
  );
  await expect(bring(whole, KEPT)).rejects.toThrow(`退款已由 ${await codeOf(ids[0]!)} 先入账，而这份账单里又有`);
  for (const id of ids.toReversed()) await undo(id);
  await settle(whole, KEPT);
  expect(await balances()).toEqual([240, 5000]);
});

test('a refund waits for a gift that was entered by hand and is under review', async () => {
  const { bring, submit, pass, name } = await openPlatform(books);
  const fundId = await newFund('校服');
  const entered = gift({ bankAccount: name, bankSerialNo: 'D1', capitalProperty: 'Finite', fundId });
  const byHand = await books.submit(finance, DONATION, entered);
  const { id } = await bring(list('2026-04-02,D1,,-400,'), KEPT);
  await submit(id);
  await expect(pass(id)).rejects.toThrow(`${(await byHand.get()).code} 的退款，而这笔捐赠还在审批中`);
  await passAll({ reviewers: [secretary] }, DONATION, byHand.id);
  await pass(id);
  expect(await balanceOf(fundId)).toBe(600);
});

test('a gift that is entered by hand after its refund has to fit it, and takes it to its donor', async () => {
  const { settle, giftsOf, name } = await openPlatform(books);
  const april = await settle(list('2026-04-02,F1,,-400,', '2026-04-02,F2,,-50,'), KEPT);
  const late = { bankAccount: name, bankSerialNo: 'F1', donatorName: '郑好', incomeDate: '2026-03-30' };
  const give = (more = {}) => books.give({ ...late, totalIncomeMoney: 1000, ...more });
  const restricted = { capitalProperty: 'Finite', fundId: await newFund('图书') };
  await expect(give(restricted)).rejects.toThrow(/订单 F1 已退款 ¥400.00.*用途与这笔捐赠的不同/);
  await expect(give({ totalIncomeMoney: 300 })).rejects.toThrow('多于这笔捐赠的 ¥300.00');
  await expect(give({ incomeDate: '2026-04-03' })).rejects.toThrow('不能晚于退款');
  const receipted = { receiptStatus: 'Issued', receiptNo: 'F0001', receiptDate: '2026-04-05' };
  await expect(give(receipted)).rejects.toThrow('票据金额不能多于剩下的 ¥600.00');
  const { donatorId } = await (await give()).get();
  expect(await totalOf(donatorId)).toBe(600);

  const numbered = async (more: object) =>
    finance.call(`${DONATION}/Update`, {
      ...(await (await give({ bankSerialNo: null, ...more })).get()),
      bankSerialNo: 'F2',
    });
  await expect(numbered({ ...restricted, donatorName: '冯远' })).rejects.toThrow('用途与这笔捐赠的不同');
  await numbered({ totalIncomeMoney: 80 });
  expect((await giftsOf(april)).map((refund) => refund.donatorId)).toEqual([donatorId, donatorId]);
  expect(await totalOf(donatorId)).toBe(630);
  await expectSound();
});

test('a refund follows its gift to another donor or agreement, and does not go alone', async () => {
  const { settle, giftsOf } = await openPlatform(books);
  const rows = ['2026-03-30,M1,,100,', '2026-03-30,M2,错名,1000,', '2026-03-31,M1,,-30,', '2026-03-31,M2,,-300,'];
  const [nameless, misnamed, , refund] = await giftsOf(await settle(list(...rows), KEPT));
  const { id: donatorId } = await finance.call('Donor/Create', { name: '真名' });
  const edit = async ({ id }: { id: string }, more: object) =>
    finance.call(`${DONATION}/Update`, { ...(await finance.call(`${DONATION}/Get`, { id })), ...more });
  await books.give({ donatorName: '真名', donatorId, totalIncomeMoney: 5000 });
  await edit(nameless, { donatorId });
  expect(await totalOf(donatorId)).toBe(5070);
  await expect(edit(refund, { donatorId })).rejects.toThrow(`这是 ${misnamed.code} 的退款`);
  await edit(refund, { wantsReceipt: true });
  await edit(misnamed, { donatorId });
  expect(await totalOf(donatorId)).toBe(5770);

  const instalments = [{ dueDate: '2026-03-01', money: 1000 }];
  const signed = { name: '助学', agreementNo: 'M-1', donorId: donatorId, signDate: '2026-03-01', instalments };
  const { id } = await finance.call('DonationAgreement/Create', signed);
  await edit(misnamed, { agreementNo: 'M-1' });
  expect((await finance.call('DonationAgreement/Get', { id })).receivedMoney).toBe(700);
  await expectSound();
});

test('a refund is usable when its gift is', async () => {
  const { settle, undo, giftsOf, name } = await openPlatform(books);
  const fundId = await newFund('明年');
  const restricted = { capitalProperty: 'Finite', fundId };
  await books.give({ ...restricted, totalIncomeMoney: 500 });
  const own = { bankAccount: name, bankSerialNo: 'U1', donatorName: '卫明', incomeDate: '2026-03-30' };
  const give = () => books.give({ ...restricted, ...own, totalIncomeMoney: 1000, usableFromDate: '2099-01-01' });
  const refund = () => settle(list('2026-04-02,U1,,-400,'), { fundId, ...KEPT });
  const early = await refund();
  await expect(give()).rejects.toThrow('这笔捐赠那时还不可用');
  await undo(early);
  await give();
  expect(await giftsOf(await refund())).toMatchObject([{ usableFromDate: '2099-01-01' }]);
  await expectSound();
});
