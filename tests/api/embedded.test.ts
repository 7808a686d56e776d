import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, inject, test } from 'vitest';
import { Database } from '@/server/platform/database/database';
import { POSTGRES_MAJOR } from '@/server/platform/database/embedded';
import { isDatabaseAway } from '@/server/platform/database/outage';
import { isShutDown, logMegabytes } from '../support/disk';
import { copyOfTemplate, runtime } from '../support/server';

describe.runIf(runtime.database.embedded)('the embedded database', () => {
  // A PGlite with another major version could open no installation. It needs an upgrade path of its own first.
  test('is the PostgreSQL that released folders were made by', async () => {
    const { rows } = await runtime.database.runBatch('show server_version');
    expect([POSTGRES_MAJOR, /^\d+/.exec(rows[0].server_version)![0]]).toEqual(['19', '19']);
  });

  test('refuses those who still wait for it when it closes, so that the process can end', async () => {
    const database = await Database.open({ dataDir: copyOfTemplate() });
    await database.ping();
    const holding = database.runBatch('select pg_sleep(0.2)');
    await new Promise(setImmediate);
    const waiting = database.readAsSystem({ text: 'select' }).catch(isDatabaseAway);
    await Promise.all([holding, database.close()]);
    expect(await waiting).toBe(true);
  });

  test('trims its log, fails every call at once when it dies, and syncs what it then recovers', async () => {
    const dataDir = copyOfTemplate();
    const database = await Database.open({ dataDir });
    await database.runBatch(
      'create table drafts (body text storage external, saves int); insert into drafts values (null, 0)',
    );
    const sizes: number[] = [];
    for (let saves = 1; saves <= 80; saves++) {
      await database.runBatch(`update drafts set body = repeat('字', 700000), saves = ${saves}`);
      sizes.push(logMegabytes(dataDir));
    }
    expect(Math.max(...sizes)).toBeLessThan(100);

    // Without its control file, a checkpoint is a PANIC.
    const control = join(dataDir, 'database/global/pg_control');
    const lastCheckpoint = readFileSync(control);
    rmSync(control);
    const calls = [database.runBatch('checkpoint'), database.ping()];
    for (const error of await Promise.all(calls.map((call) => call.catch((refusal) => refusal))))
      expect(isDatabaseAway(error)).toBe(true);
    expect(database.embedded!.failure.reason.message).toMatch(/内置数据库 .* 出错，善录已停止（.*pg_control/);
    await database.close();

    writeFileSync(control, lastCheckpoint);
    expect(isShutDown(dataDir)).toBe(false);
    const reopened = await Database.open({ dataDir });
    expect(reopened.embedded!.syncCount()).toBeGreaterThan(1000);
    expect((await reopened.runBatch('select saves from drafts')).rows).toEqual([{ saves: 80 }]);
    await reopened.close();
    expect(isShutDown(dataDir)).toBe(true);
  });

  test('makes a checkpoint after its vacuum', async () => {
    const lastCheckpoint = async () =>
      (await runtime.database.runBatch('select checkpoint_lsn from pg_control_checkpoint()')).rows;
    const before = await lastCheckpoint();
    await runtime.database.vacuum();
    expect(await lastCheckpoint()).not.toEqual(before);
  });

  test.each([
    ['17\n', /PostgreSQL 17 的数据.*用原来版本的善录运行 shanlu backup/],
    ['', /不是完整的数据库/],
  ])('refuses a folder whose version is %j, and leaves it alone', async (version, message) => {
    const dataDir = mkdtempSync(join(inject('scratch'), 'data-'));
    const folder = join(dataDir, 'database');
    cpSync(join(inject('scratch'), 'template/database/global'), join(folder, 'global'), { recursive: true });
    if (version) writeFileSync(join(folder, 'PG_VERSION'), version);
    const contents = () =>
      readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => [
        name,
        statSync(join(folder, name)).mtimeMs,
      ]);
    const before = contents();
    // Twice, since a refusal must give the lock back.
    for (const _ of [1, 2]) await expect(Database.open({ dataDir })).rejects.toThrow(message);
    expect(contents()).toEqual(before);
  });
});
