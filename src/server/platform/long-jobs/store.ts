import { and, desc, eq, ne, notInArray } from 'drizzle-orm';
import { JOBS_KEPT, LONG_JOB_SERVICE } from '@/domain/long-jobs/long-job';
import { longJobLife } from '@/machines/long-job/long-job';
import type { Caller, Context, TenantContext } from '../context';
import { advisoryLock } from '../database/database';
import { only } from '../database/rows';
import { announceTo } from '../http/live-events';
import { longJobParts, longJobs, type StoredJob } from '../schema/long-jobs';

/** Jobs begin under this lock and an erasure takes it alone, so no export can slip past one. */
const BEGINNING = 'long jobs';

type JobEvent = Parameters<typeof longJobLife.after>[1];

export function rightsOf({ permissions, unit, acrossUnits }: Caller): string[] {
  return [...permissions, `unit ${unit.id}`, ...(acrossUnits ? ['across units'] : [])];
}

export const tellOwner = (context: TenantContext, { userId }: Pick<StoredJob, 'userId'>): Promise<void> =>
  announceTo(context, [userId], { event: 'dataUpdated', service: LONG_JOB_SERVICE });

export async function lockJob({ tx }: TenantContext, id: string): Promise<StoredJob | undefined> {
  return (await tx.select().from(longJobs).where(eq(longJobs.id, id)).for('no key update'))[0];
}

/** Returns whether the machine took the event. Only a job that is done keeps a file. */
export async function move(
  context: TenantContext,
  id: string,
  event: JobEvent,
  values: Partial<StoredJob> = {},
): Promise<boolean> {
  const job = await lockJob(context, id);
  const state = job && longJobLife.after(job, event);
  if (!state) return false;
  await context.tx
    .update(longJobs)
    .set({ progress: null, message: null, file: null, ...values, state })
    .where(eq(longJobs.id, id));
  if (state !== 'Done') await context.tx.delete(longJobParts).where(eq(longJobParts.jobId, id));
  await tellOwner(context, job);
  return true;
}

/** `isRepeat` if another copy of the request is at it, or has done it. */
export async function beginJob(
  context: Context,
  given: Pick<StoredJob, 'requestKey' | 'title' | 'isExport' | 'progress'>,
): Promise<{ id: string; isRepeat: boolean }> {
  const { tx, tenantId, caller, now } = context;
  await advisoryLock(tx, tenantId, BEGINNING, 'shared');
  const values = { ...given, userId: caller.userId, rights: rightsOf(caller), startedAt: now, seenAt: now };
  const isOwn = eq(longJobs.userId, caller.userId);
  const [added] = await tx
    .insert(longJobs)
    .values({ ...values, state: longJobLife.initial })
    .onConflictDoNothing()
    .returning({ id: longJobs.id });
  if (!added) {
    const isSame = and(isOwn, eq(longJobs.requestKey, given.requestKey ?? ''));
    const { id } = only(await tx.select({ id: longJobs.id }).from(longJobs).where(isSame));
    return { id, isRepeat: !(await move(context, id, 'Retry', values)) };
  }
  const latest = tx.select({ id: longJobs.id }).from(longJobs).where(isOwn).orderBy(desc(longJobs.id)).limit(JOBS_KEPT);
  await tx.delete(longJobs).where(and(isOwn, ne(longJobs.state, 'Running'), notInArray(longJobs.id, latest)));
  await tellOwner(context, values);
  return { id: added.id, isRepeat: false };
}

/** A workbook cannot be searched for a name, so an erasure takes every export's file, also one that is being written. */
export async function eraseFromJobs(context: TenantContext, holdsName: (encrypted: string) => boolean): Promise<void> {
  const { tx, tenantId } = context;
  await advisoryLock(tx, tenantId, BEGINNING);
  for (const { id, isExport, message } of await tx.select().from(longJobs)) {
    if (message && holdsName(message)) await tx.update(longJobs).set({ message: null }).where(eq(longJobs.id, id));
    if (isExport) await move(context, id, 'Discard');
  }
}
