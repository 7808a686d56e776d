import { afterEach, describe, expect, test } from 'vitest';
import { chinaDate } from '@/domain/values/dates';
import { deadlineJob } from '@/server/platform/approval/deadlines';
import { jobRun } from '@/server/platform/jobs/job';
import type { Client } from '../support/client';
import { allOf, DONATION, gift, MATTER, oneOf, submitted, tasksOf } from '../support/foundation';
import { reviewingCast } from '../support/reviewing';
import { clock, runtime } from '../support/server';

const { foundation, admin, hire, holders, noticesOf, titlesOf } = await reviewingCast();
const nameOf = async ({ id }: Client) => (await admin.call('User/Get', { id })).fullName;
const P = await hire(['财务']);

afterEach(() => void (clock.time = null));
const inHours = (hours: number) => new Date(Date.now() + hours * 3_600_000);

async function run(nodes: object[], applicant = P) {
  await foundation.useFlow(DONATION, nodes);
  return submitted(applicant, DONATION, gift());
}

describe('the department leader', () => {
  const LEADER = { subjects: [{ kind: 'DepartmentLeader' }] };
  async function tree() {
    const [boss, leader] = [await hire(), await hire(['财务'])];
    const top = await admin.call('Department/Create', { displayName: `中心${boss.id}`, leaderUserId: boss.id });
    const unit = await admin.call('Department/Create', {
      displayName: '项目部',
      parentId: top.id,
      leaderUserId: leader.id,
    });
    await foundation.changeUser(leader, { departmentIds: [unit.id] });
    return { boss, leader, top, unit, member: await hire(['财务'], { departmentIds: [unit.id] }) };
  }

  test("reviews a member's record, and the leader's own goes one level up", async () => {
    const { boss, leader, member } = await tree();
    expect(await holders(await run([LEADER], member))).toEqual([leader.id]);
    expect(await holders(await run([LEADER], leader))).toEqual([boss.id]);
    await expect(run([LEADER], P)).rejects.toThrow(/^409 审批节点“N1”没有可以审批的人/);
  });

  test('loses the task with the post, while an applicant who moves keeps their reviewer', async () => {
    const { leader, member, unit } = await tree();
    const record = await run([LEADER], member);
    await foundation.changeUser(member, { departmentIds: [] });
    expect(await tasksOf(leader, record.id)).toHaveLength(1);
    await admin.call('Department/Update', { ...unit, leaderUserId: P.id });
    expect([await record.phase(), await tasksOf(leader, record.id)]).toEqual(['Blocked', []]);
    await expect(admin.call('Department/Delete', { id: unit.id })).rejects.toThrow(/^409 .*还有申请在审批中/);
  });

  test('departments form a tree that filters users and cannot loop or lose its members', async () => {
    const { leader, member, top, unit } = await tree();
    const { items } = await admin.call('User/GetAll', { departmentId: top.id, sorting: 'id' });
    expect(items).toMatchObject([{ id: leader.id, titles: { departmentIds: '项目部' } }, { id: member.id }]);
    const other = await tree();
    const inAny = async (...departments: string[]) => (await admin.call('User/GetAll', { departments })).totalCount;
    expect([await inAny(unit.id), await inAny(top.id, unit.id), await inAny(unit.id, other.top.id)]).toEqual([2, 2, 4]);
    await expect(admin.call('Department/Update', { ...top, parentId: unit.id })).rejects.toThrow(
      '400 上级不能是它自己或它的下级',
    );
    await expect(admin.call('Department/Create', { displayName: '项目部', parentId: top.id })).rejects.toThrow(
      /^409 .*已经有/,
    );
    await expect(admin.call('Department/Delete', { id: unit.id })).rejects.toThrow(/^409 .*用户/);
    await expect(hire([], { departmentIds: [crypto.randomUUID()] })).rejects.toThrow(/^400 .*部门不存在/);
  });
});

