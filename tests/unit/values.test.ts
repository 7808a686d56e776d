import { assert, date, integer, property } from 'fast-check';
import { expect, test } from 'vitest';
import { fieldFor } from '@/domain/forms/question';
import { readField } from '@/domain/records/read-field';
import { chinaDate, lastDayOf, readDate, readInstant } from '@/domain/values/dates';
import { capitalAmount, formatYuan, readMoney, toYuan } from '@/domain/values/money';

const SEEDED = { seed: 2026, numRuns: 500 };

test.each([
  ['12。5', 1250],
  ['１２３．４５', 12_345],
  ['1,200.50', 120_050],
  ['¥1,020.00', 102_000],
  ['￥8', 800],
  ['1020元', 102_000],
  ['(75.63)', -7563],
  [0.1 + 0.2, 30],
])('the amount %s is %i fen', (typed, fen) => {
  expect(readMoney(typed)).toEqual({ value: fen });
});

test.each(['10.005', '1,20', '1e3', '1.2.3', '一百', '1万', '1000000000000', '-'])(
  'the amount %s is refused',
  (typed) => {
    expect(readMoney(typed).error).toMatch(/\p{Script=Han}/u);
  },
);

test('any amount survives the wire and the screen', () => {
  const amounts = integer({ min: -(1e14 - 1), max: 1e14 - 1 });
  assert(
    property(amounts, (fen) => {
      expect([readMoney(toYuan(fen)).value, readMoney(formatYuan(toYuan(fen))).value]).toEqual([fen, fen]);
    }),
    SEEDED,
  );
});

test.each([
  [0, '零元整'],
  [5, '伍分'],
  [140_950, '壹仟肆佰零玖元伍角'],
  [600_714, '陆仟零柒元壹角肆分'],
  [1_640_902, '壹万陆仟肆佰零玖元零贰分'],
  [10_000_000_100, '壹亿零壹元整'],
  [-7563, '负柒拾伍元陆角叁分'],
])('%i fen is written %s', (fen, capitals) => {
  expect(capitalAmount(fen)).toBe(capitals);
});

test('any date is read in each usual spelling', () => {
  const days = date({ min: new Date('1900-01-01'), max: new Date('2199-12-31'), noInvalidDate: true });
  assert(
    property(days, (day) => {
      const iso = day.toISOString().slice(0, 10);
      const [y, m, d] = iso.split('-').map(Number);
      const spellings = [
        iso,
        `${y}/${m}/${d}`,
        `${y}.${m}.${d}`,
        iso.replaceAll('-', ''),
        `${y}年${m}月${d}日`,
        `${iso} 23:59:59`,
      ];
      expect(spellings.map((text) => readDate(text).value)).toEqual(spellings.map(() => iso));
    }),
    SEEDED,
  );
});

test('a date that does not exist, or could be two, is refused', () => {
  expect(readDate('2026-02-30').error).toBe('不是存在的日期');
  expect(readDate('03/04/2026').error).toMatch('分不清');
});

test.each([
  '2026/1/5 9:30',
  '2026年1月5日 9点30分',
  '２０２６-01-05 09：30',
  '2026-01-05T01:30:00Z',
  '2026-01-05T09:30:00+08:00',
])('%s is half past nine in China', (typed) => {
  expect(readInstant(typed)).toEqual({ value: '2026-01-05T09:30:00+08:00' });
});

test.each(['2026-01-05', '2026-01-05 25:00', '2026-02-30 09:00'])('%s is no instant', (typed) => {
  expect(readInstant(typed).error).toBeDefined();
});

test('the day changes at midnight in China', () => {
  expect(['2026-12-31T15:59:59Z', '2026-12-31T16:00:00Z'].map(chinaDate)).toEqual(['2026-12-31', '2027-01-01']);
});

test.each([
  ['全职员工人数', true],
  ['受益人次（含家长）', true],
  ['志愿者（人）', true],
  ['较去年增减人数', false],
  ['比上月增加人数', false],
  ['新增人数', true],
  ['最低气温', false],
])("a form's question %s refuses a negative number: %s", (label, isCount) => {
  expect(readField(fieldFor({ type: 'Number', label }), -3)).toEqual(
    isCount ? { error: `${label}不能小于 0` } : { value: -3 },
  );
});

test.each([
  ['2026-01', '2026-01-31'],
  ['2026-04-30', '2026-04-30'],
  ['2026-12-01', '2026-12-31'],
  ['2028-02', '2028-02-29'],
  ['2100-02-10', '2100-02-28'],
])('the month of %s ends on %s', (month, last) => expect(lastDayOf(month)).toBe(last));
