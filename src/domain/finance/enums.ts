export const paymentMethods = { Cash: '现金', Transfer: '转账', Material: '物资' } as const;
export const capitalProperties = { NonFinite: '非限定性', Finite: '限定性' } as const;
export const currencies = { RMB: '人民币' } as const;
export const donatorTypes = { Person: '个人', Organization: '单位' } as const;
export const receiptStatuses = { NotIssued: '未开', Issued: '已开', Waived: '放弃', Voided: '作废' } as const;
export const incomeCategories = {
  Interest: '利息',
  Investment: '投资收益',
  Government: '政府补助',
  Service: '提供服务',
  Other: '其他',
} as const;
export const accountKinds = {
  Bank: '银行账户',
  Cash: '现金',
  Investment: '投资账户',
  Platform: '收款平台',
  Owed: '应付未付',
} as const;
export const fundKinds = { Unrestricted: '非限定性', General: '一般限定性', Restricted: '限定性' } as const;
export const expenseTypes = {
  BusinessActivityCost: '业务活动成本',
  ManagementCost: '管理费用',
  FundraisingCost: '筹资费用',
  Tax: '税金及附加',
  Impairment: '资产减值损失',
  IncomeTax: '所得税费用',
  OtherCost: '其他费用',
} as const;
export type ExpenseType = keyof typeof expenseTypes;
export const payeeKinds = { Apply: '用款申请', Self: '本机构人员', Other: '其他收款方' } as const;
export const balanceHandlings = { Refund: '退回', CarryOver: '结转', TopUp: '补付', Even: '无结余' } as const;
export const settlementStatuses = {
  Unpaid: '待拨款',
  Unsettled: '待结算',
  Settling: '结算中',
  Settled: '已结算',
} as const;
export const changeStatuses = {
  Draft: '未提交',
  Reviewing: '审批中',
  Returned: '已退回',
  Applied: '已生效',
  Rejected: '已拒绝',
  Cancelled: '已取消',
} as const;
export type ChangeStatus = keyof typeof changeStatuses;

/** Why an entry of the ledger was made. One that reverses another has the same kind and the opposite sign. */
export const entryKinds = {
  Opening: '期初',
  Donation: '捐赠收入',
  OtherIncome: '其他收入',
  Expense: '支出',
  Purchase: '采购物资',
  Refund: '退款',
  PriorRefund: '以前年度退款',
  Resettled: '结算调整',
  Transfer: '内部转账',
  Stocking: '物资入库',
  Issue: '物资出库',
  Release: '解除限定',
  PaidEarlier: '启用前已付',
  HeldEarlier: '启用前未结算',
  SettledEarlier: '启用前已结算',
} as const;
export type EntryKind = keyof typeof entryKinds;

/** Where an entry's amount lies. `Book` moves no asset: a fund's opening share or its release, a note of the past, or a move between budget lines. */
export const places = { Account: '账户', Awaiting: '待入库物资', Stock: '库存', Book: '账面' } as const;
export type Place = keyof typeof places;

export const receiptBatchStatuses = {
  Prepared: '待导出',
  Listed: '开票中',
  PartlyIssued: '部分已开',
  Issued: '已开完',
  Cancelled: '已取消',
} as const;

export const runKinds = {
  Expenses: '支出',
  People: '发给受益人',
  Payroll: '实发工资',
  Withheld: '代扣代缴',
  Retry: '重付',
} as const;
export const runStatuses = {
  Prepared: '待发出',
  Sent: '已交银行',
  PartlyPaid: '部分已付',
  Done: '已完成',
  Cancelled: '已取消',
} as const;
export const paymentStatuses = {
  Waiting: '待发出',
  Sent: '已交银行',
  Paid: '已付',
  Failed: '失败',
  Bounced: '退汇',
  Resent: '已转入重付',
  Dropped: '不再支付',
} as const;
export type PaymentStatus = keyof typeof paymentStatuses;
