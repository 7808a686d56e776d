import type { AnyStateNode, StateValue } from 'xstate';
import { approvalMachine } from '../approval/machine';
import { describeMove, describeResult, type Move } from './moves';
import { rulesOf, type State } from './rules';
import type { Scenario } from './scenario';
import {
  describeState,
  describeTransition,
  isSent,
  leafAfter,
  leafOf,
  transitionsFrom,
  transitionsIn,
  wordFor,
  type Chart,
} from './statechart';

/** Where a walk stands, and everything that can be tried from there. */
export interface Place {
  /** The id of its box in the drawing. */
  box: string;
  seen: string;
  accepted: { label: string; next: () => Place }[];
  refused: { label: string; reason: string }[];
}

/** With the name of a case, the machine's own guards choose. Without, each guarded arrow is a choice of its own. */
export function walkChart(chart: Chart, caseName = '', node: AnyStateNode = leafOf(chart.machine.root)): Place {
  const { machine } = chart;
  const [facts, drawn, seen] = [chart.cases?.[caseName], transitionsFrom(node), describeState(chart, node)];
  const value = node.path.reduceRight<StateValue>((inner, key) => (inner ? { [key]: inner } : key), '');
  // A guard reads the record from the context, or the person from the event.
  const taken = drawn.filter(
    (transition) =>
      !facts ||
      machine
        .getTransitionData(machine.resolveState({ value, context: facts }), { ...facts, type: transition.eventType })
        .includes(transition),
  );
  const events = new Set(
    transitionsIn(machine)
      .filter(isSent)
      .map(({ eventType }) => eventType),
  );
  function reasonFor(type: string): string {
    const verb = wordFor(chart, type);
    if (!drawn.some(({ eventType }) => eventType === type)) return `状态是“${seen}”，不能${verb}`;
    return `状态允许${verb}，但条件不满足：现在的情形是“${caseName}”`;
  }
  return {
    box: node.id,
    seen,
    accepted: taken.map((transition) => ({
      label: describeTransition(chart, transition),
      next: () => walkChart(chart, caseName, leafAfter(node, transition)),
    })),
    refused: [...events]
      .filter((type) => !taken.some(({ eventType }) => eventType === type))
      .map((type) => ({ label: wordFor(chart, type), reason: reasonFor(type) })),
  };
}

/** What people commonly try at any point of a designed flow. Its paths leave these to the approval machine's own. */
function slipsIn(moves: Move[]): Move[] {
  const task = moves.find(({ type }) => type === 'Pass')?.task;
  const atNode: Move[] = [
    { type: 'Pass', by: 'P', task },
    { type: 'Reject', by: task, task, noReason: true },
  ];
  return [{ type: 'Withdraw', by: 'P' }, { type: 'Update', by: 'P' }, ...(task ? atNode : [])];
}

/** The cast plays the approval machine itself, so each refusal is the one that the server would give. */
export function walkScenario(scenario: Scenario): Place {
  const { start, apply, movesFrom, mistakesIn, resultOf } = rulesOf(scenario);
  function boxOf({ phase, run }: State): string {
    if (scenario.isWhole) return `${approvalMachine.id}.${phase}`;
    return phase === 'Reviewing' ? String(run.nodeIndex) : phase;
  }
  function placeAt(state: State): Place {
    const meant = movesFrom(state);
    const moves = scenario.isWhole ? meant : [...meant, ...slipsIn(meant)];
    const sound = moves.filter((move) => !apply(state, move).refused);
    const reasons = new Map<string, Move>();
    for (const move of [...moves, ...sound.flatMap((one) => mistakesIn(one, state))]) {
      const { refused } = apply(state, move);
      if (refused && !reasons.has(refused)) reasons.set(refused, move);
    }
    return {
      box: boxOf(state),
      seen: describeResult(resultOf({ next: state, taken: [] })),
      accepted: sound.map((move) => ({
        label: describeMove(move, scenario),
        next: () => placeAt(apply(state, move).next),
      })),
      refused: [...reasons].map(([reason, move]) => ({ label: describeMove(move, scenario), reason })),
    };
  }
  return placeAt(start);
}
