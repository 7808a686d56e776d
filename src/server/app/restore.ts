import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { chinaTime } from '@/domain/values/dates';
import { restore } from '@/server/platform/backup/restore';
import { JOURNAL } from '@/server/platform/privacy/journal';
import type { Settings } from '@/server/platform/settings';
import { openDatabase, openExisting, upgrade } from './installation';

/** Ctrl+C and Ctrl+D give an empty answer. */
async function askInTerminal(prompt: string): Promise<string> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout, prompt });
  terminal.prompt();
  const [line = ''] = (await Promise.race([once(terminal, 'line'), once(terminal, 'close')])) as [string?];
  terminal.close();
  return line;
}

/** Returns what to tell the operator. A script is never asked for the key, since it would wait for ever. */
export async function restoreFrom(settings: Settings, path: string): Promise<string[]> {
  const restored = await restore(path, settings, openDatabase, process.stdin.isTTY ? askInTerminal : undefined);
  const runtime = await openExisting(settings);
  await upgrade(runtime).finally(() => runtime.database.close());
  const { time, version, tables, files, faultyFiles, isDemo, hasJournal } = restored;
  const rows = tables.reduce((sum, table) => sum + table.rows, 0);
  const flag = isDemo ? ' --demo' : '';
  return [
    `已恢复 ${chinaTime(time)} 的备份（善录 ${version}）：${rows} 行数据、${files} 个附件。`,
    faultyFiles > 0 && `注意：备份时已有 ${faultyFiles} 个附件缺失或被改动过。`,
    !hasJournal &&
      `没有找到抹除名册。如果备份之后抹除过个人信息，请把原来备份目录里的 ${JOURNAL} 放到备份文件旁边，换一个空的数据目录或数据库重新恢复。`,
    settings.secretKey && '密钥来自 SECRET_KEY，没有写进数据目录，以后每次运行都要有这项设置。',
    `接下来可以运行 shanlu verify${flag} 核验，再用 shanlu start${flag} 启动。`,
  ].filter((line) => typeof line === 'string');
}
