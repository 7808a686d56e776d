import { and, eq, inArray, isNotNull, isNull, ne, not, or } from 'drizzle-orm';
import { expense } from '@/domain/finance/expense';
import { chinaDate } from '@/domain/values/dates';
import { formatFen } from '@/domain/values/money';
import { isOpenChange } from '@/machines/expense-change/machine';
import { accountWithNumber, numberFor, warnOfShortfall } from '@/server/finance/books/accounts';
import { refuseRepeat, repeatObjections, type BankLine } from '@/server/finance/books/bank-lines';
import { isRefundedInFull, LIVE } from '@/server/finance/books/budget';
import { cashObjections } from '@/server/finance/books/cash';
import { cutoverDateOf, warnOfCutover } from '@/server/finance/books/cutover-stated';
import { dropDrafts, madeFrom, tellOfDraft, type Source } from '@/server/finance/books/drafts';
import { lockBooks, post } from '@/server/finance/books/ledger';
import { accountAndFundFills, accountsAndFundsIn } from '@/server/finance/books/named-in-import';
import { followSettlements } from '@/server/finance/books/settled-lines';
import {
  formWithId,
  isOnlyPayer,
  paysAForm,
  refuseIfReplaced,
  refuseOverSource,
} from '@/server/finance/books/source-forms';
import { budgetedExpenses } from '@/server/finance/budget/asks';
import { amongAwaited } from '@/server/finance/goods/awaited';
import { expenseChanges, expenses, refunds } from '@/server/finance/tables';
import { inventoryInType } from '@/server/office/inventory';
import { recordType, type Context, type Row } from '@/server/platform/context';
import { contains, isAnyOf } from '@/server/platform/database/columns';
import { conflict, invalidField } from '@/server/platform/refusal';
import { records, type Written } from '@/server/platform/writing/records';
import { isRevised } from '@/server/projects/filing';
import { projectNamed } from '@/server/projects/projects';
import { applicationWithId, chainOf } from './advances';
import { briefOnExpense } from './briefing';
import { lockFor, refuseIncomplete, refuseOtherPayee, refuseOverspending } from './expense-limits';
import { expensesShownTo } from './expense-readers';
import {
  completeExpense,
  deriveExpense,
  expenseErrors,
  payeeIn,
  payeeOf,
  type Expense,
  type Payee,
} from './expense-values';
import { warnOfUnsigned } from './first-payment';
import { handOnExpenses } from './hand-offs';
import { refuseIfInRun, runsPaying } from './in-runs';
import { rebookingOf } from './rebooking';
import { notesOnRuns } from './run-notes';
import { applicationCarried } from './same-as-applied';

export type ExpenseRow = Row<typeof expense>;

export async function openChangeOf(
  { tx }: Context,
  id: string,
): Promise<typeof expenseChanges.$inferSelect | undefined> {
  const changes = await tx.select().from(expenseChanges).where(eq(expenseChanges.recordId, id));
  return changes.find(({ status }) => isOpenChange(status));
}

export async function refuseWhileChanging(context: Context, id: string, exceptId?: string): Promise<void> {
  const open = await openChangeOf(context, id);
  if (open && open.id !== exceptId) throw conflict(`这笔支出的变更 ${open.code} 还没有办完，请等它结束或先取消它`);
}

/** A settlement has accounted for what its application paid, and a later one for what a top-up paid. */
export async function settlementOver(context: Context, row: ExpenseRow): Promise<string | null | undefined> {
  const application = await applicationWithId(context, row.partnerCapitalApplyId);
  const { advances = [] } = application && row.payDate ? await chainOf(context, application) : {};
  const own = advances.findIndex(({ id }) => id === application?.id);
  return advances[row.settlementId ? own + 1 : own]?.settlement?.code;
}

async function refuseIfBuiltOn(context: Context, row: ExpenseRow): Promise<void> {
  await refuseWhileChanging(context, row.id);
  await refuseIfInRun(
    context,
    row,
    row.payDate
      ? '已经入账，不能作废。银行退回的，在批次里登记退汇后点“不再支付”；对方退回的登记退款'
      : '请先取消批次，或登记付款失败后不再支付',
  );
  const [refund] = await context.tx
    .select()
    .from(refunds)
    .where(and(eq(refunds.expenseRecordId, row.id), inArray(refunds.auditPhase, LIVE)));
  if (refund) throw conflict(`这笔支出有退款 ${refund.code}，请先撤回或作废退款`);
  const settled = await settlementOver(context, row);
  if (settled) throw conflict(`这笔拨款已计入结算 ${settled}，请先撤回或作废结算`);
}

