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
import { isAuditor } from '../tenancy/auditors';

/** Gives a test of whether every role and person in a list exists. It refuses an auditor. */
export async function knownSubjects({ tx }: Context): Promise<(subjects: Subject[]) => boolean> {
  const known = {
    User: await tx.select({ id: users.id, isAuditor: isAuditor(users.id).mapWith(Boolean) }).from(users),
    Role: await tx.select({ id: roles.id, isAuditor: roles.isAuditor }).from(roles),
  };
  return (subjects) =>
    subjects.every((subject) => {
      if (subject.kind === 'DepartmentLeader') return true;
      const found = known[subject.kind].find(({ id }) => id === subject.id);
      if (found?.isAuditor) throw conflict('审计师不参与审批，不能担任审批人或抄送人');
      return found !== undefined;
    });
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
