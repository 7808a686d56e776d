import { z } from 'zod';
import { enumOf } from '@/domain/wire/params';

export const MAX_IMPORT_ROWS = 200_000;
export const MAX_UNPACKED_BYTES = 500 * 1024 * 1024;

export const importResults = {
  Inserted: '新增',
  Updated: '已更新',
  NotFound: '未找到',
  ValidationError: '内容有误',
  Error: '无法导入',
  DataConvertFailed: '格式有误',
  Exist: '已存在',
} as const;
export type ImportResult = keyof typeof importResults;

export const isFailure = (result: ImportResult): boolean => !['Inserted', 'Updated', 'Exist'].includes(result);

export const importOptions = z.object({
  preview: z.boolean().optional(),
  skipInvalid: z.boolean().optional(),
  createUnknown: z.boolean().optional().describe('Makes the records that a preview lists as `unknown`'),
  sheet: z.string().optional().describe('The sheet to read, where a workbook has several'),
  mapping: z.array(z.string()).optional().describe('`column:field` pairs, columns from 0; `column:` ignores one'),
  fill: z.array(z.string()).optional().describe('`field:value` pairs, for rows that leave the field empty'),
});
export type ImportOptions = z.output<typeof importOptions>;

export const importReport = z.object({
  reportName: z.string(),
  imported: z.boolean(),
  totalCount: z.int(),
  counts: z.record(z.string(), z.int()),
  rows: z.array(z.object({ rowNo: z.int(), result: enumOf(importResults), message: z.string() })),
  /** Of the rows that are or would be inserted, in yuan. */
  totalMoney: z.number().nullable(),
  sheet: z.string(),
  sheets: z.array(z.string()),
  columns: z.array(z.object({ header: z.string(), example: z.string(), field: z.string().nullable() })),
  /** Needed fields that no column was recognised as. Only a preview gets this far with any. */
  missingFields: z.array(z.string()),
  /** The first rows as they were understood, by field, for a person to check against the file. */
  sample: z.array(z.object({ rowNo: z.int(), values: z.record(z.string(), z.string()) })),
  /** What the file names that does not exist, and that the import can make: accounts and funds. */
  unknown: z.array(z.object({ label: z.string(), name: z.string() })),
  /** The rows that are kept as drafts but cannot be submitted as they are. Absent from older results. */
  heldBack: z.array(z.object({ rowNo: z.int(), message: z.string() })).optional(),
  /** In a stored result of a type that takes batches: how many of the other rows are still drafts. */
  draftCount: z.int().optional(),
  /** By field, what `fill` may set for the whole file, such as its account: each value with its label. */
  fillChoices: z.record(z.string(), z.record(z.string(), z.string())).optional(),
  warnings: z.array(z.string()),
});
export type ImportReport = z.output<typeof importReport>;
