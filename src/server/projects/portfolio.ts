import { and, asc, count, desc, eq, inArray, lt, or, sql, type SQL } from 'drizzle-orm';
import type { ReportScope } from '@/domain/projects/dashboard';
import type { DutyState, ProjectType } from '@/domain/projects/enums';
import { project as projectRecord } from '@/domain/projects/project';
import { chinaDate } from '@/domain/values/dates';
import type { Context } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { unseen } from '@/server/platform/database/plans';
import { matching } from '@/server/platform/records/filters';
import { titlesOf } from '@/server/platform/records/serialise';
import { deadlinesOf, type DutyRow } from './duties';
import { moneyOfProjects, NO_MONEY, type ProjectMoney } from './money-hooks';
import { projectType, type ProjectRow } from './projects';
import { duties, projects } from './tables';

// What the dashboards read. A year has hundreds of projects and thousands of duties, so no more than they show.

const PROJECT_FIELDS = [
  'id',
  'displayName',
  'projectType',
  'stage',
  'completion',
  'terminationReason',
  'startDate',
  'endDate',
  'closeDate',
  'originalMoney',
  'totalMoney',
  'projectSeriesId',
  'organizationUnitId',
  'assignedUnitIds',
  'managerUserId',
] as const;
export type Listed = Pick<ProjectRow, (typeof PROJECT_FIELDS)[number]>;

const DUTY_FIELDS = [
  'id',
  'projectId',
  'kind',
  'title',
  'month',
  'dueDate',
  'taskState',
  'submitDate',
  'remindedDate',
] as const;
export type Due = Pick<DutyRow, (typeof DUTY_FIELDS)[number]>;

export type Followed = Listed & { money: ProjectMoney; duties: Due[]; titles: Record<string, string> };

export interface Portfolio {
  projects: Followed[];
  today: string;
  closingDays: number;
}

/** Through the project list's own filter, so a figure and the list that it opens agree. */
function isListed(
  context: Context,
  type: ProjectType,
  { year, status, projectType: asked = type }: ReportScope,
): SQL | undefined {
  return asked === type ? matching(context, projectType, { projectType: type, year, stage: status }) : sql`false`;
}

export async function projectsIn(context: Context, type: ProjectType, scope: ReportScope): Promise<Listed[]> {
  const rows = await context.tx
    .select(Object.fromEntries(PROJECT_FIELDS.map((name) => [name, projects[name]])))
    .from(projects)
    .where(isListed(context, type, scope))
    .orderBy(desc(projects.id));
  return rows as Listed[];
}

/** Their ids in SQL, for a statement that need not wait for the projects themselves. */
export const projectIdsIn = (context: Context, type: ProjectType, scope: ReportScope): SQL =>
  sql`array(select ${projects.id} from ${projects} where ${isListed(context, type, scope) ?? sql`true`})`;

const wasDue = ({ now }: Context): SQL => lt(duties.dueDate, unseen(chinaDate(now), duties.dueDate));

/** The only duties that can be overdue. */
export const isPastDue = (context: Context): SQL | undefined =>
  and(inArray(duties.taskState, ['None', 'Ongoing']), wasDue(context));

/** The duties that count towards punctuality. */
export const isJudged = (context: Context): SQL | undefined =>
  or(inArray(duties.taskState, ['Complete', 'DelayComplete']), and(eq(duties.taskState, 'None'), wasDue(context)));

export async function judgedCounts(context: Context, ids: SQL): Promise<Map<DutyState, number>> {
  const rows = await context.tx
    .select({ state: duties.taskState, total: count() })
    .from(duties)
    .where(and(isAnyOf(duties.projectId, ids), isJudged(context)))
    .groupBy(duties.taskState);
  return new Map(rows.map(({ state, total }) => [state, total]));
}

/** The projects with their money, their titles and those of their duties that are `wanted`. */
export async function portfolioOf(
  context: Context,
  rows: Listed[],
  { year, wanted }: { year?: number; wanted?: SQL },
): Promise<Portfolio> {
  const ids = rows.map(({ id }) => id);
  const [titles, money, all, { closingDays }] = await Promise.all([
    titlesOf(context, projectRecord, rows),
    moneyOfProjects(context, { ids, year }),
    context.tx
      .select(Object.fromEntries(DUTY_FIELDS.map((name) => [name, duties[name]])))
      .from(duties)
      .where(and(isAnyOf(duties.projectId, ids), wanted))
      .orderBy(asc(duties.dueDate), asc(duties.id)),
    deadlinesOf(context),
  ]);
  const followed = new Map(
    rows.map((row, index) => [
      row.id,
      Object.assign(row, { money: money.get(row.id) ?? NO_MONEY, duties: [] as Due[], titles: titles[index] ?? {} }),
    ]),
  );
  for (const duty of all as Due[]) followed.get(duty.projectId)?.duties.push(duty);
  return { projects: [...followed.values()], today: chinaDate(context.now), closingDays };
}
