import { and, eq, isNotNull, isNull, lt, not, or, sql, type SQL } from 'drizzle-orm';
import { SERVICES_PATH } from '@/domain/services/settings';
import { smtp } from '@/domain/services/smtp';
import { chinaDate } from '@/domain/values/dates';
import { donors } from '@/server/finance/tables';
import type { TenantContext } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { chunks } from '@/server/platform/database/rows';
import { announce } from '@/server/platform/http/live-events';
import { defineJob, enqueueAll, type Job, type JobRun } from '@/server/platform/jobs/job';
import { MAIL_RETRIES, sendMail, type Mail } from '@/server/platform/notices/mail';
import { conflict } from '@/server/platform/refusal';
import { settingsOf } from '@/server/platform/services/settings';
import { donorLetters } from './tables';

// E-mail to donors. A letter is written when it is sent, so it follows an erasure or a void.

type Letter<Subject> = Subject & { key: string };
type Written = Omit<Mail, 'to'> & { donorId: string | null };

/** Longer than a job's retries, after which a letter that is still unsent may be queued again. */
const GIVEN_UP_MS = 3 * 86_400_000;
/** Longer than one try takes. */
const UNDER_WAY_MS = 5 * 60_000;

/** The server died, or the mail server fell silent, after the letter was handed over. Only a person sends it again. */
const isUncertain = (now: Date): SQL =>
  sql`(${donorLetters.hasFailed} and ${isNotNull(donorLetters.sentAt)} and ${lt(donorLetters.sentAt, new Date(now.getTime() - UNDER_WAY_MS))})`;

/** No try is to come, and nothing says that it went out. */
export const isGivenUp = (now: Date): SQL =>
  sql`(${or(donorLetters.hasFailed, and(isNull(donorLetters.sentAt), lt(donorLetters.queuedAt, new Date(now.getTime() - GIVEN_UP_MS))))})`;

const IS_WAITING = and(isNull(donorLetters.sentAt), not(donorLetters.hasFailed));

/** For a restore: a letter that was waiting at the backup may have gone out since. */
export async function doubtWaitingLetters({ tx }: TenantContext): Promise<void> {
  await tx.update(donorLetters).set({ sentAt: donorLetters.queuedAt, hasFailed: true }).where(IS_WAITING);
}

/** What became of each letter that was ever queued, in words, by its key. */
export async function deliveriesOf({ tx, now }: TenantContext, keys: string[]): Promise<Map<string, string>> {
  const found = await tx
    .select({
      letter: donorLetters,
      isInDoubt: sql<boolean>`${isUncertain(now)}`,
      isOver: sql<boolean>`${isGivenUp(now)}`,
    })
    .from(donorLetters)
    .where(isAnyOf(donorLetters.key, keys));
  return new Map(
    found.map(({ letter: { key, sentAt, hasFailed }, isInDoubt, isOver }) => {
      if (isInDoubt) return [key, '不确定是否发出'];
      if (sentAt) return [key, hasFailed ? '正在发送' : `${chinaDate(sentAt)} 已发送`];
      return [key, isOver ? '没有发出' : '正在发送'];
    }),
  );
}

async function addressOf({ tx, runtime }: TenantContext, donorId: string): Promise<string | undefined> {
  const [found] = await tx.select({ email: donors.email }).from(donors).where(eq(donors.id, donorId));
  return found?.email ? runtime.vault.decrypt(found.email) : undefined;
}

/** `write` gives nothing where there is no longer anything to send. `service` is told of the outcome. */
export function letterJob<Subject>(
  name: string,
  service: string,
  write: (job: JobRun, letter: Letter<Subject>) => Promise<Written | undefined>,
): Job<Letter<Subject>> {
  async function run(job: JobRun, letter: Letter<Subject>): Promise<void> {
    const isThis = eq(donorLetters.key, letter.key);
    const isWaiting = and(isThis, IS_WAITING);
    if ((await job.transact(async ({ tx }) => tx.$count(donorLetters, isWaiting))) === 0) return;
    // A letter that cannot be written even at the last try must still end as not sent.
    const mail = await write(job, letter).catch((error: unknown) =>
      job.isLastTry ? undefined : Promise.reject(error),
    );
    const { to, isClaimed } = await job.transact(async (context) => {
      const address = mail?.donorId ? await addressOf(context, mail.donorId) : undefined;
      const claim = context.tx.update(donorLetters).set({ sentAt: context.now, hasFailed: true });
      return { to: address, isClaimed: (await claim.where(isWaiting).returning()).length > 0 };
    });
    if (!isClaimed) return;
    const failure =
      mail && to ? await sendMail(job, { ...mail, to, isPrivate: true }) : { isLasting: true, isUncertain: false };
    if (failure?.isUncertain) return;
    await job.transact(async (context) => {
      const outcome = failure ? { sentAt: null, hasFailed: failure.isLasting || job.isLastTry } : { hasFailed: false };
      await context.tx.update(donorLetters).set(outcome).where(isThis);
      await announce(context, { change: { event: 'dataUpdated', service }, unitId: null });
    });
    if (failure?.isLasting === false) throw new Error('The mail server did not take the message');
  }
  return defineJob(name, run, { retries: MAIL_RETRIES });
}

/** Queues those that were never queued or have failed, and on request those that may have gone out. */
export async function queueLetters<Subject>(
  context: TenantContext,
  job: Job<Letter<Subject>>,
  letters: Letter<Subject>[],
  repeatsUncertain = false,
): Promise<Record<'queuedCount' | 'uncertainCount' | 'sentBeforeCount', number>> {
  const { tx, now } = context;
  if (!(await settingsOf(context, smtp)))
    throw conflict('还没有设置邮件服务。可以下载或打印后另行发送', { label: '外部服务', url: SERVICES_PATH });
  const isDue = sql`${or(and(isNull(donorLetters.sentAt), isGivenUp(now)), repeatsUncertain ? isUncertain(now) : undefined)}`;
  const counts = { queuedCount: 0, uncertainCount: 0 };
  for (const part of chunks(letters, 2000)) {
    const claimed = await tx
      .insert(donorLetters)
      .values(part.map(({ key }) => ({ key, queuedAt: now })))
      .onConflictDoUpdate({
        target: [donorLetters.tenantId, donorLetters.key],
        set: { queuedAt: now, sentAt: null, hasFailed: false },
        setWhere: isDue,
      })
      .returning({ key: donorLetters.key });
    const keys = new Set(claimed.map(({ key }) => key));
    await enqueueAll(
      context,
      job,
      part.filter(({ key }) => keys.has(key)),
    );
    counts.queuedCount += keys.size;
    const isInPart = isAnyOf(
      donorLetters.key,
      part.map(({ key }) => key),
    );
    counts.uncertainCount += await tx.$count(donorLetters, and(isInPart, isUncertain(now)));
  }
  return { ...counts, sentBeforeCount: letters.length - counts.queuedCount - counts.uncertainCount };
}
