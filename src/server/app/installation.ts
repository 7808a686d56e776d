import { mkdirSync } from 'node:fs';
import { menu } from '@/domain/catalog/menu';
import { flattenPages } from '@/domain/identity/permissions';
import { DEFAULT_FOUNDATION_NAME } from '@/domain/identity/session';
import type { Runtime } from '@/server/platform/context';
import { Database } from '@/server/platform/database/database';
import { migrate } from '@/server/platform/database/migrate';
import { diskStore } from '@/server/platform/files/file-store';
import { oneTimePassword } from '@/server/platform/identity/passwords';
import { signingKey } from '@/server/platform/identity/signing-key';
import { allTenants, createTenant, updateTenants } from '@/server/platform/identity/tenants';
import { createQueue, prepareQueues } from '@/server/platform/jobs/queue';
import { StartupError, type Settings } from '@/server/platform/settings';
import { Vault } from '@/server/platform/vault';
import { jobs, recordTypes } from './areas';
import { createDemo } from './demo/demo';

async function openDatabase(settings: Settings): Promise<Database> {
  try {
    mkdirSync(settings.dataDir, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new StartupError(`设置 DATA_DIR 有误：无法创建目录 ${settings.dataDir}`, { cause: error });
  }
  try {
    return await Database.open(settings);
  } catch (error) {
    if (!settings.databaseUrl || !(error instanceof Error)) throw error;
    throw new StartupError(
      `设置 DATABASE_URL 有误：无法连接数据库（${error.message || (error as NodeJS.ErrnoException).code}）`,
      { cause: error },
    );
  }
}

/** Opens the data, brought up to this version. */
export async function openInstallation(settings: Settings, now = (): Date => new Date()): Promise<Runtime> {
  const database = await openDatabase(settings);
  try {
    const runtime = {
      settings,
      database,
      now,
      recordTypes,
      vault: Vault.open(settings),
      queue: createQueue(database),
      files: diskStore(settings.dataDir),
      permissions: flattenPages(menu),
    };
    await migrate(database);
    // Before anything is written with the wrong secret.
    await signingKey(runtime);
    await prepareQueues(runtime, jobs);
    await updateTenants(runtime);
    return runtime;
  } catch (error) {
    await database.close();
    throw error;
  }
}

/** On a first start, makes the first foundation. Returns the one-time password, if one was made. */
export async function setUpIfNew(runtime: Runtime): Promise<string | undefined> {
  const { demo, adminPassword, dataDir, databaseUrl } = runtime.settings;
  const [first] = await allTenants(runtime);
  if (first && first.isDemo !== demo) {
    const where = databaseUrl ? 'DATABASE_URL 指向的数据库' : `${dataDir} `;
    throw new StartupError(
      demo
        ? `${where}里是正式数据，不能用于演示。请为演示另设一处`
        : `${where}里是演示数据。请加上 --demo 启动，或为正式数据另设一处`,
    );
  }
  if (first) return undefined;
  if (demo) {
    await createDemo(runtime);
    return undefined;
  }
  const password = adminPassword ?? oneTimePassword();
  await createTenant(runtime, {
    tenancyName: 'Default',
    name: DEFAULT_FOUNDATION_NAME,
    adminPassword: password,
    mustChangePassword: !adminPassword,
  });
  return adminPassword ? undefined : password;
}
