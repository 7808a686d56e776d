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
