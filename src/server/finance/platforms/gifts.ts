import { and, asc, eq, gt, inArray, lt, ne, sql } from 'drizzle-orm';
import { alias } from 'drizzle-orm/pg-core';
import { donation } from '@/domain/finance/donation';
import type { platformSettlement } from '@/domain/finance/platform';
import type { AccountRow } from '@/server/finance/books/accounts';
import { LIVE } from '@/server/finance/books/budget';
import { reverse, type NewEntry } from '@/server/finance/books/ledger';
import { donationType } from '@/server/finance/income/donations';
import { postIncome } from '@/server/finance/income/income';
import { IS_IN_BATCH } from '@/server/finance/income/receipt-queue';
import { refuseIfReturned } from '@/server/finance/income/returns';
import { donations } from '@/server/finance/tables';
import { insertCovered, voidCovered } from '@/server/platform/approval/by-effect';
import type { Context, Row } from '@/server/platform/context';
import { isAnyOf, newId } from '@/server/platform/database/columns';
import { chunksOf } from '@/server/platform/paced';
import { loadRows } from '@/server/platform/records/read';
import { conflict } from '@/server/platform/refusal';
import type { BillRow } from './bill';
import { joinDonors, lateGiftObjection, refuseIfGiftWaits } from './early-refunds';
import { dropUnusedDonors, fileGivers, NAMELESS } from './givers';
import { earlyRefundsOf, excessRefunds, refundedSerials } from './overlap';
import { PER_PART } from './waiting';

// A settlement's gifts are donations like any other, each with its entry. Only their approval and seal are the settlement's.

type Settlement = Row<typeof platformSettlement>;
type Whose = Pick<
  Row<typeof donation>,
  'donatorId' | 'donatorName' | 'capitalProperty' | 'fundId' | 'agreementNo' | 'usableFromDate'
>;

const hasReceipt = sql<boolean>`(donations.receipt_status = 'Issued' or ${IS_IN_BATCH})`;

/** The earlier gifts that these rows refund, by serial. One with a receipt cannot be refunded. */
async function refundedBy(context: Context, { accountNo }: AccountRow, rows: BillRow[]): Promise<Map<unknown, Whose>> {
  const [excess] = await excessRefunds(context, accountNo, rows);
  if (excess) throw conflict(excess.message);
  const { bankSerialNo, code, donatorId, donatorName, capitalProperty, fundId, agreementNo, usableFromDate } =
    donations;
  const whose = { donatorName, donatorId, capitalProperty, fundId, agreementNo, usableFromDate };
  const found = await context.tx
    .select({ bankSerialNo, code, hasReceipt, whose })
    .from(donations)
    .where(
      and(
        isAnyOf(bankSerialNo, refundedSerials(rows)),
        eq(donations.bankAccount, accountNo),
        eq(donations.isApproved, true),
        gt(donations.totalIncomeMoney, 0),
      ),
    );
  const receipted = found.find((gift) => gift.hasReceipt);
  if (receipted)
    throw conflict(`账单里有 ${receipted.code} 的退款，而它已经开票或正在开票。请先红冲票据，或把它移出开票批次`);
  return new Map(found.map((gift) => [gift.bankSerialNo, gift.whose]));
}

export async function refuseUnfitRefunds(context: Context, account: AccountRow, rows: BillRow[]): Promise<void> {
  await refundedBy(context, account, rows);
}

