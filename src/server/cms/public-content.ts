import { and, asc, desc, eq, inArray, isNull, lte, ne, sql, type SQL } from 'drizzle-orm';
import { photo } from '@/domain/cms/album';
import { content } from '@/domain/cms/content';
import type { publicCalls, Teaser } from '@/domain/cms/public';
import { friendLink, swiper } from '@/domain/cms/site';
import { ATTACHMENT_TYPES } from '@/domain/files/attachments';
import { projectResult } from '@/domain/projects/project';
import { hostTypeOf } from '@/domain/records/declaration';
import { plainTextOf } from '@/domain/rich-text/stored';
import type { OutputOf, ParsedInputOf } from '@/domain/wire/call';
import { DEFAULT_PAGE_SIZE, type Paging } from '@/domain/wire/params';
import type { TenantContext } from '@/server/platform/context';
import { contains } from '@/server/platform/database/columns';
import { only } from '@/server/platform/database/rows';
import { locate, type StoredFile } from '@/server/platform/files/stores';
import { derivedRows } from '@/server/platform/records/derived-rows';
import { notFound } from '@/server/platform/refusal';
import { attachments } from '@/server/platform/schema/files';
import { projectResults } from '@/server/projects/tables';
import { coversOf } from './albums';
import { branchOf, VISIBLE_CATEGORIES } from './categories';
import { publishedIn } from './contents';
import { pictureOf, publicHtml, type Later } from './public-addresses';
import { IS_PUBLIC_RESULT } from './public-projects';
import { atAnchor } from './site';
import { albums, categories, contents, friendLinks, photos, swipers } from './tables';

type Calls = typeof publicCalls;
type Reply<Name extends keyof Calls> = Promise<OutputOf<Calls[Name]>>;

/** So much of an article's HTML is read for a summary, which is room for all the pictures that it may begin with. */
const OPENING_LENGTH = 60_000;
const SUMMARY_LENGTH = 120;

// What is public. Lists, single records, praise and files all ask these.
const isLive = ({ now }: TenantContext): SQL | undefined =>
  and(
    eq(contents.status, 'Published'),
    lte(contents.publishTime, now.toISOString()),
    inArray(contents.categoryId, VISIBLE_CATEGORIES),
  );
const IS_PUBLIC_PHOTO = and(
  eq(photos.allowPublicity, true),
  inArray(photos.albumId, sql`(select id from ${albums} where is_public)`),
);

export async function publicCategories({ tx }: TenantContext): Reply<'categories'> {
  const rows = await tx
    .select()
    .from(categories)
    .where(inArray(categories.id, VISIBLE_CATEGORIES))
    .orderBy(asc(categories.displayOrder), asc(categories.id));
  const codes = new Map(rows.map(({ id, code }) => [id, code]));
  return {
    items: rows.map(({ code, displayName, kind, parentId }) => ({
      code,
      displayName,
      kind,
      parentCode: codes.get(parentId ?? '') ?? null,
    })),
  };
}

async function articlesWhere(
  context: TenantContext,
  where: SQL | undefined,
  page: Paging,
): Promise<{ teaser: Teaser; html: string }[]> {
  const rows = await context.tx
    .select({ row: contents, category: { code: categories.code, displayName: categories.displayName } })
    .from(contents)
    .innerJoin(categories, eq(categories.id, contents.categoryId))
    .where(where)
    .orderBy(desc(contents.isSticky), desc(contents.publishTime), desc(contents.id))
    .limit(page.maxResultCount ?? DEFAULT_PAGE_SIZE)
    .offset(page.skipCount ?? 0);
  return rows.map(({ row, category }) => {
    const { id, title, author, isSticky, praiseCount } = row;
    const html = row.content ?? '';
    const start = html.slice(0, OPENING_LENGTH).replace(/<[^<>]*$/, '');
    const opening = (): string => plainTextOf(start).replaceAll('[图片]', '').replace(/\s+/g, ' ').trim();
    const summary = row.summary ?? opening().slice(0, SUMMARY_LENGTH).toWellFormed();
    const titleImage = row.titleImage ? pictureOf(context, row.titleImage) : null;
    const publishTime = row.publishTime ?? '';
    return { html, teaser: { id, title, summary, author, category, titleImage, publishTime, isSticky, praiseCount } };
  });
}

export async function publicArticles(
  context: TenantContext,
  query: ParsedInputOf<Calls['articles']>,
): Reply<'articles'> {
  const { categoryCode, keyword, publishYear, noContainsId } = query;
  const where = and(
    isLive(context),
    categoryCode ? inArray(contents.categoryId, branchOf(categoryCode)) : undefined,
    keyword ? contains(contents.title, keyword) : undefined,
    publishYear ? publishedIn(publishYear) : undefined,
    noContainsId ? ne(contents.id, noContainsId) : undefined,
  );
  const items = (await articlesWhere(context, where, query)).map(({ teaser }) => teaser);
  return { totalCount: await context.tx.$count(contents, where), items };
}

