import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { eq } from 'drizzle-orm';
import { afterAll, expect, inject, onTestFinished, test } from 'vitest';
import { openDatabase, openInstallation } from '@/server/app/installation';
import { runTask } from '@/server/app/tasks';
import { deliveriesOf } from '@/server/finance/income/letters';
import { donorLetters } from '@/server/finance/income/tables';
import { backUp } from '@/server/platform/backup/back-up';
import { restore } from '@/server/platform/backup/restore';
import { newId } from '@/server/platform/database/columns';
import { clearUploadsJob } from '@/server/platform/files/clean-up';
import { discardFiles } from '@/server/platform/files/discard';
import { enqueue, jobRun } from '@/server/platform/jobs/job';
import { unfinishedJobs } from '@/server/platform/jobs/queue';
import { smsJob } from '@/server/platform/notices/sms';
import { attachments } from '@/server/platform/schema/files';
import { readSettings } from '@/server/platform/settings';
import { hashOf } from '../support/archives';
import { newDatabase } from '../support/postgres';
import { copyOfDatabase, copyOfTemplate } from '../support/server';

// What goes on while a backup is made, and between it and its restore.

const SLOW = { timeout: 180_000 };
const scratch = (name: string) => join(mkdtempSync(join(inject('scratch'), 'meanwhile-')), name);
const runtime = await openInstallation(
  readSettings({ DATA_DIR: copyOfTemplate(), DATABASE_URL: await copyOfDatabase(), LOG_LEVEL: 'error' }),
);
afterAll(() => runtime.database.close());
const job = jobRun(runtime, 1);

/** Discards the test's file, as a replacement or an erasure does, and stores another. */
async function replaceFile() {
  const [id, bytes] = [newId(), Buffer.from('虚构的示例文件')];
  await runtime.files.write({ tenantId: 1, id }, [bytes]);
  const file = { id, fileName: '示例.txt', size: bytes.length, contentType: 'text/plain', sha256: hashOf(bytes) };
  await job.transact(async (context) => {
    await discardFiles(context, eq(attachments.fileName, file.fileName));
    await context.tx.insert(attachments).values({ ...file, uploaderId: 1, uploadedAt: context.now });
  });
  await clearUploadsJob.run(job, null);
  return id;
}

/** A backup whose file is replaced just before it is read, so many times. */
async function backUpLosingFile(times: number) {
  let id = await replaceFile();
  const read: typeof runtime.files.read = async (key) => {
    if (key.id === id && times-- > 0) id = await replaceFile();
    return runtime.files.read(key);
  };
  return backUp({ ...runtime, files: { ...runtime.files, read } }, scratch('backup.zip.age'));
}

test('a backup that keeps losing a file says so', SLOW, async () => {
  expect((await backUpLosingFile(Infinity)).findings).toMatchObject([
    { text: expect.stringContaining('备份期间被删除') },
  ]);
});

test('a copy has a file that was replaced midway, and does not send what may have gone out since', SLOW, async () => {
  await job.transact(async (context) => {
    await context.tx.insert(donorLetters).values({ key: 'waiting', queuedAt: new Date(Date.now() - 3_600_000) });
    await enqueue(context, smsJob, { noticeId: newId() });
  });
  const { path, findings } = await backUpLosingFile(1);
  expect(findings).toEqual([]);

  const target = { DATA_DIR: scratch('data'), DATABASE_URL: await newDatabase(), SECRET_KEY: runtime.vault.secret };
  const settings = readSettings({ ...target, LOG_LEVEL: 'error' });
  await restore(path, settings, openDatabase);
  const copy = await openInstallation(settings);
  onTestFinished(() => copy.database.close());
  expect(await runTask(copy, { name: 'verify' })).toMatchObject({ ok: true });
  const deliveries = await jobRun(copy, 1).transact((context) => deliveriesOf(context, ['waiting']));
  expect([...deliveries.values()]).toEqual(['不确定是否发出']);
  expect((await copy.database.asSystem(unfinishedJobs)).map(({ name }) => name)).not.toContain(smsJob.name);
});
