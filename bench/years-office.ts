import { randomBytes } from 'node:crypto';
import { Writable } from 'node:stream';
import { jobs } from '@/server/app/areas';
import { openInstallation, setUpIfNew } from '@/server/app/installation';
import { serve } from '@/server/app/serve';
import { tidyUp } from '@/server/platform/housekeeping';
import { tendQueues } from '@/server/platform/jobs/queue';
import { readSettings } from '@/server/platform/settings';
import { Client } from '../tests/support/client';
import { logMegabytes } from '../tests/support/disk';
import { makeNames } from './names';

// The process that years.ts kills: a server on a moved clock, and the office that uses it.

export interface Played {
  donations: number;
  approved: number;
  /** In MB, as are the rest. */
  logWritten: number;
  largestLog: number;
  logToReplay: number;
}

const DONATIONS = 'CapitalIncomeRecordFromDonation';
const WEEKS = 157;
const DAY_MS = 86_400_000;
const IMPORTED_ROWS = 500;
/** A checkpoint can come after 16 MB, so this is about the most that a kill is sure to find. */
const REPLAYED_MB = 14;

let now = new Date(Date.now() - WEEKS * 7 * DAY_MS);
const settings = readSettings(process.env);
const runtime = await openInstallation(settings, () => now);
await setUpIfNew(runtime);
await serve(runtime, { periodic: false, logStream: new Writable({ write: (_line, _encoding, done) => done() }) });

const password = settings.adminPassword!;
const signIn = async (userName: string) =>
  (await new Client(settings.publicUrl).signIn(userName, password)).with({ 'Abp-PlatformMode': 'true' });
const names = makeNames(5000);
const today = () => now.toISOString().slice(0, 10);
const played = { donations: 0, approved: 0, largestLog: 0 };

async function megabytesSince(position: string): Promise<number> {
  const { rows } = await runtime.database.runBatch(`select pg_current_wal_lsn() - ${position} as bytes`);
  return rows[0].bytes / 2 ** 20;
}

async function write<Result>(call: Promise<Result>) {
  const result = await call;
  played.largestLog = Math.max(played.largestLog, logMegabytes(settings.dataDir));
  return result;
}

const autosave = (clerk: Client, formType: string, bytes: number) =>
  write(clerk.call('FormCache/SetCache', { formType, data: { text: randomBytes(bytes / 2).toString('hex') } }));

async function recordAGift(clerk: Client, reviewer: Client) {
  await autosave(clerk, DONATIONS, 20_000);
  const donatorName = names[played.donations++ % names.length];
  const gift = { incomeDate: today(), donatorName, incomeType: 'Transfer', totalIncomeMoney: 100 + played.approved };
  const { id } = await clerk.call(`${DONATIONS}/Create`, gift);
  await clerk.call(`${DONATIONS}/StartAudit`, { id });
  const { taskId } = await reviewer.call(`${DONATIONS}/GetStatus`, { audit: id });
  await write(reviewer.call(`${DONATIONS}/Audit`, { id, action: 'Pass', opinion: '同意', taskId }));
  played.approved++;
}

async function importGifts(clerk: Client) {
  const rows = Array.from({ length: IMPORTED_ROWS }, () => `${today()},${names[played.donations++ % names.length]},50`);
  await write(clerk.upload(`${DONATIONS}/Import`, { '线上捐赠.csv': ['日期,捐赠人,金额', ...rows].join('\n') }));
}

const person = { userName: 'reviewer', surname: '测', name: '审批人', password, roleNames: ['财务'] };
const clerk = await signIn('admin');
await clerk.call('User/Create', person);
// A sign-in ends by the real clock.
const reviewer = await signIn('reviewer');
for (let week = 0; week < WEEKS; week++) {
  for (const days of [3, 2, 2]) {
    now = new Date(now.getTime() + days * DAY_MS);
    await recordAGift(clerk, reviewer);
  }
  await autosave(clerk, 'article', 2_000_000);
  if (week % 4 === 0) await importGifts(clerk);
  // An hourly run ends in a checkpoint. Rare ones leave the log to the checkpoints by size, which is the harder case.
  if (week % 13 === 0) await write(tendQueues(runtime, jobs).then(() => tidyUp(runtime)));
}

const toReplay = () => megabytesSince('(pg_control_checkpoint()).redo_lsn');
while ((await toReplay()) < REPLAYED_MB) await autosave(clerk, 'article', 1_000_000);
const logWritten = await megabytesSince(`'0/0'`);
process.send!({ ...played, logWritten, logToReplay: await toReplay() } satisfies Played);
