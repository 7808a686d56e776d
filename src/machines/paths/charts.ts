import { activityStatuses } from '@/domain/activities/activity';
import { signUpStatuses as placeStatuses } from '@/domain/activities/sign-up';
import { applicationStatuses } from '@/domain/calls/application';
import { reviewStatuses } from '@/domain/calls/experts';
import { callStatuses } from '@/domain/calls/open-call';
import { contentCommands, contentPermissions, contentStatuses } from '@/domain/cms/content';
import {
  changeStatuses,
  paymentStatuses,
  receiptBatchStatuses,
  receiptStatuses,
  runStatuses,
} from '@/domain/finance/enums';
import { unitStatuses } from '@/domain/identity/organization-unit';
import { longJobStates } from '@/domain/long-jobs/long-job';
import { signUpStatuses, volunteerStatuses } from '@/domain/people/enums';
import { dutyStates, filings, stages } from '@/domain/projects/enums';
import { auditPhases } from '@/domain/terms/approval';
import { activityLife, activityMachine } from '../activity/machine';
import { placeLife, placeMachine } from '../activity/place';
import { approvalMachine } from '../approval/machine';
import { applicationLife, applicationMachine } from '../call/application';
import { callLife, callMachine } from '../call/call';
import { reviewLife, reviewMachine } from '../call/review';
import { contentMachine } from '../content/machine';
import { changeLife, expenseChangeMachine } from '../expense-change/machine';
import { longJobLife, longJobMachine } from '../long-job/long-job';
import { organisationLife, organisationMachine } from '../organisation/machine';
import { trainingLife, trainingMachine } from '../people/training';
import { volunteerLife, volunteerMachine } from '../people/volunteer';
import { dutyMachine } from '../project/duty';
import { stageMachine } from '../project/stage';
import { paymentLife, paymentMachine } from '../payment/payment';
import { runLife, runMachine } from '../payment/run';
import { receiptBatchLife, receiptBatchMachine } from '../receipt/batch';
import { receiptLife, receiptMachine } from '../receipt/machine';
import { APPROVAL_VERBS } from './moves';
import { castOf, STANDARD } from './scenario';
import { screenCharts, sessionCharts } from './screen-charts';
import type { Chart } from './statechart';

export const approvalChart: Chart = {
  title: '审批',
  heading: 'Approval',
  machine: approvalMachine,
  given: castOf(STANDARD),
  scenario: STANDARD,
  states: auditPhases,
  words: {
    ...APPROVAL_VERBS,
    ApproverLost: '审批人缺位',
    ApproverRestored: '审批人恢复',
    ApproveUnder: '随别的单据通过',
    CallOff: '随别的单据撤销',
    Carry: '沿用申请的审批',
    'same as an approved record': '与申请一致',
    'a signer is missing': '节点缺人',
    'others still to sign': '还有人未签',
    'next node': '到下一节点',
    'last node': '最后一个节点',
    'to a node': '到节点',
    'to the applicant': '给申请人',
    'nobody has passed': '还没人同意',
    'still short': '仍然缺人',
    'straight back': '直达',
    'from the first node': '从头审批',
  },
};

const ALL_RIGHTS = Object.values(contentPermissions);

