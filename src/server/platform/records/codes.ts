import { sql, type SQL } from 'drizzle-orm';
import type { Declaration } from '@/domain/records/declaration';
import { chinaDate } from '@/domain/values/dates';
import type { Context, RecordTable, RecordType } from '../context';
import { driverOf } from '../database/database';
import { statementOf, type Statement } from '../database/prepared';
import { givenAsJson, insertMany, only } from '../database/rows';
import { codeCounters } from '../schema/records';
import { writable } from './derived-rows';

// Codes run without gaps within a year, since the counter rolls back with the transaction.

const DIGITS = 6;

function prefixOf({ now }: Context, record: Declaration): string | undefined {
  const { codePrefix } = record.approval ?? record;
  return codePrefix && `${codePrefix}-${chinaDate(now).slice(0, 4)}`;
}

const countingOn = (howMany: SQL): SQL => sql`
  insert into ${codeCounters} (prefix, last) values ($2, ${howMany})
  on conflict (tenant_id, prefix) do update set last = ${codeCounters.last} + ${howMany} returning last`;

const COUNT_ON = statementOf(countingOn(sql`$1`));

/** Empty for a type that has no serial codes. */
export async function nextCodes(context: Context, record: Declaration, howMany: number): Promise<string[]> {
  const prefix = prefixOf(context, record);
  if (!prefix) return [];
  const { last } = only((await driverOf(context.tx).query<{ last: number }>(COUNT_ON, [howMany, prefix])).rows);
  return Array.from(
    { length: howMany },
    (_, index) => `${prefix}-${String(last - howMany + index + 1).padStart(DIGITS, '0')}`,
  );
}

const inserts = new Map<RecordTable, Statement>();

function insertOf(table: RecordTable, keys: string[]): Statement {
  const { columns, rows } = givenAsJson(
    table,
    keys.filter((key) => key !== 'code'),
  );
  const code = sql.raw(`$2 || '-' || repeat('0', ${DIGITS} - length(last::text)) || last`);
  return statementOf(sql`with counted as (${countingOn(sql`1`)})
    insert into ${table} (${columns}, code) select given.*, ${code} from ${rows}, counted`);
}

/** Inserts one of `newRow`'s rows. The statement takes its code itself, which saves a round trip. */
export function insertWithNextCode(
  context: Context,
  { record, table }: RecordType,
  row: Record<string, unknown>,
): Promise<void> {
  const prefix = prefixOf(context, record);
  if (!prefix) return insertMany(context.tx, writable(table), [row]);
  const insert = inserts.get(table) ?? insertOf(table, Object.keys(row));
  inserts.set(table, insert);
  return driverOf(context.tx).sendAlong(insert, [JSON.stringify([row]), prefix]);
}
