import { describe, expect, test } from 'vitest';
import { inTenant } from '@/server/platform/tenancy/tenants';
import { jobRun } from '@/server/platform/jobs/job';
import { notify } from '@/server/platform/notices/notify';
import { smsJob } from '@/server/platform/notices/sms';
import { newFoundation, PASSWORD } from '../support/foundation';
import { png } from '../support/pictures';
import { runtime } from '../support/server';
import { standIn } from '../support/stand-in';

const foundation = await newFoundation();
const { admin, visitor, tenantId } = foundation;
const APPLET = '/api/TokenAuth/WeChatAppletAuthenticate';
const SOON = { timeout: 30_000 };

test.for([
  ['Client/GetPlaceSuggestion', { query: '公园' }, '百度地图'],
  ['Client/GetUnLimitQr', { scene: 'a' }, '微信小程序'],
  [APPLET, { code: 'a' }, '微信小程序'],
  ['Sms/TestConnection', {}, '短信'],
] as const)('with nothing set, %s says what to set and where', async ([call, input, service]) => {
  await expect(admin.call(call, input)).rejects.toMatchObject({
    status: 409,
    error: { details: expect.stringContaining(`还没有设置${service}`), help: { url: '/admin/services' } },
  });
});

test('someone who cannot open the settings is not sent there', async () => {
  const clerk = await foundation.hire('clerk', ['财务']);
  const refusal = await clerk.call('Client/GetPlaceSuggestion', { query: '公园' }).catch(({ error }) => error);
  expect(refusal.details).toContain('请管理员先设置');
  expect(refusal.help).toBeFalsy();
});

test('Baidu suggests places in Suzhou, under either name for its list', async () => {
  const garden = { name: '拙政园', address: '东北街178号', location: { lat: 31.32, lng: 120.63 } };
  const baidu = await standIn(({ url: { searchParams } }) => {
    if (searchParams.get('ak') !== 'right') return Response.json({ status: 200, message: 'APP不存在' });
    const key = searchParams.get('query') === '园&x=1' ? 'results' : 'result';
    return Response.json({ status: 0, [key]: [garden, { name: '园区', city: '苏州市', district: '吴中区' }] });
  });
  await admin.call('BaiduMap/UpdateSettings', { key: 'wrong', apiBase: baidu.url });
  await expect(admin.call('BaiduMap/TestConnection')).rejects.toThrow('409 百度地图不认识这个 AK');
  expect(JSON.stringify(await admin.call('BaiduMap/UpdateSettings', { key: 'right' }))).not.toContain('right');

  for (const query of ['园', '园&x=1'])
    expect((await admin.call('Client/GetPlaceSuggestion', { query })).items).toEqual([
      { name: '拙政园', address: '东北街178号', location: '120.630000,31.320000' },
      { name: '园区', address: '苏州市吴中区', location: null },
    ]);
  expect(Object.fromEntries(baidu.heard.at(-1)!.url.searchParams)).toEqual({
    query: '园&x=1',
    region: '苏州',
    city_limit: 'true',
    output: 'json',
    ret_coordtype: 'gcj02ll',
    ak: 'right',
  });
});

test("a vendor's own explanation follows ours, shortened and without the keys", async () => {
  const own = (await newFoundation()).admin;
  const vendor = await standIn(({ url: { pathname, searchParams }, headers }) => {
    if (headers['x-acs-action']) return Response.json({ Code: 'isp.RAM_PERMISSION_DENY', Message: 'key-id may not' });
    if (pathname.startsWith('/place'))
      return Response.json({ status: 251, message: `APP用户删除\n${searchParams.get('ak')} ${'长'.repeat(500)}` });
    return Response.json({ errcode: 40_164, errmsg: 'invalid ip 203.0.113.7, not in whitelist (app-secret)' });
  });
  const refusalOf = async (service: string, settings: object) => {
    await own.call(`${service}/UpdateSettings`, settings);
    return own.call(`${service}/TestConnection`).catch(({ error }) => error.details);
  };
  expect(await refusalOf('WechatMiniProgram', { appId: 'wx', appSecret: 'app-secret', apiBase: vendor.url })).toBe(
    '本服务器的 IP 不在微信的白名单中。对方的说明：invalid ip 203.0.113.7, not in whitelist (***)',
  );
  expect(await refusalOf('BaiduMap', { key: 'map-key', apiBase: vendor.url })).toMatch(
    /状态码 251）。对方的说明：APP用户删除 \*{3} 长{100,160}…$/,
  );
  const keys = { accessKeyId: 'key-id', accessKeySecret: 's', signName: '善录', templateCode: 'SMS_1' };
  expect(await refusalOf('Sms', { ...keys, endpoint: vendor.url })).toMatch(/PERMISSION_DENY.*：\*{3} may not$/);
});

