import { and, eq, or, type SQL } from 'drizzle-orm';
import { content, contentCalls, type SyncReport } from '@/domain/cms/content';
import { officialAccount } from '@/domain/cms/wechat';
import { fileUrl } from '@/domain/files/attachments';
import { permissionTo } from '@/domain/identity/permissions';
import { TOO_LONG_WHEN_CLEAN } from '@/domain/rich-text/clean';
import { picturesIn } from '@/domain/rich-text/document';
import { readHtml } from '@/domain/rich-text/read-html';
import { MAX_RICH_TEXT_LENGTH } from '@/domain/rich-text/stored';
import { writeHtmlWithin } from '@/domain/rich-text/write-html';
import { chinaIso } from '@/domain/values/dates';
import type { Context } from '@/server/platform/context';
import { advisoryLock } from '@/server/platform/database/database';
import { capturePicture } from '@/server/platform/files/capture';
import { DownloadInterrupted } from '@/server/platform/files/download';
import { MAX_FILES_IN_A_FIELD } from '@/server/platform/files/embedded';
import { needs, steppedRoute, type Route, type Transact } from '@/server/platform/http/route';
import { invalidField, Refusal } from '@/server/platform/refusal';
import { cleanAhead } from '@/server/platform/rich-text/cleaner';
import { requireAccount, settingsRoutes } from '@/server/platform/services/settings';
import { sha256 } from '@/server/platform/vault';
import { records } from '@/server/platform/writing/records';
import { categoryType } from './categories';
import { contentType } from './contents';
import { categories, wechatArticles } from './tables';
import { articleSourceOf, fetchArticle, keyInLink, type ArticleKey } from './wechat-pages';
import { postsOf, type NewsItem } from './wechat-posts';

/** WeChat's markup is mostly styles that are dropped, so it may be longer than what is kept. */
const MAX_SOURCE_LENGTH = 2 * MAX_RICH_TEXT_LENGTH;
const DEFAULT_CATEGORY = { code: 'wechat', displayName: '公众号文章' };

async function targetCategory(context: Context, id?: string): Promise<string> {
  await advisoryLock(context.tx, context.tenantId, 'wechat category');
  const where = id ? eq(categories.id, id) : eq(categories.code, DEFAULT_CATEGORY.code);
  const [found] = await context.tx.select().from(categories).where(where);
  if (found) return found.id;
  if (id) throw invalidField('categoryId', '所选的栏目不存在');
  return (await records(context, categoryType, 'command').create(DEFAULT_CATEGORY)).id;
}

const cut = (text: string, length: number): string | null =>
  text.replaceAll('\0', '').trim().slice(0, length).toWellFormed() || null;

const titleOf = (item: NewsItem): string => cut(item.title, 200) ?? '（无标题）';

