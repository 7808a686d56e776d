import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { Client } from '../support/client';
import { fixturePath, rowsOf } from '../support/samples';
import { button, confirm, crumb, decide, DEMO_PASSWORD, expect, heading, newFolder, signIn, test } from './fixtures';

const DONATIONS = '/project/donationIncome';
const SERVICE = 'CapitalIncomeRecordFromDonation';
const TOTAL = '1,022,018.24';

async function preview(page: Page, path: string) {
  await button(page, '导入').click();
  await page.getByLabel('选择表格').setInputFiles(path);
  return page.getByRole('status', { name: '预览结果' });
}

async function importAll(page: Page, name: string) {
  await expect(await preview(page, fixturePath(name))).toContainText(TOTAL);
  await expect(page.getByText(/行只能存为草稿.*不能退还/)).toBeVisible();
  await button(page, '导入 8 条').click();
  await button(page, '完成').click();
  await expect(page.getByRole('status', { name: '合计' })).toContainText(TOTAL);
}

async function addColleague(page: Page, userName: string, [surname, name]: string, role: string) {
  await page.getByRole('link', { name: '新建', exact: true }).click();
  for (const [label, text] of Object.entries({ 姓: surname!, 名: name!, 账号: userName, 初始密码: DEMO_PASSWORD })) {
    await page.getByLabel(new RegExp(`^${label}`)).fill(text);
  }
  await page.getByText(role, { exact: true }).click();
  await button(page, '保存').click();
  await expect(heading(page)).toHaveText(`${surname}${name}`);
  await crumb(page, '用户').click();
}

async function designFlow(page: Page) {
  await page.getByRole('link', { name: '审批流程' }).click();
  // The last page stays until the next has loaded, and it has a 新建 too.
  await expect(heading(page)).toHaveText('审批流程');
  await page.getByRole('link', { name: '新建', exact: true }).click();
  await page.getByLabel('流程名称').fill('两级审批');
  await page.getByLabel('适用单据').selectOption('捐赠收入');
  for (const [index, [desc, typed, option]] of [
    ['财务复核', 'cw', '角色：财务'],
    ['秘书长签字', 'lj', '林静'],
  ].entries()) {
    if (index > 0) await button(page, '添加节点').last().click();
    const node = page.getByRole('group', { name: '节点设置' });
    await node.getByLabel('节点名称').fill(desc!);
    await node.getByRole('combobox', { name: '审批人' }).fill(typed!);
    await page.getByRole('option', { name: option }).click();
  }
  await button(page, '保存').click();
  await button(page, '启用').click();
  await expect(page.getByRole('dialog')).toContainText('本人能审批');
  await confirm(page, '仍然启用');
}

test('a new foundation adds colleagues, imports its donations, has them approved and exports them', async ({
  page: admin,
  serve,
  open,
}) => {
  test.slow();
  const server = await serve({ DATA_DIR: newFolder() });
  const oneTimePassword = /一次性密码：(\S+)/.exec(server.output())![1]!;

  await admin.goto(server.url);
  await signIn(admin, 'admin', oneTimePassword);
  await admin.getByLabel('当前密码').fill(oneTimePassword);
  for (const label of ['新密码', '再输一次']) await admin.getByLabel(label).fill(DEMO_PASSWORD);
  await button(admin, '确定').click();
  await signIn(admin, 'admin');
  await admin.getByRole('link', { name: '去导入' }).click();
  await importAll(admin, 'donations-as-saved.csv');

  await test.step('the return of more than 张三 gave here is of a gift older than the books', async () => {
    const api = await new Client(server.url).signIn('admin', DEMO_PASSWORD);
    const [back] = (await api.call(`${SERVICE}/GetAll`, { totalIncomeMoneyEnd: -1 })).items;
    await api.call(`${SERVICE}/Update`, { ...back, earlierGiftDate: '2025-12-01' });
  });
  await test.step('alone, admin is told to add a colleague', async () => {
    await admin.getByRole('link', { name: '爱心人士' }).click();
    await button(admin, '提交审批').click();
    await admin.getByRole('link', { name: '添加同事' }).click();
    await admin.getByRole('link', { name: '取消' }).click();
  });
  await addColleague(admin, 'chen', '陈芸', '财务');
  await addColleague(admin, 'lin', '林静', '秘书长');
  await designFlow(admin);

  const secretary = await open('lin', server.url + DONATIONS);
  await expect(button(secretary, '草稿 8')).toBeVisible();
  await admin.goto(server.url + DONATIONS);
  await admin.getByText('选择本页全部').locator('..').click();
  await button(admin, '批量提交').click();
  await confirm(admin, '提交');
  await test.step('a second browser sees it without a reload', () =>
    expect(button(secretary, '审批中 8')).toBeVisible());

  const finance = await open('chen', `${server.url}/audit/myAudit`);
  await button(finance, /^爱心人士/).click();
  await expect(finance.getByRole('heading', { name: '爱心人士' })).toBeVisible();
  await decide(finance, '退回', '回单上是 1,300.50 元');

  await admin.getByRole('link', { name: '爱心人士' }).click();
  await expect(admin.getByText('陈芸退回了这条记录：回单上是 1,300.50 元')).toBeVisible();
  await admin.getByRole('link', { name: '编辑', exact: true }).click();
  await admin.getByLabel('金额').fill('1300.5');
  await decide(admin, '重新提交');

  await button(finance, /^爱心人士/).click();
  await expect(finance.getByText('已修改，原为：¥1,200.50')).toBeVisible();
  await decide(finance, '同意');
  await secretary.getByRole('link', { name: '我的审批' }).click();
  for (const [reviewer, count] of [
    [finance, 7],
    [secretary, 8],
  ] as const) {
    await expect(reviewer.getByRole('list', { name: '审批列表' }).getByRole('listitem')).toHaveCount(count);
    await reviewer.getByText('选择本页').click();
    await button(reviewer, `批量同意 ${count} 条`).click();
    await confirm(reviewer, '同意');
  }

  await crumb(admin, '捐赠收入').click();
  await button(admin, '已通过 8').click();
  await expect(admin.getByRole('status', { name: '合计' })).toContainText('1,022,118.24');
  const [download] = await Promise.all([admin.waitForEvent('download'), button(admin, '导出').click()]);
  const [header, ...rows] = rowsOf(readFileSync(await download.path()));
  expect(rows.map((row) => row[header!.indexOf('审批状态')])).toEqual(Array(8).fill('已通过'));
  await expect(await preview(admin, await download.path())).toContainText('已存在8 行');
});

for (const name of ['donations-clean.csv', 'donations-1904.xlsx']) {
  test(`${name} imports, and the same gifts are not added twice`, async ({ emptyUrl, open }) => {
    const page = await open('admin', emptyUrl + DONATIONS);
    await importAll(page, name);
    await expect(await preview(page, fixturePath('donations-as-saved.csv'))).toContainText('已存在8 行');
    await expect(button(page, '导入 0 条')).toBeDisabled();
  });
}

test('a file with mistakes shows each bad row, and cannot be imported as it is', async ({ open }) => {
  const page = await open('finance', DONATIONS);
  await expect(await preview(page, fixturePath('donations-errors.csv'))).toContainText('有问题5 行');
  await expect(page.getByRole('table', { name: '有问题的行' }).getByRole('row')).toContainText([
    '原因',
    /^3.*不是存在的日期/,
    /^4.*捐赠人不能为空/,
    /^5.*两位小数/,
    /^6.*分不清/,
    /^7.*丢失了末尾几位/,
  ]);
  await expect(button(page, '导入 1 条')).toBeDisabled();
});
