import { statementColumns, type HeadingChoices, type StatementColumn } from '@/domain/finance/statement-columns';
import type { Sheet } from '@/server/platform/sheets/cells';
import { listRows } from '@/server/platform/sheets/entries';
import { balanceWarnings, inOrder, totalsWarnings, type Totals } from './checks';
import { findStatement, missingFrom, squeeze, withMapping, type StatementLayout } from './layout';
import { readRows, type PrintedRow, type PrintedRows, type RowProblem } from './rows';

/** A movement of the account's money, in fen; out is negative. */
export type StatementLine = Pick<
  PrintedRow,
  'rowNo' | 'date' | 'time' | 'balance' | 'serialNo' | 'counterparty' | 'summary'
> & { money: number };

export interface Statement {
  layout: StatementLayout;
  choices: HeadingChoices;
  missing: StatementColumn[];
  rowCount: number;
  /** By the direction printed, whatever a row's status. */
  totals: Totals;
  /** Oldest first. */
  lines: StatementLine[];
  problems: RowProblem[];
  warnings: string[];
  /** The end of the account number above the table, if there is one. */
  accountEnding?: string;
}

const CLOSED = /关闭|失败|撤销|未支付|等待付款|revoked|closed/i;
const isRefund = ({ direction, status, kind }: PrintedRow): boolean =>
  direction === 'Neutral' && /退款/.test(status + kind) && !CLOSED.test(status);

/** A wallet calls a refund, a withdrawal and a top-up neutral, though each changes what it holds. */
function moneyOf(row: PrintedRow, refunded: Set<string>): number {
  const { direction, amount, status, kind, serialNo } = row;
  if (CLOSED.test(status) && !(direction === 'Out' && refunded.has(serialNo ?? ''))) return 0;
  if (direction !== 'Neutral') return direction === 'In' ? amount : -amount;
  if (isRefund(row) || kind.endsWith('充值')) return amount;
  return kind.endsWith('提现') ? -amount : 0;
}

/** A merchant's bill takes a fee from each payment. The books have them as one expense, so a day's are one line. */
function feeLines(rows: PrintedRow[]): StatementLine[] {
  const byDay = new Map<string, StatementLine>();
  for (const { rowNo, date, fee } of rows.filter((row) => row.fee !== 0)) {
    const money = (byDay.get(date)?.money ?? 0) - fee;
    byDay.set(date, {
      rowNo,
      date,
      money,
      time: '',
      balance: null,
      serialNo: null,
      counterparty: '',
      summary: '当日手续费',
    });
  }
  return [...byDay.values()].filter(({ money }) => money !== 0);
}

function readingWarnings({ rows, unread, hasDirection }: PrintedRows, still: StatementLine[]): string[] {
  const isOneWay = !hasDirection && rows.length > 0 && rows.every(({ direction }) => direction === 'In');
  return [
    ...(isOneWay ? ['文件里看不出收支方向，各行都按收入读入。如果其中有支出，请指定“收支方向”列'] : []),
    ...Object.entries(unread).map(
      ([column, rowNos]) => `${listRows(rowNos)}的${statementColumns[column as StatementColumn]}无法读取，按未填写处理`,
    ),
    ...(still.length > 0
      ? [`${listRows(still.map(({ rowNo }) => rowNo))}已关闭或不计收支，没有资金进出，不参与对账`]
      : []),
  ];
}

function accountEndingOf({ sheet, headerIndex }: StatementLayout): string | undefined {
  const above = sheet.rows.slice(0, headerIndex).map((row) => row.map(squeeze).join('|'));
  return above
    .map((text) => /[账帐卡]号(?:\[[a-z]+\])?[:|[]+[\d*x-]{4,}(\d{4})(?![\d*x-])/.exec(text)?.[1])
    .find(Boolean);
}

/** One reader for every bank and wallet. `remembered` and `mapping` correct the headings that it does not know. */
export function readStatement(
  sheets: Sheet[],
  { sheet, mapping = [], remembered = {} }: { sheet?: string; mapping?: string[]; remembered?: HeadingChoices } = {},
): Statement {
  const choices = withMapping(findStatement(sheets, remembered, sheet).layout, remembered, mapping);
  const { layout, alike } = findStatement(sheets, choices, sheet);
  const missing = missingFrom(layout.at);
  const read = missing.length > 0 ? { rows: [], problems: [], unread: {}, hasDirection: true } : readRows(layout);
  const { rows, problems }: PrintedRows = read;

  const totals: Totals = { In: 0, Out: 0, Neutral: 0 };
  for (const { direction, amount } of rows) totals[direction] += amount;
  // A refund's number is its payment's, with or without a suffix.
  const refunded = new Set(rows.filter(isRefund).flatMap(({ serialNo }) => serialNo?.split(/[_*]/)[0] ?? []));
  const all = rows.map((row): StatementLine => {
    const { rowNo, date, time, balance, serialNo, counterparty, summary } = row;
    return { rowNo, date, time, balance, serialNo, counterparty, summary, money: moneyOf(row, refunded) };
  });
  const lines = inOrder(all.filter(({ money }) => money !== 0));
  const isWhole = missing.length === 0 && problems.length === 0;
  const warnings = [
    ...(alike.length > 0 ? [`工作表“${alike.join('”、“')}”里也有流水。这次只读取“${layout.sheet.name}”`] : []),
    ...(isWhole ? [...totalsWarnings(layout, rows, totals), ...balanceWarnings(lines)] : []),
    ...readingWarnings(
      read,
      all.filter(({ money }) => money === 0),
    ),
  ];
  return {
    layout,
    choices,
    missing,
    rowCount: rows.length,
    totals,
    lines: [...lines, ...feeLines(rows)].toSorted((a, b) => a.date.localeCompare(b.date)),
    problems,
    warnings,
    accountEnding: accountEndingOf(layout),
  };
}
