import { z } from 'zod';
import { holdsIdNumber } from '../values/resident-id';
import { appCall } from '../wire/call';
import { byUuid, listOf, uuid } from '../wire/params';
import type { Declaration } from './declaration';
import { filtersOf } from './filters';
import { readField } from './read-field';

export const MAX_VIEWS = 20;
export const MAX_VIEW_NAME = 20;

const list = z.string().min(1).max(200).describe('Names the list, as its address does');
const name = z
  .string({ error: '请输入视图名称' })
  .trim()
  .min(1, '请输入视图名称')
  .max(MAX_VIEW_NAME, `视图名称最多 ${MAX_VIEW_NAME} 个字`);
const params = z
  .record(z.string().max(64), z.string().max(500, '一个筛选条件最多 500 个字'))
  .refine((given) => Object.keys(given).length <= 50, '一个视图最多 50 个条件')
  .refine((given) => !holdsIdNumber(Object.values(given).join()), '视图里不能保存身份证号');

const savedView = z.object({ id: uuid, name: z.string(), params: z.record(z.string(), z.string()) });
export type SavedView = z.output<typeof savedView>;

const call = appCall('SavedView');

/** A person's own filters and sort for one list. */
export const savedViewCalls = {
  getAll: call('GET', 'GetAll', z.object({ list }), listOf(savedView)),
  create: call('POST', 'Create', z.object({ list, name, params }), savedView),
  rename: call('POST', 'Rename', z.object({ id: uuid, name }), z.null()),
  delete: call('DELETE', 'Delete', byUuid, z.null()),
};

const ALWAYS_SORTABLE = new Set(['id', 'code', 'creationTime', 'lastModificationTime', 'creatorUserId']);

/** What of a view still applies. An upgrade may since have dropped a filter, one of its choices or a column. */
export function usableParams(record: Declaration, saved: SavedView['params']): SavedView['params'] {
  function isUsable([param, value]: [string, string]): boolean {
    const { field } = filtersOf(record).find((filter) => filter.param === param) ?? {};
    if (field) return !readField(field, value).error;
    const [column = ''] = value.split(' ');
    const isSortable = Object.hasOwn(record.fields, column) || ALWAYS_SORTABLE.has(column);
    return param === 'sorting' && (isSortable || (column === 'auditPhase' && Boolean(record.approval)));
  }
  return Object.fromEntries(Object.entries(saved).filter(isUsable));
}
