import type { Area } from '@/server/platform/http/route';
import { albumRoutes, albumType, photoType } from './albums';
import { categoryRoutes, categoryType } from './categories';
import { commentRoutes, commentType } from './comments';
import { contentRoutes, contentType } from './contents';
import { publicRoutes } from './public-routes';
import { anchorType, friendLinkType, swiperType } from './site';
import { wechatRoutes } from './wechat-sync';

export const cms: Area = {
  recordTypes: [categoryType, contentType, anchorType, swiperType, friendLinkType, albumType, photoType, commentType],
  routes: [...categoryRoutes, ...contentRoutes, ...albumRoutes, ...commentRoutes, ...publicRoutes, ...wechatRoutes],
};
