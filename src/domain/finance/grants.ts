import { z } from 'zod';
import { organizationUnit } from '@/domain/identity/organization-unit';
import { OVERRUN } from '../approval/overrun';
import { BY_NAMES, REMARK } from '../projects/filing';
import { project } from '../projects/project';
import { callsOf } from '../records/calls';
import { defineRecord } from '../records/declaration';
import { f } from '../records/fields';
import { defineLines, linesField } from '../records/lines';
import { appCall } from '../wire/call';
import { listOf, uuid } from '../wire/params';
import { lineMoney, MONEY, ON_BUDGET_ITEM, PAYEE_ACCOUNT } from './budget-lines';
import { balanceHandlings, settlementStatuses } from './enums';

const FOLLOWING = { computed: true, virtual: true, unsigned: true } as const;

export const capitalApplyItem = defineLines({
  name: 'capitalApplyItem',
  label: '用款明细',
  of: 'capitalApply',
  fields: { ...ON_BUDGET_ITEM, ...MONEY },
  title: 'itemName',
  amount: lineMoney,
});

/** A request for an instalment. It holds budget from its submission, and is not yet spending. */
export const capitalApply = defineRecord({
  name: 'capitalApply',
  label: '用款申请',
  service: 'PartnerCapitalApply',
  permission: 'Pages.PartnerCapitalApply',
  addressedTo: 'organizationUnitId',
  fields: {
    displayName: f.text('标题', { required: true }),
    projectId: f.ref('项目', project, { required: true }),
    isInternal: f.boolean('内部项目', { computed: true }),
    organizationUnitId: f.ref('用款机构', organizationUnit, { hint: '由参与的伙伴用款时选择' }),
    applyDate: f.date('申请日期', { required: true, default: 'today' }),
    installmentNo: f.integer('期次', { min: 1, hint: '不填则按顺序编号' }),
    items: linesField('用款明细', capitalApplyItem, { required: true }),
    totalMoney: f.money('合计', { computed: true }),
    purpose: f.longText('用途', { required: true }),
    payeeName: f.text('户名', { computed: true }),
    payeeBankName: f.text('开户行', { computed: true }),
    payeeBankAccount: f.text('账号', { computed: true, ...PAYEE_ACCOUNT }),
    /** The fund that was to pay when it was submitted. No reference, since a fund's name may name its donor. */
    signedFundId: f.text('资金来源', { computed: true, internal: true }),
    overrideReason: f.longText('特批理由', { incidental: true, hint: '上一期未结算或有报告逾期时，填写后才能提交' }),
    paidMoney: f.money('已拨', FOLLOWING),
    settlementStatus: f.choice('结算状态', settlementStatuses, FOLLOWING),
    ...OVERRUN,
    ...REMARK,
  },
  title: 'displayName',
  amount: 'totalMoney',
  filters: {
    displayName: 'contains',
    projectId: 'equals',
    isInternal: 'equals',
    applyDate: { from: 'startDate', to: 'endDate' },
  },
  customFilters: { ...BY_NAMES, lacksExpense: f.boolean('还没有支出') },
  approval: {
    matterType: 'PartnerCapitalApply',
    codePrefix: 'YK',
    drafts: 'author',
    defaultFlow: ['项目官员', '秘书长'],
    summary: ['projectId', 'organizationUnitId'],
  },
});

export const settlementDetail = defineLines({
  name: 'settlementDetail',
  label: '结算明细',
  of: 'settlement',
  fields: {
    ...ON_BUDGET_ITEM,
    date: f.date('日期'),
    summary: f.text('摘要'),
    ...MONEY,
    invoiceNo: f.text('票号', { identifier: true, maxLength: 64 }),
  },
  title: 'itemName',
  amount: lineMoney,
});

/** What an instalment was spent on: paid + carried in − spent = the balance, which is refunded, carried or topped up. */
export const settlement = defineRecord({
  name: 'settlement',
  label: '用款结算',
  service: 'PartnerCapitalApplySettlement',
  permission: 'Pages.PartnerCapitalApplySettlement',
  addressedTo: 'organizationUnitId',
  fields: {
    displayName: f.text('标题', { required: true }),
    partnerCapitalApplyId: f.ref('用款申请', capitalApply),
    /** That of the application. Given with none, it settles what the partner held at the cut-over or has carried over. */
    projectId: f.ref('项目', project),
    isInternal: f.boolean('内部项目', { computed: true }),
    organizationUnitId: f.ref('用款机构', organizationUnit, { computed: true }),
    startDate: f.date('期间开始', { required: true }),
    endDate: f.date('期间结束', { required: true }),
    details: linesField('结算明细', settlementDetail),
    paidMoney: f.money('本期拨款', { computed: true }),
    carriedInMoney: f.money('上期结转', { computed: true }),
    spentMoney: f.money('实支', { computed: true }),
    balanceMoney: f.money('结余', { computed: true }),
    uncoveredMoney: f.money('还没有补付', { ...FOLLOWING, internal: true }),
    balanceHandling: f.choice('结余处理', balanceHandlings, { required: true }),
    /** Its place among the recipient's settlements on the project, each of which carries into the next. */
    sequence: f.integer('顺序', { computed: true, internal: true }),
    ...REMARK,
  },
  title: 'displayName',
  amount: 'spentMoney',
  filters: { displayName: 'contains', projectId: 'equals', isInternal: 'equals', partnerCapitalApplyId: 'equals' },
  customFilters: { ...BY_NAMES, startDate: f.date('不早于'), endDate: f.date('不晚于') },
  approval: {
    matterType: 'PartnerCapitalApplySettlement',
    codePrefix: 'JS',
    drafts: 'author',
    defaultFlow: ['项目官员', '财务'],
    summary: ['projectId', 'balanceHandling'],
  },
});

export const getUnsettled = appCall(capitalApply.service)(
  'GET',
  'GetAllApprovedUnSettlementList',
  z.object({ projectId: uuid.optional(), isInternal: z.boolean().optional() }),
  listOf(callsOf(capitalApply).get.output),
);

/** What a settlement of this application, or of the project with none, has to account for. */
export const getSettlementBasis = appCall(settlement.service)(
  'GET',
  'GetBasis',
  z.object({ partnerCapitalApplyId: uuid.optional(), projectId: uuid.optional() }),
  z.object({ projectId: z.string(), paidMoney: z.number(), carriedInMoney: z.number() }),
);

/** Drafts an expense for a settlement's `uncoveredMoney`. */
export const draftTopUp = appCall(settlement.service)('POST', 'DraftTopUp', z.object({ id: uuid }), z.null());

/** An application for the next instalment of the project's payment plan. Null if the plan has no more. */
export const getNextInstalment = appCall(capitalApply.service)(
  'GET',
  'GetNextInstalment',
  z.object({ projectId: uuid }),
  z
    .object({
      displayName: z.string(),
      installmentNo: z.int(),
      purpose: z.string(),
      items: z.array(z.object({ budgetItemId: z.string(), money: z.number() })),
    })
    .nullable(),
);
