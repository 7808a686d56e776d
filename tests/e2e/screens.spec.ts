import { button, confirm, crumb, expect, expectFinished, heading, PHONE, test } from './fixtures';

const DONATIONS = '/project/donationIncome';
const SERVICE = 'CapitalIncomeRecordFromDonation';

test('composing Chinese in a search box sends one request, after the commit', async ({ open }) => {
  const page = await open('finance', DONATIONS);
  const searched: string[] = [];
  page.on('request', (request) => {
    const { pathname, searchParams } = new URL(request.url());
    if (pathname.endsWith('/GetAll')) searched.push(...searchParams.getAll('keyword'));
  });
  await page.clock.install();
  await page.getByLabel('关键词').focus();
  const keyboard = await page.context().newCDPSession(page);
  await keyboard.send('Input.imeSetComposition', { text: 'zhang', selectionStart: 5, selectionEnd: 5 });
  await page.clock.runFor(1000);
  await keyboard.send('Input.insertText', { text: '张' });
  await expect(page.getByRole('link', { name: '李四' })).toBeHidden();
  await expect(page.getByRole('link', { name: '张三' })).toHaveCount(2);
  expect(searched).toEqual(['张']);
});

test('amounts typed with a Chinese keyboard survive saving twice', async ({ open }) => {
  const page = await open('staff');
  for (const [typed, stored] of Object.entries({ '12。5': '12.50', '１２３．４５': '123.45', '1,200.50': '1200.50' })) {
    await page.goto('/workbench/matter-audit/create');
    await page.getByRole('textbox', { name: '事项' }).fill('金额');
    await page.getByLabel('金额').fill(typed);
    for (const remark of ['一', '二']) {
      await page.getByLabel('备注').fill(remark);
      await button(page, '保存草稿').click();
      await page.getByRole('link', { name: '编辑', exact: true }).click();
      await expect(page.getByLabel('金额')).toHaveValue(stored);
    }
  }
});

test('a list comes back filtered, sorted and on its page, and the menu resets it', async ({ open, api }) => {
  const rows = Array.from({ length: 45 }, (_, index) => `2025-01-05,翻页${index + 1}号,${index + 1}`);
  await (await api('finance')).upload(`${SERVICE}/Import`, { 'a.csv': `日期,捐赠人,金额\n${rows.join('\n')}` });
  const page = await open('finance', DONATIONS);
  await page.getByLabel('到账日期至').fill('2025/1/5');
  await expect(page.getByText('共 45 条')).toBeVisible();
  await button(page, '金额').click();
  await button(page, '第 3 页').click();
  const firstRow = page.getByRole('link', { name: '翻页41号' });
  for (const comeBack of [() => page.goBack(), () => crumb(page, '捐赠收入').click()]) {
    await firstRow.click();
    await expect(heading(page)).toHaveText('翻页41号');
    await comeBack();
    await expect(page.getByRole('row').nth(1)).toContainText('翻页41号');
    await expect(page.getByLabel('到账日期至')).toHaveValue('2025/1/5');
  }
  await page.getByRole('navigation', { name: '主菜单' }).getByRole('link', { name: '收入' }).click();
  await expect(page.getByLabel('到账日期至')).toHaveValue('');
});

test("typing survives someone else's change, and saving reports the conflict", async ({ open, api }) => {
  const other = await api('admin');
  const draft = await other.call(`${SERVICE}/Create`, { donatorName: '冲突', totalIncomeMoney: 1 });
  const page = await open('finance', `${DONATIONS}-edit/${draft.id}`);
  await page.getByLabel('备注').fill('我写的');
  await other.call(`${SERVICE}/Update`, { ...draft, totalIncomeMoney: 2 });
  await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange', { bubbles: true })));
  await button(page, '保存草稿').click();
  await expect(page.getByRole('alert').filter({ hasText: '已被其他人修改（金额）' })).toBeVisible();
  await expect(page.getByLabel('备注')).toHaveValue('我写的');
  await button(page, '保存草稿').click();
  await expect(heading(page)).toHaveText('冲突');
  expect(await other.call(`${SERVICE}/Get`, draft)).toMatchObject({ totalIncomeMoney: 2, remark: '我写的' });
});

