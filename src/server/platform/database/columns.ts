import { sql, type HasDefault, type NotNull, type Placeholder, type SQL } from 'drizzle-orm';
import {
  foreignKey,
  integer,
  pgPolicy,
  timestamp,
  uuid,
  type ForeignKeyBuilder,
  type PgColumn,
  type PgIntegerBuilderInitial,
  type PgPolicy,
  type PgTimestampBuilderInitial,
  type PgUUIDBuilderInitial,
} from 'drizzle-orm/pg-core';
import { v7 as timeOrderedId } from 'uuid';
import { searchedSpellings } from '@/domain/values/reading';

const CURRENT_TENANT = sql`nullif(current_setting('app.tenant_id', true), '')::integer`;

/** In China, by the database's clock. Its `current_date` follows the session's time zone, and so may be a day behind. */
export const TODAY = sql`(now() at time zone interval '8 hours')::date`;

export const snakeCase = (name: string): string => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/** Ids sort in the order of creation, which makes them a natural tie-break. */
export const newId = (): string => timeOrderedId();

export const tenantColumn = (): HasDefault<NotNull<PgIntegerBuilderInitial<''>>> =>
  integer().notNull().default(CURRENT_TENANT);
export const idColumn = (): HasDefault<NotNull<PgUUIDBuilderInitial<''>>> => uuid().notNull().$defaultFn(newId);
export const instant = (): PgTimestampBuilderInitial<''> => timestamp({ withTimezone: true, precision: 3 });

export function tenantPolicy(column: PgColumn): PgPolicy {
  const own = sql`${sql.identifier(snakeCase(column.name))} = ${CURRENT_TENANT}`;
  return pgPolicy('own_tenant', { using: own, withCheck: own });
}

/** Foreign keys ignore row-level security, so each one carries the tenant. */
export function tenantKey(
  name: string,
  [tenantId, column]: [PgColumn, PgColumn],
  target: { tenantId: PgColumn; id: PgColumn },
): ForeignKeyBuilder {
  return foreignKey({ name: `${name}_fk`, columns: [tenantId, column], foreignColumns: [target.tenantId, target.id] });
}

/** `column = any(values)` with one parameter, however many values there are, or with SQL that gives an array. */
export function isAnyOf(column: PgColumn, values: readonly unknown[] | Placeholder | SQL): SQL {
  // PostgreSQL keeps no plan for a list of one, since it expects ten.
  if (Array.isArray(values) && values.length === 1) return sql`${column} = ${sql.param(values[0])}`;
  return sql`${column} = any(${Array.isArray(values) ? sql.param(values) : values})`;
}

/** For an update that gives each of some rows its own value of a column. */
export function valueById(column: PgColumn, id: PgColumn, values: [id: unknown, value: unknown][]): SQL {
  return sql`(${JSON.stringify(Object.fromEntries(values))}::jsonb ->> ${id}::text)::${sql.raw(column.getSQLType())}`;
}

/** A case-insensitive "contains", for each spelling of the text. The user's `%` and `_` are only text. */
export function contains(column: PgColumn, text: string, send = (pattern: string): SQL => sql`${pattern}`): SQL {
  const tests = searchedSpellings(text).map((spelling) => {
    const pattern = send(`%${spelling.replace(/[\\%_]/g, '\\$&')}%`);
    // ILIKE lowers every value first, which Chinese and digits can do without.
    const isCaseless = spelling.toLowerCase() === spelling.toUpperCase();
    return isCaseless ? sql`${column} like ${pattern}` : sql`${column} ilike ${pattern}`;
  });
  return sql`(${sql.join(tests, sql` or `)})`;
}
