import { desc, eq, inArray, or } from 'drizzle-orm';
import { fileUrl } from '@/domain/files/attachments';
import { bankFields, organizationUnit, unitStatuses, type UnitStatus } from '@/domain/identity/organization-unit';
import { permissionTo } from '@/domain/identity/permissions';
import { SYSTEM_PERMISSION } from '@/domain/identity/session';
import { partnerApplication } from '@/domain/organisations/application';
import { organisationPages } from '@/domain/organisations/pages';
import { PARTNER_EDITABLE, PROFILE_PERMISSION, unitCalls, type Unit } from '@/domain/organisations/unit-calls';
import { callsOf } from '@/domain/records/calls';
import type { AuditPhase } from '@/domain/terms/approval';
import { isAdmitted, organisationLife, type OrganisationEvent } from '@/machines/organisation/machine';
import { linksOf } from '@/server/platform/approval/log';
import {
  abandonedBy,
  lockStaffing,
  reportReturnedRequests,
  reviewOpenTasks,
} from '@/server/platform/approval/staffing';
import { recordType, type Change, type Context, type Row, type TenantContext } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { only } from '@/server/platform/database/rows';
import { recordRoutes } from '@/server/platform/endpoints/records';
import { answeringAt, needs, route, type Route } from '@/server/platform/http/route';
import { renameFoundation } from '@/server/platform/identity/new-tenant';
import { endAllSessions } from '@/server/platform/identity/sign-in';
import { stateAfter } from '@/server/platform/records/lifecycle';
import { conflict, forbidden } from '@/server/platform/refusal';
import { organizationUnits, users, userUnits } from '@/server/platform/schema/identity';
import { homeUnitId } from '@/server/platform/tenancy/tenants';
import { records, type Written } from '@/server/platform/writing/records';
import { partnerApplications } from './tables';

type UnitRow = Row<typeof organizationUnit>;

export const ADMITTED = (Object.keys(unitStatuses) as UnitStatus[]).filter((status) => isAdmitted({ status }));
const ARE_ADMITTED = inArray(organizationUnits.status, ADMITTED);

/** The latest application of each organisation. */
export async function applicationsOf(
  { tx }: TenantContext,
  unitIds: number[],
): Promise<(typeof partnerApplications.$inferSelect)[]> {
  const { organizationUnitId, id } = partnerApplications;
  return tx
    .selectDistinctOn([organizationUnitId])
    .from(partnerApplications)
    .where(isAnyOf(organizationUnitId, unitIds))
    .orderBy(organizationUnitId, desc(id));
}

/** The opinion with which an application was last refused or returned. */
export async function reasonFor(
  context: TenantContext,
  { id, auditPhase }: { id: string; auditPhase: AuditPhase },
): Promise<string | null> {
  if (auditPhase !== 'Rejected' && auditPhase !== 'Returned') return null;
  const links = await linksOf(context, partnerApplication, [id]);
  return links.findLast(({ log }) => log.kind === 'Reject' || log.kind === 'Back')?.opinion?.text ?? null;
}

async function expand(context: TenantContext, rows: UnitRow[]): Promise<Partial<UnitRow>[]> {
  const applications = await applicationsOf(
    context,
    rows.map(({ id }) => id),
  );
  const virtual: Partial<UnitRow>[] = [];
  for (const { id } of rows) {
    const latest = applications.find(({ organizationUnitId }) => organizationUnitId === id);
    virtual.push({ applicationId: latest?.id ?? null, refuseReason: latest ? await reasonFor(context, latest) : null });
  }
  return virtual;
}

function check({ caller }: Context, { before, values, changed, authority }: Change<typeof organizationUnit>): void {
  // An approval is the way to do what these refuse.
  if (authority === 'effect') return;
  const isPartner = values.organizationType === 'Partner';
  if (!isPartner && !caller.permissions.has(SYSTEM_PERMISSION))
    throw forbidden('基金会自己的机构资料，只有管理员可以添加和修改');
  if (!before) return;
  if (changed.has('organizationType')) throw conflict('机构的类型创建后不能修改');
  if (!isAdmitted(before)) throw conflict('这家机构的加入申请还没有通过，资料请在申请中修改');
  if (isPartner && [...changed].some((name) => name in bankFields))
    throw conflict('伙伴的银行账户需要经过审批才能变更', {
      label: '申请变更',
      url: `${organisationPages.bankChange.paths.create}?organizationUnitId=${before.id}`,
    });
  const locked = caller.isStaff
    ? undefined
    : [...changed].find((name) => !PARTNER_EDITABLE.some((editable) => editable === name));
  if (locked) throw forbidden(`${organizationUnit.fields[locked].label}需要由基金会修改`);
}

