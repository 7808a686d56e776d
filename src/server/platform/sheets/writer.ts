import { once } from 'node:events';
import { PassThrough, type Writable } from 'node:stream';
import excel from 'exceljs';
import { ATTACHMENT_TYPES } from '@/domain/files/attachments';
import type { Download } from '../http/route';

const FORMATS = { text: '@', money: '#,##0.00', integer: '0', decimal: 'General', date: 'yyyy-mm-dd' };
const TEMPLATE_ROWS = 5000;
/** What Excel holds in one sheet, the header included. */
const SHEET_ROWS = 1_048_576;
const TITLE_LENGTH = 31;
/** XML forbids these, and the library would write the last two as they are. */
// oxlint-disable-next-line no-control-regex -- they are the subject
const FORBIDDEN = /[\0-\x08\v\f\x0e-\x1f\x7f\ufffe\uffff]/g;

export interface OutColumn {
  header: string;
  format: keyof typeof FORMATS;
  width?: number;
  /** Offered as a drop-down. */
  choices?: string[];
}
export type OutCell = string | number | null;

const allowed = (text: string): string => text.replace(FORBIDDEN, '').toWellFormed();

// Spreadsheets read _x0041_ as the letter A unless its underscore is escaped.
const textOf = (text: string): string => allowed(text).replace(/_(?=x[\da-f]{4}_)/gi, '_x005F_');

function valueOf(cell: OutCell, column: OutColumn | undefined): string | number | Date | null {
  if (typeof cell !== 'string' || cell === '') return cell || (cell === 0 ? 0 : null);
  if (column?.format === 'date') return new Date(`${cell}T00:00:00Z`);
  return textOf(cell);
}

export interface OutSheet {
  title: string;
  columns: OutColumn[];
  batches: AsyncIterable<OutCell[][]> | OutCell[][][];
  /** Rows beyond this many go on in further sheets, each with the header. */
  mostRows?: number;
}

/** The library takes rows faster than it zips them, and would queue a whole export in memory. */
async function compressed(sheet: excel.Worksheet, closed: AbortSignal): Promise<void> {
  closed.throwIfAborted();
  // The library's types leave out a sheet's stream.
  const [zipper] = (sheet as unknown as { stream: { pipes: Writable[] } }).stream.pipes;
  if (zipper && !zipper.write('')) await once(zipper, 'drain', { signal: closed });
}

function addSheet(book: excel.Workbook, { title, columns }: OutSheet, no: number): excel.Worksheet {
  const suffix = no > 1 ? `（${no}）` : '';
  const sheet = book.addWorksheet(allowed(title.slice(0, TITLE_LENGTH - suffix.length)) + suffix, {
    views: [{ state: 'frozen', ySplit: 1 }],
  });
  sheet.columns = columns.map(({ header, format, width = 14 }) => ({
    header: textOf(header),
    width,
    style: { numFmt: FORMATS[format] },
  }));
  sheet.getRow(1).font = { bold: true };
  // The library's types leave out validation by range.
  const { dataValidations } = sheet as unknown as {
    dataValidations: { add: (range: string, rule: excel.DataValidation) => void };
  };
  for (const [index, { choices }] of columns.entries()) {
    const { letter } = sheet.getColumn(index + 1);
    if (choices)
      dataValidations.add(`${letter}2:${letter}${TEMPLATE_ROWS}`, {
        type: 'list',
        allowBlank: true,
        formulae: [`"${allowed(choices.join(','))}"`],
      });
  }
  return sheet;
}

async function writeSheet(book: excel.Workbook, closed: AbortSignal, out: OutSheet): Promise<void> {
  const { columns, batches, mostRows = SHEET_ROWS - 1 } = out;
  let sheet = addSheet(book, out, 1);
  let written = 0;
  // The library works a style out anew for each cell unless they share the very object.
  const styles = sheet.columns.map(({ style }) => ({ ...style }));
  for await (const rows of batches) {
    for (const cells of rows) {
      if (written > 0 && written % mostRows === 0) {
        sheet.commit();
        sheet = addSheet(book, out, written / mostRows + 1);
      }
      written++;
      const row = sheet.addRow(cells.map((cell, index) => valueOf(cell, columns[index])));
      for (const [index, style] of styles.entries()) row.getCell(index + 1).style = style;
      row.commit();
    }
    await compressed(sheet, closed);
  }
  sheet.commit();
}

async function write(body: PassThrough, sheets: OutSheet[]): Promise<void> {
  const book = new excel.stream.xlsx.WorkbookWriter({ stream: body, useStyles: true });
  const closed = new AbortController();
  body.once('close', () => closed.abort());
  for (const sheet of sheets) await writeSheet(book, closed.signal, sheet);
  await book.commit();
}

/** An .xlsx download that is written while it is being sent. A string is always a text cell, never a formula. */
export function workbookOfSheets(fileName: string, sheets: OutSheet[]): Download {
  const body = new PassThrough();
  write(body, sheets).catch((error: Error) => body.destroy(error));
  return { fileName: `${fileName}.xlsx`, contentType: ATTACHMENT_TYPES.xlsx, body };
}

export const workbookOf = (
  fileName: string,
  title: string,
  columns: OutColumn[],
  batches: OutSheet['batches'],
): Download => workbookOfSheets(fileName, [{ title, columns, batches }]);
