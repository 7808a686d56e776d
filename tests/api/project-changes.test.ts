import { afterEach, describe, expect, test } from 'vitest';
import { file, submitted } from '../support/foundation';
import { approved, FILINGS, newProject, passAll } from '../support/projects';
import { clock } from '../support/server';
import { CHANGE, input, on, projectCast } from '../support/project-cast';

const { officer, secretary, staff, partner, cast, byStaff, byOfficer, workspace, dutyOf } = await projectCast();
afterEach(() => void (clock.time = null));

describe('a change', () => {
  async function drafted(projectId: string, who = partner, service = 'ExternalProject') {
    const change = await file(who, CHANGE, { sourceProjectId: projectId, displayName: '追加', reason: '扩大' });
    const { targetExternalProjectId, targetInternalProjectId } = await change.get();
    const copy = () => who.call(`${service}/Get`, { id: targetExternalProjectId ?? targetInternalProjectId });
    return {
      change,
      copy,
      edit: async (changes: object) => who.call(`${service}/Update`, { ...(await copy()), ...changes }),
    };
  }

  test('revises the project under its own id once approved, and not before', async () => {
    const projectId = await newProject(cast, 'External', { displayName: '要变更的' });
    const before = await workspace(projectId);
    const { change, copy, edit } = await drafted(projectId);
    await expect(change.submit()).rejects.toThrow(/^409 .*完全相同/);
    await expect(drafted(projectId)).rejects.toThrow(/^409 .*同时只能有一个/);
    await expect(partner.call('ExternalProject/StartAudit', await copy())).rejects.toThrow(/^409 .*请在变更申请中提交/);

    const [activity, people] = (await copy()).budgetItems;
    await edit({ endDate: '2026-12-15', budgetItems: [{ ...activity, money: 450_000 }, people] });
    expect(await change.submit()).toMatchObject({
      changeTypes: '周期、预算',
      diff: [{ from: '2026-11-30', to: '2026-12-15' }, { label: '预算' }, { from: '¥600,000.00', to: '¥650,000.00' }],
    });
    await expect(edit({ goal: '偷改' })).rejects.toThrow(/^409 .*正在审批/);
    expect((await workspace(projectId)).project.totalMoney).toBe(600_000);

    await passAll(cast, CHANGE, change.id);
    const after = await workspace(projectId);
    expect(after.project).toMatchObject({
      totalMoney: 650_000,
      originalMoney: 600_000,
      endDate: '2026-12-15',
      budgetVersion: 2,
    });
    expect(after.budget).toMatchObject([{ id: before.budget[0].id, money: 450_000 }, { id: before.budget[1].id }]);
    expect(after.duties).toHaveLength(before.duties.length + 1);
    expect(await officer.call('ExternalProject/GetDetailByProjectId', { projectId })).toMatchObject({
      adjustFlag: 'Complete',
      projectId,
    });
    for (const service of ['Project', 'ExternalProject'])
      expect((await officer.call(`${service}/GetAll`, { displayName: '要变更的' })).totalCount).toBe(1);
    await expect(edit({ goal: '偷改' })).rejects.toThrow(/^409/);
    expect((await change.status()).seal.problem).toBeNull();
  });

  test('leaves nothing when it is rejected and deleted, and cannot drop a report that was filed', async () => {
    const projectId = await newProject(cast);
    await approved(cast, ...input('progress', projectId));
    const { change, copy, edit } = await drafted(projectId);
    const { phases } = await copy();
    await edit({ phases: [] });
    await expect(change.submit()).rejects.toThrow(/^409 第 1 期进展报告已经提交/);
    await edit({ phases, displayName: '新名字' });
    await change.submit();
    await change.decide(officer, 'Reject');
    await change.send(partner, 'Delete');
    await expect(copy()).rejects.toThrow(/^404/);
    expect((await workspace(projectId)).project.displayName).toBe('课后陪伴');
  });

  test('shortens an internal project too, and its months go', async () => {
    const projectId = await newProject(byStaff, 'Internal');
    const { change, edit } = await drafted(projectId, staff, 'InternalProject');
    await edit({ endDate: '2026-09-30' });
    await change.submit();
    await passAll(cast, CHANGE, change.id);
    expect(await dutyOf(projectId, '2026年10月总结')).toMatchObject({ taskState: 'NoTask' });
  });

  test('is the only way to another total; money moves between lines with a reason', async () => {
    const projectId = await newProject(cast);
    const [a, b] = (await workspace(projectId)).budget;
    const move = (items: object[]) =>
      officer.call('ExternalProject/UpdateBudgetItem', { projectId, reason: '调剂', items });
    await expect(move([{ id: a.id, money: 400_001 }])).rejects.toThrow(/^409 .*请提交变更申请/);
    await move([
      { id: a.id, money: 399_999.99 },
      { id: b.id, money: 200_000.01 },
    ]);
    expect((await (await drafted(projectId)).copy()).budgetItems).toMatchObject([
      { money: 399_999.99 },
      { money: 200_000.01 },
    ]);
    expect((await workspace(projectId)).project).toMatchObject({ budgetVersion: 2, budgetReason: '调剂' });
  });
});

