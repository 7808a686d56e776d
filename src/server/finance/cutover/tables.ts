import { pgTable, text, uuid } from 'drizzle-orm/pg-core';
import { financeImport } from '@/domain/finance/cutover';
import { tenantColumn, tenantKey, tenantPolicy } from '@/server/platform/database/columns';
import { recordTable } from '@/server/platform/records/record-table';
import '@/server/platform/identity/tables';

export const financeImports = recordTable(financeImport);

/** The rows of a workbook as they were read, as JSON. */
export const financeImportRows = pgTable(
  'finance_import_rows',
  { tenantId: tenantColumn(), importId: uuid().primaryKey(), rows: text().notNull() },
  (t) => [
    tenantPolicy(t.tenantId),
    tenantKey('finance_import_rows_import', [t.tenantId, t.importId], financeImports).onDelete('cascade'),
  ],
);
