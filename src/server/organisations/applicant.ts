import { eq } from 'drizzle-orm';
import { attachmentCalls } from '@/domain/files/attachments';
import {
  accountFields,
  applicantCalls,
  type ApplicantInput,
  type Application,
  type OwnApplication,
} from '@/domain/organisations/application';
import { hasExpired, partnerInvite } from '@/domain/organisations/invite';
import { formCacheCalls } from '@/domain/records/drafts';
import { dictionaryCalls } from '@/domain/reference/dictionary';
import { divisionCalls, searchRegions } from '@/domain/reference/division';
import { editorCalls } from '@/domain/rich-text/calls';
import { foldWidth } from '@/domain/values/reading';
import type { Call } from '@/domain/wire/call';
import { phaseAccepts, possibleCommands } from '@/machines/approval/decide';
import { openCase, readCase, type Case } from '@/server/platform/approval/case';
import { audit, startAudit } from '@/server/platform/approval/commands';
import type { Context, TenantContext } from '@/server/platform/context';
import { only } from '@/server/platform/database/rows';
import { setFileCookie } from '@/server/platform/http/authenticate';
import { announce } from '@/server/platform/http/live-events';
import { openRoute, stagedRoute, type OpenRequest, type Route } from '@/server/platform/http/route';
import { refuseIfNameIsTaken } from '@/server/platform/identity/new-user';
import { hashPassword } from '@/server/platform/identity/passwords';
import { endAllSessions } from '@/server/platform/identity/sign-in';
import { countAttempt, forgive } from '@/server/platform/identity/throttle';
import { derivedRows } from '@/server/platform/records/derived-rows';
import { getRecord } from '@/server/platform/records/get';
import { findRow } from '@/server/platform/records/read';
import { conflict, forbidden, invalid, invalidField, Refusal } from '@/server/platform/refusal';
import { accounts, organizationUnits, tenants, users } from '@/server/platform/schema/identity';
import { inTenant } from '@/server/platform/tenancy/tenants';
import { randomToken } from '@/server/platform/vault';
import { blankOf, formOfHost } from '@/server/platform/writing/answers';
import { records } from '@/server/platform/writing/records';
import { applicantOf, applicantToken, applicationType, foundationName, openApplicantAccount } from './applications';
import { partnerInvites } from './tables';
import { applicationsOf, reasonFor } from './units';

type Invite = typeof partnerInvites.$inferSelect;
type Invitation = OwnApplication['invitation'];

/** All that an applicant's token opens: their application, and what its form needs. */
export const OPEN_TO_APPLICANTS: Call[] = [
  applicantCalls.getMyApplication,
  applicantCalls.apply,
  applicantCalls.reapply,
  attachmentCalls.uploadToTemp,
  attachmentCalls.download,
  editorCalls.getConfig,
  dictionaryCalls.getValues,
  searchRegions,
  ...Object.values(formCacheCalls),
  ...Object.values(divisionCalls).flatMap(({ get, getAllList }) => [get, getAllList]),
];

function refuseIfSpent(invite: Invite, now: Date): void {
  if (invite.hasUsed)
    throw conflict('这个邀请码已经用过了。要查看或修改申请，请打开提交后得到的申请链接；找不到时请联系基金会');
  if (hasExpired(invite, now)) throw conflict(`这个邀请码已于 ${invite.expiryDate} 过期，请联系基金会延长有效期`);
}

