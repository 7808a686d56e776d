import { setTimeout as pause } from 'node:timers/promises';
import { eq } from 'drizzle-orm';
import { permissionTo } from '@/domain/identity/permissions';
import {
  applicationLink,
  hasExpired,
  INVITE_DAYS,
  inviteCalls,
  inviteLink,
  partnerInvite,
} from '@/domain/organisations/invite';
import { chinaDate } from '@/domain/values/dates';
import { recordType, type Context, type Row } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { needs, route, stagedRoute, type Route } from '@/server/platform/http/route';
import { oneTimePassword } from '@/server/platform/identity/passwords';
import { endAllSessions } from '@/server/platform/identity/sign-in';
import { defineJob, enqueue } from '@/server/platform/jobs/job';
import { mailTo } from '@/server/platform/notices/notify';
import { derivedRows } from '@/server/platform/records/derived-rows';
import { announceChange, recordHistory } from '@/server/platform/records/history';
import { findRow } from '@/server/platform/records/read';
import { conflict } from '@/server/platform/refusal';
import { applicantOf, applicantToken, closeApplicantAccount, foundationName } from './applications';
import { partnerInvites } from './tables';
import { applicationsOf } from './units';

const QUEUE_PATIENCE_MS = 10_000;

/** Mails those of the invites that have an address and can still be used. Returns how many. */
async function mailInvites(context: Context, ids: string[]): Promise<number> {
  const { tx, now } = context;
  const foundation = await foundationName(context);
  const sent: string[] = [];
  for (const invite of await tx.select().from(partnerInvites).where(isAnyOf(partnerInvites.id, ids))) {
    const { id, emailAddress, organizationName, inviteCode, expiryDate, content } = invite;
    if (!emailAddress || invite.hasUsed || hasExpired(invite, now)) continue;
    const values = {
      foundation,
      organization: organizationName,
      inviteCode,
      date: expiryDate ?? '',
      opinion: content ?? '',
    };
    if (!(await mailTo(context, 'PartnerInvite', emailAddress, { values, link: inviteLink(inviteCode) }))) break;
    sent.push(id);
  }
  await derivedRows(context, partnerInvites).set(isAnyOf(partnerInvites.id, sent), { sentDate: chinaDate(now) });
  return sent.length;
}

/** Withdrawing an invite also ends an application that was begun with it and never submitted. */
async function withdraw(
  context: Context,
  { id, hasUsed, organizationUnitId: unitId }: Row<typeof partnerInvite>,
): Promise<void> {
  if (hasUsed) throw conflict('这份邀请已经用于加入申请，需要留作凭据，不能删除');
  const userId = unitId === null ? undefined : await applicantOf(context, unitId);
  if (unitId === null || userId === undefined) return;
  if ((await applicationsOf(context, [unitId])).length > 0)
    throw conflict('这家机构在公开征集中获得了资助，要凭这份邀请加入，不能删除');
  await derivedRows(context, partnerInvites).set(eq(partnerInvites.id, id), { organizationUnitId: null });
  await closeApplicantAccount(context, unitId, userId);
}

export const inviteType = recordType(partnerInvite, partnerInvites, {
  complete: ({ tenantId }, { before, values }, now) => ({
    inviteCode: before?.inviteCode ?? `${tenantId}-${oneTimePassword().toUpperCase()}`,
    expiryDate: values.expiryDate ?? chinaDate(new Date(now.getTime() + INVITE_DAYS * 86_400_000)),
  }),
  validate: ({ emailAddress, mobile, organizationType }) => [
    ...(emailAddress || mobile ? [] : [{ field: 'emailAddress', message: '邮箱和手机至少要填一个' }]),
    ...(organizationType === 'Partner'
      ? []
      : [{ field: 'organizationType', message: '只能邀请伙伴机构。基金会的同事请在“用户”中添加' }]),
  ],
  check(_context, { before }) {
    if (before?.hasUsed) throw conflict('这份邀请已经用过，不能再修改');
  },
  async afterWrite(context, { id, changed }) {
    if (changed.has('emailAddress')) await mailInvites(context, [id]);
  },

  beforeDelete: withdraw,
});

/** It has nothing to do: that it was fetched, decrypted and completed is the test. */
export const echoJob = defineJob<null>('echo', ({ transact }) => transact(({ tx }) => tx.execute('select 1')), {
  retries: 0,
});

const toEdit = needs(permissionTo('Edit', partnerInvite));

export const inviteRoutes: Route[] = [
  route(inviteCalls.send, toEdit, async (context, { id }) => {
    const invite = await findRow(context, inviteType, id, true);
    if (invite.hasUsed || hasExpired(invite, context.now)) throw conflict('这份邀请已经用过或已过期');
    if (!invite.emailAddress) throw conflict('这份邀请没有邮箱，请复制链接发给对方');
    if ((await mailInvites(context, [id])) === 0)
      throw conflict('还没有设置邮件服务。可以先复制链接发给对方', { label: '外部服务', url: '/admin/services' });
    await announceChange(context, partnerInvite, 'dataUpdated', invite);
    return null;
  }),
  route(inviteCalls.reissueLink, toEdit, async (context, { id }) => {
    const { hasUsed, organizationUnitId } = await findRow(context, inviteType, id, true);
    const userId = hasUsed && organizationUnitId !== null ? await applicantOf(context, organizationUnitId) : undefined;
    if (userId === undefined)
      throw conflict(hasUsed ? '这家机构已经加入，请用账号登录' : '对方还没有提交申请，请使用邀请链接');
    await endAllSessions(context, userId);
    await recordHistory(context, partnerInvite, 'ReissueLink', [{ id }]);
    return { link: context.runtime.settings.publicUrl + applicationLink(await applicantToken(context, userId)) };
  }),
  stagedRoute(inviteCalls.testQueue, needs(partnerInvite.permission), async ({ runtime, transact }) => {
    const started = Date.now();
    const id = await transact((context) => enqueue(context, echoJob, null));
    const isDone = async (): Promise<boolean> =>
      (await runtime.queue.getJobById(echoJob.name, id))?.state === 'completed';
    while (!(await isDone()) && Date.now() - started < QUEUE_PATIENCE_MS) await pause(200);
    return { isHandled: await isDone(), milliseconds: Date.now() - started };
  }),
];
