import { and, eq, inArray, lt, ne } from 'drizzle-orm';
import type { settlementStatuses } from '@/domain/finance/enums';
import { chinaDate } from '@/domain/values/dates';
import { formatFen } from '@/domain/values/money';
import { isStillDue } from '@/machines/project/stage';
import { LIVE } from '@/server/finance/books/budget';
import { capitalApplies, settlements } from '@/server/finance/tables';
import type { Context } from '@/server/platform/context';
import { dutiesOf } from '@/server/projects/duties';
import { projectOf } from '@/server/projects/projects';
import { duties } from '@/server/projects/tables';
import { chainOf, heldIn, type Advance, type ApplicationRow } from './advances';

/** An application, or one that is yet to be written. */
type Asking = Pick<ApplicationRow, 'projectId' | 'organizationUnitId' | 'isInternal'> & { id?: string };

export function statusOf({ paid, bounced, unpaid, settlement: filed }: Advance): keyof typeof settlementStatuses {
  if (filed) return filed.isApproved ? 'Settled' : 'Settling';
  return paid > bounced && unpaid === 0 ? 'Unsettled' : 'Unpaid';
}

/** Why the next instalment should wait. */
export async function reasonsToWait(context: Context, row: Asking): Promise<string[]> {
  const { id, organizationUnitId } = row;
  const project = await projectOf(context, row.projectId);
  const unsettled = await context.tx
    .select({ code: capitalApplies.code, isSettled: settlements.isApproved })
    .from(capitalApplies)
    .leftJoin(
      settlements,
      and(eq(settlements.partnerCapitalApplyId, capitalApplies.id), eq(settlements.isApproved, true)),
    )
    .where(
      and(
        eq(capitalApplies.projectId, project.id),
        eq(capitalApplies.organizationUnitId, organizationUnitId ?? 0),
        inArray(capitalApplies.auditPhase, LIVE),
        id ? ne(capitalApplies.id, id) : undefined,
      ),
    );
  const late = await dutiesOf(
    context,
    project.id,
    and(ne(duties.kind, 'MonthlySummary'), lt(duties.dueDate, chinaDate(context.now))),
  );
  const { advances, earlier } = await chainOf(context, row);
  const owed = -earlier - heldIn(advances.filter((advance) => advance.settlement?.isApproved));
  return [
    ...(owed > 0 ? [`上一期还有 ${formatFen(owed)} 没有补付`] : []),
    ...unsettled.flatMap(({ code, isSettled }) => (isSettled ? [] : [`用款申请 ${String(code)} 还没有结算`])),
    ...late.filter((duty) => isStillDue(project, duty)).map(({ title }) => `${title}已逾期`),
  ];
}
