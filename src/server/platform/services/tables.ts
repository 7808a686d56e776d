import { pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import { tenantColumn, tenantPolicy } from '../database/columns';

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