/** A refund goes back to its gift's donor, out of its gift's fund and agreement. Returns the entries that lowered a fund. */
export async function bookGifts(
  context: Context,
  settlement: Settlement,
  account: AccountRow,
  rows: BillRow[],
): Promise<NewEntry[]> {
  const { id: settlementId, fundId, creatorUserId: handlerUserId } = settlement;
  const purpose = { fundId, capitalProperty: fundId ? 'Finite' : 'NonFinite' } as const;
  await refuseIfGiftWaits(context, settlementId, account, rows);
  const early = await earlyRefundsOf(context, account.accountNo, rows);
  const objection = early.length > 0 && (await lateGiftObjection(context, account, fundId, rows));
  if (objection) throw conflict(objection);
  const earlyDonors = new Map<unknown, string | null>(early.map((refund) => [refund.bankSerialNo, refund.donatorId]));
  const owners = await refundedBy(context, account, rows);
  const given = new Set(rows.flatMap(({ money, serialNo }) => (money > 0 && serialNo ? [serialNo] : [])));
  const followsGift = ({ money, serialNo = '' }: BillRow): boolean =>
    money < 0 && (owners.has(serialNo) || given.has(serialNo));
  const own = rows.filter((row) => row.money !== 0 && !followsGift(row));
  const donorIds = await fileGivers(context, own);
  const ownerOf = (index: number): Whose => ({
    ...purpose,
    agreementNo: null,
    usableFromDate: null,
    donatorId: donorIds[index] ?? earlyDonors.get(own[index]?.serialNo) ?? null,
    donatorName: own[index]?.name ?? NAMELESS,
  });
  const refunds = rows.filter(followsGift);
  const refunded = new Set([...refunds.map(({ serialNo }) => serialNo), ...earlyDonors.keys()]);
  for (const [index, { serialNo }] of own.entries()) if (refunded.has(serialNo)) owners.set(serialNo, ownerOf(index));

  const lowering: NewEntry[] = [];
  for (const part of chunksOf(context, '入账', [...[...own, ...refunds].entries()], PER_PART)) {
    const values = part.map(([index, row]) => ({
      ...(index < own.length ? ownerOf(index) : owners.get(row.serialNo)),
      id: newId(),
      settlementId,
      handlerUserId,
      bankAccount: account.accountNo,
      incomeDate: row.date,
      totalIncomeMoney: row.money,
      bankSerialNo: row.serialNo ?? null,
      wantsReceipt: row.wantsReceipt === true,
      isAnonymous: row.isAnonymous === true,
      remark: row.message ?? null,
    }));
    const posted = await postIncome(context, donation, await insertCovered(context, donationType, values), (gift) => ({
      kind: 'Donation',
      counterparty: gift.donatorName,
      summary: settlement.campaign,
    }));
    lowering.push(...posted.filter(({ money }) => money < 0));
  }
  await joinDonors(context, early, ({ bankSerialNo }) => owners.get(bankSerialNo));
  return lowering;
}

async function refuseIfBuiltOn({ tx }: Context, settlementId: string): Promise<void> {
  const isOwn = eq(donations.settlementId, settlementId);
  const [receipted] = await tx.select({ code: donations.code }).from(donations).where(and(isOwn, hasReceipt)).limit(1);
  if (receipted) throw conflict(`${receipted.code} 已经开票或正在开票。请先红冲票据，或把它移出开票批次`);
  const later = alias(donations, 'later');
  const isItsRefund = and(eq(later.bankSerialNo, donations.bankSerialNo), eq(later.bankAccount, donations.bankAccount));
  const [refund] = await tx
    .select({ code: later.code })
    .from(later)
    .innerJoin(donations, and(isItsRefund, isOwn, gt(donations.totalIncomeMoney, 0)))
    .where(and(lt(later.totalIncomeMoney, 0), eq(later.isApproved, true), ne(later.settlementId, settlementId)))
    .limit(1);
  if (refund) throw conflict(`其中有捐赠后来退了款（${refund.code}），请先作废那张结算`);
}

/** Returns an entry for each fund that it lowered. */
export async function unbookGifts(context: Context, settlementId: string): Promise<NewEntry[]> {
  const { tx } = context;
  await refuseIfBuiltOn(context, settlementId);
  const isOwn = eq(donations.settlementId, settlementId);
  const lowering = new Map<unknown, NewEntry>();
  const gifts = await tx.select({ id: donations.id }).from(donations).where(isOwn).orderBy(asc(donations.id));
  for (const part of chunksOf(context, '冲销', gifts, PER_PART)) {
    await voidCovered(context, donationType, part);
    for (const entry of await reverse(context, part)) if (entry.money < 0) lowering.set(entry.fundId, entry);
  }
  const returners = tx
    .select({ id: donations.donatorId })
    .from(donations)
    .where(and(lt(donations.totalIncomeMoney, 0), inArray(donations.auditPhase, LIVE)));
  const ofReturners = await tx
    .select({ id: donations.id })
    .from(donations)
    .where(and(isOwn, inArray(donations.donatorId, returners)));
  await refuseIfReturned(
    context,
    await loadRows(
      context,
      donationType,
      ofReturners.map(({ id }) => id),
    ),
  );
  const givers = await tx.selectDistinct({ id: donations.donatorId }).from(donations).where(isOwn);
  await dropUnusedDonors(
    context,
    givers.flatMap(({ id }) => id ?? []),
  );
  return [...lowering.values()];
}
