import { and, eq, inArray, isNotNull, isNull, ne } from 'drizzle-orm';
import { expense } from '@/domain/finance/expense';
import { formatFen } from '@/domain/values/money';
import { isOpenChange } from '@/machines/expense-change/machine';
import { inventoryInType } from '@/server/office/inventory';
import { fixOnSubmit } from '@/server/platform/approval/on-behalf';
import { recordType, type Context, type Row } from '@/server/platform/context';
import { storeLines } from '@/server/platform/records/lines';
import { loadRows } from '@/server/platform/records/read';
import type { WriteInput } from '@/server/platform/records/write';
import { conflict, invalidField } from '@/server/platform/refusal';
import { isRevised } from '@/server/projects/filing';
import { projectNamed } from '@/server/projects/projects';
import { accountWithNumber, numberFor, warnOfShortfall } from './accounts';
import { applicationWithId, chainOf } from './advances';
import { LIVE } from './budget';
import { draftFrom, dropDrafts, type Source } from './drafts';
import { lockFor, refuseIncomplete, refuseOtherPayee, refuseOverspending } from './expense-limits';
import { completeExpense, deriveExpense, expenseErrors, linesOnBudget } from './expense-values';
import { reverse } from './ledger';
import { accountsAndFundsIn } from './named-in-import';
import { expenseChanges, expenses, refunds } from './tables';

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
  const [refund] = await context.tx
    .select()
    .from(refunds)
    .where(and(eq(refunds.expenseRecordId, row.id), inArray(refunds.auditPhase, LIVE)));
  if (refund) throw conflict(`这笔支出有退款 ${refund.code}，请先撤回或作废退款`);
  const settled = await settlementOver(context, row);
  if (settled) throw conflict(`这笔拨款已计入结算 ${settled}，请先撤回或作废结算`);
}

async function warnOfInvoice({ tx, caller }: Context, { id, invoiceNo }: ExpenseRow): Promise<string[]> {
  if (!invoiceNo || !caller.isStaff) return [];
  const others = await tx
    .select({ code: expenses.code })
    .from(expenses)
    .where(and(eq(expenses.invoiceNo, invoiceNo), ne(expenses.id, id), inArray(expenses.auditPhase, LIVE)))
    .limit(3);
  return others.length > 0 ? [`发票号与 ${others.map(({ code }) => code).join('、')} 相同，请确认不是重复报销`] : [];
}

/** An instalment may be paid in part, but a claim or a payroll is paid as it stands. */
const paysAForm = ({ sourceFormId, partnerCapitalApplyId }: ExpenseRow): boolean =>
  sourceFormId !== null && partnerCapitalApplyId === null;

async function warnOfAccount(
  context: Context,
  { payDate, bankAccount, payType, totalMoney, auditStatus }: ExpenseRow,
): Promise<string[]> {
  if (payDate || auditStatus === 'Rejected' || !context.caller.isStaff || (!bankAccount && payType !== 'Cash'))
    return [];
  const account = await accountWithNumber(context, numberFor(bankAccount, payType));
  return account ? warnOfShortfall(account, totalMoney) : [];
}

async function checkAll(context: Context, rows: ExpenseRow[]): Promise<Map<string, string>> {
  for (const row of rows) {
    refuseIncomplete(row);
    await refuseOtherPayee(context, row);
  }
  return refuseOverspending(context, rows);
}

export const expenseType = recordType(expense, expenses, {
  complete: (_caller, { values }) => completeExpense(values),
  derive: async (context, change) =>
    isRevised(expense, change) ? deriveExpense(context, change.values, change.before) : {},
  validate: expenseErrors,
  async check(context, { before, values, changed }) {
    if (before?.payDate && changed.has('bankAccount')) throw conflict('已经付款，要改付款账户请申请变更');
    if (before && paysAForm(before) && changed.has('totalMoney'))
      throw invalidField(
        'items',
        `合计须与${before.sourceName}一致，为 ${formatFen(before.totalMoney ?? 0)}。金额不对请修改那张单据`,
      );
    if (before?.settlementId && changed.has('partnerCapitalApplyId')) throw conflict('补付的支出不能改到别的用款申请');
    // A returned expense still holds its budget, so an edit may not take more than there is.
    if (before?.auditPhase === 'Returned') await refuseOverspending(context, [{ ...values, id: before.id }]);
  },
  namedInImport: accountsAndFundsIn,
  beforeDelete(_context, row) {
    if (paysAForm(row) && row.auditPhase === 'Draft')
      throw conflict(`这笔支出来自${row.sourceName}，不再支付请删除或作废那张单据`);
  },
  async afterImport(context, ids) {
    for (const row of (await loadRows(context, expenseType, ids)) as ExpenseRow[]) {
      const items = await linesOnBudget(context, { ...row, ...completeExpense(row) });
      await storeLines(context, expense, row.id, { before: row, values: { items }, changed: new Set(['items']) });
    }
  },
  filters: {
    projectName: projectNamed(expenses.projectId),
    isPaid: (wanted) => (wanted ? isNotNull : isNull)(expenses.payDate),
  },
  pickable: and(eq(expenses.isApproved, true), isNotNull(expenses.payDate)),
  warn: async (context, row) => [...(await warnOfInvoice(context, row)), ...(await warnOfAccount(context, row))],
  async admit(context, rows) {
    const funds = await checkAll(context, rows);
    for (const row of rows) await fixOnSubmit(context, expenses, row, { fundId: funds.get(row.id) });
  },
  applyEffect: async (context, rows) => {
    await checkAll(context, rows);
  },
  async undoEffect(context, rows) {
    for (const project of (await lockFor(context, rows)).values())
      if (project.stage === 'Closed') throw conflict(`项目“${project.displayName}”已结项，它的支出不能作废`);
    for (const row of rows) {
      await refuseIfBuiltOn(context, row);
      await dropDrafts(context, inventoryInType, row.id, 'expenseRecordId');
    }
    await reverse(context, rows);
  },
});

/** For a form whose approval leads to a payment. `input` is as for Create, with money in fen. */
export const draftExpense = (context: Context, source: Source, input: WriteInput): Promise<void> =>
  draftFrom(context, expenseType, source, input);

/** For such a form's Void. */
export async function dropDraftedExpenses(context: Context, sources: { id: string }[]): Promise<void> {
  for (const { id } of sources) await dropDrafts(context, expenseType, id);
}
