// Retakes the pictures of the README and the user guide from a new demo: npm run screenshots [NAME…]
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { chromium, type Page } from 'playwright';
import sharp from 'sharp';
import { startServer } from '../tests/support/process';
import { chromiumPath } from './chromium.js';

const DESKTOP = { width: 1360, height: 860 };
const PHONE = { width: 390, height: 780 };

interface Shot {
  user: string;
  path: string;
  isPhone?: boolean;
  prepare?: (page: Page) => Promise<unknown>;
}

const press = (name: string) => (page: Page) => page.getByRole('button', { name, exact: true }).click();
const follow = (name: string) => (page: Page) => page.getByRole('main').getByRole('link', { name }).first().click();

async function fillRequest(page: Page): Promise<void> {
  await page.getByRole('textbox', { name: '事项' }).fill('购买活动用的投影仪');
  await page.getByLabel('说明').fill('社区课堂使用，已比较三家报价。');
  await page.getByLabel('金额').fill('3200');
  await press('提交审批')(page);
  await page.getByRole('list', { name: '审批人' }).waitFor();
}

/** By file, under docs/. Those that write to the demo come last. */
const SHOTS: Record<string, Shot> = {
  inbox: { user: 'secretary', path: '/audit/myAudit', prepare: (page) => page.getByText('审批进度').waitFor() },
  home: { user: 'finance', path: '/welcome' },
  dashboard: { user: 'secretary', path: '/externalDashboard' },
  finance: { user: 'finance', path: '/finance/financeManage' },
  'guide/images/staff-home': { user: 'staff', path: '/welcome' },
  'guide/images/reviewer-back': { user: 'secretary', path: '/audit/myAudit', prepare: press('退回') },
  'guide/images/finance-expenses': { user: 'finance', path: '/finance/expenseRecord/list' },
  'guide/images/finance-closing': { user: 'finance', path: '/finance/financeManage', prepare: press('结账') },
  'guide/images/partner-home': { user: 'partner', path: '/welcome', isPhone: true },
  'guide/images/partner-project': {
    user: 'partner',
    path: '/project/externalProjectPhases/list',
    prepare: follow('村小图书角'),
  },
  'guide/images/admin-user': { user: 'admin', path: '/ou/users/create' },
  'guide/images/admin-flow': { user: 'admin', path: '/audit/flowDefinition/create' },
  'guide/images/staff-submit': { user: 'staff', path: '/workbench/matter-audit/create', prepare: fillRequest },
};

async function take(page: Page, name: string, { user, path, prepare }: Shot): Promise<void> {
  await page.goto(path);
  await page.getByLabel('账号或邮箱').fill(user);
  await page.getByLabel('密码').fill('shanlu-demo');
  await press('登录')(page);
  await page.getByRole('banner').waitFor();
  await prepare?.(page);
  await page.mouse.move(0, 0);
  // Long enough for a next page to start loading, and for a toast to go.
  await page.waitForTimeout(3000);
  await page.waitForFunction(() => !document.querySelector('[aria-label=正在加载], [aria-label=正在打开页面]'));
  const file = `docs/${name}.png`;
  mkdirSync(dirname(file), { recursive: true });
  await sharp(await page.screenshot({ animations: 'disabled' }))
    .png({ palette: true, dither: 0 })
    .toFile(file);
  console.log(file);
}

const wanted = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), 'shanlu-screenshots-'));
const server = await startServer({ DATA_DIR: folder }, '--demo');
try {
  await using browser = await chromium.launch({ executablePath: chromiumPath() });
  for (const [name, shot] of Object.entries(SHOTS)) {
    if (wanted.length > 0 && !wanted.some((part) => name.includes(part))) continue;
    await using page = await browser.newPage({
      baseURL: server.url,
      locale: 'zh-CN',
      viewport: shot.isPhone ? PHONE : DESKTOP,
    });
    await take(page, name, shot);
  }
} finally {
  await server.stop();
  rmSync(folder, { recursive: true, force: true });
}
