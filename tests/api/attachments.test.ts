import { readdir } from 'node:fs/promises';
import { beforeAll, describe, expect, test } from 'vitest';
import { folderOfTenant } from '@/server/platform/file-store';
import { saveTemporary } from '@/server/platform/files/uploads';
import { inTenant } from '@/server/platform/tenancy/tenants';
import { BUCKETS } from '../support/buckets';
import { Client } from '../support/client';
import { DONATION, file, gift, newFoundation } from '../support/foundation';
import { runtime, url } from '../support/server';

describe.each([['the disk', undefined] as const, ...Object.entries(BUCKETS)])('on %s', (_name, newBucket) => {
  let admin: Client;
  let colleague: Client;
  const toTemp = (files: Record<string, string | Buffer>) => admin.upload('Attachment/UploadToTemp', files);

  beforeAll(async () => {
    const foundation = await newFoundation();
    [admin, colleague] = [foundation.admin, await foundation.hire('colleague', ['财务'])];
    if (newBucket) await admin.call('ObjectStorage/UpdateSettings', (await newBucket()).settings);
  });

  test("a file is its uploader's until it is attached, and then follows the record", async () => {
    const { id } = (await toTemp({ '银行 回单(1).pdf': '%PDF-1.4' })).items[0];
    await expect(colleague.download('Attachment/Download', { id })).rejects.toThrow(/^404/);
    await expect(file(colleague, DONATION, gift({ attachmentIds: [id] }))).rejects.toThrow(/^400/);

    const record = await file(admin, DONATION, gift({ attachmentIds: [id] }));
    const response = await colleague.send('Attachment/Download', { id });
    expect(await response.text()).toBe('%PDF-1.4');
    expect(decodeURIComponent(response.headers.get('content-disposition')!)).toContain("UTF-8''银行 回单(1).pdf");

    await record.send(admin, 'Delete');
    await expect(admin.download('Attachment/Download', { id })).rejects.toThrow(/^404/);
  });

  test('the session cookie opens files and nothing else', async () => {
    const { id } = (await toTemp({ 'a.txt': '内容' })).items[0];
    const [cookie] = (await admin.send('Session/GetCurrentLoginInformations')).headers.get('set-cookie')!.split(';');
    const browser = new Client(url).with({ cookie: cookie! });
    expect(String(await browser.download('Attachment/Download', { id }))).toBe('内容');
    await expect(browser.call(`${DONATION}/GetAll`)).rejects.toThrow(/^401/);
  });

  test.each([
    ['page.html', '<p>', /^400 文件类型不允许/],
    ['photo.jpg', '<svg/>', /^400 .*内容不是 jpg/],
    ['empty.txt', '', /^400 .*空文件/],
  ])('%s is refused', async (name, content, refusal) => {
    await expect(toTemp({ [name]: content })).rejects.toThrow(refusal);
  });

  test('an upload takes 100 files of up to 50 MB, and no more', async () => {
    const many = (length: number) => Object.fromEntries(Array.from({ length }, (_, index) => [`${index}.txt`, 'a']));
    expect((await toTemp(many(100))).items).toHaveLength(100);
    await expect(toTemp(many(101))).rejects.toThrow(/^413 一次最多/);
    expect((await toTemp({ 'big.txt': Buffer.alloc(50 * 2 ** 20, 'a') })).items[0].size).toBe(50 * 2 ** 20);
    await expect(toTemp({ 'big.txt': Buffer.alloc(50 * 2 ** 20 + 1, 'a') })).rejects.toThrow(/^413 文件过大/);
  });
});

test('a stored file is removed when its row is refused', async () => {
  const { tenantId } = await newFoundation();
  const stored = async () =>
    (
      await readdir(folderOfTenant(runtime.settings.dataDir, tenantId), { recursive: true, withFileTypes: true })
    ).filter((entry) => entry.isFile());
  let steps = 0;
  const transact = async (work: any): Promise<any> => {
    if (++steps === 1) return inTenant(runtime, tenantId, work);
    expect(await stored()).toHaveLength(1);
    throw new Error('no room');
  };
  await expect(saveTemporary(transact, '回单.txt', [Buffer.from('虚构')])).rejects.toThrow('no room');
  expect(await stored()).toEqual([]);
});
