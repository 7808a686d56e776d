import { Readable } from 'node:stream';
import type { ReadableStream } from 'node:stream/web';
import { imageCapture, WECHAT_IMAGE_HOSTS } from '@/domain/services/storage';
import type { Transact } from '../http/route';
import { conflict, invalidField, Refusal } from '../refusal';
import { settingsOf } from '../services/settings';
import { pictureExtension } from './file-types';
import { saveTemporary, type Upload } from './uploads';

export const CAPTURE_TIMEOUT_MS = 60_000;
const MAX_BYTES = 20 * 1024 * 1024;
const MAX_REDIRECTS = 3;

/** A failure that may be gone at the next try. */
export class CaptureInterrupted extends Refusal {
  constructor(message: string) {
    super(409, message);
  }
}

function allowedUrl(address: string, hosts: string[], base?: URL): URL {
  const url = URL.canParse(address, base?.href) ? new URL(address, base) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password)
    throw invalidField('url', '图片的网址应以 http:// 或 https:// 开头');
  const isListed = (host: string): boolean =>
    host.startsWith('*.') ? url.host.endsWith(host.slice(1)) : url.host === host;
  if (hosts.some(isListed)) return url;
  throw conflict(
    `没有转存来自 ${url.host} 的图片：它不在允许的网站中。请下载后再上传，或请管理员把它加入“网络图片转存”`,
  );
}

/** Follows redirects itself, so that each address is checked before it is asked. */
async function download(address: string, hosts: string[]): Promise<Buffer> {
  const signal = AbortSignal.timeout(CAPTURE_TIMEOUT_MS);
  let url = allowedUrl(address, hosts);
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const { status, headers, body } = await fetch(url, { redirect: 'manual', signal });
    const next = headers.get('location');
    if (status === 200 && body) return readAtMost(body);
    await body?.cancel();
    const problem = `图片转存失败：对方网站返回了 ${status}`;
    if (!next) throw status >= 500 || status === 429 ? new CaptureInterrupted(problem) : conflict(problem);
    url = allowedUrl(next, hosts, url);
  }
  throw conflict('图片转存失败：网址跳转的次数太多');
}

async function readAtMost(body: unknown): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of Readable.fromWeb(body as ReadableStream) as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MAX_BYTES) throw new Refusal(413, '文件过大：网络图片不能超过 20 MB');
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Fetches a picture from a host on the tenant's list, and keeps it as the caller's temporary upload. */
export async function capturePicture(transact: Transact, address: string): Promise<Upload> {
  const settings = await transact((context) => settingsOf(context, imageCapture));
  const hosts = (settings?.hosts ?? WECHAT_IMAGE_HOSTS).toLowerCase().split(/\s+/);
  const bytes = await download(address, hosts).catch((error: Error) => {
    if (error instanceof Refusal) throw error;
    throw new CaptureInterrupted(
      /Timeout|Abort/.test(error.name) ? '图片转存超时，请稍后再试' : '图片转存失败：连接不上对方网站',
    );
  });
  const extension = pictureExtension(bytes);
  if (!extension) throw conflict('图片转存失败：它不是 JPG、PNG、GIF 或 WebP 图片');
  return saveTemporary(transact, `图片.${extension}`, [bytes]).catch((error: unknown) =>
    Promise.reject(error instanceof Refusal ? new CaptureInterrupted(error.details) : error),
  );
}
