import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { advisoryLock, type Database, type Tx } from '../database/database';
import { applyMigrations } from '../database/migrate';
import { diskStore } from '../files/file-store';
import { prepareRequeue, type SavedJob } from '../jobs/queue';
import { defaultDataDir, StartupError, type Settings } from '../settings';
import { keyFileOf } from '../vault';
import { ArchiveReader } from './archive';
import { loadFiles } from './files';
import { JOBS_ENTRY, KEY_ENTRY, readManifest, type Manifest } from './manifest';
import { loadRows } from './rows';

async function requireEmpty(tx: Tx, { databaseUrl, dataDir }: Settings): Promise<void> {
  const { rows } = await tx.execute(`select from pg_tables where schemaname = 'public' limit 1`);
  if (rows.length === 0) return;
  throw new StartupError(
    databaseUrl
      ? 'DATABASE_URL 指向的数据库不是空的。恢复不会覆盖任何数据，请新建一个数据库'
      : `${dataDir} 里已经有数据。恢复不会覆盖任何数据，请把 DATA_DIR 设为一个新目录`,
  );
}

function requireRoomForKey(settings: Settings, secret: string): void {
  const path = keyFileOf(settings);
  if (settings.secretKey && settings.secretKey !== secret)
    throw new StartupError('设置 SECRET_KEY 有误：它与备份中的密钥不一致。请去掉这项设置，或改用原来的值');
  if (!settings.secretKey && existsSync(path) && readFileSync(path, 'utf8').trim() !== secret)
    throw new StartupError(`${path} 是另一份数据的密钥。恢复不会覆盖它，请把 DATA_DIR 设为一个新目录`);
}

/**
 * Fills an empty installation in one transaction, at the archive's version: opening it then upgrades it like any other.
 * The database is opened only once the whole archive has been checked.
 */
export function restore(
  path: string,
  settings: Settings,
  openDatabase: (settings: Settings) => Promise<Database>,
): Promise<Manifest & { files: number }> {
  return ArchiveReader.checked(path, async (archive) => {
    const manifest = await readManifest(archive);
    if (settings.dataDir === defaultDataDir(!manifest.isDemo))
      throw new StartupError(
        manifest.isDemo ? '这是演示数据的备份，请加上 --demo' : '这是正式数据的备份，请去掉 --demo',
      );
    const secret = String(await archive.read(KEY_ENTRY));
    const jobs = JSON.parse(String(await archive.read(JOBS_ENTRY))) as SavedJob[];
    const database = await openDatabase(settings);
    try {
      await database.asSystem((tx) => requireEmpty(tx, settings));
      requireRoomForKey(settings, secret);
      const requeue = await prepareRequeue(database, jobs);
      return await database.asSystem(async (tx) => {
        await advisoryLock(tx, 0, 'migrate');
        await requireEmpty(tx, settings);
        await applyMigrations(tx, manifest.migrations);
        await loadRows(tx, archive, manifest);
        await requeue(tx);
        // Before the commit, so that there is never a database without its files and its key.
        const files = await loadFiles(tx, archive, diskStore(settings.dataDir));
        if (!settings.secretKey) writeFileSync(keyFileOf(settings), secret, { mode: 0o600, flush: true });
        return { ...manifest, files };
      });
    } finally {
      await database.close();
    }
  });
}
