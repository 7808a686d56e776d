import { sql } from 'drizzle-orm';
import { bigint, boolean, check, date, index, pgTable, primaryKey, text, uniqueIndex, uuid } from 'drizzle-orm/pg-core';
import { bankAccount, transfer } from '@/domain/finance/account';
import { financeImport } from '@/domain/finance/cutover';
import { donatedGoods, donation } from '@/domain/finance/donation';
import { donor } from '@/domain/finance/donor';
import type { EntryKind, ExpenseType, Place } from '@/domain/finance/enums';
import { expense, expenseItem } from '@/domain/finance/expense';
import { expenseChange, expenseChangeItem } from '@/domain/finance/expense-change';
import { fund } from '@/domain/finance/fund';
import { capitalApply, capitalApplyItem, settlement, settlementDetail } from '@/domain/finance/grants';
import { otherIncome } from '@/domain/finance/other-income';
import { pastYear, ratioRule, ratioTier } from '@/domain/finance/ratios';
import { refund, refundItem } from '@/domain/finance/refund';
import type { budgetCategories } from '@/domain/projects/enums';
import { idColumn, instant, tenantColumn, tenantKey, tenantPolicy } from '@/server/platform/database/columns';
import { rollupOf } from '@/server/platform/database/rollup';
import { recordTable } from '@/server/platform/schema/record-table';

export const bankAccounts = recordTable(bankAccount);
export const funds = recordTable(fund);
export const donors = recordTable(donor, (t) => [
  index('donors_search_key_idx').on(t.tenantId, t.searchKey, t.id),
  index('donors_merged_idx')
    .on(t.tenantId)
    .where(sql`other_names is not null`),
]);
export const donorsRollup = rollupOf(donors, { by: ['type'] });
export const transfers = recordTable(transfer);
export const donations = recordTable(donation, (t) => [
  index('donations_donor_idx').on(t.tenantId, t.donatorId),
  // A donor's totals come from this alone, which matters for the one who stands for all the anonymous.
  index('donations_donor_totals_idx')
    .on(t.tenantId, t.donatorId, t.incomeDate, t.totalIncomeMoney)
    .where(sql`is_approved`),
  index('donations_bank_serial_no_idx')
    .on(t.tenantId, t.bankSerialNo)
    .where(sql`bank_serial_no is not null`),
  index('donations_returns_idx')
    .on(t.tenantId, t.donatorId)
    .where(sql`total_income_money < 0`),
  index('donations_receipt_no_idx')
    .on(t.tenantId, t.receiptNo)
    .where(sql`receipt_no is not null`),
  index('donations_usable_from_idx')
    .on(t.tenantId, t.usableFromDate)
    .where(sql`usable_from_date is not null`),
]);
export const donationsRollup = rollupOf(donations, {
  by: ['ownerUnitId', 'auditPhase', 'incomeType', 'receiptStatus'],
  month: 'incomeDate',
  sum: 'totalIncomeMoney',
});
export const donatedGoodsLines = recordTable(donatedGoods);
export const otherIncomes = recordTable(otherIncome, (t) => [
  index('other_incomes_bank_serial_no_idx')
    .on(t.tenantId, t.bankSerialNo)
    .where(sql`bank_serial_no is not null`),
]);
export const capitalApplies = recordTable(capitalApply, (t) => [index().on(t.tenantId, t.projectId)]);
export const capitalApplyItems = recordTable(capitalApplyItem);
export const settlements = recordTable(settlement, (t) => [index().on(t.tenantId, t.projectId)]);
export const settlementDetails = recordTable(settlementDetail);
export const expenses = recordTable(expense, (t) => [
  index().on(t.tenantId, t.projectId),
  index().on(t.tenantId, t.partnerCapitalApplyId),
  index().on(t.tenantId, t.sourceFormId),
  index().on(t.tenantId, t.bankSerialNo),
  index('expenses_unpaid_idx')
    .on(t.tenantId, t.auditPhase)
    .where(sql`pay_date is null`),
]);
export const expenseItems = recordTable(expenseItem);
export const expenseChanges = recordTable(expenseChange, (t) => [index().on(t.tenantId, t.recordId)]);
export const expenseChangeItems = recordTable(expenseChangeItem);
export const refunds = recordTable(refund, (t) => [index().on(t.tenantId, t.expenseRecordId)]);
export const refundItems = recordTable(refundItem);
export const ratioRules = recordTable(ratioRule);
export const ratioTiers = recordTable(ratioTier);
export const pastYears = recordTable(pastYear);

