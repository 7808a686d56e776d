import { LIVE_CHANNEL } from '@/domain/wire/envelope';
import { listen } from './live-stream';

// One stream for the whole browser: HTTP/1.1 allows six connections, so one for each tab would hang the seventh.

const channel = new BroadcastChannel(LIVE_CHANNEL);
let current: { token: string; stop: () => void } | undefined;

function follow({ data: token }: MessageEvent<string>): void {
  if (token === current?.token) return;
  current?.stop();
  current = { token, stop: listen(token, channel.postMessage.bind(channel)) };
}

addEventListener('connect', (event) => {
  for (const port of (event as MessageEvent).ports) {
    port.addEventListener('message', follow);
    port.start();
  }
});
