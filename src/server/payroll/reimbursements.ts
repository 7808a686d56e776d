import { and, eq } from 'drizzle-orm';
import { paymentCategory, reimbursement } from '@/domain/payroll/reimbursement';
import { chinaDate } from '@/domain/values/dates';
import { draftExpense, dropDraftedExpenses } from '@/server/finance/expenses';
import { expenses } from '@/server/finance/tables';
import { recordType } from '@/server/platform/context';
import { only } from '@/server/platform/database/rows';
import { users } from '@/server/platform/identity/tables';
import { may } from '@/server/platform/records/scope';
import { invalidField } from '@/server/platform/refusal';
import { withExpenses } from './drafted';
import { paymentCategories, reimbursements } from './tables';

export const paymentCategoryType = recordType(paymentCategory, paymentCategories);

export const reimbursementType = recordType(reimbursement, reimbursements, {
  complete: (caller, { values }) => ({ userId: values.userId ?? caller.userId }),
  check({ caller, now }, { values, changed }) {
    if (changed.has('userId') && values.userId !== caller.userId && !may(caller, 'Audit', reimbursement))
      throw invalidField('userId', '只能为自己报销');
    if (values.date > chinaDate(now)) throw invalidField('date', '发生日期不能晚于今天');
  },
  async afterWrite(context, { id, values, changed }) {
    if ([...changed].every((name) => name === 'remark')) return;
    const { tx } = context;
    const { summary, projectId, invoiceNo, date, money } = values;
    const category = only(
      await tx.select().from(paymentCategories).where(eq(paymentCategories.id, values.paymentCategoryId)),
    );
    if (category.expenseType === 'BusinessActivityCost' && !projectId)
      throw invalidField('projectId', `“${category.name}”是项目的费用，请选择项目`);
    const { fullName } = only(
      await tx
        .select()
        .from(users)
        .where(eq(users.id, values.userId ?? 0)),
    );
    await draftExpense(
      context,
      { record: reimbursement, id, code: `${fullName} ${date} ${category.name}` },
      {
        payeeName: fullName,
        payeeKind: 'Self',
        expenseType: projectId ? 'BusinessActivityCost' : category.expenseType,
        projectId,
        summary,
        invoiceNo,
        totalMoney: money,
      },
    );
    // An author reviews nothing of their own, so nobody approves their own claim.
    await tx
      .update(expenses)
      .set({ creatorUserId: values.userId })
      .where(and(eq(expenses.sourceFormId, id), eq(expenses.auditPhase, 'Draft')));
  },
  beforeDelete: (context, row) => dropDraftedExpenses(context, [row]),
  // A rejected expense stays on record, and the one drafted after it takes its place.
  expand: (context, rows) => withExpenses(context, rows, (all) => all.slice(-1)),
});
