import { and, eq, inArray, not } from 'drizzle-orm';
import { refund } from '@/domain/finance/refund';
import { formatFen, sumOf } from '@/domain/values/money';
import { recordType, type Context, type Row } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { only } from '@/server/platform/database/rows';
import { findRow, loadRows } from '@/server/platform/records/read';
import { permitted } from '@/server/platform/records/scope';
import { conflict, invalidField } from '@/server/platform/refusal';
import { isRevised } from '@/server/projects/filing';
import { announceProject } from '@/server/projects/projects';
import { applicationWithId, chainOf, heldIn } from './advances';
import { LIVE, namedLines, refuseOverdrawnBudget, sumByItem, type Line } from './budget';
import { lockFor } from './expense-limits';
import { totalErrors } from './expense-values';
import { expenseType, refuseWhileChanging, type ExpenseRow } from './expenses';
import { refuseOverdrawn } from './funds';
import { post, refuseIfClosed, reverse, sourceOf, total, type NewEntry } from './ledger';
import { payingAccount, refuseFuture } from './payments';
import { RESERVING } from '@/server/office/stock';
import { expenses, refundItems, refunds } from './tables';

type RefundRow = Row<typeof refund>;

export function refundedFrom({ tx }: Context, expenseId: string, exceptIds: string[] = []): Promise<Line[]> {
  return tx
    .select({ budgetItemId: refundItems.budgetItemId, money: refundItems.money })
    .from(refundItems)
    .innerJoin(refunds, eq(refunds.id, refundItems.parentId))
    .where(
      and(
        eq(refunds.expenseRecordId, expenseId),
        inArray(refunds.auditPhase, LIVE),
        not(isAnyOf(refunds.id, exceptIds)),
      ),
    );
}

/** The expense's lines, and its other refunds as negative ones. */
export async function refundableIn(context: Context, paid: ExpenseRow, exceptIds?: string[]): Promise<Line[]> {
  const refunded = await refundedFrom(context, paid.id, exceptIds);
  return [...(paid.items ?? []), ...refunded.map(({ budgetItemId, money }) => ({ budgetItemId, money: -money }))];
}

/** What a settlement has shown to be spent cannot come back. */
async function refuseOverUnspent(context: Context, paid: ExpenseRow, row: RefundRow): Promise<void> {
  const application = await applicationWithId(context, paid.partnerCapitalApplyId);
  if (!application) return;
  const { advances, earlier } = await chainOf(context, application);
  const open = advances.find(({ settlement }) => settlement && !settlement.isApproved);
  if (open) throw conflict(`结算 ${open.settlement?.code} 还在审批，请等它结束再登记退款`);
  // An instalment that is settled has only its balance to give back, and one that is not has only its own money.
  const isSettled = advances.some(({ id, settlement }) => id === application.id && settlement);
  const counted = advances.filter(({ id, settlement }) => (isSettled ? settlement : id === application.id));
  const { pending } = only(
    await context.tx
      .select({ pending: total(refunds.totalMoney) })
      .from(refunds)
      .innerJoin(expenses, eq(expenses.id, refunds.expenseRecordId))
      .where(
        and(
          isAnyOf(
            expenses.partnerCapitalApplyId,
            counted.map(({ id }) => id),
          ),
          inArray(refunds.auditPhase, RESERVING),
          not(eq(refunds.id, row.id)),
        ),
      ),
  );
  // At the last approval this refund is already among those that were received.
  const unspent = (isSettled ? earlier : 0) + heldIn(counted) - pending + (row.isApproved ? sumOf(row.items) : 0);
  if (sumOf(row.items) > unspent)
    throw conflict(`这笔用款没有花完的只有 ${formatFen(Math.max(unspent, 0))}，不能退得更多`);
}

