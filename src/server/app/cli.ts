import { once } from 'node:events';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { chinaTime } from '@/domain/values/dates';
import { restore } from '@/server/platform/backup/restore';
import type { Runtime } from '@/server/platform/context';
import { FolderInUse } from '@/server/platform/database/embedded';
import { version } from '@/server/platform/package';
import { readSettings, StartupError, type Settings } from '@/server/platform/settings';
import { acceptTasks, askRunningServer } from './control';
import { openDatabase, openExisting, openInstallation, setUpIfNew, upgrade } from './installation';
import { runTask, type Task, type TaskResult } from './tasks';

const USAGE = `善录 ${version}

用法：shanlu <命令> [--demo]

  start                                  启动服务
  backup 文件                            把数据、附件和密钥备份成一个文件，服务运行时也可以
  restore 文件                           把备份恢复到一个空的数据目录或数据库
  verify                                 核验每条记录的审批链和内容，以及账目是否平衡
  move-files                             把磁盘上的附件移到各租户设置的对象存储
  rebuild-totals                         核验发现汇总表与明细不符时，重新计算它们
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
    await Promise.all([stopTasks?.(), stopServing()]);
  } finally {
    await runtime.database.close();
  }
}

/** Ctrl+C then leaves no half-written file, and no run that seems to be under way. */
async function runUntilInterrupted(runtime: Runtime, task: Task): Promise<TaskResult> {
  const interrupted = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM']) process.once(name, () => interrupted.abort());
  return runTask(runtime, task, interrupted.signal).catch((error: unknown) => {
    throw interrupted.signal.aborted ? new StartupError('已中止') : error;
  });
}

async function perform(settings: Settings, task: Task): Promise<TaskResult> {
  try {
    const runtime = await openExisting(settings);
    try {
      // A backup takes the data as it is, so that it can be the one before an upgrade.
      return await runUntilInterrupted(task.name === 'backup' ? runtime : await upgrade(runtime), task);
    } finally {
      await runtime.database.close();
    }
  } catch (error) {
    if (error instanceof FolderInUse) return askRunningServer(settings.dataDir, task);
    throw error;
  }
}

async function restoreFrom(settings: Settings, path: string): Promise<void> {
  const { time, version: madeBy, tables, files, faultyFiles, isDemo } = await restore(path, settings, openDatabase);
  const runtime = await openExisting(settings);
  await upgrade(runtime, { isBackedUp: true }).finally(() => runtime.database.close());
  const rows = tables.reduce((sum, table) => sum + table.rows, 0);
  say(`已恢复 ${chinaTime(time)} 的备份（善录 ${madeBy}）：${rows} 行数据、${files} 个附件。`);
  if (faultyFiles > 0) say(`注意：备份时已有 ${faultyFiles} 个附件缺失或被改动过。`);
  const flag = isDemo ? ' --demo' : '';
  say(`接下来可以运行 shanlu verify${flag} 核验，再用 shanlu start${flag} 启动。`);
}

function pathAfter(command: string, file?: string): string {
  if (!file) throw new StartupError(`请给出备份文件的路径，如 shanlu ${command} 善录备份.zip`);
  return resolve(file);
}

function taskOf(name: string, argument?: string, tenancyName?: string): Task {
  if (name === 'verify' || name === 'move-files' || name === 'rebuild-totals') return { name };
  if (name === 'backup') return { name, path: pathAfter(name, argument) };
  if (name === 'reset-password') return { name, userName: argument ?? 'admin', tenancyName };
  throw new StartupError(`没有“${name}”这个命令\n\n${USAGE}`);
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
    words: [command, argument],
    ...flags
  } = readArguments();
  if (flags.version) return say(version);
  if (flags.help || !command) return say(USAGE);
  const settings = readSettings(process.env, flags.demo);
  if (command === 'start') return start(settings);
  if (command === 'restore') return restoreFrom(settings, pathAfter(command, argument));
  const { ok, lines } = await perform(settings, taskOf(command, argument, flags.tenant));
  process.exitCode = ok ? 0 : 1;
  return say(...lines);
}

main().catch((error: unknown) => {
  console.error(error instanceof StartupError ? error.message : error);
  process.exitCode = 1;
});
