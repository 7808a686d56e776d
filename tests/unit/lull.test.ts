import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { lull } from '@/server/platform/jobs/timing';

beforeEach(() => void vi.useFakeTimers({ toFake: ['Date'] }));
afterEach(() => void vi.useRealTimers());

test.each([
  ['nobody is working', -60, 0],
  ['people stop after 100 seconds', 100, 150],
  ['people never stop', Infinity, 1800],
])('heavy work waits its turn when %s', async (_when, busyFor, seconds) => {
  const start = Date.now();
  await lull(
    () => Math.min(Date.now(), start + busyFor * 1000),
    async (ms) => void vi.advanceTimersByTime(ms),
  );
  expect((Date.now() - start) / 1000).toBe(seconds);
});
