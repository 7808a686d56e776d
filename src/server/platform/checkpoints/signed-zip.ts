import { createHash, createPublicKey, verify } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { openPromise, type Entry, type ZipFile } from 'yauzl';
import { z } from 'zod';
import { openFile } from '../files/integrity';
import type { StoredFile } from '../files/stores';
import { addStream, streamedZip } from '../files/zip';
import type { Download } from '../http/route';
import { canonicalJson } from '../records/serialise';
import { entriesOf } from '../sheets/zip-entries';
import { sha256, type Vault } from '../vault';
import { keyFingerprintOf } from './copy';

// A zip that vouches for itself: its last entry lists the others' hashes, and is signed with the checkpoints' key.

export const MANIFEST = 'manifest.json';
const MOST_MANIFEST_BYTES = 16 * 2 ** 20;

const manifestContent = z.strictObject({
  format: z.literal(1),
  title: z.string(),
  foundation: z.string(),
  madeBy: z.string(),
  time: z.string(),
  files: z.array(z.strictObject({ path: z.string(), size: z.int(), sha256: z.string() })),
});
type Content = z.output<typeof manifestContent>;
export type Cover = Omit<Content, 'format' | 'files'>;

const manifest = z.strictObject({ content: manifestContent, signature: z.base64(), publicKey: z.string() });

/** The prefix keeps a checkpoint's signature from passing for a manifest's. */
const signedText = (content: Content): string => `manifest:${sha256(canonicalJson(content))}`;

export interface SignedZip {
  add: (path: string, content: Buffer | string) => void;
  /** Throws `FaultyFile`, and adds nothing, if the bytes are not those that were uploaded. */
  attach: (path: string, stored: StoredFile) => Promise<void>;
}

export function signedZip(vault: Vault, cover: Cover, fill: (zip: SignedZip) => Promise<void>): Download {
  return streamedZip(cover.title, async (zip, closed) => {
    const [content, mtime]: [Content, Date] = [{ format: 1, ...cover, files: [] }, new Date(cover.time)];
    await fill({
      add(path, given) {
        closed.throwIfAborted();
        const bytes = Buffer.from(given);
        zip.addBuffer(bytes, path, { mtime });
        content.files.push({ path, size: bytes.length, sha256: sha256(bytes) });
      },
      async attach(path, stored) {
        const { file } = stored;
        await addStream(zip, await openFile(stored), path, file.uploadedAt, closed);
        content.files.push({ path, size: file.size, sha256: file.sha256 });
      },
    });
    const signed = { content, signature: vault.sign(signedText(content)), publicKey: vault.publicKey };
    zip.addBuffer(Buffer.from(`${JSON.stringify(signed, null, 2)}\n`), MANIFEST, { mtime });
  });
}

export interface ZipVerdict {
  problems: string[];
  /** Absent unless the manifest is as it was signed. */
  signed?: Content & { keyFingerprint: string };
}

async function signedContentOf(zip: ZipFile, entry: Entry): Promise<ZipVerdict['signed']> {
  if (entry.uncompressedSize > MOST_MANIFEST_BYTES) return undefined;
  const text = String(await buffer(await zip.openReadStreamPromise(entry)));
  const { content, signature, publicKey } = manifest.parse(JSON.parse(text));
  const key = createPublicKey(publicKey);
  const isSigned = verify(null, Buffer.from(signedText(content)), key, Buffer.from(signature, 'base64'));
  return isSigned ? { ...content, keyFingerprint: keyFingerprintOf(publicKey) } : undefined;
}

async function holds(zip: ZipFile, entry: Entry, listed: Content['files'][number]): Promise<boolean> {
  if (entry.uncompressedSize !== listed.size) return false;
  const hash = createHash('sha256');
  for await (const chunk of await zip.openReadStreamPromise(entry)) hash.update(chunk as Buffer);
  return hash.digest('hex') === listed.sha256;
}

async function judge(zip: ZipFile): Promise<ZipVerdict> {
  // A program that packs it again may add entries for the folders.
  const entries = (await entriesOf(zip)).filter((entry) => !entry.fileName.endsWith('/') || entry.uncompressedSize > 0);
  const own = entries.find(({ fileName }) => fileName === MANIFEST);
  if (!own) return { problems: [`缺少清单 ${MANIFEST}：它不是善录的审计包，或者清单被删掉了`] };
  const signed = await signedContentOf(zip, own).catch(() => undefined);
  if (!signed) return { problems: [`清单 ${MANIFEST} 的签名不对：它被改动过，或者这不是善录的审计包`] };
  const [unseen, problems] = [new Map(signed.files.map((file) => [file.path, file])), [] as string[]];
  for (const entry of entries.filter((other) => other !== own)) {
    const listed = unseen.get(entry.fileName);
    // A second entry of the same name is then one too many.
    unseen.delete(entry.fileName);
    if (!listed) problems.push(`多出了文件：${entry.fileName}`);
    else if (!(await holds(zip, entry, listed).catch(() => false))) problems.push(`被改动过：${entry.fileName}`);
  }
  return { signed, problems: [...problems, ...[...unseen.keys()].map((path) => `缺少文件：${path}`)] };
}

/** It needs nothing but the file, and unpacks nothing. */
export async function checkSignedZip(path: string): Promise<ZipVerdict> {
  let zip: ZipFile | undefined;
  try {
    zip = await openPromise(path, { autoClose: false, lazyEntries: true });
    return await judge(zip);
  } catch {
    return { problems: ['读不出这个 zip 文件：它可能没有下载完整，或者被改动过'] };
  } finally {
    zip?.close();
  }
}
