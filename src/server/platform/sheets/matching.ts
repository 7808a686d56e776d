import { and, notInArray, type SQL } from 'drizzle-orm';
import type { ImportResult } from '@/domain/files/imports';
import { fieldOf, sheetFields, type Declaration } from '@/domain/records/declaration';
import { hasRegion, type Region } from '@/domain/reference/division';
import type { Reading } from '@/domain/values/reading';
import type { Context, RecordType, Row } from '../context';
import { isAnyOf } from '../database/columns';
import { isChoosable } from '../records/dictionary-values';
import { describeKey, holdsItsKeys, nameFor } from '../records/references';
import { inScope } from '../records/scope';
import { Divisions } from '../reference/divisions';
import { regionValues } from '../reference/regions';
import { columnOf, storedType } from '../schema/record-table';
import { listRows, type Entry } from './entries';

// Compares a file's rows with what the database already has, in a few queries however many rows there are.

const MOST_UNKNOWN = 50;

type Values = Record<string, unknown>;

export const pending = (entries: Entry[]): Entry[] => entries.filter(({ result }) => result === 'Inserted');

export function settle(entry: Entry, result: ImportResult, message: string): void {
  Object.assign(entry, { result, message });
}

export const keyOf = (names: readonly string[], values: Values): string =>
  JSON.stringify(names.map((name) => values[name]));

/**
 * Turns the names in reference columns into ids, of records that are neither rejected nor voided. Returns warnings
 * about optional ones that match nothing.
 */
export async function resolveReferences(
  { tx, caller }: Context,
  { record }: RecordType,
  entries: Entry[],
): Promise<string[]> {
  const warnings: string[] = [];
  for (const [name, field] of sheetFields(record)) {
    const naming = entries.filter(({ values }) => typeof values[name] === 'string');
    if (field.kind !== 'ref' || naming.length === 0) continue;
    const target = storedType(field.to);
    const title = columnOf(target.table, target.record.title);
    const synonyms = new Map<unknown, string>(Object.entries(field.synonyms ?? {}));
    const names = [...new Set([...naming.map(({ values }) => values[name]), ...synonyms.values()])];
    const stands = target.record.approval && notInArray(columnOf(target.table, 'auditPhase'), ['Rejected', 'Voided']);
    const found = await tx
      .select({ id: target.table.id, title })
      .from(target.table)
      .where(and(isAnyOf(title, names), inScope(caller, target), isChoosable(field), stands));
    const ids = new Map<unknown, unknown>();
    for (const row of found) ids.set(row.title, ids.has(row.title) ? null : row.id);
    for (const [word, meaning] of synonyms) if (!ids.has(word)) ids.set(word, ids.get(meaning));

    const unknown = new Map<unknown, Entry[]>();
    for (const entry of naming.filter(({ values }) => !ids.get(values[name])))
      if (unknown.get(entry.values[name])?.push(entry) === undefined) unknown.set(entry.values[name], [entry]);
    const problem = (word: unknown): string => `${field.label}“${String(word)}”在系统中找不到，或有重名`;
    if (field.required || record.import?.exact?.includes(name))
      for (const [word, rows] of unknown) for (const entry of rows) settle(entry, 'NotFound', problem(word));
    else if (unknown.size > 0) {
      const each = [...unknown]
        .slice(0, MOST_UNKNOWN)
        .map(([word, rows]) => `${listRows(rows.map(({ rowNo }) => rowNo))}：${problem(word)}`);
      const more = unknown.size > MOST_UNKNOWN ? `；另有 ${unknown.size - MOST_UNKNOWN} 个也是如此` : '';
      warnings.push(`${each.join('；')}${more}，将按未填写处理`);
    }
    for (const { values } of naming) values[name] = ids.get(values[name]) ?? null;
  }
  return warnings;
}

/** Turns the names of places into their codes. */
export async function resolveRegions(context: Context, record: Declaration, entries: Entry[]): Promise<void> {
  if (!hasRegion(record)) return;
  const divisions = await Divisions.of(context);
  const readings = new Map<string, Reading<Region>>();
  for (const entry of entries) {
    const name = entry.values.regionName;
    if (typeof name !== 'string') continue;
    const reading = readings.get(name) ?? divisions.readName(name);
    readings.set(name, reading);
    if (reading.error === undefined) Object.assign(entry.values, regionValues(reading.value));
    else settle(entry, 'NotFound', fieldOf(record, 'regionName').label + reading.error);
  }
}

export function sharing({ table }: RecordType, by: string, entries: Entry[]): SQL | undefined {
  const values = [...new Set(entries.flatMap((entry) => entry.values[by] ?? []))];
  return values.length > 0 ? isAnyOf(columnOf(table, by), values) : undefined;
}

/** The stored rows that meet the condition, with the columns named. None if there is no condition. */
export async function storedLike(
  { tx }: Context,
  type: RecordType,
  where: SQL | undefined,
  names: readonly string[],
): Promise<Values[]> {
  if (!where) return [];
  const { table } = type;
  const columns = Object.fromEntries(
    ['code', 'ownerUnitId', type.record.title, ...names].map((name) => [name, columnOf(table, name)]),
  );
  return tx
    .select(columns)
    .from(table)
    .where(and(where, holdsItsKeys(type)))
    .orderBy(table.id);
}

export async function markClashes(context: Context, type: RecordType, entries: Entry[]): Promise<void> {
  const { record } = type;
  for (const names of record.unique ?? []) {
    const keyed = pending(entries).filter(({ values }) => values[names.at(-1) ?? ''] !== null);
    const stored = await storedLike(context, type, sharing(type, names.at(-1) ?? '', keyed), names);
    const holders = new Map(stored.map((row) => [keyOf(names, row), nameFor(context.caller, record, row as Row)]));
    for (const entry of keyed) {
      const holder = holders.get(keyOf(names, entry.values));
      if (holder)
        settle(
          entry,
          'Error',
          `${describeKey(
            record,
            names.filter((name) => entry.values[name] !== null),
            entry.values,
          )}已用于${holder}`,
        );
      else holders.set(keyOf(names, entry.values), `第 ${entry.rowNo} 行`);
    }
  }
}
