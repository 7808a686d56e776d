import { and, asc, eq, ne, type SQL } from 'drizzle-orm';
import { dutyKinds, type DutyKind } from '@/domain/projects/enums';
import { DEFAULT_DEADLINES, projectDeadlines, type duty } from '@/domain/projects/project';
import type { ProposalRecord } from '@/domain/projects/proposal';
import { addDays, chinaDate, daysBetween, lastDayOf, monthLabel, monthsOf } from '@/domain/values/dates';
import { dutyLife, type DutyEvent } from '@/machines/project/duty';
import type { Context, Row, TenantContext } from '@/server/platform/context';
import { derivedRows } from '@/server/platform/records/derived-rows';
import { conflict } from '@/server/platform/refusal';
import { settingsOf } from '@/server/platform/services/settings';
import type { ProjectRow } from './projects';
import { duties } from './tables';

export type DutyRow = Row<typeof duty>;

/** Where a proposal names no date for its summary report. */
const SUMMARY_DAYS = 30;

export const summaryDateOf = (endDate: string, phases: Row<ProposalRecord>['phases']): string =>
  phases?.find(({ stage }) => stage === 'SummaryReport')?.dueDate ?? addDays(endDate, SUMMARY_DAYS);

/** The usual date follows the project's end either way. An agreed one moves only as far as an extension needs. */
export function summaryDateAfter(dueDate: string, oldEnd: string, newEnd: string): string {
  const [usual, shifted] = [addDays(newEnd, SUMMARY_DAYS), addDays(dueDate, daysBetween(oldEnd, newEnd))];
  if (shifted === usual) return usual;
  if (newEnd <= oldEnd || dueDate >= usual) return dueDate;
  return shifted < usual ? shifted : usual;
}

export const deadlinesOf = async (context: TenantContext): Promise<Record<keyof typeof DEFAULT_DEADLINES, number>> =>
  (await settingsOf(context, projectDeadlines)) ?? DEFAULT_DEADLINES;

export const dutiesOf = ({ tx }: TenantContext, projectId: string, narrower?: SQL): Promise<DutyRow[]> =>
  tx
    .select()
    .from(duties)
    .where(and(eq(duties.projectId, projectId), narrower))
    .orderBy(asc(duties.dueDate), asc(duties.id));

/** Sends the event to each of the duties that takes it, and sets `more` on those. */
export async function moveDuties(
  context: Context,
  event: DutyEvent,
  where: SQL | undefined,
  more: Partial<Pick<DutyRow, 'reportId' | 'submitDate'>> = {},
): Promise<void> {
  for (const row of await context.tx.select().from(duties).where(where)) {
    const taskState = dutyLife.after(row, event);
    if (taskState) await derivedRows(context, duties).set(eq(duties.id, row.id), { ...more, taskState });
  }
}

type Wanted = Pick<DutyRow, 'kind' | 'title' | 'month' | 'dueDate'> & { revisesId?: string | null };

function dutiesIn(
  { startDate, endDate }: ProjectRow,
  phases: Row<ProposalRecord>['phases'],
  summaryDay: number,
): Wanted[] {
  const dated = (phases ?? []).toSorted((a, b) => a.dueDate.localeCompare(b.dueDate));
  return [
    ...monthsOf(startDate, endDate).map((month): Wanted => ({
      kind: 'MonthlySummary',
      title: `${monthLabel(month)}总结`,
      month,
      dueDate: addDays(lastDayOf(month), summaryDay),
    })),
    ...dated
      .filter(({ stage }) => stage === 'ProgressReport')
      .map(({ dueDate, revisesId }, index): Wanted => ({
        kind: 'ProgressReport',
        title: `第 ${index + 1} 期进展报告`,
        month: null,
        dueDate,
        revisesId,
      })),
    { kind: 'SummaryReport', title: dutyKinds.SummaryReport, month: null, dueDate: summaryDateOf(endDate, phases) },
  ];
}

/** Brings the duties into line with a version of the project. One that has been filed keeps its date, as does a month. */
export async function setDuties(
  context: Context,
  project: ProjectRow,
  phases: Row<ProposalRecord>['phases'],
): Promise<void> {
  const rows = derivedRows(context, duties);
  const left = await dutiesOf(context, project.id);
  for (const { revisesId, ...wanted } of dutiesIn(project, phases, (await deadlinesOf(context)).summaryDay)) {
    const index = left.findIndex(
      ({ id, kind, month }) =>
        kind === wanted.kind && (kind === 'ProgressReport' ? id === revisesId : month === wanted.month),
    );
    const [existing] = index < 0 ? [] : left.splice(index, 1);
    // The summary report is asked for however late, since no project closes without one.
    if (wanted.kind !== 'SummaryReport' && wanted.dueDate < (project.cutoverDate ?? '')) continue;
    if (!existing) await rows.add({ ...wanted, projectId: project.id, organizationUnitId: project.organizationUnitId });
    else {
      const dueDate = wanted.month ? existing.dueDate : wanted.dueDate;
      const open = { dueDate, ...(dueDate !== existing.dueDate && { remindedDate: null }) };
      await rows.set(eq(duties.id, existing.id), { title: wanted.title, ...(!existing.reportId && open) });
      await moveDuties(context, 'Require', eq(duties.id, existing.id));
    }
  }
  for (const { id } of left) await moveDuties(context, 'Waive', eq(duties.id, id));
}

export async function findDuty(
  context: Context,
  projectId: string,
  kind: DutyKind,
  narrower?: SQL,
): Promise<DutyRow | undefined> {
  return (await dutiesOf(context, projectId, and(eq(duties.kind, kind), narrower)))[0];
}

export function refuseUnlessOpen(found: DutyRow | undefined, reportId: string | undefined): DutyRow {
  if (!found) throw conflict('这个项目没有这一期报告');
  if (found.taskState !== 'None' && found.reportId !== reportId)
    throw conflict(found.title + dutyLife.whyNot(found, 'File'));
  return found;
}

export function freeDuty(context: Context, reportId: string, except?: string): Promise<void> {
  const isHeld = and(eq(duties.reportId, reportId), except ? ne(duties.id, except) : undefined);
  return moveDuties(context, 'Free', isHeld, { reportId: null, submitDate: null });
}

/** A report that is returned and sent again keeps its first date, so a reviewer's questions never make it late. */
export async function claimDuty(context: Context, found: DutyRow | undefined, reportId: string): Promise<void> {
  const { id, submitDate } = refuseUnlessOpen(found, reportId);
  await freeDuty(context, reportId, id);
  await moveDuties(context, 'File', eq(duties.id, id), { reportId, submitDate: submitDate ?? chinaDate(context.now) });
}

export const meetDuty = (context: Context, reportId: string): Promise<void> =>
  moveDuties(context, 'Meet', eq(duties.reportId, reportId));
