import { randomBytes } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import sharp from 'sharp';
import { ossStandIn } from '../tests/support/buckets';
import { Client } from '../tests/support/client';
import { startServer } from '../tests/support/process';
import { DONATIONS, PAGE } from './calls';
import { call, figure, printHead, printRow, time, timed, verdict } from './measure';
import { importing } from './sheets';
import { makeSite, withServer, workFolder } from './site';

// What one user's heavy work costs everyone else.

const SAVERS = 20;
const FILES = 8;
const several = <Result>(howMany: number, work: (n: number) => Promise<Result>) =>
  Promise.all(Array.from({ length: howMany }, (_, n) => work(n)));

/** Asks ten times a second until the work ends. */
async function longestWait(work: Promise<unknown>, ask: () => Promise<unknown>) {
  let longest = 0;
  while (!(await Promise.race([work.then(() => true), sleep(100)]))) longest = Math.max(longest, (await timed(ask)).ms);
  return longest;
}

export async function measurePool() {
  printHead('On PostgreSQL', 'Time', 'Longest save', 'Longest /healthz', 'Longest list', 'Target');
  await withServer(await makeSite('postgres', 10_000), async (server) => {
    const work = timed(importing(server, 100_000));
    const gift = { incomeDate: '2026-01-05', donatorName: '虚构捐赠人', incomeType: 'Transfer', totalIncomeMoney: 1 };
    const save = () => call(server.finance, `${DONATIONS}/Create`, gift).then(() => sleep(2000));
    const [saves, health, list] = await Promise.all([
      several(SAVERS, () => longestWait(work, save)),
      longestWait(work, async () => (await fetch(`${server.url}/healthz`)).json()),
      longestWait(work, () => call(server.finance, `${DONATIONS}/GetAll`, PAGE)),
    ]);
    const target = verdict('both under 3 s', Math.max(health, list) < 3000);
    const times = [(await work).ms, Math.max(...saves) - 2000, health, list].map(time);
    printRow(`Import 100,000 gifts while ${SAVERS} people save one every two seconds`, ...times, target);
  });
}

/** Blurred noise, which packs about as a photo does. It lies on its side, and says so. */
const photo = (width: number, height: number) =>
  sharp(randomBytes(1000 * 750 * 3), { raw: { width: 1000, height: 750, channels: 3 } })
    .resize(width, height, { fit: 'fill' })
    .withMetadata({ orientation: 6 });
const plain = (width: number, height: number) =>
  sharp({ create: { width, height, channels: 4, background: '#2a88' } }).withMetadata({ orientation: 6 });

/** Each is about the largest of its kind that is taken. */
const PICTURES: Record<string, [string, () => Promise<Buffer>]> = {
  'JPEG, 108 megapixels': ['jpg', () => photo(12_000, 9000).jpeg({ quality: 85 }).toBuffer()],
  'Progressive JPEG, 55 megapixels': ['jpg', () => photo(8600, 6400).jpeg({ progressive: true }).toBuffer()],
  'PNG, 120 megapixels, 20,000 wide': ['png', () => plain(20_000, 6000).png({ compressionLevel: 1 }).toBuffer()],
  'Interlaced PNG, 20 megapixels': ['png', () => plain(11_000, 1900).png({ progressive: true }).toBuffer()],
  'WebP, 12 megapixels': ['webp', () => photo(4100, 3100).webp({ effort: 0 }).toBuffer()],
  'GIF, 27 megapixels': ['gif', () => plain(6000, 4600).gif({ effort: 1 }).toBuffer()],
};

const filled = (piece: string, start = '') => start + piece.repeat((999_000 - start.length) / piece.length);
const RICH_TEXT = {
  'short paragraphs': filled('<p>字</p>'),
  'styled words': filled('<span style="color: #c00000; font-size: 16px">字</span>词', '<p>'),
  'one list that would swell, refused': filled('<li>字', '<b><i><u><s><font color=red><ul>'),
};

/** The most that a process has held, in MB; 0 once it has ended. */
const peakOf = (pid: number | string) => Number(/VmHWM:\s*(\d+)/.exec(readProc(`${pid}/status`))?.[1] ?? 0) / 1024;

function readProc(path: string) {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch {
    return '';
  }
}

export async function measureStalls() {
  const env = { DATA_DIR: join(workFolder, 'stalls'), ADMIN_PASSWORD: 'bench-password', BACKUP_KEEP: '0' };
  await (await startServer(env)).stop();
  const server = await startServer(env);
  const admin = await new Client(server.url).signIn('admin', env.ADMIN_PASSWORD);

  async function measure(name: string, start: () => Promise<unknown>) {
    // Starts the count of the peak again.
    writeFileSync(`/proc/${server.pid}/clear_refs`, '5');
    let drawing = 0;
    const watch = setInterval(() => {
      const children = readProc(`${server.pid}/task/${server.pid}/children`).match(/\d+/g) ?? [];
      drawing = Math.max(drawing, ...children.map(peakOf));
    }, 20);
    const work = timed(start);
    const wait = await longestWait(work, () => admin.call('Notice/GetUnreadCount'));
    clearInterval(watch);
    const peak = peakOf(server.pid!) + drawing;
    printRow(name, time((await work).ms), `${figure(peak)} MB`, time(wait), verdict('under 1 GB', peak < 1000));
  }
  const fetchFile = async (id: string, size?: string) => {
    const reply = await admin.send('Attachment/Download', { id, size });
    if (!reply.ok) throw new Error(await reply.text());
    await reply.body!.pipeTo(new WritableStream());
  };
  const attach = async (name: string, bytes: Buffer) =>
    (await admin.upload('Attachment/UploadToTemp', { [name]: bytes })).items[0].id;

  try {
    printHead('On the embedded database', 'Time', 'Peak memory', 'Longest wait of another call', 'Target');
    await measure('At rest', () => sleep(2000));
    const albumId = (await admin.call('Album/Create', { name: '虚构相册' })).id;
    for (const [kind, [extension, make]] of Object.entries(PICTURES)) {
      const [name, bytes] = [`a.${extension}`, await make()];
      const inAlbum = () => admin.upload('Album/UploadPhoto', { [name]: bytes }, { albumId });
      const asCopy = async (size: string) => fetchFile(await attach(name, bytes), size);
      await measure(kind, () => Promise.all([inAlbum(), inAlbum(), asCopy('small'), asCopy('large')]));
    }

    const categoryId = (await admin.call('CmsCategory/Create', { displayName: '虚构栏目', code: 'bench' })).id;
    for (const [kind, content] of Object.entries(RICH_TEXT))
      await measure(`Rich text of 999,000 characters: ${kind}`, () =>
        admin.call('CmsContent/Create', { title: kind, categoryId, content }).catch((error) => {
          if (!kind.endsWith('refused') || error.status !== 400) throw error;
        }),
      );

    const pdf = Buffer.concat([Buffer.from('%PDF-'), randomBytes(49 * 2 ** 20)]);
    const upAndDown = () => several(FILES, async () => fetchFile(await attach('a.pdf', pdf)));
    await measure(`${FILES} files of 49 MB, to the disk and back`, upAndDown);
    await admin.call('ObjectStorage/UpdateSettings', (await ossStandIn()).settings);
    await measure('The same, to a bucket and back', upAndDown);
    await admin.call('ObjectStorage/DeleteSettings');
  } finally {
    await server.stop();
  }
}