export const unitType = recordType(organizationUnit, organizationUnits, {
  complete: (_caller, { values }) => ({ logoImageUrl: values.logoId && fileUrl(values.logoId, 'small') }),
  check,
  async afterWrite(context, { id, before, values, changed }) {
    if (before && changed.has('displayName') && id === (await homeUnitId(context)))
      await renameFoundation(context, values.displayName);
  },
  async beforeDelete({ tx }, { id, displayName }) {
    const members = await tx
      .select({ name: users.fullName })
      .from(userUnits)
      .innerJoin(users, eq(users.id, userUnits.userId))
      .where(eq(userUnits.unitId, id))
      .limit(5);
    if (members.length > 0)
      throw conflict(
        `“${displayName}”还有成员（${members.map(({ name }) => name).join('、')}），不能删除。不再合作时可以暂停`,
      );
  },
  expand,
  // Someone who has only opened their invitation is no organisation yet, and applicants show when asked for.
  listed: (_caller, { status, isApply, inviteCode }) =>
    (status ?? isApply ?? inviteCode ?? null) === null
      ? ARE_ADMITTED
      : or(ARE_ADMITTED, eq(organizationUnits.isApply, true)),
  pickable: ARE_ADMITTED,
});

export async function moveUnit(
  context: Context,
  id: number,
  event: OrganisationEvent,
  more: Written<typeof organizationUnit> = {},
): Promise<Unit> {
  const unit = only(await context.tx.select().from(organizationUnits).where(eq(organizationUnits.id, id)));
  const status = stateAfter(organisationLife, unit, event, unit.displayName);
  return records(context, unitType, 'effect').update(id, { ...more, status });
}

/** An organisation in the caller's scope, for a command that has checked a permission of its own. */
export const findUnit = (context: Context, id: number, lock = false): Promise<UnitRow> =>
  records(context, unitType, 'command').find(id, lock);

export const inClear = ({ runtime }: TenantContext, stored: string | null): string | null =>
  stored && runtime.vault.decrypt(stored);

async function setSuspended(context: Context, id: number, isSuspended: boolean): Promise<Unit> {
  await lockStaffing(context);
  const unit = await findUnit(context, id, true);
  if (unit.organizationType !== 'Partner') throw conflict('只有伙伴机构可以暂停和恢复');
  const memberships = await context.tx.select().from(userUnits).where(eq(userUnits.unitId, id));
  const reported = [];
  for (const { userId } of memberships) reported.push(...(await abandonedBy(context, userId)));
  const moved = await moveUnit(context, id, isSuspended ? 'Suspend' : 'Resume');
  for (const { userId } of memberships) {
    if (isSuspended) await endAllSessions(context, userId);
    await reviewOpenTasks(context, userId);
    await reportReturnedRequests(context, userId, reported);
  }
  return moved;
}

/** The foundation's files about a partner are not the partner's to see. */
const forCaller = ({ caller }: Context, unit: Unit): Unit => (caller.isStaff ? unit : { ...unit, attachments: [] });

const calls = callsOf(organizationUnit);
const toEdit = permissionTo('Edit', organizationUnit);

const profileRoutes: Route[] = [
  route(calls.get, needs(organizationUnit.permission, PROFILE_PERMISSION), async (context, { id }) =>
    forCaller(context, await records(context, unitType, 'command').get(id)),
  ),
  route(calls.update, needs(toEdit, `${PROFILE_PERMISSION}.Edit`), async (context, { attachmentIds, ...input }) => {
    const values = { ...input, ...(context.caller.isStaff && { attachmentIds }), status: undefined };
    return forCaller(context, await records(context, unitType, 'command').update(input.id, values, input.version));
  }),
];

/** The standard calls also answer under their longer names. */
const LONG_NAMES = {
  Get: 'GetOrganizationUnit',
  GetAll: 'GetOrganizationUnits',
  Create: 'CreateOrganizationUnit',
  Update: 'UpdateOrganizationUnit',
  Delete: 'DeleteOrganizationUnit',
};

export const unitRoutes: Route[] = [
  ...profileRoutes,
  ...Object.entries(LONG_NAMES).flatMap(([short, long]) =>
    [...profileRoutes, ...recordRoutes(unitType)]
      .filter(({ call }) => call.path.endsWith(`/${short}`))
      .slice(0, 1)
      .map((original) => answeringAt(original, original.call.path.replace(/\w+$/, long))),
  ),
  route(unitCalls.setSuspended, needs(toEdit), (context, { id, isSuspended }) =>
    setSuspended(context, id, isSuspended),
  ),
];
