import { LONG_JOBS_PATH } from '@/domain/long-jobs/long-job';
import { chinaDate } from '@/domain/values/dates';
import type { TenantContext } from '../context';
import { notify } from '../notices/notify';
import type { StoredJob } from '../schema/long-jobs';
import { lockJob, move } from './store';

// A job is kept for a day, and someone who closed its tab on Friday would take it for done. A notice stays.

/** It gives no cause, which may name people or outlast its reader's rights. */
export function tellOfFailure(context: TenantContext, { userId, title, startedAt }: StoredJob): Promise<void> {
  const values = { title, date: chinaDate(startedAt) };
  return notify(context, 'JobFailed', { userIds: [userId], values, link: LONG_JOBS_PATH });
}

/** For a job that still runs when it expires: it died with its server, and its owner has not looked since. */
export async function giveUpUnseen(context: TenantContext, id: string): Promise<void> {
  const job = await lockJob(context, id);
  if (job && (await move(context, id, 'Lose'))) await tellOfFailure(context, job);
}
