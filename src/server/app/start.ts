import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Writable } from 'node:stream';
import type { Runtime } from '@/server/platform/context';
import { version } from '@/server/platform/package';
import type { Settings } from '@/server/platform/settings';
import { allTenants } from '@/server/platform/tenancy/tenants';
import { acceptTasks } from './control';
import { openInstallation, setUpIfNew } from './installation';
import { logPathOf, openLog } from './log';
import { reportFailure, say, stopRequest } from './terminal';

/** For the calls that were waiting on a dead database to get their answer. */
const LAST_REPLIES_MS = 5000;

async function setUp(runtime: Runtime): Promise<void> {
  if (runtime.settings.demo && (await allTenants(runtime)).length === 0) say('正在生成演示数据，约需半分钟…');
  const password = await setUpIfNew(runtime);
  if (password)
    say(
      '',
      `首次启动。账号：admin  一次性密码：${password}`,
      '它只显示这一次；丢失后可运行 npx shanlu reset-password。',
    );
}

async function serveUntil(stop: AbortSignal, runtime: Runtime, logStream: Writable): Promise<void> {
  const { settings, database } = runtime;
  // Loaded here, since the identity provider is slow to load, and warns as it does.
  const stopServing = await (await import('./serve')).serve(runtime, { logStream });
  let stopTasks: (() => Promise<void>) | undefined;
  try {
    if (database.embedded) stopTasks = await acceptTasks(runtime);
    say(
      '',
      `善录${settings.demo ? '（演示）' : ''}已启动：${settings.publicUrl}`,
      ...(settings.logTo === 'file' ? [`日志：${logPathOf(settings)}`] : []),
      ...(process.stdout.isTTY ? ['请让这个窗口一直开着。按 Ctrl+C 停止。'] : []),
      '',
    );
    const ends = database.embedded ? [stop, database.embedded.failure] : [stop];
    if (!ends.some(({ aborted }) => aborted)) await Promise.race(ends.map((end) => once(end, 'abort')));
  } finally {
    await Promise.all([stopTasks?.(), stopServing()]);
  }
}

/** Serves until it is asked to stop, or the embedded database dies. The terminal shows only what a person needs. */
export async function start(settings: Settings): Promise<void> {
  const log = openLog(settings);
  const stop = stopRequest();
  stop.addEventListener('abort', () => say('正在停止…'));
  const isNew = !settings.databaseUrl && !existsSync(join(settings.dataDir, 'database'));
  say(`正在启动善录 ${version}…`, ...(isNew ? [`正在 ${settings.dataDir} 里创建数据库…`] : []));
  const runtime = await openInstallation(settings);
  const failure = runtime.database.embedded?.failure;
  failure?.addEventListener('abort', () => {
    reportFailure(failure.reason);
    // A process that lived on without its database would never be restarted.
    setTimeout(() => process.exit(1), LAST_REPLIES_MS).unref();
  });
  try {
    if (!stop.aborted) await setUp(runtime);
    if (!stop.aborted) await serveUntil(stop, runtime, log);
  } catch (error) {
    if (!failure?.aborted) throw error;
  } finally {
    await runtime.database.close().catch((error: unknown) => {
      if (!failure?.aborted) throw error;
    });
  }
  if (!failure?.aborted) say('善录已停止。');
}
