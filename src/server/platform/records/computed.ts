import { eq } from 'drizzle-orm';
import type { Declaration, Values } from '@/domain/records/declaration';
import type { Context, RecordType, Row } from '../context';
import { announceChange, recordHistory } from './history';

/** For a named command that sets computed fields of a record with no approval. The caller has locked the row. */
export async function setComputed<D extends Declaration>(
  context: Context,
  { record, table }: RecordType<D>,
  row: Row<D>,
  changes: Partial<Values<D>>,
): Promise<void> {
  const before: Row = row;
  await context.tx
    .update(table)
    .set({ ...changes, version: before.version + 1, lastModificationTime: context.now })
    .where(eq(table.id, before.id));
  const old = Object.fromEntries(Object.keys(changes).map((name) => [name, before[name]]));
  await recordHistory(context, record, 'Update', [{ id: before.id, before: old, after: changes }]);
  await announceChange(context, record, 'dataUpdated', before);
}
