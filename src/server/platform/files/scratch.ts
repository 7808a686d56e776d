import { randomUUID } from 'node:crypto';
import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Runtime } from '../context';
import { writeNewFile, type Content } from '../file-store';
import { removeAbandoned } from './abandoned';

// A file that must be whole before it is used waits on the disk, so that many at once cost no memory.

/** With the data and not in the system's temporary folder, which may be memory, or on a disk that is not encrypted. */
export const scratchFolderOf = ({ settings }: Runtime): string => join(settings.dataDir, 'scratch');

export async function newScratchPath(folder: string): Promise<string> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  return join(folder, randomUUID());
}

export const removeScratch = (path: string): Promise<void> => rm(path, { force: true, maxRetries: 3 });

/** Puts the content in a file that lasts as long as `work` does. */
export async function spooled<Result>(
  folder: string,
  content: Content,
  work: (path: string) => Promise<Result>,
): Promise<Result> {
  const path = await newScratchPath(folder);
  try {
    await writeNewFile(path, content);
    return await work(path);
  } finally {
    await removeScratch(path);
  }
}

/** Removes what a server that was killed left behind. */
export const clearScratch = (runtime: Runtime): Promise<void> => removeAbandoned(scratchFolderOf(runtime), /./);
