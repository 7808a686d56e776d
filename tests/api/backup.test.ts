import { mkdirSync, readdirSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { openInstallation } from '@/server/app/installation';
import { serve } from '@/server/app/serve';
import { runTask } from '@/server/app/tasks';
import { doDailyUpkeep } from '@/server/app/upkeep';
import { ArchiveWriter } from '@/server/platform/backup/archive';
import { backUpAutomatically } from '@/server/platform/backup/automatic';
import { createTenant } from '@/server/platform/identity/new-tenant';
import { readSettings } from '@/server/platform/settings';
import { readArchive } from '../support/archives';
import { ossStandIn } from '../support/buckets';
import { Client } from '../support/client';
import { DONATION, gift, PASSWORD, submitted } from '../support/foundation';
import { freePort } from '../support/ports';
import { copyOfDatabase, copyOfTemplate } from '../support/server';

// A backup takes in every tenant, so this file has an installation of its own. Its tests are one story, in order.
const port = String(await freePort());
const settings = readSettings({
  ALLOWED_PRIVATE_HOSTS: '127.0.0.1',
  PORT: port,
  PUBLIC_URL: `http://127.0.0.1:${port}`,
  DATA_DIR: copyOfTemplate(),
  DATABASE_URL: await copyOfDatabase(),
  BACKUP_KEEP: '2',
  LOG_LEVEL: 'error',
});
let now = new Date('2026-05-01T09:00+08:00');
const runtime = await openInstallation(settings, () => now);
const stop = await serve(runtime, { periodic: false });
afterAll(() => stop().then(() => runtime.database.close()));

const visitorOf = (tenantId: number) => new Client(settings.publicUrl).with({ 'Abp-TenantId': String(tenantId) });
async function newAdmin(name: string) {
  const { tenantId } = await createTenant(runtime, { tenancyName: `t${name}`, name, adminPassword: PASSWORD });
  return visitorOf(tenantId).signIn('admin', PASSWORD);
}
const [second, third] = [await newAdmin('乙'), await newAdmin('丙')];
await runtime.database.runBatch(
  'update accounts set must_change_password = false, password_hash = (select password_hash from accounts where tenant_id = 2)',
);
const host = await visitorOf(1).signIn('admin', PASSWORD);

const FINANCE = { userName: 'finance', surname: '测', name: '试', password: PASSWORD, isActive: true };
const statusFor = (admin: Client) => admin.call('Upkeep/GetStatus');
/** Without the installation's mark. */
const kept = () =>
  readdirSync(settings.backupDir)
    .map((name) => name.replace(/(?<=-\d{8}-\d{6})-[0-9a-f]{6}/, ''))
    .toSorted();
const alarmsOf = async (admin: Client) => (await admin.call('Notice/GetAll')).items.map(({ title }: any) => title);
const iso = (time: string) => new Date(`${time}+08:00`).toISOString();
const upload = async (admin: Client, name: string, text: string): Promise<string> =>
  (await admin.upload('Attachment/UploadToTemp', { [name]: text })).items[0].id;
function dailyAt(time: string) {
  now = new Date(iso(time));
  return doDailyUpkeep(runtime);
}

test('each day has one backup and one verification, however often and by whomever they are looked for', async () => {
  expect(await statusFor(host)).toMatchObject({ lastBackup: null, lastVerify: null, keep: 2, runs: [] });
  await Promise.all([doDailyUpkeep(runtime), doDailyUpkeep(runtime)]);
  await dailyAt('2026-05-02T01:59');
  expect(kept()).toEqual(['daily-20260501-090000.zip.age']);
  expect(statSync(join(settings.backupDir, readdirSync(settings.backupDir)[0]!)).mode & 0o077).toBe(0);
  const { runs, ...status } = await statusFor(host);
  expect(runs.map(({ kind, outcome }: any) => `${kind} ${outcome}`).toSorted()).toEqual([
    'Backup Succeeded',
    'Verify Succeeded',
  ]);
  expect(status).toMatchObject({ lastBackup: iso('2026-05-01T09:00'), lastVerify: iso('2026-05-01T09:00') });
});

test('the newest are kept, and those of another installation are left alone', async () => {
  const foreign = join(settings.backupDir, 'daily-20250101-020000-000000.zip');
  writeFileSync(foreign, '');
  await dailyAt('2026-05-02T02:00');
  await dailyAt('2026-05-03T02:00');
  expect(kept()).toEqual([
    'daily-20250101-020000.zip',
    'daily-20260502-020000.zip.age',
    'daily-20260503-020000.zip.age',
  ]);
  rmSync(foreign);
});

test('a failure is shown and told once, costs no earlier backup, and is tried again after an hour', async () => {
  now = new Date(iso('2026-05-04T02:00'));
  const backupDir = join(settings.dataDir, 'unplugged disk', 'shanlu');
  const withoutDisk = { ...runtime, settings: { ...settings, backupDir } };
  await expect(doDailyUpkeep(withoutDisk)).rejects.toThrow('无法写入备份');
  const failed = { kind: 'Backup', outcome: 'Failed' };
  expect(await statusFor(host)).toMatchObject({
    lastBackup: iso('2026-05-03T02:00'),
    lastVerify: iso('2026-05-04T02:00'),
    runs: expect.arrayContaining([
      expect.objectContaining({ ...failed, summary: expect.stringContaining('备份盘是否已经接上') }),
    ]),
  });
  expect((await statusFor(second)).runs).toContainEqual(expect.objectContaining({ ...failed, summary: null }));
  now = new Date(iso('2026-05-04T03:00'));
  await expect(doDailyUpkeep(withoutDisk)).rejects.toThrow('无法写入备份');
  expect([await alarmsOf(host), await alarmsOf(second)]).toEqual([['每日备份有异常'], []]);
  await dailyAt('2026-05-04T03:59');
  expect(kept()).toEqual(['daily-20260502-020000.zip.age', 'daily-20260503-020000.zip.age']);
  await dailyAt('2026-05-04T04:00');
  expect(kept()).toEqual(['daily-20260503-020000.zip.age', 'daily-20260504-040000.zip.age']);
});

test('a backup holds the files of disks and buckets, and replaces no file', async () => {
  const onDisk = await upload(second, '磁盘.txt', '在磁盘上');
  const bucket = await ossStandIn();
  await third.call('ObjectStorage/UpdateSettings', bucket.settings);
  const inBucket = await upload(third, '桶.txt', '在存储桶里');
  const path = join(settings.dataDir, 'by hand', '备份.zip');
  expect(await runTask(runtime, { name: 'backup', path })).toMatchObject({ ok: true });
  const { entries } = await readArchive(path, runtime.vault.secret);
  expect([`attachments/2/${onDisk}`, `attachments/3/${inBucket}`].map((name) => String(entries.get(name)))).toEqual([
    '在磁盘上',
    '在存储桶里',
  ]);
  const { runs } = await statusFor(host);
  await expect(runTask(runtime, { name: 'backup', path })).rejects.toThrow('已经存在');
  expect((await statusFor(host)).runs).toEqual(runs);

  await second.call('ObjectStorage/UpdateSettings', bucket.settings);
  expect((await runTask(runtime, { name: 'move-files' })).lines).toContain('乙：已把 1 个附件移到对象存储');
  expect(await runtime.files.read({ tenantId: 2, id: onDisk })).toBeNull();
  expect(String(await second.download('Attachment/Download', { id: onDisk }))).toBe('在磁盘上');
  await second.call('ObjectStorage/DeleteSettings');
});

test('a lost or altered file is told to its own tenant alone, and its backups push out no whole one', async () => {
  const [lost, altered] = [await upload(second, '丢失.txt', '甲'), await upload(second, '改动.txt', '乙')];
  await runtime.files.remove({ tenantId: 2, id: lost });
  await runtime.files.write({ tenantId: 2, id: altered }, [Buffer.from('丙')]);
  for (const day of [5, 6, 7]) await dailyAt(`2026-05-0${day}T02:00`);
  expect(kept()).toEqual([
    'daily-20260503-020000.zip.age',
    'daily-20260504-040000.zip.age',
    'daily-20260506-020000-incomplete.zip.age',
    'daily-20260507-020000-incomplete.zip.age',
  ]);
  const [own, other, overall] = [await statusFor(second), await statusFor(third), await statusFor(host)];
  const latest = ({ runs }: any) => runs.find(({ kind }: any) => kind === 'Backup');
  expect(latest(own).problems).toEqual([
    `附件“丢失.txt”（${lost}）的文件已不在存储中`,
    `附件“改动.txt”（${altered}）与上传时的内容不一致`,
  ]);
  expect([own, other, overall].map((status) => [status.lastBackup, latest(status).outcome, status.folder])).toEqual([
    [iso('2026-05-04T04:00'), 'Problems', null],
    [iso('2026-05-07T02:00'), 'Succeeded', null],
    [iso('2026-05-04T04:00'), 'Problems', settings.backupDir],
  ]);
  expect(JSON.stringify([other, overall])).not.toContain('丢失');
  expect([new Set(await alarmsOf(second)), await alarmsOf(third)]).toEqual([
    new Set(['每日备份有异常', '每日核验有异常']),
    [],
  ]);
  expect(await runTask(runtime, { name: 'verify' })).toEqual({
    ok: false,
    lines: [
      ...latest(own).problems.map((problem: string) => `乙 ${problem}`),
      expect.stringContaining('发现 2 处问题'),
    ],
  });
  await runtime.files.write({ tenantId: 2, id: lost }, [Buffer.from('甲')]);
  await runtime.files.write({ tenantId: 2, id: altered }, [Buffer.from('乙')]);
  expect(await runTask(runtime, { name: 'verify' })).toMatchObject({ ok: true });
});

test("one tenant's bucket that refuses does not cost the others their backup", async () => {
  await third.call('ObjectStorage/UpdateSettings', { accessKeyId: 'wrong' });
  const path = join(settings.dataDir, 'without a bucket.zip');
  const { ok, lines } = await runTask(runtime, { name: 'backup', path });
  expect([ok, lines]).toEqual([
    false,
    expect.arrayContaining([expect.stringMatching(/^丙 附件“桶.txt”.*不认识这个访问密钥/)]),
  ]);
  expect((await readArchive(path, runtime.vault.secret)).rowsOf('tenants')).toHaveLength(3);
  await third.call('ObjectStorage/UpdateSettings', { accessKeyId: 'id', accessKeySecret: 'bucket-secret' });
});

test('a backup that is cut short leaves nothing behind', async () => {
  const folder = join(settings.dataDir, 'cut short');
  mkdirSync(folder);
  await expect(runTask(runtime, { name: 'backup', path: join(folder, 'a.zip') }, AbortSignal.abort())).rejects.toThrow(
    'aborted',
  );
  expect(readdirSync(folder)).toEqual([]);
});

test('what a killed backup left is removed by the next one there, and nothing else is', async () => {
  const folder = join(settings.dataDir, 'killed');
  mkdirSync(folder);
  const [others, underWay] = ['a.zip.Ab3dEf9h.part', 'c.zip.age.shanlu-Ab3dEf9h.part'];
  writeFileSync(join(folder, underWay), '');
  for (const name of [others, 'b.zip.age.shanlu-Ab3dEf9h.part', 'upgrade-20250101-020000-000000.zip.Ab3dEf9h.part']) {
    writeFileSync(join(folder, name), '');
    utimesSync(join(folder, name), 0, 0);
  }
  await expect(runTask(runtime, { name: 'backup', path: join(folder, 'd') }, AbortSignal.abort())).rejects.toThrow(
    'aborted',
  );
  expect(readdirSync(folder).toSorted()).toEqual([others, underWay]);
});

test('an archive stops short of the room that it must leave on the disk', async () => {
  const archive = new ArchiveWriter(join(settings.dataDir, 'too large.zip'), Number.MAX_SAFE_INTEGER);
  await expect(archive.add('a', '内容')).rejects.toMatchObject({ code: 'ENOSPC' });
  await archive.abandon();
});

test('the daily verification tells a tenant of a record that was changed behind its back', async () => {
  await third.call('User/Create', { ...FINANCE, roleNames: ['财务'] });
  const record = await submitted(third, DONATION, gift());
  await runtime.database.runBatch(`update donations set donator_name = '李四' where id = '${record.id}'`);
  await dailyAt('2026-05-08T02:00');
  const { lastVerify, runs } = await statusFor(third);
  expect([lastVerify, runs.find(({ kind }: any) => kind === 'Verify').problems]).toEqual([
    iso('2026-05-07T02:00'),
    [expect.stringContaining('捐赠人与审批时的内容不一致')],
  ]);
  expect(await alarmsOf(third)).toContain('每日核验有异常');
});

test('with BACKUP_KEEP=0 only the verification is daily, and only administrators see either', async () => {
  const before = kept();
  now = new Date(iso('2026-05-09T02:00'));
  await doDailyUpkeep({ ...runtime, settings: { ...settings, backupKeep: 0 } });
  expect([kept(), (await statusFor(second)).lastVerify]).toEqual([before, iso('2026-05-09T02:00')]);
  await expect(statusFor(await visitorOf(3).signIn('finance', PASSWORD))).rejects.toThrow(/^403/);
});

test('the last archive that holds the key stays until the recovery sheet is confirmed, and then the key is hidden', async () => {
  const mark = /-(\w{6})\.zip/.exec(readdirSync(settings.backupDir).join())![1];
  const [older, newer, upgrade] = ['daily-20260401', 'daily-20260402', 'upgrade-20260403'].map(
    (name) => `${name}-020000-${mark}.zip`,
  );
  for (const name of [older, newer, upgrade]) writeFileSync(join(settings.backupDir, name!), '');
  await backUpAutomatically(runtime, 'daily');
  expect(await statusFor(host)).toMatchObject({ sheet: 'Unconfirmed', inClear: [newer, upgrade] });
  expect(await statusFor(second)).toMatchObject({ sheet: null, inClear: [] });

  await host.call('Role/Create', { name: '运维', displayName: '运维', grantedPermissions: ['Pages.Upkeep'] });
  await host.call('User/Create', { ...FINANCE, roleNames: ['运维'] });
  const { key } = await host.call('RecoverySheet/Get');
  const ending = key.slice(-6).toLowerCase();
  expect([key, key]).toEqual([runtime.vault.secret, expect.stringMatching(/^([2-9A-HJKMNP-Z]{6}-?){7}$/)]);
  for (const other of [second, await visitorOf(1).signIn('finance', PASSWORD)])
    for (const call of ['Get', 'Confirm'])
      await expect(other.call(`RecoverySheet/${call}`, { ending })).rejects.toThrow(/^403/);
  await expect(host.call('RecoverySheet/Confirm', { ending: key.slice(0, 6) })).rejects.toThrow(
    /^400 与密钥的最后 6 位不符/,
  );
  await host.call('RecoverySheet/Confirm', { ending });
  expect(await host.call('RecoverySheet/Get')).toMatchObject({ key: null, confirmedTime: now.toISOString() });
  expect(await host.call('RecoverySheet/Confirm', { ending: '猜的' })).toBeNull();
  const { items } = await host.call('SecurityLog/GetAll', { kind: 'RecoverySheet' });
  expect(new Set(items.map(({ detail }: any) => detail))).toEqual(new Set(['查看了密钥', '确认已保存恢复单']));

  now = new Date(iso('2026-05-10T02:00'));
  await backUpAutomatically(runtime, 'daily');
  expect(await statusFor(host)).toMatchObject({ sheet: 'Confirmed', inClear: [upgrade] });
  await runTask(runtime, { name: 'recovery-sheet' });
  expect((await host.call('RecoverySheet/Get')).key).toBe(key);
});
