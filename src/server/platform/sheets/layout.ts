import type { ImportOptions } from '@/domain/files/imports';
import { fieldOf, sheetFields, type Declaration } from '@/domain/records/declaration';
import { foldWidth } from '@/domain/values/reading';
import { invalidField } from '../refusal';
import { textOf, type Cell, type Sheet } from './cells';

export const HEADER_SEARCH_ROWS = 100;
export const OTHER_UNIT = /[十百千万亿]+元?|美元|港[元币]|欧元|日元|英镑|usd|hkd|eur/;

/** Where the table is in the file, and which field each of its columns holds. */
export interface Layout {
  sheet: Sheet;
  headerIndex: number;
  headers: string[];
  fields: (string | null)[];
}

const squeeze = (text: string): string =>
  foldWidth(text)
    .toLowerCase()
    .replace(/[\s*:_"']/g, '');

/** `*金额（元）` and `金额` are the same heading. */
const headingOf = (text: string): string => squeeze(text).replace(/[([【][^)\]】]*[)\]】]|\/万?元$/g, '');

/** A field's own label comes before its aliases, so that 捐赠人 wins over a 姓名 beside it. */
function matchColumns(record: Declaration, cells: Cell[]): (string | null)[] {
  const headings = Array.from(cells, (cell) => headingOf(textOf(cell).slice(0, 100)));
  const fields: (string | null)[] = headings.map(() => null);
  for (const [name, field] of sheetFields(record)) {
    const known = [field.label, name, ...(field.aliases ?? [])]
      .map(headingOf)
      .find((heading) => headings.includes(heading));
    // Of two columns with one heading, only a person can say which is meant.
    if (known && headings.indexOf(known) === headings.lastIndexOf(known)) fields[headings.indexOf(known)] ??= name;
  }
  return fields;
}

export const missingFrom = (record: Declaration, { fields }: Pick<Layout, 'fields'>): string[] =>
  (record.import?.needs ?? []).filter((name) => !fields.includes(name));

const filledCells = (row: Cell[]): number => row.filter((cell) => textOf(cell) !== '').length;

function scoreOf(record: Declaration, { sheet, headerIndex, fields }: Layout): number {
  const hasRows = sheet.rows.some((row, index) => index > headerIndex && filledCells(row) > 0);
  return -missingFrom(record, { fields }).length * 1e4 + (hasRows ? 1e3 : 0);
}

function layoutIn(record: Declaration, sheet: Sheet): Layout {
  const candidates = sheet.rows.slice(0, HEADER_SEARCH_ROWS).map((row, headerIndex) => {
    const fields = matchColumns(record, row);
    const known = fields.filter(Boolean).length;
    // With no heading recognised, the first row of several cells is the best guess.
    return {
      headerIndex,
      fields,
      score: -missingFrom(record, { fields }).length * 1e4 + known * 10 + Math.min(filledCells(row), 3),
    };
  });
  const best = candidates.reduce((a, b) => (b.score > a.score ? b : a), {
    headerIndex: 0,
    fields: [],
    score: -Infinity,
  });
  return {
    sheet,
    headerIndex: best.headerIndex,
    headers: Array.from(sheet.rows[best.headerIndex] ?? [], textOf),
    fields: best.fields,
  };
}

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

/** Read as yuan, a column in 万元 would be wrong ten thousand times over. */
function refuseOtherUnits(record: Declaration, { sheet, headerIndex, headers, fields }: Layout): void {
  const above = sheet.rows
    .slice(0, headerIndex)
    .flatMap((row) => row.map((cell) => /单位(.{1,6})/.exec(squeeze(textOf(cell)))?.[1]?.replace('人民币', '') ?? ''));
  const ofMoney = headers
    .filter((_header, column) => fields[column] && fieldOf(record, fields[column]).kind === 'money')
    .map(squeeze);
  const unit = [...above.filter((text) => /^.{0,2}[元币镑]/.test(text)), ...ofMoney]
    .map((text) => OTHER_UNIT.exec(text)?.[0])
    .find(Boolean);
  if (unit) throw invalidField('file', `表格中的金额以“${unit}”为单位。请换算成人民币元，并改掉表中的单位后再导入`);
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
