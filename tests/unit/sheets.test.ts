import * as xlsx from '@e965/xlsx';
import excel from 'exceljs';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { donation } from '@/domain/finance/donation';
import { findLayout } from '@/server/platform/sheets/layout';
import { readAnyFile, readSheets } from '@/server/platform/sheets/workbook';
import { facts, read } from '../support/registers';
import { fixture } from '../support/samples';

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

  test.each(['biff8', 'html', 'ods', 'fods'] as const)('so does the same table saved as %s', async (bookType) => {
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
  const accounts = ['"6,222,001"', '6222001.0', '6.222.001.000', '"32,250,198,863,600,000,000"'];
  expect(
    await read(`日期,捐赠人,金额,收款账户\n${accounts.map((account) => `2026-01-05,张三,1,${account}`).join('\n')}`),
  ).toMatchObject([
    { values: { bankAccount: '6222001' } },
    { values: { bankAccount: '6222001' } },
    { values: { bankAccount: '6222001000' } },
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

const gifts = async (file: Buffer | string) =>
  (await read(file)).map(({ result, message, values: v }) =>
    result === 'Inserted' ? [v.incomeDate, v.donatorName, Number(v.totalIncomeMoney) / 100].join(' ') : message,
  );
const register = (name: string) => fixture(`registers/${name}`);
const saying = (words: string) => expect.stringContaining(words);
const refusal = (words: string) => expect.objectContaining({ details: saying(words) });
const HEADER = ['日期', '捐赠人', '金额'];

async function workbook(rows: any[][], style: (sheet: excel.Worksheet) => void = () => {}) {
  const book = new excel.Workbook();
  const sheet = book.addWorksheet('台账');
  sheet.addRows(rows);
  style(sheet);
  return Buffer.from(await book.xlsx.writeBuffer());
}

describe('a register', () => {
  test.each([
    ['status.csv', ['2024-05-06 闻秋池 100', saying('支付失败'), saying('交易关闭'), saying('已全额退款')]],
    ['direction.csv', ['2024-06-03 桑以宁 150', saying('支出')]],
    ['currency-column.csv', ['2024-07-02 缪长风 700', saying('美元')]],
    ['currency-format.xlsx', expect.arrayContaining([saying('美元')])],
    ['header-over-parts.xlsx', [expect.stringMatching(/ 1000$/), expect.stringMatching(/ 500$/)]],
    ['header-in-two-rows.xlsx', [saying('仲夏禾 260'), saying('郁青川 40')]],
    ['utc.csv', ['2024-11-15 穆星野 66', '2024-11-14 童照晚 88']],
    ['headings-1.csv', ['2023-01-12 祁白露 110']],
    ['headings-2.csv', ['2023-02-12 苗见山 210']],
    ['headings-3.csv', ['2023-03-12 冉清和 310']],
    ['headings-4.csv', ['2023-04-12 虞初阳 410']],
  ])('%s gives its gifts, and names what is none', async (name, expected) => {
    expect(await gifts(register(name))).toEqual(expected);
  });

  test.each([
    ['状态', '正常', '已作废'],
    ['支付结果', '成功', '待支付'],
    ['当前状态', '已存入零钱', '已退款(¥5.00)'],
    ['交易状态', 'SUCCESS', '风控冻结'],
    ['是否到账', '是', '否'],
    ['是否退款', '否', '是'],
    ['退款金额', '0.00', '5.00'],
    ['借贷标志', '贷', '借'],
    ['收支类型', '收入', '不计收支'],
    ['备注', '失败是成功之母', '未到账'],
    ['Currency', 'CNY', 'HKD'],
    ['单位', '元', '万元'],
    ['类型', '一次性捐赠', '承诺捐赠'],
    ['', '', '交易关闭'],
  ])('a column %s lets %s through and stops %s', async (heading, good, bad) => {
    const file = `${HEADER.join()},${heading}\n2026-01-05,张三,5,${good}\n2026-01-05,李四,5,${bad}`;
    expect(await gifts(file)).toEqual(['2026-01-05 张三 5', saying(bad)]);
  });

  test('a voided receipt, a return and a donor with an unlucky name are gifts', async () => {
    const file = `${HEADER.join()},发票状态,备注\n2026-01-05,张三,5,作废,\n2026-01-05,张三,-5,,退款\n2026-01-05,失败,5,,`;
    expect(await gifts(file)).toEqual(['2026-01-05 张三 5', '2026-01-05 张三 -5', '2026-01-05 失败 5']);
  });

  test.each([
    '实际到账日期,爱心企业或个人,本次捐款总额',
    '捐贈日期,捐贈者,金額',
    '日期 Date,捐赠人 Donor,金额 Amount',
    '`交易时间,`交易对方,`订单金额',
  ])('the headings %s are known by their words', async (header) => {
    expect(await gifts(`${header}\n\`2026-01-05,\`张三,\`5.00`)).toEqual(['2026-01-05 张三 5']);
  });

  test.each([
    ['退款日期,收款人,退款金额\n2026-01-05,张三,5', [null, null, null]],
    ['日期,捐赠人,订单金额,实收金额\n2026-01-05,张三,5,4', ['incomeDate', 'donatorName', null, null]],
    ['日期,捐赠人,捐赠金额,\n,,现金,转账\n2026-01-05,张三,5,4', ['incomeDate', 'donatorName', null, null]],
    ['日期,捐赠人,微信号\n2026-01-05,张三,zs1', ['incomeDate', 'donatorName', null]],
  ])('a heading that may mean something else is not taken (%#)', (file, fields) => {
    expect(findLayout(donation, readSheets(Buffer.from(file)), {}).layout.fields).toEqual(fields);
  });

  test.each([
    ['捐赠台账（万元）\n日期,捐赠人,金额', '', '万元'],
    ['币种,USD\n日期,捐赠人,金额', '', '美元'],
    ['港币账户捐赠明细\n日期,捐赠人,金额', '', '港元'],
    ['日期,捐赠人,金额($)', '', '美元'],
    ['日期,捐赠人,金额（分）', '', '分'],
    ['日期,捐赠人,金额', '注：金额单位为千元', '千元'],
    ['时间(UTC),捐赠人,金额', '', '时区'],
  ])('a unit around the table is named (%#)', async (above, below, unit) => {
    await expect(read(`${above}\n2026-01-05,张三,5\n${below}`)).rejects.toThrow(refusal(unit));
  });

  test('a title that only sounds like a unit is none', async () => {
    const file = `百万元助学计划,填报单位：万家基金会,单位：元\n${HEADER.join()}\n2026-01-05,张三,5`;
    expect(await gifts(file)).toEqual(['2026-01-05 张三 5']);
  });

  test.each([
    [
      ['1.500', '20'],
      [saying('两种读法'), saying(' 20')],
    ],
    [
      ['1.500', '20.25'],
      [saying(' 1.5'), saying(' 20.25')],
    ],
    [
      ['1.500', '20,25'],
      [saying(' 1500'), saying(' 20.25')],
    ],
    [
      ['1,500', '20,25'],
      [saying('两种读法'), saying(' 20.25')],
    ],
    [
      ['1,500', '100 200'],
      [saying(' 1500'), saying('两种读法')],
    ],
    [
      ['100①', '1.5万'],
      [saying('只能是数字'), saying('以“万”为单位')],
    ],
  ])('the amounts %s are read one way, or asked about', async (amounts, expected) => {
    expect(await gifts(`日期;捐赠人;金额\n${amounts.map((one) => `2026-01-05;张三;${one}`).join('\n')}`)).toEqual(
      expected,
    );
  });

  test.each([
    ['2026-01-05 23:30:00', '2026-01-05'],
    ['2026-01-05T23:30:00+08:00', '2026-01-05'],
    ['2026-01-05 16:00:00 UTC', '2026-01-06'],
    ['2026-01-05 11:30 PM GMT-5', '2026-01-06'],
    ['2026-01-05T00:30:00.000+0900', '2026-01-04'],
    ['2026-01-05 20:00 PST', '时区“PST”'],
  ])('%s is %s in Beijing', async (time, day) => {
    expect(await gifts(`${HEADER.join()}\n${time},张三,5`)).toEqual([saying(day)]);
  });
});

describe('what a workbook shows', () => {
  const rowsOf = (...amounts: any[]) => [HEADER, ...amounts.map((amount) => ['2026-01-05', '张三', amount])];

  test.each([
    ['"¥"#,##0.00', ' 15000'],
    ['[$¥-804]#,##0.00;[Red]-#,##0.00', ' 15000'],
    ['_ * #,##0.00_ ;_ * \\-#,##0.00_ ;_ * "-"??_ ;_ @_ ', ' 15000'],
    ['0\\.0,"万"', ' 15000'],
    ['0.00"万元"', '万元'],
    ['[$€-2] #,##0.00', '欧元'],
    ['"HK$"0', '港元'],
    ['#,##0,', '缩小'],
    ['0%', '%'],
  ])('15000 in the format %s gives %s', async (format, expected) => {
    const file = await workbook(rowsOf(15_000), (sheet) => void (sheet.getCell('C2').numFmt = format));
    expect(await gifts(file)).toEqual([saying(expected)]);
  });

  test('struck-out text is left out, and a struck-out cell, a footnote and a hidden row are named', async () => {
    const corrected = { richText: [{ text: '500', font: { strike: true } }, { text: '300' }] };
    const noted = { richText: [{ text: '100' }, { text: '1', font: { vertAlign: 'superscript' } }] };
    const file = await workbook(rowsOf(corrected, 20, noted, 40, 50), (sheet) => {
      sheet.getCell('C3').font = { strike: true };
      sheet.getRow(5).hidden = true;
    });
    const expected = ['2026-01-05 张三 300', saying('划掉'), saying('100¹'), saying('隐藏'), '2026-01-05 张三 50'];
    expect(await gifts(file)).toEqual(expected);

    const cells = ['<s>500</s><b>3</b>00', '<del>20</del>', '100<sup>1</sup>', '40', '50<i hidden>0</i>'];
    const rows = cells.map(
      (cell) => `<tr${cell === '40' ? ' style="display:none"' : ''}><td>2026-01-05<td>张三<td>${cell}`,
    );
    expect(await gifts(`<table><tr><th>${HEADER.join('<th>')}${rows.join('')}</table>`)).toEqual(expected);
  });

  test.each(['xls', 'ods', 'xml'])('so they are in a register saved as %s', async (extension) => {
    const sheets = await readAnyFile(register(`looks.${extension}`));
    expect(sheets.map(({ name, hiddenColumns }) => [name, [...hiddenColumns!]])).toEqual([['台账', [3]]]);
    expect(await gifts(register(`looks.${extension}`))).toEqual([
      '2026-01-05 张三 300',
      saying('划掉'),
      saying('100¹'),
      saying('隐藏'),
      '2026-01-05 张三 50',
      '2026-01-05 王五 60',
    ]);
  });

  test('a date in one of the built-in Chinese formats is a date, however old', async () => {
    const file = await workbook(
      [HEADER, [21_916, '张三', 5]],
      (sheet) => void (sheet.getCell('A2').numFmt = '0.00E+00'),
    );
    for (const id of [27, 31, 36, 50, 57, 58]) {
      const parts = xlsx.CFB.read(file, { type: 'buffer' });
      const styles = xlsx.CFB.find(parts, '/xl/styles.xml');
      styles.content = Buffer.from(String(Buffer.from(styles.content)).replace('numFmtId="11"', `numFmtId="${id}"`));
      const [sheet] = await readAnyFile(Buffer.from(xlsx.CFB.write(parts, { type: 'buffer', fileType: 'zip' })));
      expect(sheet!.rows[1]![0], String(id)).toEqual({ date: '1960-01-01' });
    }
  });

  test('a column that is shown comes before a hidden one', async () => {
    const rows = [
      [...HEADER, '实收金额'],
      ['2026-01-05', '张三', 1, 2],
    ];
    expect(await gifts(await workbook(rows, (sheet) => void (sheet.getColumn(3).hidden = true)))).toEqual([
      '2026-01-05 张三 2',
    ]);
  });
});

describe('limits', () => {
  const row = ['2026-01-05', '张三', 5];

  test('empty padding is ignored, however far it goes', async () => {
    const padded = [HEADER, row].map((cells) => cells.join() + ','.repeat(16_381)).join('\n') + '\n,,'.repeat(250_000);
    const formatted = await workbook([HEADER, row], (sheet) => {
      for (const address of ['XFD2', 'A1048576']) sheet.getCell(address).numFmt = '0.00';
      sheet.getCell('B300000').value = ' ';
    });
    for (const file of [padded, formatted]) {
      expect(await gifts(file)).toEqual(['2026-01-05 张三 5']);
      expect((await readAnyFile(Buffer.from(file)))[0]!.rows.map(({ length }) => length)).toEqual([3, 3]);
    }
  });

  test('data past them is refused, and so is an archive', async () => {
    const filled = (address: string) => workbook([HEADER, row], (sheet) => void (sheet.getCell(address).value = 1));
    await expect(read(`${HEADER.join()}\n${row.join()}${','.repeat(498)}x`)).rejects.toThrow('第 500 列');
    await expect(read(await filled('SG2'))).rejects.toThrow('第 500 列');
    await expect(read(await filled('A300000'))).rejects.toThrow('200,000 行');
    await expect(read(register('wallet.zip'))).rejects.toThrow('压缩包');
  });
});
