import sharp from 'sharp';
import { afterEach, expect, test } from 'vitest';
import { fileUrl } from '@/domain/files/attachments';
import { DONATION, file, gift } from '../support/foundation';
import { phonePhoto, png } from '../support/pictures';
import { clock, url } from '../support/server';
import { img, newWebsite } from '../support/website';

const site = await newWebsite();
const { editor, admin, get, read, publish, upload } = site;
const statuses = async (...paths: string[]) =>
  (await Promise.all(paths.map((path) => get(path)))).map(({ status }) => status);
const listed = async (query = '') =>
  (await read(`articles?maxResultCount=100&${query}`)).items.map(({ id }: any) => id);

afterEach(() => void (clock.time = null));

test('an article comes with its pictures and files, none of which says where it was taken', async () => {
  const [picture, report] = [await upload('a.jpg', await phonePhoto()), await upload('年报.pdf', '%PDF-1.4')];
  const { id } = await publish({
    content: `<p>开头${img(picture)}<a href="${fileUrl(report)}">年报</a></p>`,
    titleImage: await upload(),
  });
  const article = await read(`articles/${id}`);
  expect(Object.keys(article).join()).toBe(
    'id,title,summary,author,category,titleImage,publishTime,isSticky,praiseCount,content',
  );
  expect(article).toMatchObject({ summary: '开头年报', category: { code: 'news' } });

  const [image, attachment] = await Promise.all(
    article.content.match(/http[^"]+/g).map((address: string) => fetch(address)),
  );
  const { width, exif } = await sharp(await image.arrayBuffer()).metadata();
  expect([width, exif, image.headers.get('cross-origin-resource-policy')]).toEqual([1200, undefined, 'cross-origin']);
  expect([await attachment.text(), attachment.headers.get('content-disposition')]).toEqual([
    '%PDF-1.4',
    expect.stringMatching(/^attachment/),
  ]);
  expect((await fetch(article.titleImage.thumbnailUrl)).status).toBe(200);
});

const tomorrow = () => new Date(Date.now() + 86_400_000);
test.each<[string, (article: any, parentId: string) => Promise<unknown>]>([
  ['unpublished', (article) => editor.call('CmsContent/CancelPublish', article)],
  ['trashed', (article) => editor.call('CmsContent/MoveToTrash', article)],
  ['postponed', (article) => editor.call('CmsContent/Update', { ...article, publishTime: tomorrow().toISOString() })],
  ['hidden', ({ categoryId }) => editor.call('CmsCategory/HiddenIt', { id: categoryId })],
  ['below-hidden', (_article, parentId) => editor.call('CmsCategory/HiddenIt', { id: parentId })],
])('an article that is %s is gone by every way in', async (code, takeDown) => {
  const parentId = await site.addCategory(`${code}-parent`);
  const picture = await upload();
  const article = await publish({ categoryId: await site.addCategory(code, { parentId }), content: img(picture) });
  const ways = [`articles/${article.id}`, `files/${picture}`, `files/${picture}?size=small`];
  expect(await statuses(...ways)).toEqual([200, 200, 200]);
  expect(await listed(`categoryCode=${code}-parent`)).toEqual([article.id]);

  await takeDown(article, parentId);
  expect(await statuses(...ways)).toEqual([404, 404, 404]);
  expect(await listed()).not.toContain(article.id);
  await expect(site.praise(article.id)).rejects.toThrow(/^404/);
  expect((await editor.call('CmsContent/GetDetail', { id: article.id })).visibility).not.toBe('Live');
  expect((await read('categories')).items.some((item: any) => item.code === code)).toBe(!code.includes('hidden'));
});

test("private files and other tenants' articles are out of reach", async () => {
  const [temporary, receipt, dropped] = [await upload(), await upload('a.png', undefined, admin), await upload()];
  await file(admin, DONATION, gift({ attachmentIds: [receipt] }));
  const article = await publish({ content: img(dropped) });
  await editor.call('CmsContent/Update', { ...article, content: '<p>没有图了</p>' });
  expect(await statuses(...[temporary, receipt, dropped].map((id) => `files/${id}`))).toEqual([404, 404, 404]);
  expect((await (await newWebsite()).get(`articles/${article.id}`)).status).toBe(404);
  expect((await fetch(`${url}/api/public/nobody/articles`)).status).toBe(404);
});

test('sticky articles come first, and one for later appears at its time', async () => {
  const categoryId = await site.addCategory('order');
  const at = (publishTime: string) => publish({ categoryId, publishTime });
  const [old, recent, later] = [
    await at('2020-01-01 08:00'),
    await at('2021-01-01 08:00'),
    await at(tomorrow().toISOString()),
  ];
  expect(await listed('categoryCode=order')).toEqual([recent.id, old.id]);
  await editor.call('CmsContent/StickyPost', old);
  clock.time = tomorrow();
  expect(await listed('categoryCode=order')).toEqual([old.id, later.id, recent.id]);
  expect(await listed('publishYear=2021')).toEqual([recent.id]);
});

test('replies may be cached for a minute by any site, and refusals not at all', async () => {
  const { headers } = await get('articles');
  expect([headers.get('cache-control'), headers.get('access-control-allow-origin')]).toEqual([
    'public, max-age=60',
    '*',
  ]);
  const again = async () =>
    (await get('articles', { 'if-none-match': headers.get('etag'), 'cache-control': 'max-age=0' })).status;
  expect(await again()).toBe(304);
  await publish();
  expect(await again()).toBe(200);
  expect((await get(`articles/${site.categoryId}`)).headers.get('cache-control') ?? '').not.toContain('public');
});

test('praise counts, up to a limit for each visitor, and is no edit', async () => {
  const { id, version } = await publish();
  expect(await site.visitor.call('CmsContent/Praise', { id })).toEqual({ praiseCount: 1 });
  await Promise.all(Array.from({ length: 4 }, () => site.praise(id)));
  await expect(site.praise(id)).rejects.toThrow(/^429 点赞太频繁/);
  expect(await editor.call('CmsContent/Get', { id })).toMatchObject({ praiseCount: 5, version });
});

test('carousels and links come in their order, with their pictures', async () => {
  const { id: cmsAnchorId } = await editor.call('CmsAnchor/Create', { name: 'home', displayName: '首页' });
  for (const displayOrder of [2, 1])
    await editor.call('Swiper/Create', {
      displayName: `图${displayOrder}`,
      cmsAnchorId,
      displayOrder,
      image: await upload(),
    });
  const { items } = await read('swipers/home');
  expect(items.map(({ displayName }: any) => displayName)).toEqual(['图1', '图2']);
  expect(await site.visitor.call('Swiper/GetSwiperListByAnchor', { anchorName: 'home' })).toEqual({ items });
  expect((await editor.call('Swiper/GetAll', { anchorName: 'other' })).totalCount).toBe(0);

  await expect(editor.call('CmsFriendLink/Create', { name: '坏', link: 'javascript:x()' })).rejects.toThrow(
    /^400 网址应是/,
  );
  await editor.call('CmsFriendLink/Create', { name: '伙伴', link: 'https://example.org', logo: await upload() });
  for (const picture of [items[0].image, (await read('links')).items[0].logo])
    expect((await fetch(picture.url)).status).toBe(200);
});

test('a photo is public only with consent, in a public album', async () => {
  const album = await editor.call('Album/Create', { name: '探访' });
  const files = { '未授权.png': await png(), '已授权.png': await png() };
  const [closed, open] = (await editor.upload('Album/UploadPhoto', files, { albumId: album.id })).items;
  await editor.call('Album/SetPhotoPublicity', { photoIds: [open.id], allowPublicity: true });
  const ways = [`albums/${album.id}/photos`, `files/${open.file}`, `files/${closed.file}`];
  expect([await statuses(...ways), (await read('albums')).totalCount]).toEqual([[404, 404, 404], 0]);

  await editor.call('Album/Update', { ...album, isPublic: true });
  expect(await statuses(...ways)).toEqual([200, 200, 404]);
  expect((await read('albums')).items).toMatchObject([
    { photoCount: 1, cover: { url: expect.stringContaining(open.file) } },
  ]);
  expect((await read(ways[0]!)).items).toMatchObject([{ name: '已授权' }]);
});

test('a picture does not tell the name that its file was given, which may be that of who is in it', async () => {
  const picture = await upload('杨小禾.png');
  await publish({ titleImage: picture });
  const sent = await get(`files/${picture}`);
  const cached = await get(`files/${picture}`, { 'if-none-match': sent.headers.get('etag') });
  expect([sent.status, cached.status]).toEqual([200, 304]);
  for (const { headers } of [sent, cached]) expect(headers.get('content-disposition')).toContain(`${picture}.png`);
});
