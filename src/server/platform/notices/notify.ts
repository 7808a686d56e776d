import type { NoticeKindName } from '@/domain/notices/kinds';
import { PRESSING_NOTICES, sms } from '@/domain/services/sms';
import { smtp } from '@/domain/services/smtp';
import type { TenantContext } from '../context';
import { enqueue, enqueueAll } from '../jobs/job';
import { noticesPosted } from '../services/chat';
import { settingsOf } from '../services/settings';
import { compose, postToInbox, type Addressed, type Message } from './inbox';
import { mailJob } from './mail';
import { smsJob } from './sms';

/** Tells people in the app, and by text message and e-mail as those are set up and chosen. All commit with the caller's transaction. */
export async function notify<Kind extends NoticeKindName>(
  context: TenantContext,
  kind: Kind,
  message: Addressed<Kind>,
): Promise<void> {
  const readers = await postToInbox(context, kind, message, { isMailed: true });
  const mails = readers.flatMap(({ to, mailChoice, noticeId }) =>
    to && mailChoice === 'AtOnce' ? [{ noticeId }] : [],
  );
  if (mails.length > 0 && (await settingsOf(context, smtp))) await enqueueAll(context, mailJob, mails);

  // A task has a message of its own there, which is closed with it.
  if (kind !== 'TaskAssigned' && readers.length > 0)
    await noticesPosted(
      context,
      readers.map(({ noticeId }) => noticeId),
    );

  const texts = readers.flatMap(({ phone, noticeId }) => (phone ? [{ noticeId }] : []));
  const reach = texts.length > 0 ? (await settingsOf(context, sms))?.reach : undefined;
  if (reach === 'All' || (reach === 'Pressing' && PRESSING_NOTICES.includes(kind)))
    await enqueueAll(context, smsJob, texts);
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
