import { and, eq, sql } from 'drizzle-orm';
import { fieldOf, hostTypeOf, titleOf } from '@/domain/records/declaration';
import { formatField } from '@/domain/records/format-field';
import type { TaskState } from '@/domain/terms/approval';
import { currentNode, type ApprovalEvent } from '@/machines/approval/checks';
import type { Position } from '@/machines/approval/decide';
import type { Context, Row } from '../context';
import { isAnyOf, newId } from '../database/columns';
import { sendAlong } from '../database/database';
import { insertMany, only, ROWS_AT_ONCE } from '../database/rows';
import { chunksOf } from '../paced';
import { writable } from '../records/derived-rows';
import { titlesOf, toWire } from '../records/serialise';
import { runItems, runs, tasks, type FlowVersion, type Run, type Task } from '../schema/approval';
import { newOrigin, originOf, type Case } from './case';
import { linksOfEach } from './links';
import { seatsOf } from './seats';

// Stores the difference between where the machine was and where it is, in plain columns.

type Stored = Position & { event: ApprovalEvent };

type InboxColumns = Pick<Run, 'hostId' | 'code' | 'title' | 'summary' | 'money'>;

export async function inboxColumns(context: Context, { type: { record }, row, rows }: Case): Promise<InboxColumns> {
  const summary = record.approval?.summary ?? [];
  const shown = Object.fromEntries(summary.map((name) => [name, row[name]]));
  const titles = only(await titlesOf(context, record, [shown]));
  const isShared = (name: string): boolean => rows.every((other) => other === row || other[name] === row[name]);
  const facts = summary.filter(isShared).map((name) => {
    const field = fieldOf(record, name);
    return formatField(field, toWire(context, field, row[name]), titles[name]);
  });
  const amounts = rows.flatMap((item) => item[record.amount ?? ''] ?? []).map(Number);
  return {
    hostId: String(row.id),
    code: row.code,
    title: titleOf(record, row) + (rows.length > 1 ? ` 等 ${rows.length} 条` : ''),
    summary: facts.filter(Boolean).join(' · '),
    money: amounts.length > 0 ? amounts.reduce((sum, amount) => sum + amount) : null,
  };
}

type RunColumns = Pick<
  Run,
  'phase' | 'route' | 'nodeIndex' | 'nodeDesc' | 'visit' | 'allowResume' | 'authorIds' | 'addedSigners'
>;

function runColumns({ phase, run }: Position): RunColumns {
  const { nodeIndex, visit, allowResume, authorIds } = run;
  return {
    phase,
    route: run.route.map(({ index }) => index),
    nodeIndex,
    nodeDesc: currentNode(run)?.desc ?? null,
    visit,
    allowResume,
    authorIds,
    addedSigners: run.addedSigners.map((signer) => ({ nodeIndex: signer.nodeIndex, userId: signer.userId })),
  };
}

/** Takes the records out of their latest run, which stays as history. */
export async function retireRun({ tx }: Context, { type, rows }: Case): Promise<void> {
  const hostIds = rows.map(({ id }) => String(id));
  const isTheirs = and(eq(runItems.hostType, hostTypeOf(type.record)), isAnyOf(runItems.hostId, hostIds));
  const left = await tx
    .update(runItems)
    .set({ isLatest: false })
    .where(and(isTheirs, runItems.isLatest))
    .returning({ runId: runItems.runId });
  if (left.length === 0) return;
  // A batch is opened through one of its records, which must be one that it still has.
  const remaining = sql`from ${runItems} where run_id = audit_runs.id and is_latest`;
  await tx
    .update(runs)
    .set({
      hostId: sql`case when ${isAnyOf(runs.hostId, hostIds)} then coalesce((select min(host_id) ${remaining}), ${runs.hostId}) else ${runs.hostId} end`,
      isRetired: sql`not exists (select ${remaining})`,
    })
    .where(isAnyOf(runs.id, [...new Set(left.map(({ runId }) => runId))]));
}

export async function openRun(
  context: Context,
  approval: Case,
  flow: FlowVersion,
  next: Position & { carriedRunId?: string },
): Promise<Run> {
  const { tx, caller, now } = context;
  const hostType = hostTypeOf(approval.type.record);
  const { unitId, departmentIds } = newOrigin(context, approval);
  const applicant = {
    applicantId: caller.userId,
    applicantUnitId: unitId,
    applicantDepartmentIds: departmentIds,
  };
  const values = {
    flowVersionId: flow.id,
    hostType,
    startedAt: now,
    carriedRunId: next.carriedRunId,
    ...applicant,
    ...runColumns(next),
    ...(await inboxColumns(context, approval)),
  };
  const [added] = await Promise.all([tx.insert(runs).values(values).returning(), retireRun(context, approval)]);
  const run = only(added);
  await insertMany(
    tx,
    runItems,
    approval.rows.map(({ id }) => ({ runId: run.id, hostType, hostId: String(id), isLatest: true })),
  );
  return run;
}

