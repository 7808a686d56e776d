import { inArray, sql, type SQL } from 'drizzle-orm';
import { anchor, friendLink, swiper } from '@/domain/cms/site';
import { recordType } from '@/server/platform/context';
import { anchors, friendLinks, swipers } from './tables';

export const atAnchor = (name: string): SQL =>
  inArray(swipers.cmsAnchorId, sql`(select id from ${anchors} where name = ${name})`);

export const anchorType = recordType(anchor, anchors);
export const swiperType = recordType(swiper, swipers, { filters: { anchorName: atAnchor } });
export const friendLinkType = recordType(friendLink, friendLinks);
