import { AwsClient } from 'aws4fetch';
import { afterEach, beforeAll, describe, expect, test } from 'vitest';
import { fileUrl } from '@/domain/files/attachments';
import { bucketUrl } from '@/server/platform/files/bucket';
import { clearUploadsJob } from '@/server/platform/files/clean-up';
import { jobRun } from '@/server/platform/jobs/job';
import { BUCKETS, ossStandIn, REAL_BUCKETS } from '../support/buckets';
import { DONATION, gift, newFoundation, submitted, type Foundation } from '../support/foundation';
import { png } from '../support/pictures';
import { clock, runtime } from '../support/server';
import { standIn } from '../support/stand-in';

afterEach(() => void (clock.time = null));

const withToken = ({ accessKeyId, accessKeySecret, securityToken, region }: any) =>
  new AwsClient({ accessKeyId, secretAccessKey: accessKeySecret, sessionToken: securityToken, region, service: 's3' });

describe.each(Object.entries(BUCKETS))('on %s', (_name, newBucket) => {
  let foundation: Foundation;
  let bucket: Awaited<ReturnType<typeof newBucket>>;
  const call = (action: string, input?: object) => foundation.admin.call(action, input);
  const read = async (id: string) => String(await foundation.admin.download('Attachment/Download', { id }));
  const toTemp = async (fileName: string, content: string | Buffer) =>
    (await foundation.admin.upload('Attachment/UploadToTemp', { [fileName]: content })).items[0].id;
  const holds = async (id: string) => (await bucket.names()).some((key) => key.includes(id));

  beforeAll(async () => {
    [foundation, bucket] = [await newFoundation(), await newBucket()];
  });

  test('files open wherever they were put, through a change of setting and back', async () => {
    await expect(call('Attachment/GetAliyunOssSTSToken')).rejects.toThrow(/^409 还没有设置对象存储/);
    const onDisk = await toTemp('a.txt', '磁盘');
    await call('ObjectStorage/UpdateSettings', { ...bucket.settings, accessKeyId: 'wrong' });
    await expect(call('ObjectStorage/TestConnection')).rejects.toThrow(/^409 对象存储不认识这个访问密钥 ID/);
    await expect(toTemp('a.txt', '内容')).rejects.toThrow(/^409 对象存储不认识/);

    const saved = await call('ObjectStorage/UpdateSettings', bucket.settings);
    expect(JSON.stringify(saved)).not.toContain(bucket.settings.accessKeySecret);
    await call('ObjectStorage/TestConnection');
    const inBucket = await toTemp('b.txt', '存储桶');
    expect(await bucket.names()).toEqual([`shanlu/${foundation.tenantId}/files/${inBucket}`]);

    await call('ObjectStorage/DeleteSettings');
    expect([await read(onDisk), await read(inBucket)]).toEqual(['磁盘', '存储桶']);
    await call('ObjectStorage/UpdateSettings', bucket.settings);
  });

  test("a file sent with a token is checked, claimed by its sender alone, and then out of the token's reach", async () => {
    const token = await call('Attachment/GetAliyunOssSTSToken');
    const put = (key: string, body: string) =>
      withToken(token).fetch(`${token.bucketUrl}/${key}`, { method: 'PUT', body });
    const key = `${token.prefix}receipt`;
    expect((await put(key, '%PDF-1.4')).status).toBe(200);

    const colleague = await foundation.hire('colleague', ['员工']);
    await expect(colleague.call('Attachment/UploadToOss', { key, fileName: 'a.pdf' })).rejects.toThrow(/^400 key 应是/);
    await expect(call('Attachment/UploadToOss', { key: `${token.prefix}../x` })).rejects.toThrow(/^400 key 应是/);
    await expect(call('Attachment/UploadToOss', { key, fileName: 'a.png' })).rejects.toThrow(/^400 .*内容不是 png/);
    const { id } = (await call('Attachment/UploadToOss', { key, fileName: '回单.pdf' })).items[0];
    await expect(call('Attachment/UploadToOss', { key, fileName: '回单.pdf' })).rejects.toThrow(/^400 .*没有这个文件/);
    await put(key, '%PDF-changed');
    expect(await read(id)).toBe('%PDF-1.4');

    const { items } = await foundation.admin.upload('Attachment/UploadToOss', { 'c.txt': '经服务器' });
    expect(await holds(items[0].id)).toBe(true);
  });

  test('the clean-up takes what was abandoned or removed, and leaves what a record or a revision names', async () => {
    const [abandoned, signed] = [await toTemp('a.txt', '无主'), await toTemp('b.txt', '凭证')];
    await foundation.hire('secretary', ['秘书长']);
    const gave = await submitted(foundation.admin, DONATION, gift({ attachmentIds: [signed] }));
    await call(`${DONATION}/Withdraw`, { id: gave.id });
    await call(`${DONATION}/Update`, { id: gave.id, version: 1, attachmentIds: [] });
    const [removed, shared] = [await toTemp('a.png', await png()), await toTemp('b.png', await png())];
    const { id: categoryId } = await call('CmsCategory/Create', { displayName: '新闻', code: 'news' });
    const write = (...ids: string[]) =>
      call('CmsContent/Create', {
        title: '文章',
        categoryId,
        content: ids.map((id) => `<img src="${fileUrl(id)}">`).join(''),
      });
    const [first, copy] = [await write(removed, shared), await write(shared)];
    await foundation.admin.download('Attachment/Download', { id: removed, size: 'small' });
    await call('CmsContent/Update', { ...first, content: '<p>没有图了</p>' });
    const run = () => clearUploadsJob.run(jobRun(runtime, foundation.tenantId), null);
    const held = () => Promise.all([abandoned, removed, '/incoming/', signed, shared].map(holds));

    await run();
    expect(await held()).toEqual([true, true, true, true, true]);
    clock.time = new Date(Date.now() + 31 * 86_400_000);
    await run();
    expect(await held()).toEqual([false, false, false, true, true]);
    expect(await read(/id=([\w-]+)/.exec(copy.content)![1]!)).toContain('PNG');
  });
});

