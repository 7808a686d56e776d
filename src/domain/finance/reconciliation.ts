import { z } from 'zod';
import { typed } from '@/domain/records/calls';
import { f } from '@/domain/records/fields';
import { fieldsShape } from '@/domain/records/schemas';
import { appCall, fileCall } from '@/domain/wire/call';
import { byUuid, bulkOutcome, enumOf, listOf, MAX_SELECTION, pageOf, paging, uuid } from '@/domain/wire/params';
import { expenseTypes } from './enums';
import { entryPage } from './ledger';
import { RECONCILIATION } from './reconciliation-page';
import { statementColumns } from './statement-columns';

export const matchKinds = {
  Serial: '流水号相同',
  AmountDate: '金额和日期相符',
  Hand: '手工确认',
  Drafted: '由流水生成',
} as const;
export type MatchKind = keyof typeof matchKinds;

export const incomeColumns = {
  Donation: '捐赠收入',
  OtherIncome: '其他收入',
  Refund: '退款',
  TransferIn: '内部转入',
} as const;
export const expenseColumns = { ...expenseTypes, TransferOut: '内部转出' } as const;

const money = z.number();
const text = z.string().nullable();
const { skipCount, maxResultCount } = paging(1000);

const figure = z.object({ count: z.int(), money });
const figures = z.object({ ...figure.shape, columns: z.record(z.string(), figure) });

const reportQuery = z.object({
  year: z.int().min(1900, '年度应在 1900 到 2199 之间').max(2199, '年度应在 1900 到 2199 之间').optional(),
  bankAccount: z.string().max(64).optional().describe("An account's number. Left out, every account but cash"),
  month: z.int().min(1).max(12).optional().describe('Narrows `rows`'),
  column: enumOf({ ...incomeColumns, ...expenseColumns })
    .optional()
    .describe('Narrows `rows`'),
  skipCount,
  maxResultCount,
});
export type BankReportQuery = z.output<typeof reportQuery>;

const bankReport = z.object({
  year: z.int(),
  opening: money,
  /** The part of `opening` that was entered as an account's opening balance in this year. */
  broughtIn: money,
  in: money,
  out: money,
  closing: money,
  total: figures,
  months: z.array(figures.extend({ month: z.int(), closing: money })),
  rows: entryPage,
});
export type BankReport = z.output<typeof bankReport>;

const unpaid = figure.extend({
  items: z.array(z.object({ id: z.string(), code: text, payeeName: text, dueDate: z.string(), money })),
});

/** A line of a statement, or what one record has booked on the account. Out is negative. */
const item = z.object({
  id: z.string(),
  date: z.string(),
  money,
  counterparty: text,
  summary: text,
  serialNo: text,
  /** Of a record. */
  service: text,
  code: text,
  /** The record to open. It differs from `id` for one payment of a run. */
  recordId: z.string().optional(),
});
export type ReconciledItem = z.output<typeof item>;

const openItem = item.extend({
  /** It is matched, to something dated after the day asked about or after that day's month was closed. */
  clearsLater: z.boolean(),
  /** A donation that was drafted from this line and is not yet approved. */
  draft: z.object({ id: z.string(), code: text }).nullable(),
  /** The likeliest record for a line, which only a person can confirm. */
  suggestion: item.extend({ hasOtherName: z.boolean() }).nullable(),
});
export type OpenItem = z.output<typeof openItem>;

const reconciliation = z.object({
  date: z.string(),
  /** The day is in a closed month, so its figures no longer change. */
  isClosed: z.boolean(),
  /** The period that the imported statements cover, up to the end of the day's month. */
  period: z.object({ startDate: z.string(), endDate: z.string() }).nullable(),
  statementBalance: money.nullable(),
  receiptsInTransit: figure,
  paymentsInTransit: figure,
  adjustedStatement: money.nullable(),
  bookBalance: money,
  unbookedCredits: figure,
  unbookedDebits: figure,
  adjustedBooks: money,
  /** `adjustedStatement` less `adjustedBooks`. It is `openingGap` plus `missingLines`. */
  difference: money.nullable(),
  bookOpening: money,
  /** Null where the statements print no balance. */
  openingGap: money.nullable(),
  missingLines: money.nullable(),
  matchCount: z.int(),
  /** Booked on no account, and so never matched. */
  unassignedMoney: money,
});
export type Reconciliation = z.output<typeof reconciliation>;

const statementReport = z.object({
  imported: z.boolean(),
  /** A file of this name, with these lines, is there already. */
  isRepeat: z.boolean(),
  rowCount: z.int(),
  newCount: z.int(),
  existCount: z.int(),
  /** Those among `existCount` whose direction the file corrects. */
  correctedCount: z.int(),
  matchedCount: z.int(),
  totals: z.object({ in: money, out: money, neutral: money }),
  closingBalance: money.nullable(),
  sample: z.array(item),
  problems: z.array(z.object({ rowNo: z.int(), message: z.string() })),
  warnings: z.array(z.string()),
  sheet: z.string(),
  sheets: z.array(z.string()),
  columns: z.array(z.object({ header: z.string(), example: z.string(), column: enumOf(statementColumns).nullable() })),
  missingColumns: z.array(enumOf(statementColumns)),
});
export type StatementReport = z.output<typeof statementReport>;

