import { auditPhases, auditStatuses } from '@/domain/terms/approval';
import { memoised } from '../values/memoised';
import { fieldOf, type Declaration } from './declaration';
import { f, type Field, type ValueOf } from './fields';

/** One query parameter of a type's lists. */
export interface Filter {
  param: string;
  field: Field;
  /** The column that it tests. Absent for the built-in and custom filters that have SQL of their own. */
  column?: string;
  test: 'equals' | 'contains' | 'from' | 'to';
}

const keyword = f.text('关键词');
const createdByMe = f.boolean('我创建的');
const approvalFilters = {
  auditPhase: f.choice('状态', auditPhases),
  auditStatus: f.choice('审批状态', auditStatuses),
  isApproved: f.boolean('已通过'),
};

/** A filter is read like its field, without the limits that only a stored value must meet. */
function asFilter(field: Field): Field {
  if (field.kind === 'instant') return f.date(field.label);
  if (field.kind === 'text') return { ...field, format: undefined };
  return field.kind === 'money' ? { ...field, positive: false } : field;
}

export function declaredFilters(record: Declaration): Filter[] {
  return Object.entries(record.filters ?? {}).flatMap(([column, kind]): Filter[] => {
    const on = { column, field: asFilter(fieldOf(record, column)) };
    if (kind === 'equals' || kind === 'contains') return [{ ...on, param: column, test: kind }];
    const ends = typeof kind === 'object' ? kind : { from: `${column}Start`, to: `${column}End` };
    return [
      { ...on, param: column, test: 'equals' },
      { ...on, param: ends.from, test: 'from' },
      { ...on, param: ends.to, test: 'to' },
    ];
  });
}

export const filtersOf = memoised((record: Declaration): Filter[] => {
  const own = Object.entries({ keyword, createdByMe, ...record.customFilters });
  const columns = Object.entries(record.approval ? approvalFilters : {});
  return [
    ...declaredFilters(record),
    ...own.map(([param, field]): Filter => ({ param, field, test: 'equals' })),
    ...columns.map(([param, field]): Filter => ({ param, field, column: param, test: 'equals' })),
  ];
});

type ParamsOf<Name extends string, Kind> = Kind extends 'range'
  ? Name | `${Name}Start` | `${Name}End`
  : Kind extends { from: infer From extends string; to: infer To extends string }
    ? Name | From | To
    : Name;
type Optional<Fields> = { [K in keyof Fields]?: ValueOf<Fields[K]> };

export type FilterInput<D extends Declaration = Declaration> = string extends keyof D['fields']
  ? Record<string, unknown>
  : { [K in keyof D['filters'] & string as ParamsOf<K, D['filters'][K]>]?: ValueOf<D['fields'][K]> } & Optional<
      D['customFilters'] & typeof approvalFilters & { keyword: typeof keyword; createdByMe: typeof createdByMe }
    >;
