import { and, eq, inArray, isNull, sql } from 'drizzle-orm';
import { expense } from '@/domain/finance/expense';
import { capitalApplies, expenses, payments } from '@/server/finance/tables';
import type { Context } from '@/server/platform/context';
import { handOff } from '@/server/platform/notices/hand-off';
import { derivedRows } from '@/server/platform/records/derived-rows';
import { records } from '@/server/platform/writing/records';
import { payeeOf } from './expense-values';
import { expenseType } from './expenses';
import { hasStatus } from './in-runs';

/**
 * An unpaid expense goes to the account that is approved now, unless its file is at the bank. One that was returned or
 * rejected follows on submission.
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
  const inClear = (account?: string | null): string | null => (account ? context.runtime.vault.decrypt(account) : null);
  const values = { ...payee, payeeBankAccount: inClear(payee?.payeeBankAccount) };
  for (const { row } of unpaid) {
    // An edit of a draft would make whoever approved the account its author, and bar them from reviewing it.
    if (row.auditPhase === 'Draft') {
      await derivedRows(context, expenses).set(eq(expenses.id, row.id), { ...payee });
      continue;
    }
    const [was, is] = [inClear(row.payeeBankAccount), values.payeeBankAccount].map((account) => account?.slice(-4));
    const cause = `随账户变更 ${code} 由尾号 ${was ?? '无'} 改为“${payee?.payeeName}”尾号 ${is}`;
    await records(context, expenseType, 'effect').amend(row.id, values, cause);
    // Its reviewers signed the old account, and can still void it.
    await handOff(context, 'Concerned', {
      record: expense,
      row,
      to: { whoMay: 'Audit' },
      values: { cause: `还没有付款，收款账户已${cause}` },
    });
  }
}
