import { and, eq, ne, sql } from 'drizzle-orm';
import { conditionError, nodePreset, subjectsIn, type FlowNode, type Subject } from '@/domain/approval/flow';
import { matterTypes } from '@/domain/catalog/areas';
import { auditFlow, flowCalls, getNodePresetForEdit, type FlowVersionInfo } from '@/domain/catalog/flows';
import { permissionTo } from '@/domain/identity/permissions';
import { callsOf } from '@/domain/records/calls';
import { isApprovable, type Values } from '@/domain/records/declaration';
import { auditActions } from '@/domain/terms/approval';
import { DEFAULT_FALLBACK, type DefaultRole } from '@/domain/terms/default-roles';
import { possibleCommands } from '@/machines/approval/decide';
import { recordType, type Context, type TenantContext } from '../context';
import { advisoryLock } from '../database/database';
import { only } from '../database/rows';
import { needs, route, type Route } from '../http/route';
import { derivedRows } from '../records/derived-rows';
import { getRecord } from '../records/get';
import { announceChange, recordHistory } from '../records/history';
import { listRecords } from '../records/list';
import { findRow } from '../records/read';
import { idFromText, typeNamed } from '../records/scope';
import { conflict, invalidField, Refusal } from '../refusal';
import { auditFlows, flowVersions, runs } from '../schema/approval';
import { roles } from '../schema/identity';
import { readCase } from './case';
import { knownSubjects, nodePresetType } from './subjects';

type Flow = Values<typeof auditFlow>;

export async function checkFlow(
  context: Context,
  { hostType, nodes, copyTo }: Pick<Flow, 'hostType' | 'nodes' | 'copyTo'>,
): Promise<void> {
  const record = context.runtime.recordTypes.find((type) => type.record.approval?.matterType === hostType)?.record;
  const areKnown = await knownSubjects(context);
  if (!areKnown(copyTo ?? [])) throw invalidField('copyTo', '所选的抄送人或角色不存在');
  for (const node of nodes) {
    const refusal = (problem: string): Refusal => invalidField('nodes', `节点“${node.desc}”：${problem}`);
    if (!areKnown(subjectsIn(node))) throw refusal('所选的审批人或角色不存在');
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
  { tx, now }: TenantContext,
  flowId: string,
  { desc, nodes, copyTo }: Pick<Flow, 'desc' | 'nodes' | 'copyTo'>,
  editorName: string | null = null,
): Promise<void> {
  const no = (await tx.$count(flowVersions, eq(flowVersions.flowId, flowId))) + 1;
  await tx.insert(flowVersions).values({ flowId, no, desc, nodes, copyTo: copyTo ?? [], editorName, savedAt: now });
}

async function versionsOf({ tx }: Context, flowId: string): Promise<FlowVersionInfo[]> {
  const rows = await tx
    .select({ version: flowVersions, runCount: tx.$count(runs, sql`${runs.flowVersionId} = audit_flow_versions.id`) })
    .from(flowVersions)
    .where(eq(flowVersions.flowId, flowId));
  return rows
    .map(({ version: { no, desc, nodes, copyTo, editorName, savedAt }, runCount }) => ({
      no,
      desc,
      nodes,
      copyTo,
      editorName,
      time: savedAt.toISOString(),
      runCount,
    }))
    .toSorted((a, b) => b.no - a.no);
}

export const flowType = recordType(auditFlow, auditFlows, {
  async check(context, { before, values, changed }) {
    if (before && changed.has('hostType') && (before.isActive || (await hasRuns(context, before.id)))) {
      throw conflict('启用中或用过的流程不能改为适用于另一类单据，请新建一个流程');
    }
    await checkFlow(context, values);
  },
  afterWrite: (context, { id, values }) => addVersion(context, id, values, context.caller.fullName),
  async beforeDelete(context, { id, desc, isActive }) {
    if (isActive) throw conflict(`“${desc}”正在使用，不能删除。请先启用另一个流程`);
    if (await hasRuns(context, id)) throw conflict(`已有记录按“${desc}”审批过，它需要留作凭据，不能删除`);
  },
});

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
    const flow = { desc: `${label}默认流程`, hostType: approval.matterType, nodes, copyTo: [], isActive: true };
    const { id } = await derivedRows(context, auditFlows).add({
      ...flow,
      carriesApproval: Boolean(approval.carriesFrom),
    });
    await addVersion(context, id, flow);
  }
}

async function activate(context: Context, id: string): Promise<void> {
  const { tx, tenantId } = context;
  await advisoryLock(tx, tenantId, 'active flow');
  const flow = await findRow(context, flowType, id, true);
  if (flow.isActive) return;
  const isOther = and(eq(auditFlows.hostType, flow.hostType), eq(auditFlows.isActive, true), ne(auditFlows.id, id));
  const replaced = await tx.select({ id: auditFlows.id }).from(auditFlows).where(isOther);
  await derivedRows(context, auditFlows).set(isOther, { isActive: false });
  await derivedRows(context, auditFlows).set(eq(auditFlows.id, id), { isActive: true });
  const entries = [...replaced, { id }].map((row) => ({
    id: row.id,
    before: { isActive: row.id !== id },
    after: { isActive: row.id === id },
  }));
  await recordHistory(context, auditFlow, 'Update', entries);
  await announceChange(context, auditFlow, 'dataUpdated', flow);
}

export const flowRoutes: Route[] = [
  // Whoever designs flows picks from the predefined nodes.
  route(callsOf(nodePreset).getAll, needs(nodePreset.permission, auditFlow.permission), (context, query) =>
    listRecords(context, nodePresetType, { ...query }),
  ),
  route(getNodePresetForEdit, needs(nodePreset.permission), (context, { id }) =>
    getRecord(context, nodePresetType, id),
  ),
  route(flowCalls.getVersions, needs(auditFlow.permission), async (context, { id }) => {
    await findRow(context, flowType, id);
    return { items: await versionsOf(context, id) };
  }),
  route(flowCalls.getForEdit, needs(auditFlow.permission), (context, { id }) => getRecord(context, flowType, id)),
  route(flowCalls.active, needs(permissionTo('Edit', auditFlow)), async (context, { id }) => {
    await activate(context, id);
    return getRecord(context, flowType, id);
  }),
  route(
    flowCalls.canAudit,
    'signedIn',
    async (context, { hostType, hostId }) => {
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
    },
    { onlyTransacts: true, onlyReads: true },
  ),
];
