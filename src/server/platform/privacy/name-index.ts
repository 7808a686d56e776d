import { and, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import { index, type ExtraConfigColumn, type IndexBuilder, type PgColumn } from 'drizzle-orm/pg-core';
import { snakeCase } from '../database/columns';
import type { Tx } from '../database/database';
import { SPACES, squeezed } from './redaction';

// Which of a column's names stand in a text, without reading the column. Most names are two to four Chinese
// characters, so each such piece of the text is looked up. Only the other names are compared with it one by one.

const LENGTHS = [2, 3, 4];
/** Spelt out, since a plan can use the partial index only if it sees the pattern. */
const isOfOtherShape = (name: SQLWrapper): SQL => sql`${name} !~ '^[一-鿿]{2,4}$'`;

/** `namesStandingIn` needs this, and an ordinary index that starts with the tenant and the column. */
export const otherShapesIndex = (name: string, tenantId: ExtraConfigColumn, column: ExtraConfigColumn): IndexBuilder =>
  index(`${name}_shapes_idx`)
    .on(tenantId, column)
    .where(isOfOtherShape(sql.identifier(snakeCase(column.name))));

/** Both of them. */
export const nameIndexes = (name: string, tenantId: ExtraConfigColumn, column: ExtraConfigColumn): IndexBuilder[] => [
  index(`${name}_idx`)
    .on(tenantId, column)
    .where(sql`${sql.identifier(snakeCase(column.name))} is not null`),
  otherShapesIndex(name, tenantId, column),
];

function piecesOf(text: string): string[] {
  const pieces = new Set<string>();
  for (const [run] of text.matchAll(/[一-鿿]{2,}/g))
    for (const length of LENGTHS)
      for (let start = 0; start + length <= run.length; start++) pieces.add(run.slice(start, start + length));
  return [...pieces];
}

/** For a scan. Spaces and letter case are ignored. */
export const standsIn = (text: string, name: SQLWrapper): SQL =>
  sql`strpos(${squeezed(text)}, lower(translate(${name}, ${SPACES}, ''))) > 0`;

/** Spaces and letter case are ignored. `where` is a condition on the name's row. */
export async function namesStandingIn(tx: Tx, given: string, name: PgColumn, where?: SQL): Promise<string[]> {
  const text = squeezed(given);
  const tests = [
    sql`${name} in (select unnest(${sql.param(piecesOf(text))}::text[]))`,
    and(isOfOtherShape(name), standsIn(text, name)),
  ];
  const found = await Promise.all(
    tests.map((test) =>
      tx
        .selectDistinct({ name: sql<string>`${name}` })
        .from(name.table)
        .where(and(test, where)),
    ),
  );
  return found.flat().map((row) => row.name);
}
