import { MAX_RICH_TEXT_LENGTH } from '@/domain/rich-text/stored';
import { chinaDate, readDate, readInstant } from '@/domain/values/dates';
import { readMoney } from '@/domain/values/money';
import { foldWidth, type Reading } from '@/domain/values/reading';
import { fieldOf, fieldsOf, hasDrafts, lineFields, type FieldName, type Declaration } from './declaration';
import { hasDefault, hasIntegerId, type Field, type FieldOf, type LineShape } from './fields';

export interface FieldError {
  field: string;
  message: string;
}

const INTEGER_LIMIT = 2 ** 31;
export const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
const YES = ['true', '是', '有', '1', 'y', 'yes', '√', '✓'];
const NO = ['false', '否', '0', 'n', 'no', '×'];

export const isBlank = (raw: unknown): boolean =>
  raw === undefined || raw === null || (typeof raw === 'string' && raw.trim() === '');

export const maxLengthOf = (field: FieldOf<'text'>): number => field.maxLength ?? (field.multiline ? 10_000 : 200);

function readText(field: FieldOf<'text'>, raw: string | number | boolean): Reading<string> {
  if (typeof raw === 'number' && Math.abs(raw) >= 1e15)
    return { error: '位数太多，作为数字已丢失末尾几位，请按文本填写' };
  let text = String(raw);
  if (field.identifier) text = foldWidth(text).replace(/\s/g, '');
  else if (!field.secret) text = text.replace(/\r\n?/g, '\n').trim();
  if (text.includes('\0')) return { error: '含有无法保存的字符' };
  if (text.length > maxLengthOf(field)) return { error: `最多 ${maxLengthOf(field)} 个字，现有 ${text.length} 个` };
  return field.format?.(text) ?? { value: text.toWellFormed() };
}

function readInteger(text: string, min = -INTEGER_LIMIT, max = INTEGER_LIMIT): Reading<number> {
  if (!/^-?\d+$/.test(text)) return { error: '只能是整数' };
  const value = Number(text);
  if (value >= INTEGER_LIMIT) return { error: '超出范围' };
  if (value > max) return { error: `不能大于 ${max}` };
  return value < min ? { error: `不能小于 ${min}` } : { value };
}

function readChoice(field: FieldOf<'choice'>, text: string): Reading<string> {
  const match =
    Object.entries(field.choices).find(
      ([name, label]) => name.toLowerCase() === text || foldWidth(label) === text,
    )?.[0] ?? Object.entries(field.synonyms ?? {}).find(([word]) => word.toLowerCase() === text)?.[1];
  return match ? { value: match } : { error: `只能是${Object.values(field.choices).join('、')}` };
}

function readDecimal(text: string, min = -Infinity): Reading<number> {
  const { value: hundredths, error } = /^[-+\d.。,]+$/.test(text) ? readMoney(text) : { error: '只能是数字和小数点' };
  if (hundredths === undefined) return { error: error.startsWith('超出') ? '超出范围' : error };
  return hundredths / 100 < min ? { error: `不能小于 ${min}` } : { value: hundredths / 100 };
}

const MAX_LINES = 500;

/** Lines that are wholly empty are dropped. */
function readLines(lines: LineShape, raw: unknown): Reading<unknown> {
  if (!Array.isArray(raw) || raw.some((line) => typeof line !== 'object' || line === null))
    return { error: '的格式不正确' };
  if (raw.length > MAX_LINES) return { error: `最多 ${MAX_LINES} 行` };
  const fields = lineFields(lines).filter(([, field]) => !field.computed);
  const read: Record<string, unknown>[] = [];
  for (const [index, typed] of (raw as Record<string, unknown>[]).entries()) {
    if (fields.every(([name, field]) => field.internal || isBlank(typed[name]))) continue;
    const cells = fields.map(([name, field]) => [name, readField(field, typed[name])] as const);
    const line = Object.fromEntries(cells.map(([name, { value }]) => [name, value]));
    const error = cells.find(([, cell]) => cell.error)?.[1].error ?? missingFields(lines, line, 'final')[0]?.message;
    if (error) return { error: `第 ${index + 1} 行：${error}` };
    read.push({ ...line, id: typed.id });
  }
  return { value: read };
}

