import { chinaTime } from '@/domain/values/dates';
import { passAll } from '../support/projects';
import { standIn } from '../support/stand-in';
import { button, decide, expect, expectFinished, heading, PHONE, test } from './fixtures';

const inHours = (hours: number) => chinaTime(new Date(Date.now() + hours * 3_600_000)).slice(0, 16);

test('an officer runs an activity, and a partner signs up, checks in and earns points on a phone', async ({
  open,
  api,
}) => {
  const page = await open('officer', '/activities/activity/create');
  const entries = { 标题: '清理河道', 开始时间: inHours(-1), 结束时间: inHours(2), 积分: '30' };
  for (const [name, text] of Object.entries(entries)) await page.getByRole('textbox', { name }).fill(text);
  await page.getByText('伙伴机构的成员也可以报名').click();
  await button(page, '在地图上查找').click();
  await expect(page.getByRole('alert').filter({ hasText: '请先输入地点' })).toBeVisible();

  const map = await standIn(() => Response.json({ status: 0, result: [{ name: '示例公园', address: '示例路 2 号' }] }));
  await (await api('admin')).call('BaiduMap/UpdateSettings', { key: 'k', apiBase: map.url });
  await page.getByRole('textbox', { name: '地点' }).fill('公园');
  await button(page, /^示例公园/).click();
  await expect(page.getByRole('textbox', { name: '地点' })).toHaveValue('示例路 2 号 示例公园');
  await button(page, '保存草稿').click();
  await expect(heading(page)).toHaveText('清理河道');
  const [id, officer] = [page.url().split('/').at(-1)!, await api('officer')];
  await officer.call('Activity/StartAudit', { id });
  await passAll({ reviewers: [await api('secretary')] }, 'Activity', id);

  const phone = await open('partner', '/activities/board', PHONE);
  const card = phone.getByRole('region', { name: '清理河道' });
  await button(card, '报名').click();
  await expect(card).toContainText('已报名');
  await expectFinished(phone);
  await phone.goto(`/activities/checkIn?code=${await officer.call('Activity/GetCheckInCode', { id })}`);
  await button(phone, '签到').click();
  await expect(phone.getByText('签到成功')).toBeVisible();

  await page.reload();
  await expect(page.getByRole('heading', { name: '名单（报名 1 人，签到 1 人）' })).toBeVisible();
  await expectFinished(page);
  await button(page, '签到码').click();
  await button(page, '下载小程序码').click();
  await expect(page.getByText('还没有设置微信小程序，请管理员先设置')).toBeVisible();
  await button(page, '关闭窗口').click();
  await decide(page, '结束活动');
  await phone.getByRole('link', { name: '查看我的活动' }).click();
  await expect(phone.getByText('+30')).toBeVisible();
});
