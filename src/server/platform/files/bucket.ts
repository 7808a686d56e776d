import { createHash } from 'node:crypto';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import type { ReadableStream } from 'node:stream/web';
import { AwsClient } from 'aws4fetch';
import { DomUtils, parseDocument } from 'htmlparser2';
import type { SettingsValues } from '@/domain/services/settings';
import type { objectStorage } from '@/domain/services/storage';
import { conflict } from '../refusal';
import { SERVICE_TIMEOUT_MS } from '../services/ask';
import { sha256 } from '../vault';
import { nameOfKey, type FileKey, type FileStore } from './file-store';

// The S3 protocol, which OSS speaks too. It sends whole bodies with a length and an MD5 and deletes one object at a
// time, since OSS refuses chunked uploads and batch deletes as the AWS SDK sends them.

export type BucketSettings = SettingsValues<typeof objectStorage.fields>;

/** An upload gets longer by its size, as if the line carried 150 kB a second. */
const BYTES_PER_MS = 150;

const PROBLEMS: Record<string, string> = {
  InvalidAccessKeyId: '不认识这个访问密钥 ID',
  SignatureDoesNotMatch: '不接受这个访问密钥，请检查密钥和地域',
  NoSuchBucket: '里没有这个存储桶',
  AccessDenied: '不允许这个密钥读写这个存储桶',
  RequestTimeTooSkewed: '认为本服务器的时间不准，请校准时间',
};

export function xmlTexts(xml: string, tag: string): string[] {
  const elements = DomUtils.getElementsByTagName(tag, parseDocument(xml, { xmlMode: true }));
  return elements.map((element) => DomUtils.textContent(element));
}

/** OSS and Amazon name the bucket in the host; MinIO and its like, in the path. */
export function bucketUrl({ provider, endpoint, bucket, customDomain }: BucketSettings): string {
  if (customDomain) return new URL(customDomain).origin;
  const { protocol, host, origin } = new URL(endpoint);
  const isVirtual = provider === 'Oss' || /\.(amazonaws\.com(\.cn)?|myqcloud\.com)$/.test(host);
  return isVirtual ? `${protocol}//${bucket}.${host}` : `${origin}/${bucket}`;
}

export const bucketIdOf = ({ endpoint, bucket }: BucketSettings): string =>
  sha256(`${new URL(endpoint).host}/${bucket}`).slice(0, 16);

export class Bucket {
  constructor(readonly settings: BucketSettings) {}

  /** Null for an object that is not there. The time-out ends with the headers, since a download may be slow. */
  async #send(method: string, path: string, body?: Buffer): Promise<Response | null> {
    const { accessKeyId, accessKeySecret: secretAccessKey, region } = this.settings;
    const client = new AwsClient({ accessKeyId, secretAccessKey, region, service: 's3', retries: 2 });
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), SERVICE_TIMEOUT_MS + (body?.length ?? 0) / BYTES_PER_MS);
    const headers = body && { 'content-md5': createHash('md5').update(body).digest('base64') };
    const options = { method, headers, body: body as BodyInit, redirect: 'error', signal: patience.signal } as const;
    const response = await client
      .fetch(`${bucketUrl(this.settings)}/${path}`, options)
      .catch(() => Promise.reject(conflict('连接不上对象存储，请稍后再试，或请管理员检查服务地址')))
      .finally(() => clearTimeout(timer));
    if (response.ok) return response;
    const [code = `HTTP ${response.status}`] = xmlTexts(await response.text(), 'Code');
    if (code === 'NoSuchKey') return null;
    throw conflict(`对象存储${PROBLEMS[code] ?? `拒绝了请求（${code.slice(0, 60)}）`}`);
  }

  async put(name: string, body: Buffer): Promise<void> {
    await (await this.#send('PUT', name, body))?.arrayBuffer();
  }

  async get(name: string): Promise<Readable | null> {
    const body = (await this.#send('GET', name))?.body;
    return body ? Readable.fromWeb(body as ReadableStream) : null;
  }

  async delete(name: string): Promise<void> {
    await (await this.#send('DELETE', name))?.arrayBuffer();
  }

  /** The first thousand objects under a prefix. */
  async list(prefix: string): Promise<{ name: string; time: Date }[]> {
    const xml = (await (await this.#send('GET', `?list-type=2&prefix=${encodeURIComponent(prefix)}`))?.text()) ?? '';
    const times = xmlTexts(xml, 'LastModified');
    return xmlTexts(xml, 'Key').map((name, index) => ({ name, time: new Date(times[index] ?? '') }));
  }
}

export function bucketStore(settings: BucketSettings): FileStore {
  const bucket = new Bucket(settings);
  const nameOf = (key: FileKey): string => `shanlu/${key.tenantId}/files/${nameOfKey(key)}`;
  return {
    bucketId: bucketIdOf(settings),
    write: async (key, content) => bucket.put(nameOf(key), await buffer(Readable.from(content))),
    read: (key) => bucket.get(nameOf(key)),
    remove: (key) => bucket.delete(nameOf(key)),
  };
}
