import type { Actor, OpenTask, RouteNode, RunState } from '@/domain/approval/run';

type Decide = { by: Actor; taskNo: number | null; opinion?: string };

/** Someone who is to get a task or a copy, and whether their account and organisation allow it. */
export type Candidate = { userId: number; eligible: boolean };

/** The facts that an event needs and the machine cannot look up (a route, who is eligible) travel with it. */
export type ApprovalEvent =
  | { type: 'StartAudit'; by: Actor; route: RouteNode[] }
  | { type: 'Carry'; by: Actor }
  | ({ type: 'Pass' } & Decide)
  | ({ type: 'Reject' } & Decide)
  | ({ type: 'Back'; toNode?: number; allowResume?: boolean } & Decide)
  | { type: 'Continue'; by: Actor; route: RouteNode[]; keyFieldsChanged: boolean; opinion?: string }
  | { type: 'Withdraw'; by: Actor; opinion?: string }
  | { type: 'Void'; by: Actor; opinion?: string }
  | { type: 'Reassign'; by: Actor; taskNo?: number | null; to: Candidate; opinion?: string }
  | ({ type: 'Transfer'; to: Candidate } & Decide)
  | ({ type: 'AddSigner'; to: Candidate } & Decide)
  | { type: 'HandOver'; by: Actor; to: Candidate; opinion?: string }
  | { type: 'Urge'; by: Actor; visit: number; opinion?: string }
  | { type: 'Deadline' }
  // These two are another record's effects. No call sends them, so they name no actor.
  | { type: 'ApproveUnder' }
  | { type: 'CallOff'; opinion: string }
  | { type: 'CopyTo'; by: Actor; to: Candidate[]; opinion?: string }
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

/** A countersign needs every one of its people, and any node its added signers; neither shrinks by itself. */
export function canProceed(run: RunState, tasks: OpenTask[]): boolean {
  const optional = currentNode(run)?.mode === 'AuditOne' ? tasks.filter(({ isExtra }) => !isExtra) : [];
  const hasOne = optional.some(({ eligible }) => eligible);
  return tasks.length > 0 && tasks.every((task) => task.eligible || (hasOne && optional.includes(task)));
}

/** The tasks that a Pass leaves open. At an AuditOne node it answers for the node's own people, not for added signers. */
export function leftAfterPass(run: RunState, taskNo: number | null): OpenTask[] {
  const isOwn = run.openTasks.some(({ no, isExtra }) => no === taskNo && !isExtra);
  const answersForAll = isOwn && currentNode(run)?.mode === 'AuditOne';
  return run.openTasks.filter(({ no, isExtra }) => no !== taskNo && (isExtra || !answersForAll));
}

/** The task that a Reassign replaces: the one named, or else one whose holder is lost. */
export const replacedTask = ({ openTasks }: RunState, taskNo?: number | null): OpenTask | undefined =>
  openTasks.find(({ no, eligible }) => (taskNo === undefined ? !eligible : no === taskNo));

const holdsTask = (run: RunState, { by, taskNo }: Decide): Objection | undefined => {
  const task = run.openTasks.find(({ no }) => no === taskNo);
  return (
    unless(!run.authorIds.includes(by.userId), 'right', '不能审批自己创建、修改或提交的记录') ??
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

export const routeObjection = (route: RouteNode[]): Objection | undefined => hasNodes(route) ?? isStaffed(route);

const isCurrent = (run: RunState, visit: number): Objection | undefined =>
  unless(visit === run.visit, 'stale', '审批已经到了别的节点');

/** One person has one say at a node. `lost` is a task that may go back, by hand, to the person who lost it. */
function mayJoin(run: RunState, to: Candidate, verb: string, lost?: OpenTask): Objection | undefined {
  const signed = run.passes.filter(({ nodeIndex }) => nodeIndex === run.nodeIndex);
  return (
    unless(!run.authorIds.includes(to.userId), 'rule', `不能${verb}给这条记录的创建人、修改人或申请人`) ??
    unless(to.eligible, 'rule', '这个人已停用，或不属于可以审批的机构') ??
    unless(
      !run.openTasks.some((task) => task !== lost && task.userId === to.userId),
      'rule',
      '这个人已经是本节点的审批人',
    ) ??
    unless(!signed.some(({ userId }) => userId === to.userId), 'rule', '这个人已经在本节点同意过')
  );
}

/** Nobody chooses their own reviewers. */
const isImpartial = (run: RunState, by: Actor, verb: string): Objection | undefined =>
  unless(
    !run.authorIds.includes(by.userId),
    'right',
    `不能${verb}自己创建、修改或提交的记录，请另一位有监督权限的同事处理`,
  );

const mayChange = (run: RunState, by: Actor, allowed: boolean): Objection | undefined =>
  unless(allowed, 'right', '您没有这项操作的权限') ??
  unless(!run.personal || by.userId === run.applicantId || by.canOversee, 'right', '只有申请人可以处理自己的申请');

/** The guards, each giving its reason for refusing. The server, CanAudit and the buttons all go through them. */
export const checks = {
  StartAudit: (run, { by, route }) => mayChange(run, by, by.canSubmit) ?? routeObjection(route),
  Carry: (run, { by }) => mayChange(run, by, by.canSubmit),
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
    const task = replacedTask(run, taskNo);
    return (
      unless(by.canOversee, 'right', '您没有改派审批人的权限') ??
      isImpartial(run, by, '改派') ??
      unless(taskNo === undefined || task !== undefined, 'stale', '要改派的任务已经结束') ??
      unless(taskNo !== undefined || !canProceed(run, run.openTasks), 'input', '请选择要改派谁的任务') ??
      mayJoin(run, to, '改派', task?.eligible === false ? task : undefined)
    );
  },
  Transfer: (run, event) => holdsTask(run, event) ?? mayJoin(run, event.to, '转交'),
  AddSigner: (run, event) => holdsTask(run, event) ?? mayJoin(run, event.to, '加签'),
  // The heir becomes an author, so a hand-over changes who may review.
  HandOver: (run, { by, to }) =>
    unless(by.canOversee, 'right', '您没有交接这类记录的权限') ??
    unless(run.applicantHasLeft, 'rule', '只有申请人已停用或无权再办的记录才能交接') ??
    isImpartial(run, by, '交接') ??
    unless(to.eligible, 'rule', '这个人已停用、不在申请人的机构，或没有办理这类记录的权限') ??
    unless(
      !run.passes.some(({ userId }) => userId === to.userId),
      'rule',
      '这个人已经同意过这条记录，不能再做它的申请人',
    ),
  Urge: (run, { by, visit }) =>
    unless(by.userId === run.applicantId || by.canOversee, 'right', '只有申请人可以催办') ??
    isCurrent(run, visit) ??
    unless(!run.wasUrged, 'rule', '刚刚催办过，一小时后可以再催'),
  Deadline: () => undefined,
  ApproveUnder: () => undefined,
  CallOff: () => undefined,
  CopyTo: (run, { by, to }) => {
    const isInvolved = [...run.openTasks, ...run.passes].some(({ userId }) => userId === by.userId);
    return (
      unless(isInvolved || by.userId === run.applicantId || by.canOversee, 'right', '只有申请人和审批人可以抄送') ??
      unless(
        to.every(({ eligible }) => eligible),
        'rule',
        '抄送对象已停用，或不属于可以查看它的机构',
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
