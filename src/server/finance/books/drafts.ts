import { and, eq, ne, type SQL } from 'drizzle-orm';
import type { Declaration } from '@/domain/records/declaration';
import type { Context, RecordType, Row } from '@/server/platform/context';
import { handOff, type HandOff } from '@/server/platform/notices/hand-off';
import { conflict } from '@/server/platform/refusal';
import { columnOf } from '@/server/platform/schema/record-table';
import { records } from '@/server/platform/writing/records';

export interface Source {
  record: Declaration;
  id: string;
  code: string | null;
}

/** Deletes the drafts that a record made, and refuses if one has gone further. */
export async function dropDrafts(
  context: Context,
  type: RecordType,
  id: string,
  column = 'sourceFormId',
  narrower?: SQL,
): Promise<void> {
  const { table, record } = type;

  const made = and(eq(columnOf(table, column), id), ne(columnOf(table, 'auditPhase'), 'Voided'), narrower);
  for (const row of (await context.tx.select().from(table).where(made)) as Row[]) {
    if (row.auditPhase !== 'Draft' && row.auditPhase !== 'Rejected')
      throw conflict(`由它而来的${record.label} ${row.code} 已经提交，请先撤回或作废那一条`);
    if (row.auditPhase === 'Draft') await records(context, type, 'effect').delete(row.id);
  }
}

/** What a draft says of the record that made it. */
export const madeFrom = ({ record, id, code }: Source): { sourceFormId: string; sourceName: string } => ({
  sourceFormId: id,
  sourceName: `${record.label} ${code}`,
});

/** Tells those who keep a register, as the desk does, of a draft that another record has put in it. */
export const tellOfDraft = (
  context: Context,
  record: Declaration,
  row: HandOff<'DraftWaiting'>['row'],
  source: Source,
): Promise<void> =>
  handOff(context, 'DraftWaiting', {
    record,
    row,
    to: { whoMay: record.import ? 'Import' : 'Create' },
    values: { source: madeFrom(source).sourceName },
    queue: { filter: { auditPhase: 'Draft' } },
  });
