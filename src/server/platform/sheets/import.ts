import { sql } from 'drizzle-orm';
import { importResults, isFailure, type ImportOptions, type ImportReport } from '@/domain/files/imports';
import { fieldOf, hostTypeOf, sheetFields, type Declaration } from '@/domain/records/declaration';
import { f, isSensitive, type RecordId } from '@/domain/records/fields';
import { formatField } from '@/domain/records/format-field';
import { readField } from '@/domain/records/read-field';
import { toYuan } from '@/domain/values/money';
import { withoutIdNumbers } from '@/domain/values/resident-id';
import { mask } from '@/domain/values/text';
import type { Context, RecordType } from '../context';
import { newId } from '../database/columns';
import { advisoryLock } from '../database/database';
import type { Transact } from '../http/route';
import { insertRecords } from '../records/bulk-insert';
import { errorsOf, planValues } from '../records/new-rows';
import { titlesOf, toWire } from '../records/serialise';
import { invalidField } from '../refusal';
import { textOf, type Sheet } from './cells';
import { readEntries, type Entry } from './entries';
import { findLayout, missingFrom, type Layout } from './layout';
import { markClashes, markExisting, pending, resolveReferences, resolveRegions, settle } from './matching';
import { eachPaced } from './paced';
import { importReports } from './tables';
import { offerUnknown } from './unknown';

const SAMPLE_ROWS = 10;

/** The values that the user set for every row that leaves them empty. */
function readFill(record: Declaration, pairs: string[]): [string, unknown][] {
  return pairs.map((pair) => {
    const [, name = '', text] = /^(\w+):(.*)$/s.exec(pair) ?? [];
    const field = sheetFields(record).find(([known]) => known === name)?.[1];
    if (!field) throw invalidField('fill', `不能统一填写“${pair}”`);
    const { value, error } = readField(field.kind === 'ref' ? f.text(field.label) : field, text);
    if (error !== undefined) throw invalidField('fill', error);
    return [name, value];
  });
}

function validate(context: Context, type: RecordType, entries: Entry[]): Promise<void> {
  // A form may leave these to a default or to its lines, but a row has only its cell.
  const facts = sheetFields(type.record).filter(
    ([name, { kind, required }]) => type.record.import?.needs.includes(name) && !required && kind !== 'text',
  );
  return eachPaced(pending(entries), (entry) => {
    const blanks = facts.filter(([name]) => (entry.values[name] ?? null) === null);
    entry.values = planValues(context, type, entry.values);
    const errors = [
      ...blanks.map(([field, { label }]) => ({ field, message: `${label}不能为空` })),
      ...errorsOf(type, entry.values, 'final'),
    ];
    if (errors.length > 0) settle(entry, 'ValidationError', errors.map(({ message }) => message).join('；'));
  });
}

/** For a list whose rows are more than one record each. */
export interface ImportSteps {
  /** Sees the rows as they were read: references are names, and sensitive values are in clear. Returns warnings. */
  read?: (context: Context, entries: Entry[]) => Promise<string[]>;
  /** Settles the rows that are stored already or repeat another. Returns warnings. */
  match: (context: Context, entries: Entry[]) => Promise<string[]>;
  /** Returns the ids of the records that are then submitted as a batch. */
  write: (context: Context, entries: Entry[]) => Promise<RecordId[]>;
}

const stockSteps = (type: RecordType): ImportSteps => ({
  async match(context, entries) {
    await markExisting(context, type, entries);
    await markClashes(context, type, entries);
    return [];
  },
  write: (context, entries) =>
    insertRecords(
      context,
      type,
      entries.map(({ values }) => values),
      'Import',
    ),
});

/** Keeps the failed rows under their header, to download, correct and send again, and the result for its page. */
async function keepReport(
  { tx, caller, now, runtime }: Context,
  record: Declaration,
  { headers }: Layout,
  failed: Entry[],
  result: ImportReport | null,
  { id, recordIds }: { id: string; recordIds: string[] },
): Promise<void> {
  if (failed.length === 0 && !result) return;
  const rows = failed.map(({ rowNo, message, cells }) => [String(rowNo), message, ...Array.from(cells, textOf)]);
  const failedRows = runtime.vault.encryptJson([['原行号', '未能导入的原因', ...headers], ...rows]);
  await tx.insert(importReports).values({
    id,
    userId: caller.userId,
    hostType: hostTypeOf(record),
    failedRows,
    result: result && runtime.vault.encryptJson(result),
    recordIds,
    time: now,
  });
}

