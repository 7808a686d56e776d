import { boolean, pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import { instant, tenantColumn, tenantPolicy } from '../database/columns';

export const tenantSettings = pgTable(
  'tenant_settings',
  {
    tenantId: tenantColumn(),
    name: text().notNull(),
    /** Encrypted whole, since it may hold secrets. */
    content: text().notNull(),
  },
  (t) => [tenantPolicy(t.tenantId), primaryKey({ columns: [t.tenantId, t.name] })],
);

/** What fails in the background, where no request is there to be refused. */
export const serviceProblems = pgTable(
  'service_problems',
  {
    tenantId: tenantColumn(),
    service: text().notNull(),
    /** A keyed hash of the one recipient concerned; empty where the service itself fails. */
    recipient: text().notNull(),
    /** Encrypted, since it may name an address. */
    message: text().notNull(),
    since: instant().notNull(),
    latest: instant().notNull(),
    isReported: boolean().notNull().default(false),
  },
  (t) => [tenantPolicy(t.tenantId), primaryKey({ columns: [t.tenantId, t.service, t.recipient] })],
);
