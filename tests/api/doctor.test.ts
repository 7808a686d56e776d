import fs from 'node:fs/promises';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { rootCertificates } from 'node:tls';
import { X509Certificate } from 'node:crypto';
import { afterAll, expect, test, vi } from 'vitest';
import { smtp } from '@/domain/services/smtp';
import { openInstallation } from '@/server/app/installation';
import { serve } from '@/server/app/serve';
import { runTask } from '@/server/app/tasks';
import { doDailyUpkeep } from '@/server/app/upkeep';
import { writeNote } from '@/server/platform/backup/notes';
import { runNow } from '@/server/platform/backup/runs';
import { checkUp } from '@/server/platform/doctor/checkup';
import { keepWatch } from '@/server/platform/doctor/watch';
import { createTenant } from '@/server/platform/identity/new-tenant';
import { inTenant } from '@/server/platform/tenancy/tenants';
import { clearProblems, noteProblem } from '@/server/platform/services/problems';
import { readSettings, type Settings } from '@/server/platform/settings';
import { Client } from '../support/client';
import { PASSWORD } from '../support/foundation';
import { freePort } from '../support/ports';
import { copyOfDatabase, copyOfTemplate } from '../support/server';

// An installation of its own, since the findings are about all of one. The tests follow each other on one clock.

const [DAY, GB] = [86_400_000, 2 ** 30];
const port = await freePort();
const settings = readSettings({
  PORT: String(port),
  PUBLIC_URL: `http://127.0.0.1:${port}`,
  DATA_DIR: copyOfTemplate(),
  DATABASE_URL: await copyOfDatabase(),
  LOG_LEVEL: 'error',
});
let now = Date.now();
const runtime = await openInstallation(settings, () => new Date(now));
const stop = await serve(runtime, { periodic: false });

let free = 100 * GB;
const statfs = vi.spyOn(fs, 'statfs').mockImplementation(async () => ({ bavail: free, bsize: 1 }) as any);
syncBuiltinESMExports();
afterAll(async () => {
  statfs.mockRestore();
  syncBuiltinESMExports();
  await stop();
  await runtime.database.close();
});

const { tenantId: otherId } = await createTenant(runtime, {
  tenancyName: 'other',
  name: '乙基金会',
  adminPassword: PASSWORD,
});
await runtime.database.runBatch(
  `update accounts set must_change_password = false, password_hash = (select password_hash from accounts where tenant_id = ${otherId})`,
);
const adminOf = (tenantId: number) =>
  new Client(settings.publicUrl).with({ 'Abp-TenantId': String(tenantId) }).signIn('admin', PASSWORD);

async function finding(name: string, { tenantId = 1, ...changed }: Partial<Settings> & { tenantId?: number } = {}) {
  const found = (await checkUp({ ...runtime, settings: { ...settings, ...changed } }, tenantId)).find(
    (item) => item.name === name,
  )!;
  expect(found.advice === undefined, 'only what is well has no advice').toBe(found.level === 'Good');
  return `${found.level} ${found.text}`;
}

let told = 0;
/** The notices that one more round sends. */
async function watch() {
  await keepWatch(runtime);
  const { rows } = await runtime.database.runBatch(
    `select title from notices where kind = 'CheckupTrouble' order by id`,
  );
  return rows.slice(told, (told = rows.length)).map(({ title }) => title);
}

test('a new installation is told of its recovery sheet, and the command and the page say the same', async () => {
  const { ok, lines } = await runTask(runtime, { name: 'doctor' });
  expect([ok, lines[0], lines.at(-1)]).toEqual([
    false,
    expect.stringMatching(/^\[需要处理\] 恢复单/),
    '1 项需要处理，3 项请留意。',
  ]);
  expect(await finding('Verify')).toBe('Warning 还没有核验过');
  const admin = await adminOf(1);
  const { items } = await admin.call('Upkeep/GetCheckup');
  expect(items).toHaveLength(9);
  for (const { text, advice = '' } of items) for (const words of [text, advice]) expect(lines.join()).toContain(words);

  expect([await watch(), await watch()]).toEqual([['请处理：恢复单'], []]);
  expect((await admin.call('Notice/GetAll')).items[0]).toMatchObject({ link: '/admin/backups' });
  await runtime.database.asSystem((tx) => writeNote(tx, runtime.vault, 'recovery-sheet', new Date(now).toISOString()));
  expect((await runTask(runtime, { name: 'doctor' })).ok).toBe(true);
});

test('another tenant learns nothing of the server, and hears nothing of its troubles', async () => {
  const admin = await adminOf(otherId);
  const reply = await admin.call('Upkeep/GetCheckup');
  expect(reply.items.map(({ name }: any) => name).toSorted()).toEqual(['Backup', 'Jobs', 'Mail', 'Verify']);
  expect(JSON.stringify(reply)).not.toMatch(/BACKUP_|shanlu/);
  expect((await admin.call('Notice/GetAll')).items).toEqual([]);
});

test('low space is told once, not again while it hovers at the limit, and anew after a day of room', async () => {
  const rounds = [];
  for (const [gigabytes, wait] of [
    [0.9, 0],
    [0.8, 0],
    [1.1, 0],
    [0.9, 0],
    [100, 1.1],
    [0.9, 0],
    [100, 0],
  ] as const) {
    [free, now] = [gigabytes * GB, now + wait * DAY + 300_000];
    rounds.push((await watch()).join());
  }
  expect(rounds).toEqual(['请处理：磁盘空间', '', '', '', '', '请处理：磁盘空间', '']);
});

