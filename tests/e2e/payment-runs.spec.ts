import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { chinaDate } from '@/domain/values/dates';
import { idNumber, MAPPING, pass, ROSTER_FILL, ROSTER_HEADER, rosterRows, workbook } from '../support/children';
import { EXPENSE } from '../support/finance-samples';
import { newProject } from '../support/projects';
import { rowsOf } from '../support/samples';
import { button, confirm, decide, expect, expectFinished, PHONE, test } from './fixtures';

const cardOf = (no: number) => `622200110000${String(no).padStart(6, '0')}7`;

async function bankFile(page: Page) {
  await button(page, '下载银行文件').click();
  const [download] = await Promise.all([page.waitForEvent('download'), confirm(page, '下载')]);
  return rowsOf(readFileSync(await download.path())).slice(1);
}

test('a hundred stipends are paid, and three that bounce are paid again under the one approval', async ({
  open,
  api,
}) => {
  test.slow();
  const [staff, officer, secretary] = [await api('staff'), await api('officer'), await api('secretary')];
  const projectSeriesId = (await officer.call('ProjectSeries/GetAll')).items[0].id;
  const year = Number(chinaDate(new Date()).slice(0, 4));
  const projectId = await newProject({ author: staff, reviewers: [officer, secretary], projectSeriesId }, 'Internal', {
    displayName: '溪口助学',
    year,
    startDate: `${year}-01-01`,
    endDate: `${year}-12-31`,
  });
  const roster = rosterRows(100, '溪口娃').map((row, no) =>
    row.with(2, idNumber(undefined, `20140${1 + (no % 9)}${10 + (no % 17)}`)).concat(cardOf(no)),
  );
  const list = { 名单: workbook([[...ROSTER_HEADER, '银行卡号'], ...roster]) };
  const { counts } = await staff.upload(`${MAPPING}/Import`, list, { projectId, fill: ROSTER_FILL });
  expect(counts).toMatchObject({ Inserted: 100 });
  const places = (await staff.call(`${MAPPING}/GetAll`, { projectId, maxResultCount: 100 })).items;
  await staff.call(`${MAPPING}/StartBatchAudit`, { ids: places.map(({ id }: any) => id) });
  await pass(officer, 'Beneficiary', places[0].beneficiaryId);
  await pass(officer, MAPPING, places[0].id);
  const [account] = (await secretary.call('BankAccount/GetAll', { kind: 'Bank', sorting: 'balance desc' })).items;

  const page = await open('finance', '/finance/paymentRun/create');
  await page.getByRole('textbox', { name: '名称' }).fill('秋季助学金');
  await page.getByRole('combobox', { name: '项目' }).fill('溪口');
  await page.getByRole('option', { name: /溪口助学/ }).click();
  await page.getByRole('textbox', { name: '每人金额' }).fill('200');
  await page.getByLabel('服务类型').selectOption({ index: 1 });
  await page.getByRole('combobox', { name: '付款账户' }).fill(account.name);
  await page.getByRole('option', { name: account.name }).click();
  await page.getByLabel('预算项').selectOption({ index: 1 });
  await button(page, '生成并提交审批').click();
  await confirm(page, '提交审批');

  const reviewer = await open('secretary', '/audit/myAudit?keyword=受益人 100 位', PHONE);
  await reviewer.getByText('受益人 100 位', { exact: true }).click();
  await expect(reviewer.getByText('100 人，每人 ¥200.00')).toBeVisible();
  await decide(reviewer, '同意');

  await page.getByRole('link', { name: '名单和付款结果' }).click();
  const sent = await bankFile(page);
  expect(sent.map((row) => String(row[1])).toSorted()).toEqual(roster.map((row) => row.at(-1)));
  await button(page, '登记结果').click();
  await confirm(page, '登记 100 笔已付');
  const payments = page.getByRole('table', { name: '付款明细' });
  const bounced = [0, 1, 99].map((place) => sent[place]![2]);
  for (const [no, name] of bounced.entries()) {
    if (no === 2) await page.getByPlaceholder('户名或付款编号').fill(name);
    const row = payments.getByRole('row').filter({ has: page.getByRole('link', { name, exact: true }) });
    await button(row, '登记退汇').click();
    await confirm(page, '登记', '账户已销户');
    await button(row, '更正账户').click();
    await page.getByRole('textbox', { name: '账号' }).fill(cardOf(900 + no));
    await page.getByRole('textbox', { name: '依据' }).fill('已与监护人电话核实');
    await confirm(page, '提交确认');
    await expect(row).toContainText('新账户待确认');
  }
  await page.getByPlaceholder('户名或付款编号').clear();
  await expectFinished(page);
  const [first, ...others] = (await secretary.call('PayeeCorrection/GetAll', { sorting: 'id desc', maxResultCount: 3 }))
    .items;
  await reviewer.goto(`/audit/record/PayeeCorrection/${first.id}`);
  await expect(reviewer.getByText('已与监护人电话核实')).toBeVisible();
  await decide(reviewer, '同意');
  for (const { id } of others) await pass(secretary, 'PayeeCorrection', id);
  await expect(page.getByRole('link', { name: '新账户已确认' })).toHaveCount(3);

  await decide(page, '重付');
  expect((await bankFile(page)).map((row) => row.slice(1, 4))).toEqual(
    bounced.map((name, no) => [cardOf(900 + no), name, 200]),
  );
  await button(page, '登记结果').click();
  await confirm(page, '登记 3 笔已付');
  await expect(payments.getByRole('link', { name: '服务记录' })).toHaveCount(3);
  expect((await secretary.call(`${EXPENSE}/GetAll`, { projectId })).items).toMatchObject([{ totalMoney: 20_000 }]);
  expect((await secretary.call('BankAccount/Get', { id: account.id })).balance).toBeCloseTo(account.balance - 20_000);
  expect(await officer.call(`${MAPPING}/GetReach`, { projectId })).toMatchObject({ serviceCount: 100 });
});
