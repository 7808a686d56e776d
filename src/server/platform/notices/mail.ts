import { eq } from 'drizzle-orm';
import { createTransport } from 'nodemailer';
import { SERVICES_PATH } from '@/domain/services/settings';
import { smtp } from '@/domain/services/smtp';
import { escapeHtml } from '@/domain/values/text';
import type { TenantContext } from '../context';
import { announceTo } from '../http/live-events';
import type { Route } from '../http/route';
import { defineJob, type JobRun } from '../jobs/job';
import { conflict, conflictOver } from '../refusal';
import { users } from '../schema/identity';
import { notices } from '../schema/notices';
import { SERVICE_TIMEOUT_MS } from '../services/ask';
import { connectTo, fenceOf } from '../services/network';
import { clearProblems, noteProblem } from '../services/problems';
import { settingsOf, settingsRoutes, type Account } from '../services/settings';
import { administratorIds } from '../tenancy/administrators';
import { foundationName } from '../tenancy/tenants';
import { copyOfNotice } from './copies';
import { postToInbox } from './inbox';
import { mailFailureOf, type MailFailure } from './mail-failures';
import { unlessSilent } from './mail-silence';

type Smtp = Account<typeof smtp.fields>;

export interface Mail {
  to: string;
  /** The address must not stand in what administrators are told, where an erasure would miss it. */
  isPrivate?: boolean;
  title: string;
  content: string;
  /** A path in the app. Someone with no account may get none. */
  link?: string;
  linkLabel?: string;
  file?: { filename: string; content: Buffer };
  /** The notices of a digest. */
  items?: { title: string; content: string; link: string }[];
  /** The notice that it copies, where its reader has an account. */
  noticeId?: string;
}

interface Letterhead {
  sender: string;
  publicUrl: string;
}

const letterheadOf = async (context: TenantContext): Promise<Letterhead> => ({
  sender: await foundationName(context),
  publicUrl: context.runtime.settings.publicUrl,
});

function bodyOf({ publicUrl }: Letterhead, mail: Mail): { text: string; html: string } {
  const { content, link, linkLabel = '在善录中打开', items = [] } = mail;
  const lines = (text: string): string => escapeHtml(text).replaceAll('\n', '<br>');
  const anchor = (path: string, label: string): string =>
    `<a href="${escapeHtml(publicUrl + path)}">${lines(label)}</a>`;
  return {
    text: [
      content,
      ...items.map((item) => `${item.title}\n${item.content}\n${publicUrl}${item.link}`),
      ...(link ? [publicUrl + link] : []),
    ].join('\n\n'),
    html: [
      lines(content),
      ...items.map((item) => `${anchor(item.link, item.title)}<br>${lines(item.content)}`),
      ...(link ? [anchor(link, linkLabel)] : []),
    ]
      .map((paragraph) => `<p>${paragraph}</p>`)
      .join(''),
  };
}

/** Undefined once the mail server has taken the message. */
async function deliver(account: Smtp, letterhead: Letterhead, mail: Mail): Promise<MailFailure | undefined> {
  const { host, port, security, userName, password, fence } = account;
  const { to, title } = mail;
  let isHandedOver = false;
  try {
    const connection = await connectTo(fence, host, port, SERVICE_TIMEOUT_MS);
    const transport = createTransport({
      host,
      port,
      connection,
      secure: security === 'Tls',
      requireTLS: security === 'StartTls',
      ignoreTLS: security === 'None',
      auth: userName ? { user: userName, pass: password ?? '' } : undefined,
      connectionTimeout: SERVICE_TIMEOUT_MS,
      greetingTimeout: SERVICE_TIMEOUT_MS,
      socketTimeout: 20_000,
    });
    transport.use('stream', ({ message }, done) => {
      message.processFunc((stream) => stream.once('end', () => (isHandedOver = true)));
      done();
    });
    await transport.sendMail({
      from: { name: letterhead.sender, address: account.from },
      to: { name: '', address: to },
      subject: title,
      attachments: mail.file && [mail.file],
      ...bodyOf(letterhead, mail),
    });
    return undefined;
  } catch (error) {
    return mailFailureOf(error, account, mail, isHandedOver);
  }
}

