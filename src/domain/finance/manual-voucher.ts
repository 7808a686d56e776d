import { project } from '@/domain/projects/project';
import { department } from '../approval/department';
import { OVERRUN } from '../approval/overrun';
import { REMARK } from '../projects/filing';
import { defineRecord } from '../records/declaration';
import { f } from '../records/fields';
import { defineLines, linesField } from '../records/lines';
import { lineMoney, MONEY } from './budget-lines';
import { cashFlows, LEDGER_SUBJECTS, subjectLabel, SUBJECTS, type Subject } from './chart';
import { fixedAsset } from './fixed-asset';
import { fund } from './fund';

const byHand = Object.fromEntries(
  SUBJECTS.filter((subject) => !LEDGER_SUBJECTS.includes(subject)).map((subject) => [subject, subjectLabel(subject)]),
) as Record<Subject, string>;

/** One debit and its credit, so a voucher always balances. */
export const manualVoucherItem = defineLines({
  name: 'manualVoucherItem',
  label: '分录',
  of: 'manualVoucher',
  fields: {
    debit: f.choice('借方科目', byHand, { required: true }),
    credit: f.choice('贷方科目', byHand, { required: true }),
    ...MONEY,
    projectId: f.ref('项目', project),
    departmentId: f.ref('部门', department),
    counterparty: f.text('往来单位'),
    assetId: f.ref('固定资产', fixedAsset),
  },
  title: 'counterparty',
  amount: lineMoney,
});

/** What no other record can say: an accrual, depreciation, a correction between subjects. It moves no money. */
export const manualVoucher = defineRecord({
  name: 'manualVoucher',
  label: '手工凭证',
  service: 'ManualVoucher',
  permission: 'Pages.ManualVoucher',
  fields: {
    summary: f.text('摘要', { required: true }),
    date: f.date('日期', { required: true, default: 'today' }),
    fundId: f.ref('资金', fund, { hint: '不选则记在非限定性资金' }),
    reversesNextMonth: f.boolean('下月 1 日自动冲回', { hint: '用于预提：以后付款时照常登记支出，不会重复' }),
    isOpening: f.boolean('期初余额', { hint: '启用之前就有的固定资产、应收和应付' }),
    fromFlow: f.choice('现金流量原列在', cashFlows, { hint: '这笔钱已经收付、要改列项目时才填' }),
    toFlow: f.choice('现金流量改列到', cashFlows),
    items: linesField('分录', manualVoucherItem, { required: true }),
    totalMoney: f.money('金额', { computed: true }),
    ...OVERRUN,
    ...REMARK,
  },
  title: 'summary',
  amount: 'totalMoney',
  filters: { date: { from: 'startDate', to: 'endDate' }, fundId: 'equals' },
  approval: {
    matterType: 'ManualVoucher',
    codePrefix: 'PZ',
    drafts: 'shared',
    defaultFlow: ['秘书长'],
    summary: ['date', 'fundId'],
  },
});

/** Moves a restricted fund's money to the unrestricted one. */
export const release = defineRecord({
  name: 'release',
  label: '解除限定',
  service: 'FundRelease',
  permission: 'Pages.FundRelease',
  fields: {
    reason: f.text('依据', { required: true, hint: '如：捐赠人 12 月 15 日来函同意' }),
    fundId: f.ref('资金', fund, { required: true, among: 'Restricted' }),
    ...MONEY,
    date: f.date('日期', { required: true, default: 'today' }),
    ...REMARK,
  },
  title: 'reason',
  amount: 'money',
  filters: { date: { from: 'startDate', to: 'endDate' }, fundId: 'equals' },
  approval: {
    matterType: 'FundRelease',
    codePrefix: 'XD',
    drafts: 'shared',
    defaultFlow: ['秘书长'],
    summary: ['fundId', 'date'],
  },
});
