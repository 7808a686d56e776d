import { foldWidth } from '../values/reading';

// Voucher numbers and records' codes, as people copy them from a list, a spreadsheet or a letter.

export type Pasted = { text: string } & (
  | { kind: 'Code'; code: string }
  | { kind: 'Voucher'; year?: number; month?: number; no: number }
  | { kind: 'Unread'; problem: string }
);

const YEAR = String.raw`(?<year>(?:19|20|21)\d\d)`;
const MONTH = String.raw`(?<month>1[0-2]|0?[1-9])`;
const GAP = String.raw`[\s\-/._:]`;
const NO = String.raw`(?<no>\d{1,6})(?!\d)\s*[号#]?`;
const MARK = String.raw`(?:记账凭证|凭证号?|记字?|第|#|no\.)[\s\-:第]*`;
const DAY = String.raw`(?:[\-/.]\d{1,2}|\s*\d{1,2}\s*日)`;
const PERIOD = String.raw`(?:${YEAR}\s*[年\-/.]\s*)?第?${MONTH}\s*(?:月份?|期)`;

/** The most explicit first. */
const SPELLINGS = [
  String.raw`(?<prefix>[a-z]{2,4})${GAP}*${YEAR}${GAP}*(?<serial>\d{1,9})(?:-\d{4})?(?!\d)`,
  String.raw`(?:${YEAR}\s*[年\-/.]\s*)?${MONTH}\s*(?:月份?|期)?${DAY}?${GAP}*${MARK}${NO}`,
  String.raw`${YEAR}(?<month>1[0-2]|0[1-9])(?:\d\d)?${GAP}*${MARK}${NO}`,
  String.raw`${PERIOD}${GAP}*(?:${MARK})?${NO}(?!\s*日)`,
  String.raw`(?:${MARK})?${YEAR}[\-/.]?${MONTH}${GAP}+${NO}`,
  String.raw`${MARK}${NO}\s*\(\s*${PERIOD}\s*\)`,
  String.raw`${MARK}${NO}\s+${YEAR}[\-/.]${MONTH}${DAY}?(?!\d)(?!\s*${MARK})`,
  String.raw`${MONTH}[\-/]${NO}`,
  String.raw`(?:${MARK})?${NO}`,
].map((spelling) => new RegExp(`^${spelling}`, 'i'));

const HEADING = /^(序号|编号|日期|月份|单据(编?号)?|(记账)?凭证(字?号|编号)?)[:\s]*/;
const ITEM_MARK = /^(\(\d{1,3}\)|[①-⑳•*]|\d{1,3}[.、)](?=\s*([a-z记]|\d{4}|\d+\s*月)|\s))\s*/i;
const WHOLE_DATE = /^\d{4}[-/.](\d\d[-/.]([0-2]\d|3[01])|\d\/\d\d?)$/;
const DATE_CELL = /^(\d{4} ?[年\-/] ?\d[\d \-/月日]*|\d{4}\.\d+\.\d+|\d{1,2} ?月份?)$/;
const MONTH_HEADING = new RegExp(`^${PERIOD}:?$`);
/** A title, a heading or a greeting: it has no number but a year, a count or its own. */
const PROSE = /^(?!.*记[ -]?[一二三四五六七八九十])(\D|(19|20|21)\d\d ?年度?(?! ?\d)|\d+ ?[张笔个份]|^附[件表] ?\d)*$/;
const ADVICE = '请写成“3月 记-5”或“ZC-2026-000012”这样，一个一个列出';

function readingOf(text: string, groups: Record<string, string | undefined>): Pasted {
  const { prefix, year, month, serial, no } = groups;
  if (prefix && serial)
    return { text, kind: 'Code', code: `${prefix.toUpperCase()}-${year}-${String(Number(serial)).padStart(6, '0')}` };
  if (WHOLE_DATE.test(text)) return { text, kind: 'Unread', problem: `“${text}”像是日期。${ADVICE}` };
  if (/^\d{1,2} [记凭]/.test(text))
    return { text, kind: 'Unread', problem: `“${text}”开头的数字可能是月份，也可能是序号。${ADVICE}` };
  return { text, kind: 'Voucher', year: Number(year) || undefined, month: Number(month) || undefined, no: Number(no) };
}

/** All of it is read or none, so that the two ends of a range never pass for the range. */
function readPiece(piece: string): Pasted[] {
  const found: Pasted[] = [];
  for (let rest = piece; rest !== '';) {
    const left = rest;
    const match = SPELLINGS.map((spelling) => spelling.exec(left)).find(Boolean);
    if (!match) return [{ text: piece, kind: 'Unread', problem: `看不懂“${piece.slice(0, 40)}”。${ADVICE}` }];
    found.push(readingOf(match[0].trim(), match.groups ?? {}));
    rest = rest.slice(match[0].length).replace(/^\s*[和及]?\s*/, '');
  }
  return found;
}

const isRead = (cell: string): boolean => readPiece(cell).every(({ kind }) => kind !== 'Unread');
const isWhole = (cell: string): boolean => /^\d+$/.test(cell);

/** A spreadsheet's row has words and amounts too. A voucher's number is read with the cell that dates it, or else a record's code is. */
function numbersInRow(given: string[]): string {
  // Accounting software keeps 凭证字 and 凭证号 in two columns.
  const cells = given.map((cell, at) =>
    /^记字?$/.test(cell) ? `记-${given[at + 1]}` : cell.replace(/ \d+:[\d:]+$/, ''),
  );
  const dated = cells.find((cell) => DATE_CELL.test(cell));
  const numbered = cells.filter((cell) => cell.includes('记') && /\d/.test(cell) && isRead(cell));
  if (numbered.length > 0)
    return numbered.map((cell) => (dated && /^[记凭]/.test(cell) ? `${dated} ${cell}` : cell)).join(',');
  const codes = cells.filter((cell) => SPELLINGS[0]?.test(cell));
  if (codes.length > 0) return codes.join(',');
  if (dated && cells.length === 2 && cells[0] === dated && isWhole(cells[1] ?? '')) return `${dated} 记-${cells[1]}`;
  // Of bare numbers side by side, any may be a month, a place in the list or an amount. The bars keep them unread.
  return cells.join(cells.some(isWhole) ? '¦' : ',');
}

type Period = { year?: number; month?: number };

function readLine(line: string, heading: Period): Pasted[] {
  const cells = line.split('\t').flatMap((cell) => cell.replace(/["'“”‘’`]/g, '').trim() || []);
  const pieces = (cells.length > 1 ? numbersInRow(cells) : cells.join('')).replace(ITEM_MARK, '').split(/[,;、。|]/);
  let period = heading;
  return pieces
    .flatMap((piece) => readPiece(piece.trim().replace(HEADING, '')))
    .map((one) => {
      if (one.kind !== 'Voucher') return one;
      // In “3月 记-5、记-6” the month holds for both.
      if (one.month) period = { year: one.year ?? period.year, month: one.month };
      return Object.assign(one, period);
    });
}

export function readPasted(text: string): Pasted[] {
  let heading: Period = {};
  return text.split(/[\r\n]+/).flatMap((given) => {
    const line = foldWidth(given)
      .replace(/[‐-―−-]+/g, '-')
      .replace(/[^\S\t]+/g, ' ');
    const named = MONTH_HEADING.exec(line)?.groups;
    if (named) heading = { year: Number(named.year) || undefined, month: Number(named.month) };
    return named || PROSE.test(line) ? [] : readLine(line, heading);
  });
}
