import type { Actor, RunState } from '@/domain/approval/run';
import { auditPhases, logKinds, type AuditPhase } from '@/domain/terms/approval';
import { defineLifecycle } from '../lifecycle';
import { check, type ApprovalEvent, type Objection } from './checks';
import { approvalMachine, type ApprovalEffect } from './machine';

export interface Position {
  phase: AuditPhase;
  run: RunState;
}
export type Outcome = (Position & { effects: ApprovalEffect[]; objection?: undefined }) | { objection: Objection };

const approvalLife = defineLifecycle({
  machine: approvalMachine,
  field: 'phase',
  states: auditPhases,
  verbs: { ...logKinds, Update: '修改', Deadline: '提醒', ApproveUnder: '一并通过', CallOff: '撤销' },
  restore: ({ phase, run }: Position) => ({ value: phase, context: run }),
});

/** Whether the phase has any transition for the event, whoever sends it. */
export function phaseAccepts(phase: AuditPhase, type: ApprovalEvent['type']): boolean {
  return approvalMachine.states[phase]?.transitions.has(type) ?? false;
}

function objectionTo({ phase, run }: Position, event: ApprovalEvent): Objection {
  if (!phaseAccepts(phase, event.type))
    return { kind: 'stale', reason: `这条记录${approvalLife.whyNot({ phase, run }, event.type)}` };
  // What the checks leave is the machine's own guards: `nobodyPassed` and `byApplicant`.
  return (
    check(run, event) ??
    (event.type === 'Withdraw'
      ? { kind: 'rule', reason: '已经有人同意，不能再撤回。如需修改，请让当前审批人退回' }
      : { kind: 'right', reason: `只有申请人可以${approvalLife.verbOf(event.type)}` })
  );
}

/** Runs one event through the machine, with no side effect: where it leads and what to do, or why not. */
export function decide(position: Position, event: ApprovalEvent): Outcome {
  const next = approvalLife.step(position, event);
  if (!next) return { objection: objectionTo(position, event) };
  return { phase: next.state, run: next.snapshot.context, effects: next.effects as ApprovalEffect[] };
}

export type Command = Extract<ApprovalEvent, { by: Actor }>['type'];

/** What this person can do now, given sound input. These are the buttons. */
export function possibleCommands(position: Position, by: Actor): Command[] {
  const { openTasks, visit } = position.run;
  const to = { userId: 0, eligible: true };
  const decision = { by, taskNo: openTasks.find(({ userId }) => userId === by.userId)?.no ?? null, opinion: '…' };
  const route = [{ index: 0, desc: '', mode: 'AuditOne' as const, reviewerIds: [0], emptySeats: [] }];
  const trials: Extract<ApprovalEvent, { type: Command }>[] = [
    { type: 'Pass', ...decision },
    { type: 'Reject', ...decision },
    { type: 'Back', ...decision },
    { type: 'StartAudit', by, route },
    { type: 'Continue', by, route, keyFieldsChanged: true },
    { type: 'Withdraw', by },
    { type: 'Void', by, opinion: '…' },
    { type: 'Reassign', by, taskNo: openTasks[0]?.no, to },
    { type: 'Transfer', ...decision, to },
    { type: 'AddSigner', ...decision, to },
    { type: 'HandOver', by, to },
    { type: 'Urge', by, visit },
    { type: 'CopyTo', by, to: [to] },
    { type: 'Update', by },
    { type: 'Amend', by },
    { type: 'Delete', by },
  ];
  return trials.filter((event) => !decide(position, event).objection).map(({ type }) => type);
}
