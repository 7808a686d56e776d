import type { Decision, Reassignment } from '@/domain/approval/calls';
import type { Stated } from '@/domain/approval/overrun';
import type { RouteNode } from '@/domain/approval/run';
import { replacedTask, type ApprovalEvent, type Candidate } from '@/machines/approval/checks';
import type { Context } from '../context';
import { invalidField } from '../refusal';
import { carriedApproval } from './carried';
import { originOf, routeFor, wholeRun, type Case, type Submission } from './case';
import { carryOut, judge, type Step } from './dispatch';
import { couldRead, isStillEligible } from './people';
import { planSubmission } from './planning';
import { haveKeyFieldsChanged } from './revisions';

// Each command looks up the facts that its event needs. Whether it may happen is the machine's to say.

export async function dispatch(
  context: Context,
  approval: Case,
  event: ApprovalEvent,
  extra?: Pick<Step, 'detail' | 'flow' | 'attachmentIds' | 'carriedRunId' | 'overrunReason' | 'onceAdmitted'>,
): Promise<void> {
  const step = { ...(await judge(context, approval, event)), ...extra };
  // A submission and a void act on the records that they are given; every other event moves a whole batch.
  const isForGiven = event.type === 'StartAudit' || step.phase === 'Voided';
  await carryOut(context, isForGiven ? approval : await wholeRun(context, approval), step);
}

const taskNoOf = ({ tasks }: Case, taskId: string): number | null => tasks.find(({ id }) => id === taskId)?.no ?? null;

const routeNow = ({ type, rows, people }: Case, { flow, origin }: Submission): RouteNode[] =>
  routeFor(type.record, flow.nodes, rows, people, origin);

export async function startAudit(context: Context, approval: Case, { overrunReason }: Stated = {}): Promise<void> {
  const submission = await planSubmission(context, approval);
  const [{ flow }, by] = [submission, approval.actor];
  const { carried } = await carriedApproval(context, approval, submission);
  const eventFor = async (route: RouteNode[]): Promise<ApprovalEvent> => ({ type: 'StartAudit', by, route });
  const onceAdmitted = (): Promise<ApprovalEvent> => eventFor(routeNow(approval, submission));
  if (!carried)
    return dispatch(context, approval, await eventFor(submission.route), { flow, overrunReason, onceAdmitted });
  return dispatch(
    context,
    approval,
    { type: 'Carry', by },
    { flow, carriedRunId: carried.runId, detail: carried.detail },
  );
}

async function resubmit(
  context: Context,
  opened: Case,
  { opinion, attachmentIds, overrunReason }: Decision,
): Promise<void> {
  const approval = await wholeRun(context, opened);
  const submission = await planSubmission(context, approval);
  // Those who have passed it did not sign a new reason.
  const isNewReason = Boolean(overrunReason) && approval.rows.every((row) => row.overrunReason !== overrunReason);
  const eventFor = async (route: RouteNode[]): Promise<ApprovalEvent> => ({
    type: 'Continue',
    by: approval.actor,
    route,
    keyFieldsChanged: isNewReason || (await haveKeyFieldsChanged(context, approval.type.record, approval.rows)),
    opinion,
  });
  const onceAdmitted = (): Promise<ApprovalEvent> => eventFor(routeNow(approval, submission));
  await dispatch(context, approval, await eventFor(submission.route), { attachmentIds, overrunReason, onceAdmitted });
}

export async function audit(context: Context, approval: Case, input: Decision): Promise<void> {
  const { action, taskId, opinion, attachmentIds, backToNode, allowResume } = input;
  if (action === 'Continue') return resubmit(context, approval, input);
  if (!taskId) throw invalidField('taskId', '请用 taskId 说明处理的是哪项审批任务');
  const decision = { by: approval.actor, taskNo: taskNoOf(approval, taskId), opinion };
  if (action !== 'Back') return dispatch(context, approval, { type: action, ...decision }, { attachmentIds });
  const toApplicant = allowResume ? '申请人，未改关键内容可直达本节点' : '申请人';
  const detail = `退回至${backToNode === undefined ? toApplicant : `“${approval.flow?.nodes[backToNode]?.desc}”`}`;
  return dispatch(
    context,
    approval,
    { type: 'Back', ...decision, toNode: backToNode, allowResume },
    { detail, attachmentIds },
  );
}

export function withdraw(context: Context, approval: Case, { opinion }: { opinion?: string }): Promise<void> {
  return dispatch(context, approval, { type: 'Withdraw', by: approval.actor, opinion });
}

export async function voidRecord(
  context: Context,
  approval: Case,
  { opinion, wholeBatch }: { opinion?: string; wholeBatch?: boolean },
): Promise<void> {
  const target = wholeBatch ? await wholeRun(context, approval) : approval;
  return dispatch(context, target, { type: 'Void', by: approval.actor, opinion });
}

function reviewerFor({ people, run, flow }: Case, userId: number, isExtra = false): Candidate {
  const [task, node] = [{ userId, onBehalfOfId: null, isAssigned: true, isExtra }, flow?.nodes[run?.nodeIndex ?? -1]];
  return { userId, eligible: run !== undefined && isStillEligible(task, node, people, originOf(run)) };
}

export function reassign(context: Context, approval: Case, { userId, taskId, opinion }: Reassignment): Promise<void> {
  const { people, tasks, actor } = approval;
  const from = tasks.find(({ id }) => id === taskId);
  const detail = `${from ? `由${from.seatName ?? people.nameOf(from.userId ?? 0)}` : ''}改派给${people.nameOf(userId)}`;
  const taskNo = taskId === undefined ? undefined : taskNoOf(approval, taskId);
  const to = reviewerFor(approval, userId, replacedTask(approval.position.run, taskNo)?.isExtra);
  return dispatch(context, approval, { type: 'Reassign', by: actor, taskNo, to, opinion }, { detail });
}

const passOn =
  (type: 'Transfer' | 'AddSigner', verb: string) =>
  (
    context: Context,
    approval: Case,
    { userId, taskId, opinion }: Required<Pick<Reassignment, 'taskId'>> & Reassignment,
  ): Promise<void> => {
    const { actor: by, people, position } = approval;
    const taskNo = taskNoOf(approval, taskId);
    const to = reviewerFor(approval, userId, type === 'AddSigner' || replacedTask(position.run, taskNo)?.isExtra);
    return dispatch(
      context,
      approval,
      { type, by, taskNo, to, opinion },
      { detail: `${verb}${people.nameOf(userId)}` },
    );
  };

export const transfer = passOn('Transfer', '转交给');
export const addSigner = passOn('AddSigner', '加签给');

export function urge(
  context: Context,
  approval: Case,
  { visit, opinion }: { visit?: number; opinion?: string },
): Promise<void> {
  return dispatch(context, approval, {
    type: 'Urge',
    by: approval.actor,
    visit: visit ?? approval.position.run.visit,
    opinion,
  });
}

export function copyTo(
  context: Context,
  approval: Case,
  { userIds, opinion }: { userIds: number[]; opinion?: string },
): Promise<void> {
  const { people, run, actor } = approval;
  const to = [...new Set(userIds)].map((userId) => ({
    userId,
    eligible: run !== undefined && couldRead(people.get(userId), originOf(run)),
  }));
  const detail = `抄送给${to.map(({ userId }) => people.nameOf(userId)).join('、')}`;
  return dispatch(context, approval, { type: 'CopyTo', by: actor, to, opinion }, { detail });
}
