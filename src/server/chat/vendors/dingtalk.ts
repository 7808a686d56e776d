import { createHmac } from 'node:crypto';
import { z } from 'zod';
import { DINGTALK_PATH } from '@/domain/identity/sign-in';
import { addressAt, ask, readReply, remark, type Question } from '@/server/platform/services/ask';
import {
  ChatFailure,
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
  type Person,
} from './adapter';

const DINGTALK = '钉钉';
const ROOT = 1;
const GONE = '60121';
const EXISTS = 'todo.taskCreate.paramError';
const DENIED = 'Forbidden.AccessDenied';

const MEANINGS: Meanings = [
  ['StaleToken', '不接受刚发的凭证', 40_014, 42_001, 'InvalidAuthentication'],
  ['Setup', '不接受这个 Client ID 或 Client Secret', 'invalidClientIdOrSecret'],
  ['Setup', '不信任本服务器的 IP，请把它加入应用的“服务器出口IP”', 60_020, `${DENIED}.IpNotInWhiteList`],
  ['Setup', '说应用缺少权限，请在“权限管理”里开通并重新发布', 60_011, `${DENIED}.AccessTokenPermissionDenied`],
  ['Setup', '本月的免费调用次数已经用完', 90_020, `${DENIED}.ApiCountLimitForOrg`],
  ['Setup', '不认识这个 Webhook 地址，或机器人已停用', 400_101, 400_102, 300_005],
  ['Setup', '的机器人安全设置没有通过，请核对加签密钥和服务器的时间；用关键词的，请把关键词设为“善录”', 310_000],
  ['Recipient', '找不到这位同事，或对方不在应用的通讯录范围内', 50_002, 50_004, GONE],
  [
    'Busy',
    '说调用太频繁',
    90_018,
    90_002,
    410_100,
    660_026,
    `${DENIED}.QpsLimitForAppkeyAndApi`,
    `${DENIED}.QpsLimitForApi`,
  ],
  ['BadCode', '说这次登录已经失效', 40_078],
  ['Moot', '里已经没有这条待办', 'todo.taskUpdate.paramError'],
];

const code = z.union([z.string(), z.number()]).optional();
const words = z.string().optional().catch(undefined);
const outcome = z.object({ errcode: code, sub_code: code, code, errmsg: words, sub_msg: words, message: words });

/** The old API and the new one each say no in their own way. */
function accepted<Shape>(reply: Buffer, shape: z.ZodType<Shape>, secrets: (string | null)[]): Shape {
  const said = readReply(DINGTALK, reply, outcome);
  const failed = String(said.sub_code ?? said.errcode ?? said.code ?? 0);
  if (failed !== '0')
    throw failureOf(DINGTALK, MEANINGS, failed, remark(said.sub_msg ?? said.errmsg ?? said.message, secrets));
  return readReply(DINGTALK, reply, shape);
}

const staff = z.object({
  userid: z.string(),
  unionid: z.string(),
  name: z.string(),
  mobile: z.string().optional(),
  dept_id_list: z.array(z.int()).default([]),
  leader: z.boolean().optional(),
});
const department = z.object({ dept_id: z.int(), name: z.string(), parent_id: z.int().default(ROOT) });
const page = z.object({ has_more: z.boolean(), next_cursor: z.int().optional(), list: z.array(staff).default([]) });
const scopes = z.object({
  auth_org_scopes: z.object({
    authed_dept: z.array(z.int()).default([]),
    authed_user: z.array(z.string()).default([]),
  }),
});
const made = z.object({ id: z.string() });
const resultOf = <Shape>(shape: z.ZodType<Shape>) => z.object({ result: shape }).transform(({ result }) => result);

const memberOf = ({ userid, unionid, name, mobile, dept_id_list: ids }: z.output<typeof staff>): Member => ({
  memberId: unionid,
  staffId: userid,
  name,
  mobile,
  departmentIds: ids.map(String),
  hasLeft: false,
});

