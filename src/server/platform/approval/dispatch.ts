import type { Declaration } from '@/domain/records/declaration';
import { logKinds, type LogKind } from '@/domain/terms/approval';
import { groupBy } from '@/domain/values/group-by';
import { formatYuan, toYuan } from '@/domain/values/money';
import { currentNode, type ApprovalEvent, type Objection } from '@/machines/approval/checks';
import { decide, type Position } from '@/machines/approval/decide';
import type { ApprovalEffect } from '@/machines/approval/machine';
import type { Context, Row } from '../context';
import { isAnyOf } from '../database/columns';
import { chunks, only, ROWS_AT_ONCE } from '../database/rows';
import { derivedRows } from '../records/derived-rows';
import { announceChange } from '../records/history';
import { errorsOf } from '../records/new-rows';
import { conflict, forbidden, invalid, invalidField, type Refusal } from '../refusal';
import type { FlowVersion, Run } from '../schema/approval';
import { originOf, type Case } from './case';
import { copiedAtApproval, storeCopies } from './copies';
import { link } from './links';
import { appendLog, linksOf } from './log';
import { runToTellOf, tellPeople } from './notices';
import { overrunValues } from './overruns';
import { takeRevisions } from './revisions';
import { moveRun, openRun, retireRun, storePosition } from './store';

/** An event that the machine accepted, and where it leads. */
export interface Step extends Position {
  event: ApprovalEvent;
  effects: ApprovalEffect[];
  /** For the log: where a Back went, who a task went to, which fields were amended. */
  detail?: string;
  /** The version that a new run pins. */
  flow?: FlowVersion;
  carriedRunId?: string;
  /** Uploads that go with the opinion. */
  attachmentIds?: string[];
  overrunReason?: string;
  /** The same event for the values that the admission leaves, such as a payee's account or a report's totals. */
  onceAdmitted?: () => Promise<ApprovalEvent>;
}

/** These move nothing, so they are never why an event came too late. */
const ASIDES: LogKind[] = ['Amend', 'Urge', 'CopyTo', 'AddSigner', 'HandOver'];

const MOST_ERRORS = 30;
const MOST_OBJECTIONS = 5;

async function lastEvent(context: Context, { type, row }: Case): Promise<string> {
  const last = (await linksOf(context, type.record, [String(row.id)])).findLast(
    ({ log }) => !ASIDES.includes(log.kind),
  )?.log;
  if (!last || last.kind === 'ApproverLost' || last.kind === 'ApproverRestored') return '';
  return `。${last.userName}已${logKinds[last.kind]}`;
}

export async function refusalFor(context: Context, approval: Case, { kind, reason }: Objection): Promise<Refusal> {
  if (kind === 'right') return forbidden(reason);
  if (kind === 'input') return invalidField('opinion', reason);
  if (kind === 'nobody') return conflict(reason, { label: '添加同事', url: '/ou/users/create' });
  return conflict(kind === 'stale' ? reason + (await lastEvent(context, approval)) : reason);
}

/** Asks the machine, and changes nothing. */
export async function judge(context: Context, approval: Case, event: ApprovalEvent): Promise<Step> {
  const outcome = decide(approval.position, event);
  if (outcome.objection) throw await refusalFor(context, approval, outcome.objection);
  return { ...outcome, event };
}

export function refuseIfIncomplete({ type, rows }: Case): void {
  const errors = rows.flatMap((row) =>
    errorsOf(type, row, 'final').map(({ field, message }) => ({
      field,
      message: rows.length > 1 ? `${row.code}：${message}` : message,
    })),
  );
  if (errors.length > 0) throw invalid(errors.slice(0, MOST_ERRORS));
}

export async function refuseIfImpossible(context: Context, { type, rows }: Case): Promise<void> {
  const objections = (await type.rules.objections?.(context, rows)) ?? [];
  const byCause = groupBy(rows.keys(), (index) => objections[index]);
  const causes = [...byCause].flatMap(([cause, places]) => (cause ? { cause, places } : []));
  if (causes.length === 0) return;
  const named = causes.slice(0, MOST_OBJECTIONS).map(({ cause, places }) => {
    const codes = places.slice(0, MOST_OBJECTIONS).map((index) => rows[index]?.code);
    const others = places.length > codes.length ? ` 等 ${places.length} 条` : '';
    return rows.length > 1 ? `${codes.join('、')}${others}：${cause}` : cause;
  });
  const unnamed = causes.slice(MOST_OBJECTIONS).flatMap(({ places }) => places).length;
  throw conflict(named.join('；') + (unnamed > 0 ? `。另有 ${unnamed} 条` : ''));
}

function describeBatch({ amount }: Declaration, rows: Row[]): string | undefined {
  if (rows.length < 2) return undefined;
  const total = amount && rows.reduce((sum, row) => sum + Number(row[amount] ?? 0), 0);
  return `整批 ${rows.length} 条${typeof total === 'number' ? `，合计 ${formatYuan(toYuan(total))}` : ''}`;
}

/** Whom a node lacks as it is entered. */
function describeShortage({ position }: Case, { phase, run, event }: Step): string | undefined {
  if (phase !== 'Blocked' || (run.visit === position.run.visit && event.type !== 'StartAudit')) return undefined;
  const names = run.openTasks.flatMap(({ seatName }) => seatName ?? []);
  return `“${currentNode(run)?.desc}”缺少审批人${names.length > 0 ? `：${names.join('、')}` : ''}`;
}