/** A code starts with its tenant. Every attempt counts until it proves to be a real code. */
async function findInvite({ runtime, input, http }: OpenRequest<{ inviteCode: string }>): Promise<Invite> {
  const code = foldWidth(input.inviteCode).replace(/\s/g, '').replace(/[—–]/g, '-').toUpperCase();
  const tenantId = Number(/^\d{1,9}(?=-)/.exec(code)?.[0] ?? 0);
  const limit = { key: `invite:${tenantId}:${http.request.ip}`, attempts: 10, minutes: 15 };
  await countAttempt(runtime, limit);
  const [found] = await inTenant(runtime, tenantId, ({ tx }) =>
    tx
      .select({ invite: partnerInvites })
      .from(partnerInvites)
      .innerJoin(tenants, eq(tenants.isActive, true))
      .where(eq(partnerInvites.inviteCode, code)),
  );
  if (!found) throw new Refusal(404, '邀请码不正确，请对照收到的邀请再输入一次');
  await forgive(runtime, limit.key, 'one');
  refuseIfSpent(found.invite, runtime.now());
  return found.invite;
}

const invitationOf = async (
  context: TenantContext,
  { organizationName, content, expiryDate }: Invite,
): Promise<Invitation> => ({
  foundationName: await foundationName(context),
  organizationName,
  content,
  expiryDate,
});

/** The first exchange makes the organisation and its applicant. A later one, from another device, ends the earlier token. */
export async function redeem(context: TenantContext, inviteId: string, passwordHash: string): Promise<string> {
  const { tx, now } = context;
  const invite = only(await tx.select().from(partnerInvites).where(eq(partnerInvites.id, inviteId)).for('update'));
  refuseIfSpent(invite, now);
  let userId = invite.organizationUnitId === null ? undefined : await applicantOf(context, invite.organizationUnitId);
  if (userId === undefined) {
    const opened = await openApplicantAccount(context, invite.organizationName, { passwordHash });
    await derivedRows(context, partnerInvites).set(eq(partnerInvites.id, inviteId), {
      organizationUnitId: opened.unitId,
    });
    await announce(context, { change: { event: 'dataUpdated', service: partnerInvite.service } });
    userId = opened.userId;
  }
  await endAllSessions(context, userId);
  return applicantToken(context, userId);
}

/** The invite by which the caller is applying, and their application if they have filed one. */
async function lockInvite(context: Context): Promise<{ invite: Invite; id?: string }> {
  const { tx, caller } = context;
  const [invite] = caller.isApplicant
    ? await tx.select().from(partnerInvites).where(eq(partnerInvites.organizationUnitId, caller.unit.id)).for('update')
    : [];
  if (!invite) throw forbidden('请通过邀请链接填写加入申请');
  const [latest] = await applicationsOf(context, [caller.unit.id]);
  return { invite, id: latest?.id };
}

async function ownApplication(context: Context): Promise<OwnApplication> {
  const { invite, id } = await lockInvite(context);
  if (!invite.hasUsed) refuseIfSpent(invite, context.now);
  const form = await formOfHost(context, 'PartnerApply');
  const known = {
    tenantId: context.tenantId,
    invitation: await invitationOf(context, invite),
    form: form ? blankOf(form) : null,
  };
  if (!id) return { ...known, application: null, account: null, reason: null, canSubmit: true };
  const { position, actor } = await readCase(context, applicationType, id);
  const { surname, name, userName } = only(
    await context.tx.select().from(users).where(eq(users.id, context.caller.userId)),
  );
  return {
    ...known,
    application: await getRecord(context, applicationType, id),
    account: invite.hasUsed ? { surname, name, userName } : null,
    reason: await reasonFor(context, { id, auditPhase: position.phase }),
    canSubmit: possibleCommands(position, actor).some((command) => command === 'StartAudit' || command === 'Continue'),
  };
}

/** Stores the first login. It is named before the submission, so that the log has the person's name. */
async function storeAccount(
  context: Context,
  input: ApplicantInput,
  passwordHash: string | undefined,
  isFirst: boolean,
): Promise<Context> {
  const { tx, caller } = context;
  const before = only(await tx.select().from(users).where(eq(users.id, caller.userId)));
  const given = Object.entries(accountFields).map(
    ([name, { label }]) => [name, label, input[name as keyof typeof accountFields]] as const,
  );
  const missing = isFirst ? given.filter(([, , value]) => !value) : [];
  if (missing.length > 0) throw invalid(missing.map(([field, label]) => ({ field, message: `${label}不能为空` })));
  const person = {
    surname: input.surname ?? before.surname,
    name: input.name ?? before.name,
    userName: foldWidth(input.userName ?? before.userName),
  };
  await refuseIfNameIsTaken(context, person, caller.userId);
  const fullName = person.surname + person.name;
  await derivedRows(context, users).set(eq(users.id, caller.userId), { ...person, fullName });
  if (passwordHash) await tx.update(accounts).set({ passwordHash }).where(eq(accounts.userId, caller.userId));
  return { ...context, caller: { ...caller, fullName } };
}

