import type PgBoss from 'pg-boss';
import type { Runtime, TenantContext } from '../context';
import { driverOf, type Tx } from '../database/database';

export interface JobRun {
  runtime: Runtime;
  tenantId: number;
  /** If it throws now, it is not tried again. */
  isLastTry: boolean;
  /** A job opens its own transactions, so that it can wait for the outside world between them. */
  transact: <Result>(work: (context: TenantContext) => Promise<Result>) => Promise<Result>;
}

export interface Job<Data = unknown> {
  name: string;
  /** If it throws it is tried again, so it must be safe to repeat. */
  run(job: JobRun, data: Data): Promise<unknown>;
  /** The wait doubles each time, from a quarter of a minute. */
  retries: number;
  everyMinutes?: number;
}

export function defineJob<Data>(name: string, run: Job<Data>['run'], { retries = 3 } = {}): Job<Data> {
  return { name, run, retries };
}

/** Runs for each active tenant once in every period, on whichever server gets to it first. */
export function recurringJob(name: string, everyMinutes: number, run: (job: JobRun) => Promise<unknown>): Job<null> {
  return { name, run, retries: 0, everyMinutes };
}

export interface Payload {
  tenantId: number;
  /** Encrypted, since the queue is shared by all tenants. */
  data: string;
}

export function jobRun(runtime: Runtime, tenantId: number, isLastTry = false): JobRun {
  return {
    runtime,
    tenantId,
    isLastTry,
    transact: (work) =>
      runtime.database.withTenant(tenantId, (tx) => work({ runtime, tx, tenantId, now: runtime.now() })),
  };
}

export const sendOptions = (tx: Tx, retryLimit: number): PgBoss.SendOptions => ({
  db: { executeSql: (text, values) => driverOf(tx).query(text, values) },
  retryLimit,
  retryDelay: 15,
  retryBackoff: true,
});

/** Queues a job in the caller's transaction: it runs if, and only if, that commits. Returns its id. */
export async function enqueue<Data>(
  { runtime, tx, tenantId }: TenantContext,
  job: Job<Data>,
  data: NoInfer<Data>,
): Promise<string> {
  const payload: Payload = { tenantId, data: runtime.vault.encryptJson(data) };
  const id = await runtime.queue.send(job.name, payload, sendOptions(tx, job.retries));
  if (!id) throw new Error(`No area lists the job ${job.name}`);
  return id;
}

/** As `enqueue`, in one statement however many there are, for a caller that may hold a lock. */
export async function enqueueAll<Data>(
  { runtime, tx, tenantId }: TenantContext,
  job: Job<Data>,
  all: NoInfer<Data>[],
): Promise<void> {
  if (all.length === 0) return;
  const { db, retryLimit, retryDelay, retryBackoff } = sendOptions(tx, job.retries);
  const jobs = all.map((data) => {
    const payload: Payload = { tenantId, data: runtime.vault.encryptJson(data) };
    return { name: job.name, data: payload, retryLimit, retryDelay, retryBackoff };
  });
  await runtime.queue.insert(jobs, { db });
}
