import { groupBy } from '@/domain/values/group-by';
import type { StatementLine } from './read';
import { moving } from './refunds';
import type { Line } from './tables';

// A file may know the direction of a line that an earlier reading got wrong: bare amounts that were taken as income,
// or a refund that was stored as plain money.

type Printed = Pick<Line, 'date' | 'time' | 'money' | 'balance' | 'serialNo' | 'counterparty' | 'summary'>;
type Correction = Pick<Line, 'id' | 'money' | 'role'>;
type Trade = Correction & Pick<Line, 'serialNo'>;

const keyOf = ({ date, time, balance, serialNo, counterparty, summary }: Printed, money: number): string =>
  JSON.stringify([date, time.slice(0, 5), money, balance, serialNo, counterparty, summary]);

/**
 * The stored lines that a file holds the other way round. A real reversal can look the same, so all else must agree,
 * and the file must hold every line of a statement that lists the line.
 */
export function turnedRound(
  given: StatementLine[],
  stored: Line[],
  known: Map<StatementLine, Line>,
  statements: { lineIds: string[] }[],
): [StatementLine, Line][] {
  const held = new Set(known.values());
  const free = stored.filter((line) => !held.has(line) && line.role !== 'Fee');
  const opposites = groupBy(free, (line) => keyOf(line, -line.money));
  const pairs = given.flatMap((line): [StatementLine, Line][] => {
    const same = known.has(line) || line.role !== null ? undefined : opposites.get(keyOf(line, line.money))?.pop();
    return same ? [[line, same]] : [];
  });
  const lacking = new Set(free.map(({ id }) => id));
  for (const [, { id }] of pairs) lacking.delete(id);
  const covered = new Set(statements.flatMap(({ lineIds }) => (lineIds.some((id) => lacking.has(id)) ? [] : lineIds)));
  return pairs.filter(([, { id }]) => covered.has(id));
}

function correctionOf({ id, money, role }: Line, given: StatementLine): Correction | undefined {
  if (role !== null) return undefined;
  if (given.role === 'Refund') return { id, money, role: 'Refund' };
  return given.money === money ? undefined : { id, money: given.money, role };
}

export interface Rereading {
  corrected: Correction[];
  /** The file's rows whose stored line keeps the other direction because its month is closed. */
  closedRows: number[];
  /** Those that keep it because the file has only income, and so may be one whose directions were assumed. */
  unprovenRows: number[];
}

export const withCorrections = <Item extends Trade>(lines: Item[], corrections: Correction[]): Item[] => {
  const byId = new Map(corrections.map((correction) => [correction.id, correction]));
  return lines.map((line) => (byId.has(line.id) ? Object.assign({}, line, byId.get(line.id)) : line));
};

/** `all` has the account's lines and the file's new ones, since a refund's direction is that of its payment. */
export function reread(known: Map<StatementLine, Line>, all: Trade[], isOpen: (line: Line) => boolean): Rereading {
  const wanted = [...known].flatMap(([given, stored]) => {
    const correction = correctionOf(stored, given);
    return correction ? [{ rowNo: given.rowNo, stored, correction }] : [];
  });
  const correctionsIn = (some: typeof wanted = []): Correction[] => some.map(({ correction }) => correction);
  const rightly = new Map(moving(withCorrections(all, correctionsIn(wanted))).map(({ id, money }) => [id, money]));
  const wrongRows = (some: typeof wanted = []): number[] =>
    some
      .flatMap(({ rowNo, stored }) => (rightly.get(stored.id) === stored.money ? [] : rowNo))
      .toSorted((a, b) => a - b);
  const hasOutgo = [...known.keys()].some(({ money }) => money < 0);
  const fates = groupBy(wanted, ({ stored, correction }) => {
    if (!hasOutgo && correction.role !== 'Refund') return 'unproven';
    return isOpen(stored) ? 'open' : 'closed';
  });
  return {
    corrected: correctionsIn(fates.get('open')),
    closedRows: wrongRows(fates.get('closed')),
    unprovenRows: wrongRows(fates.get('unproven')),
  };
}
