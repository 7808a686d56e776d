import { once } from 'node:events';
import { PassThrough } from 'node:stream';
import { ZipFile } from 'yazl';
import type { Download } from '../http/route';
import { FaultyFile, openFile } from './integrity';
import { portableName } from './portable-name';
import type { StoredFile } from './stores';

type Entry = StoredFile & { folder: string };

/** Equal names are numbered, whatever their case. */
function pathAmong(used: Set<string>, { folder, file }: Entry): string {
  for (let copy = 1; ; copy++) {
    const path = `${portableName(folder)}/${portableName(file.fileName, copy > 1 ? `（${copy}）` : '')}`;
    if (used.has(path.toLowerCase())) continue;
    used.add(path.toLowerCase());
    return path;
  }
}

/** By the time a faulty file is met, the reply has begun. So the zip stays whole, and says at its top what it lacks. */
async function fill(zip: ZipFile, entries: Entry[], closed: AbortSignal): Promise<void> {
  const used = new Set<string>();
  const leftOut: string[] = [];
  for (const entry of entries) {
    const path = pathAmong(used, entry);
    const stream = await openFile(entry).catch((error: unknown) => {
      if (!(error instanceof FaultyFile)) throw error;
      leftOut.push(`${entry.folder}：${error.message}`);
    });
    if (!stream) continue;
    // Lightly: attachments are mostly compressed already, but some unzippers cannot read a streamed entry that is not.
    zip.addReadStream(stream, path, { compressionLevel: 1, mtime: entry.file.uploadedAt });
    await once(stream, 'end', { signal: closed }).finally(() => stream.destroy());
  }
  // The byte-order mark and the line ends are for Notepad.
  if (leftOut.length > 0)
    zip.addBuffer(Buffer.from(`\ufeff${leftOut.join('\r\n')}\r\n`), `！缺少 ${leftOut.length} 个附件.txt`);
  zip.end();
}

/** A zip that is written while it is sent, one file open at a time. Names are UTF-8. */
export function zipOf(name: string, entries: Entry[]): Download {
  const zip = new ZipFile();
  const body = new PassThrough();
  const closed = new AbortController();
  const fail = (error: Error): void => void body.destroy(error);
  zip.on('error', fail).outputStream.pipe(body.once('close', () => closed.abort()));
  fill(zip, entries, closed.signal).catch(fail);
  return { fileName: portableName(`${name}.zip`), contentType: 'application/zip', body };
}
