import { getTableColumns, sql, type SQL } from 'drizzle-orm';
import type { SelectedFieldsFlat } from 'drizzle-orm/pg-core';
import { linesOf, type Declaration, type Dto } from '@/domain/records/declaration';
import { memoised } from '@/domain/values/memoised';
import type { RecordType, Row, TenantContext } from '../context';
import { snakeCase } from '../database/columns';
import { columnOf, referenceListsOf, referencesOf, storedType, titleColumnFor } from '../schema/record-table';
import { withLines } from './lines';
import { withVirtual } from './read';
import { toDtos } from './serialise';

// One statement can fetch rows with their titles, and say whether there are lines to fetch.
// It takes longer to plan than to run, so it suits only a statement that is prepared.

export type WholeRow = Row & { hasLines: boolean };

/** Each reference, and the key under which a row has its title. */
const titleKeysOf = memoised((record: Declaration) =>
  referencesOf(record).map(([name, to]) => ({ name, to, key: `title of ${name}` })),
);

/** With its table's name, which drizzle leaves out of a statement with no join. */
export const ownColumn = ({ table }: RecordType, name: string): SQL => sql`${table}.${sql.identifier(snakeCase(name))}`;

export function wholeFields(type: RecordType): SelectedFieldsFlat {
  const { record, table } = type;
  const titles = titleKeysOf(record).map(({ name, to, key }): [string, SQL] => {
    const [target, id] = [storedType(to), ownColumn(type, name)];
    const title = sql.identifier(snakeCase(columnOf(target.table, titleColumnFor(record, name, to)).name));
    return [
      key,
      sql`case when ${id} is not null then (select ${title}::text from ${target.table} other where other.id = ${id}) end`,
    ];
  });
  // Without the offset, a page would be planned as if it had all the rows, and read every line of the tenant's.
  const lines = linesOf(record).map(
    ([, { name }]) =>
      sql`exists (select from ${storedType(name).table} where parent_id = ${ownColumn(type, 'id')} offset 0)`,
  );
  return {
    ...getTableColumns(table),
    ...type.rules.expandInSql,
    ...Object.fromEntries(titles),
    hasLines: sql.join([sql`false`, ...lines], sql` or `),
  };
}

function titlesIn(record: Declaration, row: WholeRow): Dto['titles'] {
  const titles: Dto['titles'] = {};
  for (const { name, key } of titleKeysOf(record)) if (row[key] !== null) titles[name] = row[key] as string;
  return titles;
}

/** Whether a row with no lines needs no other statement. */
export const isWholeInOneRow = ({ record, rules }: RecordType): boolean =>
  referenceListsOf(record).length === 0 && (!rules.expand || rules.expandInSql !== undefined);

export async function presentWhole(context: TenantContext, type: RecordType, rows: WholeRow[]): Promise<Dto[]> {
  const { record } = type;
  for (const [name] of linesOf(record)) for (const row of rows) row[name] = [];
  await withLines(
    context,
    record,
    rows.filter(({ hasLines }) => hasLines),
  );
  const titles = referenceListsOf(record).length > 0 ? undefined : rows.map((row) => titlesIn(record, row));
  return toDtos(context, record, type.rules.expandInSql ? rows : await withVirtual(context, type, rows), titles);
}
