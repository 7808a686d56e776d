import { z } from 'zod';
import { tableOptions, tableReport, type TableOptions } from '../files/tables';
import { callsOf, typed } from '../records/calls';
import type { Declaration } from '../records/declaration';
import { f, words } from '../records/fields';
import { fieldsShape } from '../records/schemas';
import { appCall, download, fileCall } from '../wire/call';
import { byUuid, enumOf, listOf, pageOf, paging, uuid } from '../wire/params';
import { paymentStatuses } from './enums';
import { payeeCorrection, paymentRun } from './payment-run';

const { service, permission, fields } = paymentRun;
export const MOST_PAYMENTS = 1000;

const PAYEE = '收款 对方 入账 员工';
const payee = {
  account: f.text('账号', {
    identifier: true,
    sensitive: true,
    aliases: [words(PAYEE, '账号 卡号 账户'), '卡号', '银行账号', '银行卡号'],
  }),
  name: f.text('户名', { aliases: ['收款账号名称', '收款账户名称', words(PAYEE, '户名 名称 姓名 人'), '姓名'] }),
  money: f.money('金额', { aliases: [words('付款 转账 交易 代发 发放 汇款', '金额')] }),
} as const;

/** What a bank's file may ask for. */
export const bankFile = {
  name: 'bankFile',
  label: '批量付款',
  service,
  permission,
  fields: {
    no: f.text('序号', { aliases: ['顺序号'] }),
    ...payee,
    bankName: f.text('开户行', {
      aliases: [
        '行名',
        '开户行名称',
        '开户银行',
        words('收款账号 收款账户 收款人 收款方 收款 对方', '开户行名称 开户银行 开户行 银行名称 行名称 行名 银行 行'),
      ],
    }),
    isOtherBank: f.text('跨行标识'),
    purpose: f.text('用途', { aliases: ['摘要', '汇款用途', '附言'] }),
    code: f.text('备注', { aliases: ['备注信息', '汇款备注'] }),
    currency: f.text('币种'),
    date: f.text('日期'),
    payerAccount: f.text('付款账号', { aliases: ['付款账号/卡号'] }),
    payerName: f.text('付款户名', { aliases: ['付款账号名称/卡名称'] }),
    payerBankName: f.text('付款开户行', { aliases: ['付款账号开户行'] }),
    method: f.text('汇款方式'),
  },
  title: 'name',
  import: { needs: ['account', 'name', 'money'] },
} as const satisfies Declaration;

export const bankLayouts = {
  Plain: '通用格式',
  Ccb: '建设银行代发',
  Icbc: '工商银行批量支付',
  Cmb: '招商银行代发',
  Own: '我上传的模板',
} as const;
export type BankLayout = keyof typeof bankLayouts;

/** What a bank says of each payment. No bank's layout is known. */
export const bankResult = {
  name: 'bankResult',
  label: '付款结果',
  service,
  permission,
  fields: {
    ...payee,
    status: f.text('结果', { aliases: [words('处理 交易 付款 代发 转账 入账', '结果 状态'), '状态'] }),
    reason: f.text('失败原因', { aliases: [words('错误 失败 退回 退汇 返回 结果', '原因 信息 说明 描述'), '原因'] }),
    // Not a bare 日期, which may be the one that we sent.
    date: f.date('交易日期', { aliases: [words('交易 付款 代发 转账 入账 记账 处理 完成', '日期 时间')] }),
  },
  title: 'name',
  amount: 'money',
  import: { needs: ['money', 'status'] },
} as const satisfies Declaration;

const text = z.string().nullable();
const payment = z.object({
  id: z.string(),
  code: z.string(),
  payeeName: z.string(),
  bankName: text,
  /** Masked. */
  account: text,
  money: z.number(),
  status: enumOf(paymentStatuses),
  date: text,
  reason: text,
  expenseId: text,
  beneficiaryId: text,
  serviceRecordId: text,
  /** Its latest correction, or the refund that would give it up, unless that was rejected or voided. */
  pending: z.object({ service: z.string(), id: z.string(), code: text, isApproved: z.boolean() }).nullable(),
});
export type Payment = z.output<typeof payment>;

export const runAccount = {
  accountId: { ...fields.accountId, required: false, among: 'Bank', hint: '只有一个银行账户时可以不选' },
} as const;
export const stipendFields = {
  caption: f.text('名称', { required: true, hint: '如：春季助学金。会写在银行的用途里' }),
  projectId: { ...fields.projectId, required: true },
  money: f.money('每人金额', { required: true, positive: true }),
  serviceType: { ...fields.serviceType, required: true },
  ...runAccount,
  skipsUnbanked: f.boolean('略过没有银行账号的人'),
} as const;
export const resultFields = { date: f.date('付款日期', { required: true, default: 'today' }) };
export const bounceFields = { date: f.date('退回日期', { required: true, default: 'today' }), reason: f.text('原因') };
export const rectifyFields = {
  date: f.date('日期', {
    required: true,
    default: 'today',
    hint: '误记为失败的，填银行扣款的那天；误记为退汇的，填所记的退回日期。那个月已经结账的，填今天',
  }),
};
const { payeeName, payeeBankName, payeeBankAccount, reason } = payeeCorrection.fields;
export const correctionFields = { payeeName, payeeBankName, payeeBankAccount, reason };

