import { date, pgTable, text, uniqueIndex, uuid } from 'drizzle-orm/pg-core';
import { agreements, donors } from '@/server/finance/tables';
import { idColumn, instant, tenantColumn, tenantKey, tenantPolicy } from '@/server/platform/database/columns';

/** A link to a donor's report. Revoking it deletes it. */
export const reportLinks = pgTable(
  'donor_report_links',
  {
    tenantId: tenantColumn(),
    id: idColumn().primaryKey(),
    tokenHash: text().notNull(),
    donorId: uuid().notNull(),
    agreementId: uuid(),
    lastDate: date().notNull(),
    userName: text().notNull(),
    time: instant().notNull(),
  },
  (t) => [
    tenantPolicy(t.tenantId),
    tenantKey('donor_report_links_donor', [t.tenantId, t.donorId], donors).onDelete('cascade'),
    tenantKey('donor_report_links_agreement', [t.tenantId, t.agreementId], agreements).onDelete('cascade'),
    uniqueIndex('donor_report_links_token_key').on(t.tenantId, t.tokenHash),
  ],
);
