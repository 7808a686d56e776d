import { isFailure } from '@/domain/files/imports';
import type { Declaration } from '@/domain/records/declaration';
import type { RecordId } from '@/domain/records/fields';
import type { Workbook } from '@/server/finance/books/cutover-workbook';
import type { Context, RecordType, Row } from '@/server/platform/context';
import { Refusal } from '@/server/platform/refusal';
import type { Entry } from '@/server/platform/sheets/entries';
import { settle } from '@/server/platform/sheets/matching';

/** One pass over a workbook. A preview does all the same work, and rolls it back. */
export interface Job {
  /** The foundation's, whoever reviews the workbook. */
  context: Context;
  workbook: Workbook;
  cutoverDate: string;
  yearStart: string;
  importerId: number;
  /** The import, which the notes of the past in the ledger name. */
  source: { id: string; code: string | null };
  /** Marks drafts approved, and returns them. */
  approve: <D extends Declaration>(type: RecordType<D>, ids: RecordId[]) => Promise<Row<D>[]>;
}

export const failedRows = (workbook: Workbook): Entry[] =>
  Object.values<Entry[]>(workbook)
    .flat()
    .filter(({ result }) => isFailure(result));

/** A refusal becomes the row's result, so that a preview shows every row's fault at once. */
export async function forEachRow<Item extends Entry>(
  rows: Item[],
  work: (row: Item) => Promise<void> | void,
): Promise<void> {
  for (const row of rows.filter(({ result }) => !isFailure(result))) {
    try {
      await work(row);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      settle(row, error.status === 404 ? 'NotFound' : 'Error', error.details);
    }
  }
}

export const unknown = (label: string, name: string): Refusal =>
  new Refusal(404, `${label}“${name}”在工作簿和系统里都找不到`);
