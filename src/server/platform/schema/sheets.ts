import { integer, pgTable, text } from 'drizzle-orm/pg-core';
import { idColumn, instant, tenantColumn, tenantPolicy } from '../database/columns';

export const importReports = pgTable(
  'import_reports',
  {
    tenantId: tenantColumn(),
    id: idColumn().primaryKey(),
    userId: integer().notNull(),
    hostType: text().notNull(),
    /** The rows that failed, with their header. Encrypted, since they are raw cells. */
    failedRows: text().notNull(),
    /** The reply as it was sent, encrypted, for the result page. Null for a preview. */
    result: text(),
    /** What the import added, so that it can be submitted whole. */
    recordIds: text().array(),
    time: instant().notNull(),
  },
  (t) => [tenantPolicy(t.tenantId)],
);
