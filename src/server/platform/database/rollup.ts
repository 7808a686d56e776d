import {
  and,
  Column,
  fillPlaceholders,
  getTableColumns,
  getTableName,
  gte,
  lt,
  lte,
  or,
  Param,
  sql,
  SQL,
  StringChunk,
  Subquery,
  Table,
  type Query,
} from 'drizzle-orm';
import {
  bigint,
  customType,
  index,
  integer,
  pgTable,
  type ExtraConfigColumn,
  type IndexBuilder,
  type PgColumn,
  type PgTable,
} from 'drizzle-orm/pg-core';
import { addDays, lastDayOf } from '@/domain/values/dates';
import { memoised } from '@/domain/values/memoised';
import { snakeCase, tenantColumn, tenantPolicy } from './columns';
import { driverOf, type Database, type Tx } from './database';
import { dialect } from './drizzle';
import { unseen } from './plans';
import { only } from './rows';

// A rollup holds a large table's row count, and a sum, for each combination of a few columns.
// Triggers keep it in the writer's transaction (`keep_rollup` in the migrations), so it is never stale.

interface Kept<Name extends string = string> {
  by: Name[];
  /** A date, kept as the first day of its month. */
  month?: Name;
  /** A date, kept as the first day of its year. */
  year?: Name;
  sum?: Name;
  /** Which rows count, in SQL that names no table. */
  where?: string;
}

interface Rollup extends Kept {
  table: PgTable;
  source: PgTable;
  suffix: string;
}

/** By source. */
const [rollups, finerRollups] = [new Map<PgTable, Rollup>(), new Map<PgTable, Rollup>()];
const allRollups = (): Rollup[] => [...rollups.values(), ...finerRollups.values()];

const columnsOf = (table: PgTable): Record<string, PgColumn> => getTableColumns(table);
const listOf = (parts: (string | undefined)[]): SQL => sql.raw(parts.filter(Boolean).join(', '));
const quoted = (name?: string): string | undefined => name && `"${snakeCase(name)}"`;

/** `on` begins an index on the tenant and these columns, under a name that ends as given. */
type Indexes<Name extends string = string> = (on: (end: string, ...keys: Name[]) => IndexBuilder) => IndexBuilder[];

/** Its columns have the names of the source's, so one condition fits both. */
function declare(source: PgTable, suffix: string, kept: Kept, indexes: Indexes): Rollup {
  const name = `${getTableName(source)}_${suffix}`;
  const like = (key: string) => customType({ dataType: () => columnsOf(source)[key]?.getSQLType() ?? '' })();
  const copied = [...kept.by, kept.month ?? kept.year, kept.sum].flatMap((key) =>
    key ? [[key, like(key)] as const] : [],
  );
  const table = pgTable(
    name,
    {
      tenantId: tenantColumn(),
      /** A hash of the combination, by which a writer finds the rows that it may merge. */
      slot: integer().notNull(),
      rowCount: bigint({ mode: 'number' }).notNull(),
      ...Object.fromEntries(copied),
    },
    (t) => {
      const own = (key: string) => (t as Record<string, ExtraConfigColumn>)[key] ?? [];
      const on = (end: string, ...keys: string[]) => index(`${name}_${end}_idx`).on(t.tenantId, ...keys.flatMap(own));
      return [tenantPolicy(t.tenantId), on('slot', 'slot'), ...indexes(on)];
    },
  );
  return { ...kept, table, source, suffix };
}

type NameIn<Source extends PgTable> = keyof Source['_']['columns'] & string;

export function rollupOf<Source extends PgTable>(
  source: Source,
  kept: Omit<Kept<NameIn<Source>>, 'year' | 'where'>,
): PgTable {
  const rollup = declare(source, 'rollup', kept, (on) => (kept.month ? [on('month', kept.month)] : []));
  rollups.set(source, rollup);
  return rollup.table;
}

/** A second one, such as by day or by donor. It is many times as long, so only `rolledUpFinely` reads it. */
export function finerRollupOf<Source extends PgTable>(
  source: Source,
  suffix: string,
  kept: Kept<NameIn<Source>>,
  indexes: Indexes<NameIn<Source>> = () => [],
): PgTable {
  const rollup = declare(source, suffix, kept, indexes);
  finerRollups.set(source, rollup);
  return rollup.table;
}

