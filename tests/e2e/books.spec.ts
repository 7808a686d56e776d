import { button, decide, expect, expectFinished, PHONE, test } from './fixtures';

test("the demo's statements open down to a record, and a manual voucher starts from a template", async ({
  open,
  api,
}) => {
  const [{ date }] = (await (await api('finance')).call('Ledger/GetAll', { kind: 'Opening' })).items;
  const year = date.slice(0, 4);
  const page = await open('finance', `/finance/books?year=${year}`);
  await expect(page.getByRole('row', { name: /^净资产合计/ })).toContainText('11,355,000.00');
  await expectFinished(page);
  await button(page, '业务活动表').click();
  await page
    .getByRole('row', { name: /^其他收入/ })
    .getByRole('link')
    .last()
    .click();
  await expect(page.getByRole('row', { name: /^合计/ })).toContainText('30,000.00');
  await page.getByRole('table', { name: '明细账' }).getByRole('link').first().click();
  await expect(page.getByRole('table', { name: '分录' })).toContainText('4901 其他收入');
  await expectFinished(page);
  await page.getByRole('link', { name: /^QS/ }).click();
  await expect(page.getByRole('main')).toContainText('已通过');
  await page.goto(`/finance/books/print?year=${year}`);
  await expect(page.getByRole('table')).toHaveCount(4);
  const margin = { top: '10mm', right: '10mm', bottom: '10mm', left: '10mm' };
  expect((await page.pdf({ format: 'A4', margin })).toString('latin1').match(/\/Type \/Page\b/g)).toHaveLength(3);

  const phone = await open('finance', `/finance/books?year=${year}&view=Activity`, PHONE);
  await expect(phone.getByRole('heading', { name: '业务活动表' })).toBeVisible();
  await expectFinished(phone);
  await phone.goto(`/finance/books?year=${year}&view=Vouchers`);
  await expect(button(phone, '凭证')).toBeInViewport();
  await phone.goto('/finance/manualVoucher/list');
  await phone.getByRole('link', { name: '预提费用' }).click();
  await phone.getByRole('group', { name: '第 1 行' }).getByLabel('金额').fill('700');
  await decide(phone, '提交审批');
  await expect(phone.getByRole('main')).toContainText('2301 预提费用');
});

test("everyone's statements give the nameless a total, which opens their gifts and is not printed", async ({
  open,
  api,
}) => {
  const [{ date }] = (await (await api('finance')).call('Ledger/GetAll', { kind: 'Opening' })).items;
  const year = date.slice(0, 4);
  const page = await open('finance', '/', PHONE);
  await page.goto(`/finance/donor/statements?startDate=${year}-01-01&endDate=${year}-12-31`);
  const pooled = page.getByRole('listitem').filter({ hasText: '爱心人士' });
  await expect(pooled).toContainText('1,200.50');
  await expectFinished(page);
  await page.emulateMedia({ media: 'print' });
  await expect(pooled).toBeHidden();
  await page.emulateMedia({ media: 'screen' });
  await pooled.getByRole('link').click();
  await expect(page.getByRole('main')).toContainText(`${year}-06-01`);
  await expect(page.getByRole('main')).toContainText('共 1 条');
});
