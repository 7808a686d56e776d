import { auditCallsOf, type Decision } from '@/domain/approval/calls';
import type { Stated } from '@/domain/approval/overrun';
import { organizationUnit } from '@/domain/identity/organization-unit';
import { partnerApplication } from '@/domain/organisations/application';
import { unitCalls, type Unit } from '@/domain/organisations/unit-calls';
import type { RecordId } from '@/domain/records/fields';
import { openCase, type Case } from '@/server/platform/approval/case';
import { audit, startAudit } from '@/server/platform/approval/commands';
import { linksOf, toLogEntry } from '@/server/platform/approval/log';
import { previewRoute, statusOf } from '@/server/platform/approval/status';
import type { Context, Row } from '@/server/platform/context';
import { only } from '@/server/platform/database/rows';
import { needs, route, stagedRoute, type Route } from '@/server/platform/http/route';
import { matching } from '@/server/platform/records/filters';
import { listRecords } from '@/server/platform/records/list';
import { may } from '@/server/platform/records/scope';
import { conflict, forbidden, invalidField, Refusal } from '@/server/platform/refusal';
import { records } from '@/server/platform/writing/records';
import { applicationType, profileOf } from './applications';
import { partnerApplications } from './tables';
import { applicationsOf, findUnit, unitType } from './units';

// To a client, an organisation is also its application. These calls take the organisation's id and act on its latest application.

/** A partner that staff entered directly has no application, and can be put through the same review with one made from its profile. */
async function fileFromProfile(context: Context, unit: Row<typeof organizationUnit>): Promise<RecordId> {
  if (!may(context.caller, 'Create', partnerApplication)) throw forbidden();
  return (await records(context, applicationType).create({ ...profileOf(context, unit), organizationUnitId: unit.id }))
    .id;
}

async function caseFor(context: Context, unitId: number, { mayFile = false } = {}): Promise<Case> {
  const unit = await findUnit(context, unitId);
  const id = unit.applicationId ?? (mayFile ? await fileFromProfile(context, unit) : undefined);
  if (!id) throw new Refusal(404, '这家机构没有加入申请');
  return openCase(context, applicationType, id);
}

async function withPhase(context: Context, units: Unit[]): Promise<Unit[]> {
  const applications = await applicationsOf(
    context,
    units.map(({ id }) => id),
  );
  return units.map((unit) => {
    const { auditPhase, auditStatus, isApproved } = applications.find(({ id }) => id === unit.applicationId) ?? {};
    return Object.assign(unit, { auditPhase, auditStatus, isApproved });
  });
}

function command<Input extends { id: number }>(
  act: (context: Context, approval: Case, input: Input) => Promise<void>,
  options?: { mayFile: boolean },
) {
  return async (context: Context, input: Input): Promise<Unit> => {
    await act(context, await caseFor(context, input.id, options), input);
    return only(await withPhase(context, [await records(context, unitType, 'command').get(input.id)]));
  };
}

const deciding = (action: 'Pass' | 'Reject') =>
  command<{ id: number; opinion?: string; refuseReason?: string }>((context, approval, { opinion, refuseReason }) => {
    const task = approval.tasks.find(({ userId, state }) => userId === context.caller.userId && state === 'Open');
    if (!task) throw conflict('这份申请现在没有等您审批');
    return audit(context, approval, { action, taskId: task.id, opinion: opinion ?? refuseReason });
  });

const calls = auditCallsOf(organizationUnit);

const applicationRoutes: Route[] = [
  route(calls.createAuditQuery, 'staff', async (context, { id }) =>
    previewRoute(context, await caseFor(context, id, { mayFile: true })),
  ),
  route(calls.startAudit, 'staff', command<{ id: number } & Stated>(startAudit, { mayFile: true })),
  route(calls.audit, 'staff', command<{ id: number } & Decision>(audit)),
  route(unitCalls.approveApply, 'staff', deciding('Pass')),
  route(unitCalls.refuseApply, 'staff', deciding('Reject')),
  route(calls.getLogs, 'staff', async (context, { id }) => {
    const { row } = await caseFor(context, id);
    return { items: (await linksOf(context, partnerApplication, [String(row.id)])).map(toLogEntry) };
  }),
  stagedRoute(calls.getStatus, 'staff', async ({ transact, caller, input: { audit: id, auditStatus } }) => {
    if (id !== undefined) return statusOf(transact, (context) => caseFor(context, Number(id)));
    if (!caller.permissions.has(partnerApplication.permission)) throw forbidden();
    if (!auditStatus) throw invalidField('audit', '请用 audit 指定一家机构，或用 auditStatus 指定一种状态');
    return transact((context) =>
      context.tx.$count(partnerApplications, matching(context, applicationType, { auditStatus, createdByMe: true })),
    );
  }),
];

export const unitAuditRoutes: Route[] = [
  // An application belongs to the applicant, so staff need the view across organisations to reach it.
  ...applicationRoutes.map((one) => ({ ...one, acrossUnits: true })),
  route(unitCalls.getApplyList, needs(partnerApplication.permission), async (context, query) => {
    const { totalCount, items } = await listRecords(context, unitType, { ...query, isApply: true });
    return { totalCount, items: await withPhase(context, items) };
  }),
];
