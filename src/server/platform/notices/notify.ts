import type { NoticeKindName } from '@/domain/notices/kinds';
import { PRESSING_NOTICES, sms } from '@/domain/services/sms';
import { smtp } from '@/domain/services/smtp';
import type { TenantContext } from '../context';
import { enqueue } from '../jobs/job';
import { settingsOf } from '../services/settings';
import { compose, postToInbox, type Addressed, type Message } from './inbox';
import { mailJob } from './mail';
import { smsJob } from './sms';

/** Tells people in the app, and by e-mail and text message where those are set up. All commit with the caller's transaction. */
export async function notify<Kind extends NoticeKindName>(
  context: TenantContext,
  kind: Kind,
  message: Addressed<Kind>,
): Promise<void> {
  const readers = await postToInbox(context, kind, message);
  const sendsMail = readers.some(({ to }) => to) && (await settingsOf(context, smtp)) !== null;
  const reach = readers.some(({ phone }) => phone) ? (await settingsOf(context, sms))?.reach : undefined;
  const sendsTexts = reach === 'All' || (reach === 'Pressing' && PRESSING_NOTICES.includes(kind));
  for (const { to, phone, noticeId, text } of readers) {
    if (sendsMail && to) await enqueue(context, mailJob, { ...text, to, noticeId });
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
