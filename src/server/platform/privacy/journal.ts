import { existsSync } from 'node:fs';
import { appendFile, mkdir, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Runtime } from '../context';
import { erasures, type Erased } from '../schema/privacy';

// An archive cannot know who was erased after it was made, so a journal beside it does. A line is a tenant's id and a
// record's, which say nothing of the person; a code would not do, since codes are given out again after a restore.

export const JOURNAL = 'erasures.txt';
/** In DATA_DIR: the paths of the archives that a command made. */
const MADE_BY_COMMAND = 'archives.txt';

const lineOf = ({ tenantId, recordId }: Erased): string => `${tenantId} ${recordId}`;

const textIn = (path: string): Promise<string> =>
  readFile(path, 'utf8').catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT' && error.code !== 'ENOTDIR') throw error;
    return '';
  });

/** It only appends, so that servers which share a folder, or a restored installation, never lose another's lines. */
async function addLines(path: string, wanted: string[]): Promise<void> {
  const text = await textIn(path);
  const held = new Set(text.split(/\r?\n/));
  const added = wanted.filter((line) => !held.has(line));
  if (added.length === 0) return;
  // A crash may have cut the last line short.
  const start = text === '' || text.endsWith('\n') ? '' : '\n';
  await appendFile(path, `${start}${added.join('\n')}\n`, { mode: 0o600, flush: true });
}

export async function readJournal(folder: string): Promise<Erased[]> {
  const lines = (await textIn(join(folder, JOURNAL))).matchAll(/(\d{1,9}) ([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})/g);
  return Array.from(lines, ([, tenantId, recordId = '']) => ({ tenantId: Number(tenantId), recordId }));
}

/** From now on the journal is kept beside this archive too, whenever it is within reach. */
export const keepJournalBeside = ({ settings }: Runtime, archive: string): Promise<void> =>
  addLines(join(settings.dataDir, MADE_BY_COMMAND), [archive]);

/** Brings every copy up to date with the database. False if the one in BACKUP_DIR could not be; the next call mends it. */
export async function writeJournal({ database, settings }: Runtime): Promise<boolean> {
  const lines = (await database.asSystem((tx) => tx.select().from(erasures))).map(lineOf);
  if (lines.length === 0) return true;
  const archives = (await textIn(join(settings.dataDir, MADE_BY_COMMAND)))
    .split('\n')
    .filter((path) => existsSync(path));
  // As a backup does, it makes no folder above its own: that may be a disk which is unplugged.
  await mkdir(settings.backupDir, { mode: 0o700 }).catch(() => {});
  const folders = new Set([settings.backupDir, ...archives.map((path) => dirname(path))]);
  const [own] = await Promise.allSettled(Array.from(folders, (folder) => addLines(join(folder, JOURNAL), lines)));
  return own?.status === 'fulfilled';
}
