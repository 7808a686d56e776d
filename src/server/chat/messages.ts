import { and, asc, eq, gt, isNotNull, isNull, lte, not, or, sql, type SQL } from 'drizzle-orm';
import type { TenantContext } from '@/server/platform/context';
import { isAnyOf, newId } from '@/server/platform/database/columns';
import { countAttempt } from '@/server/platform/identity/throttle';
import { defineJob, enqueue, type JobRun } from '@/server/platform/jobs/job';
import { Refusal } from '@/server/platform/refusal';
import { tasks } from '@/server/platform/schema/approval';
import { chatLinks, chatMessages } from '@/server/platform/schema/chat';
import { users } from '@/server/platform/schema/identity';
import { notices } from '@/server/platform/schema/notices';
import { countUse } from '@/server/platform/services/chat';
import { clearProblems } from '@/server/platform/services/problems';
import { appOf, noteFailure, type App } from './app';
import { cardOf, type Message } from './cards';
import { isFailure, unless, type Card } from './vendors/adapter';

// The job compares the open tasks with what has been sent, so it may run at any time, twice, or late.

const MINUTE_MS = 60_000;
/** Longer than a send with its renewal and its second try. */
const LEASE_MINUTES = 2;
/** WeCom drops, without a word, what goes past 30 a minute or 1,000 an hour to one person. */
const TO_ONE_PERSON = { attempts: 15, minutes: 1 };

export const inMinutes = ({ now }: TenantContext, minutes: number): Date =>
  new Date(now.getTime() + minutes * MINUTE_MS);

/** Wrong secrets get the server's address banned, and a refused message may still count against the quota. */
export const minutesAfter = (error: unknown, tries = 0): number =>
  isFailure(error, 'Recipient') ? 24 * 60 : isFailure(error, 'Setup') ? 60 : Math.min(2 ** tries, 30);

const isWaitingTask = and(eq(tasks.state, 'Open'), tasks.eligible);

const isWanted = ({
  key,
}: App): SQL => sql`exists (select from ${tasks} join ${chatLinks} on ${chatLinks.userId} = ${tasks.userId}
  where ${tasks.id} = ${chatMessages.taskId} and ${isWaitingTask}
  and ${chatLinks.app} = ${key} and ${chatLinks.memberId} = ${chatMessages.memberId})`;

const isNotice = isNotNull(chatMessages.noticeId);

/** A notice whose reader has since been deactivated or unlinked, or no longer wants it there. */
const isStrayNotice = ({
  key,
}: App): SQL => sql`(${isNotice} and not exists (select from ${notices} join ${users} on ${users.id} = ${notices.userId}
    join ${chatLinks} on ${chatLinks.userId} = ${users.id}
    where ${notices.id} = ${chatMessages.noticeId} and ${users.isActive} and ${chatLinks.getsNotices}
    and ${chatLinks.app} = ${key} and ${chatLinks.memberId} = ${chatMessages.memberId}))`;

const isOf = ({ key }: App): SQL => eq(chatMessages.app, key);

async function catchUp(context: TenantContext, app: App): Promise<void> {
  const { tx, now } = context;
  const isSent = and(isOf(app), eq(chatMessages.taskId, tasks.id), eq(chatMessages.memberId, chatLinks.memberId));
  const unsent = await tx
    .select({ taskId: tasks.id, memberId: chatLinks.memberId, staffId: chatLinks.staffId })
    .from(tasks)
    .innerJoin(chatLinks, and(eq(chatLinks.userId, tasks.userId), eq(chatLinks.app, app.key)))
    .where(and(isWaitingTask, sql`not exists (select from ${chatMessages} where ${isSent})`))
    .orderBy(asc(tasks.id))
    .limit(1000);
  const added = unsent.map((one) => Object.assign(one, { id: newId(), app: app.key, notBefore: now }));
  if (added.length > 0) await tx.insert(chatMessages).values(added).onConflictDoNothing();
  // One that was tried may have arrived, so it is sent again, to learn what to close.
  const isNeedless = and(
    isNotNull(chatMessages.taskId),
    eq(chatMessages.tries, 0),
    isNull(chatMessages.reference),
    not(isWanted(app)),
  );
  await tx.delete(chatMessages).where(or(not(isOf(app)), isNeedless, isStrayNotice(app)));
}

interface Claimed {
  message: Message;
  card: Card;
  isStillWanted: boolean;
}

async function claimNext(context: TenantContext, app: App, exceptIds: string[]): Promise<Claimed | undefined> {
  const { tx, now } = context;
  const { id, memberId, reference, notBefore, tries } = chatMessages;
  const isDue = and(isOf(app), lte(notBefore, now), or(isNull(reference), not(isWanted(app))));
  const [message] = await tx
    .select()
    .from(chatMessages)
    .where(and(isDue, not(isStrayNotice(app)), not(isAnyOf(memberId, exceptIds))))
    .orderBy(asc(id))
    .limit(1)
    .for('update', { skipLocked: true });
  if (!message) return undefined;
  const isIt = eq(id, message.id);
  await tx
    .update(chatMessages)
    .set({ notBefore: inMinutes(context, LEASE_MINUTES), tries: sql`${tries} + 1` })
    .where(isIt);
  const isStillWanted = (await tx.$count(chatMessages, and(isIt, isWanted(app)))) > 0;
  return { message, card: await cardOf(context, app, message), isStillWanted };
}

