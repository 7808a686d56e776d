import { dirname } from 'node:path';
import { advisoryLock, type Database, type Tx } from '../database/database';
import { applyMigrations } from '../database/migrate';
import { diskStore } from '../file-store';
import { prepareRequeue, type SavedJob } from '../jobs/queue';
import { JOURNAL, readJournal } from '../privacy/journal';
import type { Erased } from '../schema/privacy';
import { defaultDataDir, StartupError, type Settings } from '../settings';
import { keepKey, sha256, Vault } from '../vault';
import { ArchiveReader, type FindKey } from './archive';
import { loadFiles } from './files';
import { FILE_ENTRY, JOBS_ENTRY, KEY_ENTRY, keyCheckOf, MANIFEST, readManifest, type Manifest } from './manifest';
import { readNote, writeNote } from './notes';
import { keyFrom, requireRoomForKey, type Ask } from './restore-key';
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

/** Every journal within reach: beside the archive, in BACKUP_DIR, and where the original kept its own. */
async function journalsFor(path: string, settings: Settings, manifest: Manifest): Promise<Erased[]> {
  const read = (folder: string): Promise<Erased[]> =>
    readJournal(folder).catch(({ code }: NodeJS.ErrnoException) => {
      throw new StartupError(`读不了 ${folder} 里的抹除名册 ${JOURNAL}（${code}）。请让当前用户可以读它，再恢复`);
    });
  // On another machine that path may be anything.
  const original = manifest.backupDir ? await readJournal(manifest.backupDir).catch(() => []) : [];
  return [...(await read(dirname(path))), ...(await read(settings.backupDir)), ...original];
}

async function keyOf(archive: ArchiveReader, { format, keyCheck }: Manifest, findKey: FindKey): Promise<string> {
  if (format === 1) return String(await archive.read(KEY_ENTRY));
  return archive.secret ?? findKey(async (secret) => keyCheckOf(secret) === keyCheck);
}

export type Restored = Manifest & { files: number; hasJournal: boolean };

/**
 * Fills an empty installation in one transaction, at the archive's version: opening it then upgrades it and applies the
 * journal. The database is opened only once the whole archive has been checked.
 */
export function restore(
  path: string,
  settings: Settings,
  openDatabase: (settings: Settings) => Promise<Database>,
  ask?: Ask,
): Promise<Restored> {
  const findKey = keyFrom(settings, ask);
  return ArchiveReader.checked(path, findKey, async (archive) => {
    const manifest = await readManifest(archive);
    if (settings.dataDir === defaultDataDir(!manifest.isDemo))
      throw new StartupError(
        manifest.isDemo ? '这是演示数据的备份，请加上 --demo' : '这是正式数据的备份，请去掉 --demo',
      );
    const vault = new Vault(await keyOf(archive, manifest, findKey));
    const jobs = JSON.parse(String(await archive.read(JOBS_ENTRY))) as SavedJob[];
    const manifestHash = sha256(await archive.read(MANIFEST));
    const erased = await journalsFor(path, settings, manifest);
    const database = await openDatabase(settings);
    try {
      // A database that is empty, or is another's, has no such note.
      const earlier = await readNote({ database, vault }, 'unfinished-restore').catch(() => {});
      const isLoaded = earlier?.manifestHash === manifestHash;
      if (!isLoaded) await database.asSystem((tx) => requireEmpty(tx, settings));
      requireRoomForKey(settings, vault.secret);
      const note = { manifestHash, erased: [...(earlier?.erased ?? []), ...erased] };
      const requeue = await prepareRequeue(database, jobs);
      await database.asSystem(async (tx) => {
        await advisoryLock(tx, 0, 'migrate');
        if (!isLoaded) {
          await requireEmpty(tx, settings);
          await applyMigrations(tx, manifest.migrations);
          await loadRows(tx, archive, manifest);
          await requeue(tx);
          // Before the commit, so that there is never a database without its files and its key.
          await loadFiles(tx, archive, diskStore(settings.dataDir));
        }
        keepKey(settings, vault.secret);
        await writeNote(tx, vault, 'unfinished-restore', note);
      });
      const files = archive.names.filter((name) => FILE_ENTRY.test(name)).length;
      return { ...manifest, files, hasJournal: note.erased.length > 0 };
    } finally {
      await database.close();
    }
  });
}
