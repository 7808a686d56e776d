import { sql } from 'drizzle-orm';
import type { Tx } from '@/server/platform/database/database';

/** The id of the `n`th row of a kind. They sort in order, and before any that the server makes. */
export const idOf = (kind: number, n = 'n') =>
  `('0100000${kind}-0000-7000-8000-' || lpad(to_hex(${n}), 12, '0'))::uuid`;

export const seededId = (kind: number, n: number) =>
  `0100000${kind}-0000-7000-8000-${n.toString(16).padStart(12, '0')}`;

/** A repeatable number below `limit`, for row `n`. */
export const roll = (salt: number, limit: number | string) =>
  `(abs(hashint8(n * 16::bigint + ${salt})::bigint) % ${limit})`;

interface Clones {
  /** Picks the row or rows of the demo to copy. */
  like: string;
  /** Yields `n`, and whatever else `set` names. */
  from: string;
  set: Record<string, string>;
}

/** Adds copies of a demo row, so that a new column needs no change here. Indexes and keys are built afterwards, which is quicker. */
export async function clone(tx: Tx, table: string, { like, from, set }: Clones) {
  const { rows: columns } = await tx.execute<{ name: string }>(sql`
    select attname as name from pg_attribute
    where attrelid = ${table}::regclass and attnum > 0 and not attisdropped and attgenerated = ''`);
  const { rows: parts } = await tx.execute<{ remove: string; restore: string }>(sql`
    select format('drop index %s', indexrelid::regclass) as remove, pg_get_indexdef(indexrelid) as restore
    from pg_index where indrelid = ${table}::regclass and not indisprimary
    union all
    select format('alter table %s drop constraint %I', conrelid::regclass, conname),
      format('alter table %s add constraint %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid))
    from pg_constraint where conrelid = ${table}::regclass and contype = 'f'`);

  for (const { remove } of parts) await tx.execute(remove);
  await tx.execute(`
    with model as materialized (select * from ${table} where ${like})
    insert into ${table} (${columns.map(({ name }) => `"${name}"`).join(', ')})
    select ${columns.map(({ name }) => set[name] ?? `model."${name}"`).join(', ')}
    from model, ${from} order by n`);
  for (const { restore } of parts) await tx.execute(restore);
}
