import { createHash } from 'node:crypto';
import { sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import { QueryBuilder, type PgSelectBuilder, type PgTable, type SelectedFieldsFlat } from 'drizzle-orm/pg-core';
import type { Tx } from './database';
import { dialect } from './drizzle';

// A prepared statement is built once, and planned once on each connection.
// Prepare only look-ups by key and reads of a rollup: any other plan should depend on its values.

export interface Statement {
  name: string;
  text: string;
  params: unknown[];
}

export function statementOf(query: SQLWrapper): Statement {
  const { sql: text, params } = dialect.sqlToQuery(query.getSQL());
  return { name: createHash('sha1').update(text).digest('base64url'), text, params };
}

const inOrder = (fields: SelectedFieldsFlat) => Object.entries(fields).map(([key, field]) => ({ path: [key], field }));

/** Takes the values of the statement's `sql.placeholder`s. */
export type PreparedSelect<Item> = (tx: Tx, values: Record<string, unknown>) => Promise<Item[]>;

export function preparedSelect<Item>(
  fields: SelectedFieldsFlat,
  complete: (query: PgSelectBuilder<SelectedFieldsFlat, 'qb'>) => SQLWrapper,
): PreparedSelect<Item> {
  const { name, text, params } = statementOf(complete(new QueryBuilder(dialect).select(fields)));
  const ordered = inOrder(fields);
  return (tx, values) =>
    tx._.session.prepareQuery({ sql: text, params }, ordered, name, true).execute(values) as Promise<Item[]>;
}

/** Takes what follows FROM: the condition, the order and the limit. */
export type KeptSelect<Item> = (tx: Tx, rest: SQL) => Promise<Item[]>;

/** Builds a long list of fields once, for statements that differ in the rest. The fields may hold no parameter. */
export function keptSelect<Item>(fields: SelectedFieldsFlat, table: PgTable): KeptSelect<Item> {
  const head = sql.raw(statementOf(new QueryBuilder(dialect).select(fields).from(table)).text);
  const ordered = inOrder(fields);
  return (tx, rest) =>
    tx._.session.prepareQuery(dialect.sqlToQuery(sql`${head} ${rest}`), ordered, undefined, true).execute() as Promise<
      Item[]
    >;
}
