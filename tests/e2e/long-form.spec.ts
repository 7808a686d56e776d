import { button, expect, signIn, test } from './fixtures';

test('the far lines of a long budget take the focus, show when scrolled to, and print', async ({ open, api }) => {
  const budgetItems = Array.from({ length: 60 }, (_, index) => ({
    itemName: `预算项 ${index + 1}`,
    expenseCategory: 'ActivityCost',
    money: 500,
  }));
  const { id } = await (await api('secretary')).call('InternalProject/Create', { displayName: '长预算', budgetItems });
  const page = await open('secretary', `/project/internalProjectProposal/edit?id=${id}`);
  const line = (no: number) => page.locator(`[aria-label="第 ${no} 行"]`).first();

  await expect(line(31)).not.toHaveCSS('clip-path', 'none');
  await line(30).getByRole('button').focus();
  await page.keyboard.press('Tab');
  await page.keyboard.type('改过');
  await expect(line(31).locator('input').first()).toHaveValue('改过');
  await expect(line(31)).toHaveCSS('clip-path', 'none');

  await line(50).locator('input').first().fill('');
  await line(1).locator('input').first().focus();
  await button(page, '保存草稿').click();
  await expect(line(50).locator('input').first()).toBeFocused();
  await line(1).locator('input').first().focus();
  await button(page, '预算第 50 行：预算项不能为空').click();
  await expect(line(50).locator('input').first()).toBeFocused();
  await expect(line(50)).toBeInViewport();

  await line(58).scrollIntoViewIfNeeded();
  await expect(line(58)).toHaveCSS('clip-path', 'none');
  await expect(line(8)).not.toHaveCSS('clip-path', 'none');
  await page.emulateMedia({ media: 'print' });
  await expect(line(8)).toHaveCSS('clip-path', 'none');
});

test('text that was autosaved and then deleted stays deleted after a reload', async ({ open }) => {
  const page = await open('chair', '/workbench/matter-audit/create');
  page.on('dialog', (dialog) => void dialog.accept());
  const [matter, amount] = [page.getByRole('textbox', { name: '事项' }), page.getByLabel('金额')];
  await amount.fill('12');
  await matter.fill('打错了');
  await page.waitForResponse((reply) => reply.request().postData()?.includes('打错了') === true);
  await page.route('**/FormCache/SetCache', () => {});
  await matter.fill('');
  await page.reload();
  await expect(amount).toHaveValue('12.00');
  await expect(matter).toHaveValue('');
});

test('the last keys outlast a reload, and not a sign-out', async ({ page }) => {
  // An autosave that never comes back.
  await page.route('**/FormCache/SetCache', () => {});
  page.on('dialog', (dialog) => void dialog.accept());
  await page.goto('/workbench/matter-audit/create');
  await signIn(page, 'staff');
  const matter = page.getByRole('textbox', { name: '事项' });
  await matter.fill('最后几个字');
  await page.reload();
  await expect(matter).toHaveValue('最后几个字');

  await matter.fill('不该留下');
  await button(page, '赵一帆').click();
  await page.getByRole('menuitem', { name: '退出登录' }).click();
  await expect(page.getByLabel('账号或邮箱')).toBeVisible();
  expect(await page.evaluate(() => JSON.stringify(sessionStorage))).not.toMatch(/不该留下|最后几个字/);
});
