import { z } from 'zod';
import { conditionError, flowNode } from '@/domain/approval/flow';
import { hostTypeOf, type Declaration } from '@/domain/records/declaration';
import { scenarioOfFlow, type Scenario } from '@/machines/paths/scenario';

const exported = z.object({ desc: z.string(), hostType: z.string(), nodes: z.array(flowNode).min(1) });

export function scenarioOfExport(text: string, records: Declaration[]): Scenario {
  const parsed = exported.safeParse(JSON.parse(text));
  if (!parsed.success) throw new Error(`This is not a flow from the designer:\n${z.prettifyError(parsed.error)}`);
  const { desc, hostType, nodes } = parsed.data;
  const record = records.find((known) => known.approval && hostTypeOf(known) === hostType);
  if (!record) throw new Error(`No record type is approved as ${hostType}.`);
  const problem = nodes.map((node) => node.condition && conditionError(record, node.condition)).find(Boolean);
  if (problem) throw new Error(problem);
  return scenarioOfFlow(desc, record, nodes);
}
