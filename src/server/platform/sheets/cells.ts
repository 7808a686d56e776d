import { MAX_IMPORT_ROWS } from '@/domain/files/imports';

/** `{ error }` holds no value to trust, such as `#REF!` or struck-out `text`. The error follows its column's name. */
export type Cell = string | number | boolean | { date: string } | { error: string; text: string } | null;

export interface Sheet {
  name: string;
  /** Row n of the spreadsheet is at n - 1. Empty cells at a row's end, and empty rows at the sheet's, are left off. */
  rows: Cell[][];
  /** `row:column` of each cell that repeats the merged cell above it. */
  merged: Set<string>;
  /** Split from text, where a stray delimiter moves the cells after it. */
  isDelimited: boolean;
  /** How many cells each row of delimited text had, the empty ones included. */
  widths?: number[];
  /** `row:column` of each cell that the merged cell on its left covers. */
  covered?: Set<string>;
  /** Hidden or filtered out, by index. */
  hiddenRows?: Set<number>;
  hiddenColumns?: Set<number>;
  is1904: boolean;
}

/** A file that cannot be read at all. The message is for the user. */
export class UnreadableFile extends Error {}

export const HEADER_SEARCH_ROWS = 100;
/** Room for titles, a header and notes beyond the rows themselves. */
export const MAX_SHEET_ROWS = MAX_IMPORT_ROWS + 1000;
export const TOO_MANY_ROWS = `表格超过了 ${MAX_IMPORT_ROWS.toLocaleString('en')} 行，请拆成几个文件分别导入`;

export const MAX_COLUMNS = 500;
export const TOO_MANY_COLUMNS = `表格在第 ${MAX_COLUMNS} 列之后还有内容。请删掉用不到的列再导入`;
export const NOT_A_SHEET =
  '无法读取这个文件：它不是表格，或者已经损坏。请上传 Excel（.xlsx、.xls）文件，或 UTF-8、GBK 编码的 CSV 文件';
export const AN_ARCHIVE = '这是一个压缩包。请先解压（微信、支付宝的账单要输入解压密码），再上传里面的表格';

/** What exporters put around a value to keep it text. A mark that is closed again is the text's own. */
const TEXT_MARK = /^(?:="(.*)"$|`(?!.*`$)|['‘’](?=[=+@-]|[^'’]*$))/s;

export function textOf(cell: Cell | undefined): string {
  if (cell === null || cell === undefined) return '';
  if (typeof cell === 'object') return 'date' in cell ? cell.date : cell.text;
  const text = String(cell).trim();
  return TEXT_MARK.test(text) ? text.replace(TEXT_MARK, '$1').trim() : text;
}

export const struckOut = (text: string): Cell => ({
  error: '被划掉了。不要这一行请删除它，否则请去掉删除线',
  text,
});

/** A footnote's raised 1 must not become one more digit of the figure before it. */
export const raised = (text: string): string => text.replace(/\d/g, (digit) => '⁰¹²³⁴⁵⁶⁷⁸⁹'.charAt(Number(digit)));

/** Puts a cell in its place, if it holds anything. */
export function place(rows: Cell[][], rowIndex: number, column: number, cell: Cell): void {
  if (cell === null || (typeof cell === 'string' && cell.trim() === '')) return;
  if (rowIndex >= MAX_SHEET_ROWS) throw new UnreadableFile(TOO_MANY_ROWS);
  if (column >= MAX_COLUMNS) throw new UnreadableFile(TOO_MANY_COLUMNS);
  while (rows.length <= rowIndex) rows.push([]);
  const row = rows[rowIndex] ?? [];
  while (row.length < column) row.push(null);
  // Equal cells of a column share one string.
  const above = rows[rowIndex - 1]?.[column];
  row[column] = above === cell ? above : cell;
}

export interface Merge {
  row: number;
  column: number;
  lastRow: number;
  lastColumn: number;
}

/** Repeats each merged cell down its rows, and notes what it covers on its right. */
export function applyMerges(rows: Cell[][], merges: Merge[]): Pick<Sheet, 'merged' | 'covered'> {
  const [merged, covered] = [new Set<string>(), new Set<string>()];
  for (const { row, column, lastRow, lastColumn } of merges) {
    const cell = rows[row]?.[column] ?? null;
    if (cell === null) continue;
    for (let index = row + 1; index <= Math.min(lastRow, rows.length - 1); index++) {
      place(rows, index, column, cell);
      merged.add(`${index}:${column}`);
    }
    // Only a header's width matters.
    if (row >= HEADER_SEARCH_ROWS) continue;
    for (let right = column + 1; right <= Math.min(lastColumn, MAX_COLUMNS); right++) covered.add(`${row}:${right}`);
  }
  return { merged, covered };
}

/** The calendar date of a spreadsheet's day number. It is arithmetic, so no time zone can shift it. */
export function dateOfSerial(serial: number, is1904: boolean): string {
  const epoch = is1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30);
  // Midnight is sometimes stored a hair short of the whole number.
  return new Date(epoch + Math.floor(serial + 1e-8) * 86_400_000).toISOString().slice(0, 10);
}
