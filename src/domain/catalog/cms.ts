import type { PageDefinition } from '@/domain/identity/permissions';
import { STAFF } from '@/domain/terms/default-roles';

const EDITORS = ['网站编辑'] as const;
const UPKEEP = { Create: EDITORS, Edit: EDITORS, Delete: EDITORS };
const EDITORS_ONLY = { roles: EDITORS, actions: UPKEEP };

export const NEWS_PERMISSION = 'Pages.News';

export const cmsPages: readonly PageDefinition[] = [
  {
    name: 'Pages.Cms',
    label: '网站内容',
    icon: 'globe',
    children: [
      {
        name: 'Pages.CmsContent',
        label: '文章',
        url: '/cms/content-list',
        roles: STAFF,
        actions: { ...UPKEEP, PublishControl: [...EDITORS, '秘书长'], TitleImageUpdate: EDITORS },
      },
      { name: 'Pages.CmsCategory', label: '栏目', url: '/cms/categories', ...EDITORS_ONLY },
      {
        name: 'Pages.AlbumPhotos',
        label: '相册',
        url: '/cms/album-list',
        roles: STAFF,
        actions: { ...UPKEEP, Create: [...EDITORS, '项目官员'] },
      },
      { name: 'Pages.Swiper', label: '轮播图', url: '/cms/swiper', ...EDITORS_ONLY },
      { name: 'Pages.Anchor', label: '锚点', url: '/cms/anchor', ...EDITORS_ONLY },
      { name: 'Pages.FriendLink', label: '友情链接', url: '/cms/friendLink', ...EDITORS_ONLY },
      {
        name: 'Pages.Comment',
        label: '评论',
        url: '/cms/comments',
        roles: STAFF,
        actions: { Create: STAFF, Edit: STAFF, Delete: STAFF, Moderate: EDITORS },
      },
      {
        name: 'Pages.CmsTrash',
        label: '回收站',
        url: '/cms/trash',
        roles: EDITORS,
        actions: { Restore: EDITORS, Delete: EDITORS },
      },
    ],
  },
  { name: NEWS_PERMISSION, label: '基金会动态', icon: 'globe', url: '/cms/news', scopes: ['Partner'], roles: ['伙伴'] },
];
