import { project } from '../projects/project';
import { defineRecord } from '../records/declaration';
import { f } from '../records/fields';
import { dictionaryField } from '../reference/dictionary';
import { bankAccount } from './account';
import { PAYEE_ACCOUNT } from './budget-lines';
import { runKinds, runStatuses } from './enums';

/** Payments that go to the bank in one file. It approves nothing: its money is that of approved expenses. */
export const paymentRun = defineRecord({
  name: 'paymentRun',
  label: '付款批次',
  service: 'PaymentRun',
  permission: 'Pages.PaymentRun',
  codePrefix: 'FK',
  tenantWide: true,
  readOnly: true,
  fields: {
    caption: f.text('名称', { required: true, maxLength: 300 }),
    kind: f.choice('类型', runKinds, { required: true }),
    status: f.choice('状态', runStatuses, { lifecycle: true, default: 'Prepared' }),
    accountId: f.ref('付款账户', bankAccount, { required: true }),
    totalMoney: f.money('金额'),
    paidMoney: f.money('已付'),
    paymentCount: f.integer('笔数', { default: 0 }),
    /** Those with no result yet, and those that failed or bounced and have gone nowhere since. */
    openCount: f.integer('待登记结果', { default: 0 }),
    failedCount: f.integer('待重付', { default: 0 }),
    downloadTime: f.instant('首次下载银行文件'),
    projectId: f.ref('项目', project),
    serviceType: dictionaryField('服务类型', 'ServiceType'),
    budgetItemId: f.text('预算项', { internal: true }),
    /** The run whose approval a later one draws on. */
    originId: f.ref('原批次', 'paymentRun'),
    /** What one must hold besides to see it. */
    payeePermission: f.text('查看名单的权限', { internal: true }),
  },
  title: 'caption',
  // Totals would count a retry's money twice.
  amount: 'paidMoney',
  filters: { status: 'equals', kind: 'equals', projectId: 'equals', originId: 'equals' },
  customFilters: { isToDo: f.boolean('待发出或待登记结果'), hasFailures: f.boolean('有待重付的') },
});

/** Another account for a payment that failed. A second person confirms it, and the amount is not asked again. */
export const payeeCorrection = defineRecord({
  name: 'payeeCorrection',
  label: '收款账户更正',
  service: 'PayeeCorrection',
  permission: 'Pages.PayeeCorrection',
  readOnly: true,
  fields: {
    paymentCode: f.text('付款编号', { required: true }),
    paymentRunId: f.ref('付款批次', paymentRun, { required: true }),
    payeeName: f.text('户名', { required: true }),
    payeeBankName: f.text('开户行'),
    payeeBankAccount: f.text('账号', { required: true, ...PAYEE_ACCOUNT }),
    previousName: f.text('原户名'),
    previousBankName: f.text('原开户行'),
    previousBankAccount: f.text('原账号', PAYEE_ACCOUNT),
    reason: f.longText('依据', { required: true, hint: '如：已与监护人电话核实' }),
  },
  title: 'payeeName',
  search: ['paymentCode'],
  filters: { paymentRunId: 'equals' },
  approval: {
    matterType: 'PayeeCorrection',
    codePrefix: 'GZ',
    drafts: 'shared',
    defaultFlow: ['秘书长'],
    summary: ['paymentRunId'],
  },
});
