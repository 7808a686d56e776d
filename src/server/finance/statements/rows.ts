import { statementColumns, type StatementColumn } from '@/domain/finance/statement-columns';
import { f, type Field } from '@/domain/records/fields';
import type { Reading } from '@/domain/values/reading';
import { textOf, type Cell } from '@/server/platform/sheets/cells';
import { cellReader } from '@/server/platform/sheets/read-cell';
import { squeeze, type StatementLayout } from './layout';

export type Direction = 'In' | 'Out' | 'Neutral';

/** One transaction as the file prints it. Amounts are fen. */
export interface PrintedRow {
  rowNo: number;
  date: string;
  time: string;
  direction: Direction;
  /** Never negative. */
  amount: number;
  fee: number;
  balance: number | null;
  serialNo: string | null;
  counterparty: string;
  kind: string;
  summary: string;
  status: string;
}

export interface RowProblem {
  rowNo: number;
  message: string;
}

// On a bank's statement 借 is money out and 贷 is money in.
const DIRECTIONS: [Direction, RegExp][] = [
  ['In', /^(收入?|贷方?|来[账帐]|转入|入账|存入|cr?)$/],
  ['Out', /^(支出?|付|借方?|往[账帐]|转出|出账|支取|dr?)$/],
  ['Neutral', /^(\/|不计收支|其他|中性交易)$/],
];
const directionOf = (cell: Cell | undefined): Direction | undefined =>
  DIRECTIONS.find(([, words]) => words.test(squeeze(cell)))?.[0];

export const TOTAL = /^#?(人民币|本[页月日期])?(合计|总计|小计|共计|汇总|累计|总|(sub)?total)|(合计|总计):?$/;
const BROUGHT_FORWARD = /^(期初|上期|上日|昨日|期末)余额|^(承前|过次)页?$|^上年结转$/;
const LOOKS_LIKE_A_DATE = /^\d{4}[-/.年]?\d|^\d{1,2}[-/.月]\d{1,2}([-/.]\d{4}|日)/;

/** Reads one cell of a row by what its column holds. */
class Columns {
  readonly #readers = new Map<StatementColumn, (cell: Cell | undefined) => Reading<unknown>>();

  constructor(
    private readonly layout: StatementLayout,
    private readonly body: Cell[][],
  ) {}

  has = (column: StatementColumn): boolean => this.layout.at[column] !== undefined;
  cell = (row: Cell[], column: StatementColumn): Cell | undefined => row[this.layout.at[column] ?? -1];

