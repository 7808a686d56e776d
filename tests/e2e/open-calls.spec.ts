import type { Browser, Page } from '@playwright/test';
import { answersOf, callOf, publishedCall, tokenIn, upload } from '../support/calls';
import { Client } from '../support/client';
import { APPLY, EXPENSE } from '../support/finance-samples';
import { HOSTILE } from '../support/hostile';
import { approved, passAll } from '../support/projects';
import { button, confirm, decide, DEMO_PASSWORD, expect, expectFinished, heading, PHONE, test } from './fixtures';

const day = (offset: number) =>
  new Date(Date.now() + offset * 86_400_000).toLocaleDateString('sv', { timeZone: 'Asia/Shanghai' });
const textFile = (name: string) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(name) });
const link = (page: Page, name: string | RegExp) => page.getByRole('link', { name, exact: true });

async function fillIn(page: Pick<Page, 'getByLabel'>, typed: Record<string, string>) {
  for (const [label, text] of Object.entries(typed)) await page.getByLabel(new RegExp(`^${label}\\s*\\*?$`)).fill(text);
}

async function visit(browser: Browser, address: string, options = {}) {
  const page = await (await browser.newContext(options)).newPage();
  await page.goto(address);
  return page;
}

const project = (项目名称: string) => ({
  项目名称,
  申请金额: '60000',
  开始日期: day(0),
  结束日期: day(200),
  背景: HOSTILE.join(''),
  目标: '建十个图书角',
  受益群体: '村小学生',
});

async function mark(page: Page, marks: Record<string, number>) {
  for (const [name, value] of Object.entries(marks))
    await button(page.getByRole('group', { name }), String(value)).click();
}

test('a correction that missed the deadline does not stop the papers that are asked for later', async ({
  api,
  browser,
}) => {
  const admin = await api('admin');
  const call = await publishedCall(admin, callOf((await admin.call('ProjectSeries/GetAll')).items[0].id));
  const guest = await call.apply('迟改社');
  const phone = await visit(browser, (await admin.call('CallApplication/ReissueLink', { id: guest.id })).link, PHONE);
  await button(phone, '修改申请').click();
  const autosaved = phone.waitForResponse((reply) => Boolean(reply.request().postData()?.includes('来不及')));
  await fillIn(phone, { 目标: '来不及' });
  await autosaved;
  await phone.goto(call.link);
  await expect(phone.getByText('这台设备上已经有一份申请')).toBeVisible();
  await call.send('Close');
  await call.screen('AskForPapers', [guest.id], '证书看不清');
  await link(phone, '打开我的申请').click();
  await button(phone, '补充材料').click();
  await button(phone, '重新提交').click();
  await expect(phone.getByText('正在等待初审')).toBeVisible();
});

