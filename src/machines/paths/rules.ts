import type { RunState } from '@/domain/approval/run';
import { backTargets, currentNode, type ApprovalEvent } from '../approval/checks';
import { decide, type Position } from '../approval/decide';
import { approvalMachine } from '../approval/machine';
import { NO_RUN } from '../approval/steps';
import { nameOf } from './statechart';
import { EMPTY_SEAT, leavesWithAccount, type Move, type Result, type Seen } from './moves';
import { peopleOf, type Scenario } from './scenario';

/** The machine's position, with the facts that the server would look up for it. */
export interface State extends Position {
  absent: string[];
  sample: number;
  isDeleted: boolean;
  isHandedOver?: boolean;
}

/** The state after an event and the transitions that led there, or the reason for refusing it. */
interface Outcome {
  next: State;
  taken: string[];
  refused?: string;
}

export interface Rules {
  start: State;
  apply: (state: State, move: Move) => Outcome;
  movesFrom: (state: State) => Move[];
  mistakesIn: (move: Move, state: State) => Move[];
  caseOf: (state: State, move: Move) => string | undefined;
  resultOf: (outcome: Outcome) => Result;
  keyOf: (state: State) => string;
}

/** What the cast can do in a scenario, and what the machine makes of it. */
export function rulesOf(scenario: Scenario): Rules {
  const people = peopleOf(scenario);
  const idOf = (name = '') => people.indexOf(name) + 1;
  const who = ({ userId }: { userId: number | null }) => people[(userId ?? 0) - 1] ?? EMPTY_SEAT;

  const start: State = {
    phase: 'Draft',
    run: { ...NO_RUN, personal: scenario.record.isPersonal, applicantId: idOf('P'), authorIds: [idOf('P')] },
    absent: [],
    sample: 0,
    isDeleted: false,
  };

  const routeOf = (indexes: number[], absent: string[]) =>
    indexes.flatMap((index) => {
      const node = scenario.nodes[index];
      if (!node) return [];
      return {
        index,
        desc: node.desc,
        mode: node.auditMode,
        reviewerIds: node.people.filter((name) => !absent.includes(name)).map((name) => idOf(name)),
        // Each reviewer is the only member of a role, which stands empty without them.
        emptySeats: node.people
          .filter((name) => node.auditMode === 'AuditAll' && absent.includes(name))
          .map((name) => ({ userId: null, name })),
      };
    });

  function eventOf({ run, absent, sample }: State, move: Move) {
    const files = ['P', 'Q', 'O'].includes(move.by ?? '') && !move.revoked;
    const heir = move.to ?? '';
    const mayTakeOver = move.type !== 'HandOver' || ['P', 'Q', 'O'].includes(heir);
    const to = {
      userId: idOf(move.to),
      eligible: mayTakeOver && heir !== 'X' && !(absent.includes(heir) && leavesWithAccount(heir)),
    };
    return {
      type: move.type,
      by: { userId: idOf(move.by), canSubmit: files, canEdit: files, canDelete: files, canOversee: move.by === 'O' },
      taskNo: move.task && (run.openTasks.find((task) => who(task) === move.task)?.no ?? null),
      opinion: move.noReason ? '' : '意见',
      to: move.type === 'CopyTo' ? [to] : to,
      toNode: move.toNode,
      allowResume: move.allowResume,
      route: routeOf(scenario.samples[move.sample ?? sample]?.route ?? [], absent),
      keyFieldsChanged: move.retitle === true || (move.sample ?? sample) !== sample,
      visit: move.staleVisit ? 0 : run.visit,
    } as ApprovalEvent;
  }

  function send(state: State, event: ApprovalEvent): Outcome {
    const outcome = decide(state, event);
    if (outcome.objection) return { next: state, taken: [], refused: outcome.objection.reason };
    const own = approvalMachine.getTransitionData(
      approvalMachine.resolveState({ value: state.phase, context: state.run }),
      event,
    );
    const target = own[0]?.target?.[0] ?? own[0]?.source;
    const taken = [...own, ...(outcome.phase === target?.key ? [] : (target?.always ?? []))].map(nameOf);
    return {
      next: {
        ...state,
        phase: outcome.phase,
        run: outcome.run,
        isDeleted: event.type === 'Delete',
        isHandedOver: event.type === 'HandOver',
      },
      taken,
    };
  }

  function changeStaff(state: State, name: string, isLeaving: boolean) {
    const absent = isLeaving ? [...state.absent, name] : state.absent.filter((other) => other !== name);
    const run: RunState = {
      ...state.run,
      applicantHasLeft: absent.includes('P'),
      route: routeOf(
        state.run.route.map(({ index }) => index),
        absent,
      ),
      openTasks: state.run.openTasks.map((task) => ({
        ...task,
        eligible: task.userId !== null && !absent.includes(who(task)),
      })),
      addedSigners: state.run.addedSigners.map((signer) => ({ ...signer, eligible: !absent.includes(who(signer)) })),
    };
    const next = { ...state, absent, run };
    const task = run.openTasks.find((open) => who(open) === name);
    if (!task) return { next, taken: [] };
    const type = isLeaving ? 'ApproverLost' : 'ApproverRestored';
    const sent = send(next, {
      type,
      eligibleIds: run.openTasks.filter(({ eligible }) => eligible).flatMap(({ userId }) => userId ?? []),
    });
    return { next: sent.next, taken: sent.refused ? [`${state.phase}: ${type} changes nothing`] : sent.taken };
  }

  function apply(state: State, move: Move): Outcome {
    if (!move.who) return send({ ...state, sample: move.sample ?? state.sample }, eventOf(state, move));
    const after = { next: state, taken: [] as string[] };
    for (const name of move.who) {
      const { next, taken } = changeStaff(after.next, name, move.type === 'Leave');
      Object.assign(after, { next, taken: [...after.taken, ...taken] });
    }
    return after;
  }

  function decisionsOf(by: string, task: string, run: RunState): Move[] {
    const own = { by, task };
    const backs = backTargets(run).map(({ index }): Move => ({ type: 'Back', ...own, toNode: index }));
    return [{ type: 'Pass', ...own }, ...backs.slice(-1), { type: 'Back', ...own }, { type: 'Reject', ...own }];
  }

  /** Everything that the right person might try next, whether or not the machine will take it. */
  function movesFrom({ phase, run, absent, isDeleted, isHandedOver }: State): Move[] {
    // A path ends at a hand-over, since the rest of the cast's moves are P's.
    if (isDeleted || isHandedOver) return [];
    const holder = run.openTasks.filter(({ userId }) => userId !== null).map(who)[0];
    if (!scenario.isWhole) {
      if (holder) return decisionsOf(holder, holder, run);
      if (phase === 'Returned') return [{ type: 'Continue', by: 'P' }];
      return phase === 'Draft'
        ? scenario.samples.map((_sample, sample) => ({ type: 'StartAudit', by: 'P', sample }))
        : [];
    }
    const comeBack: Move[] = absent.length > 0 ? [{ type: 'Return', who: absent.slice(0, 1) }] : [];
    // These restrictions keep the graph small and lose no transition.
    if (absent.includes('P'))
      return [{ type: 'Withdraw', by: 'O' }, { type: 'HandOver', by: 'O', to: 'Q' }, ...comeBack];
    if (run.wasUrged && phase === 'Reviewing')
      return [
        { type: 'Urge', by: 'P' },
        { type: 'Pass', by: holder, task: holder },
        { type: 'Withdraw', by: 'P' },
      ];
    const last = run.openTasks.findLast(({ eligible }) => eligible);
    const isNewToD = ![...run.openTasks, ...run.passes, ...run.addedSigners].some((task) => who(task) === 'D');
    const own = { by: last ? who(last) : 'A', task: last ? who(last) : 'closed' };
    const toD: Move[] = [
      { type: 'AddSigner', ...own, to: 'D' },
      { type: 'Transfer', ...own, to: 'D' },
      { type: 'Reassign', by: 'O', to: 'D' },
      ...(last ? [{ type: 'Reassign', by: 'O', task: own.task, to: 'D' } as const] : []),
    ];
    const leavers = [['A'], ['A', 'B'], ['C'], ['C', 'E'], ['P'], ...(isNewToD ? [] : [['D']])];
    const first = holder && !(absent.includes(holder) && leavesWithAccount(holder)) ? holder : undefined;
    const moves: Move[] = [
      { type: 'StartAudit', by: 'P', sample: 0 },
      { type: 'Continue', by: 'P' },
      { type: 'Urge', by: 'P' },
      ...(isNewToD ? toD : []),
      ...decisionsOf(first ?? 'A', first ?? 'closed', run),
      ...(last && own.by !== first ? [{ type: 'Pass', ...own } as const] : []),
      ...(first ? [{ type: 'Back', by: first, task: first, allowResume: true } as const] : []),
      ...(phase === 'Returned' ? [{ type: 'Continue', by: 'P', retitle: true } as const] : []),
      ...(phase === 'Reviewing' ? [{ type: 'Deadline' } as const] : []),
      { type: 'CopyTo', by: 'P', to: 'Q' },
      ...(['Withdraw', 'Update', 'Amend'] as const).map((type) => ({ type, by: 'P' })),
      { type: 'Void', by: 'O' },
      ...(absent.length === 0 ? leavers.map((names) => ({ type: 'Leave', who: names }) as const) : comeBack),
      { type: 'Delete', by: 'P' },
    ];
    // To anyone else a draft does not exist, so the machine is not asked.
    return phase === 'Draft' ? moves.filter(({ by = 'P' }) => by === 'P') : moves;
  }

  /** The ways of getting an accepted move wrong, one thing at a time. */
  function mistakesIn(move: Move, { phase, run, absent }: State): Move[] {
    if (!scenario.isWhole || !move.by) return [];
    // A call that needs a permission of its own refuses D before the machine is asked.
    const strangers = ['P', 'Q', 'O', ...(move.type === 'Update' || move.type === 'Delete' ? [] : ['D'])];
    const atNode = [...run.openTasks, ...run.passes].map(who).filter((name) => name !== EMPTY_SEAT);
    const changes: Partial<Move>[] = [
      ...strangers.filter((name) => !absent.includes(name) && phase !== 'Draft').map((by) => ({ by })),
      { noReason: true },
      ...(move.type === 'Update' || move.type === 'Delete' ? [{ revoked: true as const }] : []),
      ...(move.task ? [{ task: 'closed' }] : []),
      ...(move.to ? ['P', 'X', ...atNode].map((to) => ({ to })) : []),
      ...(move.toNode === undefined ? [] : [{ toNode: run.nodeIndex ?? 0 }]),
      ...(move.type === 'Urge' ? [{ staleVisit: true as const }] : []),
      ...(move.type === 'StartAudit' || (move.type === 'Continue' && !move.retitle) ? [{ sample: 1 }] : []),
    ];
    return changes.map((change) => ({ ...move, ...change }));
  }

  /** Tells apart the cases of one transition that are worth a step each. */
  function caseOf({ run, sample }: State, move: Move) {
    if (!scenario.isWhole) return `sample ${move.sample ?? sample}, ${move.type === 'StartAudit' ? '' : run.nodeIndex}`;
    if (move.type === 'Continue') return `${run.nodeIndex} ${run.allowResume} ${move.retitle}`;
    if (move.type === 'Withdraw') return move.by;
    if (move.type !== 'Pass' && move.type !== 'Leave') return '';
    const extra = run.openTasks.find(({ isExtra }) => isExtra);
    return `${currentNode(run)?.mode} ${extra && who(extra) === (move.by ?? move.who?.[0])}`;
  }

  const seenIn = ({ phase, run, isDeleted }: State): Seen =>
    isDeleted
      ? { phase: 'Deleted', waiting: [], signed: [] }
      : { phase, waiting: run.openTasks.map(who), signed: run.passes.map(who).toSorted() };

  const resultOf = ({ next, refused }: ReturnType<typeof apply>): Result => (refused ? { refused } : seenIn(next));

  /** The counters grow without end. Leaving them out gives the model finitely many states. */
  const keyOf = (state: State) => {
    const { nodeIndex, allowResume, wasUrged, openTasks, addedSigners } = state.run;
    const run =
      state.phase === 'Reviewing' || state.phase === 'Blocked' || state.phase === 'Returned'
        ? [nodeIndex, allowResume, wasUrged, seenIn(state), addedSigners.map((signer) => signer.nodeIndex)]
        : [];
    return JSON.stringify([
      state.phase,
      state.isDeleted,
      state.isHandedOver ?? false,
      run,
      openTasks.map(({ isExtra }) => isExtra),
      state.absent,
      state.sample,
    ]);
  };

  return { start, apply, movesFrom, mistakesIn, caseOf, resultOf, keyOf };
}
