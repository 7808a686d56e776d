import { PassThrough } from 'node:stream';
import { ZipFile } from 'yazl';
import type { Download } from '../http/route';
import { openFile, type StoredFile } from './stores';

/** What Windows forbids in a name, which also keeps a name from leaving its folder. */
const safe = (name: string): string => name.replace(/[\\/:*?"<>|]/g, '_').replace(/^\.+/, '_');

/** A zip that is written while it is sent, one file open at a time. Names are UTF-8, and equal ones are numbered. */
export function zipOf(name: string, entries: (StoredFile & { folder: string })[]): Download {
  const zip = new ZipFile();
  const body = new PassThrough();
  const used = new Set<string>();
  for (const entry of entries) {
    const wanted = `${safe(entry.folder)}/${safe(entry.file.fileName)}`;
    let path = wanted;
    for (let copy = 2; used.has(path.toLowerCase()); copy++) path = wanted.replace(/(\.[^./]*)?$/, `（${copy}）$1`);
    used.add(path.toLowerCase());
    // Lightly: attachments are mostly compressed already, but some unzippers cannot read a streamed entry that is not.
    zip.addReadStreamLazy(path, { compressionLevel: 1, mtime: entry.file.uploadedAt }, (ready) => {
      openFile(entry).then(
        (stream) => {
          body.once('close', () => stream.destroy());
          ready(
            null,
            stream.on('error', (error) => body.destroy(error)),
          );
        },
        (error: Error) => body.destroy(error),
      );
    });
  }
  zip.on('error', (error: Error) => body.destroy(error)).end();
  zip.outputStream.pipe(body.setMaxListeners(0));
  return { fileName: `${name}.zip`, contentType: 'application/zip', body };
}
