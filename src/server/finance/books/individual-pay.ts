import { and, eq, isNotNull, ne, or, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import { expenseItems, expenses, paymentRuns, refunds } from '@/server/finance/tables';
import { manualVoucherItems, manualVouchers } from '@/server/finance/vouchers/tables';
import type { TenantContext } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';

// Pay that is entered by hand names its person, as a payroll never does. It is known by its category or its words.

const PAY_WORDS = /工资|薪|奖金|年终奖|绩效|劳务费|加班费|报酬|酬金|酬劳|津贴|离职补偿|经济补偿|遣散费/;

export const speaksOfPay = (text: string | null | undefined): boolean => PAY_WORDS.test(text ?? '');

const saysPay = (...columns: SQLWrapper[]): SQL | undefined =>
  or(...columns.map((column) => sql`${column} ~ ${PAY_WORDS.source}`));

const IS_PAY_ITEM = or(
  eq(expenseItems.expenseCategory, 'PersonnelSalary'),
  saysPay(expenseItems.summary, expenseItems.itemName),
);

/** A grant goes to the partner as a whole, whichever of its budget lines it is for. A claim's category is in `sourceName`. */
export const IS_PAY_EXPENSE = and(
  ne(expenses.payeeKind, 'Apply'),
  or(
    saysPay(expenses.summary, expenses.remark, expenses.budgetItemName, expenses.sourceName),
    sql`exists (select from ${expenseItems} where ${and(eq(expenseItems.parentId, expenses.id), IS_PAY_ITEM)})`,
  ),
);

/** Those of these records that pay staff: expenses and their refunds, a payroll's runs, and manual vouchers. */
export async function payAmong({ tx }: TenantContext, given: string[]): Promise<Set<unknown>> {
  const ids = [...new Set(given)];
  if (ids.length === 0) return new Set();
  const { debit, credit } = manualVoucherItems;
  const found = [
    await tx
      .select({ id: expenses.id })
      .from(expenses)
      .where(and(isAnyOf(expenses.id, ids), IS_PAY_EXPENSE)),
    await tx
      .select({ id: refunds.id })
      .from(refunds)
      .innerJoin(expenses, eq(expenses.id, refunds.expenseRecordId))
      .where(and(isAnyOf(refunds.id, ids), IS_PAY_EXPENSE)),
    await tx
      .select({ id: paymentRuns.id })
      .from(paymentRuns)
      .where(
        and(isAnyOf(paymentRuns.id, ids), or(eq(paymentRuns.kind, 'Payroll'), isNotNull(paymentRuns.payeePermission))),
      ),
    await tx
      .select({ id: manualVouchers.id })
      .from(manualVouchers)
      .innerJoin(manualVoucherItems, eq(manualVoucherItems.parentId, manualVouchers.id))
      .where(
        and(
          isAnyOf(manualVouchers.id, ids),
          or(eq(debit, '2204'), eq(credit, '2204'), saysPay(manualVouchers.summary)),
        ),
      ),
  ];
  return new Set(found.flat().map(({ id }) => id));
}
