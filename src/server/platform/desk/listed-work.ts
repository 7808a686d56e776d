import type { DeskItem } from '@/domain/desk/calls';
import { pathsOf } from '@/domain/pages/page';
import type { Declaration } from '@/domain/records/declaration';
import type { FilterInput } from '@/domain/records/filters';
import { formatFen } from '@/domain/values/money';
import type { Context, RecordType } from '../context';
import type { Work } from '../http/route';
import { tallyOf } from '../records/list';

type Listed<D extends Declaration> = Pick<DeskItem, 'kind' | 'title' | 'urgency'> & {
  /** The filters of the list that shows this caller's share of the work. False for someone who has none. */
  filters: (context: Context) => FilterInput<D> | false;
  showsTotal?: boolean;
};

export const withQuery = (path: string, params: object): string =>
  `${path}?${new URLSearchParams(Object.entries(params).map(([name, value]) => [name, String(value)])).toString()}`;

/** Work that is a filter of a type's list. The count and the link come from one filter, so they agree. */
export function listedWork<D extends Declaration>(
  type: RecordType<D>,
  { filters, showsTotal, ...item }: NoInfer<Listed<D>>,
): Work {
  return async (context) => {
    const query = context.caller.permissions.has(type.record.permission) && filters(context);
    if (!query) return [];
    const { count, sum } = await tallyOf(context, type, query, showsTotal);
    const hint = showsTotal ? `共 ${formatFen(sum)}` : undefined;
    return [{ ...item, count, hint, url: withQuery(pathsOf(type.record).list, query) }];
  };
}
