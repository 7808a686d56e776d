import { getTableColumns, sql, type SQL } from 'drizzle-orm';
import type { SelectedFieldsFlat } from 'drizzle-orm/pg-core';
import { linesOf, type Dto } from '@/domain/records/declaration';
import type { RecordType, Row, TenantContext } from '../context';
import { snakeCase } from '../database/columns';
import { columnOf, referenceListsOf, referencesOf, storedType, titleColumnFor } from '../schema/record-table';
import { withLines } from './lines';
import { withVirtual } from './read';
import { toDtos } from './serialise';

// One statement can fetch rows with their titles, and say whether there are lines to fetch.
// It takes longer to plan than to run, so it suits only a statement that is prepared.

export type WholeRow = Row & { knownTitles: Record<string, string>; hasLines: boolean };

/** With its table's name, which drizzle leaves out of a statement with no join. */
export const ownColumn = ({ table }: RecordType, name: string): SQL => sql`${table}.${sql.identifier(snakeCase(name))}`;

export function wholeFields(type: RecordType): SelectedFieldsFlat {
  const { record, table } = type;
  const titles = referencesOf(record).map(([name, to]) => {
    const target = storedType(to);
    const title = sql.identifier(snakeCase(columnOf(target.table, titleColumnFor(record, name, to)).name));
    return sql`${sql.raw(`'${name}'`)}, (select ${title} from ${target.table} other where other.id = ${ownColumn(type, name)})`;
  });
  const lines = linesOf(record).map(
    ([, { name }]) => sql`exists (select from ${storedType(name).table} where parent_id = ${ownColumn(type, 'id')})`,
  );
  return {
    ...getTableColumns(table),
    ...type.rules.expandInSql,
    knownTitles: sql`json_strip_nulls(json_build_object(${sql.join(titles, sql`, `)}))`,
    hasLines: sql.join([sql`false`, ...lines], sql` or `),
  };
}

export async function presentWhole(context: TenantContext, type: RecordType, rows: WholeRow[]): Promise<Dto[]> {
  const { record } = type;
  for (const [name] of linesOf(record)) for (const row of rows) row[name] = [];
  await withLines(
    context,
    record,
    rows.filter(({ hasLines }) => hasLines),
  );
  const titles = referenceListsOf(record).length > 0 ? undefined : rows.map(({ knownTitles }) => knownTitles);
  return toDtos(context, record, type.rules.expandInSql ? rows : await withVirtual(context, type, rows), titles);
}
