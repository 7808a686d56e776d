import { afterAll, afterEach, expect, test } from 'vitest';
import { buckets } from '@/server/platform/schema/files';
import { inTenant } from '@/server/platform/tenancy/tenants';
import { jobRun } from '@/server/platform/jobs/job';
import { mailJob } from '@/server/platform/notices/mail';
import { readSettings } from '@/server/platform/settings';
import { ossStandIn } from '../support/buckets';
import { hostAdmin, newFoundation } from '../support/foundation';
import { startMailbox } from '../support/mailbox';
import { png } from '../support/pictures';
import { runtime } from '../support/server';
import { standIn } from '../support/stand-in';

// Every address here is a stand-in of this file's own. The ranges are tested in tests/unit/address-ranges.test.ts.

const usual = runtime.settings.allowedPrivateHosts;
const allow = (list: string) =>
  void (runtime.settings.allowedPrivateHosts = readSettings({ ALLOWED_PRIVATE_HOSTS: list }).allowedPrivateHosts);
afterEach(() => void (runtime.settings.allowedPrivateHosts = usual));

const FENCED = /^409 .*内部地址.*ALLOWED_PRIVATE_HOSTS/;
const picture = await png();
const mailbox = await startMailbox();
afterAll(mailbox.close);

test.for(['127.0.0.1', 'localhost'])('no service of a later tenant reaches %s', async (name) => {
  const [{ admin, tenantId }, inside] = [await newFoundation(), await standIn(() => new Response())];
  const [url, host] = [inside.url, inside.host].map((text) => text.replace('127.0.0.1', name));
  const keys = { accessKeyId: 'id', accessKeySecret: 's' };
  const bucket = { endpoint: url, customDomain: url, stsEndpoint: url, region: 'r', bucket: 'files', roleArn: 'role' };
  const settings = {
    Sms: { ...keys, signName: '善录', templateCode: 'SMS_1', endpoint: url },
    BaiduMap: { key: 'k', apiBase: url },
    WechatMiniProgram: { appId: 'wx', appSecret: 's', apiBase: url },
    WechatOfficialAccount: { appId: 'wx', appSecret: 's', apiBase: url },
    ObjectStorage: { ...keys, ...bucket },
    Smtp: { ...mailbox.settings, host: name },
  };
  allow('');
  for (const [service, values] of Object.entries(settings)) {
    await admin.call(`${service}/UpdateSettings`, values);
    await expect(admin.call(`${service}/TestConnection`), service).rejects.toThrow(FENCED);
  }
  await admin.call('ImageCapture/UpdateSettings', { hosts: host, articleHost: host });
  for (const call of [
    'Client/GetPlaceSuggestion',
    'Client/GetUnLimitQr',
    '/api/TokenAuth/WeChatAppletAuthenticate',
    'CmsContent/SyncWechatNews',
    'CmsContent/ImportWechatArticle',
    'Editor/CaptureImage',
    'Attachment/GetAliyunOssSTSToken',
  ])
    await expect(admin.call(call, { query: '园', scene: 'a', code: 'a', url }), call).rejects.toThrow(FENCED);
  await admin.call('ObjectStorage/UpdateSettings', { provider: 'S3' });
  await expect(admin.call('Attachment/GetAliyunOssSTSToken')).rejects.toThrow(FENCED);
  await expect(admin.upload('Attachment/UploadToTemp', { 'a.txt': '内容' })).rejects.toThrow(FENCED);
  await mailJob.run(jobRun(runtime, tenantId), { to: 'a@example.org', title: '标题', content: '内容', link: '/' });
  expect((await admin.call('Smtp/GetSettings')).problems[0].message).toContain('内部地址');
  expect([inside.heard, mailbox.connections]).toEqual([[], 0]);
});

test('the operator opens one port, and a redirect from there to another is refused', async () => {
  const { admin } = await newFoundation();
  const closed = await standIn(() => new Response(picture as BodyInit));
  const open = await standIn(({ url }) =>
    url.pathname === '/picture' ? new Response(picture as BodyInit) : Response.redirect(closed.url),
  );
  const byName = open.host.replace('127.0.0.1', 'localhost');
  allow(open.host);
  await admin.call('ImageCapture/UpdateSettings', { hosts: `${byName} ${closed.host}` });
  expect(await admin.call('Editor/CaptureImage', { url: `http://${byName}/picture` })).toMatchObject({
    size: picture.length,
  });
  await expect(admin.call('Editor/CaptureImage', { url: `http://${byName}/moved` })).rejects.toThrow(FENCED);
  await admin.call('BaiduMap/UpdateSettings', { key: 'k', apiBase: open.url });
  await expect(admin.call('BaiduMap/TestConnection')).rejects.toThrow(/^409 .*另一个地址/);
  expect(closed.heard).toEqual([]);
});

test('the first tenant is not fenced in', async () => {
  const [host, map] = [await hostAdmin(), await standIn(() => Response.json({ status: 0, result: [] }))];
  allow('');
  await host.call('BaiduMap/UpdateSettings', { key: 'k', apiBase: map.url });
  await host.call('BaiduMap/TestConnection');
  await host.call('BaiduMap/DeleteSettings');
  expect(map.heard).toHaveLength(1);
});

test('a bucket that held files before the fence stays readable at that address, and takes no new ones', async () => {
  const [{ admin, tenantId }, { settings }, other] = [await newFoundation(), await ossStandIn(), await ossStandIn()];
  await admin.call('ObjectStorage/UpdateSettings', settings);
  const [{ id }] = (await admin.upload('Attachment/UploadToTemp', { 'a.png': picture })).items;
  const read = (size?: string) => admin.download('Attachment/Download', { id, size });
  allow('');
  await expect(read()).rejects.toThrow(FENCED);

  // As the released version noted it.
  await inTenant(runtime, tenantId, ({ tx }) =>
    tx.update(buckets).set({ settings: runtime.vault.encryptJson(settings) }),
  );
  expect(await read()).toEqual(picture);
  await expect(admin.upload('Attachment/UploadToTemp', { 'b.txt': '新的' })).rejects.toThrow(FENCED);
  await admin.call('ObjectStorage/DeleteSettings');
  expect(String(await read('small'))).toContain('PNG');

  await admin.call('ObjectStorage/UpdateSettings', { ...settings, customDomain: other.oss.url });
  await expect(admin.upload('Attachment/UploadToTemp', { 'b.txt': '新的' })).rejects.toThrow(FENCED);
  await expect(read()).rejects.toThrow(FENCED);
  expect(other.oss.heard).toEqual([]);
  await admin.call('ObjectStorage/UpdateSettings', settings);
  expect(await read()).toEqual(picture);
});
