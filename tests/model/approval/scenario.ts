import { z } from 'zod';
import type { AuditMode } from '@/domain/terms/approval';
import { conditionError, describeCondition, flowNode, type Condition } from '@/domain/approval/flow';
import { samplesFor, type Sample } from '@/domain/approval/samples';
import { matter } from '@/domain/office/matter';
import { hostTypeOf, type Declaration } from '@/domain/records/declaration';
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
  const describe = ([name, value]: [string, unknown]) =>
    `${record.fields[name]!.label} ${formatField(record.fields[name]!, value)}`;
  return {
    title,
    record: { name: record.name, label: record.label, isPersonal: record.approval?.personal ?? false },
    nodes: nodes.map((node) => ({ ...node, about: node.condition ? describeCondition(record, node.condition) : '' })),
    samples: samplesFor(record, nodes).map((sample) => ({
      ...sample,
      about: Object.entries(sample.values).map(describe).join(', '),
    })),
    isWhole,
  };
}

// Both nodes have the condition, so that there is a record for which every node is skipped.
const condition = { field: 'money', op: 'gte', value: 100 } as const;

export const STANDARD = scenarioOf(
  'Approval',
  matter,
  [
    { desc: 'N1', auditMode: 'AuditAll', people: ['A', 'B'], condition },
    { desc: 'N2', auditMode: 'AuditOne', people: ['C', 'E'], condition },
  ],
  true,
);

const exported = z.object({ desc: z.string(), hostType: z.string(), nodes: z.array(flowNode).min(1) });

/** Stand-ins play an exported flow, since its own people exist only where it was designed. */
export function scenarioOfExport(text: string, records: Declaration[]): Scenario {
  const parsed = exported.safeParse(JSON.parse(text));
  if (!parsed.success) throw new Error(`This is not a flow from the designer:\n${z.prettifyError(parsed.error)}`);
  const { desc, hostType, nodes } = parsed.data;
  const record = records.find((known) => known.approval && hostTypeOf(known) === hostType);
  if (!record) throw new Error(`No record type is approved as ${hostType}.`);
  const problem = nodes.map((node) => node.condition && conditionError(record, node.condition)).find(Boolean);
  if (problem) throw new Error(problem);
  const cast = nodes.map((node, index) => ({
    desc: node.desc,
    auditMode: node.auditMode,
    condition: node.condition,
    people: node.auditMode === 'AuditAll' ? [`R${index + 1}a`, `R${index + 1}b`] : [`R${index + 1}`],
  }));
  return scenarioOf(desc, record, cast, false);
}

export const reviewersOf = ({ nodes }: Scenario) => nodes.flatMap(({ people }) => people);

export const peopleOf = (scenario: Scenario) => [
  'P',
  ...reviewersOf(scenario),
  ...(scenario.isWhole ? ['D', 'Q', 'O', 'X'] : []),
];

export function castOf({ record, nodes, isWhole }: Scenario) {
  const others =
    '- Q may file the same type. O may too, and oversees it. D reviews nothing until given a task. X has been deactivated.';
  return [
    `Each path starts with a new, complete draft of a ${record.label} by P.\n`,
    ...nodes.map(
      ({ desc, auditMode, people, about }) =>
        `- Node ${desc}: ${people.join(auditMode === 'AuditAll' ? ' and ' : ' or ')}${about && `, when ${about}`}.`,
    ),
    ...(isWhole ? [others] : []),
  ].join('\n');
}