/** Electronic invoices have 20 digits, so numbers that were typed with only spaces between them come apart too. */
const invoicesIn = (text: string | null): string[] =>
  (text ?? '')
    .toUpperCase()
    .split(/[^\dA-Z-]+/)
    .flatMap((part) => (/^(\d{20})+$/.test(part) ? (part.match(/\d{20}/g) ?? []) : part || []));

async function warnOfInvoice({ tx, caller }: Context, { id, invoiceNo }: ExpenseRow): Promise<string[]> {
  const own = invoicesIn(invoiceNo);
  if (own.length === 0 || !caller.isStaff) return [];
  const alike = or(...own.map((number) => contains(expenses.invoiceNo, number)));
  const found = await tx
    .select({ code: expenses.code, invoiceNo: expenses.invoiceNo })
    .from(expenses)
    .where(and(alike, ne(expenses.id, id), inArray(expenses.auditPhase, LIVE), not(isRefundedInFull)));
  const others = found
    .filter((other) => invoicesIn(other.invoiceNo).some((number) => own.includes(number)))
    .slice(0, 3);
  return others.length > 0 ? [`发票号与 ${others.map(({ code }) => code).join('、')} 相同，请确认不是重复报销`] : [];
}

async function warnOfAccount(
  context: Context,
  { payDate, bankAccount, payType, totalMoney, auditStatus }: ExpenseRow,
): Promise<string[]> {
  if (payDate || auditStatus === 'Rejected' || !context.caller.isStaff || (!bankAccount && payType !== 'Cash'))
    return [];
  const account = await accountWithNumber(context, numberFor(bankAccount, payType));
  return account ? warnOfShortfall(account, totalMoney) : [];
}

export const bankLineOf = (row: Expense & { id?: string; code?: string | null }): BankLine => ({
  ...row,
  serialNo: row.bankSerialNo,
  accountNo: row.bankAccount,
  method: row.payType,
  money: -(row.totalMoney ?? 0),
  counterparty: row.payeeName,
});

/** An expense is paid later, on a day that is not known yet, so the cash is asked for today. */
async function objections(context: Context, rows: (Expense & { id?: string })[]): Promise<(string | undefined)[]> {
  const [today, cutoverDate] = [chinaDate(context.now), await cutoverDateOf(context)];
  const moves = rows.map(({ bankAccount, payType, totalMoney, dueDate }) =>
    dueDate <= cutoverDate
      ? []
      : [{ account: numberFor(bankAccount, payType), date: today, money: -(totalMoney ?? 0) }],
  );
  const [short, repeated] = [
    await cashObjections(context, moves),
    await repeatObjections(context, rows.map(bankLineOf)),
  ];
  return rows.map((_row, index) => repeated[index] ?? short[index]);
}

async function refuseOtherTotal(context: Context, before: ExpenseRow, totalMoney: number | null): Promise<void> {
  const form = paysAForm(before) ? await formWithId(context, before.sourceFormId ?? '') : undefined;
  const due = form?.parts.find(({ key }) => key === (before.sourcePart ?? ''))?.money ?? before.totalMoney ?? 0;
  if (paysAForm(before) && totalMoney !== due)
    throw invalidField('items', `合计须与${before.sourceName}一致，为 ${formatFen(due)}。金额不对请修改那张单据`);
}

async function checkAll(context: Context, rows: ExpenseRow[]): Promise<Map<string, string>> {
  for (const row of rows) {
    await refuseIncomplete(context, row);
    await refuseOtherPayee(context, row);
    await refuseOverSource(context, row);
  }
  return refuseOverspending(context, rows);
}

