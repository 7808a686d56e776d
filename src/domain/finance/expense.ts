import { z } from 'zod';
import { organizationUnit } from '@/domain/identity/organization-unit';
import { department } from '../approval/department';
import { OVERRUN } from '../approval/overrun';
import { travel } from '../office/travel';
import { budgetCategories } from '../projects/enums';
import { REMARK } from '../projects/filing';
import { budgetItem, project } from '../projects/project';
import { callsOf, typed } from '../records/calls';
import { defineRecord } from '../records/declaration';
import { f, words } from '../records/fields';
import { defineLines, linesField } from '../records/lines';
import { fieldsShape } from '../records/schemas';
import { appCall } from '../wire/call';
import { bulkOutcome, listOf, selectedVersions, uuid } from '../wire/params';
import { ACCOUNT_NO } from './account';
import { lineMoney, MONEY, PAYEE_ACCOUNT } from './budget-lines';
import { ACCOUNT_HEADS, AMOUNT_HEADS, donation, NAME_HEADS } from './donation';
import { expenseTypes, payeeKinds } from './enums';
import { fund } from './fund';
import { capitalApply, settlement } from './grants';

export const expenseItemFields = {
  budgetItemId: f.ref('预算项', budgetItem),
  itemName: f.text('预算项', { computed: true }),
  expenseCategory: f.choice('类别', budgetCategories),
  summary: f.text('摘要'),
  ...MONEY,
};

export const expenseItem = defineLines({
  name: 'expenseItem',
  label: '支出明细',
  of: 'expense',
  fields: expenseItemFields,
  title: 'summary',
  amount: lineMoney,
});

const PAYING = '应付 付款 支出 支付 出账 转账 汇款 报销 记账 交易 发生';
const AT_PAYMENT = { computed: true, followUp: true } as const;

export const expense = defineRecord({
  name: 'expense',
  label: '支出',
  service: 'CapitalExpenseRecordAppservice',
  permission: 'Pages.ExpenseRecord',
  addressedTo: 'organizationUnitId',
  fields: {
    payeeName: f.text('收款方', { required: true, aliases: ['户名', words('收款 领款 对方 交易', NAME_HEADS)] }),
    dueDate: f.date('应付日期', {
      default: 'today',
      aliases: ['日期', words(PAYING, '日期 日'), words(PAYING, '时间')],
    }),
    /** The sum of the lines. A spreadsheet has no lines, so there it makes the only one, with the two fields below. */
    totalMoney: f.money('金额', {
      positive: true,
      aliases: [words(`${PAYING} 实付 费用 现金 总 合计`, AMOUNT_HEADS), '金额合计', '金额总计'],
    }),
    summary: f.text('摘要', { aliases: ['用途', '事由', '内容'] }),
    budgetItemName: f.text('预算项', { maxLength: 2000, aliases: ['预算科目'] }),
    expenseType: f.choice('费用类别', expenseTypes, { required: true, aliases: ['费用类型', '支出类别', '科目'] }),
    projectId: f.ref('项目', project, { aliases: ['项目名称'] }),
    departmentId: f.ref('部门', department, { hint: '按部门计入年度预算', aliases: ['费用部门'] }),
    contractNo: f.text('合同编号', { identifier: true, maxLength: 64, aliases: ['合同号'] }),
    payeeKind: f.choice('收款方类型', payeeKinds, { required: true, default: 'Other' }),
    partnerCapitalApplyId: f.ref('用款申请', capitalApply),
    /** On a top-up, the settlement that found the shortfall. */
    settlementId: f.ref('补付的结算', settlement, { computed: true }),
    travelId: f.ref('出差申请', travel),
    payeeBankName: f.text('开户行', { aliases: ['收款开户行', '开户银行'] }),
    payeeBankAccount: f.text('收款账号', { ...PAYEE_ACCOUNT, aliases: [words('收款 对方', ACCOUNT_HEADS)] }),
    payType: { ...donation.fields.incomeType, label: '付款方式', aliases: ['方式', '支付方式'] },
    bankAccount: f.text('付款账户', {
      ...ACCOUNT_NO,
      followUp: true,
      aliases: [words('付款 支付 转出 本方 我方', ACCOUNT_HEADS)],
    }),
    fundId: f.ref('资金来源', fund, { hint: '不选则用项目的资金来源，或非限定性资金', aliases: ['资金'] }),
    isForStock: f.boolean('采购入库的物资', { hint: '付款时不计支出，出库时才计' }),
    items: linesField('明细', expenseItem),
    invoiceNo: f.text('发票号', { identifier: true, maxLength: 200, aliases: ['发票号码'] }),
    payDate: f.date('实际付款日', AT_PAYMENT),
    bankSerialNo: donation.fields.bankSerialNo,
    voucherNo: f.text('凭证号', { followUp: true, identifier: true, maxLength: 64 }),
    /** Set on payment, from when the partner may read it. */
    organizationUnitId: f.ref('收款机构', organizationUnit, AT_PAYMENT),
    sourceFormId: f.text('来源单据', { computed: true, internal: true }),
    /** Which of its source form's expenses it is, where there are several. */
    sourcePart: f.text('来源单据的部分', { computed: true, internal: true, unsigned: true }),
    sourceName: f.text('来源单据', { computed: true }),
    /** Where it pays many: the SHA-256 of their accounts and amounts. Signing it signs them. */
    payeesDigest: f.text('收款名单的摘要', { computed: true, internal: true }),
    runNote: f.text('付款情况', { computed: true, virtual: true, unsigned: true, internal: true }),
    paymentRunId: f.text('付款批次', { computed: true, virtual: true, unsigned: true, internal: true }),
    openChangeCode: f.text('办理中的变更', { computed: true, virtual: true, unsigned: true, internal: true }),
    ...OVERRUN,
    ...REMARK,
  },
  title: 'payeeName',
  amount: 'totalMoney',
  search: ['summary', 'invoiceNo'],
  filters: {
    payeeName: 'contains',
    payeeBankAccount: 'equals',
    payType: 'equals',
    contractNo: 'contains',
    dueDate: { from: 'dueDateStart', to: 'dueDateEnd' },
    payDate: { from: 'startDate', to: 'endDate' },
    expenseType: 'equals',
    projectId: 'equals',
    departmentId: 'equals',
    fundId: 'equals',
    partnerCapitalApplyId: 'equals',
    settlementId: 'equals',
  },
  customFilters: { projectName: f.text('项目名称'), isPaid: f.boolean('已付款'), isFromForm: f.boolean('由单据生成') },
  approval: {
    matterType: 'CapitalExpenseRecord',
    codePrefix: 'ZC',
    drafts: 'shared',
    defaultFlow: ['秘书长'],
    carriesFrom: capitalApply.label,
    summary: ['expenseType', 'projectId', 'summary'],
  },
  import: {
    needs: ['dueDate', 'payeeName', 'totalMoney'],
    serial: 'bankSerialNo',
    apart: ['bankAccount', 'payType', 'fundId', 'projectId'],
    exact: ['fundId', 'projectId', 'partnerCapitalApplyId', 'travelId'],
    flow: 'Out',
  },
});

