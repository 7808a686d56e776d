import type { Reconciliation } from '@/domain/finance/reconciliation';
import { sumOf, toYuan } from '@/domain/values/money';
import type { Line } from '@/server/finance/statements/tables';
import { byRecord, keysOf, type Booked, type Holding, type KnownLine, type Sides } from './sides';

/** Where the statement and the books stand at the end of one day. */
export interface Position {
  date: string;
  startDate?: string;
  endDate?: string;
  /** The lines from `startDate` to `date`. */
  lines: Line[];
  openLines: KnownLine[];
  /** Each with what it had booked by then. */
  openRecords: Booked[];
  matchCount: number;
  bookBalance: number;
  /** What the books held before anything that the statements can show. */
  bookOpening: number;
}

/** A statement that reaches back before the books began has nothing there to be matched to. */
function startOf({ parts, openings }: Sides, [first]: KnownLine[], month: string): string | undefined {
  const opening = openings.findLast(({ date }) => date.slice(0, 7) <= month)?.date ?? '';
  const booksBegin = parts.some(({ date }) => date < opening) ? '' : opening;
  return first && (first.date > booksBegin ? first.date : booksBegin);
}

/** Reads only what the day's month knows of, and so gives the same answer for as long as that month is closed. */
export function positionOf(sides: Sides, date: string): Position {
  const { parts, openings, matchOf, lapsed, closings } = sides;
  const month = date.slice(0, 7);
  const known = sides.lines.filter((line) => line.month <= month);
  const startDate = startOf(sides, known, month);
  // What is older than the first statement is taken to have cleared, unless a match answers it. A lapsed match
  // says so as well, or voiding its other record would change a closed month.
  const answered = new Set(
    [...sides.matches, ...lapsed].filter((match) => closings.knownFrom(match) <= month).flatMap(keysOf),
  );
  const isCovered = (key: string, day: string): boolean =>
    day <= date && startDate !== undefined && (day >= startDate || answered.has(key));
  const lines = known.filter((line) => isCovered(line.id, line.date));
  const covered = parts
    .map((part) => Object.assign({}, part, { money: sumOf(part.days.filter((day) => isCovered(part.key, day.date))) }))
    .filter(({ money }) => money !== 0);

  // A match whose other side comes later is still open on this day.
  const gaps = new Map<Holding | undefined, number>();
  const count = (key: string, money: number): unknown =>
    gaps.set(matchOf.get(key), (gaps.get(matchOf.get(key)) ?? 0) + money);
  for (const { id, money } of lines) count(id, money);
  for (const { key, money } of covered) count(key, -money);
  const cleared = new Set(sides.matches.filter((match) => match.month <= month && gaps.get(match) === 0));
  const isOpen = (key: string): boolean => {
    const match = matchOf.get(key);
    return !match || !cleared.has(match);
  };

  const bookBalance = sumOf([...openings, ...parts.flatMap(({ days }) => days)].filter((day) => day.date <= date));
  return {
    date,
    startDate,
    endDate: known.at(-1)?.date,
    lines,
    openLines: lines.filter(({ id }) => isOpen(id)),
    openRecords: byRecord(covered.filter(({ key }) => isOpen(key))),
    matchCount: cleared.size,
    bookBalance,
    bookOpening: bookBalance - sumOf(covered),
  };
}

/** The first day that the statements can answer for, whenever they were imported. */
export const firstDayOf = (sides: Sides): string => startOf(sides, sides.lines, '9999') ?? '';

/** The lines and parts that are older than the statements of some closed month. */
export function olderThanClosedStatements(sides: Sides): Set<string> {
  const { lines, parts, closings } = sides;
  const months = new Set([...lines.map(({ month }) => month), closings.through]);
  const starts = [...months]
    .filter((month) => month <= closings.through)
    .map(
      (month) =>
        startOf(
          sides,
          lines.filter((line) => line.month <= month),
          month,
        ) ?? '',
    );
  const start = starts.toSorted().at(-1) ?? '';
  return new Set([
    ...lines.filter(({ date }) => date < start).map(({ id }) => id),
    ...parts.filter(({ date }) => date < start).map(({ key }) => key),
  ]);
}

/** The last day of the statements, or the first open day if lines or matches came after the closing. */
export function latestDayOf({ lines, matches }: Sides): string | undefined {
  const month = [...lines, ...matches].reduce((last, { knownFrom }) => (knownFrom > last ? knownFrom : last), '');
  const last = lines.at(-1)?.date;
  return last && last.slice(0, 7) < month ? `${month}-01` : last;
}

/** A day's lines may come from several files, so their own balances say which was first and which last. */
function endsOfDay(lines: Line[], day: string | undefined): { opening?: number; closing?: number } {
  const counts = new Map<number, number>();
  for (const { money, balance } of lines.filter(({ date }) => date === day)) {
    if (balance === null) return {};
    counts.set(balance, (counts.get(balance) ?? 0) + 1);
    counts.set(balance - money, (counts.get(balance - money) ?? 0) - 1);
  }
  const ends = [...counts].filter(([, count]) => count !== 0).toSorted(([, a], [, b]) => a - b);
  return ends.length === 2 ? { opening: ends[0]?.[0], closing: ends[1]?.[0] } : {};
}

const hasBalance = ({ balance }: Line): boolean => balance !== null;

/** The bank's balance before the first line and after the last, each from the nearest line that prints one. */
function printedBalances(lines: Line[]): { opening: number; closing: number } | undefined {
  const [first, last] = [lines.findIndex(hasBalance), lines.findLastIndex(hasBalance)];
  if (first < 0) return undefined;
  return {
    opening:
      endsOfDay(lines, lines[0]?.date).opening ?? (lines[first]?.balance ?? 0) - sumOf(lines.slice(0, first + 1)),
    closing: endsOfDay(lines, lines.at(-1)?.date).closing ?? (lines[last]?.balance ?? 0) + sumOf(lines.slice(last + 1)),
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
  const { date, startDate, endDate, lines, openLines, openRecords, bookBalance, bookOpening } = position;
  const printed = printedBalances(lines);
  const statementBalance = typedBalance ?? printed?.closing;
  const adjustedStatement = statementBalance === undefined ? undefined : statementBalance + sumOf(openRecords);
  const adjustedBooks = bookBalance + sumOf(openLines);
  return {
    date,
    isClosed: date.slice(0, 7) <= sides.closings.through,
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
    matchCount: position.matchCount,
  };
}
