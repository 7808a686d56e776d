import { codeAt } from '../support/authenticator';
import { startVendor } from '../support/chat-vendors';
import { Client } from '../support/client';
import { button, decide, DEMO_PASSWORD, expect, expectFinished, PHONE, test } from './fixtures';

const DONATION = 'CapitalIncomeRecordFromDonation';
const giftFrom = (donatorName: string) => ({
  incomeDate: new Date().toISOString().slice(0, 10),
  donatorName,
  incomeType: 'Cash',
  totalIncomeMoney: 300,
});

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
  const { id } = await finance.call(`${DONATION}/Create`, giftFrom('示例书店'));
  await finance.call(`${DONATION}/StartAudit`, { id });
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

test('inside DingTalk, someone with two steps links, and an old to-do opens with no consent page and says who decided', async ({
  open,
  api,
  browser,
}) => {
  const { company, settings } = await startVendor('Dingtalk');
  company.people = [{ id: 'lin', name: '林静', departmentId: 1 }];
  company.visitor = 'lin';
  const [admin, lin, finance] = [await api('admin'), await api('secretary'), await api('finance')];
  await admin.call('FeishuApp/DeleteSettings');
  await admin.call('DingtalkApp/UpdateSettings', settings);
  const subjects = [lin, admin].map(({ id }) => ({ kind: 'User', id }));
  const nodes = [{ desc: '审批', auditMode: 'AuditOne', subjects }];
  const flow = await admin.call('AuditFlow/Create', { desc: '任一人', hostType: DONATION, nodes });
  await admin.call('AuditFlow/Active', { id: flow.id });

  // This app has no bridge, so the link is made on the consent page.
  const inApp = { ...PHONE, userAgent: 'Mozilla/5.0 (Linux; Android 14) AliApp(DingTalk/7.6.0)' };
  const bare = await open('secretary', '/', inApp);
  // Turning two steps on ends the account's other sessions.
  const token = await bare.evaluate(() => /"access_token":"(.+?)"/.exec(Object.values(localStorage).join())![1]);
  const own = new Client(new URL(bare.url()).origin, token);
  const { secret } = await own.call('TwoStep/Begin', { password: DEMO_PASSWORD });
  const { recoveryCodes } = await own.call('TwoStep/Enable', { code: codeAt(secret, new Date()) });
  await bare.goto('/notices');
  await button(bare, '关联').click();
  await bare.getByLabel('您的密码').fill(DEMO_PASSWORD);
  await bare.getByLabel('两步验证的验证码').fill(codeAt(secret, new Date(), 1));
  await button(bare, '去钉钉确认').click();
  await expect(bare.getByText('已关联，审批任务会发到那里')).toBeVisible();
  expect(company.authorizeCount).toBe(1);

  const { id } = await finance.call(`${DONATION}/Create`, giftFrom('示例茶馆'));
  await finance.call(`${DONATION}/StartAudit`, { id });
  const toDo = () => company.to('lin').find(({ title }) => title.includes('示例茶馆'));
  await expect.poll(toDo).toBeDefined();
  const { taskId } = await admin.call(`${DONATION}/GetStatus`, { audit: id });
  await admin.call(`${DONATION}/Audit`, { id, action: 'Pass', taskId });
  await expect.poll(toDo).toMatchObject({ isClosed: true });

  const phone = await (await browser.newContext(inApp)).newPage();
  await phone.exposeFunction('appCodeFor', (corpId: string) => corpId === settings.corpId && company.appCode());
  // The Android app's bridge, as DingTalk's script calls it.
  await phone.addInitScript(`window.nuva = { require: () => async (done, fail, group, call, { corpId }) =>
    group + '.' + call === 'runtime.permission.requestAuthCode' ? done({ code: await appCodeFor(corpId) }) : fail() }`);
  await phone.goto(toDo()!.url);
  await phone.getByLabel('验证码').fill(recoveryCodes[0]);
  await button(phone, '登录').click();
  await expect(phone.getByText(/这项任务已经结束：.*管理员已同意/)).toBeInViewport();
  await expect(button(phone, '同意')).toHaveCount(0);
  expect(company.authorizeCount).toBe(1);
});
