import type { RecordPaths } from '@/ui/feature';

export const contentPaths: RecordPaths = {
  list: '/cms/content-list',
  create: '/cms/content-create',
  edit: '/cms/content-edit/:id',
  detail: '/cms/content-detail/:id',
};
export const TRASH_PATH = '/cms/trash';
export const COMMENTS_PATH = '/cms/comments';
export const newsPaths = { list: '/cms/news', detail: '/cms/news/:id' };
export const albumPaths = { list: '/cms/album-list', detail: '/cms/photo-list/:id' };

export type FormPaths = Omit<RecordPaths, 'detail'>;

/** A top-level category is created under the parent `root`. */
export const categoryPaths: FormPaths = {
  list: '/cms/categories',
  create: '/cms/category-create/:parentId',
  edit: '/cms/category-edit/:id',
};

const formPaths = (name: string): FormPaths => ({
  list: `/cms/${name}`,
  create: `/cms/${name}/create`,
  edit: `/cms/${name}/edit/:id`,
});
export const anchorPaths = formPaths('anchor');
export const swiperPaths = formPaths('swiper');
export const friendLinkPaths = formPaths('friendLink');
