import type { MatchKind } from '@/domain/finance/reconciliation';
import { groupBy } from '@/domain/values/group-by';
import { foldWidth } from '@/domain/values/reading';
import { Queues } from './queues';

// A wrong match hides a missing record, so whatever could be read two ways is left to a person.

export interface Movement {
  id: string;
  date: string;
  money: number;
  serialNo: string | null;
  counterparty: string | null;
}

export interface Pair {
  kind: MatchKind;
  lineId: string;
  sourceId: string;
}

const CLEARING_DAYS = 3;
const SUGGESTION_DAYS = 15;
/** A payment service or a stand-in, which says nothing of who paid. */
const NOBODY = /财付通|支付宝|微信|银联|备付金|爱心人士|匿名|\*/;

/** Without the address that a wallet puts after a name. */
export const plainName = (name: string | null): string => (name ?? '').replace(/\s*\([^()]*[@*\d][^()]*\)$/, '').trim();

export const foldedName = (name: string | null): string => foldWidth(plainName(name)).replace(/\s/g, '');

/** Whether a person has said that this line is not this record. */
export type IsRefused = (lineId: string, sourceId: string) => boolean;

type Named = Movement & { name: string; day: number };

function named({ id, date, money, serialNo, counterparty }: Movement): Named {
  const name = foldedName(counterparty);
  const day = Date.parse(date) / 86_400_000;
  return { id, date, money, serialNo, counterparty, name: NOBODY.test(name) ? '' : name, day };
}

/** Nearest first. */
const daysNear = (day: number, most: number): number[] =>
  Array.from({ length: most * 2 + 1 }, (_, index) => day + Math.ceil(index / 2) * (index % 2 === 0 ? 1 : -1));

/** For each name, the others that it contains or that contain it, as a firm's short name is part of its full one. */
function relatedNames(items: Named[]): Map<string, Set<string>> {
  const related = new Map(items.map(({ name }) => [name, new Set([name])]));
  related.delete('');
  const lengths = [...new Set([...related.keys()].map(({ length }) => length))];
  for (const [name, own] of related)
    for (const length of lengths)
      for (let start = 0; start + length <= name.length; start++) {
        const part = name.slice(start, start + length);
        if (related.get(part)?.add(name)) own.add(part);
      }
  return related;
}

const ANY = '\0';
const keysOf = ({ money, day, name, serialNo }: Named): string[] =>
  [name, ANY].flatMap((who) => [serialNo ?? '', ANY].map((serial) => `${money} ${day} ${who} ${serial}`));

/** The keys of what an item could be: the same amount, one of these names, and a serial that agrees or is missing. */
function keysLike({ money, day, serialNo }: Named, days: number, names: string[]): string[] {
  const serials = serialNo ? [serialNo, ''] : [ANY];
  return daysNear(day, days).flatMap((near) =>
    names.flatMap((who) => serials.map((serial) => `${money} ${near} ${who} ${serial}`)),
  );
}

