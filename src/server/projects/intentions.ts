import { and, eq, gte, ne } from 'drizzle-orm';
import { intention, projectInvite, startAuditWithValidData } from '@/domain/projects/intention';
import { proposals } from '@/domain/projects/proposal';
import { callsOf } from '@/domain/records/calls';
import { outOfOrder } from '@/domain/records/read-field';
import { chinaDate } from '@/domain/values/dates';
import { openCase } from '@/server/platform/approval/case';
import { startAudit } from '@/server/platform/approval/commands';
import { recordType } from '@/server/platform/context';
import { defineHook } from '@/server/platform/hook';
import { needs, route, type Route } from '@/server/platform/http/route';
import { getRecord } from '@/server/platform/records/get';
import { findRow, lookUp } from '@/server/platform/records/read';
import { conflict } from '@/server/platform/refusal';
import { briefOnOverdue } from './briefing';
import { briefOnCap, checkLetterAgainstInvite, projectInviteType } from './invites';
import { fillingIn, prefillRoute, type Prefill } from './prefill';
import { unitNamed } from './projects';
import { externalProposals, intentions, projectInvites } from './tables';

/** Calls fills it: the award that this letter carried is free again. */
export const dropAward = defineHook<string>();

const fromInvite: Prefill = async (context, { projectInviteId }) => {
  if (!projectInviteId) return {};
  const { displayName, organizationUnitId, projectSeriesId, year } = await findRow(
    context,
    projectInviteType,
    projectInviteId,
  );
  return { projectInviteId, displayName, organizationUnitId, projectSeriesId, year };
};

export const intentionType = recordType(intention, intentions, {
  resolve: fillingIn(fromInvite),
  complete: (caller) => (caller.isStaff ? {} : { organizationUnitId: caller.unit.id }),
  validate: (values) => outOfOrder(intention, values, 'startDate', 'endDate'),
  filters: { orgName: unitNamed(intentions.organizationUnitId) },
  brief: async (context, row) => [
    ...(await briefOnCap(context, { ...row, money: row.applyMoney })),
    await briefOnOverdue(context, row),
  ],
  async admit(context, rows) {
    for (const row of rows) await checkLetterAgainstInvite(context, row);
  },
  async undoEffect(context, rows) {
    for (const { id, awardedIn } of rows) {
      const [proposal] = await context.tx
        .select()
        .from(externalProposals)
        .where(and(eq(externalProposals.intentionId, id), ne(externalProposals.auditPhase, 'Voided')));
      if (proposal) throw conflict(`立项书 ${proposal.code} 是根据这份意向书写的，请先删除或作废它`);
      if (awardedIn) await dropAward(context, id);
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
