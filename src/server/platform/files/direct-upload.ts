import { buffer } from 'node:stream/consumers';
import type * as AliyunSts from '@alicloud/sts20150401';
import { AwsClient } from 'aws4fetch';
import { directUploadCalls, type UploadToken } from '@/domain/files/direct-upload';
import { objectStorage } from '@/domain/services/storage';
import type { Caller } from '../context';
import { newId } from '../database/columns';
import { stagedRoute, type Route, type Transact } from '../http/route';
import { conflict, invalidField } from '../refusal';
import { aliyunConfig, requireSdk } from '../services/aliyun';
import { SERVICE_TIMEOUT_MS } from '../services/ask';
import { requireSettings, settingsRoutes } from '../services/settings';
import { toAttachmentInfo } from './attachments';
import { Bucket, bucketUrl, xmlTexts, type BucketSettings } from './bucket';
import { receiveTemporary, saveTemporary, type Upload } from './uploads';

const TOKEN_SECONDS = 900;

export const incomingPrefix = (tenantId: number): string => `shanlu/${tenantId}/incoming/`;
const prefixOf = ({ tenantId, userId }: Caller): string => `${incomingPrefix(tenantId)}${userId}/`;

type Keys = Pick<UploadToken, 'accessKeyId' | 'accessKeySecret' | 'securityToken' | 'expiration'>;
type AssumeRole = (settings: BucketSettings, sessionName: string, prefix: string) => Promise<Partial<Keys>>;

// Without a policy, a token would have all of the role's rights. With these it can only write under one prefix.

const assumeAliyunRole: AssumeRole = async (settings, roleSessionName, prefix) => {
  const sdk = requireSdk('@alicloud/sts20150401') as typeof AliyunSts;
  const config = aliyunConfig(settings, settings.stsEndpoint ?? 'https://sts.aliyuncs.com');
  const policy = JSON.stringify({
    Version: '1',
    Statement: [
      { Effect: 'Allow', Action: ['oss:PutObject'], Resource: [`acs:oss:*:*:${settings.bucket}/${prefix}*`] },
    ],
  });
  const { body } = await new sdk.default(config).assumeRole(
    new sdk.AssumeRoleRequest({ roleArn: settings.roleArn, roleSessionName, durationSeconds: TOKEN_SECONDS, policy }),
  );
  const keys = body?.credentials;
  return {
    accessKeyId: keys?.accessKeyId,
    accessKeySecret: keys?.accessKeySecret,
    securityToken: keys?.securityToken,
    expiration: keys?.expiration,
  };
};

const assumeS3Role: AssumeRole = async (settings, sessionName, prefix) => {
  const { accessKeyId, accessKeySecret: secretAccessKey, region, bucket, roleArn } = settings;
  const partition = roleArn?.startsWith('arn:aws-cn:') ? 'aws-cn' : 'aws';
  const Policy = JSON.stringify({
    Version: '2012-10-17',
    Statement: [
      { Effect: 'Allow', Action: ['s3:PutObject'], Resource: [`arn:${partition}:s3:::${bucket}/${prefix}*`] },
    ],
  });
  const form = { Action: 'AssumeRole', Version: '2011-06-15', RoleArn: roleArn ?? '', RoleSessionName: sessionName };
  const client = new AwsClient({ accessKeyId, secretAccessKey, region, service: 'sts', retries: 2 });
  const response = await client.fetch(settings.stsEndpoint ?? settings.endpoint, {
    method: 'POST',
    headers: { 'content-type': 'application/x-www-form-urlencoded' },
    body: String(new URLSearchParams({ ...form, DurationSeconds: String(TOKEN_SECONDS), Policy })),
    redirect: 'error',
    signal: AbortSignal.timeout(SERVICE_TIMEOUT_MS),
  });
  const xml = await response.text();
  const text = (tag: string): string | undefined => xmlTexts(xml, tag)[0];
  if (!response.ok) throw Object.assign(new Error('STS refused'), { code: text('Code') });
  return {
    accessKeyId: text('AccessKeyId'),
    accessKeySecret: text('SecretAccessKey'),
    securityToken: text('SessionToken'),
    expiration: text('Expiration'),
  };
};

async function uploadKeys(settings: BucketSettings, sessionName: string, prefix: string): Promise<Keys> {
  const failure = (cause = '没有得到答复'): Error =>
    conflict(`没有取得直传凭证（${cause.slice(0, 60)}），请管理员检查直传角色和 STS 地址`);
  const assume = settings.provider === 'Oss' ? assumeAliyunRole : assumeS3Role;
  const keys = await assume(settings, sessionName, prefix).catch(({ code }: { code?: unknown }) =>
    Promise.reject(failure(typeof code === 'string' ? code : undefined)),
  );
  if (Object.values(keys).some((value) => !value)) throw failure();
  return keys as Keys;
}

/** The object is checked like any upload and copied out of the prefix, where its sender could still overwrite it. */
async function claim(
  transact: Transact,
  bucket: Bucket,
  prefix: string,
  key: string,
  fileName: string,
): Promise<Upload> {
  if (!key.startsWith(prefix) || !/^\w[\w.-]{0,99}$/.test(key.slice(prefix.length)))
    throw invalidField('key', `key 应是 ${prefix} 加上一个由英文字母、数字、点和短横线组成的名字`);
  const content = await bucket.get(key);
  if (!content) throw invalidField('key', '上传失败：存储桶里没有这个文件，请先用直传凭证上传');
  const upload = await saveTemporary(transact, fileName, content).finally(() => content.destroy());
  await bucket.delete(key);
  return upload;
}

async function testBucket(settings: BucketSettings): Promise<void> {
  const bucket = new Bucket(settings);
  const probe = `shanlu/probe-${newId()}`;
  await bucket.put(probe, Buffer.from('ok'));
  const stored = await bucket.get(probe);
  const readBack = stored && String(await buffer(stored));
  await bucket.delete(probe);
  if (readBack !== 'ok') throw conflict('对象存储没有保存测试文件，请检查服务地址');
  if (settings.roleArn) await uploadKeys(settings, 'shanlu-test', probe);
}

export const bucketRoutes: Route[] = [
  ...settingsRoutes(objectStorage, testBucket),

  stagedRoute(directUploadCalls.getToken, 'signedIn', async ({ caller, transact }) => {
    const settings = await transact((context) => requireSettings(context, objectStorage));
    if (!settings.roleArn) throw conflict('还没有设置对象存储的直传角色，请管理员先设置');
    const { bucket, region, endpoint } = settings;
    const prefix = prefixOf(caller);
    const keys = await uploadKeys(settings, `shanlu-${caller.tenantId}-${caller.userId}`, prefix);
    return { ...keys, bucket, region, endpoint, prefix, bucketUrl: bucketUrl(settings) };
  }),

  stagedRoute(directUploadCalls.uploadToOss, 'signedIn', async (request) => {
    const { caller, transact, inSteps } = request;
    const { key, fileName } = request.input;
    const settings = await transact((context) => requireSettings(context, objectStorage));
    const uploads = key
      ? [await inSteps(() => claim(transact, new Bucket(settings), prefixOf(caller), key, fileName ?? key))]
      : await receiveTemporary(request);
    return { items: uploads.map(toAttachmentInfo) };
  }),
];
