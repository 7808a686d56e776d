import { and, eq, inArray, not, or } from 'drizzle-orm';
import { refund } from '@/domain/finance/refund';
import type { Values } from '@/domain/records/declaration';
import { formatFen, sumOf } from '@/domain/values/money';
import { disusedObjection, owedAccount } from '@/server/finance/books/accounts';
import { refuseRepeat } from '@/server/finance/books/bank-lines';
import { LIVE, namedLines, refuseOverdrawnBudget, sumByItem, type Line } from '@/server/finance/books/budget';
import { loadFunds, refuseOverdrawn } from '@/server/finance/books/funds';
import { post, refuseIfClosed, reverse, sourceOf, total, type NewEntry } from '@/server/finance/books/ledger';
import { followSettlements } from '@/server/finance/books/settled-lines';
import { expenses, refundItems, refunds } from '@/server/finance/tables';
import { RESERVING } from '@/server/office/stock';
import { recordType, type Context, type Row } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { only } from '@/server/platform/database/rows';
import { loadRows } from '@/server/platform/records/read';
import { conflict, invalidField } from '@/server/platform/refusal';
import { records } from '@/server/platform/writing/records';
import { isRevised } from '@/server/projects/filing';
import { announceProject, projectOf, type ProjectRow } from '@/server/projects/projects';
import { projects } from '@/server/projects/tables';
import { applicationWithId, chainOf, heldIn } from './advances';
import { IS_HELD_MONEY, isHeldMoney, paidEarlierOnLines, recipientName } from './earlier-money';
import { lockFor, refusePaidTwice } from './expense-limits';
import { totalErrors } from './expense-values';
import { expenseType, refuseWhileChanging, settlementOver, type ExpenseRow } from './expenses';
import { tellOfChange } from './hand-offs';
import { followGivingUp, paymentGivenUpBy, refuseRefundOfOwed } from './in-runs';
import { payingAccount, refuseFuture } from './payments';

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

/** The payment that a refund undoes. Money from before the cut-over's year has no expense of its own. */
type Origin = Pick<
  ExpenseRow,
  | 'payeeName'
  | 'payDate'
  | 'payType'
  | 'bankAccount'
  | 'fundId'
  | 'expenseType'
  | 'isForStock'
  | 'items'
  | 'partnerCapitalApplyId'
> & { id: string; code: string | null; refundable: Line[] };

async function expenseOf(context: Context, { expenseRecordId }: RefundRow): Promise<ExpenseRow | undefined> {
  return expenseRecordId ? only(await loadRows(context, expenseType, [expenseRecordId])) : undefined;
}

async function originOf(context: Context, row: RefundRow, project: ProjectRow | undefined): Promise<Origin> {
  const paid = await expenseOf(context, row);
  if (paid) {
    if (!paid.isApproved || !paid.payDate) throw conflict(`${paid.code} 不是已付款的支出，不能退款`);
    if (paid.projectId !== row.projectId) throw conflict(`${paid.code} 已改记到别的项目，请重新填写退款`);
    await refuseWhileChanging(context, paid.id);
    if (row.date < paid.payDate) throw invalidField('date', `退款不能早于付款日 ${paid.payDate}`);
    return { ...paid, refundable: await refundableIn(context, paid, [row.id]) };
  }
  if (!project?.cutoverDate) throw invalidField('expenseRecordId', '原支出不能为空');
  if (row.date <= project.cutoverDate)
    throw invalidField('date', `启用日期 ${project.cutoverDate} 之前退回的钱，已经含在启用时的数字里`);
  return {
    id: project.id,
    code: '启用前的付款',
    payeeName: await recipientName(context, project),
    payDate: null,
    payType: 'Transfer',
    bankAccount: null,
    fundId: project.fundId ?? (await loadFunds(context)).unrestricted.id,
    // The payment is in no report of these books, so its refund lowers no cost there.
    expenseType: null,
    isForStock: false,
    items: null,
    partnerCapitalApplyId: null,
    refundable: await paidEarlierOnLines(context, project.id, { phases: LIVE, exceptId: row.id }),
  };
}

