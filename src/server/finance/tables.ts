import { sql } from 'drizzle-orm';
import {
  bigint,
  boolean,
  check,
  date,
  index,
  integer,
  pgTable,
  primaryKey,
  text,
  uniqueIndex,
  uuid,
} from 'drizzle-orm/pg-core';
import { bankAccount, transfer } from '@/domain/finance/account';
import { agreement, agreementInstalment, agreementReport } from '@/domain/finance/agreement';
import { financeImport } from '@/domain/finance/cutover';
import { donatedGoods, donation } from '@/domain/finance/donation';
import { donor } from '@/domain/finance/donor';
import type { EntryKind, ExpenseType, PaymentStatus, Place } from '@/domain/finance/enums';
import { expense, expenseItem } from '@/domain/finance/expense';
import { expenseChange, expenseChangeItem } from '@/domain/finance/expense-change';
import { fund } from '@/domain/finance/fund';
import { capitalApply, capitalApplyItem, settlement, settlementDetail } from '@/domain/finance/grants';
import { otherIncome } from '@/domain/finance/other-income';
import { payeeCorrection, paymentRun } from '@/domain/finance/payment-run';
import { platformSettlement } from '@/domain/finance/platform';
import { pastYear, ratioRule, ratioTier } from '@/domain/finance/ratios';
import { receiptBatch } from '@/domain/finance/receipt-batch';
import { refund, refundItem } from '@/domain/finance/refund';
import type { budgetCategories } from '@/domain/projects/enums';
import type { Reached } from '@/machines/lifecycle';
import { idColumn, instant, tenantColumn, tenantKey, tenantPolicy } from '@/server/platform/database/columns';
import { finerRollupOf, rollupOf } from '@/server/platform/database/rollup';
import { searchIndexOf } from '@/server/platform/database/search-index';
import { nameIndexes } from '@/server/platform/privacy/name-index';
import { indexKeywords, recordTable } from '@/server/platform/schema/record-table';
import { entriesBesideGifts, expenseLookups, giftsByDonor, giftsByName, largeIncome, donorLookups } from './lookups';

