import { createHmac } from 'node:crypto';
import type { Vendor } from '@/domain/chat/apps';
import { APP, Company, ROBOT_SECRET, type Employee } from './chat-company';
import { standIn, type Heard } from './stand-in';

// Stand-ins for WeCom, DingTalk and Feishu, from their documents. Pages hold two rows, so that paging is always met.

type Asked = Omit<Heard, 'body'> & { path: string; query: Record<string, string>; body: any };
const json = (body: object, status = 200) => Response.json(body, { status });
const PAGE = 2;

function wecom(company: Company, { path, query, body, url }: Asked) {
  const say = (errcode: number, more = {}) => json({ errcode, errmsg: errcode ? 'refused' : 'ok', ...more });
  const staffOf = ({ id, name, departmentId, hasLeft }: Employee) => ({
    userid: id.toUpperCase(),
    name,
    department: [departmentId],
    status: hasLeft ? 5 : 1,
  });
  if (path === '/connect/oauth2/authorize' || path === '/wwlogin/sso/login') return company.authorize(url);
  if (path === '/robot') return query.key === 'right' ? (company.posts.push(body.text.content), say(0)) : say(93_000);
  if (path === '/cgi-bin/gettoken')
    return query.corpsecret === APP.secret
      ? say(0, { access_token: company.newToken(), expires_in: 7200 })
      : say(40_001);
  const objection = company.objection(query.access_token);
  if (objection === 'address') return say(60_020, { errmsg: 'not allow to access from your ip, from ip: 203.0.113.7' });
  if (objection) return say(objection === 'stale' ? 42_001 : 45_009);
  switch (path.slice('/cgi-bin'.length)) {
    case '/agent/get':
      return say(0, { allow_userinfos: { user: [] } });
    case '/auth/getuserinfo': {
      const id = company.spend(query.code);
      if (!id) return say(40_029);
      return say(0, company.seen(id) ? { userid: id.toUpperCase() } : { openid: id });
    }
    case '/message/send': {
      if (!company.seen(body.touser)) return say(81_013);
      const key = body.enable_duplicate_check ? JSON.stringify(body) : String(company.messages.length);
      const { message, lost } = company.deliver(key, body.touser, body.textcard.title, body.textcard.url);
      return lost || say(0, { msgid: message.id });
    }
    case '/message/recall':
      return (company.close(body.msgid), say(0));
    case '/department/list': {
      const below = company.departments.map(({ id, name, parentId, leaderId }) => ({
        id,
        name,
        parentid: parentId,
        department_leader: leaderId ? [leaderId.toUpperCase()] : [],
      }));
      return say(0, { department: [...below.toReversed(), { id: 1, name: '公司', parentid: 0 }] });
    }
    case '/user/list':
      return say(0, { userlist: company.staffIn(query.department_id).map(staffOf) });
    default:
      return company.seen(query.userid) ? say(0, staffOf(company.seen(query.userid)!)) : say(60_111);
  }
}

function dingtalk(company: Company, { path, query, body, url, headers, method }: Asked) {
  const old = (result: object) => json({ errcode: 0, errmsg: 'ok', result });
  const oldNo = (code: number) =>
    json(path.startsWith('/topapi') ? { errcode: 88, sub_code: String(code) } : { errcode: code });
  const newNo = (code: string) => json({ code, message: 'refused' }, 400);
  const working = (id: unknown) => (company.seen(id)?.hasLeft ? undefined : company.seen(id));
  const inner = (link: string) => new URL(link).searchParams.get('url')!;
  const staffOf = ({ id, name, departmentId, mobile }: Employee) => ({
    userid: `staff-${id}`,
    unionid: id,
    name,
    mobile,
    dept_id_list: [departmentId],
    leader: company.departments.some((one) => one.id === departmentId && one.leaderId === id),
  });
  const token = headers['x-acs-dingtalk-access-token'] ?? query.access_token;
  if (path === '/oauth2/auth') return company.authorize(url, 'authCode');
  if (path === '/robot') {
    const sign = createHmac('sha256', ROBOT_SECRET).update(`${query.timestamp}\n${ROBOT_SECRET}`).digest('base64');
    if (query.key !== 'right') return json({ errcode: '300005', errmsg: 'token is not exist' });
    return query.sign === sign ? (company.posts.push(body.text.content), json({ errcode: 0 })) : oldNo(310_000);
  }
  if (path === '/v1.0/oauth2/accessToken')
    return body.appSecret === APP.secret
      ? json({ accessToken: company.newToken(), expireIn: 7200 })
      : newNo('invalidClientIdOrSecret');
  if (path === '/v1.0/oauth2/userAccessToken') {
    const id = !body.code.startsWith('app-') && company.spend(body.code);
    return id ? json({ accessToken: `user:${id}` }) : newNo('invalidParameter.authCode.notFound');
  }
  if (path === '/v1.0/contact/users/me') return json({ unionId: String(token).slice('user:'.length) });
  const objection = company.objection(token);
  if (objection && !path.startsWith('/v1.0')) return oldNo({ stale: 40_014, address: 60_020, busy: 90_018 }[objection]);
  if (objection === 'stale') return newNo('InvalidAuthentication');
  if (objection) return newNo(`Forbidden.AccessDenied.${objection === 'busy' ? 'QpsLimitForApi' : 'IpNotInWhiteList'}`);

  const last = path.split('/').at(-1)!;
  if (path.includes('/tasks/sources/')) return json({ id: company.messages.find(({ key }) => key === last)!.id });
  if (path.startsWith('/v1.0/todo') && method === 'PUT') return (company.close(last), json({ result: true }));
  if (path.startsWith('/v1.0/todo')) {
    const { message, isRepeat, lost } = company.deliver(
      body.sourceId,
      body.executorIds[0],
      body.subject,
      inner(body.detailUrl.appUrl),
    );
    return isRepeat ? newNo('todo.taskCreate.paramError') : lost || json({ id: message.id });
  }
  switch (last) {
    case 'scopes':
      return json({ errcode: 0, auth_org_scopes: { authed_dept: [1], authed_user: [] } });
    case 'getuserinfo': {
      const person = body.code.startsWith('app-') && working(company.spend(body.code));
      return person ? old({ userid: `staff-${person.id}`, unionid: person.id }) : oldNo(40_078);
    }
    case 'getbyunionid':
      return working(body.unionid)
        ? old({ userid: `staff-${body.unionid}`, contact_type: 0 })
        : old({ userid: 'x', contact_type: 1 });
    case 'asyncsend_v2':
      company.deliver(
        JSON.stringify(body),
        body.userid_list.slice('staff-'.length),
        body.msg.oa.body.title,
        inner(body.msg.oa.message_url),
      );
      return json({ errcode: 0, task_id: 1 });
    case 'listsub':
      return old(
        company.departments
          .filter(({ parentId }) => parentId === body.dept_id)
          .map(({ id, name, parentId }) => ({ dept_id: id, name, parent_id: parentId })),
      );
    case 'list': {
      const all = company.staffIn(body.dept_id).filter(({ hasLeft }) => !hasLeft);
      const next = body.cursor + PAGE;
      return old({ has_more: next < all.length, next_cursor: next, list: all.slice(body.cursor, next).map(staffOf) });
    }
    default: {
      const person = company.seen(body.userid.slice('staff-'.length));
      return person && !person.hasLeft ? old(staffOf(person)) : oldNo(person ? 60_121 : 50_002);
    }
  }
}

