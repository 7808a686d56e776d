import { eq } from 'drizzle-orm';
import type { expense } from '@/domain/finance/expense';
import type { Values } from '@/domain/records/declaration';
import type { FieldError } from '@/domain/records/read-field';
import { FEN_LIMIT, sumOf } from '@/domain/values/money';
import { withBudgetItems } from '@/server/finance/books/budget';
import type { Context, TenantContext } from '@/server/platform/context';
import { newId } from '@/server/platform/database/columns';
import { only } from '@/server/platform/database/rows';
import { invalidField } from '@/server/platform/refusal';
import { organizationUnits } from '@/server/platform/schema/identity';
import { projectOf } from '@/server/projects/projects';
import { budgetOf } from '@/server/projects/versions';
import { applicationWithId, chainOf } from './advances';

// What an expense works out for itself, from its own fields and from the records that it names.

export type Expense = Values<typeof expense>;
type Item = NonNullable<Expense['items']>[number];
export type Payee = Pick<Expense, 'payeeName' | 'payeeBankName' | 'payeeBankAccount'>;

export const payeeIn = ({ payeeName, payeeBankName, payeeBankAccount }: Payee): Payee => ({
  payeeName,
  payeeBankName,
  payeeBankAccount,
});

export function totalErrors(field: string, fen: number | null): FieldError[] {
  return (fen ?? 0) >= FEN_LIMIT ? [{ field, message: '合计超出范围，须小于一万亿元' }] : [];
}

export function completeExpense({ items, totalMoney, summary }: Expense): Partial<Expense> {
  if (items?.length) return { totalMoney: sumOf(items), summary: summary ?? items[0]?.summary ?? null };
  const line = { id: newId(), budgetItemId: null, itemName: null, expenseCategory: null, summary };
  return totalMoney ? { items: [{ ...line, money: totalMoney }] } : {};
}

export function expenseErrors({ payType, totalMoney }: Pick<Expense, 'payType' | 'totalMoney'>): FieldError[] {
  if (payType === 'Material') return [{ field: 'payType', message: '发放物资请填写出库单，通过后会自动计入支出' }];
  return totalErrors('items', totalMoney);
}

/** A partner is paid at its approved account and nowhere else. Undefined where the money goes to the foundation's own people. */
export async function payeeOf({ tx }: TenantContext, unitId: number | null): Promise<Payee | undefined> {
  const { organizationType, displayName, payeeName, payeeBankName, payeeBankAccount } = only(
    await tx
      .select()
      .from(organizationUnits)
      .where(eq(organizationUnits.id, unitId ?? 0)),
  );
  return organizationType === 'Partner'
    ? { payeeName: payeeName ?? displayName, payeeBankName, payeeBankAccount }
    : undefined;
}

/** A lone line that names no budget item takes the one that `budgetItemName` names. */
async function linesOnBudget(
  context: Context,
  { projectId, items, budgetItemName }: Pick<Expense, 'projectId' | 'items' | 'budgetItemName'>,
): Promise<Item[]> {
  const [lone] = items?.length === 1 ? items : [];
  const budget = lone && !lone.budgetItemId && projectId ? await budgetOf(context, projectId) : [];
  const named = budget.find(({ itemName }) => itemName === budgetItemName);
  const lines = lone && named ? [{ ...lone, budgetItemId: named.id }] : items;
  return (await withBudgetItems(context, projectId, 'items', lines)).map(([line, item]) => ({
    ...line,
    itemName: item?.itemName ?? null,
    expenseCategory: item?.expenseCategory ?? line.expenseCategory,
  }));
}

export async function deriveExpense(context: Context, given: Expense, before?: Expense): Promise<Expense> {
  const values = { ...given };
  const application = await applicationWithId(context, values.partnerCapitalApplyId);
  if (application) {
    if (!application.isApproved) throw invalidField('partnerCapitalApplyId', `用款申请 ${application.code} 还没有通过`);
    // A partner's later change of account does not alter where an instalment went.
    const payee = before?.payDate ? payeeIn(before) : await payeeOf(context, application.organizationUnitId);
    // Once an application is settled, all that can still be paid on it is its top-up.
    const { advances } = await chainOf(context, application);
    const filed = advances.find(({ id }) => id === application.id)?.settlement;
    if (!before?.payDate && filed?.isApproved && filed.balanceHandling === 'TopUp') values.settlementId = filed.id;
    Object.assign(values, payee, { projectId: application.projectId, payeeKind: 'Apply' });
  }
  if (values.projectId) values.contractNo ??= (await projectOf(context, values.projectId)).contractNo;
  const items = await linesOnBudget(context, values);
  const names = [...new Set(items.flatMap(({ itemName }) => itemName ?? []))].join('、');
  return { ...values, items, budgetItemName: names || values.budgetItemName };
}
