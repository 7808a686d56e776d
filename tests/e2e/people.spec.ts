import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import {
  enrolled,
  idNumber,
  MAPPING,
  ROSTER_HEADER,
  rosterRows,
  SERVICE,
  withWrongCheck,
  workbook,
} from '../support/children';
import { Client } from '../support/client';
import { newProject } from '../support/projects';
import {
  button,
  confirm,
  copyOf,
  decide,
  DEMO_PASSWORD,
  expect,
  expectFinished,
  heading,
  PHONE,
  test,
} from './fixtures';

const ENROLMENTS = '/project/internalProjectProposalBeneficiary/list';
const PEOPLE = '/project/internalProjectBeneficiary';

async function previewList(page: Page, rows: unknown[][]) {
  const buffer = workbook([['山坳小学受助学生名单'], ROSTER_HEADER, ...rows]);
  await button(page, '导入名单').click();
  await page.getByLabel('选择表格').setInputFiles({ name: '名单.xlsx', mimeType: 'application/octet-stream', buffer });
  for (const [label, value] of [
    ['统一填写所在地区', '贵州省雷山县'],
    ['统一填写同意日期', '2020-04-02'],
  ] as const) {
    await expect(button(page, '换一个文件')).toBeEnabled();
    await Promise.all([page.waitForResponse(/\/Import\?/), page.getByLabel(label).first().fill(value)]);
  }
}

test('a school’s hundred children are imported, approved, assigned to a partner and served by it', async ({
  open,
  api,
}) => {
  test.slow();
  const [admin, author, officerApi] = [await api('admin'), await api('staff'), await api('officer')];
  const projectSeriesId = (await admin.call('ProjectSeries/GetAll')).items[0].id;
  const cast = { author, reviewers: [officerApi, await api('secretary')], projectSeriesId };
  const period = { year: 2020, startDate: '2020-04-01', endDate: '2020-11-30' };
  const projectId = await newProject(cast, 'Internal', { displayName: '山坳助学', ...period });
  const otherUnit = await admin.call('OrganizationUnit/Create', { displayName: '另一家伙伴' });
  await admin.call('User/Create', {
    userName: 'rival',
    surname: '另',
    name: '一家',
    password: DEMO_PASSWORD,
    isActive: true,
    roleNames: ['伙伴'],
    organizationUnitIds: [otherUnit.id],
  });
  await officerApi.call('Project/UpdateMapping', { projectId, organizationUnitIds: [otherUnit.id] });

  // A hundred numbers with one birthday would count as a hundred guesses at one child's.
  const birthday = (index: number) => `20150${1 + (index % 9)}${10 + (index % 17)}`;
  const rows = rosterRows(100, '山坳娃').map((row, index) => row.with(2, idNumber(undefined, birthday(index))));
  const spoilt = structuredClone(rows);
  spoilt[19]![2] = rows[4]![2]!;
  spoilt[39]![2] = withWrongCheck(String(rows[39]![2]));
  spoilt[59]![2] = Number(String(rows[59]![2]).replace('X', '0'));
  const staff = await open('staff', `/project/internalProjectPhases/index/${projectId}?tab=people`);
  await previewList(staff, spoilt);
  await expect(staff.getByRole('table', { name: '有问题的行' }).locator('tbody tr')).toHaveText([
    /^22.*与第 7 行重复/,
    /^42.*校验位不符/,
    /^62.*被表格软件当成数字/,
  ]);
  await staff.getByText('跳过有问题的 3 行').click();
  await button(staff, '导入 97 条').click();
  await button(staff, '完成').click();
  // The school corrects its list and sends all of it again.
  await previewList(staff, rows);
  await expect(staff.getByRole('status', { name: '预览结果' })).toContainText('已存在97 行');
  await button(staff, '导入 3 条').click();
  await button(staff, '完成').click();

  async function selectAll(page: Page) {
    await page.goto(`${ENROLMENTS}?projectId=${projectId}`);
    await page.getByRole('row').nth(1).locator('label').click();
    await button(page, '选择全部 100 条').click();
    await expect(page.getByText('已选 100 条')).toBeVisible();
  }
  await selectAll(staff);
  await button(staff, '合为一次审批').click();
  await confirm(staff, '提交审批');

  const officer = await open('officer');
  async function passBatch(hostType: string) {
    const { items } = await officerApi.call('AuditInbox/GetAll', { box: 'Waiting', maxResultCount: 100 });
    const task = items.find((item: any) => item.hostType === hostType && /^山坳娃.*等 100 条$/.test(item.title));
    await officer.goto(`/audit/record/${hostType}/${task.hostId}`);
    await expect(officer.getByRole('status', { name: '整批合计' })).toContainText('100');
    await decide(officer, '同意');
  }
  await passBatch('Beneficiary');
  await passBatch('ProjectBebeficiaryMapping');
  await selectAll(officer);
  await button(officer, '分配给伙伴').click();
  await officer.getByRole('dialog').getByRole('combobox', { name: '服务机构' }).fill('示例社工');
  await officer.getByRole('option', { name: /示例社工/ }).click();
  await button(officer.getByRole('dialog'), '分配').click();
  await expect(officer.getByRole('dialog')).toBeHidden({ timeout: 120_000 });

  const partner = await open('partner', '/project/internalProjectBeneficiaryServiceRecord/create', PHONE);
  await partner.getByRole('combobox', { name: '项目' }).selectOption('山坳助学');
  await partner.getByText('全选 100 位').click();
  await partner.getByRole('textbox', { name: '服务日期' }).fill('2020-06-01');
  await partner.getByLabel('服务类型').selectOption('物资发放');
  await partner.getByLabel('服务内容').fill('每人一个书包');
  await expectFinished(partner);
  await decide(partner, '提交审批');
  await expect(partner.getByRole('button', { name: '审批中 100' })).toBeVisible();
  await passBatch('ServiceRecord');
  expect(await officerApi.call(`${MAPPING}/GetReach`, { projectId })).toEqual({
    beneficiaryCount: 100,
    schoolCount: 0,
    serviceCount: 100,
  });

  const { beneficiaryId } = (await officerApi.call(`${MAPPING}/GetAll`, { projectId })).items[0];
  await partner.goto(`${PEOPLE}/detail/${beneficiaryId}`);
  await expect(partner.getByText('每人一个书包')).toBeVisible();
  await expectFinished(partner);

  // It takes part in the same project, and was assigned nobody.
  const rival = await open('rival', `${PEOPLE}/list`);
  await expect(rival.getByText('还没有受益人')).toBeVisible();
  await rival.goto(`${PEOPLE}/detail/${beneficiaryId}`);
  await expect(rival.getByText('找不到这条受益人记录')).toBeVisible();
  const rivalApi = await api('rival');
  for (const service of ['Beneficiary', MAPPING, SERVICE])
    expect((await rivalApi.call(`${service}/GetAll`)).totalCount).toBe(0);
});

