import type * as AliyunSts from '@alicloud/sts20150401';
import { directUploadCalls, type UploadToken } from '@/domain/files/direct-upload';
import { objectStorage } from '@/domain/services/storage';
import type { Caller } from '../context';
import { newId } from '../database/columns';
import { stagedRoute, type Route, type Transact } from '../http/route';
import { toAttachmentInfo } from '../records/attachments';
import { conflict, invalidField, Refusal } from '../refusal';
import { aliyunConfig, requireSdk } from '../services/aliyun';
import { remark, SERVICE_TIMEOUT_MS } from '../services/ask';
import { requireAccount, settingsRoutes, type Account } from '../services/settings';
import { AccessDenied, Bucket, bucketUrl, sendSigned, xmlOf, xmlTexts } from './bucket';
import { receiveTemporary, saveTemporary, type Upload } from './uploads';

const TOKEN_SECONDS = 900;

export const incomingPrefix = (tenantId: number): string => `shanlu/${tenantId}/incoming/`;
const prefixOf = ({ tenantId, userId }: Caller): string => `${incomingPrefix(tenantId)}${userId}/`;

type BucketAccount = Account<typeof objectStorage.fields>;
type Keys = Pick<UploadToken, 'accessKeyId' | 'accessKeySecret' | 'securityToken' | 'expiration'>;
type AssumeRole = (settings: BucketAccount, sessionName: string, prefix: string) => Promise<Partial<Keys>>;

// Without a policy, a token would have all of the role's rights. With these it can only write under one prefix.

const assumeAliyunRole: AssumeRole = async (settings, roleSessionName, prefix) => {
  const sdk = requireSdk('@alicloud/sts20150401') as typeof AliyunSts;
  const config = await aliyunConfig(settings, settings.stsEndpoint ?? 'https://sts.aliyuncs.com');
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
  const { bucket, roleArn } = settings;
  const partition = roleArn?.startsWith('arn:aws-cn:') ? 'aws-cn' : 'aws';
  const Policy = JSON.stringify({
    Version: '2012-10-17',
    Statement: [
      { Effect: 'Allow', Action: ['s3:PutObject'], Resource: [`arn:${partition}:s3:::${bucket}/${prefix}*`] },
    ],
  });
  const form = { Action: 'AssumeRole', Version: '2011-06-15', RoleArn: roleArn ?? '', RoleSessionName: sessionName };
  const response = await sendSigned(settings, settings.fence, {
    service: 'sts',
    url: settings.stsEndpoint ?? settings.endpoint,
    method: 'POST',
    headers: { 'content-type': 'application/x-www-form-urlencoded' },
    body: String(new URLSearchParams({ ...form, DurationSeconds: String(TOKEN_SECONDS), Policy })),
    signal: AbortSignal.timeout(SERVICE_TIMEOUT_MS),
  });
  const xml = await xmlOf(response);
  const text = (tag: string): string | undefined => xmlTexts(xml, tag)[0];
  if (response.statusCode !== 200)
    throw Object.assign(new Error('STS refused'), { code: text('Code'), data: { Message: text('Message') } });
  return {
    accessKeyId: text('AccessKeyId'),
    accessKeySecret: text('SecretAccessKey'),
    securityToken: text('SessionToken'),
    expiration: text('Expiration'),
  };
};

async function uploadKeys(settings: BucketAccount, sessionName: string, prefix: string): Promise<Keys> {
  const failure = (cause = '没有得到答复', said?: string): Error =>
    conflict(
      `没有取得直传凭证（${cause.slice(0, 60)}），请管理员检查直传角色和 STS 地址${remark(said, [settings.accessKeyId, settings.accessKeySecret])}`,
    );
  const assume = settings.provider === 'Oss' ? assumeAliyunRole : assumeS3Role;
  const keys = await assume(settings, sessionName, prefix).catch(
    (error: Error & { code?: unknown; data?: { Message?: string } }) => {
      if (error instanceof Refusal) throw error;
      throw failure(typeof error.code === 'string' ? error.code : undefined, error.data?.Message);
    },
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

/** Writes, reads, deletes and lists, and reads what is not there, as a thumbnail that has yet to be made does. */
async function testBucket(settings: BucketAccount): Promise<void> {
  const bucket = new Bucket(settings, settings.fence);
  const probe = `shanlu/probe-${newId()}`;
  await bucket.putText(probe, 'ok');
  const stored = await bucket.get(probe);
  const readBack = stored && (await xmlOf(stored));
  await bucket.delete(probe);
  if (readBack !== 'ok') throw conflict('对象存储没有保存测试文件，请检查服务地址');
  try {
    await bucket.list(probe);
    (await bucket.get(`${probe}-missing`))?.destroy();
  } catch (error) {
    if (!(error instanceof AccessDenied)) throw error;
    const right = settings.provider === 'Oss' ? 'oss:ListObjects' : 's3:ListBucket';
    throw conflict(`对象存储不允许这个密钥列出文件，请为它加上整个存储桶的 ${right} 权限`);
  }
  if (settings.roleArn) await uploadKeys(settings, 'shanlu-test', probe);
}

export const bucketRoutes: Route[] = [
  ...settingsRoutes(objectStorage, testBucket),

  stagedRoute(directUploadCalls.getToken, 'signedIn', async ({ caller, transact }) => {
    const settings = await transact((context) => requireAccount(context, objectStorage));
    if (!settings.roleArn) throw conflict('还没有设置对象存储的直传角色，请管理员先设置');
    const { bucket, region, endpoint } = settings;
    const prefix = prefixOf(caller);
    const keys = await uploadKeys(settings, `shanlu-${caller.tenantId}-${caller.userId}`, prefix);
    return { ...keys, bucket, region, endpoint, prefix, bucketUrl: bucketUrl(settings) };
  }),

  stagedRoute(directUploadCalls.uploadToOss, 'signedIn', async (request) => {
    const { caller, transact, inSteps } = request;
    const { key, fileName } = request.input;
    const settings = await transact((context) => requireAccount(context, objectStorage));
    const uploads = key
      ? [
          await inSteps(() =>
            claim(transact, new Bucket(settings, settings.fence), prefixOf(caller), key, fileName ?? key),
          ),
        ]
      : await receiveTemporary(request);
    return { items: uploads.map(toAttachmentInfo) };
  }),
];
