import type { Decision, Reassignment } from '@/domain/approval/calls';
import type { ApprovalEvent } from '@/machines/approval/checks';
import type { Context } from '../context';
import { invalidField } from '../refusal';
import { originOf, planSubmission, type Case } from './case';
import { carryOut, judge, type Step } from './dispatch';
import { couldReview } from './people';
import { haveKeyFieldsChanged } from './revisions';

// Each command looks up the facts that its event needs. Whether it may happen is the machine's to say.

async function dispatch(
  context: Context,
  approval: Case,
  event: ApprovalEvent,
  extra?: Pick<Step, 'detail' | 'flow'>,
): Promise<void> {
  await carryOut(context, approval, { ...(await judge(context, approval, event)), ...extra });
}

const taskNoOf = ({ tasks }: Case, taskId: string): number | null => tasks.find(({ id }) => id === taskId)?.no ?? null;

export async function startAudit(context: Context, approval: Case): Promise<void> {
  const { flow, route } = await planSubmission(context, approval);
  await dispatch(context, approval, { type: 'StartAudit', by: approval.actor, route }, { flow });
}

async function resubmit(context: Context, approval: Case, opinion?: string): Promise<void> {
  const { route } = await planSubmission(context, approval);
  const keyFieldsChanged = await haveKeyFieldsChanged(context, approval.type.record, approval.rows);
  await dispatch(context, approval, { type: 'Continue', by: approval.actor, route, keyFieldsChanged, opinion });
}

export async function audit(
  context: Context,
  approval: Case,
  { action, taskId, opinion, backToNode, allowResume }: Decision,
): Promise<void> {
  if (action === 'Continue') return resubmit(context, approval, opinion);
  if (!taskId) throw invalidField('taskId', '请用 taskId 说明处理的是哪项审批任务');
  const decision = { by: approval.actor, taskNo: taskNoOf(approval, taskId), opinion };
  if (action !== 'Back') return dispatch(context, approval, { type: action, ...decision });
  const toApplicant = allowResume ? '申请人，未改关键内容可直达本节点' : '申请人';
  const detail = `退回至${backToNode === undefined ? toApplicant : `“${approval.flow?.nodes[backToNode]?.desc}”`}`;
  return dispatch(context, approval, { type: 'Back', ...decision, toNode: backToNode, allowResume }, { detail });
}

export function withdraw(context: Context, approval: Case, { opinion }: { opinion?: string }): Promise<void> {
  return dispatch(context, approval, { type: 'Withdraw', by: approval.actor, opinion });
}

export function voidRecord(context: Context, approval: Case, { opinion }: { opinion?: string }): Promise<void> {
  return dispatch(context, approval, { type: 'Void', by: approval.actor, opinion });
}

export function reassign(context: Context, approval: Case, { userId, taskId, opinion }: Reassignment): Promise<void> {
  const { people, run, tasks, actor } = approval;
  const to = { userId, eligible: run !== undefined && couldReview(people.get(userId), originOf(run)) };
  const from = people.get(tasks.find(({ id }) => id === taskId)?.userId ?? 0);
  const detail = `${from ? `由${from.fullName}` : ''}改派给${people.get(userId)?.fullName}`;
  const taskNo = taskId === undefined ? undefined : taskNoOf(approval, taskId);
  return dispatch(context, approval, { type: 'Reassign', by: actor, taskNo, to, opinion }, { detail });
}
