import { cpSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { Writable } from 'node:stream';
import { inject } from 'vitest';
import { openInstallation } from '@/server/app/installation';
import { serve } from '@/server/app/serve';
import { readSettings } from '@/server/platform/settings';
import { freePort } from './ports';
import { newDatabase } from './postgres';

/** Set `time` to move the server's clock; null is the real one. */
export const clock: { time: Date | null } = { time: null };
export const logLines: string[] = [];

export function copyOfTemplate() {
  const dataDir = mkdtempSync(join(inject('scratch'), 'data-'));
  cpSync(join(inject('scratch'), 'template'), dataDir, { recursive: true });
  return dataDir;
}

/** A database of the worker's own, or another worker's server would run its jobs. */
export const copyOfDatabase = () => newDatabase(process.env.TEST_DATABASE_URL?.split('/').at(-1));

async function start() {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const settings = readSettings({
    PORT: String(port),
    PUBLIC_URL: url,
    DATA_DIR: copyOfTemplate(),
    DATABASE_URL: await copyOfDatabase(),
    LOG_LEVEL: 'debug',
    // The stand-ins are there.
    ALLOWED_PRIVATE_HOSTS: '127.0.0.1',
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

// Limits by address and the clock belong to no tenant, so setup.ts resets them before each file.
(globalThis as any).resetServer = async () => {
  clock.time = null;
  await runtime.database.runBatch('delete from throttles');
};
