import { and, eq, max, sql } from 'drizzle-orm';
import { paymentRun } from '@/domain/finance/payment-run';
import { chinaDate } from '@/domain/values/dates';
import { formatFen, sumOf } from '@/domain/values/money';
import { owedAccount } from '@/server/finance/books/accounts';
import { post, sourceOf } from '@/server/finance/books/ledger';
import { matchIfStated } from '@/server/finance/reconciliation/matches';
import { accountOf } from '@/server/finance/reconciliation/sides';
import { expenseType, type ExpenseRow } from '@/server/finance/spending/expenses';
import { tellOfChange } from '@/server/finance/spending/hand-offs';
import { stillOwedOn } from '@/server/finance/spending/in-runs';
import { pay, refuseFuture } from '@/server/finance/spending/payments';
import { refundableIn } from '@/server/finance/spending/refunds';
import { entries, payments, refunds, type StoredPayment } from '@/server/finance/tables';
import type { Context } from '@/server/platform/context';
import { only } from '@/server/platform/database/rows';
import { loadRows } from '@/server/platform/records/read';
import { conflict, invalidField } from '@/server/platform/refusal';
import { records } from '@/server/platform/writing/records';
import { recordServices, voidService, withheldFrom } from './hooks';
import { addRun, expenseIdsOf, move, originOf, paymentRunType, recount, type Run } from './runs';

// What the bank did with a run. An expense is booked once and whole; what is then still owed stands in an account of its own.

export interface Outcome {
  payment: StoredPayment;
  reason?: string | null;
}

/** `money` stays in the bank, or is back in it, and is owed. Below zero it has been paid after all. */
async function owe(context: Context, run: Run, movementId: string, date: string, money: number): Promise<void> {
  if (money === 0) return;
  const half = {
    ...sourceOf(paymentRun, run),
    date,
    kind: 'Transfer',
    place: 'Account',
    summary: money > 0 ? '还没有付成' : '补付',
  } as const;
  await post(context, [
    { ...half, accountId: run.accountId, movementId, money },
    { ...half, accountId: (await owedAccount(context)).id, money: -money },
  ]);
}

/** Those that approved the run's money, less any that was rejected or voided on the way. */
export const approvedFor = async (context: Context, run: Run): Promise<ExpenseRow[]> =>
  (await loadRows(context, expenseType, await expenseIdsOf(context, run))).filter(({ isApproved }) => isApproved);

/** Each goes in a run of its own, as each is one debit at the bank. */
async function withhold(context: Context, run: Run, requisitionId: string): Promise<void> {
  for (const { payeeName, money } of await withheldFrom(context, { requisitionId }))
    await addRun(
      context,
      { kind: 'Withheld', caption: `${run.caption}：${payeeName}`, accountId: run.accountId, originId: run.id },
      [{ payeeName, money, bankName: null, account: null, isBooked: true }],
    );
}

/** Returns how much it booked. One expense of many payees is booked at its first result, whatever that is. */
async function bookExpenses(context: Context, run: Run, paid: StoredPayment[], date: string): Promise<number> {
  const isOfMany = run.kind === 'People' || run.kind === 'Payroll';
  const due = (await approvedFor(context, run)).filter(
    ({ id, payDate }) => !payDate && (isOfMany || paid.some(({ expenseId }) => expenseId === id)),
  );
  const { accountNo } = await accountOf(context, run.accountId);
  for (const { id } of due) await pay(context, id, { payDate: date, bankAccount: accountNo }, run);
  if (isOfMany) await context.tx.update(payments).set({ isBooked: true }).where(eq(payments.runId, run.id));
  if (run.kind === 'Payroll' && due[0]?.sourceFormId) await withhold(context, run, due[0].sourceFormId);
  return due.reduce((sum, { totalMoney }) => sum + (totalMoney ?? 0), 0);
}

async function linkServices(context: Context, run: Run, paid: StoredPayment[], date: string): Promise<void> {
  const served = paid.filter(({ beneficiaryId }) => beneficiaryId);
  if (served.length === 0) return;
  const origin = await records(context, paymentRunType).find(originOf(run));
  const ids = await recordServices(context, {
    origin,
    expense: only(await approvedFor(context, run)),
    paid: served,
    date,
  });
  for (const [index, { id }] of served.entries())
    await context.tx.update(payments).set({ serviceRecordId: ids[index] }).where(eq(payments.id, id));
}

