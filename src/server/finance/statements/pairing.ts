import type { MatchKind } from '@/domain/finance/reconciliation';
import { addDays, daysBetween } from '@/domain/values/dates';
import { foldWidth } from '@/domain/values/reading';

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

function nameOf({ counterparty }: Movement): string {
  const name = foldWidth(plainName(counterparty)).replace(/\s/g, '');
  return NOBODY.test(name) ? '' : name;
}

export function groupBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) if (groups.get(keyOf(item))?.push(item) === undefined) groups.set(keyOf(item), [item]);
  return groups;
}

type Named = Movement & { name: string };

const namesAgree = (a: Named, b: Named): boolean => a.name.includes(b.name) || b.name.includes(a.name);
const serialsAgree = (a: Named, b: Named): boolean => !a.serialNo || !b.serialNo || a.serialNo === b.serialNo;
const couldBe = (a: Named, b: Named): boolean => serialsAgree(a, b) && namesAgree(a, b);

const named = (items: Movement[]): Named[] =>
  items.map(({ id, date, money, serialNo, counterparty }) => {
    const movement = { id, date, money, serialNo, counterparty };
    return Object.assign(movement, { name: nameOf(movement) });
  });

/** Finds the items of the same amount within some days. */
function nearby<Item extends Movement>(items: Iterable<Item>, days: number): (to: Movement) => Item[] {
  const byDay = groupBy(items, ({ money, date }) => `${money} ${date}`);
  return ({ money, date }) =>
    Array.from(
      { length: days * 2 + 1 },
      (_, index) => byDay.get(`${money} ${addDays(date, index - days)}`) ?? [],
    ).flat();
}

/** By serial, then by amount and date. */
export function pairUp(statement: Movement[], books: Movement[]): Pair[] {
  const [lines, records] = [new Set(named(statement)), new Set(named(books))];
  const pairs: Pair[] = [];
  function take(kind: MatchKind, line: Named, record: Named): void {
    pairs.push({ kind, lineId: line.id, sourceId: record.id });
    lines.delete(line);
    records.delete(record);
  }
  /** Within a key the items are alike, so they pair off in order. An empty key pairs nothing. */
  function pairOff(
    kind: MatchKind,
    keyOf: (item: Named) => string,
    isClear: (own: Named[], other: Named[]) => boolean,
  ): void {
    const recordsByKey = groupBy(records, keyOf);
    for (const [key, own] of groupBy(lines, keyOf)) {
      const other = recordsByKey.get(key) ?? [];
      if (!key || !isClear(own, other)) continue;
      for (const line of own) {
        const record = other.find((one) => records.has(one) && (kind === 'Serial' || couldBe(line, one)));
        if (record) take(kind, line, record);
      }
    }
  }

  pairOff(
    'Serial',
    ({ serialNo, money, date }) => (serialNo ? `${serialNo} ${money} ${date}` : ''),
    () => true,
  );
  pairOff(
    'Serial',
    ({ serialNo, money }) => (serialNo ? `${serialNo} ${money}` : ''),
    (own) => own.length === 1,
  );
  pairOff(
    'AmountDate',
    ({ name, money, date }) => name && `${name} ${money} ${date}`,
    () => true,
  );
  pairOff(
    'AmountDate',
    ({ money, date }) => `${money} ${date}`,
    (own, other) => own.length === other.length,
  );

  const [recordsNear, linesNear] = [nearby(records, CLEARING_DAYS), nearby(lines, CLEARING_DAYS)];
  const loneOf = (item: Named, near: Named[]): Named | undefined => {
    const first = near.find((other) => couldBe(item, other));
    return near.some((other) => other !== first && couldBe(item, other)) ? undefined : first;
  };
  for (const line of lines) {
    const record = loneOf(line, recordsNear(line));
    if (record && loneOf(record, linesNear(record)) === line) take('AmountDate', line, record);
  }
  return pairs;
}

/** For a line: the record of the same amount that is nearest in name and date. */
export function suggesting<Item extends Movement>(books: Item[]): (line: Movement) => Item | undefined {
  const near = nearby(books, SUGGESTION_DAYS);
  const names = new Map(books.map((record) => [record, nameOf(record)]));
  return (line) => {
    const name = nameOf(line);
    const distance = (record: Item): number =>
      Math.abs(daysBetween(line.date, record.date)) + (name && names.get(record) === name ? 0 : 100);
    return near(line).reduce<Item | undefined>(
      (best, next) => (!best || distance(next) < distance(best) ? next : best),
      undefined,
    );
  };
}
