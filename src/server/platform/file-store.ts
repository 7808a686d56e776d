import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir, open, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { renameWhenFree } from './disk';

export interface FileKey {
  tenantId: number;
  id: string;
  /** Names a smaller copy of a picture. */
  variant?: string;
}

export type Content = AsyncIterable<Buffer> | Iterable<Buffer>;

export interface FileStore {
  /** What an attachment remembers of where it is; null for the disk. */
  bucketId: string | null;
  /** Whole or not at all. */
  write: (key: FileKey, content: Content) => Promise<void>;
  /** Null if the file is gone. */
  read: (key: FileKey) => Promise<Readable | null>;
  remove: (key: FileKey) => Promise<void>;
  /** Changes whenever the file does. Only the disk can tell at no cost. */
  stampOf?: (key: FileKey) => Promise<string | undefined>;
}

/** Files are named by id alone, so nothing that a user typed becomes part of a path. */
export const nameOfKey = ({ id, variant }: FileKey): string => (variant ? `${id}.${variant}` : id);

export const folderOfTenant = (dataDir: string, tenantId: number): string =>
  join(dataDir, 'attachments', String(tenantId));

export function diskStore(dataDir: string): FileStore {
  const pathOf = (key: FileKey): string =>
    join(folderOfTenant(dataDir, key.tenantId), key.id.slice(-2), nameOfKey(key));
  return {
    bucketId: null,
    async write(key, content) {
      const partial = `${pathOf(key)}.${randomUUID()}.part`;
      await mkdir(dirname(partial), { recursive: true });
      try {
        await writeNewFile(partial, content, { flush: true });
        await renameWhenFree(partial, pathOf(key));
      } finally {
        await rm(partial, { force: true });
      }
    },
    async read(key) {
      const file = await open(pathOf(key)).catch((error: NodeJS.ErrnoException) => {
        if (error.code !== 'ENOENT') throw error;
      });
      return file ? file.createReadStream() : null;
    },
    remove: (key) => rm(pathOf(key), { force: true }),
    stampOf: (key) =>
      stat(pathOf(key)).then(
        ({ ino, size, mtimeMs, ctimeMs }) => [key.id, ino, size, mtimeMs, ctimeMs].join(),
        () => undefined,
      ),
  };
}

/** The file is made first. A stream that fails while it still opens would make it after its caller has removed it. */
export async function writeNewFile(path: string, content: Content, { flush = false } = {}): Promise<void> {
  await writeFile(path, '', { mode: 0o600 });
  await pipeline(content, createWriteStream(path, { flags: 'r+', flush }));
}
