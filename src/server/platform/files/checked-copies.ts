import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { Readable } from 'node:stream';
import type { FileKey, FileStore } from '../file-store';
import { HELD_BYTES } from './integrity';

// A picture's smaller copy has no row to keep a hash in, so it is stored behind its own SHA-256.

const HASH_BYTES = 32;

export async function writeCopy(store: FileStore, key: FileKey, path: string): Promise<void> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path)) hash.update(chunk as Buffer);
  async function* content(): AsyncGenerator<Buffer> {
    yield hash.digest();
    yield* createReadStream(path) as AsyncIterable<Buffer>;
  }
  await store.write(key, content());
}

async function* behindHash(body: AsyncIterable<Buffer>, stated = Buffer.alloc(HASH_BYTES)): AsyncGenerator<Buffer> {
  let filled = 0;
  for await (const chunk of body) {
    const taken = filled < HASH_BYTES ? chunk.copy(stated, filled) : 0;
    filled += taken;
    if (taken < chunk.length) yield chunk.subarray(taken);
  }
}

/** Null if the copy is missing or damaged. */
export async function readCopy(store: FileStore, key: FileKey): Promise<Readable | null> {
  const first = await store.read(key);
  if (!first) return null;
  const [stated, hash, held] = [Buffer.alloc(HASH_BYTES), createHash('sha256'), [] as Buffer[]];
  let size = 0;
  for await (const chunk of behindHash(first, stated)) {
    hash.update(chunk);
    size += chunk.length;
    if (size <= HELD_BYTES) held.push(chunk);
  }
  if (!hash.digest().equals(stated)) return null;
  if (size <= HELD_BYTES) return Readable.from(held, { objectMode: false });
  const second = await store.read(key);
  return second && Readable.from(behindHash(second), { objectMode: false }).once('close', () => second.destroy());
}
