import type { Reconciliation } from '@/domain/finance/reconciliation';
import { sumOf, toYuan } from '@/domain/values/money';
import type { Booked, Sides } from './reconciliation-sides';
import type { Line, Match } from './statements/tables';

/** Where the statement and the books stand at the end of one day. */
export interface Position {
  date: string;
  startDate?: string;
  /** The lines from `startDate` to `date`. */
  lines: Line[];
  openLines: Line[];
  /** Each with what it had booked by then. */
  openRecords: Booked[];
  bookBalance: number;
  /** What the books held before anything that the statements can show. */
  bookOpening: number;
}

/** A statement that reaches back before the books began has nothing there to be matched to. */
function startOf({ lines, booked, openings }: Sides): string | undefined {
  const [first] = lines;
  const opening = openings.at(-1)?.date ?? '';
  const booksBegin = booked.some(({ date }) => date < opening) ? '' : opening;
  return first && (first.date > booksBegin ? first.date : booksBegin);
}

export function positionOf(sides: Sides, date: string): Position {
  const { booked, openings, matchOf } = sides;
  const startDate = startOf(sides);
  const isCovered = ({ id }: { id: string }, day: string): boolean =>
    day <= date && startDate !== undefined && (day >= startDate || matchOf.has(id));
  const lines = sides.lines.filter((line) => isCovered(line, line.date));
  // A record from before the first statement is taken to have cleared, unless a line answers it.
  const records = booked
    .map((record) =>
      Object.assign({}, record, { money: sumOf(record.days.filter((day) => isCovered(record, day.date))) }),
    )
    .filter(({ money }) => money !== 0);

  // A match whose other side comes later is still open on this day.
  const gaps = new Map<Match | undefined, number>();
  for (const [items, sign] of [
    [lines, 1],
    [records, -1],
  ] as const)
    for (const { id, money } of items) gaps.set(matchOf.get(id), (gaps.get(matchOf.get(id)) ?? 0) + sign * money);
  const isOpen = ({ id }: { id: string }): boolean => !matchOf.has(id) || gaps.get(matchOf.get(id)) !== 0;

  const bookBalance = sumOf([...openings, ...booked.flatMap(({ days }) => days)].filter((day) => day.date <= date));
  return {
    date,
    startDate,
    lines,
    openLines: lines.filter(isOpen),
    openRecords: records.filter(isOpen),
    bookBalance,
    bookOpening: bookBalance - sumOf(records),
  };
}

/** The bank's balance before the first line and after the last, each from the nearest line that prints one. */
function printedBalances(lines: Line[]): { opening: number; closing: number } | undefined {
  const hasBalance = ({ balance }: Line): boolean => balance !== null;
  const [first, last] = [lines.findIndex(hasBalance), lines.findLastIndex(hasBalance)];
  if (first < 0) return undefined;
  return {
    opening: (lines[first]?.balance ?? 0) - sumOf(lines.slice(0, first + 1)),
    closing: (lines[last]?.balance ?? 0) + sumOf(lines.slice(last + 1)),
  };
}

function figureOf(items: { money: number }[], sign: 1 | -1): { count: number; money: number } {
  const own = items.filter(({ money }) => Math.sign(money) === sign);
  return { count: own.length, money: toYuan(Math.abs(sumOf(own))) };
}

const yuan = (fen: number | undefined): number | null => (fen === undefined ? null : toYuan(fen));

export function reconcile(
  sides: Sides,
  position: Position,
  typedBalance?: number,
): Omit<Reconciliation, 'unassignedMoney'> {
  const { date, startDate, lines, openLines, openRecords, bookBalance, bookOpening } = position;
  const printed = printedBalances(lines);
  const statementBalance = typedBalance ?? printed?.closing;
  const adjustedStatement = statementBalance === undefined ? undefined : statementBalance + sumOf(openRecords);
  const adjustedBooks = bookBalance + sumOf(openLines);
  const endDate = sides.lines.at(-1)?.date;
  return {
    date,
    period: startDate && endDate ? { startDate, endDate } : null,
    statementBalance: yuan(statementBalance),
    receiptsInTransit: figureOf(openRecords, 1),
    paymentsInTransit: figureOf(openRecords, -1),
    adjustedStatement: yuan(adjustedStatement),
    bookBalance: toYuan(bookBalance),
    unbookedCredits: figureOf(openLines, 1),
    unbookedDebits: figureOf(openLines, -1),
    adjustedBooks: toYuan(adjustedBooks),
    difference: yuan(adjustedStatement === undefined ? undefined : adjustedStatement - adjustedBooks),
    bookOpening: toYuan(bookOpening),
    openingGap: yuan(printed && printed.opening - bookOpening),
    missingLines: yuan(printed && (statementBalance ?? 0) - printed.opening - sumOf(lines)),
    matchCount: sides.matches.length,
  };
}
