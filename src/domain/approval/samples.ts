import type { Declaration } from '@/domain/records/declaration';
import type { Field } from '@/domain/records/fields';
import { readField } from '@/domain/records/read-field';
import { toYuan } from '@/domain/values/money';
import { conditionFields, conditionHolds, type Condition, type FlowNode } from './flow';

export interface Sample {
  /** As they travel: yuan for a money field. */
  values: Record<string, unknown>;
  /** The indexes of the nodes that a record with these values passes through. */
  route: number[];
}

const MAX_SAMPLES = 2000;

/** The values on both sides of each condition, as stored. */
function edgesOf(field: Field, conditions: Condition[]): unknown[] {
  if (field.kind === 'choice') return Object.keys(field.choices);
  if (field.kind === 'boolean') return [true, false];
  const limits = conditions.map(({ value }) => Number(readField(field, value).value));
  return [...new Set(limits.flatMap((limit) => [limit, limit - 1, limit + 1]))].filter((value) => value >= 0);
}

/** One sample for each different way through a flow, the longest first. */
export function samplesFor(record: Declaration, nodes: Pick<FlowNode, 'condition'>[]): Sample[] {
  const conditions = nodes.flatMap(({ condition }) => condition ?? []);
  let items: Record<string, unknown>[] = [{}];
  for (const [name, field] of conditionFields(record)) {
    const own = conditions.filter((condition) => condition.field === name);
    if (own.length > 0)
      items = items
        .flatMap((item) => edgesOf(field, own).map((value) => ({ ...item, [name]: value })))
        .slice(0, MAX_SAMPLES);
  }
  const samples = new Map<string, Sample>();
  for (const item of items) {
    const route = nodes.flatMap(({ condition }, index) =>
      !condition || conditionHolds(record, condition, [item]) ? [index] : [],
    );
    const values = Object.entries(item).map(([name, value]) => [
      name,
      record.fields[name]?.kind === 'money' ? toYuan(Number(value)) : value,
    ]);
    if (!samples.has(route.join())) samples.set(route.join(), { values: Object.fromEntries(values), route });
  }
  return [...samples.values()].toSorted((a, b) => b.route.length - a.route.length);
}