async function recipientOf(
  { tx }: TenantContext,
  app: App,
  { memberId: id }: Message,
): Promise<{ id: string; name: string }> {
  const [linked] = await tx
    .select({ name: users.fullName })
    .from(chatLinks)
    .innerJoin(users, eq(users.id, chatLinks.userId))
    .where(and(eq(chatLinks.app, app.key), eq(chatLinks.memberId, id)));
  return { id, name: linked?.name ?? '一位同事' };
}

/** Whether the vendor is fit to be sent more. */
async function deliver({ transact }: JobRun, app: App, { message, card, isStillWanted }: Claimed): Promise<boolean> {
  const isIt = eq(chatMessages.id, message.id);
  try {
    const reference =
      message.reference === null
        ? await app.api.send(message, card)
        : await app.api.close(message.reference, card).then(() => null, unless('Moot', 'Recipient'));
    await transact(async (context) => {
      const { tx, now } = context;
      if (message.taskId && reference)
        await tx.update(chatMessages).set({ reference, tries: 0, notBefore: now }).where(isIt);
      // WeCom names no message that it drops as a repeat.
      else if (reference === '' && isStillWanted)
        await tx.update(chatMessages).set({ reference: '', notBefore: now }).where(isIt);
      else await tx.delete(chatMessages).where(isIt);
      await countUse(context, app.vendor, 'Calls');
      await clearProblems(context, app.group, message.memberId);
    });
    return true;
  } catch (error) {
    await transact(async (context) => {
      const isHopeless =
        !isStillWanted && (isFailure(error, 'Recipient') || (isFailure(error, 'Unknown') && message.tries >= 10));
      const notBefore = inMinutes(context, minutesAfter(error, message.tries));
      await (isHopeless
        ? context.tx.delete(chatMessages).where(isIt)
        : context.tx.update(chatMessages).set({ notBefore }).where(isIt));
      await noteFailure(context, app.group, error, await recipientOf(context, app, message));
    });
    return isFailure(error, 'Recipient', 'Unknown');
  }
}

export async function isWithin(
  { runtime, tenantId }: JobRun,
  name: string,
  limit: typeof TO_ONE_PERSON,
): Promise<boolean> {
  return countAttempt(runtime, { ...limit, key: `chat:${tenantId}:${name}` }).then(
    () => true,
    (error: unknown) => (error instanceof Refusal ? false : Promise.reject(error)),
  );
}

export async function sendMessages(job: JobRun): Promise<void> {
  const app = await job.transact(appOf);
  // Tasks' rows stay, so that an app which is set again closes what it sent.
  if (!app)
    return job.transact(({ tx }) =>
      tx
        .delete(chatMessages)
        .where(isNotice)
        .then(() => undefined),
    );
  await job.transact((context) => catchUp(context, app));
  const full: string[] = [];
  for (let next; (next = await job.transact((context) => claimNext(context, app, full)));) {
    const { id, memberId, tries, reference } = next.message;
    if (reference !== null || (await isWithin(job, memberId, TO_ONE_PERSON))) {
      if (!(await deliver(job, app, next))) return;
      continue;
    }
    full.push(memberId);
    await job.transact(({ tx, now }) =>
      tx.update(chatMessages).set({ tries, notBefore: now }).where(eq(chatMessages.id, id)),
    );
  }
}

export const messagesJob = defineJob<null>('chat-messages', sendMessages, { retries: 0 });

/** For those who have asked to get their other notices this way. */
export async function queueNotices(context: TenantContext, noticeIds: string[]): Promise<void> {
  const { tx, now } = context;
  const wanted = await tx
    .select({ noticeId: notices.id, app: chatLinks.app, memberId: chatLinks.memberId, staffId: chatLinks.staffId })
    .from(notices)
    .innerJoin(chatLinks, and(eq(chatLinks.userId, notices.userId), chatLinks.getsNotices))
    .where(isAnyOf(notices.id, noticeIds));
  if (wanted.length === 0) return;
  await tx.insert(chatMessages).values(wanted.map((one) => Object.assign(one, { id: newId(), notBefore: now })));
  await enqueue(context, messagesJob, null);
}

/** After a restore: the original may have sent these. An open task's keeps its id, by which a vendor knows a repeat. */
export async function forgetUnsent({ tx }: TenantContext): Promise<void> {
  await tx.delete(chatMessages).where(isNotice);
  await tx.update(chatMessages).set({ tries: 0 }).where(isNull(chatMessages.reference));
}

/** Once the settings have been shown to work, nothing need wait out a failure. */
export async function sendWaitingNow(context: TenantContext): Promise<void> {
  const isPutOff = gt(chatMessages.notBefore, inMinutes(context, LEASE_MINUTES));
  await context.tx.update(chatMessages).set({ notBefore: context.now }).where(isPutOff);
  await enqueue(context, messagesJob, null);
}
