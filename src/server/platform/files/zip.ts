import { once } from 'node:events';
import { PassThrough, type Readable } from 'node:stream';
import { ZipFile } from 'yazl';
import type { Download } from '../http/route';
import { FaultyFile, openFile } from './integrity';
import { portableName } from './portable-name';
import type { StoredFile } from './stores';

type Entry = StoredFile & { folder: string };

/** Equal names are numbered, whatever their case. */
export function pathAmong(used: Set<string>, folder: string, name: string): string {
  for (let copy = 1; ; copy++) {
    const path = `${portableName(folder)}/${portableName(name, copy > 1 ? `（${copy}）` : '')}`;
    if (used.has(path.toLowerCase())) continue;
    used.add(path.toLowerCase());
    return path;
  }
}

/** It ends when the zip has taken the last byte. */
export async function addStream(
  zip: ZipFile,
  stream: Readable,
  path: string,
  mtime: Date,
  closed: AbortSignal,
): Promise<void> {
  // Lightly: attachments are mostly compressed already, but some unzippers cannot read a streamed entry that is not.
  zip.addReadStream(stream, path, { compressionLevel: 1, mtime });
  await once(stream, 'end', { signal: closed }).finally(() => stream.destroy());
}

/** By the time a faulty file is met, the reply has begun. So the zip stays whole, and says at its top what it lacks. */
async function addFiles(zip: ZipFile, entries: Entry[], closed: AbortSignal): Promise<void> {
  const used = new Set<string>();
  const leftOut: string[] = [];
  for (const entry of entries) {
    const path = pathAmong(used, entry.folder, entry.file.fileName);
    const stream = await openFile(entry).catch((error: unknown) => {
      if (!(error instanceof FaultyFile)) throw error;
      leftOut.push(`${entry.folder}：${error.message}`);
    });
    if (stream) await addStream(zip, stream, path, entry.file.uploadedAt, closed);
  }
  // The byte-order mark and the line ends are for Notepad.
  if (leftOut.length > 0)
    zip.addBuffer(Buffer.from(`\ufeff${leftOut.join('\r\n')}\r\n`), `！缺少 ${leftOut.length} 个附件.txt`);
}

/** A zip that is written while it is sent, one file open at a time. Names are UTF-8. */
export function streamedZip(name: string, fill: (zip: ZipFile, closed: AbortSignal) => Promise<void>): Download {
  const zip = new ZipFile();
  const body = new PassThrough();
  const closed = new AbortController();
  const fail = (error: Error): void => void body.destroy(error);
  zip.on('error', fail).outputStream.pipe(body.once('close', () => closed.abort()));
  fill(zip, closed.signal)
    .then(() => zip.end())
    .catch(fail);
  return { fileName: portableName(`${name}.zip`), contentType: 'application/zip', body };
}

export const zipOf = (name: string, entries: Entry[]): Download =>
  streamedZip(name, (zip, closed) => addFiles(zip, entries, closed));
