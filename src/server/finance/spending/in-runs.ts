import { and, eq, inArray, or, sql, type SQL } from 'drizzle-orm';
import type { PaymentStatus } from '@/domain/finance/enums';
import type { refund } from '@/domain/finance/refund';
import { formatFen } from '@/domain/values/money';
import { total } from '@/server/finance/books/ledger';
import { paymentRuns, payments, runExpenses, type StoredPayment } from '@/server/finance/tables';
import type { Context, Row, TenantContext } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { only } from '@/server/platform/database/rows';
import { defineHook } from '@/server/platform/hook';
import { conflict } from '@/server/platform/refusal';

// What an expense and a refund must know of payment runs. Runs change with the books locked, and so do these.

export const hasStatus = (...statuses: PaymentStatus[]): SQL => inArray(sql`${payments.status}`, statuses);
export const IS_OWED = hasStatus('Waiting', 'Sent', 'Failed', 'Bounced');

/** The refund that gives up a payment has been approved, or voided. */
export const followGivingUp = defineHook<{ payment: StoredPayment; isGivenUp: boolean }>();

/** By the expense's id. */
export async function runsPaying(
  { tx }: TenantContext,
  expenseIds: string[],
): Promise<Map<string, { id: string; code: string | null }>> {
  if (expenseIds.length === 0) return new Map();
  const found = await tx
    .select({ expenseId: runExpenses.expenseId, id: paymentRuns.id, code: paymentRuns.code })
    .from(runExpenses)
    .innerJoin(paymentRuns, eq(paymentRuns.id, runExpenses.runId))
    .where(isAnyOf(runExpenses.expenseId, expenseIds));
  return new Map(found.map(({ expenseId, ...run }) => [expenseId, run]));
}

/** `advice` ends the refusal. */
export async function refuseIfInRun(
  context: TenantContext,
  { id, code }: { id: string; code: string | null },
  advice: string,
): Promise<void> {
  const run = (await runsPaying(context, [id])).get(id);
  if (run) throw conflict(`${code} 在付款批次 ${run.code} 里，${advice}`);
}

export async function paymentGivenUpBy(
  { tx }: Context,
  { sourceFormId }: Row<typeof refund>,
): Promise<StoredPayment | undefined> {
  return sourceFormId ? (await tx.select().from(payments).where(eq(payments.id, sourceFormId)))[0] : undefined;
}

/** What the runs have yet to pay of an expense that is booked. A payroll's counts against each of its expenses. */
export async function stillOwedOn(context: TenantContext, expenseId: string): Promise<number> {
  const run = (await runsPaying(context, [expenseId])).get(expenseId);
  if (!run) return 0;
  const isOfIts = or(eq(paymentRuns.id, run.id), eq(paymentRuns.originId, run.id));
  const owed = await context.tx
    .select({ money: total(payments.money) })
    .from(payments)
    .innerJoin(paymentRuns, eq(paymentRuns.id, payments.runId))
    .where(and(isOfIts, IS_OWED, sql`coalesce(${payments.expenseId}, ${expenseId}) = ${expenseId}`));
  return only(owed).money;
}

/** Money that a run still owes has not left, so it cannot also come back as a refund. */
export async function refuseRefundOfOwed(context: Context, row: Row<typeof refund>, refundable: number): Promise<void> {
  const givenUp = await paymentGivenUpBy(context, row);
  if (givenUp) {
    if (givenUp.status !== 'Failed' && givenUp.status !== 'Bounced')
      throw conflict(`${givenUp.code} 已经重付或不再支付`);
    if (row.totalMoney !== givenUp.money)
      throw conflict(`不再支付的 ${givenUp.code} 是 ${formatFen(givenUp.money)}，退款须与它相同`);
    return;
  }
  const owed = row.expenseRecordId ? await stillOwedOn(context, row.expenseRecordId) : 0;
  if (owed > 0 && (row.totalMoney ?? 0) > refundable - owed)
    throw conflict(`这笔支出有 ${formatFen(owed)} 还没有付成，不能当作退款。不再付的，请在付款批次里点“不再支付”`);
}
