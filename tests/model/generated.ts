import type { AnyStateNode } from 'xstate';
import { charts } from '@/machines/paths/charts';
import { pathsOf } from '@/machines/paths/plan';
import { childrenOf, labelOf, ownTransitions } from '@/machines/paths/statechart';

/** Arrows between the same two states are drawn as one. */
function mermaidOf(parent: AnyStateNode, indent = '  '): string[] {
  const children = childrenOf(parent);
  const arrows = new Map<string, string[]>();
  for (const transition of children.flatMap(ownTransitions)) {
    const arrow = `${transition.source.key} --> ${(transition.target?.[0] ?? transition.source).key}`;
    arrows.set(arrow, [...(arrows.get(arrow) ?? []), labelOf(transition)]);
  }
  return [
    `[*] --> ${parent.initial.target[0]!.key}`,
    ...children.flatMap((node) => (node.type === 'compound' ? [`state ${node.key} {`, ...mermaidOf(node), '}'] : [])),
    ...[...arrows].map(([arrow, labels]) => `${arrow}: ${labels.join(labels.length > 2 ? '<br>' : ', ')}`),
    ...children.flatMap(({ type, key }) => (type === 'final' ? [`${key} --> [*]`] : [])),
  ].map((line) => indent + line);
}

/** The files that are generated from the machines and committed, by path. */
export const generated: Record<string, () => string> = {
  'docs/statecharts.md': () =>
    [
      '# Statecharts',
      'Generated from `src/machines` by `npm run paths -- --write`. [Testing](testing.md#paths-for-qa) shows how to turn them into test steps.',
      ...Object.values(charts).map(
        ({ heading, machine }) =>
          `## ${heading}\n\n${['```mermaid', 'stateDiagram-v2', ...mermaidOf(machine.root), '```'].join('\n')}`,
      ),
    ].join('\n\n') + '\n',

  // A step to a line and a blank line between paths, so that a change of behaviour reads well as a diff.
  'tests/model/approval/paths.jsonl': () =>
    pathsOf(charts.approval!)
      .map((path) => path.map(({ move, result }) => JSON.stringify([move, result])).join('\n'))
      .join('\n\n') + '\n',
};
