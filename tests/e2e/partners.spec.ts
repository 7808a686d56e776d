import type { Locator, Page } from '@playwright/test';
import { button, decide, DEMO_PASSWORD, expect, expectFinished, heading, PHONE, signIn, test } from './fixtures';

const NAME = '山花助学社';
const textFile = (name: string) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(name) });

async function fillIn(page: Page, typed: Record<string, string>) {
  for (const [label, text] of Object.entries(typed)) await page.getByLabel(new RegExp(`^${label}\\s*\\*?$`)).fill(text);
}

async function drag(page: Page, from: Locator, to: Locator) {
  await from.hover();
  await page.mouse.down();
  const { x, y, width, height } = (await to.boundingBox())!;
  await page.mouse.move(x + width / 2, y + height / 2, { steps: 8 });
  await page.mouse.up();
}

async function addQuestion(officer: Page) {
  const questions = officer.getByRole('list', { name: '问题' }).getByRole('listitem');
  await questions.last().scrollIntoViewIfNeeded();
  await drag(officer, button(officer, '添加多选'), questions.first());
  await expect(questions.first()).toContainText('多选');
  await fillIn(officer, { 问题标题: '服务对象', 选项: '儿童\n老人' });
  await questions.first().getByText('必须填写').click();
  await expectFinished(officer);
  await button(officer, '预览').click();
  await button(officer, '试着提交').click();
  await expect(officer.getByText('服务对象不能为空')).toBeVisible();
  await button(officer, '保存').click();
  await expect(officer.getByText('5 个，第 2 版')).toBeVisible();
}

test('an invited organisation applies on a phone, is refused, applies again, and signs in to its own portal', async ({
  open,
  browser,
}) => {
  test.slow();
  const officer = await open('officer', '/partnerInvite/customForm');
  await test.step('the officer adds a question to the application', () => addQuestion(officer));

  await officer.goto('/partnerInvite/create');
  await fillIn(officer, { 机构名称: NAME, 手机: '13900000009' });
  await button(officer, '保存').click();
  const inviteLink = await officer.getByRole('textbox', { name: '邀请链接' }).inputValue();

  const phone = await (await browser.newContext(PHONE)).newPage();
  await phone.goto(inviteLink);
  await button(phone, '开始填写').click();
  await fillIn(phone, {
    统一社会信用代码: '91350100M000100Y41',
    负责人: '田野',
    负责人手机: '13800000008',
    联系人: '田小花',
    联系手机: '13900000009',
    姓: '田',
    名: '小花',
    登录账号: 'tian',
    登录密码: DEMO_PASSWORD,
  });
  await phone.getByLabel('登记类型').selectOption('社会服务机构');
  await phone.getByRole('combobox', { name: '所在地区' }).fill('gusu');
  await phone.getByRole('option', { name: '江苏省苏州市姑苏区' }).click();
  await phone.getByRole('combobox', { name: '乡镇街道' }).selectOption('平江街道');
  await phone.getByLabel('添加附件').first().setInputFiles(textFile('旧证书.txt'));
  await expect(phone.getByRole('link', { name: '旧证书.txt' })).toBeVisible();
  await button(phone, '提交申请').click();
  await expect(phone.getByRole('alert')).toContainText(/校验位不符.*服务对象不能为空/);
  await expectFinished(phone);
  await fillIn(phone, { 统一社会信用代码: '91350100M000100Y43', 全职员工人数: '４', 项目名称: '山村图书角' });
  await phone.getByText('儿童', { exact: true }).click();
  await button(phone, '提交申请').click();
  await expect(phone.getByText('申请已提交，正在审核')).toBeVisible();
  await expectFinished(phone);

  for (const name of ['邀请与加入', '加入申请']) await officer.getByRole('link', { name, exact: true }).click();
  // The invitations' list has a link of the same name, and stays until the next page has loaded.
  await expect(heading(officer)).toHaveText('加入申请');
  await officer.getByRole('link', { name: NAME }).click();
  for (const text of ['江苏省苏州市姑苏区平江街道', '儿童', '山村图书角'])
    await expect(officer.getByRole('main')).toContainText(text);
  await decide(officer, '拒绝', '证书已经过期');

  await test.step('the invite leads back to the application, but only on the device that used it', async () => {
    const stranger = await browser.newPage();
    await stranger.goto(inviteLink);
    await expect(stranger.getByRole('alert')).toContainText('这个邀请码已经用过了');
    await stranger.close();
    await phone.goto('about:blank');
    await phone.goto(inviteLink);
    await expect(phone.getByText('申请未通过：证书已经过期')).toBeVisible();
  });
  await expect(phone.getByLabel('全职员工人数')).toHaveValue('4');
  await button(phone, '移除 旧证书.txt').click();
  await phone.getByLabel('添加附件').first().setInputFiles(textFile('新证书.txt'));
  await expect(phone.getByRole('link', { name: '新证书.txt' })).toBeVisible();
  await button(phone, '重新提交').click();

  await expect(officer.getByRole('link', { name: '新证书.txt' })).toBeVisible();
  await decide(officer, '同意');
  await decide(await open('secretary', officer.url()), '同意');

  await phone.reload();
  await phone.getByRole('link', { name: '去登录' }).click();
  await signIn(phone, 'tian');
  await expect(heading(phone)).toHaveText('田小花，您好');
  await expect(phone.getByText('还没有登记收款账户')).toBeVisible();
  await phone.getByRole('link', { name: '机构资料' }).click();
  await expect(heading(phone)).toContainText(NAME);
  await expectFinished(phone);
  await button(phone, '展开或收起菜单').click();
  const menu = phone.getByRole('navigation', { name: '主菜单' });
  await expect(menu).toContainText('机构成员');
  await expect(menu).not.toContainText(/邀请与加入|系统管理/);
  await button(menu, '财务管理').click();
  await expect(button(menu, '财务管理').locator('..').getByRole('link')).toHaveText(['用款与结算', '支出']);
  await phone.context().close();
});

