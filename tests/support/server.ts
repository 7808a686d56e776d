import { cpSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { Writable } from 'node:stream';
import { randomBytes } from 'node:crypto';
import { Client } from 'pg';
import { inject } from 'vitest';
import { openInstallation } from '@/server/app/installation';
import { serve } from '@/server/app/serve';
import { readSettings } from '@/server/platform/settings';
import { freePort } from './ports';

/** Set `time` to move the server's clock; null is the real one. */
export const clock: { time: Date | null } = { time: null };
export const logLines: string[] = [];

export function copyOfTemplate() {
  const dataDir = mkdtempSync(join(inject('scratch'), 'data-'));
  cpSync(join(inject('scratch'), 'template'), dataDir, { recursive: true });
  return dataDir;
}

/** A database of the worker's own, or another worker's server would run its jobs. */
async function copyOfDatabase() {
  if (!process.env.TEST_DATABASE_URL) return undefined;
  const address = new URL(process.env.TEST_DATABASE_URL);
  const name = `worker_${randomBytes(6).toString('hex')}`;
  const client = new Client(new URL('/postgres', address).href);
  await client.connect();
  await client.query(`create database ${name} template ${address.pathname.slice(1)}`);
  await client.end();
  return new URL(`/${name}`, address).href;
}

async function start() {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const settings = readSettings({
    PORT: String(port),
    PUBLIC_URL: url,
    DATA_DIR: copyOfTemplate(),
    DATABASE_URL: await copyOfDatabase(),
    LOG_LEVEL: 'debug',
  });
  const runtime = await openInstallation(settings, () => clock.time ?? new Date());
  const log = new Writable({
    write(line: Buffer, _encoding, done) {
      logLines.push(line.toString());
      if (line.includes('"level":50')) console.error(line.toString());
      done();
    },
  });
  await serve(runtime, { logStream: log, periodic: false });
  return { runtime, url };
}

/** One real server for each worker. Test files keep apart by making tenants of their own. */
export const { runtime, url } = await start();