const statementOptions = z.object({
  accountId: uuid,
  preview: z.boolean().optional(),
  sheet: z.string().optional(),
  mapping: z
    .array(z.string())
    .optional()
    .describe('`column:name` pairs, columns from 0. An import remembers them for the account'),
});
export type StatementOptions = z.output<typeof statementOptions>;

const statementInfo = z.object({
  id: z.string(),
  fileName: z.string(),
  startDate: z.string(),
  endDate: z.string(),
  lineCount: z.int(),
  /** It counts in a closed month, and cannot be deleted. */
  isFrozen: z.boolean(),
  userName: z.string(),
  time: z.string(),
});
export type StatementInfo = z.output<typeof statementInfo>;

const match = z.object({
  id: z.string(),
  kind: enumOf(matchKinds),
  /** It counts in a closed month, and cannot be cancelled. */
  isFrozen: z.boolean(),
  userName: z.string(),
  /** The first fifty of each side. */
  lines: z.array(item),
  records: z.array(item),
  lineCount: z.int(),
  recordCount: z.int(),
});
export type MatchInfo = z.output<typeof match>;

const AS_OF = { accountId: uuid, ...fieldsShape({ date: f.date('对账日期') }) };
interface AsOf {
  accountId: string;
  date?: string | null;
}
const FINDING = { keyword: z.string().max(200).optional(), skipCount, maxResultCount };
export interface Finding {
  keyword?: string;
  skipCount?: number;
  maxResultCount?: number;
}
export type OpenQuery = AsOf & Finding & { side: 'Statement' | 'Books'; direction?: 'In' | 'Out' };

const call = appCall(RECONCILIATION.service);
const ids = z.array(uuid).max(MAX_SELECTION, `一次最多选择 ${MAX_SELECTION} 条`);

export const reconciliationCalls = {
  getIncomeReport: call('GET', 'GetBankReconciliationIncomeReport', reportQuery, bankReport),
  getExpenseReport: call('GET', 'GetBankReconciliationExpenseReport', reportQuery, bankReport.extend({ unpaid })),
  getAccounts: call(
    'GET',
    'GetAccounts',
    z.object({}),
    listOf(z.object({ id: z.string(), name: z.string(), accountNo: z.string(), hasStatement: z.boolean() })),
  ),
  /** `date` is the last day of the statements if left out, or the first open day if later work counts from there. `statementBalance` is for those that print none. */
  get: call(
    'GET',
    'GetReconciliation',
    typed<AsOf & { statementBalance?: number | string | null }>(
      z.object({ ...AS_OF, ...fieldsShape({ statementBalance: f.money('对账单余额') }) }),
    ),
    reconciliation,
  ),
  getOpenItems: call(
    'GET',
    'GetOpenItems',
    typed<OpenQuery>(
      z.object({
        ...AS_OF,
        ...FINDING,
        maxResultCount: paging(MAX_SELECTION).maxResultCount,
        side: z.enum(['Statement', 'Books']),
        direction: z.enum(['In', 'Out']).optional(),
      }),
    ),
    pageOf(openItem),
  ),
  getMatches: call('GET', 'GetMatches', z.object({ accountId: uuid, ...FINDING }), pageOf(match)),
  importStatement: fileCall(RECONCILIATION.service)('POST', 'ImportStatement', statementOptions, statementReport),
  getStatements: call('GET', 'GetStatements', z.object({ accountId: uuid }), listOf(statementInfo)),
  deleteStatement: call('DELETE', 'DeleteStatement', byUuid, z.null()),
  autoMatch: call('POST', 'AutoMatch', z.object({ accountId: uuid }), z.object({ matchedCount: z.int() })),
  /** Any lines with any records, so long as the two sides add up to the same. */
  match: call('POST', 'Match', z.object({ accountId: uuid, lineIds: ids, recordIds: ids }), z.null()),
  /** Each line with its one record, on its own. The outcome goes by the line's id. */
  matchEach: call(
    'POST',
    'MatchEach',
    z.object({
      accountId: uuid,
      pairs: z
        .array(z.object({ lineId: uuid, recordId: uuid }))
        .min(1)
        .max(100, '一次最多 100 笔'),
    }),
    bulkOutcome,
  ),
  unmatch: call('POST', 'Unmatch', byUuid, z.null()),
  /** With no `lineIds`, every unmatched receipt up to `date` that no record resembles. */
  draftDonations: call(
    'POST',
    'DraftDonations',
    typed<AsOf & { lineIds?: string[]; skipDoubtful?: boolean }>(
      z.object({
        ...AS_OF,
        lineIds: ids.optional(),
        skipDoubtful: z.boolean().optional().describe('With `lineIds`: still leave out what may be no new gift'),
      }),
    ),
    z.object({ ids: z.array(z.string()), skipped: z.array(z.string()) }),
  ),
};