type Given<Fields> = { [Name in keyof Fields]?: string | null };
export type NewStipends = Given<Omit<typeof stipendFields, 'money' | 'skipsUnbanked'>> & {
  money?: number | null;
  skipsUnbanked?: boolean | null;
  budgetItemId?: string;
  beneficiaryIds?: string[];
};

const call = appCall(service);
const dto = callsOf(paymentRun).get.output;
const ids = z.array(uuid).min(1, '请至少选择一笔').max(MOST_PAYMENTS, `一批最多 ${MOST_PAYMENTS} 笔`);
const ofPayment = byUuid.extend({ paymentId: uuid });
type OfPayment = z.output<typeof ofPayment>;
const { skipCount, maxResultCount } = paging(MOST_PAYMENTS);

const resultReport = tableReport.extend({
  paidCount: z.int(),
  paidMoney: z.number(),
  failedCount: z.int(),
  existCount: z.int(),
});
export type ResultReport = z.output<typeof resultReport>;

export const runCalls = {
  create: call(
    'POST',
    'Create',
    typed<Given<typeof runAccount> & { expenseIds: string[] }>(
      z.object({ expenseIds: ids, ...fieldsShape(runAccount) }),
    ),
    dto,
  ),
  /** For everyone who is enrolled now, or those of them who are named. It drafts the one expense that approves them all. */
  createForPeople: call(
    'POST',
    'CreateForPeople',
    typed<NewStipends>(
      z.object({ ...fieldsShape(stipendFields), budgetItemId: uuid.optional(), beneficiaryIds: ids.optional() }),
    ),
    dto,
  ),
  createForPayroll: call(
    'POST',
    'CreateForPayroll',
    typed<Given<typeof runAccount> & { requisitionId: string }>(
      z.object({ requisitionId: uuid, ...fieldsShape(runAccount) }),
    ),
    dto,
  ),
  getPayments: call(
    'GET',
    'GetPayments',
    byUuid.extend({
      status: enumOf(paymentStatuses).optional(),
      keyword: z.string().max(100).optional(),
      skipCount,
      maxResultCount,
    }),
    pageOf(payment),
  ),
  getExpenses: call(
    'GET',
    'GetExpenses',
    byUuid,
    listOf(z.object({ id: z.string(), code: text, auditPhase: z.string() })),
  ),
  /** The payments that have no result yet, with their full account numbers. Left out, the layout is the account's last. */
  exportBankFile: call('POST', 'ExportBankFile', byUuid.extend({ layout: enumOf(bankLayouts).optional() }), download),
  getLayout: call('GET', 'GetLayout', byUuid, enumOf(bankLayouts)),
  importTemplate: fileCall(service)('POST', 'ImportTemplate', tableOptions.extend({ id: uuid }), tableReport),
  /** Every payment that has no result yet was paid, but for those that are named. */
  recordResult: call(
    'POST',
    'RecordResult',
    typed<Given<typeof resultFields> & { id: string; failedIds?: string[] }>(
      byUuid.extend({ failedIds: z.array(uuid).max(MOST_PAYMENTS).optional(), ...fieldsShape(resultFields) }),
    ),
    dto,
  ),
  importResult: fileCall(service)(
    'POST',
    'ImportResult',
    typed<TableOptions & Given<typeof resultFields> & { id: string }>(
      tableOptions.extend({ id: uuid, ...fieldsShape(resultFields) }),
    ),
    resultReport,
  ),
  bounce: call(
    'POST',
    'Bounce',
    typed<OfPayment & Given<typeof bounceFields>>(ofPayment.extend(fieldsShape(bounceFields))),
    dto,
  ),
  /** A payment that was wrongly recorded as failed or bounced. */
  rectify: call(
    'POST',
    'Rectify',
    typed<OfPayment & Given<typeof rectifyFields>>(ofPayment.extend(fieldsShape(rectifyFields))),
    dto,
  ),
  /** Submits the correction for its second person. */
  correctAccount: call(
    'POST',
    'CorrectAccount',
    typed<OfPayment & Given<typeof correctionFields>>(ofPayment.extend(fieldsShape(correctionFields))),
    z.object({ id: z.string() }),
  ),
  /** A new run of those that are named, or of all that wait for no approval. */
  resend: call('POST', 'Resend', byUuid.extend({ paymentIds: ids.optional() }), dto),
  /** An unpaid expense leaves the run. One that was booked is given up through a refund, which this submits. */
  drop: call('POST', 'Drop', ofPayment, z.object({ refundId: text })),
  cancel: call('POST', 'Cancel', byUuid, dto),
};
