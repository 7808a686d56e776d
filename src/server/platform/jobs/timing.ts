import { setTimeout as pause } from 'node:timers/promises';

/** Soon, since an office computer may never stay on for an hour; not at once, since people are waiting to sign in. */
const FIRST_RUN_MS = 300_000;

export const rest = (ms: number, signal: AbortSignal): Promise<void> =>
  pause(ms, undefined, { signal }).catch(() => {});

/** One run at a time. It resolves after the signal, once the run under way has ended. */
export async function repeatUntil(signal: AbortSignal, everyMs: number, work: () => Promise<void>): Promise<void> {
  for (await rest(FIRST_RUN_MS, signal); !signal.aborted; await rest(everyMs, signal)) await work();
}
