import { afterAll, expect, test } from 'vitest';
import { jobRun } from '@/server/platform/jobs/job';
import { digestJob, queueDigests } from '@/server/platform/notices/digest';
import { notify } from '@/server/platform/notices/notify';
import { inTenant } from '@/server/platform/tenancy/tenants';
import type { Client } from '../support/client';
import { newFoundation } from '../support/foundation';
import { startMailbox } from '../support/mailbox';
import { clock, runtime, url } from '../support/server';

const foundation = await newFoundation();
const { admin, tenantId } = foundation;
const mailbox = await startMailbox();
await admin.call('Smtp/UpdateSettings', mailbox.settings);
afterAll(async () => ((clock.time = null), mailbox.close()));

const SOON = { timeout: 30_000 };
const job = jobRun(runtime, tenantId);
const at = (time: string) => void (clock.time = new Date(`2026-${time}+08:00`));
const mailOf = (name: string) => mailbox.to(`${name}@example.org`);

async function hire(name: string, mailChoice?: string) {
  const who = await foundation.hire(name, [], { emailAddress: `${name}@example.org` });
  if (mailChoice) await who.call('Notice/SetMailChoice', { mailChoice });
  return who;
}

function remind(people: Client[], title: string) {
  const message = { userIds: people.map(({ id }) => id), values: { title, code: 'JY-1', date: '' }, link: '/welcome' };
  return inTenant(runtime, tenantId, (context) => notify(context, 'ItemOverdue', message));
}

test('mail comes at once, in one digest of what is unread at eight, or not at all', async () => {
  const people = [
    await hire('prompt'),
    await hire('daily', 'Daily'),
    await hire('off', 'Off'),
    await hire('keen', 'Daily'),
  ];
  const [prompt, daily, , keen] = people as [Client, Client, Client, Client];
  expect(await prompt.call('Notice/GetMailChoice')).toMatchObject({ mailChoice: 'AtOnce', isMailSetUp: true });
  at('05-01T23:00');
  for (const title of ['<b>相机</b>', '帐篷', '已读']) await remind(people, title);
  await daily.call('Notice/MarkRead', { id: (await daily.call('Notice/GetAll')).items[0].id });
  await keen.call('Notice/MarkRead');
  await expect.poll(() => mailOf('prompt'), SOON).toHaveLength(3);

  at('05-02T07:59');
  await queueDigests.run(job, null);
  await remind([daily], '赶上');
  at('05-02T08:00');
  await remind([daily], '明天');
  await Promise.all([queueDigests.run(job, null), queueDigests.run(job, null)]);
  await expect.poll(() => mailOf('daily'), SOON).toHaveLength(1);
  const [{ subject, text, html }] = mailOf('daily') as any[];
  expect(subject).toBe('2026-05-02 通知摘要：3 条未读');
  expect(text.match(/请归还：.*/g)).toEqual(['请归还：<b>相机</b>', '请归还：帐篷', '请归还：赶上']);
  expect(html).toContain(`<a href="${url}/welcome">请归还：&`);

  at('05-02T23:59');
  await queueDigests.run(job, null);
  at('05-03T08:05');
  await queueDigests.run(job, null);
  await expect.poll(() => mailOf('daily').at(-1)?.subject, SOON).toBe('2026-05-03 通知摘要：1 条未读');
  expect([mailOf('daily').length, mailOf('off'), mailOf('keen')]).toEqual([2, [], []]);
});

test('a digest that is tried again leaves out who was erased meanwhile, and is sent once', async () => {
  const reader = await hire('patient', 'Daily');
  const { id } = await admin.call('Volunteer/Create', { name: '欧阳示例', phoneNumber: '13900000001' });
  at('06-01T12:00');
  await remind([reader], '欧阳示例的相机');
  at('06-02T09:00');
  const send = () => digestJob.run(job, { userId: reader.id, date: '2026-06-02' });
  mailbox.isDown = true;
  await expect(send()).rejects.toThrow('did not take');
  mailbox.isDown = false;
  await admin.call('Volunteer/Erase', { id, name: '欧阳示例' });
  await send();
  await send();
  expect(mailOf('patient')).toHaveLength(1);
  expect(mailOf('patient')[0]!.text).toMatch(/的相机/);
  expect(mailOf('patient')[0]!.text).not.toContain('欧阳示例');
});

test('a digest that may have gone out is not sent again, and its notices say so', async () => {
  const reader = await hire('unsure', 'Daily');
  const problem = async () => (await reader.call('Notice/GetAll')).items[0].mailProblem;
  const dying = (count: number): typeof job => ({
    ...job,
    transact: (work) => (mailOf('unsure').length === count ? Promise.reject(new Error('died')) : job.transact(work)),
  });
  for (const day of [2, 3, 4]) {
    at(`07-0${day}T07:00`);
    await remind([reader], '相机');
    const digest = { userId: reader.id, date: `2026-07-0${day}` };
    mailbox.hangsUp = day === 3;
    const died = await digestJob.run(day === 2 ? dying(1) : job, digest).catch(({ message }) => message);
    expect(died).toBe(day === 2 ? 'died' : undefined);
    await digestJob.run(job, digest);
    expect([mailOf('unsure').length, await problem()]).toEqual([day - 1, day < 4 ? '邮件服务器没有确认收到' : null]);
  }
});

test('a password link is mailed whatever the choice', async () => {
  clock.time = null;
  await hire('forgetful', 'Off');
  await foundation.visitor.call('Account/ForgotPassword', { account: 'forgetful' });
  await expect.poll(() => mailOf('forgetful'), SOON).toHaveLength(1);
});
