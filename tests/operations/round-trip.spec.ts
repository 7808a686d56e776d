import { join } from 'node:path';
import { copyOf, DEMO_PASSWORD, expect, expectFinished, newFolder, PHONE, test } from '../e2e/fixtures';
import { compareWithDemo, hashOf, readArchive, type Archive } from '../support/archives';
import { REAL_BUCKETS } from '../support/buckets';
import { Client } from '../support/client';
import { startMailbox } from '../support/mailbox';
import { queryAt } from '../support/postgres';
import { shanlu, shanluAside } from '../support/process';
import { at, DONATION, expectVerified, gift, holdLock, onPostgres, staffAt, submit } from './support';

type Env = Record<string, string>;

async function backUp(env: Env) {
  const path = join(newFolder(), '备份.zip');
  expect(shanlu(['backup', path], env)).toEqual({ status: 0, output: expect.stringContaining('已备份到') });
  return { path, ...(await readArchive(path)) };
}

function restore(path: string, env: Env) {
  expect(shanlu(['restore', path], env)).toEqual({ status: 0, output: expect.stringContaining('已恢复') });
}

/** Every row, sequence and file, and the key, in no particular order. */
const contentsOf = ({ manifest, entries, rowsOf }: Archive) => ({
  sequences: manifest.sequences,
  tables: manifest.tables.map(({ name, rows }: any) => {
    const lines = rowsOf(name).map((row) => JSON.stringify(row));
    return [name, rows, hashOf(lines.toSorted().join())];
  }),
  files: [...entries]
    .filter(([name]) => /^(attachments|secret)/.test(name))
    .map(([name, bytes]) => [name, hashOf(bytes)]),
});

test('the demo goes from the embedded database to PostgreSQL and back, unchanged', async ({ serve, open }) => {
  const [first, middle, last] = [
    { DATA_DIR: copyOf('demo') },
    await onPostgres(),
    { DATA_DIR: join(newFolder(), 'new') },
  ];
  const { url } = await serve(first, '--demo');
  const original = await backUp(first);
  const year = Math.min(...original.rowsOf('donations').map((row) => Number.parseInt(row.income_date!)));
  async function figuresAt(address: string) {
    const { held, served, admin } = await compareWithDemo(address, original);
    expect(served).toEqual(held);
    return admin.call('Ledger/GetOverview', { year });
  }
  const figures = await figuresAt(url);

  restore(original.path, middle);
  const fromPostgres = await backUp(middle);
  expect(contentsOf(fromPostgres)).toEqual(contentsOf(original));
  restore(fromPostgres.path, last);

  for (const env of [middle, last]) {
    expect(shanlu(['restore', original.path], env)).toEqual({
      status: 1,
      output: expect.stringContaining('恢复不会覆盖任何数据'),
    });
    expect(contentsOf(await backUp(env))).toEqual(contentsOf(original));
    const server = await serve(env, '--demo');
    expectVerified(env);
    expect(await figuresAt(server.url)).toEqual(figures);
    const page = await open('admin', '/admin/backups', { baseURL: server.url, ...(env === last && PHONE) });
    for (const name of ['最近一次成功的备份', '最近一次成功的核验'])
      await expect(page.getByRole('region', { name })).toContainText(/刚刚|分钟前/);
    await expectFinished(page);
  }
});

test('a backup made amid writes is of one moment, and brings along bucket files, queued mail and a key from a setting', async ({
  serve,
}) => {
  const env = { ...(await onPostgres()), SECRET_KEY: 'a made-up key of thirty-two characters' };
  const [server, bucket, mailbox] = [await serve(env), await REAL_BUCKETS.MinIO!(), await startMailbox()];
  const { admin } = await staffAt(server.url);
  await admin.call('ObjectStorage/UpdateSettings', bucket.settings);
  await admin.call('Smtp/UpdateSettings', mailbox.settings);
  const [file] = (await admin.upload('Attachment/UploadToTemp', { '回单.txt': '在存储桶里' })).items;
  const account = '6222000011112222';
  const { id } = await admin.call(
    `${DONATION}/Create`,
    gift('之前', { attachmentIds: [file.id], donatorBankAccount: account }),
  );
  mailbox.isDown = true;
  await submit(admin, '待审');

  // The backup waits at an early table, while a write to later ones commits.
  const lock = await holdLock(env.DATABASE_URL, 'lock table activities');
  const path = join(newFolder(), 'backup.zip');
  const backingUp = shanluAside(['backup', path], env);
  await lock.reached();
  await admin.call(`${DONATION}/Create`, gift('之后'));
  await lock.release();
  expect(await backingUp).toContain('已备份到');
  await server.stop();

  const copy = await onPostgres();
  restore(path, copy);
  mailbox.isDown = false;
  const { url } = await serve(copy);
  const restored = at(url, admin);
  const { items } = await restored.call(`${DONATION}/GetAll`, { sorting: 'code' });
  expect(items.map(({ donatorName }: any) => donatorName)).toEqual(['之前', '待审']);
  expect(await restored.call(`${DONATION}/Reveal`, { id, field: 'donatorBankAccount' })).toBe(account);
  await expect.poll(() => mailbox.to('reviewer@example.org')).toHaveLength(1);
  await new Client(url).signIn('reviewer', DEMO_PASSWORD);

  const inBuckets = async () =>
    (await queryAt(copy.DATABASE_URL, 'select from attachments where bucket_id is not null')).length;
  const read = async () => String(await restored.download('Attachment/Download', { id: file.id }));
  expect([await inBuckets(), await read()]).toEqual([0, '在存储桶里']);
  const another = await REAL_BUCKETS.MinIO!();
  await restored.call('ObjectStorage/UpdateSettings', another.settings);
  expect(shanlu(['move-files'], copy)).toEqual({ status: 0, output: expect.stringContaining('已把 1 个附件') });
  expect([await inBuckets(), await read(), await another.names()]).toEqual([1, '在存储桶里', await bucket.names()]);
  await mailbox.close();
});