/** WeChat refuses its pictures to other sites, so each is copied. A passing failure stops the article until next time. */
async function withOwnPictures(
  transact: Transact,
  item: NewsItem,
): Promise<{ html: string; titleImage?: string; missed: number }> {
  const tooLong = invalidField('content', `正文${TOO_LONG_WHEN_CLEAN}`);
  if (item.content.length > MAX_SOURCE_LENGTH) throw tooLong;
  const { value: blocks, error } = readHtml(item.content);
  if (!blocks) throw invalidField('content', `正文${error}`);
  const pictures = picturesIn(blocks);
  const urls = new Set([item.thumb_url, ...pictures.map(({ src }) => src)].filter(Boolean));
  if (urls.size > MAX_FILES_IN_A_FIELD)
    throw invalidField('content', `正文里最多放 ${MAX_FILES_IN_A_FIELD} 个图片和附件`);
  const copies = new Map<string, string | undefined>();
  for (const url of urls) {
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
  const html = writeHtmlWithin(blocks, MAX_RICH_TEXT_LENGTH);
  if (html === undefined) throw tooLong;
  return { html, titleImage: copies.get(item.thumb_url), missed };
}

interface Incoming {
  /** Whatever it is known by: its place in the account's list, and its link. */
  keys: ArticleKey[];
  item: NewsItem;
  categoryId: string;
  time?: number;
}

/** True if it was taken in before, by either way. */
async function isKnown({ tx }: Context, keys: ArticleKey[]): Promise<boolean> {
  const isThis = ({ articleId, position }: ArticleKey): SQL | undefined =>
    and(eq(wechatArticles.articleId, articleId), eq(wechatArticles.position, position));
  const known = await tx.$count(wechatArticles, or(...keys.map(isThis)));
  if (known > 0 && known < keys.length) await tx.insert(wechatArticles).values(keys).onConflictDoNothing();
  return known > 0;
}

/** Makes a draft of an article. Undefined for one that was taken in before. */
async function takeIn(
  transact: Transact,
  { keys, item, categoryId, time }: Incoming,
): Promise<{ id: string; missed: number } | undefined> {
  if (await transact((context) => isKnown(context, keys))) return undefined;
  const { html, titleImage, missed } = await withOwnPictures(transact, item);
  await cleanAhead([html]);
  return transact(async (context) => {
    // Someone else's run may have got here while the pictures came.
    await advisoryLock(context.tx, context.tenantId, 'wechat articles');
    if (await isKnown(context, keys)) return undefined;
    await context.tx.insert(wechatArticles).values(keys);
    const { id } = await records(context, contentType, 'command').create({
      title: titleOf(item),
      author: cut(item.author, 50),
      summary: cut(item.digest, 500),
      publishTime: time ? chinaIso(new Date(time * 1000)) : null,
      content: html,
      titleImage,
      categoryId,
    });
    return { id, missed };
  });
}

async function takeInAndCount(transact: Transact, incoming: Incoming, report: SyncReport): Promise<void> {
  try {
    const draft = await takeIn(transact, incoming);
    report[draft ? 'added' : 'existing']++;
    report.missedImages += draft?.missed ?? 0;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    report.failed.push({ title: incoming.item.title, reason: error.details });
  }
}

/** For a page that does not say which article it is. */
function keyByAddress(link: string): ArticleKey {
  const { pathname, search } = new URL(link);
  return { articleId: sha256(pathname.startsWith('/s/') ? pathname : pathname + search), position: 0 };
}

const toCreate = needs(permissionTo('Create', content));

export const wechatRoutes: Route[] = [
  ...settingsRoutes(officialAccount, async (account) => {
    await postsOf(account)(0, 1);
  }),

  steppedRoute(contentCalls.syncWechatNews, toCreate, async ({ transact, input }) => {
    const published = postsOf(await transact((context) => requireAccount(context, officialAccount)));
    const report: SyncReport = { added: 0, existing: 0, missedImages: 0, failed: [], nextOffset: null, totalCount: 0 };
    do {
      const offset = report.nextOffset ?? input.offset ?? 0;
      const { item: posts, total_count: totalCount } = await published(offset);
      const categoryId = await transact((context) => targetCategory(context, input.categoryId));
      for (const { article_id: articleId, update_time: time, content: post } of posts) {
        for (const [position, item] of post.news_item.entries()) {
          if (item.is_deleted) continue;
          const keys = [{ articleId, position }, keyInLink(item.url)].filter((key) => key !== undefined);
          await takeInAndCount(transact, { keys, item, categoryId, time }, report);
        }
      }
      const next = offset + posts.length;
      Object.assign(report, { totalCount, nextOffset: posts.length > 0 && next < totalCount ? next : null });
    } while (report.nextOffset !== null && input.offset === undefined);
    return report;
  }),

  steppedRoute(contentCalls.importWechatArticle, toCreate, async ({ transact, input }) => {
    const { key, item, time } = await fetchArticle(await transact(articleSourceOf), input.url);
    const categoryId = await transact((context) => targetCategory(context, input.categoryId));
    const draft = await takeIn(transact, { keys: [key ?? keyByAddress(input.url)], item, categoryId, time });
    return { id: draft?.id ?? null, title: titleOf(item), missedImages: draft?.missed ?? 0 };
  }),
];