async function showOnNotice(context: TenantContext, noticeId: string, mailProblem: string | null): Promise<void> {
  const isThis = eq(notices.id, noticeId);
  const [notice] = await context.tx.select().from(notices).where(isThis);
  if (!notice || notice.mailProblem === mailProblem) return;
  await context.tx.update(notices).set({ mailProblem }).where(isThis);
  await announceTo(context, [notice.userId], { event: 'dataUpdated', service: 'Notice' });
}

async function noteOutcome(
  context: TenantContext,
  { to, noticeId }: Mail,
  failure?: MailFailure,
  isLastTry = true,
): Promise<void> {
  const problem = failure && failure.message + (failure.isLasting || isLastTry ? '' : '（一天之内会自动重试）');
  if (noticeId) await showOnNotice(context, noticeId, problem ?? null);
  if (!failure) return clearProblems(context, smtp, to);
  if (!(await noteProblem(context, smtp, failure))) return;
  const userIds = await administratorIds(context);
  await postToInbox(context, 'MailTrouble', { userIds, values: { cause: failure.message }, link: SERVICES_PATH });
}

/** Tries once, outside any transaction, and notes how it went. Undefined once the mail server has taken the message. */
export async function sendMail(job: JobRun, mail: Mail): Promise<MailFailure | undefined> {
  const { settings, letterhead } = await job.transact(async (context) => ({
    settings: await settingsOf(context, smtp),
    letterhead: await letterheadOf(context),
  }));
  if (!settings) return { message: '邮件的设置已被删除', isLasting: true };
  const failure = await unlessSilent(job.tenantId, settings, () =>
    deliver({ ...settings, fence: fenceOf(job) }, letterhead, mail),
  );
  await job.transact((context) => noteOutcome(context, mail, failure, job.isLastTry));
  return failure;
}

/** They span about a day, which outlasts most outages of a mail server. A lasting refusal gets none. */
export const MAIL_RETRIES = 12;

async function mailOfNotice(context: TenantContext, noticeId: string): Promise<Mail | undefined> {
  const copy = await copyOfNotice(context, noticeId);
  if (!copy?.emailAddress) return undefined;
  // The mail stays as it was sent, so it opens the list, where what joins the notice later stands too.
  return {
    to: copy.emailAddress,
    title: copy.title,
    content: copy.content,
    link: copy.pileLink ?? copy.link,
    noticeId,
  };
}

export const mailJob = defineJob<(Mail & { noticeId?: undefined }) | { noticeId: string }>(
  'mail',
  async (job, given) => {
    const mail =
      given.noticeId === undefined ? given : await job.transact((context) => mailOfNotice(context, given.noticeId));
    if (mail && (await sendMail(job, mail))?.isLasting === false)
      throw new Error('The mail server did not take the message');
  },
  { retries: MAIL_RETRIES },
);

const TEST_MAIL = { title: '善录测试邮件', content: '收到这封邮件，说明邮件已经设置好了。', link: SERVICES_PATH };

/** The test sends a real message, since a server judges the sender, and asks for a sign-in, only then. */
export const mailRoutes: Route[] = settingsRoutes(smtp, async (account, { transact }) => {
  const { own, letterhead } = await transact(async (context) => ({
    own: (await context.tx.select().from(users).where(eq(users.id, context.caller.userId)))[0]?.emailAddress,
    letterhead: await letterheadOf(context),
  }));
  const to = own ?? account.from;
  const mail = { ...TEST_MAIL, to };
  const failure = await deliver(account, letterhead, mail);
  if (!failure) return { note: `已向 ${to} 发出一封测试邮件，请查收。` };
  // Noted as passing, which sends no notice: the tester reads the cause in the reply.
  await transact((context) => noteOutcome(context, mail, { ...failure, isLasting: false }));
  throw failure.field ? conflictOver(failure.field, failure.message) : conflict(failure.message);
});
