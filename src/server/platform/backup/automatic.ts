import { readdir, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { chinaTime } from '@/domain/values/dates';
import type { OnProgress, Runtime } from '../context';
import { levelOf } from '../database/migrate';
import { renameWhenFree } from '../disk';
import { signingKey } from '../identity/signing-key';
import { sha256 } from '../vault';
import { backUp, type Backup } from './back-up';
import { formatFor } from './manifest';
import { isSheetDue } from './recovery-sheet';

/** Of the backups before an upgrade, and of those that an administrator asks for. Neither pushes out a daily one. */
const OTHERS_KEPT = 3;

/**
 * Part of each archive's name; a restored installation keeps it. A server that lost its data and started afresh has
 * another, so its empty backups never push out the ones that are then needed.
 */
const installationMark = async (runtime: Runtime): Promise<string> =>
  sha256((await signingKey(runtime)).n ?? '').slice(0, 6);

const isInClear = (name: string): boolean => name.endsWith('.zip');

/** Removes only what it named itself. Incomplete archives are counted apart, so they never push a whole one out. */
async function prune(runtime: Runtime, ours: string, keep: number, newest: string): Promise<void> {
  const { backupDir } = runtime.settings;
  const names = (await readdir(backupDir)).toSorted().toReversed();
  const isKeyAtRisk = await isSheetDue(runtime);
  for (const ending of ['', '-incomplete']) {
    const series = names.filter((name) => new RegExp(`^${ours}${ending}\\.zip(\\.age)?$`).test(name));
    // Until the key is on paper, the last archive that holds it may be the only one that anyone can open.
    const spared = isKeyAtRisk ? series.find(isInClear) : undefined;
    // Not by its name, which a clock that was once wrong would sort behind the others.
    const others = series.filter((name) => name !== newest);
    for (const name of others.slice(series.includes(newest) ? keep - 1 : keep))
      if (name !== spared) await rm(join(backupDir, name));
  }
}

/** The archives of format 1 that are still in BACKUP_DIR. The key in any of them opens the encrypted ones too. */
export async function archivesInClear(runtime: Runtime): Promise<string[]> {
  const names = await readdir(runtime.settings.backupDir).catch(() => []);
  const mark = await installationMark(runtime);
  return names.filter((name) => isInClear(name) && name.includes(`-${mark}`)).toSorted();
}

/** A backup into BACKUP_DIR. Older ones go only after it has succeeded. */
export async function backUpAutomatically(
  runtime: Runtime,
  kind: 'daily' | 'upgrade' | 'manual',
  signal?: AbortSignal,
  onProgress?: OnProgress,
): Promise<Backup> {
  const { backupDir, backupKeep } = runtime.settings;
  const mark = await installationMark(runtime);
  const time = chinaTime(runtime.now()).replace(/[-:]/g, '').replace(' ', '-');
  const stem = join(backupDir, `${kind}-${time}-${mark}`);
  const extension = formatFor(await levelOf(runtime.database)) === 1 ? '.zip' : '.zip.age';
  const backup = await backUp(runtime, stem + extension, signal, onProgress);
  const path = backup.findings.length > 0 ? `${stem}-incomplete${extension}` : backup.path;
  await renameWhenFree(backup.path, path);
  await prune(runtime, `${kind}-\\d{8}-\\d{6}-${mark}`, kind === 'daily' ? backupKeep : OTHERS_KEPT, basename(path));
  return { ...backup, path };
}
