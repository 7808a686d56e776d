import { buffer } from 'node:stream/consumers';
import { invalidField, Refusal } from '../refusal';
import { entriesOf, openZip } from '../sheets/zip-entries';

/** A Word file's parts, by their paths. */
export type Parts = Map<string, Buffer>;

const MB = 2 ** 20;
const MOST_FILE_MB = 5;
const MOST_UNPACKED_MB = 20;
/** The text is parsed on the server's one thread. A contract of fifty pages has about half of this. */
const MOST_TEXT_MB = 3;
const MOST_PARTS = 500;

const notWord = (): Refusal =>
  invalidField('file', '这不是 .docx 文件，或者它已损坏、设了密码。请在 Word 或 WPS 里另存为“Word 文档（.docx）”');
const tooLarge = (what: string): Refusal => new Refusal(413, `模板过大：${what}`);

export const isText = (path: string): boolean => /^word\/[^/]+\.xml$/.test(path);

async function unpack(bytes: Buffer): Promise<Parts> {
  // An entry that gives more than it declares fails as it is read, so the declared sizes are the limit.
  const zip = await openZip(bytes, { validateEntrySizes: true });
  if (zip.entryCount > MOST_PARTS) throw tooLarge(`里面有 ${MOST_PARTS} 个以上的文件`);
  const entries = (await entriesOf(zip)).filter(({ fileName }) => !fileName.endsWith('/'));
  const sizeOf = (named: RegExp): number =>
    entries.reduce((sum, entry) => sum + (named.test(entry.fileName) ? entry.uncompressedSize : 0), 0);
  if (sizeOf(/^/) > MOST_UNPACKED_MB * MB) throw tooLarge(`解压后超过了 ${MOST_UNPACKED_MB} MB`);
  if (sizeOf(/\.(xml|rels)$/i) > MOST_TEXT_MB * MB) throw tooLarge(`文字和格式解压后超过了 ${MOST_TEXT_MB} MB`);
  const parts: Parts = new Map();
  for (const entry of entries) parts.set(entry.fileName, await buffer(await zip.openReadStreamPromise(entry)));
  return parts;
}

/** Refuses whatever is no plain Word document, such as a workbook or one with macros. */
export async function partsOf(bytes: Buffer): Promise<Parts> {
  if (bytes.length > MOST_FILE_MB * MB) throw tooLarge(`不能超过 ${MOST_FILE_MB} MB，请压缩里面的图片`);
  const parts = await unpack(bytes).catch((error: unknown) =>
    Promise.reject(error instanceof Refusal ? error : notWord()),
  );
  if (!parts.get('[Content_Types].xml')?.includes('wordprocessingml.document.main+xml')) throw notWord();
  return parts;
}
