import { bigint, index, integer, pgTable, primaryKey, text, uuid } from 'drizzle-orm/pg-core';
import { platformSettlements } from '@/server/finance/tables';
import { tenantColumn, tenantKey, tenantPolicy } from '@/server/platform/database/columns';

/** What each row of a bill has booked, so that a bill which overlaps it books nothing twice. It names nobody. */
export const billRows = pgTable(
  'platform_bill_rows',
  {
    tenantId: tenantColumn(),
    settlementId: uuid().notNull(),
    key: text().notNull(),
    money: bigint({ mode: 'number' }).notNull(),
    fee: bigint({ mode: 'number' }).notNull(),
  },
  (t) => [
    tenantPolicy(t.tenantId),
    primaryKey({ name: 'platform_bill_rows_pkey', columns: [t.tenantId, t.key, t.settlementId] }),
    tenantKey('platform_bill_rows_settlement', [t.tenantId, t.settlementId], platformSettlements).onDelete('cascade'),
    index('platform_bill_rows_settlement_idx').on(t.tenantId, t.settlementId),
  ],
);

/** A settlement's gifts as they were read, some at a time and encrypted, until its approval makes donations of them. */
export const waitingGifts = pgTable(
  'platform_waiting_gifts',
  { tenantId: tenantColumn(), settlementId: uuid().notNull(), no: integer().notNull(), gifts: text().notNull() },
  (t) => [
    tenantPolicy(t.tenantId),
    primaryKey({ name: 'platform_waiting_gifts_pkey', columns: [t.tenantId, t.settlementId, t.no] }),
    tenantKey('platform_waiting_gifts_settlement', [t.tenantId, t.settlementId], platformSettlements).onDelete(
      'cascade',
    ),
  ],
);
