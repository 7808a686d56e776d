import * as xlsx from '@e965/xlsx';
import { otherUnitIn } from '@/domain/values/units';
import {
  AN_ARCHIVE,
  applyMerges,
  dateOfSerial,
  NOT_A_SHEET,
  place,
  struckOut,
  textOf,
  UnreadableFile,
  type Cell,
  type Sheet,
} from './cells';
import { decodeText, readDelimited } from './delimited';
import { STRIKE, STRUCK_FORMAT } from './formats';
import { readHtmlTables } from './html-tables';
import { applyLooks, looksInXml, type Looks } from './looks';
import { repack } from './repack';
import { readXls } from './xls';

const LAST_DAY = 2_958_465;
const ZIP = '504b0304';
/** rar, 7z and gzip. */
const OTHER_ARCHIVE = /^(52617221|377abcaf|1f8b)/;
const numberFormats = xlsx.SSF as { is_date: (format: string) => boolean };
// `raw` and no `cellDates`: otherwise long numbers are rounded, and dates pass through the time zone.
const OPTIONS = { dense: true, raw: true, cellNF: true, cellText: false, cellHTML: false, UTC: true };

type Shown = (value: number) => Cell;

/** How a number reads in a format. One that shows another unit is given as text with it, which no amount accepts. */
function shownIn(format: string, is1904: boolean): Shown {
  if (numberFormats.is_date(format))
    return (value) => (value >= 0 && value <= LAST_DAY ? { date: dateOfSerial(value, is1904) } : value);
  // A format such as 00000000 is how people keep a number's leading zeros.
  if (/^0{2,}$/.test(format))
    return (value) =>
      Number.isInteger(value) && value >= 0 && value < 1e15 ? String(value).padStart(format.length, '0') : value;
  const visible = format.replace(/\[\$([^\]]*)\]/g, ' $1 ').replace(/\[[^\]]*\]|[_*].|["\\]/g, '');
  // 15000 shown as 1.5万 is stored right.
  if (/[\\!"]\."?0(,|000)[^0#]*万/.test(format)) return (value) => value;
  if (visible.includes('%')) return (value) => `${Number((value * 100).toPrecision(15))}%`;
  if (/[0#],+(?![0#,])/.test(visible))
    return (value) => ({ error: '的格式把数字缩小了显示，看不出该按哪个数。请改为常规格式', text: String(value) });
  const unit = otherUnitIn(visible);
  return unit ? (value) => `${value}${unit}` : (value) => value;
}

function valueOf(cell: xlsx.CellObject | undefined, shown: (format: string) => Shown): Cell {
  if (cell?.t === 'e') return { error: '的单元格是公式错误，请改正，或粘贴为数值', text: '公式错误' };
  if (cell?.f && (cell.v === undefined || cell.t === 'z'))
    return { error: '的单元格是没有算出结果的公式，请改正，或粘贴为数值', text: '没有算出结果的公式' };
  if (cell?.v === undefined || cell.t === 'z') return null;
  if (cell.v instanceof Date) return { date: cell.v.toISOString().slice(0, 10) };
  return typeof cell.v === 'number' && typeof cell.z === 'string' ? shown(cell.z)(cell.v) : cell.v;
}

/** Runs carry their own fonts, and `repack` has left struck ones only where there are no others. */
function isStruck({ z: format, r: runs }: xlsx.CellObject): boolean {
  if (typeof runs !== 'string' || !runs.includes('rPr')) return format === STRUCK_FORMAT;
  return STRIKE.test(runs) || (format === STRUCK_FORMAT && /r>\s*<(\w+:)?t[\s>]/.test(runs));
}

const hiddenIn = (lines: ({ hidden?: boolean } | undefined)[] = []): Set<number> =>
  new Set(lines.flatMap((line, index) => (line?.hidden ? [index] : [])));

function sheetOf(name: string, source: xlsx.WorkSheet, is1904: boolean, looks?: Looks): Sheet {
  const formats = new Map<string, Shown>();
  const shown = (format: string): Shown =>
    formats.get(format) ?? (formats.set(format, shownIn(format, is1904)), shown(format));
  const rows: Cell[][] = [];
  for (const [rowIndex, cells] of ((source['!data'] ?? []) as (xlsx.CellObject[] | undefined)[]).entries()) {
    for (const [column, cell] of cells?.entries() ?? []) {
      const value = valueOf(cell, shown);
      place(
        rows,
        rowIndex,
        column,
        value !== null && isStruck(cell) && textOf(value) ? struckOut(textOf(value)) : value,
      );
    }
  }
  const merges = (source['!merges'] ?? []).map(({ s: first, e: last }) => ({
    row: first.r,
    column: first.c,
    lastRow: last.r,
    lastColumn: last.c,
  }));
  const [hiddenRows, hiddenColumns] = [hiddenIn(source['!rows']), hiddenIn(source['!cols'])];
  const sheet = { name, rows, hiddenRows, hiddenColumns, isDelimited: false, is1904 };
  if (looks) applyLooks(sheet, looks);
  return { ...sheet, ...applyMerges(rows, merges) };
}

function sheetsOf({ book, looks = [] }: { book: xlsx.WorkBook; looks?: Looks[] }): Sheet[] {
  const is1904 = Boolean(book.Workbook?.WBProps?.date1904);
  return book.SheetNames.flatMap((name, index) => {
    const [source, isHidden] = [book.Sheets[name], book.Workbook?.Sheets?.[index]?.Hidden || looks[index]?.isHidden];
    return source && !isHidden ? [sheetOf(name, source, is1904, looks[index])] : [];
  });
}

/** Any file that people call a spreadsheet, told by its bytes and not by its name. A zip is taken as it is. */
export function readSheets(bytes: Buffer, looks?: Looks[]): Sheet[] {
  if (bytes.length === 0) throw new UnreadableFile('这个文件是空的');
  const signature = bytes.toString('hex', 0, 4);
  if (OTHER_ARCHIVE.test(signature)) throw new UnreadableFile(AN_ARCHIVE);
  // Styles tell what is hidden. Through `read` they also bring every empty cell, which only `repack` has cut down.
  if (signature === ZIP)
    return sheetsOf({ looks, book: xlsx.read(bytes, { ...OPTIONS, cellStyles: bytes.includes('xl/worksheets/') }) });
  if (signature === 'd0cf11e0') return sheetsOf(readXls(bytes, OPTIONS));
  const text = decodeText(bytes);
  if (/^\s*</.test(text) && /<((\w+:)?Workbook|office:document)\s[^>]*xmlns/.test(text.slice(0, 2000)))
    return sheetsOf({ looks: looksInXml(text), book: xlsx.read(text.trim(), { ...OPTIONS, type: 'string' }) });
  if (/^\s*</.test(text) && /<table[\s>]/i.test(text)) return readHtmlTables(text);
  const isBinary = signature === '25504446' || /\0[^\0]+\0[^\0]+\0/.test(text.slice(0, 2000));
  if (isBinary) throw new UnreadableFile(NOT_A_SHEET);
  return [readDelimited(text)];
}

/** What an upload goes through: whatever is wrong with it becomes a message for the user. */
export async function readAnyFile(bytes: Buffer): Promise<Sheet[]> {
  try {
    if (bytes.toString('hex', 0, 4) !== ZIP) return readSheets(bytes);
    const { copy, looks } = await repack(bytes);
    return readSheets(copy, looks);
  } catch (error) {
    if (error instanceof UnreadableFile) throw error;
    throw new UnreadableFile(
      /password|encrypt/i.test(String(error)) ? '这个文件有打开密码，请去掉密码后再上传' : NOT_A_SHEET,
      { cause: error },
    );
  }
}
