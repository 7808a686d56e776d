import type { SQL } from 'drizzle-orm';
import type { ReportRow, TableName } from '@/domain/projects/dashboard';
import { completions, type DutyKind, type DutyState } from '@/domain/projects/enums';
import type { Reach } from '@/domain/projects/reach';
import { daysBetween, monthLabel } from '@/domain/values/dates';
import { toYuan } from '@/domain/values/money';
import { isLive, isStillDue } from '@/machines/project/stage';
import type { Context } from '@/server/platform/context';
import { isJudged, isPastDue, type Due, type Followed, type Portfolio } from './portfolio';
import { reachOf } from './reach-hooks';

const about = ({ id, displayName, titles }: Followed, rowId = id) => ({
  id: rowId,
  projectId: id,
  projectName: displayName,
  orgName: titles.organizationUnitId ?? null,
  managerName: titles.managerUserId ?? null,
});

/** What a project missed and can no longer file counts against its punctuality, and is no longer chased. */
const isOverdue = (project: Followed, duty: Due, today: string): boolean =>
  duty.dueDate < today && (isStillDue(project, duty) || (duty.taskState === 'Ongoing' && isLive(project)));
const overdueOf = (project: Followed, kind: DutyKind, today: string): Due[] =>
  project.duties.filter((duty) => duty.kind === kind && isOverdue(project, duty, today));

const WORST_FIRST: DutyState[] = ['None', 'Ongoing', 'DelayComplete', 'Complete'];

/** The worst among those that are due or filed; before any is, whether there will be one. */
function stateOf(project: Followed, kind: DutyKind, today: string): DutyState {
  const own = project.duties.filter((duty) => duty.kind === kind && duty.taskState !== 'NoTask');
  const known = own.filter(({ taskState, dueDate }) => taskState !== 'None' || dueDate < today);
  return (
    WORST_FIRST.find((state) => known.some(({ taskState }) => taskState === state)) ??
    (own.length > 0 ? 'None' : 'NoTask')
  );
}

function projectRow(project: Followed, { today }: Portfolio, reach: Reach): ReportRow<'projects'> {
  const { stage, startDate, endDate, money } = project;
  const next = project.duties.find((duty) => isStillDue(project, duty));
  const elapsed = (daysBetween(startDate, project.closeDate ?? today) + 1) / (daysBetween(startDate, endDate) + 1);
  return {
    ...about(project),
    stage,
    startDate,
    endDate,
    elapsedPercent: Math.round(Math.min(Math.max(elapsed, 0), 1) * 100),
    originalMoney: toYuan(project.originalMoney),
    totalMoney: toYuan(project.totalMoney),
    spentPercent: Math.round((money.paid / project.totalMoney) * 100),
    paidMoney: toYuan(money.paid),
    paidInYearMoney: toYuan(money.paidInYear),
    settledMoney: toYuan(money.settled),
    unsettledMoney: toYuan(money.unsettled),
    // What a project that has ended did not use is released.
    availableMoney: toYuan(isLive(project) ? project.totalMoney - money.paid - money.committed : 0),
    ...reach,
    nextDue: next ? `${next.dueDate} ${next.title}` : null,
    monthlyState: stateOf(project, 'MonthlySummary', today),
    progressState: stateOf(project, 'ProgressReport', today),
    summaryState: stateOf(project, 'SummaryReport', today),
  };
}

function monthlyRow(project: Followed, today: string): ReportRow<'monthly'>[] {
  const late = overdueOf(project, 'MonthlySummary', today);
  const monthsIn = (state: DutyState): string | null =>
    late.flatMap(({ taskState, month }) => (taskState === state && month ? [monthLabel(month)] : [])).join('、') ||
    null;
  return late.length > 0
    ? [{ ...about(project), monthCount: late.length, months: monthsIn('None'), awaitingReview: monthsIn('Ongoing') }]
    : [];
}

const lateReports =
  (kind: DutyKind) =>
  ({ projects: all, today }: Portfolio): ReportRow<'progress'>[] =>
    all.flatMap((project) =>
      overdueOf(project, kind, today).map(({ id, title, dueDate, taskState, remindedDate }) =>
        Object.assign(about(project, id), {
          title,
          dueDate,
          taskState,
          remindedDate,
          daysLate: daysBetween(dueDate, today),
        }),
      ),
    );

function whyNotNormal(project: Followed, { today, closingDays }: Portfolio): string | undefined {
  if (project.terminationReason) return `已终止：${project.terminationReason}`;
  if (project.completion === 'NotComplete') return `结项时${completions.NotComplete}`;
  const daysOver = daysBetween(project.endDate, today);
  return isLive(project) && daysOver > closingDays ? `结束 ${daysOver} 天仍未结项` : undefined;
}

export async function projectRows(context: Context, portfolio: Portfolio): Promise<ReportRow<'projects'>[]> {
  const reach = await reachOf(
    context,
    portfolio.projects.map(({ id }) => id),
  );
  return portfolio.projects.map((project) => projectRow(project, portfolio, reach(project.id)));
}

export const rowsOf: { [Name in Exclude<TableName, 'projects'>]: (portfolio: Portfolio) => ReportRow<Name>[] } = {
  monthly: ({ projects: all, today }) => all.flatMap((project) => monthlyRow(project, today)),
  progress: lateReports('ProgressReport'),
  summary: lateReports('SummaryReport'),
  closing: (portfolio) =>
    portfolio.projects.flatMap((project) => {
      const reason = whyNotNormal(project, portfolio);
      return reason ? [{ ...about(project), stage: project.stage, endDate: project.endDate, reason }] : [];
    }),
  punctuality: ({ projects: all }) =>
    all.flatMap((project) =>
      project.duties.map(({ id, title, dueDate, submitDate, taskState }) =>
        Object.assign(about(project, id), { title, dueDate, submitDate, taskState }),
      ),
    ),
};

/** The duties that a table is made from. */
export const dutiesFor = (context: Context, name: TableName): SQL | undefined =>
  name === 'projects' ? undefined : name === 'punctuality' ? isJudged(context) : isPastDue(context);
