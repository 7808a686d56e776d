import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { FolderInUse } from '@/server/platform/database/embedded';
import { version } from '@/server/platform/package';
import { readSettings, StartupError, type Settings } from '@/server/platform/settings';
import { acceptTasks, askRunningServer } from './control';
import { openInstallation, setUpIfNew } from './installation';
import { runTask, type Task, type TaskResult } from './tasks';

const USAGE = `善录 ${version}

用法：shanlu <命令> [--demo]

  start                                  启动服务
  verify                                 核验每条记录的审批链和内容，以及账目是否平衡
  reset-password [账号] [--tenant 租户]  给账号（默认 admin）一个一次性密码

  --demo  使用虚构的演示数据，它与正式数据分开存放

端口、数据目录等通过环境变量设置，见 docs/settings.md。`;

const say = (...lines: string[]): void => void process.stdout.write(`${lines.join('\n')}\n`);

async function start(settings: Settings): Promise<void> {
  const runtime = await openInstallation(settings);
  try {
    const password = await setUpIfNew(runtime);
    if (password)
      say(
        '',
        `首次启动。账号：admin  一次性密码：${password}`,
        '它只显示这一次；丢失后可运行 npx shanlu reset-password。',
      );
    // Loaded here, since the identity provider is slow to load and the other commands do without it.
    const stopServing = await (await import('./serve')).serve(runtime);
    const stopTasks = runtime.database.embedded && (await acceptTasks(runtime));
    const stopped = Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
    say('', `善录${settings.demo ? '（演示）' : ''}已启动：${settings.publicUrl}`, '');
    await stopped;
    stopTasks?.();
    await stopServing();
  } finally {
    await runtime.database.close();
  }
}

async function perform(settings: Settings, task: Task): Promise<TaskResult> {
  if (!settings.databaseUrl && !existsSync(join(settings.dataDir, 'database')))
    throw new StartupError(`${settings.dataDir} 里还没有数据。请检查 DATA_DIR`);
  try {
    const runtime = await openInstallation(settings);
    return await runTask(runtime, task).finally(() => runtime.database.close());
  } catch (error) {
    if (error instanceof FolderInUse) return askRunningServer(settings.dataDir, task);
    throw error;
  }
}

function readArguments(): { words: string[]; demo?: boolean; tenant?: string; help?: boolean; version?: boolean } {
  const flag = { type: 'boolean' } as const;
  try {
    const { values, positionals } = parseArgs({
      allowPositionals: true,
      options: { demo: flag, help: flag, version: flag, tenant: { type: 'string' } },
    });
    return { words: positionals, ...values };
  } catch {
    throw new StartupError(`无法识别的参数：${process.argv.slice(2).join(' ')}\n\n${USAGE}`);
  }
}

async function main(): Promise<void> {
  const {
    words: [command, userName = 'admin'],
    ...flags
  } = readArguments();
  if (flags.version) return say(version);
  if (flags.help || !command) return say(USAGE);
  const settings = readSettings(process.env, flags.demo);
  if (command === 'start') return start(settings);
  if (command !== 'verify' && command !== 'reset-password')
    throw new StartupError(`没有“${command}”这个命令\n\n${USAGE}`);
  const { ok, lines } = await perform(settings, { name: command, userName, tenancyName: flags.tenant });
  process.exitCode = ok ? 0 : 1;
  return say(...lines);
}

main().catch((error: unknown) => {
  console.error(error instanceof StartupError ? error.message : error);
  process.exitCode = 1;
});