async function sampleOf(
  context: Context,
  record: Declaration,
  layout: Layout,
  entries: Entry[],
): Promise<ImportReport['sample']> {
  const rows = entries.filter(({ result }) => !isFailure(result)).slice(0, SAMPLE_ROWS);
  const titles = await titlesOf(
    context,
    record,
    rows.map(({ values }) => values),
  );
  const shown = sheetFields(record).filter(([name]) => layout.fields.includes(name));
  return rows.map(({ rowNo, values }, index) => ({
    rowNo,
    values: Object.fromEntries(
      shown.map(([name, field]) => [
        name,
        formatField(field, toWire(context, field, values[name]), titles[index]?.[name]),
      ]),
    ),
  }));
}

function describeColumns(
  record: Declaration,
  { sheet, headerIndex, headers, fields }: Layout,
): ImportReport['columns'] {
  const firstRows = sheet.rows.slice(headerIndex + 1, headerIndex + 50);
  return headers.map((header, index) => {
    const field = fields[index] ?? null;
    const example = withoutIdNumbers(firstRows.map((row) => textOf(row[index])).find(Boolean) ?? '')
      .slice(0, 40)
      .toWellFormed();
    return {
      header: withoutIdNumbers(header),
      field,
      example: example && field && isSensitive(fieldOf(record, field)) ? mask(example) : example,
    };
  });
}

function refuseMissingColumns(record: Declaration, { headers }: Layout, missing: string[]): never {
  const labels = missing.map((name) => `“${fieldOf(record, name).label}”`).join('、');
  const seen = withoutIdNumbers(headers.filter(Boolean).slice(0, 12).join('、')).slice(0, 200);
  throw invalidField(
    'file',
    `表格中找不到${labels}列，或这个列名出现了不止一次。读到的表头是：${seen}。请修改表头，或在预览中指定对应的列`,
  );
}

/** A preview and an import are the same work on the same file; only the import writes. */
export async function importSheets(
  transact: Transact,
  type: RecordType,
  sheets: Sheet[],
  options: ImportOptions,
  steps = stockSteps(type),
): Promise<ImportReport> {
  const { record } = type;
  const { layout, alike } = findLayout(record, sheets, options);
  const fill = readFill(record, options.fill ?? []);
  const missingFields = missingFrom(record, layout).filter((name) => !fill.some(([filled]) => filled === name));
  if (missingFields.length > 0 && !options.preview) refuseMissingColumns(record, layout, missingFields);
  const read = missingFields.length > 0 ? { entries: [], warnings: [] } : await readEntries(record, layout);
  if (missingFields.length === 0 && read.entries.length === 0) throw invalidField('file', '表头下面没有可以导入的行');

  return transact(async (context) => {
    // Copied, since a transaction may run again.
    const entries = read.entries.map((entry) => ({ ...entry, values: { ...entry.values } }));
    // Two people sending the same file at once must not both find it new.
    await advisoryLock(context.tx, context.tenantId, `import ${record.name}`);
    for (const { values } of entries) for (const [name, value] of fill) values[name] ??= value;
    if (options.createUnknown) await context.tx.execute(sql`savepoint before_unknown`);
    const unknown = await offerUnknown(context, type, pending(entries), options.createUnknown);
    const warnings = [
      ...read.warnings,
      ...((await steps.read?.(context, entries)) ?? []),
      ...(await resolveReferences(context, type, pending(entries))),
    ];
    if (alike.length > 0)
      warnings.push(
        `工作表${alike.map((name) => `“${name}”`).join('、')}里也有同样的表格。这次只读取“${layout.sheet.name}”，其余的请另行导入`,
      );
    await resolveRegions(context, record, pending(entries));
    await validate(context, type, entries);
    warnings.push(...(await steps.match(context, entries)));

    const [good, failed] = [pending(entries), entries.filter(({ result }) => isFailure(result))];
    const imported = !options.preview && good.length > 0 && (failed.length === 0 || options.skipInvalid === true);
    const recordIds = imported ? (await steps.write(context, good)).map(String) : [];
    const report = {
      reportName: newId(),
      imported,
      totalCount: entries.length,
      counts: Object.fromEntries(
        Object.keys(importResults).map((name) => [name, entries.filter(({ result }) => result === name).length]),
      ),
      rows: entries
        .filter(({ result }) => result !== 'Inserted')
        .map(({ rowNo, result, message }) => ({ rowNo, result, message })),
      totalMoney: record.amount
        ? toYuan(good.reduce((sum, { values }) => sum + Number(values[record.amount ?? ''] ?? 0), 0))
        : null,
      sheet: layout.sheet.name,
      sheets: sheets.map(({ name }) => name),
      columns: describeColumns(record, layout),
      missingFields,
      sample: await sampleOf(context, record, layout, entries),
      unknown,
      warnings,
    };
    if (options.createUnknown && !imported) await context.tx.execute(sql`rollback to savepoint before_unknown`);
    await keepReport(context, record, layout, failed, options.preview ? null : report, {
      id: report.reportName,
      recordIds,
    });
    return report;
  });
}
