import { z } from 'zod';
import { importOptions, importReport } from './imports';

// What the calls share that read a table for something other than a list of new records: a bill, a bank's result.

export const tableOptions = importOptions.pick({ preview: true, sheet: true, mapping: true });
export type TableOptions = z.output<typeof tableOptions>;

export const tableReport = importReport
  .pick({ imported: true, sheet: true, sheets: true, columns: true, missingFields: true, warnings: true })
  .extend({
    /** The first of the rows that stop the import. */
    problems: z.array(z.object({ rowNo: z.int(), message: z.string() })),
    problemCount: z.int(),
  });
export type TableReport = z.output<typeof tableReport>;
