import type { AuditStatusReply, RoutePreview, RouteStep } from '@/domain/approval/calls';
import { statusOfPhase } from '@/domain/approval/enums';
import { describeCondition } from '@/domain/approval/flow';
import type { RouteNode } from '@/domain/approval/run';
import type { FieldChange } from '@/domain/records/calls';
import { decide, phaseAccepts } from '@/machines/approval/decide';
import type { Context } from '../context';
import { describeChanges } from '../records/serialise';
import { planSubmission, type Case } from './case';
import { refusalFor, refuseIfIncomplete } from './dispatch';
import { haveKeyFieldsChanged, valuesOf } from './revisions';
import type { FlowVersion, Revision } from './tables';
import { evidenceOf, sealProblem } from './verify';

/** Every node of the flow as it looks before anyone has been asked. */
function plannedSteps({ type, people }: Case, flow: FlowVersion, route: RouteNode[]): RouteStep[] {
  return flow.nodes.map(({ desc, auditMode, condition }, index) => {
    const reviewerIds = route.find((node) => node.index === index)?.reviewerIds;
    return {
      index,
      desc,
      auditMode,
      condition: condition ? describeCondition(type.record, condition) : null,
      state: reviewerIds ? 'Upcoming' : 'Skipped',
      people: (reviewerIds ?? []).map((userId) => ({
        userId,
        name: people.get(userId)?.fullName ?? '',
        taskId: null,
        state: null,
        eligible: true,
      })),
    };
  });
}

function stepsOfRun(approval: Case, flow: FlowVersion): RouteStep[] {
  const { phase, run } = approval.position;
  return plannedSteps(approval, flow, run.route).map((step) => {
    if (step.state === 'Skipped' || step.index > (run.nodeIndex ?? 0)) return step;
    const atNode = approval.tasks.filter(({ nodeIndex }) => nodeIndex === step.index);
    const isHere = step.index === run.nodeIndex;
    const visit = isHere ? run.visit : atNode.at(-1)?.visit;
    const people = atNode
      .filter((task) => task.visit === visit && task.state !== 'Cancelled')
      .map(({ id, no, userId, state }) => ({
        userId,
        name: approval.people.get(userId)?.fullName ?? '',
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
  if (!run || !before || !after) return [];
  return (await describeChanges(context, type.record, [[valuesOf(before), valuesOf(after)]])).flat();
}

const warningsOf = async (context: Context, { type, row }: Case): Promise<string[]> =>
  (await type.rules.warn?.(context, row)) ?? [];

export async function statusOf(context: Context, approval: Case): Promise<AuditStatusReply> {
  const { type, row, run, flow, position, actor } = approval;
  const evidence = await evidenceOf(context, type.record, [row.id]);
  const hash = evidence.links.at(-1)?.log.hash;
  const problem = sealProblem(type.record, row, evidence) ?? null;
  return {
    auditPhase: position.phase,
    auditStatus: statusOfPhase[position.phase],
    flowId: flow?.flowId ?? null,
    flowDesc: flow?.desc ?? null,
    applicantName: approval.people.get(run?.applicantId ?? 0)?.fullName ?? null,
    nodes: flow ? stepsOfRun(approval, flow) : [],
    taskId: approval.tasks.find(({ userId, state }) => userId === actor.userId && state === 'Open')?.id ?? null,
    changes: await resubmissionChanges(context, approval, evidence.signed),
    warnings: position.phase === 'Approved' || position.phase === 'Voided' ? [] : await warningsOf(context, approval),
    seal: hash || problem ? { hash: hash ?? '', problem } : null,
    run: position.run,
    actor,
  };
}

/** Who would review the record if it were submitted now. It refuses for the same reasons as the submission would. */
export async function previewRoute(context: Context, approval: Case): Promise<RoutePreview> {
  const { position, actor: by, type, rows } = approval;
  const { flow, route } = await planSubmission(context, approval);
  const outcome = phaseAccepts(position.phase, 'Continue')
    ? decide(position, {
        type: 'Continue',
        by,
        route,
        keyFieldsChanged: await haveKeyFieldsChanged(context, type.record, rows),
      })
    : decide(position, { type: 'StartAudit', by, route });
  if (outcome.objection) throw await refusalFor(context, approval, outcome.objection);
  refuseIfIncomplete(approval);
  const standing = stepsOfRun(approval, flow).filter(({ index }) =>
    outcome.run.passes.some(({ nodeIndex }) => nodeIndex === index),
  );
  const nodes = plannedSteps(approval, flow, route).map(
    (step) => standing.find(({ index }) => index === step.index) ?? step,
  );
  return { flowId: flow.flowId, flowDesc: flow.desc, nodes, warnings: await warningsOf(context, approval) };
}
