import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { connect, isIP, type LookupFunction, type Socket } from 'node:net';
import { pipeline, Readable } from 'node:stream';
import { DEFAULT_TENANT_ID } from '@/domain/identity/sign-in';
import { mayReach, type Opening } from '../address-ranges';
import type { TenantContext } from '../context';
import { Refusal } from '../refusal';

// Every connection to an address that a tenant chose is made here.

/** Keeps a tenant out of the server's own network, but for these openings. Null for whoever runs the installation. */
export type Fence = readonly Opening[] | null;

export const fenceOf = ({ runtime, tenantId }: Pick<TenantContext, 'runtime' | 'tenantId'>): Fence =>
  tenantId === DEFAULT_TENANT_ID ? null : runtime.settings.allowedPrivateHosts;

export class FencedOff extends Refusal {
  constructor(host: string) {
    super(409, `${host} 是服务器所在网络的内部地址，不能连接。确有需要时，请运维人员把它加入 ALLOWED_PRIVATE_HOSTS`);
  }
}

/** Those of a host's addresses that the fence lets through. */
export async function openAddresses(
  fence: readonly Opening[],
  host: string,
  port: number,
): Promise<[LookupAddress, ...LookupAddress[]]> {
  const found = await lookup(host, { all: true });
  const [first, ...others] = found.filter(({ address }) => mayReach(fence, host, address, port));
  if (!first) throw new FencedOff(host);
  return [first, ...others];
}

/** The socket connects to the very addresses that were checked, so a name cannot change its answer in between. */
function fencedLookup(fence: Fence, host: string, port: number): LookupFunction | undefined {
  if (!fence) return undefined;
  // Node looks up names only.
  if (isIP(host) && !mayReach(fence, host, host, port)) throw new FencedOff(host);
  return (_name, { all }, done) => {
    openAddresses(fence, host, port).then(
      (open) => (all ? done(null, open) : done(null, open[0].address, open[0].family)),
      (error: Error) => done(error, []),
    );
  };
}

export async function connectTo(fence: Fence, host: string, port: number, timeoutMs: number): Promise<Socket> {
  const socket = connect({ host, port, lookup: fencedLookup(fence, host, port) });
  try {
    await once(socket, 'connect', { signal: AbortSignal.timeout(timeoutMs) });
    return socket;
  } catch (error) {
    socket.destroy();
    throw error;
  }
}

export const hostAndPort = ({ hostname, port, protocol }: URL): [string, number] => [
  hostname.replace(/^\[|\]$/g, ''),
  Number(port || (protocol === 'https:' ? 443 : 80)),
];

export interface Sending {
  method?: string;
  headers?: Record<string, string>;
  /** A stream needs `content-length` among the headers. */
  body?: string | Readable;
  signal: AbortSignal;
}

/** For a body that stops halfway, after the caller's own time-out has ended with the headers. */
const SILENCE_MS = 300_000;
/** Apart from Node's own, so that no connection made without a fence is used again behind one. */
const KEEP_ALIVE = { keepAlive: true, timeout: 5000 };
const FENCED_AGENTS = { http: new http.Agent(KEEP_ALIVE), https: new https.Agent(KEEP_ALIVE) };

/** One HTTP request. It follows no redirect, and the caller must read or destroy the reply. */
export function send(fence: Fence, url: URL, { body, headers, ...options }: Sending): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    const scheme = url.protocol === 'https:' ? 'https' : 'http';
    const request = { http, https }[scheme].request(url, {
      ...options,
      headers: { 'user-agent': 'Shanlu', ...headers },
      agent: fence ? FENCED_AGENTS[scheme] : undefined,
      lookup: fencedLookup(fence, ...hostAndPort(url)),
      timeout: SILENCE_MS,
    });
    request.on('response', resolve).on('error', reject);
    request.on('timeout', () => request.destroy(new Error('The other side fell silent')));
    if (body instanceof Readable) pipeline(body, request, () => {});
    else request.end(body);
  });
}

/** Passes a body on, and throws `tooLarge` once it has gone past the limit. */
export async function* atMost(body: Readable, bytes: number, tooLarge: Error): AsyncGenerator<Buffer> {
  let size = 0;
  for await (const chunk of body as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > bytes) throw tooLarge;
    yield chunk;
  }
}
