import { and, eq } from 'drizzle-orm';
import { permissionTo } from '@/domain/identity/permissions';
import { callsOf } from '@/domain/records/calls';
import { UUID } from '@/domain/records/read-field';
import type { RecordType } from '../context';
import { receiveFile } from '../files/uploads';
import { needs, stagedRoute, type Route } from '../http/route';
import { Refusal } from '../refusal';
import { exportRecords, templateOf } from './export';
import { importSheets } from './import';
import { readFile } from './reader';
import { importReports } from './tables';
import { workbookOf } from './writer';

export function sheetRoutes(type: RecordType): Route[] {
  const { record } = type;
  const calls = callsOf(record);
  const exporting = stagedRoute(calls.export, needs(permissionTo('Export', record)), ({ transact, input }) =>
    exportRecords(transact, type, input),
  );
  if (!record.import) return [exporting];

  const toImport = needs(permissionTo('Import', record));
  return [
    exporting,
    stagedRoute(calls.import, toImport, async ({ transact, input, http }) =>
      importSheets(transact, type, await readFile(await receiveFile(http.request)), input),
    ),
    stagedRoute(calls.downloadTemplate, toImport, async () => templateOf(record), { acceptsCookie: true }),
    stagedRoute(
      calls.downloadFailedRows,
      toImport,
      async ({ transact, input: { reportName }, caller, runtime }) => {
        const isOwn = and(eq(importReports.id, reportName), eq(importReports.userId, caller.userId));
        const [report] = UUID.test(reportName)
          ? await transact(({ tx }) => tx.select().from(importReports).where(isOwn))
          : [];
        if (!report) throw new Refusal(404, '这份导入结果已经过期，或其中没有出错的行。请重新上传文件');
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
