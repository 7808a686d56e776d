import { afterAll, beforeAll, expect, test } from 'vitest';
import { fileUrl } from '@/domain/files/attachments';
import { newFoundation, PLATFORM, submitted } from '../support/foundation';
import { HEIC } from '../support/pictures';
import { approved, FILINGS, newProject, passAll } from '../support/projects';
import { rowsOf } from '../support/samples';
import { clock } from '../support/server';

const foundation = await newFoundation();
const [admin, secretary] = [
  foundation.admin.with(PLATFORM),
  (await foundation.hire('secretary', ['秘书长'])).with(PLATFORM),
];
const [first, second] = [await foundation.addPartnerUnit('甲'), await foundation.addPartnerUnit('乙')];
const seriesNamed = async (title: string) => (await admin.call('ProjectSeries/Create', { title })).id;
const [education, elderly] = [await seriesNamed('教育'), await seriesNamed('助老')];
const cast = {
  author: admin,
  reviewers: [secretary, secretary],
  organizationUnitId: first,
  projectSeriesId: education,
};

const on = (date: string) => void (clock.time = new Date(`${date}T00:10:00+08:00`));
const filing = (name: keyof typeof FILINGS, projectId: string, more = {}) =>
  [FILINGS[name]()[0], { ...FILINGS[name]()[1], projectId, ...more }] as const;
const project = (displayName: string, startDate: string, endDate: string, money: number, more = {}) =>
  newProject(cast, 'External', {
    displayName,
    startDate,
    endDate,
    phases: [],
    budgetItems: [{ itemName: '活动', expenseCategory: 'ActivityCost', money }],
    ...more,
  });
const report = async (name: string, query = {}, who = admin) =>
  who.call(`ExternalProjectReport/Get${name}`, { year: 2026, ...query });

let running: string;

// Today is 5 August 2026, the day on which July's summaries are due.
beforeAll(async () => {
  // April on time, May late, June under review, July due today. Its progress report is 21 days overdue. Changed from 100.10 to 150.10.
  running = await project('进行', '2026-04-01', '2027-03-31', 100.1, {
    phases: [{ stage: 'ProgressReport', dueDate: '2026-07-15' }],
  });
  for (const [day, date] of [
    ['2026-05-05', '2026-04'],
    ['2026-06-06', '2026-05'],
  ])
    await (on(day!), approved(cast, ...filing('recap', running, { date })));
  await submitted(admin, ...filing('recap', running, { date: '2026-06' }));
  const copy = await admin.call('ExternalProject/CopyCreate', {
    projectId: running,
    budgetItems: [{ itemName: '活动', expenseCategory: 'ActivityCost', money: 150.1 }],
  });
  await approved(cast, 'ExternalProjectChangeApply', {
    sourceProjectId: running,
    targetExternalProjectId: copy.id,
    displayName: '追加',
    reason: '原因',
  });

  // Ended 91 days ago with nothing filed: two months, and a summary due on 5 June.
  await project('搁置', '2026-04-20', '2026-05-06', 200.2, { organizationUnitId: second, projectSeriesId: elderly });
  // Ended 90 days ago. Its one month is missing, and its summary was on time.
  await approved(cast, ...filing('summary', await project('待结', '2026-05-01', '2026-05-07', 300.3)));
  await secretary.call('Project/Terminate', {
    projectId: await project('终止', '2026-06-01', '2026-12-31', 400.4),
    reason: '场地',
  });
  await project('去年', '2025-01-01', '2025-12-31', 9999);
  await newProject(cast, 'Internal');
  on('2026-08-05');
});
afterAll(() => void (clock.time = null));

test('the overview counts each project once, at its current budget', async () => {
  expect(await report('Macroscopic')).toMatchObject({
    projectCount: 4,
    partnerCount: 2,
    totalMoney: 1051,
    byStage: [2, 0, 1, 0, 1].map((count) => ({ count })),
    bySeries: [
      { title: '教育', count: 3, totalMoney: 850.8 },
      { title: '助老', totalMoney: 200.2 },
    ],
    reports: { Complete: 2, DelayComplete: 1, None: 5 },
    onTimeRate: 0.25,
    overdue: { monthly: 3, progress: 1, summary: 1, closing: 2 },
  });
  expect(await admin.call('Project/GetSummary', { year: 2026, projectType: 'External' })).toMatchObject({
    totalMoney: 1051,
  });
  expect(await report('Macroscopic', { year: 2027 })).toMatchObject({ projectCount: 1 });
  expect(await report('Macroscopic', { year: 2030 })).toMatchObject({ projectCount: 0, onTimeRate: null });
  expect(await admin.call('InternalProjectReport/GetMacroscopic')).toMatchObject({
    projectCount: 1,
    totalMoney: 600_000,
    overdue: { monthly: 1 },
  });
});

