import { and, desc, eq, inArray, isNotNull, isNull, sql, type SQL } from 'drizzle-orm';
import { transfer } from '@/domain/finance/account';
import { CASH_SUBJECTS, type Subject } from '@/domain/finance/chart';
import { donation } from '@/domain/finance/donation';
import type { accountKinds } from '@/domain/finance/enums';
import { expense } from '@/domain/finance/expense';
import { otherIncome } from '@/domain/finance/other-income';
import { paymentRun } from '@/domain/finance/payment-run';
import { platformSettlement } from '@/domain/finance/platform';
import { refund } from '@/domain/finance/refund';
import { inventoryIn } from '@/domain/office/inventory';
import type { Declaration } from '@/domain/records/declaration';
import { allAccounts } from './all-rows';
import { groupBy } from '@/domain/values/group-by';
import { sumOf } from '@/domain/values/money';
import {
  capitalApplies,
  donations,
  entries,
  expenses,
  otherIncomes,
  paymentRuns,
  platformSettlements,
  refunds,
  transfers,
  type Entry,
} from '@/server/finance/tables';
import { inventoryIns } from '@/server/office/tables';
import type { TenantContext } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { projects } from '@/server/projects/tables';
import { bookPolicies, voucherLines, vouchers } from './tables';
import { restrictedFunds, type Source } from './write';

// What the rules need to know of an entry's record. Approval has fixed all of it, so an old entry reads as it did then.

export type Posted = Omit<Entry, 'tenantId' | 'voucherId'>;

export interface Paid {
  payeeKind: string | null;
  /** It is an instalment, or a top-up, to a partner. */
  isGrant: boolean;
  isEarlierGrant: boolean;
  isStipends: boolean;
  isForStock: boolean;
}

/** Of an expense: it paid a partner's project before the cut-over, so no application stands behind it. */
export const IS_EARLIER_GRANT: SQL<boolean> = sql`exists (select from ${projects} running
  where running.id = expenses.project_id and running.project_type = 'External' and expenses.pay_date <= running.cutover_date)`;

const SUBJECT_OF: Record<keyof typeof accountKinds, Subject> = {
  Cash: '1001',
  Bank: '1002',
  Platform: '1009',
  Investment: '1101',
  Owed: '2209',
};

/** Asks nothing of the database where there are no ids, as for most types in most postings. */
async function byId<Found extends { id: string }>(
  ids: string[],
  find: (ids: string[]) => Promise<Found[]>,
): Promise<Map<unknown, Found>> {
  return new Map(ids.length > 0 ? (await find([...new Set(ids)])).map((row) => [row.id, row]) : []);
}

const idsOf = (posted: Posted[], { service }: Declaration): string[] =>
  posted.filter((entry) => entry.service === service).map(({ sourceId }) => sourceId);

/** By the id of each of these expenses, and of each of these refunds that has one. */
export async function paidBy(
  { tx }: TenantContext,
  expenseIds: string[],
  refundIds: string[] = [],
): Promise<Map<unknown, Paid>> {
  const refunded = await byId(refundIds, (ids) =>
    tx.select({ id: refunds.id, expenseId: refunds.expenseRecordId }).from(refunds).where(isAnyOf(refunds.id, ids)),
  );
  const { payeeKind, payeesDigest, isForStock } = expenses;
  const found = await byId([...expenseIds, ...[...refunded.values()].flatMap((row) => row.expenseId ?? [])], (ids) =>
    tx
      .select({
        id: expenses.id,
        payeeKind,
        payeesDigest,
        isForStock,
        isInternal: capitalApplies.isInternal,
        isEarlierGrant: IS_EARLIER_GRANT,
      })
      .from(expenses)
      .leftJoin(capitalApplies, eq(capitalApplies.id, expenses.partnerCapitalApplyId))
      .where(isAnyOf(expenses.id, ids)),
  );
  return new Map(
    [...expenseIds, ...refundIds].flatMap((id) => {
      const row = found.get(refunded.get(id)?.expenseId ?? id);
      if (!row) return [];
      return [[id, { ...row, isGrant: row.isInternal === false, isStipends: !!row.payeesDigest }]];
    }),
  );
}

export async function grantsAreAdvances({ tx }: TenantContext): Promise<boolean> {
  const [last] = await tx.select().from(bookPolicies).orderBy(desc(bookPolicies.no)).limit(1);
  return last?.grantsAsAdvances === true;
}

/** A project keeps the method by which its first grant was booked. One that ran at the cut-over has them as cost. */
async function onAdvances(context: TenantContext, projectIds: string[]): Promise<Set<unknown>> {
  const { tx } = context;
  if (projectIds.length === 0) return new Set();
  const advanced = await tx
    .selectDistinct({ id: voucherLines.projectId })
    .from(voucherLines)
    .innerJoin(vouchers, eq(vouchers.id, voucherLines.voucherId))
    .where(
      and(
        eq(voucherLines.subject, '1141'),
        isAnyOf(voucherLines.projectId, projectIds),
        inArray(vouchers.service, [expense.service, paymentRun.service]),
      ),
    );
  if (!(await grantsAreAdvances(context))) return new Set(advanced.map(({ id }) => id));
  const paid = await tx
    .selectDistinct({ id: entries.projectId })
    .from(entries)
    .innerJoin(expenses, eq(expenses.id, entries.sourceId))
    .where(and(isAnyOf(entries.projectId, projectIds), isNotNull(expenses.partnerCapitalApplyId)));
  const fresh = await tx
    .select({ id: projects.id })
    .from(projects)
    .where(and(isAnyOf(projects.id, projectIds), isNull(projects.cutoverDate)));
  return new Set([...advanced, ...fresh.filter(({ id }) => !paid.some((row) => row.id === id))].map(({ id }) => id));
}

