import { z } from 'zod';
import { appCall, download, noInput } from '../wire/call';
import { enumOf, listOf, pageOf, paging, uuid } from '../wire/params';
import { cashFlows, subjects, voucherKinds } from './chart';

export const statementNames = { Balance: '资产负债表', Activity: '业务活动表', CashFlow: '现金流量表' } as const;
export type StatementName = keyof typeof statementNames;

/** Which of a period's lines are meant. Only `Book`, the 明细账, has the year-end closing. */
export const lineParts = { Opening: '期初余额', Moves: '发生额', Balance: '期末余额', Book: '明细账' } as const;

const [YEAR_ERROR, MONTH_ERROR] = [{ error: '年度应在 1900 到 2199 之间' }, { error: '月份应在 1 到 12 之间' }];
const month = z.int(MONTH_ERROR).min(1, MONTH_ERROR).max(12, MONTH_ERROR).optional();
const period = {
  /** This year if left out. */
  year: z.int(YEAR_ERROR).min(1900, YEAR_ERROR).max(2199, YEAR_ERROR).optional(),
  /** The whole year if left out. */
  month,
};
export type Period = Partial<Record<keyof typeof period, number>> & { isYearToDate?: boolean };

const text = z.string().nullable();
const subject = enumOf(subjects);
const { skipCount, maxResultCount } = paging(1000);

/** The lines behind a figure. */
const lineQuery = z.object({
  ...period,
  /** From January to `month`. */
  isYearToDate: z.boolean().optional(),
  part: enumOf(lineParts).optional(),
  subjects: z.array(subject).max(100).optional(),
  /** With these, a debit is cash in and a credit is cash out. */
  flows: z.array(enumOf(cashFlows)).max(100).optional(),
  isRestricted: z.boolean().optional(),
  isDebit: z.boolean().optional(),
  fundId: uuid.optional(),
  projectId: uuid.optional(),
});
export type LineQuery = z.output<typeof lineQuery>;

export const sidesOf = ({ flows }: LineQuery): [debit: string, credit: string] =>
  flows ? ['流入', '流出'] : ['借方', '贷方'];

export const numberOf = (no: number | null): string => (no === null ? '待编号' : `记-${no}`);

const line = z.object({
  id: z.string(),
  voucherId: z.string(),
  date: z.string(),
  /** Given when its month is closed. */
  no: z.number().nullable(),
  /** Of the record that heads its voucher. */
  code: text,
  summary: z.string(),
  subject,
  isRestricted: z.boolean(),
  /** One is null. A reversal is negative, on the side of what it undoes. */
  debit: z.number().nullable(),
  credit: z.number().nullable(),
  flow: enumOf(cashFlows).nullable(),
  accountId: text,
  accountName: text,
  fundName: text,
  projectName: text,
  counterparty: text,
});
export type VoucherLine = z.output<typeof line>;

const linePage = z.object({
  totalCount: z.number(),
  items: z.array(line.extend({ balance: z.number() })),
  /** Of a `Book` or, for an auditor, the sum of the lines of other years. Credit balances are negative. */
  opening: z.number(),
  debit: z.number(),
  credit: z.number(),
});
export type LinePage = z.output<typeof linePage>;

const source = z.object({ service: z.string(), id: z.string(), code: text });
export const voucher = z.object({
  id: z.string(),
  date: z.string(),
  no: z.number().nullable(),
  /** Its number in the accountant's own books. */
  exportedNo: z.number().nullable(),
  kind: enumOf(voucherKinds),
  isReversal: z.boolean(),
  summary: z.string(),
  money: z.number(),
  source,
});
export type Voucher = z.output<typeof voucher>;

const wholeVoucher = voucher.extend({
  lines: z.array(line),
  /** The records that it books. `sources` has the first hundred. */
  sourceCount: z.number(),
  sources: z.array(source),
});
export type WholeVoucher = z.output<typeof wholeVoucher>;

const balances = { opening: z.number(), debit: z.number(), credit: z.number(), closing: z.number() };
const trialRow = z.object({ code: subject, name: z.string(), ...balances });
export type TrialRow = z.output<typeof trialRow>;
const generalRow = trialRow.extend({ month: z.number() });
export type GeneralRow = z.output<typeof generalRow>;

const statement = z.object({
  title: z.string(),
  /** Its number among the official forms. */
  form: z.string(),
  period: z.string(),
  columns: z.array(z.object({ group: text, label: z.string() })),
  rows: z.array(
    z.object({
      label: z.string(),
      style: z.enum(['Heading', 'Item', 'Part', 'Total']),
      /** One for each column, and none under a heading. */
      figures: z.array(z.object({ money: z.number(), lines: lineQuery })),
    }),
  ),
});
export type Statement = z.output<typeof statement>;

const policy = z.object({ grantsAsAdvances: z.boolean() });
const call = appCall('Books');

export const booksCalls = {
  /** One row for each subject in use, before the year's closing. Credit balances are negative. */
  getTrialBalance: call('GET', 'GetTrialBalance', z.object(period), listOf(trialRow)),
  /** Each subject's months, with the closing. One that did not move has a row for the last month. */
  getGeneralLedger: call('GET', 'GetGeneralLedger', z.object(period), listOf(generalRow)),
  getLines: call('GET', 'GetLines', lineQuery.extend({ skipCount, maxResultCount }), linePage),
  exportLines: call('POST', 'ExportLines', lineQuery, download),
  getVouchers: call(
    'GET',
    'GetVouchers',
    z.object({ ...period, keyword: z.string().max(100).optional(), skipCount, maxResultCount }),
    pageOf(voucher),
  ),
  getVoucher: call('GET', 'GetVoucher', z.object({ id: uuid }), wholeVoucher),
  getStatement: call('GET', 'GetStatement', z.object({ ...period, name: enumOf(statementNames) }), statement),
  /** The three statements, the trial balance and the general ledger. */
  export: call('POST', 'Export', z.object(period), download),
  getPolicy: call('GET', 'GetPolicy', noInput, policy),
  /** For projects that have yet to be paid a grant. The others keep their method. */
  setPolicy: call('POST', 'SetPolicy', policy, z.null()),
};
