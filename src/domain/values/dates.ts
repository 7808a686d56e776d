import dayjs from 'dayjs';
import utc from 'dayjs/plugin/utc.js';
import { foldWidth, type Reading } from './reading';

// oxlint-disable-next-line import/no-named-as-default-member -- Node finds no named exports in dayjs.
dayjs.extend(utc);

// China has one offset and no summer time, so no time-zone database is needed.
const CHINA_OFFSET_MS = 8 * 3_600_000;

/** `YYYY-MM-DD HH:mm:ss` on a clock in China, wherever the code runs. */
export function chinaTime(instant: Date | string): string {
  return new Date(new Date(instant).getTime() + CHINA_OFFSET_MS).toISOString().slice(0, 19).replace('T', ' ');
}

export const chinaDate = (instant: Date | string): string => chinaTime(instant).slice(0, 10);

export function calendarDate(year: number, month: number, day: number): Reading<string> {
  if (year < 1900 || year > 2199) return { error: '的年份应在 1900 到 2199 之间' };
  const date = new Date(Date.UTC(year, month - 1, day));
  const exists = date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return exists ? { value: date.toISOString().slice(0, 10) } : { error: '不是存在的日期' };
}

const TIME = /(?:T|\s+|(?<=日))(?:[上下]午\s*)?\d{1,2}[:时点]\d{1,2}.*$/;
const WEEKDAY = /\s*\(?(?:星期|周)[一二三四五六日天]\)?/;
const YEAR_FIRST = /^(\d{4})\s*[-/.年]\s*(\d{1,2})\s*[-/.月]\s*(\d{1,2})\s*[日号]?\.?$/;
const COMPACT = /^(\d{4})(\d{2})(\d{2})(?:\d{6})?$/;
const YEAR_LAST = /^(\d{1,2})[-/.](\d{1,2})[-/.](\d{4})$/;
const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];

const dateText = (input: string): string => foldWidth(input).replace(WEEKDAY, '').replace(TIME, '').trim();

export type DayOrder = 'dayFirst' | 'monthFirst';

/** The order that a date such as `31/01/2026` proves, if it proves one. */
export function dayOrderOf(input: string): DayOrder | undefined {
  const [, first, second] = YEAR_LAST.exec(dateText(input)) ?? [];
  if (Number(first) > 12) return 'dayFirst';
  return Number(second) > 12 ? 'monthFirst' : undefined;
}

function dateAsWritten(input: string, columnOrder?: DayOrder): Reading<string> {
  const text = dateText(input);
  const yearFirst = YEAR_FIRST.exec(text) ?? COMPACT.exec(text);
  if (yearFirst) return calendarDate(Number(yearFirst[1]), Number(yearFirst[2]), Number(yearFirst[3]));

  const yearLast = YEAR_LAST.exec(text);
  if (yearLast) {
    const [first, second, year] = [Number(yearLast[1]), Number(yearLast[2]), Number(yearLast[3])];
    const order = dayOrderOf(text) ?? columnOrder;
    if (!order && first !== second) return { error: '分不清哪个是月、哪个是日，请写成“年-月-日”，如 2026-01-05' };
    return order === 'dayFirst' ? calendarDate(year, second, first) : calendarDate(year, first, second);
  }

  const named = /^(?:(\d{1,2})[- ]([a-z]{3})[a-z]*|([a-z]{3})[a-z]*\.? (\d{1,2})),?[- ](\d{4})$/i.exec(text);
  const month = MONTHS.indexOf((named?.[2] ?? named?.[3] ?? '').toLowerCase()) + 1;
  if (named && month > 0) return calendarDate(Number(named[5]), month, Number(named[1] ?? named[4]));
  return { error: '不是能识别的日期，请写成“年-月-日”，如 2026-01-05' };
}

const ZONED_TIME =
  /([上下]午)?\s*(\d{1,2}):(\d{2})(?::\d{2}(?:[.,]\d+)?)?\s*([ap]m)?\s*\(?([a-z]{1,5})?\s*(?:([-+])(\d{1,2}):?(\d{2})?)?\)?(?:\s*[([].*[)\]])?$/i;

