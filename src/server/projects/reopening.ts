import { and, eq } from 'drizzle-orm';
import { monthsOf } from '@/domain/values/dates';
import { callOff } from '@/server/platform/approval/by-effect';
import type { Context } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { moveDuties } from './duties';
import { advance, type ProjectRow } from './projects';
import { closeType, internalSummaryType } from './reports';
import { closeReports, duties, internalSummaries } from './tables';

/** Undoes a closing: the report that closed the project is voided, and the months that it waived are due again. */
export async function reopenProject(context: Context, project: ProjectRow, reason: string): Promise<void> {
  const { tx } = context;
  await advance(context, project, 'Reopen', { closeDate: null, completion: null, reopenReason: reason });
  const [type, table, closes] =
    project.projectType === 'External'
      ? [closeType, closeReports, undefined]
      : [internalSummaryType, internalSummaries, eq(internalSummaries.isFinal, true)];
  const closing = await tx
    .select({ id: table.id })
    .from(table)
    .where(and(eq(table.projectId, project.id), eq(table.isApproved, true), closes));
  for (const { id } of closing) await callOff(context, type, id, `重开项目：${reason}`);
  const isInPeriod = isAnyOf(duties.month, monthsOf(project.startDate, project.endDate));
  await moveDuties(context, 'Require', and(eq(duties.projectId, project.id), isInPeriod));
}
