import { setTimeout as pause } from 'node:timers/promises';
import type { FastifyBaseLogger } from 'fastify';
import PgBoss from 'pg-boss';
import type { Runtime } from '../context';
import { allTenants } from '../identity/tenants';
import { jobRun, type Job, type Payload } from './job';

const POLL_MS = 1000;
const TICK_MS = 300_000;

export function createQueue(database: Runtime['database']): PgBoss {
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

async function runNext(runtime: Runtime, job: Job, log: FastifyBaseLogger): Promise<boolean> {
  const { queue, vault } = runtime;
  const [taken] = await queue.fetch<Payload>(job.name);
  if (!taken) return false;
  try {
    await job.run(jobRun(runtime, taken.data.tenantId), vault.decryptJson(taken.data.data) as never);
    await queue.complete(job.name, taken.id);
  } catch (error) {
    log.warn({ err: error, job: job.name }, 'job failed');
    await queue.fail(job.name, taken.id);
  }
  return true;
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

/** Works through the queues until told to stop, which waits for the jobs under way. */
export function startJobs(
  runtime: Runtime,
  jobs: readonly Job[],
  log: FastifyBaseLogger,
  periodic: boolean,
): () => Promise<void> {
  const stopping = new AbortController();
  const { signal } = stopping;
  const rest = (ms: number): Promise<void> => pause(ms, undefined, { signal }).catch(() => {});
  const report = (error: unknown): void => log.error({ err: error }, 'the job queue failed');

  async function work(job: Job): Promise<void> {
    while (!signal.aborted) if (!(await runNext(runtime, job, log).catch(report))) await rest(POLL_MS);
  }

  async function tick(): Promise<void> {
    for (await rest(TICK_MS); !signal.aborted; await rest(TICK_MS)) {
      // Maintenance also hands back the jobs of a server that died.
      await runtime.queue
        .maintain()
        .then(() => enqueueRecurring(runtime, jobs))
        .catch(report);
    }
  }

  const loops = [...jobs.map(work), ...(periodic ? [tick()] : [])];
  return async () => {
    stopping.abort();
    await Promise.all(loops);
  };
}
