import { sql } from 'drizzle-orm';
import type { Declaration } from '@/domain/records/declaration';
import { chinaDate } from '@/domain/values/dates';
import type { TenantContext } from '../context';
import { isAnyOf } from '../database/columns';
import { erasureMarks } from '../schema/privacy';
import { squeezed } from './redaction';

// A keyed hash of what identified an erased person or their record, so that an old file does not bring them back.

type Values = Record<string, unknown>;

const hashOf = ({ runtime, tenantId }: TenantContext, key: string): string =>
  runtime.vault.keyedHash(`erased:${tenantId}:${key}`);

/** `date` is the first day from which the key may be used again. */
export async function leaveMarks(context: TenantContext, keys: string[], date: string): Promise<void> {
  if (keys.length === 0) return;
  await context.tx
    .insert(erasureMarks)
    .values([...new Set(keys)].map((key) => ({ hash: hashOf(context, key), date })))
    .onConflictDoUpdate({ target: [erasureMarks.tenantId, erasureMarks.hash], set: { date: sql`excluded.date` } });
}

/** The date of each key that has a mark. */
export async function findMarks(context: TenantContext, keys: () => string[]): Promise<Map<string, string>> {
  const { tx } = context;
  // Most foundations have none, and a large import should not hash its rows for nothing.
  if ((await tx.select().from(erasureMarks).limit(1)).length === 0) return new Map();
  const byHash = new Map(keys().map((key) => [hashOf(context, key), key]));
  const found = await tx
    .select()
    .from(erasureMarks)
    .where(isAnyOf(erasureMarks.hash, [...byHash.keys()]));
  return new Map(found.map(({ hash, date }) => [byHash.get(hash) ?? '', date]));
}

/** What an import knows a record by. With its name gone, the same row would otherwise be booked again. */
export const importKeyOf = (record: Declaration, values: Values): string =>
  JSON.stringify([record.name, ...(record.import?.needs ?? []).map((name) => values[name])]);

const LONGEST_NAME = 64;
const [START, NAME] = ['start of name ', 'name '];

/** A name's first two characters have a mark too, so that a text is searched with about one hash for each character. */
export function leaveNameMarks(context: TenantContext, names: string[]): Promise<void> {
  const keys = names.map(squeezed).flatMap((name) => [START + name.slice(0, 2), NAME + name.slice(0, LONGEST_NAME)]);
  return leaveMarks(context, keys, chinaDate(context.now));
}

/** The names of erased people that stand in a text, whenever it was written. */
export async function erasedNamesIn(context: TenantContext, given: string): Promise<string[]> {
  const text = squeezed(given);
  const places = Array.from({ length: text.length }, (_, place) => place);
  const startAt = (place: number): string => START + text.slice(place, place + 2);
  const starts = await findMarks(context, () => [...new Set(places.map(startAt))]);
  const tails = places.flatMap((place) =>
    starts.has(startAt(place)) ? [text.slice(place, place + LONGEST_NAME)] : [],
  );
  const marked = await findMarks(context, () =>
    [...new Set(tails)].flatMap((tail) =>
      Array.from({ length: tail.length }, (_, end) => NAME + tail.slice(0, end + 1)),
    ),
  );
  return [...marked.keys()].map((key) => key.slice(NAME.length));
}
