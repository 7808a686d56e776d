import { FOREIGN_CURRENCY, otherUnitIn } from '@/domain/values/units';
import { textOf, type Cell, type Sheet } from './cells';
import { squeeze } from './headings';

const MULTIPLE = '[十百千万萬亿]+(?:元|(?!\\p{L}))';
const UNIT = `(?:人民币|rmb|cny)?[(/]?((?:${MULTIPLE}|[十百千万亿]*(?:${FOREIGN_CURRENCY})|分(?!\\p{L})))`;
/** `单位：万元`, `币种为美元`, `以万元计`, `台账（万元）` or a cell that says `万元`; but not `百万元助学计划`. */
const STATED = new RegExp(
  `(?:单位|币种|币别|货币|金额|currency|units?|amountsin|以)[均为是|]*${UNIT}|[(|]${UNIT}[)|]`,
  'u',
);
const NAMED_CURRENCY = /美元|美金|港[元币]|欧元|日元|英镑|(?<!本)外币/;
const FOOT_ROWS = 20;

const lineOf = (cells: Cell[]): string =>
  `|${cells
    .map((cell) => squeeze(textOf(cell).slice(0, 200)))
    .filter(Boolean)
    .join('|')}|`;

/** The unit other than yuan that a table's money is in, by its headings, its title, its sheet's name or a note under it. */
export function otherUnitOf(sheet: Sheet, headerIndex: number, moneyHeaders: string[]): string | undefined {
  const titles = [[sheet.name], ...sheet.rows.slice(0, headerIndex)].map(lineOf);
  const notes = sheet.rows
    .slice(Math.max(headerIndex + 1, sheet.rows.length - FOOT_ROWS))
    .filter((row) => row.filter((cell) => textOf(cell)).length < 3)
    .map(lineOf);
  const stated = [...titles, ...notes].map((line) => STATED.exec(line)?.slice(1).find(Boolean));
  const named = titles.map((line) => NAMED_CURRENCY.exec(line)?.[0]);
  return [...moneyHeaders, ...stated, ...named].map((text) => text && otherUnitIn(text)).find(Boolean);
}