test('a backup is missed after four days, and its failure and its place are named', async () => {
  expect(await finding('Backup')).toBe('Warning 还没有备份');
  await doDailyUpkeep(runtime);
  expect(await finding('Backup')).toMatch(/^Good /);
  expect(await finding('Verify')).toMatch(/^Good /);
  expect(await finding('BackupPlace')).toMatch(/^Warning .*同一块硬盘/);

  now += 5 * DAY;
  const unplugged = { backupDir: join(settings.dataDir, 'usb', 'shanlu') };
  await expect(doDailyUpkeep({ ...runtime, settings: { ...settings, ...unplugged } })).rejects.toThrow('无法写入备份');
  expect(await finding('Backup')).toMatch(/^Bad 已经 5 天没有备份.*备份盘是否已经接上/);
  expect(await finding('Backup', { tenantId: otherId })).toMatch(/^Bad .*没有完成$/);
  expect(await finding('Backup', { backupKeep: 0 })).toMatch(/^Warning 每日备份已关闭/);
  expect(await finding('BackupPlace', unplugged)).toMatch(/^Bad 找不到/);
  expect(await watch()).toEqual(['请处理：最近的备份']);

  free = 1000;
  expect(await finding('BackupPlace')).toMatch(/^Bad .*放不下/);
  free = 100 * GB;
});

test('a clock that goes back is told, and a backup that it dated ahead holds off no later one', async () => {
  const rightTime = now + 2 * 3_600_000;
  now += 400 * DAY;
  await doDailyUpkeep(runtime);
  await watch();
  now = rightTime;
  expect(await finding('Backup')).toMatch(/^Bad /);
  await doDailyUpkeep(runtime);
  expect(await finding('Backup')).toMatch(/^Good /);
  expect([await watch(), await watch()]).toEqual([['请处理：时钟'], []]);
  expect(await finding('Clock')).toMatch(/^Bad 服务器的时间倒退了 400 天/);
  now += 3 * DAY;
  expect(await finding('Clock')).toMatch(/^Good /);
});

test("a verification's findings count for their tenant and the first", async () => {
  const found = (tenantId: number) =>
    runNow(runtime, 'Verify', async () => ({ summary: '', findings: [{ tenantId, text: '不一致' }] }));
  const levels = async () =>
    [await finding('Verify'), await finding('Verify', { tenantId: otherId })].map((text) => text.split(' ')[0]);
  await found(otherId);
  expect(await levels()).toEqual(['Bad', 'Bad']);
  await found(1);
  expect(await levels()).toEqual(['Bad', 'Good']);
});

test('plain HTTP matters on a network, and a certificate as it nears its end', async () => {
  expect(await finding('Https')).toMatch(/^Good 只在这台电脑/);
  expect(await finding('Https', { publicUrl: 'http://office-pc:3000' })).toMatch(/^Warning .*没有加密/);
  expect(await finding('Https', { publicUrl: 'https://shanlu.example.org' })).toMatch(/^Good /);
  const cert = Buffer.from(rootCertificates[0]!);
  const [today, levels] = [now, [] as string[]];
  for (const daysLeft of [60, 15, 3, -1]) {
    now = Date.parse(new X509Certificate(cert).validTo) - daysLeft * DAY;
    levels.push((await finding('Https', { tls: { cert, key: cert } })).split(' ')[0]!);
  }
  now = today;
  expect(levels).toEqual(['Good', 'Warning', 'Bad', 'Bad']);
});

test('failing mail is shown to its tenant, and to the first by name alone', async () => {
  const fail = (failure: object) =>
    inTenant(runtime, otherId, (context) =>
      noteProblem(context, smtp, { message: '密码不对', isLasting: true, ...failure }),
    );
  await fail({ message: 'gone@example.org 不存在', recipient: 'gone@example.org' });
  expect(await finding('Mail', { tenantId: otherId })).toBe('Warning 有的收件地址被邮件服务器拒绝');
  expect(await finding('Mail')).toMatch(/^Good /);
  await fail({});
  expect(await finding('Mail', { tenantId: otherId })).toMatch(/^Bad .*密码不对/);
  expect(await finding('Mail')).toBe('Warning 乙基金会的邮件发不出去');
  await inTenant(runtime, otherId, (context) => clearProblems(context, smtp));
  expect(await finding('Mail', { tenantId: otherId })).toMatch(/^Good /);
});

test('a job is bad after two failures in a row, and well after a success', async () => {
  const { queue } = runtime;
  await queue.createQueue('trial');
  async function run(outcome: 'fail' | 'complete') {
    await queue.send('trial', { tenantId: 1 }, { retryLimit: 0 });
    await queue[outcome]('trial', (await queue.fetch('trial'))[0]!.id);
    return finding('Jobs');
  }
  expect(await run('fail')).toBe('Warning 任务 trial 最近一次失败了');
  expect(await run('fail')).toBe('Bad 任务 trial 接连失败');
  expect(await finding('Jobs', { tenantId: otherId })).toMatch(/^Good /);
  expect(await watch()).toEqual(['请处理：后台任务']);
  expect(await run('complete')).toMatch(/^Good /);
});