test('a call goes from one public link to the first payment, with three applicants and an expert in conflict', async ({
  open,
  api,
  browser,
  demoUrl,
}) => {
  test.slow();
  const officer = await open('officer', '/project/openCall/create');
  await fillIn(officer, {
    名称: '萤火计划',
    资助总额: '130000',
    单项上限: '60000',
    截止时间: `${day(9)} 17:00`,
    征集说明: '资助乡村阅读。',
    每份几位专家: '2',
  });
  await officer.getByRole('combobox', { name: /^系列/ }).click();
  await officer.getByRole('option').first().click();
  await button(officer, '保存').click();
  await decide(officer, '发布');
  const publicLink = await officer.getByRole('textbox', { name: '公开页面' }).inputValue();
  await expect(officer.getByRole('img', { name: '公开页面的二维码' })).not.toHaveJSProperty('naturalWidth', 0);
  const callPage = officer.url();

  const phone = await visit(browser, publicLink, PHONE);
  await test.step('an organisation starts on a phone, leaves, and finds its typing again', async () => {
    await expect(phone).toHaveTitle(/^萤火计划/);
    await expectFinished(phone);
    await fillIn(phone, { 机构名称: '山花助学社' });
    await button(phone, '开始申请').click();
    await phone.getByLabel('添加附件').setInputFiles(textFile('证书.txt'));
    await expect(link(phone, '证书.txt')).toBeVisible();
    const autosaved = phone.waitForResponse((reply) => Boolean(reply.request().postData()?.includes('村小学生')));
    await fillIn(phone, project('山村图书角'));
    await autosaved;
    await phone.goto(publicLink);
    await link(phone, '打开我的申请').click();
    await button(phone, '提交申请').click();
    await expect(phone.getByRole('alert')).toContainText('统一社会信用代码不能为空');
    await expectFinished(phone);
    await fillIn(phone, {
      统一社会信用代码: '91350100M000100Y43',
      负责人: '田野',
      负责人手机: '13800000008',
      联系人: '田小花',
      联系手机: '13900000009',
    });
    await phone.getByLabel('登记类型').selectOption('社会服务机构');
    await button(phone, '提交申请').click();
    await expect(phone.getByText('正在等待初审')).toBeVisible();
    await button(phone, '给基金会留言').click();
    await phone.keyboard.type('需要盖章吗');
    await button(phone, '发送').click();
    await expect(phone.getByRole('list', { name: '讨论中的留言' })).toContainText('需要盖章吗');
  });

  const partner = await open('partner', '/project/callApplication/list');
  await button(partner.getByRole('row', { name: /萤火计划/ }), '开始申请').click();
  await expect(partner.getByLabel('联系人')).toHaveValue('何青');
  await fillIn(partner, project('社区书屋'));
  await button(partner, '提交申请').click();
  await expect(partner.getByText('正在等待初审')).toBeVisible();

  const openCallId = new URL(publicLink).searchParams.get('id');
  const started = await new Client(demoUrl).call('CallApplicant/Start', {
    tenantId: 1,
    openCallId,
    displayName: '青草社',
  });
  const third = new Client(demoUrl, started.accessToken);
  await third.call('CallApplicant/Submit', {
    ...answersOf({ projectName: '流动书箱', applyMoney: 60_000 }),
    id: (await third.call('CallApplicant/GetOwn')).application.id,
    attachmentIds: [(await upload(third, '证书.txt')).id],
  });

  await link(officer, '待初审 3 份').click();
  await link(officer, '山花助学社').click();
  await expect(officer.getByRole('main')).toContainText(HOSTILE[0]!);
  await expect(officer.getByRole('main')).toContainText('需要盖章吗');
  await officer.goBack();
  await expect(link(officer, '青草社')).toBeVisible();
  await officer.getByRole('checkbox', { name: '选择本页全部' }).press('Space');
  await decide(officer, '通过初审');
  await officer.goto(callPage);
  const links: string[] = [];
  for (const 姓名 of ['钱教授', '孙老师']) {
    await button(officer, '添加专家').click();
    await fillIn(officer.getByRole('dialog'), { 姓名 });
    await button(officer, '添加').click();
    links.push(await officer.getByRole('textbox', { name: '专用链接' }).inputValue());
    await confirm(officer, '完成');
  }
  await decide(officer, '截止申请');
  await decide(officer, '开始评审');

  await test.step('an expert declares a conflict, and scores the others on a phone', async () => {
    const expert = await visit(browser, links[0]!, PHONE);
    await expert.getByText('青草社').click();
    await button(expert, '回避 1 家，开始评审').click();
    await confirm(expert, '确认声明');
    await expect(expert.getByRole('list', { name: '分给您的申请' }).getByRole('link')).toHaveCount(2);
    await link(expert, '山村图书角').click();
    await mark(expert, { 需求真实: 9, 方案可行: 9 });
    await button(expert, '提交评分').click();
    await expect(expert.getByRole('alert')).toContainText('“预算合理”还没有打分');
    await expert.reload();
    await mark(expert, { 预算合理: 8 });
    await expect(expert.getByText('总分 87')).toBeVisible();
    await expectFinished(expert);
    await button(expert, '提交评分').click();
    await expect(expert.getByRole('heading', { name: '社区书屋' })).toBeVisible();
    await mark(expert, { 需求真实: 7, 方案可行: 7, 预算合理: 7 });
    await button(expert, '提交评分').click();
    await expect(expert.getByText('都评完了')).toBeVisible();
    for (const page of [expert, phone, partner]) expect(await page.evaluate('window.ran')).toBeUndefined();
  });
  const other = new Client(demoUrl, tokenIn(links[1]!));
  const seenIds = (await other.call('CallReview/GetMine')).undeclared.map(({ id }: any) => id);
  await other.call('CallReview/Declare', { seenIds, conflictIds: [] });
  for (const { id, projectName } of (await other.call('CallReview/GetMine')).items) {
    const { criteria } = await other.call('CallReview/Get', { id });
    const value = projectName === '流动书箱' ? 6 : 8;
    await other.call('CallReview/Submit', {
      id,
      marks: Object.fromEntries(criteria.map((one: any) => [one.id, value])),
    });
  }

  await expect(officer.getByRole('table', { name: '排名' }).getByRole('row')).toContainText([
    '平均分',
    /1山花助学社.*83\.50/,
    /2示例社工.*75\.00/,
    /3青草社.*60\.00.*缺 1 个/,
  ]);
  await link(officer, '起草决议').click();
  await button(officer, '按名次填入').click();
  await expect(officer.getByRole('status', { name: '资助总额的使用' })).toContainText('还剩¥10,000.00');
  for (const name of [/^资助示例社工/, '资助青草社']) await officer.getByRole('checkbox', { name }).press('Space');
  await officer.getByRole('textbox', { name: '不按名次资助青草社的理由' }).fill('唯一的牧区项目');
  await expectFinished(officer);
  await decide(officer, '提交审批');
  const secretary = await open('secretary', officer.url(), PHONE);
  await expect(secretary.getByRole('main')).toContainText('唯一的牧区项目');
  await expectFinished(secretary);
  await decide(secretary, '同意');
  await expect(partner.getByText('这次没有获得资助')).toBeVisible();

  await phone.reload();
  await expect(phone.getByText('获得资助 ¥60,000.00')).toBeVisible();
  await link(phone, '完成加入申请').click();
  await expect(phone.getByLabel('统一社会信用代码')).toHaveValue('91350100M000100Y43');
  await fillIn(phone, {
    户名: '山花助学社',
    开户行: '示例银行',
    银行账号: '6222000011113333',
    全职员工人数: '4',
    姓: '田',
    名: '小花',
    登录账号: 'tian',
    登录密码: DEMO_PASSWORD,
  });
  await button(phone, '提交申请').click();
  await expect(phone.getByText('申请已提交，正在审核')).toBeVisible();

  // From here it is any partner's project, whose screens other journeys walk.
  const staff = async (userName: string) => (await api(userName)).with({ 'Abp-PlatformMode': 'true' });
  const [byOfficer, bySecretary, finance] = [await staff('officer'), await staff('secretary'), await staff('finance')];
  const reviewers = [byOfficer, finance, bySecretary];
  const [joining] = (await byOfficer.call('OrganizationApply/GetAll', { keyword: '山花助学社' })).items;
  await passAll({ reviewers }, 'OrganizationApply', joining.id);
  const winner = await open('tian', '/project/callApplication/list');
  await link(winner, '萤火计划').click();
  await link(winner, '去立项').click();
  await link(winner, '填写立项书').click();
  await expect(winner.getByRole('textbox', { name: '目标', exact: true })).toHaveValue('建十个图书角');
  const budget = winner.locator('section').filter({ has: winner.getByRole('heading', { name: '预算', exact: true }) });
  const line = budget.getByRole('group', { name: '第 1 行' });
  await line.getByRole('textbox').first().fill('图书');
  await line.getByRole('combobox').selectOption({ index: 1 });
  await line.getByLabel('金额').fill('60000');
  await decide(winner, '提交审批');
  await expect(heading(winner)).toHaveText('山村图书角');
  await expect(button(winner, '撤回')).toBeVisible();
  const tian = await api('tian');
  const [{ id: projectId }] = (await tian.call('ExternalProject/GetAll')).items;
  await passAll({ reviewers }, 'ExternalProject', projectId);
  const [{ id: budgetItemId }] = (await tian.call('Project/GetWorkspace', { projectId })).budget;
  const first = { displayName: '第一笔', purpose: '买书', projectId, items: [{ budgetItemId, money: 30_000 }] };
  await approved({ author: tian, reviewers }, APPLY, first);
  const [expense] = (await finance.call(`${EXPENSE}/GetAll`, { projectId })).items;
  const [account] = (await finance.call('BankAccount/GetAll', { kind: 'Bank', sorting: 'id' })).items;
  await finance.call(`${EXPENSE}/Update`, { ...expense, accountId: account.id });
  await finance.call(`${EXPENSE}/StartAudit`, expense);
  await passAll({ reviewers }, EXPENSE, expense.id);
  const pay = () => finance.call(`${EXPENSE}/SavePayDate`, { id: expense.id, payDate: day(0) });
  await expect(pay()).rejects.toThrow('须先签署协议');

  await officer.goto('/');
  await officer.getByRole('link', { name: '项目待生成协议' }).click();
  await officer.getByRole('listitem').filter({ hasText: '山村图书角' }).getByRole('link', { name: '生成协议' }).click();
  await expect(officer.getByRole('combobox', { name: '协议' })).toContainText('山花助学社');
  await button(officer, '生成协议').click();
  await expect(link(officer, '山村图书角 资助协议.docx')).toBeVisible();
  await decide(officer, '提交审批');
  await secretary.goto(officer.url());
  await expect(secretary.getByText('陆万元整')).toBeVisible();
  await decide(secretary, '同意');
  await expect(pay()).rejects.toThrow('还没有上传签署件');
  await button(officer, '上传签署件').click();
  const scan = { name: '签署件.pdf', mimeType: 'application/pdf', buffer: Buffer.from('%PDF-1.4') };
  await officer.getByLabel('添加签署件').setInputFiles(scan);
  await expect(link(officer, scan.name)).toBeVisible();
  await confirm(officer, '保存');
  await expect(officer.getByText(/^已于 .* 签署/)).toBeVisible();
  await expectFinished(officer);
  await pay();
  expect((await tian.call(`${EXPENSE}/GetAll`)).items).toMatchObject([
    { payeeName: '山花助学社', totalMoney: 30_000, payDate: day(0) },
  ]);
});
