import { and, eq, inArray, not, sql } from 'drizzle-orm';
import { receiptLife } from '@/machines/receipt/machine';
import { donationType } from '@/server/finance/income/donations';
import { voidedReceipts } from '@/server/finance/income/tables';
import { donations, receiptGifts, receipts } from '@/server/finance/tables';
import type { Context } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { derivedRows } from '@/server/platform/records/derived-rows';
import { stateAfter } from '@/server/platform/records/lifecycle';
import { records } from '@/server/platform/writing/records';
import type { StoredReceipt } from './batches';

// What a batch's receipts write on their gifts.

/** A settlement's gift gets a seal only when somebody first edits it. Until then no log has to follow it. */
export const HAS_OWN_SEAL = sql<boolean>`(donations.settlement_id is null or donations.version > 1)`;

const ISSUED = stateAfter(receiptLife, { receiptStatus: 'NotIssued', isApproved: true }, 'Issue', '');
const VOIDED = stateAfter(receiptLife, { receiptStatus: 'Issued', isApproved: true }, 'Void', '');

const onAnyOf = ({ tx }: Context, ids: string[]) =>
  inArray(
    donations.id,
    tx.select({ id: receiptGifts.donationId }).from(receiptGifts).where(isAnyOf(receiptGifts.receiptId, ids)),
  );

function sealedGiftsOf({ tx }: Context, ids: string[]) {
  return tx
    .select({
      id: donations.id,
      given: donations.totalIncomeMoney,
      money: receiptGifts.money,
      part: receiptGifts.part,
      receipt: receipts,
    })
    .from(receiptGifts)
    .innerJoin(donations, and(eq(donations.id, receiptGifts.donationId), HAS_OWN_SEAL))
    .innerJoin(receipts, eq(receipts.id, receiptGifts.receiptId))
    .where(isAnyOf(receiptGifts.receiptId, ids))
    .orderBy(donations.id);
}

type Issued = Pick<StoredReceipt, 'id' | 'receiptCode' | 'receiptNo' | 'receiptDate'>;

export async function issue(context: Context, issued: Issued[]): Promise<void> {
  const { tx } = context;
  const ids = issued.map(({ id }) => id);
  await tx.execute(sql`
    update ${receipts} set receipt_code = given."receiptCode", receipt_no = given."receiptNo", receipt_date = given."receiptDate"
    from json_to_recordset(${JSON.stringify(issued)}) as given (id uuid, "receiptCode" text, "receiptNo" text, "receiptDate" date)
    where receipts.id = given.id`);
  const ofItsReceipt = (value: string) =>
    sql`(select ${sql.raw(value)} from receipt_gifts held join receipts own on own.id = held.receipt_id where held.donation_id = donations.id)`;
  // Each gift of a shared receipt takes a part of its own, so that the number's unique key lets them all in.
  const receiptPart = ofItsReceipt('case when own.gift_count > 1 then held.part else 0 end');
  await derivedRows(context, donations).set(and(onAnyOf(context, ids), not(HAS_OWN_SEAL)), {
    receiptStatus: ISSUED,
    receiptPart,
    receiptCode: ofItsReceipt('own.receipt_code'),
    receiptNo: ofItsReceipt('own.receipt_no'),
    receiptDate: ofItsReceipt('own.receipt_date'),
    receiptMoney: ofItsReceipt('nullif(held.money, donations.total_income_money)'),
  });
  for (const { id, given, money, part, receipt } of await sealedGiftsOf(context, ids)) {
    const { receiptCode, receiptNo, receiptDate, giftCount, code } = receipt;
    const values = { receiptCode, receiptNo, receiptDate, receiptMoney: money === given ? null : money };
    await records(context, donationType, 'effect').amend(
      id,
      { ...values, receiptStatus: ISSUED, receiptPart: giftCount > 1 ? part : 0 },
      `随 ${code} 开出`,
    );
  }
}

/** Their numbers are never used again, and their gifts go back to the queue. */
export async function voidReceipts(context: Context, voided: Pick<StoredReceipt, 'id' | 'redNo'>[]): Promise<void> {
  const { tx, now } = context;
  const ids = voided.map(({ id }) => id);
  for (const { id, redNo } of voided) await tx.update(receipts).set({ isVoid: true, redNo }).where(eq(receipts.id, id));
  await tx.execute(sql`
    insert into ${voidedReceipts} (receipt_code, receipt_no, donation_id, time)
    select distinct on (own.id) coalesce(own.receipt_code, ''), own.receipt_no, held.donation_id, ${now.toISOString()}::timestamptz
    from receipts own join receipt_gifts held on held.receipt_id = own.id where own.id = any(${sql.param(ids)}::uuid[])
    on conflict do nothing`);
  await derivedRows(context, donations).set(and(onAnyOf(context, ids), not(HAS_OWN_SEAL)), { receiptStatus: VOIDED });
  for (const { id, receipt } of await sealedGiftsOf(context, ids))
    await records(context, donationType, 'effect').amend(id, { receiptStatus: VOIDED }, `随 ${receipt.code} 红冲`);
  await tx.delete(receiptGifts).where(isAnyOf(receiptGifts.receiptId, ids));
}
