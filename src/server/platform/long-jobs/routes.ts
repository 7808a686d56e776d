import { and, desc, eq } from 'drizzle-orm';
import { longJobCalls, type LongJob } from '@/domain/long-jobs/long-job';
import { longJobLife } from '@/machines/long-job/long-job';
import type { Context } from '../context';
import { route, stagedRoute, type Route } from '../http/route';
import { conflict, forbidden, Refusal } from '../refusal';
import { longJobs, type StoredJob } from '../schema/long-jobs';
import { keptFileOf } from './kept-file';
import { move, rightsOf, tellOwner } from './store';
import { isLost, underWay } from './under-way';

const RIGHTS_CHANGED = '您的权限或所在的机构变了，所以不再显示它的内容。需要的话请再做一次';

function hasRightsTo({ caller }: Context, { rights }: StoredJob): boolean {
  const held = new Set(rightsOf(caller));
  return rights.every((right) => held.has(right));
}

async function ownJobs(context: Context): Promise<StoredJob[]> {
  const { tx, caller } = context;
  const jobs = await tx.select().from(longJobs).where(eq(longJobs.userId, caller.userId)).orderBy(desc(longJobs.id));
  const lost = jobs.filter((job) => isLost(context, job));
  for (const { id } of lost) await move(context, id, 'Lose');
  return lost.length > 0 ? ownJobs(context) : jobs;
}

async function ownJob({ tx, caller }: Context, id: string): Promise<StoredJob> {
  const [job] = await tx
    .select()
    .from(longJobs)
    .where(and(eq(longJobs.id, id), eq(longJobs.userId, caller.userId)));
  if (!job) throw new Refusal(404, '找不到这项后台任务，它可能已经过期');
  return job;
}

function toWire(context: Context, job: StoredJob): LongJob {
  const { id, title, state, message, link, file } = job;
  const progress = state === 'Running' ? (underWay(context.runtime, job)?.progress ?? job.progress) : null;
  const shown = { id, title, state, progress, link, startTime: job.startedAt.toISOString() };
  if ((file || (state === 'Refused' && message)) && !hasRightsTo(context, job))
    return { ...shown, message: RIGHTS_CHANGED, fileName: null };
  return { ...shown, message: message && context.runtime.vault.decrypt(message), fileName: file?.fileName ?? null };
}

export const longJobRoutes: Route[] = [
  route(longJobCalls.getAll, 'signedIn', async (context) => ({
    items: (await ownJobs(context)).map((job) => toWire(context, job)),
  })),
  stagedRoute(longJobCalls.download, 'signedIn', ({ transact, input: { id } }) =>
    transact(async (context) => {
      const job = await ownJob(context, id);
      if (!job.file) throw new Refusal(404, '这项后台任务没有可以下载的文件');
      if (!hasRightsTo(context, job)) throw forbidden(RIGHTS_CHANGED);
      return job.file;
    }).then((file) => keptFileOf(transact, id, file)),
  ),
  route(longJobCalls.delete, 'signedIn', async (context, { id }) => {
    const job = await ownJob(context, id);
    if (!longJobLife.can(job, 'Delete')) throw conflict(`“${job.title}”${longJobLife.whyNot(job, 'Delete')}`);
    await context.tx.delete(longJobs).where(and(eq(longJobs.id, id), eq(longJobs.state, job.state)));
    await tellOwner(context, job);
    return null;
  }),
];
