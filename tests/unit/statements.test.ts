import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readStatement } from '@/server/finance/statements/read';
import { recognise } from '@/server/finance/statements/sameness';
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

const THREE = [50_000, -8000, 30_000];
const three = (header: string, cells: string[], balances = ['1500', '1420', '1720']) =>
  [`日期,${header},余额`, ...cells.map((cell, index) => `2026-01-0${index + 1},${cell},${balances[index]}`)].join('\n');

test.each([
  '收入 支出',
  '收款 付款',
  '贷记 借记',
  '存 取',
  '进 出',
  '汇入 汇出',
  'C D',
  'Credit Debit',
  '+ -',
  '贷(C) 借(D)',
  '1-收入 2-支出',
])('the directions %s are read with no balance to go by', (words) => {
  const [into, out] = words.split(' ');
  expect(moneyIn(three('方向,金额', [`${into},500`, `${out},80`, `${into},300`], ['', '', '']))).toEqual(THREE);
});

test.each([
  ['a cash book, where 借 is in', '借贷,金额', ['借,500', '贷,80', '借,300']],
  ["a cash book's two columns", '借方,贷方', ['500,', ',80', '300,']],
  ['a minus for money in', '金额', ['-500', '80', '-300']],
  ['codes', '借贷标志,金额', ['1,500', '0,80', '1,300']],
  ['marks after the amounts', '金额', ['500.00 CR', '80.00 DR', '300.00CR']],
  ['directions under another heading', '业务,金额', ['跨行转入,500', '网银转出,80', '跨行转入,300']],
  ['a direction and a sign together', '收支,金额', ['收入,+500', '支出,-80', '收入,+300']],
])('%s reads the right way round, newest first too', (_name, header, cells) => {
  const [head, ...rows] = three(header, cells).split('\n');
  for (const order of [rows, rows.toReversed()]) {
    expect(read([head, ...order].join('\n')).problems).toEqual([]);
    expect(moneyIn([head, ...order].join('\n'))).toEqual(THREE);
  }
});

test('bare amounts take their direction from the balance, and the first from a balance that is known', () => {
  const file = three('金额', ['500', '80', '300']);
  expect(read(file).problems).toEqual([{ rowNo: 2, message: expect.stringContaining('分不清是收入还是支出') }]);
  expect(moneyIn(file, { balances: new Set([100_000]) })).toEqual(THREE);
  expect(moneyIn(file.replace('\n', '\n期初余额,,2000\n'))).toEqual([-50_000, -8000, 30_000]);
});

test('a row that the balance contradicts is named, and a payment among bare amounts is not income', () => {
  expect(read(three('收支,金额', ['收入,500', '收入,80', '收入,300'])).problems).toEqual([
    { rowNo: 3, message: '收支方向与余额不符：写的是收入，余额却减少了 ¥80.00' },
  ]);
  expect(read('日期,类型,金额\n2026-01-01,捐款,5\n2026-01-02,转出,2').problems).toMatchObject([{ rowNo: 2 }]);
  expect(read('日期,金额,摘要\n2026-01-01,5,捐款\n2026-01-02,2,账户手续费').problems).toHaveLength(2);
  expect(moneyIn('日期,金额,摘要\n2026-01-01,5,捐一日工资\n2026-01-02,2,')).toEqual([500, 200]);
});

test('equal gifts listed newest first within each day are all income', () => {
  const file = '日期,金额,余额\n2026-01-01,5,110\n2026-01-01,5,105\n2026-01-02,5,120\n2026-01-02,5,115';
  expect(read(file)).toMatchObject({ warnings: [], problems: [], totals: { In: 2000, Out: 0 } });
  expect(moneyIn('日期,金额,余额\n2026-01-01,5,115\n2026-01-01,5,110\n2026-01-01,5,105')).toEqual([500, 500, 500]);
});

const linesOf = (rows: string): any[] =>
  read(['日期,收入,余额,流水号,对方户名', ...rows.split(';').map((row) => `2026-04-0${row}`)].join('\n')).lines;

test.each([
  ['another serial', '1,5,,S1,', '1,5,,S2,', 0],
  ['another balance', '1,5,105,,', '1,5,110,,', 0],
  ['another minute', '1 09:00,5,,,', '1 10:00,5,,,', 0],
  ['another name', '1,5,,,甲', '1,5,,,乙', 0],
  ['a masked name', '1,5,,,张三', '1,5,,,*三', 1],
  ['another series of serials, with the same balance', '1,5,105,S1,', '1,5,105,20260401S1,', 1],
  ['the day of booking, with the same serial and balance', '1,5,105,S1,', '2,5,105,S1,', 1],
  ['three bare rows for two', '1,5,,,甲;1,5,,,乙', '1,5,,,;1,5,,,;1,5,,,', 2],
  ['a bare row beside a named one', '1,5,,,甲;1,5,,,乙', '1,5,,,;1,5,,,甲', 2],
])('lines that are known again under %s', (_name, stored, given, count) => {
  expect(recognise(linesOf(given), linesOf(stored)).size).toBe(count);
});

test.each([
  '到帐日期,进账金额,出账金额,当前余额,交易对手名称,交易参考号',
  '业务日期,贷记发生额,借记发生额,账面余额,对方账户户名,核心流水号',
  '交易日期,发生额,,余额,对方,流水号\n,收入,支出,,户名,',
])('the headings %j are known by their words', (header) => {
  expect(read([header, '2026-01-01,5,0,105,`甲,S1', '2026-01-02,0,2,103,乙,S2'].join('\n')).lines).toMatchObject([
    { money: 500, balance: 10_500, counterparty: '甲', serialNo: 'S1' },
    { money: -200 },
  ]);
});

test('a status, a currency or a column of payments is never passed over', () => {
  expect(moneyIn('日期,收入,处理结果\n2026-01-01,5,成功\n2026-01-02,7,失败')).toEqual([500]);
  const causes = (file: string) =>
    read(file)
      .problems.map(({ message }) => message)
      .join();
  expect(causes('日期,收入,币别\n2026-01-01,5,港币')).toContain('港币');
  expect(causes('日期,收入,花掉\n2026-01-01,5,0\n2026-01-02,0,2')).toContain('哪一列是支出金额');
  expect(causes('日期,收入,摘要\n2026-01-01,1,020.00,')).toContain('多出了几列');
});