async function check(context: Context, row: RefundRow): Promise<ExpenseRow> {
  for (const project of (await lockFor(context, [row])).values()) await announceProject(context, project);
  const paid = only(await loadRows(context, expenseType, [row.expenseRecordId ?? ''])) as ExpenseRow;
  if (!paid.isApproved || !paid.payDate) throw conflict(`${paid.code} 不是已付款的支出，不能退款`);
  if (paid.projectId !== row.projectId) throw conflict(`${paid.code} 已改记到别的项目，请重新填写退款`);
  await refuseWhileChanging(context, paid.id);
  if (row.date < paid.payDate) throw invalidField('date', `退款不能早于付款日 ${paid.payDate}`);
  refuseFuture(context, 'date', row.date);
  await refuseIfClosed(context, [row.date]);
  const left = sumByItem(await refundableIn(context, paid, [row.id]));
  for (const [itemId, money] of sumByItem(row.items ?? [])) {
    const name = row.items?.find(({ budgetItemId }) => budgetItemId === itemId)?.itemName;
    if (money > (left.get(itemId) ?? 0))
      throw conflict(`${paid.code} ${name ? `的“${name}”` : ''}最多还能退 ${formatFen(left.get(itemId) ?? 0)}`);
  }
  await refuseOverUnspent(context, paid, row);
  return paid;
}

async function entriesOf(context: Context, row: RefundRow, paid: ExpenseRow): Promise<NewEntry[]> {
  const account = await payingAccount(context, row.bankAccount ?? paid.bankAccount, paid.payType);
  const { fundId, projectId, isForStock } = paid;
  const common = {
    ...sourceOf(refund, row),
    date: row.date,
    fundId,
    counterparty: paid.payeeName,
    serialNo: row.bankSerialNo,
  };
  const received = (row.items ?? []).map(({ budgetItemId, itemName, money }): NewEntry => ({
    ...common,
    kind: row.date.slice(0, 4) === paid.payDate?.slice(0, 4) ? 'Refund' : 'PriorRefund',
    place: 'Account',
    accountId: account.id,
    projectId,
    budgetItemId,
    // A purchase for stock was no cost, so its refund lowers none.
    expenseType: isForStock ? null : paid.expenseType,
    expenseCategory: paid.items?.find((item) => item.budgetItemId === budgetItemId)?.expenseCategory ?? null,
    summary: `${paid.code} 退回${itemName ?? ''}`,
    money,
  }));
  const goods = { kind: 'Stocking', place: 'Awaiting', goodsSourceId: paid.id, summary: `${paid.code} 退货` } as const;
  return isForStock ? [...received, { ...common, ...goods, money: -sumOf(row.items) }] : received;
}

export const refundType = recordType(refund, refunds, {
  async derive(context, change) {
    if (!isRevised(refund, change)) return {};
    const { expenseRecordId, items } = change.values;
    if (!expenseRecordId) throw invalidField('expenseRecordId', '原支出不能为空');
    const { code, payeeName, projectId } = await findRow(
      permitted(context, expenseType.record.permission),
      expenseType,
      expenseRecordId,
    );
    return {
      caption: `${payeeName}退回 ${code}`,
      projectId,
      items: await namedLines(context, projectId, 'items', items),
      totalMoney: sumOf(items),
    };
  },
  validate: ({ totalMoney }) => totalErrors('items', totalMoney),
  async admit(context, rows) {
    if (rows.length > 1) throw conflict('退款须逐条提交');
    for (const row of rows) await entriesOf(context, row, await check(context, row));
  },
  async applyEffect(context, rows) {
    for (const row of rows)
      await post(context, await entriesOf(context, row, await check(context, { ...row, isApproved: true })));
  },
  async undoEffect(context, rows) {
    const projects = [...(await lockFor(context, rows)).values()];
    await refuseOverdrawn(context, await reverse(context, rows));
    for (const { id, stage, displayName } of projects) {
      if (stage === 'Closed') throw conflict(`项目“${displayName}”已结项，它的退款不能作废`);
      await refuseOverdrawnBudget(context, id);
    }
  },
});
