import { and, asc, count, eq, inArray, lt, lte, or, SQL } from 'drizzle-orm';
import { OVERDUE_PATH, projectCalls, type OpenDuty } from '@/domain/projects/calls';
import { dutyKinds, projectTypes, stages, type DutyKind, type ProjectType, type Stage } from '@/domain/projects/enums';
import { duty, project } from '@/domain/projects/project';
import { addDays, chinaDate } from '@/domain/values/dates';
import { DEFAULT_PAGE_SIZE, type Paging } from '@/domain/wire/params';
import { isStillDue } from '@/machines/project/stage';
import type { Context } from '@/server/platform/context';
import { only } from '@/server/platform/database/rows';
import { needs, route, type Route, type Work } from '@/server/platform/http/route';
import { inScope, may } from '@/server/platform/records/scope';
import { toDtos } from '@/server/platform/records/serialise';
import { projectType } from './projects';
import { duties, projects } from './tables';

/** How far ahead "what is due" looks. */
const HORIZON_DAYS = 45;

/** `isStillDue`, for a query that joins duties to their projects. */
export const IS_STILL_DUE = and(
  eq(duties.taskState, 'None'),
  or(
    ...(Object.keys(projectTypes) as ProjectType[]).flatMap((type) =>
      (Object.keys(dutyKinds) as DutyKind[]).map((kind) => {
        const isDueIn = (stage: Stage): boolean =>
          isStillDue({ stage, projectType: type }, { kind, taskState: 'None' });
        const open = (Object.keys(stages) as Stage[]).filter(isDueIn);
        return and(eq(projects.projectType, type), eq(duties.kind, kind), inArray(projects.stage, open));
      }),
    ),
  ),
);

export const isOverdue = ({ now }: Context): SQL | undefined => and(IS_STILL_DUE, lt(duties.dueDate, chinaDate(now)));

const isMine = ({ caller }: Context): SQL =>
  caller.isStaff ? eq(projects.managerUserId, caller.userId) : eq(projects.organizationUnitId, caller.unit.id);

const isMineToChase = (context: Context): SQL | undefined =>
  and(
    isOverdue(context),
    may(context.caller, 'Remind', project) ? inScope(context.caller, projectType) : isMine(context),
  );

export async function openDuties(context: Context, where: SQL | undefined, page: Paging = {}): Promise<OpenDuty[]> {
  const rows = await context.tx
    .select({ due: duties, type: projects.projectType })
    .from(duties)
    .innerJoin(projects, eq(projects.id, duties.projectId))
    .where(where)
    .orderBy(asc(duties.dueDate), asc(duties.id))
    .limit(page.maxResultCount ?? 1000)
    .offset(page.skipCount ?? 0);
  const dtos = await toDtos(
    context,
    duty,
    rows.map(({ due }) => due),
  );
  return dtos.map((dto, index) => Object.assign(dto, { projectType: rows[index]?.type }) as OpenDuty);
}

async function countOverdue(context: Context): Promise<number> {
  const counted = context.tx.select({ total: count() }).from(duties);
  return only(await counted.innerJoin(projects, eq(projects.id, duties.projectId)).where(isMineToChase(context))).total;
}

export const overdueReports: Work = async (context) =>
  context.caller.permissions.has(project.permission)
    ? [
        {
          kind: 'OverdueReports',
          title: '报告逾期未交',
          urgency: 'Late',
          count: await countOverdue(context),
          url: OVERDUE_PATH,
        },
      ]
    : [];

export const openDutyRoutes: Route[] = [
  route(projectCalls.getMyDuties, needs(project.permission), async (context) => {
    const isNear = lte(duties.dueDate, addDays(chinaDate(context.now), HORIZON_DAYS));
    return { items: await openDuties(context, and(isMine(context), IS_STILL_DUE, isNear)) };
  }),
  route(projectCalls.getOverdueDuties, needs(project.permission), async (context, page) => ({
    totalCount: await countOverdue(context),
    items: await openDuties(context, isMineToChase(context), { maxResultCount: DEFAULT_PAGE_SIZE, ...page }),
  })),
];
