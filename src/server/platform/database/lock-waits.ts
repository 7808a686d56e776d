import pLimit from 'p-limit';

// A transaction that waits for a lock holds a connection meanwhile, so ten saves behind one import could hold them all.

export const POOL_SIZE = 10;
/** So many transactions at once may wait for as long as it takes. An office's ordinary load never needs more. */
const PATIENT = 5;
/** The others give up after a moment, and then try again in turn, so many at a time. */
const TRYING_AGAIN = 2;
const MOMENT_MS = 250;

/** Runs the transaction once. With a limit, it gives up on a lock after so many milliseconds. */
type Attempt<Result> = (lockLimitMs?: number) => Promise<Result>;

/** Keeps a few of the pool's connections clear of long waits. Whoever waits beyond that does so in memory. */
export class LockWaits {
  #patient = 0;
  readonly #inTurn = pLimit(TRYING_AGAIN);

  constructor(private readonly gaveUp: (error: unknown) => boolean) {}

  async run<Result>(attempt: Attempt<Result>): Promise<Result> {
    let limitMs = MOMENT_MS;
    const once = async (): Promise<{ result: Result } | undefined> => {
      if (this.#patient < PATIENT) return { result: await this.#patiently(attempt) };
      const start = performance.now();
      try {
        return { result: await attempt(limitMs) };
      } catch (error) {
        if (!this.gaveUp(error)) throw error;
        // Long work is not thrown away again for a short wait.
        limitMs = Math.max(MOMENT_MS, Math.round(performance.now() - start) - limitMs);
        return undefined;
      }
    };
    let outcome = await once();
    while (!outcome) outcome = await this.#inTurn(once);
    return outcome.result;
  }

  async #patiently<Result>(attempt: Attempt<Result>): Promise<Result> {
    this.#patient++;
    try {
      return await attempt();
    } finally {
      this.#patient--;
    }
  }
}