describe('an out-of-office agent', () => {
  const away = (who: Client, agent: Client, from = 0, to = 0) =>
    who.call('Reviewer/CreateAgent', {
      agentUserId: agent.id,
      startDate: chinaDate(inHours(from * 24)),
      endDate: chinaDate(inHours(to * 24)),
    });

  test('gets the new tasks on those dates alone, and signs in both names', async () => {
    const [A, agent] = [await hire(), await hire()];
    await away(A, agent, 2, 3);
    const holderIn = async (days: number) => {
      clock.time = inHours(days * 24);
      return (await holders(await run([oneOf(A)])))[0];
    };
    expect([await holderIn(1), await holderIn(2), await holderIn(3), await holderIn(4)]).toEqual([
      A.id,
      agent.id,
      agent.id,
      A.id,
    ]);

    clock.time = inHours(48);
    const record = await run([oneOf(A)]);
    clock.time = inHours(120);
    await record.decide(agent, 'Pass');
    expect((await record.logs()).at(-1)).toMatchObject({
      userName: await nameOf(agent),
      detail: `代${await nameOf(A)}审批`,
    });
  });

  test('is followed through their own absence, but never to the applicant or round a circle', async () => {
    const [A, B, C] = [await hire(), await hire(), await hire()];
    await away(A, B, 0, 1);
    await away(B, C, 0, 1);
    await away(C, P, 0, 1);
    expect(await holders(await run([oneOf(A)]))).toEqual([C.id]);
    await C.call('Reviewer/DeleteAgent', { id: (await C.call('Reviewer/GetAgents')).items[0].id });
    await away(C, A, 0, 1);
    expect(await holders(await run([oneOf(A)]))).toEqual([C.id]);
  });

  test('who has left is no longer shown, and makes room for another', async () => {
    const [A, B, C] = [await hire(), await hire(), await hire()];
    await away(A, B);
    await foundation.changeUser(B, { isActive: false });
    expect((await A.call('Reviewer/GetAgents')).items).toEqual([]);
    await away(A, C);
    expect(await holders(await run([oneOf(A)]))).toEqual([C.id]);
  });

  test.each(['the other signer', 'one third person'])('fills one seat of a countersign, when it is %s', async (who) => {
    const [A, B, C, D] = [await hire(), await hire(), await hire(), await hire()];
    const agent = who === 'the other signer' ? B : C;
    for (const person of [A, B].filter((signer) => signer !== agent)) await away(person, agent);
    const record = await run([allOf(A, B)]);
    expect(await record.decide(agent, 'Pass')).toMatchObject({ auditPhase: 'Blocked' });
    expect((await record.status()).nodes[0].people).toMatchObject([
      { userId: agent.id, state: 'Pass' },
      { userId: null, name: expect.stringContaining(await nameOf(agent === B ? A : B)), eligible: false },
    ]);
    expect((await noticesOf(admin))[0]).toMatchObject({
      title: '待指派审批人：张三',
      link: expect.stringContaining(record.id),
    });
    await expect(record.send(admin, 'Reassign', { userId: agent.id })).rejects.toThrow(/^409 .*同意过/);
    await record.send(admin, 'Reassign', { userId: D.id });
    expect(await record.decide(D, 'Pass')).toMatchObject({ auditPhase: 'Approved' });
  });

  test('must be a colleague, on dates that make sense', async () => {
    const [A, B] = [await hire(), await hire()];
    const outsider = await hire(['伙伴'], { organizationUnitIds: [await foundation.addPartnerUnit()] });
    for (const agent of [A, outsider]) await expect(away(A, agent)).rejects.toThrow(/^400 代理人应是/);
    await expect(away(A, B, 3, 2)).rejects.toThrow('400 结束日期不能早于开始日期');
    await expect(away(A, B, -3, -2)).rejects.toThrow('400 结束日期已经过去了');
    await away(A, B, 1, 5);
    await expect(away(A, P, 5, 6)).rejects.toThrow(/^409 .*已经设置了代理人/);
    await expect(
      B.call('Reviewer/DeleteAgent', { id: (await A.call('Reviewer/GetAgents')).items[0].id }),
    ).rejects.toThrow(/^404/);
    expect((await outsider.call('Reviewer/LookupColleagues')).items).toMatchObject([{ id: outsider.id }]);
  });
});

