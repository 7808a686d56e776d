import { z } from 'zod';
import type { officialAccount } from '@/domain/cms/wechat';
import type { SettingsValues } from '@/domain/services/settings';
import { conflict } from '@/server/platform/refusal';

export type Account = SettingsValues<typeof officialAccount.fields>;

const TIMEOUT_MS = 10_000;
const PAGE_SIZE = 20;
const STALE_TOKEN = [40_001, 40_014, 42_001];
const PROBLEMS: Record<number, string> = {
  40_013: '微信不认识这个 AppID',
  40_125: '微信不接受这个 AppSecret',
  40_164: '本服务器的 IP 不在公众号的白名单中',
  45_009: '今天调用微信接口的次数已用完，请明天再试',
  48_001: '这个公众号没有读取已发表文章的接口权限，一般需要先完成微信认证',
};

const text = z.string().catch('');
const newsItem = z.object({
  title: text,
  author: text,
  digest: text,
  content: text,
  thumb_url: text,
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
const failure = z.object({ errcode: z.int().refine((code) => code !== 0) });

/** The official account's API. A stable token is the same for every server that asks, so none is stored. */
export class WechatClient {
  #token?: string;

  constructor(private readonly account: Account) {}

  /** Both calls only read, so a lost one is safe to send again. */
  async #send(path: string, body: object): Promise<unknown> {
    const url = (this.account.apiBase ?? 'https://api.weixin.qq.com').replace(/\/$/, '') + path;
    const attempt = async (): Promise<unknown> => {
      const options = { method: 'POST', body: JSON.stringify(body), headers: { 'content-type': 'application/json' } };
      return (await fetch(url, { ...options, redirect: 'error', signal: AbortSignal.timeout(TIMEOUT_MS) })).json();
    };
    return attempt()
      .catch(attempt)
      .catch(() => Promise.reject(conflict('连接不上微信，请稍后再试')));
  }

  #read<Shape>(reply: unknown, shape: z.ZodType<Shape>): Shape {
    const code = failure.safeParse(reply).data?.errcode;
    if (code !== undefined) throw conflict(PROBLEMS[code] ?? `微信拒绝了请求（错误码 ${code}）`);
    const { data } = shape.safeParse(reply);
    if (data === undefined) throw conflict('微信返回的内容无法识别，请稍后再试');
    return data;
  }

  async #newToken(): Promise<string> {
    const { appId: appid, appSecret: secret } = this.account;
    const reply = await this.#send('/cgi-bin/stable_token', { grant_type: 'client_credential', appid, secret });
    this.#token = this.#read(reply, z.object({ access_token: z.string() })).access_token;
    return this.#token;
  }

  async published(offset: number, count = PAGE_SIZE): Promise<z.output<typeof page>> {
    const ask = (token: string): Promise<unknown> =>
      this.#send(`/cgi-bin/freepublish/batchget?access_token=${encodeURIComponent(token)}`, {
        offset,
        count,
        no_content: 0,
      });
    const reply = await ask(this.#token ?? (await this.#newToken()));
    const isStale = STALE_TOKEN.includes(failure.safeParse(reply).data?.errcode ?? 0);
    return this.#read(isStale ? await ask(await this.#newToken()) : reply, page);
  }
}