/** The ledger. A trigger lets it only grow, and only in months that are open. Write to it through `post`. */
export const entries = pgTable(
  'ledger_entries',
  {
    tenantId: tenantColumn(),
    id: idColumn(),
    date: date().notNull(),
    kind: text().$type<EntryKind>().notNull(),
    place: text().$type<Place>().notNull(),
    /** Positive where it adds to the foundation's assets. */
    money: bigint({ mode: 'number' }).notNull(),
    accountId: uuid(),
    /** Null on the two halves of a transfer, and on notes of the past. */
    fundId: uuid(),
    /** For goods that await stock: the donation or the expense that brought them. */
    goodsSourceId: uuid(),
    projectId: uuid(),
    budgetItemId: uuid(),
    expenseType: text().$type<ExpenseType>(),
    expenseCategory: text().$type<keyof typeof budgetCategories>(),
    /** The record that it books. */
    service: text().notNull(),
    sourceId: uuid().notNull(),
    code: text(),
    counterparty: text(),
    summary: text(),
    serialNo: text(),
    reversesId: uuid(),
    /** Corrects a year that is closed, so it moves balances but is no income or spending of its own year. */
    isPriorYear: boolean().notNull().default(false),
    /** Of a day before the cut-over, so another entry takes it out of the opening balance. */
    isOffset: boolean().notNull().default(false),
    postedAt: instant().notNull(),
  },
  (t) => [
    tenantPolicy(t.tenantId),
    primaryKey({ name: 'ledger_entries_pkey', columns: [t.tenantId, t.id] }),
    tenantKey('ledger_entries_account', [t.tenantId, t.accountId], bankAccounts),
    tenantKey('ledger_entries_fund', [t.tenantId, t.fundId], funds),
    check('ledger_entries_place', sql`(place = 'Account') = (account_id is not null)`),
    index('ledger_entries_date_idx').on(t.tenantId, t.date, t.id),
    index('ledger_entries_source_idx').on(t.tenantId, t.sourceId),
    index('ledger_entries_opening_idx')
      .on(t.tenantId, t.accountId)
      .where(sql`kind = 'Opening' or is_offset`),
    index('ledger_entries_project_idx')
      .on(t.tenantId, t.projectId)
      .where(sql`project_id is not null`),
    index('ledger_entries_goods_idx')
      .on(t.tenantId, t.fundId)
      .where(sql`place in ('Awaiting', 'Stock')`),
    uniqueIndex('ledger_entries_reverses_key')
      .on(t.tenantId, t.reversesId)
      .where(sql`reverses_id is not null`),
  ],
);

export type Entry = typeof entries.$inferSelect;
export type NewEntry = Omit<typeof entries.$inferInsert, 'tenantId' | 'id' | 'postedAt'> & {
  /** Of a correction that a closed month has moved to today: the day that it corrects. */
  happenedOn?: string;
};

export const entriesRollup = rollupOf(entries, {
  by: ['kind', 'place', 'accountId', 'fundId', 'expenseType', 'isPriorYear'],
  month: 'date',
  sum: 'money',
});

/** Each closing and reopening. The newest says through which month the books are closed. */
export const closings = pgTable(
  'ledger_closings',
  {
    tenantId: tenantColumn(),
    id: idColumn().primaryKey(),
    no: bigint({ mode: 'number' }).generatedAlwaysAsIdentity(),
    month: text(),
    reason: text(),
    userName: text().notNull(),
    time: instant().notNull(),
  },
  (t) => [tenantPolicy(t.tenantId), index('ledger_closings_no_idx').on(t.tenantId, t.no)],
);

/** A voided receipt's number stays here after its donation has been given another. */
export const voidedReceipts = pgTable(
  'voided_receipts',
  {
    tenantId: tenantColumn(),
    /** Empty for a receipt that has none. */
    receiptCode: text().notNull(),
    receiptNo: text().notNull(),
    donationId: uuid().notNull(),
    time: instant().notNull(),
  },
  (t) => [
    tenantPolicy(t.tenantId),
    primaryKey({ name: 'voided_receipts_pkey', columns: [t.tenantId, t.receiptNo, t.receiptCode] }),
    index('voided_receipts_donation_idx').on(t.tenantId, t.donationId),
  ],
);

export const financeImports = recordTable(financeImport);

/** The rows of a workbook as they were read, as JSON. */
export const financeImportRows = pgTable(
  'finance_import_rows',
  { tenantId: tenantColumn(), importId: uuid().primaryKey(), rows: text().notNull() },
  (t) => [
    tenantPolicy(t.tenantId),
    tenantKey('finance_import_rows_import', [t.tenantId, t.importId], financeImports).onDelete('cascade'),
  ],
);
