import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';

export interface Heard {
  method: string;
  url: URL;
  headers: IncomingHttpHeaders;
  body: Buffer;
}

/** A server on loopback that plays an outside service, and remembers what it was asked. */
export async function standIn(answer: (request: Heard) => Response | Promise<Response>) {
  const heard: Heard[] = [];
  const server = createServer(async (incoming, outgoing) => {
    const url = new URL(incoming.url!, `http://${incoming.headers.host}`);
    const request = { method: incoming.method!, url, headers: incoming.headers, body: await buffer(incoming) };
    heard.push(request);
    const response = await answer(request);
    outgoing.writeHead(response.status, Object.fromEntries(response.headers));
    outgoing.end(Buffer.from(await response.arrayBuffer()));
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { host, url: `http://${host}`, heard, stop: () => once(server.close(), 'close') };
}
