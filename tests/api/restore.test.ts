import { existsSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, inject, onTestFinished, test, vi } from 'vitest';
import { openDatabase, openExisting, openInstallation } from '@/server/app/installation';
import { serve } from '@/server/app/serve';
import { runTask } from '@/server/app/tasks';
import { formatFor } from '@/server/platform/backup/manifest';
import { dropNote } from '@/server/platform/backup/notes';
import { restore } from '@/server/platform/backup/restore';
import { knownMigrations, levelOf } from '@/server/platform/database/migrate';
import { readSettings, type Settings } from '@/server/platform/settings';
import {
  compareWithDemo,
  FIXTURE_KEY,
  passEverything,
  readArchive,
  writeArchive,
  type Archive,
} from '../support/archives';
import { freePort } from '../support/ports';
import { newDatabase } from '../support/postgres';

const FOLDER = 'tests/fixtures/backups';
const OLDEST = 'demo-0.1.0-21.zip';
const SLOW = { timeout: 300_000 };
const scratch = () => mkdtempSync(join(inject('scratch'), 'restore-'));

async function emptyTarget() {
  const port = String(await freePort());
  return readSettings({
    PORT: port,
    PUBLIC_URL: `http://127.0.0.1:${port}`,
    DATA_DIR: join(scratch(), 'data'),
    DATABASE_URL: await newDatabase(),
    LOG_LEVEL: 'error',
  });
}

async function levelIn(settings: Settings) {
  const { database } = await openExisting(settings);
  return levelOf(database).finally(() => database.close());
}

test.each(readdirSync(FOLDER))('%s restores, upgrades and verifies, and its people sign in', SLOW, async (name) => {
  const secretKey = name.endsWith('.age') ? FIXTURE_KEY : undefined;
  const [path, settings] = [join(FOLDER, name), { ...(await emptyTarget()), secretKey }];
  const archive = await readArchive(path, secretKey);
  await restore(path, settings, openDatabase);
  const runtime = await openInstallation(settings);
  const stop = await serve(runtime, { periodic: false });
  onTestFinished(() => stop().then(() => runtime.database.close()));

  expect(await runTask(runtime, { name: 'verify' })).toEqual({
    ok: true,
    lines: [expect.stringMatching(/^核验了 \d{3,} 条记录/)],
  });
  const { held, served, admin } = await compareWithDemo(settings.publicUrl, archive);
  expect(served).toEqual(held);
  // The runs that were under way finish, and their chains go on from the stored seals.
  expect(archive.rowsOf('audit_runs').filter(({ phase }) => phase === 'Reviewing').length).toBeGreaterThan(0);
  expect(await passEverything(settings.publicUrl)).toEqual([]);
  const unfinished = await runtime.database.asSystem((tx) =>
    tx.execute(`select code from audit_runs where phase in ('Reviewing', 'Blocked')`),
  );
  expect(unfinished.rows).toEqual([]);
  expect(await runTask(runtime, { name: 'verify' })).toMatchObject({ ok: true });
  // The sequences go on from where they were, and the triggers are on again.
  const role = await admin.call('Role/Create', { name: '恢复之后', displayName: '恢复之后' });
  expect(role.id).toBeGreaterThan(Math.max(...archive.rowsOf('roles').map(({ id }) => Number(id))));
  await expect(runtime.database.runBatch('delete from ledger_entries')).rejects.toThrow('only grow');
});

test.skipIf(process.env.TEST_DATABASE_URL)('the embedded database is upgraded only after a backup', SLOW, async () => {
  const settings = await emptyTarget();
  await restore(join(FOLDER, OLDEST), settings, openDatabase);
  // As the earlier version would have left it.
  const asRestored = await openExisting(settings);
  await dropNote(asRestored, 'unfinished-restore').finally(() => asRestored.database.close());
  const notAFolder = join(settings.dataDir, 'secret.key');
  await expect(openInstallation({ ...settings, backupDir: notAFolder })).rejects.toThrow(/无法写入备份.*数据没有升级/);
  expect(await levelIn(settings)).toBe(21);

  const { database } = await openInstallation(settings);
  expect(await levelOf(database)).toBe(knownMigrations());
  await database.runBatch(`insert into migrations (no) values (${knownMigrations()})`);
  await database.close();
  await expect(openInstallation(settings)).rejects.toThrow('这份数据来自更新版本的善录');

  expect(readdirSync(settings.backupDir)).toEqual([expect.stringMatching(/^upgrade-\d{8}-\d{6}-\w{6}\.zip$/)]);
  const [kept, original] = [
    await readArchive(join(settings.backupDir, readdirSync(settings.backupDir)[0]!)),
    await readArchive(join(FOLDER, OLDEST)),
  ];
  expect(kept.manifest).toEqual({ ...original.manifest, time: kept.manifest.time, version: kept.manifest.version });
  // Format 1, so that the earlier version can restore it.
  expect(kept.entries.get('secret.key')).toEqual(original.entries.get('secret.key'));
});

