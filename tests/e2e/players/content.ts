import { contentCommands, type ContentCommand } from '@/domain/cms/content';
import { Client } from '../../support/client';
import { button, confirm, DEMO_PASSWORD, expect, signIn } from '../fixtures';
import type { Player } from './player';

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

export const contentPlayer: Player = async ({ url, newPage }) => {
  const admin = await new Client(url).signIn('admin', DEMO_PASSWORD);
  await admin.call('User/Create', {
    userName: 'writer',
    surname: '测',
    name: '编辑',
    password: DEMO_PASSWORD,
    roleNames: ['网站编辑'],
  });
  const editor = await new Client(url).signIn('writer', DEMO_PASSWORD);
  const { id: categoryId } = await admin.call('CmsCategory/Create', { displayName: '测试', code: 'paths' });
  const page = await newPage();
  await page.goto('/');
  await signIn(page, 'writer');
  await expect(page.getByRole('banner')).toBeVisible();
  const actions = page.getByRole('group', { name: '操作' });
  let edits = 0;

  return async () => {
    const { id } = await editor.call('CmsContent/Create', { title: '走遍每一步', categoryId, content: '<p>正文</p>' });
    await page.goto(`/cms/content-detail/${id}`);
    return async ({ event, result }) => {
      await button(actions, contentCommands[event as ContentCommand]).click();
      if (event === 'Delete') await confirm(page, '彻底删除');
      if (event === 'Update') {
        await page.getByRole('textbox', { name: '标题' }).fill(`第 ${++edits} 步`);
        await button(page, '保存').click();
        await expect(page.getByRole('heading', { name: `第 ${edits} 步` })).toBeVisible();
      }
      const seen = SEEN[String(result)];
      if (seen) {
        await expect(actions.getByRole('button')).toHaveText(seen.buttons);
        await expect(page.locator('h1 + p')).toHaveText(seen.badges);
      } else {
        await expect(page).toHaveURL('/cms/trash');
        await expect(editor.call('CmsContent/Get', { id })).rejects.toThrow(/^404/);
      }
      expect((await page.request.get(`/api/public/1/articles/${id}`)).status()).toBe(seen?.isPublic ? 200 : 404);
    };
  };
};
