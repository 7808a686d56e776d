import { afterAll, beforeEach, describe, expect, test } from 'vitest';
import { projectChange } from '@/domain/projects/change';
import { hostTypeOf } from '@/domain/records/declaration';
import { chinaDate } from '@/domain/values/dates';
import type { Client } from '../support/client';
import { DONATION, file, gift, oneOf, PLATFORM, submitted, tasksOf } from '../support/foundation';
import { CHANGE, input, on, projectCast } from '../support/project-cast';
import { newProject } from '../support/projects';
import { clock } from '../support/server';

// What becomes of tasks, requests and drafts when someone's post, role or organisation changes.

on('2026-04-20');
beforeEach(() => on('2026-04-20'));
afterAll(() => void (clock.time = null));

async function cast() {
  const people = await projectCast();
  const admin = people.foundation.admin.with(PLATFORM);
  return {
    ...people,
    admin,
    suspend: (isSuspended = true) => admin.call('OrganizationUnit/SetSuspended', { id: people.unitId, isSuspended }),
    told: async (title: string) =>
      (await admin.call('Notice/GetAll')).items.filter((notice: any) => notice.title.startsWith(title)).length,
    grant: async (role: string, rights: (held: string[]) => string[]) => {
      const found = await admin.call('Role/Get', { id: people.foundation.role(role).id });
      await admin.call('Role/Update', { ...found, grantedPermissions: rights(found.grantedPermissions) });
    },
  };
}

describe("an agent's task", () => {
  async function standingIn(agentRole: string) {
    const { foundation, admin, secretary, told } = await cast();
    const [finance, agent] = [await foundation.hire('finance', ['财务']), await foundation.hire('agent', [agentRole])];
    await foundation.useFlow(DONATION, [{ subjects: [foundation.role('秘书长')] }]);
    const today = chinaDate(clock.time!);
    await secretary.call('Reviewer/CreateAgent', { agentUserId: agent.id, startDate: today, endDate: today });
    const record = await submitted(finance, DONATION, gift());
    return { foundation, admin, secretary, agent, record, told };
  }

  test.each([
    [{ roleNames: ['员工'] }, { roleNames: ['秘书长'] }],
    [{ isActive: false }, { isActive: true }],
  ])('lasts only while the person whom they stand for could decide: %j', async (loss, regain) => {
    const { foundation, secretary, agent, record, told } = await standingIn('员工');
    const [taskId] = await tasksOf(agent, record.id);
    await foundation.changeUser(secretary, loss);
    expect([await record.phase(), await tasksOf(agent, record.id), await told('待指派')]).toEqual(['Blocked', [], 1]);
    await expect(record.send(agent, 'Audit', { action: 'Pass', taskId })).rejects.toThrow(/^40[39]/);
    await foundation.changeUser(secretary, regain);
    expect(await record.decide(agent, 'Pass')).toMatchObject({ auditPhase: 'Approved' });
  });

  test('can be given back to the agent by hand', async () => {
    const { foundation, admin, secretary, agent, record } = await standingIn('员工');
    await foundation.changeUser(secretary, { isActive: false });
    await record.send(admin, 'Reassign', { userId: agent.id });
    expect(await record.decide(agent, 'Pass')).toMatchObject({ auditPhase: 'Approved' });
  });

  test('stays with one who has taken over the role', async () => {
    const { foundation, secretary, agent, record } = await standingIn('员工');
    await foundation.changeUser(agent, { roleNames: ['秘书长'] });
    await foundation.changeUser(secretary, { isActive: false });
    expect(await record.decide(agent, 'Pass')).toMatchObject({ auditPhase: 'Approved' });
  });
});

