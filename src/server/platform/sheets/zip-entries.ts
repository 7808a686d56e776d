import { once } from 'node:events';
import { fromBufferPromise, type Entry, type ZipFile } from 'yauzl';

/** Some systems send more bytes after a zip's end. */
export function openZip(bytes: Buffer, options: { validateEntrySizes: boolean }): Promise<ZipFile> {
  const end = bytes.lastIndexOf('PK\u0005\u0006');
  return fromBufferPromise(bytes.subarray(0, end + 22 + bytes.readUInt16LE(end + 20)), {
    lazyEntries: true,
    ...options,
  });
}

export async function entriesOf(zip: ZipFile): Promise<Entry[]> {
  const entries: Entry[] = [];
  zip.on('entry', (entry: Entry) => (entries.push(entry), zip.readEntry())).readEntry();
  await once(zip, 'end');
  return entries;
}

/** An xlsx or an ODS is a zip too. */
export const isWorkbook = (entries: Entry[]): boolean =>
  entries.some(({ fileName }) => /^(\[Content_Types\]\.xml|mimetype)$/i.test(fileName));
