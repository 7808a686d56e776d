import { and, asc, count, eq, gt, inArray, isNull, not, or, sql, type SQL } from 'drizzle-orm';
import { UNNAMED_ACCOUNT } from '@/domain/finance/account';
import { paymentRun } from '@/domain/finance/payment-run';
import { MOST_PAYMENTS } from '@/domain/finance/run-calls';
import { groupBy } from '@/domain/values/group-by';
import { paymentLife } from '@/machines/payment/payment';
import { runLife } from '@/machines/payment/run';
import { soleBankAccount, type AccountRow } from '@/server/finance/books/accounts';
import { total } from '@/server/finance/books/ledger';
import { lockFor } from '@/server/finance/spending/expense-limits';
import { hasStatus } from '@/server/finance/spending/in-runs';
import {
  bankAccounts,
  expenses,
  paymentRuns,
  payments,
  runExpenses,
  type StoredPayment,
} from '@/server/finance/tables';
import { STAFFING } from '@/server/platform/approval/case';
import { recordType, type Caller, type Context, type Row } from '@/server/platform/context';
import { isAnyOf, newId } from '@/server/platform/database/columns';
import { advisoryLock } from '@/server/platform/database/database';
import { insertMany, only } from '@/server/platform/database/rows';
import { stateAfter } from '@/server/platform/records/lifecycle';
import { conflict, invalidField, notFound } from '@/server/platform/refusal';
import { records, type Written } from '@/server/platform/writing/records';

export type Run = Row<typeof paymentRun>;

/** A run of stipends is not to be sent before its expense is approved. */
const IS_TO_DO = sql`(${paymentRuns.openCount} > 0 and (${paymentRuns.kind} <> 'People'
  or exists (select from expenses where source_form_id = payment_runs.id::text and is_approved)))`;
const HAS_FAILURES = gt(paymentRuns.failedCount, 0);

/** A payroll's run is hidden whole, since what it has paid, or a retry's total, can be one person's pay. */
export const isShownTo = ({ permissions }: Caller): SQL | undefined =>
  or(isNull(paymentRuns.payeePermission), isAnyOf(paymentRuns.payeePermission, [...permissions]));

export const paymentRunType = recordType(paymentRun, paymentRuns, {
  shownTo: isShownTo,
  ownReferences: ['projectId'],
  filters: {
    isToDo: (wanted) => (wanted ? IS_TO_DO : not(IS_TO_DO)),
    hasFailures: (wanted) => (wanted ? HAS_FAILURES : not(HAS_FAILURES)),
  },
});

/** The run whose expenses approved this one's money. */
export const originOf = ({ id, originId }: Pick<Run, 'id' | 'originId'>): string => originId ?? id;

/** Takes the locks that paying them would, in the same order: their rows, their projects, the books. */
export async function lockExpenses(context: Context, ids: string[]): Promise<void> {
  await advisoryLock(context.tx, context.tenantId, STAFFING, 'shared');
  const found = context.tx.select({ projectId: expenses.projectId }).from(expenses).where(isAnyOf(expenses.id, ids));
  await lockFor(context, await found.orderBy(asc(expenses.id)).for('no key update'));
}

export async function expenseIdsOf({ tx }: Context, run: Run): Promise<string[]> {
  const linked = tx
    .select({ id: runExpenses.expenseId })
    .from(runExpenses)
    .where(eq(runExpenses.runId, originOf(run)));
  const found = await tx
    .select({ id: expenses.id })
    .from(expenses)
    .where(sql`${inArray(expenses.id, linked)} or ${eq(expenses.sourceFormId, originOf(run))}`)
    .orderBy(asc(expenses.id));
  return found.map(({ id }) => id);
}

export const findRun = (context: Context, id: string): Promise<Run> => records(context, paymentRunType).find(id);

/** Whatever changes a run or its payments does so with the books locked, so two people take turns. */
export async function openRun(context: Context, id: string): Promise<Run> {
  await lockExpenses(context, await expenseIdsOf(context, await findRun(context, id)));
  return records(context, paymentRunType).find(id, true);
}

export const paymentsOf = ({ tx }: Context, { id }: Run): Promise<StoredPayment[]> =>
  tx.select().from(payments).where(eq(payments.runId, id)).orderBy(asc(payments.code));

export async function paymentIn({ tx }: Context, { id }: Run, paymentId: string): Promise<StoredPayment> {
  const [found] = await tx
    .select()
    .from(payments)
    .where(and(eq(payments.runId, id), eq(payments.id, paymentId)));
  if (!found) throw notFound('付款');
  return found;
}

type PaymentEvent = Parameters<typeof paymentLife.can>[1];

export async function move(
  { tx }: Context,
  moved: StoredPayment[],
  event: PaymentEvent,
  more: Partial<StoredPayment> = {},
): Promise<void> {
  for (const [status, alike] of groupBy(moved, (payment) =>
    stateAfter(paymentLife, payment, event, `${payment.code} `),
  ))
    await tx
      .update(payments)
      .set({ ...more, status })
      .where(
        isAnyOf(
          payments.id,
          alike.map(({ id }) => id),
        ),
      );
}

/** Counts its payments again, and moves a run that has been sent to where they put it. */
export async function recount(context: Context, run: Run): Promise<Run> {
  const counts = only(
    await context.tx
      .select({
        paymentCount: count(),
        totalMoney: total(payments.money),
        paidMoney: total(payments.money, hasStatus('Paid')),
        openCount: total(sql`1`, hasStatus('Waiting', 'Sent')),
        failedCount: total(sql`1`, hasStatus('Failed', 'Bounced')),
      })
      .from(payments)
      .where(eq(payments.runId, run.id)),
  );
  const status = runLife.after(
    { ...run, ...counts },
    run.status === 'Done' && counts.failedCount > 0 ? 'Reopen' : 'Settle',
  );
  return records(context, paymentRunType, 'effect').set(run, { ...counts, ...(status && { status }) });
}

export async function payingBank(context: Context, accountId?: string | null): Promise<AccountRow> {
  const [account] = accountId
    ? await context.tx.select().from(bankAccounts).where(eq(bankAccounts.id, accountId))
    : [await soleBankAccount(context)];
  if (account?.kind !== 'Bank' || !account.isActive || account.accountNo === UNNAMED_ACCOUNT)
    throw invalidField('accountId', '请选择一个在用的银行账户作为付款账户');
  return account;
}

export type NewPayment = Pick<StoredPayment, 'payeeName' | 'bankName' | 'account' | 'money'> &
  Partial<Pick<StoredPayment, 'expenseId' | 'beneficiaryId' | 'isBooked' | 'retryOfId'>>;

/** A run's payees and amounts never change. To alter them, it is cancelled. */
export async function addRun(context: Context, values: Written<typeof paymentRun>, payees: NewPayment[]): Promise<Run> {
  if (payees.length > MOST_PAYMENTS) throw conflict(`一批最多 ${MOST_PAYMENTS} 笔，这里有 ${payees.length} 笔，请分批`);
  const writer = records(context, paymentRunType, 'command');
  const { id: runId, code } = await writer.create(values);
  const blank = {
    runId,
    status: paymentLife.initial,
    expenseId: null,
    beneficiaryId: null,
    isBooked: false,
    retryOfId: null,
  };
  await insertMany(
    context.tx,
    payments,
    payees.map((payee, index) => ({
      ...blank,
      ...payee,
      id: newId(),
      code: `${code}-${String(index + 1).padStart(4, '0')}`,
    })),
  );
  return recount(context, await writer.find(runId));
}
