import { readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { typedFingerprint } from '@/domain/upkeep/checkpoints';
import { fingerprintIn } from '@/server/platform/checkpoints/copy';
import { FolderInUse } from '@/server/platform/database/embedded';
import { version } from '@/server/platform/package';
import { readSettings, StartupError, type Settings } from '@/server/platform/settings';
import { askRunningServer } from './control';
import { openExisting, upgrade } from './installation';
import { restoreFrom } from './restore';
import { start } from './start';
import { runTask, type Task, type TaskResult } from './tasks';
import { reportFailure, say, stopRequest } from './terminal';
import { isZip, verifyPack } from './verify-pack';

const USAGE = `善录 ${version}

用法：shanlu <命令> [--demo]

  start                                  启动服务
  backup 文件                            把数据和附件备份成一个加密的文件，服务运行时也可以
  restore 文件                           把备份恢复到一个空的数据目录或数据库，需要恢复单上的密钥
  recovery-sheet                         恢复单遗失时，让管理员再打印一份
  verify [存证文件或指纹]                核验每条记录的审批链、内容和附件、账目是否平衡，以及与存证是否一致
  verify 审计包.zip [密钥指纹]           核验审计包里的文件没有增减和改动，不需要数据库
  doctor                                 检查磁盘、备份、时钟、邮件等，并说明该怎么办
  move-files                             把磁盘上的附件移到各租户设置的对象存储
  rebuild-totals                         核验发现汇总表或搜索索引有误时，重新计算它们
  reset-password [账号] [--tenant 租户]  给账号（默认 admin）一个一次性密码

  --demo  使用虚构的演示数据，它与正式数据分开存放

端口、数据目录等通过环境变量设置，见 docs/settings.md。`;

async function perform(settings: Settings, task: Task): Promise<TaskResult> {
  try {
    const runtime = await openExisting(settings);
    // Ctrl+C then leaves no half-written file, and no run that seems to be under way.
    const stop = stopRequest();
    try {
      // A backup takes the data as it is, so that it can be the one before an upgrade.
      return await runTask(task.name === 'backup' ? runtime : await upgrade(runtime), task, stop);
    } catch (error) {
      throw stop.aborted ? new StartupError('已中止') : error;
    } finally {
      await runtime.database.close();
    }
  } catch (error) {
    if (error instanceof FolderInUse) return askRunningServer(settings.dataDir, task);
    throw error;
  }
}

function pathAfter(command: string, file?: string): string {
  if (!file) throw new StartupError(`请给出备份文件的路径，如 shanlu ${command} 善录备份.zip.age`);
  return resolve(file);
}

/** From a checkpoint's file, or typed from paper. */
function fingerprintFrom(words: string[]): string {
  const [given, typed] = [words.join(' '), typedFingerprint(words)];
  if (typed) return typed;
  if (!statSync(given, { throwIfNoEntry: false })?.isFile())
    throw new StartupError(`找不到存证文件 ${given}。如果输入的是指纹，请至少输入前四组，它只含数字和 a 到 f`);
  const fingerprint = fingerprintIn(new TextDecoder().decode(readFileSync(given)));
  if (!fingerprint) throw new StartupError(`${given} 不是善录的存证文件，或者被改动过`);
  return fingerprint;
}

function taskOf(name: string, words: string[], tenancyName?: string): Task {
  const [argument] = words;
  if (name === 'verify') return { name, fingerprint: words.length > 0 ? fingerprintFrom(words) : undefined };
  if (name === 'doctor' || name === 'recovery-sheet' || name === 'move-files' || name === 'rebuild-totals')
    return { name };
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

function conclude({ ok, lines }: TaskResult): void {
  process.exitCode = ok ? 0 : 1;
  say(...lines);
}

async function main(): Promise<void> {
  const {
    words: [command, ...words],
    ...flags
  } = readArguments();
  if (flags.version) return say(version);
  if (flags.help || !command) return say(USAGE);
  // Before the settings are read: an auditor's machine has none, and must be left with no data folder.
  if (command === 'verify' && words[0] && isZip(words[0])) return conclude(await verifyPack(words[0], words.slice(1)));
  // PowerShell drops the `--` of `npm start -- --demo`, and npm then takes the flag for its own.
  const settings = readSettings(process.env, flags.demo ?? process.env.npm_config_demo === 'true');
  if (command === 'start') return start(settings);
  if (command === 'restore') return say(...(await restoreFrom(settings, pathAfter(command, words[0]))));
  return conclude(await perform(settings, taskOf(command, words, flags.tenant)));
}

main().catch(reportFailure);
