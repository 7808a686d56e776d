import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import '@/domain/catalog/areas';
import { pathsOf } from '@/domain/pages/page';
import { volunteer } from '@/domain/people/volunteer';
import { button, expect, expectFinished, PHONE, test } from './fixtures';

/** axe takes a button that is scrolled half under the top bar for one that is too small. */
const expectFinishedFromTop = (page: Page) => page.evaluate(() => scrollTo(0, 0)).then(() => expectFinished(page));

test('a tester walks a machine and a flow, learns why an event is refused, and takes the steps', async ({
  open,
  api,
}) => {
  const admin = await api('admin');
  await admin.call('Role/Create', {
    name: 'tester',
    displayName: '测试',
    grantedPermissions: ['Pages.System', 'Pages.Statecharts'],
  });
  await admin.call('User/Create', {
    userName: 'tester',
    surname: '测',
    name: '试',
    password: 'shanlu-demo',
    roleNames: ['tester'],
  });
  await expect((await api('staff')).call('AuditFlow/GetOutlines')).rejects.toThrow(/^403/);
  expect(JSON.stringify(await (await api('tester')).call('AuditFlow/GetOutlines'))).not.toContain('subjects');

  const page = await open('tester', '/admin/statecharts');
  const expectAt = (state: string) => expect(page.getByRole('img', { name: `现在在“${state}”` })).toBeVisible();
  await expectAt('草稿');
  await button(page, /^P 提交审批（金额 ¥100/).click();
  await button(page, 'A 同意').click();
  await expectAt('审批中');
  await button(page, 'P 撤回').click();
  await expect(page.getByText('已经有人同意，不能再撤回')).toBeVisible();
  await expectFinishedFromTop(page);
  await button(page, '上一步').click();
  await button(page, 'P 撤回').click();
  await expectAt('草稿');

  const [download] = await Promise.all([page.waitForEvent('download'), button(page, '全部测试步骤').click()]);
  expect(readFileSync(await download.path(), 'utf8')).toMatch(/^# 审批：测试步骤.*## 路径 2.*预期：已作废/s);

  await button(page, '审批流程').click();
  await page.setViewportSize(PHONE.viewport);
  await page.emulateMedia({ colorScheme: 'dark' });
  const accepted = page.getByRole('group', { name: '可以发生' });
  await button(accepted, /^P 提交审批/)
    .first()
    .click();
  await button(accepted, /拒绝$/).click();
  await expectAt('已拒绝');
  await expectFinishedFromTop(page);
});

test('a dialog keeps what was typed when a colleague decides first, and says why it cannot go on', async ({
  open,
  api,
}) => {
  const admin = await api('admin');
  const { id } = await admin.call('Volunteer/Create', { name: '抢先', phoneNumber: '19900051234' });
  const page = await open('admin', pathsOf(volunteer).detail.replace(':id', id));
  await button(page, '不通过').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('textbox').fill('资料不全');
  await admin.call('Volunteer/Audit', { id, action: 'Pass' });
  await expect(dialog).toContainText(/这条记录的状态是“.+”，不能不通过/);
  await expect(dialog.getByRole('textbox')).toHaveValue('资料不全');
  await expect(button(dialog, '确认')).toBeDisabled();
});
