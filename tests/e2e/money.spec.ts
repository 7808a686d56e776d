import { signedAgreement } from '../support/agreements';
import { APPLY, EXPENSE, REFUND } from '../support/finance-samples';
import { approved, newProject, passAll } from '../support/projects';
import { button, confirm, decide, expect, expectFinished, heading, PHONE, test } from './fixtures';

const ACROSS = { 'Abp-PlatformMode': 'true' };

test("the demo's year is on the overview, and a figure opens its entries", async ({ open, api }) => {
  const [{ date }] = (await (await api('finance')).call('Ledger/GetAll', { kind: 'Opening' })).items;
  const page = await open('finance', `/finance/financeManage?year=${date.slice(0, 4)}`);
  for (const yuan of [
    '2,580',
    '2,610',
    '1,033',
    '1,255',
    '2,545',
    '1,222',
    '11,323',
    '32',
    '2,047',
    '9,308',
    '11,355',
    '635',
  ])
    await expect(page.getByRole('main')).toContainText(`¥${yuan},000.00`);
  await expect(page.getByRole('group', { name: '慈善活动支出' })).toContainText('10.33%已达标');
  await expect(page.getByRole('group', { name: '管理费用' })).toContainText('16.73%已超标');
  await expectFinished(page);
  await page.getByRole('link', { name: /^总支出/ }).click();
  await expect(page.getByRole('status', { name: '合计' })).toContainText('-¥1,255,000.00');
  await expectFinished(page);
});

test('a partner asks for an instalment, is paid, and settles it on a phone', async ({ open, api }) => {
  const [author, officer, secretary, keeper] = await Promise.all(
    ['partner', 'officer', 'secretary', 'finance'].map(async (name) => (await api(name)).with(ACROSS)),
  );
  const reviewers = [officer!, secretary!];
  const today = new Date().toLocaleDateString('sv', { timeZone: 'Asia/Shanghai' });
  const [series] = (await officer!.call('ProjectSeries/GetAll')).items;
  const projectId = await newProject({ author: author!, reviewers, projectSeriesId: series.id }, 'External', {
    startDate: today,
    endDate: today,
    phases: [],
  });
  await signedAgreement(officer!, secretary!, { projectId }, today);

  const partner = await open('partner', `/project/externalProjectPhases/index/${projectId}`, PHONE);
  await button(partner, '提交').click();
  await partner.getByRole('menuitem', { name: '用款申请' }).click();
  await partner.getByRole('textbox', { name: '标题' }).fill('首期');
  await partner.getByRole('textbox', { name: '用途' }).fill('开班');
  const line = partner.getByRole('group', { name: '第 1 行' });
  await line.getByLabel('预算项').selectOption('活动');
  await line.getByLabel('金额').fill('400001');
  await expect(partner.getByRole('listitem', { name: '活动' })).toContainText('超出 ¥1.00');
  await line.getByLabel('金额').fill('1000');
  await expect(partner.getByRole('listitem', { name: '活动' })).toContainText('剩余 ¥399,000.00');
  await expectFinished(partner);
  await decide(partner, '提交审批');
  const id = partner.url().split('/').at(-1)!;
  await passAll({ reviewers }, APPLY, id);

  const [draft] = (await keeper!.call(`${EXPENSE}/GetAll`, { partnerCapitalApplyId: id })).items;
  const finance = await open('finance', `/finance/expenseRecord/edit/${draft.id}`);
  await expect(finance.getByRole('listitem', { name: '活动' })).toContainText('剩余 ¥399,000.00');
  await finance.getByLabel('付款账户').selectOption('基本户（8888）');
  await expectFinished(finance);
  await decide(finance, '提交审批');
  await passAll({ reviewers }, EXPENSE, draft.id);
  await button(finance, '登记付款').click();
  await confirm(finance, '登记');

  await test.step('the transfer comes back, and is paid again from the application', async () => {
    await approved({ author: keeper!, reviewers: [secretary!] }, REFUND, {
      expenseRecordId: draft.id,
      items: draft.items,
    });
    await finance.goto(`/project/partnerCapitalApply/detail/${id}`);
    await finance.getByRole('link', { name: '新建支出' }).click();
    await expect(finance.getByRole('group', { name: '第 1 行' }).getByLabel('金额')).toHaveValue(/^1,?000/);
    await finance.getByLabel('付款账户').selectOption('基本户（8888）');
    await decide(finance, '提交审批');
    await passAll({ reviewers }, EXPENSE, finance.url().split('/').at(-1)!);
    await button(finance, '登记付款').click();
    await confirm(finance, '登记');
    await partner.reload();
  });

  await partner.getByRole('link', { name: '填写结算' }).click();
  await expect(heading(partner)).toHaveText('新建用款结算');
  for (const [name, text] of Object.entries({ 标题: '首期结算', 期间开始: today, 期间结束: today }))
    await partner.getByRole('textbox', { name }).fill(text);
  await line.getByLabel('预算项').selectOption('活动');
  await line.getByLabel('金额').fill('800');
  await expect(partner.getByRole('term').getByText('结余', { exact: true }).locator('+ dd')).toHaveText('¥200.00');
  await partner.getByLabel('结余处理').selectOption('退回');
  await decide(partner, '提交审批');
  await expect(button(partner, '撤回')).toBeVisible();
  await expectFinished(partner);
});
