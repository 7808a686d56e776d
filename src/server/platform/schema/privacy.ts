import { date, pgTable, primaryKey, text, uuid } from 'drizzle-orm/pg-core';
import { accessLog } from '@/domain/records/access-log';
import { tenantColumn, tenantPolicy } from '../database/columns';
import { indexKeywords, recordTable } from './record-table';

export const accessLogs = recordTable(accessLog);
indexKeywords(accessLog);

/** The records of everyone who has been erased, a donor's gifts among them. The journal beside the backups is a copy of it. */
export const erasures = pgTable('erasures', { tenantId: tenantColumn(), recordId: uuid().notNull() }, (t) => [
  tenantPolicy(t.tenantId),
  primaryKey({ columns: [t.tenantId, t.recordId] }),
]);

export type Erased = typeof erasures.$inferSelect;

export const erasureMarks = pgTable(
  'erasure_marks',
  { tenantId: tenantColumn(), hash: text().notNull(), date: date().notNull() },
  (t) => [tenantPolicy(t.tenantId), primaryKey({ columns: [t.tenantId, t.hash] })],
);
