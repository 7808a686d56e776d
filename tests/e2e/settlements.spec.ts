import { readFileSync } from 'node:fs';
import type { Locator } from '@playwright/test';
import { zipped } from '../support/bills';
import { gb18030 } from '../support/gb18030';
import { rowsOf } from '../support/samples';
import { button, expect, expectFinished, heading, PHONE, test } from './fixtures';

test('3,000 gifts go from a file to a matched bank line, and 200 receipts out and back, each in under 15 clicks', async ({
  open,
  api,
}) => {
  let clicks = 0;
  const click = (target: Locator) => (clicks++, target.click());
  /** A click opens the list or the file dialog, and another chooses. */
  const choose = (target: Locator, label: string) => ((clicks += 2), target.selectOption({ label }));
  const give = (target: Locator, name: string, buffer: Buffer) => (
    (clicks += 2),
    target.setInputFiles({ name, buffer, mimeType: 'application/octet-stream' })
  );

  const finance = await api('finance');
  const date = new Date(Date.now() + 8 * 3_600_000).toISOString().slice(0, 10);
  await finance.call('BankAccount/Create', { name: '示例公益平台', accountNo: '1900000009', kind: 'Platform' });
  const bank = await finance.call('BankAccount/Create', { name: '募捐专户', accountNo: '9001' });
  const statement = `日期,收入,余额,对方户名\n${date},29820,29820,示例支付公司`;
  await finance.upload('BankReconciliation/ImportStatement', { '对账单.csv': statement }, { accountId: bank.id });
  const gifts = Array.from({ length: 3000 }, (_, n) =>
    n % 15 ? `${date},P${n},爱心网友,10,0.06,,否` : `${date},P${n},示例捐赠人${n},10,0.06,${13800000000 + n},是`,
  );
  const bill = gb18030(['捐赠时间,订单号,捐赠人,金额,手续费,手机,是否开票', ...gifts].join('\n'));

  const page = await open('finance', '/finance/platformSettlement/list');
  await click(page.getByRole('link', { name: '新建' }).first());
  await expect(heading(page)).toHaveText('新建平台结算');
  await choose(page.getByLabel('收款平台'), '示例公益平台');
  await choose(page.getByLabel('提现到'), '募捐专户');
  await give(page.getByLabel('选择账单'), '名单.zip', await zipped({ '捐赠名单.csv': bill }));
  await expect(page.getByRole('status', { name: '预览结果' })).toContainText('¥29,820.00');
  await expectFinished(page);
  await click(button(page, '提交审批'));
  await click(button(page.getByRole('dialog'), '提交审批'));
  await expect(page.getByRole('dialog')).toBeHidden();

  const reviewer = await open('secretary', '/audit/myAudit?keyword=示例公益平台', PHONE);
  await click(reviewer.getByText(`示例公益平台 ${date}`, { exact: true }));
  await expect(reviewer.getByRole('list', { name: '捐赠和退款' })).toContainText('示例捐赠人0');
  await click(button(reviewer, '同意'));
  // The answer is held back until the progress is seen, since on a fast machine that is soon over.
  await reviewer.route('**/PlatformSettlement/Audit', async (route) => {
    const response = await route.fetch();
    await expect(reviewer.getByRole('status').filter({ hasText: '正在入账' })).toContainText('共 3,000 条');
    await route.fulfill({ response });
  });
  await click(button(reviewer.getByRole('dialog'), '同意'));
  await expect(reviewer.getByRole('dialog')).toBeHidden();
  await expect(reviewer.getByText('正在入账')).toBeHidden();
  await page.goto(`/finance/bankReconciliation?account=${bank.id}`);
  await expect(page.getByRole('region', { name: '余额调节表' })).toContainText('对账单与账面逐笔相符');
  expect(clicks).toBeLessThan(15);

  clicks = 0;
  await page.goto('/finance/receiptBatch/list');
  await click(page.getByRole('link', { name: '新建' }).first());
  await click(button(page, '生成批次'));
  const downloading = page.waitForEvent('download');
  await click(button(page, '导出开票清单'));
  const listed = rowsOf(readFileSync(await (await downloading).path())).filter(([, name]) =>
    name.startsWith('示例捐赠人'),
  );
  expect(listed).toHaveLength(200);
  const numbers = listed.map(([code, name], n) => `00010126,${7_000_000_000 + n},${name},10,${code}`);
  const dialog = page.getByRole('dialog');
  await click(button(page, '导入票据号码'));
  const result = ['票据代码,票据号码,交款人,金额合计,备注', ...numbers].join('\n');
  await give(dialog.getByLabel('选择文件'), '开票记录.csv', Buffer.from(result));
  await expect(dialog.getByRole('status', { name: '预览结果' })).toContainText('开出 200 张');
  await click(button(dialog, '登记'));
  await expect(dialog).toBeHidden();
  await expect(page.getByRole('cell', { name: '7000000000' })).toBeVisible();
  expect(clicks).toBeLessThan(15);
  await expectFinished(page);
});
