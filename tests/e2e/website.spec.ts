import type { Locator, Page } from '@playwright/test';
import { HOSTILE } from '../support/hostile';
import { phonePhoto, png } from '../support/pictures';
import { fixture } from '../support/samples';
import { standIn } from '../support/stand-in';
import { articlePage } from '../support/wechat-pages';
import { button, confirm, expect, expectFinished, heading, PHONE, test } from './fixtures';

const bodyOf = (page: Page) => page.getByRole('textbox', { name: '正文' });
const idIn = (page: Page) => page.url().split('/').at(-1)!;
const loadedPictures = (scope: Locator) => () =>
  scope.locator('img').evaluateAll((images: HTMLImageElement[]) => images.filter((image) => image.naturalWidth).length);

async function paste(target: Locator, data: Record<string, string>, picture?: Buffer) {
  await target.evaluate(
    (element, [texts, bytes]) => {
      const clipboardData = new DataTransfer();
      for (const [type, text] of Object.entries(texts)) clipboardData.setData(type, text);
      if (bytes) clipboardData.items.add(new File([new Uint8Array(bytes)], 'image.png', { type: 'image/png' }));
      element.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
    },
    [data, picture && [...picture]] as const,
  );
}

async function startArticle(page: Page, title: string) {
  await page.getByRole('textbox', { name: '标题' }).fill(title);
  await page.getByRole('combobox', { name: '栏目' }).fill('xwdt');
  await page.getByRole('option', { name: '新闻动态' }).click();
  await bodyOf(page).click();
}

/** A double click whose second half comes before the page has drawn the first. */
const clickTwice = (page: Page, name: string) =>
  button(page, name).evaluate((element: HTMLElement) => {
    element.click();
    element.click();
  });

async function save(page: Page) {
  await button(page, '保存').click();
  await expect(heading(page)).toHaveText('文章预览');
}

