import { setMaxListeners } from 'node:events';
import type { IncomingMessage } from 'node:http';
import type { Writable } from 'node:stream';
import { chatSignIn, serveChatPages } from '@/server/chat/sign-in';
import type { Runtime } from '@/server/platform/context';
import { fileSearchBacklog } from '@/server/platform/database/search-filing';
import { keepWatch } from '@/server/platform/doctor/watch';
import { createHttpServer } from '@/server/platform/endpoints/server';
import { tidyUp } from '@/server/platform/housekeeping';
import { drainable } from '@/server/platform/http/drain';
import { serveIdentityProvider } from '@/server/platform/identity/oidc-routes';
import { tendQueues, workOnJobs } from '@/server/platform/jobs/queue';
import { lull, repeatUntil, rest } from '@/server/platform/jobs/timing';
import { StartupError } from '@/server/platform/settings';
import { jobs, routes } from './areas';
import { demoAccounts } from './demo/people';
import { doDailyUpkeep } from './upkeep';

const FILING_INTERVAL_MS = 1000;
const TICK_MS = 300_000;
const TIDY_INTERVAL_MS = 3_600_000;

const LISTEN_PROBLEMS: Record<string, string> = {
  EADDRINUSE: '设置 PORT 有误：这个端口已被占用，请换一个',
  EACCES: '设置 PORT 有误：当前用户无权使用这个端口',
  EADDRNOTAVAIL: '设置 HOST 有误：它不是这台电脑的地址',
  ENOTFOUND: '设置 HOST 有误：找不到这个主机名',
};

interface Options {
  logStream?: Writable;
  /** Off, housekeeping, backups and recurring jobs never start by themselves: a test that moves the clock calls them. */
  periodic?: boolean;
}

/** Serves the app, the API and the identity provider. Returns the way to stop. */
export async function serve(
  runtime: Runtime,
  { logStream, periodic = true }: Options = {},
): Promise<() => Promise<void>> {
  const { settings } = runtime;
  const server = await createHttpServer(runtime, routes, logStream);
  const drain = drainable(server);
  let lastAsked = 0;
  server.server.on('request', ({ url }: IncomingMessage) => {
    if (url !== '/healthz') lastAsked = Date.now();
  });
  if (!settings.identityServer)
    await serveIdentityProvider(server, runtime, settings.demo ? demoAccounts(settings) : [], chatSignIn);
  serveChatPages(server, runtime);
  try {
    await server.listen({ port: settings.port, host: settings.host });
  } catch (error) {
    const problem = LISTEN_PROBLEMS[(error as NodeJS.ErrnoException).code ?? ''];
    throw problem ? new StartupError(`${problem}（${settings.host}:${settings.port}）`) : error;
  }
  const stopping = new AbortController();
  const { signal } = stopping;
  setMaxListeners(0, signal);
  const logAs = (name: string) => (error: unknown) =>
    server.log[signal.aborted ? 'info' : 'error']({ err: error }, `${name} failed`);
  const repeat = (name: string, everyMs: number, work: () => Promise<void>): Promise<void> =>
    repeatUntil(signal, everyMs, () => work().catch(logAs(name)));
  // On the embedded database everyone waits for heavy work, so it waits for them.
  const inALull = (work: () => Promise<void>) => async (): Promise<void> => {
    if (runtime.database.embedded)
      await lull(
        () => lastAsked,
        (ms) => rest(ms, signal),
      );
    if (!signal.aborted) await work();
  };
  async function upkeep(): Promise<void> {
    await doDailyUpkeep(runtime, signal).catch(logAs('the daily backup or verification'));
    // In this order, or a computer that was off for a week would report the backup that it is about to make.
    if (!signal.aborted) await keepWatch(runtime);
  }
  const chores = periodic
    ? [
        repeat(
          'housekeeping',
          TIDY_INTERVAL_MS,
          inALull(() => tidyUp(runtime)),
        ),
        repeat('the checkup', TICK_MS, inALull(upkeep)),
        repeat('filing for search', FILING_INTERVAL_MS, () => fileSearchBacklog(runtime.database, signal)),
        repeat('the job schedule', TICK_MS, () => tendQueues(runtime, jobs)),
      ]
    : [];
  const working = workOnJobs(runtime, jobs, server.log, signal);
  return async () => {
    stopping.abort();
    await Promise.all([drain(), working, ...chores]);
  };
}
