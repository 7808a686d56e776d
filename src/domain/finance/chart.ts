// The chart of 《民间非营利组织会计制度》 (财会〔2024〕25号). "Account" means a bank's here, so these are subjects (科目).

export const ACCOUNTING = { permission: 'Pages.Books' } as const;

export const subjects = {
  '1001': '现金',
  '1002': '银行存款',
  '1009': '其他货币资金',
  '1101': '短期投资',
  '1102': '短期投资跌价准备',
  '1111': '应收票据',
  '1121': '应收账款',
  '1122': '其他应收款',
  '1131': '坏账准备',
  '1141': '预付账款',
  '1201': '存货',
  '1202': '存货跌价准备',
  '1301': '待摊费用',
  '1401': '长期股权投资',
  '1402': '长期债权投资',
  '1403': '其他长期投资',
  '1421': '长期投资减值准备',
  '1501': '固定资产',
  '1502': '累计折旧',
  '1505': '在建工程',
  '1506': '文物资源',
  '1509': '固定资产清理',
  '1601': '无形资产',
  '1602': '累计摊销',
  '1701': '长期待摊费用',
  '1801': '受托代理资产',
  '2101': '短期借款',
  '2201': '应付票据',
  '2202': '应付账款',
  '2203': '预收账款',
  '2204': '应付职工薪酬',
  '2206': '应交税费',
  '2209': '其他应付款',
  '2301': '预提费用',
  '2501': '长期借款',
  '2502': '长期应付款',
  '2503': '预计负债',
  '2601': '受托代理负债',
  '3101': '非限定性净资产',
  '3102': '限定性净资产',
  '3201': '以前年度净资产调整',
  '4101': '捐赠收入',
  '4201': '会费收入',
  '4301': '提供服务收入',
  '4401': '政府补助收入',
  '4501': '商品销售收入',
  '4601': '投资收益',
  '4701': '总部拨款收入',
  '4901': '其他收入',
  '5101': '业务活动成本',
  '5201': '税金及附加',
  '5301': '管理费用',
  '5401': '筹资费用',
  '5501': '资产减值损失',
  '5601': '所得税费用',
  '5901': '其他费用',
} as const;
export type Subject = keyof typeof subjects;

export const SUBJECTS = Object.keys(subjects) as Subject[];
export const subjectLabel = (subject: Subject): string => `${subject} ${subjects[subject]}`;

export const CASH_SUBJECTS: Subject[] = ['1001', '1002', '1009'];
/** They equal the accounts and the stock, so only records move them. */
export const LEDGER_SUBJECTS: Subject[] = [...CASH_SUBJECTS, '1101', '1201'];
/** From this subject on, a year's balance is closed to net assets. */
export const FIRST_CLOSED: Subject = '3201';
export const netAssetsOf = (isRestricted: boolean): Subject => (isRestricted ? '3102' : '3101');

/** The rows of the cash flow statement, in its order. The name of an inflow ends in `In`. */
export const cashFlows = {
  GiftsIn: '接受捐赠收到的现金',
  DuesIn: '收取会费收到的现金',
  ServicesIn: '提供服务收到的现金',
  SalesIn: '销售商品收到的现金',
  SubsidiesIn: '政府补助收到的现金',
  OtherIn: '收到的其他与业务活动有关的现金',
  Grants: '提供捐赠或者资助支付的现金',
  Staff: '支付给员工以及为员工支付的现金',
  Purchases: '购买商品、接受服务支付的现金',
  Taxes: '各项税费支付的现金',
  Other: '支付的其他与业务活动有关的现金',
  DivestedIn: '收回投资所收到的现金',
  YieldIn: '取得投资收益所收到的现金',
  DisposalsIn: '处置固定资产、无形资产和其他非流动资产所收回的现金',
  OtherInvestingIn: '收到的其他与投资活动有关的现金',
  Assets: '购建固定资产、无形资产和其他非流动资产所支付的现金',
  Invested: '对外投资所支付的现金',
  OtherInvesting: '支付的其他与投资活动有关的现金',
  LoansIn: '借款所收到的现金',
  OtherFinancingIn: '收到的其他与筹资活动有关的现金',
  Repaid: '偿还借款所支付的现金',
  Interest: '偿付利息所支付的现金',
  OtherFinancing: '支付的其他与筹资活动有关的现金',
} as const;
export type CashFlow = keyof typeof cashFlows;
export const isInflow = (flow: CashFlow): boolean => flow.endsWith('In');

/** In the order of their numbers within a day. */
export const voucherKinds = { Opening: '期初', Ordinary: '记账', Closing: '年末结转' } as const;
export type VoucherKind = keyof typeof voucherKinds;
