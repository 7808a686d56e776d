import { readdir, rename, rm, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { chinaTime } from '@/domain/values/dates';
import type { Runtime } from '../context';
import { signingKey } from '../identity/signing-key';
import { sha256 } from '../vault';
import { backUp, type Backup } from './back-up';

const UPGRADES_KEPT = 3;
/** A backup under way is written to all the time, so one this still was cut off. */
const ABANDONED_MS = 6 * 3_600_000;

/**
 * Part of each archive's name; a restored installation keeps it. A server that lost its data and started afresh has
 * another, so its empty backups never push out the ones that are then needed.
 */
const installationMark = async (runtime: Runtime): Promise<string> =>
  sha256((await signingKey(runtime)).n ?? '').slice(0, 6);

/** Removes only what it named itself. Incomplete archives are counted apart, so they never push a whole one out. */
async function prune(folder: string, ours: string, keep: number, newest: string): Promise<void> {
  const names = (await readdir(folder)).toSorted().toReversed();
  const ending = (suffix: string): string[] => names.filter((name) => new RegExp(`^${ours}${suffix}$`).test(name));
  for (const series of [ending('\\.zip'), ending('-incomplete\\.zip')]) {
    // Not by its name, which a clock that was once wrong would sort behind the others.
    const others = series.filter((name) => name !== newest);
    for (const name of others.slice(series.includes(newest) ? keep - 1 : keep)) await rm(join(folder, name));
  }
  for (const path of ending('\\.zip\\.[\\w-]+\\.part').map((name) => join(folder, name)))
    if (Date.now() - (await stat(path)).mtimeMs > ABANDONED_MS) await rm(path);
}

/** A backup into BACKUP_DIR. Older ones go only after it has succeeded. */
export async function backUpAutomatically(
  runtime: Runtime,
  kind: 'daily' | 'upgrade',
  signal?: AbortSignal,
): Promise<Backup> {
  const { backupDir, backupKeep } = runtime.settings;
  const mark = await installationMark(runtime);
  const time = chinaTime(runtime.now()).replace(/[-:]/g, '').replace(' ', '-');
  const stem = join(backupDir, `${kind}-${time}-${mark}`);
  const backup = await backUp(runtime, `${stem}.zip`, signal);
  const path = backup.findings.length > 0 ? `${stem}-incomplete.zip` : backup.path;
  await rename(backup.path, path);
  await prune(
    backupDir,
    `${kind}-\\d{8}-\\d{6}-${mark}`,
    kind === 'daily' ? backupKeep : UPGRADES_KEPT,
    basename(path),
  );
  return { ...backup, path };
}
