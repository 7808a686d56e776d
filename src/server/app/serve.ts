import type { Writable } from 'node:stream';
import type { Runtime } from '@/server/platform/context';
import { tidyUp } from '@/server/platform/housekeeping';
import { createHttpServer } from '@/server/platform/http/server';
import { serveIdentityProvider } from '@/server/platform/identity/oidc-routes';
import { startJobs } from '@/server/platform/jobs/queue';
import { StartupError } from '@/server/platform/settings';
import { jobs, routes } from './areas';
import { demoAccounts } from './demo/people';

const TIDY_INTERVAL_MS = 3_600_000;

const LISTEN_PROBLEMS: Record<string, string> = {
  EADDRINUSE: '设置 PORT 有误：这个端口已被占用，请换一个',
  EACCES: '设置 PORT 有误：当前用户无权使用这个端口',
  EADDRNOTAVAIL: '设置 HOST 有误：它不是这台电脑的地址',
  ENOTFOUND: '设置 HOST 有误：找不到这个主机名',
};

interface Options {
  logStream?: Writable;
  /** Off, housekeeping and recurring jobs never start by themselves: a test that moves the clock calls them. */
  periodic?: boolean;
}

/** Serves the app, the API and the identity provider. Returns the way to stop. */
export async function serve(
  runtime: Runtime,
  { logStream, periodic = true }: Options = {},
): Promise<() => Promise<void>> {
  const { settings } = runtime;
  const server = await createHttpServer(runtime, routes, logStream);
  if (!settings.identityServer)
    await serveIdentityProvider(server, runtime, settings.demo ? demoAccounts(settings) : []);
  try {
    await server.listen({ port: settings.port, host: settings.host });
  } catch (error) {
    const problem = LISTEN_PROBLEMS[(error as NodeJS.ErrnoException).code ?? ''];
    throw problem ? new StartupError(`${problem}（${settings.host}:${settings.port}）`) : error;
  }
  const tidy = (): void =>
    void tidyUp(runtime).catch((error: unknown) => server.log.error({ err: error }, 'housekeeping failed'));
  // Soon after the start too, since an office computer may never stay on for an hour.
  const timers = periodic ? [setTimeout(tidy, 300_000), setInterval(tidy, TIDY_INTERVAL_MS)] : [];
  const stopJobs = startJobs(runtime, jobs, server.log, periodic);
  return async () => {
    timers.forEach(clearTimeout);
    await Promise.all([server.close(), stopJobs()]);
  };
}
