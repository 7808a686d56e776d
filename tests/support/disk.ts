import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

export function megabytesIn(...path: string[]) {
  const entries = readdirSync(join(...path), { recursive: true, withFileTypes: true });
  const sizeOf = (file: (typeof entries)[number]) =>
    statSync(join(file.parentPath, file.name), { throwIfNoEntry: false })?.size ?? 0;
  return entries.filter((entry) => entry.isFile()).reduce((sum, file) => sum + sizeOf(file), 0) / 2 ** 20;
}

/** The size of the embedded database's write-ahead log. */
export const logMegabytes = (dataDir: string) => megabytesIn(dataDir, 'database', 'pg_wal');

const STATE_OFFSET = 16;
const SHUT_DOWN = 1;

/** What `pg_control` says, so whether the next start needs no recovery. */
export const isShutDown = (dataDir: string) =>
  readFileSync(join(dataDir, 'database', 'global', 'pg_control')).readUInt32LE(STATE_OFFSET) === SHUT_DOWN;
