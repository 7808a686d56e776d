import { cpSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import axe from 'axe-core';
import { test as base, expect, type BrowserContext, type BrowserContextOptions, type Page } from '@playwright/test';
import { CLIENT_ID, OIDC_PATH } from '@/domain/identity/sign-in';
import { Client } from '../support/client';
import { startHost, startServer } from '../support/process';

export { expect };
export const DEMO_PASSWORD = 'shanlu-demo';
export const PHONE = { viewport: { width: 390, height: 844 } };

const WCAG = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];

export const newFolder = () => mkdtempSync(join(process.env.E2E_SCRATCH!, 'data-'));

/** A data folder like one that the global set-up made. In both, admin has the demo's password. */
export function copyOf(template: 'demo' | 'empty') {
  const folder = newFolder();
  cpSync(join(process.env.E2E_TEMPLATES!, template), folder, { recursive: true });
  return folder;
}

const postponePassword = (context: BrowserContext) =>
  context.addInitScript(() => {
    // A blank page has no storage.
    if (location.host) sessionStorage.setItem('shanlu.passwordPostponed', 'true');
  });

/** What a browser holds after a sign-in, which saves loading the app twice and the form once. */
async function signedIn(origin: string, userName: string): Promise<BrowserContextOptions['storageState']> {
  const { token, id } = await new Client(origin).signIn(userName, DEMO_PASSWORD);
  const user = {
    access_token: token,
    token_type: 'Bearer',
    profile: { sub: id },
    expires_at: Date.now() / 1000 + 7200,
  };
  const localStorage = [
    { name: `shanlu.user:${origin}${OIDC_PATH}:${CLIENT_ID}`, value: JSON.stringify(user) },
    { name: 'shanlu.lastActivity', value: String(Date.now()) },
  ];
  return { cookies: [], origins: [{ origin, localStorage }] };
}

/** Through the form. Unless `isAsked`, someone whose password an administrator set has put off changing it. */
export async function signIn(page: Page, userName: string, password = DEMO_PASSWORD, { isAsked = false } = {}) {
  if (!isAsked) await postponePassword(page.context());
  await page.getByLabel('账号或邮箱').fill(userName);
  await page.getByLabel('密码').fill(password);
  await page.getByRole('button', { name: '登录', exact: true }).click();
}

export const button = (scope: Pick<Page, 'getByRole'>, name: string | RegExp) =>
  scope.getByRole('button', { name, exact: true });
export const crumb = (page: Page, name: string) => page.getByRole('banner').getByRole('link', { name, exact: true });
export const heading = (page: Page) => page.getByRole('heading', { level: 1 });

/** Presses a button that opens a dialog, and confirms with the button of the same name. */
export async function decide(page: Page, verb: string, opinion?: string) {
  await button(page, verb).click();
  await confirm(page, verb, opinion);
}

export async function confirm(page: Page, verb: string, opinion?: string) {
  const dialog = page.getByRole('dialog');
  if (opinion) await dialog.getByRole('textbox', { name: /^(原因|意见)/ }).fill(opinion);
  if (/提交/.test(verb)) {
    // Whether the demo's budget and its breached ratio are this year's depends on today's date.
    await expect(button(dialog, verb)).toBeEnabled();
    const reason = dialog.getByRole('textbox', { name: '超出的理由' });
    if ((await reason.isVisible()) && !(await reason.inputValue())) await reason.fill('确有需要');
  }
  await button(dialog, verb).click();
  await expect(dialog).toBeHidden();
}

/** What axe finds against WCAG 2.2 AA. It stays in the page, since it is slow to load and to warm up. */
export async function violationsIn(page: Page, selector = 'html'): Promise<string[]> {
  if (await page.evaluate(() => !('axe' in window))) await page.evaluate(axe.source);
  return page.evaluate(
    async ([part, values]) => {
      const found = await (window as any).axe.run(part, {
        runOnly: { type: 'tag', values },
        resultTypes: ['violations'],
      });
      return found.violations.flatMap(({ id, nodes }: any) =>
        nodes.map(({ html, any }: any) => `${id}: ${html.slice(0, 200)} ${any[0]?.message ?? ''}`),
      );
    },
    [selector, WCAG] as const,
  );
}

