import type { Page } from '@playwright/test';
import { Client } from '../support/client';
import { startMailbox } from '../support/mailbox';
import { button, DEMO_PASSWORD, expect, expectFinished, PHONE, signIn, test, withoutDemo } from './fixtures';

withoutDemo();

const STAFF = '姓名,账号,邮箱,部门,角色\n林晓,lin,lin@example.org,财务部,财务、员工\n周远,zhou,,财务部,';

async function setPassword(page: Page, link: string, password: string) {
  await page.goto(link);
  await expect(page.getByLabel('账号')).toHaveValue('lin');
  await expectFinished(page);
  await page.getByLabel('新密码').fill(password);
  await page.getByLabel('再输一次').fill(password);
  await button(page, '设置密码').click();
  await page.getByRole('link', { name: '去登录' }).click();
  await signIn(page, 'lin', password, { isAsked: true });
  await expect(page.getByRole('banner').getByRole('link', { name: '通知', exact: true })).toBeVisible();
  await expect(page.getByRole('dialog')).toBeHidden();
}

test('imported colleagues are invited, and one of them later replaces a forgotten password', async ({
  emptyUrl: url,
  open,
  browser,
}) => {
  const mailbox = await startMailbox();
  async function mailedLink(nth: number) {
    await expect.poll(() => mailbox.to('lin@example.org').length, { timeout: 30_000 }).toBe(nth + 1);
    return /http\S+/.exec(mailbox.to('lin@example.org')[nth]!.text!)![0];
  }
  const phone = await (await browser.newContext(PHONE)).newPage();
  await phone.goto(url);
  await button(phone, '忘记密码').click();
  await expect(phone.getByText(/^请联系.*的善录管理员$/)).toBeVisible();
  await (await new Client(url).signIn('admin', DEMO_PASSWORD)).call('Smtp/UpdateSettings', mailbox.settings);

  const admin = await open('admin', '/ou/users', { baseURL: url });
  await button(admin, '导入').click();
  await admin
    .getByLabel('选择表格')
    .setInputFiles({ name: '同事.csv', mimeType: 'text/csv', buffer: Buffer.from(STAFF) });
  await admin.getByText('导入时一并新建：部门“财务部”').click();
  await button(admin, '导入 2 条').click();
  await button(admin, '邀请他们').click();
  await button(admin, '发送').click();
  await expect(admin.getByRole('dialog')).toContainText(/已邀请 1 人.*周远没有填写邮箱/);
  await button(admin, '完成').click();
  await expect(admin.getByText('1 人还没有密码')).toBeVisible();
  await button(admin, '邀请他们').click();
  await admin.getByLabel('方式').selectOption('Copy');
  await admin.getByLabel('您自己的密码').fill(DEMO_PASSWORD);
  await button(admin, '生成链接').click();
  await expect(admin.getByRole('textbox', { name: '周远的链接' })).toHaveValue(/\/account\/password#\w{32}$/);
  await button(admin, '完成').click();
  await admin.getByRole('link', { name: '查看用户列表' }).click();
  const row = admin.getByRole('row', { name: /林晓/ });
  await expect(row).toContainText('已邀请');

  const invitation = await mailedLink(0);
  await setPassword(phone, invitation, 'first-password-1');
  await expect(row).toContainText('在用');

  const laptop = await (await browser.newContext()).newPage();
  await laptop.goto(invitation);
  await expect(laptop.getByText('链接已经失效')).toBeVisible();
  await laptop.getByRole('link', { name: '去登录' }).click();
  await button(laptop, '忘记密码').click();
  await laptop.getByLabel('账号、邮箱或手机').fill('lin@example.org');
  await expectFinished(laptop);
  await button(laptop, '发送链接').click();
  await expect(laptop.getByText('请查看您的邮箱')).toBeVisible();
  await setPassword(laptop, await mailedLink(1), 'second-password-2');
  await expect(phone.getByLabel('账号或邮箱')).toBeVisible();

  await Promise.all([phone.context().close(), laptop.context().close(), mailbox.close()]);
});
