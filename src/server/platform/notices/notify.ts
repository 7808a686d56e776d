import { and, desc, eq } from 'drizzle-orm';
import { fillIn, noticeKinds, type NoticeKindName, type NoticeValues } from '@/domain/notices/kinds';
import { PRESSING_NOTICES, sms } from '@/domain/services/sms';
import { smtp } from '@/domain/services/smtp';
import type { TenantContext } from '../context';
import { isAnyOf, newId } from '../database/columns';
import { announce } from '../http/live-events';
import { users } from '../identity/tables';
import { enqueue } from '../jobs/job';
import { settingsOf } from '../services/settings';
import { mailJob } from './mail';
import { smsJob } from './sms';
import { notices, noticeTemplates } from './tables';

interface Message<Kind extends NoticeKindName> {
  values: NoticeValues<Kind>;
  /** A path in the app. */
  link: string;
}

async function compose<Kind extends NoticeKindName>(
  { tx }: TenantContext,
  kind: Kind,
  values: NoticeValues<Kind>,
): Promise<{ title: string; content: string }> {
  const [own] = await tx
    .select()
    .from(noticeTemplates)
    .where(eq(noticeTemplates.notifyTemplateType, kind))
    .orderBy(desc(noticeTemplates.id))
    .limit(1);
  const { title, content } = own ?? noticeKinds[kind];
  return { title: fillIn(kind, title, values).replace(/\s+/g, ' '), content: fillIn(kind, content, values) };
}

/** Tells people in the app, and by e-mail and text message where those are set up. All commit with the caller's transaction. */
export async function notify<Kind extends NoticeKindName>(
  context: TenantContext,
  kind: Kind,
  { userIds, values, link }: Message<Kind> & { userIds: number[] },
): Promise<void> {
  const { tx, now } = context;
  const people = await tx
    .select({ id: users.id, to: users.emailAddress, phone: users.phoneNumber })
    .from(users)
    .where(and(isAnyOf(users.id, userIds), eq(users.isActive, true)));
  if (people.length === 0) return;

  const text = { ...(await compose(context, kind, values)), link };
  const readers = people.map((person) => ({ ...person, noticeId: newId() }));
  await tx
    .insert(notices)
    .values(readers.map(({ id, noticeId }) => ({ ...text, id: noticeId, userId: id, kind, time: now })));
  const sendsMail = people.some(({ to }) => to) && (await settingsOf(context, smtp)) !== null;
  const reach = people.some(({ phone }) => phone) ? (await settingsOf(context, sms))?.reach : undefined;
  const sendsTexts = reach === 'All' || (reach === 'Pressing' && PRESSING_NOTICES.includes(kind));
  for (const { id, to, phone, noticeId } of readers) {
    await announce(context, { change: { event: 'dataCreated', service: 'Notice' }, onlyUserId: id });
    if (sendsMail && to) await enqueue(context, mailJob, { ...text, to });
    if (sendsTexts && phone) await enqueue(context, smsJob, { noticeId, to: phone });
  }
}

/** For someone without an account. False if e-mail is not set up. */
export async function mailTo<Kind extends NoticeKindName>(
  context: TenantContext,
  kind: Kind,
  to: string,
  { values, link }: Message<Kind>,
): Promise<boolean> {
  if (!(await settingsOf(context, smtp))) return false;
  await enqueue(context, mailJob, { ...(await compose(context, kind, values)), link, to });
  return true;
}
