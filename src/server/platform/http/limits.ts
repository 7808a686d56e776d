import { STATUS_CODES } from 'node:http';
import type { Socket } from 'node:net';
import rateLimit from '@fastify/rate-limit';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { Caller } from '../context';
import { Refusal } from '../refusal';
import { envelope } from './replies';

const MAX_DEPTH = 32;
const MAX_VALUES = 100_000;

/** One pass over the text, since parsing and validating millions of tiny values would hold everyone up for seconds. */
export function refusalOfShape(json: string): Refusal | undefined {
  let [depth, values] = [0, 0];
  for (let at = 0; at < json.length; at++) {
    const mark = json[at];
    if (mark === '"') {
      for (at++; at < json.length && json[at] !== '"'; at++) if (json[at] === '\\') at++;
    } else if (mark === '[' || mark === '{') {
      if (++depth > MAX_DEPTH) return new Refusal(400, `请求内容的嵌套超过了 ${MAX_DEPTH} 层`);
    } else if (mark === ']' || mark === '}') depth--;
    else if (mark === ',' && ++values >= MAX_VALUES)
      return new Refusal(413, `请求内容过大：一次最多 ${MAX_VALUES} 个值，请分几次提交`);
  }
  return undefined;
}

/** Answers what Node could not read as a request, in the usual envelope. */
export function refuseUnreadable({ code: cause }: { code: string }, socket: Socket): void {
  const [code, message] =
    cause === 'HPE_HEADER_OVERFLOW'
      ? [431, '网址或请求头太长，不能超过 16 KB。请减少筛选条件，或分几次查询']
      : cause === 'ERR_HTTP_REQUEST_TIMEOUT'
        ? [408, '请求超时，请检查网络后再试']
        : [400, '请求的格式不正确，无法读取'];
  const body = JSON.stringify(envelope(null, { code, message, details: message, validationErrors: null }));
  const head = [
    `HTTP/1.1 ${code} ${STATUS_CODES[code]}`,
    'Content-Type: application/json; charset=utf-8',
    `Content-Length: ${Buffer.byteLength(body)}`,
    'Connection: close',
  ];
  if (socket.writable) socket.write(`${head.join('\r\n')}\r\n\r\n${body}`);
  socket.destroy();
}

/** Counts a request against its user, or before sign-in against its address, and throws if there were too many. */
export type CountRequest = (reply: FastifyReply, caller?: Caller | null) => Promise<void>;

/** The count is each server's own and in memory, so it costs no query. Guesses at a secret are counted in `throttle.ts`. */
export async function requestCounter(server: FastifyInstance, perMinute: number): Promise<CountRequest> {
  if (perMinute === 0) return async () => {};
  const keys = new WeakMap<FastifyRequest, string>();
  await server.register(rateLimit, { global: false });
  const count = server.createRateLimit({
    max: perMinute,
    timeWindow: 60_000,
    keyGenerator: (request) => keys.get(request) ?? request.ip,
  });
  return async (reply, caller) => {
    if (caller) keys.set(reply.request, `user ${caller.userId}`);
    const state = await count(reply.request);
    if (state.isAllowed || !state.isExceeded) return;
    reply.header('retry-after', state.ttlInSeconds);
    throw new Refusal(429, `请求太频繁，每分钟最多 ${perMinute} 次。请 ${state.ttlInSeconds} 秒后再试`);
  };
}
