import { button, expect, expectFinished, heading, PHONE, test } from './fixtures';

test("a bookkeeper splits someone's pay in thirds and requisitions the month", async ({ open, api }) => {
  const [finance, { id: userId }] = [await api('finance'), await api('editor')];
  await finance.call('PayrollOfSelf/Create', { month: '2021-03', userId, grossMoney: 10_000 });
  const page = await open('finance', '/payroll/payAssignment/create');
  await page.getByRole('textbox', { name: '月份' }).fill('2021年3月');
  await page.getByRole('combobox', { name: '员工' }).fill('孙悦');
  await page.getByRole('option', { name: '孙悦' }).click();
  await expect(page.getByText('要分摊的应发是 ¥10,000.00')).toBeVisible();
  await page.getByRole('group', { name: '第 1 行' }).getByLabel('比例或工时').fill('1');
  await button(page, '添加一行').click();
  await page.getByRole('group', { name: '第 2 行' }).getByLabel('比例或工时').fill('2');
  await button(page, '保存').click();
  await expect(heading(page)).toHaveText('孙悦 2021年3月');
  await expect(page.getByRole('table', { name: '分摊' })).toContainText(/¥3,333.33.*¥6,666.67/);
  await expectFinished(page);

  await page.goto('/payroll/requisition/create');
  await page.getByRole('textbox', { name: '月份' }).fill('2021-03');
  await button(page, '保存').click();
  await page.getByRole('link', { name: '2021年3月工资' }).click();
  await expect(page.getByRole('table', { name: '支出' })).toContainText(/草稿.*¥10,000.00/);
});

test('a colleague claims a fare on a phone, and cannot open the pay', async ({ open }) => {
  const page = await open('editor', '/payroll/reimbursement/create', PHONE);
  await page.getByRole('textbox', { name: '摘要' }).fill('送稿打车');
  await page.getByRole('combobox', { name: '类别' }).click();
  await page.getByRole('option', { name: '市内交通' }).click();
  await page.getByRole('textbox', { name: '金额' }).fill('35.5');
  await button(page, '保存').click();
  await expect(page.getByRole('link', { name: '送稿打车' })).toBeVisible();
  await expect(page.getByText('待财务提交')).toBeVisible();
  await expectFinished(page);
  await page.goto('/payroll/staff/list');
  await expect(page.getByText('您没有打开这个页面的权限')).toBeVisible();
});

test('a pay sheet of another month is refused, and its month can be chosen in the same dialog', async ({ open }) => {
  const page = await open('finance', '/payroll/staff/list', PHONE);
  const dialog = page.getByRole('dialog');
  const buffer = Buffer.from('2021年5月工资表\n姓名,应发,个税,实发\n孙悦,8000,100,7900');
  async function preview() {
    await button(dialog, '下一步').click();
    await dialog.getByLabel('选择文件').setInputFiles({ name: '工资.csv', mimeType: 'text/csv', buffer });
  }
  await button(page, '导入工资表').click();
  await preview();
  await expect(dialog).toContainText('写的是2021年5月');
  await expect(button(dialog, '导入')).toBeDisabled();
  await button(dialog, '改选月份').click();
  await dialog.getByRole('textbox', { name: '月份' }).fill('2021-05');
  await preview();
  await button(dialog, '导入').click();
  await expect(page.getByText('已导入')).toBeVisible();
});
