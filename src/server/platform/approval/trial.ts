import { desc as descending } from 'drizzle-orm';
import { conditionFields, subjectsIn, type FlowNode } from '@/domain/approval/flow';
import { samplesFor } from '@/domain/approval/samples';
import { auditFlow, flowCalls, STATECHARTS_PERMISSION } from '@/domain/catalog/flows';
import { hostTypeOf, type Declaration } from '@/domain/records/declaration';
import { defaultOf, readField } from '@/domain/records/read-field';
import type { OutputOf, ParsedInputOf } from '@/domain/wire/call';
import { routeObjection } from '@/machines/approval/checks';
import type { Context, Row } from '../context';
import { needs, route, type Route } from '../http/route';
import { findRow } from '../records/read';
import { rightsToSubmit, typeNamed } from '../records/scope';
import { invalidField } from '../refusal';
import { auditFlows } from '../schema/approval';
import { routeFor } from './case';
import { copiedAtApproval } from './copies';
import { checkFlow, flowType } from './flows';
import { loadPeople, People, type Origin, type Person } from './people';
import { seatsOf } from './seats';
import { plannedSteps } from './status';

// A flow is tried and checked with the same code that will route its records.

function originOfPerson({ id, unitIds, departmentIds }: Person): Origin {
  return { authorIds: [id], unitId: unitIds[0] ?? 0, departmentIds };
}

export async function tryFlow(
  context: Context,
  { hostType, nodes, copyTo, applicantId, values }: ParsedInputOf<typeof flowCalls.trialRun>,
): Promise<OutputOf<typeof flowCalls.trialRun>> {
  const { record } = typeNamed(context.runtime, hostType);
  await checkFlow(context, { hostType, nodes, copyTo });
  const people = await loadPeople(context);
  const applicant = people.get(applicantId);
  if (!applicant) throw invalidField('applicantId', '所选的申请人不存在');
  const sample = conditionFields(record).map(([name, field]) => {
    const { value, error } = readField(field, values[name]);
    if (error !== undefined) throw invalidField('values', error);
    return [name, value ?? defaultOf(field, context.now)];
  });
  const origin = originOfPerson(applicant);
  const taken = routeFor(record, nodes, [Object.fromEntries(sample)], people, origin);
  return {
    nodes: plannedSteps(record, nodes, taken, people, origin),
    copyNames: copiedAtApproval(copyTo, people, origin).map((id) => people.nameOf(id)),
    problem: routeObjection(taken)?.reason ?? null,
  };
}

/** The active people who may submit a record of the type. */
export function applicantsOf(context: Context, record: Declaration, people: People): Person[] {
  const holders = people.holdersOf(...rightsToSubmit(record));
  const scopes = context.runtime.permissions.find(({ name }) => name === record.permission)?.scopes ?? [];
  return holders.filter(({ isStaff }) => scopes.includes(isStaff ? 'Foundation' : 'Partner'));
}

const listed = (persons: Person[]): string =>
  persons
    .slice(0, 5)
    .map(({ fullName }) => fullName)
    .join('、') + (persons.length > 5 ? `等 ${persons.length} 人` : '');

function nodeWarnings(node: FlowNode, applicants: Person[], people: People): string[] {
  const stuck = applicants.filter((person) => seatsOf(node, people, originOfPerson(person)).reviewers.length === 0);
  const alone = stuck.filter(
    (person) => seatsOf(node, people, { ...originOfPerson(person), authorIds: [] }).reviewers.length > 0,
  );
  const unserved = stuck.filter((person) => !alone.includes(person));
  const gone = subjectsIn(node).flatMap((subject) => {
    const person = subject.kind === 'User' ? people.get(subject.id) : undefined;
    return person && !person.isActive ? [person] : [];
  });
  const isEmpty = unserved.length > 0 && unserved.length === applicants.length;
  return [
    isEmpty && '没有可以审批的人，经过它的记录都无法提交',
    !isEmpty && unserved.length > 0 && `对${listed(unserved)}的申请找不到审批人。请检查其部门和机构，或添加后备人选`,
    alone.length > 0 && `只有${listed(alone)}本人能审批，其本人的申请将无法提交。请添加后备人选`,
    gone.length > 0 && `指定的${listed(gone)}已停用`,
  ].flatMap((warning) => (warning ? [`节点“${node.desc}”${warning}`] : []));
}

/** What would stop a submission if the flow were in use today. */
export async function flowWarnings(context: Context, { hostType, nodes }: Row<typeof auditFlow>): Promise<string[]> {
  const record = context.runtime.recordTypes.find((type) => hostTypeOf(type.record) === hostType)?.record;
  const people = await loadPeople(context);
  const applicants = record ? applicantsOf(context, record, people) : [];
  const warnings = nodes.flatMap((node) => nodeWarnings(node, applicants, people));
  const canSkipAll = record && samplesFor(record, nodes).some((sample) => sample.route.length === 0);
  return canSkipAll ? [...warnings, '有些记录不满足任何节点的条件，将无法提交。请加一个没有条件的节点'] : warnings;
}

async function outlines({ tx }: Context): Promise<OutputOf<typeof flowCalls.getOutlines>> {
  const flows = await tx.select().from(auditFlows).orderBy(descending(auditFlows.isActive), auditFlows.id);
  return {
    items: flows.map((flow) => ({
      id: flow.id,
      desc: flow.desc,
      hostType: flow.hostType,
      isActive: flow.isActive,
      nodes: flow.nodes.map(({ desc, auditMode, condition }) => ({ desc, auditMode, condition })),
    })),
  };
}

export const trialRoutes: Route[] = [
  route(flowCalls.getOutlines, needs(STATECHARTS_PERMISSION), outlines),
  route(flowCalls.trialRun, needs(auditFlow.permission), tryFlow),
  route(flowCalls.getWarnings, needs(auditFlow.permission), async (context, { id }) => ({
    items: await flowWarnings(context, await findRow(context, flowType, id)),
  })),
];
