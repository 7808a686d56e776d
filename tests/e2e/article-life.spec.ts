import { contentCommands, type ContentCommand } from '@/domain/cms/content';
import { contentMachine } from '@/machines/content/machine';
import { chartPaths, nameOf, transitionsIn } from '../model/statechart';
import { button, confirm, expect, test } from './fixtures';

// Written out, so that the screen is held to more than the machine that draws it.
const SEEN: Record<string, { badges: string; buttons: string[]; isPublic?: boolean }> = {
  Draft: { badges: '草稿', buttons: ['编辑', '发布', '移入回收站'] },
  'Published.Ordinary': { badges: '已发布', buttons: ['编辑', '取消发布', '置顶', '移入回收站'], isPublic: true },
  'Published.Sticky': {
    badges: '已发布已置顶',
    buttons: ['编辑', '取消发布', '取消置顶', '移入回收站'],
    isPublic: true,
  },
  Deleted: { badges: '在回收站', buttons: ['恢复', '彻底删除'] },
};

test('an editor takes an article through every transition of its machine', async ({ open, api, request }) => {
  const [page, editor] = [await open('editor'), await api('editor')];
  const [{ id: categoryId }] = (await editor.call('CmsCategory/GetAll', { displayName: '新闻动态' })).items;
  const actions = page.getByRole('group', { name: '操作' });
  const taken = new Set<unknown>();

  for (const path of chartPaths(contentMachine, false)) {
    const { id } = await editor.call('CmsContent/Create', { title: '走遍每一步', categoryId, content: '<p>正文</p>' });
    await page.goto(`/cms/content-detail/${id}`);
    for (const [index, { action, move, result }] of path.entries()) {
      await test.step(`${String(move)} → ${String(result)}`, async () => {
        await button(actions, contentCommands[action as ContentCommand]).click();
        if (action === 'Delete') await confirm(page, '彻底删除');
        if (action === 'Update') {
          await page.getByRole('textbox', { name: '标题' }).fill(`第 ${index} 步`);
          await button(page, '保存').click();
          await expect(page.getByRole('heading', { name: `第 ${index} 步` })).toBeVisible();
        }
        const seen = SEEN[String(result)];
        if (seen) {
          await expect(actions.getByRole('button')).toHaveText(seen.buttons);
          await expect(page.locator('h1 + p')).toHaveText(seen.badges);
        } else {
          await expect(page).toHaveURL('/cms/trash');
          await expect(editor.call('CmsContent/Get', { id })).rejects.toThrow(/^404/);
        }
        expect((await request.get(`/api/public/1/articles/${id}`)).status()).toBe(seen?.isPublic ? 200 : 404);
        taken.add(move);
      });
    }
  }
  expect(taken).toEqual(new Set(transitionsIn(contentMachine).map(nameOf)));
});
