import {
  copyFileSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, expect, inject, onTestFinished, test, vi } from 'vitest';
import { beneficiary } from '@/domain/people/beneficiary';
import { openDatabase, openExisting, openInstallation } from '@/server/app/installation';
import { serve } from '@/server/app/serve';
import { runTask } from '@/server/app/tasks';
import { writeJournal } from '@/server/platform/privacy/journal';
import { restore } from '@/server/platform/backup/restore';
import type { Runtime } from '@/server/platform/context';
import { issueToken } from '@/server/platform/identity/sign-in';
import { createTenant } from '@/server/platform/identity/new-tenant';
import { readSettings, type Settings } from '@/server/platform/settings';
import { decrypted, readArchive, unzip } from '../support/archives';
import { child, pass } from '../support/children';
import { Client } from '../support/client';
import { DONATION, gift, PASSWORD, submitted } from '../support/foundation';
import { sayWithFile } from '../support/messages';
import { freePort } from '../support/ports';
import { newDatabase } from '../support/postgres';
import { copyOfDatabase, copyOfTemplate } from '../support/server';

// An office backs up, erases some people, loses its computer and restores on a new one. One story, in order.

const scratch = () => mkdtempSync(join(inject('scratch'), 'recovery-'));
async function settingsFor(DATA_DIR: string, DATABASE_URL?: string) {
  const PORT = String(await freePort());
  return readSettings({ PORT, PUBLIC_URL: `http://127.0.0.1:${PORT}`, DATA_DIR, DATABASE_URL, LOG_LEVEL: 'error' });
}
async function served(runtime: Runtime) {
  const stop = await serve(runtime, { periodic: false });
  return () => stop().then(() => runtime.database.close());
}
const journalIn = (folder: string) =>
  readFileSync(join(folder, 'erasures.txt'), 'utf8').split('\n').filter(Boolean).toSorted();

const settings = await settingsFor(copyOfTemplate(), await copyOfDatabase());
const original = await openInstallation(settings);
const { secret } = original.vault;
let stopOriginal: (() => Promise<void>) | undefined = await served(original);
afterAll(() => stopOriginal?.());

const { tenantId, adminId } = await createTenant(original, { tenancyName: 'b', name: '乙', adminPassword: PASSWORD });
const admin = new Client(settings.publicUrl, await issueToken(original, tenantId, adminId), adminId);
const hired = { userName: 'reviewer', surname: '测', name: '试', password: PASSWORD, roleNames: ['财务', '项目官员'] };
const { id: reviewerId } = await admin.call('User/Create', { ...hired, isActive: true });
const reviewer = new Client(settings.publicUrl, await issueToken(original, tenantId, reviewerId), reviewerId);

// When the backup is made, the child and one gift are still under review, and the donor has two records.
const NAMES = ['闻人独秀', '诸葛志愿', '慕容施善', '慕容曾用'] as const;
const [photo] = (await admin.upload('Attachment/UploadToTemp', { '证明.txt': '孩子的照片' })).items;
const entered = child({ realName: NAMES[0], attachmentIds: [photo.id] });
const [person, sibling] = [
  await admin.call('Beneficiary/Create', entered),
  await admin.call('Beneficiary/Create', child()),
];
await admin.call('Beneficiary/StartAudit', person);
const volunteer = await admin.call('Volunteer/Create', { name: NAMES[1], phoneNumber: '19900077001' });
await (await submitted(admin, DONATION, gift({ donatorName: NAMES[2] }))).decide(reviewer, 'Pass');
await (await submitted(admin, DONATION, gift({ donatorName: NAMES[3] }))).decide(reviewer, 'Pass');
const waiting = await submitted(admin, DONATION, gift({ donatorName: NAMES[2], totalIncomeMoney: 5 }));
await sayWithFile(admin, beneficiary, person.id, '家里的情况');
const [, keptFile] = await sayWithFile(admin, beneficiary, sibling.id, '下周家访');
await original.database.runBatch(`insert into chat_group_lines (tenant_id, id, text, not_before)
  values (${tenantId}, gen_random_uuid(), '还没发到群里', now())`);
