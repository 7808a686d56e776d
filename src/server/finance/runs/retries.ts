import { and, asc, eq, notInArray } from 'drizzle-orm';
import { expense } from '@/domain/finance/expense';
import { payeeCorrection, paymentRun } from '@/domain/finance/payment-run';
import { refund } from '@/domain/finance/refund';
import type { Payment } from '@/domain/finance/run-calls';
import { ERASED_NAME } from '@/domain/records/erasure';
import { paymentLife } from '@/machines/payment/payment';
import { madeFrom } from '@/server/finance/books/drafts';
import { applicationWithId } from '@/server/finance/spending/advances';
import { payeeOf } from '@/server/finance/spending/expense-values';
import { expenseType, type ExpenseRow } from '@/server/finance/spending/expenses';
import { followGivingUp } from '@/server/finance/spending/in-runs';
import { refundableIn, refundType } from '@/server/finance/spending/refunds';
import { sumByItem } from '@/server/finance/books/budget';
import { payeeCorrections, refunds, runExpenses, type StoredPayment } from '@/server/finance/tables';
import { openCase } from '@/server/platform/approval/case';
import { startAudit } from '@/server/platform/approval/commands';
import type { Context } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { only } from '@/server/platform/database/rows';
import { announceChange } from '@/server/platform/records/history';
import { stateAfter } from '@/server/platform/records/lifecycle';
import { loadRows } from '@/server/platform/records/read';
import { conflict, invalidField } from '@/server/platform/refusal';
import { records } from '@/server/platform/writing/records';
import type { Payee } from './corrected';
import {
  addRun,
  expenseIdsOf,
  move,
  originOf,
  paymentRunType,
  paymentsOf,
  recount,
  type NewPayment,
  type Run,
} from './runs';

// A payment that failed or bounced is still owed. It is sent again, or given up.

type Pending = NonNullable<Payment['pending']> & { payee?: Payee };

/** A partner is paid at no other account than the one that is approved for it now. */
export async function partnersAccountFor(context: Context, row: ExpenseRow): Promise<Payee | undefined> {
  const application = await applicationWithId(context, row.partnerCapitalApplyId);
  const payee = application && (await payeeOf(context, application.organizationUnitId));
  return payee && { payeeName: payee.payeeName ?? '', bankName: payee.payeeBankName, account: payee.payeeBankAccount };
}

/** By the payment's id: the refund that would give it up, or else its latest correction. Drafts hold nothing up. */
export async function pendingOn({ tx }: Context, own: StoredPayment[]): Promise<Map<string, Pending>> {
  const OVER = ['Draft', 'Rejected', 'Voided'] as const;
  const idOf = new Map(own.map(({ id, code }) => [code, id]));
  const corrections = await tx
    .select()
    .from(payeeCorrections)
    .where(
      and(isAnyOf(payeeCorrections.paymentCode, [...idOf.keys()]), notInArray(payeeCorrections.auditPhase, [...OVER])),
    )
    .orderBy(asc(payeeCorrections.id));
  const givingUp = await tx
    .select()
    .from(refunds)
    .where(and(isAnyOf(refunds.sourceFormId, [...idOf.values()]), notInArray(refunds.auditPhase, [...OVER])));
  const found = new Map<string, Pending>();
  for (const { id, code, isApproved, paymentCode, payeeName, payeeBankName, payeeBankAccount } of corrections) {
    const payee = { payeeName: payeeName ?? '', bankName: payeeBankName, account: payeeBankAccount };
    found.set(idOf.get(paymentCode ?? '') ?? '', { service: payeeCorrection.service, id, code, isApproved, payee });
  }
  for (const { id, code, isApproved, sourceFormId } of givingUp)
    found.set(sourceFormId ?? '', { service: refund.service, id, code, isApproved });
  return found;
}

export function refuseWhilePending({ code }: StoredPayment, pending?: Pending): void {
  if (pending && !pending.isApproved) throw conflict(`${code} 的 ${pending.code} 还在审批，请等它结束或先撤回`);
}

