import { createHash } from 'node:crypto';
import { afterAll, expect, test, vi } from 'vitest';
import { unzip } from '../support/archives';
import { booksCast } from '../support/books';
import { DONATION, gift } from '../support/foundation';
import { gb18030 } from '../support/gb18030';
import { startMailbox } from '../support/mailbox';
import { openPlatform } from '../support/platforms';
import { rowsOf } from '../support/samples';
import { problemsIn, tablesOfTenantHolding } from '../support/tables';

const BATCH = 'ReceiptBatch';
const books = await booksCast();
const { finance, secretary, staff, foundation } = books;
const mailbox = await startMailbox();
afterAll(mailbox.close);

const list = (...rows: string[]) => ['日期,订单号,捐赠人,金额,邮箱,是否开票', ...rows].join('\n');
const issued = (...rows: string[]) => ['票据代码,票据号码,开票日期,交款人,金额合计,备注,状态', ...rows].join('\n');
const line = (no: number, { payerName, money, code }: any, status = '正常') =>
  `00010126,${String(no).padStart(10, '0')},2026-04-01,${payerName},${money},${code},${status}`;
const pdf = (text: string) => `%PDF-1.4\n${text}\n%%EOF`;
const giftOf = ({ id }: any) => finance.call(`${DONATION}/Get`, { id });

async function batchOf(input: object) {
  const { id } = await finance.call(`${BATCH}/Create`, input);
  const ask = (action: string, more = {}) => finance.call(`${BATCH}/${action}`, { id, ...more });
  const read = async (): Promise<any[]> => (await ask('GetReceipts')).items;
  return {
    id,
    ask,
    read,
    receipts: await read(),
    listOut: async () => rowsOf(await finance.download(`${BATCH}/ExportList`, { id })),
    numbersIn: (content: Buffer | string, more = {}) =>
      finance.upload(`${BATCH}/ImportNumbers`, { '开票记录.csv': content }, { id, ...more }),
    attach: (files: Record<string, string>) => finance.upload(`${BATCH}/AttachFiles`, files, { id }),
  };
}

