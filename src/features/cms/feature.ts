import { cmsPages, newsPage } from '@/domain/cms/pages';
import { below, feature } from '@/ui/define-feature';
import { albumPaths, newsPaths } from './paths';

export const cms = feature(
  { ...cmsPages, news: newsPage },
  {
    content: () => import('./contents'),
    category: () => import('./categories'),
    albums: async () => (await import('./albums')).Albums,
    swiper: async () => (await import('./site')).swipers,
    anchor: async () => (await import('./site')).anchors,
    friendLink: async () => (await import('./site')).friendLinks,
    comments: async () => (await import('./comments')).CommentList,
    trash: async () => (await import('./contents')).Trash,
    news: async () => (await import('./news')).NewsList,
  },
  {
    screens: [
      below(cmsPages.albums, albumPaths.detail, '照片', async () => (await import('./gallery')).Gallery),
      below(newsPage, newsPaths.detail, '动态详情', async () => (await import('./news')).NewsPage),
    ],
  },
);