  #read(row: Cell[], column: StatementColumn, field: Field): Reading<unknown> {
    const cells = (): (Cell | undefined)[] => this.body.map((other) => this.cell(other, column));
    const read = this.#readers.get(column) ?? cellReader(field, cells(), this.layout.sheet.is1904);
    this.#readers.set(column, read);
    return read(this.cell(row, column));
  }

  date = (row: Cell[]): Reading<string | null> => this.#read(row, 'date', f.date('日期')) as Reading<string | null>;

  money(row: Cell[], column: StatementColumn): Reading<number | null> {
    const label = column === 'amount' ? '金额' : statementColumns[column];
    return this.#read(row, column, f.money(label)) as Reading<number | null>;
  }

  serialNo = (row: Cell[]): Reading<string | null> =>
    this.#read(row, 'serialNo', f.text('流水号', { identifier: true, maxLength: 64 })) as Reading<string | null>;

  text(row: Cell[], column: StatementColumn): string {
    const text = textOf(this.cell(row, column)).replace(/^[`']|\0/g, '');
    return /^[-/]*$/.test(text) ? '' : text.replace(/\s+/g, ' ').trim().slice(0, 200).toWellFormed();
  }

  /** A column whose figures are mostly negative prints its sign; elsewhere a minus reverses an earlier row. */
  signOf(column: StatementColumn, rows = this.body): number {
    const signs = rows.map((row) => Math.sign(this.money(row, column).value ?? 0));
    return signs.reduce((sum, sign) => sum + sign, 0) < 0 ? -1 : 1;
  }
}

/** Some banks put 来账 and 往账 under a heading that says nothing of direction. */
function withDirection(layout: StatementLayout, dated: Cell[][]): StatementLayout {
  const { at, headers } = layout;
  if (at.direction !== undefined || at.amount === undefined) return layout;
  const isDirected = (cell: Cell | undefined): boolean =>
    /\p{Script=Han}/u.test(textOf(cell)) && (directionOf(cell) ?? 'Neutral') !== 'Neutral';
  const direction = headers.findIndex((_header, index) => dated.every((row) => isDirected(row[index])));
  return direction < 0 ? layout : { ...layout, at: { ...at, direction } };
}

type Movement = Pick<PrintedRow, 'direction' | 'amount'>;

function movementReader(columns: Columns, dated: Cell[][]): (row: Cell[]) => Reading<Movement> {
  const outgoSign = columns.signOf('outgo');
  const outgoing = dated.filter((row) => directionOf(columns.cell(row, 'direction')) === 'Out');
  const directedSign = columns.signOf('amount', outgoing);
  return (row) => {
    const names = ['income', 'outgo', 'amount', 'refund'] as const;
    const readings = names.map((name) => columns.money(row, name));
    const failed = readings.findIndex(({ error }) => error !== undefined);
    if (failed >= 0)
      return {
        error: `${readings[failed]?.error}（填的是“${columns.text(row, names[failed] ?? 'amount').slice(0, 40)}”）`,
      };
    if (readings.every(({ value }) => value === null)) return { error: '没有金额' };
    const [income = 0, outgo = 0, amount = 0, refund = 0] = readings.map(({ value }) => value ?? 0);
    const isDirected = columns.has('direction') && columns.has('amount');
    const direction = isDirected ? directionOf(columns.cell(row, 'direction')) : 'In';
    if (!direction) return { error: `分不清是收入还是支出（填的是“${columns.text(row, 'direction')}”）` };
    if (direction === 'Neutral') return { value: { direction, amount: Math.abs(amount) } };
    // Beside a direction, a refund column only says how much of the row came back later.
    const refunded = isDirected ? 0 : Math.abs(refund);
    const net = income - outgo * outgoSign + (direction === 'Out' ? -amount * directedSign : amount) - refunded;
    return { value: { direction: net < 0 ? 'Out' : 'In', amount: Math.abs(net) } };
  };
}

function shapeProblem(columns: Columns, { sheet, headers }: StatementLayout, row: Cell[]): string | undefined {
  const width = headers.findLastIndex(Boolean) + 1;
  if (sheet.isDelimited && row.slice(width).some((cell) => textOf(cell) !== ''))
    return '这一行比表头多出了几列，可能是金额或文字中的逗号没有用引号括起来';
  const currency = columns.text(row, 'currency');
  return currency && !/人民币|cny|rmb|^(元|156|0?01)$/i.test(currency)
    ? `币种是“${currency}”，只能导入人民币`
    : undefined;
}

function describe(
  columns: Columns,
  row: Cell[],
  direction: Direction,
): Omit<PrintedRow, keyof Movement | 'rowNo' | 'date'> {
  const text = (column: StatementColumn): string => columns.text(row, column);
  const clock = /(\d{1,2}):(\d{2})(?::(\d{2}))?/.exec(`${text('time')} ${text('date')}`);
  return {
    time: clock ? `${clock[1]?.padStart(2, '0')}:${clock[2]}:${clock[3] ?? '00'}` : '',
    fee: columns.has('balance') ? 0 : (columns.money(row, 'fee').value ?? 0),
    balance: columns.money(row, 'balance').value ?? null,
    serialNo: columns.serialNo(row).value ?? null,
    counterparty: text(direction === 'In' ? 'payer' : 'payee') || text('counterparty'),
    kind: text('kind'),
    summary: [...new Set([text('summary'), text('remark')])].filter(Boolean).join('；') || text('kind'),
    status: text('status'),
  };
}

export interface PrintedRows {
  rows: PrintedRow[];
  problems: RowProblem[];
  /** Columns that could not be read in some rows, and that a statement can do without. */
  unread: Partial<Record<'balance' | 'serialNo' | 'fee', number[]>>;
  hasDirection: boolean;
}

/** The transactions under the header, without the totals, notes and repeated headers between and below them. */
export function readRows(found: StatementLayout): PrintedRows {
  const { sheet, headerIndex, headers } = found;
  const body = sheet.rows.slice(headerIndex + 1);
  const probe = new Columns(found, body);
  const dates = body.map((row) => probe.date(row));
  const dated = body.filter((_row, index) => dates[index]?.value);
  const layout = withDirection(found, dated);
  const columns = new Columns(layout, dated);
  const movementOf = movementReader(columns, dated);
  const lastDated = dates.findLastIndex(({ value }) => value);
  const hasDirection = !columns.has('amount') || columns.has('direction') || columns.has('refund');
  const read: PrintedRows = { rows: [], problems: [], unread: {}, hasDirection };
  let isFooter = false;

  for (const [index, row] of body.entries()) {
    const rowNo = headerIndex + index + 2;
    const { value: date, error: dateError } = dates[index] ?? {};
    const words = row.map(squeeze).filter(Boolean);
    const hasMoney = (['income', 'outgo', 'amount'] as const).some((name) =>
      /\d/.test(textOf(columns.cell(row, name))),
    );
    if (!date && !LOOKS_LIKE_A_DATE.test(squeeze(columns.cell(row, 'date')))) {
      const isTotal = words.some((word) => TOTAL.test(word));
      isFooter ||= isTotal && index > lastDated;
      if (isFooter || isTotal || !hasMoney || words[0]?.startsWith('#') || textOf(row[0]) === headers[0]) continue;
    }
    if (!hasMoney && (!date || words.some((word) => BROUGHT_FORWARD.test(word)))) continue;
    const { value: movement, error } = movementOf(row);
    const isMerged = (['income', 'outgo', 'amount'] as const).some(
      (name) => sheet.merged.has(`${rowNo - 1}:${layout.at[name]}`) && columns.money(row, name).value,
    );
    const message =
      shapeProblem(columns, layout, row) ?? dateError ?? error ?? (isMerged ? '金额与上一行合并了' : undefined);
    if (message !== undefined || !date || !movement) read.problems.push({ rowNo, message: message ?? '没有日期' });
    else read.rows.push({ rowNo, date, ...movement, ...describe(columns, row, movement.direction) });
    const optional = {
      balance: columns.money(row, 'balance'),
      fee: columns.money(row, 'fee'),
      serialNo: columns.serialNo(row),
    };
    for (const name of ['balance', 'fee', 'serialNo'] as const)
      if (optional[name].error !== undefined) (read.unread[name] ??= []).push(rowNo);
  }
  return read;
}
