import { plainTextOf } from '@/domain/rich-text/stored';
import { formatYuan } from '@/domain/values/money';
import { chinaTime } from '../values/dates';
import { lineFields } from './declaration';
import type { Field } from './fields';

/** A value from a reply as a person reads it; empty when there is none. `title` is that of a referred record. */
export function formatField(field: Field, value: unknown, title?: string): string {
  if (field.kind === 'ref' || (field.kind === 'structured' && field.refs)) return title ?? '';
  if (field.kind === 'structured' && field.describe && value) return field.describe(value);
  if (field.kind === 'structured' && field.lines && Array.isArray(value)) {
    const cells = lineFields(field.lines).filter(([, cell]) => !cell.internal);
    const describe = (line: Record<string, unknown>): string =>
      cells
        .map(([name, cell]) => formatField(cell, line[name]))
        .filter(Boolean)
        .join(' ');
    return value.map(describe).join('；');
  }
  if (field.kind === 'instant' && typeof value === 'string' && value) return chinaTime(value).slice(0, 16);
  if (Array.isArray(value))
    return value.every((item) => typeof item === 'string') ? value.join('、') : `${value.length} 项`;
  if (typeof value === 'boolean') return value ? '是' : '否';
  if (typeof value === 'number') return field.kind === 'money' ? formatYuan(value) : String(value);
  if (typeof value !== 'string') return '';
  if (field.kind === 'richText') return plainTextOf(value);
  if (field.kind === 'image') return '[图片]';
  return field.kind === 'choice' ? (field.choices[value] ?? value) : value;
}
