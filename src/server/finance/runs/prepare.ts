import { and, eq, ne } from 'drizzle-orm';
import type { BriefPoint } from '@/domain/approval/calls';
import { expense } from '@/domain/finance/expense';
import { paymentRun } from '@/domain/finance/payment-run';
import { chinaDate } from '@/domain/values/dates';
import { groupBy } from '@/domain/values/group-by';
import { formatFen, sumOf } from '@/domain/values/money';
import { runLife } from '@/machines/payment/run';
import { sourceForm } from '@/server/finance/books/source-forms';
import { dropDraftedExpenses, expenseType, type ExpenseRow } from '@/server/finance/spending/expenses';
import { hasStatus, refuseIfInRun } from '@/server/finance/spending/in-runs';
import { refuseUnpayable } from '@/server/finance/spending/payments';
import { paymentRuns, payments, runExpenses, type StoredPayment } from '@/server/finance/tables';
import { callOff } from '@/server/platform/approval/by-effect';
import type { Context } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { insertMany } from '@/server/platform/database/rows';
import { announceChange } from '@/server/platform/records/history';
import { loadRows } from '@/server/platform/records/read';
import { conflict, forbidden, invalidField } from '@/server/platform/refusal';
import { sha256 } from '@/server/platform/vault';
import { records } from '@/server/platform/writing/records';
import {
  addRun,
  expenseIdsOf,
  lockExpenses,
  move,
  openRun,
  payingBank,
  paymentRunType,
  paymentsOf,
  recount,
  type Run,
} from './runs';

// How a run comes to be, and how it is taken back before the bank has it.

/** From here on only the run pays them. They are locked. */
export async function claimExpenses(
  context: Context,
  { id: runId }: Pick<Run, 'id'>,
  rows: ExpenseRow[],
): Promise<void> {
  for (const row of rows) {
    if (!row.isApproved || row.payDate) throw conflict(`${row.code} ${row.payDate ? '已经付款' : '还没有通过审批'}`);
    if (row.payType !== 'Transfer') throw conflict(`${row.code} 不是转账，不能批量付款`);
    await refuseIfInRun(context, row, '不能再加入别的批次');
    await refuseUnpayable(context, row, chinaDate(context.now));
  }
  await insertMany(
    context.tx,
    runExpenses,
    rows.map(({ id }) => ({ runId, expenseId: id })),
  );
  await announceChange(context, expense, 'dataUpdated', { ownerUnitId: null });
}

export async function runOfExpenses(context: Context, expenseIds: string[], accountId?: string | null): Promise<Run> {
  if (!context.caller.permissions.has(expense.permission)) throw forbidden('您没有查看支出的权限');
  const account = await payingBank(context, accountId);
  await lockExpenses(context, expenseIds);
  const rows: ExpenseRow[] = [];
  for (const id of new Set(expenseIds)) rows.push(await records(context, expenseType).find(id));
  for (const { code, payeeBankAccount, bankAccount, payType, payeesDigest } of rows) {
    if (payeesDigest ?? (payType === 'Transfer' && !payeeBankAccount))
      throw invalidField(
        'expenseIds',
        `${code} 付给多人，没有单一的收款账号。发放请在它的批次里办，工资请在工资申请上点“发工资”`,
      );
    if (bankAccount && bankAccount !== account.accountNo)
      throw invalidField('accountId', `${code} 写明从账号 ${bankAccount} 付款，不是“${account.name}”`);
  }
  const run = await addRun(
    context,
    { kind: 'Expenses', caption: `${chinaDate(context.now)} 的付款`, accountId: account.id },
    rows.map((row) => ({
      expenseId: row.id,
      payeeName: row.payeeName ?? '',
      bankName: row.payeeBankName,
      account: row.payeeBankAccount,
      money: row.totalMoney ?? 0,
    })),
  );
  await claimExpenses(context, run, rows);
  return run;
}

