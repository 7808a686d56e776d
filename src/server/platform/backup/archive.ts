import { once } from 'node:events';
import { createWriteStream } from 'node:fs';
import { open, statfs, type FileHandle } from 'node:fs/promises';
import { dirname } from 'node:path';
import { PassThrough } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { fromRandomAccessReaderPromise, openPromise, type Entry, type ZipFile as OpenedZip } from 'yauzl';
import { ZipFile } from 'yazl';
import { StartupError } from '../settings';
import { sha256 } from '../vault';
import { DecryptedFile, encryptWith, isEncrypted } from './encryption';

// A zip whose last entry lists the SHA-256 of every other, as `sha256sum -c` reads it. From format 2 it is encrypted.

const SUMS = 'SHA256SUMS';

export class ArchiveWriter {
  readonly #zip = new ZipFile();
  readonly #sums: string[] = [];
  readonly #abandoned = new AbortController();
  readonly #written: Promise<void>;

  /** It stops, as if the disk were full, rather than leave less than `reserve` bytes free. Without `secret` it is in clear. */
  constructor(
    private readonly path: string,
    private readonly reserve: number,
    secret?: string,
  ) {
    const file = createWriteStream(path, { flags: 'wx', mode: 0o600, flush: true });
    const [source, options] = [this.#zip.outputStream, { signal: this.#abandoned.signal }];
    this.#written = secret ? pipeline(source, encryptWith(secret), file, options) : pipeline(source, file, options);
    // The next call reports it.
    this.#written.catch(() => {});
  }

  /** Waits for the entry's turn at the disk, so that memory holds two entries at most. */
  async add(name: string, content: Buffer | string, compressionLevel = 6): Promise<void> {
    if (this.reserve > 0) {
      const { bavail, bsize } = await statfs(dirname(this.path));
      if (bavail * bsize < this.reserve) throw Object.assign(new Error('The disk is nearly full'), { code: 'ENOSPC' });
    }
    this.#sums.push(`${sha256(content)}  ${name}\n`);
    const source = new PassThrough().end(content);
    this.#zip.addReadStream(source, name, { compressionLevel, mode: 0o100600 });
    await Promise.race([once(source, 'end'), this.#written]);
  }

  async finish(): Promise<void> {
    this.#zip.addBuffer(Buffer.from(this.#sums.join('')), SUMS);
    this.#zip.end();
    await this.#written;
  }

  async abandon(): Promise<void> {
    this.#abandoned.abort();
    await this.#written.catch(() => {});
  }
}

export const damaged = (path: string, detail: string): StartupError =>
  new StartupError(`${path} 已损坏，或不是善录的备份（${detail}）`);

/** Offers keys to `fits`, and returns the first that does. It throws if it has no such key. */
export type FindKey = (fits: (secret: string) => Promise<boolean>) => Promise<string>;

async function openZip(path: string, file: FileHandle, findKey: FindKey): Promise<{ zip: OpenedZip; secret?: string }> {
  const options = { autoClose: false, lazyEntries: true };
  const refuse = (detail: string) => (): Promise<never> => Promise.reject(damaged(path, detail));
  if (!(await isEncrypted(file).catch(refuse('它不是可以读取的文件'))))
    return { zip: await openPromise(path, options).catch(refuse('不是完整的 zip 文件')) };
  let plain: DecryptedFile | undefined;
  const secret = await findKey(async (key) => {
    plain = await DecryptedFile.open(file, key).catch(refuse('读不懂文件开头'));
    return plain !== undefined;
  });
  if (!plain) throw damaged(path, '密钥打不开它');
  return { secret, zip: await fromRandomAccessReaderPromise(plain, plain.size, options).catch(refuse('文件不完整')) };
}

export class ArchiveReader {
  readonly #entries = new Map<string, Entry>();
  readonly #sums = new Map<string, string>();

  private constructor(
    readonly path: string,
    private readonly zip: OpenedZip,
    /** The key that opened it, if it is encrypted. */
    readonly secret?: string,
  ) {}

  /** Reads all of the archive and checks it, and only then hands it to `work`. */
  static async checked<Result>(
    path: string,
    findKey: FindKey,
    work: (archive: ArchiveReader) => Promise<Result>,
  ): Promise<Result> {
    const file = await open(path).catch(({ code }: NodeJS.ErrnoException) => {
      if (code === 'ENOENT') throw new StartupError(`找不到备份文件 ${path}`);
      throw code === 'EACCES' ? new StartupError(`当前用户无权读取 ${path}`) : damaged(path, '它不是可以读取的文件');
    });
    let archive: ArchiveReader | undefined;
    try {
      const { zip, secret } = await openZip(path, file, findKey);
      archive = new ArchiveReader(path, zip, secret);
      await archive.#index();
      for (const name of archive.names) await archive.read(name);
      return await work(archive);
    } finally {
      archive?.zip.close();
      await file.close();
    }
  }

  async #index(): Promise<void> {
    this.zip.on('entry', (entry: Entry) => {
      this.#entries.set(entry.fileName, entry);
      this.zip.readEntry();
    });
    const ended = once(this.zip, 'end');
    this.zip.readEntry();
    await ended.catch(() => Promise.reject(damaged(this.path, '读不出文件目录')));
    for (const [, sum = '', name = ''] of String(await this.#bytesOf(SUMS)).matchAll(/^([0-9a-f]{64}) {2}(.+)$/gm))
      this.#sums.set(name, sum);
    const unlisted = [...this.#entries.keys()].find(
      (name) => name !== SUMS && !name.endsWith('/') && !this.#sums.has(name),
    );
    if (unlisted) throw damaged(this.path, `${unlisted} 没有校验值`);
  }

  async #bytesOf(name: string): Promise<Buffer> {
    const entry = this.#entries.get(name);
    if (!entry) throw damaged(this.path, `缺少 ${name}`);
    try {
      return await buffer(await this.zip.openReadStreamPromise(entry));
    } catch {
      throw damaged(this.path, `读不出 ${name}`);
    }
  }

  get names(): string[] {
    return [...this.#sums.keys()];
  }

  async read(name: string): Promise<Buffer> {
    const bytes = await this.#bytesOf(name);
    if (sha256(bytes) !== this.#sums.get(name)) throw damaged(this.path, `${name} 与校验值不符`);
    return bytes;
  }
}
