import * as xlsx from '@e965/xlsx';
import { afterEach, describe, expect, test } from 'vitest';
import { jobRun } from '@/server/platform/jobs/job';
import { remindOfDuties } from '@/server/projects/reminders';
import { file, submitted } from '../support/foundation';
import { approved, newProject, passAll, proposalOf } from '../support/projects';
import { clock, runtime } from '../support/server';
import { CHANGE, input, on, projectCast } from '../support/project-cast';

const {
  foundation,
  unitId,
  otherUnitId,
  officer,
  secretary,
  staff,
  partner,
  rival,
  projectSeriesId,
  cast,
  byStaff,
  byOfficer,
  workspace,
  dutyOf,
} = await projectCast();
afterEach(() => void (clock.time = null));

describe('from invitation to proposal', () => {
  const letter = {
    startDate: '2026-04-01',
    endDate: '2026-11-30',
    applyMoney: 1000,
    background: '背景',
    goal: '目标',
    targetGroup: '儿童',
    contactName: '何',
    contactMobilePhone: '13800000000',
  };
  const invite = (more = {}) =>
    officer.call('ProjectInvite/Create', {
      displayName: '春季征集',
      organizationUnitId: unitId,
      projectSeriesId,
      year: 2026,
      deadline: '2026-03-10',
      maxMoney: 1000,
      ...more,
    });
  const LETTER = 'ExternalProjectIntention';

  test("a letter must be in time and within the cap, and another partner's invite is not there", async () => {
    const projectInviteId = (await invite()).id;
    expect((await partner.call('Notice/GetAll')).items[0].title).toBe('项目邀请：春季征集');
    await expect(file(rival, LETTER, { ...letter, projectInviteId })).rejects.toThrow(/^404/);
    on('2026-03-11');
    await expect(submitted(partner, LETTER, { ...letter, projectInviteId })).rejects.toThrow(
      /^409 .*已于 2026-03-10 截止/,
    );
    on('2026-03-10');
    await expect(submitted(partner, LETTER, { ...letter, projectInviteId, applyMoney: 1000.01 })).rejects.toThrow(
      /^400 .*资助上限 ¥1,000.00/,
    );
    const record = await file(partner, LETTER, { ...letter, projectInviteId, organizationUnitId: otherUnitId });
    expect(await record.send(partner, 'StartAuditWithValidData')).toMatchObject({
      auditPhase: 'Reviewing',
      displayName: '春季征集',
      organizationUnitId: unitId,
    });
  });

  test('the cap binds all letters and their proposals together, and an answered invitation keeps its addressee', async () => {
    on('2026-03-01');
    const sent = await invite();
    const asking = (applyMoney: number) => ({ ...letter, projectInviteId: sent.id, applyMoney });
    const { id: intentionId } = await approved(cast, LETTER, asking(600));
    await expect(submitted(partner, LETTER, asking(400.01))).rejects.toThrow(/^400 .*其他申请已有 ¥600.00/);
    await submitted(partner, LETTER, asking(300));
    const budget = (money: number) => ({ budgetItems: [{ itemName: '活动', expenseCategory: 'ActivityCost', money }] });
    const proposal = await file(partner, 'ExternalProject', { intentionId, ...budget(700.01) });
    await expect(proposal.submit()).rejects.toThrow(/^400 总预算超过了.*资助上限/);
    await proposal.update(budget(700));
    await proposal.submit();
    await expect(submitted(partner, LETTER, asking(1))).rejects.toThrow(/^400 .*已有 ¥1,000.00/);
    const edit = (more: object) => officer.call('ProjectInvite/Update', { ...sent, ...more });
    await expect(edit({ organizationUnitId: otherUnitId })).rejects.toThrow(/^409 .*已经回应了这份邀请/);
    await expect(edit({ maxMoney: 999 })).rejects.toThrow(/^400 .*不能比这更低/);

    await passAll(cast, 'ExternalProject', proposal.id);
    const change = await file(partner, CHANGE, { sourceProjectId: proposal.id, displayName: '追加', reason: '追加' });
    const copy = await partner.call('ExternalProject/Get', { id: (await change.get()).targetExternalProjectId });
    await partner.call('ExternalProject/Update', { ...copy, budgetItems: [{ ...copy.budgetItems[0], money: 900 }] });
    await change.submit();
    expect((await change.status(officer)).warnings).toEqual([expect.stringContaining('¥1,200.00，超过了它的上限')]);
    await passAll(cast, CHANGE, change.id);
    await expect(submitted(partner, LETTER, asking(1))).rejects.toThrow(/^400 .*已有 ¥1,200.00/);
  });

  test('an internal invitation stays in the foundation, and its cap binds the proposal', async () => {
    on('2026-03-01');
    await expect(invite({ isInternal: true })).rejects.toThrow(/^400 内部项目的邀请只能发给基金会/);
    const { organizationUnitId } = await staff.call('InternalProject/Create', proposalOf(byStaff));
    const { id: projectInviteId } = await invite({ isInternal: true, organizationUnitId });
    await expect(submitted(staff, 'InternalProject', proposalOf(byStaff, { projectInviteId }))).rejects.toThrow(
      /^400 总预算超过了/,
    );
  });

  test("a diligence notice is offered only its organisation's members", async () => {
    const { items } = await officer.call('NotifyRecord/GetReceivers', { organizationUnitId: unitId });
    expect(items).toMatchObject([{ id: partner.id }]);
  });

  test('an approved letter allows one proposal, filled in from it', async () => {
    const values = { ...letter, displayName: '图书角', projectSeriesId, year: 2026 };
    await expect(
      file(partner, 'ExternalProject', { intentionId: (await file(partner, LETTER, values)).id }),
    ).rejects.toThrow(/^409 .*还没有通过/);
    const intentionId = (await approved(cast, LETTER, values)).id;
    const proposal = await file(partner, 'ExternalProject', { intentionId });
    expect(await proposal.get()).toMatchObject({
      displayName: '图书角',
      goal: '目标',
      totalMoney: 1000,
      projectId: proposal.id,
    });
    await expect(file(partner, 'ExternalProject', { intentionId })).rejects.toThrow(/^409 .*已经有立项书/);

    await proposal.update({ paymentPlan: [{ dueDate: '2026-04-01', money: 999 }] });
    await expect(proposal.submit()).rejects.toThrow(/^400 拨款计划合计 ¥999.00/);
    await proposal.update({ paymentPlan: [] });
    await proposal.submit();
    expect([(await proposal.status(officer)).warnings, (await proposal.status()).warnings]).toEqual([
      ['这个机构还没有已通过的尽职调查'],
      [],
    ]);
  });

  test('a series has two levels', async () => {
    const child = await officer.call('ProjectSeries/Create', { title: '阅读', parentId: projectSeriesId });
    await expect(officer.call('ProjectSeries/Create', { title: '三级', parentId: child.id })).rejects.toThrow(
      /^400 系列最多两级/,
    );
    expect(
      (await partner.call('ProjectSeries/GetSubProjectSeriesList', { parentId: projectSeriesId })).items,
    ).toMatchObject([{ id: child.id }]);
  });
});

