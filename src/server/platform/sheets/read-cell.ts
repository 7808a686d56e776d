import type { Field } from '@/domain/records/fields';
import { readField } from '@/domain/records/read-field';
import { htmlOfText } from '@/domain/rich-text/stored';
import { dayOrderOf, readDate } from '@/domain/values/dates';
import { foldWidth, type Reading } from '@/domain/values/reading';
import { isMasked } from '@/domain/values/text';
import { dateOfSerial, textOf, type Cell } from './cells';

export type CellReader = (cell: Cell | undefined) => Reading<unknown>;

export const LOST_DIGITS =
  '的位数太多，已被表格软件当成数字而丢失了末尾几位。请把这一列设为“文本”格式，再重新填写完整的号码';
/** What people and databases put in a cell to say that it is empty. */
export const PLACEHOLDER = /^([-—–/]+|无|n\/?a|null|nan|none|\\n)$/i;
const DECIMAL_COMMA = /^\D*\d+(?:[. '’]\d{3})*,\d{1,2}\D*$/;
const DECIMAL_POINT = /\.\d{1,2}\D*$|(\d{4}|,\d{3}|^\D*0)\.\d+\D*$/;
const ONE_MARK = /^\D*[1-9]\d{0,2}([., ])(?:\d\d0|(?<= )\d{3})\D*$/;
/** An identifier that was saved as a number: `6,222,001`, `6.222.000.001` or `6222001.0`. */
const FORMATTED_NUMBER = /^(\d{1,3}(,\d{3})+(\.0+)?|\d+\.0+|\d{1,3}(\.\d{3}){3,})$/;
// Day numbers from 1982 to 2064: a date cell that has lost its format.
const DAY_NUMBER = /^[3-5]\d{4}(\.\d+)?$/;

function dateReader(field: Field, texts: string[], is1904: boolean): (text: string) => Reading<unknown> {
  // One 31/01/2026 settles the order for its whole column, unless another row contradicts it.
  const orders = new Set(texts.flatMap((text) => dayOrderOf(text) ?? []));
  const [order] = orders.size === 1 ? orders : [];
  return (text) => {
    const reading = readDate(DAY_NUMBER.test(text) ? dateOfSerial(Number(text), is1904) : text, order);
    return reading.error === undefined ? reading : { error: field.label + reading.error };
  };
}

function moneyReader(field: Field, texts: string[]): (text: string) => Reading<unknown> {
  const hasDecimalPoint = texts.some((text) => DECIMAL_POINT.test(text));
  const hasDecimalComma = !hasDecimalPoint && texts.some((text) => DECIMAL_COMMA.test(text));
  const swapMarks = (text: string): string => foldWidth(text).replace(/[.,]/g, (mark) => (mark === ',' ? '.' : ','));
  // 1,500 is fifteen hundred, unless the column has decimal commas; 1.500 needs the column to say what it is.
  const doubtful = hasDecimalComma ? [',', ' '] : hasDecimalPoint ? [' '] : ['.', ' '];
  return (text) =>
    doubtful.includes(ONE_MARK.exec(foldWidth(text))?.[1] ?? '')
      ? { error: `${field.label}有两种读法，看不出中间的符号是不是千位分隔符。请写成 1500 或 1.50 这样的形式` }
      : readField(field, hasDecimalComma ? swapMarks(text) : text);
}

function textReader(field: Field, column: (Cell | undefined)[], is1904: boolean): (text: string) => Reading<unknown> {
  const texts = (): string[] => column.flatMap((cell) => (typeof cell === 'string' ? [foldWidth(textOf(cell))] : []));
  if (field.kind === 'date') return dateReader(field, texts(), is1904);
  if (field.kind === 'money') return moneyReader(field, texts());
  if (field.kind === 'richText') return (text) => readField(field, htmlOfText(text));
  if (field.kind !== 'text' || !field.identifier) return (text) => readField(field, text);
  return (text) => {
    const digits = FORMATTED_NUMBER.test(text) ? text.replace(/(?<=^[\d,]+)\.0+$|[.,]/g, '') : undefined;
    const hasLostDigits = /^\d([.,]\d+)?e\+\d+$/i.test(text) || /^\d{15}0+$/.test(digits ?? '');
    return hasLostDigits ? { error: field.label + LOST_DIGITS } : readField(field, digits ?? text);
  };
}

/** Reads the cells of one column. It sees them all first, since a column has one way of writing dates and amounts. */
export function cellReader(field: Field, column: (Cell | undefined)[], is1904: boolean): CellReader {
  const readText = textReader(field, column, is1904);
  const isFreeText = field.kind === 'richText' || (field.kind === 'text' && !field.identifier);
  return (cell) => {
    if (typeof cell === 'object' && cell && 'error' in cell) return { error: field.label + cell.error };
    if (typeof cell === 'number' && field.kind === 'money') return readField(field, cell);
    if (typeof cell === 'number' && field.kind === 'text' && Math.abs(cell) >= 1e15)
      return { error: field.label + LOST_DIGITS };
    const text = textOf(cell);
    if (text.includes('\ufffd')) return { error: `${field.label}含有乱码，请重新填写，或把文件另存为 xlsx` };
    // An export masks what is sensitive, and the mask is no value.
    const isEmpty = foldWidth(text) === '' || (!isFreeText && (PLACEHOLDER.test(text) || isMasked(text)));
    return isEmpty ? { value: null } : readText(text);
  };
}
