import { eq } from 'drizzle-orm';
import { matterTypes } from '@/domain/approval/enums';
import { linkTo, RECORD_PATH, taskLink } from '@/domain/approval/links';
import { ADMIN_ROLE } from '@/domain/identity/default-roles';
import { permissionTo } from '@/domain/identity/permissions';
import type { NoticeValues } from '@/domain/notices/kinds';
import type { ApprovalEvent } from '@/machines/approval/checks';
import type { Position } from '@/machines/approval/decide';
import type { ApprovalEffect } from '@/machines/approval/machine';
import type { Context, TenantContext } from '../context';
import { only } from '../database/rows';
import { roles } from '../identity/tables';
import { notify } from '../notices/notify';
import type { Case } from './case';
import { People } from './people';
import { runs, type Run, type Task } from './tables';

// Every notice of the engine. Each is written in its event's transaction, and links to a task or to the record.

/** The run as it is stored after the event. */
async function readRun({ tx }: TenantContext, runId: string): Promise<Run> {
  return only(await tx.select().from(runs).where(eq(runs.id, runId)));
}

function valuesOf(run: Run, people: People): NoticeValues<'TaskAssigned'> {
  const { hostType, title, code, applicantId, nodeDesc } = run;
  return {
    type: matterTypes[hostType],
    title,
    code: code ?? '',
    applicant: people.nameOf(applicantId),
    node: nodeDesc ?? '',
  };
}

async function tellHolders(
  context: TenantContext,
  kind: 'TaskAssigned' | 'Urged' | 'TaskOverdue',
  held: Task[],
  values: NoticeValues<'Urged'>,
): Promise<void> {
  for (const { id, userId } of held)
    await notify<typeof kind>(context, kind, { userIds: [userId], values, link: taskLink(id) });
}

export async function tellOverdue(context: TenantContext, run: Run, people: People, overdue: Task[]): Promise<void> {
  await tellHolders(context, 'TaskOverdue', overdue, { ...valuesOf(run, people), actor: '' });
}

/** The staff who can reassign a task on the type. */
async function overseersOf({ tx }: Context, { type, people }: Case): Promise<number[]> {
  const right = permissionTo('Audit', type.record);
  const allowed = (await tx.select().from(roles)).filter(
    ({ name, grantedPermissions }) => name === ADMIN_ROLE || grantedPermissions?.includes(right),
  );
  return [...people.values()]
    .filter(({ isStaff, roleIds }) => isStaff && allowed.some(({ id }) => roleIds.includes(id)))
    .map(({ id }) => id);
}

export interface News extends Position {
  event: ApprovalEvent;
  effects: ApprovalEffect[];
  opened: Task[];
  copiedIds: number[];
}

export async function tellPeople(context: Context, approval: Case, runId: string, news: News): Promise<void> {
  const { event, phase, opened, copiedIds } = news;
  const run = await readRun(context, runId);
  const opinion = ('opinion' in event && event.opinion) || '';
  const values = { ...valuesOf(run, approval.people), actor: context.caller.fullName, opinion };
  const link = linkTo(RECORD_PATH, run.hostType, run.hostId);
  const hasMoved = phase !== approval.position.phase;

  // Nobody can decide while a run is blocked, so its holders hear when it goes on.
  const waiting = [...approval.tasks, ...opened].filter(
    (task) => task.runId === runId && news.run.openTasks.some(({ no, eligible }) => eligible && no === task.no),
  );
  if (phase === 'Reviewing') await tellHolders(context, 'TaskAssigned', hasMoved ? waiting : opened, values);
  if (news.effects.includes('remind')) await tellHolders(context, 'Urged', waiting, values);
  if (copiedIds.length > 0) await notify(context, 'CopiedTo', { userIds: copiedIds, values, link });
  if (!hasMoved) return;
  if (phase === 'Blocked')
    await notify(context, 'Blocked', { userIds: await overseersOf(context, approval), values, link });
  // Someone who is applying to join hears the result from the application's own letters.
  if (approval.people.get(run.applicantId)?.isApplying) return;
  if (phase === 'Returned' || phase === 'Rejected' || phase === 'Approved')
    await notify(context, phase, { userIds: [run.applicantId], values, link });
}
