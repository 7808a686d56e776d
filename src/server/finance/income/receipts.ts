import { asc } from 'drizzle-orm';
import type { donation } from '@/domain/finance/donation';
import type { Values } from '@/domain/records/declaration';
import type { FieldError } from '@/domain/records/read-field';
import { RECEIPT_EVENTS, receiptLife } from '@/machines/receipt/machine';
import { futureObjection } from '@/server/finance/books/ledger';
import { donations, voidedReceipts } from '@/server/finance/tables';
import type { Change, Context, Row, TenantContext } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { advisoryLock } from '@/server/platform/database/database';
import { conflict, invalidField, taken } from '@/server/platform/refusal';
import { refuseReceiptOverNet } from './returns';

// The official 捐赠票据 is printed elsewhere. Its number is recorded here, and once voided it is never used again.

type Gift = Values<typeof donation>;
type Numbered = Pick<Gift, 'receiptCode' | 'receiptNo'>;

const numberOf = ({ receiptCode, receiptNo }: Numbered): string => [receiptCode, receiptNo].filter(Boolean).join('-');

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

/** Beyond the table's unique key: receipts that have no code, those of voided donations, and voided receipts. */
export async function refuseUsedReceipts({ tx, tenantId }: Context, gifts: (Gift & { id?: string })[]): Promise<void> {
  const numbered = gifts.filter(({ receiptNo }) => receiptNo);
  if (numbered.length === 0) return;
  await advisoryLock(tx, tenantId, 'receipts');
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

export async function checkReceipt(
  context: Context,
  { before, values, changed }: Change<typeof donation>,
): Promise<void> {
  const ahead = changed.has('receiptDate') && futureObjection(context, values.receiptDate);
  if (ahead) throw invalidField('receiptDate', `开票日期 ${ahead}`);
  const isIssued = values.receiptStatus === 'Issued';
  if (!(['receiptStatus', 'receiptCode', 'receiptNo', 'receiptMoney'] as const).some((name) => changed.has(name)))
    return;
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

export async function voidedReceiptsOf({ tx }: TenantContext, rows: Row<typeof donation>[]): Promise<Partial<Gift>[]> {
  // A gift that was never edited has had no other receipt than the one that it shows.
  const ids = rows.flatMap(({ id, version, receiptStatus }) => (version > 1 || receiptStatus === 'Voided' ? [id] : []));
  const voided =
    ids.length === 0
      ? []
      : await tx
          .select()
          .from(voidedReceipts)
          .where(isAnyOf(voidedReceipts.donationId, ids))
          .orderBy(asc(voidedReceipts.time));
  return rows.map(({ id }) => ({
    voidedReceipts:
      voided
        .filter(({ donationId }) => donationId === id)
        .map(numberOf)
        .join('、') || null,
  }));
}
