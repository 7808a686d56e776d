import { asc, sql } from 'drizzle-orm';
import { lineFields, linesOf, type Declaration } from '@/domain/records/declaration';
import type { RecordId } from '@/domain/records/fields';
import { memoised } from '@/domain/values/memoised';
import type { Change, Context, RecordType, Row, TenantContext } from '../context';
import { isAnyOf } from '../database/columns';
import { preparedSelect } from '../database/prepared';
import { columnOf, storedType } from '../schema/record-table';
import { derivedRows, writable } from './derived-rows';
import { columnValues } from './new-rows';
import { refuseIfReferredTo, refuseUnknownReferences } from './references';

type Line = Record<string, unknown> & { id: string };

const linesIn = (value: unknown): Line[] => (value ?? []) as Line[];

const selectLines = memoised((lines: Declaration) => {
  const { table } = storedType(lines.name);
  const keys = ['parentId', 'id', ...lineFields(lines).map(([key]) => key)];
  return preparedSelect<Line>(Object.fromEntries(keys.map((key) => [key, columnOf(table, key)])), (query) =>
    query
      .from(table)
      .where(isAnyOf(columnOf(table, 'parentId'), sql.placeholder('ids')))
      .orderBy(asc(columnOf(table, 'position'))),
  );
});

/** Puts each row's lines on it, with one query for each kind of line. */
export async function withLines({ tx }: TenantContext, record: Declaration, rows: Row[]): Promise<Row[]> {
  const ids = rows.map(({ id }) => id);
  await Promise.all(
    (rows.length > 0 ? linesOf(record) : []).map(async ([name, lines]) => {
      const byParent = new Map<unknown, unknown[]>(ids.map((id) => [id, []]));
      for (const { parentId, ...line } of await selectLines(lines)(tx, { ids })) byParent.get(parentId)?.push(line);
      for (const row of rows) row[name] = byParent.get(row.id);
    }),
  );
  return rows;
}

/** One record's lines by their field's name, which can be asked for together with its row. */
export async function linesUnder(
  { tx }: TenantContext,
  record: Declaration,
  id: RecordId,
): Promise<Record<string, unknown>> {
  const kinds = linesOf(record).map(async ([name, lines]) => {
    const found = await selectLines(lines)(tx, { ids: [id] });
    return [name, found.map(({ parentId: _parent, ...line }) => line)] as const;
  });
  return Object.fromEntries(await Promise.all(kinds));
}

async function removeLines(context: Context, lines: Declaration, removed: Line[]): Promise<void> {
  const type = storedType(lines.name);
  for (const line of removed) await refuseIfReferredTo(context, type, line as Row);
  if (removed.length > 0)
    await derivedRows(context, type.table).remove(
      isAnyOf(
        type.table.id,
        removed.map(({ id }) => id),
      ),
    );
}

export async function storeLines(
  context: Context,
  { record, rules }: RecordType,
  parentId: RecordId,
  { before, values, changed }: Omit<Change, 'authority'>,
): Promise<void> {
  for (const [name, lines] of linesOf(record).filter(([key]) => changed.has(key))) {
    const type = storedType(lines.name);
    const [old, wanted] = [linesIn(before?.[name]), linesIn(values[name])];
    await removeLines(
      context,
      lines,
      old.filter(({ id }) => !wanted.some((line) => line.id === id)),
    );

    for (const [position, line] of wanted.entries()) {
      const was = old.find(({ id }) => id === line.id);
      await refuseUnknownReferences(context, type, {
        values: line,
        changed: new Set(
          Object.keys(line).filter(
            (key) => line[key] !== was?.[key] && !rules.ownReferences?.includes(`${name}.${key}`),
          ),
        ),
      });
      const set = columnValues(lines, { ...line, parentId, position });
      await context.tx
        .insert(writable(type.table))
        .values({
          ...set,
          id: line.id,
          ownerUnitId: before?.ownerUnitId ?? context.caller.unit.id,
          creationTime: context.now,
        })
        .onConflictDoUpdate({ target: [type.table.tenantId, type.table.id], set });
    }
  }
}

export async function deleteLines(context: Context, record: Declaration, row: Row): Promise<void> {
  for (const [name, lines] of linesOf(record)) await removeLines(context, lines, linesIn(row[name]));
}
