import { and, eq, ne, type SQL } from 'drizzle-orm';
import type { Declaration } from '@/domain/records/declaration';
import type { Context, RecordType, Row } from '@/server/platform/context';
import { conflict } from '@/server/platform/refusal';
import { columnOf } from '@/server/platform/schema/record-table';
import { draftRecord, overseeing } from '@/server/platform/writing/on-behalf';
import { deleteRecord, type WriteInput } from '@/server/platform/writing/write';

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
  const unguarded = { ...type, rules: { ...type.rules, beforeDelete: undefined } };
  const made = and(eq(columnOf(table, column), id), ne(columnOf(table, 'auditPhase'), 'Voided'), narrower);
  for (const row of (await context.tx.select().from(table).where(made)) as Row[]) {
    if (row.auditPhase !== 'Draft' && row.auditPhase !== 'Rejected')
      throw conflict(`由它而来的${record.label} ${row.code} 已经提交，请先撤回或作废那一条`);
    if (row.auditPhase === 'Draft') await deleteRecord(await overseeing(context, type), unguarded, row.id);
  }
}

export async function addDraft(context: Context, type: RecordType, source: Source, input: WriteInput): Promise<void> {
  await draftRecord(context, type, {
    ...input,
    sourceFormId: source.id,
    sourceName: `${source.record.label} ${source.code}`,
  });
}

/** In place of the drafts that the source has made so far. */
export async function draftFrom(context: Context, type: RecordType, source: Source, input: WriteInput): Promise<void> {
  await dropDrafts(context, type, source.id);
  await addDraft(context, type, source, input);
}
