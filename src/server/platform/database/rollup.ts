import {
  and,
  Column,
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
} from 'drizzle-orm';
import {
  bigint,
  customType,
  index,
  integer,
  pgTable,
  type ExtraConfigColumn,
  type PgColumn,
  type PgTable,
} from 'drizzle-orm/pg-core';
import { addDays, lastDayOf } from '@/domain/values/dates';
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
  sum?: Name;
}

interface Rollup extends Kept {
  table: PgTable;
  source: PgTable;
  suffix: string;
}

/** By source. */
const [rollups, dailyRollups] = [new Map<PgTable, Rollup>(), new Map<PgTable, Rollup>()];
const allRollups = (): Rollup[] => [...rollups.values(), ...dailyRollups.values()];

const columnsOf = (table: PgTable): Record<string, PgColumn> => getTableColumns(table);
const listOf = (parts: (string | undefined)[]): SQL => sql.raw(parts.filter(Boolean).join(', '));
const quoted = (name?: string): string | undefined => name && `"${snakeCase(name)}"`;

/** Its columns have the names of the source's, so one condition fits both. */
function declare(among: Map<PgTable, Rollup>, suffix: string, source: PgTable, kept: Kept): PgTable {
  const name = `${getTableName(source)}_${suffix}`;
  const like = (key: string) => customType({ dataType: () => columnsOf(source)[key]?.getSQLType() ?? '' })();
  const copied = [...kept.by, kept.month, kept.sum].flatMap((key) => (key ? [[key, like(key)] as const] : []));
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
      const month = (t as Record<string, ExtraConfigColumn>)[kept.month ?? ''];
      const byMonth = month ? [index(`${name}_month_idx`).on(t.tenantId, month)] : [];
      return [tenantPolicy(t.tenantId), index(`${name}_slot_idx`).on(t.tenantId, t.slot), ...byMonth];
    },
  );
  among.set(source, { ...kept, table, source, suffix });
  return table;
}

type KeptOf<Source extends PgTable> = Kept<keyof Source['_']['columns'] & string>;

export const rollupOf = <Source extends PgTable>(source: Source, kept: KeptOf<Source>): PgTable =>
  declare(rollups, 'rollup', source, kept);

/** A second one, with a date among `by`. It is thirty times as long, so only `rolledUpDaily` reads it. */
export const dailyRollupOf = <Source extends PgTable>(source: Source, kept: Omit<KeptOf<Source>, 'month'>): PgTable =>
  declare(dailyRollups, 'daily', source, kept);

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

/** The same for all of the source's rows, from its daily rollup. */
export const rolledUpDaily = <Source extends PgTable>(source: Source): Source =>
  new Subquery(sql`table ${dailyRollups.get(source)?.table}`, {}, getTableName(source)) as unknown as Source;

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

/** The rollup is small, so one plan suits every period. */
function wholeMonthsOf({ table, source, month }: Rollup, { from, to }: Period, where?: SQL): SQL {
  const date = columnsOf(source)[month ?? ''];
  const period =
    date && and(from ? gte(date, unseen(from, date)) : undefined, to ? lte(date, unseen(to, date)) : undefined);
  return sql`${table} ${source} where ${and(where, period) ?? sql`true`}`;
}

/** Exact figures for each value of `groupBy`: from the rollup if it has every column named, and otherwise from the rows. */
export async function tallies(
  tx: Tx,
  source: PgTable,
  { where, period = {}, sum, groupBy }: Counted,
): Promise<(Tally & { key: unknown })[]> {
  const [rollup, columns] = [rollups.get(source), columnsOf(source)];
  const isKept =
    rollup &&
    (!sum || sum === columns[rollup.sum ?? '']) &&
    namesOnly(
      [where, groupBy],
      rollup.by.map((name) => columns[name]),
    );
  const counted = !isKept
    ? sql`${source} where ${and(where, within(columns[rollup?.month ?? ''], period)) ?? sql`true`}`
    : isWholeMonths(period)
      ? wholeMonthsOf(rollup, period, where)
      : sql`${rolledUp(source, period)} where ${where ?? sql`true`}`;
  const query = sql`select ${groupBy ?? sql`null`} as key, ${isKept ? sql`sum(row_count)` : sql`count(*)`} as count,
    ${sum ? sql`sum(${sum})` : sql`0`} as sum from ${counted}${groupBy ? sql` group by 1` : undefined}`;
  const { sql: text, params } = dialect.sqlToQuery(query);
  const { rows } = await driverOf(tx).query<Record<keyof Tally | 'key', unknown>>(text, params);
  return rows.map((row) => ({ key: row.key, count: Number(row.count), sum: Number(row.sum) }));
}

export async function tally(tx: Tx, source: PgTable, counted: Omit<Counted, 'groupBy'>): Promise<Tally> {
  const { count, sum } = only(await tallies(tx, source, counted));
  return { count, sum };
}

/** Where a rollup differs from its table. One statement reads both, so writers cannot come between. */
export async function verifyRollups({ tx }: { tx: Tx }): Promise<string[]> {
  const problems: string[] = [];
  for (const { table, source, by, month, sum } of allRollups()) {
    const [keys, amount] = [by.map(quoted), quoted(sum) ?? '0'];
    const monthOf = month && `date_trunc('month', ${quoted(month)})::date`;
    const { rows } = await tx.execute(sql`
      select from (
        select ${listOf(['tenant_id', ...keys, quoted(month), 'row_count', `${amount} as amount`])} from ${table}
        union all select ${listOf(['tenant_id', ...keys, monthOf, '-1', `-${amount}`])} from ${source}
      ) sides group by ${listOf(['tenant_id', ...keys, quoted(month)])}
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
  for (const { source, month, sum, suffix } of allRollups()) {
    const [date, amount] = [month, sum].map((name) => (name ? snakeCase(name) : null));
    await database.asSystem((tx) =>
      tx.execute(sql`call keep_rollup(${getTableName(source)}, ${date}, ${amount}, ${suffix})`),
    );
  }
}
