import { readdir, rename, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { chinaTime } from '@/domain/values/dates';
import type { Runtime } from '../context';
import { backUp, type Backup } from './back-up';

const UPGRADES_KEPT = 3;
/** A backup under way is written to all the time, so one this still was cut off. */
const ABANDONED_MS = 6 * 3_600_000;
const OURS = /^(daily|upgrade)-\d{8}-\d{6}(-incomplete)?\.zip(\.[\w-]+\.part)?$/;

/** Removes only what it named itself. Incomplete archives are counted apart, so they never push a whole one out. */
async function prune(folder: string, kind: string, keep: number): Promise<void> {
  const names = (await readdir(folder)).filter((name) => OURS.test(name) && name.startsWith(kind)).toSorted();
  for (const series of [/\d\.zip$/, /-incomplete\.zip$/])
    for (const name of names.filter((found) => series.test(found)).slice(0, -keep)) await rm(join(folder, name));
  for (const path of names.filter((name) => name.endsWith('.part')).map((name) => join(folder, name)))
    if (Date.now() - (await stat(path)).mtimeMs > ABANDONED_MS) await rm(path);
}

/** A backup into BACKUP_DIR. Older ones go only after it has succeeded. */
export async function backUpAutomatically(
  runtime: Runtime,
  kind: 'daily' | 'upgrade',
  signal?: AbortSignal,
): Promise<Backup> {
  const { backupDir, backupKeep } = runtime.settings;
  const stem = join(backupDir, `${kind}-${chinaTime(runtime.now()).replace(/[-:]/g, '').replace(' ', '-')}`);
  const backup = await backUp(runtime, `${stem}.zip`, signal);
  const path = backup.findings.length > 0 ? `${stem}-incomplete.zip` : backup.path;
  await rename(backup.path, path);
  await prune(backupDir, kind, kind === 'daily' ? backupKeep : UPGRADES_KEPT);
  return { ...backup, path };
}
