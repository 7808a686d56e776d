import { and, asc, desc, eq, sql } from 'drizzle-orm';
import { conditionHolds, type FlowNode } from '@/domain/approval/flow';
import type { Actor, RouteNode, RunState } from '@/domain/approval/run';
import { hostTypeOf, type Declaration } from '@/domain/records/declaration';
import type { RecordId } from '@/domain/records/fields';
import type { Position } from '@/machines/approval/decide';
import { NO_RUN } from '@/machines/approval/steps';
import type { Authority, Caller, Context, RecordType, Row, TenantContext } from '../context';
import { advisoryLock } from '../database/database';
import { builtOnce } from '../database/prepared';
import { expandRows, findRow } from '../records/read';
import { idFromText, isOwnDraft, may, rightsToSubmit, typeNamed } from '../records/scope';
import { conflict, notFound } from '../refusal';
import { auditFlows, flowVersions, runs, tasks, type FlowVersion, type Run, type Task } from '../schema/approval';
import { authorsOf } from './authors';
import { latestRun, movesWith } from './latest-run';
import { couldReview, isStillEligible, loadPeople, type Origin, type People } from './people';
import { seatsOf } from './seats';

/** Approvals share this lock and changes to users take it alone, so no task is given to someone who is just leaving. */
export const STAFFING = 'staffing';

/** Everything that bears on one record's approval, as the database has it now. */
export interface Standing {
  type: RecordType;
  row: Row;
  /** The records that an event acts on: this one, until `wholeRun` adds the rest of its batch. */
  rows: Row[];
  /** How many records move together with this one, itself included. */
  runSize: number;
  /** The latest run, unless it was withdrawn. */
  run?: Run;
  flow?: FlowVersion;
  tasks: Task[];
  people: People;
  position: Position;
}

/** The same, with the person who is asking. */
export interface Case<D extends Declaration = Declaration> extends Standing {
  row: Row<D> & Row;
  actor: Actor;
}

export const originOf = (run: Run): Origin => ({
  authorIds: run.authorIds,
  unitId: run.applicantUnitId,
  departmentIds: run.applicantDepartmentIds,
});

/** How long after a 催办 the next one must wait, unless the run has moved on. */
const URGE_PAUSE_MS = 3_600_000;

function routeNodes(nodes: FlowNode[], people: People, origin: Origin): RouteNode[] {
  return nodes.map((node, index) => {
    const { reviewers, empty } = seatsOf(node, people, origin);
    const reviewerIds = reviewers.map(({ userId }) => userId);
    return { index, desc: node.desc, mode: node.auditMode, reviewerIds, emptySeats: empty };
  });
}

/** The nodes whose conditions these records meet, with who would be asked at each. */
export function routeFor(
  record: Declaration,
  nodes: FlowNode[],
  items: Record<string, unknown>[],
  people: People,
  origin: Origin,
): RouteNode[] {
  const applies = nodes.map(({ condition }) => !condition || conditionHolds(record, condition, items));
  return routeNodes(nodes, people, origin).filter(({ index }) => applies[index]);
}

function stateOf(
  run: Run,
  flow: FlowVersion,
  runTasks: Task[],
  people: People,
  now: Date,
): Omit<RunState, 'personal' | 'applicantHasLeft'> {
  const origin = originOf(run);
  return {
    applicantId: run.applicantId,
    authorIds: run.authorIds,
    route: routeNodes(flow.nodes, people, origin).filter(({ index }) => run.route.includes(index)),
    nodeIndex: run.nodeIndex,
    visit: run.visit,
    taskCount: runTasks.length,
    openTasks: runTasks
      .filter(({ state }) => state === 'Open')
      .map((task) => ({
        no: task.no,
        userId: task.userId,
        seatName: task.seatName ?? undefined,
        isExtra: task.isExtra,
        eligible: isStillEligible(task, flow.nodes[task.nodeIndex], people, origin),
      })),
    passes: runTasks
      .filter(({ state, isVoid }) => state === 'Pass' && !isVoid)
      .map(({ no, nodeIndex, userId }) => ({ taskNo: no, nodeIndex, userId: userId ?? 0 })),
    addedSigners: run.addedSigners.map(({ nodeIndex, userId }) => ({
      nodeIndex,
      userId,
      eligible: couldReview(people.get(userId), origin),
    })),
    allowResume: run.allowResume,
    wasUrged: run.urgedAt !== null && now.getTime() - run.urgedAt.getTime() < URGE_PAUSE_MS,
  };
}

/** Holding a task opens a record from another organisation, but gives none of these rights over it. */
function actorOf(caller: Caller, { record }: RecordType, row: Row): Actor {
  const isOwn = record.tenantWide ? caller.isStaff : row.ownerUnitId === caller.unit.id;
  const isInScope = caller.permissions.has(record.permission) && (caller.acrossUnits || isOwn);
  const isApplying = caller.isApplicant && isOwn && record.approval?.openToAuthor === true;
  return {
    userId: caller.userId,
    canSubmit: isApplying || (isInScope && (may(caller, 'Create', record) || may(caller, 'Edit', record))),
    canEdit: isApplying || (isInScope && may(caller, 'Edit', record)),
    canDelete: isInScope && may(caller, 'Delete', record),
    canOversee: isInScope && may(caller, 'Audit', record),
  };
}

/** The same case with every record of its batch, locked, for an event that moves them all. */
export async function wholeRun(context: TenantContext, approval: Case): Promise<Case> {
  const { type, run, row, rows, runSize } = approval;
  if (!run || rows.length >= runSize) return approval;
  context.onProgress?.('核对', 0, runSize);
  const found = await context.tx
    .select()
    .from(type.table)
    .where(movesWith(type, run.id, row.auditPhase))
    .orderBy(asc(type.table.id))
    .for('no key update');
  return { ...approval, rows: await expandRows(context, type, found) };
}

