import { z } from 'zod';
import { readReply } from '@/server/platform/services/ask';
import { WECHAT, WechatClient, type WechatAccount } from '@/server/platform/services/wechat';

const PAGE_SIZE = 20;

const text = z.string().catch('');
const newsItem = z.object({
  title: text,
  author: text,
  digest: text,
  content: text,
  thumb_url: text,
  url: text,
  is_deleted: z.coerce.boolean().catch(false),
});
export type NewsItem = z.output<typeof newsItem>;

const post = z.object({
  article_id: z.string(),
  update_time: z
    .number()
    .min(0)
    .max(2 ** 32)
    .optional()
    .catch(undefined),
  content: z.object({ news_item: z.array(newsItem) }),
});
const page = z.object({ total_count: z.int(), item: z.array(post).default([]) });

/** Reads what an official account has published, a page at a time. */
export function postsOf(account: WechatAccount): (offset: number, count?: number) => Promise<z.output<typeof page>> {
  const client = new WechatClient(account, {
    48_001: '这个公众号没有读取已发表文章的接口权限，一般需要先完成微信认证',
  });
  return async (offset, count = PAGE_SIZE) =>
    readReply(WECHAT, await client.post('/cgi-bin/freepublish/batchget', { offset, count, no_content: 0 }), page);
}
