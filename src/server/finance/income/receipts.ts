import { eq, sql } from 'drizzle-orm';
import type { donation } from '@/domain/finance/donation';
import type { Values } from '@/domain/records/declaration';
import type { FieldError } from '@/domain/records/read-field';
import { formatFen } from '@/domain/values/money';
import { RECEIPT_EVENTS, receiptLife } from '@/machines/receipt/machine';
import { futureObjection, lockBooks } from '@/server/finance/books/ledger';
import { voidedReceipts } from './tables';
import { donations } from '@/server/finance/tables';
import type { Change, Context, Row, TenantContext } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { advisoryLock } from '@/server/platform/database/database';
import { builtOnceForIds } from '@/server/platform/database/prepared';
import { only } from '@/server/platform/database/rows';
import { conflict, invalidField, taken } from '@/server/platform/refusal';
import { batchesHolding, UNREFUNDED } from './receipt-queue';
import { refuseReceiptOverNet } from './returns';

// The official 捐赠票据 is printed elsewhere. Its number is recorded here, and once voided it is never used again.

type Gift = Values<typeof donation>;
type Numbered = Pick<Gift, 'receiptCode' | 'receiptNo'>;

export const numberOf = ({ receiptCode, receiptNo }: Numbered): string =>
  [receiptCode, receiptNo].filter(Boolean).join('-');

export function receiptErrors(gift: Gift): FieldError[] {
  const { receiptStatus, receiptNo, receiptDate, receiptMoney, incomeDate, totalIncomeMoney } = gift;
  if (receiptMoney && receiptMoney > (totalIncomeMoney ?? receiptMoney))
    return [{ field: 'receiptMoney', message: '票据金额不能大于捐赠的金额' }];
  if (receiptStatus === 'Issued' && !receiptNo) return [{ field: 'receiptNo', message: '已开票的捐赠须填写票据号码' }];
  return receiptDate && incomeDate && receiptDate < incomeDate
    ? [{ field: 'receiptDate', message: `开票日期不能早于到账日期 ${incomeDate}` }]
    : [];
}

/** A number that has just been entered says that the receipt was issued. */
export function completeReceipt({ before, values }: Pick<Change<typeof donation>, 'before' | 'values'>): Partial<Gift> {
  const isNew = values.receiptNo && numberOf(values) !== (before && numberOf(before));
  return isNew && values.receiptStatus === 'NotIssued' ? { receiptStatus: 'Issued' } : {};
}

export const lockReceipts = ({ tx, tenantId }: Context): Promise<void> => advisoryLock(tx, tenantId, 'receipts');

/** Beyond the table's unique key: receipts that have no code, those of voided donations, and voided receipts. */
export async function refuseUsedReceipts(context: Context, gifts: (Gift & { id?: string })[]): Promise<void> {
  const { tx } = context;
  const numbered = gifts.filter(({ receiptNo }) => receiptNo);
  if (numbered.length === 0) return;
  await lockReceipts(context);
  const numbers = numbered.map(({ receiptNo }) => receiptNo);
  const { id, code, receiptCode, receiptNo } = donations;
  const held = await tx.select({ id, code, receiptCode, receiptNo }).from(donations).where(isAnyOf(receiptNo, numbers));
  const voided = await tx.select().from(voidedReceipts).where(isAnyOf(voidedReceipts.receiptNo, numbers));
  const spoilt = new Set(voided.map(numberOf));
  const holders = new Map<string, typeof held>();
  for (const row of held) holders.set(numberOf(row), [...(holders.get(numberOf(row)) ?? []), row]);
  for (const gift of numbered) {
    const other = holders.get(numberOf(gift))?.find((row) => row.id !== gift.id);
    if (spoilt.has(numberOf(gift)) && gift.receiptStatus !== 'Voided')
      throw taken('receiptNo', `票据 ${numberOf(gift)} 已经作废，不能再用`);
    if (other) throw taken('receiptNo', `票据 ${numberOf(gift)} 已用于 ${other.code}`);
  }
}

/** A batch's receipt is issued and voided there, since it may be over other gifts too. */
export async function refuseIfInBatch(context: Context, gifts: Row<typeof donation>[]): Promise<void> {
  await lockBooks(context);
  const batches = await batchesHolding(
    context,
    gifts.map(({ id }) => id),
  );
  const held = gifts.find(({ id }) => batches.has(id));
  if (held)
    throw conflict(`${held.code} 在开票批次 ${batches.get(held.id)?.code} 里，请先在那里红冲它的票据，或把它移出`);
}

