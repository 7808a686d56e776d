import { readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';

/** A file under way is written to all the time, so one this still was cut off. */
const ABANDONED_MS = 3_600_000;

/** Removes the half-written files that a killed process left. What cannot be removed now is met again next time. */
export async function removeAbandoned(folder: string, ours: RegExp, { recursive = false } = {}): Promise<void> {
  const names = await readdir(folder, { recursive }).catch(() => []);
  async function remove(path: string): Promise<void> {
    if (Date.now() - (await stat(path)).mtimeMs > ABANDONED_MS) await rm(path);
  }
  await Promise.allSettled(names.filter((name) => ours.test(name)).map((name) => remove(join(folder, name))));
}