const insideTheApp = (url: string): string =>
  `dingtalk://dingtalkclient/page/link?url=${encodeURIComponent(url)}&pc_slide=true`;

function appOf(account: AppAccount): ChatApp {
  const { fence, appId, secret, agentId, corpId, apiBase, signInBase } = account;
  async function askNew<Shape>(
    path: string,
    shape: z.ZodType<Shape>,
    question: Omit<Question, 'fence'>,
    token = '',
  ): Promise<Shape> {
    const address = addressAt(apiBase ?? 'https://api.dingtalk.com', `/v1.0${path}`);
    const headers = token ? { 'x-acs-dingtalk-access-token': token } : undefined;
    return accepted(await ask(DINGTALK, address, { ...question, headers, fence }), shape, [secret, token]);
  }
  const withToken = withTokenOf(account, async () => {
    const shape = z.object({ accessToken: z.string(), expireIn: z.int() });
    const given = await askNew('/oauth2/accessToken', shape, { body: { appKey: appId, appSecret: secret } });
    return { token: given.accessToken, seconds: given.expireIn };
  });
  const callNew = <Shape>(path: string, shape: z.ZodType<Shape>, question = {}): Promise<Shape> =>
    withToken((token) => askNew(path, shape, question, token));
  const callOld = <Shape>(path: string, shape: z.ZodType<Shape>, body?: object, once = false): Promise<Shape> =>
    withToken(async (token) => {
      const address = addressAt(apiBase ?? 'https://oapi.dingtalk.com', path, { access_token: token });
      return accepted(await ask(DINGTALK, address, { body, once, fence }), shape, [secret, token]);
    });
  const readStaff = (userid: string | null) => callOld('/topapi/v2/user/get', resultOf(staff), { userid });

  async function addToDo({ memberId }: Person, { id: sourceId, title, url, task }: Card): Promise<string> {
    // It rings only where somebody else has made the to-do.
    const creatorId = task?.fromId ?? memberId;
    const tasks = `/todo/users/${encodeURIComponent(creatorId)}/tasks`;
    const body = {
      sourceId,
      subject: cutToBytes(inert(title), 1024),
      creatorId,
      executorIds: [memberId],
      detailUrl: { appUrl: insideTheApp(url), pcUrl: insideTheApp(url) },
      isOnlyShowExecutor: true,
      notifyConfigs: { dingNotify: '1' },
    };
    const { id } = await callNew(tasks, made, { body }).catch((error: unknown) =>
      error instanceof ChatFailure && error.code === EXISTS
        ? callNew(`${tasks}/sources/${sourceId}`, made).catch(() => Promise.reject(error))
        : Promise.reject(error),
    );
    return `${tasks}/${encodeURIComponent(id)}`;
  }

  async function readDepartment(book: Book, id: number): Promise<void> {
    for (let cursor: number | undefined = 0; cursor !== undefined;) {
      const body: object = { dept_id: id, cursor, size: 100 };
      const { has_more, next_cursor, list } = await callOld('/topapi/v2/user/list', resultOf(page), body);
      book.members.push(...list.map(memberOf));
      const own = book.departments.find((one) => one.id === String(id));
      if (own) own.leaderId ??= list.find(({ leader }) => leader)?.unionid;
      refuseIfTooLarge(book);
      cursor = has_more && list.length > 0 ? next_cursor : undefined;
    }
  }

  return {
    signInAddress: (redirectUri, state) =>
      addressAt(signInBase ?? 'https://login.dingtalk.com', '/oauth2/auth', {
        client_id: appId,
        redirect_uri: redirectUri,
        response_type: 'code',
        scope: 'openid',
        state,
        prompt: 'consent',
      }),
    async personOf(authCode) {
      const body = { clientId: appId, clientSecret: secret, code: authCode, grantType: 'authorization_code' };
      const { accessToken } = await askNew('/oauth2/userAccessToken', z.object({ accessToken: z.string() }), {
        body,
        once: true,
      });
      const { unionId } = await askNew('/contact/users/me', z.object({ unionId: z.string() }), {}, accessToken);
      const shape = resultOf(z.object({ userid: z.string(), contact_type: z.int() }));
      const found = await callOld('/topapi/user/getbyunionid', shape, { unionid: unionId }).catch(unless('Recipient'));
      return found?.contact_type === 0 ? { memberId: unionId, staffId: found.userid } : undefined;
    },
    inApp: {
      pathFor: (state, userAgent) =>
        corpId && /DingTalk/i.test(userAgent)
          ? `${DINGTALK_PATH}?${new URLSearchParams({ corpId, state }).toString()}`
          : undefined,
      async personOf(appCode) {
        const shape = resultOf(staff.pick({ userid: true, unionid: true }));
        const { userid, unionid } = await callOld('/topapi/v2/user/getuserinfo', shape, { code: appCode }, true);
        return { memberId: unionid, staffId: userid };
      },
    },
    async send(to, card) {
      if (card.task) return addToDo(to, card);
      const said = { title: cutToBytes(inert(card.title), 150), content: cutToBytes(inert(card.text), 600) };
      const oa = { message_url: insideTheApp(card.url), head: { bgcolor: 'FF17696B', text: '善录' }, body: said };
      const body = { agent_id: Number(agentId), userid_list: to.staffId, msg: { msgtype: 'oa', oa } };
      await callOld('/topapi/message/corpconversation/asyncsend_v2', z.unknown(), body);
      return '';
    },
    close: (toDo) => callNew(toDo, z.unknown(), { method: 'PUT', body: { done: true } }),
    check: () => callOld('/auth/scopes', scopes),
    async readBook() {
      const { authed_dept: tops, authed_user: singles } = (await callOld('/auth/scopes', scopes)).auth_org_scopes;
      const book: Book = { departments: [], members: [] };
      const note = ({ dept_id: id, name, parent_id: parentId }: z.output<typeof department>): number =>
        book.departments.push({ id: String(id), name, parentId: String(parentId) });
      for (const id of tops.filter((top) => top !== ROOT))
        note(await callOld('/topapi/v2/department/get', resultOf(department), { dept_id: id }));
      const ids = new Set(tops);
      // A set's loop also visits what is added to it.
      for (const id of ids) {
        const below = await callOld('/topapi/v2/department/listsub', resultOf(z.array(department).default([])), {
          dept_id: id,
        });
        for (const one of below.filter(({ dept_id: childId }) => !ids.has(childId))) {
          ids.add(one.dept_id);
          note(one);
        }
        await readDepartment(book, id);
      }
      for (const userid of singles) {
        const single = await readStaff(userid).catch(unless('Recipient'));
        if (single) book.members.push(memberOf(single));
        refuseIfTooLarge(book);
      }
      return book;
    },
    hasLeft: ({ staffId }) =>
      readStaff(staffId).then(
        () => false,
        (error: unknown) => unless('Recipient')(error) ?? (error as ChatFailure).code === GONE,
      ),
  };
}

export const dingtalkSignature = (secret: string, timestamp: string): string =>
  createHmac('sha256', secret).update(`${timestamp}\n${secret}`).digest('base64');

export const dingtalk: Adapter = {
  appOf,
  async post({ fence, webhook, signSecret }, { id, title, lines, now }) {
    const [address, timestamp] = [new URL(webhook), String(now.getTime())];
    if (signSecret) {
      address.searchParams.set('timestamp', timestamp);
      address.searchParams.set('sign', dingtalkSignature(signSecret, timestamp));
    }
    const body = { msgtype: 'text', text: { content: inert([title, ...lines].join('\n')) }, msgUuid: id };
    const reply = await ask(DINGTALK, address.href, { fence, body });
    accepted(reply, z.object({ errcode: z.union([z.string(), z.number()]) }), [
      signSecret,
      address.searchParams.get('access_token'),
    ]);
  },
};
