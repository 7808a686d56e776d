import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { notify } from '@/server/platform/notices/notify';
import { inTenant } from '@/server/platform/tenancy/tenants';
import { newFoundation } from '../support/foundation';
import { freePort } from '../support/ports';
import { sendingCast, SOON } from '../support/sending';
import { runtime } from '../support/server';
import { tablesOfTenantHolding } from '../support/tables';

// Mail may wait for a day. What happens meanwhile, and when its tries run out.

const { finance, admin, foundation, give, mailbox, change, giver, receiptFor, mend, retryNow, everyJobTried } =
  await sendingCast();
const remind = (tenantId: number, ...userIds: number[]) =>
  inTenant(runtime, tenantId, (context) =>
    notify(context, 'ItemOverdue', { userIds, values: { title: '相机', code: 'JY-1', date: '' }, link: '/welcome' }),
  );

test('a statement is known by what it went out with, whatever changed while it waited', async () => {
  const { donorId: id } = await giver('甲先生', 'typo@example.org');
  const send = async () => (await finance.call('Donor/SendStatements', { id })).queuedCount;
  mailbox.isDown = true;
  await send();
  await everyJobTried();
  await change('Donor', id, { email: 'jia@example.org' });
  const mistake = await give({ donatorName: '甲先生', incomeDate: '2026-01-12' });
  await mend();
  expect(await send()).toBe(0);

  await mistake.send(admin, 'Void', { opinion: '记错' });
  expect(await send()).toBe(1);
  await mend();
  expect(mailbox.to('typo@example.org')).toEqual([]);
  expect(mailbox.to('jia@example.org').map(({ text }) => /共 (\S+)：/.exec(text!)![1])).toEqual([
    '¥2,000.00',
    '¥1,000.00',
  ]);
});

test('a receipt whose tries have run out says so, is among the unsent, and can be sent again', async () => {
  const { id, send, delivery } = await receiptFor('丙先生', 'bing@example.org');
  const reader = await foundation.hire('reader', [], { emailAddress: 'reader@example.org' });
  mailbox.isDown = true;
  await send();
  await remind(foundation.tenantId, reader.id);
  await retryNow({ isLast: true });
  expect(await delivery()).toBe('没有发出');
  expect((await reader.call('Notice/GetAll')).items[0].mailProblem).toMatch(/^邮件服务器暂时不收邮件(?!.*重试)/);
  await expect(finance.download('ReceiptBatch/DownloadFiles', { id })).resolves.toBeDefined();
  expect(await send()).toMatchObject({ queuedCount: 1 });
  await mend();
  expect(mailbox.to('bing@example.org')).toHaveLength(1);
});

test('a corrected file of a receipt is sent, and the same file is not', async () => {
  const { send, attach } = await receiptFor('丁女士', 'ding@example.org');
  for (const text of ['first', 'first', 'corrected']) {
    await attach(text);
    await send();
    await mend();
  }
  const files = mailbox.to('ding@example.org').map(({ attachments }) => String(attachments[0]!.content).split('\n')[1]);
  expect(files).toEqual(['first', 'corrected']);
});

test("a refused letter leaves the donor's address nowhere", async () => {
  const { send } = await receiptFor('庚女士', 'gone.geng@example.org');
  await send();
  await mend();
  const { problems } = await admin.call('Smtp/GetSettings');
  expect(JSON.stringify(problems)).toMatch(/不接受收件地址 \*+\.org/);
  expect(await tablesOfTenantHolding(foundation.tenantId, 'gone.geng')).toEqual([]);
});

test('a waiting mail follows its reader, and names nobody who was erased meanwhile', async () => {
  const left = await foundation.hire('left', [], { emailAddress: 'left@example.org' });
  await change('User', finance.id, { emailAddress: 'stranger@example.org' });
  mailbox.isDown = true;
  await remind(foundation.tenantId, left.id);
  const { donorId } = await giver('欧阳示例', 'ouyang@example.org');
  await everyJobTried();
  await change('User', left.id, { isActive: false });
  await change('User', finance.id, { emailAddress: 'finance@example.org' });
  await admin.call('Donor/Erase', { id: donorId, name: '欧阳示例' });
  await mend();
  expect(['left', 'stranger', 'finance'].map((name) => mailbox.to(`${name}@example.org`).length)).toEqual([0, 0, 1]);
  const [{ subject, text }] = mailbox.to('finance@example.org') as [any];
  expect(subject).toMatch(/^已通过/);
  expect(subject + text).not.toContain('欧阳示例');
});

test(
  "a foundation's silent mail server is waited for once, before another's mail goes",
  { timeout: 60_000 },
  async () => {
    const [sockets, port] = [[] as Socket[], await freePort()];
    const silent = createServer((socket) => sockets.push(socket.on('error', () => {})));
    await once(silent.listen(port, '127.0.0.1'), 'listening');
    onTestFinished(() => {
      silent.close();
      for (const socket of sockets) socket.destroy();
    });
    const other = await newFoundation();
    await other.admin.call('Smtp/UpdateSettings', { ...mailbox.settings, port });
    const theirs = await other.hire('theirs', [], { emailAddress: 'theirs@example.org' });
    const ours = await foundation.hire('ours', [], { emailAddress: 'ours@example.org' });
    for (let count = 0; count < 3; count++) await remind(other.tenantId, theirs.id);
    await remind(foundation.tenantId, ours.id);
    await expect.poll(() => mailbox.to('ours@example.org').length, SOON).toBe(1);
    expect(sockets).toHaveLength(1);
    const { items } = await theirs.call('Notice/GetAll');
    expect(items.map(({ mailProblem }: any) => mailProblem)).toEqual(
      Array(3).fill(expect.stringContaining('连接不上')),
    );
  },
);
