import { auditModes, auditPhases } from '@/domain/terms/approval';
import type { Scenario } from './scenario';
import { describeState, describeTransition, leafAfter, nodesOf, transitionsFrom, type Chart } from './statechart';

/** Boxes and arrows, before they are laid out. The first box is where it starts. */
export interface Drawing {
  /** A machine's `notes` are the events that leave the state as it is. */
  boxes: { id: string; label: string; notes: string[] }[];
  arrows: { from: string; to: string; label: string }[];
}

/** A state with states inside is drawn as those, each with its arrows. */
export function drawingOf(chart: Chart): Drawing {
  const leaves = nodesOf(chart.machine.root).filter(({ type }) => type !== 'compound');
  const all = leaves.flatMap((node) =>
    transitionsFrom(node).map((transition) => ({
      from: node.id,
      to: leafAfter(node, transition).id,
      label: describeTransition(chart, transition),
    })),
  );
  const notesOf = (id: string): string[] =>
    all.flatMap(({ from, to, label }) => (from === id && to === id ? label : []));
  return {
    boxes: leaves.map((node) => ({ id: node.id, label: describeState(chart, node), notes: notesOf(node.id) })),
    arrows: all.filter(({ from, to }) => from !== to),
  };
}

/** Each way through a designed flow. A node's box has its index for an id, and the others their phase. */
export function drawingOfFlow({ nodes, samples }: Scenario): Drawing {
  const phase = (id: keyof typeof auditPhases): Drawing['boxes'][number] => ({ id, label: auditPhases[id], notes: [] });
  const steps = nodes.map(({ desc, auditMode, people, about }, index) => ({
    id: String(index),
    label: desc,
    notes: [`${auditModes[auditMode]}：${people.join('、')}`, ...(about ? [about] : [])],
  }));
  const arrows = samples.flatMap(({ route }) =>
    route
      .map(String)
      .flatMap((from, at) => [
        ...(at === 0 ? [{ from: 'Draft', to: from, label: '提交审批' }] : []),
        { from, to: String(route[at + 1] ?? 'Approved'), label: '同意' },
        { from, to: 'Rejected', label: '拒绝' },
        { from, to: 'Returned', label: '退回' },
        ...(at === 0 ? [{ from: 'Returned', to: from, label: '重新提交' }] : []),
      ]),
  );
  return { boxes: [phase('Draft'), ...steps, phase('Approved'), phase('Returned'), phase('Rejected')], arrows };
}
