import { getTableName, sql } from 'drizzle-orm';
import { linesOf } from '@/domain/records/declaration';
import { hasIntegerId, type RecordId } from '@/domain/records/fields';
import type { Authority, Context, RecordType } from '../context';
import { newId } from '../database/columns';
import { insertMany, ROWS_AT_ONCE } from '../database/rows';
import { chunksOf, eachPaced } from '../paced';
import { NO_ATTACHMENTS } from '../records/attachments';
import { nextCodes } from '../records/codes';
import { writable } from '../records/derived-rows';
import { announceChange, recordHistory } from '../records/history';
import { storeLines } from '../records/lines';
import { creationOf, newRow } from '../records/new-rows';
import { snapshotOf } from '../records/serialise';

/** `insertMany` returns nothing, so rows need their ids first. */
export async function newIds(
  { tx }: Context,
  { record, table }: Pick<RecordType, 'record' | 'table'>,
  howMany: number,
): Promise<RecordId[]> {
  if (!hasIntegerId(record.name)) return Array.from({ length: howMany }, newId);
  const { rows } = await tx.execute<{ id: number }>(
    sql`select nextval(pg_get_serial_sequence(${getTableName(table)}, 'id'))::int as id from generate_series(1, ${howMany}::int)`,
  );
  return rows.map(({ id }) => id);
}

/** Writes many new records at once. Their values are in stored form, and have been checked. */
export async function insertRecords(
  context: Context,
  { record, table, rules }: RecordType,
  rows: Record<string, unknown>[],
  kind: 'Create' | 'Import',
  authority: Authority,
  authorId: number | null,
): Promise<RecordId[]> {
  if (rows.length === 0) return [];
  const codes = await nextCodes(context, record, rows.length);
  const ids = await newIds(context, { record, table }, rows.length);
  // A part at a time, so that a large import neither holds all its rows twice nor keeps the server from others.
  for (const places of chunksOf(context, '保存', [...ids.keys()], ROWS_AT_ONCE)) {
    const part = places.map((index) => [index, ids[index] as RecordId] as const);
    const added = part.map(([index, id]) => newRow(context, record, id, rows[index] ?? {}, codes[index], authorId));
    await insertMany(context.tx, writable(table), added);
    const entries = part.map(([index, id]) => ({ id, after: snapshotOf(record, rows[index] ?? {}) }));
    await recordHistory(context, record, kind, entries);
  }
  await eachPaced(rules.afterWrite || linesOf(record).length > 0 ? ids : [], async (id, index) => {
    const change = creationOf(record, rows[index] ?? {}, authority);
    await storeLines(context, { record, table, rules }, id, change);
    await rules.afterWrite?.(context, { ...change, id, files: NO_ATTACHMENTS });
  });
  await announceChange(context, record, 'dataCreated', { ownerUnitId: context.caller.unit.id });
  return ids;
}
