import { sql } from 'drizzle-orm';
import { boolean, index, integer, jsonb, pgTable, primaryKey, text, uuid } from 'drizzle-orm/pg-core';
import type { Named } from '@/domain/discussion/calls';
import { idColumn, instant, tenantColumn, tenantKey, tenantPolicy } from '../database/columns';
import { users } from './identity';

/** What people say about a record. As in the history, a message outlives its author's account. */
export const messages = pgTable(
  'discussion_messages',
  {
    tenantId: tenantColumn(),
    id: idColumn(),
    hostType: text().notNull(),
    hostId: text().notNull(),
    authorId: integer().notNull(),
    authorName: text().notNull(),
    isFromPartner: boolean().notNull(),
    /** The one partner that sees it. Null on an internal message. */
    partnerId: integer(),
    replyToId: uuid(),
    text: text().notNull(),
    mentions: jsonb().$type<Named[]>().notNull(),
    time: instant().notNull(),
    withdrawnAt: instant(),
  },
  (t) => [
    tenantPolicy(t.tenantId),
    primaryKey({ columns: [t.tenantId, t.id] }),
    index('discussion_messages_host_idx').on(t.tenantId, t.hostType, t.hostId, t.id),
  ],
);
export type StoredMessage = typeof messages.$inferSelect;

/** A row for each person who was told of a message, or has read it. */
export const messageReaders = pgTable(
  'discussion_readers',
  {
    tenantId: tenantColumn(),
    messageId: uuid().notNull(),
    userId: integer().notNull(),
    /** It mentions or answers them. */
    isAddressed: boolean().notNull().default(false),
    readAt: instant(),
  },
  (t) => [
    tenantPolicy(t.tenantId),
    primaryKey({ columns: [t.tenantId, t.messageId, t.userId] }),
    tenantKey('discussion_readers_message', [t.tenantId, t.messageId], messages).onDelete('cascade'),
    tenantKey('discussion_readers_user', [t.tenantId, t.userId], users).onDelete('cascade'),
    index('discussion_readers_waiting_idx')
      .on(t.tenantId, t.userId)
      .where(sql`is_addressed and read_at is null`),
  ],
);
