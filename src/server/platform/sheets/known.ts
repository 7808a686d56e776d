import { and, isNull, or, type SQL } from 'drizzle-orm';
import { fieldOf, type SheetImport } from '@/domain/records/declaration';
import type { RecordId } from '@/domain/records/fields';
import { repeatedIn } from '@/domain/values/group-by';
import type { Context, RecordType, Row } from '../context';
import { chunks } from '../database/rows';
import { findMarks, importKeyOf } from '../privacy/marks';
import { describeKey, nameFor } from '../records/references';
import { may } from '../records/scope';
import { Refusal } from '../refusal';
import { columnOf } from '../schema/record-table';
import { records } from '../writing/records';
import { listRows, type Entry } from './entries';
import { keyOf, pending, settle, sharing, storedLike } from './matching';

// Which of a file's rows are stored already. Each stored record answers for one row at most, so two equal gifts in
// a file are both kept, and the same file again adds nothing.

type Values = Record<string, unknown>;

const SERIALS_AT_ONCE = 10_000;

/** Rows are tried against the stored records with the same key. A null key takes no part. */
interface Round {
  key: (values: Values) => string | null;
  fits: (row: Values, stored: Values) => boolean;
}

/** The strictest first, so that a record is not taken by a row that merely could be it. */
function roundsOf(type: RecordType, { needs, serial = '', apart = [] }: SheetImport, unstated: string[]): Round[] {
  const { amount, title } = type.record;
  const stated = apart.filter((name) => !unstated.includes(name));
  const agree = (row: Values, stored: Values): boolean =>
    stated.every((name) => row[name] === null || stored[name] === null || row[name] === stored[name]);
  const numbered = (names: readonly string[]) => (values: Values) =>
    values[serial] ? keyOf([serial, ...names], values) : null;
  const lacksSerial = (row: Values, stored: Values): boolean => !row[serial] || !stored[serial];
  const besidesAmount = needs.filter((name) => name !== amount);
  return [
    { key: numbered([...needs, ...apart]), fits: () => true },
    { key: numbered(needs), fits: agree },
    {
      key: numbered([amount ?? title]),
      // A name or a date may have been corrected. With both changed, it is a bank that starts its numbers again.
      fits: (row, stored) => agree(row, stored) && besidesAmount.some((name) => row[name] === stored[name]),
    },
    { key: (values) => keyOf([...needs, ...apart], values), fits: lacksSerial },
    { key: (values) => keyOf(needs, values), fits: (row, stored) => lacksSerial(row, stored) && agree(row, stored) },
  ];
}

/** The stored records that some round could pair. Two that both have a serial number are never paired by date. */
function* couldBeAmong(
  type: RecordType,
  { needs: [first], serial }: SheetImport,
  rows: Entry[],
): Generator<SQL | undefined> {
  const withFirst = sharing(type, first, rows);
  if (!serial) return yield withFirst;
  for (const part of chunks(rows, SERIALS_AT_ONCE)) yield sharing(type, serial, part);
  const unnumbered = rows.filter(({ values }) => !values[serial]);
  if (withFirst) yield or(sharing(type, first, unnumbered), and(withFirst, isNull(columnOf(type.table, serial))));
}

/** Oldest first. */
async function storedAmong(
  context: Context,
  type: RecordType,
  conditions: Iterable<SQL | undefined>,
  columns: string[],
): Promise<Values[]> {
  const found = new Map<RecordId, Values>();
  for (const where of conditions)
    for (const stored of await storedLike(context, type, where, columns)) found.set(stored.id as RecordId, stored);
  return [...found].toSorted(([a], [b]) => (a < b ? -1 : 1)).map(([, stored]) => stored);
}

/** The rows whose serial number another row or a stored record has too. In most files there is none. */
function sharingSerials(serial: string, entries: Entry[], stored: Values[] = []): Entry[] {
  const shared = repeatedIn([
    ...stored.map((values) => values[serial]),
    ...entries.map(({ values }) => values[serial]),
  ]);
  return entries.filter(({ values }) => values[serial] && shared.has(values[serial]));
}

function pairUp(rounds: Round[], entries: Entry[], alike: Values[]): Map<Entry, Values> {
  const pairs = new Map<Entry, Values>();
  const free = new Set(alike);
  for (const { key, fits } of rounds) {
    if (free.size === 0) break;
    const groups = new Map<string | null, Values[]>();
    // Last first, since taking from a list's end costs nothing.
    for (const stored of [...free].toReversed()) {
      const itsKey = key(stored);
      if (groups.get(itsKey)?.push(stored) === undefined) groups.set(itsKey, [stored]);
    }
    groups.delete(null);
    for (const entry of entries.filter((one) => !pairs.has(one))) {
      const group = groups.get(key(entry.values)) ?? [];
      const at = group.findLastIndex((stored) => fits(entry.values, stored));
      for (const stored of at < 0 ? [] : group.splice(at, 1)) {
        pairs.set(entry, stored);
        free.delete(stored);
      }
    }
  }
  return pairs;
}

