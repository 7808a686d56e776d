import type { ServerResponse } from 'node:http';
import { isDeepStrictEqual } from 'node:util';
import type { FastifyInstance } from 'fastify';
import { engagement } from '@/domain/identity/engagement';
import { LIVE_EVENTS_PATH, type LiveChange, type LiveProgress } from '@/domain/wire/envelope';
import type { Runtime, TenantContext } from '../context';
import { driverOf } from '../database/database';
import { chunks } from '../database/rows';
import { authorize, identify } from './authenticate';

const HEARTBEAT_MS = 25_000;
/** A payload holds 8,000 bytes. */
const PEOPLE_IN_ONE = 500;

interface Notice {
  tenantId: number;
  change?: LiveChange;
  progress?: LiveProgress;
  /** The organisation concerned, besides the foundation. */
  unitId?: number | null;
  /** Every organisation reads it. */
  toAllUnits?: boolean;
  /** The people concerned, where it is nobody else's business. */
  onlyUserIds?: number[];
  /** Someone's sign-in was ended, so their stream should be too. */
  signedOutUserId?: number;
}

/** Delivered on commit, to every server, and once however often a transaction repeats it. */
export async function announce(
  { tx, tenantId }: Pick<TenantContext, 'tx' | 'tenantId'>,
  ...notices: Omit<Notice, 'tenantId'>[]
): Promise<void> {
  driverOf(tx).notify(notices.map((notice) => JSON.stringify({ tenantId, ...notice })));
}

/** A change that only these people hear of. */
export const announceTo = (
  context: Pick<TenantContext, 'tx' | 'tenantId'>,
  userIds: number[],
  change: LiveChange,
): Promise<void> =>
  announce(context, ...[...chunks(userIds, PEOPLE_IN_ONE)].map((onlyUserIds) => ({ change, onlyUserIds })));

export function serveLiveEvents(server: FastifyInstance, runtime: Runtime): void {
  const streams = new Set<ServerResponse>();
  // A browser whose stream ends connects again, to any server, and reloads what it shows.
  const endAll = (): void => streams.forEach((stream) => stream.end());
  runtime.database.notifications.on('gap', endAll);
  let isClosing = false;
  server.addHook('preClose', async () => {
    isClosing = true;
    endAll();
  });

  server.get(LIVE_EVENTS_PATH, async (request, reply) => {
    const { caller } = await identify(runtime, request);
    // An auditor's stream carries no event. It ends when their sign-in or their engagement changes, so that their page reloads.
    authorize({ access: 'signedIn', openToAuditors: true }, caller);
    if (!caller || request.socket.destroyed) return;
    const stream = reply.hijack().raw;
    const write = (text: string): void => {
      if (!stream.writableEnded) stream.write(`${text}\n\n`);
    };
    const endIfStale = (): void => {
      identify(runtime, request).then(
        ({ caller: now }) => (now && isDeepStrictEqual(now.auditor, caller.auditor) ? write(': alive') : stream.end()),
        () => stream.end(),
      );
    };
    const relay = (payload: string): void => {
      const { tenantId, unitId, toAllUnits, change, progress, signedOutUserId, onlyUserIds } = JSON.parse(
        payload,
      ) as Notice;
      if (tenantId !== caller.tenantId) return;
      if (signedOutUserId === caller.userId || (caller.auditor && change?.service === engagement.service)) endIfStale();
      if (caller.auditor) return;
      const isConcerned = onlyUserIds
        ? onlyUserIds.includes(caller.userId)
        : toAllUnits || caller.isStaff || caller.units.some(({ id }) => id === unitId);
      if (change && isConcerned) write(`data: ${JSON.stringify(change)}`);
      // Named, so that a listener for changes does not get it.
      if (progress && isConcerned) write(`event: progress\ndata: ${JSON.stringify(progress)}`);
    };

    stream.writeHead(200, {
      'content-type': 'text/event-stream',
      'cache-control': 'no-store',
      'x-accel-buffering': 'no',
      connection: 'close',
    });
    write(': open');
    if (isClosing) return void stream.end();
    const heartbeat = setInterval(endIfStale, HEARTBEAT_MS);
    runtime.database.notifications.on('change', relay);
    streams.add(stream);
    stream.on('close', () => {
      clearInterval(heartbeat);
      runtime.database.notifications.off('change', relay);
      streams.delete(stream);
    });
  });
}
