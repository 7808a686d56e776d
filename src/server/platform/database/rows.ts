import { sql } from 'drizzle-orm';
import type { PgTable } from 'drizzle-orm/pg-core';
import { snakeCase } from './columns';
import type { Tx } from './database';

/** The row that a statement is bound to return. */
export function only<Item>(rows: Item[]): Item {
  const [row] = rows;
  if (row === undefined) throw new Error('The statement returned no row');
  return row;
}

export function* chunks<Item>(items: readonly Item[], size: number): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

/** Inserts rows with the same keys as one JSON parameter a chunk, which is far cheaper than a parameter a value. */
export async function insertMany<Table extends PgTable>(
  tx: Tx,
  table: Table,
  rows: Table['$inferInsert'][],
): Promise<void> {
  const keys = Object.keys(rows[0] ?? {}).map((key) => [key, snakeCase(key)] as const);
  const columns = sql.join(
    keys.map(([, name]) => sql.identifier(name)),
    sql`, `,
  );
  for (const chunk of chunks<Record<string, unknown>>(rows, 2000)) {
    const json = JSON.stringify(chunk.map((row) => Object.fromEntries(keys.map(([key, name]) => [name, row[key]]))));
    await tx.execute(
      sql`insert into ${table} (${columns}) select ${columns} from json_populate_recordset(null::${table}, ${json})`,
    );
  }
}

/** Finds out what some work would do, and leaves no trace of it. */
export async function rolledBack<Result>(tx: Tx, work: () => Promise<Result>): Promise<Result> {
  await tx.execute(sql`savepoint trial`);
  const result = await work();
  await tx.execute(sql`rollback to savepoint trial`);
  return result;
}
