import type { Readable } from 'node:stream';
import { conflict, invalidField, Refusal } from '../refusal';
import { atMost, send, type Fence } from '../services/network';

// Fetches an address that a user supplied.

const MAX_REDIRECTS = 3;

/** A failure that may be gone at the next try. */
export class DownloadInterrupted extends Refusal {
  constructor(message: string) {
    super(409, message);
  }
}

export interface WebSource {
  /** Begins each refusal, as in 图片转存. */
  task: string;
  fence: Fence;
  /** With their ports. `*.example.org` stands for every host below it. */
  hosts: string[];
  notListed: (host: string) => Refusal;
  maxBytes: number;
  tooLarge: Refusal;
  timeoutMs: number;
  headers?: Record<string, string>;
}

function allowedUrl({ hosts, notListed }: WebSource, address: string, base?: URL): URL {
  const url = URL.canParse(address, base?.href) ? new URL(address, base) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password)
    throw invalidField('url', '网址应以 http:// 或 https:// 开头');
  const isListed = (host: string): boolean =>
    host.startsWith('*.') ? url.host.endsWith(host.slice(1)) : url.host === host;
  if (!hosts.some(isListed)) throw notListed(url.host);
  return url;
}

/** Follows redirects itself, so that each address is checked before it is asked. */
async function open(source: WebSource, address: string, signal: AbortSignal): Promise<Readable> {
  let url = allowedUrl(source, address);
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const reply = await send(source.fence, url, { signal, headers: source.headers });
    const { statusCode: status = 0, headers } = reply;
    if (status === 200) return reply;
    reply.destroy();
    const problem = `${source.task}失败：对方网站返回了 ${status}`;
    if (!headers.location) throw status >= 500 || status === 429 ? new DownloadInterrupted(problem) : conflict(problem);
    url = allowedUrl(source, headers.location, url);
  }
  throw conflict(`${source.task}失败：网址跳转的次数太多`);
}

export async function* download(source: WebSource, address: string): AsyncGenerator<Buffer> {
  const { task, maxBytes, tooLarge, timeoutMs } = source;
  const signal = AbortSignal.timeout(timeoutMs);
  try {
    yield* atMost(await open(source, address, signal), maxBytes, tooLarge);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new DownloadInterrupted(signal.aborted ? `${task}超时，请稍后再试` : `${task}失败：连接不上对方网站`);
  }
}
