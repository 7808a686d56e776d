const KEY = 'shanlu.lastActivity';
const ACTIVITY = ['keydown', 'pointermove', 'pointerdown', 'wheel', 'touchmove'];

/** In local storage, so that every tab sees the work done in any of them. */
export const lastActivity = (): number => Number(localStorage.getItem(KEY));

export const noteActivity = (): void => localStorage.setItem(KEY, String(Date.now()));

/** Activity after the limit does not count: the first touch of a computer that slept must not revive the session. */
export function watchActivity(limitMs: number): void {
  const onActivity = (): void => {
    const idleMs = Date.now() - lastActivity();
    if (Math.abs(idleMs) > 1000 && idleMs < limitMs) noteActivity();
  };
  for (const name of ACTIVITY) addEventListener(name, onActivity, { passive: true, capture: true });
}
