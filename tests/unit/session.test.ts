import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { createActor } from 'xstate';
import { sessionMachine, type SessionEffects } from '@/machines/session/session';

const HOUR = 3_600_000;
const pass = (ms: number) => vi.advanceTimersByTimeAsync(ms);

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

async function start({ lifetime = 8 * HOUR, ...overrides }: Partial<SessionEffects> & { lifetime?: number } = {}) {
  const activity = { last: Date.now() };
  const effects = {
    restore: async () => ({ accessToken: 't', expiresAt: Date.now() + lifetime }),
    redirectToSignIn: vi.fn<() => Promise<void>>(async () => {}),
    isStillValid: vi.fn<() => Promise<boolean>>(async () => true),
    revoke: vi.fn<() => Promise<void>>(async () => {}),
    announce: vi.fn<(message: string) => void>(),
    lastActivity: () => activity.last,
    ...overrides,
  };
  const session = createActor(sessionMachine, { input: effects }).start();
  await pass(0);
  return { ...effects, session, activity, isSignedIn: () => session.getSnapshot().matches('signedIn') };
}

test('with no token it goes to sign in', async () => {
  expect((await start({ restore: async () => null })).redirectToSignIn).toHaveBeenCalledOnce();
});

test('a failed sign-in waits to be tried again, and does not loop', async () => {
  const { session, redirectToSignIn } = await start({ restore: () => Promise.reject(new Error('stale')) });
  await pass(HOUR);
  expect(redirectToSignIn).not.toHaveBeenCalled();
  session.send({ type: 'Retry' });
  expect(redirectToSignIn).toHaveBeenCalledOnce();
});

test('two idle hours sign out, and the redirect follows in half a second', async () => {
  const { revoke, redirectToSignIn, activity } = await start();
  await pass(HOUR);
  activity.last = Date.now();
  await pass(2 * HOUR - 1);
  expect(revoke).not.toHaveBeenCalled();
  await pass(1);
  expect(revoke).toHaveBeenCalledOnce();
  await pass(499);
  expect(redirectToSignIn).not.toHaveBeenCalled();
  await pass(1);
  expect(redirectToSignIn).toHaveBeenCalledOnce();
});

test('a computer that slept is signed out on waking', async () => {
  const { revoke } = await start();
  vi.setSystemTime(Date.now() + 3 * HOUR);
  await pass(30_000);
  expect(revoke).toHaveBeenCalledOnce();
});

test('twenty seconds before the token expires it says so, and redirects a second later', async () => {
  const { announce, redirectToSignIn } = await start({ lifetime: HOUR });
  await pass(HOUR - 20_001);
  expect(announce).not.toHaveBeenCalled();
  await pass(1);
  expect(announce).toHaveBeenCalledExactlyOnceWith('登录即将过期，正在重新登录…');
  await pass(999);
  expect(redirectToSignIn).not.toHaveBeenCalled();
  await pass(1);
  expect(redirectToSignIn).toHaveBeenCalledOnce();
});

test('several refused calls give one message', async () => {
  const { session, announce, redirectToSignIn } = await start();
  session.send({ type: 'Refused' });
  session.send({ type: 'Refused' });
  await pass(1000);
  expect(announce).toHaveBeenCalledExactlyOnceWith('登录信息已过期,正在跳转登录');
  expect(redirectToSignIn).toHaveBeenCalledOnce();
});

test('the session is checked every 200 s: a dropped network is borne, and a refusal is not', async () => {
  const isStillValid = vi
    .fn<() => Promise<boolean>>()
    .mockRejectedValueOnce(new Error('offline'))
    .mockResolvedValueOnce(false);
  const { isSignedIn } = await start({ isStillValid });
  await pass(399_999);
  expect([isStillValid.mock.calls.length, isSignedIn()]).toEqual([1, true]);
  await pass(1001);
  expect(isSignedIn()).toBe(false);
});

test("another tab's new token puts off the expiry, and its sign-out ends this tab too", async () => {
  const { session, isSignedIn, revoke } = await start({ lifetime: 60_000 });
  session.send({ type: 'TokenReplaced', token: { accessToken: 'new', expiresAt: Date.now() + 8 * HOUR } });
  await pass(HOUR);
  expect(isSignedIn()).toBe(true);
  session.send({ type: 'SignedOutElsewhere' });
  expect(session.getSnapshot().context.token).toBeNull();
  expect(revoke).not.toHaveBeenCalled();
});
