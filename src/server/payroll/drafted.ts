import { progressOf, type DraftedExpense, type Progress } from '@/domain/payroll/drafted';
import { toYuan } from '@/domain/values/money';
import { draftedBy, isStanding } from '@/server/finance/books/source-forms';
import type { TenantContext } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { projects } from '@/server/projects/tables';

/** For each request, where its expenses stand. Whoever asked may know that without the right to open them. */
export async function withExpenses(
  context: TenantContext,
  requests: { id: string; due: number }[],
): Promise<{ expenses: DraftedExpense[]; progress: Progress; paidMoney: number; hasUnpaidPart: boolean }[]> {
  const drafted = await draftedBy(
    context,
    requests.map(({ id }) => id),
  );
  const named = await context.tx
    .select({ id: projects.id, name: projects.displayName })
    .from(projects)
    .where(
      isAnyOf(
        projects.id,
        drafted.flatMap(({ projectId }) => projectId ?? []),
      ),
    );
  return requests.map(({ id: requestId, due }) => {
    const own = drafted.filter(({ sourceFormId }) => sourceFormId === requestId);
    const standing = own.filter(isStanding);
    const paidMoney = standing.reduce((sum, row) => sum + (row.payDate ? (row.totalMoney ?? 0) - row.refunded : 0), 0);
    return {
      paidMoney,
      progress: progressOf(standing, paidMoney, due),
      hasUnpaidPart: standing.reduce((sum, { totalMoney }) => sum + (totalMoney ?? 0), 0) < due,
      expenses: own.map(({ id, code, totalMoney, auditPhase, payDate, projectId, isRefunded }) => ({
        id,
        code,
        auditPhase,
        payDate,
        isRefunded,
        totalMoney: toYuan(totalMoney ?? 0),
        projectName: named.find((project) => project.id === projectId)?.name ?? null,
      })),
    };
  });
}
