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
  'Progressive JPEG, 69 megapixels': ['jpg', () => photo(9600, 7200).jpeg({ progressive: true }).toBuffer()],
  'PNG, 120 megapixels': ['png', () => plain(12_000, 10_000).png().toBuffer()],
  'PNG, 34,000 pixels wide': ['png', () => plain(34_000, 3500).png().toBuffer()],
  'Interlaced PNG, 52 megapixels': ['png', () => plain(8000, 6500).png({ progressive: true }).toBuffer()],
  'WebP, 17 megapixels': ['webp', () => photo(4800, 3600).webp({ effort: 0 }).toBuffer()],
  'GIF, 26 megapixels': ['gif', () => plain(6000, 4300).gif({ effort: 1 }).toBuffer()],
};

const filled = (piece: string, start = '') => start + piece.repeat((999_000 - start.length) / piece.length);
const RICH_TEXT = {
  'short paragraphs': filled('<p>字</p>'),
  'styled words': filled('<span style="color: #c00000; font-size: 16px">字</span>词', '<p>'),
  'one list that would swell, refused': filled('<li>字', '<b><i><u><s><font color=red><ul>'),
};

export async function measureStalls() {
  const env = { DATA_DIR: join(workFolder, 'stalls'), ADMIN_PASSWORD: 'bench-password', BACKUP_KEEP: '0' };
  await (await startServer(env)).stop();
  const server = await startServer(env);
  const memory = (name: string) =>
    Number(new RegExp(`${name}:\\s*(\\d+)`).exec(readFileSync(`/proc/${server.pid}/status`, 'utf8'))![1]) / 1024;
  const admin = await new Client(server.url).signIn('admin', env.ADMIN_PASSWORD);

  async function measure(name: string, start: () => Promise<unknown>) {
    // Starts the count of the peak again.
    writeFileSync(`/proc/${server.pid}/clear_refs`, '5');
    const work = timed(start);
    const wait = await longestWait(work, () => admin.call('Notice/GetUnreadCount'));
    const peak = memory('VmHWM');
    printRow(name, time((await work).ms), `${figure(peak)} MB`, time(wait), verdict('under 1 GB', peak < 1024));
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
