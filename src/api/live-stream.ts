import { EventSourceParserStream } from 'eventsource-parser/stream';
import { LIVE_EVENTS_PATH, type LiveChange, type LiveProgress } from '@/domain/wire/envelope';

const RETRY_MS = 2000;

export type LiveMessage =
  LiveChange | LiveProgress | { event: 'reconnected' } | { event: 'tokenRefused'; token: string };

async function read(
  body: ReadableStream<Uint8Array<ArrayBuffer>>,
  deliver: (message: LiveMessage) => void,
): Promise<void> {
  const events = body.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream());
  await events.pipeTo(new WritableStream({ write: ({ data }) => deliver(JSON.parse(data) as LiveMessage) }));
}

/** Holds the server's event stream open until told to stop. It uses fetch, since EventSource cannot send a token. */
export function listen(token: string, deliver: (message: LiveMessage) => void): () => void {
  const stop = new AbortController();
  async function connect(): Promise<void> {
    const response = await fetch(LIVE_EVENTS_PATH, {
      headers: { authorization: `Bearer ${token}` },
      signal: stop.signal,
    });
    if (response.status === 401) {
      stop.abort();
      deliver({ event: 'tokenRefused', token });
    } else if (response.ok && response.body) {
      // On the first connection too: a change may have come between a screen's loading and now.
      deliver({ event: 'reconnected' });
      await read(response.body, deliver);
    }
  }
  function keepConnected(): void {
    const retry = (): void => void setTimeout(keepConnected, RETRY_MS);
    if (!stop.signal.aborted) connect().then(retry, retry);
  }
  keepConnected();
  return () => stop.abort();
}
