import { z } from 'zod';
import { conflict, Refusal } from '../refusal';
import { addressAt, ask, readReply, remark, shaped } from './ask';
import type { Fence } from './network';

export interface WechatAccount {
  appId: string;
  appSecret: string;
  apiBase: string | null;
  fence: Fence;
}

export const WECHAT = '微信';
const STALE_TOKEN = [40_001, 40_014, 42_001];
const BAD_CODE = [40_029, 40_163];
const PROBLEMS: Record<number, string> = {
  40_013: '微信不认识这个 AppID',
  40_125: '微信不接受这个 AppSecret',
  40_164: '本服务器的 IP 不在微信的白名单中',
  41_030: '小程序里没有这个页面，或它还没有发布',
  45_009: '今天调用微信接口的次数已用完，请明天再试',
};

const failure = z.object({ errcode: z.int(), errmsg: z.string().catch('') });
const errorCodeOf = (reply: Buffer): number => shaped(reply, failure)?.errcode ?? 0;

/** An official account's or a mini-program's API. A stable token is the same for every server that asks, so none is stored. */
export class WechatClient {
  #token?: string;

  /** `problems` words the error codes that mean something particular to the caller. */
  constructor(
    private readonly account: WechatAccount,
    private readonly problems: Record<number, string> = {},
  ) {}

  #ask(path: string, query: Record<string, string>, question: { body?: object; once?: boolean }): Promise<Buffer> {
    const { apiBase, fence } = this.account;
    return ask(WECHAT, addressAt(apiBase ?? 'https://api.weixin.qq.com', path, query), { ...question, fence });
  }

  #accepted(reply: Buffer): Buffer {
    const { errcode: code = 0, errmsg } = shaped(reply, failure) ?? {};
    if (code === 0) return reply;
    const problem = this.problems[code] ?? PROBLEMS[code] ?? `微信拒绝了请求（错误码 ${code}）`;
    throw conflict(problem + remark(errmsg, [this.account.appSecret, this.#token]));
  }

  async newToken(): Promise<string> {
    const body = { grant_type: 'client_credential', appid: this.account.appId, secret: this.account.appSecret };
    const reply = this.#accepted(await this.#ask('/cgi-bin/stable_token', {}, { body }));
    this.#token = readReply(WECHAT, reply, z.object({ access_token: z.string() })).access_token;
    return this.#token;
  }

  /** A call that needs the token, and is safe to send again. */
  async post(path: string, body: object): Promise<Buffer> {
    const send = (token: string): Promise<Buffer> => this.#ask(path, { access_token: token }, { body });
    const reply = await send(this.#token ?? (await this.newToken()));
    return this.#accepted(STALE_TOKEN.includes(errorCodeOf(reply)) ? await send(await this.newToken()) : reply);
  }

  /** Whose code from `wx.login` this is. The session key that comes with it is dropped here. */
  async openIdOf(code: string): Promise<string> {
    const { appId: appid, appSecret: secret } = this.account;
    const query = { appid, secret, js_code: code, grant_type: 'authorization_code' };
    const reply = await this.#ask('/sns/jscode2session', query, { once: true });
    if (BAD_CODE.includes(errorCodeOf(reply))) throw new Refusal(401, '微信登录凭证无效或已经用过，请重新登录');
    return readReply(WECHAT, this.#accepted(reply), z.object({ openid: z.string().min(1) })).openid;
  }
}