describe("a suspended partner's member", () => {
  test('blocks the run that waits for them until the partner resumes', async () => {
    const { foundation, cast: byPartner, admin, officer, partner, unitId, suspend, told } = await cast();
    const director = await foundation.hire('director', ['伙伴'], { organizationUnitIds: [unitId] });
    const plan = await submitted(partner, ...input('plan', await newProject(byPartner)));
    const [taskId] = await tasksOf(officer, plan.id);
    await plan.send(officer, 'AddSigner', { taskId, userId: director.id });
    await suspend();
    expect([(await plan.status(admin)).auditPhase, await told('待指派')]).toEqual(['Blocked', 1]);
    await suspend(false);
    expect((await plan.status(admin)).auditPhase).toBe('Reviewing');
    expect(await tasksOf(await foundation.clientOf(director.id), plan.id)).toHaveLength(1);
  });

  test('gets no new task', async () => {
    const { foundation, cast: byPartner, officer, partner, unitId, suspend } = await cast();
    const director = await foundation.hire('director', ['伙伴'], { organizationUnitIds: [unitId] });
    const plan = await submitted(partner, ...input('plan', await newProject(byPartner)));
    await suspend();
    const asking = { taskId: (await tasksOf(officer, plan.id))[0], userId: director.id };
    await expect(plan.send(officer, 'AddSigner', asking)).rejects.toThrow(/^409 .*可以审批的机构/);
  });
});

describe('the overseers hear once of a returned request', () => {
  test('when its partner is suspended', async () => {
    const { cast: byPartner, officer, partner, suspend, told } = await cast();
    const plan = await submitted(partner, ...input('plan', await newProject(byPartner)));
    await plan.decide(officer, 'Back');
    await suspend();
    expect(await told('待交接')).toBe(1);
  });

  test("when its applicant's role loses the page", async () => {
    const { foundation, secretary, told, grant } = await cast();
    await foundation.useFlow(DONATION, [oneOf(secretary)]);
    const record = await submitted(await foundation.hire('finance', ['财务']), DONATION, gift());
    await record.decide(secretary, 'Back');
    await grant('财务', (held) => held.slice(0, -1));
    expect(await told('待交接')).toBe(0);
    await grant('财务', () => ['Pages.FormAnswer', 'Pages.FormAnswer.Create']);
    await grant('财务', () => ['Pages.FormAnswer']);
    expect(await told('待交接')).toBe(1);
  });
});

describe('a draft that its author can no longer submit', () => {
  const posts = (unitId: number) => ({
    'another role': { roleNames: ['财务'] },
    'no role': { roleNames: [] },
    'a partner': { roleNames: ['伙伴'], organizationUnitIds: [unitId] },
  });

  test.each(['another role', 'no role', 'a partner'] as const)('is handed over after a move to %s', async (post) => {
    const { foundation, cast: byPartner, admin, officer, otherUnitId } = await cast();
    const author: Client = (await foundation.hire('author', ['项目官员'])).with(PLATFORM);
    const change = { sourceProjectId: await newProject(byPartner), displayName: '延期', reason: '雨季' };
    const draft = await file(author, CHANGE, change);
    const left = async () =>
      (await admin.call('Reviewer/GetTaskHolders')).items.flatMap(({ requests }: any) => requests);
    expect(await left()).toEqual([]);
    await expect(admin.call(`${CHANGE}/Get`, { id: draft.id })).rejects.toThrow(/^404/);

    await foundation.changeUser(author, posts(otherUnitId)[post]);
    await expect(author.call(`${CHANGE}/Delete`, { id: draft.id })).rejects.toThrow(/^40[34]/);
    await expect(file(officer, CHANGE, change)).rejects.toThrow(/同时只能有一个/);
    expect(await left()).toMatchObject([{ id: draft.id, hostType: hostTypeOf(projectChange) }]);
    await admin.call('Reviewer/HandOver', { fromUserId: author.id, toUserId: officer.id });
    await officer.call(`${CHANGE}/Delete`, { id: draft.id });
    expect(await (await file(officer, CHANGE, change)).phase()).toBe('Draft');
  });
});
