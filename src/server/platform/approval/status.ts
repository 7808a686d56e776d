import type { AuditStatusReply, BriefPoint, RoutePreview, RouteStep } from '@/domain/approval/calls';
import { describeCondition, type FlowNode } from '@/domain/approval/flow';
import type { RouteNode } from '@/domain/approval/run';
import type { FieldChange } from '@/domain/records/calls';
import type { Declaration } from '@/domain/records/declaration';
import { statusOfPhase } from '@/domain/terms/approval';
import { decide, phaseAccepts } from '@/machines/approval/decide';
import type { Context } from '../context';
import { faultOf, fileFaults } from '../files/integrity';
import { locate } from '../files/stores';
import type { Transact } from '../http/route';
import { describeChanges } from '../records/serialise';
import type { Revision, Task } from '../schema/approval';
import { asFoundation } from '../tenancy/acting';
import { carriedApproval } from './carried';
import { originOf, wholeRun, type Case } from './case';
import { copyNamesOf } from './copies';
import { refusalFor, refuseIfImpossible, refuseIfIncomplete } from './dispatch';
import { overrunAhead, overrunOfBatch } from './overruns';
import type { Origin, People } from './people';
import { planSubmission } from './planning';
import { haveKeyFieldsChanged, valuesOf } from './revisions';
import { seatsOf } from './seats';
import { batchHolds, BROKEN_BATCH, evidenceOf, sealProblem, type Evidence } from './verify';

/** Every node of a flow as it looks before anyone has been asked. */
export function plannedSteps(
  record: Declaration,
  nodes: FlowNode[],
  route: RouteNode[],
  people: People,
  origin: Origin,
): RouteStep[] {
  return nodes.map((node, index) => {
    const isOnRoute = route.some((step) => step.index === index);
    const { reviewers, empty, excused } = seatsOf(node, people, origin);
    const unasked = { taskId: null, state: null, isExtra: false, dueTime: null };
    const seats = [
      ...reviewers.map((reviewer) => Object.assign(named(reviewer, people), unasked, { eligible: true })),
      ...empty.map(({ userId, name }) => ({ userId, name, onBehalfOf: null, eligible: false, ...unasked })),
    ];
    return {
      index,
      desc: node.desc,
      auditMode: node.auditMode,
      condition: node.condition ? describeCondition(record, node.condition) : null,
      state: isOnRoute ? 'Upcoming' : 'Skipped',
      people: isOnRoute ? seats : [],
      excusedNames: isOnRoute ? excused.map(({ fullName }) => fullName) : [],
    };
  });
}

function named(
  { userId, onBehalfOfId, seatName }: Pick<Task, 'userId' | 'onBehalfOfId'> & Partial<Task>,
  people: People,
): { userId: number | null; name: string; onBehalfOf: string | null } {
  return {
    userId,
    name: userId === null ? (seatName ?? '') : people.nameOf(userId),
    onBehalfOf: onBehalfOfId === null ? null : people.nameOf(onBehalfOfId),
  };
}

/** What the applicant should know of a countersign that will wait for an overseer. */
const shortagesOn = (route: RouteNode[]): string[] =>
  route
    .filter(({ emptySeats }) => emptySeats.length > 0)
    .map(
      ({ desc, emptySeats }) =>
        `会签节点“${desc}”缺少${emptySeats.map(({ name }) => name).join('、')}，到时要等管理员改派`,
    );

function stepsOfRun(approval: Case): RouteStep[] {
  if (!approval.run || !approval.flow || approval.run.carriedRunId) return [];
  const { phase, run } = approval.position;
  return plannedSteps(
    approval.type.record,
    approval.flow.nodes,
    run.route,
    approval.people,
    originOf(approval.run),
  ).map((step) => {
    if (step.state === 'Skipped' || step.index > (run.nodeIndex ?? 0)) return step;
    const atNode = approval.tasks.filter(({ nodeIndex }) => nodeIndex === step.index);
    const isHere = step.index === run.nodeIndex;
    const visit = isHere ? run.visit : atNode.at(-1)?.visit;
    const people = atNode
      .filter((task) => task.visit === visit && task.state !== 'Cancelled')
      .map(({ id, no, state, isExtra, dueAt, ...task }) => ({
        ...named(task, approval.people),
        isExtra,
        dueTime: dueAt?.toISOString() ?? null,
        taskId: id,
        state,
        eligible: run.openTasks.find((open) => open.no === no)?.eligible ?? true,
      }));
    if (!isHere || phase === 'Approved' || phase === 'Voided') return { ...step, people, state: 'Passed' };
    return { ...step, people, state: phase === 'Returned' || phase === 'Rejected' ? 'Stopped' : 'Current' };
  });
}

async function resubmissionChanges(context: Context, { type, run }: Case, signed: Revision[]): Promise<FieldChange[]> {
  const index = signed.findLastIndex(({ kind }) => kind !== 'Amend');
  const [before, after] = [signed[index - 1], signed[index]];
  if (!run || !before || !after || type.rules.hidesEditsFrom?.(context.caller)) return [];
  return (await describeChanges(context, type.record, [[valuesOf(before), valuesOf(after)]])).flat();
}

