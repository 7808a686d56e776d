import { and, eq, gte, ne } from 'drizzle-orm';
import { intention, projectInvite, startAuditWithValidData } from '@/domain/projects/intention';
import { proposals } from '@/domain/projects/proposal';
import { callsOf } from '@/domain/records/calls';
import { outOfOrder } from '@/domain/records/read-field';
import { chinaDate } from '@/domain/values/dates';
import { formatYuan, toYuan } from '@/domain/values/money';
import { openCase } from '@/server/platform/approval/case';
import { startAudit } from '@/server/platform/approval/commands';
import { recordType, type Context, type Row } from '@/server/platform/context';
import { needs, route, type Route } from '@/server/platform/http/route';
import { organizationUnits } from '@/server/platform/identity/tables';
import { notify } from '@/server/platform/notices/notify';
import { getRecord } from '@/server/platform/records/get';
import { findRow, lookUp } from '@/server/platform/records/read';
import { conflict, invalidField } from '@/server/platform/refusal';
import { fillingIn, prefillRoute, type Prefill } from './prefill';
import { membersOf, unitNamed } from './projects';
import { externalProposals, intentions, projectInvites } from './tables';

export async function refuseUnlessActivePartner({ tx }: Context, unitId: number | null): Promise<void> {
  const [unit] = await tx
    .select()
    .from(organizationUnits)
    .where(eq(organizationUnits.id, unitId ?? 0));
  if (unit?.organizationType !== 'Partner') throw invalidField('organizationUnitId', '外部项目须由伙伴机构执行');
  if (unit.status !== 'Active') throw conflict(`${unit.displayName}还没有通过加入申请，或已暂停合作`);
}

export const projectInviteType = recordType(projectInvite, projectInvites, {
  filters: { orgName: unitNamed(projectInvites.organizationUnitId) },
  async check(context, { values, changed }) {
    if (!values.isInternal && changed.has('organizationUnitId'))
      await refuseUnlessActivePartner(context, values.organizationUnitId);
  },
  async afterWrite(context, { id, values, changed }) {
    if (!changed.has('organizationUnitId')) return;
    const userIds = await membersOf(context, values.organizationUnitId);
    await notify(context, 'ProjectInvited', {
      userIds,
      values: { title: values.displayName, date: values.deadline },
      link: `/project/projectInvite/detail/${id}`,
    });
  },
});

const fromInvite: Prefill = async (context, { projectInviteId }) => {
  if (!projectInviteId) return {};
  const { displayName, organizationUnitId, projectSeriesId, year } = await findRow(
    context,
    projectInviteType,
    projectInviteId,
  );
  return { projectInviteId, displayName, organizationUnitId, projectSeriesId, year };
};

async function checkAgainstInvite(context: Context, row: Row<typeof intention>): Promise<void> {
  await refuseUnlessActivePartner(context, row.organizationUnitId);
  const [invite] = row.projectInviteId
    ? await context.tx.select().from(projectInvites).where(eq(projectInvites.id, row.projectInviteId))
    : [];
  if (!invite) return;
  const named = `邀请“${invite.displayName}”`;
  if (invite.isInternal || invite.organizationUnitId !== row.organizationUnitId)
    throw conflict(`${named}不是发给这个机构的外部项目邀请`);
  // One that was sent in time may still be corrected afterwards.
  if (row.auditPhase !== 'Returned' && invite.deadline < chinaDate(context.now))
    throw conflict(`${named}已于 ${invite.deadline} 截止`);
  if (invite.maxMoney !== null && (row.applyMoney ?? 0) > invite.maxMoney)
    throw invalidField('applyMoney', `申请金额超过了${named}的资助上限 ${formatYuan(toYuan(invite.maxMoney))}`);
}

export const intentionType = recordType(intention, intentions, {
  resolve: fillingIn(fromInvite),
  complete: (caller) => (caller.isStaff ? {} : { organizationUnitId: caller.unit.id }),
  validate: (values) => outOfOrder(intention, values, 'startDate', 'endDate'),
  filters: { orgName: unitNamed(intentions.organizationUnitId) },
  async admit(context, rows) {
    for (const row of rows) await checkAgainstInvite(context, row);
  },
  async undoEffect({ tx }, rows) {
    for (const { id } of rows) {
      const [proposal] = await tx
        .select()
        .from(externalProposals)
        .where(and(eq(externalProposals.intentionId, id), ne(externalProposals.auditPhase, 'Voided')));
      if (proposal) throw conflict(`立项书 ${proposal.code} 是根据这份意向书写的，请先删除或作废它`);
    }
  },
});

export const intentionRoutes: Route[] = [
  prefillRoute(intention, fromInvite),
  route(startAuditWithValidData, 'signedIn', async (context, { id }) => {
    await startAudit(context, await openCase(context, intentionType, id));
    return getRecord(context, intentionType, id);
  }),
  route(callsOf(projectInvite).lookup, needs(projectInvite.permission), async (context, query) => {
    const pickable = and(eq(projectInvites.isInternal, false), gte(projectInvites.deadline, chinaDate(context.now)));
    return { items: await lookUp(context, { ...projectInviteType, rules: { pickable } }, query) };
  }),
  route(callsOf(intention).lookup, needs(proposals.External.record.permission), async (context, query) => ({
    items: await lookUp(context, { ...intentionType, rules: { pickable: eq(intentions.isApproved, true) } }, query),
  })),
];
