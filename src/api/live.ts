import { bus } from './bus';
import { credentials } from './client';
import { listen, LIVE_CHANNEL, type LiveMessage } from './live-stream';

function deliver(message: LiveMessage): void {
  if (message.event === 'reconnected') bus.emit('reconnected');
  else if (message.event !== 'tokenRefused') bus.emit(message.event, message.service);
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
  let stop: (() => void) | undefined;
  const follow = (): void => {
    stop?.();
    stop = document.hidden ? undefined : listen(token, deliver);
  };
  follow();
  document.addEventListener('visibilitychange', follow);
  return () => {
    document.removeEventListener('visibilitychange', follow);
    stop?.();
  };
}

/** Puts other people's changes on the bus. Returns the way to stop. */
export const followLiveEvents = (token: string): (() => void) =>
  'SharedWorker' in window ? throughWorker(token) : whileVisible(token);
