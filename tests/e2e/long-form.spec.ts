import type { Page } from '@playwright/test';
import { chinaDate } from '@/domain/values/dates';
import { child, idNumber } from '../support/children';
import { approved } from '../support/projects';
import { button, expect, PHONE, signIn, test } from './fixtures';

const budgetOf = (length: number) => ({
  displayName: '长预算',
  budgetItems: Array.from({ length }, (_, index) => ({
    itemName: `预算项 ${index + 1}`,
    expenseCategory: 'ActivityCost',
    money: 500,
  })),
});
const editing = (id: string) => `/project/internalProjectProposal/edit?id=${id}`;
const lineOn = (page: Page) => (no: number) => page.locator(`[aria-label="第 ${no} 行"]`).first();

test('the far lines of a long budget are text, and get controls for the eye, Tab or an error', async ({
  open,
  api,
}) => {
  const secretary = await api('secretary');
  const { id } = await secretary.call('InternalProject/Create', budgetOf(60));
  const page = await open('secretary', editing(id));
  const line = lineOn(page);
  const name = (no: number) => line(no).locator('input').first();

  await expect(line(31)).toHaveText('预算项 31活动费用500.00');
  await line(30).scrollIntoViewIfNeeded();
  await line(30).getByRole('button').focus();
  await line(1).scrollIntoViewIfNeeded();
  await expect(name(21)).toHaveCount(0);
  await page.keyboard.press('Tab');
  await page.keyboard.type('改过');
  await expect(name(31)).toHaveValue('改过');

  await line(50).scrollIntoViewIfNeeded();
  await name(50).fill('');
  await name(1).focus();
  await expect(name(50)).toHaveCount(0);
  await button(page, '保存草稿').click();
  await expect(name(50)).toBeFocused();
  await name(1).focus();
  await button(page, '预算第 50 行：预算项不能为空').click();
  await expect(name(50)).toBeFocused();
  await expect(line(50)).toBeInViewport();
  await expect(page.getByRole('status', { name: '合计' })).toContainText('30,000.00');

  await page.keyboard.type('补上');
  await button(page, '添加一行').first().click();
  await expect(name(61)).toBeFocused();
  await expect(line(61)).toBeInViewport();
  await button(line(61), '删除第 61 行').click();
  await button(page, '保存草稿').click();
  const names = async () => (await secretary.call('InternalProject/Get', { id })).budgetItems.map((of) => of.itemName);
  const expected = budgetOf(60).budgetItems.map(({ itemName }) => itemName);
  await expect.poll(names).toEqual(expected.with(30, '改过').with(49, '补上'));
});

test('a click on a line of plain text goes to that cell, and paper gets every label', async ({ open, api }) => {
  const secretary = await api('secretary');
  const { id } = await secretary.call('InternalProject/Create', budgetOf(40));
  const page = await open('secretary', editing(id));
  // As on a slow computer, where a line in view waits for its controls.
  await page.addInitScript(() => (IntersectionObserver.prototype.observe = () => {}));
  await page.reload();
  const line = lineOn(page);
  await line(23).getByText('500.00').click();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.type('900');
  await expect(line(23).getByLabel('金额')).toHaveValue('900');
  await expect(line(23).getByLabel('预算项')).toHaveValue('预算项 23');

  await expect(line(12).getByLabel('金额')).toHaveCount(0);
  const onPaper = await page.evaluate(() => {
    dispatchEvent(new Event('beforeprint'));
    return document.querySelector('[aria-label="第 12 行"]')!.querySelectorAll('label').length;
  });
  expect(onPaper).toBe(7);
});

test('on a phone, a new line comes into view whole', async ({ open, api }) => {
  const { id } = await (await api('secretary')).call('InternalProject/Create', budgetOf(27));
  const page = await open('secretary', editing(id));
  await page.setViewportSize(PHONE.viewport);
  const add = button(page, '添加一行').first();
  await add.evaluate((own) => own.scrollIntoView({ block: 'end' }));
  await add.click();
  await expect(lineOn(page)(28).getByLabel('预算项')).toBeFocused();
  await expect(lineOn(page)(28)).toBeInViewport({ ratio: 1 });
});

test('a keyboard scrolls a locked table', async ({ open, api }) => {
  const goods = Array.from({ length: 30 }, () => ({ goods: '书包', quantity: 1, unitPrice: 1 }));
  const cast = { author: await api('finance'), reviewers: [await api('secretary'), await api('chair')] };
  const { id } = await approved(cast, 'CapitalIncomeRecordFromDonation', {
    incomeDate: chinaDate(new Date()),
    donatorName: '虚构的文具店',
    incomeType: 'Material',
    totalIncomeMoney: 30,
    goods,
  });
  const page = await open('finance', `/project/donationIncome-edit/${id}`);
  await page.getByRole('group', { name: '捐赠物资（不能修改）' }).press('End');
  await expect(lineOn(page)(30)).toBeInViewport();
});

test('columns that do not fit scroll sideways, and the page does not', async ({ open, api }) => {
  const { id } = await (await api('secretary')).call('InternalProject/Create', budgetOf(3));
  const page = await open('secretary', editing(id));
  await page.setViewportSize({ width: 820, height: 860 });
  const line = lineOn(page)(1);
  expect((await line.getByLabel('预算项').boundingBox())!.width).toBeGreaterThan(100);
  await line.getByLabel('说明').focus();
  await expect(line.getByLabel('说明')).toBeInViewport();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(820);
});

