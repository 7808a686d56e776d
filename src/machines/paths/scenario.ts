import type { AuditMode } from '@/domain/terms/approval';
import { describeCondition, type Condition, type FlowNode } from '@/domain/approval/flow';
import { samplesFor, type Sample } from '@/domain/approval/samples';
import { matter } from '@/domain/office/matter';
import type { Declaration } from '@/domain/records/declaration';
import { formatField } from '@/domain/records/format-field';

interface Node {
  desc: string;
  auditMode: AuditMode;
  people: string[];
  condition?: Condition;
  about: string;
}

/** A flow with people to play it. */
export interface Scenario {
  title: string;
  record: { name: string; label: string; isPersonal: boolean };
  nodes: Node[];
  samples: (Sample & { about: string })[];
  /** Whether the paths exercise the whole machine, or just each way through this flow. */
  isWhole: boolean;
}

function scenarioOf(title: string, record: Declaration, nodes: Omit<Node, 'about'>[], isWhole: boolean): Scenario {
  const describe = (values: Sample['values']): string[] =>
    Object.entries(record.fields).flatMap(([name, field]) =>
      name in values ? `${field.label} ${formatField(field, values[name])}` : [],
    );
  return {
    title,
    record: { name: record.name, label: record.label, isPersonal: record.approval?.personal ?? false },
    nodes: nodes.map((node) => ({ ...node, about: node.condition ? describeCondition(record, node.condition) : '' })),
    samples: samplesFor(record, nodes).map((sample) => ({
      ...sample,
      about: describe(sample.values).join('，'),
    })),
    isWhole,
  };
}

// Both nodes have the condition, so that there is a record for which every node is skipped.
const condition = { field: 'money', op: 'gte', value: 100 } as const;

export const STANDARD = scenarioOf(
  '审批',
  matter,
  [
    { desc: 'N1', auditMode: 'AuditAll', people: ['A', 'B'], condition },
    { desc: 'N2', auditMode: 'AuditOne', people: ['C', 'E'], condition },
  ],
  true,
);

/** Stand-ins play a designed flow, so that its paths hold wherever they are played. */
export function scenarioOfFlow(
  desc: string,
  record: Declaration,
  nodes: Pick<FlowNode, 'desc' | 'auditMode' | 'condition'>[],
): Scenario {
  const cast = nodes.map((node, index) => ({
    desc: node.desc,
    auditMode: node.auditMode,
    condition: node.condition,
    people: node.auditMode === 'AuditAll' ? [`R${index + 1}a`, `R${index + 1}b`] : [`R${index + 1}`],
  }));
  return scenarioOf(desc, record, cast, false);
}

export const reviewersOf = ({ nodes }: Scenario): string[] => nodes.flatMap(({ people }) => people);

export const peopleOf = (scenario: Scenario): string[] => [
  'P',
  ...reviewersOf(scenario),
  ...(scenario.isWhole ? ['D', 'Q', 'O', 'X'] : []),
];

export function castOf({ record, nodes, isWhole }: Scenario): string {
  const others = '- Q 也能提交这类记录。O 也能，并且有监督权限。D 在得到任务之前不审批。X 已停用。';
  return [
    `每条路径从 P 填好的一份${record.label}草稿开始。\n`,
    ...nodes.map(
      ({ desc, auditMode, people, about }) =>
        `- 节点“${desc}”：${people.join(auditMode === 'AuditAll' ? ' 和 ' : ' 或 ')}${about && `，只在${about} 时需要`}。`,
    ),
    ...(isWhole ? [others] : []),
  ].join('\n');
}
