import { boolean, date, integer, pgTable, primaryKey, text, uniqueIndex, uuid } from 'drizzle-orm/pg-core';
import type { Vendor } from '@/domain/chat/apps';
import { idColumn, instant, tenantColumn, tenantKey, tenantPolicy } from '../database/columns';
import { departments } from './approval';
import { users } from './identity';
import { notices } from './notices';

// `app` names the vendor and the foundation's app there, since a vendor's ids hold only within it.

export const chatLinks = pgTable(
  'chat_links',
  {
    tenantId: tenantColumn(),
    app: text().notNull(),
    memberId: text().notNull(),
    /** DingTalk's second id, which its notices and its address book go by. */
    staffId: text(),
    userId: integer().notNull(),
    /** The user made it with their password, so it ends with that password. */
    isOwnDoing: boolean().notNull(),
    getsNotices: boolean().notNull().default(false),
  },
  (t) => [
    tenantPolicy(t.tenantId),
    primaryKey({ columns: [t.tenantId, t.app, t.memberId] }),
    uniqueIndex('chat_links_user_key').on(t.tenantId, t.app, t.userId),
    tenantKey('chat_links_user', [t.tenantId, t.userId], users).onDelete('cascade'),
  ],
);

export const chatBooks = pgTable(
  'chat_books',
  {
    tenantId: tenantColumn(),
    app: text().notNull(),
    /** Members about whom something has been decided. The sync makes no account for these. */
    knownIds: text().array().notNull(),
    /** Encrypted, since it names people. */
    flagged: text().notNull(),
    /** Null while the daily sync is off. */
    syncTime: instant(),
  },
  (t) => [tenantPolicy(t.tenantId), primaryKey({ columns: [t.tenantId, t.app] })],
);

export const chatDepartments = pgTable(
  'chat_departments',
  { tenantId: tenantColumn(), app: text().notNull(), vendorId: text().notNull(), departmentId: uuid().notNull() },
  (t) => [
    tenantPolicy(t.tenantId),
    primaryKey({ columns: [t.tenantId, t.app, t.vendorId] }),
    tenantKey('chat_departments_department', [t.tenantId, t.departmentId], departments).onDelete('cascade'),
  ],
);

/** A task's message, from before it is sent until it is closed, or a notice that waits to be sent. */
export const chatMessages = pgTable(
  'chat_messages',
  {
    tenantId: tenantColumn(),
    /** The vendor drops a second message with this id. */
    id: idColumn(),
    app: text().notNull(),
    memberId: text().notNull(),
    staffId: text(),
    taskId: uuid(),
    noticeId: uuid(),
    /** The vendor's name for it, once it is sent. */
    reference: text(),
    tries: integer().notNull().default(0),
    /** Set ahead by whoever is sending it, and after a failure. */
    notBefore: instant().notNull(),
  },
  (t) => [
    tenantPolicy(t.tenantId),
    primaryKey({ columns: [t.tenantId, t.id] }),
    uniqueIndex('chat_messages_task_key').on(t.tenantId, t.app, t.taskId, t.memberId),
    tenantKey('chat_messages_notice', [t.tenantId, t.noticeId], notices).onDelete('cascade'),
  ],
);

/** Lines that wait for the group's robot. A digest's stays, emptied, to mark its day. */
export const groupLines = pgTable(
  'chat_group_lines',
  {
    tenantId: tenantColumn(),
    id: idColumn(),
    text: text().notNull(),
    digestDate: date(),
    notBefore: instant().notNull(),
  },
  (t) => [
    tenantPolicy(t.tenantId),
    primaryKey({ columns: [t.tenantId, t.id] }),
    uniqueIndex('chat_group_lines_digest_key').on(t.tenantId, t.digestDate),
  ],
);

/** What this foundation has used of a vendor's monthly quota through Shanlu. */
export const chatUses = pgTable(
  'chat_uses',
  {
    tenantId: tenantColumn(),
    month: text().notNull(),
    vendor: text().$type<Vendor>().notNull(),
    kind: text().$type<'Calls' | 'Posts'>().notNull(),
    count: integer().notNull(),
  },
  (t) => [tenantPolicy(t.tenantId), primaryKey({ columns: [t.tenantId, t.month, t.vendor, t.kind] })],
);
