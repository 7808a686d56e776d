import type { PageDefinition } from '@/domain/identity/permissions';
import { writtenBy } from '@/domain/pages/access';
import { formOnlyPage, recordPage, tabsOf, type Pages } from '@/domain/pages/page';
import { STAFF } from '@/domain/terms/default-roles';
import { album } from './album';
import { category, contentKinds } from './category';
import { comment } from './comment';
import { content, contentStatuses, TRASH_PERMISSION } from './content';
import { anchor, friendLink, swiper } from './site';

const EDITORS = ['网站编辑'] as const;
const EDITED = { roles: EDITORS, actions: writtenBy(EDITORS) };

export const cmsPages = {
  content: recordPage(content, '/cms/content-list', {
    paths: { create: '/cms/content-create', edit: '/cms/content-edit/:id', detail: '/cms/content-detail/:id' },
    roles: STAFF,
    actions: { ...EDITED.actions, PublishControl: [...EDITORS, '秘书长'], TitleImageUpdate: EDITORS },
    names: ['Articles', 'Artículos', '記事'],
  }),
  category: formOnlyPage(category, '/cms/categories', {
    // A top-level category is created under the parent `root`.
    paths: { create: '/cms/category-create/:parentId', edit: '/cms/category-edit/:id' },
    ...EDITED,
    names: ['Categories', 'Secciones', 'カテゴリー'],
  }),
  albums: {
    name: album.permission,
    label: '相册',
    url: '/cms/album-list',
    roles: STAFF,
    actions: { ...EDITED.actions, Create: [...EDITORS, '项目官员'] },
    names: ['Albums', 'Álbumes', 'アルバム'],
  },
  swiper: formOnlyPage(swiper, '/cms/swiper', { ...EDITED, names: ['Carousels', 'Carruseles', 'カルーセル'] }),
  anchor: formOnlyPage(anchor, '/cms/anchor', { ...EDITED, names: ['Anchors', 'Anclas', '掲載位置'] }),
  friendLink: formOnlyPage(friendLink, '/cms/friendLink', { ...EDITED, names: ['Links', 'Enlaces', 'リンク集'] }),
  comments: {
    name: comment.permission,
    label: '评论',
    url: '/cms/comments',
    roles: STAFF,
    actions: { ...writtenBy(STAFF), Moderate: EDITORS },
    names: ['Comments', 'Comentarios', 'コメント'],
  },
  trash: {
    name: TRASH_PERMISSION,
    label: '回收站',
    url: '/cms/trash',
    roles: EDITORS,
    actions: { Restore: EDITORS, Delete: EDITORS },
    names: ['Trash', 'Papelera', 'ごみ箱'],
  },
} satisfies Pages;

/** What partners see of the website. */
export const newsPage = {
  name: 'Pages.News',
  label: '基金会动态',
  icon: 'globe',
  url: '/cms/news',
  scopes: ['Partner'],
  roles: ['伙伴'],
  names: ['Foundation news', 'Noticias de la fundación', '財団のお知らせ'],
} satisfies PageDefinition;

export const cmsMenu: PageDefinition = {
  name: 'Pages.Cms',
  label: '网站内容',
  icon: 'globe',
  names: ['Website', 'Sitio web', 'ウェブサイト'],
  children: Object.values(cmsPages),
  tabs: [
    tabsOf(cmsPages, ['content', 'category', 'comments', 'trash']),
    tabsOf(cmsPages, ['swiper', 'anchor', 'friendLink'], { label: '版面', names: ['Layout', 'Diseño', 'レイアウト'] }),
  ],
};

export const cmsEnums = { CmsContentKind: contentKinds, CmsStatus: contentStatuses };