function feishu(company: Company, { path, query, body, url, headers, method }: Asked) {
  const ok = (data: object) => json({ code: 0, msg: 'success', data });
  const no = (code: number, status = 400) => json({ code, msg: 'refused' }, status);
  const departmentIdOf = (id: number) => (id === 1 ? '0' : String(id));
  const staffOf = ({ id, name, departmentId, mobile, hasLeft }: Employee) => ({
    open_id: id,
    name,
    mobile: mobile && `+86${mobile}`,
    department_ids: [departmentIdOf(departmentId)],
    status: { is_resigned: Boolean(hasLeft) },
  });
  function page(all: object[]) {
    const from = Number(query.page_token ?? 0);
    const items = all.slice(from, from + PAGE);
    return ok({
      has_more: from + PAGE < all.length,
      page_token: String(from + PAGE),
      ...(items.length > 0 && { items }),
    });
  }
  const token = headers.authorization?.slice('Bearer '.length);
  const at = path.replace('/open-apis', '');
  if (at === '/authen/v1/authorize') return company.authorize(url);
  if (at === '/robot') {
    const sign = createHmac('sha256', `${body.timestamp}\n${ROBOT_SECRET}`).digest('base64');
    if (query.key !== 'right') return no(19_001, 200);
    return body.sign === sign ? (company.posts.push(body.content.text), ok({})) : no(19_021, 200);
  }
  if (at === '/auth/v3/tenant_access_token/internal')
    return body.app_secret === APP.secret
      ? json({ code: 0, tenant_access_token: company.newToken(), expire: 7200 })
      : no(10_014, 200);
  if (at === '/oauth/v3/token') {
    const id = company.spend(body.code);
    if (!id) return no(20_003);
    return company.seen(id) ? json({ code: 0, access_token: `user:${id}` }) : no(20_010);
  }
  if (at === '/authen/v1/user_info') return ok({ open_id: token!.slice('user:'.length) });
  const objection = company.objection(token);
  if (objection)
    return no(
      { stale: 99_991_663, address: 99_991_401, busy: 99_991_400 }[objection],
      objection === 'busy' ? 429 : 400,
    );

  const last = at.split('/').at(-1);
  if (at.startsWith('/im/')) {
    const card = JSON.parse(body.content);
    if (method === 'PATCH') return (company.close(last, card.header.title.content), ok({}));
    if (!company.seen(body.receive_id)) return no(230_013);
    const link = card.body.elements.at(-1).behaviors[0].default_url;
    const { message, lost } = company.deliver(body.uuid, body.receive_id, card.header.title.content, link);
    return lost || ok({ message_id: message.id });
  }
  if (last === 'scopes') return ok({ department_ids: ['0'], has_more: false });
  if (last === 'children')
    return page(
      company.departments.map(({ id, name, parentId, leaderId }) => ({
        open_department_id: String(id),
        parent_department_id: departmentIdOf(parentId),
        name,
        leader_user_id: leaderId,
      })),
    );
  if (last === 'find_by_department')
    return page(
      company
        .staffIn(query.department_id === '0' ? 1 : query.department_id)
        .filter(({ hasLeft }) => !hasLeft)
        .map(staffOf),
    );
  return company.seen(last) ? ok({ user: staffOf(company.seen(last)!) }) : no(41_050);
}

export async function startVendor(vendor: Vendor) {
  const company = new Company();
  const answer = { Wecom: wecom, Dingtalk: dingtalk, Feishu: feishu }[vendor];
  const { url } = await standIn((heard) => {
    if (company.isDown) return new Response('<html>503</html>', { status: 503 });
    const [query, body] = [Object.fromEntries(heard.url.searchParams), JSON.parse(String(heard.body) || '{}')];
    return answer(company, { ...heard, path: heard.url.pathname, query, body });
  });
  return {
    company,
    url,
    settings: { ...APP, apiBase: url, signInBase: url },
    robot: { vendor, webhook: `${url}/robot?key=right`, signSecret: ROBOT_SECRET },
  };
}