describe('a mini-program', async () => {
  const picture = await png();
  const [spent, state] = [new Set<string>(), { tokens: 0 }];
  const wechat = await standIn(({ url: { pathname, searchParams }, body }) => {
    if (pathname === '/cgi-bin/stable_token') return Response.json({ access_token: `T${++state.tokens}` });
    if (pathname === '/wxa/getwxacodeunlimit') {
      if (searchParams.get('access_token') === 'T1') return Response.json({ errcode: 40_001 });
      const isPublished = JSON.parse(String(body)).page === 'pages/in';
      return isPublished ? new Response(picture as BodyInit) : Response.json({ errcode: 41_030 });
    }
    const code = searchParams.get('js_code')!;
    if (spent.has(code)) return Response.json({ errcode: 40_163 });
    spent.add(code);
    return Response.json({ openid: code.split('-')[0], session_key: 'SESSION' });
  });
  const settings = { appId: 'wx2', appSecret: 'secret', page: '/pages/in', apiBase: wechat.url };

  test('gets its code as a picture, with a new token when the first is stale', async () => {
    await admin.call('WechatMiniProgram/UpdateSettings', settings);
    expect(await admin.download('Client/GetUnLimitQr', { scene: 'a-1' })).toEqual(picture);
    expect([state.tokens, JSON.parse(String(wechat.heard.at(-1)!.body)).scene]).toEqual([2, 'a-1']);
    await expect(admin.download('Client/GetUnLimitQr', { scene: 'a', page: 'gone' })).rejects.toThrow(
      /^409 .*没有这个页面/,
    );
    await expect(admin.download('Client/GetUnLimitQr', { scene: 'a'.repeat(33) })).rejects.toThrow(/^400 .*32/);
  });

  test('signs in someone who has given their password once, until that password changes', async () => {
    await admin.call('WechatMiniProgram/UpdateSettings', settings);
    const person = await foundation.hire('wei', ['员工']);
    const bind = (code: string, password = PASSWORD) =>
      visitor.call(APPLET, { code, userNameOrEmailAddress: 'wei', password });
    expect(await visitor.call('/api/TokenAuth/GetExternalAuthenticationProviders')).toEqual([
      { name: 'WeChatApplet', clientId: 'wx2', authority: null },
    ]);
    await expect(visitor.call(APPLET, { code: 'wei-1' })).rejects.toThrow(/^401 .*还没有绑定/);
    await expect(bind('wei-2', 'wrong')).rejects.toThrow('401 账号或密码不正确');
    expect(JSON.stringify(await bind('wei-2'))).not.toContain('SESSION');

    const { accessToken } = await visitor.call(APPLET, { code: 'wei-3' });
    const signedIn = visitor.with({ authorization: `Bearer ${accessToken}` });
    expect((await signedIn.call('Session/GetCurrentLoginInformations')).user.id).toBe(person.id);
    await expect(visitor.call(APPLET, { code: 'wei-3' })).rejects.toThrow(/^401 .*已经用过/);
    await expect(admin.call(APPLET, { code: 'wei-4' })).rejects.toThrow(/^409 .*已绑定另一个账号/);

    await foundation.changeUser(person, { isActive: false });
    await expect(visitor.call(APPLET, { code: 'wei-5' })).rejects.toThrow(/^401 .*已停用/);
    await foundation.changeUser(person, { isActive: true });
    await admin.call('User/ResetPassword', {
      adminPassword: PASSWORD,
      userId: person.id,
      newPassword: 'another-horse',
    });
    await expect(visitor.call(APPLET, { code: 'wei-6' })).rejects.toThrow(/^401 .*还没有绑定/);
  });
});