test("a leaver's tasks go to someone else in one step, each judged by itself", async () => {
  const [leaver, heir] = [await hire(), await hire(['财务'])];
  const [first, second, heirsOwn] = [
    await run([oneOf(leaver)]),
    await run([allOf(leaver, admin)]),
    await run([oneOf(leaver)], heir),
  ];
  await foundation.changeUser(leaver, { isActive: false });
  const handing = { fromUserId: leaver.id, toUserId: heir.id };
  await expect(heir.call('Reviewer/HandOver', handing)).rejects.toThrow(/^409 这个人没有您可以交接的待办/);
  expect((await admin.call('Reviewer/GetTaskHolders')).items).toContainEqual(
    expect.objectContaining({ userId: leaver.id, isActive: false, flows: ['测试流程'] }),
  );

  const { items } = await admin.call('Reviewer/HandOver', handing);
  expect(items.map(({ error }: any) => error)).toEqual([null, null, '不能改派给这条记录的创建人、修改人或申请人']);
  expect([await first.phase(), await holders(second), await heirsOwn.phase()]).toEqual([
    'Reviewing',
    [admin.id, heir.id],
    'Blocked',
  ]);

  const next = await hire();
  await heir.call('Reviewer/HandOver', { fromUserId: heir.id, toUserId: next.id });
  expect([await holders(first), (await first.logs()).at(-1).kind]).toEqual([[next.id], 'Transfer']);
});

test('a copy opens the record for reading, by hand or when the flow approves it', async () => {
  const [A, byHand, byFlow] = [await hire(), await hire(), await hire()];
  const flow = await foundation.useFlow(DONATION, [oneOf(A)]);
  await admin.call('AuditFlow/Update', { ...flow, copyTo: oneOf(byFlow, byHand).subjects });
  const record = await submitted(P, DONATION, gift());
  const outsider = await hire(['伙伴'], { organizationUnitIds: [await foundation.addPartnerUnit('别家')] });
  await expect(record.send(A, 'CopyTo', { userIds: [outsider.id] })).rejects.toThrow(/^409 抄送对象/);
  await record.send(A, 'CopyTo', { userIds: [byHand.id] });
  await expect(record.send(byHand, 'CopyTo', { userIds: [byFlow.id] })).rejects.toThrow(/^403/);
  await expect(record.send(byFlow, 'Get')).rejects.toThrow(/^403/);

  await record.decide(A, 'Pass');
  for (const reader of [byHand, byFlow]) {
    expect(await record.send(reader, 'Get')).toMatchObject({ id: record.id });
    expect((await reader.call('AuditInbox/GetAll', { box: 'Copied' })).items).toMatchObject([{ hostId: record.id }]);
    expect(await noticesOf(reader)).toMatchObject([
      { title: '抄送：张三', link: `/audit/record/${DONATION}/${record.id}` },
    ]);
  }
  await expect(admin.call('User/Delete', { id: byFlow.id })).rejects.toThrow(/^409 .*抄送人/);
});