const isErased = ({ payeeName }: StoredPayment): boolean => payeeName === ERASED_NAME;

export function refuseIfErased(payment: StoredPayment): void {
  if (isErased(payment)) throw conflict(`${payment.code} 的收款人已被抹除，没有账户可付。请点“不再支付”`);
}

/** The run is open. */
export async function resend(context: Context, run: Run, paymentIds?: string[]): Promise<Run> {
  const own = await paymentsOf(context, run);
  const pending = await pendingOn(context, own);
  const asked = own.filter((payment) =>
    paymentIds
      ? paymentIds.includes(payment.id)
      : paymentLife.can(payment, 'Resend') && pending.get(payment.id)?.isApproved !== false,
  );
  const chosen = paymentIds || asked.every(isErased) ? asked : asked.filter((payment) => !isErased(payment));
  chosen.forEach(refuseIfErased);
  if (chosen.length < new Set(paymentIds).size) throw invalidField('paymentIds', '所选的付款不在这个批次里');
  if (chosen.length === 0) throw conflict('没有可以重付的款项。更正了账户的，要等确认之后');
  for (const payment of chosen) refuseWhilePending(payment, pending.get(payment.id));
  await move(context, chosen, 'Resend');
  const again = chosen.map(
    ({ id, payeeName, bankName, account, money, expenseId, beneficiaryId, isBooked }): NewPayment => ({
      ...(pending.get(id)?.payee ?? { payeeName, bankName, account }),
      money,
      expenseId,
      beneficiaryId,
      isBooked,
      retryOfId: id,
    }),
  );
  await recount(context, run);
  const { accountId, projectId, payeePermission } = run;
  const kind = run.kind === 'Withheld' ? run.kind : 'Retry';
  const caption = `${run.caption.replace(/（重付）$/, '')}（重付）`;
  return addRun(context, { kind, caption, accountId, projectId, payeePermission, originId: originOf(run) }, again);
}

/** Returns the refund, where the expense was booked. Its reviewers decide, and until then the payment is owed. */
export async function giveUp(context: Context, run: Run, payment: StoredPayment): Promise<string | null> {
  const { id, code, expenseId, beneficiaryId, isBooked } = payment;
  stateAfter(paymentLife, payment, 'Drop', `${code} `);
  refuseWhilePending(payment, (await pendingOn(context, [payment])).get(id));
  if (!expenseId && !beneficiaryId) throw conflict('工资和代扣的钱不能不付。请更正账户后重付');
  if (!isBooked) {
    await context.tx.delete(runExpenses).where(eq(runExpenses.expenseId, expenseId ?? id));
    await announceChange(context, expense, 'dataUpdated', { ownerUnitId: null });
    await move(context, [payment], 'Drop');
    await recount(context, run);
    return null;
  }
  const rows = await loadRows(context, expenseType, expenseId ? [expenseId] : await expenseIdsOf(context, run));
  const paid = only(rows.filter(({ isApproved }) => isApproved));
  let left = payment.money;
  const items = [...sumByItem(await refundableIn(context, paid))].flatMap(([budgetItemId, most]) => {
    const money = Math.min(left, most);
    left -= money;
    return money > 0 ? [{ budgetItemId, money }] : [];
  });
  const made = {
    expenseRecordId: paid.id,
    items,
    ...madeFrom({ record: paymentRun, id, code }),
    remark: `${code} 没有付成，不再支付`,
  };
  const { id: refundId } = await records(context, refundType, 'command').create(made);
  await startAudit(context, await openCase(context, refundType, refundId));
  return refundId;
}

followGivingUp.fill(async (context, { payment, isGivenUp }) => {
  await move(context, [payment], isGivenUp ? 'Drop' : 'Restore');
  await recount(context, await records(context, paymentRunType, 'effect').find(payment.runId, true));
});