/** The page has loaded, meets WCAG 2.2 AA, and does not scroll sideways. */
export async function expectFinished(page: Page) {
  await expect(heading(page)).toBeVisible();
  await expect(page.getByRole('status', { name: '正在加载' })).toHaveCount(0);
  expect(await violationsIn(page), page.url()).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), page.url()).toBeLessThanOrEqual(
    0,
  );
}

/** A click also times out when its page is stuck, which the call log does not tell from an element that never came. */
async function stallOf(page: Page) {
  const within = (work: Promise<unknown>) => Promise.race([work.then(() => true), sleep(3000, false)]);
  if (!(await within(page.evaluate(() => {})))) return `${page.url()}: its script never yields`;
  return (await within(page.evaluate(() => new Promise(requestAnimationFrame))))
    ? undefined
    : `${page.url()}: its script runs, but the browser draws no frames`;
}

interface Fixtures {
  /** A browser of its own, signed in and on the page. An uncaught error in it fails the test. */
  open: (userName: string, path?: string, options?: BrowserContextOptions) => Promise<Page>;
  demoUrl: string;
  /** The API of the file's demo. */
  api: (userName: string) => Promise<Client>;
  /** A new installation of the test's own. */
  emptyUrl: string;
  /** A server process of the test's own, stopped when it ends. */
  serve: typeof startServer;
}

type Server = Awaited<ReturnType<typeof startServer>>;

interface WorkerFixtures {
  host: ReturnType<typeof startHost>;
  demoFor: (file: string) => Promise<string>;
}

export const test = base.extend<Fixtures, WorkerFixtures>({
  host: [
    async ({ browserName: _browserName }, provide) => {
      const host = startHost();
      await provide(host);
      await host.stop();
    },
    { scope: 'worker' },
  ],
  // Each file starts from a fresh demo, so no test depends on which files its worker happened to run before.
  demoFor: [
    async ({ host }, provide) => {
      let current: { file: string; url: string } | undefined;
      await provide(async (file) => {
        if (current?.file !== file) current = { file, url: await host.open('demo', { DATA_DIR: copyOf('demo') }) };
        return current.url;
      });
    },
    { scope: 'worker' },
  ],
  emptyUrl: async ({ host }, provide) => provide(await host.open('empty', { DATA_DIR: copyOf('empty') })),
  demoUrl: async ({ demoFor }, provide, { file }) => provide(await demoFor(file)),
  baseURL: ({ demoUrl }, provide) => provide(demoUrl),
  api: ({ demoUrl }, provide) => provide((userName) => new Client(demoUrl).signIn(userName, DEMO_PASSWORD)),

  async open({ browser, baseURL }, provide, testInfo) {
    const errors: Error[] = [];
    await provide(async (userName, path = '/', options = {}) => {
      const storageState = await signedIn(new URL(path, options.baseURL ?? baseURL).origin, userName);
      const context = await browser.newContext({ baseURL, storageState, ...options });
      await postponePassword(context);
      context.on('weberror', (error) => errors.push(error.error()));
      const page = await context.newPage();
      await page.goto(path);
      await expect(page.getByRole('banner')).toBeVisible();
      return page;
    });
    if (testInfo.status === 'failed')
      for (const page of browser.contexts().flatMap((context) => context.pages()))
        await stallOf(page).then(
          (stall) => stall && console.error(stall),
          () => {},
        );
    // A visitor's too, which a test opened for itself.
    for (const context of browser.contexts()) await context.close();
    expect(errors).toEqual([]);
  },

  async serve({ browserName: _browserName }, provide) {
    const servers: Server[] = [];
    await provide(async (...args) => servers[servers.push(await startServer(...args)) - 1]!);
    for (const server of servers) await server.stop();
  },
});

/** For a file whose tests all start servers of their own, so that no demo is started beside them. */
export const withoutDemo = () => test.use({ baseURL: '' });