describe('notices', () => {
  test('follow a record from its first task to its approval, and a refused event sends none', async () => {
    const [applicant, A, B] = [await hire(['员工']), await hire(), await hire()];
    await foundation.useFlow('MatterAudit', [oneOf(A), oneOf(B)]);
    const record = await submitted(applicant, MATTER, { matter: '用印', content: '协议' });
    const [taskId] = await tasksOf(A, record.id);
    expect(await noticesOf(A)).toMatchObject([{ title: '请审批：用印', link: `/audit/myAudit?item=${taskId}` }]);
    await expect(record.decide(A, 'Back', { opinion: '' })).rejects.toThrow(/^400/);
    await record.decide(A, 'Back', { opinion: '缺附件' });
    expect((await noticesOf(applicant))[0].content).toMatch(/退回了您的事项审批“用印”.*缺附件/);
    await record.resubmit();
    await record.decide(A, 'Reject');
    await record.submit();
    for (const who of [A, B]) await record.decide(who, 'Pass');
    expect([await titlesOf(applicant), await titlesOf(A), await titlesOf(B)]).toEqual([
      ['已退回', '已拒绝', '已通过'],
      ['请审批', '请审批', '请审批'],
      ['请审批'],
    ]);

    expect(await A.call('AuditInbox/GetTask', { id: taskId })).toMatchObject({ hostId: record.id, taskState: 'Back' });
    await expect(B.call('AuditInbox/GetTask', { id: taskId })).rejects.toThrow(/^404/);
  });

  test('tell the overseers of a blocked run, and whoever is given the seat', async () => {
    const [A, leaver, D, overseer] = [await hire(), await hire(), await hire(), await hire(['理事长'])];
    const record = await run([allOf(A, leaver)]);
    await foundation.changeUser(leaver, { isActive: false });
    for (const who of [admin, overseer])
      expect((await noticesOf(who))[0]).toMatchObject({
        title: '待指派审批人：张三',
        link: expect.stringContaining(record.id),
      });
    await record.send(overseer, 'Reassign', { userId: D.id });
    expect([await titlesOf(A), await titlesOf(D)]).toEqual([['请审批'], ['请审批']]);
  });

  test('tell the applicant of a void, and why', async () => {
    const A = await hire();
    const record = await run([oneOf(A)]);
    await record.decide(A, 'Pass');
    await record.send(admin, 'Void', { opinion: '登记有误' });
    expect((await noticesOf(P))[0]).toMatchObject({
      title: '已作废：张三',
      content: expect.stringContaining('登记有误'),
    });
  });

  test('an Urge reaches those who have yet to sign, at most once an hour', async () => {
    const [A, B] = [await hire(), await hire()];
    const record = await run([allOf(A, B)]);
    await record.decide(A, 'Pass');
    await record.send(P, 'Urge');
    await expect(record.send(P, 'Urge')).rejects.toThrow(/^409 刚刚催办过/);
    clock.time = inHours(1.1);
    await record.send(P, 'Urge');
    expect([await titlesOf(A), await titlesOf(B)]).toEqual([['请审批'], ['请审批', '催办', '催办']]);
    expect((await B.call('AuditInbox/GetAll')).items).toMatchObject([{ wasUrged: true, isOverdue: false }]);
  });

  test('a deadline reminds once a day, and never decides', async () => {
    const A = await hire();
    const record = await run([{ ...oneOf(A), deadlineHours: 8 }]);
    const remindersAfter = async (hours: number) => {
      clock.time = inHours(hours);
      await Promise.all([1, 2].map(() => deadlineJob.run(jobRun(runtime, foundation.tenantId), null)));
      return (await titlesOf(A)).filter((title) => title === '已超时').length;
    };
    expect([
      await remindersAfter(7),
      await remindersAfter(9),
      await remindersAfter(20),
      await remindersAfter(34),
    ]).toEqual([0, 1, 1, 2]);
    expect((await A.call('AuditInbox/GetAll')).items).toMatchObject([{ isOverdue: true, auditPhase: 'Reviewing' }]);
    await record.decide(A, 'Pass');
    expect(await remindersAfter(100)).toBe(2);
  });
});

test("saved opinions are each person's own", async () => {
  const A = await hire();
  await A.call('Reviewer/UpdatePhrases', { items: [' 照办 ', '照办'] });
  expect([(await A.call('Reviewer/GetPhrases')).items, (await P.call('Reviewer/GetPhrases')).items[0]]).toEqual([
    ['照办'],
    '同意',
  ]);
  await expect(A.call('Reviewer/UpdatePhrases', { items: ['长'.repeat(101)] })).rejects.toThrow(/^400 .*最多 100 个字/);
});
