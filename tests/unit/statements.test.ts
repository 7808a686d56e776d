import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readStatement } from '@/server/finance/statements/read';
import { readSheets } from '@/server/platform/sheets/workbook';
import { fixture, fixturePath } from '../support/samples';

const read = (content: Buffer | string, options = {}) => readStatement(readSheets(Buffer.from(content)), options);
const sample = (name: string) => read(fixture(`statements/${name}`));
const moneyIn = (content: Buffer | string, options = {}) => read(content, options).lines.map(({ money }) => money);

const BANKS = readdirSync(fixturePath('statements')).filter((name) => !/^(wechat|alipay)/.test(name));

test.each(BANKS)('%s reads as two gifts and a payment, oldest first', (name) => {
  expect(sample(name)).toMatchObject({
    problems: [],
    warnings: [],
    lines: [
      { date: '2026-04-10', money: 120_000, balance: 620_000, counterparty: '张三', summary: '捐款' },
      { date: '2026-04-11', money: 8850, balance: 628_850, counterparty: '李四' },
      { date: '2026-04-12', money: -30_000, balance: 598_850, counterparty: '示例文具店' },
    ],
  });
});

test.each([
  ['wechat-personal.csv', [120_000, 8850, -30_000, -50_000], { Out: 30_000, Neutral: 50_000 }],
  ['wechat-personal.xlsx', [120_000, 8850, -30_000, -50_000], { Out: 30_000, Neutral: 50_000 }],
  ['wechat-merchant.csv', [120_000, 8850, -773, -30_000, 180], { Out: 30_000, Neutral: 0 }],
  ['alipay-merchant.csv', [120_000, 8848, 2, -30_000], { Out: 30_000, Neutral: 0 }],
])('%s reads with its withdrawals, refunds and fees', (name, money, totals) => {
  const statement = sample(name);
  expect(statement).toMatchObject({ problems: [], warnings: [], totals: { In: 128_850, ...totals } });
  expect(statement.lines.map((line) => line.money)).toEqual(money);
});

test('a closed trade moved no money, unless a refund answers it', () => {
  const { lines, totals, warnings } = sample('alipay-personal.csv');
  expect(totals).toEqual({ In: 128_850, Out: 44_000, Neutral: 10_000 });
  expect(lines.map(({ money }) => money)).toEqual([120_000, 8850, -30_000, -10_000, 10_000]);
  expect(warnings).toEqual([expect.stringContaining('第 28 行已关闭')]);
});

test('long serial numbers keep every digit, and the account above the table is noticed', () => {
  expect(sample('wechat-merchant.csv').lines[0]?.serialNo).toBe('4200000000202604100000000001');
  expect(sample('icbc-personal.csv').accountEnding).toBe('0001');
});

test.each(['wechat-personal.csv', 'wechat-merchant.csv', 'icbc-personal.csv'])(
  '%s without one row is read, and shown to disagree with its printed total',
  (name) => {
    const rows = String(fixture(`statements/${name}`)).split('\n');
    const { warnings } = read(rows.filter((row) => !/^`?2026.*88\.50/.test(row) || row.includes('捐款')).join('\n'));
    expect(warnings[0]).toContain('收入合计是 ¥1,288.50，各行相加却是 ¥1,200.00');
  },
);

test('a break in the running balance is shown with its row and size', () => {
  const { warnings } = read('日期,收入,支出,余额\n2026-01-01,100,,100\n2026-01-02,,10,44\n2026-01-03,,4,40');
  expect(warnings).toEqual([expect.stringMatching(/第 3 行.*少 ¥46.00/)]);
});

test("the balance tells the order of one day's rows", () => {
  expect(moneyIn('日期,收入,支出,余额\n2026-01-01,,10,90\n2026-01-01,100,,100')).toEqual([10_000, -1000]);
});

test('借 is out and 贷 is in, and a minus among plain figures is a reversal', () => {
  expect(moneyIn('日期,借贷标志,发生额\n2026-01-01,贷,5\n2026-01-02,借,2')).toEqual([500, -200]);
  expect(moneyIn('日期,借方,贷方\n2026-01-01,5,\n2026-01-02,-5,\n2026-01-03,1,')).toEqual([-500, 500, -100]);
});

test('rows that cannot be read are named, and other units and currencies are not read as yuan', () => {
  const rows = ['2026-02-30,1,CNY', '2026-01-01,1.234,CNY', ',5,CNY', '2026-01-01,5,美元', '2026-01-01,1,020.00,CNY'];
  expect(read(['日期,金额,币种', ...rows].join('\n')).problems.map(({ message }) => message)).toEqual(
    ['不是存在的日期', '最多两位小数', '没有日期', '美元', '多出了几列'].map((cause) => expect.stringContaining(cause)),
  );
  expect(() => read('日期,金额（万元）\n2026-01-01,5')).toThrow('请求参数未能通过验证');
});

test('unknown headings are mapped once, and the choices read the next file in any column order', () => {
  const file = '哪天,进,出\n2026-01-01,5,\n2026-01-02,,2';
  expect(read(file).missing).toEqual(['date', 'amount']);
  const { choices, lines } = read(file, { mapping: ['0:date', '1:income', '2:outgo'] });
  expect(lines.map(({ money }) => money)).toEqual([500, -200]);
  expect(moneyIn('某银行\n出,进,哪天\n3,,2026-02-01', { remembered: choices })).toEqual([-300]);
});