/** The date by which a table is rolled up, if it is. */
export const monthColumnOf = (source: PgTable): string | undefined => rollups.get(source)?.month;

/** Whether counting by this column is cheap: the table's rollup has it, or the table is one that needs none. */
export function isCheaplyCounted(source: PgTable, column: string): boolean {
  const rollup = rollups.get(source);
  return !rollup || rollup.month === column || rollup.by.includes(column);
}

function namesOnly(part: unknown, allowed: unknown[]): boolean {
  if (part instanceof SQL) return namesOnly(part.queryChunks, allowed);
  if (Array.isArray(part)) return part.every((item) => namesOnly(item, allowed));
  if (part instanceof Column || part instanceof Table) return allowed.includes(part);
  return typeof part !== 'object' || part instanceof StringChunk || part instanceof Param;
}

export interface Period {
  from?: string | null;
  to?: string | null;
}

const isWholeMonths = ({ from, to }: Period): boolean =>
  (!from || from.endsWith('-01')) && (!to || to === lastDayOf(to));

export const within = (date: PgColumn | undefined, { from, to }: Period): SQL | undefined =>
  date && and(from ? gte(date, from) : undefined, to ? lte(date, to) : undefined);

/**
 * Stands in a query for the source's rows of a period: whole months come from the rollup, and the days left over
 * from the source. Each row has a `row_count`, and only the columns that the rollup keeps.
 */
export function rolledUp<Source extends PgTable>(source: Source, period: Period = {}): Source {
  const { table, by, month, sum } = only([rollups.get(source)].filter((rollup) => rollup !== undefined));
  const columns = listOf([...by, month, sum].map(quoted));
  const query = sql`select ${columns}, row_count from ${table}`;

  const [date, monthStart] = [columnsOf(source)[month ?? ''], columnsOf(table)[month ?? '']];
  const { from, to } = period;
  if (date && monthStart && (from || to)) {
    const first = from && (from.endsWith('-01') ? from : addDays(lastDayOf(from), 1));
    const end = to && (to === lastDayOf(to) ? addDays(to, 1) : `${to.slice(0, 7)}-01`);
    query.append(sql` where ${and(first ? gte(monthStart, first) : undefined, end ? lt(monthStart, end) : undefined)}`);
    const isLeftOver = or(
      first && first !== from ? lt(date, first) : undefined,
      to && end && end <= to ? gte(date, end) : undefined,
    );
    if (isLeftOver)
      query.append(sql` union all select ${columns}, 1 from ${source} where ${and(within(date, period), isLeftOver)}`);
  }
  // A query reads it under the source's name, with the source's columns.
  return new Subquery(query, {}, getTableName(source)) as unknown as Source;
}

/** The same for all the rows that the source's finer rollup counts. */
export const rolledUpFinely = <Source extends PgTable>(source: Source): Source =>
  new Subquery(sql`table ${finerRollups.get(source)?.table}`, {}, getTableName(source)) as unknown as Source;

export interface Tally {
  count: number;
  sum: number;
}

interface Counted {
  where: SQL | undefined;
  /** Of the rollup's date, which `where` must leave out for the rollup to serve. */
  period?: Period;
  sum?: PgColumn;
  groupBy?: PgColumn;
}

/** The same for a statement that is kept, and takes the period as its values. One plan must suit every period. */
export const withinGiven = (date: PgColumn | undefined, { from, to }: Period): SQL | undefined =>
  date &&
  and(
    from ? gte(date, unseen(sql.placeholder('from'), date)) : undefined,
    to ? lte(date, unseen(sql.placeholder('to'), date)) : undefined,
  );

