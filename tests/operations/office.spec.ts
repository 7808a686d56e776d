import { execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { copyOf, DEMO_PASSWORD, expect, newFolder, test, withoutDemo } from '../e2e/fixtures';
import { Client } from '../support/client';
import { isShutDown } from '../support/disk';
import { freePort } from '../support/ports';
import { shanlu, untilStarted } from '../support/process';
import { at } from './support';

withoutDemo();

// The default installation on an office computer: its terminal, its disk and its operating system.

const withFaults = (name: string) => ({ NODE_OPTIONS: `--require ./tests/support/faults/${name}.cjs` });
const adminAt = (url: string) => new Client(url).signIn('admin', DEMO_PASSWORD);

/** Saves drafts that do not compress, and remembers those that were acknowledged. */
function drafts() {
  const saved = new Map<string, string>();
  async function save(admin: Client) {
    const [formType, text] = [`draft${saved.size}`, randomBytes(1_000_000).toString('base64')];
    await admin.call('FormCache/SetCache', { formType, data: { text } });
    saved.set(formType, text);
  }
  return {
    save,
    saveUntilRefused: async (admin: Client) => {
      for (let tries = 0; tries < 60; tries++) {
        const refusal = await save(admin).catch((error: Error) => error);
        if (refusal) return refusal.message;
      }
      return 'never refused';
    },
    expectAllKept: async (admin: Client) => {
      expect(saved.size).toBeGreaterThan(0);
      for (const [formType, text] of saved)
        expect((await admin.call('FormCache/GetCache', { formType }))?.data.text === text, formType).toBe(true);
    },
  };
}

test('a first start shows only progress, the password and the address, and a closed terminal stops it cleanly', async () => {
  const [dataDir, port] = [newFolder(), String(await freePort())];
  const statusFile = join(dataDir, 'status');
  // `script` is the terminal. Its shell passes the hang-up on twice, as a shell and npm do, and notes the exit status.
  const shell = `stty -onlcr; trap 'kill -HUP $server; sleep 0.02; kill -HUP $server' HUP
    "${process.execPath}" bin/shanlu.js start & server=$!; wait; wait $server; echo $? > "${statusFile}"`;
  const env = { PATH: process.env.PATH, DATA_DIR: dataDir, PORT: port };
  const server = await untilStarted(spawn('script', ['-qc', shell, '/dev/null'], { env }));
  try {
    await expect(adminAt(server.url)).rejects.toThrow(/^40/);
    const logPath = join(dataDir, 'logs', 'shanlu.log');
    await expect.poll(() => readFileSync(logPath, 'utf8')).toContain('/api/TokenAuth/Authenticate');
    expect(server.output().split('\n').filter(Boolean)).toEqual([
      expect.stringMatching(/^正在启动善录 [\d.]+…$/),
      `正在 ${dataDir} 里创建数据库…`,
      expect.stringMatching(/^首次启动。账号：admin {2}一次性密码：\S+$/),
      expect.stringContaining('reset-password'),
      `善录已启动：http://localhost:${port}`,
      `日志：${logPath}`,
      expect.stringContaining('Ctrl+C'),
    ]);
    expect(readFileSync(logPath, 'utf8')).not.toContain(/一次性密码：(\S+)/.exec(server.output())![1]);
  } finally {
    await server.stop('SIGKILL');
  }
  await expect.poll(() => existsSync(statusFile) && readFileSync(statusFile, 'utf8'), { timeout: 30_000 }).toBe('0\n');
  expect(isShutDown(dataDir)).toBe(true);
});

test('a full disk is named, to the user or at the exit, and all that was acknowledged is kept', async ({ serve }) => {
  const env = { DATA_DIR: copyOf('empty'), LOG_TO: 'file', ...withFaults('full-disk') };
  const mark = join(env.DATA_DIR, 'full');
  const { save, saveUntilRefused, expectAllKept } = drafts();
  const server = await serve(env);
  const admin = await adminAt(server.url);
  await save(admin);

  await test.step('a table that cannot grow refuses the write, and takes it once there is room', async () => {
    writeFileSync(mark, '');
    expect(await saveUntilRefused(admin)).toMatch(/^507 服务器的磁盘已满/);
    rmSync(mark);
    await save(admin);
  });

  await test.step('a log that cannot be written ends the server', async () => {
    // A little short of a log segment, and in the middle of a page.
    execFileSync('prlimit', ['--pid', String(server.pid), `--fsize=${15 * 2 ** 20 + 100}`]);
    expect(await saveUntilRefused(admin)).toMatch(/^50[37] \p{Script=Han}/u);
    expect(await server.exited).toBe(1);
    expect(server.output()).toMatch(/善录已停止.*(腾出|磁盘的空间)/);
  });

  await test.step('a start says so while the disk is still full', async () => {
    writeFileSync(mark, '');
    expect(shanlu(['verify'], env)).toEqual({ status: 1, output: expect.stringMatching(/^磁盘已满.*\n$/) });
    rmSync(mark);
  });

  await expectAllKept(at((await serve(env)).url, admin));
});

test("with Windows' faults it starts, writes, recovers from a kill, backs up and stops cleanly", async ({ serve }) => {
  const env = { DATA_DIR: join(newFolder(), '善录 数据'), ADMIN_PASSWORD: DEMO_PASSWORD, ...withFaults('windows') };
  const { save, expectAllKept } = drafts();
  let server = await serve(env);
  const admin = await adminAt(server.url);
  for (let no = 0; no < 20; no++) await save(admin);
  await admin.upload('Attachment/UploadToTemp', { '回单.txt': '内容' });
  await server.stop('SIGKILL');

  server = await serve(env);
  await expectAllKept(at(server.url, admin));
  expect(shanlu(['backup', join(env.DATA_DIR, '备份.zip.age')], env)).toMatchObject({ status: 0 });
  expect(await server.stop()).toBe(0);
  expect(isShutDown(env.DATA_DIR)).toBe(true);
});
