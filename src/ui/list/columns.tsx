import type { ReactNode } from 'react';
import { fieldOf, type Declaration, type Dto, type FieldName } from '@/domain/records/declaration';
import { holdsFiles, isSensitive, type Field } from '@/domain/records/fields';
import { formatField } from '@/domain/records/format-field';
import { chinaTime, readMonth } from '@/domain/values/dates';
import { Thumbnail } from '../inputs/image-input';
import { Money, PhaseBadge } from '../values';

export interface Column<Item = Dto> {
  id: string;
  label: string;
  width: number;
  cell: (item: Item) => ReactNode;
  sortable?: boolean;
  alignEnd?: boolean;
}

const STANDARD = {
  code: { label: '编号', width: 150, sortable: true, cell: ({ code }) => code },
  auditPhase: { label: '状态', width: 110, cell: ({ auditPhase }) => auditPhase && <PhaseBadge phase={auditPhase} /> },
  creatorUserId: { label: '创建人', width: 100, cell: ({ titles }) => titles.creatorUserId },
  creationTime: { label: '创建时间', width: 170, sortable: true, cell: ({ creationTime }) => chinaTime(creationTime) },
} satisfies Record<string, Omit<Column, 'id'>>;

export type ColumnName<D extends Declaration> = FieldName<D> | keyof typeof STANDARD;

const WIDTHS: Record<Field['kind'], number> = {
  text: 190,
  richText: 260,
  image: 110,
  money: 140,
  integer: 90,
  decimal: 100,
  date: 120,
  instant: 160,
  boolean: 100,
  choice: 110,
  ref: 110,
  structured: 200,
};

/** A person's name and a dictionary's value are short, and the names of other records are not. */
function widthOf(field: Field): number {
  if (field.kind === 'ref' && field.to !== 'user' && !field.dictionary) return 160;
  return field.kind === 'text' && field.format === readMonth ? 100 : WIDTHS[field.kind];
}

export function columnNamed(record: Declaration, id: string): Column {
  if (Object.hasOwn(STANDARD, id)) return { id, ...STANDARD[id as keyof typeof STANDARD] };
  const field = fieldOf(record, id);
  return {
    id,
    label: field.label,
    width: Math.max(widthOf(field), field.label.length * 14 + 46),
    sortable:
      !field.virtual &&
      !isSensitive(field) &&
      field.kind !== 'structured' &&
      field.kind !== 'ref' &&
      !holdsFiles(field),
    alignEnd: field.kind === 'money',
    cell: ({ [id]: value, titles }) =>
      field.kind === 'money' && typeof value === 'number' ? (
        <Money yuan={value} />
      ) : field.kind === 'image' && typeof value === 'string' ? (
        <Thumbnail fileId={value} alt={field.label} height={9} />
      ) : (
        formatField(field, value, titles[id])
      ),
  };
}
