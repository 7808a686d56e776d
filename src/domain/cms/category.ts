import { z } from 'zod';
import { byId, callsOf } from '@/domain/records/calls';
import { defineRecord } from '@/domain/records/declaration';
import { f } from '@/domain/records/fields';
import type { Reading } from '@/domain/values/reading';
import { appCall } from '@/domain/wire/call';
import { uuid } from '@/domain/wire/params';

export const contentKinds = { Article: '文章列表', Content: '单页' } as const;

/** A name that the website's program asks for, and so puts in addresses. */
export function readSlug(text: string): Reading<string> {
  return /^[\w-]+$/.test(text) ? { value: text } : { error: '只能有英文字母、数字、下划线和短横线' };
}

export const SLUG = { required: true, identifier: true, maxLength: 64, format: readSlug } as const;
export const displayOrder = f.integer('排序', { default: 0, hint: '小的排在前面' });

export const category = defineRecord({
  name: 'cmsCategory',
  label: '栏目',
  service: 'CmsCategory',
  permission: 'Pages.CmsCategory',
  tenantWide: true,
  pickable: true,
  fields: {
    displayName: f.text('名称', { required: true, maxLength: 50 }),
    code: f.text('编码', { ...SLUG, hint: '网站用它找到这个栏目，如 news' }),
    parentId: f.ref('上级栏目', 'cmsCategory'),
    kind: f.choice('类型', contentKinds, { default: 'Article', hint: '单页适合“关于我们”这类只有一篇的栏目' }),
    isHidden: f.boolean('在网站上隐藏', { hint: '它和下级栏目里的文章都不再公开' }),
    displayOrder,
  },
  title: 'displayName',
  filters: { displayName: 'contains', parentId: 'equals', isHidden: 'equals', displayOrder: 'equals', kind: 'equals' },
  customFilters: { parentCode: f.text('上级编码'), isShowContentCategory: f.boolean('包括单页栏目') },
  sorting: 'displayOrder asc',
  unique: [['code']],
});

const call = appCall(category.service);
const dto = callsOf(category).get.output;

export const categoryCalls = {
  show: call('POST', 'ShowIt', byId(category), dto),
  hide: call('POST', 'HiddenIt', byId(category), dto),
  /** Swaps it with its neighbour under the same parent. */
  move: call('POST', 'Move', z.object({ id: uuid, direction: z.enum(['Up', 'Down']) }), z.null()),
  getMaxDisplayOrder: call('GET', 'GetMaxDisplayOrder', z.object({ parentId: uuid.optional() }), z.int()),
};