/** A top-up that comes back whole has paid nothing, and is owed again. */
async function isBouncedTopUp(context: Context, row: RefundRow): Promise<boolean> {
  const paid = await expenseOf(context, row);
  if (!paid?.settlementId || sumOf(row.items) !== paid.totalMoney) return false;
  return !(await settlementOver(context, paid));
}

/** What a settlement has shown to be spent cannot come back. */
async function refuseOverUnspent(context: Context, row: RefundRow, origin: Origin, holder?: ProjectRow): Promise<void> {
  const application = await applicationWithId(context, origin.partnerCapitalApplyId);
  const recipient = application ?? (holder && { ...holder, projectId: holder.id, isInternal: false });
  if (!recipient || (await isBouncedTopUp(context, row))) return;
  const { advances, earlier } = await chainOf(context, recipient);
  const open = advances.find(({ settlement }) => settlement && !settlement.isApproved);
  if (open) throw conflict(`结算 ${open.settlement?.code} 还在审批，请等它结束再登记退款`);
  // An instalment that is settled has only its balance to give back, and one that is not has only its own money.
  const isOfBalance = !application || advances.some(({ id, settlement }) => id === application.id && settlement);
  const counted = advances.filter(({ id, settlement }) => (isOfBalance ? settlement : id === application?.id));
  const ofCounted = isAnyOf(
    expenses.partnerCapitalApplyId,
    counted.map(({ id }) => id),
  );
  const { pending } = only(
    await context.tx
      .select({ pending: total(refunds.totalMoney) })
      .from(refunds)
      .innerJoin(projects, eq(projects.id, refunds.projectId))
      .leftJoin(expenses, eq(expenses.id, refunds.expenseRecordId))
      .where(
        and(
          eq(projects.id, row.projectId ?? row.id),
          isOfBalance ? or(ofCounted, IS_HELD_MONEY) : ofCounted,
          inArray(refunds.auditPhase, RESERVING),
          not(eq(refunds.id, row.id)),
        ),
      ),
  );
  // At the last approval an instalment's refund is already among those that were received.
  const own = row.isApproved && application ? sumOf(row.items) : 0;
  const unspent = (isOfBalance ? earlier : 0) + heldIn(counted) - pending + own;
  if (sumOf(row.items) > unspent)
    throw conflict(`这笔用款没有花完的只有 ${formatFen(Math.max(unspent, 0))}，不能退得更多`);
}

/** Checks a refund, and returns the entries that would book it. */
async function checked(context: Context, row: RefundRow): Promise<NewEntry[]> {
  const project = (await lockFor(context, [row])).get(row.projectId);
  if (project) await announceProject(context, project);
  const origin = await originOf(context, row, project);
  refuseFuture(context, 'date', row.date);
  await refuseIfClosed(context, [row.date]);
  const left = sumByItem(origin.refundable);
  for (const [itemId, money] of sumByItem(row.items ?? [])) {
    const name = row.items?.find(({ budgetItemId }) => budgetItemId === itemId)?.itemName;
    if (money > (left.get(itemId) ?? 0))
      throw conflict(`${origin.code} ${name ? `的“${name}”` : ''}最多还能退 ${formatFen(left.get(itemId) ?? 0)}`);
  }
  const holder =
    project && isHeldMoney(project, origin) && row.date > (project.cutoverDate ?? '') ? project : undefined;
  await refuseOverUnspent(context, row, origin, holder);
  await refuseRefundOfOwed(context, row, sumOf(origin.refundable));
  // A payment that is given up never left the bank, or is back in it already.
  const isGivenUp = (await paymentGivenUpBy(context, row)) !== undefined;
  const account = isGivenUp
    ? await owedAccount(context)
    : await payingAccount(context, row.bankAccount ?? origin.bankAccount, origin.payType, '收款账户');
  const disused = !isGivenUp && disusedObjection(account);
  if (disused) throw invalidField('bankAccount', disused);
  const line = { accountNo: account.accountNo, method: null, counterparty: origin.payeeName, fundId: origin.fundId };
  await refuseRepeat(context, { ...row, ...line, serialNo: row.bankSerialNo, money: row.totalMoney });
  return entriesOf(row, origin, account.id, holder !== undefined);
}

