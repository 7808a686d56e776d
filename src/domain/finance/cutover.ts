import { z } from 'zod';
import { importResults } from '@/domain/files/imports';
import { typed } from '@/domain/records/calls';
import { defineRecord } from '@/domain/records/declaration';
import { f } from '@/domain/records/fields';
import { fieldsShape } from '@/domain/records/schemas';
import { formatYuan } from '@/domain/values/money';
import { appCall, download, fileCall, noInput } from '@/domain/wire/call';
import { enumOf, pageOf, paging, uuid } from '@/domain/wire/params';
import { cutoverSheets, sheetNames } from './cutover-sheets';

const sheetName = z.enum(sheetNames);

/** In yuan. */
const contents = z.array(z.object({ sheet: sheetName, count: z.int(), money: z.number().nullable() }));
export type Contents = z.output<typeof contents>;

const describeContents = (value: unknown): string =>
  (value as Contents)
    .map(
      ({ sheet, count, money }) =>
        `${cutoverSheets[sheet].label} ${count} 行${money === null ? '' : ` ${formatYuan(money)}`}`,
    )
    .join('；');

/** How a foundation starts in mid-life: one workbook, approved as a whole. Its approval makes every record in it. */
export const financeImport = defineRecord({
  name: 'financeImport',
  label: '财务数据导入',
  service: 'FinanceReportDataImport',
  permission: 'Pages.FinanceReportDataImport',
  readOnly: true,
  fields: {
    fileName: f.text('文件', { required: true }),
    cutoverDate: f.date('启用日期', { required: true }),
    totalMoney: f.money('账户余额合计'),
    contents: f.structured('内容', contents, { describe: describeContents }),
    /** The SHA-256 of the rows, which are too many for the record itself. Signing it signs them. */
    digest: f.text('内容摘要', { internal: true }),
  },
  title: 'fileName',
  amount: 'totalMoney',
  approval: {
    matterType: 'FinanceReportDataImport',
    codePrefix: 'QY',
    drafts: 'shared',
    defaultFlow: ['秘书长'],
    summary: ['cutoverDate'],
  },
});

const cutoverReport = z.object({
  imported: z.boolean(),
  /** The draft that was made, or an equal one that is waiting already. */
  id: z.string().nullable(),
  totalCount: z.int(),
  counts: z.record(z.string(), z.int()),
  sheets: z.array(
    z.object({ sheet: sheetName, count: z.int(), money: z.number().nullable(), counts: z.record(z.string(), z.int()) }),
  ),
  /** The rows that failed. */
  rows: z.array(z.object({ sheet: sheetName, rowNo: z.int(), result: enumOf(importResults), message: z.string() })),
  /** What is wrong with no one row. */
  problems: z.array(z.string()),
  warnings: z.array(z.string()),
  /** Worked back from the balances, to check against last year's accounts. */
  openings: z.array(z.object({ id: z.string(), name: z.string(), opening: z.number(), balance: z.number() })),
});
export type CutoverReport = z.output<typeof cutoverReport>;

const call = appCall(financeImport.service);
const { skipCount, maxResultCount } = paging(1000);

export const cutoverCalls = {
  downloadTemplate: call('GET', 'DownloadTemplate', noInput, download),
  import: fileCall(financeImport.service)(
    'POST',
    'Import',
    typed<{ cutoverDate?: string | null; preview?: boolean }>(
      z.object({ ...fieldsShape({ cutoverDate: financeImport.fields.cutoverDate }), preview: z.boolean().optional() }),
    ),
    cutoverReport,
  ),
  /** As people read them, by field. */
  getRows: call(
    'GET',
    'GetRows',
    z.object({ id: uuid, sheet: sheetName, skipCount, maxResultCount }),
    pageOf(z.object({ rowNo: z.int(), values: z.record(z.string(), z.string()) })),
  ),
};
