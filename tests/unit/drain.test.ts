import { once } from 'node:events';
import { connect } from 'node:tls';
import Fastify from 'fastify';
import { expect, onTestFinished, test, vi } from 'vitest';
import { drainable } from '@/server/platform/http/drain';

test("under TLS a stop closes a browser's spare connection, and answers the request that has begun", async () => {
  // A shared key, which needs no certificate.
  const [psk, ciphers] = [Buffer.alloc(32, 1), 'PSK+HIGH'];
  const server = Fastify({ https: { ciphers, pskCallback: () => psk } });
  server.post('/', async ({ body }) => body);
  const drain = drainable(server);
  const { port } = new URL(await server.listen({ port: 0, host: '127.0.0.1' }));
  async function open() {
    const options = { ciphers, pskCallback: () => ({ psk, identity: 'a' }), checkServerIdentity: () => undefined };
    const socket = connect({ port: Number(port), host: '127.0.0.1', ...options }).setEncoding('utf8');
    await once(server.server, 'secureConnection');
    return socket.on('error', () => {});
  }
  const [spare, busy] = [await open(), await open()];
  busy.write('POST / HTTP/1.1\r\nhost: a\r\ncontent-type: text/plain\r\ncontent-length: 4\r\n\r\nha');
  await once(server.server, 'request');

  // So that the stop's patience never runs out.
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const stopped = drain();
  await new Promise((closed) => spare.resume().on('close', closed));
  busy.write('lf');
  expect((await once(busy, 'data'))[0]).toMatch(/^HTTP\/1.1 200 .*half$/s);
  await stopped;
});
