import { sql } from 'drizzle-orm';
import { boolean, index, integer, pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import type { NoticeKindName } from '@/domain/notices/kinds';
import { noticeTemplate } from '@/domain/notices/notice';
import { idColumn, instant, tenantColumn, tenantKey, tenantPolicy } from '../database/columns';
import { users } from './identity';
import { recordTable } from './record-table';

export const noticeTemplates = recordTable(noticeTemplate);

export const notices = pgTable(
  'notices',
  {
    tenantId: tenantColumn(),
    id: idColumn(),
    userId: integer().notNull(),
    kind: text().$type<NoticeKindName>().notNull(),
    title: text().notNull(),
    content: text().notNull(),
    /** A path in the app. */
    link: text().notNull(),
    time: instant().notNull(),
    readAt: instant(),
    /** When its text message was handed to the carrier, and why that may not have arrived. */
    textedAt: instant(),
    smsProblem: text(),
    /** Why its e-mail has not gone out. */
    mailProblem: text(),
    /** Its reader takes a daily digest, which has yet to name it. */
    awaitsDigest: boolean().notNull().default(false),
    /** Of a notice that later ones may join: the list that they share, and how many records it speaks of. */
    pileLink: text(),
    pileSize: integer().notNull().default(1),
  },
  (t) => [
    tenantPolicy(t.tenantId),
    primaryKey({ columns: [t.tenantId, t.id] }),
    tenantKey('notices_user', [t.tenantId, t.userId], users).onDelete('cascade'),
    index('notices_user_idx').on(t.tenantId, t.userId, t.id),
    index('notices_digest_idx')
      .on(t.tenantId, t.userId)
      .where(sql`awaits_digest`),
    index('notices_pile_idx')
      .on(t.tenantId, t.time)
      .where(sql`pile_link is not null`),
  ],
);
