import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createWriteStream, readFileSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { Decrypter } from 'age-encryption';
import { fromBufferPromise, type Entry } from 'yauzl';
import { ZipFile } from 'yazl';
import { Client } from './client';

// Reads and writes archives as docs/deployment.md describes them, without the server's code.

export const DEMO_USERS = ['admin', 'chair', 'secretary', 'finance', 'officer', 'staff', 'editor', 'partner'];
const DONATION = 'CapitalIncomeRecordFromDonation';

export const hashOf = (bytes: Buffer | string) => createHash('sha256').update(bytes).digest('hex');

export async function unzip(bytes: Buffer) {
  const zip = await fromBufferPromise(bytes, { lazyEntries: true });
  const listed: Entry[] = [];
  zip.on('entry', (entry) => listed.push(entry) && zip.readEntry()).readEntry();
  await once(zip, 'end');
  const entries = new Map<string, Buffer | string>();
  for (const entry of listed) entries.set(entry.fileName, await buffer(await zip.openReadStreamPromise(entry)));
  return entries;
}

/** The key of the fixtures that are encrypted. It protects only made-up data. */
export const FIXTURE_KEY = 'a made-up key of thirty-two characters';

export async function decrypted(path: string, secret: string) {
  const decrypter = new Decrypter();
  decrypter.addPassphrase(secret);
  return Buffer.from(await decrypter.decrypt(readFileSync(path)));
}

/** Without `secret`, an archive of format 1. */
export async function readArchive(path: string, secret?: string) {
  const entries = await unzip(secret ? await decrypted(path, secret) : readFileSync(path));
  const json = (name: string) => JSON.parse(String(entries.get(name)));
  const manifest = json('manifest.json');
  function rowsOf(table: string): Record<string, string>[] {
    const { columns, parts } = manifest.tables.find(({ name }: any) => name === table);
    return Array.from({ length: parts }, (_, index) => json(`database/${table}/${index + 1}.json`))
      .flat()
      .map((row) => Object.fromEntries(row.map((value: string, index: number) => [columns[index], value])));
  }
  return { entries, manifest, rowsOf };
}
export type Archive = Awaited<ReturnType<typeof readArchive>>;

/** With `resum`, the sums are made to fit the new content. */
export async function writeArchive(path: string, entries: Archive['entries'], { resum = false } = {}) {
  const contents = [...entries].filter(([name]) => !resum || name !== 'SHA256SUMS');
  if (resum) contents.push(['SHA256SUMS', contents.map(([name, bytes]) => `${hashOf(bytes)}  ${name}\n`).join('')]);
  const zip = new ZipFile();
  for (const [name, bytes] of contents) zip.addBuffer(Buffer.from(bytes), name, { compress: false });
  zip.end();
  await pipeline(zip.outputStream, createWriteStream(path));
  return path;
}

/** What an archive of the demo holds, beside what a server says of the same things. */
export async function compareWithDemo(url: string, { rowsOf }: Archive) {
  const people = [];
  for (const userName of DEMO_USERS) people.push(await new Client(url).signIn(userName, 'shanlu-demo'));
  const admin = people[0]!.with({ 'Abp-PlatformMode': 'true' });
  const approved = rowsOf('donations').filter((row) => row.audit_phase === 'Approved');
  // A settlement's gifts have no seals of their own. `verify` holds them against its digest.
  const sealed = approved.filter((row) => !row.settlement_id);
  const sampled = [...sealed.slice(0, 5), ...sealed.slice(-5)];
  const files = rowsOf('attachments').filter((row) => row.host_id && !row.removed_at);
  const logs = rowsOf('audit_logs').toSorted((a, b) => Number(a.no) - Number(b.no));
  if (sampled.length === 0 || files.length === 0) throw new Error('The demo has no donations or no attachments');
  const held = {
    users: DEMO_USERS.map((userName) => Number(rowsOf('users').find((row) => row.user_name === userName)!.id)),
    donated: approved.reduce((sum, row) => sum + Number(row.total_income_money), 0) / 100,
    seals: sampled.map(({ id }) => ({ hash: logs.findLast((log) => log.host_id === id)!.hash, problem: null })),
    files: files.map((row) => row.sha256),
  };
  const served = {
    users: people.map(({ id }) => id),
    donated: await admin.call(`${DONATION}/GetDonationTotalMoney`, { auditPhase: 'Approved' }),
    seals: await Promise.all(
      sampled.map(async ({ id }) => (await admin.call(`${DONATION}/GetStatus`, { audit: id })).seal),
    ),
    files: await Promise.all(files.map(async ({ id }) => hashOf(await admin.download('Attachment/Download', { id })))),
  };
  return { held, served, admin };
}

/** Has the holders of the open tasks pass them, until none is left. Returns the reasons of any refusals. */
export async function passEverything(url: string): Promise<string[]> {
  const people = [];
  for (const userName of DEMO_USERS) people.push(await new Client(url).signIn(userName, 'shanlu-demo'));
  const refusals = new Map<string, string>();
  for (let passed = 1; passed > 0;) {
    passed = 0;
    for (const person of people) {
      const { items } = await person.call('AuditInbox/GetAll', { maxResultCount: 1000 });
      const taskIds = items.map(({ id }: any) => id).filter((id: string) => !refusals.has(id));
      const outcomes = taskIds.length > 0 ? (await person.call('AuditInbox/BulkPass', { taskIds })).items : [];
      for (const { id, error } of outcomes) {
        if (error === null) passed++;
        else refusals.set(id, error);
      }
    }
  }
  return [...refusals.values()];
}
