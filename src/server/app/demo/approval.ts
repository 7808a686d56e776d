import type { FlowNode, Subject } from '@/domain/approval/flow';
import type { DefaultRole } from '@/domain/terms/default-roles';
import { departmentType } from '@/server/platform/approval/departments';
import { flowType } from '@/server/platform/approval/flows';
import { nodePresetType } from '@/server/platform/approval/subjects';
import { only } from '@/server/platform/database/rows';
import { userType } from '@/server/platform/identity/users';
import { roles } from '@/server/platform/schema/identity';
import { records } from '@/server/platform/writing/records';
import type { DemoUser } from './people';
import { Stage } from './stage';

/** Departments, nodes to reuse, and a designed flow that waits to be activated. */
export async function playApprovalSetUp(stage: Stage): Promise<void> {
  const idOf = (who: DemoUser): number => stage.cast.get(who)?.userId ?? 0;
  async function addDepartment(
    displayName: string,
    members: [DemoUser, ...DemoUser[]],
    parentId?: string,
  ): Promise<string> {
    const { id } = await stage.create('admin', departmentType, {
      displayName,
      parentId,
      leaderUserId: idOf(members[0]),
    });
    for (const who of members)
      await stage.as('admin', (context) =>
        records(context, userType).update(idOf(who), { departmentIds: [String(id)] }),
      );
    return String(id);
  }
  const secretariat = await addDepartment('秘书处', ['secretary']);
  await addDepartment('项目部', ['officer', 'staff'], secretariat);
  await addDepartment('财务部', ['finance'], secretariat);
  await addDepartment('传播部', ['editor'], secretariat);

  const allRoles = await stage.as('admin', ({ tx }) => tx.select().from(roles));
  const role = (name: DefaultRole): Subject => ({
    kind: 'Role',
    id: only(allRoles.filter((known) => known.name === name)).id,
  });
  const node = (desc: string, subjects: Subject[], more?: Partial<FlowNode>): FlowNode => ({
    desc,
    subjects,
    auditMode: 'AuditOne',
    fallback: [role('秘书长'), role('理事长')],
    scope: 'Foundation',
    ...more,
  });
  const leader = node('部门负责人', [{ kind: 'DepartmentLeader' }], { deadlineHours: 24 });
  const finance = node('财务复核', [role('财务')], { deadlineHours: 48 });
  const board = node('秘书长与理事长会签', [role('秘书长'), role('理事长')], { auditMode: 'AuditAll', fallback: [] });
  for (const preset of [leader, finance, board]) await stage.create('admin', nodePresetType, preset);

  const from = (value: number): Partial<FlowNode> => ({ condition: { field: 'money', op: 'gte', value } });
  await stage.create('admin', flowType, {
    desc: '按金额分级审批',
    hostType: 'MatterAudit',
    nodes: [leader, { ...finance, ...from(1000) }, { ...board, ...from(50_000) }],
    copyTo: [role('财务')],
  });
}
