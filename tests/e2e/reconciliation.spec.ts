import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { EXPENSE } from '../support/finance-samples';
import { approved } from '../support/projects';
import { rowsOf } from '../support/samples';
import { button, confirm, decide, expect, expectFinished, PHONE, test } from './fixtures';

const DONATION = 'CapitalIncomeRecordFromDonation';

test('a finance officer reconciles a statement, and its new gifts are approved as one batch', async ({ open, api }) => {
  const [finance, secretary] = [await api('finance'), await api('secretary')];
  const account = await finance.call('BankAccount/Create', {
    name: '募捐专户',
    accountNo: '9001',
    openingBalance: 5000,
    openingDate: '2020-01-01',
  });
  const booked = { bankAccount: '9001', incomeDate: '2020-04-10', donatorName: '陈一', totalIncomeMoney: 1200 };
  const { id } = await finance.call(`${DONATION}/Create`, booked);
  await finance.call(`${DONATION}/StartAudit`, { id });
  const { taskId } = await secretary.call(`${DONATION}/GetStatus`, { audit: id });
  await secretary.call(`${DONATION}/Audit`, { id, taskId, action: 'Pass' });

  const page = await open('finance', `/finance/bankReconciliation?account=${account.id}`);
  await button(page, '导入第一份').click();
  const rows = [
    '哪天,收入,余额,对方户名',
    '2020-04-10,1200,6200,刘四',
    '2020-04-11,88.5,6288.5,林二',
    '2020-04-12,11.5,6300,黄三',
  ];
  const statement = rows.join('\n');
  await page
    .getByLabel('选择对账单')
    .setInputFiles({ name: '四月.csv', mimeType: 'text/csv', buffer: Buffer.from(statement) });
  await page.getByRole('combobox', { name: '哪天' }).selectOption('日期');
  await expect(page.getByRole('status', { name: '预览结果' })).toContainText('¥1,300.00');
  await confirm(page, '导入 3 笔');

  const sheet = page.getByRole('region', { name: '余额调节表' });
  await expect(sheet).toContainText('全部由下面 4 笔未达账项解释');
  await expectFinished(page);
  await button(page, '就是这笔').click();
  await expect(sheet).toContainText('全部由下面 2 笔未达账项解释');
  await button(page, '收入全部转为捐赠').click();
  await button(page.getByRole('dialog'), '生成').click();
  await button(page, '整批提交审批').click();
  await expect(page.getByRole('dialog')).toContainText('共 2 条捐赠收入，合计 ¥100.00');
  await confirm(page, '提交审批');

  const reviewer = await open('secretary', '/audit/myAudit?keyword=林二', PHONE);
  await reviewer.getByText('林二 等 2 条', { exact: true }).click();
  await expect(reviewer.getByRole('status', { name: '整批合计' })).toContainText('¥100.00');
  await expect(reviewer.getByRole('link', { name: '黄三' })).toBeVisible();
  await expectFinished(reviewer);
  await decide(reviewer, '同意');

  await expect(sheet).toContainText('对账单与账面逐笔相符');
  await page.goto(`/finance/bankReconciliation?account=${account.id}&view=income&year=2020`);
  await button(page, /^4 月捐赠收入/).click();
  await expect(page.getByRole('heading', { name: '4 月捐赠收入明细' })).toBeVisible();
  await expect(page.getByRole('status', { name: '合计', exact: true })).toContainText('¥1,300.00');
  await expectFinished(page);
});

test('a register as people save it is approved, matched and closed, and every view has the same total', async ({
  open,
  api,
}) => {
  const keeper = await api('finance');
  const account = await keeper.call('BankAccount/Create', {
    name: '二〇一九专户',
    accountNo: '9002',
    openingDate: '2019-01-01',
  });
  const fileOf = (name: string, rows: string[], encoding: 'utf8' | 'utf16le') => ({
    name,
    mimeType: 'text/plain',
    buffer: Buffer.from(`\uFEFF${rows.join('\r\n')}`, encoding),
  });
  async function exported(page: Page, label: string, column: string) {
    const [download] = await Promise.all([page.waitForEvent('download'), button(page, label).click()]);
    const [header, ...rows] = rowsOf(readFileSync(await download.path()));
    return rows.map((row) => row[header!.indexOf(column)]).toSorted((a, b) => a - b);
  }

  const page = await open('finance', '/project/donationIncome?incomeDateEnd=2019-05-31');
  await button(page, '导入').click();
  const register = [
    '2019 年 5 月捐赠台账（虚构）',
    '',
    '收款时间\t汇款人\t实收金额（元）\t收款账号\t状态',
    '2019/5/6\t`苏小满\t"¥1,200.50"\t9002\t支付成功',
    '2019年5月7日\t江望舒\t３００\t9002\t支付成功',
    '2019/5/8\t江望舒\t999\t9002\t支付失败',
    '2062/5/9\t写错了年份\t50\t9002\t支付成功',
    '',
  ];
  await page.getByLabel('选择表格').setInputFiles(fileOf('台账.txt', register, 'utf16le'));
  await expect(page.getByRole('table', { name: '有问题的行' })).toContainText('支付失败');
  await page.getByText('跳过有问题的 1 行').click();
  await button(page, '导入 3 条').click();
  await expect(page.getByRole('dialog')).toContainText('2062-05-09 还没有到');
  await button(page, '整批提交审批').click();
  await expect(page.getByRole('dialog').last()).toContainText('共 2 条捐赠收入，合计 ¥1,500.50');
  await button(page, '提交审批').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);

  const reviewer = await open('secretary', '/audit/myAudit?keyword=苏小满');
  await button(reviewer, /^苏小满 等 2 条/).click();
  await decide(reviewer, '同意');
  await expect(button(page, '已通过 2')).toBeVisible();

  await page.goto(`/finance/bankReconciliation?account=${account.id}`);
  await button(page, '导入第一份').click();
  const statement = [
    '交易日期;借贷;发生额;余额;对方户名',
    '20190506;贷;1200.50;1200.50;苏小满',
    '20190507;贷;300.00;1500.50;江望舒',
  ];
  await page.getByLabel('选择对账单').setInputFiles(fileOf('五月.csv', statement, 'utf8'));
  await confirm(page, '导入 2 笔');
  await expect(page.getByRole('region', { name: '余额调节表' })).toContainText('对账单与账面逐笔相符');

  const unpaid = { payeeName: '示例商店', payeeBankAccount: '1', expenseType: 'ManagementCost', totalMoney: 66 };
  await approved({ author: keeper, reviewers: [await api('secretary')] }, EXPENSE, {
    ...unpaid,
    dueDate: '2019-05-20',
    overrunReason: '示例年度的管理费用已经超标',
  });
  await page.goto('/finance/financeManage');
  await button(page, '结账').click();
  await page.getByRole('textbox', { name: '结账至' }).fill('2019年5月');
  await expect(page.getByRole('link', { name: '支出：待付款 1 条，共 ¥66.00' })).toBeVisible();
  await confirm(page, '确定');
  await expect(button(page, '已结账至2019年5月')).toBeVisible();

  for (const [path, label, column] of [
    ['/project/donationIncome?incomeDateEnd=2019-05-31', '导出', '金额'],
    ['/finance/ledger?endDate=2019-05-31', '导出给会计', '增加'],
  ] as const) {
    await page.goto(path);
    await expect(page.getByRole('status', { name: '合计' })).toContainText('¥1,500.50');
    expect(await exported(page, label, column)).toEqual([300, 1200.5]);
  }
});