/** An engine's refusal may name the foundation's nodes and send the reader to its settings. */
async function sendForReview(context: Context, approval: Case): Promise<void> {
  try {
    await (phaseAccepts(approval.position.phase, 'Continue')
      ? audit(context, approval, { action: 'Continue' })
      : startAudit(context, approval));
  } catch (error) {
    throw error instanceof Refusal && error.extra.help
      ? conflict('基金会还没有安排好审批人，暂时不能提交。请联系基金会，已填的内容不会丢失')
      : error;
  }
}

export async function submitApplication(
  given: Context,
  input: ApplicantInput,
  passwordHash?: string,
): Promise<Application> {
  const { invite, id: earlierId } = await lockInvite(given);
  if (!invite.hasUsed) refuseIfSpent(invite, given.now);
  const context = await storeAccount(given, input, passwordHash, !invite.hasUsed);
  const earlier = earlierId ? await findRow(context, applicationType, earlierId) : undefined;
  const form = await formOfHost(context, 'PartnerApply');
  const answers = form
    ? { formId: form.id, formVersion: form.formVersion, values: (input.answers ?? earlier?.answers)?.values ?? {} }
    : undefined;
  const values = { ...input, answers, organizationUnitId: context.caller.unit.id };
  const { id, attachments = [] } = await (earlier
    ? records(context, applicationType).update(earlier.id, values)
    : records(context, applicationType).create(values));
  await sendForReview(context, await openCase(context, applicationType, id));
  if (attachments.length === 0) throw invalidField('attachmentIds', '请上传登记证书的照片或扫描件');
  // Only now, since more people may read an organisation than an invite.
  await derivedRows(context, organizationUnits).set(eq(organizationUnits.id, context.caller.unit.id), {
    inviteCode: invite.inviteCode,
  });
  await derivedRows(context, partnerInvites).set(eq(partnerInvites.id, invite.id), { hasUsed: true });
  await announce(context, { change: { event: 'dataUpdated', service: partnerInvite.service } });
  return getRecord(context, applicationType, id);
}

export const applicantRoutes: Route[] = [
  openRoute(applicantCalls.getInviteByCode, async (request) => {
    const invite = await findInvite(request);
    return inTenant(request.runtime, invite.tenantId, (context) => invitationOf(context, invite));
  }),
  openRoute(applicantCalls.redeemInvite, async (request) => {
    const { id, tenantId } = await findInvite(request);
    // Nobody knows this password; the applicant sets their own when they submit.
    const passwordHash = await hashPassword(randomToken());
    return { accessToken: await inTenant(request.runtime, tenantId, (context) => redeem(context, id, passwordHash)) };
  }),
  stagedRoute(applicantCalls.getMyApplication, 'signedIn', async ({ runtime, transact, caller, token, http }) => {
    const own = await transact(ownApplication);
    if (token) setFileCookie(runtime, http.reply, { token, unitId: caller.unit.id });
    return own;
  }),
  // The machine knows whether this is a first submission, a new one after a refusal, or a correction after a return.
  ...[applicantCalls.apply, applicantCalls.reapply].map((call) =>
    stagedRoute(call, 'signedIn', async ({ input, once }) => {
      const passwordHash = input.password ? await hashPassword(input.password) : undefined;
      return once((context) => submitApplication(context, input, passwordHash));
    }),
  ),
];
