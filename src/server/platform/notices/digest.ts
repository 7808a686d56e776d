import { and, eq, inArray, isNull, lt, or, type SQL } from 'drizzle-orm';
import { DIGEST_TIME, noticeCalls, NOTICES_PATH } from '@/domain/notices/notice';
import { smtp } from '@/domain/services/smtp';
import { chinaDate } from '@/domain/values/dates';
import type { TenantContext } from '../context';
import { isAnyOf } from '../database/columns';
import { only } from '../database/rows';
import { route, type Route } from '../http/route';
import { defineJob, enqueueAll, recurringJob } from '../jobs/job';
import { accounts, users } from '../schema/identity';
import { notices } from '../schema/notices';
import { settingsOf } from '../services/settings';
import { MAIL_RETRIES, sendMail, type Mail } from './mail';
import { UNCONFIRMED } from './mail-failures';
import { asShownTo } from './withheld';

const MOST_NAMED = 50;

interface Digest {
  userId: number;
  date: string;
}

const dueOn = (date: string): Date => new Date(`${date}T${DIGEST_TIME}+08:00`);
const isWaitingOn = (date: string): SQL | undefined => and(notices.awaitsDigest, lt(notices.time, dueOn(date)));

/**
 * Written from the notices as they stand at each try, so it leaves out what has been read or erased since. They are
 * claimed first, and marked as unconfirmed, so that a crash cannot send them twice.
 */
async function claimDigest(context: TenantContext, { userId, date }: Digest): Promise<{ mail?: Mail; ids: string[] }> {
  const { tx, now } = context;
  // One that an outage has kept past its day leaves its notices to the next.
  if (date !== chinaDate(now)) return { ids: [] };
  const [reader] = await tx.select().from(users).where(eq(users.id, userId));
  const waiting = await tx
    .update(notices)
    .set({ awaitsDigest: false })
    .where(and(eq(notices.userId, userId), isWaitingOn(date)))
    .returning();
  const unread = waiting.filter(({ readAt }) => readAt === null).toSorted((a, b) => a.id.localeCompare(b.id));
  if (!reader?.isActive || !reader.emailAddress || unread.length === 0) return { ids: [] };
  const ids = unread.map(({ id }) => id);
  await tx.update(notices).set({ mailProblem: UNCONFIRMED }).where(isAnyOf(notices.id, ids));
  const more = unread.length > MOST_NAMED ? `这里列出最近的 ${MOST_NAMED} 条。` : '';
  const mail = {
    to: reader.emailAddress,
    title: `${date} 通知摘要：${unread.length} 条未读`,
    content: `您有 ${unread.length} 条通知还没有看。${more}`,
    items: await asShownTo(context, userId, unread.slice(-MOST_NAMED)),
    link: `${NOTICES_PATH}?box=unread`,
    linkLabel: '查看未读通知，或更改邮件设置',
  };
  return { mail, ids };
}

export const digestJob = defineJob<Digest>(
  'mail-digest',
  async (job, digest) => {
    const { mail, ids } = await job.transact((context) => claimDigest(context, digest));
    if (!mail) return;
    const failure = await sendMail(job, mail);
    const mayRetry = failure?.isLasting === false && !failure.isUncertain;
    await job.transact(async ({ tx }) => {
      const [reader] = await tx.select().from(accounts).where(eq(accounts.userId, digest.userId));
      await tx
        .update(notices)
        .set({ awaitsDigest: mayRetry && reader?.mailChoice !== 'Off', mailProblem: failure?.message ?? null })
        .where(isAnyOf(notices.id, ids));
    });
    if (mayRetry) throw new Error('The mail server did not take the digest');
  },
  { retries: MAIL_RETRIES },
);

/** A person's day is claimed with the job that sends it, so there is one however often, and wherever, this runs. */
export const queueDigests = recurringJob('queue-digests', 10, ({ transact }) =>
  transact(async (context) => {
    const [{ tx, now }, date] = [context, chinaDate(context.now)];
    if (now < dueOn(date)) return;
    const waiting = tx.select({ id: notices.userId }).from(notices).where(isWaitingOn(date));
    const isUnclaimed = or(isNull(accounts.digestDate), lt(accounts.digestDate, date));
    const claimed = await tx
      .update(accounts)
      .set({ digestDate: date })
      .where(and(inArray(accounts.userId, waiting), isUnclaimed))
      .returning({ userId: accounts.userId });
    await enqueueAll(
      context,
      digestJob,
      claimed.map(({ userId }) => ({ userId, date })),
    );
  }),
);

export const mailChoiceRoutes: Route[] = [
  route(noticeCalls.getMailChoice, 'signedIn', async (context) => {
    const own = await context.tx
      .select({ mailChoice: accounts.mailChoice, emailAddress: users.emailAddress })
      .from(accounts)
      .innerJoin(users, eq(users.id, accounts.userId))
      .where(eq(accounts.userId, context.caller.userId));
    return { ...only(own), isMailSetUp: (await settingsOf(context, smtp)) !== null };
  }),
  route(noticeCalls.setMailChoice, 'signedIn', async ({ tx, caller: { userId } }, { mailChoice }) => {
    await tx.update(accounts).set({ mailChoice }).where(eq(accounts.userId, userId));
    // Someone who turns to mail at once still gets one last digest, of what has not been mailed.
    if (mailChoice === 'Off')
      await tx
        .update(notices)
        .set({ awaitsDigest: false })
        .where(and(eq(notices.userId, userId), notices.awaitsDigest));
    return null;
  }),
];
