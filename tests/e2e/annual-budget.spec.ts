import { BUDGET } from '../support/finance-samples';
import { button, confirm, decide, expect, expectFinished, PHONE, test } from './fixtures';

test('an expense over its line says why, and its reviewer signs that', async ({ open, api }) => {
  const [{ year }] = (await (await api('finance')).call(`${BUDGET}/GetAll`)).items;
  const page = await open('finance', `/finance/budgetUse?year=${year}`);
  await expect(page.getByRole('status', { name: '全年支出' })).toContainText('实际支出¥1,255,000.00');
  await expect(page.getByRole('row', { name: /^管理费用·其余/ })).toContainText('超出 ¥8,000.00');
  await expect(page.getByRole('row', { name: /^捐赠收入/ })).toContainText('还差 ¥220,000.00');
  await expectFinished(page);
  await button(page.getByRole('row', { name: /^管理费用·秘书处/ }), '¥72,000.00').click();
  await expect(page.getByRole('dialog').getByRole('table')).toContainText('全年房租');

  await page.goto('/finance/expenseRecord/create');
  await page.getByLabel('费用类别').selectOption('管理费用');
  await page.getByLabel('应付日期').fill(`${year}-12-20`);
  await page.getByRole('textbox', { name: '收款方', exact: true }).fill('示例家具厂');
  await page.getByLabel('收款账号').fill('6222000011112222');
  await page.getByRole('group', { name: '第 1 行' }).getByLabel('金额').fill('2000');
  await expect(page.getByRole('list', { name: '年度预算' })).toContainText('“管理费用·其余”超出 ¥10,000.00');
  await button(page, '提交审批').click();
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('已经超出 ¥8,000.00，这次要用 ¥2,000.00');
  await button(dialog, '提交审批').click();
  await expect(dialog.getByText('请说明超出的理由')).toBeVisible();
  await dialog.getByRole('textbox', { name: '超出的理由' }).fill('文件柜坏了');
  await confirm(page, '提交审批');

  const reviewer = await open('secretary', new URL(page.url()).pathname, PHONE);
  await expect(reviewer.getByText('理由：文件柜坏了')).toBeVisible();
  await expect(reviewer.getByRole('group', { name: '审批参考' })).toContainText('超出 ¥10,000.00（预算 ¥130,000.00）');
  await expectFinished(reviewer);
  await decide(reviewer, '同意');
  await reviewer.getByRole('link', { name: '审批单' }).click();
  await expect(reviewer.getByRole('row', { name: /超出的理由/ })).toContainText('文件柜坏了');

  await page.goto(`/finance/budgetUse?year=${year + 1}`);
  await button(page, `从 ${year} 年复制`).click();
  await expect(page.getByRole('textbox', { name: '名称' })).toHaveValue(`${year + 1} 年度预算`);
  await expect(page.getByRole('status', { name: '合计' }).nth(1)).toContainText('¥2,000,000.00');
  const clipped = (inputs: Element[]) => inputs.filter((input) => input.scrollWidth > input.clientWidth).length;
  expect(await page.getByRole('textbox', { name: '金额' }).evaluateAll(clipped)).toBe(0);
  await page.goto('/finance/manualVoucher/create');
  expect((await page.getByLabel('借方科目').boundingBox())!.width).toBeGreaterThan(150);
});
