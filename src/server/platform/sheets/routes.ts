import { and, eq } from 'drizzle-orm';
import { isFailure, type ImportReport } from '@/domain/files/imports';
import { permissionTo } from '@/domain/identity/permissions';
import { IMPORT_RESULT_PATH } from '@/domain/long-jobs/long-job';
import { callsOf } from '@/domain/records/calls';
import { isExportable, takesBatches, type Declaration } from '@/domain/records/declaration';
import type { RecordType } from '../context';
import { isAnyOf } from '../database/columns';
import { receiveFile } from '../files/uploads';
import { needs, route, stagedRoute, type Route } from '../http/route';
import { asJob } from '../long-jobs/as-job';
import type { Outcome } from '../long-jobs/under-way';
import { findReport } from '../records/import-reports';
import { Refusal } from '../refusal';
import { columnOf } from '../schema/record-table';
import { exportRecords, templateOf } from './export';
import { importSheets } from './import';
import { readFile } from './reader';
import { workbookOf } from './writer';

export function sheetRoutes(type: RecordType): Route[] {
  const { record } = type;
  const calls = callsOf(record);
  const exporting = stagedRoute(calls.export, needs(permissionTo('Export', record)), (request) =>
    exportRecords(request, type, request.input),
  );
  return [
    ...(isExportable(record) ? [asJob(exporting, { title: `导出${record.label}` })] : []),
    ...(record.import ? importRoutes(type) : []),
  ];
}

export function importJob(record: Declaration): { title: string; outcome: (report: ImportReport) => Outcome } {
  function outcome({ imported, counts, totalCount, rows, reportName }: ImportReport): Outcome {
    const failed = rows.filter(({ result }) => isFailure(result)).length;
    const parts = [`共 ${totalCount} 行`, imported ? `新增 ${counts.Inserted} 条` : '没有导入任何记录'];
    if (failed > 0) parts.push(`${failed} 行有问题`);
    const link = `${IMPORT_RESULT_PATH}?type=${record.name}&reportName=${reportName}`;
    return { message: parts.join('，'), link, isRefused: !imported && failed > 0 };
  }
  return { title: `导入${record.label}`, outcome };
}

export function importRoutes(type: RecordType): Route[] {
  const { record, table } = type;
  const calls = callsOf(record);
  const toImport = needs(permissionTo('Import', record));
  return [
    route(calls.getImportResult, toImport, async (context, { reportName }) => {
      const { result, recordIds } = await findReport(context, record, reportName);
      if (result === null) throw new Refusal(404, '这只是一次预览，没有导入结果');
      const report = context.runtime.vault.decryptJson(result) as ImportReport;
      if (!takesBatches(record)) return report;
      const isDraft = and(isAnyOf(table.id, recordIds ?? []), eq(columnOf(table, 'auditPhase'), 'Draft'));
      return { ...report, draftCount: await context.tx.$count(table, isDraft) };
    }),
    asJob(
      stagedRoute(calls.import, toImport, async (request) => {
        const { bytes, once } = await receiveFile(request);
        const report = await importSheets(once, type, await readFile(bytes), {
          ...request.input,
          onProgress: request.onProgress,
        });
        if (report.imported && report.totalCount >= 1000) await request.runtime.database.analyse(table);
        return report;
      }),
      importJob(record),
    ),
    stagedRoute(calls.downloadTemplate, toImport, async () => templateOf(record), { acceptsCookie: true }),
    stagedRoute(
      calls.downloadFailedRows,
      toImport,
      async ({ transact, input: { reportName }, runtime }) => {
        const report = await transact((context) => findReport(context, record, reportName));
        const [headers = [], ...rows] = runtime.vault.decryptJson(report.failedRows) as string[][];
        const columns = headers.map((header, index) => ({
          header,
          format: 'text' as const,
          width: index === 1 ? 60 : 18,
        }));
        return workbookOf(`${record.label}未能导入的行`, record.label, columns, [rows]);
      },
      { acceptsCookie: true },
    ),
  ];
}