export const bankAccounts = recordTable(bankAccount);
export const funds = recordTable(fund);
export const platformSettlements = recordTable(platformSettlement);
export const donors = recordTable(donor, donorLookups);
indexKeywords(donor);
export const donorsRollup = rollupOf(donors, { by: ['type'] });
export const transfers = recordTable(transfer);
export const donations = recordTable(donation, (t) => [
  largeIncome('donations', t),
  giftsByName(t),
  ...nameIndexes('donations_donator_name', t.tenantId, t.donatorName),
  ...giftsByDonor(t),
  index('donations_bank_serial_no_idx')
    .on(t.tenantId, t.bankSerialNo)
    .where(sql`bank_serial_no is not null`),
  index('donations_receipt_no_idx')
    .on(t.tenantId, t.receiptNo)
    .where(sql`receipt_no is not null`),
  index('donations_settlement_idx')
    .on(t.tenantId, t.settlementId, t.id)
    .where(sql`settlement_id is not null`),
  index('donations_agreement_idx')
    .on(t.tenantId, t.agreementNo)
    .where(sql`agreement_no is not null`),
  index('donations_asked_idx')
    .on(t.tenantId, t.incomeDate)
    .where(sql`wants_receipt and receipt_status in ('NotIssued', 'Voided')`),
  index('donations_usable_from_idx')
    .on(t.tenantId, t.usableFromDate)
    .where(sql`usable_from_date is not null`),
]);
searchIndexOf(donations, { id: ['code', 'receiptNo', 'bankSerialNo'], searchKey: ['donatorName', 'searchKey'] });
export const donationsRollup = rollupOf(donations, {
  by: ['ownerUnitId', 'auditPhase', 'incomeType', 'receiptStatus'],
  month: 'incomeDate',
  sum: 'totalIncomeMoney',
});
export const donationsByDonor = finerRollupOf(
  donations,
  'by_donor',
  { by: ['donatorId'], year: 'incomeDate', sum: 'totalIncomeMoney', where: 'is_approved and donator_id is not null' },
  (on) => [
    on('donor', 'donatorId'),
    on('year', 'incomeDate', 'donatorId', 'totalIncomeMoney'),
    on('taken_back', 'incomeDate').where(sql`row_count < 0`),
  ],
);
export const donatedGoodsLines = recordTable(donatedGoods);
export const otherIncomes = recordTable(otherIncome, (t) => [
  largeIncome('other_incomes', t),
  index('other_incomes_payer_idx').on(t.tenantId, t.payerName),
  index('other_incomes_bank_serial_no_idx')
    .on(t.tenantId, t.bankSerialNo)
    .where(sql`bank_serial_no is not null`),
]);
indexKeywords(otherIncome, 'bankSerialNo');
export const capitalApplies = recordTable(capitalApply, (t) => [index().on(t.tenantId, t.projectId)]);
export const capitalApplyItems = recordTable(capitalApplyItem);
export const settlements = recordTable(settlement, (t) => [index().on(t.tenantId, t.projectId)]);
export const settlementDetails = recordTable(settlementDetail);
export const expenses = recordTable(expense, (t) => [
  index().on(t.tenantId, t.projectId),
  index().on(t.tenantId, t.partnerCapitalApplyId),
  index().on(t.tenantId, t.sourceFormId),
  index().on(t.tenantId, t.bankSerialNo),
  ...expenseLookups(t),
  index('expenses_unpaid_idx')
    .on(t.tenantId, t.auditPhase)
    .where(sql`pay_date is null`),
]);
indexKeywords(expense, 'bankSerialNo');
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
    /** What the bank sees as one movement, where that is not its record: a payment run, or one payment that bounced. */
    movementId: uuid(),
    /** Corrects a year that is closed, so it moves balances but is no income or spending of its own year. */
    isPriorYear: boolean().notNull().default(false),
    /** Of a day before the cut-over, so another entry takes it out of the opening balance. On an opening: see `offTheBank`. */
    isOffset: boolean().notNull().default(false),
    postedAt: instant().notNull(),
    /** Null only until the first start after the upgrade that brought vouchers. */
    voucherId: uuid(),
  },
  (t) => [
    tenantPolicy(t.tenantId),
    primaryKey({ name: 'ledger_entries_pkey', columns: [t.tenantId, t.id] }),
    tenantKey('ledger_entries_account', [t.tenantId, t.accountId], bankAccounts),
    tenantKey('ledger_entries_fund', [t.tenantId, t.fundId], funds),
    check('ledger_entries_place', sql`(place = 'Account') = (account_id is not null)`),
    index('ledger_entries_date_idx').on(t.tenantId, t.date, t.id),
    entriesBesideGifts(t),
    index('ledger_entries_source_idx').on(t.tenantId, t.sourceId),
    index('ledger_entries_movement_idx')
      .on(t.tenantId, t.movementId)
      .where(sql`movement_id is not null`),
    index('ledger_entries_opening_idx')
      .on(t.tenantId, t.accountId)
      .where(sql`kind = 'Opening' or is_offset`),
    index('ledger_entries_project_idx')
      .on(t.tenantId, t.projectId)
      .where(sql`project_id is not null`),
    index('ledger_entries_goods_idx')
      .on(t.tenantId, t.fundId)
      .where(sql`place in ('Awaiting', 'Stock')`),
    index('ledger_entries_unvouched_idx')
      .on(t.tenantId, t.id)
      .where(sql`voucher_id is null`),
    uniqueIndex('ledger_entries_reverses_key')
      .on(t.tenantId, t.reversesId)
      .where(sql`reverses_id is not null`),
  ],
);

export type Entry = typeof entries.$inferSelect;
export type NewEntry = Omit<typeof entries.$inferInsert, 'tenantId' | 'id' | 'postedAt' | 'voucherId'> & {
  /** Of one that another entry of the same posting reverses. */
  id?: string;
  /** Of a correction that a closed month has moved to a later day: the day that it corrects. */
  happenedOn?: string;
};

export const entriesRollup = rollupOf(entries, {
  by: ['kind', 'place', 'accountId', 'fundId', 'expenseType', 'isPriorYear'],
  month: 'date',
  sum: 'money',
});
/** A donor's share of a fund is worked out day by day. */
export const entriesDaily = finerRollupOf(entries, 'daily', {
  by: ['fundId', 'date', 'kind', 'projectId', 'expenseType'],
  sum: 'money',
});
searchIndexOf(entries, { id: ['code', 'counterparty', 'summary'] });

/** Each closing and reopening. The newest says through which month the books are closed. */
export const closings = pgTable(
  'ledger_closings',
  {
    tenantId: tenantColumn(),
    id: idColumn().primaryKey(),
    no: bigint({ mode: 'number' }).generatedAlwaysAsIdentity(),
    month: text(),
    reason: text(),
    checkpointNo: integer(),
    userName: text().notNull(),
    time: instant().notNull(),
  },
  (t) => [tenantPolicy(t.tenantId), index('ledger_closings_no_idx').on(t.tenantId, t.no)],
);

