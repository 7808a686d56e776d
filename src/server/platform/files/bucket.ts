import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { setTimeout as pause } from 'node:timers/promises';
import { AwsV4Signer } from 'aws4fetch';
import { DomUtils, parseDocument } from 'htmlparser2';
import type { SettingsValues } from '@/domain/services/settings';
import type { objectStorage } from '@/domain/services/storage';
import { nameOfKey, type FileKey, type FileStore } from '../file-store';
import { conflict, Refusal } from '../refusal';
import { remark, SERVICE_TIMEOUT_MS, unreadable } from '../services/ask';
import { atMost, send, type Fence } from '../services/network';
import { sha256 } from '../vault';
import { spooled } from './scratch';

// The S3 protocol, which OSS speaks too. It sends whole bodies with a length and an MD5 and deletes one object at a
// time, since OSS refuses chunked uploads and batch deletes as the AWS SDK sends them.

export type BucketSettings = SettingsValues<typeof objectStorage.fields>;

/** An upload gets longer by its size, as if the line carried 150 kB a second. */
const BYTES_PER_MS = 150;
const RETRIES = 2;
const MAX_XML_BYTES = 2 * 1024 * 1024;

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

export const xmlOf = (reply: Readable): Promise<string> => text(atMost(reply, MAX_XML_BYTES, unreadable('对象存储')));

interface Signed {
  service: 's3' | 'sts';
  method: string;
  url: string;
  headers?: Record<string, string>;
  /** A stream is opened anew for each try. */
  body?: string | (() => Readable);
  signal: AbortSignal;
}

/** A signed request, tried again where the server is busy or had closed an idle connection. */
export async function sendSigned(settings: BucketSettings, fence: Fence, request: Signed): Promise<IncomingMessage> {
  const { accessKeyId, accessKeySecret: secretAccessKey, region } = settings;
  const { body, signal, method } = request;
  const signed = { ...request, body: typeof body === 'string' ? body : undefined };
  const { url, headers } = await new AwsV4Signer({ ...signed, accessKeyId, secretAccessKey, region }).sign();
  for (let retry = 0; ; retry++) {
    const sent = {
      method,
      signal,
      headers: Object.fromEntries(headers),
      body: typeof body === 'function' ? body() : body,
    };
    const reply = await send(fence, url, sent).catch((error: NodeJS.ErrnoException) => {
      if (typeof sent.body === 'object') sent.body.destroy();
      if (error.code !== 'ECONNRESET' || retry === RETRIES) throw error;
    });
    const status = reply?.statusCode ?? 0;
    if (reply && (retry === RETRIES || (status < 500 && status !== 429))) return reply;
    reply?.destroy();
    await pause(50 * 2 ** retry);
  }
}

/** Amazon also answers so for a missing object, to a key that may not list the bucket. */
export class AccessDenied extends Refusal {}

function refusalOf(settings: BucketSettings, { statusCode = 0, headers }: IncomingMessage, xml: string): Refusal {
  const said = (tag: string): string | undefined => xmlTexts(xml, tag)[0]?.slice(0, 300);
  const code = said('Code') ?? `HTTP ${statusCode}`;
  const region = said('Region') ?? headers['x-amz-bucket-region']?.toString();
  const endpoint = said('Endpoint');
  const otherRegion = region === settings.region ? undefined : region;
  if (endpoint || otherRegion || (statusCode >= 300 && statusCode < 400)) {
    const hints = [otherRegion && `地域是 ${otherRegion}`, endpoint && `地址是 ${endpoint}`].filter(Boolean);
    return conflict(`对象存储的这个存储桶不在所填的地域，请检查服务地址和地域${remark(hints.join('，'), [])}`);
  }
  const explained = remark(said('Message'), [settings.accessKeyId, settings.accessKeySecret]);
  const message = `对象存储${PROBLEMS[code] ?? `拒绝了请求（${code.slice(0, 60)}）`}${explained}`;
  return code === 'AccessDenied' ? new AccessDenied(409, message) : conflict(message);
}

interface Payload {
  size: number;
  md5: string;
  body: Signed['body'];
}

export class Bucket {
  constructor(
    readonly settings: BucketSettings,
    private readonly fence: Fence,
  ) {}

  /** Null for an object that is not there. The time-out ends with `read`, so a download may be slow. */
  async #send<Result>(
    method: string,
    path: string,
    read: (reply: Readable) => Promise<Result>,
    payload?: Payload,
  ): Promise<Result | null> {
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), SERVICE_TIMEOUT_MS + (payload?.size ?? 0) / BYTES_PER_MS);
    try {
      const reply = await sendSigned(this.settings, this.fence, {
        service: 's3',
        method,
        url: `${bucketUrl(this.settings)}/${path}`,
        headers: payload && { 'content-length': String(payload.size), 'content-md5': payload.md5 },
        body: payload?.body,
        signal: patience.signal,
      });
      if ((reply.statusCode ?? 0) < 300) return await read(reply);
      const xml = await xmlOf(reply);
      if (xmlTexts(xml, 'Code')[0] === 'NoSuchKey') return null;
      throw refusalOf(this.settings, reply, xml);
    } catch (error) {
      throw error instanceof Refusal ? error : conflict('连接不上对象存储，请稍后再试，或请管理员检查服务地址');
    } finally {
      clearTimeout(timer);
    }
  }

  async putText(name: string, body: string): Promise<void> {
    const md5 = createHash('md5').update(body).digest('base64');
    await this.#send('PUT', name, xmlOf, { size: Buffer.byteLength(body), md5, body });
  }

  async putFile(name: string, path: string): Promise<void> {
    const hash = createHash('md5');
    let size = 0;
    for await (const chunk of createReadStream(path) as AsyncIterable<Buffer>) {
      hash.update(chunk);
      size += chunk.length;
    }
    await this.#send('PUT', name, xmlOf, { size, md5: hash.digest('base64'), body: () => createReadStream(path) });
  }

  get(name: string): Promise<Readable | null> {
    return this.#send('GET', name, async (reply) => reply);
  }

  async delete(name: string): Promise<void> {
    await this.#send('DELETE', name, xmlOf);
  }

  /** The first thousand objects under a prefix. */
  async list(prefix: string): Promise<{ name: string; time: Date }[]> {
    const xml = (await this.#send('GET', `?list-type=2&prefix=${encodeURIComponent(prefix)}`, xmlOf)) ?? '';
    const times = xmlTexts(xml, 'LastModified');
    return xmlTexts(xml, 'Key').map((name, index) => ({ name, time: new Date(times[index] ?? '') }));
  }
}

export function bucketStore(bucket: Bucket, scratchFolder: string): FileStore {
  const nameOf = (key: FileKey): string => `shanlu/${key.tenantId}/files/${nameOfKey(key)}`;
  return {
    bucketId: bucketIdOf(bucket.settings),
    write: (key, content) => spooled(scratchFolder, content, (path) => bucket.putFile(nameOf(key), path)),
    read: (key) =>
      bucket.get(nameOf(key)).catch((error: unknown) => {
        // A smaller copy that cannot be had is made again.
        if (key.variant && error instanceof AccessDenied) return null;
        throw error;
      }),
    remove: (key) => bucket.delete(nameOf(key)),
  };
}
