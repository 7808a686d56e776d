import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, inject, test } from 'vitest';
import { readSettings } from '@/server/platform/settings';
import config from '../../drizzle.config';

test.each([
  [{ PORT: 'http' }, 'PORT'],
  [{ HOST: '0.0.0.0' }, 'PUBLIC_URL'],
  [{ PUBLIC_URL: 'http://office-pc/shanlu' }, 'PUBLIC_URL'],
  [{ DATABASE_URL: 'mysql://db' }, 'DATABASE_URL'],
  [{ ADMIN_PASSWORD: '123' }, 'ADMIN_PASSWORD'],
  [{ SECRET_KEY: 'short' }, 'SECRET_KEY'],
  [{ LOG_TO: 'syslog' }, 'LOG_TO'],
  [{ RATE_LIMIT: 'off' }, 'RATE_LIMIT'],
  [{ TLS_CERT: 'missing.pem', TLS_KEY: 'missing.pem' }, 'TLS_CERT'],
])('the setting %o stops the start, naming %s', (env, name) => {
  expect(() => readSettings(env)).toThrow(`设置 ${name} 有误`);
});

// drizzle-kit exits with 0 even when it fails, so its words are the result.
test('the migrations match the declarations', () => {
  const out = mkdtempSync(join(inject('scratch'), 'migrations-'));
  cpSync('migrations', out, { recursive: true });
  const options = [
    '--dialect=postgresql',
    '--casing=snake_case',
    `--schema=${String(config.schema)}`,
    `--out=${relative('.', out)}`,
  ];
  const { stdout } = spawnSync(process.execPath, ['node_modules/drizzle-kit/bin.cjs', 'generate', ...options], {
    encoding: 'utf8',
  });
  expect(stdout).toContain('No schema changes');
});

test.runIf(existsSync('.git'))(
  'a checkout has Unix line endings whatever git is set to, and its fixtures keep theirs',
  () => {
    const checkOut = (path: string) =>
      spawnSync('git', ['-c', 'core.autocrlf=true', 'cat-file', '--filters', `:${path}`], { encoding: 'utf8' }).stdout;
    expect(checkOut('bin/shanlu.js')).toMatch(/^#![^\r]+$/);
    expect(checkOut('tests/fixtures/donations-as-saved.csv')).toContain('\r\n');
  },
);

test('the lock file names no registry', () => {
  expect(readFileSync('package-lock.json', 'utf8')).not.toMatch(/"resolved": "https?:\/\/(?!registry\.npmjs\.org)/);
});