export const paymentRuns = recordTable(paymentRun);
export const payeeCorrections = recordTable(payeeCorrection, (t) => [index().on(t.tenantId, t.paymentCode)]);

export const payments = pgTable(
  'payments',
  {
    tenantId: tenantColumn(),
    id: idColumn(),
    runId: uuid().notNull(),
    code: text().notNull(),
    status: text().$type<Reached<PaymentStatus>>().notNull(),
    payeeName: text().notNull(),
    bankName: text(),
    /** Encrypted. What is withheld from pay goes to none. */
    account: text(),
    money: bigint({ mode: 'number' }).notNull(),
    /** The expense that it pays alone. */
    expenseId: uuid(),
    beneficiaryId: uuid(),
    serviceRecordId: uuid(),
    /** Its expense is booked, so until it is paid its money stands in the account of what is owed. */
    isBooked: boolean().notNull().default(false),
    /** On which it was paid, though it may have bounced since. */
    date: date(),
    reason: text(),
    retryOfId: uuid(),
  },
  (t) => [
    tenantPolicy(t.tenantId),
    primaryKey({ name: 'payments_pkey', columns: [t.tenantId, t.id] }),
    tenantKey('payments_run', [t.tenantId, t.runId], paymentRuns),
    uniqueIndex('payments_code_key').on(t.tenantId, t.code),
    uniqueIndex('payments_retry_key').on(t.tenantId, t.retryOfId),
    index('payments_run_idx').on(t.tenantId, t.runId),
    index('payments_beneficiary_idx').on(t.tenantId, t.beneficiaryId),
  ],
);
export type StoredPayment = typeof payments.$inferSelect;

/** The run that pays an expense, or has paid it. Its key keeps an expense out of two. */
export const runExpenses = pgTable(
  'payment_run_expenses',
  { tenantId: tenantColumn(), expenseId: uuid().notNull(), runId: uuid().notNull() },
  (t) => [
    tenantPolicy(t.tenantId),
    primaryKey({ name: 'payment_run_expenses_pkey', columns: [t.tenantId, t.expenseId] }),
    tenantKey('payment_run_expenses_run', [t.tenantId, t.runId], paymentRuns),
    tenantKey('payment_run_expenses_expense', [t.tenantId, t.expenseId], expenses),
    index('payment_run_expenses_run_idx').on(t.tenantId, t.runId),
  ],
);

export const receiptBatches = recordTable(receiptBatch);

/** One receipt of a batch. It waits while it has no number. */
export const receipts = pgTable(
  'receipts',
  {
    tenantId: tenantColumn(),
    id: idColumn(),
    batchId: uuid().notNull(),
    code: text().notNull(),
    donorId: uuid(),
    payerName: text().notNull(),
    giftCount: integer().notNull(),
    money: bigint({ mode: 'number' }).notNull(),
    /** Of its latest gift. */
    date: date().notNull(),
    isForGoods: boolean().notNull(),
    receiptCode: text(),
    receiptNo: text(),
    receiptDate: date(),
    isVoid: boolean().notNull().default(false),
    redNo: text(),
    fileId: uuid(),
  },
  (t) => [
    tenantPolicy(t.tenantId),
    primaryKey({ name: 'receipts_pkey', columns: [t.tenantId, t.id] }),
    tenantKey('receipts_batch', [t.tenantId, t.batchId], receiptBatches),
    uniqueIndex('receipts_code_key').on(t.tenantId, t.code),
    index('receipts_batch_idx').on(t.tenantId, t.batchId),
    index('receipts_donor_idx').on(t.tenantId, t.donorId),
  ],
);

/** The gifts of the receipts that wait or stand. Its key keeps a gift from being on two. */
export const receiptGifts = pgTable(
  'receipt_gifts',
  {
    tenantId: tenantColumn(),
    donationId: uuid().notNull(),
    receiptId: uuid().notNull(),
    /** Its place on the receipt, from 1. */
    part: integer().notNull(),
    /** Less what the platform has refunded of it. */
    money: bigint({ mode: 'number' }).notNull(),
  },
  (t) => [
    tenantPolicy(t.tenantId),
    primaryKey({ name: 'receipt_gifts_pkey', columns: [t.tenantId, t.donationId] }),
    tenantKey('receipt_gifts_receipt', [t.tenantId, t.receiptId], receipts).onDelete('cascade'),
    index('receipt_gifts_receipt_idx').on(t.tenantId, t.receiptId),
  ],
);

export const agreements = recordTable(agreement, (t) => [index().on(t.tenantId, t.donorId)]);
export const agreementInstalments = recordTable(agreementInstalment);
export const agreementReports = recordTable(agreementReport);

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
