import { startMailbox } from '../support/mailbox';
import { button, confirm, decide, expect, expectFinished, heading, PHONE, test } from './fixtures';

test('a reviewer opens a task from its e-mail on a phone, and passes it', async ({ open, api }) => {
  const mailbox = await startMailbox();
  const admin = await api('admin');
  const [secretary] = (await admin.call('User/GetAll', { keyword: 'secretary' })).items;
  await admin.call('User/Update', { ...secretary, emailAddress: 'lin@example.org' });

  const settings = (await open('admin', '/admin/services')).getByRole('region', { name: '邮件（SMTP）' });
  const { host, port, from, userName, password } = mailbox.settings;
  for (const [label, value] of Object.entries({
    服务器: host,
    端口: port,
    发件地址: from,
    账号: userName,
    密码或授权码: password,
  })) {
    await settings.getByLabel(label).fill(String(value));
  }
  await settings.getByLabel('加密方式').selectOption('不加密');
  await button(settings, '测试连接').click();
  await expect(settings.getByText('连接正常')).toBeVisible();

  const applicant = await open('staff', '/workbench/travelApproval/create', PHONE);
  for (const [label, value] of Object.entries({
    目的地: '邮件市',
    出发日期: '20260501',
    返回日期: '2026/5/3',
    事由: '探访',
  }))
    await applicant.getByLabel(label).fill(value);
  await applicant.getByRole('combobox', { name: '出差人' }).fill('wl');
  await applicant.getByRole('option', { name: '王磊' }).click();
  await expectFinished(applicant);
  await decide(applicant, '提交审批');

  const isThisOne = ({ subject }: { subject?: string }) => subject === '请审批：邮件市';
  await expect.poll(() => mailbox.to('lin@example.org').some(isThisOne)).toBe(true);
  const [link] = /http\S+/.exec(mailbox.to('lin@example.org').find(isThisOne)!.text!)!;
  const reviewer = await open('secretary', link, PHONE);
  await expect(reviewer.getByText('赵一帆、王磊', { exact: true })).toBeVisible();
  await expectFinished(reviewer);
  await decide(reviewer, '同意');

  await applicant.getByRole('link', { name: /^通知/ }).click();
  await expect(applicant.getByRole('link', { name: /已通过：邮件市/ })).toBeVisible();
  await admin.call('Smtp/DeleteSettings');
  await mailbox.close();
});

test('goods come in by line, and go out from their batch', async ({ open }) => {
  const page = await open('staff', '/workbench/index');
  await page.getByRole('link', { name: '发起入库' }).click();
  await page.getByLabel('来源').selectOption('采购');
  await button(page, '添加一行').click();
  for (const [index, cells] of [
    { 品名: '台灯', 数量: '10', 单价: '35。5' },
    { 品名: '水杯', 单价: '8' },
  ].entries()) {
    for (const [label, value] of Object.entries(cells))
      await page
        .getByRole('group', { name: `第 ${index + 1} 行` })
        .getByLabel(label)
        .fill(value);
  }
  await button(page, '提交审批').click();
  await expect(button(page, '物品第 2 行：数量不能为空')).toBeVisible();
  await page.getByLabel('数量').last().fill('5');
  await expect(page.getByRole('status', { name: '合计' })).toContainText('¥395.00');
  await decide(page, '提交审批');
  await decide(await open('secretary', page.url()), '同意');

  await page.keyboard.press('Control+k');
  await page.getByRole('combobox', { name: '搜索菜单和记录' }).fill('kucun');
  await expect(page.getByRole('option').first()).toContainText('库存');
  await page.keyboard.press('Enter');
  await page.getByRole('row', { name: /台灯/ }).getByRole('link', { name: '出库' }).click();
  await page.getByLabel('用途').selectOption('自用');
  await page.getByLabel('领用人').fill('办公室');
  await page.getByLabel('数量').fill('4');
  await decide(page, '提交审批');
  await expect(page.getByRole('table', { name: '物品' })).toContainText('¥142.00');
});

test('the palette finds a record by its initials, and its return is recorded', async ({ open }) => {
  const page = await open('finance');
  await button(page, '搜索菜单和记录').click();
  await page.keyboard.type('dfxj');
  await page.getByRole('option', { name: /单反相机/ }).click();
  await expect(heading(page)).toHaveText('单反相机');
  await expect(page.getByText(/逾期 \d+ 天/)).toBeVisible();
  await button(page, '登记归还').click();
  await page.getByLabel('归还日期').fill(new Date(Date.now() - 86_400_000).toISOString().slice(0, 10));
  await page.getByLabel('状况').selectOption('完好');
  await confirm(page, '保存');
  await expect(page.getByText('已归还', { exact: true })).toBeVisible();
  await decide(page, '撤销归还');
  await expect(page.getByText(/逾期 \d+ 天/)).toBeVisible();
  await expect(page.getByRole('list', { name: '审批进度' })).toContainText(/登记归还[^]*撤销归还/);
});