test('those who asked go out once, their numbers come back, and each file reaches its donor once', async () => {
  const { settle, giftsOf } = await openPlatform(books);
  const bill = list(
    '2026-03-01,A1,王伟,100,wei@example.org,是',
    '2026-03-02,A2,王伟,20,wei@example.org,是',
    '2026-03-03,A3,"=李娜,全家",30,gone@example.org,是',
    '2026-03-03,A4,赵敏,40,,否',
  );
  const gifts = await giftsOf(await settle(bill));
  const byHand = await books.give({ incomeDate: '2026-03-04', donatorName: '周平', wantsReceipt: true });
  await expect(staff.call(`${BATCH}/Create`, {})).rejects.toThrow(/^403/);
  const { id, ask, read, receipts, listOut, numbersIn, attach } = await batchOf({ isPerDonor: true });
  await expect(batchOf({})).rejects.toThrow(/^409 .*没有可以批量开票的/);
  await expect(batchOf({ donationIds: [byHand.id] })).rejects.toThrow(/^409 .*在别的批次里/);
  const [wang, li, zhou] = receipts;
  expect((await listOut()).slice(1).map((row) => [row[1], row[5], row[9], row[11]])).toEqual([
    ['王伟', 'wei@example.org', 120, wang.code],
    ['=李娜,全家', 'gone@example.org', 30, li.code],
    ['周平', null, 1000, zhou.code],
  ]);

  const wrong = issued(line(1, { ...wang, money: 100 }), line(3, zhou), line(3, { ...li, payerName: '李娜' }));
  expect((await numbersIn(wrong, { preview: true })).problems).toEqual([
    { rowNo: 2, message: expect.stringMatching(/应开 ¥120.00/) },
    { rowNo: 4, message: expect.stringMatching(/已用于 KP-/) },
  ]);
  const previewOf = (...rows: string[]) => numbersIn(issued(...rows), { preview: true });
  expect((await previewOf('10126,1,2026/4/1,王伟,,,', '10126,2,2026/4/1,,30,,')).problems).toMatchObject([
    { message: '金额不能为空或为零' },
    { message: expect.stringContaining('没有交款人') },
  ]);
  expect(await previewOf(line(1, wang, '已冲销'), line(3, zhou, '已撤销'))).toMatchObject({ voidedCount: 2 });
  await expect(numbersIn(wrong)).rejects.toThrow(/^400 .*第 2 行/);
  // As a spreadsheet saves it: under a title, and without its leading zeros or the remark.
  const saved = gb18030(`开票记录\n\n${issued('10126,1,2026/4/1,王伟,120,,', '10126,9,2026/4/1,别人,5,,')}`);
  expect(await numbersIn(saved)).toMatchObject({ issuedCount: 1, warnings: [expect.stringMatching(/对不上/)] });
  expect([(await ask('Get')).status, (await listOut()).length]).toEqual(['PartlyIssued', 3]);
  const all = issued(line(1, wang), line(2, { ...li, payerName: '李娜' }), line(3, zhou));
  expect(await numbersIn(all)).toMatchObject({ issuedCount: 2, existCount: 1 });
  expect(await numbersIn(all)).toMatchObject({ issuedCount: 0, existCount: 3 });
  expect(await ask('Get')).toMatchObject({ status: 'Issued', totalMoney: 1150, waitingCount: 0 });
  expect(await Promise.all([...gifts, byHand].map(giftOf))).toMatchObject(
    [1, 1, 2, 0, 3].map((no) =>
      no ? { receiptStatus: 'Issued', receiptCode: '00010126', receiptNo: `000000000${no}` } : { receiptNo: null },
    ),
  );
  await expect(
    finance.call(`${DONATION}/Update`, { ...gifts[3], receiptCode: '00010126', receiptNo: '0000000001' }),
  ).rejects.toThrow(/已用于/);

  expect(await attach({ '0000000001.pdf': pdf('一'), '77.pdf': pdf('?') })).toEqual({
    attachedCount: 1,
    problems: ['“77.pdf”的文件名里没有这一批的票据号码'],
  });
  await attach({ '王伟_0000000001.pdf': pdf('一'), '000101260000000002.PDF': pdf('二'), '0000000003.pdf': pdf('三') });
  await expect(ask('Send')).rejects.toThrow(/^409 .*邮件服务/);
  await foundation.admin.call('Smtp/UpdateSettings', mailbox.settings);
  const sent = await Promise.all([ask('Send'), ask('Send')]);
  expect([sent[0].queuedCount + sent[1].queuedCount, sent[0].withoutEmailCount]).toEqual([2, 1]);
  const deliveries = [expect.stringMatching(/已发送/), '没有发出', null];
  await vi.waitFor(async () => expect((await read()).map(({ delivery }) => delivery)).toEqual(deliveries), 30_000);
  const unsent = await unzip(await finance.download(`${BATCH}/DownloadFiles`, { id }));
  expect([...unsent.values()].map(String)).toEqual([pdf('二'), pdf('三')]);
  expect((await ask('Send')).queuedCount).toBe(1);
  expect(mailbox.to('wei@example.org').map(({ attachments: [one] }) => [one!.filename, String(one!.content)])).toEqual([
    ['捐赠票据0000000001.pdf', pdf('一')],
  ]);
  expect(String(await finance.download('Attachment/Download', { id: (await read())[0].fileId }))).toBe(pdf('一'));
  await expect(staff.download('Attachment/Download', { id: (await read())[0].fileId })).rejects.toThrow(/^40[34]/);
  await finance.call('Donor/Update', {
    ...(await finance.call('Donor/Get', { id: wang.donorId })),
    email: 'wang@example.org',
  });
  expect((await read())[0].delivery).toBeNull();
  await ask('Send');
  await expect.poll(async () => (await read())[0].delivery, { timeout: 30_000 }).toMatch(/已发送/);
  expect(['wei', 'wang'].map((name) => mailbox.to(`${name}@example.org`).length)).toEqual([1, 1]);

  const kept = (text: string) =>
    tablesOfTenantHolding(foundation.tenantId, createHash('sha256').update(pdf(text)).digest('hex'));
  await attach({ '0000000001.pdf': pdf('换') });
  expect([await kept('换'), await kept('?')]).toEqual([['attachments'], []]);
  await secretary.call('Donor/Erase', { id: wang.donorId, name: '王伟' });
  expect(await attach({ '0000000001.pdf': pdf('又'), '0000000002.pdf': pdf('二') })).toEqual({
    attachedCount: 1,
    problems: [],
  });
  expect([(await read())[0].fileId, await kept('一'), await kept('换'), await kept('又')]).toEqual([null, [], [], []]);
  expect(await problemsIn(foundation.tenantId)).toEqual([]);
});

