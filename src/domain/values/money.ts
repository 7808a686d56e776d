import { foldWidth, type Reading } from './reading';
import { otherUnitIn } from './units';

// Money is whole fen everywhere but on the wire and on screen, where it is yuan.
export const FEN_LIMIT = 1e14;
const NOT_A_NUMBER = '只能是数字和小数点';
const THIRD_DECIMAL = '最多两位小数';
const TOO_LARGE = '超出范围，须小于一万亿元';

export const toYuan = (fen: number): number => fen / 100;

function checked(fen: number): Reading<number> {
  return Math.abs(fen) < FEN_LIMIT ? { value: fen === 0 ? 0 : fen } : { error: TOO_LARGE };
}

function fenOfNumber(yuan: number): Reading<number> {
  if (!Number.isFinite(yuan)) return { error: NOT_A_NUMBER };
  const fen = Math.round(yuan * 100);
  // Spreadsheet arithmetic leaves noise such as 0.30000000000000004.
  return Math.abs(yuan - fen / 100) <= 1e-6 ? checked(fen) : { error: THIRD_DECIMAL };
}

/** Reads an amount in yuan, as a number or as people write it (`¥1,020.00`, `12。5`, `(75.63)`), into fen. */
export function readMoney(input: string | number): Reading<number> {
  if (typeof input === 'number') return fenOfNumber(input);
  const text = foldWidth(input)
    .replaceAll('。', '.')
    .replace(/[−–—]/g, '-')
    .replace(/人民币|RMB|CNY|CN¥|¥|元整?/gi, '')
    .trim()
    .replace(/^\((.*)\)$|^([^-]+)-$/, '-$1$2')
    .replace(/^([-+])\s+/, '$1')
    .trim();
  if (/^[-+]?\d(\.\d+)?e[-+]?\d+$/i.test(text)) return { error: '是科学计数法，可能已丢失位数，请写出完整的数字' };
  const match = /^([-+]?)(\d*|[1-9]\d{0,2}(?:[, '’]\d{3})+)(?:\.(\d*))?$/.exec(text);
  if (!match || !/\d/.test(text)) {
    const unit = /\d/.test(text) && otherUnitIn(input);
    return { error: unit ? `以“${unit}”为单位，请换算成人民币元` : NOT_A_NUMBER };
  }
  const [, sign, whole = '', decimals = ''] = match;
  const digits = whole.replace(/\D/g, '') || '0';
  if (/[1-9]/.test(decimals.slice(2))) {
    // Some programs write a number cell's binary noise out in full.
    return decimals.length > 9 ? fenOfNumber(Number(`${sign}${digits}.${decimals}`)) : { error: THIRD_DECIMAL };
  }
  return checked(Number(`${sign}${digits}${decimals.padEnd(2, '0').slice(0, 2)}`));
}

const grouped = new Intl.NumberFormat('zh-CN', { minimumFractionDigits: 2, maximumFractionDigits: 2 });

export function formatYuan(yuan: number): string {
  return `${yuan < 0 ? '-' : ''}¥${grouped.format(Math.abs(yuan))}`;
}

const CAPITAL_DIGITS = '零壹贰叁肆伍陆柒捌玖';
const PLACES = ['', '拾', '佰', '仟'];
const GROUPS = ['', '万', '亿'];

function capitalWhole(yuan: number): string {
  const digits = String(yuan);
  let text = '';
  let owesZero = false;
  for (let index = 0; index < digits.length; index++) {
    const place = digits.length - 1 - index;
    const digit = Number(digits[index]);
    if (digit > 0) text += `${owesZero ? '零' : ''}${CAPITAL_DIGITS[digit]}${PLACES[place % 4]}`;
    owesZero = digit === 0;
    if (place % 4 === 0 && Math.floor(yuan / 10 ** place) % 10_000 > 0) {
      text += GROUPS[place / 4];
      owesZero = false;
    }
  }
  return text;
}

/** The 大写 form that vouchers carry. */
export function capitalAmount(fen: number): string {
  if (fen < 0) return `负${capitalAmount(-fen)}`;
  const [yuan, jiao, rest] = [Math.floor(fen / 100), Math.floor(fen / 10) % 10, fen % 10];
  if (jiao === 0 && rest === 0) return `${capitalWhole(yuan) || '零'}元整`;
  const zero = yuan > 0 && (jiao === 0 || yuan % 10 === 0) ? '零' : '';
  return [
    yuan > 0 ? `${capitalWhole(yuan)}元` : '',
    zero,
    jiao > 0 ? `${CAPITAL_DIGITS[jiao]}角` : '',
    rest > 0 ? `${CAPITAL_DIGITS[rest]}分` : '',
  ].join('');
}

export const formatFen = (fen: number): string => formatYuan(toYuan(fen));

export const sumOf = (lines: readonly { money: number | null }[] | null | undefined): number =>
  (lines ?? []).reduce((sum, { money }) => sum + (money ?? 0), 0);

/** A share as a percentage. One with a zero denominator is null, and shows as a dash. */
export const formatRatio = (ratio: number | null, decimals = 2): string =>
  ratio === null ? '—' : `${(ratio * 100).toFixed(decimals)}%`;

/** Adds in fen, so that the sum is exact. */
export const sumOfYuan = (amounts: number[]): number =>
  toYuan(amounts.reduce((fen, yuan) => fen + Math.round(yuan * 100), 0));