test('an editor writes an article, publishes it to the website and takes it down', async ({ open, api, request }) => {
  const [page, editor] = [await open('editor', '/cms/content-create'), await api('editor')];
  const body = bodyOf(page);
  await startArticle(page, '冬季走访');

  const ime = await page.context().newCDPSession(page);
  for (const text of ['s', 'shan', "shan'lu"])
    await ime.send('Input.imeSetComposition', { text, selectionStart: text.length, selectionEnd: text.length });
  await ime.send('Input.insertText', { text: '善录' });
  await expect(body).toHaveText('善录');
  await page.keyboard.press('Enter');
  await paste(body, {}, await png());
  await expect.poll(loadedPictures(body)).toBe(1);
  await page.keyboard.press('Enter');

  // Word names a picture by a path on the disk, and has its bytes in the RTF beside the HTML.
  const word = String(fixture('word.html')).replace('<table', '<p><img src="file:///C:/clip_image001.png"></p><table');
  await paste(body, { 'text/html': word, 'text/rtf': `{\\rtf1{\\pict\\pngblip\n${(await png()).toString('hex')}}}` });
  await expect.poll(loadedPictures(body)).toBe(2);

  await page.keyboard.press('Control+End');
  await button(page, '插入表格').click();
  await page.getByLabel('列数').fill('21');
  await button(page, '插入').click();
  await expect(page.getByText('列数应是 1 到 20 的整数')).toBeVisible();
  await page.getByLabel('列数').fill('2');
  await confirm(page, '插入');
  const table = body.locator('table').nth(1);
  await table.locator('th').first().click();
  await page.keyboard.type('学校');
  await button(page, '下方加行').click();
  await expect(table.locator('tr')).toHaveCount(6);
  await expectFinished(page);
  await clickTwice(page, '保存');
  await expect(heading(page)).toHaveText('文章预览');

  const id = idIn(page);
  const { title } = await editor.call('CmsContent/Get', { id });
  expect((await editor.call('CmsContent/GetAll', { keyword: title })).totalCount).toBe(1);
  const fromWebsite = () => request.get(`/api/public/Default/articles/${id}`);
  expect((await fromWebsite()).status()).toBe(404);
  await clickTwice(page, '发布');
  await expect(page.getByText('网站上可以看到这篇文章')).toBeVisible();
  expect(await page.getByText('不能发布').count()).toBe(0);
  await expectFinished(page);
  const { content } = (await (await fromWebsite()).json()).result;
  for (const part of [
    '<p>善录</p><p><img src="http',
    '<h2 style="text-align: center">走访记录</h2>',
    '<strong><span style="color: #800000; background-color: #ffff00; font-size: 16px">12</span></strong>',
    '<ol><li>核对名单<ul><li>学校盖章</li></ul></li><li>发放书包</li></ol>',
    '<td colspan="2" style="background-color: #d9e2f3"><p>物资</p></td>',
    '<tr><th><p>学校</p></th><th></th></tr>',
  ])
    expect(content).toContain(part);
  const pictures: string[] = content.match(/http[^"]+/g);
  const pictureStatuses = () => Promise.all(pictures.map(async (url) => (await request.get(url)).status()));
  expect(await pictureStatuses()).toEqual([200, 200]);

  const published = await editor.call('CmsContent/Get', { id });
  await button(page, '编辑').click();
  await body.getByText('善录').click();
  await save(page);
  expect(await editor.call('CmsContent/Get', { id })).toEqual(published);
  // And a change changes nothing else.
  await button(page, '编辑').click();
  await body.getByText('善录').click();
  await page.keyboard.press('End');
  await page.keyboard.type('!');
  await save(page);
  expect((await editor.call('CmsContent/Get', { id })).content).toBe(published.content.replace('善录', '善录!'));

  await button(page, '移入回收站').click();
  await expect(button(page, '恢复')).toBeVisible();
  expect([(await fromWebsite()).status(), ...(await pictureStatuses())]).toEqual([404, 404, 404]);
});

test('the tools format text, bring in pictures and files, and undo twenty steps', async ({ open, api }) => {
  const picture = (await png()) as BodyInit;
  const host = await standIn(() => new Response(picture));
  await (await api('admin')).call('ImageCapture/UpdateSettings', { hosts: host.host });
  const page = await open('editor', '/cms/content-create');
  const body = bodyOf(page);
  await startArticle(page, '排版');

  await page.keyboard.type('重点');
  await page.keyboard.press('Control+A');
  for (let step = 0; step < 21; step++) await page.keyboard.press('Control+B');
  for (let step = 0; step < 20; step++) await page.keyboard.press('Control+Z');
  await expect(button(page, '撤销')).toBeDisabled();
  await expect(body.locator('strong')).toHaveText('重点');

  await page.keyboard.press('Control+A');
  await button(page, '文字颜色').click();
  await page.getByRole('menuitem', { name: '红色' }).click();
  await page.getByLabel('字号').selectOption('24');
  await page.getByLabel('段落样式').selectOption('引用');
  await button(page, '居中').click();
  await button(page, '链接').click();
  await page.getByLabel('网址').fill('example.org');
  await confirm(page, '确定');
  await expect(body).toBeFocused();
  await page.keyboard.press('End');
  await page.keyboard.press('Enter');

  await paste(body, { 'text/html': `<section><img data-src="${host.url}/a"></section>` });
  await expect.poll(loadedPictures(body)).toBe(1);
  const chooser = page.waitForEvent('filechooser');
  await button(page, '插入附件').click();
  await (await chooser).setFiles({ name: '年报.pdf', mimeType: 'application/pdf', buffer: Buffer.from('%PDF-1.4') });
  await expect(body.getByText('年报.pdf')).toBeVisible();
  await body.locator('img[src]').click();
  await button(page, '半宽').click();
  await save(page);

  const { content } = await (await api('editor')).call('CmsContent/Get', { id: idIn(page) });
  expect(content.replaceAll(/\/api[^"]+/g, 'FILE')).toBe(
    '<blockquote style="text-align: center"><a href="https://example.org"><strong>' +
      '<span style="color: #c00000; font-size: 24px">重点</span></strong></a></blockquote>' +
      '<p><img src="FILE" alt="" style="width: 50%"><a href="FILE">年报.pdf</a></p>',
  );
});

test('script in a field, a link or an uploaded file never runs', async ({ open, api, request }) => {
  // Without the page's security policy, which would hide a fault in everything before it.
  const [page, editor] = [await open('editor', '/cms/content-create', { bypassCSP: true }), await api('editor')];
  const ran: string[] = [];
  await page.context().exposeFunction('report', (where: string) => ran.push(where));
  await page.context().addInitScript('Object.defineProperty(window, "ran", { set: () => report(location.href) })');
  await page.reload();
  const [markup, text] = [HOSTILE.join(''), '<img src=x onerror=ran=1>'];

  await startArticle(page, text);
  await paste(bodyOf(page), { 'text/html': markup });
  await expect(bodyOf(page)).toContainText('链接一');
  await button(page, '链接').click();
  await page.getByLabel('网址').fill('javascript:ran=1');
  await button(page, '确定').click();
  await expect(page.getByText('网址应以 /、http://')).toBeVisible();
  await button(page.getByRole('dialog'), '取消').click();
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" onload="ran=1"/>';
  await page
    .getByLabel('上传题图')
    .setInputFiles({ name: 'a.svg', mimeType: 'image/svg+xml', buffer: Buffer.from(svg) });
  await expect(page.getByText('文件类型不允许：“a.svg”')).toBeVisible();
  await save(page);

  // The same past the editor, as a script would send it.
  for (const name of ['a.svg', 'a.html', 'a.png'])
    await expect(editor.upload('Attachment/UploadToTemp', { [name]: svg })).rejects.toThrow(/^400 文件类型不允许/);
  const disguised = { 'a.txt': HOSTILE[0]!, 'a.doc': svg, 'a.gif': `GIF89a${HOSTILE[0]}` };
  const files: string[] = (await editor.upload('Attachment/UploadToTemp', disguised)).items.map(({ id }: any) => id);
  const links = files.map((id) => `<a href="/api/services/app/Attachment/Download?id=${id}">文件</a>`).join('');
  const id = idIn(page);
  await editor.call('CmsContent/Update', { id, version: 1, content: markup + links, author: text, summary: text });
  await editor.call('CmsContent/Publish', { id });
  await editor.call('Comment/Create', { hostType: 'CmsContent', hostId: id, content: text });
  await editor.call('CmsCategory/Create', { displayName: text, code: 'hostile' });
  await editor.call('Album/Create', { name: text });
  await editor.call('CmsFriendLink/Create', { name: text, link: 'https://example.org' });
  await expect(editor.call('CmsFriendLink/Create', { name: '坏', link: 'javascript:ran=1' })).rejects.toThrow(/^400/);
  await expect(editor.call('Swiper/Create', { link: 'javascript:ran=1' })).rejects.toThrow(/^400 链接应以/);

  async function touchEverything(article: Locator) {
    for (const words of ['链接一', '链接二', '链接三', '段落']) await article.getByText(words).click();
    await article.getByText('网站').hover();
    await expect(article.locator('a:not([href^="http"], [href^="/api/"])')).toHaveCount(0);
  }
  await page.reload();
  await touchEverything(page.getByRole('article'));
  for (const list of ['content-list', 'categories', 'album-list', 'friendLink', 'comments']) {
    await page.goto(`/cms/${list}`);
    await expect(page.getByText(text).filter({ visible: true }).first()).toBeVisible();
  }
  for (const fileId of files) {
    const own = `/api/services/app/Attachment/Download?id=${fileId}&inline=true`;
    for (const address of [own, `/api/public/1/files/${fileId}`])
      await page.goto(address).catch((error) => expect(error.message).toContain('Download is starting'));
  }

  // A website that puts the article into its page as it comes.
  const { content } = (await (await request.get(`/api/public/1/articles/${id}`)).json()).result;
  const headers = { 'content-type': 'text/html; charset=utf-8' };
  const website = await standIn(({ url }) => new Response(url.search ? HOSTILE[1] : content, { headers }));
  await page.goto(website.url);
  await touchEverything(page.locator('body'));
  expect(ran).toEqual([]);
  await page.goto(`${website.url}/?unfiltered`);
  await expect.poll(() => ran, 'the same markup, unfiltered, is noticed').toHaveLength(1);
});

test('an editor fills an album from a phone, and arranges it', async ({ open }) => {
  const page = await open('editor', '/cms/album-list', PHONE);
  await button(page, '新建相册').click();
  await page.getByRole('textbox', { name: '名称' }).fill('运动会');
  await button(page, '保存').click();
  const files = { '跑步.jpg': await phonePhoto(), '坏的.png': Buffer.from('不是图片'), '跳远.png': await png() };
  await page
    .getByLabel('上传照片')
    .setInputFiles(Object.entries(files).map(([name, buffer]) => ({ name, buffer, mimeType: 'image/png' })));
  await expect(page.getByRole('alert').filter({ hasText: '“坏的.png”已损坏' })).toBeVisible();
  const gallery = page.getByRole('list', { name: '照片' });
  await expect.poll(loadedPictures(gallery)).toBe(2);

  await button(page, '查看 跑步').click();
  await expect(page.getByRole('dialog', { name: '跑步' })).toBeVisible();
  await button(page, '下一张').click();
  await button(page, '设为封面').click();
  await button(page, '重命名').click();
  await page.getByRole('textbox', { name: '名称' }).fill('沙坑');
  await button(page, '保存').click();
  await expect(page.getByRole('dialog', { name: '沙坑' })).toBeVisible();
  const download = page.waitForEvent('download');
  await page.getByRole('link', { name: '下载' }).click();
  expect((await download).suggestedFilename()).toBe('沙坑.png');
  await button(page, '关闭窗口').click();
  await expect(gallery.getByRole('listitem').filter({ hasText: '封面' })).toContainText('沙坑');

  await gallery.locator('label').filter({ hasText: '选择 跑步' }).click();
  await button(page, '移动').click();
  await page.getByRole('combobox', { name: '移到相册' }).click();
  await page.getByRole('option', { name: '理事会会议' }).click();
  await confirm(page, '移动');
  await expect(gallery.getByRole('listitem')).toHaveCount(1);
});

test('when a sync finds nothing, an editor imports the article by its link', async ({ open, api }) => {
  const picture = (await png()) as BodyInit;
  const wechat = await standIn(({ url }) => {
    if (url.pathname.startsWith('/cgi-bin')) return Response.json({ access_token: 'T', total_count: 0 });
    return new Response(url.pathname === '/picture' ? picture : articlePage(1, `${url.origin}/picture`));
  });
  const admin = await api('admin');
  await admin.call('WechatOfficialAccount/UpdateSettings', { appId: 'wx', appSecret: 's', apiBase: wechat.url });
  await admin.call('ImageCapture/UpdateSettings', { hosts: wechat.host, articleHost: wechat.host });
  const page = await open('editor', '/cms/content-list');
  const dialog = page.getByRole('dialog');
  await button(page, '同步公众号').click();
  await button(dialog, '开始同步').click();
  await expect(dialog.getByText('没有找到新的文章')).toBeVisible();
  await button(dialog, '按链接导入').click();
  await dialog.getByLabel('文章链接').fill(`${wechat.url}/s/short`);
  await button(dialog, '导入').click();
  await expect(page.getByRole('heading', { name: '山里的"图书角"' })).toBeVisible();
  await expect(page.getByText('第一段')).toBeVisible();
});
