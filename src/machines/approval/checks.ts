import type { Actor, OpenTask, RouteNode, RunState } from '@/domain/approval/run';

type Decide = { by: Actor; taskNo: number | null; opinion?: string };

/** The facts that an event needs and the machine cannot look up (a route, who is eligible) travel with it. */
export type ApprovalEvent =
  | { type: 'StartAudit'; by: Actor; route: RouteNode[] }
  | ({ type: 'Pass' } & Decide)
  | ({ type: 'Reject' } & Decide)
  | ({ type: 'Back'; toNode?: number; allowResume?: boolean } & Decide)
  | { type: 'Continue'; by: Actor; route: RouteNode[]; keyFieldsChanged: boolean; opinion?: string }
  | { type: 'Withdraw'; by: Actor; opinion?: string }
  | { type: 'Void'; by: Actor; opinion?: string }
  | { type: 'Reassign'; by: Actor; taskNo?: number | null; to: { userId: number; eligible: boolean }; opinion?: string }
  | { type: 'ApproverLost'; eligibleIds: number[] }
  | { type: 'ApproverRestored'; eligibleIds: number[] }
  | { type: 'Update'; by: Actor }
  | { type: 'Amend'; by: Actor }
  | { type: 'Delete'; by: Actor };
export type EventOf<Type extends ApprovalEvent['type']> = Extract<ApprovalEvent, { type: Type }>;

export interface Objection {
  /** `right`: not this person's to do. `stale`: overtaken by events. `nobody`: a node has no reviewer. */
  kind: 'right' | 'stale' | 'input' | 'nobody' | 'rule';
  reason: string;
}
type Check<Type extends ApprovalEvent['type']> = (run: RunState, event: EventOf<Type>) => Objection | undefined;

const unless = (holds: boolean, kind: Objection['kind'], reason: string): Objection | undefined =>
  holds ? undefined : { kind, reason };

export const currentNode = (run: RunState): RouteNode | undefined =>
  run.route.find(({ index }) => index === run.nodeIndex);

/** The nodes that a Back may name: earlier on this route, with a Pass that still stands. */
export function backTargets(run: RunState): RouteNode[] {
  return run.route.filter(
    ({ index }) => index < (run.nodeIndex ?? 0) && run.passes.some(({ nodeIndex }) => nodeIndex === index),
  );
}

/** A countersign needs every one of its people; it never shrinks by itself. */
export function canProceed(run: RunState, tasks: OpenTask[]): boolean {
  const eligible = tasks.filter((task) => task.eligible).length;
  return eligible > 0 && (currentNode(run)?.mode === 'AuditOne' || eligible === tasks.length);
}

const holdsTask = (run: RunState, { by, taskNo }: Decide): Objection | undefined => {
  const task = run.openTasks.find(({ no }) => no === taskNo);
  return (
    unless(!run.authorIds.includes(by.userId), 'right', '不能审批自己创建或提交的记录') ??
    unless(task !== undefined, 'stale', '这项审批任务已经结束') ??
    unless(task?.userId === by.userId, 'right', '这项审批任务不是您的') ??
    unless(task?.eligible === true, 'right', '您已不在这个节点的审批人范围内')
  );
};

const givesReason = (opinion: string | undefined, action: string): Objection | undefined =>
  unless(Boolean(opinion?.trim()), 'input', `请填写${action}的原因`);

const hasNodes = (route: RouteNode[]): Objection | undefined =>
  unless(
    route.length > 0,
    'rule',
    '按这条记录的内容，审批流程的每个节点都会被跳过。请管理员为流程加上一个没有条件的节点',
  );

function isStaffed(route: RouteNode[]): Objection | undefined {
  const empty = route.find(({ reviewerIds }) => reviewerIds.length === 0);
  const reason = `审批节点“${empty?.desc}”没有可以审批的人（不能审批自己的记录）。请先添加一位同事，并给其相应的角色`;
  return unless(!empty, 'nobody', reason);
}

const mayChange = (run: RunState, by: Actor, allowed: boolean): Objection | undefined =>
  unless(allowed, 'right', '您没有这项操作的权限') ??
  unless(!run.personal || by.userId === run.applicantId || by.canOversee, 'right', '只有申请人可以处理自己的申请');

/** The guards, each giving its reason for refusing. The server, CanAudit and the buttons all go through them. */
export const checks = {
  StartAudit: (run, { by, route }) => mayChange(run, by, by.canSubmit) ?? hasNodes(route) ?? isStaffed(route),
  Pass: holdsTask,
  Reject: (run, event) => holdsTask(run, event) ?? givesReason(event.opinion, '拒绝'),
  Back: (run, event) =>
    holdsTask(run, event) ??
    givesReason(event.opinion, '退回') ??
    unless(
      event.toNode === undefined || backTargets(run).some(({ index }) => index === event.toNode),
      'rule',
      '只能退回给申请人，或本次审批中已经通过的节点',
    ),
  Continue: (_run, { route }) => hasNodes(route),
  Withdraw: (run, { by }) =>
    unless(by.userId === run.applicantId || (run.applicantHasLeft && by.canOversee), 'right', '只有申请人可以撤回'),
  Void: (_run, { by, opinion }) =>
    unless(by.canOversee, 'right', '您没有作废这类记录的权限') ?? givesReason(opinion, '作废'),
  Reassign: (run, { by, taskNo, to }) => {
    const task = run.openTasks.find(({ no }) => no === taskNo);
    const signed = run.passes.filter(({ nodeIndex }) => nodeIndex === run.nodeIndex);
    return (
      unless(by.canOversee, 'right', '您没有改派审批人的权限') ??
      unless(taskNo === undefined || task !== undefined, 'stale', '要改派的任务已经结束') ??
      unless(task !== undefined || !canProceed(run, run.openTasks), 'input', '请选择要改派谁的任务') ??
      unless(!run.authorIds.includes(to.userId), 'rule', '不能改派给这条记录的创建人或申请人') ??
      unless(to.eligible, 'rule', '这个人已停用，或不属于可以审批的机构') ??
      unless(
        ![...run.openTasks.filter((other) => other.eligible), ...signed].some(({ userId }) => userId === to.userId),
        'rule',
        '这个人已经是本节点的审批人',
      )
    );
  },
  ApproverLost: () => undefined,
  ApproverRestored: () => undefined,
  Update: (run, { by }) => mayChange(run, by, by.canEdit),
  Amend: (run, { by }) => mayChange(run, by, by.canEdit),
  Delete: (run, { by }) => mayChange(run, by, by.canDelete),
} satisfies { [Type in ApprovalEvent['type']]: Check<Type> };

export function check(run: RunState, event: ApprovalEvent): Objection | undefined {
  return (checks[event.type] as Check<ApprovalEvent['type']>)(run, event);
}
