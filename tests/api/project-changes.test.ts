import { afterEach, describe, expect, test } from 'vitest';
import { file, oneOf, submitted, tasksOf } from '../support/foundation';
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
      diff: [
        { from: '2026-11-30', to: '2026-12-15' },
        { label: '预算' },
        { from: '¥600,000.00', to: '¥650,000.00' },
        { label: '报告日期' },
        { label: '总结报告的应提交日', from: '2026-12-30', to: '2027-01-14' },
        { to: '2026年4月至2026年12月' },
      ],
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
    expect(after.duties.at(-1)).toMatchObject({ title: '总结报告', dueDate: '2027-01-14' });
    expect(await officer.call('ExternalProject/Get', { id: projectId })).toMatchObject({ isSuperseded: true });
    expect(after.duties).toHaveLength(before.duties.length + 1);
    expect(await officer.call('ExternalProject/GetDetailByProjectId', { projectId })).toMatchObject({
      adjustFlag: 'Complete',
      isSuperseded: false,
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

  test("keeps the dates that an officer moved, and files its new version's attachments", async () => {
    const projectId = await newProject(cast);
    const moved = { '2026年5月总结': '2026-06-20', '第 1 期进展报告': '2026-07-31', 总结报告: '2027-03-01' };
    for (const [title, dueDate] of Object.entries(moved))
      await officer.call('Project/ChangeProjectReportSubmitDate', {
        id: (await dutyOf(projectId, title)).id,
        dueDate,
        reason: '汛期',
      });
    const { change, edit } = await drafted(projectId);
    const [upload] = (await partner.upload('Attachment/UploadToTemp', { '补充协议.txt': '虚构' })).items;
    await edit({ endDate: '2026-12-15', attachmentIds: [upload.id] });
    expect((await change.submit()).diff.at(-1)).toMatchObject({ label: '新版本的附件', to: '补充协议.txt' });
    await passAll(cast, CHANGE, change.id);
    for (const [title, dueDate] of Object.entries(moved))
      expect(await dutyOf(projectId, title)).toMatchObject({ dueDate });
    expect(
      (await officer.call('ExternalProjectPhase/GetProjectAttachmentListByPhase', { projectId })).items,
    ).toMatchObject([{ fileName: '补充协议.txt' }]);
  });

  test("that is a partner's draft does not stop the officer's 改期, and takes the new date", async () => {
    const projectId = await newProject(cast);
    const { change, edit } = await drafted(projectId);
    const { id } = await dutyOf(projectId, '第 1 期进展报告');
    const move = (dueDate: string) =>
      officer.call('Project/ChangeProjectReportSubmitDate', { id, dueDate, reason: '汛期' });
    await move('2026-07-31');
    const items = (await workspace(projectId)).budget;
    await expect(
      officer.call('ExternalProject/UpdateBudgetItem', { projectId, reason: '调剂', items }),
    ).rejects.toThrow('测partner的草稿');
    await edit({ goal: '新目标' });
    expect((await change.submit()).diff).toMatchObject([{ field: 'goal' }]);
    await expect(move('2026-08-01')).rejects.toThrow(/^409 .*还没有办完/);
    await passAll(cast, CHANGE, change.id);
    expect(await dutyOf(projectId, '第 1 期进展报告')).toMatchObject({ dueDate: '2026-07-31' });
  });

  test('is not reviewed by someone who edited its new version', async () => {
    const own = await projectCast();
    const editor = await own.foundation.hire('editor', ['伙伴'], { organizationUnitIds: [own.unitId] });
    const { change, copy } = await drafted(await newProject(own.cast, 'External'), own.partner);
    await own.foundation.useFlow('ExternalProjectAdjustment', [oneOf(editor, own.officer)]);
    await editor.call('ExternalProject/Update', { ...(await copy()), goal: '同事改的目标' });
    await change.submit();
    expect([await tasksOf(editor, change.id), await tasksOf(own.officer, change.id)]).toEqual([
      [],
      [expect.any(String)],
    ]);
  });

  test('is finished before a summary can pass', async () => {
    const projectId = await newProject(cast);
    const summary = await submitted(partner, ...input('summary', projectId));
    const { change, edit } = await drafted(projectId);
    await edit({ goal: '新目标' });
    await change.submit();
    const pass = () => passAll(cast, FILINGS.summary()[0], summary.id);
    await expect(pass()).rejects.toThrow(/^409 变更申请 BG-.*还没有办完/);
    await passAll(cast, CHANGE, change.id);
    await pass();
    expect((await workspace(projectId)).project.stage).toBe('SummaryReport');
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

  test('a closed project is chased no more, and can be reopened with a reason', async () => {
    on('2026-08-10');
    const projectId = await newProject(byStaff, 'Internal');
    const isChased = async () =>
      (await officer.call('InternalProjectReport/GetNotCompleteMonthlySummaryProjects', { year: 2026 })).items.some(
        (row: any) => row.projectId === projectId,
      );
    await expect(submitted(staff, ...input('recap', projectId, { date: '2026-09' }, 'Internal'))).rejects.toThrow(
      /^400 2026年9月还没有到/,
    );
    const [service, values] = input('summary', projectId, {}, 'Internal');
    const { id } = await approved(byStaff, service, values);
    expect(await isChased()).toBe(false);

    await expect(officer.call('Project/Reopen', { projectId, reason: '误' })).rejects.toThrow(/^403/);
    await expect(secretary.call('Project/Reopen', { projectId, reason: '' })).rejects.toThrow('400 请填写原因');
    expect(await secretary.call('Project/Reopen', { projectId, reason: '误勾了结项' })).toMatchObject({
      stage: 'ProgressReport',
      closeDate: null,
    });
    expect(JSON.stringify(await secretary.call('Project/GetHistory', { id: projectId }))).toContain('误勾了结项');
    expect(await staff.call(`${service}/Get`, { id })).toMatchObject({ auditPhase: 'Voided' });
    expect((await workspace(projectId)).duties.map(({ taskState }: any) => taskState)).toEqual(Array(9).fill('None'));
    expect(await isChased()).toBe(true);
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
