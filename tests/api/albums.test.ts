import sharp from 'sharp';
import { expect, test } from 'vitest';
import { fileUrl } from '@/domain/files/attachments';
import { inTenant } from '@/server/platform/tenancy/tenants';
import { newFoundation } from '../support/foundation';
import { HEIC, phonePhoto, png } from '../support/pictures';
import { runtime } from '../support/server';
import { newWebsite } from '../support/website';

const site = await newWebsite();
const { editor } = site;
const newAlbum = async (name: string) => (await editor.call('Album/Create', { name })).id;
const add = async (albumId: string, files: Record<string, Buffer | string>) =>
  (await editor.upload('Album/UploadPhoto', files, { albumId })).items;

test('a photo is stored upright, without its location, and has a thumbnail', async () => {
  const original = await phonePhoto();
  expect(original.includes('SECRET-PLACE')).toBe(true);
  const [{ id, file }] = await add(await newAlbum('探访'), { 'IMG_1.JPG': original });
  await editor.call('Album/RenamePhoto', { id, name: '山路' });
  const response = await editor.send('Album/Download', { id });
  expect(decodeURIComponent(response.headers.get('content-disposition')!)).toContain("UTF-8''山路.jpg");
  const stored = await sharp(await response.arrayBuffer()).metadata();
  expect([stored.width, stored.height, stored.exif]).toEqual([1200, 2400, undefined]);
  expect(
    (await sharp(await editor.download('Attachment/Download', { id: file, size: 'small' })).metadata()).width,
  ).toBe(480);
  await expect(editor.call('Album/RenamePhoto', { id, name: ' ' })).rejects.toThrow(/^400 名称不能为空/);
});

test('what is no picture is refused, with the rest of its request', async () => {
  const [albumId, good] = [await newAlbum('空'), await png()];
  await expect(add(albumId, { 'a.png': good, 'b.pdf': '%PDF-1.4' })).rejects.toThrow(/^400 .*“b.pdf”不是 JPG/);
  await expect(add(albumId, { 'c.png': good.subarray(0, 40) })).rejects.toThrow(/^400 “c.png”已损坏/);
  await expect(
    add(albumId, { 'd.png': '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>' }),
  ).rejects.toThrow(/^400/);
  expect((await editor.call('Album/GetAllPhotos', { albumId })).totalCount).toBe(0);
});

test('the cover is the chosen photo while it stays, and else the first', async () => {
  const [home, other, picture] = [await newAlbum('甲'), await newAlbum('乙'), await png()];
  const [a, b, c] = await add(home, { 'a.png': picture, 'b.png': picture, 'c.png': picture });
  const state = async (id: string) => {
    const { coverPhotoId, photoCount } = await editor.call('Album/Get', { id });
    return [coverPhotoId, photoCount];
  };
  expect(await state(home)).toEqual([a.id, 3]);
  for (const { id } of [b, c]) await editor.call('Album/SetAsCover', { id });
  expect(await state(home)).toEqual([c.id, 3]);
  await editor.call('Album/MoveToNewAlbum', { photoIds: [c.id], albumId: other });
  expect([await state(home), await state(other)]).toEqual([
    [a.id, 2],
    [c.id, 1],
  ]);

  await expect(editor.call('Album/Delete', { id: other })).rejects.toThrow(/^409 “乙”里还有 1 张照片/);
  await editor.call('Album/DeletePhoto', { id: c.id });
  await expect(editor.download('Attachment/Download', { id: c.file })).rejects.toThrow(/^404/);
  await editor.call('Album/Delete', { id: other });
  expect((await editor.call('Album/GetAllAlbums', { name: '乙' })).totalCount).toBe(0);
});

test('staff only look, and partners and other tenants get nothing', async () => {
  const albumId = await newAlbum('内部');
  const [{ id, file }] = await add(albumId, { 'a.png': await png() });
  const partner = await site.hire('partner', ['伙伴', 'Admin'], { organizationUnitIds: [await site.addPartnerUnit()] });
  const [staff, stranger] = [await site.hire('staff', ['员工']), (await newFoundation()).admin];
  const input = { id, albumId, photoIds: [id], name: '改', allowPublicity: true };
  for (const who of [staff, partner, stranger]) {
    for (const action of ['DeletePhoto', 'MoveToNewAlbum', 'SetAsCover', 'RenamePhoto', 'SetPhotoPublicity'])
      await expect(who.call(`Album/${action}`, input), action).rejects.toThrow(/^40[34]/);
    await expect(who.upload('Album/UploadPhoto', { 'a.png': await png() }, { albumId })).rejects.toThrow(/^40[34]/);
    const reads = [
      who.send('Album/GetAllPhotos', { albumId }),
      who.send('Album/Download', { id }),
      who.send('Attachment/Download', { id: file }),
    ];
    expect((await Promise.all(reads)).map(({ ok }) => ok)).toEqual(Array(3).fill(who === staff));
  }
});

test('a HEIC photo may be attached, but is no picture and never reaches the website', async () => {
  const albumId = await newAlbum('手机');
  for (const name of ['IMG_1.HEIC', 'renamed.jpg'])
    await expect(add(albumId, { [name]: HEIC })).rejects.toThrow(/^400 .*是 HEIC 照片，请先转成 JPG/);
  await expect(site.upload('renamed.jpg', HEIC)).rejects.toThrow(/^400 .*是 HEIC 照片/);

  const link = (id: string) => `<a href="${fileUrl(id)}">照片</a>`;
  const id = await site.upload('IMG_1.HEIC', HEIC);
  const [draft, live] = [await site.write({ content: link(id) }), await site.publish()];
  const refusal = /^400 “IMG_1.HEIC”是 HEIC 照片，可能带有拍摄位置/;
  await expect(editor.call('CmsContent/Publish', draft)).rejects.toThrow(refusal);
  await expect(editor.call('CmsContent/Update', { ...live, content: link(id) })).rejects.toThrow(refusal);

  // As an earlier version let it be published.
  await inTenant(runtime, site.tenantId, ({ tx }) =>
    tx.execute(`update cms_contents set status = 'Published', publish_time = '2026-01-01' where id = '${draft.id}'`),
  );
  expect([(await site.get(`articles/${draft.id}`)).status, (await site.get(`files/${id}`)).status]).toEqual([200, 404]);
});
