import { existsSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { verifyFiles } from '@/server/platform/backup/files';
import { clearUploadsJob } from '@/server/platform/files/clean-up';
import { folderOfTenant } from '@/server/platform/file-store';
import { moveToBucket } from '@/server/platform/files/move';
import { jobRun } from '@/server/platform/jobs/job';
import { unzip } from '../support/archives';
import { ossStandIn } from '../support/buckets';
import type { Client } from '../support/client';
import { DONATION, file, gift, newFoundation, submitted } from '../support/foundation';
import { png } from '../support/pictures';
import { input, projectCast } from '../support/project-cast';
import { newProject } from '../support/projects';
import { runtime } from '../support/server';

const { foundation, cast, partner } = await projectCast();
const { admin, tenantId } = foundation;
const finance = await foundation.hire('finance', ['财务']);
const upload = async (who: Client, files: Record<string, string | Buffer>): Promise<string[]> =>
  (await who.upload('Attachment/UploadToTemp', files)).items.map(({ id }: any) => id);
const pathOf = (id: string, tenant = tenantId) =>
  join(folderOfTenant(runtime.settings.dataDir, tenant), id.slice(-2), id);

test.each([
  ['small', Buffer.from('金额 100')],
  ['large', Buffer.alloc(5 * 2 ** 20, 'a')],
])(
  'a %s file that is altered or lost does not download, and its seal says so until it is back',
  async (_size, bytes) => {
    const [id] = (await upload(admin, { '回单.txt': bytes })) as [string];
    const record = await submitted(admin, DONATION, gift({ attachmentIds: [id] }));
    await record.decide(finance, 'Pass');
    const problem = async () => (await record.status()).seal.problem;
    expect(await problem()).toBeNull();

    writeFileSync(pathOf(id), Buffer.from(bytes).fill('9', bytes.length - 1));
    expect(await problem()).toBe('附件“回单.txt”与上传时的内容不一致');
    await expect(admin.download('Attachment/Download', { id })).rejects.toThrow(
      /^409 附件“回单.txt”与上传时的内容不一致/,
    );
    expect((await verifyFiles(runtime)).map(({ text }) => text)).toContain(
      `附件“回单.txt”（${id}）与上传时的内容不一致。它属于捐赠收入“${(await record.get()).code}”`,
    );
    await runtime.files.remove({ tenantId, id });
    expect(await problem()).toBe('附件“回单.txt”的文件已不在存储中');
    await expect(admin.download('Attachment/Download', { id })).rejects.toThrow(/^404 .*从备份中找回/);

    writeFileSync(pathOf(id), bytes);
    expect([await problem(), (await admin.download('Attachment/Download', { id })).equals(bytes)]).toEqual([
      null,
      true,
    ]);
  },
);

test("the seal covers an opinion's file, and no smaller copy is made of an altered picture", async () => {
  const [id] = (await upload(finance, { '批示.png': await png() })) as [string];
  const record = await submitted(admin, DONATION, gift());
  await record.decide(finance, 'Pass', { attachmentIds: [id] });
  writeFileSync(pathOf(id), Buffer.concat([await png(), Buffer.from('改')]));
  expect((await record.status()).seal.problem).toBe('审批意见的附件与上传时的内容不一致');
  await expect(admin.download('Attachment/Download', { id, size: 'large' })).rejects.toThrow(/^409/);
});

test('a smaller copy that is cut short, changed or emptied is made again', async () => {
  const [id] = (await upload(admin, { '照片.png': await png() })) as [string];
  const small = () => admin.download('Attachment/Download', { id, size: 'small' });
  const [shown, path] = [await small(), `${pathOf(id)}.small`];
  const kept = readFileSync(path);
  expect(shown.toString('latin1', 1, 4)).toBe('PNG');
  for (const damaged of [kept.subarray(0, -9), Buffer.from(kept).fill(7, 80, 84), '']) {
    writeFileSync(path, damaged);
    expect([await small(), readFileSync(path)]).toEqual([shown, kept]);
  }
});

test('in a bucket, the seal shows what a download or the verification found, and a damaged file is not moved there', async () => {
  const [other, bucket] = [await newFoundation(), await ossStandIn()];
  await other.hire('finance', ['财务']);
  const [spoilt] = await upload(other.admin, { '坏.txt': '甲', '好.txt': '乙' });
  writeFileSync(pathOf(spoilt!, other.tenantId), '丙');
  await other.admin.call('ObjectStorage/UpdateSettings', bucket.settings);
  expect(await moveToBucket(runtime, other.tenantId)).toEqual({ moved: 1, missing: 1 });

  const [id] = await upload(other.admin, { '桶.txt': '甲' });
  const record = await submitted(other.admin, DONATION, gift({ attachmentIds: [id] }));
  const name = `shanlu/${other.tenantId}/files/${id}`;
  for (const look of [
    () => other.admin.download('Attachment/Download', { id }).catch(String),
    async () => (await verifyFiles(runtime)).map(({ text }) => text).join(),
  ]) {
    bucket.objects.set(name, Buffer.from('乙'));
    expect(await look()).toMatch(/“桶.txt”[^,]*与上传时的内容不一致/);
    expect((await record.status()).seal.problem).toBe('附件“桶.txt”与上传时的内容不一致');
    bucket.objects.set(name, Buffer.from('甲'));
    expect((await record.status()).seal.problem).toBeNull();
  }
});

test("a project's zip is whole, says what it lacks, and has names that every system takes", async () => {
  const projectId = await newProject(cast);
  const long = '很长的名字'.repeat(30);
  const ids = await upload(partner, {
    '丢失.txt': '一',
    '改动.txt': '二',
    'NUL.txt': '三',
    'com1 .tar.txt': '四',
    [`${long}甲.txt`]: '五',
    [`${long}乙.txt`]: '六',
  });
  await file(partner, ...input('plan', projectId, { attachmentIds: ids }));
  await runtime.files.remove({ tenantId, id: ids[0]! });
  writeFileSync(pathOf(ids[1]!), '改');
  const range = { projectId, stage: 'ProgressReport' };
  const entries = await unzip(
    await partner.download('ExternalProjectPhase/BatchDownloadProjectPhasesAttachment', range),
  );
  expect([...entries].map(([path, bytes]) => [path.split('/').at(-1), String(bytes)])).toEqual([
    ['_NUL.txt', '三'],
    ['_com1 .tar.txt', '四'],
    [`${long.slice(0, 76)}.txt`, '五'],
    [`${long.slice(0, 73)}（2）.txt`, '六'],
    [
      '！缺少 2 个附件.txt',
      expect.stringMatching(/“丢失.txt”的文件已不在存储中.*\r\n.*“改动.txt”与上传时的内容不一致/),
    ],
  ]);
});

test('the clean-up removes what a killed upload left, and not one under way', async () => {
  const [id] = (await upload(admin, { 'a.txt': '甲' })) as [string];
  const [left, underWay] = [`${pathOf(id)}.left.part`, `${pathOf(id)}.now.part`];
  for (const path of [left, underWay]) writeFileSync(path, '半');
  for (const path of [left, pathOf(id)]) utimesSync(path, 0, 0);
  await clearUploadsJob.run(jobRun(runtime, tenantId), null);
  expect([left, underWay, pathOf(id)].map((path) => existsSync(path))).toEqual([false, true, true]);
});
