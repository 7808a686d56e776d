import { formatYuan, readMoney, toYuan } from '@/domain/values/money';
import { foldWidth } from '@/domain/values/reading';
import { textOf, type Cell } from '@/server/platform/sheets/cells';
import type { Direction } from './direction';
import { squeeze, type StatementLayout } from './layout';
import { TOTAL, type PrintedRow } from './rows';

// A file that disagrees with itself is shown to do so, and is not refused: people trim statements before they send them.

export type Totals = Record<Direction, number>;

const LABELS: [Direction, string, RegExp][] = [
  ['In', '收入', /^#?(本期|累计)?总?(收入|贷方|转入|应结订单)(合计|累计|总)?(金额|发生额|额)?(合计)?(\(元\))?(:|$)/],
  ['Out', '支出', /^#?(本期|累计)?总?(支出|借方|转出|退款)(合计|累计|总)?(金额|发生额|额)?(合计)?(\(元\))?(:|$)/],
  ['Neutral', '不计收支', /^(中性交易|不计收支):/],
];
const MOST_BREAKS = 5;

const yuan = (fen: number): string => formatYuan(toYuan(fen));

function fenIn(cell: Cell | undefined): number | undefined {
  const { value } = readMoney(typeof cell === 'number' ? cell : squeeze(cell));
  return value === undefined ? undefined : Math.abs(value);
}

/** A total stands after its label in the same cell, beside it or below it, or under its column in a 合计 row. */
function printedTotals({ sheet, headerIndex, headers, at }: StatementLayout, rows: PrintedRow[]): Partial<Totals> {
  const taken = new Set(rows.map(({ rowNo }) => rowNo - 1));
  const printed: Partial<Totals> = {};
  for (const [index, row] of sheet.rows.entries()) {
    if (taken.has(index) || index === headerIndex || (textOf(row[0]) === headers[0] && textOf(row[1]) === headers[1]))
      continue;
    for (const [column, cell] of row.entries()) {
      const text = foldWidth(textOf(cell)).replace(/^`/, '');
      const [direction] = LABELS.find(([, , label]) => label.test(squeeze(cell))) ?? [];
      if (!direction) continue;
      const inline = /:.*?(-?\d[\d,]*(?:\.\d+)?)\s*元?$/.exec(text)?.[1];
      printed[direction] = fenIn(inline) ?? fenIn(row[column + 1]) ?? fenIn(sheet.rows[index + 1]?.[column]);
    }
    if (row.some((cell) => TOTAL.test(squeeze(cell)) && !/小计|本[页日]|笔数|金额/.test(squeeze(cell)))) {
      printed.In = fenIn(row[at.income ?? -1]) ?? printed.In;
      printed.Out = fenIn(row[at.outgo ?? -1]) ?? printed.Out;
    }
  }
  return printed;
}

export function totalsWarnings(layout: StatementLayout, rows: PrintedRow[], totals: Totals): string[] {
  const printed = printedTotals(layout, rows);
  return LABELS.flatMap(([direction, name]) => {
    const figure = printed[direction];
    return figure === undefined || figure === totals[direction]
      ? []
      : [`文件写的${name}合计是 ${yuan(figure)}，各行相加却是 ${yuan(totals[direction])}，文件可能不完整`];
  });
}

interface Balanced {
  rowNo: number;
  date: string;
  time: string;
  money: number;
  balance: number | null;
}

function breaksIn(lines: Balanced[]): { rowNo: number; gap: number }[] {
  const breaks = [];
  let expected: number | null = null;
  for (const { rowNo, money, balance } of lines) {
    if (expected !== null) expected += money;
    if (balance !== null && expected !== null && balance !== expected) breaks.push({ rowNo, gap: balance - expected });
    expected = balance ?? expected;
  }
  return breaks;
}

/** Oldest first. Banks list either way; within one day only the running balance tells which. */
export function inOrder<Line extends Balanced>(lines: Line[]): Line[] {
  const stamp = (line?: Line): string => `${line?.date} ${line?.time}`;
  const byDate = (order: Line[]): Line[] => order.toSorted((a, b) => a.date.localeCompare(b.date));
  const [asPrinted, reversed] = [byDate(lines), byDate(lines.toReversed())];
  const byBalance = breaksIn(asPrinted).length - breaksIn(reversed).length;
  const isNewestFirst = byBalance === 0 ? stamp(lines[0]) > stamp(lines.at(-1)) : byBalance > 0;
  return isNewestFirst ? reversed : asPrinted;
}

export function balanceWarnings(lines: Balanced[]): string[] {
  const breaks = breaksIn(lines);
  const shown = breaks
    .slice(0, MOST_BREAKS)
    .map(
      ({ rowNo, gap }) =>
        `第 ${rowNo} 行的余额比按前面的行推算的${gap < 0 ? '少' : '多'} ${yuan(Math.abs(gap))}，中间可能缺了行`,
    );
  return breaks.length > MOST_BREAKS ? [...shown, `余额共有 ${breaks.length} 处接不上`] : shown;
}
