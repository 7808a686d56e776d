import { z } from 'zod';
import { defineRecord, fieldsOf, type Declaration, usualLabelOf } from '@/domain/records/declaration';
import { f, isKeyField, type Field } from '@/domain/records/fields';
import { formatField } from '@/domain/records/format-field';
import { readField } from '@/domain/records/read-field';
import { auditModes } from '@/domain/terms/approval';
import { enumOf, integerId } from '@/domain/wire/params';

export const conditionOps = { gte: '不低于', lt: '低于', eq: '等于' } as const;
export const nodeScopes = { Foundation: '基金会', Applicant: '申请人所在机构' } as const;

const namedSubject = z.object({ kind: z.enum(['User', 'Role']), id: integerId });
export type NamedSubject = z.output<typeof namedSubject>;

const subject = z.discriminatedUnion('kind', [namedSubject, z.object({ kind: z.literal('DepartmentLeader') })], {
  error: '审批人应是指定人员、角色或申请人的部门负责人',
});
export type Subject = z.output<typeof subject>;

export const subjectList = z.array(subject).max(100, '最多选择 100 个人员或角色');

const MAX_DEADLINE_HOURS = 720;
export const DEADLINE_RULE = `审批时限应是 1 到 ${MAX_DEADLINE_HOURS} 之间的整数（小时）`;

const condition = z.object({
  field: z.string(),
  op: enumOf(conditionOps),
  /** As it travels: yuan for a money field. */
  value: z.union([z.number(), z.string(), z.boolean()], { error: '请填写条件的值' }),
});
export type Condition = z.output<typeof condition>;

export const flowNode = z.object({
  desc: z.string({ error: '请填写节点名称' }).trim().min(1, '请填写节点名称').max(50, '节点名称最多 50 个字'),
  auditMode: enumOf(auditModes).default('AuditOne'),
  subjects: z.array(subject, { error: '每个节点都要选择审批人' }).min(1, '每个节点都要选择审批人').max(100),
  /** Tried one after another when the subjects yield nobody. */
  fallback: z.array(subject).max(20).default([]),
  condition: condition.optional(),
  /** Whose members a role expands to. */
  scope: enumOf(nodeScopes).default('Foundation'),
  /** When to start reminding. A timer never decides. */
  deadlineHours: z.int(DEADLINE_RULE).min(1, DEADLINE_RULE).max(MAX_DEADLINE_HOURS, DEADLINE_RULE).optional(),
});
export type FlowNode = z.output<typeof flowNode>;

export const subjectsIn = (node: Pick<FlowNode, 'subjects' | 'fallback'>): Subject[] => [
  ...node.subjects,
  ...node.fallback,
];

export const includesSubject = (subjects: Subject[], wanted: NamedSubject): boolean =>
  subjects.some((one) => one.kind === wanted.kind && one.id === wanted.id);

export const subjectsInFlow = ({ nodes, copyTo }: { nodes: FlowNode[]; copyTo: Subject[] | null }): Subject[] => [
  ...nodes.flatMap(subjectsIn),
  ...(copyTo ?? []),
];

/** A node to reuse. The designer inserts a copy, so a later change to it alters no flow. */
export const nodePreset = defineRecord({
  name: 'nodePreset',
  label: '预定义节点',
  service: 'AuditNodePreDefine',
  permission: 'Pages.AuditNodePreDefine',
  tenantWide: true,
  fields: {
    desc: f.text('节点名称', { required: true, maxLength: 50 }),
    auditMode: f.choice('有多人时', auditModes, { default: 'AuditOne' }),
    subjects: f.structured('审批人', subjectList, { required: true }),
    fallback: f.structured('后备人选', z.array(subject).max(20, '最多 20 个后备人选')),
    scope: f.choice('角色成员来自', nodeScopes, { default: 'Foundation' }),
    deadlineHours: f.integer('审批时限（小时）', { min: 1, hint: '超时后每天提醒一次，不会自动通过' }),
  },
  title: 'desc',
  filters: { desc: 'contains' },
  unique: [['desc']],
});

/** Only key fields can steer a route, since a change to any other does not send a record round again. */
export function conditionFields(record: Declaration): [string, Field][] {
  return fieldsOf(record).filter(
    ([, field]) =>
      isKeyField(field) && !field.virtual && ['money', 'integer', 'decimal', 'choice', 'boolean'].includes(field.kind),
  );
}

export const isQuantity = (field: Field): boolean => ['money', 'integer', 'decimal'].includes(field.kind);

export function conditionError(record: Declaration, { field: name, op, value }: Condition): string | undefined {
  const field = conditionFields(record).find(([candidate]) => candidate === name)?.[1];
  if (!field) return `${record.label}没有可用作条件的字段“${usualLabelOf(name)}”`;
  if (op !== 'eq' && !isQuantity(field)) return `${field.label}不能比较大小`;
  const reading = readField(field, value);
  return reading.value === null ? '请填写条件的值' : reading.error;
}

/** Over a batch, a quantity is its total and any other field matches if one item does. */
export function conditionHolds(record: Declaration, test: Condition, items: Record<string, unknown>[]): boolean {
  const field = record.fields[test.field];
  // A node whose field is gone stays on the route: skipping a review is the worse mistake.
  if (!field) return true;
  const { value } = readField(field, test.value);
  if (!isQuantity(field)) return items.some((item) => item[test.field] === value);
  const total = items.reduce((sum, item) => sum + Number(item[test.field] ?? 0), 0);
  if (test.op === 'eq') return total === value;
  return test.op === 'gte' ? total >= Number(value) : total < Number(value);
}

export function describeCondition(record: Declaration, { field: name, op, value }: Condition): string {
  const field = record.fields[name];
  if (!field) return '';
  const read = readField(field, value).value;
  const shown = field.kind === 'money' ? Number(read) / 100 : read;
  return `${field.label}${conditionOps[op]} ${formatField(field, shown)}`;
}
