import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { Client } from '../support/client';
import { button, copyOf, DEMO_PASSWORD, expect, expectFinished, heading, newFolder, signIn, test } from './fixtures';

test('at most 100 kB of JavaScript loads before the sign-in form', async ({ page, request }) => {
  const scripts: string[] = [];
  page.on('request', (sent) => sent.resourceType() === 'script' && scripts.push(sent.url()));
  await page.goto('/');
  await expect(heading(page)).toHaveText('登录善录');
  const sizes = await Promise.all(scripts.map(async (url) => gzipSync(await (await request.get(url)).body()).length));
  const total = sizes.reduce((sum, size) => sum + size);
  expect(total).toBeLessThanOrEqual(100_000);
  await expectFinished(page);

  await signIn(page, 'nobody', 'wrong');
  await expect(page.getByRole('alert')).toHaveText('账号或密码不正确');
});

test('after an idle logout, signing in returns to the form with its typing', async ({ page }) => {
  await page.clock.install();
  await page.goto('/workbench/matter-audit/create');
  await signIn(page, 'chair');
  const autosaved = page.waitForResponse('**/FormCache/SetCache');
  await page.getByRole('textbox', { name: '事项' }).fill('写到一半');
  await autosaved;
  await page.clock.fastForward('02:00:30');
  await signIn(page, 'chair');
  await expect(page.getByRole('textbox', { name: '事项' })).toHaveValue('写到一半');
});

test('typing that the server never got, and a reason in a dialog, outlast the session and Esc', async ({
  page,
  api,
}) => {
  const staff = await api('staff');
  const { id } = await staff.call('MatterAuditForm/Create', { matter: '待退回', content: '内容' });
  await staff.call('MatterAuditForm/StartAudit', { id });
  await page.clock.install();
  await page.route('**/FormCache/SetCache', (route) => route.abort());
  const signInAgain = async () => {
    await page.clock.fastForward('02:00:30');
    await page.clock.setSystemTime(new Date());
    await signIn(page, 'secretary');
  };
  await page.goto('/workbench/matter-audit/create');
  await signIn(page, 'secretary');
  await page.getByRole('textbox', { name: '事项' }).fill('最后几个字');
  await signInAgain();
  await expect(page.getByRole('textbox', { name: '事项' })).toHaveValue('最后几个字');

  await page.goto(`/workbench/matter-audit/detail/${id}`);
  await button(page, '退回').click();
  const reason = page.getByRole('textbox', { name: /^原因/ });
  await reason.fill('请补上预算');
  await reason.press('Escape');
  await reason.press('End');
  await signInAgain();
  await button(page, '退回').click();
  await expect(reason).toHaveValue('请补上预算');
});

test('a password that an administrator set is asked about, and so is a user with no role', async ({
  page,
  open,
  emptyUrl: url,
}) => {
  const admin = await new Client(url).signIn('admin', DEMO_PASSWORD);
  const { id } = await admin.call('User/Create', {
    userName: 'new',
    surname: '新',
    name: '人',
    password: DEMO_PASSWORD,
  });
  await expect((await open('admin', `${url}/ou/users/detail/${id}`)).getByText('没有任何角色')).toBeVisible();

  await page.goto(url);
  await signIn(page, 'new', DEMO_PASSWORD, { isAsked: true });
  await expect(page.getByRole('dialog')).toContainText('管理员设置的');
  await button(page, '下次再说').click();
  await expect(heading(page)).toHaveText('新人，您好');
});

test('a session that the server has ended says so, and asks for the password', async ({ open, api }) => {
  const admin = await api('admin');
  const user = await admin.call('User/Create', {
    userName: 'leaver',
    surname: '离',
    name: '职',
    password: 'shanlu-demo',
    roleNames: ['员工'],
  });
  const page = await open('leaver');
  await admin.call('User/Update', { ...user, isActive: false });
  await expect(page.getByText('登录信息已过期,正在跳转登录')).toBeVisible();
  await expect(heading(page)).toHaveText('登录善录');
});

test('ten tabs all keep working, and one sign-out ends them all', async ({ open, api }) => {
  const LIST = '/workbench/matter-audit/index';
  const tabs = [await open('staff', LIST)];
  while (tabs.length < 10) {
    const tab = await tabs[0]!.context().newPage();
    await tab.goto(LIST);
    await expect(tab.getByRole('table')).toBeVisible();
    tabs.push(tab);
  }
  await (await api('staff')).call('MatterAuditForm/Create', { matter: '十个标签页' });
  for (const tab of tabs) await expect(tab.getByRole('link', { name: '十个标签页' })).toBeVisible();

  await button(tabs[9]!, '赵一帆').click();
  await tabs[9]!.getByRole('menuitem', { name: '退出登录' }).click();
  for (const tab of tabs) await expect(heading(tab)).toHaveText('登录善录');
  await signIn(tabs[0]!, 'staff');
  await expect(heading(tabs[0]!)).toHaveText('事项审批');
});

test('another office computer signs in over plain HTTP, with a warning', async ({ page, serve }) => {
  const { url } = await serve({ DATA_DIR: copyOf('empty'), PUBLIC_URL: 'http://office-pc.test:PORT' });
  await page.goto(url.replace('office-pc.test', '127.0.0.1'));
  await expect(page.getByRole('note')).toContainText('当前连接没有加密');
  await signIn(page, 'admin');
  await expect(page.getByText('连接未加密')).toBeVisible();
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
});

test('sign-in works over TLS', async ({ browser, serve }) => {
  const folder = newFolder();
  const [TLS_KEY, TLS_CERT] = [join(folder, 'key.pem'), join(folder, 'cert.pem')];
  execFileSync(
    'openssl',
    [
      'req',
      '-x509',
      '-newkey',
      'rsa:2048',
      '-nodes',
      '-subj',
      '/CN=office-pc.test',
      '-keyout',
      TLS_KEY,
      '-out',
      TLS_CERT,
    ],
    { stdio: 'ignore' },
  );
  const { url } = await serve({
    DATA_DIR: copyOf('empty'),
    PUBLIC_URL: 'https://office-pc.test:PORT',
    TLS_KEY,
    TLS_CERT,
  });
  const page = await browser.newPage({ ignoreHTTPSErrors: true });
  await page.goto(url);
  await signIn(page, 'admin');
  await expect(heading(page)).toHaveText('系统管理员，您好');
  await expect(page.getByText('连接未加密')).toBeHidden();
  await page.close();
});
