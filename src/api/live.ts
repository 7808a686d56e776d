import { LIVE_CHANNEL } from '@/domain/wire/envelope';
import { bus } from './bus';
import { loadChunk } from './chunks';
import { awaitedKeys, credentials } from './client';
import type { LiveMessage } from './live-stream';

function deliver(message: LiveMessage): void {
  if (message.event === 'reconnected') bus.emit('reconnected');
  else if (message.event === 'progress') {
    if (awaitedKeys.has(message.key)) bus.emit('progress', message);
  } else if (message.event !== 'tokenRefused') bus.emit(message.event, message.service);
  else if (message.token === credentials.token) bus.emit('tokenRefused');
}

function throughWorker(token: string): () => void {
  const channel = new BroadcastChannel(LIVE_CHANNEL);
  channel.addEventListener('message', ({ data }: MessageEvent<LiveMessage>) => deliver(data));
  const { port } = new SharedWorker(new URL('./live-worker.ts', import.meta.url), { type: 'module' });
  port.postMessage(token, []);
  return () => channel.close();
}

function whileVisible(token: string): () => void {
  // Loaded here, so that a browser with the worker does not get the stream's parser twice.
  const stream = loadChunk(() => import('./live-stream'));
  let listening: Promise<() => void> | undefined;
  const stop = (): void => void listening?.then((end) => end());
  const follow = (): void => {
    stop();
    listening = document.hidden ? undefined : stream.then(({ listen }) => listen(token, deliver));
  };
  follow();
  document.addEventListener('visibilitychange', follow);
  return () => {
    document.removeEventListener('visibilitychange', follow);
    stop();
  };
}

/** Puts other people's changes on the bus. Returns the way to stop. */
export const followLiveEvents = (token: string): (() => void) =>
  'SharedWorker' in window ? throughWorker(token) : whileVisible(token);