const lifecycleCharts: Record<string, Chart> = {
  approval: approvalChart,
  content: {
    title: '网站文章',
    heading: 'Website content',
    machine: contentMachine,
    given: '每条路径从一篇写好正文的新草稿开始，以网站编辑的身份登录。',
    states: { ...contentStatuses, Ordinary: '未置顶', Sticky: '已置顶', Erased: '已彻底删除' },
    words: contentCommands,
    cases: {
      有全部权限: { permissions: ALL_RIGHTS },
      没有发布权限: { permissions: ALL_RIGHTS.filter((right) => right !== contentPermissions.Publish) },
    },
  },
  'expense-change': {
    title: '支出变更',
    heading: 'Expense change',
    machine: expenseChangeMachine,
    given: '每条路径从一笔已付款的支出开始，以财务的身份登录，由秘书长审批。',
    states: changeStatuses,
    life: changeLife,
  },
  project: {
    title: '项目阶段',
    heading: 'Project stage',
    machine: stageMachine,
    given: '每条路径从一个立项已通过的项目开始。',
    states: stages,
    words: {
      ...Object.fromEntries(Object.entries(filings).map(([filing, label]) => [`File${filing}`, `提交${label}`])),
      ProgressApproved: '进展报告通过',
      SummaryApproved: '总结报告通过',
      SummaryVoided: '总结报告作废',
      CloseApproved: '结项报告通过',
      Terminate: '终止',
      Reopen: '重开',
      external: '外部项目',
      internal: '内部项目',
      'internal, final': '内部项目的最终总结',
    },
    cases: { 外部项目: { projectType: 'External' }, 内部项目: { projectType: 'Internal' } },
  },
  activity: {
    title: '志愿活动',
    heading: 'Activity',
    machine: activityMachine,
    given: '每条路径从一场已通过审批、正在进行的活动开始。',
    states: activityStatuses,
    life: activityLife,
  },
  'activity-place': {
    title: '活动报名',
    heading: 'Place at an activity',
    machine: placeMachine,
    given: '每条路径从“活动报名”页开始，以员工的身份登录，有一场正在进行的活动。还没报名的人与已取消的人相同。',
    states: placeStatuses,
    life: placeLife,
  },
  duty: {
    title: '应交报告',
    heading: 'Report that is due',
    machine: dutyMachine,
    given: '每条路径从一个进行中的外部项目开始。',
    states: dutyStates,
    words: {
      File: '提交报告',
      Meet: '报告通过',
      Free: '报告撤回、被拒或作废',
      Waive: '不再需要',
      Require: '重新需要',
      'submitted late': '逾期提交',
      'on time': '按时提交',
    },
    cases: {
      按时提交: { submitDate: '2026-07-15', dueDate: '2026-07-15' },
      逾期提交: { submitDate: '2026-07-16', dueDate: '2026-07-15' },
    },
  },
  organisation: {
    title: '伙伴机构',
    heading: 'Partner organisation',
    machine: organisationMachine,
    given: '每条路径从一份已经打开链接的邀请开始。',
    states: unitStatuses,
    life: organisationLife,
  },
  'open-call': {
    title: '公开征集',
    heading: 'Open call',
    machine: callMachine,
    given: '每条路径从一个填好的征集草稿开始，以项目官员的身份登录。发布后有两家机构申请。',
    states: callStatuses,
    life: callLife,
  },
  'call-application': {
    title: '征集申请',
    heading: 'Application to a call',
    machine: applicationMachine,
    given: '每条路径从一家机构在正在进行的征集里点了“开始申请”开始。',
    states: applicationStatuses,
    life: applicationLife,
  },
  'call-review': {
    title: '专家评分',
    heading: "An expert's review",
    machine: reviewMachine,
    given: '每条路径从一位已作利益冲突声明的专家打开分给他的申请开始。',
    states: reviewStatuses,
    life: reviewLife,
  },
  receipt: {
    title: '捐赠票据',
    heading: 'Receipt',
    machine: receiptMachine,
    given: '每条路径从一笔还是草稿的捐赠开始。',
    states: receiptStatuses,
    life: receiptLife,
    words: { 'gift not yet approved': '捐赠还没通过' },
    cases: { 捐赠还没通过: { isApproved: false }, 捐赠已通过: { isApproved: true } },
  },
  'receipt-batch': {
    title: '开票批次',
    heading: 'Receipt batch',
    machine: receiptBatchMachine,
    given: '每条路径从一个有几张票据的新批次开始，以财务的身份登录。',
    states: receiptBatchStatuses,
    life: receiptBatchLife,
    words: { 'every receipt has its number': '每张都有了号码', 'some are left': '还有没开的' },
    cases: { 还有没开的: { waitingCount: 1 }, 每张都有了号码: { waitingCount: 0 } },
  },
  'payment-run': {
    title: '付款批次',
    heading: 'Payment run',
    machine: runMachine,
    given: '每条路径从一个由两笔已通过的支出生成的批次开始，以财务的身份登录。',
    states: runStatuses,
    life: runLife,
    words: { 'nothing is owed': '没有欠款了', 'some are still owed': '还有没付成的' },
    cases: { 还有没付成的: { openCount: 0, failedCount: 1 }, 没有欠款了: { openCount: 0, failedCount: 0 } },
  },
  payment: {
    title: '批次里的一笔付款',
    heading: 'Payment in a run',
    machine: paymentMachine,
    given: '每条路径从一个发给受益人、支出已通过的批次里的一笔开始，以财务的身份登录。',
    states: paymentStatuses,
    life: paymentLife,
    words: { 'it had been paid': '曾经付出过', 'it never left': '没有付出过' },
    cases: { 没有付出过: { date: null }, 曾经付出过: { date: '2026-06-15' } },
    // A payment is restored to the state that it left, so a tester cannot arrange the other.
    leadsTo: {
      'Failed: Resend': 'Resent: Restore (it never left)',
      'Failed: Drop': 'Dropped: Restore (it never left)',
      'Bounced: Resend': 'Resent: Restore (it had been paid)',
      'Bounced: Drop': 'Dropped: Restore (it had been paid)',
    },
  },
  training: {
    title: '培训报名',
    heading: 'Place at a training',
    machine: trainingMachine,
    given: '每条路径从一场已开始的培训的一条报名开始，以组织者的身份登录。',
    states: signUpStatuses,
    life: trainingLife,
  },
  volunteer: {
    title: '志愿者',
    heading: 'Volunteer',
    machine: volunteerMachine,
    given: '每条路径从一位刚报名的志愿者开始。',
    states: volunteerStatuses,
    life: volunteerLife,
  },
  'long-job': {
    title: '后台任务',
    heading: 'Long job',
    machine: longJobMachine,
    given: '每条路径从一次 2,000 行以上的导入或导出开始。',
    states: longJobStates,
    life: longJobLife,
  },
};

export const chartGroups = { 记录: lifecycleCharts, 登录: sessionCharts, 界面: screenCharts };

/** Every machine. An entry gives it a chart on the QA page and in the docs, and a name in `npm run paths`. */
export const charts: Record<string, Chart> = { ...lifecycleCharts, ...sessionCharts, ...screenCharts };