async function closeTasks({ tx, now }: Context, before: Task[], { event, run: next }: Stored): Promise<void> {
  const change = async (which: Task[], values: Partial<Task>): Promise<void> => {
    const ids = which.map(({ id }) => id);
    if (ids.length > 0) await sendAlong(tx, tx.update(tasks).set(values).where(isAnyOf(tasks.id, ids)));
  };
  const closing = before.filter(({ no, state }) => state === 'Open' && !next.openTasks.some((open) => open.no === no));
  if (event.type === 'Pass' || event.type === 'Reject' || event.type === 'Back') {
    const state: TaskState = event.type;
    await change(
      closing.filter(({ no }) => no === event.taskNo),
      { state, closedAt: now },
    );
    await change(
      closing.filter(({ no }) => no !== event.taskNo),
      { state: 'Cancelled', closedAt: now },
    );
  } else {
    await change(closing, { state: 'Cancelled', closedAt: now });
  }
  await change(
    before.filter(
      ({ no, state, isVoid }) => state === 'Pass' && !isVoid && !next.passes.some(({ taskNo }) => taskNo === no),
    ),
    { isVoid: true },
  );
}

/** Returns the tasks that the step opens. */
async function openTasks(
  { tx, tenantId, now }: Context,
  { people }: Case,
  run: Run,
  flow: FlowVersion,
  known: number,
  { event, run: next }: Stored,
): Promise<Task[]> {
  const node = flow.nodes[next.nodeIndex ?? -1];
  const opened = next.openTasks.filter(({ no }) => no > known);
  if (!node || opened.length === 0) return [];
  const isByHand = 'to' in event;
  const reviewers = isByHand ? [] : seatsOf(node, people, originOf(run)).reviewers;
  const dueAt = node.deadlineHours ? new Date(now.getTime() + node.deadlineHours * 3_600_000) : null;
  const visit = {
    tenantId,
    runId: run.id,
    visit: next.visit,
    nodeIndex: next.nodeIndex ?? 0,
    nodeDesc: node.desc,
    openedAt: now,
    dueAt,
    remindAt: dueAt,
    closedAt: null,
    isVoid: false,
  };
  const values = opened.map(({ no, userId, seatName, eligible, isExtra }): Task => {
    const onBehalfOfId = reviewers.find((reviewer) => reviewer.userId === userId)?.onBehalfOfId ?? null;
    return {
      id: newId(),
      no,
      userId,
      seatName: seatName ?? null,
      eligible,
      isExtra,
      onBehalfOfId,
      state: 'Open',
      isAssigned: isByHand || isExtra || onBehalfOfId !== null,
      ...visit,
    };
  });
  await insertMany(tx, tasks, values);
  return values;
}

/** The one place that writes `auditPhase`. The rows' own values of the `linked` fields go with it. */
export async function storePhase(
  context: Context,
  { type: { table }, rows }: { type: Case['type']; rows: (Pick<Row, 'id'> & Partial<Row>)[] },
  { phase }: Position,
  linked: string[] = [],
): Promise<void> {
  const { tx } = context;
  for (const part of chunksOf(context, '更新状态', rows, ROWS_AT_ONCE)) {
    const values = { ...linksOfEach(table, part, linked), auditPhase: phase };
    const ids = part.map(({ id }) => id);
    await sendAlong(tx, tx.update(writable(table)).set(values).where(isAnyOf(table.id, ids)));
  }
}

/** Brings the record's present run and its tasks to where the step leads. */
export async function moveRun(context: Context, approval: Case, next: Stored): Promise<void> {
  const { tx, now } = context;
  const [{ run }, { event }] = [approval, next];
  // What happens to one record of a batch, or to one that another's run covered, leaves the run as it is.
  const isWholeRun = approval.rows.length >= approval.runSize && run?.hostType === hostTypeOf(approval.type.record);
  if (!run || event.type === 'Amend' || !isWholeRun) return;
  const earlier = next.run.visit === run.visit ? run.urgedAt : null;
  const values = {
    ...runColumns(next),
    ...(event.type === 'Continue' && (await inboxColumns(context, approval))),
    urgedAt: event.type === 'Urge' ? now : earlier,
    ...(event.type === 'HandOver' && { applicantId: event.to.userId }),
  };
  await sendAlong(tx, tx.update(runs).set(values).where(eq(runs.id, run.id)));
  await closeTasks(context, approval.tasks, next);
}

/** Returns the tasks that the step opens. */
export async function storePosition(
  context: Context,
  approval: Case,
  run: Run,
  flow: FlowVersion,
  next: Stored,
  linked: string[],
): Promise<Task[]> {
  if (next.phase !== approval.position.phase) await storePhase(context, approval, next, linked);
  return openTasks(context, approval, run, flow, run === approval.run ? approval.tasks.length : 0, next);
}
