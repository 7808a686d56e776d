import { getTableColumns, getTableName, sql, type SQL } from 'drizzle-orm';
import type { PgColumn, PgTable } from 'drizzle-orm/pg-core';
import { snakeCase } from './columns';
import { driverOf, type PlainTable, type Tx } from './database';
import { statementOf, type Statement } from './prepared';

/** The row that a statement is bound to return. */
export function only<Item>(rows: Item[]): Item {
  const [row] = rows;
  if (row === undefined) throw new Error('The statement returned no row');
  return row;
}

export function* chunks<Item>(items: readonly Item[], size: number): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

/** A statement writes no more than this, since on the embedded database others can read only between two. */
export const ROWS_AT_ONCE = 500;

const inserts = new Map<string, Statement>();

/** The two halves of an insert whose rows are the JSON in `$1`: the names of the columns, and the rows to select from. */
export function givenAsJson(table: PgTable, keys: string[]): { columns: SQL; rows: SQL } {
  const columns = keys.map((key) => sql.identifier(snakeCase(key)));
  const typed = keys.map(
    (key) => sql`${sql.identifier(key)} ${sql.raw(getTableColumns(table)[key]?.getSQLType() ?? '')}`,
  );
  return {
    columns: sql.join(columns, sql`, `),
    rows: sql`json_to_recordset($1) as given (${sql.join(typed, sql`, `)})`,
  };
}

function insertOf(table: PgTable, keys: string[]): Statement {
  const { columns, rows } = givenAsJson(table, keys);
  return statementOf(sql`insert into ${table} (${columns}) select * from ${rows}`);
}

/** Inserts rows with the same keys as one JSON parameter a chunk, which is far cheaper than a parameter a value. */
export async function insertMany<Table extends PlainTable>(
  tx: Tx,
  table: Table,
  rows: Table['$inferInsert'][],
): Promise<void> {
  const keys = Object.keys(rows[0] ?? {});
  const shape = `${getTableName(table)} ${keys.join()}`;
  for (const chunk of chunks(rows, ROWS_AT_ONCE)) {
    const insert = inserts.get(shape) ?? insertOf(table, keys);
    inserts.set(shape, insert);
    await driverOf(tx).sendAlong(insert, [JSON.stringify(chunk)]);
  }
}

/**
 * The ids of the rows that match, in order, for an export; with `mark`, each as `id:mark`.
 * A batch stays one text until its turn, which keeps a million small.
 */
export async function idBatches(
  tx: Tx,
  table: PgTable & { id: PgColumn },
  where: SQL | undefined,
  order: SQL[],
  mark?: PgColumn,
): Promise<{ total: number; batches: Iterable<string[]> }> {
  const { rows } = await tx.execute<{ ids: string; size: number }>(sql`
    select string_agg(id, ' ' order by place) as ids, count(*)::int as size
    from (select concat_ws(':', ${table.id}, ${mark ?? sql`null`}) as id, row_number() over (order by ${sql.join(order, sql`, `)}) as place from ${table} where ${where ?? sql`true`}) found
    group by place / 1000 order by place / 1000`);
  function* batches(): Generator<string[]> {
    for (const { ids } of rows) yield ids.split(' ');
  }
  return { total: rows.reduce((sum, { size }) => sum + size, 0), batches: batches() };
}

/** Finds out what some work would do, and leaves no trace of it. */
export async function rolledBack<Result>(tx: Tx, work: () => Promise<Result>): Promise<Result> {
  await tx.execute(sql`savepoint trial`);
  const result = await work();
  await tx.execute(sql`rollback to savepoint trial`);
  return result;
}