const archive = join(scratch(), '备份.zip.age');
await runTask(original, { name: 'backup', path: archive });

test('an archive shows no name, number or key, and holds no key even when decrypted', async () => {
  const bytes = readFileSync(archive);
  expect([...NAMES, entered.idCardNo, secret, 'manifest.json'].filter((text) => bytes.includes(text))).toEqual([]);
  await expect(unzip(bytes)).rejects.toThrow(/not a zip/i);
  const { entries, manifest } = await readArchive(archive, secret);
  const found = (text: string) => [...entries.values()].some((content) => content.includes(text));
  expect([manifest.format, ...[NAMES[0], entered.idCardNo, secret].map(found)]).toEqual([2, true, false, false]);
});

test('a restore says what is wrong with the key or the file, before anything is made', async () => {
  const [open, dataDir] = [vi.fn<typeof openDatabase>(), scratch()];
  const target = readSettings({ DATA_DIR: dataDir });
  await expect(restore(archive, target, open)).rejects.toThrow(/需要它的密钥.*恢复单.*secret\.key.*SECRET_KEY/);
  await expect(restore(archive, target, open, async () => '猜')).rejects.toThrow('输入的密钥打不开');
  await expect(restore(archive, { ...target, secretKey: 'k'.repeat(32) }, open)).rejects.toThrow(
    '设置 SECRET_KEY 有误',
  );

  const [bytes, copy] = [readFileSync(archive), join(scratch(), 'copy')];
  const flipped = (at: number) => Buffer.from(bytes).fill(bytes[at]! ^ 1, at, at + 1);
  const firstChunkEnds = bytes.indexOf('\n', bytes.indexOf('---')) + 1 + 16 + 65_552;
  for (const damaged of [
    bytes.subarray(0, 30),
    bytes.subarray(0, 160),
    bytes.subarray(0, firstChunkEnds),
    bytes.subarray(0, -1),
    flipped(1000),
    flipped(bytes.length - 1),
  ]) {
    writeFileSync(copy, damaged);
    await expect(restore(copy, { ...target, secretKey: secret }, open)).rejects.toThrow('已损坏');
  }

  writeFileSync(join(dataDir, 'secret.key'), 'k'.repeat(43));
  writeFileSync(copy, await decrypted(archive, secret));
  for (const path of [archive, copy])
    await expect(restore(path, target, open)).rejects.toThrow('secret.key 不是这份备份的密钥');
  expect(open).not.toHaveBeenCalled();
  await restore(copy, { ...target, secretKey: secret }, open.mockRejectedValue(new Error('opened'))).catch(String);
  expect(open).toHaveBeenCalledOnce();
});

test('erasures are journalled by id beside the backups, and a journal that could not be written catches up', async () => {
  await expect(admin.call('Beneficiary/Erase', person)).rejects.toThrow(/^409 .*还在审批中/);
  expect(existsSync(settings.backupDir)).toBe(false);
  await pass(reviewer, 'Beneficiary', person.id);
  await waiting.decide(reviewer, 'Pass');
  const [donor, former] = await Promise.all(
    NAMES.slice(2).map(async (name) => (await admin.call('Donor/GetAll', { name })).items[0]),
  );
  await admin.call('Donor/Merge', { id: donor.id, sourceIds: [former.id] });
  const latecomer = await admin.call('Beneficiary/Create', child());

  writeFileSync(settings.backupDir, 'not a folder');
  expect((await admin.call('Beneficiary/Erase', person)).unreached.at(-1)).toContain('抹除名册：现在写不进去');
  rmSync(settings.backupDir);
  expect(await writeJournal(original)).toBe(true);
  expect(journalIn(settings.backupDir)).toEqual([`${tenantId} ${person.id}`]);

  await admin.call('Beneficiary/Erase', latecomer);
  await admin.call('Volunteer/Erase', volunteer);
  await admin.call('Donor/Erase', donor);
  const gifts = (await admin.call(`${DONATION}/GetAll`)).items;
  const lines = [person, latecomer, volunteer, donor, former, ...gifts].map(({ id }) => `${tenantId} ${id}`).toSorted();
  expect([journalIn(settings.backupDir), journalIn(dirname(archive))]).toEqual([lines, lines]);
});

