import { and, eq, inArray, ne } from 'drizzle-orm';
import { applicantFields, callApplication } from '@/domain/calls/application';
import type { callDecision } from '@/domain/calls/decision';
import { partnerApplication } from '@/domain/organisations/application';
import { partnerInvite } from '@/domain/organisations/invite';
import { addDays, chinaDate } from '@/domain/values/dates';
import { formatFen } from '@/domain/values/money';
import { applicationLife } from '@/machines/call/application';
import { applicantOf, applicationType as joinType } from '@/server/organisations/applications';
import { inviteType } from '@/server/organisations/invites';
import { partnerApplications, partnerInvites } from '@/server/organisations/tables';
import { ADMITTED, applicationsOf } from '@/server/organisations/units';
import { approveUnder, type Covering } from '@/server/platform/approval/by-effect';
import type { Context, Row } from '@/server/platform/context';
import { only } from '@/server/platform/database/rows';
import { copyOf } from '@/server/platform/files/embedded';
import { eraseDeleted } from '@/server/platform/privacy/erase';
import { listedAttachments } from '@/server/platform/records/attachments';
import { derivedRows } from '@/server/platform/records/derived-rows';
import { announceChange } from '@/server/platform/records/history';
import { organizationUnits } from '@/server/platform/schema/identity';
import { callersOf } from '@/server/platform/tenancy/caller';
import { records } from '@/server/platform/writing/records';
import { intentionType } from '@/server/projects/intentions';
import { intentions } from '@/server/projects/tables';
import { callApplicationType, guestOf, tell, type Application } from './applications';
import { announceCall, lockCall, type StoredCall } from './standing';
import { callApplications } from './tables';

// A winner carries on as an invited partner would, with what it sent already filled in.

const DAYS_TO_JOIN = 90;

/** The organisation that has this credit code already: a partner, or one that is on its way in. */
async function knownUnitOf({ tx }: Context, creditCode: string): Promise<number | undefined> {
  const [partner] = await tx
    .select({ id: organizationUnits.id })
    .from(organizationUnits)
    .where(and(eq(organizationUnits.creditCode, creditCode), inArray(organizationUnits.status, ADMITTED)));
  const { organizationUnitId: id, auditPhase } = partnerApplications;
  const isOnItsWay = inArray(auditPhase, ['Draft', 'Reviewing', 'Blocked', 'Returned']);
  const [joining] = await tx
    .select({ id })
    .from(partnerApplications)
    .where(and(eq(partnerApplications.creditCode, creditCode), isOnItsWay));
  return partner?.id ?? joining?.id ?? undefined;
}

/** An invitation, and under it the join application as a draft. It lacks only a bank account and a login. */
async function inviteToJoin(context: Context, call: StoredCall, row: Application, guestId: number): Promise<void> {
  const organizationUnitId = row.ownerUnitId;
  await records(context, inviteType, 'effect').create({
    organizationName: row.displayName,
    mobile: row.contactMobilePhone,
    content: `贵机构在“${call.displayName}”中获得资助，请完成加入申请。`,
    expiryDate: addDays(chinaDate(context.now), DAYS_TO_JOIN),
    organizationUnitId,
  });
  const asGuest = { ...context, caller: only(await callersOf(context, [guestId])) };
  const attachmentIds: string[] = [];
  for (const file of await listedAttachments(context, callApplication, row.id))
    attachmentIds.push((await copyOf(context, file)).id);
  const profile = Object.fromEntries(Object.entries(row).filter(([name]) => name in applicantFields));
  await records(asGuest, joinType).create({ ...profile, organizationUnitId, attachmentIds });
}

export async function giveAward(
  context: Context,
  call: StoredCall,
  row: Application,
  money: number,
  decision: Covering & { row: Row<typeof callDecision> },
): Promise<void> {
  const guestId = await guestOf(context, row);
  const knownId = guestId === undefined ? row.ownerUnitId : await knownUnitOf(context, row.creditCode ?? '');
  if (guestId !== undefined && knownId === undefined) await inviteToJoin(context, call, row, guestId);

  const letters = records(context, intentionType, 'effect');
  const { startDate, endDate, background, goal, targetGroup, contactName, contactMobilePhone } = row;
  const { id: intentionId } = await letters.create({
    displayName: row.projectName,
    organizationUnitId: knownId ?? row.ownerUnitId,
    projectSeriesId: call.projectSeriesId,
    year: call.year,
    awardedIn: call.displayName,
    applyMoney: money,
    startDate,
    endDate,
    background,
    goal,
    targetGroup,
    contactName,
    contactMobilePhone,
  });
  await approveUnder(context, intentionType, [await letters.find(intentionId, true)], decision);

  const applications = records(context, callApplicationType, 'effect');
  const awarded = await applications.send(applicationLife, row, 'Award', { awardMoney: money, intentionId });
  const next = knownId === undefined ? '请完成加入申请，再填写立项书。' : '请登录后根据意向书填写立项书。';
  await tell(context, call, awarded, `获得资助 ${formatFen(money)}。${next}`);
}

/** An organisation that has no award left and has not asked to join yet loses its invitation, as any loser has none. */
async function withdrawInvitation(context: Context, intentionId: string): Promise<void> {
  const { tx } = context;
  const { id, organizationUnitId, isApproved } = intentions;
  const unitId = only(await tx.select().from(intentions).where(eq(id, intentionId))).organizationUnitId ?? 0;
  const [invite] = await tx
    .select()
    .from(partnerInvites)
    .where(and(eq(partnerInvites.organizationUnitId, unitId), eq(partnerInvites.hasUsed, false)))
    .for('update');
  if (!invite || (await applicantOf(context, unitId)) === undefined) return;
  if ((await tx.$count(intentions, and(eq(organizationUnitId, unitId), eq(isApproved, true), ne(id, intentionId)))) > 0)
    return;
  for (const draft of await applicationsOf(context, [unitId])) {
    await records(context, joinType, 'effect').delete(draft.id);
    await eraseDeleted(context, partnerApplication, draft);
  }
  // Deleting it as staff do would also close the account, by which the applicant reads that the award is gone.
  await derivedRows(context, partnerInvites).remove(eq(partnerInvites.id, invite.id));
  await eraseDeleted(context, partnerInvite, invite);
  await announceChange(context, partnerInvite, 'dataDeleted', invite);
}

/** When an award's letter of intent is voided. Its money is free for a later decision. */
export async function dropAwardOf(context: Context, intentionId: string): Promise<void> {
  const isIt = eq(callApplications.intentionId, intentionId);
  const row = only(await context.tx.select().from(callApplications).where(isIt));
  const call = await lockCall(context, row.openCallId);
  await records(context, callApplicationType, 'effect').send(applicationLife, row, 'Drop');
  await withdrawInvitation(context, intentionId);
  await announceCall(context);
  await tell(context, call, row, '所获的资助已经取消。如有疑问，请联系基金会。');
}
