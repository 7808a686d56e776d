import { createHmac } from 'node:crypto';
import { z } from 'zod';
import { addressAt, ask, readReply, remark, type Question } from '@/server/platform/services/ask';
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
  type Card,
  type ChatApp,
  type Meanings,
  type Member,
} from './adapter';

const FEISHU = '飞书';
const ROOT = '0';
const MOST_PAGES = 200;

const MEANINGS: Meanings = [
  ['StaleToken', '不接受刚发的凭证', 99_991_663, 99_991_665],
  ['Setup', '不接受这个 App ID 或 App Secret', 10_003, 10_014, 10_015],
  ['Setup', '不信任本服务器的 IP，请把它加入 IP 白名单', 99_991_401, 19_022],
  ['Setup', '说应用缺少权限，请在“权限管理”里开通并重新发布', 99_991_672],
  ['Setup', '说应用没有启用机器人，请添加这项能力并重新发布', 230_006],
  ['Setup', '本月的免费调用次数已经用完', 99_991_403],
  ['Setup', '不认识善录的地址，请在应用的“重定向 URL”里添加它', 20_071],
  ['Setup', '不认识这个 Webhook 地址', 19_001],
  ['Setup', '的签名校验没有通过，请核对加签密钥和服务器的时间', 19_021],
  ['Setup', '的机器人要求关键词，请把关键词设为“善录”', 19_024],
  ['Recipient', '找不到这位同事，或对方不在应用的可用范围内', 230_013, 40_004, 41_050, 20_010, 99_992_361],
  ['Recipient', '说这位同事已经离职', 230_029],
  ['Recipient', '说这位同事关闭了这个机器人的消息', 230_053],
  ['Busy', '说调用太频繁', 99_991_400, 230_020, 11_232],
  ['BadCode', '说这次登录已经失效', 20_003, 20_004, 20_065],
  ['Moot', '不再允许更新这条消息', 230_031, 230_011],
];

const outcome = z.object({ code: z.int().default(0), msg: z.string().catch('') });

function accepted<Shape>(reply: Buffer, shape: z.ZodType<Shape>, secrets: (string | null | undefined)[]): Shape {
  const { code, msg } = readReply(FEISHU, reply, outcome);
  if (code !== 0) throw failureOf(FEISHU, MEANINGS, String(code), remark(msg, secrets));
  return readReply(FEISHU, reply, shape);
}

const dataOf = <Shape>(shape: z.ZodType<Shape>) => z.object({ data: shape }).transform(({ data }) => data);
const paged = z.object({ has_more: z.boolean().default(false), page_token: z.string().optional() });
const itemsOf = <Item>(item: z.ZodType<Item>) => paged.extend({ items: z.array(item).default([]) });
const ids = z.array(z.string()).default([]);
const staff = z.object({
  open_id: z.string(),
  name: z.string(),
  mobile: z.string().optional(),
  department_ids: ids,
  status: z.object({ is_resigned: z.boolean().optional() }).optional(),
});
const department = z.object({
  open_department_id: z.string(),
  parent_department_id: z.string().default(ROOT),
  name: z.string(),
  leader_user_id: z.string().optional(),
});

const memberOf = ({
  open_id: memberId,
  name,
  mobile,
  department_ids: departmentIds,
  status,
}: z.output<typeof staff>): Member => ({
  memberId,
  staffId: null,
  name,
  mobile: mobile?.replace(/^\+86/, ''),
  departmentIds,
  hasLeft: status?.is_resigned === true,
});

const plain = (content: string) => ({ tag: 'plain_text', content: cutToBytes(inert(content), 2000) });

function contentOf({ title, text, url, task }: Card): string {
  const inApp = `https://applink.feishu.cn/client/web_url/open?mode=sidebar-semi&url=${encodeURIComponent(url)}`;
  const behaviors = [{ type: 'open_url', default_url: url, pc_url: inApp }];
  const button = {
    tag: 'button',
    type: task ? 'primary' : 'default',
    text: plain(task ? '去审批' : '查看'),
    behaviors,
  };
  return JSON.stringify({
    schema: '2.0',
    config: { update_multi: true },
    header: { title: plain(title) },
    body: { elements: [{ tag: 'div', text: plain(text) }, button] },
  });
}