describe('duties', () => {
  test('an approved proposal makes its due dates, and the due day itself is not late', async () => {
    const projectId = await newProject(cast);
    const { duties } = await workspace(projectId);
    expect(duties).toHaveLength(8 + 2);
    expect([duties[0], duties.at(-1)]).toMatchObject([
      { title: '2026年4月总结', dueDate: '2026-05-05' },
      { title: '总结报告', dueDate: '2026-12-30' },
    ]);

    on('2026-06-05');
    const recap = await submitted(partner, ...input('recap', projectId));
    await recap.decide(officer, 'Back');
    on('2026-06-20');
    await recap.resubmit();
    await recap.decide(officer, 'Pass');
    expect(await dutyOf(projectId, '2026年5月总结')).toMatchObject({ taskState: 'Complete', submitDate: '2026-06-05' });

    on('2026-07-16');
    const report = await submitted(partner, ...input('progress', projectId));
    expect(await dutyOf(projectId, '第 1 期进展报告')).toMatchObject({ taskState: 'Ongoing' });
    await report.decide(officer, 'Reject');
    expect(await dutyOf(projectId, '第 1 期进展报告')).toMatchObject({ taskState: 'None', submitDate: null });
    await approved(cast, ...input('progress', projectId));
    expect(await dutyOf(projectId, '第 1 期进展报告')).toMatchObject({ taskState: 'DelayComplete' });
  });

  test('a month has one plan, even from two at once, and its summary starts from it', async () => {
    const projectId = await newProject(cast);
    const outcomes = await Promise.allSettled(
      [1, 2].map(() => file(partner, ...input('plan', projectId, { date: '2026年5月' }))),
    );
    expect(outcomes.flatMap((outcome) => ('reason' in outcome ? outcome.reason.message : []))).toEqual([
      expect.stringMatching(/^409 这个项目已经有2026年5月的计划/),
    ]);
    await expect(file(partner, ...input('plan', projectId, { date: '2026-12' }))).rejects.toThrow(
      /^400 .*不在项目的起止日期/,
    );
    expect(await partner.call('ExternalMonthlyPlan/GetExternalProjectIdListByDate', { date: '2026-05-20' })).toContain(
      projectId,
    );

    const recap = await file(partner, 'ExternalMonthlySummarize', { projectId, date: '2026-05' });
    expect((await recap.get()).tasks).toMatchObject([{ content: '开班', planTaskId: expect.any(String) }]);
    await expect(recap.submit()).rejects.toThrow('400 完成情况第 1 行：请选择完成度');
  });

  test('the partner is reminded before a date, weekly after it, and on request; only a permission moves it', async () => {
    const projectId = await newProject(cast, 'External', {
      displayName: '提醒我',
      startDate: '2025-01-01',
      endDate: '2025-01-31',
      phases: [],
    });
    const reminders = async (date: string) => {
      on(date);
      await remindOfDuties.run(jobRun(runtime, foundation.tenantId), null);
      return (await partner.call('Notice/GetAll', { maxResultCount: 1000 })).items.filter(
        ({ title }: any) => title === '请提交：提醒我 2025年1月总结',
      ).length;
    };
    expect([
      await reminders('2025-02-01'),
      await reminders('2025-02-02'),
      await reminders('2025-02-08'),
      await reminders('2025-02-09'),
    ]).toEqual([0, 1, 1, 2]);
    expect((await partner.call('Project/GetMyDuties')).items).toMatchObject([
      { title: '2025年1月总结' },
      { title: '总结报告' },
    ]);
    expect(await officer.call('ExternalProjectSummaryReport/SendNotify', { projectId })).toEqual({ recipientCount: 1 });
    await expect(officer.call('ExternalProjectProgressReport/SendNotify', { projectId })).rejects.toThrow(
      /^409 .*不需要提醒/,
    );

    const move = { id: (await dutyOf(projectId, '总结报告')).id, dueDate: '2025-04-01', reason: '春节' };
    await expect(partner.call('Project/ChangeProjectReportSubmitDate', move)).rejects.toThrow(/^403/);
    await officer.call('Project/ChangeProjectReportSubmitDate', move);
    expect((await officer.call('Project/GetHistory', { id: projectId })).items.at(-1).changes[0].to).toBe(
      '总结报告由 2025-03-02 改为 2025-04-01：春节',
    );
  });
});

