import { MAX_IMPORT_ROWS } from '@/domain/files/imports';

/** `{ error }` is a cell that holds no value to trust, such as `#REF!`. */
export type Cell = string | number | boolean | { date: string } | { error: string } | null;

export interface Sheet {
  name: string;
  /** Row n of the spreadsheet is at n - 1. */
  rows: Cell[][];
  /** `row:column` of each cell that repeats the merged cell above it. */
  merged: Set<string>;
  /** Split from text, where a stray delimiter moves the cells after it. */
  isDelimited: boolean;
  is1904: boolean;
}

/** A file that cannot be read at all. The message is for the user. */
export class UnreadableFile extends Error {}

/** Room for titles, a header and notes beyond the rows themselves. */
export const MAX_SHEET_ROWS = MAX_IMPORT_ROWS + 1000;
export const TOO_MANY_ROWS = `表格超过了 ${MAX_IMPORT_ROWS.toLocaleString('en')} 行，请拆成几个文件分别导入`;

export function textOf(cell: Cell | undefined): string {
  if (cell === null || cell === undefined) return '';
  if (typeof cell === 'object') return 'date' in cell ? cell.date : cell.error;
  return String(cell).trim();
}

/** The calendar date of a spreadsheet's day number. It is arithmetic, so no time zone can shift it. */
export function dateOfSerial(serial: number, is1904: boolean): string {
  const epoch = is1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30);
  // Midnight is sometimes stored a hair short of the whole number.
  return new Date(epoch + Math.floor(serial + 1e-8) * 86_400_000).toISOString().slice(0, 10);
}
