import type { FastifyBaseLogger } from 'fastify';
import PgBoss from 'pg-boss';
import type { Runtime } from '../context';
import type { Database, Tx } from '../database/database';
import { isDatabaseAway } from '../database/outage';
import { allTenants } from '../tenancy/tenants';
import { jobRun, sendOptions, type Job, type Payload } from './job';
import { rest } from './timing';

const POLL_MS = 1000;
/** Asking each queue in turn would cost an idle server a twentieth of a core. */
const DUE_QUEUES = {
  name: 'due_queues',
  text: `select distinct name from pgboss.job where state < 'active' and start_after < now()`,
};

export function createQueue(database: Database): PgBoss {
  // Our own loops fetch and maintain: pg-boss's workers leave rejections unhandled when the database goes away.
  return new PgBoss({
    db: { executeSql: (text, values) => database.runBatch(text, values) },
    supervise: false,
    schedule: false,
  });
}

/** Installs pg-boss's schema, and a queue for each job. */
export async function prepareQueues({ queue, database }: Runtime, jobs: readonly Job[]): Promise<void> {
  await queue.start();
  for (const { name } of jobs) await queue.createQueue(name);
  await database.letTenantsEnqueue();
}

async function runNext(runtime: Runtime, job: Job, log: FastifyBaseLogger, signal: AbortSignal): Promise<boolean> {
  const { queue, vault } = runtime;
  const [taken] = await queue.fetch<Payload>(job.name, { includeMetadata: true });
  if (!taken) return false;
  let outcome: 'complete' | 'fail' = 'complete';
  try {
    const isLastTry = taken.retryCount >= taken.retryLimit;
    await job.run(jobRun(runtime, taken.data.tenantId, isLastTry), vault.decryptJson(taken.data.data));
  } catch (error) {
    log.warn({ err: error, job: job.name }, 'job failed');
    outcome = 'fail';
  }
  // If the database went away meanwhile, wait for it: a job that is left active would be run a second time.
  for (;;) {
    try {
      await queue[outcome](job.name, taken.id);
      return true;
    } catch (error) {
      if (!isDatabaseAway(error) || signal.aborted) throw error;
      await rest(POLL_MS, signal);
    }
  }
}

/** The queue takes one job for a tenant and period, however many servers offer it. */
export async function enqueueRecurring(runtime: Runtime, jobs: readonly Job[]): Promise<void> {
  for (const { id: tenantId } of (await allTenants(runtime)).filter(({ isActive }) => isActive)) {
    for (const { name, everyMinutes } of jobs.filter((job) => job.everyMinutes)) {
      const payload: Payload = { tenantId, data: runtime.vault.encryptJson(null) };
      await runtime.queue.send(name, payload, {
        singletonKey: String(tenantId),
        singletonMinutes: everyMinutes,
        retryLimit: 0,
      });
    }
  }
}

/** Hands back the jobs of a server that died, and queues the recurring ones that are due. */
export async function tendQueues(runtime: Runtime, jobs: readonly Job[]): Promise<void> {
  await runtime.queue.maintain();
  await enqueueRecurring(runtime, jobs);
}

/** Works through the queues until the signal, and then finishes the jobs under way. */
export async function workOnJobs(
  runtime: Runtime,
  jobs: readonly Job[],
  log: FastifyBaseLogger,
  signal: AbortSignal,
): Promise<void> {
  const report = (error: unknown): void => log.error({ err: error }, 'the job queue failed');
  const busy = new Map<Job, Promise<void>>();
  async function drain(job: Job): Promise<void> {
    while (await runNext(runtime, job, log, signal).catch(report)) if (signal.aborted) break;
    busy.delete(job);
  }
  while (!signal.aborted) {
    const due = await runtime.database.readAsSystem<{ name: string }>(DUE_QUEUES).catch(report);
    for (const job of jobs)
      if (!signal.aborted && !busy.has(job) && due?.some(({ name }) => name === job.name)) busy.set(job, drain(job));
    await rest(POLL_MS, signal);
  }
  await Promise.all(busy.values());
}

export type SavedJob = { name: string; data: Payload; retryLimit: number };

/** What a backup keeps of the queue. Recurring jobs come back by themselves. */
export async function unfinishedJobs(tx: Tx): Promise<SavedJob[]> {
  const { rows } = await tx.execute<SavedJob>(
    `select name, data, retry_limit as "retryLimit" from pgboss.job
    where state < 'completed' and singleton_on is null order by created_on`,
  );
  return rows;
}

/** Makes the queues that saved jobs need, and returns the way to put them back inside a transaction. */
export async function prepareRequeue(database: Database, saved: SavedJob[]): Promise<(tx: Tx) => Promise<void>> {
  const queue = await createQueue(database).start();
  for (const name of new Set(saved.map((job) => job.name))) await queue.createQueue(name);
  return async (tx) => {
    for (const { name, data, retryLimit } of saved) await queue.send(name, data, sendOptions(tx, retryLimit));
  };
}
