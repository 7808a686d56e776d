import { IMPORT_RESULT_PATH } from '@/domain/long-jobs/long-job';
import { button, expect, expectFinished, heading, PHONE, test } from './fixtures';

test('a finance officer closes the tab on a large import, and comes back to its result and to an export', async ({
  open,
  api,
}) => {
  const finance = await api('finance');
  const rows = Array.from({ length: 2000 }, (_, n) => `2019-03-01,虚构的人${n},${n + 1}`);
  const tab = await open('finance', '/project/donationIncome');
  await button(tab, '导入').click();
  const buffer = Buffer.from(['到账日期,捐赠人,金额', ...rows].join('\n'));
  await tab.locator('input[type=file]').setInputFiles({ name: '捐赠.csv', mimeType: 'text/csv', buffer });
  await button(tab.getByRole('dialog'), /^导入 ?2,?000/).click();
  await expect.poll(async () => (await finance.call('LongJob/GetAll')).items, { intervals: [20] }).toHaveLength(1);
  await tab.close();
  const year = { incomeDateStart: '2019-01-01', incomeDateEnd: '2019-12-31' };

  const page = await open('finance', '/welcome', PHONE);
  await page.getByRole('link', { name: /^后台任务/ }).click();
  const jobs = page.getByRole('list', { name: '后台任务' }).getByRole('listitem');
  await expect(jobs).toContainText([/导入捐赠收入已完成.*共 2000 行，新增 2000 条/]);
  await finance.download('CapitalIncomeRecordFromDonation/Export', year);
  await expect(jobs).toContainText(['导出捐赠收入', '导入捐赠收入']);
  await expectFinished(page);
  const [saved] = await Promise.all([page.waitForEvent('download'), button(page, '下载').click()]);
  expect(saved.suggestedFilename()).toMatch(/^捐赠收入-.*\.xlsx$/);
  await button(jobs.first(), '移除').click();
  await expect(jobs).toHaveCount(1);

  await page.getByRole('link', { name: '查看结果' }).click();
  await expect(heading(page)).toHaveText('导入结果');
  await expect(page.getByRole('link', { name: '查看捐赠收入列表' })).toBeVisible();
});

test('a large import that saved nothing is marked in the top bar, and claims no new rows', async ({ open, api }) => {
  const rows = Array.from({ length: 2000 }, (_, n) => `2019-04-01,虚构的人${n},${n ? n : 'abc'}`);
  const csv = ['到账日期,捐赠人,金额', ...rows].join('\n');
  await (await api('finance')).upload('CapitalIncomeRecordFromDonation/Import', { '捐赠.csv': csv });
  const page = await open('finance', '/welcome');
  await page.getByRole('link', { name: '后台任务，1 项没有完成' }).click();
  const job = page.getByRole('listitem').filter({ hasText: '没有导入任何记录，1 行有问题' });
  await expect(job).toContainText('没有完成');
  // The notice of a failure links to its job.
  await page.goto('/jobs?job=expired');
  await expect(page.getByText('已经过期或被移除')).toBeVisible();
  await page.goto(`/jobs?job=${(await (await api('finance')).call('LongJob/GetAll')).items[0].id}`);
  await expect(job).toHaveAttribute('aria-current', 'true');
  await expectFinished(page);
  await job.getByRole('link', { name: '查看结果' }).click();
  await expect(page.getByRole('main')).toContainText(/新增0 行/);
  await expect(page.getByRole('main')).not.toContainText('新增金额');
});

test("an import's result offers to submit its rows only while some are drafts", async ({ open, api }) => {
  const csv = ['到账日期,捐赠人,金额', '2026-03-01,虚构的甲,5', '2026-03-01,虚构的乙,6'].join('\n');
  const { reportName } = await (
    await api('finance')
  ).upload('CapitalIncomeRecordFromDonation/Import', { '捐赠.csv': csv });
  const result = `${IMPORT_RESULT_PATH}?type=donation&reportName=${reportName}`;
  const page = await open('finance', result);
  await button(page, '整批提交审批').click();
  await button(page.getByRole('dialog'), '提交审批').click();
  await expect(page).toHaveURL(/donationIncome/);
  await page.goBack();
  await expect(page.getByRole('link', { name: '查看捐赠收入列表' })).toBeVisible();
  await expect(page.getByRole('main')).toContainText(/新增2 行/);
  await expect(button(page, '整批提交审批')).toBeHidden();
});

test('an administrator backs up now', async ({ open }) => {
  const page = await open('admin', '/admin/backups');
  await button(page, '立即备份').click();
  await expect(page.getByRole('row', { name: /手动备份 成功 已备份到 .*manual-/ })).toBeVisible();
  await page.getByRole('link', { name: /^后台任务/ }).click();
  await expect(page.getByRole('list', { name: '后台任务' })).toContainText('已存入服务器的备份目录');
});