describe('who sees what', () => {
  test("a partner sees no monitoring and nothing of another's project, in the workspace or its files", async () => {
    const projectId = await newProject(cast);
    const attach = async (who: typeof partner, files: Record<string, string>) =>
      (await who.upload('Attachment/UploadToTemp', files)).items.map(({ id }: any) => id);
    await approved(
      byOfficer,
      ...input('monitoring', projectId, { attachmentIds: await attach(officer, { '内部.txt': '秘密' }) }),
    );
    const plan = await file(
      partner,
      ...input('plan', projectId, {
        attachmentIds: [
          ...(await attach(partner, { '课表.txt': '一' })),
          ...(await attach(partner, { '课表.txt': '二' })),
        ],
      }),
    );

    expect(JSON.stringify(await workspace(projectId, partner))).not.toContain('走访');
    const zipped = async (who: typeof partner, call: string, range: object) => {
      const zip = xlsx.CFB.read(
        await who.download(`ExternalProjectPhase/BatchDownloadProject${call}Attachment`, { projectId, ...range }),
        { type: 'buffer' },
      );
      return zip.FileIndex.filter(({ name }: any) => name.endsWith('.txt')).map(
        ({ name, content }: any) => `${Buffer.from(name, 'latin1').toString()}=${Buffer.from(content).toString()}`,
      );
    };
    expect(await zipped(partner, 'Phases', { stage: 'ProgressReport' })).toEqual(['课表.txt=一', '课表（2）.txt=二']);
    expect(await zipped(officer, 'Phases', {})).toEqual(['内部.txt=秘密']);
    await plan.submit();
    expect(await zipped(officer, 'Phases', {})).toHaveLength(3);
    expect(await zipped(officer, 'Month', { year: 2026, month: 5 })).toHaveLength(2);

    await officer.call('ExternalProjectProcessMonitoring/SendNotify', { projectId });
    expect((await partner.call('Notice/GetAll')).items[0].content).toBe('补齐登记\n整改期限：未定');
    for (const call of [
      'Project/GetWorkspace',
      'Project/GetProjectBasicDetail',
      'ExternalProjectPhase/GetProjectAttachmentListByPhase',
      'ExternalMonthlySummarize/GetPrefill',
    ]) {
      await expect(rival.call(call, { projectId, date: '2026-05' }), call).rejects.toThrow(/^404/);
    }
    await expect(file(rival, ...input('plan', projectId))).rejects.toThrow(/^404/);
    await expect(plan.send(rival, 'Get')).rejects.toThrow(/^404/);
  });

  test("an assigned partner reads an internal project's basics, and no more", async () => {
    const projectId = await newProject(byStaff, 'Internal');
    await officer.call('Project/UpdateMapping', { projectId, organizationUnitIds: [unitId] });
    expect((await officer.call('Project/GetProjectMappings', { projectId })).items).toEqual([
      { id: unitId, displayName: '甲社工' },
    ]);
    expect(await partner.call('Project/GetProjectBasicDetail', { projectId })).toMatchObject({
      displayName: '课后陪伴',
    });
    await expect(workspace(projectId, partner)).rejects.toThrow(/^404/);
    await expect(rival.call('Project/GetProjectBasicDetail', { projectId })).rejects.toThrow(/^404/);
    expect(await staff.call('InternalProject/Copy', { projectId })).toMatchObject({
      displayName: '课后陪伴（副本）',
      auditPhase: 'Draft',
      totalMoney: 600_000,
      startDate: null,
    });
  });

  test('a year-end summary is one to a person, and hidden from colleagues', async () => {
    const SERVICE = 'InternalPersonalYearEndSummary';
    const own = await submitted(staff, SERVICE, { year: 2026, content: '<p>一年</p>' });
    await expect(file(staff, SERVICE, { year: 2026 })).rejects.toThrow(/^409 .*每人每年一份/);
    await expect(own.send(officer, 'Get')).rejects.toThrow(/^404/);
    expect([
      (await officer.call(`${SERVICE}/GetAll`)).totalCount,
      (await secretary.call(`${SERVICE}/GetAll`)).totalCount,
    ]).toEqual([0, 1]);
  });

  test('a diligence notice reaches the partner and shows when it was read; a supplement is sealed', async () => {
    const { id } = await officer.call('NotifyRecord/Create', {
      title: '下周走访',
      notifyType: 'OrganizationInvestigation',
      hostId: unitId,
      content: '<p>请准备</p>',
    });
    await partner.call('NotifyRecord/MarkRead', { id });
    expect(await officer.call('NotifyRecord/GetDetail', { id })).toMatchObject({
      receivers: [partner.id],
      sendStatus: 'Sent',
      readTime: expect.any(String),
    });

    const SERVICE = 'ExternalDueDiligenceRecord';
    const visit = {
      organizationUnitId: otherUnitId,
      startDate: '2026-03-01',
      endDate: '2026-03-01',
      place: '办公室',
      members: '王',
      orgInfo: '情况',
      omnibusOpinion: '意见',
      conclusion: 'Failed',
    };
    const record = await approved(byOfficer, SERVICE, visit);
    expect(
      (await officer.call(`${SERVICE}/ImproveTheDueDiligenceReport`, { id: record.id, content: '补充' })).supplement,
    ).toMatch(/测officer：补充$/);
    expect((await officer.call(`${SERVICE}/GetStatus`, { audit: record.id })).seal.problem).toBeNull();
    expect((await (await submitted(rival, 'ExternalProject', proposalOf(cast))).status(officer)).warnings[0]).toContain(
      '不建议合作',
    );
  });
});