test('a form names what is missing, and asks before changes are left behind', async ({ open }) => {
  const page = await open('officer', '/workbench/matter-audit/create');
  await page.getByRole('textbox', { name: '事项' }).fill('没写完');
  await button(page, '提交审批').click();
  await expect(page.getByLabel('说明')).toBeFocused();
  await expect(button(page, '说明不能为空')).toBeVisible();
  await page.getByRole('link', { name: '取消' }).click();
  await button(page, '继续编辑').click();
  await expect(page.getByRole('textbox', { name: '事项' })).toHaveValue('没写完');
  await page.getByRole('link', { name: '取消' }).click();
  await button(page, '放弃修改').click();
  await expect(heading(page)).toHaveText('事项审批');
});

test('pickers work inside dialogs', async ({ open, api }) => {
  const staff = await api('staff');
  const { id } = await staff.call('MatterAuditForm/Create', { matter: '改派', content: '说明' });
  await staff.call('MatterAuditForm/StartAudit', { id });
  const page = await open('admin', `/workbench/matter-audit/detail/${id}`);
  await button(page, '改派').click();
  await page.getByRole('combobox', { name: '改派给' }).fill('zmy');
  await page.getByRole('option', { name: '周明远' }).click();
  await confirm(page, '改派');
  await expect(page.getByText('周明远（待审批）')).toBeVisible();

  await page.goto('/admin/permissionDefinition');
  await button(page, '新建').click();
  await page.getByRole('combobox', { name: '上级' }).fill('xtgl');
  await page.getByRole('option', { name: '系统管理' }).click();
  await expect(page.getByRole('combobox', { name: '上级' })).toHaveValue('系统管理');
});

test('a list that fails to load says so, and can be tried again', async ({ open }) => {
  const page = await open('finance');
  await page.route(`**/${SERVICE}/GetAll*`, (route) => route.abort());
  await page.goto(DONATIONS);
  await expect(page.getByRole('main').getByText('网络连接失败')).toBeVisible();
  await page.unrouteAll();
  await button(page, '重试').click();
  await expect(page.getByRole('table')).toBeVisible();
});

test('a part of the app that fails to load is fetched again', async ({ open }) => {
  const page = await open('staff');
  await page.route('**/assets/inbox-*.js', (route) => route.abort(), { times: 1 });
  await page.getByRole('navigation', { name: '主菜单' }).getByRole('link', { name: '我的审批' }).click();
  await expect(heading(page)).toHaveText('我的审批');
});

test('the menu follows permissions and the chosen language', async ({ open }) => {
  const page = await open('editor', DONATIONS);
  await expect(page.getByText('您没有打开这个页面的权限')).toBeVisible();
  const menu = page.getByRole('navigation', { name: '主菜单' });
  await expect(menu).not.toContainText('财务管理');
  for (const [language, home] of [
    ['日本語', 'ホーム'],
    ['简体中文', '首页'],
  ] as const) {
    await button(page, '语言与外观').click();
    await page.getByRole('menuitemradio', { name: language }).click();
    await expect(menu).toContainText(home);
  }
});

for (const [name, options] of Object.entries({
  'on a desktop': {},
  'on a phone in dark mode': { ...PHONE, colorScheme: 'dark' as const },
})) {
  test(`the main screens are accessible ${name}`, async ({ open }) => {
    const page = await open('secretary', '/', options);
    for (const path of [
      '/welcome',
      '/audit/myAudit',
      '/workbench/matter-audit/create',
      `${DONATIONS}?auditPhase=Approved`,
    ]) {
      await page.goto(path);
      await expectFinished(page);
    }
    await page.getByRole('link', { name: '赵六' }).click();
    await expect(heading(page)).toHaveText('赵六');
    await expectFinished(page);
  });
}