/** By serial, then by amount and date. Each step looks its candidates up, so equal amounts cost no more than others. */
export function pairUp(statement: Movement[], books: Movement[], isRefused: IsRefused = () => false): Pair[] {
  const [lines, records] = [new Set(statement.map(named)), new Set(books.map(named))];
  const pairs: Pair[] = [];
  function take(kind: MatchKind, line: Named, record: Named, from: Queues<Named>): void {
    pairs.push({ kind, lineId: line.id, sourceId: record.id });
    lines.delete(line);
    records.delete(record);
    from.remove(record);
  }
  /** The lines, in groups that are alike and in which it is clear that they pair off in order. */
  function clearLines(keyOf: (item: Named) => string, isClear: (own: number, other: number) => boolean): Named[] {
    const others = groupBy(records, keyOf);
    return [...groupBy(lines, keyOf)].flatMap(([key, own]) =>
      key && others.has(key) && isClear(own.length, others.get(key)?.length ?? 0) ? own : [],
    );
  }
  function pairOff(kind: MatchKind, clear: Named[], free: Queues<Named>, keysFor: (line: Named) => string[]): void {
    for (const line of clear) {
      const [record] = free.first(keysFor(line), 1, ({ id }) => !isRefused(line.id, id));
      if (record) take(kind, line, record, free);
    }
  }

  const onItsDay = ({ serialNo, money, day }: Named): string => (serialNo ? `${serialNo} ${money} ${day}` : '');
  const onAnyDay = ({ serialNo, money }: Named): string => (serialNo ? `${serialNo} ${money}` : '');
  const bySerial = new Queues(records, (record) => [onItsDay(record), onAnyDay(record)]);
  pairOff(
    'Serial',
    clearLines(onItsDay, () => true),
    bySerial,
    (line) => [onItsDay(line)],
  );
  pairOff(
    'Serial',
    clearLines(onAnyDay, (own) => own === 1),
    bySerial,
    (line) => [onAnyDay(line)],
  );

  const [free, related] = [new Queues(records, keysOf), relatedNames([...lines, ...records])];
  const like = (item: Named, days: number): string[] =>
    keysLike(item, days, item.name ? [...(related.get(item.name) ?? []), ''] : [ANY]);
  const ofOneName = clearLines(
    ({ name, money, day }) => name && `${name} ${money} ${day}`,
    () => true,
  );
  pairOff('AmountDate', ofOneName, free, (line) => keysLike(line, 0, [line.name]));
  const asManyEachSide = clearLines(
    ({ money, day }) => `${money} ${day}`,
    (own, other) => own === other,
  );
  pairOff('AmountDate', asManyEachSide, free, (line) => like(line, 0));

  const waiting = new Queues(lines, keysOf);
  for (const line of lines) {
    const [record, rival] = free.first(like(line, CLEARING_DAYS), 2);
    if (!record || rival || isRefused(line.id, record.id)) continue;
    if (waiting.first(like(record, CLEARING_DAYS), 2).length === 1) take('AmountDate', line, record, free);
  }
  return pairs;
}

const byNameOrAny = (record: Movement): string[] => {
  const { money, day, name } = named(record);
  return [name, ANY].map((who) => `${money} ${day} ${who}`);
};

const keysNear = ({ money, day }: Named, who: string): string[] =>
  daysNear(day, SUGGESTION_DAYS).map((near) => `${money} ${near} ${who}`);

/** For a line: the record of the same amount that is nearest in name and date, whatever other lines could be it. */
export function lookalikeIn<Item extends Movement>(books: Item[]): (line: Movement) => Item | undefined {
  const records = new Queues(books, byNameOrAny);
  return (line) => {
    const own = named(line);
    return records.first((own.name ? [own.name, ANY] : [ANY]).flatMap((who) => keysNear(own, who)))[0];
  };
}

/** As `lookalikeIn`, by line id, but a record goes to one line only, and first to one of its own name. */
export function suggestions<Item extends Movement>(
  lines: Movement[],
  books: Item[],
  isRefused: IsRefused = () => false,
): Map<string, Item> {
  const [records, found, all] = [new Queues(books, byNameOrAny), new Map<string, Item>(), lines.map(named)];
  function offer(line: Named, who: string): void {
    const [record] = records.first(keysNear(line, who), 1, ({ id }) => !isRefused(line.id, id));
    if (!record) return;
    found.set(line.id, record);
    records.remove(record);
  }
  for (const line of all) if (line.name) offer(line, line.name);
  for (const line of all) if (!found.has(line.id)) offer(line, ANY);
  return found;
}

/** Both name somebody, and neither name holds the other. */
export function haveOtherNames(line: Movement, record: Movement): boolean {
  const [one, other] = [named(line).name, named(record).name];
  return !one.includes(other) && !other.includes(one);
}
