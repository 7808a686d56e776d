import { FEWEST_ITEMS } from '@/domain/long-jobs/long-job';
import { download, type Call, type OutputOf, type ParsedInputOf } from '@/domain/wire/call';
import type { Context, OnProgress } from '../context';
import type { Download, Route, SignedInRequest, Transact } from '../http/route';
import { conflict } from '../refusal';
import { keptWith } from './kept-file';
import { JobUnderWay, type Outcome } from './under-way';

interface JobKind<C extends Call> {
  title: string;
  /** Left out for a download, whose file is kept. */
  outcome?: (reply: OutputOf<C>, input: ParsedInputOf<C>) => Outcome;
  /** It is a job from its start, however few its items. */
  isAlways?: boolean;
}

/** Ends a transaction that has found its work long. A job must be committed before its work, to outlive a crash. */
class FoundLong extends Error {}

const GIVEN_UP = '这项工作太久没有音讯，已按中断处理，没有保存任何内容。请再做一次';

/** The request with transactions and a progress that begin its job once there are enough items. */
function watchedBy<Input>(
  job: JobUnderWay,
  request: SignedInRequest<Input>,
  outcomeOf: (reply: unknown) => Outcome,
): SignedInRequest<Input> {
  const reporting =
    (onceLong: () => void): OnProgress =>
    (step, done, total) => {
      job.progress = { step, done, total };
      if (total >= FEWEST_ITEMS && !job.begun) onceLong();
      request.onProgress?.(step, done, total);
    };
  const onProgress = reporting(() => {
    throw new FoundLong();
  });
  async function inJob<Result>(transact: Transact, work: (context: Context) => Promise<Result>): Promise<Result> {
    await job.begun;
    try {
      return await transact((context) => work({ ...context, onProgress }));
    } catch (error) {
      if (!(error instanceof FoundLong)) throw error;
      await job.begin();
      return inJob(transact, work);
    }
  }
  return {
    ...request,
    // The next transaction waits for the beginning, and fails if that does.
    onProgress: reporting(() => void job.begin().catch(() => {})),
    transact: (work) => inJob(request.transact, work),
    once: (work, files) =>
      inJob(
        (own) => request.once(own, files),
        async (context) => {
          const reply = await work(context);
          if (job.begun && !(await job.finish(context, outcomeOf(reply)))) throw conflict(GIVEN_UP);
          return reply;
        },
      ),
  };
}

/**
 * Lets a call that reports its progress become a job, which its caller can come back to. The call answers as before.
 * It must write in `once`, where the job ends in the same transaction.
 */
export function asJob<C extends Call>(route: Route<C>, { title, outcome, isAlways }: JobKind<C>): Route<C> {
  const isExport = route.call.output === download;
  async function handle(request: SignedInRequest<ParsedInputOf<C>>): Promise<unknown> {
    const { input, caller, runtime, http } = request;
    // A preview leaves nothing to come back to, and an auditor has no page of jobs.
    if ((input as { preview?: boolean }).preview || caller.auditor) return route.handle(request);
    const job = new JobUnderWay(request, () => {
      const key = isExport ? undefined : http.request.headers['idempotency-key'];
      const requestKey = key ? runtime.vault.keyedHash(JSON.stringify([key, route.call.path, input])) : null;
      return { title, isExport, requestKey };
    });
    const outcomeOf = (reply: unknown): Outcome => outcome?.(reply as OutputOf<C>, input) ?? {};
    try {
      if (isAlways) await job.begin();
      const reply = await route.handle(watchedBy(job, request, outcomeOf));
      if (!job.begun) return reply;
      await job.begun;
      if (isExport) return keptWith(request.transact, job, reply as Download);
      await job.end(outcomeOf(reply));
      return reply;
    } catch (error) {
      await job.end(error as Error);
      throw error;
    }
  }
  return { ...route, handle };
}
