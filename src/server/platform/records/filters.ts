import { and, asc, desc, eq, gte, lte, or, sql, SQL, type SQLWrapper } from 'drizzle-orm';
import type { Declaration } from '@/domain/records/declaration';
import { isSensitive } from '@/domain/records/fields';
import { filtersOf, type Filter } from '@/domain/records/filters';
import { memoised } from '@/domain/values/memoised';
import type { Context, RecordType } from '../context';
import { contains } from '../database/columns';
import type { Period } from '../database/rollup';
import { invalidField } from '../refusal';
import { columnOf, keywordColumnsOf, storedFields } from '../schema/record-table';
import { inScope } from './scope';
import { toStored } from './serialise';

export type Query = Record<string, unknown>;

export const matchesKeyword = (type: Pick<RecordType, 'record' | 'table'>, keyword: string): SQL | undefined =>
  or(...keywordColumnsOf(type).map((column) => contains(column, keyword)));

function conditionOf(
  context: Context,
  type: RecordType,
  { param, field, column, test }: Filter,
  value: unknown,
): SQL | undefined {
  // `indexed` has made the condition already.
  if (value instanceof SQL) return value;
  if (param === 'keyword') return matchesKeyword(type, String(value));
  if (param === 'createdByMe') return value ? eq(type.table.creatorUserId, context.caller.userId) : undefined;
  if (!column)
    return (type.rules.filters as Record<string, (value: unknown, context: Context) => SQL | undefined> | undefined)?.[
      param
    ]?.(value, context);
  const target = columnOf(type.table, column);
  if (isSensitive(field)) return eq(target, toStored(context, field, value));
  if (test === 'contains') return contains(target, String(value));
  const isInstant = type.record.fields[column]?.kind === 'instant';
  const compared: SQLWrapper = isInstant ? sql`(${target} at time zone interval '8 hours')::date` : target;
  return { equals: eq, from: gte, to: lte }[test](compared, value);
}

/** What a list has before its filters. */
export const listedRows = ({ caller }: Context, type: RecordType, query: Query): SQL | undefined =>
  and(inScope(caller, type), type.rules.listed?.(caller, query));

/** The rows that a list shows. Its total and its export use this same condition. */
export function matching(context: Context, type: RecordType, query: Query): SQL | undefined {
  const given = filtersOf(type.record).filter(({ param }) => query[param] !== undefined && query[param] !== null);
  return and(
    listedRows(context, type, query),
    ...given.map((filter) => conditionOf(context, type, filter, query[filter.param])),
  );
}

/** The query without the two ends of its range of a column, and those ends. */
export function splitPeriod({ record }: RecordType, query: Query, date: string | undefined): [rest: Query, Period] {
  const [rest, period]: [Query, Period] = [{ ...query }, {}];
  for (const { param, column, test } of date ? filtersOf(record) : []) {
    if (column !== date || (test !== 'from' && test !== 'to')) continue;
    period[test] = rest[param] as string | undefined;
    rest[param] = undefined;
  }
  return [rest, period];
}

/** By their names in lower case. */
const sortableColumns = memoised((record: Declaration) => {
  const fields = storedFields(record).filter(([, field]) => field.kind !== 'structured' && !isSensitive(field));
  const approval = record.approval ? ['auditPhase', 'auditStatus', 'isApproved'] : [];
  const own = ['id', 'code', 'creationTime', 'lastModificationTime', 'creatorUserId'];
  return new Map([...fields.map(([name]) => name), ...own, ...approval].map((name) => [name.toLowerCase(), name]));
});

export function orderOf({ record, table }: RecordType, sorting: string | undefined): SQL[] {
  const terms = (sorting?.trim() || record.sorting || 'id desc').split(',').map((term) => {
    const [, asked = term, direction = 'asc'] = /^\s*(\w+)(?:\s+(asc|desc))?\s*$/i.exec(term) ?? [];
    const name = sortableColumns(record).get(asked.toLowerCase());
    if (!name) throw invalidField('sorting', `${record.label}不能按“${asked.trim()}”排序`);
    // No collation that both databases have sorts Chinese by pinyin.
    return {
      column: columnOf(table, name === record.title ? 'searchKey' : name),
      order: direction.toLowerCase() === 'desc' ? desc : asc,
    };
  });
  return [...terms.map(({ column, order }) => order(column)), (terms.at(-1)?.order ?? asc)(table.id)];
}
