import {
  CUTOVER_NOTES,
  cutoverSheets,
  sheetNames,
  type SheetName,
  type SheetValues,
} from '@/domain/finance/cutover-sheets';
import { fieldOf, fieldsOf, type Declaration } from '@/domain/records/declaration';
import { defaultOf, missingFields } from '@/domain/records/read-field';
import { foldWidth } from '@/domain/values/reading';
import type { Download } from '@/server/platform/http/route';
import { invalidField, Refusal } from '@/server/platform/refusal';
import { textOf, type Sheet } from '@/server/platform/sheets/cells';
import { readEntries, type Entry } from '@/server/platform/sheets/entries';
import { templateColumns } from '@/server/platform/sheets/export';
import { findLayout, missingFrom } from '@/server/platform/sheets/layout';
import { pending, settle } from '@/server/platform/sheets/matching';
import { workbookOfSheets } from '@/server/platform/sheets/writer';

export type SheetRow<Name extends SheetName> = Entry & { values: SheetValues<Name> };
export type Workbook = { [Name in SheetName]: SheetRow<Name>[] };

const NOTES_SHEET = '说明';
/** These describe the project, and stand on its first row. */
const OF_PROJECT = [
  'displayName',
  'projectType',
  'unitName',
  'seriesName',
  'managerName',
  'startDate',
  'endDate',
  'contractNo',
  'fundName',
];

export function cutoverTemplate(): Download {
  const notes = [
    { header: '工作表', format: 'text', width: 16 } as const,
    { header: '怎么填', format: 'text', width: 120 } as const,
  ];
  return workbookOfSheets('财务数据导入模板', [
    { title: NOTES_SHEET, columns: notes, batches: [CUTOVER_NOTES] },
    ...Object.values<Declaration>(cutoverSheets).map((sheet) => ({
      title: sheet.label,
      columns: templateColumns(sheet),
      batches: [],
    })),
  ]);
}

const plain = (name: string): string => foldWidth(name).replace(/^[\d\s.、-]+|\s|表$/g, '');
const nameOf = ({ name }: Sheet): SheetName | undefined =>
  sheetNames.find((key) => [cutoverSheets[key].label, ...cutoverSheets[key].names].includes(plain(name)));

function carryProjectsDown(entries: Entry[]): void {
  const firstRows = new Map<unknown, Entry>();
  let name: unknown = null;
  for (const entry of entries) {
    const { values } = entry;
    name = values.displayName ?? name;
    const first = firstRows.get(name) ?? entry;
    firstRows.set(name, first);
    const differing = OF_PROJECT.find(
      (key) => (values[key] ??= first.values[key] ?? null) !== (first.values[key] ?? null),
    );
    if (differing && entry.result === 'Inserted')
      settle(
        entry,
        'ValidationError',
        `${fieldOf(cutoverSheets.projects, differing).label}与这个项目的第一行（第 ${first.rowNo} 行）不同`,
      );
  }
}

async function readSheet(name: SheetName, sheet: Sheet, now: Date): Promise<{ entries: Entry[]; warnings: string[] }> {
  const record: Declaration = cutoverSheets[name];
  const { layout } = findLayout(record, [sheet], {});
  const missing = missingFrom(record, layout).map((key) => `“${fieldOf(record, key).label}”`);
  if (missing.length > 0) throw invalidField('file', `找不到${missing.join('、')}列。请按模板写表头`);
  const { entries, warnings } = await readEntries(record, layout);
  const body = sheet.rows.slice(layout.headerIndex + 1);
  const unused = layout.headers.filter(
    (header, index) => header && !layout.fields[index] && body.some((row) => textOf(row[index])),
  );
  if (name === 'projects') carryProjectsDown(entries);
  for (const entry of pending(entries)) {
    for (const [key, field] of fieldsOf(record)) entry.values[key] ??= defaultOf(field, now);
    const errors = missingFields(record, entry.values, 'final');
    if (errors.length > 0) settle(entry, 'ValidationError', errors.map(({ message }) => message).join('；'));
  }
  return { entries, warnings: [...warnings, ...(unused.length > 0 ? [`“${unused.join('”、“')}”列不会导入`] : [])] };
}

/** Each sheet is known by its name. One that is left out or empty has no rows. */
export async function readWorkbook(sheets: Sheet[], now: Date): Promise<{ workbook: Workbook; warnings: string[] }> {
  const workbook = Object.fromEntries(sheetNames.map((name): [SheetName, Entry[]] => [name, []]));
  const warnings: string[] = [];
  for (const sheet of sheets.filter(
    ({ name, rows }) => name !== NOTES_SHEET && rows.flat().some((cell) => textOf(cell)),
  )) {
    const name = nameOf(sheet);
    if (name && workbook[name]?.length)
      throw invalidField('file', `有两张工作表都是“${cutoverSheets[name].label}”，请合为一张`);
    try {
      const read = name
        ? await readSheet(name, sheet, now)
        : { entries: [], warnings: ['不是模板里的工作表，没有读取'] };
      if (name) workbook[name] = read.entries;
      warnings.push(...read.warnings.map((warning) => `工作表“${sheet.name}”：${warning}`));
    } catch (error) {
      throw error instanceof Refusal ? invalidField('file', `工作表“${sheet.name}”：${error.details}`) : error;
    }
  }
  if (Object.values(workbook).flat().length === 0)
    throw invalidField('file', '文件里没有可以导入的行。请下载模板填写，工作表的名称不要改');
  return { workbook: workbook as Workbook, warnings };
}

/** The text that is stored and signed. */
export const packed = (workbook: Workbook): string =>
  JSON.stringify(sheetNames.map((name) => [name, workbook[name].map(({ rowNo, values }) => [rowNo, values])]));

export function unpacked(text: string): Workbook {
  const sheets = new Map(JSON.parse(text) as [SheetName, [number, Entry['values']][]][]);
  const entriesOf = (name: SheetName): Entry[] =>
    (sheets.get(name) ?? []).map(([rowNo, values]) => ({ rowNo, values, cells: [], result: 'Inserted', message: '' }));
  return Object.fromEntries(sheetNames.map((name) => [name, entriesOf(name)])) as Workbook;
}
