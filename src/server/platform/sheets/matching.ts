import { and, or, type SQL } from 'drizzle-orm';
import type { ImportResult } from '@/domain/files/imports';
import { fieldOf, sheetFields, type Declaration } from '@/domain/records/declaration';
import { hasRegion, type Region } from '@/domain/reference/division';
import type { Reading } from '@/domain/values/reading';
import type { Context, RecordType, Row } from '../context';
import { isAnyOf } from '../database/columns';
import { columnOf, storedType } from '../records/record-table';
import { describeKey, holdsItsKeys, nameFor } from '../records/references';
import { inScope } from '../records/scope';
import { isChoosable } from '../reference/dictionary-values';
import { Divisions } from '../reference/divisions';
import { regionValues } from '../reference/regions';
import { listRows, type Entry } from './entries';

// Compares a file's rows with what the database already has, in a few queries however many rows there are.

type Values = Record<string, unknown>;

export const pending = (entries: Entry[]): Entry[] => entries.filter(({ result }) => result === 'Inserted');

export function settle(entry: Entry, result: ImportResult, message: string): void {
  Object.assign(entry, { result, message });
}

const keyOf = (names: readonly string[], values: Values): string => JSON.stringify(names.map((name) => values[name]));

/** Turns the names in reference columns into ids. Returns warnings about optional ones that match nothing. */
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
    const names = [...new Set(naming.map(({ values }) => values[name]))];
    const found = await tx
      .select({ id: target.table.id, title })
      .from(target.table)
      .where(and(isAnyOf(title, names), inScope(caller, target), isChoosable(field)));
    const ids = new Map<unknown, unknown>();
    for (const row of found) ids.set(row.title, ids.has(row.title) ? null : row.id);

    const unknown = naming.filter(({ values }) => !ids.get(values[name]));
    const problem = (entry: Entry): string => `${field.label}“${String(entry.values[name])}”在系统中找不到，或有重名`;
    if (field.required) for (const entry of unknown) settle(entry, 'NotFound', problem(entry));
    else if (unknown[0])
      warnings.push(`${listRows(unknown.map(({ rowNo }) => rowNo))}：${problem(unknown[0])}，将按未填写处理`);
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

function sharing({ table }: RecordType, by: string, entries: Entry[]): SQL | undefined {
  const values = [...new Set(entries.flatMap((entry) => entry.values[by] ?? []))];
  return values.length > 0 ? isAnyOf(columnOf(table, by), values) : undefined;
}

/** The stored rows that meet the condition, with the columns named. None if there is no condition. */
async function storedLike(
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

/** A serial identifies its row. Without one, equal rows are counted, so that two equal gifts in a file are both kept. */
export async function markExisting(context: Context, type: RecordType, entries: Entry[]): Promise<void> {
  if (!type.record.import) return;
  const { needs, serial = '' } = type.record.import;
  const known = (stored: Values): string => `已登记为${nameFor(context.caller, type.record, stored as Row)}`;
  const rows = pending(entries);
  const bySerial = new Map<unknown, Entry>(
    rows.flatMap((entry) => (entry.values[serial] ? [[entry.values[serial], entry] as const] : [])).toReversed(),
  );
  const unclaimed = new Map<string, Values[]>();
  const unnumbered = rows.filter(({ values }) => !values[serial]);
  const mayBeSame = or(sharing(type, serial, rows), sharing(type, needs[0], unnumbered));
  for (const stored of await storedLike(context, type, mayBeSame, serial ? [...needs, serial] : needs)) {
    const key = keyOf(needs, stored);
    const owner = bySerial.get(stored[serial]);
    if (owner && keyOf(needs, owner.values) === key) settle(owner, 'Exist', known(stored));
    else if (unclaimed.get(key)?.push(stored) === undefined) unclaimed.set(key, [stored]);
  }
  for (const entry of unnumbered) {
    const stored = unclaimed.get(keyOf(needs, entry.values))?.shift();
    if (stored) settle(entry, 'Exist', known(stored));
  }
}

export async function markClashes(context: Context, type: RecordType, entries: Entry[]): Promise<void> {
  const { record } = type;
  for (const names of record.unique ?? []) {
    const keyed = pending(entries).filter(({ values }) => names.every((name) => values[name] !== null));
    const stored = await storedLike(context, type, sharing(type, names.at(-1) ?? '', keyed), names);
    const holders = new Map(stored.map((row) => [keyOf(names, row), nameFor(context.caller, record, row as Row)]));
    for (const entry of keyed) {
      const holder = holders.get(keyOf(names, entry.values));
      if (holder) settle(entry, 'Error', `${describeKey(record, names, entry.values)}已用于${holder}`);
      else holders.set(keyOf(names, entry.values), `第 ${entry.rowNo} 行`);
    }
  }
}