function tallyingOf(
  source: PgTable,
  { where, period = {}, sum, groupBy }: Counted,
): Query & { suitsAnyMonths: boolean } {
  const [rollup, columns] = [rollups.get(source), columnsOf(source)];
  const date = columns[rollup?.month ?? ''];
  const isKept =
    rollup !== undefined &&
    (!sum || sum === columns[rollup.sum ?? '']) &&
    namesOnly(
      [where, groupBy],
      rollup.by.map((name) => columns[name]),
    );
  const suitsAnyMonths = isKept && isWholeMonths(period);
  const counted = !isKept
    ? sql`${source} where ${and(where, within(date, period)) ?? sql`true`}`
    : suitsAnyMonths
      ? sql`${rollup.table} ${source} where ${and(where, withinGiven(date, period)) ?? sql`true`}`
      : sql`${rolledUp(source, period)} where ${where ?? sql`true`}`;
  const query = sql`select ${groupBy ?? sql`null`} as key, ${isKept ? sql`sum(row_count)` : sql`count(*)`} as count,
    ${sum ? sql`sum(${sum})` : sql`0`} as sum from ${counted}${groupBy ? sql` group by 1` : undefined}`;
  return { ...dialect.sqlToQuery(query), suitsAnyMonths };
}

/** A list keeps its condition between calls, and with it these. */
const tallyingsUnder = memoised((_where: SQL) => new Map<string, Query>());

function keptTallyingOf(source: PgTable, counted: Counted): Query {
  const { where, period = {}, sum, groupBy } = counted;
  if (!where || !isWholeMonths(period)) return tallyingOf(source, counted);
  const key = [getTableName(source), sum?.name, groupBy?.name, !period.from, !period.to].join();
  const known = tallyingsUnder(where).get(key);
  if (known) return known;
  const made = tallyingOf(source, counted);
  if (made.suitsAnyMonths) tallyingsUnder(where).set(key, made);
  return made;
}

/** Exact figures for each value of `groupBy`: from the rollup if it has every column named, and otherwise from the rows. */
export async function tallies(tx: Tx, source: PgTable, counted: Counted): Promise<(Tally & { key: unknown })[]> {
  const { sql: text, params } = keptTallyingOf(source, counted);
  const values = fillPlaceholders(params, { ...counted.period });
  const { rows } = await driverOf(tx).query<Record<keyof Tally | 'key', unknown>>(text, values);
  return rows.map((row) => ({ key: row.key, count: Number(row.count), sum: Number(row.sum) }));
}

export async function tally(tx: Tx, source: PgTable, counted: Omit<Counted, 'groupBy'>): Promise<Tally> {
  const { count, sum } = only(await tallies(tx, source, counted));
  return { count, sum };
}

const dateOf = ({ month, year }: Kept): [name: string | undefined, unit: string] =>
  year ? [year, 'year'] : [month, 'month'];

/** Where a rollup differs from its table. One statement reads both, so writers cannot come between. */
export async function verifyRollups({ tx }: { tx: Tx }): Promise<string[]> {
  const problems: string[] = [];
  for (const rollup of allRollups()) {
    const { table, source, by, sum, where = 'true' } = rollup;
    const [keys, amount, [date, unit]] = [by.map(quoted), quoted(sum) ?? '0', dateOf(rollup)];
    const firstDay = date && `date_trunc('${unit}', ${quoted(date)})::date`;
    const { rows } = await tx.execute(sql`
      select from (
        select ${listOf(['tenant_id', ...keys, quoted(date), 'row_count', `${amount} as amount`])} from ${table}
        union all select ${listOf(['tenant_id', ...keys, firstDay, '-1', `-${amount}`])} from ${source}
        where ${sql.raw(where)}
      ) sides group by ${listOf(['tenant_id', ...keys, quoted(date)])}
      having sum(row_count) <> 0 or sum(amount) <> 0`);
    if (rows.length > 0)
      problems.push(
        `汇总表 ${getTableName(table)} 有 ${rows.length} 处与明细不符，列表的条数或合计会有误。请运行 shanlu rebuild-totals`,
      );
  }
  return problems;
}

/** Works every rollup out anew, for all tenants. Writers wait meanwhile. */
export async function rebuildRollups(database: Database): Promise<void> {
  for (const rollup of allRollups()) {
    const [{ source, sum, suffix, where = 'true' }, [dated, unit]] = [rollup, dateOf(rollup)];
    const [date, amount] = [dated, sum].map((name) => (name ? snakeCase(name) : null));
    await database.asSystem((tx) =>
      tx.execute(sql`call keep_rollup(${getTableName(source)}, ${date}, ${amount}, ${suffix}, ${unit}, ${where})`),
    );
  }
}