export const paymentFields = {
  payDate: f.date('付款日期', { required: true, default: 'today' }),
  bankAccount: expense.fields.bankAccount,
  bankSerialNo: expense.fields.bankSerialNo,
  voucherNo: expense.fields.voucherNo,
};
export type Payment = Partial<Record<keyof typeof paymentFields, string | null>>;

const call = appCall(expense.service);
const dto = callsOf(expense).get.output;
const budget = z.array(callsOf(budgetItem).get.output);

export const expenseCalls = {
  savePayDate: call(
    'POST',
    'SavePayDate',
    typed<Payment & { id: string }>(z.object({ id: uuid, ...fieldsShape(paymentFields) })),
    dto,
  ),
  /** With no `payDate`, each is paid on its own `dueDate`. */
  bulkSavePayDate: call(
    'POST',
    'BulkSavePayDate',
    typed<Pick<Payment, 'payDate' | 'bankAccount'> & { ids: string[]; versions?: number[] }>(
      z.object({
        ids: z.array(uuid).min(1).max(1000),
        versions: selectedVersions,
        ...fieldsShape({ payDate: paymentFields.payDate, bankAccount: paymentFields.bankAccount }),
      }),
    ),
    bulkOutcome,
  ),
  /** Drafts the parts of a claim, a payroll or a subsidy whose expenses were rejected, voided or refunded. Returns how many. */
  draftAgain: call('POST', 'DraftAgain', z.object({ sourceFormId: uuid }), z.number()),
  getContract: call(
    'GET',
    'GetContractNoInformation',
    z.object({ contractNo: z.string({ error: '请填写合同编号' }).max(64) }),
    z.object({ project: callsOf(project).get.output, budget, applications: z.array(callsOf(capitalApply).get.output) }),
  ),
  /** `exceptIds` leaves out what those records hold or have paid, for a form that replaces it. */
  getBudget: call(
    'GET',
    'GetInternalBudgetItemAndUseRecord',
    z.object({ projectId: uuid, exceptIds: z.array(uuid).max(10).optional() }),
    z.intersection(listOf(callsOf(budgetItem).get.output), z.object({ records: z.array(dto) })),
  ),
};
