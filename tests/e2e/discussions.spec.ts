import type { Page } from '@playwright/test';
import { button, expect, expectFinished, heading, PHONE, test } from './fixtures';

const messagesOn = (page: Page) => page.getByRole('list', { name: '讨论中的留言' }).locator('> li');
const composerOn = (page: Page) => page.getByRole('group', { name: '写留言' });
const boxOn = (page: Page) => page.getByRole('textbox', { name: '留言内容' });

test('a question and its answer', async ({ open, api }) => {
  const officerApi = await api('officer');
  const waiting = (await officerApi.call('AuditInbox/GetAll', { hostType: 'ExternalMonthlyPlan' })).items;
  const [{ id: taskId, hostId, title }] = waiting;
  const status = () => officerApi.call('ExternalMonthlyPlan/GetStatus', { audit: hostId });
  const before = await status();

  // The reviewer, on a phone, first asks a colleague. That is internal, and says so.
  const reviewer = await open('officer', `/audit/myAudit?item=${taskId}`, PHONE);
  await button(reviewer, '写留言，或 @ 同事').click();
  await expect(boxOn(reviewer)).toHaveAccessibleDescription(/^内部留言/);
  await boxOn(reviewer).pressSequentially('@lj');
  await expect(reviewer.getByRole('option')).toHaveText([/^林静/]);
  await reviewer.keyboard.press('Enter');

  // A key that belongs to the input method sends nothing.
  const keyboard = await reviewer.context().newCDPSession(reviewer);
  await keyboard.send('Input.imeSetComposition', { text: 'pian', selectionStart: 4, selectionEnd: 4 });
  await reviewer.keyboard.press('Control+Enter');
  await keyboard.send('Input.insertText', { text: '偏高吗？' });
  await reviewer.keyboard.press('Control+Enter');
  await expect(messagesOn(reviewer)).toHaveText([/内部.*@林静 偏高吗？/]);

  await button(reviewer, '写留言，或 @ 同事').click();
  await boxOn(reviewer).fill('新的送餐点在哪里？');
  await composerOn(reviewer)
    .getByText(/^让.*也看到$/)
    .click();
  await expect(boxOn(reviewer)).toHaveAccessibleDescription(/能看到这条留言$/);
  await expectFinished(reviewer);
  await button(reviewer, '发给伙伴').click();
  await expect(reviewer.getByText('已发送，并通知了何青')).toBeVisible();
  await button(reviewer, '写留言，或 @ 同事').click();
  await boxOn(reviewer).fill('还没写完');

  // The submitter is told, sees only what was marked for it, and answers with a file.
  const partner = await open('partner', '/notices');
  await partner.getByRole('link', { name: /新的送餐点在哪里/ }).click();
  await expect(heading(partner)).toHaveText(title);
  await expect(messagesOn(partner)).toHaveText([/王磊.*新的送餐点在哪里？/]);
  await expect(messagesOn(partner)).toBeInViewport();
  await expect(button(partner, '讨论 1')).toBeVisible();
  const colleague = await open('secretary', '/project/externalMonthPlan/list');
  await expect(colleague.getByRole('row', { name: /2 ?条未读留言/ })).toContainText(title);
  await button(partner, '回复').click();
  await boxOn(partner).fill('在东街社区，位置见附件。');
  await button(partner, '附上文件').click();
  await partner
    .getByLabel('添加附件')
    .setInputFiles({ name: '位置.txt', mimeType: 'text/plain', buffer: Buffer.from('东街 1 号') });
  await expect(composerOn(partner).getByRole('link', { name: '位置.txt' })).toBeVisible();
  await button(partner, '发送').click();

  // The answer arrives by itself, beside what was being typed, and the approval is where it was.
  await expect(messagesOn(reviewer).last()).toContainText(/何青.*回复王磊.*在东街社区.*位置\.txt/);
  await expect(boxOn(reviewer)).toHaveValue('还没写完');
  await expect(button(reviewer, '同意')).toBeVisible();
  expect(await status()).toEqual(before);
  await expectFinished(partner);

  // The colleague who was asked finds it on the desk.
  await colleague.goto('/');
  await colleague.getByRole('link', { name: /@ 我或回复我的留言/ }).click();
  await colleague.getByRole('link', { name: /偏高吗/ }).click();
  await expect(messagesOn(colleague)).toHaveCount(3);
  await expect(button(colleague, '讨论 3')).toBeVisible();
  // An answer that the demo came with is marked in her queue.
  await colleague.goto('/audit/myAudit');
  await expect(colleague.getByRole('button', { name: /^印制年度报告 ?1 ?条未读留言/ })).toBeVisible();
});
