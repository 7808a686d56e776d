import { and, eq, inArray } from 'drizzle-orm';
import { importResults, isFailure } from '@/domain/files/imports';
import { financeImport, type Contents } from '@/domain/finance/cutover';
import { cutoverCalls, type CutoverReport } from '@/domain/finance/cutover-calls';
import { cutoverSheets, sheetNames, type SheetName } from '@/domain/finance/cutover-sheets';
import { permissionTo } from '@/domain/identity/permissions';
import { callsOf } from '@/domain/records/calls';
import { fieldsOf } from '@/domain/records/declaration';
import { formatField } from '@/domain/records/format-field';
import { toYuan } from '@/domain/values/money';
import { DEFAULT_PAGE_SIZE } from '@/domain/wire/params';
import {
  cutoverTemplate,
  packed,
  readWorkbook,
  unpacked,
  type Workbook,
} from '@/server/finance/books/cutover-workbook';
import { lockBooks } from '@/server/finance/books/ledger';
import { refuseFuture } from '@/server/finance/spending/payments';
import { financeImportRows, financeImports } from '@/server/finance/tables';
import { recordType, type Context, type Row } from '@/server/platform/context';
import { newId } from '@/server/platform/database/columns';
import { only, rolledBack } from '@/server/platform/database/rows';
import { receiveFile } from '@/server/platform/files/uploads';
import { needs, route, stagedRoute, type Route } from '@/server/platform/http/route';
import { findRow } from '@/server/platform/records/read';
import { toWire } from '@/server/platform/records/serialise';
import { conflict, invalidField } from '@/server/platform/refusal';
import type { Entry } from '@/server/platform/sheets/entries';
import { readFile } from '@/server/platform/sheets/reader';
import { sha256 } from '@/server/platform/vault';
import { records } from '@/server/platform/writing/records';
import { bringIn } from './steps';

type ImportRow = Row<typeof financeImport>;

const MOST_ROWS_REPORTED = 1000;

const failuresIn = (workbook: Workbook): CutoverReport['rows'] =>
  sheetNames.flatMap((sheet) =>
    workbook[sheet]
      .filter(({ result }) => isFailure(result))
      .map(({ rowNo, result, message }) => ({ sheet, rowNo, result, message })),
  );

async function workbookOf({ tx }: Context, { id, digest, code }: ImportRow): Promise<Workbook> {
  const { rows } = only(await tx.select().from(financeImportRows).where(eq(financeImportRows.importId, id)));
  if (sha256(rows) !== digest) throw conflict(`${code} 的内容与导入时不一致，请联系管理员`);
  return unpacked(rows);
}

async function takeEffect(context: Context, row: ImportRow): Promise<void> {
  const workbook = await workbookOf(context, row);
  const given = {
    workbook,
    cutoverDate: row.cutoverDate ?? '',
    importerId: row.creatorUserId ?? context.caller.userId,
    source: row,
  };
  const { problems } = await bringIn(context, given, { record: financeImport, row });
  const faults = failuresIn(workbook).map(
    ({ sheet, rowNo, message }) => `“${cutoverSheets[sheet].label}”第 ${rowNo} 行：${message}`,
  );
  if (problems.length + faults.length > 0)
    throw conflict(`导入之后系统里的数据有了变化，现在不能通过：${[...problems, ...faults].slice(0, 3).join('；')}`);
}

export const financeImportType = recordType(financeImport, financeImports, {
  async applyEffect(context, rows) {
    for (const row of rows) await takeEffect(context, row);
  },
  undoEffect() {
    throw conflict('导入的数据已经入账，不能整个作废。有错的记录请逐条作废或变更');
  },
});

function contentsOf(workbook: Workbook): Contents {
  function worth(sheet: SheetName): number | null {
    const { amount } = cutoverSheets[sheet];
    const amounts = workbook[sheet].map(({ values }: Entry) =>
      sheet === 'stock'
        ? Number(values.quantity ?? 0) * Number(values.unitPrice ?? 0)
        : Number(values[amount ?? ''] ?? 0),
    );
    return amount || sheet === 'stock' ? toYuan(amounts.reduce((sum, fen) => sum + fen, 0)) : null;
  }
  return sheetNames
    .filter((sheet) => workbook[sheet].length > 0)
    .map((sheet) => ({ sheet, count: workbook[sheet].length, money: worth(sheet) }));
}

