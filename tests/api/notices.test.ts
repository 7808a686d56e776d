import { afterAll, expect, test } from 'vitest';
import { inTenant } from '@/server/platform/identity/tenants';
import { recurringJob } from '@/server/platform/jobs/job';
import { enqueueRecurring } from '@/server/platform/jobs/queue';
import { notify } from '@/server/platform/notices/notify';
import type { Client } from '../support/client';
import { newFoundation } from '../support/foundation';
import { startMailbox } from '../support/mailbox';
import { freePort } from '../support/ports';
import { runtime, url } from '../support/server';

const foundation = await newFoundation();
const { admin, tenantId } = foundation;
const mailbox = await startMailbox();
await admin.call('Smtp/UpdateSettings', mailbox.settings);
afterAll(mailbox.close);

const SOON = { timeout: 30_000 };
const hire = (name: string) => foundation.hire(name, [], { emailAddress: `${name}@example.org` });

function remind({ id }: Client, title: string, afterwards = () => {}) {
  const message = { userIds: [id], values: { title, code: 'JY-1', date: '2026-05-01' }, link: '/welcome' };
  return inTenant(runtime, tenantId, (context) => notify(context, 'ItemOverdue', message).then(afterwards));
}

test('a notice reaches its reader alone, in the app and by e-mail, with their text as text', async () => {
  const reader = await hire('reader');
  await remind(reader, '<b>相机</b>{编号}');
  const [notice] = (await reader.call('Notice/GetAll')).items;
  expect(notice).toMatchObject({ title: '请归还：<b>相机</b>{编号}', isRead: false });
  await expect.poll(() => mailbox.to('reader@example.org'), SOON).toHaveLength(1);
  const [mail] = mailbox.to('reader@example.org');
  expect(mail).toMatchObject({ subject: notice.title, text: expect.stringContaining(`${url}/welcome`) });
  expect(mail!.html).not.toContain('<b>');

  await admin.call('Notice/MarkRead', { id: notice.id });
  expect([await admin.call('Notice/GetUnreadCount'), await reader.call('Notice/GetUnreadCount')]).toEqual([0, 1]);
  await reader.call('Notice/MarkRead');
  expect(await reader.call('Notice/GetUnreadCount')).toBe(0);
});

test('a change that rolls back sends nothing', async () => {
  const reader = await hire('rolled');
  await expect(remind(reader, '回滚', () => expect.unreachable('rolled back'))).rejects.toThrow('rolled back');
  await remind(reader, '提交');
  await expect
    .poll(() => mailbox.to('rolled@example.org').map(({ subject }) => subject), SOON)
    .toEqual(['请归还：提交']);
  expect((await reader.call('Notice/GetAll')).totalCount).toBe(1);
});

test('mail waits out an outage of the mail server', async () => {
  mailbox.isDown = true;
  await remind(await hire('patient'), '停机');
  const skipTheWait = async () =>
    (
      await runtime.database.runBatch(
        `update pgboss.job set start_after = now() where state = 'retry' and name = 'mail'`,
      )
    ).rowCount;
  await expect.poll(() => mailbox.refused, SOON).toBe(1);
  mailbox.isDown = false;
  await expect.poll(async () => (await skipTheWait(), mailbox.to('patient@example.org')), SOON).toHaveLength(1);
});

test("a foundation's template replaces the default until it is deleted", async () => {
  const reader = await foundation.hire('plain', []);
  const template = { notifyTemplateType: 'ItemOverdue', title: '{名称}该还了', content: '期限 ｛日期｝' };
  await expect(admin.call('NotifyTemplate/Create', { ...template, content: '{节点}' })).rejects.toThrow(
    /^400 .*没有\{节点\}/,
  );
  const { id } = await admin.call('NotifyTemplate/Create', template);
  await remind(reader, '相机');
  await admin.call('NotifyTemplate/Delete', { id });
  await remind(reader, '相机');
  expect((await reader.call('Notice/GetAll')).items).toMatchObject([
    { title: '请归还：相机' },
    { title: '相机该还了', content: '期限 2026-05-01' },
  ]);
});

test('the connection test names the cause, and the password is never returned or sent elsewhere', async () => {
  const own = (await newFoundation()).admin;
  await expect(own.call('Smtp/TestConnection')).rejects.toThrow(/^409 还没有设置邮件/);
  expect(JSON.stringify(await own.call('Smtp/UpdateSettings', mailbox.settings))).not.toContain('mail-secret');
  await own.call('Smtp/UpdateSettings', { ...mailbox.settings, password: '' });
  await expect(own.call('Smtp/TestConnection')).resolves.toBeNull();
  await own.call('Smtp/UpdateSettings', { password: 'wrong' });
  await expect(own.call('Smtp/TestConnection')).rejects.toThrow(/^409 .*账号或密码/);

  const port = await freePort();
  await expect(own.call('Smtp/UpdateSettings', { port })).rejects.toThrow(/^400 .*重新填写密码/);
  await own.call('Smtp/UpdateSettings', { port, password: 'again' });
  await expect(own.call('Smtp/TestConnection')).rejects.toThrow(/^409 .*连接不上/);
});

test('a recurring job is queued once for a tenant and period, however often it is offered', async () => {
  const job = recurringJob('yearly-test', 525_600, async () => {});
  await runtime.queue.createQueue(job.name);
  await Promise.all([enqueueRecurring(runtime, [job]), enqueueRecurring(runtime, [job])]);
  const queued = await runtime.queue.fetch<any>(job.name, { batchSize: 1000 });
  expect(queued.filter(({ data }) => data.tenantId === tenantId)).toHaveLength(1);
});
