import { and, eq, inArray, isNull, sql } from 'drizzle-orm';
import { expense } from '@/domain/finance/expense';
import { capitalApplies, expenses, payments } from '@/server/finance/tables';
import type { Context } from '@/server/platform/context';
import { handOff } from '@/server/platform/notices/hand-off';
import { derivedRows } from '@/server/platform/records/derived-rows';
import { payeeOf } from './expense-values';
import { hasStatus } from './in-runs';

/**
 * A draft goes to the account that is approved now, and one that was returned or rejected follows on submission. What
 * reviewers have signed keeps its account, and cannot be paid until they sign the new one.
 */
export async function readdressUnpaid(
  context: Context,
  { unitId, code }: { unitId: number; code: string | null },
): Promise<void> {
  const unpaid = await context.tx
    .select({ row: expenses })
    .from(expenses)
    .innerJoin(capitalApplies, eq(capitalApplies.id, expenses.partnerCapitalApplyId))
    .where(
      and(
        eq(capitalApplies.organizationUnitId, unitId),
        inArray(expenses.auditPhase, ['Draft', 'Reviewing', 'Blocked', 'Approved']),
        isNull(expenses.payDate),
        sql`not exists (select from ${payments} where ${payments.expenseId} = ${expenses.id} and ${hasStatus('Sent')})`,
      ),
    )
    .orderBy(expenses.id);
  const payee = await payeeOf(context, unitId);
  for (const { row } of unpaid) {
    // An edit of a draft would make whoever approved the account its author, and bar them from reviewing it.
    if (row.auditPhase === 'Draft') await derivedRows(context, expenses).set(eq(expenses.id, row.id), { ...payee });
    else if (row.payeeBankAccount !== payee?.payeeBankAccount)
      await handOff(context, 'Concerned', {
        record: expense,
        row,
        to: { whoMay: 'Pay' },
        values: {
          cause: `伙伴的收款账户已随 ${code} 变更。要付到新账户，请${row.isApproved ? '申请变更' : '撤回后重新提交'}`,
        },
      });
  }
}
