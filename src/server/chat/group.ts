import { and, asc, count, desc, eq, isNull, lt, lte, ne, sql } from 'drizzle-orm';
import { INBOX_PATH } from '@/domain/approval/links';
import { matterTypes } from '@/domain/catalog/areas';
import { GROUP_DIGEST_TIME, groupEvents, groupRobot, type GroupEvent } from '@/domain/chat/apps';
import { chinaDate } from '@/domain/values/dates';
import type { TenantContext } from '@/server/platform/context';
import { isAnyOf, newId } from '@/server/platform/database/columns';
import type { Route } from '@/server/platform/http/route';
import { defineJob, enqueue, type JobRun } from '@/server/platform/jobs/job';
import { tasks, type Run } from '@/server/platform/schema/approval';
import { groupLines } from '@/server/platform/schema/chat';
import { users } from '@/server/platform/schema/identity';
import { countUse } from '@/server/platform/services/chat';
import { fenceOf } from '@/server/platform/services/network';
import { clearProblems } from '@/server/platform/services/problems';
import { settingsOf, settingsRoutes } from '@/server/platform/services/settings';
import { ADAPTERS, noteFailure } from './app';
import { inMinutes, isWithin, minutesAfter } from './messages';

// A group may hold anybody, so its lines have no record's title: that is often a donor's or a beneficiary's name.

/** Each robot's keyword can be set to this. */
const TITLE = '善录 · 审批';
/** The strictest of the three: 20 posts a minute, and 2,048 bytes in WeCom's text. */
const [POSTS, MOST_BYTES] = [{ attempts: 10, minutes: 1 }, 1700];
const MOST_NAMED = 10;
const MOST_WAITING = 50;

async function addLine(context: TenantContext, text: string, digestDate?: string): Promise<void> {
  await context.tx
    .insert(groupLines)
    .values({ id: newId(), text, digestDate, notBefore: context.now })
    .onConflictDoNothing();
}

/** So that a robot which is mended after a month does not flood its group. One line stays, to say so. */
async function dropOldest({ tx }: TenantContext): Promise<void> {
  const [kept, ...dropped] = await tx
    .select({ id: groupLines.id })
    .from(groupLines)
    .where(isNull(groupLines.digestDate))
    .orderBy(desc(groupLines.id))
    .offset(MOST_WAITING)
    .for('update');
  if (!kept) return;
  await tx.update(groupLines).set({ text: '（更早的动态没能发出，已略去）' }).where(eq(groupLines.id, kept.id));
  if (dropped.length > 0)
    await tx.delete(groupLines).where(and(isNull(groupLines.digestDate), lt(groupLines.id, kept.id)));
}

/** Whatever has gathered goes as one post. */
async function claimLines(context: TenantContext): Promise<{ id: string; text: string }[]> {
  const { tx, now } = context;
  const due = await tx
    .select()
    .from(groupLines)
    .where(and(ne(groupLines.text, ''), lte(groupLines.notBefore, now)))
    .orderBy(asc(groupLines.id))
    .limit(100)
    .for('update', { skipLocked: true });
  let bytes = 0;
  const lines = due.filter(({ text }, index) => (bytes += Buffer.byteLength(text) + 1) <= MOST_BYTES || index === 0);
  await tx
    .update(groupLines)
    .set({ notBefore: inMinutes(context, 2) })
    .where(
      isAnyOf(
        groupLines.id,
        lines.map(({ id }) => id),
      ),
    );
  return lines;
}

