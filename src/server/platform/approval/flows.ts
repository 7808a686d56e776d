import { and, eq, ne } from 'drizzle-orm';
import { flowCalls } from '@/domain/approval/calls';
import { auditActions, matterTypes } from '@/domain/approval/enums';
import { auditFlow, conditionError, type FlowNode, type Subject } from '@/domain/approval/flow';
import { DEFAULT_FALLBACK, type DefaultRole } from '@/domain/identity/default-roles';
import { permissionTo } from '@/domain/identity/permissions';
import { isApprovable, type Values } from '@/domain/records/declaration';
import { possibleCommands } from '@/machines/approval/decide';
import { recordType, type Context, type TenantContext } from '../context';
import { advisoryLock } from '../database/database';
import { only } from '../database/rows';
import { needs, route, type Route } from '../http/route';
import { roles, users } from '../identity/tables';
import { announceChange, recordHistory } from '../records/history';
import { findRow, getRecord } from '../records/read';
import { idFromText, typeNamed } from '../records/scope';
import { searchKeyOf } from '../records/search-key';
import { conflict, invalidField, Refusal } from '../refusal';
import { readCase } from './case';
import { auditFlows, flowVersions, runs } from './tables';

type Flow = Values<typeof auditFlow>;

const subjectsOf = (node: FlowNode): Subject[] => [...node.subjects, ...node.fallback];

async function checkNodes({ tx, runtime }: Context, { hostType, nodes }: Flow): Promise<void> {
  const record = runtime.recordTypes.find((type) => type.record.approval?.matterType === hostType)?.record;
  const known = {
    User: await tx.select({ id: users.id }).from(users),
    Role: await tx.select({ id: roles.id }).from(roles),
  };
  for (const node of nodes) {
    const refusal = (problem: string): Refusal => invalidField('nodes', `节点“${node.desc}”：${problem}`);
    if (subjectsOf(node).some(({ kind, id }) => !known[kind].some((row) => row.id === id)))
      throw refusal('所选的审批人或角色不存在');
    if (!node.condition) continue;
    const problem = record ? conditionError(record, node.condition) : `${matterTypes[hostType]}还不能设置条件`;
    if (problem) throw refusal(problem);
  }
}

async function hasRuns({ tx }: Context, flowId: string): Promise<boolean> {
  const used = await tx
    .select({ id: runs.id })
    .from(runs)
    .innerJoin(flowVersions, eq(flowVersions.id, runs.flowVersionId))
    .where(eq(flowVersions.flowId, flowId))
    .limit(1);
  return used.length > 0;
}

async function addVersion(
  { tx }: TenantContext,
  flowId: string,
  { desc, nodes }: Pick<Flow, 'desc' | 'nodes'>,
): Promise<void> {
  await tx
    .insert(flowVersions)
    .values({ flowId, desc, nodes, no: (await tx.$count(flowVersions, eq(flowVersions.flowId, flowId))) + 1 });
}

export const flowType = recordType(auditFlow, auditFlows, {
  async check(context, { before, values, changed }) {
    if (before && changed.has('hostType') && (before.isActive || (await hasRuns(context, before.id)))) {
      throw conflict('启用中或用过的流程不能改为适用于另一类单据，请新建一个流程');
    }
    await checkNodes(context, values);
  },
  afterWrite: (context, { id, values }) => addVersion(context, id, values),
  async beforeDelete(context, { id, desc, isActive }) {
    if (isActive) throw conflict(`“${desc}”正在使用，不能删除。请先启用另一个流程`);
    if (await hasRuns(context, id)) throw conflict(`已有记录按“${desc}”审批过，它需要留作凭据，不能删除`);
  },
});

export async function refuseIfNamedInFlows({ tx }: Context, { kind, id }: Subject, name: string): Promise<void> {
  const naming = (await tx.select().from(auditFlows)).filter(({ nodes }) =>
    nodes.flatMap(subjectsOf).some((subject) => subject.kind === kind && subject.id === id),
  );
  if (naming.length > 0)
    throw conflict(`“${name}”是审批流程${naming.map(({ desc }) => `“${desc}”`).join('、')}的审批人，不能删除`);
}

/** Gives each approvable type that has no flow its default one. */
export async function addDefaultFlows(context: TenantContext): Promise<void> {
  const { tx, runtime } = context;
  const covered = new Set((await tx.select().from(auditFlows)).map(({ hostType }) => hostType));
  const allRoles = await tx.select().from(roles);
  const asSubject = (name: DefaultRole): Subject => ({
    kind: 'Role',
    id: only(allRoles.filter((role) => role.name === name)).id,
  });

  for (const { label, approval } of runtime.recordTypes.map(({ record }) => record).filter(isApprovable)) {
    if (covered.has(approval.matterType)) continue;
    const nodes = approval.defaultFlow.map((role): FlowNode => ({
      desc: `${role}审批`,
      auditMode: 'AuditOne',
      subjects: [asSubject(role)],
      fallback: DEFAULT_FALLBACK.filter((other) => other !== role).map(asSubject),
      scope: 'Foundation',
    }));
    const flow = { desc: `${label}默认流程`, hostType: approval.matterType, nodes, isActive: true };
    const { id } = only(
      await tx
        .insert(auditFlows)
        .values({ ...flow, searchKey: searchKeyOf(flow.desc) })
        .returning(),
    );
    await addVersion(context, id, flow);
  }
}

async function activate(context: Context, id: string): Promise<void> {
  const { tx, tenantId } = context;
  await advisoryLock(tx, tenantId, 'active flow');
  const flow = await findRow(context, flowType, id, true);
  if (flow.isActive) return;
  const isOther = and(eq(auditFlows.hostType, flow.hostType), eq(auditFlows.isActive, true), ne(auditFlows.id, id));
  const replaced = await tx.update(auditFlows).set({ isActive: false }).where(isOther).returning({ id: auditFlows.id });
  await tx.update(auditFlows).set({ isActive: true }).where(eq(auditFlows.id, id));
  const entries = [...replaced, { id }].map((row) => ({
    id: row.id,
    before: { isActive: row.id !== id },
    after: { isActive: row.id === id },
  }));
  await recordHistory(context, auditFlow, 'Update', entries);
  await announceChange(context, auditFlow, 'dataUpdated', flow);
}

export const flowRoutes: Route[] = [
  route(flowCalls.getForEdit, needs(auditFlow.permission), (context, { id }) => getRecord(context, flowType, id)),
  route(flowCalls.active, needs(permissionTo('Edit', auditFlow)), async (context, { id }) => {
    await activate(context, id);
    return getRecord(context, flowType, id);
  }),
  route(flowCalls.canAudit, 'signedIn', async (context, { hostType, hostId }) => {
    const type = typeNamed(context.runtime, hostType);
    try {
      const { position, actor, tasks } = await readCase(context, type, idFromText(type.record, hostId));
      const actions = possibleCommands(position, actor).filter((command) => command in auditActions);
      const task = actions.includes('Pass')
        ? tasks.find(({ userId, state }) => userId === actor.userId && state === 'Open')
        : undefined;
      return { canAudit: task !== undefined, taskId: task?.id ?? null, actions };
    } catch (error) {
      // A record that the caller may not see is one that they may not audit.
      if (error instanceof Refusal) return { canAudit: false, taskId: null, actions: [] };
      throw error;
    }
  }),
];
