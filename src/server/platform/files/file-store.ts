import { createWriteStream } from 'node:fs';
import { mkdir, open, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';

export interface FileKey {
  tenantId: number;
  id: string;
}

export interface FileStore {
  write: (key: FileKey, content: AsyncIterable<Buffer>) => Promise<void>;
  /** Null if the file is gone. */
  read: (key: FileKey) => Promise<Readable | null>;
  remove: (key: FileKey) => Promise<void>;
}

/** Files are named by id alone, so nothing that a user typed becomes part of a path. */
export function diskStore(dataDir: string): FileStore {
  const pathOf = ({ tenantId, id }: FileKey): string =>
    join(dataDir, 'attachments', String(tenantId), id.slice(-2), id);
  return {
    async write(key, content) {
      await mkdir(dirname(pathOf(key)), { recursive: true });
      await pipeline(content, createWriteStream(pathOf(key), { mode: 0o600, flush: true }));
    },
    async read(key) {
      const file = await open(pathOf(key)).catch((error: NodeJS.ErrnoException) => {
        if (error.code !== 'ENOENT') throw error;
      });
      return file ? file.createReadStream() : null;
    },
    remove: (key) => rm(pathOf(key), { force: true }),
  };
}
