import { integer, pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import { instant, tenantColumn, tenantPolicy } from '../database/columns';

export const idempotencyKeys = pgTable(
  'idempotency_keys',
  {
    tenantId: tenantColumn(),
    userId: integer().notNull(),
    key: text().notNull(),
    requestHash: text().notNull(),
    /** Encrypted. */
    reply: text().notNull(),
    time: instant().notNull(),
  },
  (t) => [tenantPolicy(t.tenantId), primaryKey({ columns: [t.tenantId, t.userId, t.key] })],
);
