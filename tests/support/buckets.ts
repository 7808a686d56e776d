import { createHash, randomUUID } from 'node:crypto';
import { AwsClient } from 'aws4fetch';
import { standIn, type Heard } from './stand-in';

const refusal = (status: number, code: string) => new Response(`<Error><Code>${code}</Code></Error>`, { status });

/** OSS behind a custom domain, with its STS. It refuses the uploads that OSS is said to, which MinIO accepts. */
export async function ossStandIn() {
  const objects = new Map<string, Buffer>();
  /** As Amazon does, it then hides whether an object is missing. */
  const rights = { mayList: true };
  function answer({ method, url, headers, body }: Heard) {
    const name = decodeURIComponent(url.pathname.slice(1));
    if (!/Credential=(id|STS\.id)\/\d+\/cn-shanghai\/s3\//.test(headers.authorization ?? ''))
      return refusal(403, 'InvalidAccessKeyId');
    if (method === 'PUT') {
      const isChunked = headers['transfer-encoding'] || headers['content-encoding'] || headers['x-amz-trailer'];
      if (isChunked || headers['x-amz-content-sha256'] !== 'UNSIGNED-PAYLOAD') return refusal(400, 'NotImplemented');
      const md5 = headers['content-md5'];
      if (md5 && md5 !== createHash('md5').update(body).digest('base64')) return refusal(400, 'InvalidDigest');
      objects.set(name, body);
      return new Response();
    }
    if (method === 'DELETE') {
      objects.delete(name);
      return new Response(null, { status: 204 });
    }
    if (method !== 'GET') return refusal(400, 'MissingArgument');
    if (!rights.mayList && !objects.has(name)) return refusal(403, 'AccessDenied');
    if (name) return objects.has(name) ? new Response(objects.get(name) as BodyInit) : refusal(404, 'NoSuchKey');
    const listed = [...objects.keys()]
      .filter((key) => key.startsWith(url.searchParams.get('prefix') ?? ''))
      .map((key) => `<Contents><Key>${key}</Key><LastModified>${new Date().toISOString()}</LastModified></Contents>`);
    return new Response(`<ListBucketResult>${listed.join('')}</ListBucketResult>`);
  }
  const oss = await standIn(answer);
  const Credentials = {
    AccessKeyId: 'STS.id',
    AccessKeySecret: 's',
    SecurityToken: 't',
    Expiration: '2030-01-01T00:00:00Z',
  };
  const sts = await standIn(({ url }) =>
    url.searchParams.get('RoleArn')?.endsWith('/upload')
      ? Response.json({ Credentials })
      : Response.json({ Code: 'EntityNotExist.Role', Message: 'No such role' }, { status: 404 }),
  );
  const settings = {
    provider: 'Oss',
    endpoint: oss.url,
    customDomain: oss.url,
    region: 'cn-shanghai',
    bucket: 'shanlu-test',
    accessKeyId: 'id',
    accessKeySecret: 'bucket-secret',
    roleArn: 'acs:ram::1:role/upload',
    stsEndpoint: sts.url,
  };
  return { settings, names: async () => [...objects.keys()], objects, oss, sts, rights };
}

/** A new bucket on the MinIO that `npm run test:full` starts. */
async function minioBucket(address: URL) {
  const { username: accessKeyId, password: secretAccessKey, origin } = address;
  const [bucket, region] = [randomUUID(), 'us-east-1'];
  const client = new AwsClient({ accessKeyId, secretAccessKey, region, service: 's3' });
  const made = await client.fetch(`${origin}/${bucket}`, { method: 'PUT' });
  if (!made.ok) throw new Error(await made.text());
  const roleArn = 'arn:aws:iam::1:role/upload';
  return {
    settings: {
      provider: 'S3',
      endpoint: origin,
      region,
      bucket,
      accessKeyId,
      accessKeySecret: secretAccessKey,
      roleArn,
    },
    names: async () =>
      (await (await client.fetch(`${origin}/${bucket}?list-type=2`)).text()).match(/(?<=<Key>)[^<]+/g) ?? [],
  };
}

const minio = process.env.TEST_S3_URL;

type Buckets = Record<string, () => Promise<{ settings: Record<string, string>; names: () => Promise<string[]> }>>;

export const REAL_BUCKETS: Buckets = minio ? { MinIO: () => minioBucket(new URL(minio)) } : {};
export const BUCKETS: Buckets = { 'an OSS stand-in': ossStandIn, ...REAL_BUCKETS };
