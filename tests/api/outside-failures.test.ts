import { once } from 'node:events';
import { afterAll, expect, test } from 'vitest';
import { readSettings } from '@/server/platform/settings';
import type { Client } from '../support/client';
import { newFoundation } from '../support/foundation';
import { runtime } from '../support/server';
import { standIn } from '../support/stand-in';

// Every adapter, against a service that never answers and one that answers with nothing. The waits overlap.

const ending = new AbortController();
const released = once(ending.signal, 'abort');
afterAll(() => {
  ending.abort();
  runtime.settings.identityServer = undefined;
});

const token = (path: string) =>
  path === '/mini/cgi-bin/stable_token' ? Response.json({ access_token: 'T' }) : undefined;
const silent = await standIn(({ url }) => token(url.pathname) ?? released.then(() => new Response()));
const empty = await standIn(({ url }) => token(url.pathname) ?? new Response());

async function foundationUsing({ url, host }: typeof empty) {
  const { admin } = await newFoundation();
  const keys = { accessKeyId: 'id', accessKeySecret: 's' };
  const bucket = { endpoint: url, customDomain: url, stsEndpoint: url, region: 'r', bucket: 'files', roleArn: 'role' };
  const settings = {
    Sms: { ...keys, signName: '善录', templateCode: 'SMS_1', endpoint: url },
    BaiduMap: { key: 'k', apiBase: url },
    WechatMiniProgram: { appId: 'wx', appSecret: 's', apiBase: `${url}/mini` },
    WechatOfficialAccount: { appId: 'wx', appSecret: 's', apiBase: url },
    ObjectStorage: { ...keys, ...bucket },
    Smtp: { host: '127.0.0.1', port: host.split(':')[1], security: 'None', from: 'a@example.org' },
  };
  for (const [service, values] of Object.entries(settings)) await admin.call(`${service}/UpdateSettings`, values);
  return admin;
}
const [waiting, emptyHanded] = [await foundationUsing(silent), await foundationUsing(empty)];

const INPUT = { query: '园', scene: 'a', code: 'a', authProvider: 'OpenIdConnect', providerAccessCode: 'a' };
const CALLS = [
  ['Sms/TestConnection', '没有及时答复', '无法识别'],
  ['Client/GetPlaceSuggestion', '没有及时答复', '无法识别'],
  ['Client/GetUnLimitQr', '没有及时答复', '无法识别'],
  ['/api/TokenAuth/WeChatAppletAuthenticate', '没有及时答复', '无法识别'],
  ['CmsContent/SyncWechatNews', '没有及时答复', '无法识别'],
  ['Attachment/GetAliyunOssSTSToken', '没有取得直传凭证', '没有取得直传凭证'],
  ['ObjectStorage/TestConnection', '连接不上对象存储', '没有保存测试文件'],
  // An HTTP server says nothing to a mail client, so both are a greeting that never comes.
  ['Smtp/TestConnection', '连接不上', '连接不上'],
] as const;

test('each adapter gives up, and says why', async () => {
  const refusalOf = (who: Client, call: string) => who.call(call, INPUT).then(() => 'accepted', String);
  const outcomes = CALLS.map(async ([call, whenSilent, whenEmpty]) => {
    expect(await Promise.all([refusalOf(waiting, call), refusalOf(emptyHanded, call)]), call).toEqual(
      [whenSilent, whenEmpty].map((why) => expect.stringMatching(`409 .*${why}`)),
    );
  });
  runtime.settings.identityServer = readSettings({ OIDC_ISSUER: silent.url, OIDC_CLIENT_ID: 'a' }).identityServer;
  const [signIn] = await Promise.all([refusalOf(waiting, '/api/TokenAuth/ExternalAuthenticate'), ...outcomes]);
  expect(signIn).toContain('409 身份服务器没有及时答复');
  expect(silent.heard.filter(({ url }) => url.pathname.endsWith('jscode2session'))).toHaveLength(1);
  expect(silent.heard.filter(({ headers }) => headers['x-acs-action'] === 'GetSmsTemplate')).toHaveLength(1);
});
