import { z } from 'zod';
import { tableOptions, tableReport } from '../files/tables';
import { callsOf, typed } from '../records/calls';
import type { Declaration } from '../records/declaration';
import { f, type ValueOf } from '../records/fields';
import { fieldsShape } from '../records/schemas';
import { appCall, download, fileCall } from '../wire/call';
import { byUuid, MAX_SELECTION, pageOf, paging, uuid } from '../wire/params';
import { donation } from './donation';
import { lettersQueued, repeatsUncertain } from './letters';
import { receiptBatch } from './receipt-batch';

const { service, permission } = receiptBatch;
const { receiptCode, receiptNo, receiptDate } = donation.fields;
const PAYER = ['交款人名称', '缴款人', '捐赠人', '交款单位', '抬头'];
const AMOUNT = ['金额合计', '合计金额', '开票金额', '票据金额', '总金额'];

/** The list that goes out. No province's template is known, so a foundation may upload its own. */
export const receiptList = {
  name: 'receiptList',
  label: '开票清单',
  service,
  permission,
  fields: {
    code: f.text('业务单号', { aliases: ['业务流水号', '单据号'] }),
    payerName: f.text('交款人', { aliases: PAYER }),
    payerType: f.text('交款人类型', { aliases: ['缴款人类型', '个人/单位'] }),
    creditCode: f.text('统一社会信用代码', { aliases: ['交款人统一社会信用代码', '交款人代码'] }),
    phone: f.text('手机', { aliases: ['手机号', '交款人手机号', '联系电话'] }),
    email: f.text('邮箱', { aliases: ['电子邮箱', '交款人邮箱'] }),
    date: f.text('捐赠日期', { aliases: ['日期'] }),
    item: f.text('项目名称', { aliases: ['项目'] }),
    quantity: f.text('数量'),
    money: f.money('金额', { aliases: AMOUNT }),
    price: f.money('标准', { aliases: ['单价'] }),
    remark: f.text('备注'),
  },
  title: 'payerName',
  import: { needs: ['payerName', 'money'] },
} as const satisfies Declaration;

/** What the 财政票据 system gives back. */
export const issuedList = {
  name: 'issuedList',
  label: '开票结果',
  service,
  permission,
  fields: {
    receiptNo: { ...receiptNo, aliases: ['电子票据号码', '电子票号', '票号'] },
    receiptCode: { ...receiptCode, aliases: ['电子票据代码'] },
    receiptDate: { ...receiptDate, aliases: ['开票时间', '编制日期', '日期'] },
    payerName: f.text('交款人', { aliases: PAYER }),
    money: f.money('金额', { aliases: AMOUNT }),
    status: f.text('状态', { aliases: ['票据状态', '开票状态', '票据类型'] }),
    originalNo: f.text('原票据号码', { identifier: true, aliases: ['相关票据号码', '关联票据号码', '蓝票号码'] }),
  },
  title: 'payerName',
  amount: 'money',
  import: { needs: ['receiptNo', 'money'] },
} as const satisfies Declaration;

export const receiptScopes = { Asked: '索要了票据的', All: '所有还没开票的' } as const;

export const groupingFields = {
  isPerDonor: f.boolean('同一捐赠人同一年的合开一张'),
  pooledUpTo: f.money('小额合开的上限', {
    hint: '填写后，没有索要票据的捐赠里，不超过此数的和没有留名的合开一张给“爱心人士”',
  }),
};
export const queueFields = {
  scope: f.choice('范围', receiptScopes, { default: 'Asked' }),
  startDate: f.date('到账日期自'),
  endDate: f.date('到账日期至'),
  ...groupingFields,
};
export type NewBatch = { [Name in keyof typeof queueFields]?: ValueOf<(typeof queueFields)[Name]> | null } & {
  donationIds?: string[];
};

const text = z.string().nullable();
const receipt = z.object({
  id: z.string(),
  /** Ours, which travels in the remark. */
  code: z.string(),
  payerName: z.string(),
  donorId: text,
  giftCount: z.int(),
  money: z.number(),
  receiptNo: text,
  receiptDate: text,
  isVoid: z.boolean(),
  redNo: text,
  fileId: text,
  /** What became of its e-mail, in words. */
  delivery: text,
});
export type Receipt = z.output<typeof receipt>;

const numbersReport = tableReport.extend({
  issuedCount: z.int(),
  issuedMoney: z.number(),
  voidedCount: z.int(),
  existCount: z.int(),
  sample: z.array(z.object({ rowNo: z.int(), payerName: z.string(), money: z.number(), outcome: z.string() })),
});
export type NumbersReport = z.output<typeof numbersReport>;

const call = appCall(service);
const dto = callsOf(receiptBatch).get.output;
const { skipCount, maxResultCount } = paging(1000);
const ofReceipt = z.object({ id: uuid, receiptId: uuid });

export const receiptCalls = {
  /** Of the gifts that are named, or else of the oldest in the queue. */
  create: call(
    'POST',
    'Create',
    typed<NewBatch>(
      z.object({ donationIds: z.array(uuid).min(1).max(MAX_SELECTION).optional(), ...fieldsShape(queueFields) }),
    ),
    dto,
  ),
  getReceipts: call(
    'GET',
    'GetReceipts',
    byUuid.extend({ keyword: z.string().max(100).optional(), skipCount, maxResultCount }),
    pageOf(receipt),
  ),
  /** Only the receipts that have no number yet. */
  exportList: call('POST', 'ExportList', byUuid, download),
  importTemplate: fileCall(service)('POST', 'ImportTemplate', tableOptions, tableReport),
  importNumbers: fileCall(service)('POST', 'ImportNumbers', tableOptions.extend({ id: uuid }), numbersReport),
  /** Puts one receipt that has no number, or with no `receiptId` all of them, back in the queue. */
  release: call('POST', 'Release', ofReceipt.partial({ receiptId: true }), dto),
  void: call('POST', 'Void', ofReceipt.extend({ redNo: z.string().trim().max(32).nullish() }), z.null()),
  /** Each file goes to the receipt whose number is in its name. `problems` names each that fits none, and is not kept. */
  attachFiles: fileCall(service)(
    'POST',
    'AttachFiles',
    byUuid,
    z.object({ attachedCount: z.int(), problems: z.array(z.string()) }),
  ),
  send: call('POST', 'Send', byUuid.extend({ repeatsUncertain }), lettersQueued.extend({ withoutFileCount: z.int() })),
  /** The files that have not gone by e-mail. */
  downloadFiles: call('GET', 'DownloadFiles', byUuid, download),
};
