// What a browser pays: the JavaScript of the first screens, and typing in a long form. It needs the build.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { chromium, type Page } from 'playwright';
import { chromiumPath } from '../scripts/chromium.js';
import { Client } from '../tests/support/client';
import { startServerIn } from '../tests/support/process';
import { figure, median, printHead, printRow, time, timed, verdict } from './measure';
import { REFERENCE } from './reference';

const [USER, PASSWORD] = ['secretary', 'shanlu-demo'];
const LINES = 200;
const SLOWDOWN = 4;
/** One pause of the garbage collector decides a visit's slowest key, so the visits' median counts. */
const VISITS = 5;
/** Event Timing reports nothing quicker, so a quicker input counts as this. */
const FLOOR_MS = 16;

interface BrowserFigures {
  /** Gzipped JavaScript, in bytes. */
  signInBytes: number;
  inboxBytes: number;
  openMs: number;
  /** From each key going down to the next paint. */
  inputs: number[];
}

const settled = (page: Page): Promise<unknown> =>
  page.waitForFunction(() => document.querySelector('h1') && !document.querySelector('[aria-label=正在加载]'));

/** Signs in, and goes by way of the home page to the inbox, which opens its first record. */
async function measureScripts(page: Page): Promise<Pick<BrowserFigures, 'signInBytes' | 'inboxBytes'>> {
  const scripts = new Set<string>();
  page.context().on('request', (request) => request.url().endsWith('.js') && scripts.add(request.url()));
  async function bytesSoFar(): Promise<number> {
    const bodies = await Promise.all([...scripts].map(async (url) => (await fetch(url)).arrayBuffer()));
    return bodies.reduce((sum, body) => sum + gzipSync(body).length, 0);
  }
  await page.goto('/');
  await page.getByLabel('账号或邮箱').fill(USER);
  const signInBytes = await bytesSoFar();
  await page.getByLabel('密码').fill(PASSWORD);
  await page.getByRole('button', { name: '登录', exact: true }).click();
  await settled(page);
  await page.getByRole('navigation', { name: '主菜单' }).getByRole('link', { name: '我的审批' }).click();
  await page.getByRole('button', { name: '同意', exact: true }).waitFor();
  await settled(page);
  return { signInBytes, inboxBytes: await bytesSoFar() };
}

async function longProposal(url: string): Promise<string> {
  const budgetItems = Array.from({ length: LINES }, (_, index) => ({
    itemName: `预算项 ${index + 1}`,
    expenseCategory: 'ActivityCost',
    quantity: 10,
    unit: '次',
    unitPrice: 50,
    money: 500,
  }));
  const author = await new Client(url).signIn(USER, PASSWORD);
  return (await author.call('InternalProject/Create', { displayName: '很长的预算', budgetItems })).id;
}

const OBSERVE = `
  window.inputs = new Map();
  new PerformanceObserver((list) => {
    for (const { interactionId: id, duration } of list.getEntries())
      if (id) inputs.set(id, Math.max(duration, inputs.get(id) ?? 0));
  }).observe({ type: 'event', durationThreshold: ${FLOOR_MS} });`;

/** Types above the lines, and along the first, a middle and the last line, moving on with Tab. */
async function measureTyping(page: Page, id: string): Promise<Pick<BrowserFigures, 'openMs' | 'inputs'>> {
  const line = (number: number) => page.locator(`[aria-label="第 ${number} 行"]`).first();
  const { ms: openMs } = await timed(async () => {
    await page.goto(`/project/internalProjectProposal/edit?id=${id}`);
    await line(LINES).waitFor();
  });
  const alongLine = [
    'a',
    'b',
    'c',
    'Tab',
    'Tab',
    '1',
    '2',
    'Tab',
    'd',
    'Tab',
    '6',
    '0',
    'Tab',
    '7',
    '2',
    '0',
    'Tab',
    'e',
  ];
  const runs = [
    [page.locator('main div:has(> textarea)').first(), 'background'.split('')] as const,
    ...[1, LINES / 2, LINES].map((number) => [line(number), alongLine] as const),
  ];
  await (await page.context().newCDPSession(page)).send('Emulation.setCPUThrottlingRate', { rate: SLOWDOWN });
  await page.evaluate(OBSERVE);
  for (const [place, keys] of runs) {
    await place.scrollIntoViewIfNeeded();
    await place.locator('input, textarea').first().focus();
    await page.waitForTimeout(1500);
    // Five keys a second: a quick typist.
    for (const key of keys) await page.keyboard.press(key, { delay: 60 }).then(() => page.waitForTimeout(140));
  }
  await page.waitForTimeout(1000);
  const total = await page.locator('[aria-label=合计]').first().innerText();
  if (!total.includes((LINES * 500 + 3 * 220).toLocaleString('en'))) throw new Error(`The typing was lost: ${total}`);
  const reported = await page.evaluate<number[]>('[...inputs.values()]');
  return { openMs, inputs: runs.flatMap(([, keys]) => keys).map((_, index) => reported[index] ?? FLOOR_MS) };
}

async function figuresOf(program?: string): Promise<BrowserFigures> {
  const folder = mkdtempSync(join(tmpdir(), 'shanlu-bench-'));
  const server = await startServerIn(program, { DATA_DIR: folder }, '--demo');
  try {
    await using browser = await chromium.launch({ executablePath: chromiumPath() });
    const page = await browser.newPage({
      baseURL: server.url,
      locale: 'zh-CN',
      viewport: { width: 1360, height: 860 },
    });
    page.setDefaultTimeout(120_000);
    const sizes = await measureScripts(page);
    return { ...sizes, ...(await measureTyping(page, await longProposal(server.url))) };
  } finally {
    await server.stop();
    rmSync(folder, { recursive: true, force: true });
  }
}

export async function measureBrowser(reference: string) {
  const [earlier, ours]: [BrowserFigures[], BrowserFigures[]] = [[], []];
  while (ours.length < VISITS) {
    earlier.push(await figuresOf(reference));
    ours.push(await figuresOf());
  }
  printHead('In the browser', 'Now', REFERENCE, 'Target');
  const both = (show: (visits: BrowserFigures[]) => string) => [show(ours), show(earlier)];
  const printSize = (name: string, key: 'signInBytes' | 'inboxBytes', most: number) =>
    printRow(
      name,
      ...both(([of]) => `${figure(of![key] / 1000)} kB`),
      verdict(`${most} kB`, ours[0]![key] <= most * 1000),
    );
  printSize('Gzipped JavaScript before the sign-in form', 'signInBytes', 100);
  printSize('Gzipped JavaScript up to the inbox', 'inboxBytes', 480);
  const slowest = (visits: BrowserFigures[]) => visits.map(({ inputs }) => Math.max(...inputs));
  const share = median(slowest(ours)) / median(slowest(earlier));
  const withRange = (all: number[]) => `${time(median(all))} (${Math.min(...all)} to ${Math.max(...all)})`;
  printRow(
    `Slowest of ${ours[0]!.inputs.length} keys in ${LINES} budget lines, CPU slowed ${SLOWDOWN} times`,
    ...both((visits) => withRange(slowest(visits))),
    verdict(`half (${figure(share)})`, share <= 0.5),
  );
  printRow('The median key', ...both((visits) => time(median(visits.flatMap(({ inputs }) => inputs)))), '');
  printRow('Opening that form', ...both((visits) => time(median(visits.map(({ openMs }) => openMs)))), '');
}
