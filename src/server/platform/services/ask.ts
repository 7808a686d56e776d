import { buffer } from 'node:stream/consumers';
import type { z } from 'zod';
import { conflict, Refusal } from '../refusal';
import { atMost, send, type Fence } from './network';

/** Two of these in a row still fit in the 25 seconds that the browser waits. */
export const SERVICE_TIMEOUT_MS = 8000;
const MAX_REPLY_BYTES = 32 * 1024 * 1024;
const MAX_REMARK_LENGTH = 160;

export interface Question {
  fence: Fence;
  /** Sent as JSON, by POST unless `method` names another. */
  body?: object;
  method?: 'PUT' | 'PATCH';
  headers?: Record<string, string>;
  /** It spends something, such as a one-time code, so a dropped connection is not tried again. */
  once?: boolean;
}

export const addressAt = (base: string, path: string, query: Record<string, string> = {}): string =>
  `${base.replace(/\/$/, '')}${path}${Object.keys(query).length > 0 ? `?${new URLSearchParams(query)}` : ''}`;

/** The body of an outside service's reply, whatever its status. `service` names it in the refusal when none comes. */
export async function ask(
  service: string,
  url: string,
  { fence, body, method, headers, once }: Question,
): Promise<Buffer> {
  const signal = AbortSignal.timeout(SERVICE_TIMEOUT_MS);
  const attempt = async (): Promise<Buffer> => {
    const sent = body
      ? {
          method: method ?? 'POST',
          body: JSON.stringify(body),
          headers: { ...headers, 'content-type': 'application/json' },
        }
      : { headers };
    const reply = await send(fence, new URL(url), { ...sent, signal });
    const bytes = await buffer(atMost(reply, MAX_REPLY_BYTES, unreadable(service)));
    // A redirect would carry the keys to an address that nobody set.
    if (reply.headers.location) throw conflict(`${service}要求改用另一个地址，请管理员检查所设的地址`);
    return bytes;
  };
  const again = (error: unknown): Promise<Buffer> => (error instanceof Refusal ? Promise.reject(error) : attempt());
  try {
    return await (once ? attempt() : attempt().catch(again));
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw conflict(signal.aborted ? `${service}没有及时答复，请稍后再试` : `连接不上${service}，请稍后再试`);
  }
}

/** Undefined if the reply is not JSON of this shape. */
export function shaped<Shape>(reply: Buffer, shape: z.ZodType<Shape>): Shape | undefined {
  try {
    return shape.safeParse(JSON.parse(String(reply))).data;
  } catch {
    return undefined;
  }
}

export const unreadable = (service: string): Error => conflict(`${service}返回的内容无法识别，请稍后再试`);

export function readReply<Shape>(service: string, reply: Buffer, shape: z.ZodType<Shape>): Shape {
  const data = shaped(reply, shape);
  if (data === undefined) throw unreadable(service);
  return data;
}

/** A vendor's own explanation, to follow ours: on one line, shortened, and without the keys that it may quote. */
export function remark(text: string | undefined, keys: (string | null | undefined)[]): string {
  const spellings = keys.flatMap((key) => (key ? [key, encodeURIComponent(key)] : []));
  const plain = spellings
    // A key of a letter or two, as people type to try a form, would be found in every word.
    .filter((key) => key.length > 3)
    .reduce((said, key) => said.replaceAll(key, '***'), text ?? '')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .replace(/[\w+/=%-]{40,}/g, '***')
    .trim();
  const short = plain.length > MAX_REMARK_LENGTH ? `${plain.slice(0, MAX_REMARK_LENGTH)}…` : plain;
  return short && `。对方的说明：${short.toWellFormed()}`;
}
