import { expect, test } from 'vitest';
import { donationType } from '@/server/finance/income/donations';
import { loadRows } from '@/server/platform/records/read';
import { inTenant } from '@/server/platform/tenancy/tenants';
import { ACCOUNT, booksCast } from '../support/books';
import { DONATION, gift } from '../support/foundation';
import { creditCode } from '../support/samples';
import { runtime } from '../support/server';

const { foundation, finance, secretary, officer, give, submit } = await booksCast();
const donorsNamed = async (name: string): Promise<any[]> => (await finance.call('Donor/GetAll', { name })).items;

test('an approved gift finds its donor by name or makes one, and only approved gifts count', async () => {
  const waiting = await submit(finance, DONATION, gift({ donatorName: '周一', donatorType: 'Person' }));
  expect(await donorsNamed('周一')).toEqual([]);
  await waiting.pass();
  await give({ donatorName: '周一', totalIncomeMoney: 0.5, incomeDate: '2026-05-01' });
  await (await give({ donatorName: '周一', totalIncomeMoney: 7 })).send(secretary, 'Void', { opinion: '重复' });
  expect(await donorsNamed('周一')).toMatchObject([
    { type: 'Person', giftCount: 2, totalMoney: 1000.5, lastDate: '2026-05-01' },
  ]);

  const namesake = await finance.call('Donor/Create', { name: '周一' });
  await give({ donatorName: '周一', donatorId: namesake.id, totalIncomeMoney: 3 });
  expect(await finance.call('Donor/Get', { id: namesake.id })).toMatchObject({ totalMoney: 3 });
});

test('a merge moves the gifts, keeps their seals, and catches later gifts under the old name', async () => {
  const moved = await give({ donatorName: '星光公司', isAnonymous: true });
  await give({ donatorName: '星光科技有限公司' });
  const [[short], [full]] = [await donorsNamed('星光公司'), await donorsNamed('星光科技')];
  await expect(officer.call('Donor/Merge', { id: full.id, sourceIds: [short.id] })).rejects.toThrow(/^403/);
  await expect(finance.call('Donor/Merge', { id: full.id, sourceIds: [full.id] })).rejects.toThrow(/^400/);
  await finance.call('Donor/Merge', { id: full.id, sourceIds: [short.id] });
  await give({ donatorName: '星光公司' });
  expect(await donorsNamed('星光')).toMatchObject([
    { id: full.id, otherNames: '星光公司', isAnonymous: true, giftCount: 3 },
  ]);
  expect(await moved.get()).toMatchObject({ donatorName: '星光公司', donatorId: full.id });
  expect((await moved.status()).seal.problem).toBeNull();
});

test('a person and an organisation are not merged', async () => {
  const [a, b] = await Promise.all(
    ['Person', 'Organization'].map((type) => finance.call('Donor/Create', { name: '丙', type })),
  );
  await expect(finance.call('Donor/Merge', { id: a.id, sourceIds: [b.id] })).rejects.toThrow(/^409 个人和单位/);
});

test('two organisations with different credit codes are not merged', async () => {
  const [a, b] = await Promise.all(
    ['甲', '乙'].map((name) => finance.call('Donor/Create', { name, creditCode: creditCode() })),
  );
  await expect(finance.call('Donor/Merge', { id: a.id, sourceIds: [b.id] })).rejects.toThrow(
    /^409 统一社会信用代码不同/,
  );
});

test('a receipt is not dated before its gift', async () => {
  const given = await give({ incomeDate: '2026-03-10' });
  await expect(given.update({ receiptDate: '2026-03-09' })).rejects.toThrow(/^400 .*不能早于到账日期 2026-03-10/);
  expect(await given.update({ receiptDate: '2026-03-10' })).toMatchObject({ receiptDate: '2026-03-10' });
});

