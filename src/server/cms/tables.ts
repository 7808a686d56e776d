import { sql } from 'drizzle-orm';
import { check, index, integer, pgTable, primaryKey, text, uniqueIndex } from 'drizzle-orm/pg-core';
import { album, photo } from '@/domain/cms/album';
import { category } from '@/domain/cms/category';
import { comment } from '@/domain/cms/comment';
import { content } from '@/domain/cms/content';
import { anchor, friendLink, swiper } from '@/domain/cms/site';
import { tenantColumn, tenantPolicy } from '@/server/platform/database/columns';
import { recordTable } from '@/server/platform/schema/record-table';

export const categories = recordTable(category);
export const contents = recordTable(content, (t) => [
  index('cms_contents_public_idx').on(t.tenantId, t.status, t.publishTime),
  check('cms_contents_sticky', sql`status = 'Published' or not is_sticky`),
]);
export const anchors = recordTable(anchor);
export const swipers = recordTable(swiper);
export const friendLinks = recordTable(friendLink);
export const albums = recordTable(album);
export const photos = recordTable(photo, (t) => [
  index('photos_album_idx').on(t.tenantId, t.albumId, t.id),
  uniqueIndex('photos_cover_key')
    .on(t.tenantId, t.albumId)
    .where(sql`is_cover`),
]);
export const comments = recordTable(comment, (t) => [index('comments_host_idx').on(t.tenantId, t.hostId)]);

/** The official account's articles that were taken in. It outlives them, so one that was deleted does not return. */
export const wechatArticles = pgTable(
  'wechat_articles',
  { tenantId: tenantColumn(), articleId: text().notNull(), position: integer().notNull() },
  (t) => [tenantPolicy(t.tenantId), primaryKey({ columns: [t.tenantId, t.articleId, t.position] })],
);
