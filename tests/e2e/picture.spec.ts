import { expect, expectFinished, test } from './fixtures';

test('a leader opens a figure of the picture, and prints it on one page however much is at risk', async ({ open }) => {
  const page = await open('secretary');
  const picture = page.getByRole('region', { name: '理事会概览' });
  const cash = picture.getByRole('link', { name: /^账户余额/ });
  const amount = (await cash.innerText()).replace('账户余额', '').trim();
  await expectFinished(page);
  await cash.click();
  await expect(page.getByRole('status', { name: '合计' })).toContainText(amount);
  await page.goBack();

  await page.route('**/GetAtRisk*', async (route) => {
    const reply = await (await route.fetch()).json();
    const reasons = ['12 份报告逾期，最久 1000 天', '结束 1000 天仍未结项', '时间已过 100%，只付了 10%'];
    const length = Number(new URL(route.request().url()).searchParams.get('maxResultCount'));
    const items = Array.from({ length }, (_, id) => ({
      id,
      displayName: '很长的名称'.repeat(20),
      projectType: 'External',
      reasons,
    }));
    await route.fulfill({ json: { ...reply, result: { totalCount: 300, items } } });
  });
  await picture.getByRole('link', { name: '打印给理事会' }).click();
  await page.waitForURL('**/boardPicture');
  await page.reload();
  await expect(page.getByRole('link', { name: '共 300 个' })).toBeVisible();
  await expect(page.getByRole('table', { name: '各月支出的数字' })).toBeVisible();
  await expectFinished(page);
  const pdf = await page.pdf({ preferCSSPageSize: true });
  expect(pdf.toString('latin1').match(/\/Type \/Page\b/g)).toHaveLength(1);
});