export const digestOfPayees = (own: StoredPayment[]): string =>
  sha256(
    JSON.stringify(
      own.map(({ beneficiaryId, payeeName, account, money }) => [beneficiaryId, payeeName, account, money]),
    ),
  );

/** A beneficiary's account can be edited with no approval, so the reviewers are shown what is new or shared. */
async function briefOn({ tx }: Context, { id }: Pick<Run, 'id'>, own: StoredPayment[]): Promise<BriefPoint[]> {
  const earlier = await tx
    .select({ beneficiaryId: payments.beneficiaryId, account: payments.account })
    .from(payments)
    .where(
      and(
        isAnyOf(
          payments.beneficiaryId,
          own.map(({ beneficiaryId }) => beneficiaryId),
        ),
        hasStatus('Paid'),
        ne(payments.runId, id),
      ),
    )
    .orderBy(payments.id);
  const lastPaid = new Map(earlier.map(({ beneficiaryId, account }) => [beneficiaryId, account]));
  const changed = own.filter(({ beneficiaryId, account }) => (lastPaid.get(beneficiaryId) ?? account) !== account);
  const shared = [...groupBy(own, ({ account }) => account).values()].filter(({ length }) => length > 1).flat();
  const concern = (label: string, some: StoredPayment[]): BriefPoint[] =>
    some.length > 0
      ? [
          {
            label,
            text: `${some.length} 人，如第 ${some
              .slice(0, 5)
              .map(({ code }) => Number(code.slice(-4)))
              .join('、')} 位`,
            isConcern: true,
          },
        ]
      : [];
  return [
    { label: '发放名单', text: `${own.length} 人，每人 ${formatFen(own[0]?.money ?? 0)}`, isConcern: false },
    ...concern('与别人共用账号', shared),
    ...concern('账号与上次发放不同', changed),
  ];
}

// A run of stipends is paid through one expense, whose reviewers sign its list.
sourceForm({
  record: paymentRun,
  paysMany: true,
  async owedBy(context, id) {
    const [run] = await context.tx
      .select()
      .from(paymentRuns)
      .where(and(eq(paymentRuns.id, id), ne(paymentRuns.status, 'Cancelled')));
    if (run?.kind !== 'People') return undefined;
    const own = await paymentsOf(context, run);
    const [money, summary] = [sumOf(own), run.caption];
    const input = {
      payeeName: `受益人 ${own.length} 位`,
      expenseType: 'BusinessActivityCost' as const,
      projectId: run.projectId,
      summary,
      items: [{ budgetItemId: run.budgetItemId, summary, money }],
      payeesDigest: digestOfPayees(own),
    };
    return { code: run.code, parts: [{ key: '', money, input }], brief: await briefOn(context, run, own) };
  },
});

export async function cancelRun(context: Context, id: string): Promise<void> {
  const { tx } = context;
  const run = await openRun(context, id);
  if (run.kind === 'Withheld') throw conflict('代扣的钱必须缴纳，不能取消');
  const writer = records(context, paymentRunType);
  await writer.send(runLife, run, 'Cancel', { openCount: 0 });
  const own = await paymentsOf(context, run);
  await tx.delete(payments).where(eq(payments.runId, id));
  await tx.delete(runExpenses).where(eq(runExpenses.runId, id));
  await announceChange(context, expense, 'dataUpdated', { ownerUnitId: null });
  if (run.kind === 'People') {
    for (const row of await loadRows(context, expenseType, await expenseIdsOf(context, run)))
      await callOff(context, expenseType, row.id, `付款批次 ${run.code} 已取消`);
    await dropDraftedExpenses(context, [run]);
  }
  const owed = await tx
    .select()
    .from(payments)
    .where(
      isAnyOf(
        payments.id,
        own.flatMap(({ retryOfId }) => retryOfId ?? []),
      ),
    );
  await move(context, owed, 'Restore');
  if (owed[0]) await recount(context, await writer.find(owed[0].runId, true));
}