export async function postLines(job: JobRun): Promise<void> {
  const { transact, runtime } = job;
  const robot = await transact((context) => settingsOf(context, groupRobot));
  if (!robot) return transact(({ tx }) => tx.delete(groupLines).then(() => undefined));
  await transact(dropOldest);
  for (let lines; (lines = await transact(claimLines)).length > 0;) {
    const ids = lines.map(({ id }) => id);
    const areThese = isAnyOf(groupLines.id, ids);
    const putOff = (context: TenantContext, minutes: number) =>
      context.tx
        .update(groupLines)
        .set({ notBefore: inMinutes(context, minutes) })
        .where(areThese);
    if (!(await isWithin(job, 'group', POSTS))) return transact((context) => putOff(context, 0).then(() => undefined));
    const said = [...lines.map(({ text }) => text), runtime.settings.publicUrl + INBOX_PATH];
    try {
      const post = { id: `${ids[0]}-${ids.length}`, title: TITLE, lines: said, now: runtime.now() };
      await ADAPTERS[robot.vendor].post({ ...robot, fence: fenceOf(job) }, post);
    } catch (error) {
      return transact(async (context) => {
        await putOff(context, minutesAfter(error));
        await noteFailure(context, groupRobot, error);
      });
    }
    await transact(async (context) => {
      await context.tx.delete(groupLines).where(and(areThese, isNull(groupLines.digestDate)));
      await context.tx.update(groupLines).set({ text: '' }).where(areThese);
      await countUse(context, robot.vendor, 'Posts');
      await clearProblems(context, groupRobot);
    });
  }
}

export const groupJob = defineJob<null>('chat-group', postLines, { retries: 0 });

export async function tellGroup(context: TenantContext, { hostType, code }: Run, event: GroupEvent): Promise<void> {
  if (!(await settingsOf(context, groupRobot))?.[event]) return;
  await addLine(context, `${matterTypes[hostType] ?? ''} ${code ?? ''} ${groupEvents[event]}`);
  await enqueue(context, groupJob, null);
}

async function isDigestDue(context: TenantContext): Promise<boolean> {
  if (context.now < new Date(`${chinaDate(context.now)}T${GROUP_DIGEST_TIME}+08:00`)) return false;
  return Boolean((await settingsOf(context, groupRobot))?.hasDigest);
}

/** Once a day. A day on which nothing waits is marked and gets no post, and one that an outage outlasts is dropped. */
export async function addDigest(context: TenantContext): Promise<void> {
  const [{ tx, now }, date] = [context, chinaDate(context.now)];
  await tx.delete(groupLines).where(lt(groupLines.digestDate, date));
  if (!(await isDigestDue(context))) return;
  const overdue = sql`count(*) filter (where ${lte(tasks.dueAt, now)})`.mapWith(Number);
  const holders = await tx
    .select({ name: users.fullName, waiting: count(), overdue })
    .from(tasks)
    .innerJoin(users, eq(users.id, tasks.userId))
    .where(and(eq(tasks.state, 'Open'), tasks.eligible))
    .groupBy(users.id, users.fullName)
    .orderBy(desc(overdue), desc(count()), users.id);
  const lines = holders
    .slice(0, MOST_NAMED)
    .map(
      (one) => `${one.name.slice(0, 20)}：${one.waiting} 项${one.overdue > 0 ? `，其中 ${one.overdue} 项已超时` : ''}`,
    );
  const more = holders.length > MOST_NAMED ? [`另有 ${holders.length - MOST_NAMED} 人`] : [];
  await addLine(context, lines.length > 0 ? [`${date} 等待审批的：`, ...lines, ...more].join('\n') : '', date);
}

/** After a restore: the original may have posted these, and today's digest. */
export async function forgetLines(context: TenantContext): Promise<void> {
  await context.tx.delete(groupLines);
  if (await isDigestDue(context)) await addLine(context, '', chinaDate(context.now));
}

export const groupRoutes: Route[] = settingsRoutes(groupRobot, async (robot, { transact }) => {
  const now = await transact((context) => Promise.resolve(context.now));
  await ADAPTERS[robot.vendor].post(robot, { id: newId(), title: TITLE, lines: ['这是一条测试消息。'], now });
  await transact(async (context) => {
    await countUse(context, robot.vendor, 'Posts');
    await context.tx
      .update(groupLines)
      .set({ notBefore: now })
      .where(sql`${groupLines.notBefore} > ${inMinutes(context, 2)}`);
    await enqueue(context, groupJob, null);
  });
  return { note: '已向群里发了一条测试消息。' };
});
