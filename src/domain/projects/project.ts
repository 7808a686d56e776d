import { organizationUnit } from '@/domain/identity/organization-unit';
import { user } from '@/domain/identity/user';
import { defineRecord, type Dto } from '../records/declaration';
import { f } from '../records/fields';
import { defineSettings } from '../services/settings';
import { budgetCategories, completions, dutyKinds, dutyStates, projectTypes, stages, type ProjectType } from './enums';
import { ORG_NAME, YEAR } from './intention';
import { reachFields } from './reach';
import { projectSeries } from './series';

/**
 * What other records refer to. An approved proposal makes it and lends it its id; an approved change revises it.
 * A proposal is only one version of it, so no report can count a project twice.
 */
export const project = defineRecord({
  name: 'project',
  label: '项目',
  service: 'Project',
  permission: 'Pages.Project',
  tenantWide: true,
  addressedTo: 'organizationUnitId',
  readOnly: true,
  pickable: 'directory',
  exportable: true,
  fields: {
    displayName: f.text('名称', { required: true }),
    projectType: f.choice('类别', projectTypes, { required: true }),
    stage: f.choice('阶段', stages, { lifecycle: true, required: true }),
    organizationUnitId: f.ref('执行机构', organizationUnit, { required: true }),
    projectSeriesId: f.ref('系列', projectSeries, { required: true }),
    year: YEAR,
    managerUserId: f.ref('负责人', user, { required: true }),
    startDate: f.date('开始日期', { required: true }),
    endDate: f.date('结束日期', { required: true }),
    originalMoney: f.money('立项预算', { required: true }),
    totalMoney: f.money('现行预算', { required: true }),
    budgetVersion: f.integer('预算版本', { default: 1 }),
    budgetReason: f.longText('预算调整原因'),
    budgetText: f.longText('预算明细'),
    /** The current version, in the table of its kind. */
    proposalId: f.text('立项书', { required: true, internal: true }),
    contractNo: f.text('合同编号', { identifier: true, maxLength: 64 }),
    fundId: f.ref('资金来源', 'fund', { hint: '不选则用非限定性资金' }),
    otherFundIds: f.refs('其他资金来源', 'fund', { hint: '支出可以改从这些限定性资金里付' }),
    isPublicShow: f.boolean('在网站公开'),
    assignedUnitIds: f.refs('参与的伙伴', organizationUnit),
    /** Of a project that began before the system did: nothing that was due earlier is asked for. */
    cutoverDate: f.date('启用日期', { internal: true }),
    closeDate: f.date('结束于'),
    completion: f.choice('完成度', completions),
    terminationReason: f.longText('终止原因'),
    reopenReason: f.longText('重开原因'),
    movedDate: f.text('调整的提交日期'),
  },
  title: 'displayName',
  amount: 'totalMoney',
  search: ['contractNo'],
  filters: {
    displayName: 'contains',
    projectType: 'equals',
    stage: 'equals',
    projectSeriesId: 'equals',
    organizationUnitId: 'equals',
    isPublicShow: 'equals',
  },
  customFilters: { ...ORG_NAME, year: f.integer('年度', { hint: '起止日期与这一年有交集的项目' }) },
  unique: [['contractNo']],
});
export type Project = Dto<typeof project>;

export const budgetFields = {
  itemName: f.text('预算项', { required: true, maxLength: 100 }),
  expenseCategory: f.choice('类别', budgetCategories, { required: true }),
  quantity: f.decimal('数量', { min: 0 }),
  unit: f.text('单位', { maxLength: 10 }),
  unitPrice: f.money('单价'),
  money: f.money('金额', { required: true, positive: true }),
  remark: f.text('说明'),
};

const PART = {
  service: project.service,
  permission: project.permission,
  tenantWide: true,
  addressedTo: 'organizationUnitId',
} as const;
const OF_PROJECT = {
  projectId: f.ref('项目', project, { required: true }),
  organizationUnitId: f.ref('机构', organizationUnit, { required: true }),
};

const IN_USE = { computed: true, virtual: true, unsigned: true } as const;

/** A line of the budget as it stands. Its id lasts through every version. */
export const budgetItem = defineRecord({
  ...PART,
  name: 'budgetItem',
  label: '预算项',
  fields: {
    ...OF_PROJECT,
    ...budgetFields,
    position: f.integer('序号', { required: true }),
    /** Net of refunds. */
    paidMoney: f.money('已付', IN_USE),
    /** Under review, or approved and not yet paid. */
    committedMoney: f.money('占用', IN_USE),
    availableMoney: f.money('可用', IN_USE),
  },
  title: 'itemName',
});
export type BudgetItem = Dto<typeof budgetItem>;

/** Something that a project must file by a date. */
export const duty = defineRecord({
  ...PART,
  name: 'duty',
  label: '应交报告',
  fields: {
    ...OF_PROJECT,
    title: f.text('名称', { required: true }),
    kind: f.choice('类型', dutyKinds, { required: true }),
    month: f.text('月份'),
    dueDate: f.date('应提交日', { required: true }),
    taskState: f.choice('状态', dutyStates, { lifecycle: true, default: 'None' }),
    submitDate: f.date('提交日'),
    /** The record that is under review for it, or has met it. */
    reportId: f.text('报告'),
    remindedDate: f.date('上次提醒'),
  },
  title: 'title',
});
export type Duty = Dto<typeof duty>;

export const projectResult = defineRecord({
  name: 'projectResult',
  label: '项目成果',
  service: 'ProjectResult',
  permission: 'Pages.ProjectResult',
  tenantWide: true,
  fields: {
    projectId: OF_PROJECT.projectId,
    caption: f.text('项目名称', { computed: true }),
    coverImage: f.image('封面'),
    publicSummary: f.richText('公开简介'),
    resultContent: f.richText('成果'),
    remark: f.longText('备注', { hint: '不会公开' }),
    ...reachFields,
  },
  title: 'caption',
  filters: { projectId: 'equals' },
  unique: [['projectId']],
});

export const DEFAULT_DEADLINES = { summaryDay: 5, closingDays: 90 } as const;

export const projectDeadlines = defineSettings({
  service: 'ProjectDeadlines',
  label: '项目的期限',
  description: '月总结的期限用于此后新排出的月份。',
  permission: `${project.permission}.ChangeProjectReportSubmitDate`,
  fields: {
    summaryDay: f.integer('月总结在月底后几天内提交', { min: 1, max: 60, default: DEFAULT_DEADLINES.summaryDay }),
    closingDays: f.integer('项目在结束后几天内结项', { min: 1, max: 730, default: DEFAULT_DEADLINES.closingDays }),
  },
});

export const workspacePath = ({ id, projectType }: { id: string; projectType: ProjectType }): string =>
  `/project/${projectType.toLowerCase()}ProjectPhases/index/${id}`;
