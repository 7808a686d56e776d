import { createDecipheriv, hkdfSync } from 'node:crypto';
import type { FileHandle } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { ReadableStream } from 'node:stream/web';
import { RandomAccessReader } from 'yauzl';

// The age format (age-encryption.org/v1), with the installation's key as its passphrase.

const INTRO = 'age-encryption.org/v1\n';
const HEADER = /^[^]*?\n--- \S+\n/;
const LONGEST_HEADER = 4096;
const NONCE_BYTES = 16;
const CHUNK_BYTES = 65_536;
const TAG_BYTES = 16;
/** Below age's 18, which is meant for short passphrases and would take 256 MB: the key has 32 characters or more. */
const WORK_FACTOR = 14;

/** A step of a pipeline. */
export const encryptWith = (secret: string) =>
  async function* (plain: AsyncIterable<Buffer | string>): AsyncGenerator<Uint8Array> {
    const encrypter = new (await import('age-encryption')).Encrypter();
    encrypter.setPassphrase(secret);
    encrypter.setScryptWorkFactor(WORK_FACTOR);
    // Node's web streams and the DOM's are the same objects under two types.
    const source = ReadableStream.from(plain) as unknown as globalThis.ReadableStream<Uint8Array>;
    yield* (await encrypter.encrypt(source)) as unknown as AsyncIterable<Uint8Array>;
  };

async function bytesAt(file: FileHandle, position: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(length), 0, length, position);
  return buffer.subarray(0, bytesRead);
}

export const isEncrypted = async (file: FileHandle): Promise<boolean> =>
  String(await bytesAt(file, 0, INTRO.length)) === INTRO;

/**
 * The library decrypts only from start to end, and a zip is read from its end. Each chunk is authenticated alone, so
 * this reads any range, and no copy in clear is ever put on a disk.
 */
export class DecryptedFile extends RandomAccessReader {
  readonly size: number;
  readonly #chunks: number;
  #latest?: { no: number; plain: Buffer };

  private constructor(
    private readonly file: FileHandle,
    private readonly key: Buffer,
    private readonly offset: number,
    length: number,
  ) {
    super();
    this.#chunks = Math.ceil(length / (CHUNK_BYTES + TAG_BYTES));
    this.size = length - this.#chunks * TAG_BYTES;
  }

  /** Nothing, if this is not the file's key. It throws if the header is damaged. */
  static async open(file: FileHandle, secret: string): Promise<DecryptedFile | undefined> {
    const start = await bytesAt(file, 0, LONGEST_HEADER);
    const header = start.subarray(0, HEADER.exec(start.toString('latin1'))?.[0].length ?? 0);
    const decrypter = new (await import('age-encryption')).Decrypter();
    decrypter.addPassphrase(secret);
    const fileKey = await decrypter.decryptHeader(header).catch((error: Error) => {
      if (!error.message.startsWith('no identity matched')) throw error;
    });
    if (!fileKey) return undefined;
    const offset = header.length + NONCE_BYTES;
    const key = Buffer.from(hkdfSync('sha256', fileKey, start.subarray(header.length, offset), 'payload', 32));
    return new DecryptedFile(file, key, offset, (await file.stat()).size - offset);
  }

  async #chunk(no: number): Promise<Buffer> {
    if (this.#latest?.no === no) return this.#latest.plain;
    const sealed = await bytesAt(this.file, this.offset + no * (CHUNK_BYTES + TAG_BYTES), CHUNK_BYTES + TAG_BYTES);
    // The chunk's number, and a flag on the last, by which a file that was cut short fails.
    const nonce = Buffer.alloc(12);
    nonce.writeUIntBE(no, 5, 6);
    nonce[11] = Number(no === this.#chunks - 1);
    const decipher = createDecipheriv('chacha20-poly1305', this.key, nonce, { authTagLength: TAG_BYTES });
    const plain = decipher.setAuthTag(sealed.subarray(-TAG_BYTES)).update(sealed.subarray(0, -TAG_BYTES));
    decipher.final();
    this.#latest = { no, plain };
    return plain;
  }

  async *#range(start: number, end: number): AsyncGenerator<Buffer> {
    for (let no = Math.floor(start / CHUNK_BYTES); no * CHUNK_BYTES < end; no++) {
      const first = no * CHUNK_BYTES;
      yield (await this.#chunk(no)).subarray(Math.max(0, start - first), end - first);
    }
  }

  override _readStreamForRange(start: number, end: number): Readable {
    return Readable.from(this.#range(start, end), { objectMode: false });
  }
}
