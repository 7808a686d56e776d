import { expect, test } from 'vitest';
import { fileUrl } from '@/domain/files/attachments';
import { fileIdsIn } from '@/domain/rich-text/stored';
import { createUnit } from '@/server/platform/identity/new-tenant';
import { inTenant } from '@/server/platform/tenancy/tenants';
import { DONATION, file, gift, PLATFORM } from '../support/foundation';
import { png } from '../support/pictures';
import { runtime } from '../support/server';
import { standIn } from '../support/stand-in';
import { img, newWebsite } from '../support/website';

const site = await newWebsite();
const { editor, admin, write, publish, upload } = site;
const staff = await site.hire('staff', ['员工']);
const send = (action: string, { id }: { id: string }, who = editor) => who.call(`CmsContent/${action}`, { id });
const titles = async (query: object, who = editor) =>
  (await who.call('CmsContent/GetAll', { sorting: 'id', ...query })).items.map(({ title }: any) => title);

test('only the machine moves an article, and it says why it will not', async () => {
  const draft = await write({ status: 'Published', isSticky: true, praiseCount: 9, content: '<p> </p>' });
  expect(draft).toMatchObject({ status: 'Draft', isSticky: false, praiseCount: 0, content: null, publishTime: null });
  await expect(send('Publish', draft)).rejects.toThrow(/^400 .*正文不能为空/);
  await expect(send('StickyPost', draft)).rejects.toThrow(/^409 .*“草稿”，不能置顶/);
  await expect(send('Delete', draft)).rejects.toThrow(/^409 .*请先移入回收站/);
  expect((await editor.call('CmsContent/BulkDelete', { ids: [draft.id] })).items[0].error).toContain('回收站');
  await expect(send('Publish', draft, staff)).rejects.toThrow(/^403/);

  const sticky = await send('StickyPost', await publish());
  await expect(editor.call('CmsContent/Update', { ...sticky, content: '' })).rejects.toThrow(/^400 .*正文不能为空/);
  const trashed = await send('MoveToTrash', sticky);
  await expect(editor.call('CmsContent/Update', { ...trashed, title: '改' })).rejects.toThrow(/^409 .*不能编辑/);
  expect(await send('RestoreFromTrash', trashed)).toMatchObject({ status: 'Draft', isSticky: false });
  expect((await send('Publish', trashed)).publishTime).toBe(sticky.publishTime);
});

test('a writer who may not publish cannot change the website', async () => {
  const grantedPermissions = ['', '.Create', '.Edit', '.Delete'].map((action) => `Pages.CmsContent${action}`);
  await admin.call('Role/Create', { name: '撰稿', displayName: '撰稿', grantedPermissions });
  const writer = await site.hire('writer', ['撰稿']);
  const [draft, live] = [await write(), await publish()];
  await expect(writer.call('CmsContent/Update', { ...live, title: '改' })).rejects.toThrow(/^403 .*发布权限/);
  await expect(send('MoveToTrash', live, writer)).rejects.toThrow(/^403/);
  const titleImage = await upload('a.png', undefined, writer);
  await expect(writer.call('CmsContent/Update', { ...draft, titleImage })).rejects.toThrow(/^403 .*题图/);

  const categoryId = await site.addCategory('moved');
  const { items } = await writer.call('CmsContent/BatchChangeCategory', {
    contentIds: [draft.id, live.id],
    categoryId,
  });
  expect(items.map(({ error }: any) => error)).toEqual([null, expect.stringContaining('发布权限')]);
  expect(await titles({ categoryId })).toHaveLength(1);
  await expect(send('Delete', await send('MoveToTrash', draft, writer), writer)).rejects.toThrow(/^403/);
});

test('lists filter by branch, year, kind and organisation, and keep the trash apart', async () => {
  const parentId = await site.addCategory('parent');
  const categoryId = await site.addCategory('child', { parentId, kind: 'Content' });
  const old = await write({ title: '旧', categoryId: parentId, publishTime: '2024-12-31 23:59' });
  await write({ title: '新', categoryId, publishTime: '2025-01-01 00:00' });
  await send('MoveToTrash', await write({ title: '删', categoryId }));
  const branch = { categoryCode: 'parent' };
  expect(await titles(branch)).toEqual(['旧', '新']);
  expect(await titles({ ...branch, status: 'Deleted' })).toEqual(['删']);
  expect(await titles({ ...branch, publishYear: 2025 })).toEqual(['新']);
  expect(await titles({ ...branch, noContainsId: old.id })).toEqual(['新']);
  expect(await titles({ ...branch, isShowContentCategory: false })).toEqual(['旧']);

  const unitId = await inTenant(runtime, site.tenantId, (context) => createUnit(context, '办事处', 'Foundation'));
  const elsewhere = (await site.hire('branch', ['网站编辑'], { organizationUnitIds: [unitId] })).with(PLATFORM);
  expect(await titles(branch, elsewhere)).toEqual(['旧', '新']);
  expect(await titles({ ...branch, enableDataPermissionLimit: true }, elsewhere)).toEqual([]);
});

