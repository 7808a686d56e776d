import { codeAt } from '../support/authenticator';
import { Client } from '../support/client';
import { button, DEMO_PASSWORD, expect, expectFinished, heading, signIn, test, withoutDemo } from './fixtures';

withoutDemo();

test('an administrator requires two-step sign-in, is led through it, and signs in with a code', async ({
  emptyUrl: url,
  page,
}) => {
  const dialog = page.getByRole('dialog');
  async function signInAgain() {
    await button(page, '系统管理员').click();
    await page.getByRole('menuitem', { name: '退出登录' }).click();
    await signIn(page, 'admin');
    await expect(heading(page)).toHaveText('两步验证');
  }
  async function sendCode(code: string, verb = '登录') {
    await page.getByRole('textbox', { name: '验证码' }).fill(code);
    await button(page, verb).click();
  }

  await page.goto(`${url}/admin/roles`);
  await signIn(page, 'admin');
  await page.getByText('必须使用两步验证', { exact: true }).click();
  await button(page, '保存').click();

  await expect(dialog).toContainText('您担任的角色必须使用两步验证');
  await expect(page.getByRole('banner')).toHaveCount(0);
  await dialog.getByLabel('您的密码').fill(DEMO_PASSWORD);
  await button(dialog, '下一步').click();
  await expect(dialog.getByRole('img', { name: '供验证器扫描的二维码' })).toBeVisible();
  const secret = await dialog.getByRole('textbox', { name: '密钥' }).inputValue();
  const first = codeAt(secret, new Date());
  await sendCode(first, '开启');
  await expect(dialog.getByRole('button', { name: '我已保存' })).toBeVisible();
  // They are shown only once, so a stray key must not close them.
  await dialog.press('Escape');
  const listed = dialog.getByRole('list', { name: '恢复码' }).getByRole('listitem');
  await expect(listed).toHaveCount(10);
  const recoveryCodes = await listed.allInnerTexts();
  await button(dialog, '我已保存').click();
  await expect(heading(page)).toHaveText('角色');
  await expect(new Client(url).signIn('admin', DEMO_PASSWORD)).rejects.toThrow('401 这个账号开启了两步验证');

  await signInAgain();
  await expectFinished(page);
  // Leaving the second step out signs nobody in.
  await page.goto(url);
  await signIn(page, 'admin');
  await sendCode('not-a-code');
  await expect(page.getByRole('alert')).toContainText('不正确');
  await sendCode(codeAt(secret, new Date(), 1));

  await signInAgain();
  await sendCode(recoveryCodes[0]!);
  await button(page, '系统管理员').click();
  await page.getByRole('menuitem', { name: '两步验证' }).click();
  await expect(dialog).toContainText('还有 9 个恢复码');

  await page.goto(`${url}/admin/securityLog`);
  for (const entry of ['要求两步验证', '登录页：恢复码不正确', '用恢复码登录，还剩 9 个'])
    await expect(page.getByRole('row').filter({ hasText: entry })).toBeVisible();
  await expectFinished(page);
});