test('a lost key file is not replaced, and a wrong one is named', async () => {
  await stopOriginal?.();
  stopOriginal = undefined;
  const keyFile = join(settings.dataDir, 'secret.key');
  rmSync(keyFile);
  await expect(openInstallation(settings)).rejects.toThrow(/找不到这份数据的密钥.*secret\.key.*恢复单/);
  expect(existsSync(keyFile)).toBe(false);
  writeFileSync(keyFile, 'k'.repeat(43));
  await expect(openExisting(settings)).rejects.toThrow(`${keyFile} 不是这份数据的密钥`);
  writeFileSync(keyFile, `${secret.toLowerCase()}\r\n`);
  await (await openExisting(settings)).database.close();
});

test(
  'on a new machine the key is typed, a restore that was cut off goes on, and the erased stay erased',
  { timeout: 300_000 },
  async () => {
    const [carried, lines] = [scratch(), journalIn(settings.backupDir)];
    const path = join(carried, 'a.zip.age');
    copyFileSync(archive, path);
    const target: Settings = await settingsFor(join(scratch(), 'data'), await newDatabase());
    const typed = ['抄错了', ` ${secret.toLowerCase().replaceAll('-', '－')} `];
    // The original's own journal is found while its disk is there.
    expect(await restore(path, target, openDatabase, async () => typed.shift()!)).toMatchObject({ hasJournal: true });
    renameSync(settings.dataDir, join(scratch(), 'lost'));
    await restore(path, target, openDatabase);

    const runtime = await openInstallation(target);
    const attachments = readdirSync(join(target.dataDir, 'attachments'), { recursive: true });
    expect(attachments.filter((name) => String(name).includes(photo.id))).toEqual([]);
    onTestFinished(await served(runtime));
    const [restored, restoredReviewer] = [admin, reviewer].map(
      ({ token, id }) => new Client(target.publicUrl, token, id),
    ) as [Client, Client];
    expect((await restored.call('Beneficiary/Get', { id: sibling.id })).realName).toBe(sibling.realName);
    const { items: said } = await restored.call('Discussion/GetAll', { hostType: 'Beneficiary', hostId: sibling.id });
    expect(said).toMatchObject([{ text: '下周家访', attachments: [keptFile] }]);
    expect(String(await restored.download('Attachment/Download', keptFile))).toBe('下周家访');
    await expect(restored.call('Beneficiary/Create', { ...entered, attachmentIds: [] })).rejects.toThrow('曾要求抹除');
    const { items } = await restored.call('AccessLog/GetAll', { kind: 'Erase' });
    expect(items.map(({ userName }: any) => userName)).toEqual(Array(5).fill('系统（恢复备份）'));

    // The reviews that the backup caught halfway can still be finished.
    await pass(restoredReviewer, 'Beneficiary', person.id);
    await pass(restoredReviewer, DONATION, waiting.id);
    expect(await runTask(runtime, { name: 'verify' })).toMatchObject({ ok: true });
    const next = join(scratch(), 'next.zip.age');
    await runTask(runtime, { name: 'backup', path: next });
    const { entries } = await readArchive(next, secret);
    const holding = (name: string) =>
      [...entries].filter(([, content]) => content.includes(name)).map(([entry]) => entry);
    expect([...NAMES, '孩子的照片', '家里的情况', '还没发到群里'].flatMap(holding)).toEqual([]);
    expect(journalIn(target.backupDir)).toEqual(lines);
  },
);