export const expenseType = recordType(expense, expenses, {
  complete: (_caller, { values }) => completeExpense(values),
  async derive(context, change) {
    if (!isRevised(expense, change)) return {};
    const derived = await deriveExpense(context, change.values, change.before);
    // Only an approved change, which brings its own values, gives an approved expense another payee.
    return change.before?.isApproved ? { ...derived, ...payeeIn(change.values) } : derived;
  },
  validate: expenseErrors,
  shownTo: expensesShownTo,
  async check(context, { before, values, changed, authority }) {
    // An approved change has checked all this, and is the way to do what these refuse.
    if (authority === 'effect') return;
    if (before?.payDate && changed.has('bankAccount')) throw conflict('已经付款，要改付款账户请申请变更');
    if (before && changed.has('totalMoney')) await refuseOtherTotal(context, before, values.totalMoney);
    if (before?.payDate && changed.has('bankSerialNo')) {
      await lockBooks(context);
      await refuseRepeat(context, bankLineOf({ ...values, id: before.id }));
    }
    if (before?.payeesDigest && (changed.has('projectId') || changed.has('payType')))
      throw conflict(`项目和付款方式须与${before.sourceName} 一致。要改请取消那个批次后重建`);
    if (before?.settlementId && changed.has('partnerCapitalApplyId')) throw conflict('补付的支出不能改到别的用款申请');
    // A returned expense still holds its budget, so an edit may not take more than there is.
    if (before?.auditPhase === 'Returned') await refuseOverspending(context, [{ ...values, id: before.id }]);
  },
  namedInImport: accountsAndFundsIn,
  importFills: accountAndFundFills,
  async beforeDelete(context, row, authority) {
    if (authority !== 'effect' && row.auditPhase === 'Draft' && (await isOnlyPayer(context, row)))
      throw conflict(`这笔支出来自${row.sourceName}，不再支付请删除或作废那张单据`);
  },

  async expand(context, rows) {
    const { tx } = context;
    const ids = rows.flatMap(({ id, isApproved }) => (isApproved ? [id] : []));
    const changes =
      ids.length > 0 ? await tx.select().from(expenseChanges).where(isAnyOf(expenseChanges.recordId, ids)) : [];
    const open = new Map(
      changes.flatMap(({ recordId, status, code }) => (isOpenChange(status) ? [[recordId, code]] : [])),
    );
    const runs = await runsPaying(context, ids);
    const notes = await notesOnRuns(
      context,
      rows.flatMap((row) => {
        const runId = runs.get(row.id)?.id;
        return runId ? [{ ...row, runId }] : [];
      }),
    );
    return rows.map(({ id, payeesDigest, sourceFormId }) => ({
      runNote: notes.get(id) ?? null,
      openChangeCode: open.get(id) ?? null,
      paymentRunId: runs.get(id)?.id ?? (payeesDigest && sourceFormId),
    }));
  },
  filters: {
    projectName: projectNamed(expenses.projectId),
    isPaid: (wanted) => (wanted ? isNotNull : isNull)(expenses.payDate),
    isFromForm: (wanted) => (wanted ? isNotNull : isNull)(expenses.sourceFormId),
  },
  pickable: and(eq(expenses.isApproved, true), isNotNull(expenses.payDate)),
  pickableAmong: amongAwaited(expenses.id),
  warn: async (context, row) => [
    ...(await warnOfUnsigned(context, row)),
    ...(await warnOfInvoice(context, row)),
    ...(await warnOfAccount(context, row)),
    ...(await warnOfCutover(context, row.dueDate)),
  ],
  async lock(context, rows) {
    await lockFor(context, rows);
  },
  brief: async (context, row) => [
    ...((row.payeesDigest && (await formWithId(context, row.sourceFormId ?? ''))?.brief) || []),
    ...(await budgetedExpenses.brief(context, row)),
    ...(await briefOnExpense(context, row)),
  ],
  overruns: budgetedExpenses.overruns,
  // A claim's expense names the claimant as its creator, and is finance's to submit.
  ownDrafts: { isFromForm: false },
  carriedFrom: applicationCarried,
  objections,
  async admit(context, rows) {
    const payees: (Payee | undefined)[] = [];
    for (const row of rows) {
      await refuseIfReplaced(context, row);
      const application = await applicationWithId(context, row.partnerCapitalApplyId);
      payees.push(application && (await payeeOf(context, application.organizationUnitId)));
    }
    const funds = await checkAll(
      context,
      rows.map((row, index) => ({ ...row, ...payees[index] })),
    );
    return rows.map(({ id }, index) => ({ ...payees[index], fundId: funds.get(id) }));
  },
  applyEffect: async (context, rows) => {
    await checkAll(context, rows);
  },
  handOn: handOnExpenses,
  async undoEffect(context, rows) {
    for (const project of (await lockFor(context, rows)).values())
      if (project.stage === 'Closed') throw conflict(`项目“${project.displayName}”已结项，它的支出不能作废`);
    for (const row of rows) {
      await refuseIfBuiltOn(context, row);
      await dropDrafts(context, inventoryInType, row.id, 'expenseRecordId');
      await post(context, await rebookingOf(context, row));
    }
    for (const { projectId, settlementId } of rows) if (settlementId) await followSettlements(context, projectId);
  },
});

/** Drafts the payment that a form's approval leads to, in place of those that it has drafted so far. */
export async function draftExpense(context: Context, source: Source, input: Written<typeof expense>): Promise<void> {
  await dropDrafts(context, expenseType, source.id);
  const draft = await records(context, expenseType, 'effect').create({ ...input, ...madeFrom(source) });
  await tellOfDraft(context, expense, draft, source);
}

/** Deletes the draft expenses of voided source forms. Refuses if one has been submitted. */
export async function dropDraftedExpenses(context: Context, sources: { id: string }[]): Promise<void> {
  for (const { id } of sources) await dropDrafts(context, expenseType, id);
}
