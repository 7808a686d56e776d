import { text } from 'node:stream/consumers';
import { Parser } from 'htmlparser2';
import { imageCapture, WECHAT_ARTICLE_HOST } from '@/domain/services/storage';
import type { TenantContext } from '@/server/platform/context';
import { download, type WebSource } from '@/server/platform/files/download';
import { conflict, invalidField, Refusal } from '@/server/platform/refusal';
import { fenceOf } from '@/server/platform/services/network';
import { settingsOf } from '@/server/platform/services/settings';
import type { NewsItem } from './wechat-posts';

// An article as its readers get it. WeChat documents none of this: the marks are those that its pages are known to have.

export interface ArticleKey {
  articleId: string;
  position: number;
}

export interface ArticlePage {
  /** Undefined where neither the page nor its link says which article it is. */
  key?: ArticleKey;
  item: NewsItem;
  time?: number;
}

const MAX_DEPTH = 1000;
const PASTE_INSTEAD = '也可以在浏览器里打开文章，复制后粘贴进编辑器';

/** An article has many links, but one account, message and place in that message. */
function keyOf(account?: string | null, message?: string | null, place?: string | null): ArticleKey | undefined {
  if (!/^[\w+/=-]{1,64}$/.test(account ?? '') || !/^\d{1,20}$/.test(message ?? '')) return undefined;
  return { articleId: `${account} ${message}`, position: /^[1-9]\d?$/.test(place ?? '') ? Number(place) - 1 : 0 };
}

export function keyInLink(link: string): ArticleKey | undefined {
  if (!URL.canParse(link)) return undefined;
  const asked = new URL(link.replaceAll('&amp;', '&')).searchParams;
  return keyOf(asked.get('__biz'), asked.get('mid'), asked.get('idx'));
}

/** A script's variable, which is set as in `var biz = "" || "MzA…";`. */
const variableIn = (page: string, name: string): string | undefined =>
  new RegExp(`var ${name} ?= ?(?:"" ?\\|\\| ?){0,3}"([^"]{1,64})"`).exec(page)?.[1];

/** The page's `meta` values, and the inside of the element that holds the article. That element is hidden until its scripts run. */
function partsOf(page: string): { meta: Map<string, string>; body?: string } {
  const meta = new Map<string, string>();
  let [depth, bodyDepth, start] = [0, 0, 0];
  let body: string | undefined;
  const parser: Parser = new Parser({
    onopentag(tag, { id, property, name, content = '' }) {
      if (++depth > MAX_DEPTH) throw invalidField('url', '这个网页的格式嵌套得太深，无法读取');
      if (tag === 'meta') meta.set(property ?? name ?? '', content);
      if (id === 'js_content' && bodyDepth === 0) [bodyDepth, start] = [depth, parser.endIndex + 1];
    },
    onclosetag() {
      if (depth-- === bodyDepth) body ??= page.slice(start, parser.startIndex);
    },
  });
  parser.end(page);
  return { meta, body };
}

function whyNoArticle(page: string): Refusal {
  if (/环境异常|完成验证|访问过于频繁/.test(page))
    return conflict(`微信要求先完成验证，服务器暂时读不到这篇文章。请过些时候再试，${PASTE_INSTEAD}`);
  if (/已被发布者删除|无法查看|链接已过期/.test(page)) return conflict('这篇文章已被删除，或链接已经过期');
  return conflict(`这个链接里没有找到文章的正文。请检查链接，${PASTE_INSTEAD}`);
}

export async function articleSourceOf(context: TenantContext): Promise<WebSource> {
  const host = ((await settingsOf(context, imageCapture))?.articleHost ?? WECHAT_ARTICLE_HOST).toLowerCase();
  return {
    task: '读取文章',
    fence: fenceOf(context),
    hosts: [host],
    notListed: (other) => invalidField('url', `只能导入 ${host} 上的文章，而这个链接指向 ${other}`),
    maxBytes: 10 * 1024 * 1024,
    tooLarge: new Refusal(413, '这个网页太大：不能超过 10 MB'),
    timeoutMs: 30_000,
    headers: { 'user-agent': 'Mozilla/5.0 (compatible; Shanlu)' },
  };
}

export async function fetchArticle(source: WebSource, link: string): Promise<ArticlePage> {
  const page = await text(download(source, link));
  const { meta, body } = partsOf(page);
  if (!body?.trim()) throw whyNoArticle(page);
  const said = (name: string): string => meta.get(name) ?? '';
  const [account, message, place, time] = ['biz', 'mid', 'idx', 'ct'].map((name) => variableIn(page, name));
  return {
    key: keyOf(account, message, place) ?? keyInLink(link) ?? keyInLink(said('og:url')),
    time: /^\d{10}$/.test(time ?? '') ? Number(time) : undefined,
    item: {
      title: said('og:title'),
      author: said('author'),
      digest: said('og:description'),
      content: body,
      thumb_url: said('og:image'),
      url: said('og:url') || link,
      is_deleted: false,
    },
  };
}