/** `isStranded`, asked of one draft. Colleagues carry on a shared one, whatever its author may do now. */
function lacksItsAuthor(record: Declaration, { creatorUserId, ownerUnitId }: Row, people: People): boolean {
  const author = people.get(creatorUserId ?? 0);
  if (!author?.isActive) return author !== undefined;
  if (record.approval?.drafts !== 'author' || author.isApplying) return false;
  const isInScope = author.isStaff || author.unitIds.includes(ownerUnitId ?? 0);
  return !isInScope || !people.holds(author, ...rightsToSubmit(record));
}

export async function standingOf(context: TenantContext, type: RecordType, row: Row): Promise<Standing> {
  const phase = row.auditPhase ?? 'Draft';
  const personal = type.record.approval?.personal ?? false;
  const [people, found, authorIds] = await Promise.all([
    loadPeople(context),
    latestRun(context, type, row),
    phase === 'Approved' || phase === 'Voided' ? [] : authorsOf(context, type, [row]),
  ]);
  const known = { type, row, rows: [row], people };
  if (!found) {
    const applicant = { applicantId: row.creatorUserId, applicantHasLeft: lacksItsAuthor(type.record, row, people) };
    return {
      ...known,
      runSize: 1,
      tasks: [],
      position: { phase, run: { ...NO_RUN, personal, ...applicant, authorIds } },
    };
  }
  // The run pinned the authors of its whole batch; the record's history may know of more.
  found.run.authorIds = [...new Set([...found.run.authorIds, ...authorIds])];
  const { applicantHasLeft, ...stored } = found;
  const run = { ...stateOf(found.run, found.flow, found.tasks, people, context.now), personal, applicantHasLeft };
  return { ...known, ...stored, position: { phase, run } };
}

export async function caseOf(context: Context, type: RecordType, row: Row): Promise<Case> {
  const { caller, tx } = context;
  // Someone who reviewed a record before it was withdrawn still reads it, but the draft is not theirs.
  const isOthersDraft =
    row.auditPhase === 'Draft' &&
    row.creatorUserId !== caller.userId &&
    (await tx.$count(type.table, and(eq(type.table.id, row.id), isOwnDraft(caller, type)))) === 0;
  const actor = {
    ...actorOf(caller, type, row),
    ...(isOthersDraft && { canSubmit: false, canEdit: false, canDelete: false }),
  };
  return { ...(await standingOf(context, type, row)), actor };
}

export const readCase = async (context: Context, type: RecordType, id: RecordId): Promise<Case> =>
  caseOf(context, type, await findRow(context, type, id));

/** Locks the record, so that events on it happen one at a time. */
export async function openCase<D extends Declaration>(
  context: Context,
  type: RecordType<D>,
  id: RecordId,
  authority: Authority = 'caller',
): Promise<Case<D>> {
  await advisoryLock(context.tx, context.tenantId, STAFFING, 'shared');
  const approval = await caseOf(context, type, await findRow<Declaration>(context, type, id, true, authority));
  if (authority !== 'caller') Object.assign(approval.actor, { canEdit: true, canDelete: true, canOversee: true });
  return approval as Case<D>;
}

export async function openCaseOfTask(context: Context, taskId: string, holderId: number): Promise<Case> {
  const [found] = await context.tx
    .select({ hostType: runs.hostType, hostId: runs.hostId })
    .from(tasks)
    .innerJoin(runs, eq(runs.id, tasks.runId))
    .where(and(eq(tasks.id, taskId), eq(tasks.userId, holderId)));
  if (!found) throw notFound('审批');
  const type = typeNamed(context.runtime, found.hostType);
  return openCase(context, type, idFromText(type.record, found.hostId));
}

const selectActiveFlow = builtOnce((tx) =>
  tx
    .select({ version: flowVersions })
    .from(auditFlows)
    .innerJoin(flowVersions, eq(flowVersions.flowId, auditFlows.id))
    .where(and(eq(auditFlows.hostType, sql.placeholder('hostType')), auditFlows.isActive))
    .orderBy(desc(flowVersions.no))
    .limit(1),
);

async function activeFlow({ tx }: TenantContext, { record }: RecordType): Promise<FlowVersion> {
  const [found] = await selectActiveFlow(tx, { hostType: hostTypeOf(record) });
  if (found) return found.version;
  throw conflict(`${record.label}还没有启用的审批流程，请管理员先启用一个`, {
    label: '审批流程',
    url: '/audit/flowDefinition/management',
  });
}

export interface Submission {
  flow: FlowVersion;
  origin: Origin;
  route: RouteNode[];
}

/** What a run that the caller starts now would pin. */
export function newOrigin({ caller }: Context, { row, people, position }: Case): Origin {
  return {
    authorIds: [...new Set([...position.run.authorIds, caller.userId])],
    unitId: row.ownerUnitId ?? caller.unit.id,
    departmentIds: people.get(caller.userId)?.departmentIds ?? [],
  };
}

/** The route that the records would take now: a returned run stays on its own version, and a new one takes the active flow. */
export async function planAsSaved(context: Context, approval: Case): Promise<Submission> {
  const { type, rows, run, flow: pinned, people, position } = approval;
  const isReturned = run && pinned && position.phase === 'Returned';
  const flow = isReturned ? pinned : await activeFlow(context, type);
  const origin = isReturned ? originOf(run) : newOrigin(context, approval);
  return { flow, origin, route: routeFor(type.record, flow.nodes, rows, people, origin) };
}
