import { and, asc, desc, eq, getTableColumns, sql, type SQL } from 'drizzle-orm';
import type { Declaration } from '@/domain/records/declaration';
import { isSensitive, type RecordId } from '@/domain/records/fields';
import { memoised } from '@/domain/values/memoised';
import type { Authority, Context, RecordType, Row, TenantContext } from '../context';
import { isAnyOf } from '../database/columns';
import { keptSelect, preparedSelect } from '../database/prepared';
import { only } from '../database/rows';
import { anyContains } from '../database/search-index';
import { forbidden, invalidField, notFound } from '../refusal';
import { columnOf, keywordColumnsOf } from '../schema/record-table';
import { logAccess } from './access-log';
import { recordHistory } from './history';
import { linesUnder, withLines } from './lines';
import { holdsPage, inScope, isReadable } from './scope';

const selectRows = memoised(({ table }: RecordType) => keptSelect<Row>(getTableColumns(table), table));

const selectVirtual = memoised(
  ({ table, rules }: RecordType) =>
    rules.expandInSql &&
    preparedSelect<Partial<Row>>(rules.expandInSql, (query) =>
      query.from(table).where(eq(table.id, sql.placeholder('id'))),
    ),
);

export async function withVirtual(context: TenantContext, { rules }: RecordType, rows: Row[]): Promise<Row[]> {
  const virtual = rows.length > 0 ? await rules.expand?.(context, rows) : undefined;
  return virtual ? rows.map((row, index) => Object.assign(row, virtual[index])) : rows;
}

/** Adds the lines and the virtual fields to rows fresh from the table. */
export async function expandRows(context: TenantContext, type: RecordType, selected: unknown[]): Promise<Row[]> {
  return withVirtual(context, type, await withLines(context, type.record, selected as Row[]));
}

/** Rows by id, whoever may read them: for work that has already been authorised. */
export async function loadRows<D extends Declaration>(
  context: TenantContext,
  type: RecordType<D>,
  ids: RecordId[],
  lock = false,
): Promise<Row<D>[]> {
  const query = context.tx.select().from(type.table).where(isAnyOf(type.table.id, ids)).orderBy(asc(type.table.id));
  return (await expandRows(context, type, await (lock ? query.for('no key update') : query))) as Row<D>[];
}

/** A record that the caller may read. To someone with the permission, one outside their scope does not exist. */
export async function findRow<D extends Declaration>(
  context: Context,
  type: RecordType<D>,
  id: RecordId,
  lock = false,
  authority: Authority = 'caller',
): Promise<Row<D>> {
  const { caller, tx } = context;
  async function rowIf(isAllowed?: SQL): Promise<Row | undefined> {
    const rest = sql`where ${and(eq(type.table.id, id), isAllowed)}${sql.raw(lock ? ' for no key update' : '')}`;
    // The row is sent for first, so the rest is read under its lock.
    const [[row], lines, virtual] = await Promise.all([
      selectRows(type)(tx, rest),
      linesUnder(context, type.record, id),
      selectVirtual(type)?.(tx, { id }),
    ]);
    return row && Object.assign(row, lines, virtual?.[0]);
  }
  // Looking for the caller's tasks takes ten times as long to plan as to run, and most callers need none.
  const mayNeedNoTask = authority !== 'effect' && type.record.approval && holdsPage(caller, type.record, authority);
  const row =
    (mayNeedNoTask && (await rowIf(inScope(caller, type)))) || (await rowIf(isReadable(caller, type, authority)));
  if (row) return (type.rules.expandInSql ? row : only(await withVirtual(context, type, [row]))) as Row<D>;
  throw holdsPage(caller, type.record, authority)
    ? notFound(type.record.label)
    : forbidden(`您没有查看${type.record.label}的权限`);
}

/** What a picker offers for a keyword, or the titles of ids that are already chosen. `shown` stands in for a title that the caller may not see. */
export async function lookUp(
  { tx, caller }: Context,
  type: RecordType,
  { keyword, among, ids, onlyPickable }: { keyword?: string; among?: string; ids?: RecordId[]; onlyPickable?: boolean },
  shown?: SQL,
): Promise<{ id: RecordId; title: string }[]> {
  const { table, record, rules } = type;
  const wanted = ids
    ? and(isAnyOf(table.id, ids), onlyPickable ? rules.pickable : undefined)
    : and(
        (among ? rules.pickableAmong?.(among) : undefined) ?? rules.pickable,
        keyword
          ? shown
            ? sql`strpos(lower(${shown}), lower(${keyword})) > 0`
            : await anyContains(tx, keywordColumnsOf(type), keyword)
          : undefined,
      );
  const rows = await tx
    .select({ id: table.id, title: shown ?? (among ? rules.titleAmong : undefined) ?? columnOf(table, record.title) })
    .from(table)
    .where(and(inScope(caller, type), wanted))
    .orderBy(...(shown ? [desc(table.id)] : [asc(table.searchKey), asc(table.id)]))
    .limit(ids?.length ?? 30);
  return rows as { id: RecordId; title: string }[];
}

/** The clear value of a sensitive field. The record's history shows who looked. */
export async function reveal(context: Context, type: RecordType, id: RecordId, name: string): Promise<string | null> {
  const row = await findRow(context, type, id);
  const field = type.record.fields[name];
  if (!field || !isSensitive(field)) throw invalidField('field', `“${name}”不是${type.record.label}的敏感字段`);
  const value = row[name];
  if (typeof value !== 'string') return null;
  await recordHistory(context, type.record, 'Reveal', [{ id, after: { [name]: value } }]);
  await logAccess(context, 'Reveal', type.record, row, field.label);
  return context.runtime.vault.decrypt(value);
}
