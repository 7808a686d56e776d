import { createHash } from 'node:crypto';
import { Column, getTableColumns, SQL, sql, Table, type SQLWrapper } from 'drizzle-orm';
import {
  QueryBuilder,
  type PgColumn,
  type PgSelectBuilder,
  type PgTable,
  type SelectedFields,
  type SelectedFieldsFlat,
  type SelectedFieldsOrdered,
} from 'drizzle-orm/pg-core';
import { memoised } from '@/domain/values/memoised';
import { isAnyOf } from './columns';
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

const inOrder = (fields: SelectedFields, path: string[] = []): SelectedFieldsOrdered =>
  Object.entries(fields).flatMap(([key, field]) =>
    field instanceof Column || field instanceof SQL || field instanceof SQL.Aliased
      ? { path: [...path, key], field }
      : inOrder((field instanceof Table ? getTableColumns(field) : field) as SelectedFields, [...path, key]),
  );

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

type Selecting<Item> = PromiseLike<Item[]> & SQLWrapper & { _: { selectedFields: object } };
type Values = Record<string, unknown>;

/** A select that is built at its first use, and then takes the values of its `sql.placeholder`s. It may have no outer join. */
export function builtOnce<Item>(build: (tx: Tx) => Selecting<Item>): (tx: Tx, values?: Values) => Promise<Item[]> {
  let built: [query: { sql: string; params: unknown[] }, fields: SelectedFieldsOrdered] | undefined;
  return (tx, values) => {
    if (!built) {
      const query = build(tx);
      built = [dialect.sqlToQuery(query.getSQL()), inOrder(query._.selectedFields as SelectedFields)];
    }
    return tx._.session.prepareQuery(...built, undefined, true).execute(values) as Promise<Item[]>;
  };
}

/** The same for a select by a list of ids. `isListed` is its `isAnyOf`. */
export function builtOnceForIds<Item>(
  build: (tx: Tx, isListed: (column: PgColumn) => SQL) => Selecting<Item>,
): (tx: Tx, ids: readonly unknown[], values?: Values) => Promise<Item[]> {
  const forOne = builtOnce((tx) => build(tx, (column) => sql`${column} = ${sql.placeholder('id')}`));
  const forMany = builtOnce((tx) => build(tx, (column) => isAnyOf(column, sql.placeholder('ids'))));
  return (tx, ids, values) =>
    ids.length === 1 ? forOne(tx, { ...values, id: ids[0] }) : forMany(tx, { ...values, ids });
}

/** Takes what follows FROM: the condition, the order and the limit. Its text is kept for as long as that object is. */
export type KeptSelect<Item> = (tx: Tx, rest: SQL, values?: Values) => Promise<Item[]>;

/** Builds a long list of fields once, for statements that differ in the rest. The fields may hold no parameter. */
export function keptSelect<Item>(fields: SelectedFieldsFlat, table: PgTable): KeptSelect<Item> {
  const head = sql.raw(statementOf(new QueryBuilder(dialect).select(fields).from(table)).text);
  const ordered = inOrder(fields);
  const queryOf = memoised((rest: SQL) => dialect.sqlToQuery(sql`${head} ${rest}`));
  return (tx, rest, values) =>
    tx._.session.prepareQuery(queryOf(rest), ordered, undefined, true).execute(values) as Promise<Item[]>;
}
