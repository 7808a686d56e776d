import type { Page } from '@playwright/test';
import { screens } from '@/app/features';
import { addressOf, fillGaps, publicPaths, screensOpenTo } from './addresses';
import { expect, expectFinished, heading, PHONE, test, violationsIn } from './fixtures';

// It takes minutes, so `npm run test:routes` runs it and `npm test` does not.
test.describe.configure({ mode: 'parallel', timeout: 1_800_000 });

const LOOKS = [
  { name: 'desktop, light', size: { width: 1360, height: 860 }, colorScheme: 'light' },
  { name: 'phone, dark', size: PHONE.viewport, colorScheme: 'dark' },
] as const;
const SHARES = 2;

/** Visits addresses within one loading of the app, and gives what is wrong with each. */
async function inspectorOf(page: Page, wanted: readonly (typeof LOOKS)[number][] = LOOKS) {
  let looks = wanted;
  const pending = new Set<object>();
  let refusals: string[] = [];
  page.on('request', (request) => pending.add(request));
  page.on('requestfinished', (request) => pending.delete(request));
  page.on('requestfailed', (request) => pending.delete(request));
  page.on('response', (reply) => reply.status() >= 400 && refusals.push(`${reply.status()} from ${reply.url()}`));
  await page.emulateMedia({ reducedMotion: 'reduce' });
  // This checks the shell.
  await expectFinished(page);

  // The action bar floats over whatever is scrolled under it, which axe would count as a target that is too small.
  await page.evaluate(() => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync('[role=group][aria-label=操作] { position: static !important }');
    document.adoptedStyleSheets = [sheet];
  });

  const isSettled = () =>
    page.evaluate(async () => {
      await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
      const isBusy = document.querySelector('[aria-label=正在加载], [aria-label=正在打开页面], [aria-busy=true]');
      return (
        !isBusy &&
        document.querySelector('h1') !== null &&
        document.getAnimations().every((moving) => !(moving instanceof CSSTransition))
      );
    });
  const settle = () =>
    expect
      .poll(async () => pending.size === 0 && (await isSettled()) && pending.size === 0, {
        intervals: [30],
        timeout: 90_000,
        message: page.url(),
      })
      .toBe(true);

  async function go(address: string) {
    await page.evaluate((to) => {
      history.pushState(null, '', to);
      dispatchEvent(new PopStateEvent('popstate'));
    }, address);
    await page.waitForFunction((isAway) => document.title.startsWith('页面不存在') === isAway, address === '/404');
  }

  return async (address: string): Promise<string[]> => {
    // By way of another page, so that nothing of the last one is mistaken for this one.
    await go('/404');
    refusals = [];
    await go(address);
    const faults: string[] = [];
    for (const { name, size, colorScheme } of looks) {
      await Promise.all([page.setViewportSize(size), page.emulateMedia({ colorScheme })]);
      await expect(page.locator('html')).toHaveClass(colorScheme);
      await settle();
      const found = [
        ...(await violationsIn(page, 'main')),
        ...(await page.evaluate(() => [
          ...(document.documentElement.scrollWidth > innerWidth ? ['scrolls sideways'] : []),
          ...(/页面出错了|您没有打开这个页面的权限/.exec(document.querySelector('main')!.innerText) ?? []),
        ])),
      ];
      faults.push(...found.map((fault) => `${name}: ${fault}`));
    }
    // The next page starts as this one ended, which saves a change of size.
    looks = looks.toReversed();
    return [...faults, ...refusals].map((fault) => `${address}: ${fault}`);
  };
}

// The gaps are filled once in each worker's demo.
let reports: Promise<Record<string, string>> | undefined;

for (let share = 0; share < SHARES; share++) {
  test(`every route is accessible to the administrator, share ${share + 1} of ${SHARES}`, async ({ open, api }) => {
    const admin = (await api('admin')).with({ 'Abp-PlatformMode': 'true' });
    const made = await (reports ??= fillGaps(admin));
    const inspect = await inspectorOf(await open('admin'));
    const faults: string[] = [];
    for (const screen of (await screensOpenTo(admin)).filter((_, index) => index % SHARES === share)) {
      const address = await addressOf(
        screen,
        screen.path.includes(':hostType') ? await api('staff') : admin,
        admin,
        made,
      );
      faults.push(...(address ? await inspect(address) : [`${screen.path}: the demo has no record for it`]));
    }
    expect(faults).toEqual([]);
  });
}

test("a partner's routes are accessible", async ({ open, api }) => {
  const [partner, admin] = [await api('partner'), await api('admin')];
  const [theirs, admins] = [await screensOpenTo(partner), await screensOpenTo(admin)];
  expect(screens.filter((screen) => !theirs.includes(screen) && !admins.includes(screen))).toEqual([]);
  const inspect = await inspectorOf(await open('partner'), LOOKS.slice(1));
  const faults: string[] = [];
  for (const screen of theirs) {
    // Some screens leave it to the server to say whose they are.
    const address = await addressOf(screen, partner, admin).catch((error) => expect(error.status).toBe(403));
    if (address) faults.push(...(await inspect(address)));
    else if (!admins.includes(screen)) faults.push(`${screen.path}: the demo has no record for it`);
  }
  expect(faults).toEqual([]);
});

test('the public pages are accessible', async ({ page }) => {
  for (const { size, colorScheme } of LOOKS) {
    await Promise.all([page.setViewportSize(size), page.emulateMedia({ colorScheme })]);
    for (const path of [...publicPaths, '/404', '/']) {
      await page.goto(path);
      await expect(heading(page)).toBeVisible();
      await expect(heading(page), path).not.toHaveText('页面出错了');
      await expectFinished(page);
    }
  }
});
