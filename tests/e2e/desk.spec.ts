import type { Locator, Page } from '@playwright/test';
import { button, expect, expectFinished, heading, PHONE, test } from './fixtures';

const ROLES = ['admin', 'chair', 'secretary', 'finance', 'officer', 'staff', 'editor', 'partner'];
const deskOf = (page: Page) => page.getByRole('list', { name: '待办' });

/** These lead to the one form, dialog or figure that they name. All others lead to a list. */
const NOT_LISTS: Record<string, (page: Page) => Locator> = {
  Close: (page) => page.getByRole('dialog', { name: '结账' }),
  Ratios: (page) => page.getByRole('group', { name: '管理费用' }),
  OverBudget: (page) => heading(page).filter({ hasText: '预算执行' }),
  NextBudget: (page) => heading(page).filter({ hasText: '预算执行' }),
  Checkup: (page) => heading(page).filter({ hasText: '备份与核验' }),
  RequestInstalment: (page) => heading(page).filter({ hasText: '新建用款申请' }),
};

for (const role of ROLES)
  test(`${role} reaches each piece of work in one click, and each count is its list's`, async ({ open, api }) => {
    const { items } = await (await api(role)).with({ 'Abp-PlatformMode': 'true' }).call('Desk/GetItems');
    const page = await open(role);
    if (items.length === 0) await expect(page.getByText('现在没有等您处理的事')).toBeVisible();
    await expect(deskOf(page).getByRole('link')).toHaveCount(items.length);
    for (const [index, { kind, count }] of items.entries())
      await test.step(kind, async () => {
        const totals: number[] = [];
        const isTheList =
          /\/(GetAll|GetOverdueDuties|GetOpenItems|GetAddressed)\?(?!.*maxResultCount=5\b)|\/GetMissing/;
        await page.route(isTheList, async (route) => {
          const response = await route.fetch();
          totals.push((await response.json()).result.totalCount);
          await route.fulfill({ response });
        });
        await deskOf(page).getByRole('link').nth(index).click();
        await expect(deskOf(page)).toBeHidden();
        if (NOT_LISTS[kind]) await expect(NOT_LISTS[kind](page)).toBeVisible();
        else await expect.poll(() => totals).toContain(count);
        await page.unrouteAll({ behavior: 'wait' });
        await page.goBack();
      });
  });

test("an instalment goes from request to the partner's notice, with each approval given once", async ({ open }) => {
  let clicks = 0;
  const click = (target: Locator) => target.click().then(() => clicks++);
  const work = (page: Page, title: string) => deskOf(page).getByRole('link', { name: title });
  async function decide(page: Page, verb: string, confirmation = verb) {
    await click(button(page, verb));
    await click(button(page.getByRole('dialog'), confirmation));
    await expect(page.getByRole('dialog')).toBeHidden();
  }
  const TITLE = '社区儿童安全课第 1 期拨款';

  const [partner, finance] = [await open('partner', '/', PHONE), await open('finance')];
  await click(work(partner, '第 1 期拨款可以申请'));
  await expect(partner.getByRole('textbox', { name: '标题' })).toHaveValue(TITLE);
  await expect(partner.getByRole('group', { name: '第 1 行' }).getByLabel('金额')).toHaveValue(/^32,?000/);
  await decide(partner, '提交审批');

  for (const role of ['officer', 'secretary']) {
    const reviewer = await open(role, '/', role === 'officer' ? {} : PHONE);
    await click(reviewer.getByRole('link', { name: TITLE }));
    const briefing = reviewer.getByRole('group', { name: '审批参考' });
    await expect(briefing).toContainText('课程与物料 ¥16,000.00（预算 ¥48,000.00）');
    await expect(briefing.getByText('还没有登记合同编号')).toBeInViewport();
    await expectFinished(reviewer);
    await decide(reviewer, '同意');
  }

  // Finance's home was open all along.
  await click(work(finance, '支出草稿待提交'));
  await click(finance.getByRole('row', { name: TITLE }).getByRole('link').first());
  await click(button(finance, '提交审批'));
  await expect(finance.getByRole('dialog')).toContainText(/提交后直接通过，沿用用款申请/);
  await click(button(finance.getByRole('dialog'), '提交审批'));
  await decide(finance, '登记付款', '登记');
  await expect(finance.getByText(/^签在用款申请/)).toHaveCount(2);
  await expectFinished(finance);
  expect(clicks).toBe(15);

  await partner.getByRole('banner').getByRole('link', { name: /^通知/ }).click();
  await expect(partner.getByRole('main')).toContainText(`用款申请“${TITLE}”的 ¥40,000.00 已于`);
});
