import type { ComponentType } from 'react';
import { NEWS_PERMISSION } from '@/domain/catalog/cms';
import { album } from '@/domain/cms/album';
import { category } from '@/domain/cms/category';
import { comment } from '@/domain/cms/comment';
import { content, TRASH_PERMISSION } from '@/domain/cms/content';
import { anchor, friendLink, swiper } from '@/domain/cms/site';
import type { Declaration } from '@/domain/records/declaration';
import type { Feature, Screen } from '@/ui/feature';
import { recordScreens } from '@/ui/record-screens';
import * as paths from './paths';

type ListAndForm = Record<'List' | 'Form', ComponentType>;

/** These are too small for a page of facts: their form is their page. */
function listAndForm(record: Declaration, own: paths.FormPaths, load: () => Promise<ListAndForm>): Screen[] {
  const all = recordScreens(record, { ...own, detail: '' }, async () => ({ ...(await load()), Detail: () => null }));
  return all.filter(({ path }) => path !== '');
}

const site = () => import('./site');
const news = () => import('./news');

export const cms: Feature = {
  screens: [
    ...recordScreens(content, paths.contentPaths, () => import('./contents')),
    ...listAndForm(category, paths.categoryPaths, () => import('./categories')),
    ...listAndForm(anchor, paths.anchorPaths, async () => (await site()).anchors),
    ...listAndForm(swiper, paths.swiperPaths, async () => (await site()).swipers),
    ...listAndForm(friendLink, paths.friendLinkPaths, async () => (await site()).friendLinks),
    {
      path: paths.TRASH_PATH,
      title: '回收站',
      permission: TRASH_PERMISSION,
      load: async () => (await import('./contents')).Trash,
    },
    {
      path: paths.COMMENTS_PATH,
      title: '评论',
      permission: comment.permission,
      load: async () => (await import('./comments')).CommentList,
    },
    {
      path: paths.albumPaths.list,
      title: '相册',
      permission: album.permission,
      load: async () => (await import('./albums')).Albums,
    },
    {
      path: paths.albumPaths.detail,
      title: '照片',
      parent: paths.albumPaths.list,
      permission: album.permission,
      load: async () => (await import('./gallery')).Gallery,
    },
    {
      path: paths.newsPaths.list,
      title: '基金会动态',
      permission: NEWS_PERMISSION,
      load: async () => (await news()).NewsList,
    },
    {
      path: paths.newsPaths.detail,
      title: '动态详情',
      parent: paths.newsPaths.list,
      permission: NEWS_PERMISSION,
      load: async () => (await news()).NewsPage,
    },
  ],
};
