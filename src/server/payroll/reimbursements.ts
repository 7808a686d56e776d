import { eq } from 'drizzle-orm';
import { expense } from '@/domain/finance/expense';
import { getClaimRoom, paymentCategory, reimbursement } from '@/domain/payroll/reimbursement';
import type { Values } from '@/domain/records/declaration';
import { chinaDate } from '@/domain/values/dates';
import { sourceForm, type Owed } from '@/server/finance/books/source-forms';
import { roomShown } from '@/server/finance/budget/room-shown';
import { dropFormExpenses, followFiles, followForm } from '@/server/finance/spending/form-expenses';
import { recordType, type Context, type Row } from '@/server/platform/context';
import { only } from '@/server/platform/database/rows';
import { needs, route, type Route } from '@/server/platform/http/route';
import { may } from '@/server/platform/records/scope';
import { invalidField } from '@/server/platform/refusal';
import { users } from '@/server/platform/schema/identity';
import type { Written } from '@/server/platform/writing/records';
import type { WriteInput } from '@/server/platform/writing/write';
import { withExpenses } from './drafted';
import { paymentCategories, reimbursements } from './tables';

export const paymentCategoryType = recordType(paymentCategory, paymentCategories);

async function owedFor({ tx }: Context, claim: Values<typeof reimbursement>): Promise<Owed & { input: WriteInput }> {
  const { summary, projectId, invoiceNo, date, money, userId, paymentCategoryId } = claim;
  const category = only(await tx.select().from(paymentCategories).where(eq(paymentCategories.id, paymentCategoryId)));
  const { fullName, departmentIds } = only(
    await tx
      .select()
      .from(users)
      .where(eq(users.id, userId ?? 0)),
  );
  const input: Written<typeof expense> = {
    payeeName: fullName,
    payeeKind: 'Self',
    expenseType: projectId ? 'BusinessActivityCost' : category.expenseType,
    projectId,
    departmentId: projectId ? null : (departmentIds?.[0] ?? null),
    summary,
    invoiceNo,
    totalMoney: money,
  };
  return { code: `${fullName} ${date} ${category.name}`, authorId: userId, input, parts: [{ key: '', money, input }] };
}

sourceForm({
  record: reimbursement,
  sharesFiles: true,
  async owedBy(context, id) {
    const [claim] = await context.tx.select().from(reimbursements).where(eq(reimbursements.id, id));
    if (!claim) return undefined;
    const owed = await owedFor(context, claim as Row<typeof reimbursement>);
    return { ...owed, claim: { id, title: claim.summary, creatorUserId: claim.creatorUserId } };
  },
});

export const reimbursementType = recordType(reimbursement, reimbursements, {
  complete: (caller, { values }) => ({ userId: values.userId ?? caller.userId }),
  async check({ tx, caller, now }, { values, changed }) {
    if (changed.has('userId') && values.userId !== caller.userId && !may(caller, 'Audit', reimbursement))
      throw invalidField('userId', '只能为自己报销');
    if (values.date > chinaDate(now)) throw invalidField('date', '发生日期不能晚于今天');
    if (values.projectId || !(changed.has('projectId') || changed.has('paymentCategoryId'))) return;
    const category = only(
      await tx.select().from(paymentCategories).where(eq(paymentCategories.id, values.paymentCategoryId)),
    );
    if (category.expenseType === 'BusinessActivityCost')
      throw invalidField('projectId', `“${category.name}”是项目的费用，请选择项目`);
  },
  async afterWrite(context, { id, before, values, changed, files }) {
    if ([...changed].some((name) => name !== 'remark')) {
      const [was, is] = [await owedFor(context, before ?? values), await owedFor(context, values)];
      await followForm(
        context,
        id,
        Object.keys(is.input).filter((name) => is.input[name] !== was.input[name]),
      );
    }
    await followFiles(context, id, files);
  },
  beforeDelete: (context, row) => dropFormExpenses(context, [row]),
  expand: (context, rows) =>
    withExpenses(
      context,
      rows.map(({ id, money }) => ({ id, due: money })),
    ),
});

export const claimRoomRoute: Route = route(getClaimRoom, needs(reimbursement.permission), async (context, query) => {
  const { tx, caller } = context;
  const { paymentCategoryId, projectId, userId = caller.userId } = query;
  const [category] = await tx.select().from(paymentCategories).where(eq(paymentCategories.id, paymentCategoryId));
  const [claimant] = await tx.select().from(users).where(eq(users.id, userId));
  if (!category || !caller.isStaff) return { items: [] };
  const expenseType = projectId ? 'BusinessActivityCost' : category.expenseType;
  return roomShown(context, { expenseType, projectId, departmentId: claimant?.departmentIds?.[0] });
});
