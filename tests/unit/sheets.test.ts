import * as xlsx from '@e965/xlsx';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { donation } from '@/domain/finance/donation';
import { readEntries } from '@/server/platform/sheets/entries';
import { findLayout } from '@/server/platform/sheets/layout';
import { readSheets } from '@/server/platform/sheets/workbook';
import { fixture } from '../support/samples';

const read = async (file: Buffer | string) =>
  (await readEntries(donation, findLayout(donation, readSheets(Buffer.from(file)), {}).layout)).entries;
const facts = async (file: Buffer | string) =>
  (await read(file)).map(({ values: v }) => [v.incomeDate, v.donatorName, v.totalIncomeMoney, v.bankAccount, v.remark]);

const ACCOUNT = '32250198863600001234';
const GIFTS = [
  ['2026-01-01', '示例科技有限公司', 102_000_000, ACCOUNT, '助学'],
  ['2026-01-31', '张三', 1999, ACCOUNT, null],
  ['2026-02-28', '李四', 10, null, null],
  ['2026-02-28', '李四', 10, null, null],
  ['2026-03-05', '阿依古丽·买买提', 87_318, ACCOUNT, '=1+1'],
  ['2026-06-30', '王𠮷', 0, ACCOUNT, '含,逗号和"引号"'],
  ['2026-09-30', '张三', -7563, ACCOUNT, '冲正'],
  ['2026-12-01', '爱心人士', 120_050, ACCOUNT, null],
];

afterEach(() => void vi.unstubAllEnvs());

describe.each(['UTC', 'Asia/Shanghai', 'America/Los_Angeles'])('in %s', (zone) => {
  test.each(['donations-clean.csv', 'donations-as-saved.csv', 'donations-1904.xlsx'])(
    '%s holds the eight gifts',
    async (name) => {
      vi.stubEnv('TZ', zone);
      expect(await facts(fixture(name))).toEqual(GIFTS);
    },
  );

  test.each(['biff8', 'html', 'ods'] as const)('so does the same table saved as %s', async (bookType) => {
    vi.stubEnv('TZ', zone);
    const book = xlsx.read(fixture('donations-clean.csv').toString(), { type: 'string', raw: true });
    expect(await facts(xlsx.write(book, { type: 'buffer', bookType }))).toEqual(GIFTS);
  });
});

test('so does Unicode text, which is UTF-16 with tabs', async () => {
  const { Sheets } = xlsx.read(fixture('donations-clean.csv').toString(), { type: 'string', raw: true });
  expect(await facts(Buffer.from(`\ufeff${xlsx.utils.sheet_to_csv(Sheets.Sheet1!, { FS: '\t' })}`, 'utf16le'))).toEqual(
    GIFTS,
  );
});

test('a stray quote stays in its cell', async () => {
  expect(
    (await read('日期;捐款人;金额\r2026-01-05;"张三;1\r2026-01-06;李"四;2')).map(({ values }) => values.donatorName),
  ).toEqual(['"张三', '李"四']);
});

test('an unquoted thousands separator is an error, not one yuan', async () => {
  expect(await read('日期,捐赠人,金额\n2026-01-05,张三,1,020.00\n2026-01-06,李四,5')).toMatchObject([
    { result: 'DataConvertFailed' },
    { result: 'Inserted' },
  ]);
});

test('an account saved with a number format is its digits, unless some were lost', async () => {
  const accounts = ['"6,222,001"', '6222001.0', '"32,250,198,863,600,000,000"'];
  expect(
    await read(`日期,捐赠人,金额,收款账户\n${accounts.map((account) => `2026-01-05,张三,1,${account}`).join('\n')}`),
  ).toMatchObject([
    { values: { bankAccount: '6222001' } },
    { values: { bankAccount: '6222001' } },
    { message: expect.stringContaining('丢失了末尾几位') },
  ]);
});

test('amounts in 万元 are refused', async () => {
  await expect(read('日期,捐赠人,金额（万元）\n2026-01-05,张三,1')).rejects.toThrow(
    expect.objectContaining({ details: expect.stringContaining('万元') }),
  );
});

test('a merged amount counts once', async () => {
  const sheet = xlsx.utils.aoa_to_sheet([
    ['日期', '捐赠人', '金额'],
    ['2026-01-05', '张三', 100],
    ['2026-01-05', '李四'],
  ]);
  sheet['!merges'] = [xlsx.utils.decode_range('C2:C3')];
  const entries = await read(xlsx.write(xlsx.utils.book_new(sheet), { type: 'buffer' }));
  expect(entries.map(({ values }) => values.totalIncomeMoney)).toEqual([10_000, undefined]);
});

test.each([
  ['', '是空的'],
  ['%PDF-1.7', '不是表格'],
  [fixture('donations-1904.xlsx').subarray(0, 900), '已经损坏'],
  [`日期,捐赠人,金额\n${'2026-01-05,张三,1\n'.repeat(202_000)}`, '200,000 行'],
])('a file that cannot be read says why (%#)', async (file, cause) => {
  await expect(read(file)).rejects.toThrow(cause);
});