test('the rows behind it', async () => {
  expect((await report('Microcosmics', { sorting: 'totalMoney' })).items).toMatchObject([
    {
      projectName: '进行',
      originalMoney: 100.1,
      totalMoney: 150.1,
      elapsedPercent: 35,
      nextDue: '2026-07-15 第 1 期进展报告',
      monthlyState: 'Ongoing',
      progressState: 'None',
    },
    { projectName: '搁置', orgName: '乙', elapsedPercent: 100, progressState: 'NoTask' },
    { projectName: '待结', summaryState: 'Complete' },
    { projectName: '终止', nextDue: null, summaryState: 'NoTask' },
  ]);
  expect((await report('NotCompleteMonthlySummaryProjects')).items).toMatchObject([
    { projectName: '待结', months: '2026年5月' },
    { projectName: '搁置', months: '2026年4月、2026年5月' },
    { projectName: '进行', months: null, awaitingReview: '2026年6月' },
  ]);
  expect((await report('NotCompleteProgressReportProjects')).items).toMatchObject([
    { projectId: running, daysLate: 21 },
  ]);
  expect((await report('NotCompleteSummaryReportProjects')).items).toMatchObject([
    { projectName: '搁置', dueDate: '2026-06-05', daysLate: 61 },
  ]);
  expect((await report('NotClosingNormallyProjects')).items).toMatchObject([
    { reason: '已终止：场地' },
    { reason: '结束 91 天仍未结项' },
  ]);
  expect((await report('ReportPunctuality', { taskState: 'None' })).totalCount).toBe(5);
});

test('a table exports, and a partner gets its own rows alone', async () => {
  const [header, ...rows] = rowsOf(
    await admin.download('ExternalProjectReport/ExportMicrocosmics', { year: 2026, status: 'ProjectApproval' }),
  );
  expect(rows.map((row) => row[header!.indexOf('现行预算')])).toEqual([200.2, 150.1]);
  const partner = await foundation.hire('partner', ['伙伴'], { organizationUnitIds: [second] });
  expect(await report('Macroscopic', {}, partner.with(PLATFORM))).toMatchObject({ projectCount: 1, totalMoney: 200.2 });
});

test('the website gets a project and its results only while it is shown', async () => {
  const site = (path: string) =>
    foundation.visitor
      .send(`/api/public/${foundation.tenantId}/${path}`, {}, undefined, 'GET')
      .then((response) => response.json());
  await admin.call('Project/UpdateProjectBasicDetail', {
    projectId: running,
    publicSummary: '<p>简介<script>1</script></p>',
  });
  const [photo] = (await admin.upload('Attachment/UploadToTemp', { 'IMG_1.HEIC': HEIC })).items;
  const withPhoto = { projectId: running, publicSummary: `<a href="${fileUrl(photo.id)}">照片</a>` };
  await expect(admin.call('Project/UpdateProjectBasicDetail', withPhoto)).rejects.toThrow(/^400 .*是 HEIC 照片/);
  expect((await site(`projects/${running}`)).error.code).toBe(404);
  await admin.call('Project/ChangePublicShow', { projectId: running });
  expect((await site('projects')).result.items).toEqual([
    {
      id: running,
      displayName: '进行',
      seriesTitle: null,
      stage: 'ProjectApproval',
      startDate: '2026-04-01',
      endDate: '2027-03-31',
      cover: null,
      summary: '<p>简介</p>',
      results: '',
    },
  ]);
});

test("a project's own form is asked with its progress reports, and sealed with them", async () => {
  const projectId = await project('问卷', '2031-01-01', '2031-03-31', 1, {
    phases: [{ stage: 'ProgressReport', dueDate: '2031-02-01' }],
  });
  const design = (hostId: string) =>
    admin.call('CustomForm/Create', {
      name: '附表',
      formType: 'Project',
      hostId,
      fields: [{ key: 'schools', label: '学校数', type: 'Number', required: true }],
    });
  const [own, other] = [await design(projectId), await design(running)];
  const answered = (answers?: object) =>
    submitted(admin, ...filing('progress', projectId, { endDate: '2031-02-01', answers }));
  expect((await admin.call('ExternalProjectProgressReport/GetPrefill', { projectId })).answers).toMatchObject({
    formId: own.id,
  });
  await expect(answered()).rejects.toThrow(/^400 .*附表/);
  await expect(answered({ formId: other.id, values: { schools: 1 } })).rejects.toThrow(/^400 .*不是这个项目的/);
  const sent = await answered({ formId: own.id, values: { schools: 6 } });
  expect((await sent.get()).answers.texts).toEqual({ schools: '6' });

  const results = async () =>
    (await admin.call('CustomFormAnswer/GetByForm', { id: own.id })).items.map(({ texts }: any) => texts);
  expect(await results()).toEqual([]);
  await passAll(cast, FILINGS.progress()[0], sent.id);
  expect(await results()).toEqual([{ schools: '6' }]);
  expect((await admin.call('Project/GetOptions', { filing: 'Progress' })).items.map(({ id }: any) => id)).toEqual([
    running,
  ]);
});
