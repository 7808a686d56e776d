import { expect, test } from 'vitest';
import { fileIdsIn } from '@/domain/rich-text/stored';
import { png } from '../support/pictures';
import { standIn } from '../support/stand-in';
import { newWebsite } from '../support/website';
import { articlePage } from '../support/wechat-pages';

const { admin, editor, categoryId } = await newWebsite();
const picture = (await png()) as BodyInit;
const state = { tokens: 0, errcode: 0, isImageHostDown: true };

const images = await standIn(({ url, headers }) => {
  if (headers.referer || url.pathname === '/gone') return new Response(null, { status: 404 });
  return url.pathname === '/late' && state.isImageHostDown
    ? new Response(null, { status: 503 })
    : new Response(picture);
});
const item = (title: string, content = '<section><p>正文</p></section>', more = {}) => ({
  title,
  author: '小编',
  content,
  ...more,
});
const lazy = (path: string) => `<p><img class="rich_pages" data-src="${images.url}${path}"></p>`;
const posts = [
  [
    item('头条', `${lazy('/a')}${lazy('/gone')}<script>x()</script>`, { thumb_url: `${images.url}/a`, digest: '摘要' }),
    item('已删除', '', { is_deleted: true }),
    item('三条'),
  ],
  [item('图片来迟', lazy('/late'))],
  ...Array.from({ length: 20 }, (_, no) => [item(`旧文${no}`)]),
].map((news_item, no) => ({ article_id: `A${no}`, update_time: 1_735_689_600, content: { news_item } }));

const wechat = await standIn(({ url, body }) => {
  const { secret, offset, count } = JSON.parse(String(body));
  if (url.pathname === '/cgi-bin/stable_token')
    return Response.json(
      secret === 'right' ? { access_token: `T${++state.tokens}`, expires_in: 7200 } : { errcode: 40_125 },
    );
  // The first token runs out between two pages.
  const isExpired = url.searchParams.get('access_token') === 'T1' && offset > 0;
  if (state.errcode || isExpired || count > 20)
    return Response.json({ errcode: state.errcode || 42_001, errmsg: 'no' });
  return Response.json({ total_count: posts.length, item: posts.slice(offset, offset + count) });
});

const sync = (input = {}) => editor.call('CmsContent/SyncWechatNews', input);
const setUp = (appSecret: string) =>
  admin.call('WechatOfficialAccount/UpdateSettings', { appId: 'wx1', appSecret, apiBase: wechat.url });

test('it says what is missing or wrong', async () => {
  await expect(sync()).rejects.toThrow(/^409 还没有设置微信公众号/);
  await setUp('wrong');
  await expect(admin.call('WechatOfficialAccount/TestConnection')).rejects.toThrow(/^409 微信不接受这个 AppSecret/);
  await setUp('right');
  state.errcode = 48_001;
  await expect(sync()).rejects.toThrow(/^409 .*没有读取已发表文章的接口权限/);
  Object.assign(state, { errcode: 0, tokens: 0 });
});

