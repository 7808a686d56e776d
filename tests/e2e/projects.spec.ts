import type { Page } from '@playwright/test';
import { button, decide, expect, expectFinished, heading, PHONE, signIn, test } from './fixtures';

const day = (offset: number) =>
  new Date(Date.now() + offset * 86_400_000).toLocaleDateString('sv', { timeZone: 'Asia/Shanghai' });

const textbox = (scope: Pick<Page, 'getByRole'>, label: string) =>
  scope.getByRole('textbox', { name: new RegExp(`^${label}`) }).first();

async function fill(scope: Pick<Page, 'getByRole'>, values: Record<string, string>) {
  for (const [label, value] of Object.entries(values)) await textbox(scope, label).fill(value);
}

async function pick(page: Page, label: string, option: string | RegExp) {
  await page.getByRole('combobox', { name: new RegExp(`^${label}`) }).click();
  await page.getByRole('option', { name: option }).first().click();
}

const section = (page: Page, name: string) =>
  page.locator('section').filter({ has: page.getByRole('heading', { name, exact: true }) });

async function line(page: Page, title: string, no: number) {
  const row = section(page, title).getByRole('group', { name: `第 ${no} 行` });
  if ((await row.count()) === 0) await button(section(page, title), '添加一行').click();
  return row;
}

async function budget(page: Page, lines: [name: string, money: string][]) {
  for (const [index, [name, money]] of lines.entries()) {
    const row = await line(page, '预算', index + 1);
    await row.getByRole('textbox').first().fill(name);
    await row.getByRole('combobox').selectOption({ index: index + 1 });
    await row.getByLabel('金额').fill(money);
  }
}

/** Submits what is on the author's screen, and has each reviewer pass it. */
async function approve(author: Page, ...reviewers: Page[]) {
  await decide(author, '提交审批');
  await expect(button(author, '撤回')).toBeVisible();
  for (const reviewer of reviewers) {
    await reviewer.goto(author.url());
    await decide(reviewer, '同意');
  }
}

async function file(page: Page, project: string, what: string) {
  await page.goto(project);
  await button(page, '提交').click();
  await page.getByRole('menuitem', { name: what }).click();
}

const stage = (page: Page) => page.getByRole('list', { name: '项目阶段' }).locator('[aria-current=step]');

test('an external project goes from invitation to closed, with a late report and a change', async ({ open }) => {
  test.slow();
  // The worked year's E1, moved so that today is the day of the late report.
  const [start, reportDue, end, laterEnd] = [day(-110), day(-5), day(133), day(148)];
  const officer = await open('officer', '/project/projectInvite/create');
  const [partner, secretary] = [await open('partner'), await open('secretary', '/', PHONE)];

  await fill(officer, { 名称: '课后陪伴一期', 截止日期: day(10), 资助上限: '600000' });
  await pick(officer, '受邀机构', /示例社工/);
  await pick(officer, '系列', /./);
  await button(officer, '保存').click();
  await expect(heading(officer)).toHaveText('课后陪伴一期');

  await partner.goto(officer.url());
  await partner.getByRole('link', { name: '填写意向书' }).click();
  await fill(partner, {
    开始日期: start,
    结束日期: end,
    申请金额: '600000',
    背景: '放学后无人照看',
    目标: '每天两小时陪伴',
    受益群体: '流动儿童',
    联系手机: '13800000000',
  });
  await approve(partner, officer);

  await partner.getByRole('link', { name: '填写立项书' }).click();
  await expect(textbox(partner, '目标')).toHaveValue('每天两小时陪伴');
  await budget(partner, [
    ['活动', '400000'],
    ['人员', '200000'],
  ]);
  const phase = await line(partner, '报告日期', 1);
  await phase.getByRole('combobox').selectOption('进展报告');
  await phase.getByLabel('应提交日').fill(reportDue);
  await expectFinished(partner);
  await approve(partner, officer, secretary);
  await partner.getByRole('link', { name: '进入项目' }).click();
  await expect(stage(partner)).toContainText('立项');
  const project = partner.url();

  const report = partner.getByRole('row', { name: /进展报告/ });
  await expect(report).toContainText('逾期 5 天');
  await report.getByRole('link', { name: /^填写/ }).click();
  await fill(partner, { 报告期开始: start, 报告期结束: reportDue, 进展: '开了三个班' });
  await approve(partner, officer);
  await partner.goto(project);
  await expect(report).toContainText('逾期完成');

  await file(partner, project, '变更申请');
  await fill(partner, { 标题: '追加预算并延期', 原因: '多开一个班' });
  await button(partner, '下一步：修改项目内容').click();
  await fill(partner, { 结束日期: laterEnd });
  await (await line(partner, '预算', 1)).getByLabel('金额').fill('450000');
  await button(partner, '保存并对比').click();
  await approve(partner, officer);
  await secretary.goto(partner.url());
  await expect(secretary.getByRole('group', { name: '结束日期' })).toContainText(end + laterEnd);
  await expectFinished(secretary);
  await partner.goto(project);
  await expect(section(partner, '概况')).not.toContainText('650,000');
  await decide(secretary, '同意');
  await expect(section(partner, '概况')).toContainText('¥650,000.00');
  await expect(section(partner, '概况')).toContainText(laterEnd);

  await file(partner, project, '总结报告');
  await fill(partner, { 进展: '四个班都结业了', 自评: '达到目标' });
  await approve(partner, officer);

  await officer.goto(project);
  await officer.getByRole('link', { name: '填写结项报告' }).click();
  await officer.getByLabel('完成度').selectOption({ index: 1 });
  await fill(officer, { 评估意见: '同意结项' });
  // The only project officer may not review their own report, so that step goes to the secretary-general too.
  await approve(officer, secretary, secretary);

  await partner.goto(project);
  await expect(stage(partner)).toContainText('结项');
  await expect(button(partner, '提交')).toBeHidden();
  await expectFinished(partner);
});

