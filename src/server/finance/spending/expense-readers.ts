import { and, eq, isNotNull, isNull, like, or, sql, type SQL } from 'drizzle-orm';
import { expense } from '@/domain/finance/expense';
import { payroll } from '@/domain/payroll/payroll';
import { reimbursement } from '@/domain/payroll/reimbursement';
import { IS_PAY_EXPENSE } from '@/server/finance/books/individual-pay';
import { expenses } from '@/server/finance/tables';
import type { Caller } from '@/server/platform/context';
import { may } from '@/server/platform/records/scope';

/** One for a project is that project's spending, once finance has submitted it. */
const IS_PRIVATE_CLAIM = and(
  isNotNull(expenses.sourceFormId),
  like(expenses.sourceName, `${reimbursement.label} %`),
  or(isNull(expenses.projectId), eq(expenses.auditPhase, 'Draft')),
);

/** A payroll's own expenses have only totals, and what a project pays to outsiders is its officers' business. */
const IS_PRIVATE_PAY = and(
  isNull(expenses.sourceFormId),
  or(isNull(expenses.projectId), eq(expenses.payeeKind, 'Self')),
  IS_PAY_EXPENSE,
);

/** The page of expenses does not open a colleague's claim or pay to staff who only enter and read spending. */
export function expensesShownTo(caller: Caller): SQL | undefined {
  if (!caller.isStaff || may(caller, 'Pay', expense) || may(caller, 'Audit', expense)) return undefined;
  const isHidden = or(
    may(caller, 'Audit', reimbursement) ? undefined : IS_PRIVATE_CLAIM,
    caller.permissions.has(payroll.permission) ? undefined : IS_PRIVATE_PAY,
  );
  return isHidden && or(eq(expenses.creatorUserId, caller.userId), sql`(${isHidden}) is not true`);
}
