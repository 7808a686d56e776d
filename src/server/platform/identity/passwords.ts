import { randomBytes, randomInt, scrypt, timingSafeEqual } from 'node:crypto';

// One of OWASP's settings for scrypt. They are stored with each hash, so they can be raised later.
const COST = { N: 2 ** 15, r: 8, p: 3 };
const KEY_BYTES = 32;

function derive(password: string, salt: Buffer, cost: typeof COST): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    scrypt(password.normalize('NFKC'), salt, KEY_BYTES, { ...cost, maxmem: 256 * cost.N * cost.r }, (error, key) =>
      error ? reject(error) : resolve(key),
    );
  });
}

export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16);
  const key = await derive(password, salt, COST);
  return ['scrypt', COST.N, COST.r, COST.p, salt.toString('base64url'), key.toString('base64url')].join('$');
}

/** In place of a hash, until the user sets a password through a link. No password matches it. */
export const NO_PASSWORD = '';

/** Takes as long when there is no such account, so that timing does not tell which accounts exist. */
export async function isPassword(password: string, hash: string | undefined): Promise<boolean> {
  const [, N = COST.N, r = COST.r, p = COST.p, salt = '', key = ''] = hash?.split('$') ?? [];
  const actual = await derive(password, Buffer.from(salt, 'base64url'), { N: Number(N), r: Number(r), p: Number(p) });
  return key !== '' && timingSafeEqual(actual, Buffer.from(key, 'base64url'));
}

// Easy to read aloud and to copy by hand: no 0/o or 1/l/i.
const ALPHABET = 'abcdefghjkmnpqrstuvwxyz23456789';
const fourCharacters = (): string => Array.from({ length: 4 }, () => ALPHABET[randomInt(ALPHABET.length)]).join('');

export const oneTimePassword = (): string => Array.from({ length: 3 }, fourCharacters).join('-');
