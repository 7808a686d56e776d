import * as xlsx from '@e965/xlsx';
import { describe, expect, test } from 'vitest';
import { pass } from '../support/children';
import { DONATION, gift, newFoundation, submitted } from '../support/foundation';
import { fixture, rowsOf } from '../support/samples';

const SAMPLES = ['donations-clean.csv', 'donations-as-saved.csv', 'donations-1904.xlsx'];

async function importer() {
  const foundation = await newFoundation();
  const { admin } = foundation;
  return {
    admin,
    foundation,
    send: (content: Buffer | string, options = {}) =>
      admin.upload(`${DONATION}/Import`, { '台账.csv': content }, options),
    total: () => admin.call(`${DONATION}/GetDonationTotalMoney`),
  };
}

test.each(SAMPLES)('%s imports as eight drafts, after which no sample adds anything', async (name) => {
  const { send, total, admin } = await importer();
  expect(await send(fixture(name), { preview: true })).toMatchObject({ imported: false, totalMoney: 1_022_018.24 });
  expect(await total()).toBe(0);
  expect(await send(fixture(name))).toMatchObject({ imported: true, totalCount: 8, counts: { Inserted: 8 }, rows: [] });
  for (const again of SAMPLES)
    expect(await send(fixture(again))).toMatchObject({ imported: false, counts: { Exist: 8 } });
  expect(await admin.call(`${DONATION}/GetSummary`)).toEqual({ totalMoney: 1_022_018.24, counts: { Draft: 8 } });
});

test('bad rows are named, and nothing is written unless they are skipped', async () => {
  const { send, total, admin } = await importer();
  const report = await send(fixture('donations-errors.csv'));
  const causes = [
    '到账日期不是存在的日期',
    '捐赠人不能为空',
    '金额最多两位小数',
    '到账日期分不清',
    '收款账户的位数太多',
  ];
  expect(report.rows).toMatchObject(
    causes.map((cause, index) => ({ rowNo: index + 3, message: expect.stringContaining(cause) })),
  );
  expect(await total()).toBe(0);

  const failed = await admin.download(`${DONATION}/DownloadFailedRows`, { reportName: report.reportName });
  expect(rowsOf(failed).map(([rowNo]) => rowNo)).toEqual(['原行号', '3', '4', '5', '6', '7']);
  expect((await send(failed)).rows).toHaveLength(5);

  await send(fixture('donations-errors.csv'), { skipInvalid: true });
  expect(await total()).toBe(19.99);
});

test('one file sent twice at once is imported once', async () => {
  const { send, total } = await importer();
  await Promise.all([send(fixture(SAMPLES[0]!)), send(fixture(SAMPLES[0]!))]);
  expect(await total()).toBe(1_022_018.24);
});

test('a column that is not recognised can be mapped, and a missing one filled', async () => {
  const { send, admin } = await importer();
  const file = '好心人,金额\n张三,5';
  await expect(send(file)).rejects.toThrow(/^400 .*找不到“到账日期”、“捐赠人”列/);
  await send(file, { mapping: ['0:donatorName'], fill: ['incomeDate:2026/5/1'] });
  expect((await admin.call(`${DONATION}/GetAll`)).items).toMatchObject([
    { donatorName: '张三', incomeDate: '2026-05-01' },
  ]);
});

test('an export keeps accounts and formulas as text, and money and dates as numbers', async () => {
  const { send, admin } = await importer();
  await send(fixture(SAMPLES[0]!));
  const response = await admin.send(`${DONATION}/Export`, { donatorName: '阿依' });
  expect(decodeURIComponent(response.headers.get('content-disposition')!)).toContain("filename*=UTF-8''捐赠收入-");
  const sheet = xlsx.read(await response.arrayBuffer(), { dense: true }).Sheets['捐赠收入']!;
  const cells = Object.fromEntries(sheet['!data']![0]!.map(({ v }, column) => [v, sheet['!data']![1]![column]]));
  expect(cells).toMatchObject({
    到账日期: { t: 'n', w: '2026-03-05' },
    金额: { t: 'n', v: 873.18 },
    收款账户: { t: 's', v: '32250198863600001234' },
    备注: { t: 's', v: '=1+1' },
  });
  expect(cells.备注.f).toBeUndefined();
});

test('the template imports once it is filled in', async () => {
  const { send, admin, total } = await importer();
  const book = xlsx.read(await admin.download(`${DONATION}/DownloadTemplate`));
  xlsx.utils.sheet_add_aoa(book.Sheets['捐赠收入']!, [['2026-05-01', '张三', 12.5]], { origin: 'A2' });
  await send(xlsx.write(book, { type: 'buffer' }));
  expect(await total()).toBe(12.5);
});