function readPresent(field: Field, raw: unknown): Reading<unknown> {
  if (field.kind === 'structured' && field.lines) return readLines(field.lines, raw);
  if (field.kind === 'structured') {
    const parsed = field.schema.safeParse(raw);
    return parsed.success ? { value: parsed.data } : { error: `有误：${parsed.error.issues[0]?.message}` };
  }
  if (typeof raw !== 'string' && typeof raw !== 'number' && typeof raw !== 'boolean') return { error: '的格式不正确' };
  if (field.kind === 'text') return readText(field, raw);
  if (field.kind === 'richText')
    return String(raw).length > MAX_RICH_TEXT_LENGTH ? { error: '太长了，请分成几篇' } : { value: String(raw) };
  const text = foldWidth(String(raw)).toLowerCase();
  switch (field.kind) {
    case 'money': {
      const fen = readMoney(typeof raw === 'number' ? raw : text);
      return field.positive && fen.value !== undefined && fen.value <= 0 ? { error: '必须大于 0' } : fen;
    }
    case 'integer':
      return readInteger(text, field.min, field.max);
    case 'decimal':
      return readDecimal(text, field.min);
    case 'instant':
      return readInstant(String(raw));
    case 'date':
      return readDate(String(raw));
    case 'boolean':
      return YES.includes(text) || NO.includes(text) ? { value: YES.includes(text) } : { error: '只能是“是”或“否”' };
    case 'choice':
      return readChoice(field, text);
    case 'image':
      return UUID.test(text) ? { value: text } : { error: '应是已上传的图片' };
    case 'ref':
      if (hasIntegerId(field.to)) return readInteger(text, 0);
      return UUID.test(text) ? { value: text } : { error: '不是有效的记录' };
  }
}

/** The one place where a raw value becomes a stored one, for requests, forms and spreadsheets alike. */
export function readField(field: Field, raw: unknown): Reading<unknown> {
  if (isBlank(raw)) return { value: null };
  const reading = readPresent(field, raw);
  return reading.error === undefined ? reading : { error: field.label + reading.error };
}

export function defaultOf(field: Field, now: Date): unknown {
  if (!hasDefault(field) || !('default' in field)) return null;
  return field.kind === 'date' ? chinaDate(now) : field.default;
}

/** What is still to fill in. A draft needs only the field that names it. */
export function missingFields(
  record: Pick<Declaration, 'fields' | 'approval' | 'hasDrafts'> & { title?: string },
  values: Record<string, unknown>,
  stage: 'draft' | 'final',
): FieldError[] {
  const isEmpty = (value: unknown): boolean => isBlank(value) || (Array.isArray(value) && value.length === 0);
  return fieldsOf(record)
    .filter(([name, field]) => field.required && !field.computed && name in values && isEmpty(values[name]))
    .filter(([name]) => stage === 'final' || !hasDrafts(record) || name === record.title)
    .map(([name, field]) => ({ field: name, message: `${field.label}不能为空` }));
}

/** The error of a period or a range that ends before it starts. */
export function outOfOrder<D extends Declaration>(
  record: D,
  values: Record<string, unknown>,
  start: FieldName<D>,
  end: FieldName<D>,
): FieldError[] {
  const [from, to] = [values[start], values[end]] as (string | number | null)[];
  if (isBlank(from) || isBlank(to) || (to ?? '') >= (from ?? '')) return [];
  const [first, last] = [fieldOf(record, start), fieldOf(record, end)];
  return [{ field: end, message: `${last.label}不能${typeof to === 'number' ? '小于' : '早于'}${first.label}` }];
}
