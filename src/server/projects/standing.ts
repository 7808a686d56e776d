import { and, count, eq, inArray, min, or } from 'drizzle-orm';
import { projectTypes, stages, type ProjectType, type Stage } from '@/domain/projects/enums';
import { project } from '@/domain/projects/project';
import { LAG_POINTS, standingCalls, type ProjectAtRisk } from '@/domain/projects/standing';
import { chinaDate, daysBetween } from '@/domain/values/dates';
import { toYuan } from '@/domain/values/money';
import { DEFAULT_PAGE_SIZE } from '@/domain/wire/params';
import { isLive } from '@/machines/project/stage';
import type { Context } from '@/server/platform/context';
import { needs, route, type Route } from '@/server/platform/http/route';
import { inScope } from '@/server/platform/records/scope';
import { deadlinesOf } from './duties';
import { moneyOfProjects } from './money-hooks';
import { isOverdue } from './open-duties';
import { projectType, runsIn } from './projects';
import { duties, projects } from './tables';

const IS_LIVE = or(
  ...(Object.keys(projectTypes) as ProjectType[]).map((type) => {
    const live = (Object.keys(stages) as Stage[]).filter((stage) => isLive({ stage, projectType: type }));
    return and(eq(projects.projectType, type), inArray(projects.stage, live));
  }),
);

async function projectsAtRisk(context: Context): Promise<ProjectAtRisk[]> {
  const [{ tx, caller }, today] = [context, chinaDate(context.now)];
  const isFollowed = and(IS_LIVE, inScope(caller, projectType));
  const { id, displayName, stage, startDate, endDate, totalMoney } = projects;
  const live = await tx
    .select({ id, displayName, projectType: projects.projectType, stage, startDate, endDate, totalMoney })
    .from(projects)
    .where(isFollowed)
    .orderBy(id);
  const overdue = await tx
    .select({ id, reports: count(), since: min(duties.dueDate) })
    .from(duties)
    .innerJoin(projects, eq(id, duties.projectId))
    .where(and(isFollowed, isOverdue(context)))
    .groupBy(id);
  const lateOf = new Map(overdue.map((row) => [row.id, row]));
  const elapsedOf = (row: (typeof live)[number]): number =>
    Math.round(
      Math.min((daysBetween(row.startDate, today) + 1) / (daysBetween(row.startDate, row.endDate) + 1), 1) * 100,
    );
  // Once its summary is approved, what a project has not spent is a saving.
  const halfway = live.filter((row) => row.stage !== 'SummaryReport' && elapsedOf(row) >= 50);
  const money = await moneyOfProjects(context, { ids: halfway.map((row) => row.id) });
  const { closingDays } = await deadlinesOf(context);

  const judged = live.map((row) => {
    const [late, paid] = [lateOf.get(row.id), money.get(row.id)?.paid];
    const [daysLate, daysOver] = [daysBetween(late?.since ?? today, today), daysBetween(row.endDate, today)];
    const [elapsed, spent] = [elapsedOf(row), paid === undefined ? 100 : Math.round((paid / row.totalMoney) * 100)];
    const reasons = [
      ...(late ? [`${late.reports} 份报告逾期，最久 ${daysLate} 天`] : []),
      ...(daysOver > closingDays ? [`结束 ${daysOver} 天仍未结项`] : []),
      ...(elapsed - spent >= LAG_POINTS ? [`时间已过 ${elapsed}%，只付了 ${spent}%`] : []),
    ];
    return { row, reasons, daysLate };
  });
  return judged
    .filter(({ reasons }) => reasons.length > 0)
    .toSorted((a, b) => b.reasons.length - a.reasons.length || b.daysLate - a.daysLate)
    .map(({ row, reasons }) => ({
      id: row.id,
      displayName: row.displayName,
      projectType: row.projectType,
      totalMoney: toYuan(row.totalMoney),
      reasons,
    }));
}

export const standingRoutes: Route[] = [
  route(standingCalls.getStages, needs(project.permission), async ({ tx, caller, now }, input) => {
    const year = input.year ?? Number(chinaDate(now).slice(0, 4));
    const rows = await tx
      .select({ projectType: projects.projectType, stage: projects.stage, count: count() })
      .from(projects)
      .where(and(inScope(caller, projectType), or(IS_LIVE, runsIn(year))))
      .groupBy(projects.projectType, projects.stage);
    return { items: rows.map((row) => (isLive(row) ? row : Object.assign(row, { year }))) };
  }),
  route(standingCalls.getAtRisk, needs(project.permission), async (context, input) => {
    const [all, { skipCount = 0, maxResultCount = DEFAULT_PAGE_SIZE }] = [await projectsAtRisk(context), input];
    return { totalCount: all.length, items: all.slice(skipCount, skipCount + maxResultCount) };
  }),
];