export async function publicArticle(context: TenantContext, id: string): Promise<Later<Awaited<Reply<'article'>>>> {
  const [found] = await articlesWhere(context, and(isLive(context), eq(contents.id, id)), {});
  if (!found) throw notFound(content.label);
  return async () => ({ ...found.teaser, content: await publicHtml(context, found.html) });
}

export async function refuseUnlessLive(context: TenantContext, id: string): Promise<void> {
  if ((await context.tx.$count(contents, and(isLive(context), eq(contents.id, id)))) === 0)
    throw notFound(content.label);
}

/** Not an edit: it leaves no history, and no open form meets a conflict. */
export async function addPraise(context: TenantContext, id: string): Reply<'praise'> {
  await refuseUnlessLive(context, id);
  const [{ praiseCount }, isThis] = [contents, eq(contents.id, id)];
  await derivedRows(context, contents).set(isThis, { praiseCount: sql`${praiseCount} + 1` });
  return only(await context.tx.select({ praiseCount }).from(contents).where(isThis));
}

export async function publicSwipers(context: TenantContext, anchorName: string): Reply<'swipers'> {
  const rows = await context.tx
    .select()
    .from(swipers)
    .where(atAnchor(anchorName))
    .orderBy(asc(swipers.displayOrder), asc(swipers.id));
  return {
    items: rows.map(({ id, displayName, link, image }) => ({
      id,
      displayName,
      link,
      image: pictureOf(context, image),
    })),
  };
}

export async function publicLinks(context: TenantContext): Reply<'links'> {
  const rows = await context.tx.select().from(friendLinks).orderBy(asc(friendLinks.displayOrder), asc(friendLinks.id));
  return {
    items: rows.map(({ id, name, link, logo }) => ({ id, name, link, logo: logo ? pictureOf(context, logo) : null })),
  };
}

/** An album shows once it has a photo that may. */
export async function publicAlbums(context: TenantContext, page: Paging): Reply<'albums'> {
  const { tx } = context;
  const where = inArray(albums.id, tx.select({ id: photos.albumId }).from(photos).where(IS_PUBLIC_PHOTO));
  const rows = await tx
    .select()
    .from(albums)
    .where(where)
    .orderBy(desc(albums.id))
    .limit(page.maxResultCount ?? DEFAULT_PAGE_SIZE)
    .offset(page.skipCount ?? 0);
  const covers = await coversOf(
    context,
    rows.map(({ id }) => id),
    IS_PUBLIC_PHOTO,
  );
  const items = rows.flatMap(({ id, name }) =>
    covers
      .filter(({ albumId }) => albumId === id)
      .map(({ photoCount, coverFile }) => ({ id, name, photoCount, cover: pictureOf(context, coverFile) })),
  );
  return { totalCount: await tx.$count(albums, where), items };
}

export async function publicPhotos(context: TenantContext, albumId: string, page: Paging): Reply<'photos'> {
  const where = and(IS_PUBLIC_PHOTO, eq(photos.albumId, albumId));
  const totalCount = await context.tx.$count(photos, where);
  if (totalCount === 0) throw notFound('相册');
  const rows = await context.tx
    .select()
    .from(photos)
    .where(where)
    .orderBy(desc(photos.id))
    .limit(page.maxResultCount ?? DEFAULT_PAGE_SIZE)
    .offset(page.skipCount ?? 0);
  return { totalCount, items: rows.map(({ id, name, file }) => ({ id, name, image: pictureOf(context, file) })) };
}

/** A file is public while a field of a public record names it. */
export async function publicFile(context: TenantContext, id: string): Promise<StoredFile> {
  const { tx } = context;
  const hosts = [
    { record: content, table: contents, isPublic: isLive(context) },
    { record: photo, table: photos, isPublic: IS_PUBLIC_PHOTO },
    { record: projectResult, table: projectResults, isPublic: IS_PUBLIC_RESULT },
    { record: swiper, table: swipers },
    { record: friendLink, table: friendLinks },
  ];
  const [file] = await tx
    .select()
    .from(attachments)
    .where(and(eq(attachments.id, id), isNull(attachments.removedAt)));
  const host = hosts.find(({ record }) => hostTypeOf(record) === file?.hostType);
  // Where a HEIC photo was taken cannot be removed from it.
  if (file?.contentType === ATTACHMENT_TYPES.heic) throw notFound('文件');
  if (!file?.field || !file.hostId || !host) throw notFound('文件');
  if ((await tx.$count(host.table, and(eq(host.table.id, file.hostId), host.isPublic))) === 0) throw notFound('文件');
  return locate(context, file);
}
