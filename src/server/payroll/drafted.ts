import { and, asc, eq, ne } from 'drizzle-orm';
import { progressOf, type DraftedExpense, type Progress } from '@/domain/payroll/drafted';
import { toYuan } from '@/domain/values/money';
import { expenses } from '@/server/finance/tables';
import type { TenantContext } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { projects } from '@/server/projects/tables';

/** For each request, where its expenses stand. Whoever asked may know that without the right to open them. */
export async function withExpenses(
  { tx }: TenantContext,
  requests: { id: string }[],
  counted = (all: DraftedExpense[]): DraftedExpense[] => all,
): Promise<{ expenses: DraftedExpense[]; progress: Progress }[]> {
  const { id, code, totalMoney, auditPhase, payDate, sourceFormId } = expenses;
  const found = await tx
    .select({ sourceFormId, id, code, totalMoney, auditPhase, payDate, projectName: projects.displayName })
    .from(expenses)
    .leftJoin(projects, eq(projects.id, expenses.projectId))
    .where(
      and(
        isAnyOf(
          sourceFormId,
          requests.map((request) => request.id),
        ),
        ne(auditPhase, 'Voided'),
      ),
    )
    .orderBy(asc(id));
  return requests.map((request) => {
    const own = found
      .filter((row) => row.sourceFormId === request.id)
      .map((row) => Object.assign(row, { totalMoney: toYuan(row.totalMoney ?? 0) }));
    return { expenses: own, progress: progressOf(counted(own)) };
  });
}
