import { and, eq } from 'drizzle-orm';
import { category } from '@/domain/cms/category';
import { content, contentCalls, type SyncReport } from '@/domain/cms/content';
import { officialAccount } from '@/domain/cms/wechat';
import { fileUrl } from '@/domain/files/attachments';
import { permissionTo } from '@/domain/identity/permissions';
import { picturesIn } from '@/domain/rich-text/document';
import { readHtml } from '@/domain/rich-text/read-html';
import { writeHtml } from '@/domain/rich-text/write-html';
import { chinaIso } from '@/domain/values/dates';
import type { Context } from '@/server/platform/context';
import { advisoryLock } from '@/server/platform/database/database';
import { capturePicture } from '@/server/platform/files/capture';
import { DownloadInterrupted } from '@/server/platform/files/download';
import { needs, steppedRoute, type Route, type Transact } from '@/server/platform/http/route';
import { permitted } from '@/server/platform/records/scope';
import { createRecord } from '@/server/platform/records/write';
import { invalidField, Refusal } from '@/server/platform/refusal';
import { requireAccount, settingsRoutes } from '@/server/platform/services/settings';
import { categoryType } from './categories';
import { contentType } from './contents';
import { categories, wechatArticles } from './tables';
import { postsOf, type NewsItem } from './wechat-posts';

const DEFAULT_CATEGORY = { code: 'wechat', displayName: '公众号文章' };

async function targetCategory(context: Context, id?: string): Promise<string> {
  await advisoryLock(context.tx, context.tenantId, 'wechat category');
  const where = id ? eq(categories.id, id) : eq(categories.code, DEFAULT_CATEGORY.code);
  const [found] = await context.tx.select().from(categories).where(where);
  if (found) return found.id;
  if (id) throw invalidField('categoryId', '所选的栏目不存在');
  return String((await createRecord(permitted(context, category.permission), categoryType, DEFAULT_CATEGORY)).id);
}

const cut = (text: string, length: number): string | null =>
  text.replaceAll('\0', '').trim().slice(0, length).toWellFormed() || null;

/** WeChat refuses its pictures to other sites, so each is copied. A passing failure stops the article until next time. */
async function withOwnPictures(
  transact: Transact,
  item: NewsItem,
): Promise<{ html: string; titleImage?: string; missed: number }> {
  const { value: blocks, error } = readHtml(item.content);
  if (!blocks) throw invalidField('content', `正文${error}`);
  const pictures = picturesIn(blocks);
  const copies = new Map<string, string | undefined>();
  for (const url of new Set([item.thumb_url, ...pictures.map(({ src }) => src)].filter(Boolean))) {
    const copy = await capturePicture(transact, url).catch((failure: unknown) => {
      if (!(failure instanceof Refusal) || failure instanceof DownloadInterrupted) throw failure;
    });
    copies.set(url, copy?.id);
  }
  for (const picture of pictures) {
    const id = copies.get(picture.src);
    if (id) picture.src = fileUrl(id);
  }
  const missed = [...copies.values()].filter((id) => !id).length;
  return { html: writeHtml(blocks), titleImage: copies.get(item.thumb_url), missed };
}

interface Incoming {
  key: { articleId: string; position: number };
  item: NewsItem;
  categoryId: string;
  time?: number;
}

async function takeIn(
  transact: Transact,
  { key, item, categoryId, time }: Incoming,
  report: SyncReport,
): Promise<void> {
  const isThis = and(eq(wechatArticles.articleId, key.articleId), eq(wechatArticles.position, key.position));
  if ((await transact(({ tx }) => tx.$count(wechatArticles, isThis))) > 0) {
    report.existing++;
    return;
  }
  const { html, titleImage, missed } = await withOwnPictures(transact, item);
  const isNew = await transact(async (context) => {
    // Someone else's run may have got here while the pictures came.
    const claimed = await context.tx.insert(wechatArticles).values(key).onConflictDoNothing().returning();
    if (claimed.length === 0) return false;
    await createRecord(permitted(context, permissionTo('TitleImageUpdate', content)), contentType, {
      title: cut(item.title, 200) ?? '（无标题）',
      author: cut(item.author, 50),
      summary: cut(item.digest, 500),
      publishTime: time ? chinaIso(new Date(time * 1000)) : null,
      content: html,
      titleImage,
      categoryId,
    });
    return true;
  });
  report[isNew ? 'added' : 'existing']++;
  if (isNew) report.missedImages += missed;
}

export const wechatRoutes: Route[] = [
  ...settingsRoutes(officialAccount, async (account) => {
    await postsOf(account)(0, 1);
  }),

  steppedRoute(contentCalls.syncWechatNews, needs(permissionTo('Create', content)), async ({ transact, input }) => {
    const published = postsOf(await transact((context) => requireAccount(context, officialAccount)));
    const report: SyncReport = { added: 0, existing: 0, missedImages: 0, failed: [], nextOffset: null, totalCount: 0 };
    do {
      const offset = report.nextOffset ?? input.offset ?? 0;
      const { item: posts, total_count: totalCount } = await published(offset);
      const categoryId = await transact((context) => targetCategory(context, input.categoryId));
      for (const { article_id: articleId, update_time: time, content: post } of posts) {
        for (const [position, item] of post.news_item.entries()) {
          if (item.is_deleted) continue;
          await takeIn(transact, { key: { articleId, position }, item, categoryId, time }, report).catch(
            (error: unknown) => {
              if (!(error instanceof Refusal)) throw error;
              report.failed.push({ title: item.title, reason: error.details });
            },
          );
        }
      }
      const next = offset + posts.length;
      Object.assign(report, { totalCount, nextOffset: posts.length > 0 && next < totalCount ? next : null });
    } while (report.nextOffset !== null && input.offset === undefined);
    return report;
  }),
];
