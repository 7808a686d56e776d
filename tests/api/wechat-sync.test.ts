import { expect, test } from 'vitest';
import { fileIdsIn } from '@/domain/rich-text/stored';
import { png } from '../support/pictures';
import { standIn } from '../support/stand-in';
import { newWebsite } from '../support/website';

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