/** Reads a calendar date. A time with no zone keeps its day, and one with a zone takes its day in Beijing. */
export function readDate(input: string, columnOrder?: DayOrder): Reading<string> {
  const date = dateAsWritten(input, columnOrder);
  const time = TIME.exec(foldWidth(input))?.[0] ?? '';
  const [, noon, hour, minute, meridiem, zone = '', sign, hours = 0, minutes = 0] = ZONED_TIME.exec(time) ?? [];
  if (date.value === undefined || (!sign && /^(cst|bjt|hkt)?$/i.test(zone))) return date;
  if (!sign && !/^(z|utc|gmt)$/i.test(zone)) return { error: `的时区“${zone}”无法识别，请换算成北京时间` };
  const half = (noon ?? meridiem)?.toLowerCase();
  const clock = half ? (Number(hour) % 12) + (half === 'pm' || half === '下午' ? 12 : 0) : Number(hour);
  const offset = (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
  return { value: chinaDate(new Date(Date.parse(date.value) + (clock * 60 + Number(minute) - offset) * 60_000)) };
}

/** ISO 8601 with China's offset: one spelling for each instant, so that two compare as text. */
export const chinaIso = (instant: Date | string): string => `${chinaTime(instant).replace(' ', 'T')}+08:00`;

const CLOCK =
  /(?:T|\s|日)\s*([01]?\d|2[0-3])[:时点]([0-5]\d)(?:分|:([0-5]\d)(?:\.\d+)?)?\s*(Z|[+-](?:0\d|1[0-4]):[0-5]\d)?$/;

/** A date with its time, which is China's unless it has an offset. */
export function readInstant(input: string): Reading<string> {
  const [, hour, minute, second = '00', offset = '+08:00'] = CLOCK.exec(foldWidth(input)) ?? [];
  if (!hour) return { error: '请写明日期和时间，如 2026-01-05 09:30' };
  const date = dateAsWritten(input);
  return date.value === undefined
    ? date
    : { value: chinaIso(`${date.value}T${hour.padStart(2, '0')}:${minute}:${second}${offset}`) };
}

/** `YYYY-MM`, from a month as people write it or from any date in it. */
export function readMonth(input: string): Reading<string> {
  const [, year, month] = /^(\d{4})\s*[-/.年]?\s*(\d{1,2})\s*月?$/.exec(foldWidth(input)) ?? [];
  const { value } = readDate(year ? `${year}-${month}-1` : input);
  return value ? { value: value.slice(0, 7) } : { error: '不是能识别的月份，请写成“年-月”，如 2026-04' };
}

export const monthLabel = (month: string): string => `${month.slice(0, 4)}年${Number(month.slice(5, 7))}月`;

export const dayLabel = (date: string): string => `${monthLabel(date)}${Number(date.slice(8))}日`;

const DAY = 'YYYY-MM-DD';

export const addDays = (date: string, days: number): string => dayjs.utc(date).add(days, 'day').format(DAY);

/** The month's last day where it has no such day. */
export const addMonths = (date: string, months: number): string => dayjs.utc(date).add(months, 'month').format(DAY);

/** Without dayjs, since matching a bank statement asks it of pair after pair of lines. */
export const daysBetween = (from: string, to: string): number => (Date.parse(to) - Date.parse(from)) / 86_400_000;

/** Without dayjs too, since every total of a period asks it. It takes a month, or any date in one. */
export const lastDayOf = (month: string): string =>
  `${month.slice(0, 7)}-${new Date(Date.UTC(Number(month.slice(0, 4)), Number(month.slice(5, 7)), 0)).getUTCDate()}`;

export const monthAfter = (month: string): string => dayjs.utc(month).add(1, 'month').format('YYYY-MM');

/** Every month that the period touches. */
export function monthsOf(start: string, end: string): string[] {
  const months: string[] = [];
  for (let day = start; day <= end; day = `${monthAfter(day)}-01`) months.push(day.slice(0, 7));
  return months;
}
