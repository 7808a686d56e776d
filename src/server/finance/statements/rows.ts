import { statementColumns, type StatementColumn } from '@/domain/finance/statement-columns';
import { f, type Field } from '@/domain/records/fields';
import type { Reading } from '@/domain/values/reading';
import { textOf, type Cell } from '@/server/platform/sheets/cells';
import { cellReader } from '@/server/platform/sheets/read-cell';
import { directionOf, plainDirectionOf, settleDirections, type Directed, type Direction } from './direction';
import { squeeze, type StatementLayout } from './layout';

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

export const TOTAL = /^#?(人民币|本[页月日期])?(合计|总计|小计|共计|汇总|累计|总|(sub)?total)|(合计|总计):?$/;
const BROUGHT_FORWARD = /^(期初|上期|上日|昨日|期末)余额|^(承前|过次)页?$|^上年结转$/;
/** `500.00 CR`, `借80.00`: the direction in the amount's own cell. */
const MARK = /^(cr|dr|[借贷收支])(?=\W*\d)|(?<=[\d\s])(cr|dr|[借贷])$/i;
const SPENDING = /^(?!.*[捐退]).*(手续费|工资|报销|房租|租金|水电|[缴扣]税|社保|公积金|货款|采购|消费|支出)/;
const LOOKS_LIKE_A_DATE = /^\d{4}[-/.年]?\d|^\d{1,2}[-/.月]\d{1,2}([-/.]\d{4}|日)/;

/** Reads one cell of a row by what its column holds. */
class Columns {
  readonly #readers = new Map<StatementColumn, (cell: Cell | undefined) => Reading<unknown>>();

  constructor(
    private readonly layout: StatementLayout,
    private readonly body: Cell[][],
  ) {}

  has = (column: StatementColumn): boolean => this.layout.at[column] !== undefined;
  cell(row: Cell[], column: StatementColumn): Cell | undefined {
    const cell = row[this.layout.at[column] ?? -1];
    return column === 'amount' && typeof cell === 'string' ? cell.trim().replace(MARK, '') : cell;
  }

  markOf = (row: Cell[]): string => MARK.exec(textOf(row[this.layout.at.amount ?? -1]))?.[0].toLowerCase() ?? '';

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
    const text = textOf(this.cell(row, column)).replaceAll('\0', '');
    return /^[-/]*$/.test(text) ? '' : text.replace(/\s+/g, ' ').trim().slice(0, 200).toWellFormed();
  }

  /** A column whose figures are mostly negative prints its sign; elsewhere a minus reverses an earlier row. */
  signOf(column: StatementColumn, rows = this.body): number {
    const signs = rows.map((row) => Math.sign(this.money(row, column).value ?? 0));
    return signs.reduce((sum, sign) => sum + sign, 0) < 0 ? -1 : 1;
  }
}

/** Some banks put 来账 and 往账, or 转入 and 转出, under a heading that says nothing of direction. */
function withDirection(layout: StatementLayout, probe: Columns, dated: Cell[][]): StatementLayout {
  const { at, headers } = layout;
  if (at.direction !== undefined || at.amount === undefined) return layout;
  const isSigned = dated.some((row) => (probe.money(row, 'amount').value ?? 0) < 0);
  const says = (index: number): Direction[] =>
    dated.flatMap((row) => {
      const wording = squeeze(row[index]);
      const direction = wording.length <= 8 && /^(?![cd]$).*\p{L}/u.test(wording) ? directionOf(wording) : undefined;
      return direction && direction !== 'Neutral' ? direction : [];
    });
  const found = headers.map((_header, index) =>
    [at.counterparty, at.payer, at.payee].includes(index) ? [] : says(index),
  );
  const whole = found.findIndex(({ length }) => length === dated.length);
  // With nothing else to go by, one row that says it is a payment shows that the amounts are not all income.
  const direction = whole >= 0 || at.refund !== undefined ? whole : found.findIndex((said) => said.includes('Out'));
  return direction < 0 || isSigned ? layout : { ...layout, at: { ...at, direction } };
}

type Movement = Pick<Directed, 'direction' | 'amount' | 'wording' | 'isPlain'>;

function movementReader(
  columns: Columns,
  { at, headers }: StatementLayout,
  dated: Cell[][],
): (row: Cell[]) => Reading<Movement> {
  const wordingOf = (row: Cell[]): string => squeeze(columns.cell(row, 'direction')) || columns.markOf(row);
  const outgoSign = columns.signOf('outgo');
  const outgoing = dated.filter((row) => directionOf(wordingOf(row)) === 'Out');
  const directedSign = columns.signOf('amount', outgoing);
  const isDirected = columns.has('amount') && (columns.has('direction') || dated.some(columns.markOf));
  const arePlain = [at.income, at.outgo].some((index) => /[收支入出]/.test(headers[index ?? -1] ?? ''));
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
    // The row's money is in a column that was not recognised.
    if (!columns.has('amount') && columns.has('income') !== columns.has('outgo') && income + outgo === 0)
      return { error: `金额是 0。请指定哪一列是${columns.has('income') ? '支出' : '收入'}金额` };
    const wording = isDirected ? wordingOf(row) : '';
    const said = isDirected ? directionOf(wording) : 'In';
    const isPlain = isDirected ? plainDirectionOf(wording) !== undefined : arePlain;
    if (!said || said === 'Neutral') return { value: { direction: said, amount: Math.abs(amount), wording, isPlain } };
    // Beside a direction, a refund column only says how much of the row came back later.
    const refunded = isDirected ? 0 : Math.abs(refund);
    const net = income - outgo * outgoSign + (said === 'Out' ? -amount * directedSign : amount) - refunded;
    return { value: { direction: net < 0 ? 'Out' : 'In', amount: Math.abs(net), wording, isPlain } };
  };
}