function appOf(account: AppAccount): ChatApp {
  const { fence, appId, secret, apiBase, signInBase } = account;
  const accounts = signInBase ?? 'https://accounts.feishu.cn';
  type Asked = Omit<Question, 'fence'> & { query?: Record<string, string> };
  async function askFor<Shape>(
    path: string,
    shape: z.ZodType<Shape>,
    { query, ...question }: Asked,
    token?: string,
  ): Promise<Shape> {
    const address = addressAt(apiBase ?? 'https://open.feishu.cn', `/open-apis${path}`, query);
    const headers = token ? { authorization: `Bearer ${token}` } : undefined;
    return accepted(await ask(FEISHU, address, { ...question, headers, fence }), shape, [secret, token]);
  }
  const withToken = withTokenOf(account, async () => {
    const shape = z.object({ tenant_access_token: z.string(), expire: z.int() });
    const body = { app_id: appId, app_secret: secret };
    const given = await askFor('/auth/v3/tenant_access_token/internal', shape, { body });
    return { token: given.tenant_access_token, seconds: given.expire };
  });
  const call = <Shape>(path: string, shape: z.ZodType<Shape>, asked: Asked = {}): Promise<Shape> =>
    withToken((token) => askFor(path, dataOf(shape), asked, token));

  async function pagesOf<Page extends z.output<typeof paged>>(
    path: string,
    shape: z.ZodType<Page>,
    query = {},
  ): Promise<Page[]> {
    const pages: Page[] = [];
    for (let last: Page | undefined; (!last || last.has_more) && pages.length < MOST_PAGES; pages.push(last)) {
      const from: object = last?.page_token ? { page_token: last.page_token } : {};
      last = await call(path, shape, { query: { ...query, ...from, page_size: '50' } });
    }
    return pages;
  }
  const readScopes = () => pagesOf('/contact/v3/scopes', paged.extend({ department_ids: ids, user_ids: ids }));
  const readStaff = (id: string) =>
    call(`/contact/v3/users/${encodeURIComponent(id)}`, z.object({ user: staff })).catch(unless('Recipient'));

  return {
    signInAddress: (redirectUri, state) =>
      addressAt(accounts, '/open-apis/authen/v1/authorize', {
        client_id: appId,
        response_type: 'code',
        redirect_uri: redirectUri,
        state,
      }),
    async personOf(code, redirectUri) {
      const body = {
        grant_type: 'authorization_code',
        client_id: appId,
        client_secret: secret,
        code,
        redirect_uri: redirectUri,
      };
      async function identify(): Promise<string> {
        const reply = await ask(FEISHU, addressAt(accounts, '/oauth/v3/token'), { body, fence, once: true });
        const { access_token: token } = accepted(reply, z.object({ access_token: z.string() }), [secret]);
        return (await askFor('/authen/v1/user_info', dataOf(z.object({ open_id: z.string() })), {}, token)).open_id;
      }
      const memberId = await identify().catch(unless('Recipient'));
      return memberId ? { memberId, staffId: null } : undefined;
    },
    async send({ memberId }, card) {
      const body = { receive_id: memberId, msg_type: 'interactive', content: contentOf(card), uuid: card.id };
      const query = { receive_id_type: 'open_id' };
      return (await call('/im/v1/messages', z.object({ message_id: z.string() }), { body, query })).message_id;
    },
    async close(messageId, closed) {
      const asked = { method: 'PATCH', body: { content: contentOf(closed) } } as const;
      await withToken((token) => askFor(`/im/v1/messages/${encodeURIComponent(messageId)}`, z.unknown(), asked, token));
    },
    check: readScopes,
    async readBook() {
      const inScope = await readScopes();
      const found = new Map<string, z.output<typeof department>>();
      for (const id of inScope.flatMap((one) => one.department_ids)) {
        const path = `/contact/v3/departments/${encodeURIComponent(id)}`;
        const top = id === ROOT ? [] : [(await call(path, z.object({ department }))).department];
        const below = await pagesOf(`${path}/children`, itemsOf(department), { fetch_child: 'true' });
        for (const one of [...top, ...below.flatMap(({ items }) => items)]) found.set(one.open_department_id, one);
      }
      const book: Book = {
        departments: [...found].map(([id, one]) => ({
          id,
          name: one.name,
          parentId: one.parent_department_id,
          leaderId: one.leader_user_id,
        })),
        members: [],
      };
      for (const id of new Set([...inScope.flatMap((one) => one.department_ids), ...found.keys()])) {
        refuseIfTooLarge(book);
        const pages = await pagesOf('/contact/v3/users/find_by_department', itemsOf(staff), { department_id: id });
        book.members.push(...pages.flatMap(({ items }) => items.map(memberOf)));
      }
      for (const id of inScope.flatMap((one) => one.user_ids)) {
        const single = await readStaff(id);
        if (single) book.members.push(memberOf(single.user));
        refuseIfTooLarge(book);
      }
      return book;
    },
    hasLeft: async ({ memberId }) => (await readStaff(memberId))?.user.status?.is_resigned === true,
  };
}

export const feishuSignature = (secret: string, timestamp: string): string =>
  createHmac('sha256', `${timestamp}\n${secret}`).digest('base64');

export const feishu: Adapter = {
  appOf,
  async post({ fence, webhook, signSecret }, { title, lines, now }) {
    const timestamp = String(Math.floor(now.getTime() / 1000));
    const signed = signSecret && { timestamp, sign: feishuSignature(signSecret, timestamp) };
    const body = { ...signed, msg_type: 'text', content: { text: inert([title, ...lines].join('\n')) } };
    const reply = await ask(FEISHU, webhook, { fence, body, once: true });
    accepted(reply, z.object({ code: z.int() }), [signSecret, webhook.split('/').at(-1)]);
  },
};
