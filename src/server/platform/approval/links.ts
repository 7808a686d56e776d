import type { SQL } from 'drizzle-orm';
import type { Context, RecordTable, Row } from '../context';
import { isAnyOf, valueById } from '../database/columns';
import { ROWS_AT_ONCE } from '../database/rows';
import { chunksOf } from '../paced';
import { derivedRows } from '../records/derived-rows';
import { columnOf } from '../schema/record-table';
import type { Case } from './case';

// The references that approval adds to a record, such as a gift's donor. See `link` in a type's rules.

type Approved = Pick<Case, 'type' | 'rows'>;

/** Puts them on the rows, and returns their fields. Nothing is stored yet. */
export async function link(context: Context, { type, rows }: Approved): Promise<string[]> {
  const links = (await type.rules.link?.(context, rows)) ?? [];
  for (const [index, values] of links.entries()) Object.assign(rows[index] ?? {}, values);
  return [...new Set(links.flatMap((values) => Object.keys(values)))];
}

/** What an update of these rows sets, so that each gets its own values of the fields. */
export function linksOfEach(table: RecordTable, rows: Partial<Row>[], fields: string[]): Record<string, SQL> {
  const valuesOf = (name: string): [unknown, unknown][] => rows.map((row) => [row.id, row[name]]);
  return Object.fromEntries(fields.map((name) => [name, valueById(columnOf(table, name), table.id, valuesOf(name))]));
}

/** For records that were approved with no run, and so have their phase already. */
export async function storeLinks(context: Context, approved: Approved): Promise<void> {
  const [{ table }, fields] = [approved.type, await link(context, approved)];
  for (const part of fields.length > 0 ? chunksOf(context, '关联', approved.rows, ROWS_AT_ONCE) : []) {
    const ids = part.map(({ id }) => id);
    await derivedRows(context, table).set(isAnyOf(table.id, ids), linksOfEach(table, part, fields));
  }
}