test('a receipt number is used once, with or without a code, even after it is voided', async () => {
  const [first, second] = [await give(), await give({ totalIncomeMoney: 2 })];
  await expect(first.update({ receiptStatus: 'Issued' })).rejects.toThrow(/^400 .*须填写票据号码/);
  expect(await first.update({ receiptNo: '0001' })).toMatchObject({ receiptStatus: 'Issued' });
  await expect(second.update({ receiptNo: '0001' })).rejects.toThrow(/^409 票据 0001 已用于 JZ/);
  for (const change of [{ receiptNo: '0002' }, { receiptStatus: 'NotIssued' }])
    await expect(first.update(change)).rejects.toThrow(/^409 .*请先作废这张票据/);

  await first.update({ receiptStatus: 'Voided' });
  await expect(first.update({ receiptStatus: 'Issued' })).rejects.toThrow(/^409 .*已经作废/);
  expect(await first.update({ receiptStatus: 'Issued', receiptNo: '0002' })).toMatchObject({ voidedReceipts: '0001' });
  const { items: listed } = await finance.call(`${DONATION}/GetAll`, { maxResultCount: 1000 });
  expect(listed.find(({ id }: any) => id === first.id)).toMatchObject({ voidedReceipts: '0001' });
  const loaded = await inTenant(runtime, foundation.tenantId, (context) =>
    loadRows(context, donationType, [first.id, second.id]),
  );
  expect(loaded).toMatchObject([{ voidedReceipts: '0001' }, { voidedReceipts: null }]);
  await expect(second.update({ receiptNo: '0001' })).rejects.toThrow(/^409 .*已经作废/);
  await second.update({ receiptCode: '3201', receiptNo: '0001' });
  expect((await first.status()).seal.problem).toBeNull();
});

test("an import's preview offers the accounts and funds that it names, and makes them only with the import", async () => {
  const file = `日期,捐赠人,金额,收款账户,限定用途\n2026-05-01,吴二,5,8001,助老基金\n2026-05-01,吴三,6,基本户,`;
  const send = (options: object, who = finance) => who.upload(`${DONATION}/Import`, { 'a.csv': file }, options);
  const offered = [
    { label: '账户', name: '8001' },
    { label: '资金', name: '助老基金' },
  ];
  const fundCount = async () => (await finance.call('Fund/GetAll', { name: '助老' })).totalCount;
  expect(await send({ preview: true })).toMatchObject({
    unknown: offered,
    counts: { Inserted: 1 },
    rows: expect.arrayContaining([expect.objectContaining({ rowNo: 2, message: expect.stringContaining('助老基金') })]),
  });
  expect(await send({ preview: true, createUnknown: true })).toMatchObject({
    unknown: offered,
    warnings: [],
    counts: { Inserted: 2 },
  });
  expect(await fundCount()).toBe(0);

  await send({ createUnknown: true });
  expect(await fundCount()).toBe(1);
  expect((await finance.call('BankAccount/GetAll', { keyword: '8001' })).totalCount).toBe(1);
  expect((await finance.call(`${DONATION}/GetAll`, { donatorName: '吴', sorting: 'code' })).items).toMatchObject([
    { capitalProperty: 'Finite', titles: { fundId: '助老基金' } },
    { capitalProperty: 'NonFinite', bankAccount: ACCOUNT },
  ]);
});

test('a batch links each gift to its own donor, and a new donor is anonymous whichever of their gifts says so', async () => {
  const chosen = await finance.call('Donor/Create', { name: '另选' });
  const given = [
    { donatorName: '先匿', isAnonymous: true, donatorType: 'Person' },
    { donatorName: '先匿' },
    { donatorName: '后匿' },
    { donatorName: '后匿', isAnonymous: true },
    { donatorName: '先匿', donatorId: chosen.id },
  ];
  const ids = [];
  for (const values of given) ids.push((await finance.call(`${DONATION}/Create`, gift(values))).id);
  const { id } = await finance.call(`${DONATION}/StartBatchAudit`, { ids });
  const { taskId } = await secretary.call('AuditFlow/CanAudit', { hostType: DONATION, hostId: id });
  await secretary.call(`${DONATION}/Audit`, { id, taskId, action: 'Pass' });
  expect(await donorsNamed('先匿')).toMatchObject([{ isAnonymous: true, type: 'Person', giftCount: 2 }]);
  expect(await donorsNamed('后匿')).toMatchObject([{ isAnonymous: true, giftCount: 2 }]);
  expect(await donorsNamed('另选')).toMatchObject([{ giftCount: 1 }]);
});

test('a follow-up value that is saved twice on an approved gift is taken once, and a fixed one is still refused', async () => {
  const { id } = await give({ donatorName: '再存' });
  const save = (values: object) => finance.call(`${DONATION}/Update`, { id, ...values });
  const { version } = await save({ wantsReceipt: true, version: 1 });
  expect(await save({ wantsReceipt: true, version })).toMatchObject({ wantsReceipt: true, version });
  await expect(save({ donatorName: '再存', version })).rejects.toThrow(/^409/);
});