test('an ID number that is typed in is left in no browser storage, log or file', async ({ open, serve }) => {
  const dataDir = copyOf('demo');
  const server = await serve({ DATA_DIR: dataDir, LOG_LEVEL: 'debug' }, '--demo');
  const [planted, name] = [idNumber(8765), '独一份'];
  const page = await open('officer', `${PEOPLE}/create`, { baseURL: server.url });
  await page.getByRole('textbox', { name: '姓名', exact: true }).fill(name);
  const autosaved = page.waitForResponse(
    (reply) => reply.url().endsWith('/SetCache') && reply.request().postData()!.includes(planted),
  );
  await page.getByLabel('证件号').fill(planted);
  await expect(page.getByRole('textbox', { name: '出生日期' })).toHaveValue('2015-03-12');
  await autosaved;
  await button(page, '保存草稿').click();
  await expect(heading(page)).toHaveText(name);
  await expect(page.getByText(planted)).toBeHidden();
  await button(page, '查看').click();
  await expect(page.getByText(planted)).toBeVisible();

  await page.goto(`${PEOPLE}/list`);
  await Promise.all([page.waitForResponse(new RegExp(planted)), page.getByLabel('关键词').first().fill(planted)]);
  await page.getByRole('link', { name: '新建', exact: true }).click();
  await page.getByLabel('证件号').fill(planted);
  await expect(page.getByText(`这个证件号已有档案：${name}`)).toBeVisible();
  const stored = await page.context().storageState({ indexedDB: true });
  expect(JSON.stringify(stored) + (await page.evaluate(() => JSON.stringify(sessionStorage)))).not.toContain(planted);

  const secretary = await new Client(server.url).signIn('secretary', DEMO_PASSWORD);
  expect((await secretary.call('AccessLog/GetAll')).items[0]).toMatchObject({ userName: '王磊', kind: 'Reveal' });
  await page.context().close();
  await server.stop();
  expect(server.output()).toContain('Beneficiary/Reveal');
  expect(server.output()).not.toContain(planted);
  const files = readdirSync(dataDir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const holding = (text: string) =>
    files.filter((file) => readFileSync(join(file.parentPath, file.name)).includes(text));
  // The name is there, so the search does see what the database wrote.
  expect(holding(name)).not.toEqual([]);
  expect(holding(planted)).toEqual([]);
});

test('a volunteer signs up on a phone through the QR code’s link, and gets a certificate', async ({
  open,
  browser,
}) => {
  const partner = await open('partner', '/volunteer/list');
  await button(partner, '报名二维码').click();
  const link = await partner.getByRole('textbox', { name: '报名链接' }).inputValue();
  await button(partner, '关闭窗口').click();

  const visitor = await (await browser.newContext(PHONE)).newPage();
  await visitor.goto(link);
  await visitor.getByLabel('姓名').fill('路小满');
  await visitor.getByLabel('手机').fill('19900040001');
  await visitor.getByText('我同意').click();
  await expectFinished(visitor);
  await button(visitor, '提交报名').click();
  await expect(visitor.getByText('报名已提交')).toBeVisible();
  await visitor.getByRole('link', { name: '打开我的个人页面' }).click();
  await expect(visitor.getByText('报名还在审核')).toBeVisible();

  await partner.getByRole('link', { name: '路小满' }).click();
  await expect(heading(partner)).toHaveText('路小满');
  await button(partner, '通过').click();
  await confirm(partner, '确认');
  await button(partner, '记录时长').click();
  await partner.getByLabel('时长（小时）').fill('2.5');
  await partner.getByLabel('服务内容').fill('整理图书');
  await confirm(partner, '保存');
  await partner.getByRole('link', { name: '服务证明' }).click();
  await expect(partner.getByText(/兹证明 路小满 .*累计 2.5 小时/)).toBeVisible();

  await visitor.reload();
  await visitor.getByRole('link', { name: '服务证明' }).click();
  await expect(visitor.getByText(/兹证明 路小满 .*累计 2.5 小时/)).toBeVisible();
  await expectFinished(visitor);
  await visitor.context().close();

  await partner.goBack();
  const secretary = await open('admin', partner.url());
  await button(secretary, '抹除个人信息').click();
  await secretary.getByRole('dialog').getByLabel('姓名').fill('路小满');
  await button(secretary.getByRole('dialog'), '抹除').click();
  await button(secretary, '知道了').click();
  await expect(heading(secretary)).toHaveText('已匿名');
  await expect(secretary.getByRole('group', { name: '操作' })).not.toContainText(/编辑|个人链接|服务证明|恢复/);
});

test('全选 takes whoever is in the project on the day, and an erased child is served no more', async ({
  open,
  api,
}) => {
  const [admin, author, officer] = [await api('admin'), await api('staff'), await api('officer')];
  const projectSeriesId = (await admin.call('ProjectSeries/GetAll')).items[0].id;
  const cast = { author, reviewers: [officer, await api('secretary')], projectSeriesId };
  const period = { year: 2020, startDate: '2020-04-01', endDate: '2020-11-30' };
  const projectId = await newProject(cast, 'Internal', { displayName: '课后陪伴', ...period });
  const children = [];
  for (const exitDate of ['2199-01-01', '2020-11-30', '2020-05-01']) {
    const one = await enrolled(author, officer, projectId);
    await author.call(`${MAPPING}/Update`, {
      ...(await author.call(`${MAPPING}/Get`, { id: one.mappingId })),
      exitDate,
    });
    children.push(one);
  }
  const page = await open('staff', '/project/internalProjectBeneficiaryServiceRecord/create');
  await page.getByRole('combobox', { name: '项目' }).selectOption('课后陪伴');
  await page.getByRole('textbox', { name: '服务日期' }).fill('2020-06-01');
  await expect(page.getByText('全选 2 位')).toBeVisible();
  await page.getByRole('textbox', { name: '服务日期' }).fill('2020-04-20');
  await expect(page.getByText('全选 3 位')).toBeVisible();

  const profile = await open('officer', `${PEOPLE}/detail/${children[0]!.id}`);
  await expect(profile.getByRole('link', { name: '记录服务' })).toBeVisible();
  await admin.call('Beneficiary/Erase', children[0]);
  await expect(profile.getByText(/个人信息已于 .* 抹除/)).toBeVisible();
  await expect(profile.getByRole('link', { name: '课后陪伴' })).toBeVisible();
  await expect(profile.getByRole('link', { name: '记录服务' })).toBeHidden();

  // A save whose reply is lost, and is then corrected, makes no second set.
  await page.getByText('全选 2 位').click();
  await page.route('**/CreateMany', (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await button(page, '保存草稿').click();
  await expect(page.getByText('网络连接失败')).toBeVisible();
  await page.getByRole('textbox', { name: '服务日期' }).fill('2020-04-21');
  await button(page, '保存草稿').click();
  await expect(page.getByText('已经以不同的内容提交过')).toBeVisible();
  expect((await author.call(`${SERVICE}/GetAll`, { projectId })).totalCount).toBe(2);
});
