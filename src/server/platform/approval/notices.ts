import { eq, sql } from 'drizzle-orm';
import { INBOX_PATH, linkTo, RECORD_PATH, taskLink } from '@/domain/approval/links';
import { matterTypes } from '@/domain/catalog/areas';
import type { GroupEvent } from '@/domain/chat/apps';
import { permissionTo } from '@/domain/identity/permissions';
import type { NoticeKindName, NoticeValues } from '@/domain/notices/kinds';
import { hostTypeOf, titleOf, type Declaration } from '@/domain/records/declaration';
import type { ApprovalEvent } from '@/machines/approval/checks';
import type { Position } from '@/machines/approval/decide';
import type { ApprovalEffect } from '@/machines/approval/machine';
import type { Context, TenantContext } from '../context';
import { builtOnce } from '../database/prepared';
import { only } from '../database/rows';
import type { Addressed } from '../notices/inbox';
import { notify } from '../notices/notify';
import { notifyInPile } from '../notices/piles';
import { typeNamed } from '../records/scope';
import { runs, type Run, type Task } from '../schema/approval';
import { runMoved } from '../services/chat';
import { storedSettings } from '../services/settings';
import type { Case } from './case';
import type { People } from './people';

// Every notice of the engine. Each is written in its event's transaction, and links to a task or to the record.

const selectRun = builtOnce((tx) =>
  tx
    .select()
    .from(runs)
    .where(eq(runs.id, sql.placeholder('runId'))),
);

/** The run as it is stored after the event, with the settings that its notices will ask for. */
export async function runToTellOf(context: TenantContext, runId: string): Promise<Run> {
  const [found] = await Promise.all([selectRun(context.tx, { runId }), storedSettings(context)]);
  return only(found);
}

function valuesOf(run: Run, people: People): NoticeValues<'TaskAssigned'> {
  const { hostType, title, code, applicantId, nodeDesc } = run;
  return {
    type: matterTypes[hostType] ?? hostType,
    title,
    code: code ?? '',
    applicant: people.nameOf(applicantId),
    node: nodeDesc ?? '',
  };
}

/** What a bulk action sends to one person is one notice, which opens this box of their inbox. */
const tell = <Kind extends NoticeKindName>(
  context: TenantContext,
  kind: Kind,
  message: Addressed<Kind>,
  box: 'Waiting' | 'Mine',
): Promise<void> =>
  context.isOneOfMany
    ? notifyInPile(context, kind, { ...message, pile: { link: `${INBOX_PATH}?box=${box}`, size: 1 } })
    : notify(context, kind, message);

async function tellHolders(
  context: TenantContext,
  kind: 'TaskAssigned' | 'Urged' | 'TaskOverdue',
  held: Task[],
  values: NoticeValues<'Urged'>,
): Promise<void> {
  // In one go, since the books may be locked meanwhile, and a role may have fifty holders.
  const links = new Map(held.flatMap(({ id, userId }) => (userId === null ? [] : [[userId, taskLink(id)]])));
  const link = (userId: number): string => links.get(userId) ?? '';
  if (links.size > 0) await tell<typeof kind>(context, kind, { userIds: [...links.keys()], values, link }, 'Waiting');
}

export async function tellOverdue(context: TenantContext, run: Run, people: People, overdue: Task[]): Promise<void> {
  await tellHolders(context, 'TaskOverdue', overdue, { ...valuesOf(run, people), actor: '' });
  if (overdue.length > 0) await runMoved(context, { run, event: 'onOverdue' });
}

/** The staff who can move the run on. An author cannot, and is told only if there is nobody else. */
function overseersOf(record: Declaration, run: Run, people: People): number[] {
  const holders = people.holdersOf(permissionTo('Audit', record));
  const all = holders.filter(({ isStaff }) => isStaff).map(({ id }) => id);
  const impartial = all.filter((id) => !run.authorIds.includes(id));
  return impartial.length > 0 ? impartial : all;
}

export async function tellOverseers(
  context: TenantContext,
  kind: 'Blocked' | 'ApplicantLeft',
  run: Run,
  people: People,
): Promise<void> {
  const userIds = overseersOf(typeNamed(context.runtime, run.hostType).record, run, people);
  const link = linkTo(RECORD_PATH, run.hostType, run.hostId);
  await notify<typeof kind>(context, kind, { userIds, values: valuesOf(run, people), link });
}

/** A void concerns the records that it names, which may be one of a batch, or covered by another record's run. */
async function tellOfVoid(
  context: Context,
  { type, row, rows }: Case,
  run: Run,
  values: NoticeValues<'Voided'>,
): Promise<void> {
  if (run.applicantId === context.caller.userId) return;
  const { record } = type;
  const title = titleOf(record, row) + (rows.length > 1 ? ` 等 ${rows.length} 条` : '');
  await notify(context, 'Voided', {
    userIds: [run.applicantId],
    values: { ...values, type: record.label, title, code: row.code ?? '' },
    link: linkTo(RECORD_PATH, hostTypeOf(record), String(row.id)),
  });
}

export interface News extends Position {
  event: ApprovalEvent;
  effects: ApprovalEffect[];
  opened: Task[];
  copiedIds: number[];
}

const GROUP_EVENTS: Partial<Record<Position['phase'], GroupEvent>> = {
  Reviewing: 'onSubmitted',
  Blocked: 'onBlocked',
  Approved: 'onApproved',
  Returned: 'onRefused',
  Rejected: 'onRefused',
};

export async function tellPeople(context: Context, approval: Case, run: Run, news: News): Promise<void> {
  const { event, phase, opened, copiedIds } = news;
  const opinion = ('opinion' in event && event.opinion) || '';
  const values = { ...valuesOf(run, approval.people), actor: context.caller.fullName, opinion };
  const link = linkTo(RECORD_PATH, run.hostType, run.hostId);
  const hasMoved = phase !== approval.position.phase;
  const isUnblocked = approval.position.phase === 'Blocked' && phase === 'Reviewing';
  await runMoved(context, { run, event: hasMoved && !isUnblocked ? GROUP_EVENTS[phase] : undefined });

  const waiting = [...approval.tasks, ...opened].filter(
    (task) => task.runId === run.id && news.run.openTasks.some(({ no, eligible }) => eligible && no === task.no),
  );
  const asked = event.type === 'ApproverRestored' ? waiting : waiting.filter((task) => opened.includes(task));
  await tellHolders(context, 'TaskAssigned', asked, values);
  if (news.effects.includes('remind')) await tellHolders(context, 'Urged', waiting, values);
  if (copiedIds.length > 0) await notify(context, 'CopiedTo', { userIds: copiedIds, values, link });
  if (phase === 'Blocked' && (hasMoved || news.run.visit !== approval.position.run.visit))
    await tellOverseers(context, 'Blocked', run, approval.people);
  if (!hasMoved) return;
  if (phase === 'Returned' && news.run.applicantHasLeft)
    await tellOverseers(context, 'ApplicantLeft', run, approval.people);
  if (phase === 'Voided') await tellOfVoid(context, approval, run, values);
  if (phase === 'Approved' || phase === 'Rejected' || phase === 'Voided')
    await approval.type.rules.handOn?.(context, { rows: approval.rows, phase, applicantId: run.applicantId });
  // Someone who is applying to join hears the result from the application's own letters.
  if (approval.people.get(run.applicantId)?.isApplying || event.type === 'Carry') return;
  if (phase === 'Returned' || phase === 'Rejected' || phase === 'Approved')
    await tell(context, phase, { userIds: [run.applicantId], values, link }, 'Mine');
}
