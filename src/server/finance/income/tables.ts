import { boolean, pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import { instant, tenantColumn, tenantPolicy } from '@/server/platform/database/columns';

/** Each e-mail to a donor, by a key that says what it holds, so that none is sent twice. */
export const donorLetters = pgTable(
  'donor_letters',
  {
    tenantId: tenantColumn(),
    key: text().notNull(),
    queuedAt: instant().notNull(),
    sentAt: instant(),
    /** The mail server refused it for good, or there was no longer anything to send. */
    hasFailed: boolean().notNull().default(false),
  },
  (t) => [tenantPolicy(t.tenantId), primaryKey({ name: 'donor_letters_pkey', columns: [t.tenantId, t.key] })],
);
