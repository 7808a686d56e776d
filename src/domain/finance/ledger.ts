import { z } from 'zod';
import { project } from '@/domain/projects/project';
import { typed } from '../records/calls';
import type { Declaration } from '../records/declaration';
import { f, type ValueOf } from '../records/fields';
import { fieldsShape } from '../records/schemas';
import { checkpointLine } from '../upkeep/checkpoints';
import { readMonth } from '../values/dates';
import { appCall, download, noInput } from '../wire/call';
import { enumOf, listOf, pageOf, paging, type Paging } from '../wire/params';
import { bankAccount } from './account';
import { entryKinds, expenseTypes, places } from './enums';
import { fund } from './fund';

export const BOOKS = { permission: 'Pages.FinanceManage' } as const;

/** The sets of entries that the reports' figures sum. */
export const entryGroups = {
  Income: '收入',
  Spending: '费用',
  Prior: '以前年度的退款和更正',
  Paid: '项目已付',
  Refunds: '退款',
  In: '账户收入',
  Out: '账户支出',
} as const;

export const entryFilters = {
  startDate: f.date('开始日期'),
  endDate: f.date('结束日期'),
  group: f.choice('范围', entryGroups),
  kind: f.choice('类型', entryKinds),
  expenseType: f.choice('费用类别', expenseTypes),
  place: f.choice('存放', places),
  accountId: f.ref('账户', bankAccount),
  fundId: f.ref('资金', fund),
  projectId: f.ref('项目', project),
  keyword: f.text('关键词'),
};

/** The ledger is no record, but its list is filtered like one's. */
export const ledger: Declaration = {
  name: 'ledger',
  label: '明细账',
  service: 'Ledger',
  ...BOOKS,
  fields: {},
  title: '',
  customFilters: entryFilters,
};

export type EntryQuery = { [Name in keyof typeof entryFilters]?: ValueOf<(typeof entryFilters)[Name]> | null };

const text = z.string().nullable();
const entry = z.object({
  id: z.string(),
  date: z.string(),
  kind: enumOf(entryKinds),
  place: enumOf(places),
  /** Positive where it adds to the foundation's assets. */
  money: z.number(),
  service: z.string(),
  sourceId: z.string(),
  code: text,
  counterparty: text,
  summary: text,
  serialNo: text,
  expenseType: enumOf(expenseTypes).nullable(),
  accountName: text,
  fundName: text,
  projectName: text,
  /** The entry that this one reverses. */
  reversesId: text,
});
export type LedgerEntry = z.output<typeof entry>;

export const entryPage = z.intersection(pageOf(entry), z.object({ totalMoney: z.number() }));
export type EntryPage = z.output<typeof entryPage>;

export const closingFields = {
  month: f.text('结账至', { required: true, format: readMonth, hint: '如 2026-03。这个月及以前的账都会锁定' }),
  reason: f.longText('原因', { maxLength: 2000 }),
};
const closing = z.object({
  id: z.string(),
  month: text,
  reason: text,
  userName: z.string(),
  time: z.string(),
  checkpointNo: z.int().nullable().describe('Null for a reopening, which has no sheet'),
});

const closingSheet = z.object({
  month: z.string(),
  userName: z.string(),
  time: z.string(),
  accounts: z.array(z.object({ id: z.string(), name: z.string(), balance: z.number() })),
  /** Of that month, which are numbered from 1. */
  voucherCount: z.int(),
  checkpoint: checkpointLine,
  keyFingerprint: z.string().describe("Of the key that signs checkpoints and auditors' packs"),
});

const call = appCall('Ledger');
const { skipCount, maxResultCount } = paging(1000);

export const ledgerCalls = {
  getAll: call(
    'GET',
    'GetAll',
    typed<EntryQuery & Paging>(z.object({ ...fieldsShape(entryFilters), skipCount, maxResultCount })),
    entryPage,
  ),
  /** For the accountant. */
  export: call('POST', 'Export', typed<EntryQuery>(z.object(fieldsShape(entryFilters))), download),
  /** Newest first, so the first says through which month the books are closed. */
  getClosings: call('GET', 'GetClosings', noInput, listOf(closing)),
  getClosingSheet: call('GET', 'GetClosingSheet', z.object({ id: z.uuid() }), closingSheet),
  /** An earlier month than the present one, or none, reopens the books and needs a reason. */
  close: call(
    'POST',
    'CloseThrough',
    typed<{ month?: string | null; reason?: string | null }>(z.object(fieldsShape(closingFields))),
    z.null(),
  ),
};
