import { sql } from 'drizzle-orm';
import { importResults, isFailure, type ImportOptions, type ImportReport } from '@/domain/files/imports';
import { hostTypeOf, sheetFields, type Declaration } from '@/domain/records/declaration';
import { f, type RecordId } from '@/domain/records/fields';
import { formatField } from '@/domain/records/format-field';
import { readField } from '@/domain/records/read-field';
import { toYuan } from '@/domain/values/money';
import type { Context, OnProgress, RecordType } from '../context';
import { newId } from '../database/columns';
import { advisoryLock } from '../database/database';
import type { Transact } from '../http/route';
import { titlesOf, toWire } from '../records/serialise';
import { invalidField } from '../refusal';
import { importReports } from '../schema/sheets';
import { records } from '../writing/records';
import { textOf, type Sheet } from './cells';
import { checkRows, objectionsTo, validateRows } from './checks';
import { describeColumns, refuseMissingColumns } from './columns';
import { listRows, readEntries, type Entry } from './entries';
import { completeKnown, markExisting } from './known';
import { findLayout, missingFrom, type Layout } from './layout';
import { markClashes, pending, resolveReferences, resolveRegions } from './matching';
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

/** For a list whose rows are more than one record each. */
export interface ImportSteps {
  /** Sees the rows as they were read: references are names, and sensitive values are in clear. Returns warnings. */
  read?: (context: Context, entries: Entry[]) => Promise<string[]>;
  /** Settles the rows that are stored already or repeat another. Returns warnings. `unstated` fields have no column. */
  match: (context: Context, entries: Entry[], unstated: string[]) => Promise<string[]>;
  /** Returns an id for each row: the records that are then submitted as a batch. */
  write: (context: Context, entries: Entry[]) => Promise<RecordId[]>;
}

const stockSteps = (type: RecordType): ImportSteps => ({
  async match(context, entries, unstated) {
    const warnings = await markExisting(context, type, entries, { unstated, completes: true });
    await markClashes(context, type, entries);
    return warnings;
  },
  write: (context, entries) =>
    records(context, type).insertChecked(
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
  unstated: string[],
  entries: Entry[],
): Promise<ImportReport['sample']> {
  const rows = entries.filter(({ result }) => !isFailure(result)).slice(0, SAMPLE_ROWS);
  const titles = await titlesOf(
    context,
    record,
    rows.map(({ values }) => values),
  );
  const shown = sheetFields(record).filter(([name]) => !unstated.includes(name));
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

/** A preview and an import are the same work on the same file; only the import writes. */
export async function importSheets(
  transact: Transact,
  type: RecordType,
  sheets: Sheet[],
  { onProgress, ...options }: ImportOptions & { onProgress?: OnProgress },
  steps = stockSteps(type),
): Promise<ImportReport> {
  const { record } = type;
  const { layout, alike } = findLayout(record, sheets, options);
  const fill = readFill(record, options.fill ?? []);
  const missingFields = missingFrom(record, layout).filter((name) => !fill.some(([filled]) => filled === name));
  if (missingFields.length > 0 && !options.preview) refuseMissingColumns(record, layout, missingFields);
  const readAll = async (): ReturnType<typeof readEntries> =>
    missingFields.length > 0 ? { entries: [], warnings: [] } : readEntries(record, layout, onProgress);
  const unused = [await readAll()];
  if (missingFields.length === 0 && unused[0]?.entries.length === 0)
    throw invalidField('file', '表头下面没有可以导入的行');

  const unstated = sheetFields(record)
    .map(([name]) => name)
    .filter((name) => !layout.fields.includes(name) && !fill.some(([filled]) => filled === name));

  return transact(async (context) => {
    // The checks change the rows, so a transaction that runs again reads them again.
    const read = unused.pop() ?? (await readAll());
    const { entries } = read;
    // Two people sending the same file at once must not both find it new.
    await advisoryLock(context.tx, context.tenantId, `import ${record.name}`);
    const offers = (await type.rules.importFills?.(context)) ?? {};
    for (const [name, value] of fill) {
      for (const entry of entries) {
        if ((entry.values[name] ?? null) !== null || offers[name]?.suits(entry.values) === false) continue;
        entry.values[name] = value;
        entry.filledIn = [...(entry.filledIn ?? []), name];
      }
    }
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
    await validateRows(context, type, entries);
    warnings.push(...(await steps.match(context, entries, unstated)));
    await checkRows(context, type, entries);

    const [good, failed] = [pending(entries), entries.filter(({ result }) => isFailure(result))];
    const objections = await objectionsTo(context, type, good);
    const hasWork = good.length > 0 || entries.some(({ result }) => result === 'Updated');
    const imported = !options.preview && hasWork && (failed.length === 0 || options.skipInvalid === true);
    if (imported) await completeKnown(context, type, entries);
    const ids = imported && good.length > 0 ? await steps.write(context, good) : [];
    // The batch that follows leaves out the drafts that would stop it.
    const recordIds = ids.filter((_id, index) => !objections.has(good[index] as Entry)).map(String);
    const heldBack = Array.from(objections, ([{ rowNo }, message]) => ({ rowNo, message }));
    if (heldBack[0])
      warnings.push(
        `${listRows(heldBack.map(({ rowNo }) => rowNo))}只能存为草稿，改正后才能提交审批，整批提交时不含在内。第 ${heldBack[0].rowNo} 行：${heldBack[0].message}`,
      );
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
      sample: await sampleOf(context, record, unstated, entries),
      unknown,
      heldBack,
      fillChoices: Object.fromEntries(Object.entries(offers).map(([name, { choices }]) => [name, choices])),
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
