import { and, eq } from 'drizzle-orm';
import { systemPages } from '@/domain/catalog/menu';
import { LONG_JOBS_PATH } from '@/domain/long-jobs/long-job';
import { chinaDate } from '@/domain/values/dates';
import type { Context, TenantContext } from '../context';
import { announceTo } from '../http/live-events';
import { notify } from '../notices/notify';
import { users } from '../schema/identity';
import type { StoredJob } from '../schema/long-jobs';
import { notices } from '../schema/notices';
import { administratorIds } from '../tenancy/administrators';
import { lockJob, move } from './store';

// A job is kept for a day, and someone who closed its tab on Friday would take it for done. A notice stays.

const linkOf = (jobId: string): string => `${LONG_JOBS_PATH}?job=${jobId}`;

/** It gives no cause, which may name people or outlast its reader's rights. If the owner has left, the administrators hear. */
export async function tellOfFailure(
  context: TenantContext,
  { id, userId, title, startedAt }: StoredJob,
): Promise<void> {
  const [owner] = await context.tx.select().from(users).where(eq(users.id, userId));
  const userIds = owner?.isActive ? [userId] : await administratorIds(context);
  const values = { title, date: chinaDate(startedAt), actor: owner?.fullName ?? '' };
  // A job is its owner's alone, so the administrators would find nothing on that page.
  const link = owner?.isActive ? linkOf(id) : systemPages.user.url;
  await notify(context, 'JobFailed', { userIds, values, link });
}

/** For a job that starts again. Its notice asks for the work to be done once more, which would now do it twice. */
export async function withdrawFailure(context: Context, jobId: string): Promise<void> {
  const { userId } = context.caller;
  const isIts = and(eq(notices.userId, userId), eq(notices.link, linkOf(jobId)));
  const { rowCount } = await context.tx.delete(notices).where(isIts);
  if (rowCount) await announceTo(context, [userId], { event: 'dataDeleted', service: 'Notice' });
}

/** For a job that still runs when it expires: it died with its server, and its owner has not looked since. */
export async function giveUpUnseen(context: TenantContext, id: string): Promise<void> {
  const job = await lockJob(context, id);
  if (job && (await move(context, id, 'Lose'))) await tellOfFailure(context, job);
}
