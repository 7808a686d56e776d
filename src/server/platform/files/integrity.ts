import { createHash } from 'node:crypto';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import type { FileKey, FileStore } from '../file-store';
import { Refusal } from '../refusal';
import type { FileFault } from '../schema/files';
import type { StoredFile } from './stores';

// A file's bytes are compared with the hash taken at its upload, which is also what a reviewer signs.

export const fileFaults: Record<FileFault, string> = {
  Missing: '的文件已不在存储中',
  Altered: '与上传时的内容不一致',
};

export class FaultyFile extends Refusal {}

/** Up to this size a file is checked in memory. A larger one is read twice. */
export const HELD_BYTES = 4 * 2 ** 20;
const MOST_STAMPS = 20_000;

export async function faultIn(
  body: AsyncIterable<Buffer> | Buffer[] | null,
  sha256: string,
): Promise<FileFault | null> {
  if (!body) return 'Missing';
  const hash = createHash('sha256');
  for await (const chunk of body) hash.update(chunk);
  return hash.digest('hex') === sha256 ? null : 'Altered';
}

export const faultAt = async (store: FileStore, key: FileKey, sha256: string): Promise<FileFault | null> =>
  faultIn(await store.read(key), sha256);

/** The whole file, or a refusal before its first byte. */
export async function openFile({ file, store, key, noteFault }: StoredFile): Promise<Readable> {
  const first = await store.read(key);
  const held = first && file.size <= HELD_BYTES ? [await buffer(first)] : undefined;
  const fault = await faultIn(held ?? first, file.sha256);
  await noteFault(fault);
  const body = fault ? null : held ? Readable.from(held, { objectMode: false }) : await store.read(key);
  if (body) return body;
  const message = `附件“${file.fileName}”${fileFaults[fault ?? 'Missing']}，请联系管理员从备份中找回`;
  throw new FaultyFile(fault === 'Altered' ? 409 : 404, message);
}

/** Files on the disk that were whole, and that the file system says have not been touched since. */
const wholeStamps = new Set<string>();

/** Quick enough for every view of a record. A bucket is asked only about a file that was last found faulty. */
export async function faultOf({ file, store, key, noteFault }: StoredFile): Promise<FileFault | null> {
  const stamp = `${await store.stampOf?.(key)} ${file.sha256}`;
  if (!file.fault && (!store.stampOf || wholeStamps.has(stamp))) return null;
  const fault = await faultAt(store, key, file.sha256).catch(() => undefined);
  // A store that does not answer says nothing new about the file.
  if (fault === undefined) return file.fault;
  await noteFault(fault);
  if (wholeStamps.size >= MOST_STAMPS) wholeStamps.clear();
  if (!fault) wholeStamps.add(stamp);
  return fault;
}
