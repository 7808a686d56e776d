import { and, eq } from 'drizzle-orm';
import type { FastifyError } from 'fastify';
import type { Progress } from '@/domain/long-jobs/long-job';
import { memoised } from '@/domain/values/memoised';
import type { Context, Runtime } from '../context';
import { asRefusal } from '../http/replies';
import type { SignedInRequest } from '../http/route';
import { longJobs, type KeptFile, type StoredJob } from '../schema/long-jobs';
import { beginJob, lockJob, move } from './store';
import { tellOfFailure, withdrawFailure } from './unfinished';

const BEAT_MS = 1000;
/** A job whose server has been silent for so long is taken to have died with it. */
const LOST_AFTER_MS = 120_000;

export interface Outcome {
  /** Counts, and no names: it outlives a change of its owner's rights. */
  message?: string;
  link?: string;
  file?: KeptFile;
  /** The call answers, but has saved nothing because of what it found. */
  isRefused?: boolean;
}

const runningOn = memoised((_runtime: Runtime) => new Set<JobUnderWay>());

/** The job as this server has it, if this server is doing it. */
export const underWay = (runtime: Runtime, { id }: StoredJob): JobUnderWay | undefined =>
  [...runningOn(runtime)].find((job) => job.id === id);

/** The embedded database has one server, so whatever that is not doing, nobody is. */
export const isLost = ({ runtime, now }: Context, job: StoredJob): boolean =>
  job.state === 'Running' &&
  !underWay(runtime, job) &&
  (runtime.database.embedded !== undefined || now.getTime() - job.seenAt.getTime() > LOST_AFTER_MS);

/** One request's side of its job. Most requests turn out to be short, and never begin theirs. */
export class JobUnderWay {
  id?: string;
  progress: Progress | null = null;
  /** Settles once the job is stored. */
  begun?: Promise<void>;
  #isRepeat = false;
  #nextBeat?: NodeJS.Timeout;

  constructor(
    private readonly request: SignedInRequest<unknown>,
    private readonly describe: () => Pick<StoredJob, 'requestKey' | 'title' | 'isExport'>,
  ) {}

  begin(): Promise<void> {
    const { runtime, transact } = this.request;
    runningOn(runtime).add(this);
    this.begun ??= transact(async (context) => {
      const begun = await beginJob(context, { ...this.describe(), progress: this.progress });
      [this.id, this.#isRepeat] = [begun.id, begun.isRepeat];
      if (!begun.isRepeat) await withdrawFailure(context, begun.id);
    }).then(() => this.#beatLater());
    return this.begun;
  }

  /** For the other servers. On the embedded database it would only queue behind the work. */
  #beatLater(): void {
    const { runtime, transact } = this.request;
    if (runtime.database.embedded || !runningOn(runtime).has(this)) return;
    const isRunning = and(eq(longJobs.id, this.id ?? ''), eq(longJobs.state, 'Running'));
    const beat = (): Promise<unknown> =>
      transact(async ({ tx, now }) =>
        tx.update(longJobs).set({ progress: this.progress, seenAt: now }).where(isRunning),
      );
    const again = (): void => this.#beatLater();
    this.#nextBeat = setTimeout(() => void beat().then(again, again), BEAT_MS).unref();
  }

  /** Returns false if the job has been given up meanwhile. */
  async finish(context: Context, { message, link, file, isRefused }: Outcome): Promise<boolean> {
    const encrypted = message ? context.runtime.vault.encrypt(message) : null;
    const values = { message: encrypted, link: link ?? null, file: file ?? null };
    const job = isRefused && this.request.http.reply.raw.destroyed ? await lockJob(context, this.id ?? '') : undefined;
    // Nobody is there for the answer.
    if (job?.state === 'Running') await tellOfFailure(context, job);
    return move(context, this.id ?? '', isRefused ? 'Refuse' : 'Finish', values);
  }

  /** Notes how the request ended. If even that fails, the job is found lost later. */
  async end(how: Outcome | Error): Promise<void> {
    const { runtime, transact, http } = this.request;
    if (!this.begun) return;
    try {
      await this.begun;
      await transact(async (context) => {
        if (!(how instanceof Error)) return this.finish(context, how);
        const why = asRefusal(how as FastifyError)?.details ?? `服务器出错了。请把编号 ${http.request.id} 告诉管理员`;
        return !this.#isRepeat && this.finish(context, { message: why, isRefused: true });
      });
    } catch (error) {
      http.request.log.warn({ err: error }, "a job's end could not be stored");
    } finally {
      runningOn(runtime).delete(this);
      clearTimeout(this.#nextBeat);
    }
  }
}
