import { startVendor } from '../support/chat-vendors';
import { button, decide, DEMO_PASSWORD, expect, expectFinished, PHONE, test } from './fixtures';

test('an administrator sets Feishu up, and a reviewer passes a task from its message in three taps', async ({
  open,
  api,
  browser,
}) => {
  const { company, settings } = await startVendor('Feishu');
  company.departments = [{ id: 2, name: '秘书处', parentId: 1, leaderId: 'lin' }];
  company.people = [
    { id: 'lin', name: '林静', departmentId: 2 },
    { id: 'new', name: '示例新人', departmentId: 2 },
  ];
  const admin = await open('admin', '/admin/chat');
  await button(admin, '飞书').click();
  await expect(admin.getByRole('textbox', { name: '重定向 URL' })).toHaveValue(/\/chat\/callback$/);
  const app = admin.getByRole('region', { name: '飞书应用' });
  const typed = {
    'App ID': settings.appId,
    'App Secret': settings.secret,
    接口地址: settings.apiBase,
    登录地址: settings.signInBase,
  };
  for (const [label, text] of Object.entries(typed)) await app.getByLabel(label).fill(text);
  await button(app, '测试连接').click();
  await expect(app).toContainText('连接正常');
  await expectFinished(admin);
  await button(admin, '读取通讯录').click();
  await button(admin, /^就是林静/).click();
  await admin.getByLabel('您的密码').fill(DEMO_PASSWORD);
  await button(admin, '导入').click();
  await expect(admin.getByText('已关联 2 位同事')).toBeVisible();

  const finance = await api('finance');
  const gift = {
    incomeDate: new Date().toISOString().slice(0, 10),
    donatorName: '示例书店',
    incomeType: 'Cash',
    totalIncomeMoney: 300,
  };
  const { id } = await finance.call('CapitalIncomeRecordFromDonation/Create', gift);
  await finance.call('CapitalIncomeRecordFromDonation/StartAudit', { id });
  const message = () => company.to('lin').find(({ title }) => title.includes('示例书店'));
  await expect.poll(message).toBeDefined();

  company.visitor = 'lin';
  const phone = await (await browser.newContext(PHONE)).newPage();
  await phone.goto(message()!.url);
  await expect(phone.getByRole('heading', { name: '示例书店' })).toBeVisible();
  await decide(phone, '同意');
  await expect.poll(message).toMatchObject({ isClosed: true, title: expect.stringMatching(/^您已同意/) });

  await phone.goto(message()!.url);
  await expect(phone.getByRole('list', { name: '审批进度' })).toContainText(/林静\s*同意/);
});
