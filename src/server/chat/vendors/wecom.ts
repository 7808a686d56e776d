import { z } from 'zod';
import { addressAt, ask, readReply, remark } from '@/server/platform/services/ask';
import {
  cutToBytes,
  failureOf,
  inert,
  refuseIfTooLarge,
  unless,
  withTokenOf,
  type Adapter,
  type AppAccount,
  type Book,
  type ChatApp,
  type Meanings,
  type Member,
} from './adapter';

const WECOM = '企业微信';
const ROOT = 1;
const LEFT = 5;

const MEANINGS: Meanings = [
  ['StaleToken', '不接受刚发的凭证', 40_014, 42_001],
  ['Setup', '不接受这个 Secret', 40_001],
  ['Setup', '不认识这个企业 ID', 40_013],
  ['Setup', '说 AgentId 与 Secret 不是同一个应用的', 40_056, 301_002],
  ['Setup', '不信任本服务器的 IP，请把下面说明里的 IP 加入应用的“企业可信IP”', 60_020],
  ['Setup', '不允许这个 Secret 这样用。请填应用的 Secret，而不是通讯录同步的', 48_002, 48_009],
  ['Setup', '不信任善录的域名，请在应用里设置“可信域名”', 50_001],
  ['Setup', '不认识这个 Webhook 地址，或它已被移除、停用', 93_000, 93_004],
  ['Recipient', '找不到这位同事，或对方不在应用的可见范围内', 81_013, 60_011, 60_021, 60_111, 46_004],
  ['Busy', '说调用太频繁', 45_009, 45_033],
  ['BadCode', '说这次登录已经失效', 40_029, 42_003],
  ['Moot', '不再允许撤回这条消息', 42_052],
];

const outcome = z.object({ errcode: z.int(), errmsg: z.string().catch('') });

function accepted<Shape>(reply: Buffer, shape: z.ZodType<Shape>, secrets: (string | null)[]): Shape {
  const { errcode, errmsg } = readReply(WECOM, reply, outcome);
  if (errcode !== 0) throw failureOf(WECOM, MEANINGS, String(errcode), remark(errmsg, secrets));
  return readReply(WECOM, reply, shape);
}

const staff = z.object({
  userid: z.string(),
  name: z.string().optional(),
  department: z.array(z.int()).default([]),
  status: z.int().optional(),
});
const department = z.object({
  id: z.int(),
  name: z.string(),
  parentid: z.int(),
  department_leader: z.array(z.string()).default([]),
});
const agent = z.object({ allow_userinfos: z.object({ user: z.array(z.object({ userid: z.string() })) }).optional() });

/** Its ids ignore case. */
const idOf = (userid: string): string => userid.toLowerCase();

const memberOf = ({ userid, name, department: ids, status }: z.output<typeof staff>): Member => ({
  memberId: idOf(userid),
  staffId: null,
  name: name ?? userid,
  departmentIds: ids.map(String),
  hasLeft: status === LEFT,
});

function appOf(account: AppAccount): ChatApp {
  const { fence, appId, secret, agentId = '', apiBase, signInBase } = account;
  const base = `${(apiBase ?? 'https://qyapi.weixin.qq.com').replace(/\/$/, '')}/cgi-bin`;
  const withToken = withTokenOf(account, async () => {
    const reply = await ask(WECOM, addressAt(base, '/gettoken', { corpid: appId, corpsecret: secret }), { fence });
    const given = accepted(reply, z.object({ access_token: z.string(), expires_in: z.int() }), [secret]);
    return { token: given.access_token, seconds: given.expires_in };
  });
  const call = <Shape>(
    path: string,
    shape: z.ZodType<Shape>,
    { query, ...question }: { query?: Record<string, string>; body?: object; once?: boolean } = {},
  ): Promise<Shape> =>
    withToken(async (token) => {
      const address = addressAt(base, path, { ...query, access_token: token });
      return accepted(await ask(WECOM, address, { ...question, fence }), shape, [secret, token]);
    });
  const readAgent = () => call('/agent/get', agent, { query: { agentid: agentId } });
  const readStaff = (userid: string) => call('/user/get', staff, { query: { userid } }).catch(unless('Recipient'));

  return {
    signInAddress(redirectUri, state, userAgent) {
      const query = { appid: appId, redirect_uri: redirectUri };
      if (!/wxwork/i.test(userAgent)) {
        const asked = { login_type: 'CorpApp', ...query, agentid: agentId, state };
        return addressAt(signInBase ?? 'https://login.work.weixin.qq.com', '/wwlogin/sso/login', asked);
      }
      const asked = { ...query, response_type: 'code', scope: 'snsapi_base', state, agentid: agentId };
      return `${addressAt(signInBase ?? 'https://open.weixin.qq.com', '/connect/oauth2/authorize', asked)}#wechat_redirect`;
    },
    async personOf(code) {
      const { userid } = await call('/auth/getuserinfo', z.object({ userid: z.string().optional() }), {
        query: { code },
        once: true,
      });
      // A linked company's member comes as `CorpId/userid`.
      return userid && !userid.includes('/') ? { memberId: idOf(userid), staffId: null } : undefined;
    },
    async send({ memberId }, { title, text, url }) {
      const textcard = { title: cutToBytes(inert(title), 128), description: cutToBytes(inert(text), 512), url };
      const body = {
        touser: memberId,
        agentid: Number(agentId),
        msgtype: 'textcard',
        textcard,
        enable_duplicate_check: 1,
      };
      return (await call('/message/send', z.object({ msgid: z.string().default('') }), { body })).msgid;
    },
    async close(msgid) {
      if (msgid) await call('/message/recall', z.unknown(), { body: { msgid } });
    },
    check: readAgent,
    async readBook() {
      const listed = await call('/department/list', z.object({ department: z.array(department).default([]) }));
      const book: Book = {
        departments: listed.department
          .filter(({ id }) => id !== ROOT)
          .map(({ id, name, parentid, department_leader: [leader] }) => ({
            id: String(id),
            name,
            parentId: String(parentid),
            leaderId: leader && idOf(leader),
          })),
        members: [],
      };
      for (const { id } of listed.department) {
        refuseIfTooLarge(book);
        const query = { department_id: String(id) };
        const { userlist } = await call('/user/list', z.object({ userlist: z.array(staff).default([]) }), { query });
        book.members.push(...userlist.map(memberOf));
      }
      for (const { userid } of (await readAgent()).allow_userinfos?.user ?? []) {
        const single = await readStaff(userid);
        if (single) book.members.push(memberOf(single));
        refuseIfTooLarge(book);
      }
      return book;
    },
    hasLeft: async ({ memberId }) => (await readStaff(memberId))?.status === LEFT,
  };
}

export const wecom: Adapter = {
  appOf,
  async post({ fence, webhook }, { title, lines }) {
    const body = { msgtype: 'text', text: { content: inert([title, ...lines].join('\n')) } };
    const reply = await ask(WECOM, webhook, { fence, body, once: true });
    accepted(reply, z.unknown(), [new URL(webhook).searchParams.get('key')]);
  },
};
