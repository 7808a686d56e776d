import { MAX_IMPORT_ROWS, type ImportResult } from '@/domain/files/imports';
import { fieldOf, type Declaration } from '@/domain/records/declaration';
import { isSensitive, type Field, type RecordId } from '@/domain/records/fields';
import { formatYuan, toYuan } from '@/domain/values/money';
import { foldWidth } from '@/domain/values/reading';
import { withoutIdNumbers } from '@/domain/values/resident-id';
import type { OnProgress } from '../context';
import { eachPaced } from '../paced';
import { invalidField } from '../refusal';
import { textOf, TOO_MANY_ROWS, type Cell } from './cells';
import { denialsIn } from './denials';
import { widthOfHeader, type Layout } from './layout';
import { cellReader, type CellReader } from './read-cell';

/** One row of the table on its way to becoming a record. */
export interface Entry {
  rowNo: number;
  cells: Cell[];
  values: Record<string, unknown>;
  result: ImportResult;
  message: string;
  /** The fields that the row left blank, and took from what was filled in for the whole file. */
  filledIn?: string[];
  /** What the row adds to the record that it is stored as already. */
  completion?: { id: RecordId; values: Record<string, unknown> };
}

interface Column {
  index: number;
  name: string;
  field: Field;
  read: CellReader;
}

