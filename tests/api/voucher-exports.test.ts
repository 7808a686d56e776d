import { expect, test } from 'vitest';
import { voucherLayouts } from '@/domain/finance/voucher-export';
import { DONATION, gift, newFoundation, submitted } from '../support/foundation';
import { rowsOf } from '../support/samples';

const foundation = await newFoundation();
const { admin } = foundation;
const reviewers = [await foundation.hire('finance', ['财务']), await foundation.hire('secretary', ['秘书长'])];
const account = await admin.call('BankAccount/Create', {
  name: '基本户',
  accountNo: '6001',
  openingBalance: 500,
  openingDate: '2026-03-01',
});

async function approve(service: string, input: object, reviewer = reviewers[0]!) {
  const record = await submitted(admin, service, input);
  await record.decide(reviewer, 'Pass');
  return record.get();
}
const ask = (name: string, input = {}) => admin.call(`VoucherExport/${name}`, input);
const choose = (layout: string, chart: string) => admin.call('AccountingSoftware/UpdateSettings', { layout, chart });
const fileOf = ({ id }: { id: string }) => admin.download('VoucherExport/Download', { id });
const march = { month: '2026年3月' };
const exported: { id: string }[] = [];

test("a closed month's vouchers go out once, under the codes of the accountant's own chart", async () => {
  const { code } = await approve(
    DONATION,
    gift({ incomeDate: '2026-03-05', donatorName: '示例,公司', remark: '=1+1\n好' }),
  );
  const items = ['5301', '5501'].map((debit) => ({ debit, credit: '2301', money: 20.5 }));
  await approve('ManualVoucher', { summary: '预提', date: '2026-03-31', items }, reviewers[1]);
  await choose('Yonyou', 'Of2004');
  await expect(ask('Create', {})).rejects.toThrow('400 月份不能为空');
  await expect(ask('Map', { id: '5501', name: '损失' })).rejects.toThrow('400 科目代码不能为空');
  await expect(ask('Create', march)).rejects.toThrow(/^409 .*还没有结账/);
  await admin.call('Ledger/CloseThrough', march);
  await expect(ask('Create', march)).rejects.toThrow(/^409 .*旧科目表里没有 5501 资产减值损失/);
  await expect(ask('Map', { id: '5301', code: '530101', name: '管理费用' })).rejects.toThrow(/^400 .*5301 是筹资费用/);
  await ask('Map', { id: '5501', code: '５２０１.02', name: '管理费用_损失' });
  await ask('Map', { id: `1002 ${account.id}`, code: '100201', name: '银行存款_基本户' });

  const both = await Promise.allSettled([
    ask('Create', { ...march, firstNo: 7 }),
    ask('Create', { ...march, firstNo: 7 }),
  ]);
  exported.push(...both.flatMap((one) => (one.status === 'fulfilled' ? [one.value] : [])));
  expect(exported).toMatchObject([{ month: '2026-03', firstNo: 7, lastNo: 8 }]);
  const [head, ...lines] = new TextDecoder('gbk')
    .decode(await fileOf(exported[0]!))
    .trimEnd()
    .split('\r\n');
  const cells = lines.map((line) => line.split(','));
  expect([head, new Set(cells.map(({ length }) => length))]).toEqual(['填制凭证,V800', new Set([21])]);
  expect(cells[0]![4]).toBe(`${code} =1+1 好 示例，公司`);
  expect(cells.map(([date, , no, , , subject, debit, credit]) => [date, no, subject, debit, credit].join(' '))).toEqual(
    [
      '2026-03-05 7 100201 1000.00 0.00',
      '2026-03-05 7 410101 0.00 1000.00',
      '2026-03-31 8 5201 20.50 0.00',
      '2026-03-31 8 5201.02 20.50 0.00',
      '2026-03-31 8 2301 0.00 20.50',
      '2026-03-31 8 2301 0.00 20.50',
    ],
  );
});

test('after a reopening only what was added goes out, and each layout has its columns', async () => {
  await admin.call('Ledger/CloseThrough', { month: '2026-02', reason: '补记' });
  await expect(
    admin.call('BankAccount/Update', { ...(await admin.call('BankAccount/Get', account)), kind: 'Cash' }),
  ).rejects.toThrow(/^409 .*已经导出/);
  await approve(DONATION, gift({ incomeDate: '2026-03-02', totalIncomeMoney: 88, capitalProperty: 'Finite' }));
  await admin.call('Ledger/CloseThrough', march);
  await choose('Kingdee', 'Of2026');
  await expect(ask('Map', { id: '5301 01', code: '5201', name: '管理费用' })).rejects.toThrow(/5201 是税金及附加/);
  await expect(ask('Create', { ...march, firstNo: 8 })).rejects.toThrow(/^409 .*已经导出到第 8 号/);
  const added = await ask('Create', march);
  await expect(ask('Create', march)).rejects.toThrow(/^409 .*没有还未导出的/);

  const { items } = await admin.call('Books/GetVouchers', { year: 2026, month: 3 });
  expect(items.map(({ exportedNo }: any) => exportedNo)).toEqual([null, 9, 7, 8]);

  const widths: Record<string, number> = {};
  for (const layout of Object.keys(voucherLayouts).filter((name) => name !== 'Yonyou')) {
    await choose(layout, 'Of2026');
    const [headers, ...rows] = rowsOf(await fileOf(added));
    const under = (pattern: RegExp) => rows.map((row) => row[headers!.findIndex((text) => pattern.test(text))] || null);
    widths[layout] = headers!.length;
    expect([/科目[代编]码/, /科目名称/, /借方(金额|本币)/, /贷方(金额|本币)/].map(under)).toEqual([
      ['1002', '410102'],
      ['银行存款', '捐赠收入_限定性收入'],
      [88, null],
      [null, 88],
    ]);
    expect(String(under(/凭证号/)[0])).toMatch(/^(记-)?9$/);
  }
  expect(widths).toEqual({ Kingdee: 25, Chanjet: 30, Lemon: 35 });
  await expect(reviewers[1]!.call('VoucherExport/GetAll')).rejects.toThrow(/^403/);
  await expect((await newFoundation()).admin.download('VoucherExport/Download', added)).rejects.toThrow(/^404/);
});
