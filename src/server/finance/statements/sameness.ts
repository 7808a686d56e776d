import { daysBetween } from '@/domain/values/dates';
import { groupBy } from '@/domain/values/group-by';
import { foldedName } from './pairing';
import { Queues } from './queues';
import type { Line } from './tables';

type Facts = Pick<Line, 'date' | 'time' | 'money' | 'balance' | 'serialNo' | 'counterparty' | 'role'>;

/** One layout gives the day of the trade, and another the day on which the bank booked it. */
const BOOKING_DAYS = 3;

/** What a layout may print or leave out, the surest first. A file that was saved again loses its seconds. */
const FACTS: ((line: Facts) => string)[] = [
  ({ serialNo }) => serialNo ?? '',
  ({ balance }) => String(balance ?? ''),
  ({ time }) => (time === '00:00:00' ? '' : time.slice(0, 5)),
  ({ counterparty }) =>
    counterparty.includes('*') && foldedName(counterparty).includes('*') ? '' : foldedName(counterparty),
];
const [SERIAL, BALANCE] = [8, 4];
const bitOf = (index: number): number => SERIAL >> index;

interface Known<Item> {
  item: Item;
  /** Which of the facts it has, as bits. */
  has: number;
  keyOf: (facts: number) => string;
}

function known<Item extends Facts>(item: Item): Known<Item> {
  const values = FACTS.map((fact) => fact(item));
  // A refund alone in its file does not know its direction.
  const amount = item.role === 'Refund' ? Math.abs(item.money) : item.money;
  return {
    item,
    has: values.reduce((bits, value, index) => (value ? bits | bitOf(index) : bits), 0),
    keyOf: (facts) => [amount, ...values.filter((_value, index) => facts & bitOf(index))].join('\0'),
  };
}

/**
 * Finds the stored line that each of a file's lines is: one of its day and amount with the same serial, else the same
 * balance, else agreeing in all that both print. Each is found once, so two equal gifts are both kept.
 */
export function recognise<Given extends Facts>(given: Given[], stored: Line[]): Map<Given, Line> {
  const found = new Map<Given, Line>();
  const [wanting, free] = [new Set(given.map(known)), new Set(stored.map(known))];
  function pairOn(
    facts: number,
    lines: Known<Given>[],
    others: Known<Line>[],
    isFit: (line: Given, other: Line) => boolean = () => true,
    dayOf = ({ date }: Facts): string => date,
  ): void {
    const keysOf = ({ item, keyOf }: Known<Facts>): string[] => [`${dayOf(item)} ${keyOf(facts)}`];
    const queues = new Queues(
      others.filter((other) => free.has(other)),
      keysOf,
    );
    for (const line of lines.filter((one) => wanting.has(one))) {
      const [other] = queues.first(keysOf(line), 1, ({ item }) => isFit(line.item, item));
      if (!other) continue;
      found.set(line.item, other.item);
      queues.remove(other);
      free.delete(other);
      wanting.delete(line);
    }
  }
  const having = (facts: number): [Known<Given>[], Known<Line>[]] => [
    [...wanting].filter(({ has }) => (has & facts) === facts),
    [...free].filter(({ has }) => (has & facts) === facts),
  ];

  pairOn(SERIAL | BALANCE, ...having(SERIAL | BALANCE));
  pairOn(SERIAL, ...having(SERIAL));
  const isNear = (line: Given, other: Line): boolean => Math.abs(daysBetween(line.date, other.date)) <= BOOKING_DAYS;
  pairOn(SERIAL | BALANCE, ...having(SERIAL | BALANCE), isNear, () => '');
  // Serials of one length are of one series, and so tell two lines apart. A bank's other layout may print another series.
  pairOn(
    BALANCE,
    ...having(BALANCE),
    (line, other) => !line.serialNo || line.serialNo.length !== other.serialNo?.length,
  );

  const shapesOf = <Item>(items: Set<Known<Item>>): Known<Item>[][] => [
    ...groupBy(items, ({ has }) => String(has)).values(),
  ];
  const storedShapes = shapesOf(free);
  const rounds = shapesOf(wanting)
    .flatMap((lines) =>
      storedShapes.map((others) => ({ lines, others, facts: (lines[0]?.has ?? 0) & (others[0]?.has ?? 0) })),
    )
    .toSorted((a, b) => b.facts - a.facts);
  for (const { facts, lines, others } of rounds) pairOn(facts, lines, others);
  return found;
}
