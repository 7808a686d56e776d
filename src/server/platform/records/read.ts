import { and, asc, count, eq, sql, type SQL } from 'drizzle-orm';
import type { ListSummary } from '@/domain/records/calls';
import { takesAttachments, type Declaration, type Dto } from '@/domain/records/declaration';
import { isSensitive, type RecordId } from '@/domain/records/fields';
import { toYuan } from '@/domain/values/money';
import { DEFAULT_PAGE_SIZE, type Page, type Paging } from '@/domain/wire/params';
import type { Context, RecordType, Row, TenantContext } from '../context';
import { isAnyOf } from '../database/columns';
import { only } from '../database/rows';
import { listedAttachments, toAttachmentInfo } from '../files/attachments';
import { logAccess } from '../privacy/access-log';
import { forbidden, invalidField, notFound } from '../refusal';
import { matchesKeyword, matching, orderOf, type Query } from './filters';
import { recordHistory } from './history';
import { withLines } from './lines';
import { columnOf } from './record-table';
import { guardOf, inScope, isReadable } from './scope';
import { toDtos } from './serialise';

/** Adds the virtual fields to rows fresh from the table. */
export async function expandRows(
  context: TenantContext,
  { record, rules }: RecordType,
  selected: unknown[],
): Promise<Row[]> {
  const rows = await withLines(context, record, selected as Row[]);
  const virtual = rows.length > 0 ? await rules.expand?.(context, rows) : undefined;
  return virtual ? rows.map((row, index) => ({ ...row, ...virtual[index] })) : rows;
}

/** Rows by id, whoever may read them: for work that has already been authorised. */
export async function loadRows(
  context: TenantContext,
  type: RecordType,
  ids: RecordId[],
  lock = false,
): Promise<Row[]> {
  const query = context.tx.select().from(type.table).where(isAnyOf(type.table.id, ids)).orderBy(asc(type.table.id));
  return expandRows(context, type, await (lock ? query.for('no key update') : query));
}

/** A record that the caller may read. To someone with the permission, one outside their scope does not exist. */
export async function findRow<D extends Declaration>(
  context: Context,
  type: RecordType<D>,
  id: RecordId,
  lock = false,
): Promise<Row<D>> {
  const { caller, tx } = context;
  const query = tx
    .select()
    .from(type.table)
    .where(and(eq(type.table.id, id), isReadable(caller, type)));
  const [row] = await expandRows(context, type, await (lock ? query.for('no key update') : query));
  if (row) return row as Row<D>;
  throw caller.permissions.has(type.record.permission)
    ? notFound(type.record.label)
    : forbidden(`您没有查看${type.record.label}的权限`);
}

export async function present<D extends Declaration>(
  context: Context,
  { record }: RecordType<D>,
  row: Row,
): Promise<Dto<D>> {
  const dto = only(await toDtos(context, record, [row]));
  if (takesAttachments(record))
    dto.attachments = (await listedAttachments(context, record, row.id)).map((file) =>
      Object.assign(toAttachmentInfo(file), guardOf(context.caller, record, file)),
    );
  return dto as Dto<D>;
}

export async function getRecord<D extends Declaration>(
  context: Context,
  type: RecordType<D>,
  id: RecordId,
): Promise<Dto<D>> {
  return present(context, type, await findRow<Declaration>(context, type, id));
}

export async function listRecords<D extends Declaration>(
  context: Context,
  type: RecordType<D>,
  query: Query & Paging,
  narrower?: SQL,
): Promise<Page<Dto<D>>> {
  const where = and(matching(context, type, query), narrower);
  const rows = await context.tx
    .select()
    .from(type.table)
    .where(where)
    .orderBy(...orderOf(type, query.sorting))
    .limit(query.maxResultCount ?? DEFAULT_PAGE_SIZE)
    .offset(query.skipCount ?? 0);
  const items = await toDtos(context, type.record, await expandRows(context, type, rows));
  return { totalCount: await context.tx.$count(type.table, where), items: items as Dto<D>[] };
}

/** In yuan, over every row that the filter matches. */
export async function totalOf(context: Context, type: RecordType, query: Query): Promise<number> {
  const total = sql`coalesce(sum(${columnOf(type.table, type.record.amount ?? '')}), 0)`.mapWith(Number);
  return toYuan(
    only(
      await context.tx
        .select({ total })
        .from(type.table)
        .where(matching(context, type, query)),
    ).total,
  );
}

async function countByPhase(context: Context, type: RecordType, query: Query): Promise<Record<string, number>> {
  const phase = columnOf(type.table, 'auditPhase');
  const where = matching(context, type, { ...query, auditPhase: undefined });
  const rows = await context.tx.select({ phase, total: count() }).from(type.table).where(where).groupBy(phase);
  return Object.fromEntries(rows.map((row) => [row.phase, row.total]));
}

export async function summarise(context: Context, type: RecordType, query: Query): Promise<ListSummary> {
  return {
    totalMoney: type.record.amount ? await totalOf(context, type, query) : null,
    counts: type.record.approval ? await countByPhase(context, type, query) : {},
  };
}

/** What a picker offers for a keyword, or the titles of ids that are already chosen. */
export async function lookUp(
  { tx, caller }: Context,
  type: RecordType,
  { keyword, ids, onlyPickable }: { keyword?: string; ids?: RecordId[]; onlyPickable?: boolean },
): Promise<{ id: RecordId; title: string }[]> {
  const { table, record, rules } = type;
  const wanted = ids
    ? and(isAnyOf(table.id, ids), onlyPickable ? rules.pickable : undefined)
    : and(rules.pickable, keyword ? matchesKeyword(type, keyword) : undefined);
  const rows = await tx
    .select({ id: table.id, title: columnOf(table, record.title) })
    .from(table)
    .where(and(inScope(caller, type), wanted))
    .orderBy(asc(table.searchKey))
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
