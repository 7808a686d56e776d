import * as xlsx from '@e965/xlsx';
import { expect, test } from 'vitest';
import { DONATION, newFoundation } from '../support/foundation';
import { fixture, rowsOf } from '../support/samples';

const SAMPLES = ['donations-clean.csv', 'donations-as-saved.csv', 'donations-1904.xlsx'];

async function importer() {
  const { admin } = await newFoundation();
  return {
    admin,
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