/** The log, like those who read it, knows a call-off as the void or the withdrawal that it comes to. */
function logKindOf({ event: { type }, phase }: Step): LogKind {
  if (type === 'CallOff') return phase === 'Voided' ? 'Void' : 'Withdraw';
  if (type === 'Update' || type === 'Deadline' || type === 'ApproveUnder') throw new Error(`No log row for ${type}`);
  return type;
}

async function writeLog(context: Context, approval: Case, run: Run, step: Step): Promise<void> {
  const { type, rows, tasks, people, position } = approval;
  const { event } = step;

  const task = tasks.find(({ no }) => 'taskNo' in event && no === event.taskNo);
  const agency =
    task?.onBehalfOfId && event.type !== 'Reassign' ? `代${people.nameOf(task.onBehalfOfId)}审批` : undefined;
  const atNode = 'taskNo' in event || 'eligibleIds' in event || event.type === 'Reassign';
  const details = [agency, step.detail, describeBatch(type.record, rows), describeShortage(approval, step)];
  return appendLog(context, type.record, rows, {
    runId: run.id,
    taskId: task?.id ?? null,
    kind: logKindOf(step),
    nodeDesc: atNode ? (currentNode(position.run)?.desc ?? null) : null,
    detail: details.filter(Boolean).join('，') || null,
    attachmentIds: step.attachmentIds,
    phase: step.phase,
    nodeIndex: step.run.nodeIndex,
    opinion: 'opinion' in event ? event.opinion : undefined,
  });
}

function addresseesOf({ people }: Case, run: Run, flow: FlowVersion, event: ApprovalEvent): number[] {
  return event.type === 'CopyTo'
    ? event.to.map(({ userId }) => userId)
    : copiedAtApproval(flow.copyTo, people, originOf(run));
}

/** Rows of a batch that get the same fresh values are written together. */
async function storeFresh(
  context: Context,
  { type: { table }, rows }: Pick<Case, 'type' | 'rows'>,
  fresh: Record<string, unknown>[],
): Promise<void> {
  const refreshed = fresh.map((values, index) => ({ values, id: Object.assign(rows[index] ?? {}, values).id }));
  for (const alike of groupBy(refreshed, ({ values }) => JSON.stringify(values)).values()) {
    const [ids, { values }] = [alike.map(({ id }) => id), only(alike)];
    for (const part of Object.keys(values).length > 0 ? chunks(ids, ROWS_AT_ONCE) : [])
      await derivedRows(context, table).set(isAnyOf(table.id, part), values);
  }
}

export async function admit(context: Context, approval: Pick<Case, 'type' | 'rows'>): Promise<void> {
  await storeFresh(context, approval, (await approval.type.rules.admit?.(context, approval.rows)) ?? []);
}

/** Stores a step and carries out its effects, in the caller's transaction. */
export async function carryOut(context: Context, approval: Case, judged: Step): Promise<void> {
  const { type, row, rows } = approval;
  const { event, effects } = judged;
  let step = judged;
  if (event.type === 'Delete') await retireRun(context, approval);
  if (event.type === 'Update' || event.type === 'Deadline' || effects.length === 0) return;
  if (effects.includes('admit')) refuseIfIncomplete(approval);
  // Before the type's locks, which every other approval of money waits for. An admission may yet change the run's summary.
  else if (!effects.includes('openRun')) await moveRun(context, approval, step);
  if (effects.includes('admit') || effects.includes('applyEffect')) {
    await type.rules.lock?.(context, rows, effects.includes('applyEffect'));
    await refuseIfImpossible(context, approval);
  }
  if (effects.includes('admit')) {
    await admit(context, approval);
    if (step.onceAdmitted && type.rules.admit)
      step = { ...step, ...(await judge(context, approval, await step.onceAdmitted())) };
    const stated = { reason: step.overrunReason, isCarried: event.type === 'Carry' };
    await storeFresh(context, approval, await overrunValues(context, approval, stated));
  }
  const run =
    effects.includes('openRun') && step.flow ? await openRun(context, approval, step.flow, step) : approval.run;
  const flow = step.flow ?? approval.flow;
  if (!run || !flow) throw new Error(`${event.type} has effects but no run`);
  if (effects.includes('admit') && run === approval.run) await moveRun(context, approval, step);
  const linked = effects.includes('applyEffect') ? await link(context, approval) : [];
  const opened = await storePosition(context, approval, run, flow, step, linked);
  for (const effect of effects) {
    if (effect === 'takeRevision') await takeRevisions(context, type.record, rows, logKindOf(step));
    else if (effect === 'applyEffect' || effect === 'undoEffect' || effect === 'release')
      await type.rules[effect]?.(context, rows);
  }
  // The log signs what the other effects have left.
  const [stored] = await Promise.all([
    runToTellOf(context, run.id),
    effects.includes('log') && writeLog(context, approval, run, step),
  ]);
  const copiedIds = effects.includes('copy')
    ? await storeCopies(context, run, addresseesOf(approval, run, flow, event))
    : [];
  await tellPeople(context, approval, stored, { ...step, opened, copiedIds });
  await type.rules.afterEvent?.(context, {
    rows,
    kind: logKindOf(step),
    opinion: 'opinion' in event ? event.opinion : undefined,
  });
  await announceChange(context, type.record, 'actionCompleted', row);
}
