import { afterAll, expect, test, vi } from 'vitest';
import { bookJob, forgetChatBacklog, tendChat } from '@/server/chat/area';
import { jobRun } from '@/server/platform/jobs/job';
import { startVendor } from '../support/chat-vendors';
import { allOf, DONATION, gift, newFoundation, oneOf, PASSWORD, submitted, tasksOf } from '../support/foundation';
import { PlainBrowser } from '../support/plain-browser';
import { clock, runtime, url } from '../support/server';

// What becomes of messages and links afterwards. Feishu's card says most, so it stands for the three.

clock.time = new Date('2026-06-01T01:00:00+08:00');
afterAll(() => void (clock.time = null));
const later = (minutes: number) => (clock.time = new Date(clock.time!.getTime() + minutes * 60_000));

const [foundation, { company, settings, robot }] = [await newFoundation(), await startVendor('Feishu')];
const { admin, tenantId } = foundation;
const [lin, zhou] = [await foundation.hire('lin', ['秘书长']), await foundation.hire('zhou', ['秘书长'])];
const [mei, clerk] = [await foundation.hire('mei', ['秘书长']), await foundation.hire('clerk', ['财务'])];
const linking = (users: Record<string, { id?: number }>) => {
  company.people.push(...Object.keys(users).map((id) => ({ id, name: `测${id}`, departmentId: 1 })));
  const choices = Object.entries(users).map(([id, user]) => ({ id, user: user.id }));
  return admin.call('Chat/ImportBook', { adminPassword: PASSWORD, choices });
};
await admin.call('FeishuApp/UpdateSettings', settings);
await linking({ lin, zhou, mei, clerk });
await foundation.useFlow(DONATION, [oneOf(lin)]);

const job = jobRun(runtime, tenantId);
const tend = () => tendChat.run(job, null);
/** The queue's own worker may be in the middle of the same message. */
const eventually = (check: () => unknown) => vi.waitFor(() => tend().then(check), { timeout: 30_000 });
const give = (donatorName: string) => (later(1), submitted(clerk, DONATION, gift({ donatorName })));
/** Each message that names it, as its reader and what it now says. */
const cards = (name: string) =>
  company.messages.filter(({ title }) => title.includes(name)).map(({ to, title }) => `${to} ${title.split('：')[0]}`);
const expectCards = (name: string, ...expected: string[]) =>
  eventually(() => expect(cards(name).toSorted()).toEqual(expected));
const rowsOf = async (table: string) => (await job.transact(({ tx }) => tx.execute(`select * from ${table}`))).rows;
/** No message is on its way, to arrive after the outage that it was meant to meet. */
const idle = () =>
  vi.waitFor(
    async () => {
      const busy = `select from pgboss.job where name like 'chat-%' and state < 'completed'`;
      expect((await runtime.database.asSystem((tx) => tx.execute(busy))).rows).toEqual([]);
    },
    { timeout: 30_000 },
  );
const mend = () => idle().then(() => (company.isDown = false));
/** Long enough for whatever an outage has put off. */
const drained = () =>
  eventually(async () => (later(10), expect(await rowsOf('chat_messages where reference is null')).toEqual([])));

test("a task's message follows a transfer, a return, a resubmission and a deleted draft", async () => {
  const record = await give('辗转');
  await expectCards('辗转', 'lin 请审批');
  await record.send(lin, 'Transfer', { taskId: (await tasksOf(lin, record.id))[0], userId: zhou.id });
  await expectCards('辗转', 'lin 不再需要您审批', 'zhou 请审批');
  later(1);
  await record.decide(zhou, 'Back');
  await expectCards('辗转', 'lin 不再需要您审批', 'zhou 您已退回');
  await record.resubmit();
  await expectCards('辗转', 'lin 不再需要您审批', 'lin 请审批', 'zhou 您已退回');

  company.isDown = true;
  await record.send(clerk, 'Withdraw');
  await record.send(clerk, 'Delete');
  await mend();
  await eventually(() => (later(10), expect(company.messages.filter(({ isClosed }) => !isClosed)).toEqual([])));
});

test('an agent gets the message in place of whoever is away', async () => {
  await lin.call('Reviewer/CreateAgent', { agentUserId: mei.id, startDate: '2026-06-01', endDate: '2026-06-01' });
  const record = await give('代办');
  await expectCards('代办', 'mei 请审批');
  await record.decide(mei, 'Pass');
  await expectCards('代办', 'mei 您已同意');
  expect(await record.phase()).toBe('Approved');
  await lin.call('Reviewer/DeleteAgent', { id: (await lin.call('Reviewer/GetAgents')).items[0].id });
});