const countsOf = (rows: Entry[]): Record<string, number> =>
  Object.fromEntries(
    Object.keys(importResults).map((name) => [name, rows.filter(({ result }) => result === name).length]),
  );

/** The same workbook sent again leads to the import that is waiting already. */
async function keepDraft(
  context: Context,
  fileName: string,
  cutoverDate: string,
  workbook: Workbook,
): Promise<{ id: string; imported: boolean }> {
  const rows = packed(workbook);
  const [digest, contents] = [sha256(rows), contentsOf(workbook)];
  const isWaiting = inArray(financeImports.auditPhase, ['Draft', 'Reviewing', 'Blocked', 'Returned']);
  const [same] = await context.tx
    .select()
    .from(financeImports)
    .where(and(eq(financeImports.digest, digest), eq(financeImports.cutoverDate, cutoverDate), isWaiting));
  if (same) return { id: same.id, imported: false };
  const totalMoney = workbook.accounts.reduce((sum, { values }) => sum + values.balance, 0);
  const { id } = await records(context, financeImportType).create({
    fileName: fileName || '未命名',
    cutoverDate,
    totalMoney,
    contents,
    digest,
  });
  await context.tx.insert(financeImportRows).values({ importId: id, rows });
  return { id, imported: true };
}

async function tryWorkbook(
  context: Context,
  workbook: Workbook,
  cutoverDate: string,
): Promise<Omit<CutoverReport, 'id' | 'imported'>> {
  const given = { workbook, cutoverDate, importerId: context.caller.userId, source: { id: newId(), code: null } };
  const outcome = await rolledBack(context.tx, () => bringIn(context, given));
  const all = Object.values<Entry[]>(workbook).flat();
  return {
    ...outcome,
    totalCount: all.length,
    counts: countsOf(all),
    sheets: contentsOf(workbook).map((content) =>
      Object.assign(content, { counts: countsOf(workbook[content.sheet]) }),
    ),
    rows: failuresIn(workbook).slice(0, MOST_ROWS_REPORTED),
  };
}

const toImport = needs(permissionTo('Import', financeImport));

export const cutoverRoutes: Route[] = [
  stagedRoute(cutoverCalls.downloadTemplate, toImport, async () => cutoverTemplate(), { acceptsCookie: true }),
  stagedRoute(cutoverCalls.import, toImport, async (request) => {
    const { cutoverDate, preview } = request.input;
    const { fileName, bytes, once } = await receiveFile(request);
    if (!cutoverDate) throw invalidField('cutoverDate', '启用日期不能为空');
    const read = await readWorkbook(await readFile(bytes), request.runtime.now());
    return once(async (context) => {
      refuseFuture(context, 'cutoverDate', cutoverDate);
      await lockBooks(context);
      // Copied, since a transaction may run again.
      const workbook = structuredClone(read.workbook);
      const report = await tryWorkbook(context, workbook, cutoverDate);
      const isWorthKeeping =
        report.rows.length + report.problems.length === 0 && report.counts.Exist !== report.totalCount;
      const kept =
        !preview && isWorthKeeping
          ? await keepDraft(context, fileName, cutoverDate, workbook)
          : { id: null, imported: false };
      return { ...report, ...kept, warnings: [...read.warnings, ...report.warnings] };
    });
  }),
  route(
    cutoverCalls.getRows,
    'signedIn',
    async (context, { id, sheet, skipCount = 0, maxResultCount = DEFAULT_PAGE_SIZE }) => {
      const rows: Entry[] = (await workbookOf(context, await findRow(context, financeImportType, id)))[sheet];
      const fields = fieldsOf(cutoverSheets[sheet]);
      return {
        totalCount: rows.length,
        items: rows.slice(skipCount, skipCount + maxResultCount).map(({ rowNo, values }) => ({
          rowNo,
          values: Object.fromEntries(
            fields.map(([name, field]) => [name, formatField(field, toWire(context, field, values[name]))]),
          ),
        })),
      };
    },
  ),
  route(callsOf(financeImport).delete, needs(permissionTo('Delete', financeImport)), (context, { id }) =>
    records(context, financeImportType).delete(id),
  ),
];
