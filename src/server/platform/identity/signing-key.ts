import { generateKeyPairSync, type JsonWebKey } from 'node:crypto';
import { eq } from 'drizzle-orm';
import type { Runtime } from '../context';
import { advisoryLock } from '../database/database';
import { StartupError } from '../settings';
import { secrets } from './tables';

const NAME = 'oidc-signing-key';

/** The provider's key, made once. Reading it also proves that this server has the installation's secret. */
export async function signingKey({ database, vault }: Runtime): Promise<JsonWebKey> {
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
    throw new StartupError(
      '设置 SECRET_KEY 有误：它与这份数据使用的密钥不一致。请恢复原来的 SECRET_KEY，或数据目录中原来的 secret.key 文件',
    );
  }
}