test("a countersign that is handed on does not read as settled by an earlier signer's pass", async () => {
  await foundation.useFlow(DONATION, [allOf(lin, zhou)]);
  const record = await give('会签');
  await expectCards('会签', 'lin 请审批', 'zhou 请审批');
  await record.decide(lin, 'Pass');
  later(1);
  const [taskId] = await tasksOf(zhou, record.id);
  await record.send(zhou, 'Transfer', { taskId, userId: mei.id });
  await expectCards('会签', 'lin 您已同意', 'mei 请审批', 'zhou 不再需要您审批');
  expect(await zhou.call('AuditInbox/GetTask', { id: taskId })).toMatchObject({ outcome: '不再需要您审批' });
  await foundation.useFlow(DONATION, [oneOf(lin)]);
});

test('a name that is erased while its messages wait goes in none of them', async () => {
  await clerk.call('Chat/SetNotices', { getsNotices: true });
  const record = await give('闻人施善');
  await expectCards('闻人施善', 'lin 请审批');
  company.isDown = true;
  await record.decide(lin, 'Pass');
  const { unreached } = await admin.call('Donor/Erase', { id: (await record.get()).donatorId, name: '闻人施善' });
  expect(unreached.join()).toContain('办公软件消息');
  await mend();
  await drained();
  await expectCards('已匿名', 'clerk 已通过', 'lin 您已同意');
  expect(cards('闻人施善')).toEqual([]);
});

test('a notice says nothing of a record that its reader has lost, in the app or in a message that waited', async () => {
  const record = await give('无权再看');
  await expectCards('无权再看', 'lin 请审批');
  const heard = company.to('clerk').length;
  company.isDown = true;
  await record.decide(lin, 'Reject', { opinion: '来路不明' });
  await foundation.changeUser(clerk, { roleNames: ['员工'] });
  await mend();
  await drained();
  expect(company.to('clerk').slice(heard)).toMatchObject([{ title: '申请被拒绝' }]);
  expect(JSON.stringify(await clerk.call('Notice/GetAll'))).not.toMatch(/无权再看|来路不明/);
  await foundation.changeUser(clerk, { roleNames: ['财务'] });
});

test('servers that send at once send each message and each line once', async () => {
  await admin.call('GroupRobot/UpdateSettings', { ...robot, onSubmitted: true, hasDigest: false });
  company.isDown = true;
  for (let no = 0; no < 5; no++) await give(`同时${no}`);
  await mend();
  company.repeatCount = 0;
  later(61);
  await Promise.all([tend(), tend(), tend()]);
  await eventually(() =>
    expect([cards('同时').length, company.posts.join().match(/提交审批/g)?.length]).toEqual([5, 5]),
  );
  expect(company.repeatCount).toBe(0);
});

test('a robot that is mended gets the latest lines, and word of the rest', async () => {
  Object.assign(company, { isDown: true, posts: [] });
  await job.transact(({ tx, now }) =>
    tx.execute(`insert into chat_group_lines (id, text, not_before)
      select lpad(no::text, 32, '0')::uuid, '动态' || no, '${now.toISOString()}' from generate_series(1, 200) no`),
  );
  await eventually(async () => expect(await rowsOf('chat_group_lines')).toHaveLength(51));
  await mend();
  await eventually(() => (later(10), expect(company.posts).toHaveLength(1)));
  const latest = Array.from({ length: 50 }, (_, index) => `动态${index + 151}`);
  expect(company.posts[0]!.split('\n').slice(1, -1)).toEqual([expect.stringContaining('已略去'), ...latest]);
});

test("after a restore only an open task's message is sent, and no old notice, line or digest", async () => {
  clock.time = new Date('2026-06-02T10:00:00+08:00');
  company.isDown = true;
  await admin.call('GroupRobot/UpdateSettings', { ...robot, onSubmitted: true, hasDigest: true });
  const decided = await give('备份前办完');
  await eventually(async () => expect(await rowsOf('chat_messages where tries > 0')).toHaveLength(1));
  await decided.decide(lin, 'Pass');
  await give('备份时未办');
  await mend();
  company.posts = [];
  await forgetChatBacklog(runtime);
  await drained();
  expect([cards('备份前办完'), cards('备份时未办'), cards('同时').length]).toEqual([[], ['lin 请审批'], 5]);
  expect(company.posts).toEqual([]);
});

