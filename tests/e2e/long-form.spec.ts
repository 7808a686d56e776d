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

  await line(58).scrollIntoViewIfNeeded();
  await expect(line(58)).toHaveCSS('clip-path', 'none');
  await expect(line(8)).not.toHaveCSS('clip-path', 'none');
  await page.emulateMedia({ media: 'print' });
  await expect(line(8)).toHaveCSS('clip-path', 'none');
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
