import { chinaDate } from '@/domain/values/dates';
import { EXPENSE } from '../support/finance-samples';
import { button, expect, test } from './fixtures';

const DONATION = 'CapitalIncomeRecordFromDonation';

test('a reviewer is offered only the phrases and the colleagues that fit', async ({ open, api }) => {
  const staff = await api('staff');
  const { id } = await staff.call('MatterAuditForm/Create', { matter: '请示', content: '说明' });
  await staff.call('MatterAuditForm/StartAudit', { id });
  const page = await open('secretary', `/workbench/matter-audit/detail/${id}`);
  await button(page, '退回').click();
  await expect(page.getByRole('button', { name: /^填入/ })).toHaveText(['请补充附件', '金额有误，请核对']);
  await button(page, '取消').click();
  await button(page, '更多').click();
  await page.getByRole('menuitem', { name: '加签' }).click();
  await page.getByRole('combobox', { name: '加签给' }).click();
  await expect(page.getByRole('option', { name: '王磊' })).toBeVisible();
  await expect(page.getByRole('option', { name: /林静|赵一帆/ })).toHaveCount(0);
});

test('finance sees a payment in the timeline, a refusal once, and what holds up a closing', async ({ open, api }) => {
  const finance = await api('finance');
  const paid = (await finance.call(`${EXPENSE}/GetAll`)).items.find(({ payDate }: any) => payDate);
  const page = await open('finance', `/finance/expenseRecord/detail/${paid.id}`);
  await expect(page.getByRole('list', { name: '审批进度' })).toContainText('登记付款');
  await expect(page.getByRole('navigation', { name: '主菜单' }).locator('[aria-current=page]')).toBeInViewport();

  const gift = (await finance.call(`${DONATION}/GetAll`, { auditPhase: 'Approved', receiptStatus: 'NotIssued' }))
    .items[0];
  await page.goto(`/project/donationIncome-detail?id=${gift.id}`);
  await button(page, '登记票据').click();
  await page.getByRole('textbox', { name: '票据号码' }).fill('9001');
  await page.getByRole('textbox', { name: '开票日期' }).fill('2001-01-01');
  await page.keyboard.press('Enter');
  await expect(page.getByText('请先更正标出的项目')).toBeVisible();
  await expect(page.getByText('开票日期不能早于到账日期')).toHaveCount(1);

  await finance.call(`${DONATION}/Create`, { donatorName: '迟到', totalIncomeMoney: 1, incomeDate: '2001-02-28' });
  await page.goto('/finance/financeManage');
  await button(page, '结账').click();
  await page.getByRole('dialog').getByRole('textbox').first().fill('2001-02');
  await page.getByRole('link', { name: '捐赠收入：草稿 1 条' }).click();
  await expect(page.getByRole('link', { name: '迟到' })).toBeVisible();
});

test('a return is dated today, and a budget adds up', async ({ open }) => {
  const before = chinaDate(new Date());
  const page = await open('secretary', '/workbench/itemBorrowing/index');
  await page.getByRole('link', { name: '单反相机' }).click();
  await button(page, '登记归还').click();
  expect([before, chinaDate(new Date())]).toContain(await page.getByRole('textbox', { name: '归还日期' }).inputValue());

  await page.goto('/project/externalProjectPhases/list');
  await page.getByRole('link', { name: '村小图书角' }).click();
  await button(page, '预算').click();
  await expect(page.getByRole('row', { name: /^合计/ })).toContainText('¥180,000.00');
});

test("a partner sees the pictures inside the foundation's news", async ({ open }) => {
  const page = await open('partner', '/cms/news');
  await page.getByRole('link', { name: '第十个图书角建成了' }).click();
  const picture = page.getByRole('img', { name: '通往学校的山路' });
  await picture.scrollIntoViewIfNeeded();
  await expect.poll(() => picture.evaluate(({ naturalWidth }: HTMLImageElement) => naturalWidth)).toBeGreaterThan(0);
});

test('the dark theme prints on white', async ({ open }) => {
  const page = await open('staff', '/', { colorScheme: 'dark' });
  await page.evaluate(() => dispatchEvent(new Event('beforeprint')));
  await expect(page.locator('html')).toHaveClass('light');
  await page.evaluate(() => dispatchEvent(new Event('afterprint')));
  await expect(page.locator('html')).toHaveClass('dark');
});
