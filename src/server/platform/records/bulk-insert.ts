import { getTableName, sql } from 'drizzle-orm';
import { hasIntegerId, type RecordId } from '@/domain/records/fields';
import type { Context, RecordType } from '../context';
import { newId } from '../database/columns';
import { chunks, insertMany } from '../database/rows';
import { announceChange, recordHistory } from './history';
import { newRow, nextCodes } from './new-rows';
import { snapshotOf } from './serialise';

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
): Promise<RecordId[]> {
  if (rows.length === 0) return [];
  const codes = await nextCodes(context, record, rows.length);
  const ids = await newIds(context, { record, table }, rows.length);
  // A part at a time, so that a large import neither holds all its rows twice nor keeps the server from others.
  // Each is made ready while the database stores the one before.
  let storing = async (): Promise<void> => {};
  for (const part of chunks([...ids.entries()], 1000)) {
    const prepare = async (): Promise<typeof storing> => {
      const added = part.map(([index, id]) => newRow(context, record, id, rows[index] ?? {}, codes[index]));
      const entries = part.map(([index, id]) => ({ id, after: snapshotOf(record, rows[index] ?? {}) }));
      return () => insertMany(context.tx, table, added).then(() => recordHistory(context, record, kind, entries));
    };
    [, storing] = await Promise.all([storing(), prepare()]);
  }
  await storing();
  await rules.afterImport?.(context, ids);
  await announceChange(context, record, 'dataCreated', { ownerUnitId: context.caller.unit.id });
  return ids;
}
