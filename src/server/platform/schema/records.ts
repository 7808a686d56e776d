import { sql } from 'drizzle-orm';
import { index, integer, jsonb, pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import type { HistoryKind } from '@/domain/records/calls';
import { idColumn, instant, tenantColumn, tenantKey, tenantPolicy } from '../database/columns';
import { users } from './identity';

/** Of history: it has former values, as a creation has none. */
export const IS_A_CHANGE = sql`before <> '{}'`;

/** Every change to every record. It has no foreign keys, so that it outlives the record and the person. */
export const history = pgTable(
  'history',
  {
    tenantId: tenantColumn(),
    id: idColumn().primaryKey(),
    hostType: text().notNull(),
    hostId: text().notNull(),
    kind: text().$type<HistoryKind>().notNull(),
    userId: integer().notNull(),
    userName: text().notNull(),
    time: instant().notNull(),
    /** The changed fields in their stored form, so sensitive ones stay encrypted. */
    before: jsonb().$type<Record<string, unknown>>().notNull(),
    after: jsonb().$type<Record<string, unknown>>().notNull(),
  },
  (t) => [
    tenantPolicy(t.tenantId),
    index('history_host_idx').on(t.tenantId, t.hostType, t.hostId),
    index('history_changes_idx').on(t.tenantId, t.hostType).where(IS_A_CHANGE),
  ],
);

export const codeCounters = pgTable(
  'code_counters',
  { tenantId: tenantColumn(), prefix: text().notNull(), last: integer().notNull() },
  (t) => [tenantPolicy(t.tenantId), primaryKey({ columns: [t.tenantId, t.prefix] })],
);

export const formCaches = pgTable(
  'form_caches',
  {
    tenantId: tenantColumn(),
    userId: integer().notNull(),
    formType: text().notNull(),
    hostId: text().notNull(),
    /** Encrypted whole, since a form may hold sensitive fields. */
    data: text().notNull(),
    time: instant().notNull(),
  },
  (t) => [tenantPolicy(t.tenantId), primaryKey({ columns: [t.tenantId, t.userId, t.formType, t.hostId] })],
);

export const savedViews = pgTable(
  'saved_views',
  {
    tenantId: tenantColumn(),
    id: idColumn().primaryKey(),
    userId: integer().notNull(),
    list: text().notNull(),
    name: text().notNull(),
    /** Encrypted, since a filter may be on a sensitive field. */
    params: text().notNull(),
  },
  (t) => [
    tenantPolicy(t.tenantId),
    tenantKey('saved_views_user', [t.tenantId, t.userId], users).onDelete('cascade'),
    index('saved_views_list_idx').on(t.tenantId, t.userId, t.list),
  ],
);