async function refuseReceiptOverRefund({ tx }: Context, id: string, gift: Gift): Promise<void> {
  const { left } = only(await tx.select({ left: UNREFUNDED }).from(donations).where(eq(donations.id, id)));
  if (left <= 0) throw conflict('这笔捐款已经由平台退还，不能开票');
  if ((gift.receiptMoney ?? gift.totalIncomeMoney ?? 0) > left)
    throw invalidField('receiptMoney', `这笔捐款退还过一部分，最多还能开票 ${formatFen(left)}。请填写票据上的金额`);
}

const OF_RECEIPT = ['receiptStatus', 'receiptCode', 'receiptNo', 'receiptMoney'] as const;

export async function checkReceipt(
  context: Context,
  { before, values, changed, authority }: Change<typeof donation>,
): Promise<void> {
  // A batch has checked its receipts as a whole.
  if (authority === 'effect' && before && (await batchesHolding(context, [before.id])).size > 0) return;
  if (
    before?.isApproved &&
    [...OF_RECEIPT, 'receiptDate' as const, 'donatorId' as const].some((name) => changed.has(name))
  )
    await refuseIfInBatch(context, [before]);
  const ahead = changed.has('receiptDate') && futureObjection(context, values.receiptDate);
  if (ahead) throw invalidField('receiptDate', `开票日期 ${ahead}`);
  const isIssued = values.receiptStatus === 'Issued';
  if (!OF_RECEIPT.some((name) => changed.has(name))) return;
  const isFixed = before?.isApproved && before.receiptStatus === 'Issued' && before.receiptNo;
  if (
    isFixed &&
    (numberOf(values) !== numberOf(before) ||
      (changed.has('receiptStatus') && !receiptLife.can(before, RECEIPT_EVENTS[values.receiptStatus])))
  )
    throw conflict(`票据 ${numberOf(before)} 已经开出。要换号或撤销，请先作废这张票据`);
  if (isFixed && isIssued && changed.has('receiptMoney'))
    throw conflict(`票据 ${numberOf(before)} 已经开出。要改金额，请先作废这张票据`);
  if (before?.auditPhase === 'Voided' && isIssued) throw conflict('这笔捐赠已作废，不能再开票');
  if (isIssued && (values.totalIncomeMoney ?? 0) < 0) throw conflict('这是一笔退还，不能开具捐赠票据');
  if (isIssued && before?.isApproved) await refuseReceiptOverRefund(context, before.id, values);
  if (isIssued && before?.isApproved) await refuseReceiptOverNet(context, { ...values, id: before.id });
  await refuseUsedReceipts(context, [{ ...values, id: before?.id }]);
}

export async function noteVoidedReceipt(
  { tx, now }: Context,
  { id, values, changed }: Change<typeof donation> & { id: string },
): Promise<void> {
  const { receiptStatus, receiptCode, receiptNo } = values;
  if (changed.has('receiptStatus') && receiptStatus === 'Voided' && receiptNo)
    await tx
      .insert(voidedReceipts)
      .values({ donationId: id, receiptCode: receiptCode ?? '', receiptNo, time: now })
      .onConflictDoNothing();
}

export const VOIDED_RECEIPTS = sql<string | null>`(
  select string_agg(concat_ws('-', nullif(receipt_code, ''), receipt_no), '、' order by time)
  from ${voidedReceipts} where donation_id = donations.id)`;

const selectVoided = builtOnceForIds((tx, isListed) =>
  tx.select({ id: donations.id, listing: VOIDED_RECEIPTS }).from(donations).where(isListed(donations.id)),
);

export async function voidedReceiptsOf({ tx }: TenantContext, rows: Row<typeof donation>[]): Promise<Partial<Gift>[]> {
  // A gift that was never edited has had no other receipt than the one that it shows.
  const ids = rows.flatMap(({ id, version, receiptStatus }) => (version > 1 || receiptStatus === 'Voided' ? [id] : []));
  const found = ids.length === 0 ? [] : await selectVoided(tx, ids);
  const byGift = new Map(found.map(({ id, listing }) => [id, listing]));
  return rows.map(({ id }) => ({ voidedReceipts: byGift.get(id) ?? null }));
}
