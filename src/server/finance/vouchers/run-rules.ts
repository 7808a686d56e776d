import { and, asc, eq, isNull } from 'drizzle-orm';
import type { CashFlow, Subject } from '@/domain/finance/chart';
import { apportion } from '@/domain/values/apportion';
import { sumOf } from '@/domain/values/money';
import { bankAccounts, entries, expenses, paymentRuns, payments, runExpenses } from '@/server/finance/tables';
import type { TenantContext } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { only } from '@/server/platform/database/rows';
import { defineHook } from '@/server/platform/hook';
import { paidBy, type Facts, type Posted } from './facts';
import { flowOfCost } from './rules';
import { pair, type Leg } from './write';

// A run books its expenses whole, and moves what it has not paid between the bank and the account 应付未付.
// The voucher shows the bank what it really paid, and each debt under its own subject.

export interface Withheld {
  /** As the run that pays it names its payee. */
  payeeName: string;
  subject: Subject;
  money: number;
}

/** What a requisition's expenses hold besides net pay. */
export const withheldParts = defineHook<{ requisitionId: string }, Withheld[], TenantContext>();

type Run = typeof paymentRuns.$inferSelect;
type Payment = typeof payments.$inferSelect;

const runWithId = async ({ tx }: TenantContext, id: string): Promise<Run> =>
  only(await tx.select().from(paymentRuns).where(eq(paymentRuns.id, id)));

export async function payrollRunsAmong({ tx }: TenantContext, ids: string[]): Promise<Set<unknown>> {
  if (ids.length === 0) return new Set();
  const isPayroll = and(isAnyOf(paymentRuns.id, ids), eq(paymentRuns.kind, 'Payroll'));
  return new Set((await tx.select({ id: paymentRuns.id }).from(paymentRuns).where(isPayroll)).map(({ id }) => id));
}

async function withheldIn(context: TenantContext, payroll: Run): Promise<Withheld[]> {
  const [form] = await context.tx
    .select({ id: expenses.sourceFormId })
    .from(runExpenses)
    .innerJoin(expenses, eq(expenses.id, runExpenses.expenseId))
    .where(eq(runExpenses.runId, payroll.id))
    .limit(1);
  return form?.id ? withheldParts(context, { requisitionId: form.id }) : [];
}

/** A payment that bounces, or is made good, flows under the row of its expense. */
async function flowsOf(context: TenantContext, entry: Posted, own: Payment[]): Promise<[CashFlow, number][]> {
  const moved = own.filter(({ id, date }) =>
    entry.movementId === entry.sourceId ? date === entry.date : id === entry.movementId,
  );
  const ids = moved.flatMap(({ expenseId }) => expenseId ?? []);
  const booked = await context.tx
    .select()
    .from(entries)
    .where(and(isAnyOf(entries.sourceId, ids), eq(entries.place, 'Account'), isNull(entries.reversesId)))
    .orderBy(asc(entries.id));
  const paid = await paidBy(context, ids);
  const owed = moved.flatMap(({ expenseId, money }) => {
    const first = booked.find(({ sourceId }) => sourceId === expenseId);
    return first && first.movementId !== entry.movementId
      ? [{ money, flow: flowOfCost(first, paid.get(expenseId)) }]
      : [];
  });
  if (owed.length === 0) return [['Other', Math.abs(entry.money)]];
  const shares = apportion(
    Math.abs(entry.money),
    owed.map(({ money }) => money),
  );
  return owed.map(({ flow }, index) => [flow, shares[index] ?? 0]);
}

/** Both sides of a move to or from 应付未付, read from the bank's half. */
export async function legsOfOwing(context: TenantContext, entry: Posted, facts: Facts): Promise<Leg[]> {
  const { tx } = context;
  const { sourceId, movementId, accountId, money } = entry;
  const run = await runWithId(context, sourceId);
  const origin = run.originId ? await runWithId(context, run.originId) : run;
  const own = await tx.select().from(payments).where(eq(payments.runId, run.id));
  const owing = only(await tx.select({ id: bankAccounts.id }).from(bankAccounts).where(eq(bankAccounts.kind, 'Owed')));
  const [isPayroll, isUnpaid] = [origin.kind === 'Payroll', money > 0 && movementId === run.id];
  const repaid = movementId === run.id ? (run.kind === 'Withheld' ? '缴纳代扣款项' : '补付') : '更正：没有退汇';
  const memo = isUnpaid ? '还没有付成' : money > 0 ? '银行退汇' : repaid;
  const flows: [CashFlow, number][] =
    origin.kind === 'Expenses'
      ? await flowsOf(context, entry, own)
      : [[isPayroll ? 'Staff' : 'Grants', Math.abs(money)]];
  // What never left the bank lowers the run's credit. Only a bounce is a debit.
  const bank = flows.map(([flow, amount]): Leg => {
    const side = { isDebit: money > 0 && !isUnpaid, amount: isUnpaid ? -amount : amount };
    return { ...side, subject: facts.subjectOf(accountId), accountId, flow, memo };
  });
  const debt = { memo, accountId: owing.id, isDebit: money < 0, amount: Math.abs(money) };
  if (!isPayroll) return [...bank, { ...debt, subject: '2209' }];
  const withheld = await withheldIn(context, origin);
  if (isUnpaid)
    return [
      ...bank,
      { ...debt, subject: '2204', isDebit: true, amount: -money },
      ...withheld
        .filter(({ subject }) => subject !== '2204')
        .flatMap((part) =>
          pair('2204', part.subject, part.money, { accountId: owing.id, memo: `代扣${part.payeeName}` }),
        ),
    ];
  const parts = withheld.filter(({ payeeName }) => run.kind === 'Withheld' && payeeName === own[0]?.payeeName);
  return [
    ...bank,
    ...parts.map((part) => ({ ...debt, subject: part.subject, amount: part.money })),
    { ...debt, subject: '2204', amount: debt.amount - sumOf(parts) },
  ];
}