test('a link ends with its user or their post, the sync makes them no new account, and the last administrator stays', async () => {
  const [gone, audits, moves] = [
    await foundation.hire('gone', []),
    await foundation.hire('audits', ['财务']),
    await foundation.hire('moves', ['财务']),
  ];
  await linking({ audits, moves, boss: admin });
  company.people.push({ id: 'gone', name: '自己关联的', departmentId: 1 });
  company.visitor = 'gone';
  const browser = new PlainBrowser(url);
  await browser.go(await browser.beginLink(gone, { password: PASSWORD }));
  const linkedCount = async () => (await admin.call('Chat/GetStanding')).linkedCount;
  await foundation.changeUser(audits, { roleNames: ['项目官员'] });
  expect(await linkedCount()).toBe(8);

  await admin.call('User/Delete', { id: gone.id });
  await foundation.changeUser(audits, { roleNames: ['审计师'] });
  await foundation.changeUser(moves, { roleNames: ['伙伴'], organizationUnitIds: [await foundation.addPartnerUnit()] });
  expect(await linkedCount()).toBe(5);
  for (company.visitor of ['gone', 'audits', 'moves'])
    expect((await new PlainBrowser(url).signIn(tenantId)).text).toContain('还没有关联');

  const { totalCount } = await admin.call('User/GetAll');
  company.people.find(({ id }) => id === 'boss')!.hasLeft = true;
  later(24 * 60);
  await bookJob.run(job, null);
  expect((await admin.call('User/GetAll')).totalCount).toBe(totalCount);
  expect((await admin.call('Chat/GetStanding')).flagged).toMatchObject([
    { why: expect.stringMatching(/已离职，但没能停用.*最后一位/) },
  ]);
});

test("DingTalk's own code signs in without the consent page, and only its person, once, in the browser that set out", async () => {
  const [home, abroad, ding] = [await newFoundation(), await newFoundation(), await startVendor('Dingtalk')];
  for (const one of [home, abroad]) await one.admin.call('DingtalkApp/UpdateSettings', ding.settings);
  ding.company.people = [{ id: 'boss', name: '示例', departmentId: 1 }];
  ding.company.visitor = 'boss';
  await home.admin.call('Chat/ImportBook', { adminPassword: PASSWORD, choices: [{ id: 'boss', user: home.admin.id }] });
  async function setOut(to = home) {
    const browser = new PlainBrowser(url, 'AliApp(DingTalk/7.6.0)');
    const { searchParams } = new URL((await browser.signIn(to.tenantId, /chat\/dingtalk/)).address);
    expect(searchParams.get('corpId')).toBe(ding.settings.corpId);
    const state = searchParams.get('state')!;
    const answer = (given: object) => browser.go(`/chat/callback?${new URLSearchParams({ state, ...given })}`);
    return { state, answer, userBy: async (given: object) => browser.userAt(await answer(given)) };
  }
  const [own, other, appCode] = [await setOut(), await setOut(), ding.company.appCode()];
  expect(await other.userBy({ state: own.state, appCode })).toBeUndefined();
  expect((await own.answer({ state: 'wrong', appCode })).text).toContain('已经失效');
  expect(await own.userBy({ appCode })).toBe(home.admin.id);
  expect(await own.userBy({ appCode: ding.company.appCode() })).toBeUndefined();
  expect((await other.answer({ appCode })).text).toContain('这次登录已经失效');
  expect((await (await setOut(abroad)).answer({ appCode: ding.company.appCode() })).text).toContain('还没有关联');
  expect(ding.company.authorizeCount).toBe(0);
  expect(await (await setOut()).userBy({ noBridge: true })).toBe(home.admin.id);
  expect(ding.company.authorizeCount).toBe(1);
  ding.company.visitor = 'outsider';
  expect(await (await setOut()).userBy({ appCode: ding.company.appCode() })).toBeUndefined();
});

test('someone whose department was dissolved leaves it, and its leader no longer reviews them', async () => {
  const sync = () => (later(24 * 60), bookJob.run(job, null));
  const [mover, former, present] = [
    await foundation.hire('mover', ['财务']),
    await foundation.hire('former', []),
    await foundation.hire('present', []),
  ];
  await linking({ mover, former, present });
  const own = await admin.call('Department/Create', { displayName: '自建小组' });
  await foundation.changeUser(mover, { departmentIds: [own.id] });
  const moveTo = (id: number, name: string, leaderId: string) => {
    company.departments = [{ id, name, parentId: 1, leaderId }];
    for (const person of company.people.filter((one) => ['mover', leaderId].includes(one.id))) person.departmentId = id;
    return sync();
  };
  await moveTo(7, '旧部门', 'former');
  company.people.find(({ id }) => id === 'former')!.departmentId = 1;
  await moveTo(8, '新部门', 'present');
  expect((await admin.call('User/Get', { id: mover.id })).titles.departmentIds).toBe('自建小组、新部门');
  await foundation.useFlow(DONATION, [{ subjects: [{ kind: 'DepartmentLeader' }] }]);
  const { run } = await (await submitted(mover, DONATION, gift())).status();
  expect(run.openTasks).toMatchObject([{ userId: present.id }]);
});
