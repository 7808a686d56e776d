import { afterAll, describe, expect, test, vi } from 'vitest';
import { vendors, type Vendor } from '@/domain/chat/apps';
import { beneficiary } from '@/domain/people/beneficiary';
import { hostTypeOf } from '@/domain/records/declaration';
import { bookJob, tendChat } from '@/server/chat/area';
import { cutToBytes } from '@/server/chat/vendors/adapter';
import { dingtalkSignature } from '@/server/chat/vendors/dingtalk';
import { feishuSignature } from '@/server/chat/vendors/feishu';
import { checkChat } from '@/server/platform/doctor/chat';
import { jobRun } from '@/server/platform/jobs/job';
import { notify } from '@/server/platform/notices/notify';
import { codeAt } from '../support/authenticator';
import { startVendor } from '../support/chat-vendors';
import type { Client } from '../support/client';
import { DONATION, file, gift, newFoundation, oneOf, PASSWORD, submitted } from '../support/foundation';
import { PlainBrowser } from '../support/plain-browser';
import { sampleOf } from '../support/samples';
import { clock, runtime, url } from '../support/server';

const later = (minutes: number) => (clock.time = new Date(clock.time!.getTime() + minutes * 60_000));
afterAll(() => void (clock.time = null));

test("the robots' signatures are those that the vendors' rules give, and a cut splits no character", () => {
  expect(dingtalkSignature('SECtest', '1700000000000')).toBe('aZLLrriXgn05YbwaGR7knYsLeJADjr9NwLaNNKpxh4g=');
  expect(feishuSignature('SECtest', '1700000000')).toBe('G7XpBpG8NgG02fJOAhX6FRAObIljmFoxVReo8I62pEk=');
  expect([cutToBytes('善录😀善录', 12), cutToBytes('善录', 6)]).toEqual(['善录…', '善录']);
});

