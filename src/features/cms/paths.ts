import { cmsPages, newsPage } from '@/domain/cms/pages';

export const newsPaths = { list: newsPage.url, detail: `${newsPage.url}/:id` };
export const albumPaths = { list: cmsPages.albums.url, detail: '/cms/photo-list/:id' };
