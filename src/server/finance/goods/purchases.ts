import { and, eq } from 'drizzle-orm';
import type { expense } from '@/domain/finance/expense';
import { formatFen } from '@/domain/values/money';
import { awaitingFrom } from '@/server/finance/books/ledger';
import { inventoryIns } from '@/server/office/tables';
import type { Context, Row } from '@/server/platform/context';
import { conflict } from '@/server/platform/refusal';

type Purchase = Row<typeof expense>;

/** A goods-in has booked its goods as their purchase then stood, and a change does not book them again. */
export async function refuseChangeOfStocked(context: Context, before: Purchase, after: Purchase): Promise<void> {
  if (!before.isForStock) return;
  const received = await context.tx
    .select()
    .from(inventoryIns)
    .where(and(eq(inventoryIns.expenseRecordId, before.id), eq(inventoryIns.isApproved, true)));
  if (received.length === 0) return;
  const isMoved = before.projectId !== after.projectId || before.expenseType !== after.expenseType;
  for (const { code, date, isJoinInventoryManage, purpose } of received) {
    const objection = [
      before.fundId !== after.fundId && '不能再改资金来源',
      isMoved && !isJoinInventoryManage && !purpose && '不能再改项目或费用类别',
      before.payDate !== after.payDate && (after.payDate ?? date) > date && `付款日不能晚于入库日期 ${date}`,
    ].find(Boolean);
    if (objection) throw conflict(`这笔采购已有入库单 ${code}，${objection}。确需更正，请先作废它`);
  }
  const taken = (before.totalMoney ?? 0) - (await awaitingFrom(context, before.id));
  if ((after.totalMoney ?? 0) < taken)
    throw conflict(`这笔采购已经入库或退货 ${formatFen(taken)}，金额不能更低。确需更正，请先作废相应的入库单`);
}
