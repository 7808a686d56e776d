/** What a column of a bank, Alipay or WeChat statement can hold. */
export const statementColumns = {
  date: '日期',
  time: '时间',
  income: '收入金额',
  outgo: '支出金额',
  amount: '金额（收支在同一列）',
  direction: '收支方向',
  balance: '余额',
  serialNo: '流水号',
  counterparty: '对方户名',
  payer: '付款人',
  payee: '收款人',
  kind: '交易类型',
  summary: '摘要',
  remark: '附言',
  status: '交易状态',
  refund: '退款金额',
  fee: '手续费',
  currency: '币种',
} as const;
export type StatementColumn = keyof typeof statementColumns;

/** A person's choices, by heading. An empty one ignores the column. */
export type HeadingChoices = Record<string, StatementColumn | ''>;
