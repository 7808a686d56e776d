// Runs a command beside a throwaway PostgreSQL, named in TEST_DATABASE_URL. Its owner is no superuser, as in production.
import { execFileSync, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';

const folders = [process.env.POSTGRES_BIN, '/usr/lib/postgresql/15/bin', ...(process.env.PATH ?? '').split(delimiter)];
const bin = folders.find((folder) => folder && existsSync(join(folder, 'initdb')));
if (!bin) {
  console.error(
    'These tests need PostgreSQL 15. Install it (Debian: apt-get install postgresql-15), or set POSTGRES_BIN.',
  );
  process.exit(1);
}

const probe = createServer().listen(0, '127.0.0.1');
await once(probe, 'listening');
const { port } = probe.address();
probe.close();

const folder = mkdtempSync(join(tmpdir(), 'shanlu-postgres-'));
// PostgreSQL refuses to run as root.
const idOf = (flag) => Number(execFileSync('id', [flag, 'postgres']));
const user = process.getuid() === 0 ? { uid: idOf('-u'), gid: idOf('-g') } : undefined;
if (user) chownSync(folder, user.uid, user.gid);
const run = (program, ...args) =>
  execFileSync(join(bin, program), args, { ...user, cwd: folder, stdio: ['ignore', 'ignore', 'inherit'] });

const password = randomBytes(12).toString('hex');
run(
  'initdb',
  '-D',
  'data',
  '-U',
  'postgres',
  '-E',
  'UTF8',
  '--locale=C.UTF-8',
  '--auth-local=trust',
  '--auth-host=scram-sha-256',
);
run('pg_ctl', '-D', 'data', '-l', 'log', '-w', '-o', `-p ${port} -k ${folder} -c listen_addresses=127.0.0.1`, 'start');
try {
  const statements = [
    `create role shanlu login createrole createdb password '${password}'`,
    'create database shanlu owner shanlu',
  ];
  run(
    'psql',
    '-h',
    folder,
    '-p',
    String(port),
    '-U',
    'postgres',
    ...statements.flatMap((statement) => ['-c', statement]),
  );
  const env = { ...process.env, TEST_DATABASE_URL: `postgres://shanlu:${password}@127.0.0.1:${port}/shanlu` };
  const [command, ...args] = process.argv.slice(2);
  process.exitCode = spawnSync(command, args, { stdio: 'inherit', env }).status ?? 1;
} finally {
  run('pg_ctl', '-D', 'data', '-m', 'immediate', 'stop');
  rmSync(folder, { recursive: true, force: true });
}