test('data as the last release without encryption left it is backed up in the format which that release reads', () => {
  const released = readdirSync('migrations').filter((name) => name.endsWith('.sql') && name < '0027').length;
  expect([formatFor(released), formatFor(knownMigrations())]).toEqual([1, 2]);
});

describe('an archive that cannot be restored', async () => {
  const bytes = readFileSync(join(FOLDER, OLDEST));
  const { entries, manifest } = await readArchive(join(FOLDER, OLDEST));
  const attachment = [...entries.keys()].find((name) => name.startsWith('attachments/'))!;
  const asBytes = (content: Buffer | string) => async (path: string) => writeFileSync(path, content);
  const edited = (edit: (copy: Archive['entries']) => unknown, resum = false) => {
    const copy = new Map(entries);
    edit(copy);
    return (path: string) => writeArchive(path, copy, { resum });
  };
  const claiming = (changes: object) =>
    edited((copy) => copy.set('manifest.json', JSON.stringify({ ...manifest, ...changes })), true);
  const inTheMiddle = bytes.length >> 1;

  test.each([
    ['is not there', async () => {}, /找不到备份文件/],
    ['is empty', asBytes(''), /已损坏/],
    ['was cut short', asBytes(bytes.subarray(0, -100)), /已损坏/],
    ['has a bad sector', asBytes(Buffer.from(bytes).fill(0, inTheMiddle, inTheMiddle + 512)), /已损坏/],
    ['is a spreadsheet', asBytes(readFileSync('tests/fixtures/donations-1904.xlsx')), /不是善录的备份/],
    ['lacks a file', edited((copy) => copy.delete(attachment)), /缺少 attachments/],
    ['has another file in its place', edited((copy) => copy.set(attachment, '别的')), /与校验值不符/],
    ['has more migrations', claiming({ migrations: 10_000, version: '9.0.0' }), /来自更新版本的善录（9.0.0）/],
    ['has a later format', claiming({ format: 3, tables: null }), /来自更新版本的善录/],
  ])('is refused before anything is made, if it %s', async (_what, make, message) => {
    const [path, dataDir] = [join(scratch(), 'backup.zip'), join(scratch(), 'data')];
    await make(path);
    await expect(restore(path, readSettings({ DATA_DIR: dataDir }), openDatabase)).rejects.toThrow(message);
    expect(existsSync(dataDir)).toBe(false);
  });

  test("is refused if it is the demo's and would land in the folder for real data", async () => {
    const open = vi.fn<typeof openDatabase>();
    await expect(restore(join(FOLDER, OLDEST), readSettings({}), open)).rejects.toThrow('请加上 --demo');
    expect(open).not.toHaveBeenCalled();
  });

  test('leaves the target empty if its key is another, or its rows do not load', SLOW, async () => {
    const settings = await emptyTarget();
    const path = join(FOLDER, OLDEST);
    await expect(restore(path, { ...settings, secretKey: 'k'.repeat(32) }, openDatabase)).rejects.toThrow(/SECRET_KEY/);
    const short = join(scratch(), 'backup.zip');
    await edited((copy) => copy.set('database/accounts/1.json', '[]'), true)(short);
    await expect(restore(short, settings, openDatabase)).rejects.toThrow('表 accounts 的行数不符');
    await expect(openExisting(settings)).rejects.toThrow('还没有数据');
    expect(readdirSync(settings.dataDir).filter((name) => !name.startsWith('database'))).toEqual([]);
  });
});
