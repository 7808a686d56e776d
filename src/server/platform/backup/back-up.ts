import { existsSync } from 'node:fs';
import { mkdir, open, rm, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { OnProgress, Runtime } from '../context';
import { appliedMigrations, levelOf } from '../database/migrate';
import { renameWhenFree } from '../disk';
import { removeAbandoned } from '../files/abandoned';
import { unfinishedJobs } from '../jobs/queue';
import { version } from '../package';
import type { Finding } from '../schema/backup';
import { StartupError } from '../settings';
import { randomToken } from '../vault';
import { ArchiveReader, ArchiveWriter } from './archive';
import { listFiles, surveyFiles } from './files';
import {
  fileEntry,
  formatFor,
  JOBS_ENTRY,
  KEY_ENTRY,
  keyCheckOf,
  MANIFEST,
  readManifest,
  type Manifest,
} from './manifest';
import { readNote } from './notes';
import { dumpRows } from './rows';
import type { Report } from './runs';

/** A backup that filled the data's own disk would stop the server. */
const ROOM_FOR_DATA = 256 * 2 ** 20;

/** Ours alone, since the folder may be anyone's. The second is how earlier versions named theirs. */
const PARTIAL = /\.shanlu-[\w-]{8}\.part$|^(daily|upgrade)-\d{8}-\d{6}-\w{6}\.zip\.[\w-]{8}\.part$/;

const DISK_PROBLEMS: Record<string, string> = {
  ENOSPC: '磁盘空间不够',
  EDQUOT: '磁盘配额已用完',
  EACCES: '运行善录的用户无权写入这个目录',
  EPERM: '运行善录的用户无权写入这个目录',
  EROFS: '这个磁盘是只读的',
  ENOENT: '它的上级目录不存在，请检查路径，以及备份盘是否已经接上',
  ENOTDIR: '路径中有一段不是目录',
  EEXIST: '路径中有一段不是目录',
};

/** A file may be deleted between the snapshot that names it and its copying. The backup then starts again. */
const MOST_TRIES = 3;

export interface Backup {
  path: string;
  size: number;
  rows: number;
  files: number;
  /** Attachments that are missing or altered. The rest of the archive is sound. */
  findings: Finding[];
}

async function fill(
  runtime: Runtime,
  archive: ArchiveWriter,
  format: number,
  signal?: AbortSignal,
  onProgress?: OnProgress,
): Promise<Pick<Backup, 'rows' | 'files' | 'findings'> & { isOutdated: boolean }> {
  const time = runtime.now().toISOString();
  const { files, jobs, ...described } = await runtime.database.inSnapshot(async (tx) => {
    return {
      migrations: await appliedMigrations(tx),
      isDemo: (await tx.execute('select from tenants where is_demo')).rows.length > 0,
      ...(await dumpRows(tx, archive, signal, onProgress)),
      files: await listFiles(tx),
      jobs: await unfinishedJobs(tx),
    };
  });
  if (formatFor(described.migrations) !== format) throw new StartupError('数据刚刚升级了，请重新备份');
  // Stored bytes never change, so they can be read after the snapshot, with the database free again.
  let kept = 0;
  const { findings, gone } = await surveyFiles(runtime, files, {
    signal,
    // Lightly: attachments are mostly compressed already.
    keep({ tenantId, id }, bytes) {
      onProgress?.('备份附件', kept++, files.length);
      return archive.add(fileEntry(tenantId, id), bytes, 1);
    },
  });
  findings.push(
    ...gone.map(({ tenantId, id }) => ({ tenantId, text: `附件（${id}）在备份期间被删除，不在这份备份里` })),
  );
  const manifest: Manifest = { format, version, time, faultyFiles: findings.length, ...described };
  await archive.add(JOBS_ENTRY, JSON.stringify(jobs));
  if (format === 1) await archive.add(KEY_ENTRY, runtime.vault.secret);
  else Object.assign(manifest, { backupDir: runtime.settings.backupDir, keyCheck: keyCheckOf(runtime.vault.secret) });
  await archive.add(MANIFEST, JSON.stringify(manifest));
  await archive.finish();
  return {
    rows: manifest.tables.reduce((sum, { rows }) => sum + rows, 0),
    files: files.length,
    findings,
    isOutdated: gone.length > 0,
  };
}

/** Until its folder is synced, a power cut can undo a rename. Windows cannot sync one, and has no need to. */
async function syncFolder(path: string): Promise<void> {
  const folder = await open(path).catch(() => {});
  await folder?.sync().catch(() => {});
  await folder?.close();
}

export function refuseToOverwrite(path: string): void {
  if (existsSync(path)) throw new StartupError(`${path} 已经存在。备份不会覆盖任何文件，请换一个文件名`);
}

/** Writes one archive of all tenants. It gets its name only once it has been read back whole. */
export async function backUp(
  runtime: Runtime,
  path: string,
  signal?: AbortSignal,
  onProgress?: OnProgress,
): Promise<Backup> {
  refuseToOverwrite(path);
  if (await readNote(runtime, 'unfinished-restore'))
    throw new StartupError('上一次恢复还没有做完。请再运行一次同样的 shanlu restore，或启动善录，然后再备份');
  const format = formatFor(await levelOf(runtime.database));
  const { secret } = runtime.vault;
  const partial = `${path}.shanlu-${randomToken(6)}.part`;
  // First, since they may be what fills the disk.
  await removeAbandoned(dirname(path), PARTIAL);
  let archive: ArchiveWriter | undefined;
  try {
    // Its own folder only: a missing one above it may be a disk that is unplugged.
    if (!existsSync(dirname(path))) await mkdir(dirname(path), { mode: 0o700 });
    const isBesideData = (await stat(dirname(path))).dev === (await stat(runtime.settings.dataDir)).dev;
    for (let tryNo = 1; ; tryNo++) {
      archive = new ArchiveWriter(partial, isBesideData ? ROOM_FOR_DATA : 0, format > 1 ? secret : undefined);
      const { isOutdated, ...contents } = await fill(runtime, archive, format, signal, onProgress);
      if (isOutdated && tryNo < MOST_TRIES) {
        await rm(partial);
        continue;
      }
      await ArchiveReader.checked(partial, (fits) => fits(secret).then(() => secret), readManifest);
      await renameWhenFree(partial, path);
      await syncFolder(dirname(path));
      return { path, size: (await stat(path)).size, ...contents };
    }
  } catch (error) {
    await archive?.abandon();
    await rm(partial, { force: true }).catch(() => {});
    const problem = DISK_PROBLEMS[(error as NodeJS.ErrnoException).code ?? ''];
    throw problem ? new StartupError(`无法写入备份 ${path}：${problem}`, { cause: error }) : error;
  }
}

function describeBackup({ path, size, rows, files }: Backup): string {
  return `已备份到 ${path}：${rows} 行数据、${files} 个附件，共 ${(size / 2 ** 20).toFixed(1)} MB。`;
}

export function reportOn(backup: Backup): Report {
  const { findings } = backup;
  const caveat = findings.length > 0 ? `其中 ${findings.length} 个附件有问题，其余内容完整。` : '';
  return { summary: describeBackup(backup) + caveat, findings };
}
