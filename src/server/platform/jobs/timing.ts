import { setTimeout as pause } from 'node:timers/promises';

/** Soon, since an office computer may never stay on for an hour; not at once, since people are waiting to sign in. */
const FIRST_RUN_MS = 300_000;

export const rest = (ms: number, signal: AbortSignal): Promise<void> =>
  pause(ms, undefined, { signal }).catch(() => {});

/** One run at a time. It resolves after the signal, once the run under way has ended. */
export async function repeatUntil(signal: AbortSignal, everyMs: number, work: () => Promise<void>): Promise<void> {
  for (await rest(Math.min(FIRST_RUN_MS, everyMs), signal); !signal.aborted; await rest(everyMs, signal)) await work();
}

const LULL_MS = 30_000;
const LONGEST_DELAY_MS = 1_800_000;

/** Waits until nobody has asked for anything for a while. It gives up in the end, since the work must be done. */
export async function lull(lastAsked: () => number, wait: (ms: number) => Promise<void>): Promise<void> {
  for (let waited = 0; waited < LONGEST_DELAY_MS && Date.now() - lastAsked() < LULL_MS; waited += LULL_MS)
    await wait(LULL_MS);
}
