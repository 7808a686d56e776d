import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { shanlu } from '../support/process';
import { button, expect, expectFinished, newFolder, PHONE, test } from './fixtures';

test('an auditor follows a figure to its approvals, draws a sample, and checks the pack with no database', async ({
  open,
  api,
}) => {
  const page = await open('auditor');
  const refused: string[] = [];
  page.on('response', (reply) => reply.status() >= 400 && refused.push(reply.url()));
  await page.getByRole('main').getByRole('link', { name: '年度报告' }).click();
  await expect(page.getByRole('table', { name: '登记信息' })).toBeVisible();
  await page.goto('/');
  await page.getByRole('main').getByRole('link', { name: '业务活动表' }).click();
  await page
    .getByRole('row', { name: /^其他收入/ })
    .getByRole('link')
    .last()
    .click();
  await page.getByRole('table', { name: '明细账' }).getByRole('link').first().click();
  await expect(page.getByRole('table', { name: /的审批记录$/ })).toContainText('同意');
  await expectFinished(page);
  const code = /QS-\d{4}-\d+/.exec(await page.getByRole('main').innerText())![0];

  await page.setViewportSize(PHONE.viewport);
  await page.goto('/finance/auditPack');
  await page.getByLabel('凭证号或单据编号').fill(`${code}\n13月 记-1`);
  await button(page, '查找凭证').click();
  await expect(page.getByRole('main')).toContainText('看不懂“13月 记-1”');
  await expect(button(page, '下载审计包')).toBeDisabled();
  await expectFinished(page);

  await button(page, '随机抽样').click();
  await page.getByLabel('种子').fill('2027');
  await page.getByLabel('样本量').fill('5');
  await button(page, '抽取样本').click();
  await expect(page.getByRole('heading', { name: '选中 5 张凭证' })).toBeVisible();
  const [saved] = await Promise.all([page.waitForEvent('download'), button(page, '下载审计包').click()]);
  const key = (await page.getByText(/^([\da-f]{8} ){7}/).innerText()).split(' ').slice(0, 4);
  const DATA_DIR = join(newFolder(), 'none');
  expect(shanlu(['verify', await saved.path(), ...key], { DATA_DIR })).toEqual({
    status: 0,
    output: expect.stringMatching(/都与签名的清单一致.*与您输入的指纹一致/s),
  });
  expect([existsSync(DATA_DIR), refused]).toEqual([false, []]);

  // A page that is open follows the engagement.
  await page.getByRole('banner').getByRole('link', { name: '首页' }).click();
  await expect(page.getByRole('link', { name: '抽样并下载审计包' })).toBeVisible();
  const finance = await api('finance');
  const [{ id }] = (await finance.call('AuditEngagement/GetAll')).items;
  await finance.call('AuditEngagement/Delete', { id });
  await expect(page.getByText('还没有审计委托')).toBeVisible();
});
