import {
  DEADLINE_RULE,
  flowNode,
  includesSubject,
  nodePreset,
  subjectsInFlow,
  type NamedSubject,
  type Subject,
} from '@/domain/approval/flow';
import { recordType, type Context } from '../context';
import { conflict, invalidField } from '../refusal';
import { auditFlows, nodePresets } from '../schema/approval';
import { roles, users } from '../schema/identity';

/** Gives a test of whether every role and person in a list exists. */
export async function knownSubjects({ tx }: Context): Promise<(subjects: Subject[]) => boolean> {
  const known = {
    User: await tx.select({ id: users.id }).from(users),
    Role: await tx.select({ id: roles.id }).from(roles),
  };
  return (subjects) =>
    subjects.every(
      (subject) => subject.kind === 'DepartmentLeader' || known[subject.kind].some(({ id }) => id === subject.id),
    );
}

export const nodePresetType = recordType(nodePreset, nodePresets, {
  validate: ({ deadlineHours }) =>
    flowNode.shape.deadlineHours.safeParse(deadlineHours ?? undefined).success
      ? []
      : [{ field: 'deadlineHours', message: DEADLINE_RULE }],
  async check(context, { values: { subjects, fallback } }) {
    if (!(await knownSubjects(context))([...subjects, ...(fallback ?? [])]))
      throw invalidField('subjects', '所选的审批人或角色不存在');
  },
});

export async function refuseIfNamedInFlows({ tx }: Context, subject: NamedSubject, name: string): Promise<void> {
  const flows = (await tx.select().from(auditFlows)).filter((flow) => includesSubject(subjectsInFlow(flow), subject));
  const presets = (await tx.select().from(nodePresets)).filter(({ subjects, fallback }) =>
    includesSubject([...subjects, ...(fallback ?? [])], subject),
  );
  const places = [...flows.map(({ desc }) => `审批流程“${desc}”`), ...presets.map(({ desc }) => `预定义节点“${desc}”`)];
  if (places.length > 0) throw conflict(`“${name}”是${places.join('、')}的审批人或抄送人，不能删除`);
}
