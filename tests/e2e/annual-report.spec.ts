import { button, confirm, decide, expect, expectFinished, PHONE, test } from './fixtures';

test('finance copies the annual report and meets a duty, and the secretary publishes the year', async ({
  open,
  api,
}) => {
  const finance = await api('finance');
  const [{ date }] = (await finance.call('Ledger/GetAll', { kind: 'Opening' })).items;
  const year = date.slice(0, 4);
  const page = await open('finance', `/finance/annualReport?year=${year}`, { permissions: ['clipboard-read'] });
  await expect(page.getByRole('table', { name: '理事、监事和秘书长' })).toContainText('周明远');
  await expectFinished(page);
  await button(page, '捐赠').click();
  await expect(page.getByRole('row', { name: /^来自境外的捐赠/ })).toContainText('0.00');
  await button(page, '复制接受捐赠情况').click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
    /^来源\t现金\t非现金\t合计\n本年捐赠收入(\t\d+\.\d\d){3}\n/,
  );
  const download = page.waitForEvent('download');
  await button(page, '导出各表').click();
  expect((await download).suggestedFilename()).toContain(`年度报告-${year}`);

  const phone = await open('finance', '/finance/disclosure?standing=Open', PHONE);
  await button(phone, '登记事项').click();
  await phone.getByRole('dialog').getByLabel('事项').selectOption({ label: '设立慈善信托' });
  await phone.getByRole('dialog').getByLabel('内容').fill('助学信托');
  await confirm(phone, '登记');
  const marking = button(phone, '登记已办 设立慈善信托：助学信托');
  await expect(marking).toBeVisible();
  await expectFinished(phone);
  await marking.click();
  await phone.getByLabel('公开的网址').fill('https://example.org/trust');
  await confirm(phone, '登记');
  await expect(marking).toBeHidden();

  // The demo's own year may not have ended, and the one before it always has.
  const closed = Number(year) - 1;
  await finance.call('Ledger/CloseThrough', { month: `${closed}-12` });
  const secretary = await open('secretary', `/finance/annualReport?year=${closed}&view=Website`);
  await decide(secretary, '发布');
  const reply = await fetch(await secretary.getByRole('textbox', { name: '网站读取的地址' }).inputValue());
  expect((await reply.json()).result.year).toBe(closed);
});