async function bounce(context: Context, run: Run, { payment, reason = null }: Outcome, date: string): Promise<void> {
  const { id, code, money, serviceRecordId, expenseId } = payment;
  await move(context, [payment], 'Bounce', { reason });
  if (date < (payment.date ?? '')) throw invalidField('date', `退回不能早于付款日 ${payment.date}`);
  const paidBy = (await approvedFor(context, run)).filter((row) => row.id === (expenseId ?? row.id));
  const [row, other] = paidBy;
  if (
    row &&
    !other &&
    (await stillOwedOn(context, row.id)) > sumOf(await refundableIn(context, row, await givingUp(context, row.id)))
  )
    throw conflict(`${row.code} 已经登记了退款，${code} 退回的钱不能再记一次`);
  await owe(context, run, id, date, money);
  if (serviceRecordId) await voidService(context, { id: serviceRecordId, cause: `${code} 已退汇` });
  if (row && expenseId) await tellOfChange(context, row, `${formatFen(money)} 被银行退回，核对账户后会重付`);
}

/** The refunds under review that give up a payment, which is still counted as owed. */
async function givingUp({ tx }: Context, expenseId: string): Promise<string[]> {
  const found = await tx
    .select({ id: refunds.id })
    .from(refunds)
    .innerJoin(payments, eq(sql`${payments.id}::text`, refunds.sourceFormId))
    .where(and(eq(refunds.expenseRecordId, expenseId), eq(refunds.isApproved, false)));
  return found.map(({ id }) => id);
}

export const sentOn = (run: Run): string => chinaDate(run.downloadTime ?? run.creationTime);

export function refuseDate(context: Context, run: Run, date: string): void {
  refuseFuture(context, 'date', date);
  if (run.kind !== 'Withheld' && date < sentOn(run))
    throw invalidField('date', `日期不能早于下载银行文件的 ${sentOn(run)}`);
}

async function book(context: Context, run: Run, paid: StoredPayment[], date: string): Promise<void> {
  await owe(context, run, run.id, date, (await bookExpenses(context, run, paid, date)) - sumOf(paid));
  await linkServices(context, run, paid, date);
}

const RECTIFIED = '曾误记为没有付成，已改为已付';

/** No other paid payment has a reason. */
export const isRectified = ({ status, reason }: StoredPayment): boolean => status === 'Paid' && reason !== null;

/** The bank did pay it. Its money joins the run's sum, or cancels the bounce that never was. The run is open. */
export async function rectify(context: Context, run: Run, payment: StoredPayment, date: string): Promise<Run> {
  const { id, money, date: paidOn } = payment;
  refuseDate(context, run, date);
  await move(context, [payment], 'Rectify', { date: paidOn ?? date, isBooked: true, reason: RECTIFIED });
  if (paidOn) {
    const { bouncedOn } = only(
      await context.tx
        .select({ bouncedOn: max(entries.date) })
        .from(entries)
        .where(and(eq(entries.sourceId, run.id), eq(entries.movementId, id))),
    );
    if (date < (bouncedOn ?? '')) throw invalidField('date', `日期不能早于所记的退回日期 ${bouncedOn}`);
    await owe(context, run, id, date, -money);
    await linkServices(context, run, [payment], paidOn);
  } else await book(context, run, [payment], date);
  await matchIfStated(context, run.accountId);
  return recount(context, run);
}

/** A failure of a payment that stands as paid is its bounce. The run is open. */
export async function recordOutcomes(
  context: Context,
  run: Run,
  date: string,
  paid: StoredPayment[],
  failures: Outcome[],
): Promise<Run> {
  refuseDate(context, run, date);
  const failed = failures.filter(({ payment }) => payment.status !== 'Paid');
  await move(context, paid, 'Succeed', { date, isBooked: true });
  for (const { payment, reason = null } of failed) await move(context, [payment], 'Fail', { reason });
  if (paid.length + failed.length > 0) await book(context, run, paid, date);
  for (const outcome of failures) if (outcome.payment.status === 'Paid') await bounce(context, run, outcome, date);
  await matchIfStated(context, run.accountId);
  return recount(context, run);
}
