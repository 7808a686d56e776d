import { answersField } from '../forms/answers';
import { defineRecord } from '../records/declaration';
import { f } from '../records/fields';
import { defineLines, linesField } from '../records/lines';
import { completions, monitoringTypes, riskLevels } from './enums';
import { BY_NAMES, BY_OFFICER, FILED, REMARK } from './filing';
import { YEAR } from './intention';
import { duty } from './project';
import { indicatorFields } from './proposal';

const resultsOf = <Name extends string>(of: Name) =>
  defineLines({
    name: `${of}Result`,
    label: '指标完成',
    of,
    fields: {
      indicatorId: f.text('指标', { internal: true }),
      ...indicatorFields,
      actual: f.decimal('累计完成', { min: 0 }),
    },
    title: 'name',
  });

export const results = {
  progress: resultsOf('progressReport'),
  summary: resultsOf('summaryReport'),
  internal: resultsOf('internalSummary'),
};

const REPORT = {
  ...FILED,
  startDate: f.date('报告期开始', { required: true }),
  endDate: f.date('报告期结束', { required: true }),
  content: f.richText('进展', { required: true }),
  problems: f.longText('遇到的问题'),
  budgetUse: f.longText('提交时的预算执行', { computed: true, incidental: true }),
};
const SELF_ASSESSMENT = { selfAssessment: f.longText('自评', { required: true }) };
const PERIOD = { startDate: f.date('不早于'), endDate: f.date('不晚于') };
const LISTED = {
  addressedTo: 'organizationUnitId',
  title: 'caption',
  filters: { projectId: 'equals' },
  customFilters: { ...BY_NAMES, ...PERIOD },
} as const;

export const progressReport = defineRecord({
  ...LISTED,
  name: 'progressReport',
  label: '进展报告',
  service: 'ExternalProjectProgressReport',
  permission: 'Pages.ProgressReport',
  fields: {
    ...REPORT,
    phaseId: f.ref('哪一期', duty, { required: true }),
    indicators: linesField('指标完成', results.progress),
    nextPlan: f.longText('下一步计划'),
    answers: answersField('项目附表', 'Project'),
    ...REMARK,
  },
  approval: {
    matterType: 'ProgressReport',
    codePrefix: 'JB',
    drafts: 'author',
    defaultFlow: BY_OFFICER,
    summary: ['organizationUnitId'],
  },
});

export const summaryReport = defineRecord({
  ...LISTED,
  name: 'summaryReport',
  label: '总结报告',
  service: 'ExternalProjectSummaryReport',
  permission: 'Pages.SummaryReport',
  fields: {
    ...REPORT,
    phaseId: f.ref('哪一期', duty, { computed: true }),
    indicators: linesField('指标完成', results.summary),
    ...SELF_ASSESSMENT,
    ...REMARK,
  },
  approval: {
    matterType: 'SummaryReport',
    codePrefix: 'ZB',
    drafts: 'author',
    defaultFlow: BY_OFFICER,
    summary: ['organizationUnitId'],
  },
});

export const internalSummary = defineRecord({
  name: 'internalSummary',
  label: '内部项目总结',
  service: 'InternalProjectSummaryReports',
  permission: 'Pages.InternalProjectSummaryReports',
  fields: {
    ...REPORT,
    displayName: f.text('标题', { required: true }),
    year: YEAR,
    isFinal: f.boolean('同时结项', { hint: '通过后项目即结项，不能再提交任何记录' }),
    indicators: linesField('指标完成', results.internal),
    ...SELF_ASSESSMENT,
    ...REMARK,
  },
  title: 'caption',
  filters: { projectId: 'equals', displayName: 'contains', year: 'equals' },
  customFilters: { projectName: BY_NAMES.projectName, userName: f.text('提交人') },
  approval: {
    matterType: 'InternalProjectSummaryReport',
    codePrefix: 'NB',
    drafts: 'author',
    defaultFlow: BY_OFFICER,
    summary: ['projectId'],
  },
});

/** Not addressed to the partner, who never sees the findings. */
export const monitoring = defineRecord({
  name: 'monitoring',
  label: '过程监测',
  service: 'ExternalProjectProcessMonitoring',
  permission: 'Pages.ProcessMonitoring',
  fields: {
    ...FILED,
    title: f.text('标题', { required: true }),
    monitoringType: f.choice('方式', monitoringTypes, { required: true }),
    date: f.date('日期', { required: true, default: 'today' }),
    members: f.text('参加人员', { required: true }),
    findings: f.longText('发现', { required: true, hint: '伙伴看不到' }),
    riskLevel: f.choice('风险', riskLevels),
    rectification: f.longText('整改要求', { hint: '通过后可以发给伙伴' }),
    rectifyDueDate: f.date('整改期限'),
    ...REMARK,
  },
  title: 'caption',
  filters: { projectId: 'equals', title: 'contains', monitoringType: 'equals' },
  customFilters: { ...BY_NAMES, displayName: BY_NAMES.projectName },
  approval: {
    matterType: 'ProcessMonitoring',
    codePrefix: 'JC',
    drafts: 'author',
    defaultFlow: BY_OFFICER,
    summary: ['monitoringType', 'date'],
  },
});

export const closeReport = defineRecord({
  ...LISTED,
  name: 'closeReport',
  label: '结项报告',
  service: 'ExternalProjectCloseReport',
  permission: 'Pages.CloseReport',
  fields: {
    ...FILED,
    closeDate: f.date('结项日期', { required: true, default: 'today' }),
    completion: f.choice('完成度', completions, { required: true }),
    score: f.integer('评分', { min: 0, max: 100, hint: '0 到 100' }),
    evaluation: f.longText('评估意见', { required: true }),
    paidMoney: f.money('已拨', { computed: true }),
    settledMoney: f.money('已结算', { computed: true }),
    refundMoney: f.money('已退', { computed: true }),
    releasedMoney: f.money('未用的预算', { computed: true }),
    surplusHandling: f.longText('结余处理'),
    ...REMARK,
  },
  approval: {
    matterType: 'CloseReport',
    codePrefix: 'JX',
    drafts: 'author',
    defaultFlow: ['项目官员', '秘书长'],
    summary: ['organizationUnitId', 'completion'],
  },
});

export const yearEndSummary = defineRecord({
  name: 'yearEndSummary',
  label: '个人年终总结',
  service: 'InternalPersonalYearEndSummary',
  permission: 'Pages.YearEndSummary',
  authorOnly: true,
  fields: {
    caption: FILED.caption,
    year: YEAR,
    userName: f.text('姓名', { computed: true }),
    content: f.richText('总结', { required: true }),
    nextPlan: f.longText('来年计划'),
    ...REMARK,
  },
  title: 'caption',
  filters: { year: 'equals', userName: 'contains' },
  approval: {
    matterType: 'InternalPersonalYearEndSummary',
    codePrefix: 'GZ',
    drafts: 'author',
    defaultFlow: ['秘书长'],
    personal: true,
  },
});