test('categories keep an order and form no loop', async () => {
  const parentId = await site.addCategory('tree');
  const [first, , last] = [
    await site.addCategory('a', { parentId }),
    await site.addCategory('b', { parentId }),
    await site.addCategory('c', { parentId }),
  ];
  await editor.call('CmsCategory/Move', { id: last, direction: 'Up' });
  await editor.call('CmsCategory/Move', { id: first, direction: 'Up' });
  expect((await editor.call('CmsCategory/GetAll', { parentCode: 'tree' })).items.map(({ code }: any) => code)).toEqual([
    'a',
    'c',
    'b',
  ]);
  expect(await editor.call('CmsCategory/GetMaxDisplayOrder', { parentId })).toBe(30);
  await expect(editor.call('CmsCategory/Update', { id: parentId, version: 1, parentId: last })).rejects.toThrow(
    /^400 上级不能/,
  );
  await expect(editor.call('CmsCategory/Delete', { id: parentId })).rejects.toThrow(/^409 “栏目tree”不能删除/);
  await expect(site.addCategory('a')).rejects.toThrow(/^409 编码“a”已用于/);
});

test('rich text is cleaned on the way in, is plain in the history, and is unchanged by a second save', async () => {
  const article = await write({ content: '<div onclick="x()">一 &amp; <b>二</b><script>x()</script></div>' });
  expect(article.content).toBe('<p>一 &amp; <strong>二</strong></p>');
  expect(await editor.call('CmsContent/Update', article)).toEqual(article);
  const [created] = (await editor.call('CmsContent/GetHistory', { id: article.id })).items;
  expect(created.changes).toContainEqual({ field: 'content', label: '正文', from: '', to: '一 & 二' });
  await expect(write({ content: `<table><tr>${'<td>格'.repeat(21)}</table>` })).rejects.toThrow(
    /^400 正文里的表格最多/,
  );
});

test('pictures and files in a field follow its record, and cannot be borrowed from one that is closed', async () => {
  const id = await upload();
  const download = (fileId: string, who = staff) => who.download('Attachment/Download', { id: fileId });
  await expect(download(id)).rejects.toThrow(/^404/);
  const article = await write({ content: img(id), titleImage: id });
  expect(await download(article.titleImage)).toEqual(await download(id));
  await expect(download(id, await site.hire('nobody', []))).rejects.toThrow(/^403/);

  const copy = await write({ content: article.content });
  await editor.call('CmsContent/Update', { ...article, content: '<p>没有图了</p>' });
  await expect(download(id)).rejects.toThrow(/^404/);
  expect(await download(fileIdsIn(copy.content)[0]!)).toEqual(await download(article.titleImage));

  const [secret, others] = [await upload('a.png', undefined, admin), await upload('a.png', undefined, staff)];
  await file(admin, DONATION, gift({ attachmentIds: [secret] }));
  await expect(write({ content: `<a href="${fileUrl(secret)}">回单</a>` })).rejects.toThrow(/^400 .*无权使用/);
  await expect(write({ titleImage: others })).rejects.toThrow(/^400 .*无权使用/);
  await expect(write({ titleImage: await upload('a.txt', '文字') })).rejects.toThrow(/^400 题图只能是/);
});

test('a picture is captured only from a listed host, after every redirect too', async () => {
  const picture = (await png()) as BodyInit;
  const unlisted = await standIn(() => new Response(picture));
  const listed = await standIn(({ url }) => {
    const target = { '/moved': '/a', '/away': `${unlisted.url}/a`, '/loop': '/loop' }[url.pathname];
    if (target) return new Response(null, { status: 302, headers: { location: target } });
    return new Response({ '/a': picture, '/huge': Buffer.alloc(21 * 2 ** 20) as BodyInit }[url.pathname] ?? '<svg/>');
  });
  const capture = (url: string) => editor.call('Editor/CaptureImage', { url });
  await expect(capture(`${listed.url}/a`)).rejects.toThrow(/^409 .*不在允许的网站中/);
  expect(listed.heard).toEqual([]);

  await expect(editor.call('ImageCapture/UpdateSettings', { hosts: listed.host })).rejects.toThrow(/^403/);
  await admin.call('ImageCapture/UpdateSettings', { hosts: listed.host });
  expect(await capture(`${listed.url}/moved`)).toMatchObject({ contentType: 'image/png' });
  await expect(capture(`${listed.url}/away`)).rejects.toThrow(/^409 .*不在允许的网站中/);
  await expect(capture(`${listed.url}/loop`)).rejects.toThrow(/^409 .*跳转的次数太多/);
  await expect(capture(`${listed.url}/svg`)).rejects.toThrow(/^409 .*不是 JPG/);
  await expect(capture(`${listed.url}/huge`)).rejects.toThrow(/^413/);
  await expect(capture('不是网址')).rejects.toThrow(/^400/);
  expect(unlisted.heard).toEqual([]);
});

test('colleagues comment and reply, change their own, and an editor moderates', async () => {
  const article = await write();
  const host = { hostType: 'CmsContent', hostId: article.id };
  const root = await staff.call('Comment/Create', { ...host, content: '有错字' });
  const reply = await editor.call('Comment/Reply', { parentId: root.id, content: '已改' });
  expect(reply).toMatchObject({ ...host, parentId: root.id, hostTitle: '文章' });
  await expect(staff.call('Comment/Update', { ...reply, content: '篡改' })).rejects.toThrow(/^403/);
  await expect(staff.call('Comment/Delete', { id: root.id })).rejects.toThrow(/^403/);
  await expect(staff.call('Comment/Create', { ...host, hostId: root.id, content: '无主' })).rejects.toThrow(/^404/);
  await editor.call('Comment/Delete', { id: root.id });
  expect((await staff.call('Comment/GetAll', host)).totalCount).toBe(0);

  await staff.call('Comment/Create', { ...host, content: '随文章删除' });
  await send('Delete', await send('MoveToTrash', article));
  expect((await staff.call('Comment/GetAll', host)).totalCount).toBe(0);
});