// Only a real server enforces a policy.
test.each(Object.entries(REAL_BUCKETS))(
  'on %s a token can neither read nor write outside its prefix',
  async (_name, newBucket) => {
    const { admin, tenantId } = await newFoundation();
    await admin.call('ObjectStorage/UpdateSettings', (await newBucket()).settings);
    const token = await admin.call('Attachment/GetAliyunOssSTSToken');
    const { id } = (await admin.upload('Attachment/UploadToTemp', { 'a.txt': '原样' })).items[0];
    const stored = `${token.bucketUrl}/shanlu/${tenantId}/files/${id}`;
    for (const method of ['GET', 'PUT', 'DELETE'])
      expect((await withToken(token).fetch(stored, { method })).status).toBe(403);
  },
);

test('OSS is asked as it expects, and its STS for one prefix and a quarter of an hour', async () => {
  const [{ admin, tenantId }, { settings, oss, sts }] = [await newFoundation(), await ossStandIn()];
  await admin.call('ObjectStorage/UpdateSettings', settings);
  await admin.upload('Attachment/UploadToTemp', { 'a.txt': 'abc' });
  expect(oss.heard[0]?.headers).toMatchObject({ 'content-length': '3', 'content-md5': 'kAFQmDzST7DWlj99KOF/cg==' });

  await admin.call('Attachment/GetAliyunOssSTSToken');
  const { Policy, ...asked } = Object.fromEntries(sts.heard[0]!.url.searchParams);
  expect(asked).toEqual({
    DurationSeconds: '900',
    RoleArn: settings.roleArn,
    RoleSessionName: `shanlu-${tenantId}-${admin.id}`,
  });
  expect(JSON.parse(Policy!).Statement).toEqual([
    {
      Effect: 'Allow',
      Action: ['oss:PutObject'],
      Resource: [`acs:oss:*:*:shanlu-test/shanlu/${tenantId}/incoming/${admin.id}/*`],
    },
  ]);
  await admin.call('ObjectStorage/UpdateSettings', { roleArn: 'acs:ram::1:role/other' });
  await expect(admin.call('ObjectStorage/TestConnection')).rejects.toThrow(
    /^409 没有取得直传凭证（EntityNotExist.Role）/,
  );

  const plain = { ...settings, endpoint: 'https://oss.example.org', customDomain: null } as any;
  expect(bucketUrl(plain)).toBe('https://shanlu-test.oss.example.org');
  expect(bucketUrl({ ...plain, provider: 'S3' })).toBe('https://oss.example.org/shanlu-test');
});

test('a key that may not list the bucket fails the test, which names the right, and thumbnails work meanwhile', async () => {
  const [{ admin }, { settings, rights }] = [await newFoundation(), await ossStandIn()];
  rights.mayList = false;
  await admin.call('ObjectStorage/UpdateSettings', { ...settings, provider: 'S3', roleArn: null });
  await expect(admin.call('ObjectStorage/TestConnection')).rejects.toThrow(/^409 .*s3:ListBucket/);
  const [{ id }] = (await admin.upload('Attachment/UploadToTemp', { 'a.png': await png() })).items;
  expect(String(await admin.download('Attachment/Download', { id, size: 'small' }))).toContain('PNG');
});

test.for([
  [301, '<Code>PermanentRedirect</Code>', { 'x-amz-bucket-region': 'eu-west-1' }, /不在所填的地域.*eu-west-1/],
  [400, '<Code>AuthorizationHeaderMalformed</Code><Region>eu-west-1</Region>', {}, /不在所填的地域.*eu-west-1/],
  [403, '<Code>AccessDenied</Code><Endpoint>oss.example.org</Endpoint>', {}, /不在所填的地域.*oss.example.org/],
  [403, '<Code>UserDisable</Code><Message>bucket-secret is in debt</Message>', {}, /UserDisable.*：\*{3} is in debt$/],
] as const)("a bucket's %s with %s is explained", async ([status, xml, headers, explanation]) => {
  const { admin } = await newFoundation();
  const { url } = await standIn(() => new Response(`<Error>${xml}</Error>`, { status, headers }));
  const keys = { accessKeyId: 'id', accessKeySecret: 'bucket-secret' };
  await admin.call('ObjectStorage/UpdateSettings', {
    ...keys,
    provider: 'S3',
    endpoint: url,
    region: 'r',
    bucket: 'files',
  });
  await expect(admin.call('ObjectStorage/TestConnection')).rejects.toThrow(explanation);
});
