import { readdirSync } from 'node:fs';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { donation } from '@/domain/finance/donation';
import { scratchFolderOf } from '@/server/platform/files/scratch';
import { actAs } from '@/server/platform/http/api';
import { callerWithId } from '@/server/platform/tenancy/caller';
import { nextCodes } from '@/server/platform/records/codes';
import { cleanedHtml } from '@/server/platform/rich-text/cleaner';
import { DONATION, gift } from '../support/foundation';
import { phonePhoto } from '../support/pictures';
import { runtime, url } from '../support/server';
import { newWebsite } from '../support/website';

// What keeps one user from stalling the rest. `npm run bench -- pool stalls` measures the time and the memory.

const site = await newWebsite();
const { admin, editor } = site;
const isEmbedded = runtime.database.embedded !== undefined;

/** Holds the donations' codes for as long as `meanwhile` takes, as a large import does. */
async function duringAnImport(meanwhile: () => Promise<void>) {
  await actAs(runtime, (await callerWithId(runtime, admin.id))!, async (context) => {
    await nextCodes(context, donation, 0);
    await meanwhile();
  });
}

test('the health check is answered while the database is at work', async () => {
  await duringAnImport(async () => expect((await fetch(`${url}/healthz`)).status).toBe(200));
});

test.skipIf(isEmbedded)(
  'saves that wait for an import leave connections for others, and each is then made once',
  async () => {
    const waitingForLocks = async () => {
      const { rows } = await runtime.database.runBatch(
        `select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'`,
      );
      return rows.length;
    };
    let saves: Promise<any>[] = [];
    await duringAnImport(async () => {
      saves = Array.from({ length: 15 }, (_, n) => admin.call(`${DONATION}/Create`, gift({ totalIncomeMoney: n + 1 })));
      await expect.poll(waitingForLocks, { timeout: 30_000 }).toBeGreaterThanOrEqual(5);
      expect((await admin.call(`${DONATION}/GetAll`)).totalCount).toBe(0);
      expect(await site.write()).toMatchObject({ status: 'Draft' });
      await expect.poll(waitingForLocks, { timeout: 30_000 }).toBeLessThanOrEqual(6);
    });
    const numbers = (await Promise.all(saves)).map(({ code }) => Number(code.slice(-6)));
    expect(numbers.toSorted((a, b) => a - b)).toEqual(saves.map((_, n) => n + 1));
    expect((await admin.call(`${DONATION}/GetAll`)).totalCount).toBe(15);
  },
);

test('long rich text is cleaned aside, to the same result, and one that would swell is refused', async () => {
  const long = '<div onclick="x()"><b>长</b>文</div>'.repeat(1000);
  const { content } = await site.write({ content: long });
  expect(content).toBe('<p><strong>长</strong>文</p>'.repeat(1000));
  // Only the thread's results are kept.
  expect(cleanedHtml(long)).toBe(cleanedHtml(long));
  const swelling = `<a href="https://example.org/${'a'.repeat(400)}">${'<p>字</p>'.repeat(2400)}</a>`;
  await expect(site.write({ content: swelling })).rejects.toThrow(/^400 正文连同格式太长了/);
});

test('a very large photo keeps its size and its way up but not its location; one beyond the budget is refused', async () => {
  const albumId = (await editor.call('Album/Create', { name: '大图' })).id;
  const add = (files: Record<string, Buffer>) => editor.upload('Album/UploadPhoto', files, { albumId });
  const [{ id, file }] = (await add({ 'a.jpg': await phonePhoto(8000, 4000) })).items;
  const stored = await editor.download('Album/Download', { id });
  expect(stored.includes('SECRET-PLACE')).toBe(false);
  expect((await sharp(stored).metadata()).autoOrient).toEqual({ width: 4000, height: 8000 });
  const small = () => editor.download('Attachment/Download', { id: file, size: 'small' });
  for (const copy of await Promise.all([small(), small()]))
    expect(await sharp(copy).metadata()).toMatchObject({ width: 480, height: 960 });

  // Only the header is read, so a small progressive picture is made to claim the size.
  const claiming = await sharp(await phonePhoto())
    .jpeg({ progressive: true })
    .toBuffer();
  claiming.writeUInt32BE(9000 * 2 ** 16 + 12_000, claiming.indexOf('ffc2', 'hex') + 5);
  await expect(add({ 'b.jpg': claiming })).rejects.toThrow(/^400 .*像素太多（12000×9000）/);
  await expect.poll(() => readdirSync(scratchFolderOf(runtime))).toEqual([]);
});