describe.each(Object.keys(vendors) as Vendor[])('%s', async (vendor) => {
  const [foundation, { company, settings, robot }] = [await newFoundation(), await startVendor(vendor)];
  const { admin, tenantId } = foundation;
  const [lin, zhou] = [await foundation.hire('lin', ['秘书长']), await foundation.hire('zhou', ['秘书长'])];
  const clerk = await foundation.hire('clerk', ['财务']);
  await foundation.useFlow('CapitalIncomeRecordFromDonation', [{ ...oneOf(lin, zhou), deadlineHours: 1 }]);
  company.departments = [
    { id: 2, name: '项目部', parentId: 1, leaderId: 'lin' },
    { id: 3, name: '教育组', parentId: 2 },
    { id: 4, name: '空着的部门', parentId: 1 },
  ];
  company.people = [
    ...['lin', 'zhou', 'clerk'].map((id) => ({ id, name: `测${id}`, departmentId: 2 })),
    { id: 'ouyang', name: '欧阳明', departmentId: 3 },
  ];

  const APP = `${vendor}App`;
  const job = jobRun(runtime, tenantId);
  const tend = () => tendChat.run(job, null);
  /** The queue's own worker may be in the middle of the same message. */
  const eventually = (check: () => unknown) => vi.waitFor(() => tend().then(check), { timeout: 30_000 });
  const problems = async (service = APP) => JSON.stringify((await admin.call(`${service}/GetSettings`)).problems);
  const userNamed = async (keyword: string) => (await admin.call('User/GetAll', { keyword })).items[0];
  const give = (donatorName: string) => submitted(clerk, DONATION, gift({ donatorName, totalIncomeMoney: 8765 }));
  const about = (name: string) => company.messages.filter(({ title }) => title.includes(name));
  const importing = (choices: object[], adminPassword = PASSWORD) =>
    admin.call('Chat/ImportBook', { adminPassword, choices });
  async function signInAs(visitor: string, browser = new PlainBrowser(url)) {
    company.visitor = visitor;
    const end = await browser.signIn(tenantId);
    return { ...end, userId: await browser.userAt(end) };
  }

  test('the test names a wrong secret and an address that is not trusted, and one app is the most', async () => {
    clock.time = new Date('2026-06-01T07:00:00+08:00');
    await admin.call(`${APP}/UpdateSettings`, { ...settings, secret: 'wrong-secret' });
    await expect(admin.call(`${APP}/TestConnection`)).rejects.toThrow(/^409 .*不接受这个.*Secret/);
    await admin.call(`${APP}/UpdateSettings`, { ...settings, secret: ` ${settings.secret}\n` });
    company.isAddressRefused = true;
    await expect(admin.call(`${APP}/TestConnection`)).rejects.toThrow(
      vendor === 'Wecom' ? '203.0.113.7' : '不信任本服务器的 IP',
    );
    company.isAddressRefused = false;
    await admin.call(`${APP}/TestConnection`);
    await expect(admin.call(`${APP}/TestConnection`, { send: true })).rejects.toThrow('还没有关联');
    expect(company.tokenCount).toBe(1);
    const other = vendor === 'Feishu' ? 'WecomApp' : 'FeishuApp';
    await expect(admin.call(`${other}/UpdateSettings`, settings)).rejects.toThrow(`已经在用${vendors[vendor]}`);
  });

  test('the address book is read through its pages, links nobody by name, and grants no role', async () => {
    company.expireTokens();
    const { members, newDepartments } = await admin.call('Chat/PreviewBook');
    expect(newDepartments.toSorted()).toEqual(['教育组', '空着的部门', '项目部']);
    expect(members).toHaveLength(4);
    expect(members.find(({ id }: any) => id === 'lin')).toMatchObject({ userId: null, likelyUserId: lin.id });
    const choices = [
      { id: 'lin', user: lin.id },
      { id: 'zhou', user: zhou.id },
      { id: 'ouyang', user: 'New' },
    ];
    await expect(importing(choices, 'not-mine')).rejects.toThrow('密码不正确');
    await expect(importing([choices[0]!, { id: 'zhou', user: lin.id }])).rejects.toThrow('被选了两次');
    expect((await importing(choices)).items).toEqual([expect.stringMatching(/^测clerk：.*请确认/)]);
    await importing(choices.slice(0, 2));

    const departments = (await admin.call('Department/GetAll')).items;
    const [top, team] = ['项目部', '教育组'].map((name) => departments.find((one: any) => one.displayName === name));
    expect([departments.length, top.leaderUserId, team.parentId]).toEqual([3, lin.id, top.id]);
    expect(await userNamed('欧阳明')).toMatchObject({
      userName: 'ouyangming',
      surname: '欧阳',
      roleNames: [],
      departmentIds: [team.id],
    });
    expect((await signInAs('clerk')).text).toContain('还没有关联');
  });

  test("a task is one message for each reviewer, with no credential, and all close with one's decision", async () => {
    company.isBusy = true;
    const record = await give('<at id=all>甲');
    await eventually(() =>
      expect(
        about('甲')
          .map(({ to }) => to)
          .toSorted(),
      ).toEqual(['lin', 'zhou']),
    );
    expect(about('甲')[0]!.title).not.toContain('<');
    expect([...new URL(about('甲')[0]!.url).searchParams.keys()]).toEqual(['item', 'viaChat']);
    await record.decide(lin, 'Pass');
    await eventually(() => expect(about('甲').map(({ isClosed }) => isClosed)).toEqual([true, true]));
    // The others can only take it away or tick it off.
    expect(company.to('zhou')[0]!.title).toMatch(vendor === 'Feishu' ? /^测lin已同意/ : /^请审批/);

    const drafts = [
      await file(clerk, DONATION, gift({ donatorName: '整批' })),
      await file(clerk, DONATION, gift({ donatorName: '整批' })),
    ];
    await clerk.call(`${DONATION}/StartBatchAudit`, { ids: drafts.map(({ id }) => id) });
    await eventually(() => expect(about('整批')).toHaveLength(2));
    await drafts[0]!.send(clerk, 'Withdraw');
    await eventually(() => expect(about('整批').map(({ isClosed }) => isClosed)).toEqual([true, true]));
  });

  test('an outage stops no approval and loses no message, and a lost reply sends none twice', async () => {
    company.isDown = true;
    const [waiting, decided] = [await give('停摆'), await give('已办')];
    await decided.decide(lin, 'Pass');
    await eventually(async () => expect(await problems()).toContain('无法识别'));
    expect(await checkChat(runtime, tenantId)).toMatchObject({ level: 'Bad' });
    Object.assign(company, { isDown: false, losesReply: true });
    await eventually(() => (later(5), expect(about('停摆')).toHaveLength(2)));
    await waiting.decide(zhou, 'Back');
    await eventually(async () => {
      later(5);
      expect([company.messages.filter(({ isClosed }) => !isClosed), await problems()]).toEqual([[], '[]']);
    });
    expect(about('停摆')).toHaveLength(2);
  });

  test('a message signs its own person in, and nobody else gets anything', async () => {
    expect((await signInAs('lin')).userId).toBe(lin.id);
    expect(await signInAs('outsider')).toMatchObject({
      userId: undefined,
      text: expect.stringContaining('不是本基金会的同事'),
    });
    const forwarded = new URL(company.to('lin')[0]!.url).searchParams.get('item');
    await expect(zhou.call('AuditInbox/GetTask', { id: forwarded })).rejects.toThrow(/^404/);

    const [own, other] = [new PlainBrowser(url), new PlainBrowser(url)];
    company.visitor = 'lin';
    const { address: back } = await own.signIn(tenantId, /chat\/callback\?/);
    const { address: othersBack } = await other.signIn(tenantId, /chat\/callback\?/);
    expect(await other.userAt(await other.go(back))).toBeUndefined();
    expect((await own.go(back.replace(/state=\w/, 'state=z'))).text).toContain('已经失效');
    expect(await own.userAt(await own.go(back))).toBe(lin.id);
    expect(await own.userAt(await own.go(back))).toBeUndefined();
    const replayed = back.replace(/state=\w+/, /state=\w+/.exec(othersBack)![0]);
    expect(await other.userAt(await other.go(replayed))).toBeUndefined();

    const abroad = await newFoundation();
    await abroad.admin.call(`${APP}/UpdateSettings`, settings);
    expect((await new PlainBrowser(url).signIn(abroad.tenantId)).text).toContain('还没有关联');
  });

  test('someone with two steps gives a code to link and on each new device, and a new password ends the link', async () => {
    const { secret } = await clerk.call('TwoStep/Begin', { password: PASSWORD });
    const code = () => codeAt(secret, later(1));
    await clerk.call('TwoStep/Enable', { code: code() });
    await expect(clerk.call('Chat/BeginLink', { password: PASSWORD })).rejects.toThrow(/^400 .*验证码/);
    const browser = new PlainBrowser(url);
    const begin = (who: Client, more = {}) => browser.beginLink(who, { password: PASSWORD, ...more });
    company.visitor = 'lin';
    expect((await browser.go(await begin(admin))).text).toContain('已经关联了另一位同事');
    company.visitor = 'clerk';
    const address = await begin(clerk, { code: code() });
    expect((await new PlainBrowser(url).go(address)).text).toContain('不是在这个浏览器里开始的');
    expect((await browser.go(address)).address).toBe(`${url}/notices`);

    const asked = await signInAs('clerk', browser);
    expect(asked).toMatchObject({ userId: undefined, text: expect.stringContaining('两步验证') });
    expect((await browser.go(asked.address.replace(/\?.*/, '?via='))).text).toContain('账号或邮箱');
    expect(await browser.userAt(await browser.go(asked.address, { form: { code: code() } }))).toBe(clerk.id);
    expect((await signInAs('clerk', browser)).userId).toBe(clerk.id);
    expect((await signInAs('clerk')).userId).toBeUndefined();

    await clerk.call('Chat/SetNotices', { getsNotices: true });
    await (await give('告知')).decide(lin, 'Pass');
    await eventually(() => expect(company.to('clerk')).toMatchObject([{ title: '已通过：告知' }]));
    await clerk.call('User/ChangePassword', { currentPassword: PASSWORD, newPassword: 'another-horse-9' });
    expect((await signInAs('clerk', browser)).text).toContain('还没有关联');
  });

  test('the group hears the chosen events and one digest a day, with no donor or amount', async () => {
    const save = (more = {}) => admin.call('GroupRobot/UpdateSettings', { ...robot, onSubmitted: true, ...more });
    await save({ webhook: robot.webhook.replace('right', 'wrong') });
    await expect(admin.call('GroupRobot/TestConnection')).rejects.toThrow('不认识这个 Webhook 地址');
    clock.time = new Date('2026-06-05T07:00:00+08:00');
    await save();
    const finance = await foundation.hire('finance', ['财务']);
    const record = await submitted(finance, DONATION, gift({ donatorName: '不留名', totalIncomeMoney: 8765 }));
    const { code } = await record.get();
    await eventually(() => expect(company.posts).toEqual([expect.stringContaining(`${code} 提交审批`)]));
    later(120);
    await eventually(() => expect(company.posts[1]).toContain('测lin：1 项，其中 1 项已超时'));
    await record.decide(lin, 'Pass');
    await tend();
    expect(company.posts).toHaveLength(2);
    expect(company.posts.join()).not.toMatch(/不留名|8,?765\.|¥/);
    expect((await admin.call('Chat/GetStanding')).uses[1]).toMatchObject({ count: 2 });
  });

  test('the daily sync deactivates who has left, and only flags who is missing, even from an empty reply', async () => {
    const sync = () => (later(24 * 60), bookJob.run(job, null));
    const finance = await foundation.hire('cashier', ['财务']);
    const record = await submitted(finance, DONATION, gift({ donatorName: '离职前' }));
    await eventually(() => expect(about('离职前')).toHaveLength(2));
    const sent = about('离职前');
    company.people.find(({ id }) => id === 'zhou')!.hasLeft = true;
    company.people.find(({ id }) => id === 'ouyang')!.isHidden = true;
    company.people.push({ id: 'xin', name: '辛来', departmentId: 3 });
    await sync();
    const users = await Promise.all(['zhou', '欧阳明', '辛来'].map(userNamed));
    expect(users).toMatchObject([{ isActive: false }, { isActive: true }, { isActive: true, roleNames: [] }]);
    expect((await admin.call('Chat/GetStanding')).flagged).toContainEqual({
      name: '欧阳明',
      why: expect.stringContaining('没有停用'),
    });
    await eventually(() => expect(sent.filter(({ isClosed }) => isClosed)).toMatchObject([{ to: 'zhou' }]));
    expect(sent.find(({ isClosed }) => isClosed)!.title).toMatch(vendor === 'Feishu' ? /^不再需要您审批$/ : /^请审批/);
    expect(await record.phase()).toBe('Reviewing');

    for (const person of company.people) person.isHidden = true;
    company.departments = [];
    await sync();
    expect(await userNamed('lin')).toMatchObject({ isActive: true, departmentIds: [expect.any(String)] });
    expect((await admin.call('Department/GetAll')).totalCount).toBe(3);
  });

  describe.runIf(vendor === 'Feishu')('what does not depend on the vendor', async () => {
    const mei = await foundation.hire('mei', ['秘书长']);

    test('departments that move to the top or share a name, and odd names, stop no sync', async () => {
      const sync = () => (later(24 * 60), bookJob.run(job, null));
      await foundation.hire('anna', [], { surname: 'Anna', name: 'Lee' });
      company.departments = [
        { id: 2, name: '项目部', parentId: 3 },
        { id: 3, name: '教育部', parentId: 1 },
        { id: 5, name: '教育部', parentId: 1 },
      ];
      company.people = Object.entries({ mei: '测mei', anna: 'anna lee', wang: '王' }).map(([id, name]) => ({
        id,
        name,
        departmentId: 5,
      }));
      company.isDown = true;
      await sync();
      expect(await problems()).toContain('同步通讯录时');
      company.isDown = false;
      await sync();
      expect(await problems()).not.toContain('同步通讯录时');
      const { items } = await admin.call('Department/GetAll');
      const named = Object.fromEntries(items.map((one: any) => [one.displayName, one]));
      expect(named).toMatchObject({ 教育部: { parentId: null }, '教育部（2）': { parentId: null } });
      expect(named.项目部.parentId).toBe(named.教育部.id);
      expect((await admin.call('User/GetAll', { keyword: 'anna' })).totalCount).toBe(1);
      const wang = await userNamed('wang');
      expect(wang.fullName).toBe('王（待补全）');
      await expect((await foundation.clientOf(wang.id)).call('Chat/Unlink')).rejects.toThrow('还没有密码');
    });

    test("a notice carries no beneficiary's name, and none goes to someone who was unlinked meanwhile", async () => {
      const tell = (link: string, title: string) =>
        job.transact((context) => {
          const values = { type: '', title, code: '', applicant: '' };
          return notify(context, 'CopiedTo', { userIds: [mei.id], values, link });
        });
      const heard = () => company.to('mei').map(({ title }) => title);
      await importing([{ id: 'mei', user: mei.id }]);
      await mei.call('Chat/SetNotices', { getsNotices: true });
      await tell(`/audit/record/${hostTypeOf(beneficiary)}/1`, '小花');
      await tell('/audit/myAudit?box=Mine', '小花 等 2 条');
      await admin.call('Beneficiary/Create', { ...sampleOf(beneficiary, foundation), [beneficiary.title]: '田小花' });
      await tell('/audit/record/MatterAudit/1', '付给田小花');
      await eventually(() => (later(5), expect(heard().toSorted()).toEqual(['抄送', '抄送', '抄送：付给某某'])));
      await job.transact(async (context) => {
        const values = { type: '', title: '迟到', code: '', applicant: '' };
        await notify(context, 'CopiedTo', { userIds: [mei.id], values, link: '/' });
        await context.tx.execute(`update chat_links set member_id = 'wrong' where member_id = 'mei'`);
      });
      await tend();
      expect(heard()).toHaveLength(3);
    });

    test('turning two steps on ends a link that the password alone made, and a reset ends any', async () => {
      const isLinked = async () => (await (await foundation.clientOf(mei.id)).call('Chat/GetOwnLink')).isLinked;
      await job.transact(({ tx }) => tx.execute(`update chat_links set is_own_doing = true where user_id = ${mei.id}`));
      const { secret } = await mei.call('TwoStep/Begin', { password: PASSWORD });
      await mei.call('TwoStep/Enable', { code: codeAt(secret, later(1)) });
      expect(await isLinked()).toBe(false);
      await importing([{ id: 'mei', user: mei.id }]);
      await admin.call('TwoStep/Reset', { userId: mei.id, adminPassword: PASSWORD });
      expect(await isLinked()).toBe(false);
    });
  });

  if (vendor !== 'Wecom') return;

  test('the verification file is served, and one person gets no more in a minute than WeCom delivers', async () => {
    await admin.call(`${APP}/UpdateSettings`, { verificationName: 'WW_verify_Ab12.txt', verificationText: 'Ab12' });
    const [file1, other] = await Promise.all(['Ab12', 'Cd34'].map((mark) => fetch(`${url}/WW_verify_${mark}.txt`)));
    expect([await file1!.text(), other!.status]).toEqual(['Ab12', 404]);

    company.people[0]!.isHidden = false;
    const finance = await foundation.hire('busy', ['财务']);
    for (let n = 0; n < 17; n++) await submitted(finance, DONATION, gift({ donatorName: `成堆${n}` }));
    await eventually(() => expect(about('成堆')).toHaveLength(15));
    await tend();
    expect(about('成堆')).toHaveLength(15);
    await eventually(() => (later(3), expect(about('成堆')).toHaveLength(17)));
  });
});
