import { SERVICE_TIMEOUT_MS } from '../services/ask';
import type { MailFailure } from './mail-failures';

// All foundations' mail shares its queues, so a mail server that lets each message time out would hold up the rest.

const LEFT_ALONE_MS = 60_000;
const silences = new Map<number, { server: string; until: number; failure: MailFailure }>();

/** Calls `send`, unless this foundation's mail server kept it waiting in vain a moment ago. */
export async function unlessSilent(
  tenantId: number,
  { host, port, security }: { host: string; port: number; security: unknown },
  send: () => Promise<MailFailure | undefined>,
): Promise<MailFailure | undefined> {
  const [server, last, began] = [[host, port, security].join(), silences.get(tenantId), performance.now()];
  if (last?.server === server && began < last.until) return last.failure;
  const failure = await send();
  const ended = performance.now();
  if (failure && !failure.isLasting && !failure.recipient && ended - began > SERVICE_TIMEOUT_MS / 2)
    silences.set(tenantId, { server, until: ended + LEFT_ALONE_MS, failure: { ...failure, isUncertain: false } });
  return failure;
}
