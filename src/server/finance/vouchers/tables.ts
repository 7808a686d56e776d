import { sql } from 'drizzle-orm';
import { bigint, boolean, date, index, integer, pgTable, primaryKey, text, uuid } from 'drizzle-orm/pg-core';
import type { CashFlow, Subject, VoucherKind } from '@/domain/finance/chart';
import { fixedAsset } from '@/domain/finance/fixed-asset';
import { manualVoucher, manualVoucherItem, release } from '@/domain/finance/manual-voucher';
import type { Chart } from '@/domain/finance/voucher-export';
import { idColumn, instant, tenantColumn, tenantKey, tenantPolicy } from '@/server/platform/database/columns';
import { rollupOf } from '@/server/platform/database/rollup';
import { recordTable } from '@/server/platform/schema/record-table';

export const manualVouchers = recordTable(manualVoucher);
export const manualVoucherItems = recordTable(manualVoucherItem);
export const fixedAssets = recordTable(fixedAsset);
export const releases = recordTable(release);

/** Write to it through `writeVouchers`. Triggers freeze one that has its number, with its lines. */
export const vouchers = pgTable(
  'vouchers',
  {
    tenantId: tenantColumn(),
    id: idColumn(),
    /** The last day of what it books, all of which is in one month. */
    date: date().notNull(),
    /** From 1 in each month, while the month is closed. */
    no: integer(),
    kind: text().$type<VoucherKind>().notNull(),
    isReversal: boolean().notNull(),
    /** The record that heads it. */
    service: text().notNull(),
    sourceId: uuid().notNull(),
    code: text(),
    postedAt: instant().notNull(),
  },
  (t) => [
    tenantPolicy(t.tenantId),
    primaryKey({ name: 'vouchers_pkey', columns: [t.tenantId, t.id] }),
    index('vouchers_date_idx').on(t.tenantId, t.date),
    index('vouchers_source_idx').on(t.tenantId, t.sourceId),
    index('vouchers_numbered_idx')
      .on(t.tenantId, t.date)
      .where(sql`no is not null`),
  ],
);

/** They hold no name and no one's words, so an erasure has nothing to find here. */
export const voucherLines = pgTable(
  'voucher_lines',
  {
    tenantId: tenantColumn(),
    id: idColumn(),
    voucherId: uuid().notNull(),
    /** A day in its voucher's month. */
    date: date().notNull(),
    kind: text().$type<VoucherKind>().notNull(),
    subject: text().$type<Subject>().notNull(),
    isDebit: boolean().notNull(),
    /** What it adds to a debit balance. A reversal keeps the side of what it undoes, with the other sign. */
    money: bigint({ mode: 'number' }).notNull(),
    isRestricted: boolean().notNull(),
    fundId: uuid(),
    projectId: uuid(),
    accountId: uuid(),
    flow: text().$type<CashFlow>(),
    /** The rule's own words for it. */
    memo: text().notNull(),
    /** The ledger entry, or the manual voucher's item, that names its counterparty. */
    detailId: uuid(),
    /** It adds up entries whose summaries differ, so none of them describes it. */
    isSummed: boolean().notNull(),
  },
  (t) => [
    tenantPolicy(t.tenantId),
    primaryKey({ name: 'voucher_lines_pkey', columns: [t.tenantId, t.voucherId, t.id] }),
    tenantKey('voucher_lines_voucher', [t.tenantId, t.voucherId], vouchers),
    index('voucher_lines_subject_idx').on(t.tenantId, t.subject, t.date),
  ],
);

export const voucherLinesRollup = rollupOf(voucherLines, {
  by: ['kind', 'subject', 'isDebit', 'isRestricted', 'flow'],
  month: 'date',
  sum: 'money',
});

/** Each choice of how grants are booked. The newest holds. */
export const bookPolicies = pgTable(
  'book_policies',
  {
    tenantId: tenantColumn(),
    no: bigint({ mode: 'number' }).generatedAlwaysAsIdentity().primaryKey(),
    grantsAsAdvances: boolean().notNull(),
    userId: integer().notNull(),
    time: instant().notNull(),
  },
  (t) => [tenantPolicy(t.tenantId)],
);

/** Where a subject goes in the accountant's own books, if not to its usual code. */
export const subjectMappings = pgTable(
  'subject_mappings',
  {
    tenantId: tenantColumn(),
    chart: text().$type<Chart>().notNull(),
    key: text().notNull(),
    code: text().notNull(),
    name: text().notNull(),
  },
  (t) => [tenantPolicy(t.tenantId), primaryKey({ columns: [t.tenantId, t.chart, t.key] })],
);

export const voucherExports = pgTable(
  'voucher_exports',
  {
    tenantId: tenantColumn(),
    id: idColumn(),
    month: text().notNull(),
    firstNo: integer().notNull(),
    lastNo: integer().notNull(),
    userName: text().notNull(),
    time: instant().notNull(),
  },
  (t) => [tenantPolicy(t.tenantId), primaryKey({ name: 'voucher_exports_pkey', columns: [t.tenantId, t.id] })],
);

/** A voucher is in one export. It keeps its number there when a reopened month is numbered anew. */
export const exportedVouchers = pgTable(
  'exported_vouchers',
  { tenantId: tenantColumn(), voucherId: uuid().notNull(), exportId: uuid().notNull(), no: integer().notNull() },
  (t) => [
    tenantPolicy(t.tenantId),
    primaryKey({ columns: [t.tenantId, t.voucherId] }),
    tenantKey('exported_vouchers_voucher', [t.tenantId, t.voucherId], vouchers),
    tenantKey('exported_vouchers_export', [t.tenantId, t.exportId], voucherExports),
  ],
);
