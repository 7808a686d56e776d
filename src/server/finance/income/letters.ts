import { and, eq, isNull, lt, or, sql } from 'drizzle-orm';
import { SERVICES_PATH } from '@/domain/services/settings';
import { smtp } from '@/domain/services/smtp';
import { donors } from '@/server/finance/tables';
import type { Context, TenantContext } from '@/server/platform/context';
import { chunks } from '@/server/platform/database/rows';
import { announce } from '@/server/platform/http/live-events';
import { defineJob, enqueueAll, type Job, type JobRun } from '@/server/platform/jobs/job';
import { MAIL_RETRIES, sendMail, type Mail } from '@/server/platform/notices/mail';
import { conflict } from '@/server/platform/refusal';
import { settingsOf } from '@/server/platform/services/settings';
import { donorLetters } from './tables';

// E-mail to donors. A letter is written when it is sent, so it follows an erasure, a void or a new address.

type Letter<Subject> = Subject & { key: string };
type Written = Omit<Mail, 'to'> & { donorId: string | null };

/** Longer than a job's retries, after which a letter that is still unsent may be queued again. */
const GIVEN_UP_MS = 3 * 86_400_000;

async function addressOf({ tx, runtime }: TenantContext, donorId: string): Promise<string | undefined> {
  const [found] = await tx.select({ email: donors.email }).from(donors).where(eq(donors.id, donorId));
  return found?.email ? runtime.vault.decrypt(found.email) : undefined;
}

/** `write` gives nothing where there is no longer anything to send. `service` is told of the outcome. */
export function letterJob<Subject>(
  name: string,
  service: string,
  write: (job: JobRun, subject: Subject) => Promise<Written | undefined>,
): Job<Letter<Subject>> {
  async function run(job: JobRun, letter: Letter<Subject>): Promise<void> {
    const isUnsent = and(eq(donorLetters.key, letter.key), isNull(donorLetters.sentAt));
    if ((await job.transact(async ({ tx }) => tx.$count(donorLetters, isUnsent))) === 0) return;
    const mail = await write(job, letter);
    const donorId = mail?.donorId;
    const to = donorId && (await job.transact((context) => addressOf(context, donorId)));
    const failure = mail && to ? await sendMail(job, { ...mail, to }) : { isLasting: true };
    if (failure?.isLasting === false) throw new Error('The mail server did not take the message');
    await job.transact(async (context) => {
      await context.tx
        .update(donorLetters)
        .set(failure ? { hasFailed: true } : { sentAt: context.now })
        .where(isUnsent);
      await announce(context, { change: { event: 'dataUpdated', service }, unitId: null });
    });
  }
  return defineJob(name, run, { retries: MAIL_RETRIES });
}

/** Queues those that were never queued, or have failed. Returns how many. */
export async function queueLetters<Subject>(
  context: Context,
  job: Job<Letter<Subject>>,
  letters: Letter<Subject>[],
): Promise<number> {
  const { tx, now } = context;
  if (!(await settingsOf(context, smtp)))
    throw conflict('还没有设置邮件服务。可以下载或打印后另行发送', { label: '外部服务', url: SERVICES_PATH });
  const isGivenUp = or(donorLetters.hasFailed, lt(donorLetters.queuedAt, new Date(now.getTime() - GIVEN_UP_MS)));
  let queued = 0;
  for (const part of chunks(letters, 2000)) {
    const claimed = await tx
      .insert(donorLetters)
      .values(part.map(({ key }) => ({ key, queuedAt: now })))
      .onConflictDoUpdate({
        target: [donorLetters.tenantId, donorLetters.key],
        set: { queuedAt: now, hasFailed: false },
        setWhere: sql`${isNull(donorLetters.sentAt)} and ${isGivenUp}`,
      })
      .returning({ key: donorLetters.key });
    const keys = new Set(claimed.map(({ key }) => key));
    await enqueueAll(
      context,
      job,
      part.filter(({ key }) => keys.has(key)),
    );
    queued += keys.size;
  }
  return queued;
}
