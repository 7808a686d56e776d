import { sql, type SQL } from 'drizzle-orm';
import type { PgTable } from 'drizzle-orm/pg-core';
import { titleOf, type Declaration, type Id } from '@/domain/records/declaration';
import type { ByMachine, RecordTable, Row, TenantContext } from '../context';
import { sendAlong } from '../database/database';
import { chunks, insertMany, only } from '../database/rows';
import { storedTypes, type Declaring } from '../schema/record-table';
import { searchKeyOf } from '../schema/search-key';

type Columns<D extends Declaration> = ByMachine<D, Omit<Row<D>, 'auditPhase' | 'version' | 'searchKey'>>;
export type Derived<D extends Declaration> = { [K in keyof Columns<D>]?: Columns<D>[K] | SQL };

/** The platform's own way past the type that keeps everyone else from writing a record's table. */
export const writable = (table: RecordTable): PgTable => table;

export interface DerivedRows<D extends Declaration> {
  add: (row: Derived<D>) => Promise<Row<D>>;
  /** They all have the same keys, and their ids. */
  addMany: (rows: (Partial<Columns<D>> & { id: Id<D> })[]) => Promise<void>;
  /** Undefined if a unique key is taken. */
  addIfNew: (row: Derived<D>) => Promise<Row<D> | undefined>;
  set: (where: SQL | undefined, values: Derived<D>) => Promise<void>;
  /** As `set`, but as a new version, so that a form which is open cannot save the old values back. */
  supersede: (where: SQL | undefined, values: Derived<D>) => Promise<Id<D>[]>;
  remove: (where: SQL | undefined) => Promise<void>;
}

/**
 * For rows and values that are nobody's edit: a balance, a copied name, a project's duties, a built-in record. They pass
 * no rules and leave no history, since the write that they follow from has both. Anything else takes `records`.
 */
export function derivedRows<D extends Declaration>(
  { tx, now }: TenantContext,
  table: RecordTable & Declaring<D>,
): DerivedRows<D> {
  const { record } = only(storedTypes().filter((type) => type.table === table));
  const keyed = (values: Record<string, unknown>): Record<string, unknown> =>
    typeof values[record.title] === 'string' && !values.searchKey
      ? { ...values, searchKey: searchKeyOf(titleOf(record, values)) }
      : values;
  const insert = (row: Derived<D>) =>
    tx.insert(writable(table)).values({ creationTime: now, searchKey: '', ...keyed(row) });
  const update = (where: SQL | undefined, values: Record<string, unknown>) =>
    tx.update(writable(table)).set(keyed(values)).where(where);
  return {
    add: async (row) => only(await insert(row).returning()) as Row<D>,
    async addMany(rows) {
      for (const part of chunks(rows, 2000))
        await insertMany(
          tx,
          writable(table),
          part.map((row) => ({ creationTime: now, searchKey: '', ...keyed(row) })),
        );
    },
    addIfNew: async (row) => (await insert(row).onConflictDoNothing().returning())[0] as Row<D> | undefined,
    set: (where, values) => sendAlong(tx, update(where, values)),
    async supersede(where, values) {
      const rows = await update(where, { ...values, version: sql`${table.version} + 1` }).returning({ id: table.id });
      return rows.map(({ id }) => id as Id<D>);
    },
    remove: (where) => sendAlong(tx, tx.delete(writable(table)).where(where)),
  };
}