/** One bank line may be split, but each part is listed once. */
function failRepeats({ record }: RecordType, entries: Entry[]): void {
  const { needs = [], serial = '', apart = [] } = record.import ?? {};
  const firstRows = new Map<string, number>();
  for (const entry of sharingSerials(serial, entries)) {
    const key = keyOf([serial, ...needs, ...apart], entry.values);
    const first = firstRows.get(key);
    if (first === undefined) firstRows.set(key, entry.rowNo);
    else settle(entry, 'Error', `${describeKey(record, [serial], entry.values)}已用于第 ${first} 行，其余内容也相同`);
  }
}

function warnOfSplits({ record }: RecordType, fresh: Entry[], alike: Values[]): string[] {
  const { serial = '', apart = [] } = record.import ?? {};
  const lineOf = (values: Values): string => keyOf([serial, ...apart.slice(0, 1)], values);
  const numbered = record.amount ? sharingSerials(serial, fresh, alike) : [];
  const counts = new Map<string, number>();
  for (const line of [...alike, ...numbered.map(({ values }) => values)].map(lineOf))
    counts.set(line, (counts.get(line) ?? 0) + 1);
  const rowNos = numbered.filter(({ values }) => counts.get(lineOf(values)) !== 1).map(({ rowNo }) => rowNo);
  return rowNos.length > 0
    ? [
        `${listRows(rowNos)}的流水号与别的行或已有的记录相同，金额、用途或对方不同，按一笔款项拆成几条处理。请确认不是重复登记`,
      ]
    : [];
}

/**
 * Settles the rows that are stored already, and returns warnings. `unstated` names the fields that the file has no
 * column for. With `completes`, a row that brings what its record lacks is left `Updated`, for `completeKnown`.
 */
export async function markExisting(
  context: Context,
  type: RecordType,
  entries: Entry[],
  { unstated = [], completes = false }: { unstated?: string[]; completes?: boolean } = {},
): Promise<string[]> {
  const { record } = type;
  if (!record.import) return [];
  const { needs, serial = '', apart = [] } = record.import;
  failRepeats(type, pending(entries));
  const rows = pending(entries);
  const identifiers = [serial, ...apart].filter((name) => name && fieldOf(record, name).kind === 'text');
  const columns = ['id', ...(record.approval ? ['auditPhase'] : []), ...needs, ...apart, ...identifiers];
  const alike = await storedAmong(context, type, couldBeAmong(type, record.import, rows), columns);
  const mayEdit = completes && may(context.caller, 'Edit', record);
  for (const [entry, stored] of pairUp(roundsOf(type, record.import, unstated), rows, alike)) {
    const known = `已登记为${nameFor(context.caller, record, stored as Row)}`;
    const labelsOf = (names: readonly string[]): string => names.map((name) => fieldOf(record, name).label).join('、');
    const lacking = [serial, ...apart].filter(
      (name) => stored[name] === null && entry.values[name] !== null && !unstated.includes(name),
    );
    const isOpen = (name: string): boolean =>
      (stored.auditPhase ?? 'Draft') === 'Draft' || !!fieldOf(record, name).followUp;
    const added = lacking.filter((name) => mayEdit && identifiers.includes(name) && isOpen(name));
    const differing = needs.filter((name) => stored[name] !== entry.values[name]);
    if (added.length > 0) {
      settle(entry, 'Updated', `${known}，补上${labelsOf(added)}`);
      entry.completion = {
        id: stored.id as Row['id'],
        values: Object.fromEntries(added.map((name) => [name, entry.values[name]])),
      };
    } else if (differing.length > 0)
      settle(entry, 'Exist', `${known}，那条记录的${labelsOf(differing)}与这一行不同，没有改动`);
    else settle(entry, 'Exist', lacking.length > 0 ? `${known}，${labelsOf(lacking)}没有补上` : known);
  }
  const erased = await findMarks(context, () => pending(entries).map(({ values }) => importKeyOf(record, values)));
  for (const entry of erased.size > 0 ? pending(entries) : [])
    if (erased.has(importKeyOf(record, entry.values))) settle(entry, 'Exist', '已登记，那条记录的个人信息已经抹除');
  return warnOfSplits(type, pending(entries), alike);
}

/** Through the ordinary edit, so that a record which the caller may not change stays as it is. */
export async function completeKnown(context: Context, type: RecordType, entries: Entry[]): Promise<void> {
  for (const entry of entries) {
    if (!entry.completion) continue;
    try {
      await records(context, type).update(entry.completion.id, entry.completion.values);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      settle(entry, 'Exist', `${entry.message.replace('，补上', '，没能补上')}：${error.details}`);
    }
  }
}
