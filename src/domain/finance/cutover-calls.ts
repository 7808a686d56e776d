import { z } from 'zod';
import { importResults } from '@/domain/files/imports';
import { typed } from '@/domain/records/calls';
import { fieldsShape } from '@/domain/records/schemas';
import { appCall, download, fileCall, noInput } from '@/domain/wire/call';
import { enumOf, pageOf, paging, uuid } from '@/domain/wire/params';
import { financeImport, sheetName } from './cutover';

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
