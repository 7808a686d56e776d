import { afterAll, afterEach, expect, test } from 'vitest';
import { inTenant } from '@/server/platform/tenancy/tenants';
import { jobRun, recurringJob } from '@/server/platform/jobs/job';
import { enqueueRecurring } from '@/server/platform/jobs/queue';
import { mailJob } from '@/server/platform/notices/mail';
import { notify } from '@/server/platform/notices/notify';
import type { Client } from '../support/client';
import { newFoundation } from '../support/foundation';
import { startMailbox } from '../support/mailbox';
import { clock, runtime, url } from '../support/server';

const foundation = await newFoundation();
const { admin, tenantId } = foundation;
const mailbox = await startMailbox();
await admin.call('Smtp/UpdateSettings', mailbox.settings);
afterAll(mailbox.close);
afterEach(() => void (clock.time = null));

const SOON = { timeout: 30_000 };
const hire = (name: string) => foundation.hire(name, [], { emailAddress: `${name}@example.org` });

const mailProblemOf = async (who: Client) => (await who.call('Notice/GetAll')).items[0].mailProblem;
const problemsOf = async (who: Client) => (await who.call('Smtp/GetSettings')).problems;
const alarmsOf = async (who: Client) =>
  (await who.call('Notice/GetAll')).items.filter(({ title }: any) => title === '有邮件没有发出');
const runMailJob = (inTenantId: number, to: string) =>
  mailJob.run(jobRun(runtime, inTenantId), { to, title: '标题', content: '内容', link: '/' });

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
  const patient = await hire('patient');
  await remind(patient, '停机');
  const skipTheWait = async () =>
    (
      await runtime.database.runBatch(
        `update pgboss.job set start_after = now() where state = 'retry' and name = 'mail'`,
      )
    ).rowCount;
  await expect.poll(() => mailProblemOf(patient), SOON).toMatch(/暂时不收邮件.*451 down.*自动重试/);
  expect([(await problemsOf(admin)).length, await alarmsOf(admin)]).toEqual([1, []]);
  mailbox.isDown = false;
  await expect.poll(async () => (await skipTheWait(), mailbox.to('patient@example.org')), SOON).toHaveLength(1);
  await expect.poll(() => mailProblemOf(patient), SOON).toBeNull();
  expect(await problemsOf(admin)).toEqual([]);
});

test('a lasting refusal is not tried again, shows on the notice and beside the settings, and is reported once', async () => {
  const [gone, partnerUnit] = [await hire('gone'), await foundation.addPartnerUnit()];
  const partnersAdmin = await foundation.hire('guest', ['Admin'], { organizationUnitIds: [partnerUnit] });
  await remind(gone, '退信');
  await expect.poll(() => mailProblemOf(gone), SOON).toMatch(/不接受收件地址 gone@example.org.*550 Mailbox not found$/);
  // A job that returns is not run again. Mail that reaches others in between does not make the problem new.
  for (const to of ['other@example.org', 'gone@example.org']) await runMailJob(tenantId, to);
  expect(await problemsOf(admin)).toMatchObject([{ message: expect.stringContaining('gone@example.org') }]);
  expect(await alarmsOf(admin)).toMatchObject([{ link: '/admin/services', content: expect.stringContaining('550') }]);
  expect(await alarmsOf(partnersAdmin)).toEqual([]);
  clock.time = new Date(Date.now() + 8 * 86_400_000);
  expect(await problemsOf(admin)).toEqual([]);
});

test('an outage is reported once it has lasted an hour, and a test that passes clears it', async () => {
  const own = await newFoundation();
  await own.admin.call('Smtp/UpdateSettings', mailbox.settings);
  mailbox.isDown = true;
  const alarms = [];
  for (const minutes of [0, 30, 61, 120]) {
    clock.time = new Date(Date.now() + minutes * 60_000);
    await expect(runMailJob(own.tenantId, 'late@example.org')).rejects.toThrow('did not take');
    alarms.push((await alarmsOf(own.admin)).length);
  }
  expect(alarms).toEqual([0, 0, 1, 1]);
  mailbox.isDown = false;
  await own.admin.call('Smtp/TestConnection');
  expect(await problemsOf(own.admin)).toEqual([]);
});

test("the connection test sends a real message, and names the field that the server's refusal is about", async () => {
  const own = await newFoundation();
  const tryWith = async (changes: object) => {
    await own.admin.call('Smtp/UpdateSettings', { ...mailbox.settings, ...changes });
    return own.admin.call('Smtp/TestConnection').catch(({ error }) => error.validationErrors);
  };
  const about = (field: string, words: RegExp) => [{ members: [field], message: expect.stringMatching(words) }];
  expect(await tryWith({ userName: null })).toEqual(about('userName', /要求先登录/));
  expect(await tryWith({ from: 'boss@example.org' })).toEqual(about('from', /boss@example.org.*与账号相同.*501/));
  expect(await tryWith({ security: 'StartTls' })).toEqual(about('security', /不支持所选的加密方式/));
  const checkup = async () =>
    (await own.admin.call('Upkeep/GetCheckup')).items.find(({ name }: any) => name === 'Mail');
  expect(await checkup()).toMatchObject({ level: 'Bad', text: expect.stringContaining('不支持所选的加密方式') });
  expect(await alarmsOf(own.admin)).toEqual([]);
  await own.changeUser(own.admin, { emailAddress: 'tester@example.org' });
  expect(await tryWith({})).toContain('tester@example.org');
  expect(await checkup()).toMatchObject({ level: 'Good' });
  expect(mailbox.to('tester@example.org')).toMatchObject([{ subject: '善录测试邮件' }]);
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
  await expect(own.call('Smtp/TestConnection')).resolves.toContain('office@example.org');
  await own.call('Smtp/UpdateSettings', { password: 'wrong' });
  await expect(own.call('Smtp/TestConnection')).rejects.toThrow(/^409 .*账号或密码/);

  const closed = await startMailbox();
  await closed.close();
  const { port } = closed.settings;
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