describe('the end', () => {
  test('closing needs an approved summary and nothing pending, and leaves the project read-only', async () => {
    on('2026-12-10');
    const projectId = await newProject(cast);
    await expect(file(officer, ...input('close', projectId))).rejects.toThrow(/^409 .*总结报告还没有通过/);
    const plan = await submitted(partner, ...input('plan', projectId));
    await approved(cast, ...input('summary', projectId));
    const closing = await file(officer, ...input('close', projectId));
    await expect(closing.submit()).rejects.toThrow(/^409 项目还有没办完的记录，不能结项：外部项目月计划 WJ-/);
    await plan.decide(officer, 'Pass');
    await closing.submit();
    await passAll(byOfficer, FILINGS.close()[0], closing.id);

    expect((await workspace(projectId)).project).toMatchObject({
      stage: 'Closed',
      closeDate: '2026-12-10',
      completion: 'AllComplete',
    });
    await expect(plan.send(secretary, 'Void', { opinion: '改' })).rejects.toThrow(/^409 .*已结项，只能查看/);
    expect(await closing.send(partner, 'Get')).toMatchObject({ evaluation: '好' });
    await expect(closing.send(partner, 'Withdraw')).rejects.toThrow(/^40[39]/);
  });

  test('termination keeps the duties that were missed, drops the rest, and stops what is under review', async () => {
    on('2026-05-20');
    const projectId = await newProject(cast);
    const plan = await submitted(partner, ...input('plan', projectId));
    await expect(secretary.call('Project/Terminate', { projectId, reason: ' ' })).rejects.toThrow('400 请填写原因');
    await secretary.call('Project/Terminate', { projectId, reason: '场地' });
    expect((await workspace(projectId)).duties.map(({ taskState }: any) => taskState)).toEqual([
      'None',
      ...Array(9).fill('NoTask'),
    ]);
    await expect(file(partner, ...input('summary', projectId))).rejects.toThrow(/^409 .*“已终止”，不能提交总结报告/);
    await expect(plan.decide(officer, 'Pass')).rejects.toThrow(/^409 .*已终止/);
  });

  test('a proposal can be voided only while nothing is filed on it', async () => {
    const [empty, used] = [await newProject(cast), await newProject(cast)];
    await file(partner, ...input('plan', used));
    await expect(secretary.call('ExternalProject/Void', { id: used, opinion: '误' })).rejects.toThrow(/^409 .*月计划/);
    await secretary.call('ExternalProject/Void', { id: empty, opinion: '误' });
    await expect(workspace(empty)).rejects.toThrow(/^404/);
  });
});