test('someone in two organisations switches, and the menu, logo and data follow', async ({ open, api }) => {
  const admin = await api('admin');
  const { id } = await admin.call('OrganizationUnit/Create', { displayName: '兼职的伙伴' });
  const homeId = (await admin.call('Session/GetCurrentLoginInformations')).organizationUnit.id;
  await admin.call('User/Create', {
    userName: 'both',
    surname: '两',
    name: '边',
    password: DEMO_PASSWORD,
    roleNames: ['项目官员', '伙伴'],
    organizationUnitIds: [homeId, id],
  });
  const page = await open('both', '/organization/list');
  const menu = page.getByRole('navigation', { name: '主菜单' });
  await expect(menu).toContainText('邀请与加入');
  async function switchOver() {
    await button(page, '两边').click();
    await page.getByRole('menuitemradio', { name: '兼职的伙伴' }).click();
  }
  // Whoever stays with their typing stays in their organisation.
  await page.goto('/workbench/matter-audit/create');
  await page.getByRole('textbox', { name: '事项' }).fill('还没写完');
  await switchOver();
  await button(page, '继续编辑').click();
  await button(page, '保存草稿').click();
  await page.waitForURL(/detail/);
  await page.goto('/organization/list');
  await expect(menu).toContainText('邀请与加入');
  await switchOver();
  await page.getByRole('main').getByRole('link', { name: '机构资料' }).click();
  await expect(heading(page)).toContainText('兼职的伙伴');
  await expect(menu).not.toContainText('邀请与加入');
  await page.getByRole('link', { name: '编辑', exact: true }).click();
  await page.locator('input[type=file]').setInputFiles({
    name: '标志.png',
    mimeType: 'image/png',
    buffer: await page.screenshot({ clip: { x: 0, y: 0, width: 40, height: 40 } }),
  });
  await expect(page.getByRole('img', { name: '标志' })).toBeVisible();
  await button(page, '保存').click();
  await expect(menu.locator('img')).toHaveAttribute('src', /Attachment\/Download/);
  await expect(menu.locator('img')).toHaveJSProperty('naturalWidth', 40);
});

test('with a second foundation, the sign-in page asks which one', async ({ emptyUrl: url, open, page }) => {
  const host = await open('admin', `${url}/admin/tenants/create`);
  await fillIn(host, { 名称: '阳光基金会', 标识: 'sunshine', 管理员密码: 'sunshine-admin' });
  await button(host, '保存').click();
  await expect(heading(host)).toHaveText('阳光基金会');

  await page.goto(`${url}/admin/tenants`);
  await page.getByLabel('基金会').selectOption('阳光基金会');
  await signIn(page, 'admin');
  await expect(page.getByRole('alert')).toHaveText('账号或密码不正确');
  await signIn(page, 'admin', 'sunshine-admin');
  await expect(page.getByRole('navigation', { name: '主菜单' })).toContainText('阳光基金会');
  await expect(page.getByText('您没有打开这个页面的权限')).toBeVisible();
});
