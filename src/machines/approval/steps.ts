import type { OpenTask, RouteNode, RunState } from '@/domain/approval/run';
import { currentNode, leftAfterPass, replacedTask, type Candidate, type EventOf } from './checks';

// How each transition changes the run. The server stores the difference.

export const NO_RUN: RunState = {
  applicantId: null,
  applicantHasLeft: false,
  authorIds: [],
  personal: false,
  route: [],
  nodeIndex: null,
  visit: 0,
  taskCount: 0,
  openTasks: [],
  passes: [],
  addedSigners: [],
  allowResume: false,
  wasUrged: false,
};

/** The node's own seats, filled or empty, and then those of the signers who were added at it. */
function seatsAt(run: RunState, node: RouteNode): Omit<OpenTask, 'no'>[] {
  const added = run.addedSigners.filter(
    ({ nodeIndex, userId }) => nodeIndex === node.index && !run.authorIds.includes(userId),
  );
  const isAdded = (id: number | null): boolean => added.some(({ userId }) => userId === id);
  const own = [
    ...node.reviewerIds.map((userId) => ({ userId, eligible: true, isExtra: isAdded(userId) })),
    ...node.emptySeats.map(({ userId, name }) => ({ userId, seatName: name, eligible: false, isExtra: false })),
  ];
  // Added signers never answer for the node itself.
  if (own.length === 0 && added.length > 0)
    own.push({ userId: null, seatName: node.desc, eligible: false, isExtra: false });
  const others = added.filter(({ userId }) => !own.some((seat) => seat.userId === userId));
  return [...own, ...others.map(({ userId, eligible }) => ({ userId, eligible, isExtra: true }))];
}

/** A new visit with new tasks. Passes from this node on no longer stand. */
function enter(run: RunState, node: RouteNode | undefined): RunState {
  if (!node) throw new Error('The guard let through a step to a node that is not on the route');
  const seats = seatsAt(run, node);
  return {
    ...run,
    nodeIndex: node.index,
    visit: run.visit + 1,
    taskCount: run.taskCount + seats.length,
    openTasks: seats.map((seat, offset) => Object.assign(seat, { no: run.taskCount + offset + 1 })),
    wasUrged: false,
    passes: run.passes.filter(({ nodeIndex }) => nodeIndex < node.index),
    allowResume: false,
  };
}

export const nextNode = (run: RunState): RouteNode | undefined =>
  run.route.find(({ index }) => index > (run.nodeIndex ?? -1));

export function start(run: RunState, { by, route }: EventOf<'StartAudit'>): RunState {
  const authorIds = [...new Set([...run.authorIds, by.userId])];
  return enter({ ...NO_RUN, personal: run.personal, applicantId: by.userId, authorIds, route }, route[0]);
}

export function sign(run: RunState, { by, taskNo }: EventOf<'Pass'>): RunState {
  return {
    ...run,
    openTasks: leftAfterPass(run, taskNo),
    passes: [...run.passes, { taskNo: taskNo ?? 0, nodeIndex: run.nodeIndex ?? 0, userId: by.userId }],
  };
}

export const advance = (run: RunState): RunState => enter(run, nextNode(run));

export const backToNode = (run: RunState, { toNode }: EventOf<'Back'>): RunState =>
  enter(
    run,
    run.route.find(({ index }) => index === toNode),
  );

export function backToApplicant(run: RunState, { allowResume = false }: EventOf<'Back'>): RunState {
  return {
    ...run,
    openTasks: [],
    passes: run.passes.filter(({ nodeIndex }) => nodeIndex !== run.nodeIndex),
    allowResume,
  };
}

export const restart = (run: RunState, { route }: EventOf<'Continue'>): RunState =>
  enter({ ...run, route, passes: [] }, route[0]);

export const resume = (run: RunState): RunState => enter(run, currentNode(run));

function addTask(run: RunState, { userId }: Candidate, isExtra: boolean, replaced?: OpenTask): RunState {
  const added = { no: run.taskCount + 1, userId, eligible: true, isExtra };
  const nodeIndex = run.nodeIndex ?? 0;
  const kept = run.addedSigners.filter(
    (signer) => signer.nodeIndex !== nodeIndex || (signer.userId !== replaced?.userId && signer.userId !== userId),
  );
  return {
    ...run,
    taskCount: added.no,
    openTasks: [...run.openTasks.filter((task) => task !== replaced), added],
    addedSigners: isExtra ? [...kept, { nodeIndex, userId, eligible: true }] : kept,
  };
}

export function reassign(run: RunState, { taskNo, to }: { taskNo?: number | null; to: Candidate }): RunState {
  const replaced = replacedTask(run, taskNo);
  return addTask(run, to, replaced?.isExtra ?? false, replaced);
}

export const addSigner = (run: RunState, { to }: EventOf<'AddSigner'>): RunState => addTask(run, to, true);

export const handOver = (run: RunState, { to }: EventOf<'HandOver'>): RunState => ({
  ...run,
  applicantId: to.userId,
  applicantHasLeft: false,
  authorIds: [...new Set([...run.authorIds, to.userId])],
});

export const withEligibility = (run: RunState, eligibleIds: number[]): OpenTask[] =>
  run.openTasks.map((task) => ({ ...task, eligible: eligibleIds.some((id) => id === task.userId) }));