describe('text messages', async () => {
  const template = {
    Code: 'OK',
    TemplateStatus: '1',
    TemplateType: '1',
    TemplateContent: '您有新的通知：${title}',
    VariableAttribute: '{"title":"others"}',
  };
  const signature = { Code: 'OK', SignStatus: 1 };
  const aliyun = await standIn(({ url, headers }) => {
    if (!headers.authorization?.includes('Credential=id,'))
      return Response.json({ Code: 'InvalidAccessKeyId.NotFound', Message: 'no' }, { status: 404 });
    if (headers['x-acs-action'] === 'GetSmsTemplate') return Response.json(template);
    if (headers['x-acs-action'] === 'GetSmsSign') return Response.json(signature);
    const phone = url.searchParams.get('PhoneNumbers');
    if (phone === '13900000003') return new Response();
    return Response.json({ Code: phone === '13900000002' ? 'isv.BUSINESS_LIMIT_CONTROL' : 'OK' });
  });
  const settings = {
    accessKeyId: 'id',
    accessKeySecret: 's',
    signName: '善录',
    templateCode: 'SMS_1',
    endpoint: aliyun.url,
  };
  const sentTo = (phone: string) =>
    aliyun.heard
      .map(({ url }) => Object.fromEntries(url.searchParams))
      .filter(({ PhoneNumbers }) => PhoneNumbers === phone);

  async function remind(phoneNumber: string, title = '相机') {
    const reader = await foundation.hire(phoneNumber, [], { phoneNumber });
    const [userIds, link] = [[reader.id], '/'];
    await inTenant(runtime, tenantId, async (context) => {
      await notify(context, 'ProjectClosed', { userIds, link, values: { project: '不急', date: '' } });
      await notify(context, 'ItemOverdue', { userIds, link, values: { title, code: '', date: '' } });
    });
    return Object.assign(async () => (await reader.call('Notice/GetAll')).items[0], { reader });
  }

  test("on request, the test sends one message to the caller's own phone", async () => {
    await admin.call('Sms/UpdateSettings', settings);
    await expect(admin.call('Sms/TestConnection', { send: true })).rejects.toThrow(/^409 .*还没有填写手机/);
    await foundation.changeUser(admin, { phoneNumber: '13900000009' });
    expect(await admin.call('Sms/TestConnection', { send: true })).toContain('13900000009');
    expect(sentTo('13900000009')).toHaveLength(1);
    aliyun.heard.length = 0;
  });

  test('the connection test checks the keys, the signature and the template, and sends nothing', async () => {
    await admin.call('Sms/UpdateSettings', { ...settings, accessKeyId: 'wrong' });
    await expect(admin.call('Sms/TestConnection')).rejects.toThrow(/^409 .*不认识这个 AccessKey ID/);
    await admin.call('Sms/UpdateSettings', settings);
    await admin.call('Sms/TestConnection');
    signature.SignStatus = 2;
    await expect(admin.call('Sms/TestConnection')).rejects.toThrow(/^409 .*签名还没有通过/);
    signature.SignStatus = 1;
    template.VariableAttribute = '{"title":"characterWithNumber"}';
    await expect(admin.call('Sms/TestConnection')).rejects.toThrow(/^409 .*属性是 characterWithNumber/);
    template.TemplateContent = '${name}，${title}';
    await expect(admin.call('Sms/TestConnection')).rejects.toThrow(/^409 .*只有一个变量/);
    template.TemplateType = '0';
    await expect(admin.call('Sms/TestConnection')).rejects.toThrow(/^409 .*不是“通知短信”/);
    template.TemplateStatus = '0';
    await expect(admin.call('Sms/TestConnection')).rejects.toThrow(/^409 .*还没有通过/);
    expect(new Set(aliyun.heard.map(({ headers }) => headers['x-acs-action']))).toEqual(
      new Set(['GetSmsTemplate', 'GetSmsSign']),
    );
  });

  test("a message that had to wait goes to its reader's new number", async () => {
    const gone = await standIn(() => new Response());
    await admin.call('Sms/UpdateSettings', { ...settings, endpoint: gone.url });
    await gone.stop();
    const notice = await remind('13900000004');
    await expect.poll(notice, SOON).toMatchObject({ smsProblem: expect.stringContaining('连接不上') });
    await foundation.changeUser(notice.reader, { phoneNumber: '13900000005' });
    await admin.call('Sms/UpdateSettings', settings);
    await smsJob.run(jobRun(runtime, tenantId), { noticeId: (await notice()).id });
    await expect.poll(() => sentTo('13900000005'), SOON).toHaveLength(1);
    expect(sentTo('13900000004')).toEqual([]);
  });

  test('a pressing notice is sent once, however often its job runs, and a failure shows on the notice', async () => {
    await admin.call('Sms/UpdateSettings', settings);
    const [sent, refused, lost] = [
      await remind('13900000001', '长'.repeat(50)),
      await remind('13900000002'),
      await remind('13900000003'),
    ];
    await expect.poll(refused, SOON).toMatchObject({ smsProblem: expect.stringContaining('太频繁') });
    await expect.poll(lost, SOON).toMatchObject({ smsProblem: expect.stringContaining('无法识别') });
    await expect.poll(() => sentTo('13900000001'), SOON).toHaveLength(1);

    await smsJob.run(jobRun(runtime, tenantId), { noticeId: (await lost()).id });
    expect(sentTo('13900000003')).toHaveLength(1);
    expect((await sent()).smsProblem).toBeNull();
    expect(sentTo('13900000001')).toEqual([
      {
        PhoneNumbers: '13900000001',
        SignName: '善录',
        TemplateCode: 'SMS_1',
        TemplateParam: JSON.stringify({ title: `请归还：${'长'.repeat(31)}` }),
      },
    ]);
  });
});
