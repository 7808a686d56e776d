import { and, eq, gte, lte, sql, type SQL } from 'drizzle-orm';
import { filtersOf, type Filter } from '@/domain/records/filters';
import { daysBetween } from '@/domain/values/dates';
import type { Paging } from '@/domain/wire/params';
import type { Context, RecordType } from '../context';
import { dialect } from '../database/drizzle';
import { unseen } from '../database/plans';
import { isCheaplyCounted, type Period } from '../database/rollup';
import { columnOf } from '../schema/record-table';
import { listedRows, type Query } from './filters';
import { readsAll } from './scope';

// Most pages that people open are a list's first: as it opens, under a tab or another choice, or for one month.
// One plan suits each of these whoever asks, so its statement is prepared, and fetches the rows whole.

/** At worst, the plan of a period reads all of it. */
const LONGEST_PERIOD_DAYS = 31;

function isEndOfPeriod({ record }: RecordType, { column = '', test }: Filter): boolean {
  const isInOrder = record.fields[column]?.kind === 'date' && record.sorting?.split(' ')[0] === column;
  return isInOrder && (test === 'from' || test === 'to');
}

/** The condition of such a page. Undefined for any other. */
export function usualPage(context: Context, type: RecordType, query: Query & Paging): SQL | undefined {
  if (query.skipCount || query.sorting || !readsAll(context.caller, type)) return undefined;
  const conditions: SQL[] = [];
  const period: Period = {};
  for (const filter of filtersOf(type.record)) {
    const { param, field, column, test } = filter;
    const value = query[param] ?? null;
    if (value === null) continue;
    if (!column || typeof value !== 'string' || !isCheaplyCounted(type.table, column)) return undefined;
    const target = columnOf(type.table, column);
    if (field.kind === 'choice') {
      // Spelt out, so that a rare choice and a common one each have their own plan.
      conditions.push(eq(target, sql.raw(dialect.escapeString(value))));
    } else if (isEndOfPeriod(type, filter)) {
      period[test as keyof Period] = value;
      conditions.push((test === 'from' ? gte : lte)(target, unseen(value, target)));
    } else return undefined;
  }
  const { from, to } = period;
  const suits = from && to ? daysBetween(from, to) < LONGEST_PERIOD_DAYS : !from && !to;
  return suits ? (and(listedRows(context, type, query), ...conditions) ?? sql`true`) : undefined;
}
