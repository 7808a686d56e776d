import { chinaDate } from '@/domain/values/dates';
import { button, confirm, crumb, expect, expectFinished, heading, PHONE, test } from './fixtures';

const DONATION = 'CapitalIncomeRecordFromDonation';

test('finance finds its way by tabs and by Ctrl+K, on a phone too', async ({ open }) => {
  const page = await open('finance');
  const [menu, tabs] = ['主菜单', '相关页面'].map((name) => page.getByRole('navigation', { name }));
  await menu!.getByRole('button').first().click();
  await menu!.getByRole('link', { name: '收入' }).click();
  await tabs!.getByRole('link', { name: '捐赠人' }).click();
  await expect(heading(page)).toHaveText('捐赠人');
  await expectFinished(page);
  await page.getByRole('row').nth(1).getByRole('link').click();
  await expect(page.getByRole('navigation', { name: '当前位置' })).toHaveText('首页财务管理收入捐赠人捐赠人详情');
  await expect(menu!.locator('[aria-current=page]')).toHaveText('收入');
  await expect(page.getByText('其他名称', { exact: true })).toBeHidden();
  await button(page, '显示空白项').click();
  await expect(page.getByText('其他名称', { exact: true })).toBeVisible();
  await crumb(page, '捐赠人').click();
  await expect(tabs!.locator('[aria-current=page]')).toHaveText('捐赠人');

  await page.keyboard.press('Control+k');
  await page.getByRole('combobox', { name: '搜索菜单和记录' }).fill('jiezhang');
  await page.getByRole('option', { name: /^结账/ }).click();
  await expect(page.getByRole('dialog', { name: '结账' })).toBeVisible();

  const phone = await open('finance', '/payroll/income/list', PHONE);
  await expect(phone.getByRole('link', { name: '收入统计', exact: true })).toBeInViewport();
  await button(phone, '展开或收起菜单').click();
  await expect(phone.getByRole('dialog').locator('[aria-current=page]')).toHaveText('薪酬');
  await expect(phone.getByRole('dialog').locator('[aria-current=page]')).toBeInViewport();
});

test('a saved view is selected whole, submitted, stopped and finished', async ({ open, api }) => {
  const finance = await api('finance');
  const rows = Array.from({ length: 40 }, (_, index) => `${chinaDate(new Date())},全选${index + 1}号,${index + 1}`);
  await finance.upload(`${DONATION}/Import`, { 'a.csv': `日期,捐赠人,金额\n${rows.join('\n')}` });
  const page = await open('finance', '/project/donationIncome?keyword=全选&auditPhase=Draft');
  await button(page, '视图').click();
  await page.getByRole('menuitem', { name: '把当前筛选存为视图' }).click();
  await page.getByLabel('视图名称').fill('待提交');
  await confirm(page, '保存');
  await button(page, '重置').click();
  await page.reload();
  await button(page, '视图').click();
  await page.getByRole('menuitem', { name: '待提交' }).click();
  await expect(page.getByText('共 40 条')).toBeVisible();

  await page.getByRole('row').nth(1).locator('label').click();
  await button(page, '选择全部 40 条').click();
  await expect(page.getByText('已选 40 条')).toBeVisible();
  const [changed] = (await finance.call(`${DONATION}/GetAll`, { keyword: '全选' })).items;
  await finance.call(`${DONATION}/Update`, { ...changed, totalIncomeMoney: 9999 });

  const dialog = page.getByRole('dialog');
  await page.route(
    '**/BulkStartAudit',
    (route) =>
      button(dialog, '停止')
        .click()
        .then(() => route.continue()),
    { times: 1 },
  );
  await button(page, '批量提交').click();
  await button(dialog, '提交').click();
  await expect(dialog).toContainText('已停止。已提交 24 条，未处理 15 条，不能提交 1 条。');
  await expect(dialog.getByRole('listitem')).toHaveText([new RegExp(`${changed.code}.*勾选之后被修改过`)]);
  await button(dialog, '知道了').click();
  await button(page, '批量提交').click();
  await button(dialog, '提交').click();
  await expect(dialog).toContainText('已提交 15 条，不能提交 1 条。');
  await button(dialog, '知道了').click();
  await expect(page.getByText('共 1 条')).toBeVisible();

  await button(page, '待提交').click();
  await page.getByRole('menuitem', { name: '管理视图' }).click();
  await button(dialog, /^改名/).click();
  await page.getByLabel('视图名称').fill('剩下的');
  await button(dialog, '保存').click();
  await button(dialog, /^删除.*剩下的/).click();
  await button(dialog, '删除').click();
  await expect(dialog).toContainText('这个列表没有视图');
  await button(dialog, '完成').click();
  await button(page, '重置').click();
  await expect(page.getByText(/^已选/)).toBeHidden();
});

test('on a phone a filtered list shows the filters in use, whole, and its rows on the first screen', async ({
  open,
}) => {
  const page = await open(
    'finance',
    '/project/donationIncome?incomeDateStart=2020-12-01&incomeDateEnd=2099-12-31',
    PHONE,
  );
  const [from, other] = [page.getByLabel('到账日期从'), page.getByLabel('收入方式')];
  await expect(from).toHaveValue('2020-12-01');
  expect(await from.evaluate((input) => input.scrollWidth - input.clientWidth)).toBe(0);
  await expect(other).toBeHidden();
  await expect(page.getByText(/^JZ-/).first()).toBeInViewport();
  await button(page, '更多条件').click();
  await other.selectOption('Transfer');
  await button(page, '收起').click();
  await expect(other).toBeVisible();
  await expect(page.getByLabel('限定性')).toBeHidden();
});
