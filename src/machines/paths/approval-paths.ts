import { TestModel } from '@xstate/test';
import type { ActorLogic, Snapshot } from 'xstate';
import { approvalMachine } from '../approval/machine';
import { tour, type Edge, type Path, type Step } from './tour';
import { describeMove, describeResult, type Move, type Result } from './moves';
import { rulesOf, type Rules, type State } from './rules';
import type { Scenario } from './scenario';

/** Every state that the cast can reach, and the accepted moves between them. */
function explore({ start, apply, movesFrom, keyOf }: Rules) {
  type Held = Snapshot<unknown> & { state: State };
  const hold = (state: State): Held => ({
    ...approvalMachine.resolveState({ value: state.phase, context: state.run }),
    state,
  });
  // @xstate/test would run the effects as actions, so it gets the pure function.
  const pure = Object.create(approvalMachine, {
    transition: { value: ({ state }: Held, move: Move) => hold(apply(state, move).next) },
  }) as ActorLogic<Held, Move>;
  return new TestModel(pure, {
    fromState: hold(start),
    serializeState: ({ state }) => keyOf(state),
    events: ({ state }) => movesFrom(state).filter((move) => !apply(state, move).refused),
  })
    .getAdjacencyList()
    .map(({ state, event, nextState }) => ({ from: state.state, move: event, to: nextState.state }));
}

/** The attempts that the machine refuses in a state, by the guard that refuses and the transition that it protects. */
function refusalsIn({ apply, movesFrom, mistakesIn }: Rules, state: State) {
  const found = new Map<string, Move>();
  for (const move of movesFrom(state)) {
    const { refused, taken } = apply(state, move);
    if (refused) found.set(`${state.phase}: ${move.type}: ${refused}`, move);
    for (const mistake of refused ? [] : mistakesIn(move, state)) {
      const reason = apply(state, mistake).refused;
      if (reason) found.set(`${taken[0]}: ${reason}`, mistake);
    }
  }
  return found;
}

export const stepOf = (scenario: Scenario, move: Move, result: Result): Step<Move, Result> => ({
  action: describeMove(move, scenario, 'refused' in result),
  expected: describeResult(result),
  move,
  result,
});

/**
 * Paths from a draft that take every transition and meet every refusal. The shortest set only reaches every state and
 * presses every button; for a designed flow, it takes each route to its approval.
 */
export function approvalPaths(scenario: Scenario, isShortest: boolean): Path[] {
  const rules = rulesOf(scenario);
  const { start, apply, keyOf, caseOf, resultOf } = rules;
  const known = new Map<string, Map<string, Move>>();
  const refusalsAt = (state: State) => {
    const found = known.get(keyOf(state)) ?? (isShortest ? new Map<string, Move>() : refusalsIn(rules, state));
    known.set(keyOf(state), found);
    return found;
  };

  function goalsOf(from: State, move: Move, to: State) {
    if (!isShortest)
      return [...apply(from, move).taken.map((name) => `${name} / ${caseOf(from, move)}`), ...refusalsAt(to).keys()];
    if (!scenario.isWhole) return to.phase === 'Approved' ? [String(to.sample)] : [];
    return [to.phase, ...(move.by ? [move.type] : [])];
  }

  const graph = new Map<string, Edge<Move>[]>();
  for (const { from, move, to } of explore(rules))
    graph.set(keyOf(from), [
      ...(graph.get(keyOf(from)) ?? []),
      { move, to: keyOf(to), goals: goalsOf(from, move, to) },
    ]);

  const met = new Set<string>();
  return tour(graph, keyOf(start)).map((moves) => {
    const path: Path = [];
    let state = start;
    for (const move of [...moves, undefined]) {
      for (const [refusal, attempt] of refusalsAt(state)) {
        if (!met.has(refusal)) path.push(stepOf(scenario, attempt, resultOf(apply(state, attempt))));
        met.add(refusal);
      }
      if (!move) break;
      const outcome = apply(state, move);
      path.push(stepOf(scenario, move, resultOf(outcome)));
      state = outcome.next;
    }
    return path;
  });
}
