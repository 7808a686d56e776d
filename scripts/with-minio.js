// Runs a command beside a throwaway MinIO, named with its keys in TEST_S3_URL.
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { findProgram, runCommand } from './programs.js';

const program = [process.env.MINIO_BIN, findProgram('minio')].find((path) => path && existsSync(path));
if (!program) {
  console.error(
    'These tests need MinIO. Install it (micromamba create -p DIR -c conda-forge minio-server), and set MINIO_BIN to DIR/bin/minio.',
  );
  process.exit(1);
}

const probe = createServer().listen(0, '127.0.0.1');
await once(probe, 'listening');
const address = `127.0.0.1:${probe.address().port}`;
await once(probe.close(), 'close');

const folder = mkdtempSync(join(tmpdir(), 'shanlu-minio-'));
const password = randomBytes(12).toString('hex');
const settings = {
  MINIO_ROOT_USER: 'shanlu',
  MINIO_ROOT_PASSWORD: password,
  MINIO_UPDATE: 'off',
  MINIO_BROWSER: 'off',
};
const server = spawn(program, ['server', '--quiet', '--address', address, join(folder, 'data')], {
  env: { PATH: process.env.PATH, HOME: folder, ...settings },
  stdio: ['ignore', 'ignore', 'inherit'],
});
const stopped = once(server, 'exit');

const isReady = () =>
  fetch(`http://${address}/minio/health/cluster`).then(
    ({ ok }) => ok,
    () => false,
  );

try {
  for (let tries = 0; !(await isReady()); tries++) {
    if (server.exitCode !== null || tries === 600) throw new Error('MinIO did not start');
    await pause(100);
  }
  process.exitCode = await runCommand(process.argv.slice(2), { TEST_S3_URL: `http://shanlu:${password}@${address}` });
} finally {
  server.kill();
  await stopped;
  rmSync(folder, { recursive: true, force: true });
}
