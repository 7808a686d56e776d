import { and, eq, inArray, isNull, not, sql } from 'drizzle-orm';
import { donation } from '@/domain/finance/donation';
import { receiptBatch } from '@/domain/finance/receipt-batch';
import { receiptBatchLife } from '@/machines/receipt/batch';
import { lockBooks, total } from '@/server/finance/books/ledger';
import { receiptBatches, receiptGifts, receipts } from '@/server/finance/tables';
import { recordType, type Context, type Row } from '@/server/platform/context';
import { only } from '@/server/platform/database/rows';
import { announceChange } from '@/server/platform/records/history';
import { stateAfter } from '@/server/platform/records/lifecycle';
import { conflict, notFound } from '@/server/platform/refusal';
import { records } from '@/server/platform/writing/records';

export type Batch = Row<typeof receiptBatch>;
export type StoredReceipt = typeof receipts.$inferSelect;

const IS_OPEN = inArray(receiptBatches.status, ['Prepared', 'Listed', 'PartlyIssued']);

export const receiptBatchType = recordType(receiptBatch, receiptBatches, {
  filters: {
    isOpen: (wanted) => (wanted ? IS_OPEN : not(IS_OPEN)),
    donationId: (id) => sql`${receiptBatches.id} in (select own.batch_id from ${receipts} own
      join ${receiptGifts} held on held.receipt_id = own.id where held.donation_id = ${id})`,
  },
});

export const lockBatch = (context: Context, id: string): Promise<Batch> =>
  records(context, receiptBatchType).find(id, true);

export async function receiptIn({ tx }: Context, { id }: Batch, receiptId: string): Promise<StoredReceipt> {
  const [found] = await tx
    .select()
    .from(receipts)
    .where(and(eq(receipts.batchId, id), eq(receipts.id, receiptId)));
  if (!found) throw notFound('票据');
  return found;
}

/** Counts its receipts again, and moves it by the event, if there is one. */
export async function recount(context: Context, batch: Batch, event?: 'Record' | 'Cancel' | 'Finish'): Promise<Batch> {
  const counts = only(
    await context.tx
      .select({
        receiptCount: total(sql`1`, not(receipts.isVoid)),
        waitingCount: total(sql`1`, isNull(receipts.receiptNo)),
        totalMoney: total(receipts.money, not(receipts.isVoid)),
      })
      .from(receipts)
      .where(eq(receipts.batchId, batch.id)),
  );
  const writer = records(context, receiptBatchType);
  await announceChange(context, donation, 'dataUpdated', { ownerUnitId: null });
  const status = event ? stateAfter(receiptBatchLife, { ...batch, ...counts }, event, batch.code ?? '') : undefined;
  return writer.set(batch, { ...counts, ...(status && { status }) });
}

/** The gifts go back to the queue. */
export async function release(context: Context, id: string, receiptId?: string): Promise<void> {
  const batch = await lockBatch(context, id);
  const one = receiptId ? await receiptIn(context, batch, receiptId) : undefined;
  if (one?.receiptNo) throw conflict(`票据 ${one.receiptNo} 已经开出，只能红冲`);
  await lockBooks(context);
  await context.tx
    .delete(receipts)
    .where(and(eq(receipts.batchId, id), isNull(receipts.receiptNo), one && eq(receipts.id, one.id)));
  const ending = receiptBatchLife.can(batch, 'Finish') ? 'Finish' : 'Cancel';
  await recount(context, batch, one && batch.waitingCount > 1 ? undefined : ending);
}
