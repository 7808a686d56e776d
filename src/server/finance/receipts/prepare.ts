import { and, asc, gte, lte, sql } from 'drizzle-orm';
import { donation } from '@/domain/finance/donation';
import type { NewBatch } from '@/domain/finance/receipt-calls';
import { ERASED_NAME } from '@/domain/records/erasure';
import { chinaDate } from '@/domain/values/dates';
import { sumOf } from '@/domain/values/money';
import { lockBooks } from '@/server/finance/books/ledger';
import { AWAITS_RECEIPT, UNREFUNDED } from '@/server/finance/income/receipt-queue';
import { donations, receiptGifts, receipts } from '@/server/finance/tables';
import type { Context } from '@/server/platform/context';
import { isAnyOf, newId } from '@/server/platform/database/columns';
import { insertMany, only } from '@/server/platform/database/rows';
import { conflict, forbidden, invalidField } from '@/server/platform/refusal';
import { records } from '@/server/platform/writing/records';
import { lockBatch, receiptBatchType, recount } from './batches';
import { HAS_OWN_SEAL } from './gift-writes';

export const MOST_RECEIPTS = 5000;
/** Each gift with a seal of its own is amended on its own, and the rest in one statement. */
const [MOST_SEALED, MOST_GIFTS] = [1000, 200_000];
const POOLED = '爱心人士';

/**
 * Such a donor's receipts must add up to what is left, which only a person can share out. A return under review may
 * have only a name.
 */
const HAS_LOOSE_RETURN = sql<boolean>`coalesce(donations.donator_id in (
  select donator_id from donations back where total_income_money < 0 and audit_status in ('Pending', 'Approved')
    and (settlement_id is null or bank_serial_no is null)) or donations.donator_name in (
  select donator_name from donations back where total_income_money < 0 and audit_status = 'Pending'
    and donator_id is null), false)`;

function giftsFor({ tx }: Context, { donationIds, scope, startDate, endDate }: NewBatch) {
  const { id, code, donatorId, donatorName, incomeDate, incomeType, wantsReceipt } = donations;
  const inQueue = and(
    AWAITS_RECEIPT,
    sql`not ${HAS_LOOSE_RETURN}`,
    scope === 'All' ? undefined : wantsReceipt,
    startDate ? gte(incomeDate, startDate) : undefined,
    endDate ? lte(incomeDate, endDate) : undefined,
  );
  const facts = { awaits: sql<boolean>`${AWAITS_RECEIPT}`, hasReturn: HAS_LOOSE_RETURN, isSealed: HAS_OWN_SEAL };
  return tx
    .select({ id, code, donatorId, donatorName, incomeDate, incomeType, wantsReceipt, money: UNREFUNDED, ...facts })
    .from(donations)
    .where(donationIds ? isAnyOf(id, donationIds) : inQueue)
    .orderBy(asc(incomeDate), asc(id))
    .limit(MOST_GIFTS);
}
type Gift = Awaited<ReturnType<typeof giftsFor>>[number];

function refuseUnfit(gifts: Gift[], ids: string[]): void {
  if (gifts.length < new Set(ids).size) throw invalidField('donationIds', '所选的捐赠有的已被删除，请刷新后重选');
  const refuse = (why: string, isUnfit: (gift: Gift) => boolean): void => {
    const codes = gifts.filter(isUnfit).map(({ code }) => code);
    if (codes.length > 0)
      throw conflict(`${codes.slice(0, 5).join('、')}${codes.length > 5 ? ` 等 ${codes.length} 笔` : ' '}${why}`);
  };
  refuse('不能开票：还没有通过、已经开票或放弃、在别的批次里，或已退还', ({ awaits }) => !awaits);
  refuse('的捐赠人有退还，请在捐赠记录上逐笔登记票据', ({ hasReturn }) => hasReturn);
}

/** Gifts of different years never share a receipt, which is deducted in one. */
function groupOf(gift: Gift, { isPerDonor, pooledUpTo }: NewBatch): [key: string, isPooled: boolean] {
  const { id, donatorId, donatorName, incomeDate, incomeType, wantsReceipt, money } = gift;
  const year = incomeDate?.slice(0, 4);
  if (incomeType === 'Material') return [id, false];
  const isSmall = typeof pooledUpTo === 'number' && !wantsReceipt && (!donatorId || money <= pooledUpTo);
  if (isSmall || donatorName === ERASED_NAME) return [`${year}`, true];
  return [isPerDonor && donatorId ? `${year} ${donatorId} ${donatorName}` : id, false];
}

export async function prepareBatch(context: Context, input: NewBatch): Promise<string> {
  const { tx, now, caller } = context;
  if (!caller.permissions.has(donation.permission)) throw forbidden('您没有查看捐赠收入的权限');
  await lockBooks(context);
  const gifts = await giftsFor(context, input);
  if (input.donationIds) refuseUnfit(gifts, input.donationIds);
  if (gifts.length === 0) throw conflict('这个范围里没有可以批量开票的捐赠。捐赠人有退还的，请在捐赠记录上逐笔登记');

  const groups = new Map<string, { isPooled: boolean; own: Gift[] }>();
  let sealed = 0;
  for (const gift of gifts) {
    const [key, isPooled] = groupOf(gift, input);
    const isFull = (gift.isSealed && sealed === MOST_SEALED) || (!groups.has(key) && groups.size === MOST_RECEIPTS);
    if (isFull && input.donationIds)
      throw invalidField(
        'donationIds',
        `一批最多 ${MOST_RECEIPTS} 张票据，平台结算以外的捐赠最多 ${MOST_SEALED} 笔，请分批`,
      );
    if (isFull) continue;
    sealed += Number(gift.isSealed);
    if (groups.get(key)?.own.push(gift) === undefined) groups.set(key, { isPooled, own: [gift] });
  }
  const { id: batchId, code } = await records(context, receiptBatchType).create({
    caption: `${chinaDate(now)} 的开票`,
  });
  const made = [...groups.values()].map(({ isPooled, own }, index) => ({
    own,
    receipt: {
      id: newId(),
      batchId,
      code: `${code}-${String(index + 1).padStart(4, '0')}`,
      donorId: isPooled ? null : only(own).donatorId,
      payerName: isPooled ? POOLED : (only(own).donatorName ?? ''),
      giftCount: own.length,
      money: sumOf(own),
      date: own.at(-1)?.incomeDate ?? '',
      isForGoods: only(own).incomeType === 'Material',
    },
  }));
  await insertMany(
    tx,
    receipts,
    made.map(({ receipt }) => receipt),
  );
  await insertMany(
    tx,
    receiptGifts,
    made.flatMap(({ own, receipt }) =>
      own.map(({ id, money }, index) => ({ donationId: id, receiptId: receipt.id, part: index + 1, money })),
    ),
  );
  await recount(context, await lockBatch(context, batchId));
  return batchId;
}
