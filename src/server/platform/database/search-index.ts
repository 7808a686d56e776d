import { getTableColumns, getTableName, or, SQL, sql } from 'drizzle-orm';
import type { PgColumn, PgTable } from 'drizzle-orm/pg-core';
import { groupBy } from '@/domain/values/group-by';
import { searchedSpellings } from '@/domain/values/reading';
import { contains, isAnyOf, snakeCase } from './columns';
import type { Tx } from './database';
import { isAnyOfUnseen, LONGEST_LIST, unseen } from './plans';

// Row-level security lets only leakproof operators reach an index, and LIKE is not one. So a search first asks
// `search_keys` which keys have the text, and then reads their rows by equality. The ordinary filter still decides.

/** Beyond this many keys, fetching their rows one by one is slower than reading the table. */
export const MOST_KEYS = 10_000;

/** Some of a table's searched columns, whose rows are found by `key`. */
export interface Part {
  name: string;
  key: PgColumn;
  columns: PgColumn[];
}

const indexes = new Map<PgTable, Part[]>();

export const searchIndexes = (): [PgTable, Part[]][] => [...indexes];

/**
 * Names the searched columns under the indexed column that finds their rows. That is `id`, but for words that many
 * rows share: under a key that those rows share too, they are kept once. A migration must `CALL keep_search` to match.
 */
export function searchIndexOf(source: PgTable, columnsByKey: Record<string, string[]>): void {
  function columnOf(name: string): PgColumn {
    const column = getTableColumns(source)[name];
    if (!column) throw new Error(`The table has no column ${name}`);
    return column;
  }
  indexes.set(
    source,
    Object.entries(columnsByKey).map(([key, names]) => ({
      name: `${getTableName(source)}.${snakeCase(key)}`,
      key: columnOf(key),
      columns: names.map(columnOf),
    })),
  );
}

/** The condition of a search that the indexes have narrowed to a few keys. */
export class FewKeys extends SQL {
  constructor(
    condition: SQL,
    /** The same with its values hidden from the planner. A statement that reads every match can then be prepared. */
    readonly hidden: () => SQL,
  ) {
    super([condition]);
  }
}

/** Each takes searched columns of one table. */
export interface Finder {
  /** False where the indexes show that no row has the text in them. */
  mayFind: (columns: PgColumn[]) => boolean;
  /** The condition that any of them contains the text. */
  where: (columns: PgColumn[]) => SQL;
}

const partOf = (column: PgColumn): Part | undefined =>
  indexes.get(column.table)?.find(({ columns }) => columns.includes(column));

/** By part. One is absent if its index cannot narrow the search. */
async function keysWith(tx: Tx, text: string, searched: PgColumn[]): Promise<Map<string | undefined, string[]>> {
  const names = [...new Set(searched.flatMap((column) => partOf(column)?.name ?? []))];
  if (names.length === 0) return new Map();
  const replies = await Promise.all(
    searchedSpellings(text).map((spelling) =>
      tx.execute<{ name: string; keys: string[] }>(
        sql`select name, keys from search_keys(${sql.param(names)}, ${spelling}, ${MOST_KEYS})`,
      ),
    ),
  );
  const byPart = groupBy(
    replies.flatMap(({ rows }) => rows),
    ({ name }) => name,
  );
  const narrowed = [...byPart].filter(([, found]) => found.length === replies.length);
  return new Map(narrowed.map(([name, found]) => [name, found.flatMap(({ keys }) => keys)]));
}

/** Asks the indexes of all these columns at once. */
export async function finderOf(tx: Tx, text: string, searched: PgColumn[]): Promise<Finder> {
  const found = await keysWith(tx, text, searched);
  const mayHave = (column: PgColumn): boolean => found.get(partOf(column)?.name)?.length !== 0;

  function inPart(part: Part | undefined, columns: PgColumn[], isHidden: boolean): SQL | undefined {
    const has = (column: PgColumn): SQL =>
      contains(column, text, isHidden ? (pattern) => unseen(pattern, column) : undefined);
    const filter = or(...columns.filter((column) => partOf(column) === part).map(has));
    if (!part) return filter;
    const keys = found.get(part.name);
    // The planner takes a bare LIKE for rare, and would fetch and sort every match to show twenty.
    const likely = sql`coalesce(${filter}, false)`;
    return keys ? sql`(${(isHidden ? isAnyOfUnseen : isAnyOf)(part.key, keys)} and ${likely})` : likely;
  }

  function where(columns: PgColumn[]): SQL {
    // A part with no match is left out, so that another's index can answer alone.
    const parts = [...new Set(columns.filter(mayHave).map(partOf))];
    // No key is null. Under row-level security a plain `false` is planned as a scan, with parallel workers to start.
    const inAny = (isHidden: boolean): SQL =>
      or(...parts.map((part) => inPart(part, columns, isHidden))) ?? sql`${columns.map(partOf)[0]?.key} is null`;
    const hasFew = parts.every((part) => (found.get(part?.name)?.length ?? Infinity) <= LONGEST_LIST);
    return hasFew ? new FewKeys(inAny(false), () => inAny(true)) : inAny(false);
  }
  return { mayFind: (columns) => columns.some(mayHave), where };
}

/** `contains` for any of one table's columns, through their index if they have one. */
export const anyContains = async (tx: Tx, columns: PgColumn[], text: string): Promise<SQL> =>
  (await finderOf(tx, text, columns)).where(columns);
