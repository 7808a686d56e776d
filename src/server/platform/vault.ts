import { createCipheriv, createDecipheriv, createHash, createHmac, hkdfSync, randomBytes } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Settings } from './settings';

export const sha256 = (data: string | Buffer): string => createHash('sha256').update(data).digest('hex');
export const randomToken = (bytes = 32): string => randomBytes(bytes).toString('base64url');

const FORMAT = 'v1.';
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

export const keyFileOf = ({ dataDir }: Settings): string => join(dataDir, 'secret.key');

export class Vault {
  readonly #cipherKey: Buffer;
  readonly #hashKey: Buffer;

  constructor(readonly secret: string) {
    const derive = (purpose: string): Buffer => Buffer.from(hkdfSync('sha256', secret, 'shanlu', purpose, 32));
    this.#cipherKey = derive('encrypt');
    this.#hashKey = derive('hash');
  }

  /** The key from the settings, or from a key file that the first start makes. */
  static open(settings: Settings): Vault {
    if (settings.secretKey) return new Vault(settings.secretKey);
    const path = keyFileOf(settings);
    if (!existsSync(path)) writeFileSync(path, randomToken(), { mode: 0o600, flag: 'wx', flush: true });
    return new Vault(readFileSync(path, 'utf8').trim());
  }

  keyedHash(text: string): string {
    return createHmac('sha256', this.#hashKey).update(text).digest('hex');
  }

  encrypt(text: string, nonce: Buffer = randomBytes(NONCE_BYTES)): string {
    const cipher = createCipheriv('aes-256-gcm', this.#cipherKey, nonce);
    const body = Buffer.concat([cipher.update(text, 'utf8'), cipher.final()]);
    return FORMAT + Buffer.concat([nonce, cipher.getAuthTag(), body]).toString('base64url');
  }

  /** The nonce is a keyed hash of the value, so within a tenant equal values are equal ciphertexts and can be matched. */
  encryptField(tenantId: number, text: string): string {
    return this.encrypt(text, Buffer.from(this.keyedHash(`field:${tenantId}:${text}`), 'hex').subarray(0, NONCE_BYTES));
  }

  decrypt(encrypted: string): string {
    const bytes = Buffer.from(encrypted.slice(FORMAT.length), 'base64url');
    const decipher = createDecipheriv('aes-256-gcm', this.#cipherKey, bytes.subarray(0, NONCE_BYTES));
    decipher.setAuthTag(bytes.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
    return Buffer.concat([decipher.update(bytes.subarray(NONCE_BYTES + TAG_BYTES)), decipher.final()]).toString();
  }

  encryptJson(value: unknown): string {
    return this.encrypt(JSON.stringify(value ?? null));
  }

  decryptJson(encrypted: string): unknown {
    return JSON.parse(this.decrypt(encrypted));
  }
}
