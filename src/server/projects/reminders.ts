import { and, desc, eq, isNotNull, isNull, lte, or } from 'drizzle-orm';
import { permissionTo } from '@/domain/identity/permissions';
import { sendNotifyOf } from '@/domain/projects/stage-calls';
import type { DutyKind } from '@/domain/projects/enums';
import { monthly } from '@/domain/projects/monthly';
import { project as projectRecord, workspacePath } from '@/domain/projects/project';
import { closeReport, internalSummary, monitoring, progressReport, summaryReport } from '@/domain/projects/reports';
import type { Declaration } from '@/domain/records/declaration';
import { addDays, chinaDate } from '@/domain/values/dates';
import { isStillDue } from '@/machines/project/stage';
import type { Context, TenantContext } from '@/server/platform/context';
import { needs, route, type Route } from '@/server/platform/http/route';
import { recurringJob } from '@/server/platform/jobs/job';
import { notify } from '@/server/platform/notices/notify';
import { derivedRows } from '@/server/platform/records/derived-rows';
import { conflict } from '@/server/platform/refusal';
import { findDuty, type DutyRow } from './duties';
import { announceProject, projectOf, teamOf, type ProjectRow } from './projects';
import { duties, monitorings, projects } from './tables';

const LEAD_DAYS = 3;
const REPEAT_DAYS = 7;

async function remind(context: TenantContext, project: ProjectRow, duty: DutyRow): Promise<number[]> {
  const userIds = await teamOf(context, project);
  await notify(context, 'DutyDue', {
    userIds,
    values: { project: project.displayName, title: duty.title, date: duty.dueDate },
    link: workspacePath(project),
  });
  await derivedRows(context, duties).set(eq(duties.id, duty.id), { remindedDate: chinaDate(context.now) });
  return userIds;
}

/** From three days before a duty is due, and then weekly until it is filed. */
export const remindOfDuties = recurringJob('remind-of-duties', 24 * 60, ({ transact }) =>
  transact(async (context) => {
    const today = chinaDate(context.now);
    const isQuiet = or(isNull(duties.remindedDate), lte(duties.remindedDate, addDays(today, -REPEAT_DAYS)));
    const due = await context.tx
      .select({ duty: duties, project: projects })
      .from(duties)
      .innerJoin(projects, eq(projects.id, duties.projectId))
      .where(
        and(
          eq(duties.taskState, 'None'),
          lte(duties.dueDate, addDays(today, LEAD_DAYS)),
          isQuiet,
          isNull(projects.closeDate),
        ),
      );
    for (const { duty, project } of due) if (isStillDue(project, duty)) await remind(context, project, duty);
  }),
);

type Send = (context: Context, project: ProjectRow) => Promise<number[]>;

const ofDuty =
  (kind: DutyKind): Send =>
  async (context, project) => {
    const duty = await findDuty(context, project.id, kind, eq(duties.taskState, 'None'));
    if (!duty || !isStillDue(project, duty)) throw conflict('这个项目没有待提交的这类报告，不需要提醒');
    return remind(context, project, duty);
  };

/** Only the rectification leaves the foundation, never the findings. */
const ofRectification: Send = async (context, project) => {
  const asking = and(
    eq(monitorings.projectId, project.id),
    eq(monitorings.isApproved, true),
    isNotNull(monitorings.rectification),
  );
  const [latest] = await context.tx.select().from(monitorings).where(asking).orderBy(desc(monitorings.id));
  if (!latest) throw conflict('这个项目没有已通过的整改要求');
  const userIds = await teamOf(context, project);
  await notify(context, 'Rectify', {
    userIds,
    values: {
      project: project.displayName,
      opinion: latest.rectification ?? '',
      date: latest.rectifyDueDate ?? '未定',
    },
    link: workspacePath(project),
  });
  return userIds;
};

const ofClosing: Send = async (context, project) => {
  if (project.stage !== 'Closed') throw conflict('这个项目还没有结项');
  const userIds = await teamOf(context, project);
  await notify(context, 'ProjectClosed', {
    userIds,
    values: { project: project.displayName, date: project.closeDate ?? '' },
    link: workspacePath(project),
  });
  return userIds;
};

const SENDERS: [Declaration, Send][] = [
  [monthly.External.recap, ofDuty('MonthlySummary')],
  [monthly.Internal.recap, ofDuty('MonthlySummary')],
  [progressReport, ofDuty('ProgressReport')],
  [summaryReport, ofDuty('SummaryReport')],
  [internalSummary, ofDuty('SummaryReport')],
  [monitoring, ofRectification],
  [closeReport, ofClosing],
];

const NOBODY = { External: '执行机构已暂停，或还没有在用的成员', Internal: '项目负责人已停用，或已经看不到这个项目' };

export const reminderRoutes: Route[] = SENDERS.map(([record, send]) =>
  route(sendNotifyOf(record), needs(permissionTo('Remind', projectRecord)), async (context, { projectId }) => {
    const project = await projectOf(context, projectId);
    const { length: recipientCount } = await send(context, project);
    if (recipientCount === 0) throw conflict(`${NOBODY[project.projectType]}，没有人会收到`);
    await announceProject(context, project);
    return { recipientCount };
  }),
);
