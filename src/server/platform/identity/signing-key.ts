import { generateKeyPairSync, type JsonWebKey } from 'node:crypto';
import { eq } from 'drizzle-orm';
import type { Runtime } from '../context';
import { advisoryLock } from '../database/database';
import { secrets } from '../schema/identity';
import { notTheDataKey } from '../vault';

const NAME = 'oidc-signing-key';

/** The provider's key, made once. Reading it also proves that this server has the installation's secret. */
export async function signingKey({ database, vault, settings }: Runtime): Promise<JsonWebKey> {
  const stored = await database.asSystem(async (tx) => {
    await advisoryLock(tx, 0, NAME);
    const [existing] = await tx.select().from(secrets).where(eq(secrets.name, NAME));
    if (existing) return existing.value;
    const value = vault.encryptJson(
      generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' }),
    );
    await tx.insert(secrets).values({ name: NAME, value });
    return value;
  });
  try {
    return vault.decryptJson(stored) as JsonWebKey;
  } catch {
    throw notTheDataKey(settings);
  }
}