const TOTAL = /^(本[页月年期])?(合计|总计|小计|共计|累计|总额|汇总|(grand|sub)?total|sum(mary)?(?![a-z]))/;
/** With no date to vouch for a row, a name or a remark that only starts like a total is no total. */
const BARE_TOTAL = new RegExp(
  `${TOTAL.source}(金额|[人笔]数)?(\\([^)]*\\))?:?(\\d+[家个人条笔]?)?$|^共\\d+[家个人条笔]$`,
);
/** Letters, but not those of a count such as `12人`. */
const NAME = /^(?!共?\d+[家个人条笔名]$).*\p{L}/u;
/** `#N/A` and `#1` in a column of serial numbers start no note. */
const NOTE = /^(#(?!n\/a$|[a-z/0]+[!?]$|\d+$)|(注|备注|说明|制表人?|审核人?|填表人?|导出时间)\d?:)/;

const squeezed = (cell: Cell | undefined): string => foldWidth(textOf(cell)).replace(/\s/g, '').toLowerCase();

export function listRows(rowNos: number[]): string {
  return `第 ${rowNos.slice(0, 5).join('、')} 行${rowNos.length > 5 ? `等 ${rowNos.length} 行` : ''}`;
}

function columnsOf(record: Declaration, { sheet, headerIndex, fields }: Layout): Column[] {
  return fields.flatMap((name, index) => {
    if (!name) return [];
    const field = fieldOf(record, name);
    // A reference is a name here; the import looks it up.
    const readAs: Field = field.kind === 'ref' ? { kind: 'text', label: field.label } : field;
    return [
      {
        index,
        name,
        field,
        read: cellReader(
          readAs,
          sheet.rows.slice(headerIndex + 1).map((row) => row[index]),
          sheet.is1904,
        ),
      },
    ];
  });
}

function readRow(record: Declaration, { sheet }: Layout, columns: Column[], rowIndex: number): Entry {
  const cells = sheet.rows[rowIndex] ?? [];
  const values: Entry['values'] = {};
  const errors: string[] = [];
  for (const { index, name, field, read } of columns) {
    const { value, error } = read(cells[index]);
    if (name === record.amount && sheet.merged.has(`${rowIndex}:${index}`))
      errors.push(`${field.label}与上一行合并，只在上一行计入一次。请拆开单元格分别填写`);
    else if (error === undefined) values[name] = value;
    else
      errors.push(
        isSensitive(field) ? error : `${error}（填的是“${withoutIdNumbers(textOf(cells[index])).slice(0, 40)}”）`,
      );
  }
  return {
    rowNo: rowIndex + 1,
    cells,
    values,
    result: errors.length > 0 ? 'DataConvertFailed' : 'Inserted',
    message: errors.join('；'),
  };
}

/** An unquoted `1,020.00` moves every later cell, and would otherwise be read as 1 yuan. */
function failShiftedRows(entries: Entry[], layout: Layout): void {
  const { sheet } = layout;
  const widthOf = (entry?: Entry): number => sheet.widths?.[(entry?.rowNo ?? 0) - 1] ?? 0;
  const width = widthOfHeader(layout);
  const allOverhang = entries.length > 1 && entries.every((entry) => widthOf(entry) === widthOf(entries[0]));
  for (const entry of entries) {
    if (widthOf(entry) <= width) continue;
    const splitsANumber = entry.cells.some(
      (cell, index) => /\d$/.test(textOf(cell)) && /^\d{3}(\.\d+)?$/.test(textOf(entry.cells[index + 1])),
    );
    if (entry.cells.length > width || (!allOverhang && splitsANumber)) {
      Object.assign(entry, {
        result: 'DataConvertFailed',
        message: '这一行比表头多出了几列，可能是金额或文字中的逗号没有用引号括起来',
      });
    }
  }
}

/** A hidden row may be one that the person means to leave out, or one that they forgot, so they are asked. */
function failDeniedRows(record: Declaration, layout: Layout, entries: Entry[]): Promise<void> {
  const denialOf = denialsIn(record, layout);
  return eachPaced(entries, (entry) => {
    const message = layout.sheet.hiddenRows?.has(entry.rowNo - 1)
      ? '这一行在表格里被隐藏或筛选掉了。要导入请先取消隐藏和筛选，不导入请跳过'
      : denialOf(entry.cells, Number(entry.values[record.amount ?? '']));
    if (message) Object.assign(entry, { result: 'Error', message: withoutIdNumbers(message) });
  });
}

/** Reads the rows under the header, and leaves out what is no record: empty rows, totals, notes, repeated headers. */
export async function readEntries(
  record: Declaration,
  layout: Layout,
  onProgress?: OnProgress,
): Promise<{ entries: Entry[]; warnings: string[] }> {
  const { sheet, headerIndex, headers } = layout;
  const columns = columnsOf(record, layout);
  const amount = record.amount ?? '';
  const facts = columns
    .filter(({ name, field }) => record.import?.needs.includes(name) && field.kind !== 'text')
    .map(({ name }) => name);
  const has = ({ values }: Entry, name: string): boolean => (values[name] ?? null) !== null;
  const isDated = (entry: Entry): boolean => facts.some((name) => name !== amount && has(entry, name));
  const naming = columns.filter(({ name, field }) => record.import?.needs.includes(name) && field.kind === 'text');
  const isNamed = ({ cells }: Entry): boolean =>
    naming.map(({ index }) => squeezed(cells[index])).some((text) => NAME.test(text) && !TOTAL.test(text));
  const isTotal = (entry: Entry): boolean => {
    if (isDated(entry)) return false;
    const total = facts.length === 0 || isNamed(entry) ? BARE_TOTAL : TOTAL;
    return entry.cells.some((cell) => total.test(squeezed(cell)));
  };

  const all: Entry[] = [];
  await eachPaced(
    sheet.rows,
    (cells, rowIndex) => {
      if (rowIndex <= headerIndex) return;
      const own = columns.filter(
        ({ index }) => textOf(cells[index]) !== '' && !sheet.merged.has(`${rowIndex}:${index}`),
      );
      const isHeader = own.length > 1 && own.every(({ index }) => textOf(cells[index]) === headers[index]);
      const isRule = cells.every((cell) => /^[-=:\s]*$/.test(textOf(cell)));
      if ((own.length > 0 || columns.length === 0) && !isHeader && !isRule)
        all.push(readRow(record, layout, columns, rowIndex));
    },
    ['读取', onProgress],
  );
  const looksLikeData = (entry: Entry): boolean =>
    facts.some((name) => has(entry, name)) || (facts.length === 0 && entry.result === 'Inserted');
  const lastRowNo = all.findLast((entry) => looksLikeData(entry) && !isTotal(entry))?.rowNo ?? Infinity;
  const isNote = (entry: Entry): boolean => {
    const filled = entry.cells.map(squeezed).filter(Boolean);
    // In a table of names alone, only its wording tells a note from a row.
    if (facts.length === 0) return NOTE.test(filled[0] ?? '') || !/[\p{L}\p{N}]/u.test(filled.join(''));
    return !looksLikeData(entry) && (NOTE.test(filled[0] ?? '') || (entry.rowNo > lastRowNo && filled.length < 3));
  };
  const totals = all.filter(isTotal);
  const notes = all.filter((entry) => !isTotal(entry) && isNote(entry));
  const skipped = new Set([...totals, ...notes]);
  const entries = all.filter((entry) => !skipped.has(entry));
  if (entries.length > MAX_IMPORT_ROWS) throw invalidField('file', TOO_MANY_ROWS);

  const sumOf = (some: Entry[]): number => some.reduce((sum, { values }) => sum + Number(values[amount] ?? 0), 0);
  const last = entries.at(-1);
  const isBareSum =
    last &&
    entries.length > 2 &&
    last.cells.filter((cell) => textOf(cell) !== '').length === 1 &&
    last.values[amount] === sumOf(entries.slice(0, -1));
  if (isBareSum) entries.pop();
  await failDeniedRows(record, layout, entries);
  if (sheet.isDelimited) failShiftedRows(entries, layout);

  const warnings = notes.length > 0 ? [`${listRows(notes.map(({ rowNo }) => rowNo))}看起来是说明文字，没有读入`] : [];
  for (const { index, field } of columns.filter((column) => sheet.hiddenColumns?.has(column.index)))
    warnings.push(`${field.label}读自被隐藏的第 ${index + 1} 列，请核对`);
  const printed = totals.at(-1);
  const sum = sumOf(entries);
  if (printed && has(printed, amount) && printed.values[amount] !== sum && sumOf(totals) !== sum) {
    warnings.push(
      `第 ${printed.rowNo} 行的合计是 ${formatYuan(toYuan(sumOf([printed])))}，各行相加却是 ${formatYuan(toYuan(sum))}，请核对`,
    );
  }
  return { entries, warnings };
}
