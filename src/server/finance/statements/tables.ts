import { bigint, boolean, date, index, jsonb, pgTable, primaryKey, text, uuid } from 'drizzle-orm/pg-core';
import type { MatchKind } from '@/domain/finance/reconciliation';
import type { HeadingChoices } from '@/domain/finance/statement-columns';
import { idColumn, instant, tenantColumn, tenantKey, tenantPolicy } from '@/server/platform/database/columns';
import { bankAccounts } from '@/server/finance/tables';
import type { LineRole } from './refunds';

/** The newest closing when the row was made. The months that were closed then do not see the row. */
const closingNo = () => bigint({ mode: 'number' });

/** One imported file. */
export const statements = pgTable(
  'bank_statements',
  {
    tenantId: tenantColumn(),
    id: idColumn(),
    accountId: uuid().notNull(),
    fileName: text().notNull(),
    startDate: date().notNull(),
    endDate: date().notNull(),
    /** Every line that it holds, those that other files hold too. */
    lineIds: uuid().array().notNull().default([]),
    closingNo: closingNo(),
    userName: text().notNull(),
    time: instant().notNull(),
  },
  (t) => [
    tenantPolicy(t.tenantId),
    primaryKey({ name: 'bank_statements_pkey', columns: [t.tenantId, t.id] }),
    tenantKey('bank_statements_account', [t.tenantId, t.accountId], bankAccounts).onDelete('cascade'),
  ],
);

export const statementLines = pgTable(
  'bank_statement_lines',
  {
    tenantId: tenantColumn(),
    id: idColumn().primaryKey(),
    accountId: uuid().notNull(),
    date: date().notNull(),
    time: text().notNull(),
    /** Out is negative. */
    money: bigint({ mode: 'number' }).notNull(),
    balance: bigint({ mode: 'number' }),
    serialNo: text(),
    counterparty: text().notNull(),
    summary: text().notNull(),
    role: text().$type<LineRole>(),
    closingNo: closingNo(),
  },
  (t) => [
    tenantPolicy(t.tenantId),
    tenantKey('bank_statement_lines_account', [t.tenantId, t.accountId], bankAccounts).onDelete('cascade'),
    index('bank_statement_lines_account_idx').on(t.tenantId, t.accountId, t.date),
  ],
);

/** Lines and records that answer each other. It counts only while its two sides add up to the same. */
export const matches = pgTable(
  'bank_matches',
  {
    tenantId: tenantColumn(),
    id: idColumn().primaryKey(),
    accountId: uuid().notNull(),
    kind: text().$type<MatchKind>().notNull(),
    lineIds: uuid().array().notNull(),
    /** Records, not entries, so that a match outlives a change that rebooks the same amount. */
    sourceIds: uuid().array().notNull(),
    /** What records booked in a month after their first, each as `id/month`. */
    corrections: text().array().notNull().default([]),
    /** Cancelled by a person. It is kept so that the pair is not matched again unasked. */
    isUndone: boolean().notNull().default(false),
    closingNo: closingNo(),
    userName: text().notNull(),
    time: instant().notNull(),
  },
  (t) => [
    tenantPolicy(t.tenantId),
    tenantKey('bank_matches_account', [t.tenantId, t.accountId], bankAccounts).onDelete('cascade'),
    index('bank_matches_account_idx').on(t.tenantId, t.accountId),
  ],
);

export const statementLayouts = pgTable(
  'bank_statement_layouts',
  { tenantId: tenantColumn(), accountId: uuid().primaryKey(), choices: jsonb().$type<HeadingChoices>().notNull() },
  (t) => [
    tenantPolicy(t.tenantId),
    tenantKey('bank_statement_layouts_account', [t.tenantId, t.accountId], bankAccounts).onDelete('cascade'),
  ],
);

export type Line = typeof statementLines.$inferSelect;
export type Match = typeof matches.$inferSelect;
