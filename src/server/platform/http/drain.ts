import type { Socket } from 'node:net';
import type { FastifyInstance } from 'fastify';

const PATIENCE_MS = 60_000;
const SWEEP_MS = 100;

/** Returns the way to stop: take no new connection, and answer the requests that have begun. */
export function drainable(server: FastifyInstance): () => Promise<void> {
  const sockets = new Set<Socket>();
  // Under TLS the outer socket has read the handshake, and only the inner one tells that no request came.
  for (const event of ['connection', 'secureConnection'])
    server.server.on(event, (socket: Socket) => sockets.add(socket.once('close', () => sockets.delete(socket))));
  // Node waits for a kept-alive connection whose last reply came after the close, and for a browser's spare one.
  function sweep(): void {
    server.server.closeIdleConnections();
    for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy();
  }
  return async () => {
    const timers = [
      setInterval(sweep, SWEEP_MS),
      setTimeout(() => sockets.forEach((socket) => socket.destroy()), PATIENCE_MS),
    ];
    await server.close().finally(() => timers.forEach(clearTimeout));
  };
}
