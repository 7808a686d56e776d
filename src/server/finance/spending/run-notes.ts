import { and, eq, inArray, or } from 'drizzle-orm';
import { formatFen, sumOf } from '@/domain/values/money';
import { paymentRuns, payments, type StoredPayment } from '@/server/finance/tables';
import type { TenantContext } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { hasStatus, IS_OWED } from './in-runs';

interface InRun {
  id: string;
  payDate: string | null;
  payeeName: string | null;
  payeeBankAccount: string | null;
  runId: string;
}

const isOwed = ({ status }: StoredPayment): boolean => status !== 'Paid';

function noteOn({ runtime }: TenantContext, row: InRun, own: StoredPayment[]): string | null {
  const owed = sumOf(own.filter(isOwed));
  if (owed > 0 && row.payDate) return `其中 ${formatFen(owed)} 没有付成或已退汇，钱还在银行，仍然欠着`;
  if (own.some(({ status }) => status === 'Failed')) return '银行没有付成，核对账户后会重付';
  const paid = own.find(({ expenseId, status }) => expenseId && status === 'Paid');
  if (!paid?.account || (paid.account === row.payeeBankAccount && paid.payeeName === row.payeeName)) return null;
  const ending = runtime.vault.decrypt(paid.account).slice(-4);
  return `收款账户经确认更正过，实际付给了${paid.payeeName}（尾号 ${ending}）`;
}

/** What a run did that the expense's own fields do not say. A payroll's says nothing, since that could be one person's pay. */
export async function notesOnRuns(context: TenantContext, rows: InRun[]): Promise<Map<string, string | null>> {
  if (rows.length === 0) return new Map();
  const ids = rows.map(({ runId }) => runId);
  const shown = context.tx
    .select({ id: paymentRuns.id })
    .from(paymentRuns)
    .where(and(isAnyOf(paymentRuns.id, ids), inArray(paymentRuns.kind, ['Expenses', 'People'])));
  const found = await context.tx
    .select({ payment: payments, runId: paymentRuns.id, originId: paymentRuns.originId })
    .from(payments)
    .innerJoin(paymentRuns, eq(paymentRuns.id, payments.runId))
    .where(
      and(
        or(inArray(paymentRuns.id, shown), inArray(paymentRuns.originId, shown)),
        or(IS_OWED, and(hasStatus('Paid'), eq(paymentRuns.kind, 'Retry'))),
      ),
    );
  return new Map(
    rows.map((row) => {
      const own = found.flatMap(({ payment, runId, originId }) =>
        (originId ?? runId) === row.runId && (payment.expenseId ?? row.id) === row.id ? [payment] : [],
      );
      return [row.id, noteOn(context, row, own)];
    }),
  );
}
