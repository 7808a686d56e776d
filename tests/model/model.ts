import { createTestModel } from '@xstate/test';
import { transition, type AnyTransitionDefinition, type SnapshotFrom } from 'xstate';
import type { Actor, RouteNode } from '@/domain/approval/run';
import type { ApprovalEvent } from '@/machines/approval/checks';
import { approvalMachine } from '@/machines/approval/machine';
import { NO_RUN } from '@/machines/approval/steps';

// The world of the model: P applies, A and B countersign, then C reviews. D stands in, and O oversees.
export const CAST = { P: 1, A: 2, B: 3, C: 4, D: 5, O: 6 };
const { P, A, B, C, D, O } = CAST;

export type Snapshot = SnapshotFrom<typeof approvalMachine>;

const actor = (userId: number): Actor => ({
  userId,
  canSubmit: userId === P,
  canEdit: userId === P,
  canDelete: userId === P,
  canOversee: userId === O,
});

const routeWith = (countersigners: number[]): RouteNode[] => [
  { index: 0, desc: 'N1', mode: 'AuditAll', reviewerIds: countersigners },
  { index: 1, desc: 'N2', mode: 'AuditOne', reviewerIds: [C] },
];

/** Everything that someone in this world might try next. */
export function eventsFrom({ context: { openTasks } }: Snapshot): ApprovalEvent[] {
  const [by, opinion, route] = [actor(P), '意见', routeWith([A, B])];
  const decisions = openTasks.slice(0, 1).flatMap(({ no, userId }): ApprovalEvent[] => {
    const decision = { by: actor(userId), taskNo: no, opinion };
    return [
      { type: 'Pass', ...decision },
      { type: 'Reject', ...decision },
      { type: 'Back', ...decision },
      { type: 'Back', ...decision, allowResume: true },
      { type: 'Back', ...decision, toNode: 0 },
    ];
  });
  return [
    { type: 'StartAudit', by, route },
    ...decisions,
    { type: 'Continue', by, route, keyFieldsChanged: false },
    { type: 'Continue', by, route, keyFieldsChanged: true },
    { type: 'Continue', by, route: routeWith([]), keyFieldsChanged: true },
    { type: 'Withdraw', by },
    { type: 'Void', by: actor(O), opinion },
    { type: 'Reassign', by: actor(O), taskNo: openTasks[0]?.no, to: { userId: D, eligible: true } },
    { type: 'ApproverLost', eligibleIds: [] },
    { type: 'ApproverRestored', eligibleIds: openTasks.map(({ userId }) => userId) },
    { type: 'Update', by },
    { type: 'Amend', by },
    { type: 'Delete', by },
  ];
}

const nameOf = ({ source, eventType, description }: AnyTransitionDefinition) =>
  [source.key, eventType, description].filter(Boolean).join(': ');

export const allTransitions = Object.values(approvalMachine.states).flatMap((state) =>
  [...[...state.transitions.values()].flat(), ...(state.always ?? [])].map(nameOf),
);

/** The transitions that an event takes: its own, and the eventless one that may follow. None if it is refused. */
export function transitionsOf(from: Snapshot, event: ApprovalEvent) {
  const [taken] = approvalMachine.getTransitionData(from, event);
  if (!taken) return [];
  const target = taken.target?.[0] ?? taken.source;
  const movedOn = transition(approvalMachine, from, event)[0].value !== target.key;
  return [taken, ...(movedOn ? (target.always ?? []) : [])].map(nameOf);
}

export const DRAFT = approvalMachine.resolveState({
  value: 'Draft',
  context: { ...NO_RUN, applicantId: P, authorIds: [P] },
});

/** The counters grow without end. With each task numbered after its holder, the model has finitely many states. */
function uncounted({ value, context }: Snapshot) {
  const openTasks = context.openTasks.map((task) => ({ ...task, no: task.userId }));
  const passes = context.passes.map((pass) => ({ ...pass, taskNo: pass.userId }));
  return approvalMachine.resolveState({ value, context: { ...context, openTasks, passes, visit: 0, taskCount: 0 } });
}

// @xstate/test would run the effects as actions, so it gets the pure function.
const pureMachine = Object.create(approvalMachine, {
  transition: {
    value: (from: Snapshot, event: ApprovalEvent) => uncounted(transition(approvalMachine, from, event)[0]),
  },
});

/** Tells states apart by how they were reached, so that a transition to a known state gets a path too. */
function keyOf({ value, context }: Snapshot, event?: ApprovalEvent, from?: Snapshot) {
  return JSON.stringify([value, context, event && from && transitionsOf(from, event)]);
}

export const model = createTestModel<typeof approvalMachine>(pureMachine, { fromState: DRAFT, serializeState: keyOf });

/** Short paths from a draft that between them take every transition. */
export function coveringPaths() {
  const paths = model
    .getShortestPaths({ events: (from) => eventsFrom(from).filter((event) => transitionsOf(from, event).length > 0) })
    .map((path) => {
      const events = path.steps.slice(1).map(({ event }) => event);
      return {
        ...path,
        events,
        taken: events.flatMap((event, index) => transitionsOf(path.steps[index]!.state, event)),
      };
    })
    // The machine has no state for a record that is gone.
    .filter(({ events }) => !events.slice(0, -1).some(({ type }) => type === 'Delete'))
    .toSorted((a, b) => a.events.length - b.events.length);

  const chosen: typeof paths = [];
  for (const name of allTransitions.toReversed()) {
    const path = paths.find(({ taken }) => taken.includes(name));
    if (path && !chosen.some(({ taken }) => taken.includes(name))) chosen.push(path);
  }
  return chosen;
}
