import type { Page, Request, Route } from '@playwright/test';
import { CALLBACK_PATH, LOGOUT_PATH, SESSION_CHECK_PATH } from '@/domain/identity/sign-in';
import { IDLE_LIMIT_MS } from '@/machines/session/idle';
import { SESSION_CHECK_MS } from '@/machines/session/session';
import { EXPIRED_MESSAGE, EXPIRING_MESSAGE } from '@/machines/session/token-expiry';
import { Client } from '../../support/client';
import { button, DEMO_PASSWORD, expect, heading, signIn } from '../fixtures';
import type { Player } from './player';

const DISCOVERY = '**/.well-known/openid-configuration';

/** Requests that wait until a later step says how they end. */
async function hold(page: Page, path: string) {
  const held: Route[] = [];
  await page.route(`**${path}`, (route) => void held.push(route));
  return { isWaiting: () => expect.poll(() => held.length).toBeGreaterThan(0), next: () => held.shift()! };
}

/** Plays the session machine and the two that it invokes, on the page's own clock. */
export const sessionPlayer: Player =
  async ({ url, newPage }) =>
  async (path) => {
    const page = await newPage();
    await page.clock.install();
    const [check, logout] = [await hold(page, SESSION_CHECK_PATH), await hold(page, LOGOUT_PATH)];
    const otherTab = await page.context().newPage();
    await otherTab.goto('/logo.svg');
    const storedUser = () =>
      otherTab.evaluate(() => Object.entries(localStorage).find(([key]) => key.startsWith('shanlu.user:')));
    const changeUser = async (changes: object) => {
      const [key, user] = (await storedUser())!;
      await otherTab.evaluate(
        ([name, value]) => localStorage.setItem(name!, value!),
        [key, JSON.stringify({ ...JSON.parse(user), ...changes })],
      );
    };

    // A notice shows for two seconds, which a busy machine could miss.
    const notices: string[] = [];
    await page.exposeFunction('noteNotice', (text: string) => notices.push(text));
    await page.addInitScript(`new MutationObserver(() => document.querySelectorAll('.gate-notice').forEach((notice) => noteNotice(notice.textContent)))
      .observe(document, { childList: true, subtree: true })`);
    const announced = (message: string) => expect.poll(() => notices).toContain(message);

    // A jump of the clock would time out a script that is still loading, and the app would then reload itself.
    const loading = new Set<Request>();
    // The page never hears that a shared worker's script has arrived.
    const isOwnScript = (request: Request) =>
      request.resourceType() === 'script' && !request.url().includes('live-worker');
    page.on('request', (request) => isOwnScript(request) && loading.add(request));
    page.on('requestfinished', (request) => loading.delete(request));
    page.on('requestfailed', (request) => loading.delete(request));
    async function reload() {
      loading.clear();
      await page.reload();
      await expect(page.getByRole('region', { name: '理事会概览' })).toBeVisible();
      await expect.poll(() => [...loading].map((request) => request.url())).toEqual([]);
    }

    async function enter() {
      await page.goto('/');
      await signIn(page, 'admin');
      await expect(page.getByRole('banner')).toBeVisible();
      // Without its cookie the provider asks for the password, and after a reload its address must be looked up again.
      await page.context().clearCookies();
      if (path.some(({ move }) => move === 'redirecting: provider unreachable'))
        await page.route(DISCOVERY, (route) => route.abort());
      await reload();
    }

    async function leaveSeconds(seconds: number) {
      await changeUser({ expires_at: Math.round((await page.evaluate(() => Date.now())) / 1000) + 600 });
      await reload();
      await page.clock.fastForward((600 - seconds) * 1000);
    }

    async function refuse() {
      await new Client(url, JSON.parse((await storedUser())![1]).access_token).call(LOGOUT_PATH);
      await announced(EXPIRED_MESSAGE);
    }

    async function replaceToken() {
      const { token } = await new Client(url).signIn('admin', DEMO_PASSWORD);
      await changeUser({ access_token: token });
      const sent = page.waitForRequest((request) => request.headers().authorization === `Bearer ${token}`);
      await page.getByRole('link', { name: /项待办$/ }).click();
      await sent;
    }

    const steps: Record<string, () => Promise<unknown>> = {
      'restoring: token found': enter,
      'restoring: no token': () => page.goto('/'),
      'restoring: sign-in failed': () => page.goto(`${CALLBACK_PATH}?code=old&state=old`),
      'signedIn: Refused': refuse,
      'signedIn: TokenReplaced': replaceToken,
      'signedIn: SignOut': async () => {
        await button(page, '系统管理员').click();
        await page.getByRole('menuitem', { name: '退出登录' }).click();
      },
      'signedIn: SignedOutElsewhere': () => otherTab.evaluate(() => localStorage.clear()),
      'signedIn: idle': () => page.clock.fastForward(IDLE_LIMIT_MS),
      'signedIn: token due': async () => notices.length > 0 || leaveSeconds(10),
      'working: after 200 s': () => page.clock.fastForward(SESSION_CHECK_MS),
      'checking: still valid': () => check.next().continue(),
      'checking: refused': () =>
        check
          .next()
          .fulfill({ status: 401 })
          .then(() => announced(EXPIRED_MESSAGE)),
      'checking: unreachable': () => check.next().abort(),
      'signingOut: revoked': () => logout.next().continue(),
      'signingOut: unreachable': () => logout.next().abort(),
      'failed: Retry': () => page.unroute(DISCOVERY).then(() => button(page, '重新登录').click()),
      'active: time passes': () => page.clock.fastForward(60_000),
      'active: two hours without activity': () => page.clock.fastForward(IDLE_LIMIT_MS),
      'valid: time passes': () => page.clock.fastForward(60_000),
      'valid: Refused': refuse,
      'valid: past its time': () => leaveSeconds(-10),
      'valid: 20 s left': () => leaveSeconds(19),
    };

    const isWorking = async () => notices.length > 0 || expect(page.getByRole('banner')).toBeVisible();
    const hasLeft = () => expect(heading(page)).toHaveText(/^(登录善录|无法登录)$/);
    const states: Record<string, () => Promise<unknown>> = {
      'signedIn.working': isWorking,
      'signedIn.checking': check.isWaiting,
      signingOut: logout.isWaiting,
      signedOut: () => expect.poll(storedUser).toBeUndefined(),
      redirecting: hasLeft,
      failed: () => expect(heading(page)).toHaveText('无法登录'),
      active: isWorking,
      idle: logout.isWaiting,
      valid: isWorking,
      expiring: () => announced(EXPIRING_MESSAGE),
      expired: () => announced(EXPIRED_MESSAGE),
      due: hasLeft,
    };

    if (!path[0]!.move.startsWith('restoring')) await enter();
    // A step that is not listed happens by itself.
    return async ({ move, result }) => {
      await steps[move]?.();
      await states[result]!();
      if (move === 'failed: Retry') await expect(heading(page)).toHaveText('登录善录');
    };
  };
