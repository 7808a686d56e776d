import { boolean, index, pgTable, primaryKey, text, uuid } from 'drizzle-orm/pg-core';
import { instant, tenantColumn, tenantPolicy } from '@/server/platform/database/columns';

/** Each e-mail to a donor, by a key that says what it holds, so that none is sent twice. */
export const donorLetters = pgTable(
  'donor_letters',
  {
    tenantId: tenantColumn(),
    key: text().notNull(),
    queuedAt: instant().notNull(),
    /** Set before it is handed to the mail server, and taken back only if that surely did not take it. */
    sentAt: instant(),
    /** It was refused for good, or there was no longer anything to send. With `sentAt`: nothing has confirmed it. */
    hasFailed: boolean().notNull().default(false),
  },
  (t) => [tenantPolicy(t.tenantId), primaryKey({ name: 'donor_letters_pkey', columns: [t.tenantId, t.key] })],
);

/** A voided receipt's number stays here after its donation has been given another. */
export const voidedReceipts = pgTable(
  'voided_receipts',
  {
    tenantId: tenantColumn(),
    /** Empty for a receipt that has none. */
    receiptCode: text().notNull(),
    receiptNo: text().notNull(),
    donationId: uuid().notNull(),
    time: instant().notNull(),
  },
  (t) => [
    tenantPolicy(t.tenantId),
    primaryKey({ name: 'voided_receipts_pkey', columns: [t.tenantId, t.receiptNo, t.receiptCode] }),
    index('voided_receipts_donation_idx').on(t.tenantId, t.donationId),
  ],
);