test('a gift in a batch is not voided or returned until its receipt is taken out or made red', async () => {
  const { settle, bring, undo, giftsOf } = await openPlatform(books);
  const settlement = await settle(list('2026-05-01,B1,孙丽,80,,是', '2026-05-01,B2,钱进,60,,是'), {
    payoutMode: 'None',
  });
  const [sun, qian] = await giftsOf(settlement);
  const give = (donatorName: string) => books.give({ incomeDate: '2026-05-02', donatorName });
  const [voided, returned] = [await give('吴凡'), await give('郑好')];
  const { ask, receipts, numbersIn } = await batchOf({ donationIds: [sun.id, qian.id, voided.id, returned.id] });
  const batchesWith = async (donationId: string) => (await finance.call('ReceiptBatch/GetAll', { donationId })).items;
  expect(await batchesWith(voided.id)).toMatchObject([{ receiptCount: 4 }]);
  expect(await batchesWith((await give('冯远')).id)).toEqual([]);
  const voiding = () => voided.send(secretary, 'Void', { opinion: '记错了' });
  const giveBack = () =>
    books.submit(finance, DONATION, gift({ incomeDate: '2026-05-09', donatorName: '郑好', totalIncomeMoney: -400 }));
  const refund = list('2026-05-09,B1,孙丽,-30,,');
  await expect(voiding()).rejects.toThrow(/^409 .*在开票批次/);
  await expect(undo(settlement)).rejects.toThrow(/^409 .*正在开票/);
  await expect(giveBack()).rejects.toThrow(/^409 .*票据/);
  await expect(voided.update({ receiptNo: '8' })).rejects.toThrow(/^409 .*在开票批次/);
  const { id: refunding } = await bring(refund, { payoutMode: 'None' });
  const submitRefund = () => finance.call('PlatformSettlement/StartAudit', { id: refunding });
  await expect(submitRefund()).rejects.toThrow(/^409 .*正在开票/);
  await ask('Release', { receiptId: receipts[2].id });
  await voiding();

  const may = (...rows: string[]) => issued(...rows).replaceAll('2026-04-01', '2026-05-03');
  await expect(numbersIn(issued(line(11, receipts[0])))).rejects.toThrow(/不能早于到账日期/);
  await numbersIn(may(line(11, receipts[0]), line(12, receipts[1]), line(14, receipts[3])));
  await expect(ask('Release', { receiptId: receipts[0].id })).rejects.toThrow(/^409 .*只能红冲/);
  const red = may(line(11, receipts[0], '已红冲'), line(15, { ...receipts[0], money: -80 }, '红票'));
  expect(await numbersIn(red)).toMatchObject({ voidedCount: 1 });
  expect(await numbersIn(red)).toMatchObject({ voidedCount: 0, existCount: 2 });
  await ask('Void', { receiptId: receipts[3].id, redNo: '0000000016' });
  expect((await ask('GetReceipts')).items.map(({ redNo }: any) => redNo)).toEqual(['0000000015', null, '0000000016']);
  expect(await giftOf(returned)).toMatchObject({ receiptStatus: 'Voided', voidedReceipts: '00010126-0000000014' });
  expect(await ask('Get')).toMatchObject({ receiptCount: 1, totalMoney: 60 });
  await giveBack();
  await expect(batchOf({ donationIds: [returned.id] })).rejects.toThrow(/^409 .*有退还/);

  await finance.call('PlatformSettlement/Delete', { id: refunding });
  await settle(refund, { payoutMode: 'None' });
  const again = await batchOf({});
  expect(again.receipts).toMatchObject([{ payerName: '孙丽', money: 50 }]);
  await expect(again.numbersIn(may(line(11, again.receipts[0])))).rejects.toThrow(/已经作废|已用于/);
  await again.numbersIn(may(line(17, again.receipts[0])));
  expect(await giftOf(sun)).toMatchObject({ receiptStatus: 'Issued', receiptNo: '0000000017', receiptMoney: 50 });
  expect(await problemsIn(foundation.tenantId)).toEqual([]);
});

test("small and nameless gifts share a receipt, in the columns of the foundation's template, until the batch is cancelled", async () => {
  const { settle } = await openPlatform(books);
  await settle(
    list('2026-07-01,C1,,500,,', '2026-07-01,C2,冯雪,5,,', '2026-07-01,C3,陈晨,5,,是', '2026-07-01,C4,林海,51,,'),
  );
  await finance.upload(`${BATCH}/ImportTemplate`, { '模板.csv': '缴款人,区划,开票金额,备注' });
  const july = { scope: 'All', startDate: '2026-07-01', pooledUpTo: 50 };
  const { ask, listOut, receipts } = await batchOf(july);
  expect(await listOut()).toEqual([
    ['缴款人', '区划', '开票金额', '备注'],
    ['爱心人士', null, 505, receipts[0].code],
    ['陈晨', null, 5, receipts[1].code],
    ['林海', null, 51, receipts[2].code],
  ]);
  expect(await ask('Release')).toMatchObject({ status: 'Cancelled', receiptCount: 0 });
  await expect(listOut()).rejects.toThrow(/^409 /);
  expect((await batchOf(july)).receipts).toHaveLength(3);
});