function shapeProblem(
  columns: Columns,
  { sheet, headers, headerIndex }: StatementLayout,
  row: Cell[],
  rowNo: number,
): string | undefined {
  const width = headers.findLastIndex(Boolean) + 1;
  const isWider = (sheet.widths?.[rowNo - 1] ?? 0) > (sheet.widths?.[headerIndex] ?? 0);
  const splitsANumber = (cell: Cell, index: number): boolean =>
    /^\D?\d{1,3}$/.test(textOf(cell)) && /^\d{3}\.\d\d$/.test(textOf(row[index + 1]));
  if (
    sheet.isDelimited &&
    (row.slice(width).some((cell) => textOf(cell) !== '') || (isWider && row.some(splitsANumber)))
  )
    return '这一行比表头多出了几列，可能是金额或文字中的逗号没有用引号括起来';
  const currency = columns.text(row, 'currency');
  return currency && !/人民币|cny|rmb|^(元|156|0?01)$/i.test(currency)
    ? `币种是“${currency}”，只能导入人民币`
    : undefined;
}

function describe(columns: Columns, row: Cell[], direction: Direction): Omit<PrintedRow, keyof Directed> {
  const text = (column: StatementColumn): string => columns.text(row, column);
  const clock = /(\d{1,2}):(\d{2})(?::(\d{2}))?/.exec(`${text('time')} ${text('date')}`);
  return {
    time: clock ? `${clock[1]?.padStart(2, '0')}:${clock[2]}:${clock[3] ?? '00'}` : '',
    fee: columns.has('balance') ? 0 : (columns.money(row, 'fee').value ?? 0),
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
  warnings: string[];
}

/** What the account's other files and its books say. */
export interface KnownOfAccount {
  /** Those that it has had, which tell the direction of a first row that prints none. */
  balances?: Set<number>;
  /** Each as its date, a space and its fen. */
  payments?: Set<string>;
}

/** The transactions under the header, without the totals, notes and repeated headers between and below them. */
export function readRows(found: StatementLayout, { balances, payments }: KnownOfAccount): PrintedRows {
  const { sheet, headerIndex, headers } = found;
  const body = sheet.rows.slice(headerIndex + 1);
  const probe = new Columns(found, body);
  const dates = body.map((row) => probe.date(row));
  const dated = body.filter((_row, index) => dates[index]?.value);
  const layout = withDirection(found, probe, dated);
  const columns = new Columns(layout, dated);
  const movementOf = movementReader(columns, layout, dated);
  const lastDated = dates.findLastIndex(({ value }) => value);
  const read: PrintedRows = { rows: [], problems: [], unread: {}, warnings: [] };
  const directed = new Map<Directed, Cell[]>();
  const known = new Set(balances);
  let isFooter = false;

  for (const [index, row] of body.entries()) {
    const rowNo = headerIndex + index + 2;
    const { value: date, error: dateError } = dates[index] ?? {};
    const words = row.map(squeeze).filter(Boolean);
    const balance = columns.money(row, 'balance').value ?? null;
    if (balance !== null && words.some((word) => BROUGHT_FORWARD.test(word))) known.add(balance);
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
      shapeProblem(columns, layout, row, rowNo) ?? dateError ?? error ?? (isMerged ? '金额与上一行合并了' : undefined);
    if (message !== undefined || !date || !movement) read.problems.push({ rowNo, message: message ?? '没有日期' });
    else {
      const purpose = (['summary', 'remark', 'kind'] as const).map((name) => columns.text(row, name)).join();
      const seemsPaid = SPENDING.test(purpose) || payments?.has(`${date} ${movement.amount}`) === true;
      directed.set({ rowNo, date, balance, seemsPaid, ...movement }, row);
    }
    const optional = {
      balance: columns.money(row, 'balance'),
      fee: columns.money(row, 'fee'),
      serialNo: columns.serialNo(row),
    };
    for (const name of ['balance', 'fee', 'serialNo'] as const)
      if (optional[name].error !== undefined) (read.unread[name] ??= []).push(rowNo);
  }
  const isUnsigned =
    columns.has('amount') &&
    !columns.has('direction') &&
    !columns.has('refund') &&
    [...directed.keys()].every(({ direction, wording }) => direction === 'In' && !wording);
  const { of, problems, warnings } = settleDirections([...directed.keys()], isUnsigned, known);
  for (const [one, direction] of of) {
    const { rowNo, date, amount, balance } = one;
    read.rows.push({
      rowNo,
      date,
      amount,
      balance,
      direction,
      ...describe(columns, directed.get(one) ?? [], direction),
    });
  }
  return { ...read, problems: [...read.problems, ...problems].toSorted((a, b) => a.rowNo - b.rowNo), warnings };
}
