import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { chinaDate } from '@/domain/values/dates';
import { startServer } from '../support/process';

const CACHE = resolve('node_modules/.cache/shanlu-data');

/** The demo's dates follow today's, and its records the built server and the migrations. */
function cacheKey() {
  const hash = createHash('sha256').update(chinaDate(new Date()));
  const entries = ['dist/server', 'dist/domain', 'dist/machines', 'migrations'].flatMap((folder) =>
    readdirSync(folder, { recursive: true, withFileTypes: true }),
  );
  const files = entries.filter((entry) => entry.isFile()).map(({ parentPath, name }) => join(parentPath, name));
  for (const file of [...files.toSorted(), 'package-lock.json']) hash.update(readFileSync(file));
  return hash.digest('hex').slice(0, 16);
}

/** Two runs may do this at once. */
async function makeTemplates(folder: string) {
  mkdirSync(CACHE, { recursive: true });
  const stale = readdirSync(CACHE).filter((name) => !join(CACHE, name).startsWith(folder));
  for (const name of stale) rmSync(join(CACHE, name), { recursive: true, force: true });
  const unfinished = mkdtempSync(`${folder}-`);
  const servers = await Promise.all([
    startServer({ DATA_DIR: join(unfinished, 'demo') }, '--demo'),
    startServer({ DATA_DIR: join(unfinished, 'empty'), ADMIN_PASSWORD: 'shanlu-demo' }),
  ]);
  for (const server of servers) await server.stop();
  if (!existsSync(folder)) renameSync(unfinished, folder);
}

/** Makes the demo and a new installation for the tests to copy, unless an earlier run has. */
export default async function setUp() {
  const templates = (process.env.E2E_TEMPLATES = join(CACHE, cacheKey()));
  if (!existsSync(templates)) await makeTemplates(templates);
  const scratch = (process.env.E2E_SCRATCH = mkdtempSync(join(tmpdir(), 'shanlu-e2e-')));
  return () => rmSync(scratch, { recursive: true, force: true });
}
