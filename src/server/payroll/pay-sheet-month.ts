import type { paySheet } from '@/domain/payroll/pay-sheet';
import { monthLabel, readMonth } from '@/domain/values/dates';
import { textOf } from '@/server/platform/sheets/cells';
import { squeeze } from '@/server/platform/sheets/headings';
import type { Problem, Table } from '@/server/platform/sheets/table';

// A sheet of another month would overwrite this month's pay.

interface Named {
  year?: string;
  no: number;
}

const NUMERALS = ['一', '二', '三', '四', '五', '六', '七', '八', '九', '十', '十一', '十二'];
/** A month with a day after it is the day of paying or of printing. */
const MONTH = /(20\d\d)[年.-](\d\d?)(?:月(?!\d)|(?![\d.月-]))|(?<!\d)(1[0-2]|0?[1-9])月(?!\d)/g;

function monthsIn(text: string): Named[] {
  const inDigits = squeeze(text).replace(/(十[一二]?|[一二三四五六七八九])(?=月)/g, (word) =>
    String(NUMERALS.indexOf(word) + 1),
  );
  const named = Array.from(inDigits.matchAll(MONTH), ([, year, dated, bare]) => ({ year, no: Number(dated ?? bare) }));
  return named.some(({ year }) => year) ? named.filter(({ year }) => year) : named;
}

/** As a number, October's 2026.10 has become 2026.1, so that spelling names no month. */
function monthsInCell(text: string): Named[] {
  if (/^\d{4}\.1$/.test(text)) return [];
  return monthsIn(readMonth(text).value ?? text.replace(/^\d\d?$/, '$&月'));
}

export function monthProblems(
  { layout: { sheet, headerIndex }, rows }: Table<typeof paySheet>,
  month: string,
): Problem[] {
  const isChosen = ({ year, no }: Named): boolean => month.startsWith(year ?? '') && Number(month.slice(5)) === no;
  function problemsOf(rowNo: number, place: string, named: Named[]): Problem[] {
    if (!named[0] || named.some(isChosen)) return [];
    const written = `${named[0].year ? `${named[0].year}年` : ''}${named[0].no}月`;
    return [
      { rowNo, message: `${place}写的是${written}，所选的月份却是${monthLabel(month)}。请改选月份，或改正${place}` },
    ];
  }
  const title = [sheet.name, ...sheet.rows.slice(0, headerIndex).flat().map(textOf)].join('|');
  return [
    ...problemsOf(1, '标题或工作表的名称', monthsIn(title)),
    ...rows.flatMap(({ rowNo, values }) => problemsOf(rowNo, '月份一列', monthsInCell(values.month ?? ''))),
  ];
}
