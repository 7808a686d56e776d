import { date, pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import { accessLog } from '@/domain/records/access-log';
import { tenantColumn, tenantPolicy } from '../database/columns';
import { recordTable } from '../records/record-table';

export const accessLogs = recordTable(accessLog);

export const erasureMarks = pgTable(
  'erasure_marks',
  { tenantId: tenantColumn(), hash: text().notNull(), date: date().notNull() },
  (t) => [tenantPolicy(t.tenantId), primaryKey({ columns: [t.tenantId, t.hash] })],
);
