import type { AnyStateMachine, AnyStateNode, AnyTransitionDefinition } from 'xstate';
import { tour, type Edge, type Path } from './tour';

// What can be read from any machine's definition, without running it.

const nodesOf = (parent: AnyStateNode): AnyStateNode[] =>
  Object.values<AnyStateNode>(parent.states).flatMap((node) => [node, ...nodesOf(node)]);

const ownTransitions = (node: AnyStateNode): AnyTransitionDefinition[] => [
  ...[...node.transitions.values()].flat(),
  ...(node.always ?? []),
];

export const transitionsIn = (machine: AnyStateMachine) => nodesOf(machine.root).flatMap(ownTransitions);

function labelOf({ eventType, description, source }: AnyTransitionDefinition) {
  const [, kind, delayName] = /^xstate\.(after|done|error)\.([^.]+)/.exec(eventType) ?? [];
  if (kind === 'after') {
    const delay = source.machine.implementations.delays[delayName!];
    return description ?? (typeof delay === 'number' ? `after ${delay / 1000} s` : 'time passes');
  }
  if (kind || !eventType) return description ?? kind ?? 'at once';
  return description ? `${eventType} (${description})` : eventType;
}

export const nameOf = (transition: AnyTransitionDefinition) => `${transition.source.key}: ${labelOf(transition)}`;

const targetOf = ({ target, source }: AnyTransitionDefinition): AnyStateNode => target?.[0] ?? source;

/** Arrows between the same two states are drawn as one. */
export function mermaidOf(parent: AnyStateNode, indent = '  '): string[] {
  const children = Object.values<AnyStateNode>(parent.states);
  const arrows = new Map<string, string[]>();
  for (const transition of children.flatMap(ownTransitions)) {
    const arrow = `${transition.source.key} --> ${targetOf(transition).key}`;
    arrows.set(arrow, [...(arrows.get(arrow) ?? []), labelOf(transition)]);
  }
  return [
    `[*] --> ${parent.initial.target[0]!.key}`,
    ...children.flatMap((node) => (node.type === 'compound' ? [`state ${node.key} {`, ...mermaidOf(node), '}'] : [])),
    ...[...arrows].map(([arrow, labels]) => `${arrow}: ${labels.join(labels.length > 2 ? '<br>' : ', ')}`),
    ...children.flatMap(({ type, key }) => (type === 'final' ? [`${key} --> [*]`] : [])),
  ].map((line) => indent + line);
}

const leafOf = (node: AnyStateNode): AnyStateNode =>
  node.type === 'compound' ? leafOf(node.initial.target[0]!) : node;

/** Paths over every arrow of a chart. A guard becomes part of its step, as the condition that the tester arranges. */
export function chartPaths(
  machine: AnyStateMachine,
  isShortest: boolean,
  leadsTo: Record<string, string> = {},
): Path[] {
  function edgeOf(node: AnyStateNode, transition: AnyTransitionDefinition): Edge<Path> {
    const to = transition.target ? leafOf(targetOf(transition)) : node;
    const [name, state] = [nameOf(transition), to.path.join('.')];
    const step = { action: labelOf(transition), expected: `the state is ${state}`, move: name, result: state };
    const bound = inherited(to).find((next) => nameOf(next) === leadsTo[name]);
    const rest = bound ? edgeOf(to, bound) : { move: [], to: to.id, goals: [] };
    return { move: [step, ...rest.move], to: rest.to, goals: [isShortest ? state : name, ...rest.goals] };
  }
  const inherited = (node?: AnyStateNode): AnyTransitionDefinition[] =>
    node ? [...ownTransitions(node), ...inherited(node.parent)] : [];
  const graph = new Map(
    nodesOf(machine.root).map((node) => [node.id, inherited(node).map((transition) => edgeOf(node, transition))]),
  );
  return tour(graph, leafOf(machine.root).id).map((edges) => edges.flat());
}
