import { z } from 'zod';
import { typed } from '../records/calls';
import { f } from '../records/fields';
import { fieldsShape } from '../records/schemas';
import { appCall, callUnder, download } from '../wire/call';
import { enumOf, listOf } from '../wire/params';
import { booksCalls } from './books';

export const reportParts = {
  Basics: '基本情况',
  Gifts: '捐赠',
  Spending: '支出与比例',
  Projects: '项目',
  Parties: '关联方与往来',
  Statements: '会计报表',
} as const;
export type ReportPart = keyof typeof reportParts;

const YEAR_ERROR = { error: '年度应在 1900 到 2199 之间' };
export const reportYear = z.int(YEAR_ERROR).min(1900, YEAR_ERROR).max(2199, YEAR_ERROR);

const value = z.union([z.string(), z.number()]).nullable();
const heading = {
  key: z.string(),
  part: enumOf(reportParts),
  title: z.string(),
  /** How its rows were chosen. */
  note: z.string().nullable(),
  /** Money is in yuan, and 21.77 is 21.77%. */
  columns: z.array(z.object({ label: z.string(), format: z.enum(['text', 'money', 'percent']) })),
};

const cell = z.object({
  value,
  /** The lines of the books that it adds up. */
  lines: booksCalls.exportLines.input.optional(),
  /** Or the path in the app that shows what it stands for. */
  url: z.string().optional(),
});
export type ReportCell = z.output<typeof cell>;

const table = z.object({ ...heading, rows: z.array(z.array(cell)) });
export type ReportTable = z.output<typeof table>;

/** Values alone, so that no id or address of the app's leaves with them. */
const publicTable = z.object({ ...heading, rows: z.array(z.array(value)) });
export type PublicTable = z.output<typeof publicTable>;

const report = z.object({
  tables: z.array(table),
  /** What is missing or provisional, each with the path where it is put right. */
  gaps: z.array(z.object({ text: z.string(), url: z.string().nullable() })),
});
export type AnnualReport = z.output<typeof report>;

const publication = z.object({
  id: z.string(),
  time: z.string(),
  userName: z.string(),
  /** When it was withdrawn, or replaced by a later one. */
  endTime: z.string().nullable(),
  endUserName: z.string().nullable(),
  reason: z.string().nullable(),
});

const preview = z.object({
  /** What publishing would put on the website now, and its digest. */
  tables: z.array(publicTable),
  digest: z.string(),
  isClosed: z.boolean(),
  /** What the website has. */
  live: z
    .object({
      address: z.string(),
      isReopened: z.boolean(),
      /** The titles of its tables that are no longer as they would be published now. */
      outdated: z.array(z.string()),
    })
    .nullable(),
  /** Newest first. */
  history: z.array(publication),
});
export type ReportPreview = z.output<typeof preview>;

export const withdrawalFields = { reason: f.longText('原因', { required: true, maxLength: 500 }) };

export const ANNUAL_SERVICE = 'AnnualReport';
const call = appCall(ANNUAL_SERVICE);
const ofYear = z.object({ year: reportYear });

export const annualCalls = {
  get: call('GET', 'Get', ofYear, report),
  export: call('POST', 'Export', ofYear, download),
  getPreview: call('GET', 'GetPreview', ofYear, preview),
  /** `digest` is that of the preview, so that only what was read is published. It replaces the year's earlier one. */
  publish: call('POST', 'Publish', ofYear.extend({ digest: z.string().max(64) }), z.null()),
  withdraw: call(
    'POST',
    'Withdraw',
    typed<{ year: number; reason?: string | null }>(ofYear.extend(fieldsShape(withdrawalFields))),
    z.null(),
  ),
};

const site = z.object({ tenant: z.string().describe("The tenant's name or id") });
const published = z.object({ year: z.int(), publishTime: z.string() });
const publicCall = callUnder('/api/public/:tenant');

export const publicAnnualCalls = {
  list: publicCall('GET', 'annual-reports', site, listOf(published)),
  get: publicCall(
    'GET',
    'annual-reports/:year',
    site.extend({ year: reportYear }),
    published.extend({ tables: z.array(publicTable) }),
  ),
};