function entriesOf(row: RefundRow, paid: Origin, accountId: string, wasHeld: boolean): NewEntry[] {
  const [{ fundId, isForStock }, { date, projectId }] = [paid, row];
  const source = { ...sourceOf(refund, row), date };
  const common = { ...source, fundId, counterparty: paid.payeeName, serialNo: row.bankSerialNo };
  const posted = (row.items ?? []).flatMap(({ budgetItemId, itemName, money }): NewEntry[] => {
    const line = { projectId, budgetItemId, summary: `${paid.code} 退回${itemName ?? ''}` };
    const received: NewEntry = {
      ...common,
      ...line,
      kind: date.slice(0, 4) === paid.payDate?.slice(0, 4) ? 'Refund' : 'PriorRefund',
      place: 'Account',
      accountId,
      // A purchase for stock was no cost, so its refund lowers none.
      expenseType: isForStock ? null : paid.expenseType,
      expenseCategory: paid.items?.find((item) => item.budgetItemId === budgetItemId)?.expenseCategory ?? null,
      money,
    };
    return wasHeld ? [received, { ...source, ...line, kind: 'HeldEarlier', place: 'Book', money: -money }] : [received];
  });
  const goods = { kind: 'Stocking', place: 'Awaiting', goodsSourceId: paid.id, summary: `${paid.code} 退货` } as const;
  return isForStock ? [...posted, { ...common, ...goods, money: -sumOf(row.items) }] : posted;
}

async function describe(
  context: Context,
  { expenseRecordId, projectId }: Values<typeof refund>,
): Promise<Pick<RefundRow, 'caption' | 'projectId'>> {
  if (expenseRecordId) {
    const paid = await records(context, expenseType, 'command').find(expenseRecordId);
    return { caption: `${paid.payeeName}退回 ${paid.code}`, projectId: paid.projectId };
  }
  const project = projectId ? await projectOf(context, projectId) : undefined;
  if (!project?.cutoverDate) throw invalidField('expenseRecordId', '原支出不能为空');
  return { caption: `${await recipientName(context, project)}退回启用前的付款`, projectId };
}

export const refundType = recordType(refund, refunds, {
  async derive(context, change) {
    if (!isRevised(refund, change)) return {};
    const [{ items }, described] = [change.values, await describe(context, change.values)];
    return {
      ...described,
      items: await namedLines(context, described.projectId, 'items', items),
      totalMoney: sumOf(items),
    };
  },
  async check(context, { before, changed }) {
    if (before && changed.has('expenseRecordId') && (await paymentGivenUpBy(context, before)))
      throw invalidField('expenseRecordId', '这笔退款来自付款批次，不能改到别的支出');
  },
  validate: ({ totalMoney }) => totalErrors('items', totalMoney),
  async admit(context, rows) {
    if (rows.length > 1) throw conflict('退款须逐条提交');
    for (const row of rows) await checked(context, row);
  },
  async applyEffect(context, rows) {
    for (const row of rows) {
      await post(context, await checked(context, { ...row, isApproved: true }));
      await followSettlements(context, row.projectId);
      const payment = await paymentGivenUpBy(context, row);
      if (payment) await followGivingUp(context, { payment, isGivenUp: true });
    }
  },
  async handOn(context, { rows, phase, applicantId }) {
    for (const row of phase === 'Rejected' ? [] : rows) {
      const [paid, refunded] = [await expenseOf(context, row), `${row.date} 退回的 ${formatFen(row.totalMoney ?? 0)}`];
      const cause = phase === 'Approved' ? `${refunded} 已经入账` : `${refunded} 的入账已撤销`;
      if (paid) await tellOfChange(context, paid, cause, [applicantId]);
    }
  },
  async undoEffect(context, rows) {
    const touched = [...(await lockFor(context, rows)).values()];
    await refuseOverdrawn(context, await reverse(context, rows));
    for (const { id, stage, displayName } of touched) {
      if (stage === 'Closed') throw conflict(`项目“${displayName}”已结项，它的退款不能作废`);
      await followSettlements(context, id);
      await refuseOverdrawnBudget(context, id);
    }
    for (const row of rows) {
      const paid = await expenseOf(context, row);
      if (paid) await refusePaidTwice(context, paid);
      const payment = await paymentGivenUpBy(context, row);
      if (payment) await followGivingUp(context, { payment, isGivenUp: false });
    }
  },
});
