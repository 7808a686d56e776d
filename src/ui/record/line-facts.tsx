import type { ReactNode } from 'react';
import { fieldOf, lineFields, type Declaration, type FieldName } from '@/domain/records/declaration';
import { formatField } from '@/domain/records/format-field';
import { formatYuan, sumOfYuan } from '@/domain/values/money';
import { PlainTable } from '../list/plain-table';
import { Panel } from '../page';
import { useShown } from '../use-record';
import { WasBefore } from './facts';

type Line = Record<string, unknown> & { id: string };

/** Money that does not add up: a price, and a threshold. */
const RATES = new Set(['unitPrice', 'fromMoney']);

interface LineFactsProps<D extends Declaration> {
  of: D;
  name: FieldName<D>;
  /** Columns to leave out. */
  without?: string[];
}

/** A record's line items, without the columns that no line fills. Several lines get a row of totals. */
export function LineFacts<D extends Declaration>({ of: record, name, without }: LineFactsProps<D>): ReactNode {
  const { dto, changes } = useShown<Declaration>(record);
  const field = fieldOf(record, name);
  const items = dto[name] as Line[];
  const change = changes.find((candidate) => candidate.field === name);
  const columns = (field.kind === 'structured' && field.lines ? lineFields(field.lines) : [])
    .filter(([key, cell]) => !cell.internal && !without?.includes(key))
    .map(([key, cell]) => ({
      label: cell.label,
      alignEnd: ['money', 'integer', 'decimal'].includes(cell.kind),
      cell: (line: Line) => formatField(cell, line[key]),
      total:
        cell.kind === 'money' && !RATES.has(key) && items.length > 1
          ? formatYuan(sumOfYuan(items.map((line) => Number(line[key] ?? 0))))
          : undefined,
    }))
    .filter(({ cell }) => items.some((line) => cell(line) !== ''));
  return (
    <Panel title={field.label}>
      {items.length > 0 ? <PlainTable label={field.label} columns={columns} items={items} /> : '还没有填写。'}
      {change && <WasBefore text={change.from} />}
    </Panel>
  );
}
