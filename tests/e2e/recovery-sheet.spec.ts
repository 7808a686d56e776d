import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { button, copyOf, expect, expectFinished, PHONE, test, withoutDemo } from './fixtures';

withoutDemo();

test('the administrator is led to the recovery sheet until it is confirmed', async ({ serve, open }) => {
  const DATA_DIR = copyOf('empty');
  const key = readFileSync(join(DATA_DIR, 'secret.key'), 'utf8');
  const page = await open('admin', '/', { baseURL: (await serve({ DATA_DIR })).url, ...PHONE });
  const reminder = page.getByRole('link', { name: '打印恢复单' });
  await reminder.click();
  const shown = page.getByRole('img', { name: `密钥 ${key}` });
  await expect(shown).toBeVisible();
  await expectFinished(page);

  await button(page, '已保存，去确认').click();
  await expect(shown).toBeHidden();
  await page.getByLabel('密钥的最后 6 位').fill('ABCDE');
  await button(page, '确认').click();
  await expect(page.getByText('与密钥的最后 6 位不符')).toBeVisible();
  await page.getByLabel('密钥的最后 6 位').fill(key.slice(-6));
  await button(page, '确认').click();
  await expect(page.getByText(/恢复单已于 .* 确认/)).toBeVisible();

  await page.getByRole('link', { name: '返回' }).click();
  await expect(page.getByRole('region', { name: '最近一次成功的备份' })).toBeVisible();
  await expect(reminder).toBeHidden();
});
