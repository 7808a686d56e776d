import { afterAll, beforeEach, describe, expect, test } from 'vitest';
import { closeReport } from '@/domain/projects/reports';
import { hostTypeOf } from '@/domain/records/declaration';
import { chinaDate } from '@/domain/values/dates';
import { booksCast } from '../support/books';
import type { Client } from '../support/client';
import { EXPENSE } from '../support/finance-samples';
import { allOf, DONATION, file, gift, oneOf, PLATFORM, submitted, tasksOf } from '../support/foundation';
import { CHANGE, input, on } from '../support/project-cast';
import { approved } from '../support/projects';
import { clock } from '../support/server';

// What becomes of a run when its record's surroundings or its people change.

on('2026-04-20');
beforeEach(() => on('2026-04-20'));
afterAll(() => void (clock.time = null));

const away = (who: Client, agent: Client) => {
  const today = chinaDate(clock.time!);
  return who.call('Reviewer/CreateAgent', { agentUserId: agent.id, startDate: today, endDate: today });
};

async function cast() {
  const books = await booksCast();
  const { foundation, partner } = books;
  const admin = foundation.admin.with(PLATFORM);
  const projectId = await books.project([20_000, 10_000], 'External');
  return {
    ...books,
    admin,
    projectId,
    apply: async () => books.submit(partner, ...(await books.application(projectId, [1000, 500]))),
    holders: async (record: any) => (await record.status(admin)).run.openTasks.map(({ userId }: any) => userId),
    unattended: async () =>
      (await admin.call('AuditInbox/GetAll', { box: 'Blocked' })).items.map(({ hostId }: any) => hostId),
    lastNotice: async () => (await admin.call('Notice/GetAll')).items[0]?.title.split('：')[0],
  };
}

describe('a request that may go straight back', async () => {
  const { officer, secretary, partner, unitId, projectId, apply, holders, ...books } = await cast();
  async function returned(record: Awaited<ReturnType<typeof file>>) {
    await record.decide(officer, 'Pass');
    await record.decide(secretary, 'Back', { allowResume: true });
    await record.resubmit();
    expect(await holders(record)).toEqual([secretary.id]);
    await record.decide(secretary, 'Back', { allowResume: true });
    return record;
  }

  test("starts over when the partner's account has changed meanwhile", async () => {
    const application = await returned(await apply());
    await books.approve(partner, 'PartnerBankChange', {
      organizationUnitId: unitId,
      payeeName: '甲社工',
      payeeBankName: '示例银行',
      payeeBankAccount: '6222888800003333',
      reason: '销户',
      attachmentIds: [(await partner.upload('Attachment/UploadToTemp', { '证明.txt': '虚构' })).items[0].id],
    });
    expect(await application.resubmit()).toMatchObject({ payeeBankAccount: '****3333' });
    expect(await holders(application)).toEqual([officer.id]);
  });

  test('starts over when the new version of the project has been rewritten', async () => {
    const change = await file(partner, CHANGE, { sourceProjectId: projectId, displayName: '延期', reason: '雨季' });
    const id = (await change.get()).targetExternalProjectId;
    const edit = async (changes: (copy: any) => object) => {
      const copy = await partner.call('ExternalProject/Get', { id });
      await partner.call('ExternalProject/Update', { ...copy, ...changes(copy) });
    };
    await edit(() => ({ endDate: '2026-12-15' }));
    await change.submit();
    await returned(change);
    await edit(({ budgetItems: [first, second] }) => ({ budgetItems: [{ ...first, money: 900_000 }, second] }));
    expect(await change.resubmit()).toMatchObject({ changeTypes: '周期、预算' });
    expect(await holders(change)).toEqual([officer.id]);
  });
});

test('a condition sees the figures that are worked out at submission', async () => {
  const { foundation, cast: byPartner, officer, secretary, projectId, holders } = await cast();
  await approved(byPartner, ...input('summary', projectId));
  const condition = { field: 'releasedMoney', op: 'gte', value: 10_000 };
  await foundation.useFlow(hostTypeOf(closeReport), [{ ...oneOf(secretary), condition }, oneOf(foundation.admin)]);
  const report = await submitted(officer, ...input('close', projectId));
  expect([(await report.get()).releasedMoney, await holders(report)]).toEqual([30_000, [secretary.id]]);
});

test('a submission is refused for the route of those figures alone', async () => {
  const { foundation, cast: byPartner, officer, secretary, projectId, holders } = await cast();
  await approved(byPartner, ...input('summary', projectId));
  const report = await file(officer, ...input('close', projectId));
  const from = (value: number) => ({ ...oneOf(secretary), condition: { field: 'releasedMoney', op: 'gte', value } });
  await foundation.useFlow(hostTypeOf(closeReport), [from(50_000)]);
  await expect(report.submit()).rejects.toThrow(/^409 .*都会被跳过/);
  await foundation.useFlow(hostTypeOf(closeReport), [from(10_000)]);
  await report.send(officer, 'CreateAuditQuery');
  expect((await report.get()).releasedMoney).toBeNull();
  await report.submit();
  expect([(await report.get()).releasedMoney, await holders(report)]).toEqual([30_000, [secretary.id]]);
});

