import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { copyOf, DEMO_PASSWORD, expect, expectFinished, newFolder, PHONE, test, withoutDemo } from '../e2e/fixtures';
import { compareWithDemo, hashOf, readArchive, type Archive } from '../support/archives';
import { REAL_BUCKETS } from '../support/buckets';
import { Client } from '../support/client';
import { startMailbox } from '../support/mailbox';
import { queryAt } from '../support/postgres';
import { shanlu, shanluAside } from '../support/process';
import { at, DONATION, expectVerified, gift, holdLock, onPostgres, staffAt, submit } from './support';

withoutDemo();

type Env = Record<string, string>;

const keyOf = (env: Env) => env.SECRET_KEY ?? readFileSync(join(env.DATA_DIR!, 'secret.key'), 'utf8').trim();

async function backUp(env: Env) {
  const path = join(newFolder(), '备份.zip.age');
  expect(shanlu(['backup', path], env)).toEqual({ status: 0, output: expect.stringContaining('已备份到') });
  return { path, ...(await readArchive(path, keyOf(env))) };
}

function restore(path: string, env: Env) {
  expect(shanlu(['restore', path], env)).toEqual({ status: 0, output: expect.stringContaining('已恢复') });
}

/** Every row, sequence and file, in no particular order. */
const contentsOf = ({ manifest, entries, rowsOf }: Archive) => ({
  sequences: manifest.sequences,
  tables: manifest.tables.map(({ name, rows }: any) => {
    const lines = rowsOf(name).map((row) => JSON.stringify(row));
    return [name, rows, hashOf(lines.toSorted().join())];
  }),
  files: [...entries].filter(([name]) => name.startsWith('attachments')).map(([name, bytes]) => [name, hashOf(bytes)]),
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

  expect(shanlu(['restore', original.path], middle)).toEqual({
    status: 1,
    output: expect.stringContaining('需要它的密钥'),
  });
  for (const { DATA_DIR } of [middle, last]) {
    mkdirSync(DATA_DIR, { recursive: true });
    writeFileSync(join(DATA_DIR, 'secret.key'), `${keyOf(first)}\r\n`);
  }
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
    await expect(page.getByRole('region', { name: '运行状况' })).toContainText('的核验没有发现问题');
    await expectFinished(page);
  }
});

test('a backup made amid writes is of one moment, and brings along bucket files and queued mail, under a key from a setting', async ({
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

  const copy = { ...(await onPostgres()), SECRET_KEY: env.SECRET_KEY };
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

test('a restore of format 1 that is killed while it upgrades is run again, and applies the journal', async () => {
  const [env, folder] = [await onPostgres(), newFolder()];
  const path = join(folder, 'old.zip');
  copyFileSync('tests/fixtures/backups/demo-0.1.0-26.zip', path);
  const { rowsOf } = await readArchive(path);
  const people = ['beneficiaries', 'volunteers', 'donors'].map((table) =>
    rowsOf(table).find(({ type, beneficiary_type: kind }) => type !== 'Organization' && kind !== 'School')!,
  );
  writeFileSync(join(folder, 'erasures.txt'), people.map(({ id }) => `1 ${id}\n`).join(''));

  // The upgrade begins by taking this lock, and the loading does not.
  const lock = await holdLock(env.DATABASE_URL, `select pg_advisory_xact_lock(0, hashtext('start'))`);
  const killed = spawn(process.execPath, ['bin/shanlu.js', 'restore', path], { env });
  await lock.reached();
  killed.kill('SIGKILL');
  await once(killed, 'exit');
  await lock.release();

  expect(shanlu(['backup', join(folder, 'early')], env)).toEqual({
    status: 1,
    output: expect.stringContaining('恢复还没有做完'),
  });
  expect(shanlu(['restore', path], env)).toEqual({
    status: 0,
    output: expect.stringMatching(/再次抹除 3 条[^]*已恢复/),
  });
  const erased = `select id from beneficiaries where real_name = '已匿名'
    union all select id from volunteers where name = '已匿名' union all select id from donors where name = '已匿名'`;
  expect(await queryAt(env.DATABASE_URL, erased)).toEqual(people.map(({ id }) => ({ id })));
  expectVerified(env);
});
