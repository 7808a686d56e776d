import { expect, test } from 'vitest';
import { haveOtherNames, pairUp, suggestions } from '@/server/finance/statements/pairing';

/** `day amount name serial`, in March. Its id is its place in the list. */
const side = (rows: string[]) =>
  rows.map((row, index) => {
    const [day, money, counterparty = '', serialNo = null] = row.split(' ');
    return { id: String(index), date: `2026-03-${day}`, money: Number(money), counterparty, serialNo };
  });

test.each([
  ['a serial wins over name and date', ['01 5 甲 S1'], ['01 5 甲', '20 5 乙 S1'], ['0-1']],
  ['a serial with another amount is no match', ['01 5 甲 S1'], ['01 6 甲 S1'], []],
  ['different serials are different payments', ['01 5 甲 S1'], ['01 5 甲 S2'], []],
  ['names tell equal gifts of one day apart', ['01 5 甲', '01 5 乙'], ['01 5 乙', '01 5 甲'], ['0-1', '1-0']],
  ["one person's equal gifts pair off", ['01 5 甲', '01 5 甲', '01 5 甲'], ['01 5 甲', '01 5 甲'], ['0-0', '1-1']],
  ['another name is left to a person', ['01 5 甲'], ['01 5 乙'], []],
  ["a payment service's name says nothing", ['01 5 财付通支付科技'], ['01 5 乙'], ['0-0']],
  ['three days may pass', ['04 -5 甲公司'], ['01 -5 甲'], ['0-0']],
  ['four may not', ['05 -5 甲'], ['01 -5 甲'], []],
  ['one record that two lines could be', ['02 5', '03 5'], ['01 5 甲'], []],
  ['one line that two records could be', ['01 5'], ['01 5 甲', '01 5 乙'], []],
  ['money in never answers money out', ['01 5 甲'], ['01 -5 甲'], []],
])('%s', (_name, lines, records, pairs) => {
  expect(pairUp(side(lines), side(records)).map(({ lineId, sourceId }) => `${lineId}-${sourceId}`)).toEqual(pairs);
});

test('a pair that a person refused is passed over for the next', () => {
  const pairs = pairUp(side(['01 5 甲 S1']), side(['01 5 甲 S1', '01 5 甲']), (_line, record) => record === '0');
  expect(pairs).toMatchObject([{ lineId: '0', sourceId: '1' }]);
});

test('a record is suggested for one line only, and first for the one of its own name', () => {
  const [lines, records] = [side(['09 5 乙', '14 5 甲', '14 5 丙']), side(['10 5 甲', '10 5 丁'])];
  const found = suggestions(lines, records);
  expect(lines.map(({ id }) => found.get(id)?.counterparty)).toEqual(['丁', '甲', undefined]);
  const others = side(['01 5 乙', '01 5 甲公司', '01 5 财付通', '01 5']);
  expect(others.map((line) => haveOtherNames(line, records[0]!))).toEqual([true, false, false, false]);
});
