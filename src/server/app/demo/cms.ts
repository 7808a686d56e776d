import type { album } from '@/domain/cms/album';
import { fileUrl } from '@/domain/files/attachments';
import { addPhotos, albumType, photoType } from '@/server/cms/albums';
import { categoryType } from '@/server/cms/categories';
import { commentType } from '@/server/cms/comments';
import { contentType, moveContent } from '@/server/cms/contents';
import { anchorType, friendLinkType, swiperType } from '@/server/cms/site';
import { saveTemporary, type Upload } from '@/server/platform/files/uploads';
import { records, type Written } from '@/server/platform/writing/records';
import type { Stage } from './stage';

/** Drawn hills stand in for photographs. */
async function landscape(stage: Stage, name: string, hue: number): Promise<Upload> {
  const { default: sharp } = await import('sharp');
  const hill = (top: number, light: number, bend: number): string =>
    `<path d="M0 ${top}q240 ${-bend} 480 0t480 0V600H0z" fill="hsl(${hue},32%,${light}%)"/>`;
  const drawing = `<svg xmlns="http://www.w3.org/2000/svg" width="960" height="600">
    <rect width="960" height="600" fill="hsl(${hue + 40},55%,88%)"/>
    <circle cx="${160 + ((hue * 7) % 640)}" cy="170" r="64" fill="#f7d778"/>
    ${hill(330, 68, 150 + (hue % 70))}${hill(410, 52, -120 - (hue % 50))}${hill(510, 36, 90)}</svg>`;
  const bytes = await sharp(Buffer.from(drawing)).jpeg().toBuffer();
  return saveTemporary((work) => stage.as('editor', work), `${name}.jpg`, [bytes]);
}

/** Its first three photos have consent. */
export async function addAlbum(stage: Stage, values: Written<typeof album>, names: string[]): Promise<void> {
  const albumId = String((await stage.create('editor', albumType, values)).id);
  const uploads: Upload[] = [];
  for (const [index, name] of names.entries()) uploads.push(await landscape(stage, name, 20 + index * 55));
  await stage.as('editor', async (context) => {
    for (const { id } of (await addPhotos(context, albumId, uploads)).slice(0, 3))
      await records(context, photoType).update(id, { allowPublicity: true });
  });
}

const row = (tag: string, ...cells: string[]): string =>
  `<tr>${cells.map((cell) => `<${tag}>${cell}</${tag}>`).join('')}</tr>`;

async function playArticles(stage: Stage): Promise<void> {
  const section = async (displayName: string, code: string, displayOrder: number, more = {}): Promise<string> =>
    String((await stage.create('editor', categoryType, { displayName, code, displayOrder, ...more })).id);
  const news = await section('新闻动态', 'news', 10);
  const stories = await section('项目故事', 'stories', 10, { parentId: news });
  const reports = await section('信息公开', 'disclosure', 20);
  const about = await section('关于我们', 'about', 30, { kind: 'Content' });
  await section('往年活动', 'archive', 40, { isHidden: true });

  async function write(
    days: number,
    title: string,
    categoryId: string,
    content: string,
    hue?: number,
  ): Promise<string> {
    stage.daysAgo(days);
    const titleImage = hue === undefined ? null : (await landscape(stage, title, hue)).id;
    return String(
      (await stage.create('editor', contentType, { title, categoryId, content, titleImage, author: '孙悦' })).id,
    );
  }
  const move = (id: string, type: Parameters<typeof moveContent>[2]): Promise<unknown> =>
    stage.as('editor', (context) => moveContent(context, id, type));

  await move(
    await write(90, '我们是谁', about, '<p>示例公益基金会是虚构的，这里的人物、项目和数字都只用于演示。</p>'),
    'Publish',
  );
  const spending = `<table>${row('th', '项目', '受益人数', '支出（元）')}${row('td', '乡村助学', '120', '240,000.00')}${row('td', '图书角', '860', '64,500.00')}</table>`;
  await move(await write(40, '上半年收支情况', reports, `<p>以下数字已经财务复核。</p>${spending}`, 200), 'Publish');
  const picture = `<p style="text-align: center"><img src="${fileUrl((await landscape(stage, '山路', 95)).id)}" alt="通往学校的山路"></p>`;
  const story = await write(
    12,
    '第十个图书角建成了',
    stories,
    `<p>沿着山路走两个小时，就到了示例小学。这一次，我们带来了 <strong>600 本书</strong>和四个书架。</p>${picture}
    <h2>孩子们最爱借什么</h2><ol><li>自然图鉴</li><li>童话</li><li>历史故事</li></ol>
    <blockquote>放学以后，教室里比上课时还安静。——一位老师</blockquote>`,
    150,
  );
  await move(story, 'Publish');
  await move(story, 'StickyPost');
  await move(await write(8, '秋季志愿者招募（已结束）', news, '<p>名额已满，感谢关注。</p>'), 'MoveToTrash');
  const hostId = await write(2, '年度报告即将发布', news, '<p>今年的年度报告正在审计，预计下月发布。</p>');
  const host = { hostType: 'CmsContent', hostId } as const;
  const { id } = await stage.create('secretary', commentType, { ...host, content: '等审计报告出来再发。' });
  await stage.create('editor', commentType, { ...host, parentId: String(id), content: '好的，先存着草稿。' });
}

export async function playCms(stage: Stage): Promise<void> {
  stage.daysAgo(100);
  await playArticles(stage);
  stage.daysAgo(10);
  await addAlbum(stage, { name: '图书角探访', isPublic: true }, ['清晨出发', '进山', '学校后山', '傍晚', '返程']);
  await stage.create('editor', albumType, { name: '理事会会议' });

  const cmsAnchorId = String((await stage.create('editor', anchorType, { displayName: '首页顶部', name: 'home' })).id);
  const image = (await landscape(stage, '轮播', 175)).id;
  await stage.create('editor', swiperType, { displayName: '乡村图书角', cmsAnchorId, image, link: '/stories' });
  await stage.create('editor', friendLinkType, { name: '示例社工服务中心', link: 'https://example.org' });
}
