import {
  createCipheriv,
  createDecipheriv,
  createHmac,
  createPrivateKey,
  createPublicKey,
  hash,
  hkdfSync,
  randomBytes,
  randomInt,
  sign,
  type KeyObject,
} from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { StartupError, type Settings } from './settings';

export const sha256 = (data: string | Buffer): string => hash('sha256', data);
export const randomToken = (bytes = 32): string => randomBytes(bytes).toString('base64url');

const FORMAT = 'v1.';
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

export const keyFileOf = ({ dataDir }: Settings): string => join(dataDir, 'secret.key');

const WAYS_BACK = '请放回原来的 secret.key，或把恢复单上的密钥写进这个文件，或把它设为 SECRET_KEY。数据没有改动';

export const notTheDataKey = (settings: Settings): StartupError =>
  new StartupError(
    settings.secretKey
      ? '设置 SECRET_KEY 有误：它不是这份数据的密钥。请对照恢复单改正；如果密钥原来在数据目录的 secret.key 里，请去掉这项设置'
      : `${keyFileOf(settings)} 不是这份数据的密钥。${WAYS_BACK}`,
  );

export function keyOnFile(settings: Settings): string | undefined {
  const path = keyFileOf(settings);
  try {
    const text = readFileSync(path, 'utf8').trim();
    // A key of ours that was copied from paper may be in small or full-width letters.
    const tidied = text.normalize('NFKC').toUpperCase();
    return /^([2-9A-Z]{6}-){6}[2-9A-Z]{6}$/.test(tidied) ? tidied : text || undefined;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR') return undefined;
    throw new StartupError(`读不了密钥文件 ${path}（${code}）。请让运行善录的用户可以读它`);
  }
}

/** Writes the key file, unless there is a key already. Returns the key that then holds. */
export function keepKey(settings: Settings, secret: string): string {
  const path = keyFileOf(settings);
  const isThere = existsSync(path);
  const known = settings.secretKey ?? keyOnFile(settings);
  // It may fill an empty file, but must fail rather than replace one that another server has just made.
  if (!known) writeFileSync(path, secret, { mode: 0o600, flag: isThere ? 'w' : 'wx', flush: true });
  return known ?? secret;
}

/** It will be typed from paper, so no two of its characters look alike. */
const KEY_ALPHABET = '23456789ABCDEFGHJKMNPQRSTUVWXYZ';
const keyGroup = (): string => Array.from({ length: 6 }, () => KEY_ALPHABET[randomInt(KEY_ALPHABET.length)]).join('');
/** 208 bits. */
const newKey = (): string => Array.from({ length: 7 }, keyGroup).join('-');

/** What PKCS #8 puts before the 32 bytes of an Ed25519 key (RFC 8410). */
const ED25519_PREFIX = Buffer.from('302e020100300506032b657004220420', 'hex');

export class Vault {
  readonly #cipherKey: Buffer;
  readonly #hashKey: Buffer;
  readonly #signingKey: KeyObject;
  /** Of `sign`, in PEM. */
  readonly publicKey: string;

  constructor(readonly secret: string) {
    const derive = (purpose: string): Buffer => Buffer.from(hkdfSync('sha256', secret, 'shanlu', purpose, 32));
    this.#cipherKey = derive('encrypt');
    this.#hashKey = derive('hash');
    this.#signingKey = createPrivateKey({
      key: Buffer.concat([ED25519_PREFIX, derive('sign')]),
      format: 'der',
      type: 'pkcs8',
    });
    this.publicKey = String(createPublicKey(this.#signingKey).export({ format: 'pem', type: 'spki' }));
  }

  /** The key from the settings or the key file. Only new data is given a new one. */
  static open(settings: Settings, { isNew }: { isNew: boolean }): Vault {
    const secret = settings.secretKey ?? keyOnFile(settings) ?? (isNew && keepKey(settings, newKey()));
    if (secret) return new Vault(secret);
    throw new StartupError(
      `找不到这份数据的密钥：没有设置 SECRET_KEY，${keyFileOf(settings)} 也不存在或是空的。${WAYS_BACK}`,
    );
  }

  sign(text: string): string {
    return sign(null, Buffer.from(text), this.#signingKey).toString('base64');
  }

  keyedHash(text: string): string {
    return createHmac('sha256', this.#hashKey).update(text).digest('hex');
  }

  encrypt(data: string | Buffer, nonce: Buffer = randomBytes(NONCE_BYTES)): string {
    const cipher = createCipheriv('aes-256-gcm', this.#cipherKey, nonce);
    const body = Buffer.concat([cipher.update(data), cipher.final()]);
    return FORMAT + Buffer.concat([nonce, cipher.getAuthTag(), body]).toString('base64url');
  }

  /** The nonce is a keyed hash of the value, so within a tenant equal values are equal ciphertexts and can be matched. */
  encryptField(tenantId: number, text: string): string {
    return this.encrypt(text, Buffer.from(this.keyedHash(`field:${tenantId}:${text}`), 'hex').subarray(0, NONCE_BYTES));
  }

  decrypt(encrypted: string): string {
    return this.decryptBytes(encrypted).toString();
  }

  decryptBytes(encrypted: string): Buffer {
    const bytes = Buffer.from(encrypted.slice(FORMAT.length), 'base64url');
    const decipher = createDecipheriv('aes-256-gcm', this.#cipherKey, bytes.subarray(0, NONCE_BYTES));
    decipher.setAuthTag(bytes.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
    return Buffer.concat([decipher.update(bytes.subarray(NONCE_BYTES + TAG_BYTES)), decipher.final()]);
  }

  encryptJson(value: unknown): string {
    return this.encrypt(JSON.stringify(value ?? null));
  }

  decryptJson(encrypted: string): unknown {
    return JSON.parse(this.decrypt(encrypted));
  }
}
