import { sql } from 'drizzle-orm';
import { bigint, date, integer, jsonb, pgTable, primaryKey, text, uniqueIndex } from 'drizzle-orm/pg-core';
import { annualProfile } from '@/domain/finance/annual-records';
import type { PublicTable } from '@/domain/finance/annual-report';
import { disclosure } from '@/domain/finance/disclosure';
import { idColumn, instant, tenantColumn, tenantPolicy } from '@/server/platform/database/columns';
import { recordTable } from '@/server/platform/schema/record-table';

export const annualProfiles = recordTable(annualProfile);
export const disclosures = recordTable(disclosure);

/** The day on which the foundation got its calendar, by starting or by upgrading. */
export const calendarStarts = pgTable(
  'calendar_starts',
  { tenantId: tenantColumn().primaryKey(), date: date().notNull() },
  (t) => [tenantPolicy(t.tenantId)],
);

/** Each publishing of a year's report. Its tables never change, but to lose a name. */
export const publications = pgTable(
  'annual_publications',
  {
    tenantId: tenantColumn(),
    id: idColumn(),
    year: integer().notNull(),
    tables: jsonb().$type<PublicTable[]>().notNull(),
    /** The newest closing at the time, so that a later reopening can be told. */
    closingNo: bigint({ mode: 'number' }).notNull(),
    time: instant().notNull(),
    userName: text().notNull(),
    endTime: instant(),
    endUserName: text(),
    reason: text(),
  },
  (t) => [
    tenantPolicy(t.tenantId),
    primaryKey({ name: 'annual_publications_pkey', columns: [t.tenantId, t.id] }),
    uniqueIndex('annual_publications_live_key')
      .on(t.tenantId, t.year)
      .where(sql`end_time is null`),
  ],
);
