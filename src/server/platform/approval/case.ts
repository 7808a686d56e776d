import { and, asc, desc, eq } from 'drizzle-orm';
import type { MatterType } from '@/domain/approval/enums';
import { conditionHolds } from '@/domain/approval/flow';
import type { Actor, RouteNode, RunState } from '@/domain/approval/run';
import { hostTypeOf } from '@/domain/records/declaration';
import type { RecordId } from '@/domain/records/fields';
import type { Position } from '@/machines/approval/decide';
import { NO_RUN } from '@/machines/approval/steps';
import type { Caller, Context, RecordType, Row, TenantContext } from '../context';
import { advisoryLock } from '../database/database';
import { findRow, loadRows } from '../records/read';
import { idFromText, may } from '../records/scope';
import { conflict } from '../refusal';
import { isStillEligible, loadPeople, reviewersOf, type Origin, type People } from './people';
import { auditFlows, flowVersions, runItems, runs, tasks, type FlowVersion, type Run, type Task } from './tables';

/** Approvals share this lock and changes to users take it alone, so no task is given to someone who is just leaving. */
export const STAFFING = 'staffing';

/** Everything that bears on one record's approval, as the database has it now. */
export interface Case {
  type: RecordType;
  row: Row;
  /** Every record that the run covers. */
  rows: Row[];
  /** The latest run, unless it was withdrawn. */
  run?: Run;
  flow?: FlowVersion;
  tasks: Task[];
  people: People;
  position: Position;
  actor: Actor;
}

export const originOf = (run: Run): Origin => ({ authorIds: run.authorIds, unitId: run.applicantUnitId });

function routeNodes(flow: FlowVersion, people: People, origin: Origin): RouteNode[] {
  return flow.nodes.map((node, index) => ({
    index,
    desc: node.desc,
    mode: node.auditMode,
    reviewerIds: reviewersOf(node, people, origin),
  }));
}

function stateOf(run: Run, flow: FlowVersion, runTasks: Task[], people: People): Omit<RunState, 'personal'> {
  const origin = originOf(run);
  return {
    applicantId: run.applicantId,
    applicantHasLeft: !people.get(run.applicantId)?.isActive,
    authorIds: run.authorIds,
    route: routeNodes(flow, people, origin).filter(({ index }) => run.route.includes(index)),
    nodeIndex: run.nodeIndex,
    visit: run.visit,
    taskCount: runTasks.length,
    openTasks: runTasks
      .filter(({ state }) => state === 'Open')
      .map((task) => ({
        no: task.no,
        userId: task.userId,
        eligible: isStillEligible(task, flow.nodes[task.nodeIndex], people, origin),
      })),
    passes: runTasks
      .filter(({ state, isVoid }) => state === 'Pass' && !isVoid)
      .map(({ no, nodeIndex, userId }) => ({ taskNo: no, nodeIndex, userId })),
    allowResume: run.allowResume,
  };
}

/** Holding a task opens a record from another organisation, but gives none of these rights over it. */
function actorOf(caller: Caller, { record }: RecordType, row: Row): Actor {
  const isInScope =
    caller.permissions.has(record.permission) && (caller.acrossUnits || row.ownerUnitId === caller.unit.id);
  return {
    userId: caller.userId,
    canSubmit: isInScope && (may(caller, 'Create', record) || may(caller, 'Edit', record)),
    canEdit: isInScope && may(caller, 'Edit', record),
    canDelete: isInScope && may(caller, 'Delete', record),
    canOversee: isInScope && may(caller, 'Audit', record),
  };
}

async function rowsOfRun(context: Context, type: RecordType, run: Run, row: Row, lock: boolean): Promise<Row[]> {
  const items = await context.tx
    .select()
    .from(runItems)
    .where(and(eq(runItems.runId, run.id), eq(runItems.isLatest, true)));
  return items.length === 1
    ? [row]
    : loadRows(
        context,
        type,
        items.map(({ hostId }) => idFromText(type.record, hostId)),
        lock,
      );
}

export async function caseOf(context: Context, type: RecordType, row: Row, lock = false): Promise<Case> {
  const { tx, caller } = context;
  const people = await loadPeople(context);
  const known = { type, row, people, actor: actorOf(caller, type, row) };
  const phase = row.auditPhase ?? 'Draft';
  const personal = type.record.approval?.personal ?? false;
  const [found] =
    phase === 'Draft'
      ? []
      : await tx
          .select({ run: runs, flow: flowVersions })
          .from(runItems)
          .innerJoin(runs, eq(runs.id, runItems.runId))
          .innerJoin(flowVersions, eq(flowVersions.id, runs.flowVersionId))
          .where(
            and(
              eq(runItems.hostType, hostTypeOf(type.record)),
              eq(runItems.hostId, String(row.id)),
              eq(runItems.isLatest, true),
            ),
          );
  if (!found) {
    const authorIds = row.creatorUserId === null ? [] : [row.creatorUserId];
    return {
      ...known,
      rows: [row],
      tasks: [],
      position: { phase, run: { ...NO_RUN, personal, applicantId: row.creatorUserId, authorIds } },
    };
  }
  const runTasks = await tx.select().from(tasks).where(eq(tasks.runId, found.run.id)).orderBy(asc(tasks.no));
  const position = { phase, run: { ...stateOf(found.run, found.flow, runTasks, people), personal } };
  return { ...known, ...found, rows: await rowsOfRun(context, type, found.run, row, lock), tasks: runTasks, position };
}

export const readCase = async (context: Context, type: RecordType, id: RecordId): Promise<Case> =>
  caseOf(context, type, await findRow(context, type, id));

/** Locks the record, so that events on it happen one at a time. */
export async function openCase(context: Context, type: RecordType, id: RecordId): Promise<Case> {
  await advisoryLock(context.tx, context.tenantId, STAFFING, 'shared');
  return caseOf(context, type, await findRow(context, type, id, true), true);
}

async function activeFlow({ tx }: TenantContext, { record }: RecordType): Promise<FlowVersion> {
  const [found] = await tx
    .select({ version: flowVersions })
    .from(auditFlows)
    .innerJoin(flowVersions, eq(flowVersions.flowId, auditFlows.id))
    .where(and(eq(auditFlows.hostType, hostTypeOf(record) as MatterType), eq(auditFlows.isActive, true)))
    .orderBy(desc(flowVersions.no))
    .limit(1);
  if (found) return found.version;
  throw conflict(`${record.label}还没有启用的审批流程，请管理员先启用一个`, {
    label: '审批流程',
    url: '/audit/flowDefinition/management',
  });
}

export interface Submission {
  flow: FlowVersion;
  route: RouteNode[];
}

/** The route that the records would take now: a returned run stays on its own version, and a new one takes the active flow. */
export async function planSubmission(
  context: Context,
  { type, row, rows, run, flow: pinned, people, position }: Case,
): Promise<Submission> {
  const isReturned = run && pinned && position.phase === 'Returned';
  const flow = isReturned ? pinned : await activeFlow(context, type);
  const origin = isReturned
    ? originOf(run)
    : {
        authorIds: [...position.run.authorIds, context.caller.userId],
        unitId: row.ownerUnitId ?? context.caller.unit.id,
      };
  const applies = flow.nodes.map(({ condition }) => !condition || conditionHolds(type.record, condition, rows));
  return { flow, route: routeNodes(flow, people, origin).filter(({ index }) => applies[index]) };
}