test('every page becomes drafts with their pictures, once', async () => {
  await admin.call('ImageCapture/UpdateSettings', { hosts: images.host });
  expect(await sync()).toMatchObject({ added: 22, missedImages: 1, failed: [{ title: '图片来迟' }], nextOffset: null });
  expect(state.tokens).toBe(2);

  const [lead] = (await editor.call('CmsContent/GetAll', { title: '头条', categoryCode: 'wechat' })).items;
  expect(lead).toMatchObject({
    status: 'Draft',
    author: '小编',
    summary: '摘要',
    publishTime: '2025-01-01T08:00:00+08:00',
  });
  expect(lead.content).toMatch(/^<p><img src="\/api[^>]+><\/p><p><a href="[^"]+\/gone">\[图片\]<\/a><\/p>$/);
  for (const id of [lead.titleImage, ...fileIdsIn(lead.content)])
    expect(await editor.download('Attachment/Download', { id })).toEqual(picture);

  await editor.call('CmsContent/MoveToTrash', lead);
  await editor.call('CmsContent/Delete', { id: lead.id });
  state.isImageHostDown = false;
  const together = await Promise.all([sync({ categoryId }), sync({ categoryId })]);
  expect(together[0].added + together[1].added).toBe(1);

  images.heard.length = 0;
  expect(await sync()).toMatchObject({ added: 0, existing: 23, failed: [] });
  expect(await sync({ offset: 0 })).toMatchObject({ added: 0, existing: 21, nextOffset: 20, totalCount: 22 });
  expect([(await editor.call('CmsContent/GetAll')).totalCount, images.heard]).toEqual([22, []]);
});

test("an article that the list leaves out is imported by its link, once, and from WeChat's host alone", async () => {
  const [own, elsewhere] = [await newWebsite(), await standIn(() => new Response(articlePage(9, '')))];
  const listed: object[] = [];
  const pages = await standIn(({ url: { pathname, searchParams } }) => {
    if (pathname.startsWith('/cgi-bin'))
      return Response.json({ access_token: 'T', total_count: listed.length, item: listed });
    const target = { '/s/away': elsewhere.url, '/s/guarded': '/mp/captcha' }[pathname];
    if (target) return new Response(null, { status: 302, headers: { location: target } });
    const other = {
      '/mp/captcha': '<h2>环境异常</h2>',
      '/s/gone': '该内容已被发布者删除',
      '/s/huge': ' '.repeat(11 * 2 ** 20),
    };
    return new Response(
      other[pathname as '/s/gone'] ?? articlePage(Number(searchParams.get('mid') ?? 1), `${images.url}/a`),
    );
  });
  await own.admin.call('ImageCapture/UpdateSettings', { hosts: images.host, articleHost: pages.host });
  const byLink = (link: string) =>
    own.editor.call('CmsContent/ImportWechatArticle', { url: new URL(link, pages.url).href });

  const { id, missedImages } = await byLink('/s/short');
  const draft = await own.editor.call('CmsContent/Get', { id });
  expect(draft).toMatchObject({
    status: 'Draft',
    title: '山里的"图书角" 1',
    author: '小编',
    summary: '摘要',
    publishTime: '2025-01-01T08:00:00+08:00',
    content: expect.stringMatching(/^<p>第一段<br>换行<\/p><p><img src="\/api[^>]+><\/p>$/),
  });
  expect([missedImages, await own.editor.download('Attachment/Download', { id: draft.titleImage })]).toEqual([
    0,
    picture,
  ]);
  const longLink = (mid: number) => `${pages.url}/s?__biz=MzA==&mid=${mid}&idx=1&scene=2`;
  expect(await byLink(longLink(1))).toMatchObject({ id: null, title: draft.title });

  await expect(byLink(elsewhere.url)).rejects.toThrow(/^400 只能导入/);
  await expect(byLink('/s/away')).rejects.toThrow(/^400 只能导入/);
  await expect(byLink('/s/guarded')).rejects.toThrow(/^409 微信要求先完成验证/);
  await expect(byLink('/s/gone')).rejects.toThrow(/^409 .*已被删除/);
  await expect(byLink('/s/huge')).rejects.toThrow(/^413/);
  expect(elsewhere.heard).toEqual([]);

  // Neither way repeats what the other brought.
  await own.admin.call('WechatOfficialAccount/UpdateSettings', { appId: 'wx', appSecret: 's', apiBase: pages.url });
  expect(await own.editor.call('CmsContent/SyncWechatNews')).toMatchObject({ added: 0, totalCount: 0 });
  for (const mid of [1, 2])
    listed.push({
      article_id: `B${mid}`,
      content: { news_item: [item(`同步${mid}`, '正文', { url: longLink(mid) })] },
    });
  expect(await own.editor.call('CmsContent/SyncWechatNews')).toMatchObject({ added: 1, existing: 1 });
  expect(await byLink(longLink(2))).toMatchObject({ id: null });
});