export interface Facts {
  subjectOf: (accountId: string | null) => Subject;
  restricted: Set<unknown>;
  incomes: Map<unknown, Pick<typeof otherIncomes.$inferSelect, 'incomeCategory'>>;
  transfers: Map<unknown, Record<'fromAccountId' | 'toAccountId', string | null>>;
  goodsIn: Map<unknown, Pick<typeof inventoryIns.$inferSelect, 'source' | 'donationId' | 'expenseRecordId'>>;
  paid: Map<unknown, Paid>;
  /** The projects whose grants are advances. */
  advancing: Set<unknown>;
  /** Whether an entry is negative on its side. One that takes a reversal back is not. */
  isRed: (entry: Posted) => boolean;
  /** What a correction of a closed year adds to cash, its entries taken together. Taken back, it keeps its sign. */
  cashCorrectedBy: (entry: Posted) => number;
  /** The settlement or the run that an entry is part of. */
  headOf: (entry: Posted) => Source | undefined;
}

const correctionOf = ({ sourceId, date, postedAt }: Posted): string => `${sourceId} ${date} ${postedAt.getTime()}`;

/** The entries that undo a reversal on its own day, to post it on an earlier one. */
async function takingBackAmong({ tx }: TenantContext, posted: Posted[]): Promise<Set<Posted>> {
  const undone = await byId(
    posted.flatMap(({ reversesId }) => reversesId ?? []),
    (ids) =>
      tx
        .select({ id: entries.id, date: entries.date })
        .from(entries)
        .where(and(isAnyOf(entries.id, ids), isNotNull(entries.reversesId))),
  );
  return new Set(posted.filter(({ reversesId, date }) => undone.get(reversesId)?.date === date));
}

/** The gifts of one posting are all of one settlement or of none, so there the first speaks for the rest. */
export async function factsOf(context: TenantContext, posted: Posted[], isOnePosting: boolean): Promise<Facts> {
  const { tx } = context;
  const accounts = await allAccounts(context);
  const held = new Map<unknown, Subject>(accounts.map(({ id, kind }) => [id, SUBJECT_OF[kind]]));
  const moves = await byId(idsOf(posted, transfer), (ids) =>
    tx.select().from(transfers).where(isAnyOf(transfers.id, ids)),
  );
  const giftIds = idsOf(posted, donation);
  const gifts = await byId(isOnePosting ? giftIds.slice(0, 1) : giftIds, (ids) =>
    tx
      .select({ id: donations.id, settlementId: donations.settlementId })
      .from(donations)
      .where(and(isAnyOf(donations.id, ids), isNotNull(donations.settlementId))),
  );
  const parts = [...gifts.values(), ...moves.values()].flatMap(({ settlementId }) => settlementId ?? []);
  const settled = await byId([...parts, ...idsOf(posted, platformSettlement)], (ids) =>
    tx
      .select({ id: platformSettlements.id, code: platformSettlements.code })
      .from(platformSettlements)
      .where(isAnyOf(platformSettlements.id, ids)),
  );
  const runs = await byId(
    [...posted.flatMap(({ movementId }) => movementId ?? []), ...idsOf(posted, paymentRun)],
    (ids) =>
      tx.select({ id: paymentRuns.id, code: paymentRuns.code }).from(paymentRuns).where(isAnyOf(paymentRuns.id, ids)),
  );
  const paid = await paidBy(context, idsOf(posted, expense), idsOf(posted, refund));
  const granted = posted.flatMap(({ sourceId, projectId }) => (paid.get(sourceId)?.isGrant && projectId) || []);
  const subjectOf: Facts['subjectOf'] = (accountId) => held.get(accountId) ?? '1201';
  const corrections = groupBy(
    posted.filter(({ isPriorYear, accountId }) => isPriorYear && CASH_SUBJECTS.includes(subjectOf(accountId))),
    correctionOf,
  );
  const takingBack = await takingBackAmong(context, posted);
  const daysLeft = new Set([...takingBack].map(({ date }) => date));
  return {
    subjectOf,
    isRed: (entry) => entry.reversesId !== null && !takingBack.has(entry),
    cashCorrectedBy: (entry) => sumOf(corrections.get(correctionOf(entry)) ?? []) * (daysLeft.has(entry.date) ? -1 : 1),
    restricted: posted.some(({ kind }) => kind === 'Opening' || kind === 'Stocking' || kind === 'Release')
      ? await restrictedFunds(context)
      : new Set(),
    incomes: await byId(idsOf(posted, otherIncome), (ids) =>
      tx
        .select({ id: otherIncomes.id, incomeCategory: otherIncomes.incomeCategory })
        .from(otherIncomes)
        .where(isAnyOf(otherIncomes.id, ids)),
    ),
    transfers: moves,
    goodsIn: await byId(idsOf(posted, inventoryIn), (ids) =>
      tx.select().from(inventoryIns).where(isAnyOf(inventoryIns.id, ids)),
    ),
    paid,
    advancing: await onAdvances(context, granted),
    headOf({ kind, sourceId, movementId }) {
      const gift = gifts.get(isOnePosting && kind === 'Donation' ? giftIds[0] : sourceId);
      const bill = settled.get((gift ?? moves.get(sourceId))?.settlementId ?? sourceId);
      const [{ service }, head] = bill
        ? [platformSettlement, bill]
        : [paymentRun, runs.get(sourceId) ?? runs.get(movementId)];
      return head && { service, sourceId: head.id, code: head.code };
    },
  };
}
