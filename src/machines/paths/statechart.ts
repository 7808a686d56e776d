import type { AnyStateMachine, AnyStateNode, AnyTransitionDefinition } from 'xstate';
import type { Scenario } from './scenario';
import { tour, type Edge, type Path } from './tour';

// What can be read from any machine's definition, without running it.

/** A machine, with the words in which a tester reads it. */
export interface Chart {
  title: string;
  /** Above its diagram in the developer docs. */
  heading: string;
  machine: AnyStateMachine;
  /** What a tester needs before the first step. */
  given: string;
  states: Record<string, string>;
  /** For events and for the descriptions of transitions. `life` names the events that are not here. */
  words?: Record<string, string>;
  life?: { verbOf(type: string): string };
  /** What the guards read, by the name of each case. With them, a walk runs the guards. */
  cases?: Record<string, object>;
  /** Transitions after which another is bound to come, for a reason that the chart does not show. */
  leadsTo?: Record<string, string>;
  /** The people who play it. Left out, paths follow the chart's arrows. */
  scenario?: Scenario;
}

export const childrenOf = (parent: AnyStateNode): AnyStateNode[] => Object.values<AnyStateNode>(parent.states);

export const nodesOf = (parent: AnyStateNode): AnyStateNode[] =>
  childrenOf(parent).flatMap((node) => [node, ...nodesOf(node)]);

export const ownTransitions = (node: AnyStateNode): AnyTransitionDefinition[] => [
  ...[...node.transitions.values()].flat(),
  ...(node.always ?? []),
];

/** Its own transitions, and those of the states that it is part of. */
export const transitionsFrom = (node?: AnyStateNode): AnyTransitionDefinition[] =>
  node ? [...ownTransitions(node), ...transitionsFrom(node.parent)] : [];

export const transitionsIn = (machine: AnyStateMachine): AnyTransitionDefinition[] =>
  nodesOf(machine.root).flatMap(ownTransitions);

export function leafOf(node: AnyStateNode): AnyStateNode {
  const first = node.type === 'compound' && node.initial.target[0];
  return first ? leafOf(first) : node;
}

export const leafAfter = (from: AnyStateNode, { target }: AnyTransitionDefinition): AnyStateNode =>
  target?.[0] ? leafOf(target[0]) : from;

/** Whether someone sends its event. The others follow a timer, a request's end or a guard alone. */
export const isSent = ({ eventType }: AnyTransitionDefinition): boolean => /^(?!xstate\.)./.test(eventType);

function causeOf({ eventType, source }: AnyTransitionDefinition): [english: string, chinese: string] {
  const [, kind, delayName = ''] = /^xstate\.(after|done|error)\.([^.]+)/.exec(eventType) ?? [];
  if (kind !== 'after') return kind === 'done' ? [kind, '成功'] : kind ? [kind, '出错'] : ['at once', '立即'];
  const delay: unknown = source.machine.implementations.delays[delayName];
  return typeof delay === 'number'
    ? [`after ${delay / 1000} s`, `${delay / 1000} 秒后`]
    : ['time passes', '过了一会儿'];
}

export function labelOf(transition: AnyTransitionDefinition): string {
  const { eventType, description } = transition;
  if (!isSent(transition)) return description ?? causeOf(transition)[0];
  return description ? `${eventType} (${description})` : eventType;
}

export const nameOf = (transition: AnyTransitionDefinition): string =>
  `${transition.source.key}: ${labelOf(transition)}`;

export const wordFor = ({ words, life }: Chart, name: string): string => words?.[name] ?? life?.verbOf(name) ?? name;

export function describeTransition(chart: Chart, transition: AnyTransitionDefinition): string {
  const condition = transition.description && wordFor(chart, transition.description);
  if (!isSent(transition)) return condition ?? causeOf(transition)[1];
  return wordFor(chart, transition.eventType) + (condition ? `（${condition}）` : '');
}

export const describeState = ({ states }: Chart, { path }: AnyStateNode): string =>
  path.map((key) => states[key] ?? key).join(' · ');

/** Paths over every arrow of a chart. A guard becomes part of its step, as the condition that the tester arranges. */
export function chartPaths(chart: Chart, isShortest: boolean): Path<string, string>[] {
  const { machine, leadsTo = {} } = chart;
  function edgeOf(node: AnyStateNode, transition: AnyTransitionDefinition): Edge<Path<string, string>> {
    const to = leafAfter(node, transition);
    const [move, result] = [nameOf(transition), to.path.join('.')];
    const said = { action: describeTransition(chart, transition), expected: `状态是“${describeState(chart, to)}”` };
    const bound = transitionsFrom(to).find((next) => nameOf(next) === leadsTo[move]);
    const rest = bound ? edgeOf(to, bound) : { move: [], to: to.id, goals: [] };
    return {
      move: [{ ...said, event: transition.eventType, move, result }, ...rest.move],
      to: rest.to,
      goals: [isShortest ? result : move, ...rest.goals],
    };
  }
  const graph = new Map(
    nodesOf(machine.root).map((node) => [node.id, transitionsFrom(node).map((transition) => edgeOf(node, transition))]),
  );
  return tour(graph, leafOf(machine.root).id).map((edges) => edges.flat());
}
