import { z } from 'zod';
import { permissionTo } from '@/domain/identity/permissions';
import { byId, callsOf } from '@/domain/records/calls';
import { defineRecord, type Dto } from '@/domain/records/declaration';
import { f } from '@/domain/records/fields';
import { appCall } from '@/domain/wire/call';
import { bulkOutcome, enumOf, selectedVersions, uuid } from '@/domain/wire/params';
import { category } from './category';

export const contentStatuses = { Draft: '草稿', Published: '已发布', Deleted: '在回收站' } as const;
export type ContentStatus = keyof typeof contentStatuses;

export const content = defineRecord({
  name: 'cmsContent',
  label: '文章',
  service: 'CmsContent',
  permission: 'Pages.CmsContent',
  fields: {
    title: f.text('标题', { required: true }),
    categoryId: f.ref('栏目', category, { required: true }),
    content: f.richText('正文'),
    summary: f.longText('摘要', { maxLength: 500, hint: '显示在网站的文章列表里。不填则取正文的开头' }),
    titleImage: f.image('题图'),
    author: f.text('作者', { maxLength: 50 }),
    publishTime: f.instant('发布时间', { hint: '不填则为发布的那一刻；填将来的时间，网站到时才显示' }),
    status: f.choice('状态', contentStatuses, { lifecycle: true, computed: true, default: 'Draft' }),
    isSticky: f.boolean('置顶', { computed: true }),
    praiseCount: f.integer('点赞', { computed: true, default: 0 }),
  },
  title: 'title',
  filters: { title: 'contains', categoryId: 'equals', status: 'equals', isSticky: 'equals' },
  search: ['author', 'summary'],
  customFilters: {
    categoryCode: f.text('栏目编码'),
    publishYear: f.integer('发布年份'),
    noContainsId: f.ref('排除', 'cmsContent'),
    enableDataPermissionLimit: f.boolean('只看本机构的'),
    isShowContentCategory: f.boolean('包括单页栏目'),
  },
});
export type Article = Dto<typeof content>;

export const TRASH_PERMISSION = 'Pages.CmsTrash';

/** The permission that each event of the content machine takes. */
export const contentPermissions = {
  Update: permissionTo('Edit', content),
  Publish: permissionTo('PublishControl', content),
  CancelPublish: permissionTo('PublishControl', content),
  StickyPost: permissionTo('PublishControl', content),
  CancelStickyPost: permissionTo('PublishControl', content),
  MoveToTrash: permissionTo('Delete', content),
  RestoreFromTrash: permissionTo('Restore', { permission: TRASH_PERMISSION }),
  Delete: permissionTo('Delete', { permission: TRASH_PERMISSION }),
};
export type ContentCommand = keyof typeof contentPermissions;

export const contentCommands: Record<ContentCommand, string> = {
  Update: '编辑',
  Publish: '发布',
  CancelPublish: '取消发布',
  StickyPost: '置顶',
  CancelStickyPost: '取消置顶',
  MoveToTrash: '移入回收站',
  RestoreFromTrash: '恢复',
  Delete: '彻底删除',
};

export const visibilities = {
  Live: '网站上可以看到这篇文章。',
  Unpublished: '这是预览，网站上还看不到。',
  Scheduled: '已发布，到发布时间后网站上才能看到。',
  HiddenCategory: '已发布，但所在栏目是隐藏的，网站上看不到。',
} as const;

const syncReport = z.object({
  added: z.int(),
  existing: z.int(),
  /** Pictures that could not be had, and are links in their place. */
  missedImages: z.int(),
  /** These are tried again next time. */
  failed: z.array(z.object({ title: z.string(), reason: z.string() })),
  nextOffset: z.int().nullable(),
  totalCount: z.int(),
});
export type SyncReport = z.output<typeof syncReport>;

const linkReport = z.object({
  id: z.string().nullable().describe('The new draft; null for an article that was taken in before'),
  title: z.string(),
  missedImages: z.int(),
});
export type LinkReport = z.output<typeof linkReport>;

const wechatCategory = uuid.optional().describe('Left out, a category with the code `wechat`, made if need be');

const call = appCall(content.service);
const dto = callsOf(content).get.output;
const move = (name: ContentCommand) => call('POST', name, byId(content), dto);

/** The events that only move an article, each a call of the same name. */
export const moveCalls = {
  Publish: move('Publish'),
  CancelPublish: move('CancelPublish'),
  StickyPost: move('StickyPost'),
  CancelStickyPost: move('CancelStickyPost'),
  MoveToTrash: move('MoveToTrash'),
  RestoreFromTrash: move('RestoreFromTrash'),
};
export type Move = keyof typeof moveCalls;

export const contentCalls = {
  getDetail: call('GET', 'GetDetail', byId(content), dto.and(z.object({ visibility: enumOf(visibilities) }))),
  praise: call('POST', 'Praise', byId(content), z.object({ praiseCount: z.int() })),
  batchChangeCategory: call(
    'POST',
    'BatchChangeCategory',
    z.object({
      contentIds: z.array(uuid).min(1, '请选择文章').max(1000),
      versions: selectedVersions,
      categoryId: uuid,
    }),
    bulkOutcome,
  ),
  syncWechatNews: call(
    'POST',
    'SyncWechatNews',
    z.object({
      categoryId: wechatCategory,
      offset: z.int32().min(0).optional().describe('Reads one page, from here. Left out, reads them all'),
    }),
    syncReport,
  ),
  importWechatArticle: call(
    'POST',
    'ImportWechatArticle',
    z.object({
      url: z.string({ error: '请粘贴文章的链接' }).trim().min(1, '请粘贴文章的链接').max(2000),
      categoryId: wechatCategory,
    }),
    linkReport,
  ),
};