for (const [screen, size] of Object.entries({ desk: { width: 1360, height: 860 }, phone: PHONE.viewport }))
  test(`a line keeps its height when it gets controls, at a ${screen}`, async ({ open, api }) => {
    const { id } = await (await api('secretary')).call('InternalProject/Create', budgetOf(40));
    const page = await open('secretary', editing(id));
    await page.setViewportSize(size);
    const line = lineOn(page)(28);
    await expect(line).toContainText('预算项 28');
    const asText = (await line.boundingBox())!.height;
    await line.scrollIntoViewIfNeeded();
    await expect(line.locator('input').first()).toHaveValue('预算项 28');
    expect((await line.boundingBox())!.height).toBeCloseTo(asText, 0);
  });

test('what is typed reaches the form before the next key or click, however soon that comes', async ({ open, api }) => {
  const secretary = await api('secretary');
  const { id } = await secretary.call('InternalProject/Create', budgetOf(3));
  const page = await open('secretary', editing(id));
  await lineOn(page)(3).waitFor();
  // All in one task, as a form filler types, and as a tap both leaves a box and presses a button.
  await page.evaluate(() => {
    const cell = (no, place) => document.querySelector(`[aria-label="第 ${no} 行"]`)!.querySelectorAll('input')[place]!;
    function type(box: HTMLInputElement, text: string) {
      box.focus();
      box.select();
      document.execCommand('insertText', false, text);
    }
    function tap(pressed: HTMLElement) {
      pressed.focus();
      pressed.dispatchEvent(new MouseEvent('mouseup', { bubbles: true }));
      pressed.click();
    }
    type(cell(1, 0), '甲');
    type(cell(3, 0), '丙');
    type(cell(2, 4), '7');
    tap(document.querySelector('[aria-label="删除第 2 行"]')!);
  });
  await expect(lineOn(page)(2).locator('input').first()).toHaveValue('丙');
  await expect(lineOn(page)(2).getByLabel('金额')).toHaveValue('500.00');
  await lineOn(page)(1).getByLabel('金额').fill('1,200');
  await page.keyboard.press('Tab');
  await expect(lineOn(page)(1).getByLabel('金额')).toHaveValue('1200.00');
  await button(page, '保存草稿').click();
  await expect
    .poll(async () => (await secretary.call('InternalProject/Get', { id })).budgetItems)
    .toMatchObject([
      { itemName: '甲', money: 1200 },
      { itemName: '丙', money: 500 },
    ]);
});

test('a masked value is typed anew, unless its field is locked', async ({ open, api }) => {
  const secretary = await api('secretary');
  const { items } = await secretary.call('Beneficiary/GetAll', { auditPhase: 'Approved', maxResultCount: 50 });
  const draft = await secretary.call('Beneficiary/Create', child({ idCardNo: idNumber(8765) }));
  const page = await open('secretary', `/project/internalProjectBeneficiary/edit/${draft.id}`);
  await button(page, '重填').click();
  await page.keyboard.type('11');
  await expect(page.getByRole('textbox', { name: '证件号' })).toHaveValue('11');

  page.on('dialog', (dialog) => void dialog.accept());
  await page.goto(`/project/internalProjectBeneficiary/edit/${items.find(({ idCardNo }: any) => idCardNo).id}`);
  await expect(
    page
      .getByRole('group')
      .filter({ hasText: /^证件号/ })
      .getByRole('button', { name: '重填' }),
  ).toBeDisabled();
});

test('text that was autosaved and then deleted stays deleted after a reload', async ({ open }) => {
  const page = await open('chair', '/workbench/matter-audit/create');
  page.on('dialog', (dialog) => void dialog.accept());
  const [matter, amount] = [page.getByRole('textbox', { name: '事项' }), page.getByLabel('金额')];
  await amount.fill('12');
  await matter.fill('打错了');
  await page.waitForResponse((reply) => reply.request().postData()?.includes('打错了') === true);
  await page.route('**/FormCache/SetCache', () => {});
  await matter.fill('');
  await page.reload();
  await expect(amount).toHaveValue('12.00');
  await expect(matter).toHaveValue('');
});

test('the last keys outlast a reload, and not a sign-out', async ({ page }) => {
  // An autosave that never comes back.
  await page.route('**/FormCache/SetCache', () => {});
  page.on('dialog', (dialog) => void dialog.accept());
  await page.goto('/workbench/matter-audit/create');
  await signIn(page, 'staff');
  const matter = page.getByRole('textbox', { name: '事项' });
  await matter.fill('最后几个字');
  await page.reload();
  await expect(matter).toHaveValue('最后几个字');
  await page.getByLabel('金额').fill('12');
  await page.reload();
  await expect(page.getByLabel('金额')).toHaveValue(/^12/);
  await expect(matter).toHaveValue('最后几个字');

  await matter.fill('不该留下');
  await button(page, '赵一帆').click();
  await page.getByRole('menuitem', { name: '退出登录' }).click();
  await expect(page.getByLabel('账号或邮箱')).toBeVisible();
  expect(await page.evaluate(() => JSON.stringify(sessionStorage))).not.toMatch(/不该留下|最后几个字/);
});

test('a box that the form filled is saved empty once it is cleared', async ({ open, api }) => {
  const secretary = await api('secretary');
  const budget = budgetOf(2);
  Object.assign(budget.budgetItems[1]!, { unit: '人次' });
  const { id } = await secretary.call('InternalProject/Create', budget);
  const page = await open('secretary', editing(id));
  await button(page, '删除第 1 行').click();
  const unit = lineOn(page)(1).getByRole('textbox', { name: /单位/ });
  await expect(unit).toHaveValue('人次');
  await unit.fill('');
  await button(page, '保存草稿').click();
  await expect
    .poll(async () => (await secretary.call('InternalProject/Get', { id })).budgetItems)
    .toMatchObject([{ itemName: '预算项 2', unit: null }]);
});
