import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { loadavg } from 'node:os';
import { join } from 'node:path';
import { Client } from '../tests/support/client';
import { megabytesIn } from '../tests/support/disk';
import { freePort } from '../tests/support/ports';
import { startServer } from '../tests/support/process';
import { DONATIONS } from './calls';
import { call, figure, printHead, printRow, time, timed, verdict } from './measure';
import { workFolder } from './site';
import type { Played } from './years-office';

const PASSWORD = 'shanlu-demo';
const size = (megabytes: number) => `${figure(megabytes)} MB`;

async function playAndKill(dataDir: string) {
  const env = { ...process.env, DATA_DIR: dataDir, PORT: String(await freePort()), ADMIN_PASSWORD: PASSWORD };
  const office = fork(new URL('years-office.ts', import.meta.url), { env: { ...env, DATABASE_URL: '' } });
  const exited = once(office, 'exit');
  const [played] = await Promise.race([once(office, 'message'), exited.then(() => assert.fail('The office stopped'))]);
  office.kill('SIGKILL');
  await exited;
  return played as Played;
}

/** Three years of writes on the embedded database with no restart, and then a kill. */
export async function measureYears() {
  const DATA_DIR = mkdtempSync(join(workFolder, 'years-'));
  const { result: played, ms: playing } = await timed(() => playAndKill(DATA_DIR));
  const { result: server, ms: recovery } = await timed(() => startServer({ DATA_DIR }));
  try {
    const admin = await new Client(server.url).signIn('admin', PASSWORD);
    const { counts } = await call(admin, `${DONATIONS}/GetSummary`);
    assert.deepEqual(counts, { Approved: played.approved, Draft: played.donations - played.approved });
  } finally {
    await server.stop();
  }
  const { result: again, ms: cleanStart } = await timed(() => startServer({ DATA_DIR }));
  await again.stop();

  printHead('Three years on the embedded database', 'Measured', 'Target');
  printRow('Donations, all there after the kill', played.donations.toLocaleString('en'), '');
  printRow('Write-ahead log written', size(played.logWritten), '');
  printRow('The most of it on disk', size(played.largestLog), verdict('under 300 MB', played.largestLog < 300));
  printRow('The database folder at the end', size(megabytesIn(DATA_DIR, 'database')), '');
  printRow(
    `A start after SIGKILL, with ${size(played.logToReplay)} to replay`,
    time(recovery),
    verdict('under 10 s', recovery < 10_000),
  );
  printRow('A start after a clean stop', time(cleanStart), '');
  console.log(`\nPlayed in ${time(playing)}; load average ${figure(loadavg()[0]!)}.`);
}
