import { z } from 'zod';
import { defineRecord } from '@/domain/records/declaration';
import { f } from '@/domain/records/fields';
import { formatYuan } from '@/domain/values/money';
import { cutoverSheets, sheetNames } from './cutover-sheets';

export const sheetName = z.enum(sheetNames);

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
