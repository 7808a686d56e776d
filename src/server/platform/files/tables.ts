import { index, integer, pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import { idColumn, instant, tenantColumn, tenantPolicy } from '../database/columns';

export const attachments = pgTable(
  'attachments',
  {
    tenantId: tenantColumn(),
    id: idColumn(),
    /** Null while the file is temporary, when only its uploader may see it. */
    hostType: text(),
    hostId: text(),
    fileName: text().notNull(),
    size: integer().notNull(),
    contentType: text().notNull(),
    sha256: text().notNull(),
    uploaderId: integer().notNull(),
    uploadedAt: instant().notNull(),
    /** A removed file is kept, since a signed revision may name it. */
    removedAt: instant(),
  },
  (t) => [
    tenantPolicy(t.tenantId),
    primaryKey({ columns: [t.tenantId, t.id] }),
    index('attachments_host_idx').on(t.tenantId, t.hostType, t.hostId),
  ],
);
