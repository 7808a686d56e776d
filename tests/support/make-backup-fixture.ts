// Keeps a backup of this version's demo in tests/fixtures/backups, which every later version must restore.
import { chmodSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { FIXTURE_KEY } from './archives';
import { shanlu, startServer } from './process';

const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
const migrations = readdirSync('migrations').filter((name) => name.endsWith('.sql')).length;
const path = `tests/fixtures/backups/demo-${version}-${migrations}.zip.age`;
const env = { DATA_DIR: mkdtempSync(join(tmpdir(), 'shanlu-fixture-')), SECRET_KEY: FIXTURE_KEY };
try {
  await (await startServer(env, '--demo')).stop();
  const { status, output } = shanlu(['backup', path], env);
  if (status === 0) chmodSync(path, 0o644);
  process.stdout.write(output);
  process.exitCode = status ?? 1;
} finally {
  rmSync(env.DATA_DIR, { recursive: true, force: true });
}
