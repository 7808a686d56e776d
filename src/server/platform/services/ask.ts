import type { z } from 'zod';
import { conflict } from '../refusal';

/** Two of these in a row still fit in the 25 seconds that the browser waits. */
export const SERVICE_TIMEOUT_MS = 8000;

interface Question {
  /** Sent as JSON, by POST. */
  body?: object;
  headers?: Record<string, string>;
  /** It spends something, such as a one-time code, so a dropped connection is not tried again. */
  once?: boolean;
}

export const addressAt = (base: string, path: string, query: Record<string, string> = {}): string =>
  `${base.replace(/\/$/, '')}${path}${Object.keys(query).length > 0 ? `?${new URLSearchParams(query)}` : ''}`;

/** The body of an outside service's reply, whatever its status. `service` names it in the refusal when none comes. */
export async function ask(service: string, url: string, { body, headers, once }: Question = {}): Promise<Buffer> {
  const signal = AbortSignal.timeout(SERVICE_TIMEOUT_MS);
  const attempt = async (): Promise<Buffer> => {
    const sent = body
      ? { method: 'POST', body: JSON.stringify(body), headers: { ...headers, 'content-type': 'application/json' } }
      : { headers };
    // A redirect would carry the keys to an address that nobody set.
    return Buffer.from(await (await fetch(url, { ...sent, redirect: 'error', signal })).arrayBuffer());
  };
  try {
    return await (once ? attempt() : attempt().catch(attempt));
  } catch {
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
