import { generateKeyPairSync, type JsonWebKey } from 'node:crypto';
import { eq } from 'drizzle-orm';
import type { Runtime } from '../context';
import { advisoryLock, type Tx } from '../database/database';
import { secrets } from '../schema/identity';
import { notTheDataKey } from '../vault';

const NAME = 'oidc-signing-key';

const storedKey = async (tx: Tx): Promise<string | undefined> =>
  (await tx.select().from(secrets).where(eq(secrets.name, NAME)))[0]?.value;

/** The provider's key, made once. Reading it also proves that this server has the installation's secret. */
export async function signingKey({ database, vault, settings }: Runtime): Promise<JsonWebKey> {
  async function make(tx: Tx): Promise<string> {
    await advisoryLock(tx, 0, NAME);
    const existing = await storedKey(tx);
    if (existing) return existing;
    const value = vault.encryptJson(
      generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' }),
    );
    await tx.insert(secrets).values({ name: NAME, value });
    return value;
  }
  // A look does not wait for a long write.
  const stored = (await database.lookAsSystem(storedKey)) ?? (await database.asSystem(make));
  try {
    return vault.decryptJson(stored) as JsonWebKey;
  } catch {
    throw notTheDataKey(settings);
  }
}
