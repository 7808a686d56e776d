import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { menu } from '@/domain/catalog/menu';
import { flattenPages } from '@/domain/identity/permissions';
import { DEFAULT_FOUNDATION_NAME } from '@/domain/identity/session';
import { forgetChatBacklog } from '@/server/chat/area';
import { doubtWaitingLetters } from '@/server/finance/income/letters';
import { backUpAutomatically } from '@/server/platform/backup/automatic';
import { reportOn } from '@/server/platform/backup/back-up';
import { dropNote, readNote } from '@/server/platform/backup/notes';
import type { Runtime } from '@/server/platform/context';
import { Database } from '@/server/platform/database/database';
import { knownMigrations, levelOf, migrate } from '@/server/platform/database/migrate';
import { diskStore } from '@/server/platform/file-store';
import { dropAllLinks } from '@/server/platform/identity/links';
import { createTenant, updateTenants } from '@/server/platform/identity/new-tenant';
import { oneTimePassword } from '@/server/platform/identity/passwords';
import { signingKey } from '@/server/platform/identity/signing-key';
import { createQueue, prepareQueues } from '@/server/platform/jobs/queue';
import { smsJob } from '@/server/platform/notices/sms';
import { writeJournal } from '@/server/platform/privacy/journal';
import { eraseAgain } from '@/server/platform/privacy/replay';
import { StartupError, type Settings } from '@/server/platform/settings';
import { allTenants, inTenant } from '@/server/platform/tenancy/tenants';
import { Vault } from '@/server/platform/vault';
import { erasers, jobs, recordTypes } from './areas';
import { createDemo } from './demo/demo';

export async function openDatabase(settings: Settings): Promise<Database> {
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

const realTime = (): Date => new Date();

/** Closes the database again unless `prepare` succeeds. */
async function open(settings: Settings, prepare: (database: Database) => Promise<Runtime>): Promise<Runtime> {
  const database = await openDatabase(settings);
  try {
    return await prepare(database);
  } catch (error) {
    await database.close();
    throw error;
  }
}

const runtimeOn = async (database: Database, settings: Settings, now = realTime): Promise<Runtime> => ({
  settings,
  database,
  now,
  recordTypes,
  vault: Vault.open(settings, { isNew: (await levelOf(database)) === 0 }),
  queue: createQueue(database),
  files: diskStore(settings.dataDir),
  permissions: flattenPages(menu),
});

/** Nobody else looks after the embedded database, so it is not upgraded without a backup. */
async function backUpBeforeUpgrade(runtime: Runtime): Promise<void> {
  const level = await levelOf(runtime.database);
  if (level === 0 || level === knownMigrations()) return;
  // With the wrong key, nothing is changed.
  await signingKey(runtime);
  // What has just been restored has its archive, and may hold people who have since been erased.
  if (!runtime.database.embedded || (await readNote(runtime, 'unfinished-restore'))) return;
  console.log('正在备份，随后升级数据…');
  try {
    console.log(reportOn(await backUpAutomatically(runtime, 'upgrade')).summary);
  } catch (error) {
    if (!(error instanceof StartupError)) throw error;
    throw new StartupError(`${error.message}。数据没有升级；解决之后，或把 BACKUP_DIR 设到别处，再启动一次`);
  }
}

/** Here, so that whatever opens the data next finishes a restore that was cut off. */
async function finishRestore(runtime: Runtime): Promise<void> {
  const restore = await readNote(runtime, 'unfinished-restore');
  if (!restore) return;
  await dropAllLinks(runtime);
  // What was waiting to go out at the backup may have gone out since.
  await forgetChatBacklog(runtime);
  await runtime.queue.purgeQueue(smsJob.name);
  for (const { id } of await allTenants(runtime)) await inTenant(runtime, id, doubtWaitingLetters);
  const count = await eraseAgain(runtime, erasers, restore.erased);
  await dropNote(runtime, 'unfinished-restore');
  if (count > 0) console.log(`已按抹除名册再次抹除 ${count} 条记录里的个人信息。`);
}

/** Brings the data up to this version. Servers that start together take turns. */
export async function upgrade(runtime: Runtime): Promise<Runtime> {
  await backUpBeforeUpgrade(runtime);
  await runtime.database.alone('start', async () => {
    await migrate(runtime.database);
    // Before anything is written with the wrong secret.
    await signingKey(runtime);
    await prepareQueues(runtime, jobs);
    await updateTenants(runtime);
    await finishRestore(runtime);
  });
  await writeJournal(runtime);
  return runtime;
}

/** Opens the data, new or old, brought up to this version. */
export const openInstallation = (settings: Settings, now = realTime): Promise<Runtime> =>
  open(settings, async (database) => upgrade(await runtimeOn(database, settings, now)));

/** Opens data that exists, at the version that it has. Where there is none it makes nothing, so a restore can follow. */
export async function openExisting(settings: Settings): Promise<Runtime> {
  const nothingThere = new StartupError(
    settings.databaseUrl
      ? 'DATABASE_URL 指向的数据库里还没有数据'
      : `${settings.dataDir} 里还没有数据。请检查 DATA_DIR；演示数据要加上 --demo`,
  );
  if (!settings.databaseUrl && !existsSync(join(settings.dataDir, 'database'))) throw nothingThere;
  return open(settings, async (database) => {
    if ((await levelOf(database)) === 0) throw nothingThere;
    const runtime = await runtimeOn(database, settings);
    await signingKey(runtime);
    return runtime;
  });
}

/** On a first start, makes the first foundation. Returns the one-time password, if one was made. */
export const setUpIfNew = (runtime: Runtime): Promise<string | undefined> =>
  runtime.database.alone('start', () => setUp(runtime));

async function setUp(runtime: Runtime): Promise<string | undefined> {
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
