import { and, eq, gt, inArray, lt, ne, notInArray } from 'drizzle-orm';
import { alias } from 'drizzle-orm/pg-core';
import type { AccountRow } from '@/server/finance/books/accounts';
import { LIVE } from '@/server/finance/books/budget';
import { donationType } from '@/server/finance/income/donations';
import { donations, platformSettlements } from '@/server/finance/tables';
import type { Context } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { derivedRows } from '@/server/platform/records/derived-rows';
import { conflict } from '@/server/platform/refusal';
import { records } from '@/server/platform/writing/records';
import type { BillRow } from './bill';
import { dropUnusedDonors } from './givers';
import { earlyRefundsOf, giftKeyOf, refundedSerials } from './overlap';
import { billRows } from './tables';

// Bills come in any order, but a booked refund keeps its fund. So it waits for its gift, and a late gift has to fit it.

export type Refund = typeof donations.$inferSelect;

export async function refuseIfGiftWaits(
  { tx }: Context,
  settlementId: string,
  account: AccountRow,
  rows: BillRow[],
): Promise<void> {
  const serials = refundedSerials(rows);
  if (serials.length === 0) return;
  const [entered] = await tx
    .select({ code: donations.code })
    .from(donations)
    .where(
      and(
        isAnyOf(donations.bankSerialNo, serials),
        eq(donations.bankAccount, account.accountNo),
        inArray(donations.auditPhase, LIVE),
        eq(donations.isApproved, false),
        gt(donations.totalIncomeMoney, 0),
      ),
    )
    .limit(1);
  if (entered) throw conflict(`账单里有 ${entered.code} 的退款，而这笔捐赠还在审批中。请先办结它，再通过这张结算`);
  const [other] = await tx
    .select({ code: platformSettlements.code })
    .from(billRows)
    .innerJoin(platformSettlements, eq(platformSettlements.id, billRows.settlementId))
    .where(
      and(
        isAnyOf(billRows.key, serials.map(giftKeyOf)),
        gt(billRows.money, 0),
        eq(platformSettlements.accountId, account.id),
        ne(platformSettlements.id, settlementId),
        notInArray(platformSettlements.auditPhase, ['Approved', 'Rejected', 'Voided']),
      ),
    )
    .limit(1);
  if (other)
    throw conflict(
      `账单里有一笔退款，它的捐赠在还没有通过的 ${other.code} 里。请先通过或删除那张结算；两张互有对方的退款的，请都删除，再按日期先后导入`,
    );
}

/** A settlement is voided only after those that refund its gifts, so in a ring none could be. */
async function closesRing({ tx }: Context, accountNo: string, rows: BillRow[], early: Refund[]): Promise<boolean> {
  const isGift = and(eq(donations.bankAccount, accountNo), donations.isApproved, gt(donations.totalIncomeMoney, 0));
  const refunded = await tx
    .selectDistinct({ id: donations.settlementId })
    .from(donations)
    .where(and(isGift, isAnyOf(donations.bankSerialNo, refundedSerials(rows))));
  const later = alias(donations, 'later');
  const isItsRefund = and(eq(later.bankSerialNo, donations.bankSerialNo), eq(later.bankAccount, accountNo));
  // The loop also visits what it adds.
  const reached = new Set(early.flatMap(({ settlementId }) => settlementId ?? []));
  for (const settlementId of refunded.length > 0 ? reached : []) {
    if (refunded.some(({ id }) => id === settlementId)) return true;
    const next = await tx
      .selectDistinct({ id: later.settlementId })
      .from(later)
      .innerJoin(donations, and(isItsRefund, isGift, eq(donations.settlementId, settlementId)))
      .where(and(lt(later.totalIncomeMoney, 0), later.isApproved));
    for (const { id } of next) if (id) reached.add(id);
  }
  return false;
}

/** Why these gifts cannot be booked to this fund, now that refunds of theirs are. */
export async function lateGiftObjection(
  context: Context,
  { accountNo }: AccountRow,
  fundId: string | null,
  rows: BillRow[],
): Promise<string | undefined> {
  const early = await earlyRefundsOf(context, accountNo, rows);
  const [first, misplaced] = [early[0], early.find((refund) => refund.fundId !== fundId)];
  if (!first || !(misplaced || (await closesRing(context, accountNo, rows, early)))) return undefined;
  const { bankSerialNo, settlementId } = misplaced ?? first;
  const [holder] = await context.tx
    .select({ code: platformSettlements.code })
    .from(platformSettlements)
    .where(eq(platformSettlements.id, settlementId ?? ''));
  const cause = misplaced ? '记入的用途与这份账单的不同' : '而这份账单里又有此后的捐赠的退款';
  return `订单 ${bankSerialNo} 的退款已由 ${holder?.code} 先入账，${cause}。请先作废那张结算，再按日期先后导入`;
}

/** Files each refund under its gift's donor and agreement. */
export async function joinDonors(
  context: Context,
  early: Refund[],
  giftOf: (refund: Refund) => Pick<Refund, 'donatorId' | 'agreementNo'> | undefined,
): Promise<void> {
  const formerIds: string[] = [];
  for (const refund of early) {
    const { donatorId, agreementNo = null } = giftOf(refund) ?? {};
    if (!donatorId || (donatorId === refund.donatorId && agreementNo === refund.agreementNo)) continue;
    const whose = { donatorId, agreementNo };
    if (refund.donatorId) formerIds.push(refund.donatorId);
    // One that somebody has edited has a seal of its own.
    if (refund.version > 1) await records(context, donationType, 'effect').amend(refund.id, whose, '随原捐赠归档');
    else await derivedRows(context, donations).set(eq(donations.id, refund.id), whose);
  }
  if (formerIds.length > 0) await dropUnusedDonors(context, formerIds);
}
