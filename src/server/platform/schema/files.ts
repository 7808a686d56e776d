import { index, integer, pgTable, primaryKey, text, uuid } from 'drizzle-orm/pg-core';
import { idColumn, instant, tenantColumn, tenantPolicy } from '../database/columns';

/** Every bucket that has been written to. */
export const buckets = pgTable(
  'buckets',
  {
    tenantId: tenantColumn(),
    id: text().notNull(),
    /** Encrypted, as they were at the latest upload. */
    settings: text().notNull(),
  },
  (t) => [tenantPolicy(t.tenantId), primaryKey({ columns: [t.tenantId, t.id] })],
);

export type FileFault = 'Missing' | 'Altered';

export const attachments = pgTable(
  'attachments',
  {
    tenantId: tenantColumn(),
    id: idColumn(),
    /** Null while the file is temporary, when only its uploader may see it. */
    hostType: text(),
    hostId: text(),
    /** The host's image or rich-text field that names it; null in the host's list of attachments. */
    field: text(),
    /** Null on the disk. */
    bucketId: text(),
    /** Set on a copy: the id that its bytes are stored under. */
    blobId: uuid(),
    fileName: text().notNull(),
    size: integer().notNull(),
    contentType: text().notNull(),
    sha256: text().notNull(),
    /** What was wrong with the bytes when they were last read. */
    fault: text().$type<FileFault>(),
    uploaderId: integer().notNull(),
    uploadedAt: instant().notNull(),
    /** A removed file is kept, since a signed revision may name it. */
    removedAt: instant(),
    /** Set on a file that came with a reviewer's opinion. It is no part of the record itself. */
    opinionHash: text(),
  },
  (t) => [
    tenantPolicy(t.tenantId),
    primaryKey({ columns: [t.tenantId, t.id] }),
    index('attachments_host_idx').on(t.tenantId, t.hostType, t.hostId),
    index('attachments_opinion_idx').on(t.opinionHash),
  ],
);