describe('an approval is not carried to the expense', () => {
  async function expenseOf(finance: Client, { id }: { id: string }) {
    return (await finance.call(`${EXPENSE}/GetAll`, { partnerCapitalApplyId: id })).items[0];
  }

  test('by the signature that its own author gave as an agent', async () => {
    const { officer, secretary, finance, apply } = await cast();
    await away(secretary, finance);
    const application = await apply();
    await application.decide(officer, 'Pass');
    await application.decide(finance, 'Pass');
    const { id } = await expenseOf(finance, application);
    expect(await finance.call(`${EXPENSE}/StartAudit`, { id })).toMatchObject({ auditPhase: 'Reviewing' });
    expect(await tasksOf(secretary, id)).toHaveLength(1);
  });

  test('by one signature in two seats of a countersign', async () => {
    const { foundation, officer, secretary, finance, apply } = await cast();
    const chair = await foundation.hire('chair', ['理事长']);
    const [flow] = (await foundation.admin.call('AuditFlow/GetAll', { keyword: '支出默认流程' })).items;
    await foundation.admin.call('AuditFlow/Update', { ...flow, nodes: [{ desc: '会签', ...allOf(secretary, chair) }] });
    await away(secretary, chair);
    const application = await apply();
    await application.decide(officer, 'Pass');
    await application.decide(chair, 'Pass');
    on('2026-04-21');
    const { id } = await expenseOf(finance, application);
    expect(await finance.call(`${EXPENSE}/StartAudit`, { id })).toMatchObject({ auditPhase: 'Reviewing' });
  });
});

describe('an agent', () => {
  test("who has gone to a partner does not get the foundation's review of that partner", async () => {
    const { foundation, officer, staff, unitId, apply, holders } = await cast();
    await away(officer, staff);
    await foundation.changeUser(staff, { roleNames: ['伙伴'], organizationUnitIds: [unitId] });
    expect(await holders(await apply())).toEqual([officer.id]);
  });

  test.each(['an agent', 'a transfer'])('who goes to the partner loses the task that came by %s', async (way) => {
    const { foundation, admin, officer, staff, unitId, apply } = await cast();
    if (way === 'an agent') await away(officer, staff);
    const application = await apply();
    const [taskId] = await tasksOf(officer, application.id);
    if (taskId) await application.send(officer, 'Transfer', { taskId, userId: staff.id });
    await foundation.changeUser(staff, { roleNames: ['伙伴'], organizationUnitIds: [unitId] });
    expect([await application.phase(), await tasksOf(staff, application.id)]).toEqual(['Blocked', []]);
    await expect(application.send(admin, 'Reassign', { userId: staff.id })).rejects.toThrow(/^409 .*可以审批的机构/);
    await application.send(admin, 'Reassign', { userId: officer.id });

    const asking = { taskId: (await tasksOf(officer, application.id))[0], userId: staff.id };
    await expect(application.send(officer, 'Transfer', asking)).rejects.toThrow(/^409 .*可以审批的机构/);
    await application.send(officer, 'AddSigner', asking);
    expect(await application.decide(staff, 'Pass')).toMatchObject({ auditPhase: 'Reviewing' });
  });

  test('keeps the person whom they stand for from being deleted', async () => {
    const { foundation, admin, finance, staff } = await cast();
    const chair = await foundation.hire('chair', ['理事长']);
    await foundation.useFlow(DONATION, [{ subjects: [foundation.role('理事长')] }]);
    await away(chair, staff);
    await submitted(finance, DONATION, gift());
    await expect(admin.call('User/Delete', { id: chair.id })).rejects.toThrow(/^409 .*参与过审批/);
  });
});

describe('a returned request reaches the overseers', () => {
  test.each(['before', 'after'])('when its applicant loses its page %s the return', async (when) => {
    const { foundation, admin, finance, secretary, unattended, lastNotice } = await cast();
    const heir = await foundation.hire('heir', ['财务']);
    await foundation.useFlow(DONATION, [oneOf(secretary)]);
    const record = await submitted(finance, DONATION, gift());
    if (when === 'after') await record.decide(secretary, 'Back');
    await foundation.changeUser(finance, { roleNames: ['员工'] });
    if (when === 'before') await record.decide(secretary, 'Back');
    await expect(record.resubmit()).rejects.toThrow(/^40[34]/);
    expect([await unattended(), await lastNotice()]).toEqual([[record.id], '待交接']);
    await admin.call('Reviewer/HandOver', { fromUserId: finance.id, toUserId: heir.id });
    expect(await record.send(heir, 'Audit', { action: 'Continue' })).toMatchObject({ auditPhase: 'Reviewing' });
    expect(await unattended()).toEqual([]);
  });

  test('when its applicant has gone to another partner', async () => {
    const { foundation, admin, officer, partner, unitId, otherUnitId, apply, unattended } = await cast();
    const heir = await foundation.hire('heir', ['伙伴'], { organizationUnitIds: [unitId] });
    const application = await apply();
    await application.decide(officer, 'Back');
    await foundation.changeUser(partner, { organizationUnitIds: [otherUnitId] });
    await expect(application.resubmit()).rejects.toThrow(/^404/);
    expect(await unattended()).toEqual([application.id]);
    await application.send(admin, 'HandOver', { userId: heir.id });
    expect(await application.send(heir, 'Audit', { action: 'Continue' })).toMatchObject({ auditPhase: 'Reviewing' });
  });

  test('for as long as its partner is suspended, and can be withdrawn', async () => {
    const { admin, officer, unitId, apply, unattended } = await cast();
    const application = await apply();
    await application.decide(officer, 'Back');
    await admin.call('OrganizationUnit/SetSuspended', { id: unitId, isSuspended: true });
    expect(await unattended()).toEqual([application.id]);
    await admin.call('OrganizationUnit/SetSuspended', { id: unitId, isSuspended: false });
    expect(await unattended()).toEqual([]);
    await admin.call('OrganizationUnit/SetSuspended', { id: unitId, isSuspended: true });
    expect(await application.send(admin, 'Withdraw')).toMatchObject({ auditPhase: 'Draft' });
  });
});
