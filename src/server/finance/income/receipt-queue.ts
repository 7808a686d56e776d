import { eq, sql, type SQL } from 'drizzle-orm';
import { receiptBatches, receiptGifts, receipts } from '@/server/finance/tables';
import type { TenantContext } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';

// Which gifts can get a receipt. Tables are spelt out, since drizzle drops their names in a query without joins.

export const IS_IN_BATCH: SQL<boolean> = sql`exists (select from receipt_gifts held where held.donation_id = donations.id)`;

/** A platform's refund has the serial of its gift. */
export const UNREFUNDED: SQL<number> = sql`(donations.total_income_money + coalesce((
  select sum(back.total_income_money) from donations back
  where back.bank_serial_no = donations.bank_serial_no and back.bank_account = donations.bank_account
    and back.total_income_money < 0 and back.is_approved and back.settlement_id is not null), 0))`.mapWith(Number);

export const AWAITS_RECEIPT: SQL = sql`(donations.is_approved and donations.receipt_status in ('NotIssued', 'Voided')
  and donations.total_income_money > 0 and not ${IS_IN_BATCH} and ${UNREFUNDED} > 0)`;

/** The batch that holds each of these gifts, by the gift's id. */
export async function batchesHolding(
  { tx }: TenantContext,
  ids: string[],
): Promise<Map<string, { id: string; code: string | null }>> {
  if (ids.length === 0) return new Map();
  const found = await tx
    .select({ giftId: receiptGifts.donationId, id: receiptBatches.id, code: receiptBatches.code })
    .from(receiptGifts)
    .innerJoin(receipts, eq(receipts.id, receiptGifts.receiptId))
    .innerJoin(receiptBatches, eq(receiptBatches.id, receipts.batchId))
    .where(isAnyOf(receiptGifts.donationId, ids));
  return new Map(found.map(({ giftId, ...batch }) => [giftId, batch]));
}
