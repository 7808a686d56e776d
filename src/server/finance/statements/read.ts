import { statementColumns, type HeadingChoices, type StatementColumn } from '@/domain/finance/statement-columns';
import type { Sheet } from '@/server/platform/sheets/cells';
import { listRows } from '@/server/platform/sheets/entries';
import { balanceWarnings, inOrder, totalsWarnings, type Totals } from './checks';
import { findStatement, missingFrom, squeeze, withMapping, type StatementLayout } from './layout';
import { feeLines } from './fees';
import { moving, type LineRole } from './refunds';
import { readRows, type KnownOfAccount, type PrintedRow, type PrintedRows, type RowProblem } from './rows';

/** A movement of the account's money, in fen; out is negative. */
export type StatementLine = Pick<
  PrintedRow,
  'rowNo' | 'date' | 'time' | 'balance' | 'serialNo' | 'counterparty' | 'summary' | 'fee'
> & { money: number; role: LineRole | null };

export interface Statement {
  layout: StatementLayout;
  choices: HeadingChoices;
  missing: StatementColumn[];
  rowCount: number;
  /** By the direction printed, whatever a row's status. */
  totals: Totals;
  /** Oldest first. */
  lines: StatementLine[];
  /** They moved no money, unless a refund in another file answers them. */
  closedTrades: StatementLine[];
  problems: RowProblem[];
  warnings: string[];
  /** The end of the account number above the table, if there is one. */
  accountEnding?: string;
}

const CLOSED =
  /关闭|失败|撤销|取消|作废|拒绝|[不未]成功|[未待](支付|付款|到账|入账)|revoked|closed|fail|cancel|notpay|payerror/i;

/** A wallet calls a refund, a withdrawal and a top-up neutral, though each changes what it holds. */
function lineOf({ direction, amount, status, kind, ...facts }: PrintedRow): StatementLine {
  const line = (money: number, role: LineRole | null = null): StatementLine => ({ ...facts, money, role });
  const signed = { In: amount, Out: -amount, Neutral: 0 }[direction];
  if (CLOSED.test(status)) return line(facts.serialNo ? signed : 0, 'Closed');
  if (direction !== 'Neutral') return line(signed);
  if (/退款/.test(status + kind)) return line(amount, 'Refund');
  return line(kind.endsWith('充值') ? amount : kind.endsWith('提现') ? -amount : 0);
}

function readingWarnings({ unread, warnings }: PrintedRows, still: StatementLine[]): string[] {
  return [
    ...warnings,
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

interface ReadOptions extends KnownOfAccount {
  sheet?: string;
  /** This and `remembered` correct the headings that the reader does not know. */
  mapping?: string[];
  remembered?: HeadingChoices;
}

/** One reader for every bank and wallet. */
export function readStatement(
  sheets: Sheet[],
  { sheet, mapping = [], remembered = {}, ...known }: ReadOptions = {},
): Statement {
  const choices = withMapping(findStatement(sheets, remembered, sheet).layout, remembered, mapping);
  const { layout, alike } = findStatement(sheets, choices, sheet);
  const missing = missingFrom(layout.at);
  const read = missing.length > 0 ? { rows: [], problems: [], unread: {}, warnings: [] } : readRows(layout, known);
  const { rows, problems }: PrintedRows = read;

  const totals: Totals = { In: 0, Out: 0, Neutral: 0 };
  for (const { direction, amount } of rows) totals[direction] += amount;
  const all = rows.map(lineOf);
  const withMoney = all.filter(({ money }) => money !== 0);
  const lines = inOrder(moving(withMoney));
  const moved = new Set(lines.map(({ rowNo }) => rowNo));
  const isWhole = missing.length === 0 && problems.length === 0;
  const hidden = rows.map(({ rowNo }) => rowNo).filter((rowNo) => layout.sheet.hiddenRows?.has(rowNo - 1));
  const warnings = [
    ...(hidden.length > 0 ? [`${listRows(hidden)}在表格里被隐藏或筛选掉了。它们也是这个账户的流水，已一并读入`] : []),
    ...(alike.length > 0 ? [`工作表“${alike.join('”、“')}”里也有流水。这次只读取“${layout.sheet.name}”`] : []),
    ...(isWhole ? [...totalsWarnings(layout, rows, totals), ...balanceWarnings(lines)] : []),
    ...readingWarnings(
      read,
      all.filter(({ rowNo }) => !moved.has(rowNo)),
    ),
  ];
  return {
    layout,
    choices,
    missing,
    rowCount: rows.length,
    totals,
    lines: [...lines, ...feeLines(lines)].toSorted((a, b) => a.date.localeCompare(b.date)),
    closedTrades: withMoney.filter(({ rowNo }) => !moved.has(rowNo)),
    problems,
    warnings,
    accountEnding: accountEndingOf(layout),
  };
}
