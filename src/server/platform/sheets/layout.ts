import type { ImportOptions } from '@/domain/files/imports';
import { fieldOf, sheetFields, type Declaration } from '@/domain/records/declaration';
import { invalidField } from '../refusal';
import { HEADER_SEARCH_ROWS, textOf, type Cell, type Sheet } from './cells';
import { matchColumns, OVER, squeeze } from './headings';
import { otherUnitOf } from './units';

const OTHER_ZONE = /(utc|gmt)(?!\+0?8)|[pe][sd]t(?![a-z])/;

/** Where the table is in the file, and which field each of its columns holds. */
export interface Layout {
  sheet: Sheet;
  /** Of the header's last row. */
  headerIndex: number;
  headers: string[];
  fields: (string | null)[];
}

export const missingFrom = (record: Declaration, { fields }: Pick<Layout, 'fields'>): string[] =>
  (record.import?.needs ?? []).filter((name) => !fields.includes(name));

const filledCells = (row: Cell[]): number => row.filter((cell) => textOf(cell) !== '').length;

function scoreOf(record: Declaration, { sheet, headerIndex, fields }: Layout): number {
  const hasRows = sheet.rows.some((row, index) => index > headerIndex && filledCells(row) > 0);
  return -missingFrom(record, { fields }).length * 1e4 + (hasRows ? 1e3 : 0);
}

/** The headings of a row with the next, if one of its cells stands over several of the next's, which has no figures. */
export function twoRowHeaders({ rows, covered }: Sheet, index: number): string[] | undefined {
  const [top = [], bottom = []] = [rows[index], rows[index + 1]].map((row) => Array.from(row ?? [], textOf));
  // Text has no merged cells: saved from a workbook, it leaves them empty.
  const isSpanned = (column: number): boolean =>
    !top[column] && Boolean(bottom[column]) && (covered?.has(`${index}:${column}`) ?? Boolean(bottom[column - 1]));
  if (filledCells(top) < 2 || bottom.some((text) => /\d/.test(text))) return undefined;
  if (!bottom.some((_text, column) => isSpanned(column))) return undefined;
  let over = '';
  return Array.from({ length: Math.max(top.length, bottom.length) }, (_, column) => {
    if (!isSpanned(column)) over = top[column] ?? '';
    return [...new Set([over, bottom[column]])].filter(Boolean).join(OVER);
  });
}

function layoutAt(record: Declaration, sheet: Sheet, headerIndex: number, headers: string[]): Layout {
  const everyRow = (holds: (row: Cell[]) => boolean): boolean =>
    sheet.rows.every((row, index) => index <= headerIndex || holds(row));
  const fields = matchColumns(record, headers, {
    isHidden: (column) => sheet.hiddenColumns?.has(column) ?? false,
    areEqual: ([first = 0, ...others]) =>
      everyRow((row) => others.every((column) => textOf(row[column]) === textOf(row[first]))),
  });
  // An amount's heading that is merged over two columns of figures names neither.
  const amount = fields.indexOf(record.amount ?? '');
  const isSplit = amount >= 0 && !headers[amount + 1] && sheet.covered?.has(`${headerIndex}:${amount + 1}`);
  if (isSplit && !everyRow((row) => !/\d/.test(textOf(row[amount + 1])))) fields[amount] = null;
  return { sheet, headerIndex, headers, fields };
}

function layoutIn(record: Declaration, sheet: Sheet): Layout {
  // Where every record has a date or an amount, a row with no figures cannot be the first of them.
  const hasFigures = record.import?.needs.some((name) => fieldOf(record, name).kind !== 'text');
  const candidates = sheet.rows.slice(0, HEADER_SEARCH_ROWS).flatMap((row, index) => {
    const both = twoRowHeaders(sheet, index);
    return [
      ...(both && hasFigures ? [] : [layoutAt(record, sheet, index, Array.from(row, textOf))]),
      ...(both ? [layoutAt(record, sheet, index + 1, both)] : []),
    ];
  });
  // With no heading recognised, the first row of several cells is the best guess.
  const fitOf = ({ headers, fields }: Layout): number =>
    -missingFrom(record, { fields }).length * 1e4 +
    fields.filter(Boolean).length * 10 +
    Math.min(filledCells(headers), 3);
  const best = candidates.reduce(
    (a, b) => (fitOf(b) > fitOf(a) ? b : a),
    candidates[0] ?? layoutAt(record, sheet, 0, []),
  );
  // Columns with no heading can be mapped too. In text, those beyond the header's end come from a stray delimiter.
  const widest = sheet.rows.reduce((most, row) => Math.max(most, row.length), 0);
  const columns = { length: Math.min(widest, sheet.widths ? widthOfHeader(best) : widest) };
  return {
    ...best,
    headers: Array.from(columns, (_, column) => best.headers[column] ?? ''),
    fields: Array.from(columns, (_, column) => best.fields[column] ?? null),
  };
}

export const widthOfHeader = ({ sheet, headerIndex, headers }: Layout): number =>
  Math.max(sheet.widths?.[headerIndex] ?? 0, headers.length);

function applyMapping(record: Declaration, layout: Layout, mapping: string[]): Layout {
  let { fields } = layout;
  for (const pair of mapping) {
    const [, column, name] = /^(\d+):(.*)$/.exec(pair) ?? [];
    const isKnown = name === '' || sheetFields(record).some(([known]) => known === name);
    if (!isKnown || Number(column) >= fields.length) throw invalidField('mapping', `列的对应关系“${pair}”有误`);
    fields = fields.map((field, index) => (index === Number(column) ? name || null : field === name ? null : field));
  }
  return { ...layout, fields };
}

/** Read as yuan, a column in 万元 would be wrong ten thousand times over; and one in UTC, by a day. */
function refuseOtherUnits(record: Declaration, { sheet, headerIndex, headers, fields }: Layout): void {
  const headersOf = (kind: string): string[] =>
    headers.filter((_header, column) => fields[column] && fieldOf(record, fields[column]).kind === kind);
  const unit = headersOf('money').length > 0 && otherUnitOf(sheet, headerIndex, headersOf('money'));
  if (unit) throw invalidField('file', `表格中的金额以“${unit}”为单位。请换算成人民币元，并改掉表中的单位后再导入`);
  const zoned = headersOf('date').find((header) => OTHER_ZONE.test(squeeze(header)));
  if (zoned) throw invalidField('file', `“${zoned}”列的时区不是北京时间。请换算，并改掉表头后再导入`);
}

/** The table to import, and the names of the other sheets that look like one too. */
export function findLayout(
  record: Declaration,
  sheets: Sheet[],
  options: ImportOptions,
): { layout: Layout; alike: string[] } {
  const layouts = sheets
    .map((sheet) => layoutIn(record, sheet))
    .toSorted((a, b) => scoreOf(record, b) - scoreOf(record, a));
  const found = options.sheet === undefined ? layouts[0] : layouts.find(({ sheet }) => sheet.name === options.sheet);
  if (!found && options.sheet !== undefined) throw invalidField('sheet', `文件中没有名为“${options.sheet}”的工作表`);
  if (!found?.headers.some(Boolean)) throw invalidField('file', '表格里没有内容');
  const layout = applyMapping(record, found, options.mapping ?? []);
  refuseOtherUnits(record, layout);
  return {
    layout,
    alike: layouts.filter((other) => other !== found && scoreOf(record, other) > 0).map(({ sheet }) => sheet.name),
  };
}