const warningsOf = async (context: Context, { type, row }: Case): Promise<string[]> =>
  (await type.rules.warn?.(context, row)) ?? [];

/** It tells of funds and of other partners, so the applicant's side does not get it. */
async function briefingOf(
  context: Context,
  { type, row, tasks, actor, position, runSize }: Case,
): Promise<BriefPoint[]> {
  const decides = context.caller.isStaff && (actor.canOversee || tasks.some(({ userId }) => userId === actor.userId));
  if (!type.rules.brief || !decides || runSize > 1 || !phaseAccepts(position.phase, 'Pass')) return [];
  return type.rules.brief(await asFoundation(context, context.caller), row);
}

async function replyOf(context: Context, approval: Case, evidence: Evidence): Promise<AuditStatusReply> {
  const { type, row, run, flow, position, actor } = approval;
  const hash = evidence.links.at(-1)?.log.hash;
  const batchDigest = evidence.links.findLast(({ log }) => log.batchDigest)?.log.batchDigest;
  const isBroken = batchDigest && !(await batchHolds(context, batchDigest));
  const problem = sealProblem(type.record, row, evidence) ?? (isBroken ? BROKEN_BATCH : null);
  return {
    auditPhase: position.phase,
    auditStatus: statusOfPhase[position.phase],
    flowId: flow?.flowId ?? null,
    flowDesc: flow?.desc ?? null,
    applicantName: approval.people.get(run?.applicantId ?? 0)?.fullName ?? null,
    flowVersion: flow?.no ?? null,
    copyNames: await copyNamesOf(context, run, approval.people),
    nodes: stepsOfRun(approval),
    taskId: approval.tasks.find(({ userId, state }) => userId === actor.userId && state === 'Open')?.id ?? null,
    changes: await resubmissionChanges(context, approval, evidence.signed),
    warnings:
      position.phase === 'Approved' || position.phase === 'Voided'
        ? []
        : [...(await overrunOfBatch(context, approval)), ...(await warningsOf(context, approval))],
    briefing: await briefingOf(context, approval),
    seal: hash || problem ? { hash: hash ?? '', problem } : null,
    batchSize: approval.runSize,
    run: position.run,
    actor,
  };
}

/** The seal covers the files' bytes too. Those are read after the transaction, so that nobody waits for them. */
export async function statusOf(
  transact: Transact,
  open: (context: Context) => Promise<Case>,
): Promise<AuditStatusReply> {
  const { reply, signed } = await transact(async (context) => {
    const approval = await open(context);
    const evidence = await evidenceOf(context, approval.type.record, [approval.row.id]);
    const located = [];
    for (const file of [...evidence.files, ...evidence.links.flatMap(({ files }) => files)])
      if (file.bucketId === null || file.fault) located.push(await locate(context, file));
    return { reply: await replyOf(context, approval, evidence), signed: located };
  });
  for (const stored of signed) {
    if (!reply.seal || reply.seal.problem) break;
    const fault = await faultOf(stored);
    // Not everyone who reads the record may read its opinions.
    const name = stored.file.opinionHash ? '审批意见的附件' : `附件“${stored.file.fileName}”`;
    if (fault) reply.seal.problem = name + fileFaults[fault];
  }
  return reply;
}

/** Who would review the record if it were submitted now. It refuses for the same reasons as the submission would. */
export async function previewRoute(context: Context, opened: Case): Promise<RoutePreview> {
  const approval = opened.position.phase === 'Returned' ? await wholeRun(context, opened) : opened;
  const { position, actor: by, type, rows } = approval;
  const submission = await planSubmission(context, approval);
  const { flow, origin, route } = submission;
  const { carried, whyNot } = await carriedApproval(context, approval, submission);
  const outcome = phaseAccepts(position.phase, 'Continue')
    ? decide(position, {
        type: 'Continue',
        by,
        route,
        keyFieldsChanged: await haveKeyFieldsChanged(context, type.record, rows),
      })
    : decide(position, carried ? { type: 'Carry', by } : { type: 'StartAudit', by, route });
  if (outcome.objection) throw await refusalFor(context, approval, outcome.objection);
  refuseIfIncomplete(approval);
  await refuseIfImpossible(context, approval);
  const standing = stepsOfRun(approval).filter(({ index }) =>
    outcome.run.passes.some(({ nodeIndex }) => nodeIndex === index),
  );
  const nodes = plannedSteps(type.record, flow.nodes, route, approval.people, origin).map(
    (step) => standing.find(({ index }) => index === step.index) ?? step,
  );
  return {
    flowId: flow.flowId,
    flowDesc: flow.desc,
    nodes: carried ? [] : nodes,
    carries: carried?.detail ?? null,
    overrun: (await overrunAhead(context, approval)) ?? null,
    warnings: [
      ...(carried ? [] : shortagesOn(route)),
      ...(whyNot ? [whyNot] : []),
      ...(await warningsOf(context, approval)),
    ],
  };
}