describe('with two accounts and two funds', async () => {
  const { send, admin, foundation } = await importer();
  const finance = await foundation.hire('finance', ['财务']);
  for (const accountNo of ['990000001001', '990000001002'])
    await admin.call('BankAccount/Create', { name: `账户${accountNo}`, accountNo });
  for (const name of ['山区助学', '社区助老']) await admin.call('Fund/Create', { name });
  /** Several registers with the same columns, as one file. */
  const register = (...names: string[]) =>
    names
      .map((name, index) =>
        fixture(`registers/${name}.csv`)
          .toString()
          .replace(index ? /^.*\n/ : '', ''),
      )
      .join('');
  const stored = async (month: string, field: string) =>
    (
      await admin.call(`${DONATION}/GetAll`, {
        incomeDateStart: `${month}-01`,
        incomeDateEnd: `${month}-28`,
        sorting: 'code',
      })
    ).items.map((item: any) => `${item.totalIncomeMoney} ${item.titles[field] ?? item[field]}`);

  test('the same gift into another account is another gift', async () => {
    await send(register('two-accounts-a'));
    await send(register('two-accounts-b'));
    expect((await send(register('two-accounts-b', 'two-accounts-a'))).counts.Exist).toBe(2);
    expect(await stored('2024-01', 'bankAccount')).toEqual(['500 990000001001', '500 990000001002']);
  });

  test('serials that are filled in later complete their gifts', async () => {
    await send(register('serials-blank'));
    const [{ id }] = (await admin.call(`${DONATION}/GetAll`, { donatorName: '柏知遥' })).items;
    await admin.call(`${DONATION}/StartAudit`, { id });
    await pass(finance, DONATION, id);
    expect(await send(register('serials-filled'))).toMatchObject({ imported: true, counts: { Updated: 2 } });
    expect(await stored('2024-02', 'bankSerialNo')).toEqual(['300 LS240205001', '120 LS240206001']);
  });

  test.each([
    ['serial-in-two-accounts', '2024-03', 'bankAccount', ['800 990000001001', '60 990000001002']],
    ['serial-split', '2024-04', 'fundId', ['6000 山区助学', '4000 社区助老']],
  ])('a serial is shared in %s', async (name, month, field, gifts) => {
    await send(register(name));
    expect((await send(register(name))).counts.Exist).toBe(2);
    expect(await stored(month, field)).toEqual(gifts);
  });

  test('the account and the fund can be set for the whole file, though not for cash', async () => {
    const file =
      '日期,捐赠人,金额,方式,限定用途\n2024-05-01,张三,1,转账,\n2024-05-01,张三,2,现金,社区助老\n2024-05-01,张三,3,,没有的';
    const report = await send(file, { fill: ['bankAccount:990000001002', 'fundId:山区助学'], skipInvalid: true });
    expect(report.rows).toMatchObject([{ rowNo: 4, result: 'NotFound' }]);
    expect(Object.keys(report.fillChoices.bankAccount)).toEqual(['990000001001', '990000001002']);
    expect(await stored('2024-05', 'bankAccount')).toEqual(['1 990000001002', '2 null']);
    expect(await stored('2024-05', 'fundId')).toEqual(['1 山区助学', '2 社区助老']);
  });

  test('a project officer cannot import a foundation', async () => {
    const officer = await foundation.hire('officer', ['项目官员']);
    await expect(officer.upload('OrganizationUnit/Import', { 'a.csv': register('organisations') })).rejects.toThrow(
      /^403 第 2 行.*只有管理员/,
    );
  });
});

test('with one bank account, a transfer that names none went into it', async () => {
  const { send, admin, foundation } = await importer();
  await foundation.hire('finance', ['财务']);
  await admin.call('BankAccount/Create', { name: '基本户', accountNo: '990000001001' });
  await send('日期,捐赠人,金额,方式\n2024-05-01,张三,1,转账\n2024-05-01,张三,2,现金');
  await submitted(admin, DONATION, gift());
  const { items } = await admin.call(`${DONATION}/GetAll`, { sorting: 'code' });
  expect(items.map(({ bankAccount }: any) => bankAccount)).toEqual(['990000001001', null, '990000001001']);
});

test('impossible rows are kept as drafts, named, and left out of the batch', async () => {
  const { send, admin, foundation } = await importer();
  await foundation.hire('finance', ['财务']);
  const rows = ['2024-05-01,张三,100,', '2062-03-01,李四,50,', '2024-05-02,李四,-50,', '2024-05-03,王五,80,物资'];
  const { counts, heldBack, warnings, reportName } = await send(['日期,捐赠人,金额,方式', ...rows].join('\n'));
  expect(counts.Inserted).toBe(4);
  expect(heldBack).toEqual(
    ['2062-03-01', '不能退还', '物资'].map((cause, index) => ({
      rowNo: index + 3,
      message: expect.stringContaining(cause),
    })),
  );
  expect(warnings).toEqual([expect.stringContaining('第 3、4、5 行只能存为草稿')]);
  expect(await admin.call(`${DONATION}/StartBatchAudit`, { reportName })).toMatchObject({
    totalCount: 1,
    totalMoney: 100,
  });
});