test('an internal project is planned by the month, changed and closed', async ({ open }) => {
  test.slow();
  const staff = await open('staff', '/project/internalProjectProposal/create');
  const [officer, secretary] = [await open('officer'), await open('secretary')];
  await expect(staff.getByRole('combobox', { name: /^负责人/ })).toHaveValue('赵一帆');
  await fill(staff, { 项目名称: '图书角', 开始日期: day(-70), 结束日期: day(20), 背景: '缺书', 目标: '十个班' });
  await pick(staff, '系列', /./);
  await budget(staff, [['图书', '50000']]);
  await approve(staff, officer, secretary);
  await staff.getByRole('link', { name: '进入项目' }).click();
  await expect(stage(staff)).toContainText('立项');
  const project = staff.url();

  await file(staff, project, '变更申请');
  await fill(staff, { 标题: '追加图书', 原因: '多两个班' });
  await button(staff, '下一步：修改项目内容').click();
  await (await line(staff, '预算', 1)).getByLabel('金额').fill('60000');
  await button(staff, '保存并对比').click();
  await approve(staff, officer, secretary);

  await file(staff, project, '月计划');
  await staff.getByLabel('月份').selectOption(day(-70).slice(0, 7));
  await fill(await line(staff, '计划事项', 1), { 事项: '选书' });
  await approve(staff, officer);

  await staff.goto(project);
  await staff.getByRole('status', { name: '下一步' }).getByRole('link').click();
  const task = section(staff, '完成情况');
  await expect(textbox(task, '事项')).toHaveValue('选书');
  await task.getByLabel('完成度').selectOption({ index: 1 });
  await approve(staff, officer);
  await staff.goto(project);
  await expect(staff.getByRole('table', { name: '应交报告' })).toContainText('逾期完成');

  await staff.getByRole('link', { name: '填写总结报告' }).click();
  await fill(staff, { 标题: '图书角总结', 进展: '十二个班有了图书角', 自评: '超过目标' });
  await approve(staff, officer);
  await staff.goto(project);
  await expect(stage(staff)).toContainText('结项');
  await expect(section(staff, '概况')).toContainText('¥60,000.00');
});

test('a proposal half typed is there after an idle logout', async ({ page }) => {
  await page.clock.install();
  await page.goto('/project/externalProject/proposalCreate');
  await signIn(page, 'partner');
  await fill(page, { 项目名称: '写到一半' });
  const autosaved = page.waitForResponse(
    (reply) => reply.url().endsWith('FormCache/SetCache') && reply.request().postData()!.includes('12345'),
  );
  await budget(page, [['教材', '12345']]);
  await autosaved;
  await page.clock.fastForward('02:00:30');
  await signIn(page, 'partner');
  await expect(textbox(page, '项目名称')).toHaveValue('写到一半');
  await expect(section(page, '预算').getByLabel('金额')).toHaveValue(/^12,?345/);
});

test("a link's values show as the form will send them", async ({ open }) => {
  const page = await open('staff', '/project/internalProjectSummaryReports/create?isFinal=true&year=abc');
  await expect(page.getByRole('checkbox', { name: /结项/ })).toBeChecked();
  await expect(page.getByRole('textbox', { name: '年度' })).toHaveValue('');
});

test("a project's form is named after the project", async ({ open, api }) => {
  const [{ id, displayName }] = (await (await api('admin')).call('Project/GetAll', { sorting: 'id desc' })).items;
  const page = await open('admin', `/project/customForm?projectId=${id}`);
  await expect(textbox(page, '(表单)?名称')).toHaveValue(`${displayName}进展附表`);
});

test('the agreement of a project that has ended asks for no signature', async ({ open, api }) => {
  const secretary = (await api('secretary')).with({ 'Abp-PlatformMode': 'true' });
  const [{ projectId, caption }] = (await secretary.call('ProjectAgreement/GetAll', { awaitsScan: true })).items;
  const officer = await open('officer');
  await officer.getByRole('link', { name: '协议待签署' }).click();
  await officer.getByRole('link', { name: caption }).click();
  await expect(button(officer, '上传签署件')).toBeVisible();
  await secretary.call('Project/Terminate', { projectId, reason: '不做了' });
  await officer.reload();
  await expect(officer.getByText('项目已经结束，没有上传过签署件。')).toBeVisible();
  await expect(button(officer, '上传签署件')).toBeHidden();
});

test("a dashboard's figure opens its column, and sorting keeps the table where it is", async ({ open }) => {
  const page = await open('secretary');
  await page.goto('/externalDashboard');
  const header = (name: string) => page.getByRole('columnheader', { name });
  for (const name of ['已结算', '受益人数']) {
    await page.getByRole('link', { name: new RegExp(`^${name}`) }).click();
    await expect(header(name)).toHaveAttribute('aria-sort', 'descending');
    await expect(header(name)).toBeInViewport({ ratio: 1 });
    await expect(page.getByRole('row').nth(1)).toBeInViewport();
  }
  const sorted = page.waitForResponse(/sorting=unsettledMoney/);
  await button(header('未结算'), '未结算').click();
  await sorted;
  await expect(header('未结算')).toHaveAttribute('aria-sort', 'ascending');
  await expect(header('未结算')).toBeInViewport();
  await expect(button(header('未结算'), '未结算')).toBeFocused();
});
