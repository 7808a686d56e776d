import { and, eq, sql, type SQL } from 'drizzle-orm';
import { LRUCache } from 'lru-cache';
import { filtersOf } from '@/domain/records/filters';
import { daysBetween } from '@/domain/values/dates';
import { memoised } from '@/domain/values/memoised';
import { DEFAULT_PAGE_SIZE, type Paging } from '@/domain/wire/params';
import type { Caller, Context, RecordType } from '../context';
import { dialect } from '../database/drizzle';
import { isCheaplyCounted, withinGiven, type Period } from '../database/rollup';
import { FewKeys } from '../database/search-index';
import { columnOf } from '../schema/record-table';
import { listedRows, matching, orderOf, splitPeriod, type Query } from './filters';
import { readsAll } from './scope';

// Most pages that people open are a list's first: as it opens, under a tab or another choice, or for one month.
// One plan suits each of these whoever asks, so its statement is kept and prepared, and fetches the rows whole.

/** At worst, the plan of a period reads all of it. */
const LONGEST_PERIOD_DAYS = 31;

/** By column. Undefined if the query has any other filter. */
function choicesIn({ record }: RecordType, query: Query): [column: string, value: string][] | undefined {
  const choices: [string, string][] = [];
  for (const { param, field, column } of filtersOf(record)) {
    const value = query[param] ?? null;
    if (value === null) continue;
    if (!column || field.kind !== 'choice' || typeof value !== 'string') return undefined;
    choices.push([column, value]);
  }
  return choices;
}

const keptFor = memoised((_caller: Caller) => new LRUCache<string, SQL>({ max: 30 }));

/** What `build` made for this caller before, if the query is nothing but choices. `purpose` names all else that it reads. */
export function keptSql({ caller }: Context, type: RecordType, query: Query, purpose: string, build: () => SQL): SQL {
  const choices = readsAll(caller, type) && choicesIn(type, query);
  if (!choices) return build();
  const [kept, key] = [keptFor(caller), JSON.stringify([type.record.name, purpose, choices])];
  const made = kept.get(key) ?? build();
  kept.set(key, made);
  return made;
}

/** What follows FROM for such a first page, and the values that it takes. Undefined for any other. */
export function usualPage(context: Context, type: RecordType, query: Query & Paging): [SQL, Period] | undefined {
  const { record, table } = type;
  if (query.sorting || !readsAll(context.caller, type)) return undefined;
  const [first = ''] = record.sorting?.split(' ') ?? [];
  const date = record.fields[first]?.kind === 'date' && isCheaplyCounted(table, first) ? first : undefined;
  const [rest, period] = splitPeriod(type, query, date);
  const [choices, { from, to }] = [choicesIn(type, rest), period];
  const suits = from && to ? daysBetween(from, to) < LONGEST_PERIOD_DAYS : !from && !to;
  if (!suits || !choices?.every(([column]) => isCheaplyCounted(table, column))) return undefined;

  const size = (query.maxResultCount ?? DEFAULT_PAGE_SIZE).toFixed(0);
  const page = keptSql(context, type, rest, `${size} ${!from}`, () => {
    // Spelt out, so that a rare choice and a common one each have their own plan.
    const chosen = choices.map(([column, value]) => eq(columnOf(table, column), sql.raw(dialect.escapeString(value))));
    const where = and(
      listedRows(context, type, rest),
      withinGiven(date ? columnOf(table, date) : undefined, period),
      ...chosen,
    );
    return sql`where ${where ?? sql`true`} order by ${sql.join(orderOf(type, undefined), sql`, `)} limit ${sql.raw(size)}`;
  });
  return [page, period];
}

/** Sorting this many matches costs less than planning how not to. */
const MOST_SORTED = 1000;

/** The condition of an `indexed` query with one search that has few keys, and otherwise only choices. One plan suits all such. */
export function usualSearch(context: Context, type: RecordType, query: Query): SQL | undefined {
  for (const [param, search] of Object.entries(query))
    if (search instanceof FewKeys && choicesIn(type, { ...query, [param]: undefined }))
      return matching(context, type, { ...query, [param]: search.hidden() });
  return undefined;
}

/** What follows FROM for the first page of a `usualSearch`. It finds no rows if too many match, as a common name does. */
export function firstOfFew(type: RecordType, where: SQL, { sorting, maxResultCount = DEFAULT_PAGE_SIZE }: Paging): SQL {
  const { table } = type;
  const [size, most] = [maxResultCount, MOST_SORTED].map((rows) => sql.raw(rows.toFixed(0)));
  const order = sql.join(orderOf(type, sorting), sql`, `);
  const matches = sql`select *, count(*) over () as match_count from (select * from ${table} where ${where} limit ${most}) found`;
  const ids = sql`select id from (${matches}) ${table} where match_count < ${most} order by ${order} limit ${size}`;
  return sql`where ${table.id} = any(array(${ids})) order by ${order}`;
}
