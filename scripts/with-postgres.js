// Runs a command beside a throwaway PostgreSQL, named in TEST_DATABASE_URL. Its owner is no superuser, as in production.
import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { chownSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { findProgram, runCommand } from './programs.js';

const initdb = findProgram('initdb', [process.env.POSTGRES_BIN, '/usr/lib/postgresql/15/bin']);
if (!initdb) {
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
const user = process.getuid?.() === 0 ? { uid: idOf('-u'), gid: idOf('-g') } : undefined;
if (user) chownSync(folder, user.uid, user.gid);
const run = (program, ...args) =>
  execFileSync(join(dirname(initdb), program), args, { ...user, cwd: folder, stdio: ['ignore', 'ignore', 'inherit'] });

// Windows has no C.UTF-8.
const locale = `--locale=${process.platform === 'win32' ? 'C' : 'C.UTF-8'}`;
const options = `-p ${port} -c listen_addresses=127.0.0.1 -c fsync=off -c unix_socket_directories=`;
const password = randomBytes(12).toString('hex');
const urlOf = (name) => `postgres://${name}:${password}@127.0.0.1:${port}/${name}`;
writeFileSync(join(folder, 'password'), password);
run('initdb', '-D', 'data', '-U', 'postgres', '-E', 'UTF8', locale, '--auth=scram-sha-256', '--pwfile=password');
run('pg_ctl', '-D', 'data', '-l', 'log', '-w', '-o', options, 'start');
try {
  const statements = [
    `create role shanlu login createrole createdb password '${password}'`,
    'create database shanlu owner shanlu',
  ];
  run('psql', '-d', urlOf('postgres'), ...statements.flatMap((statement) => ['-c', statement]));
  process.exitCode = await runCommand(process.argv.slice(2), { TEST_DATABASE_URL: urlOf('shanlu') });
} finally {
  run('pg_ctl', '-D', 'data', '-m', 'immediate', 'stop');
  rmSync(folder, { recursive: true, force: true });
}
