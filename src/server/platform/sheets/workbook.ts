import { inflateRawSync } from 'node:zlib';
import * as xlsx from '@e965/xlsx';
import { MAX_UNPACKED_BYTES } from '@/domain/files/imports';
import { dateOfSerial, MAX_SHEET_ROWS, TOO_MANY_ROWS, UnreadableFile, type Cell, type Sheet } from './cells';
import { decodeText, readDelimited } from './delimited';

const MAX_COLUMNS = 500;
const LAST_DAY = 2_958_465;
const NOT_A_SHEET = '无法读取这个文件：它不是表格，或者已经损坏。请上传 Excel（.xlsx、.xls）或 CSV 文件';
const numberFormats = xlsx.SSF as { is_date: (format: string) => boolean };

/** A zip's own account of its sizes can lie, so each part is unpacked against what is left of the limit. */
function refuseIfTooLargeUnpacked(zip: Buffer): void {
  const directoryEnd = zip.lastIndexOf('PK\u0005\u0006');
  let left = MAX_UNPACKED_BYTES;
  let entry = zip.readUInt32LE(directoryEnd + 16);
  while (zip.toString('latin1', entry, entry + 4) === 'PK\u0001\u0002') {
    const header = zip.readUInt32LE(entry + 42);
    const start = header + 30 + zip.readUInt16LE(header + 26) + zip.readUInt16LE(header + 28);
    try {
      if (zip.readUInt16LE(entry + 10) === 8)
        left -= inflateRawSync(zip.subarray(start), { maxOutputLength: Math.max(left, 1) }).length;
    } catch (error) {
      throw error instanceof RangeError ? new UnreadableFile('文件解压后超过了 500 MB，请拆成几个文件分别导入') : error;
    }
    entry += 46 + zip.readUInt16LE(entry + 28) + zip.readUInt16LE(entry + 30) + zip.readUInt16LE(entry + 32);
  }
}

function cellOf(cell: xlsx.CellObject | undefined, is1904: boolean): Cell {
  if (cell?.t === 'e') return { error: '公式错误' };
  if (cell?.f && (cell.v === undefined || cell.t === 'z')) return { error: '没有算出结果的公式' };
  if (cell?.v === undefined || cell.t === 'z') return null;
  if (cell.v instanceof Date) return { date: cell.v.toISOString().slice(0, 10) };
  if (typeof cell.v !== 'number' || typeof cell.z !== 'string') return cell.v;
  if (numberFormats.is_date(cell.z) && cell.v >= 0 && cell.v <= LAST_DAY) return { date: dateOfSerial(cell.v, is1904) };
  // A format such as 00000000 is how people keep a number's leading zeros.
  const isPadded = /^0{2,}$/.test(cell.z) && Number.isInteger(cell.v) && cell.v >= 0 && cell.v < 1e15;
  return isPadded ? String(cell.v).padStart(cell.z.length, '0') : cell.v;
}

function sheetOf(name: string, source: xlsx.WorkSheet, is1904: boolean): Sheet {
  const data = (source['!data'] ?? []) as (xlsx.CellObject[] | undefined)[];
  const rows = Array.from(data, (row) => Array.from(row?.slice(0, MAX_COLUMNS) ?? [], (cell) => cellOf(cell, is1904)));
  if (rows.slice(MAX_SHEET_ROWS).some((row) => row.some((cell) => cell !== null)))
    throw new UnreadableFile(TOO_MANY_ROWS);
  const merged = new Set<string>();
  for (const { s: first, e: last } of source['!merges'] ?? []) {
    for (let index = first.r + 1; index <= Math.min(last.r, rows.length - 1) && first.c < MAX_COLUMNS; index++) {
      (rows[index] ?? [])[first.c] = rows[first.r]?.[first.c] ?? null;
      merged.add(`${index}:${first.c}`);
    }
  }
  return { name, rows: rows.slice(0, MAX_SHEET_ROWS), merged, isDelimited: false, is1904 };
}

function readWorkbook(content: Buffer | string): Sheet[] {
  // `raw` and no `cellDates`: otherwise long numbers in HTML are rounded, and dates pass through the time zone.
  const options = {
    dense: true,
    raw: true,
    cellNF: true,
    cellText: false,
    cellHTML: false,
    sheetStubs: true,
    UTC: true,
  };
  const book = xlsx.read(content, { ...options, type: typeof content === 'string' ? 'string' : 'buffer' });
  const is1904 = Boolean(book.Workbook?.WBProps?.date1904);
  const shown = book.SheetNames.filter((_name, index) => !book.Workbook?.Sheets?.[index]?.Hidden);
  return shown.flatMap((name) => (book.Sheets[name] ? [sheetOf(name, book.Sheets[name], is1904)] : []));
}

function readByContent(bytes: Buffer): Sheet[] {
  const signature = bytes.toString('hex', 0, 4);
  if (signature === '504b0304') refuseIfTooLargeUnpacked(bytes);
  if (signature === '504b0304' || signature === 'd0cf11e0') return readWorkbook(bytes);
  const text = decodeText(bytes);
  if (/^\s*</.test(text) && /<table[\s>]/i.test(text)) return readWorkbook(text.trim());
  const rows = readDelimited(text);
  const isBinary = signature === '25504446' || rows.slice(0, 5).flat().join('').split('\0').length > 3;
  if (isBinary) throw new UnreadableFile(NOT_A_SHEET);
  return [{ name: '', rows, merged: new Set(), isDelimited: true, is1904: false }];
}

/** Any file that people call a spreadsheet, told by its bytes and not by its name. */
export function readSheets(bytes: Buffer): Sheet[] {
  if (bytes.length === 0) throw new UnreadableFile('这个文件是空的');
  try {
    return readByContent(bytes);
  } catch (error) {
    if (error instanceof UnreadableFile) throw error;
    throw new UnreadableFile(
      /password|encrypt/i.test(String(error)) ? '这个文件有打开密码，请去掉密码后再上传' : NOT_A_SHEET,
      { cause: error },
    );
  }
}
