import { organizationUnit } from '@/domain/identity/organization-unit';
import { user } from '@/domain/identity/user';
import { defineRecord } from '../records/declaration';
import { f } from '../records/fields';
import { defineLines, linesField } from '../records/lines';
import { regionFields } from '../reference/division';
import { adjustFlags, projectTypes, reportKinds, type ProjectType } from './enums';
import { intention, ORG_NAME, projectInvite, YEAR } from './intention';
import { budgetFields, project } from './project';
import { projectSeries } from './series';

export const prefixOf = (type: ProjectType): 'external' | 'internal' => (type === 'External' ? 'external' : 'internal');

/** On a line of a changed version: the budget item or the duty that it revises. */
const REVISES = { revisesId: f.text('原项', { internal: true }) };

export const indicatorFields = {
  name: f.text('指标', { required: true }),
  target: f.decimal('目标值', { required: true, min: 0 }),
  unit: f.text('单位', { maxLength: 10 }),
};

function declare(type: ProjectType) {
  const prefix = prefixOf(type);
  const of = `${prefix}Proposal` as const;
  const lines = {
    budget: defineLines({
      name: `${prefix}BudgetLine`,
      label: '预算行',
      of,
      fields: { ...budgetFields, ...REVISES },
      title: 'itemName',
      amount: ({ money }) => Number(money ?? 0),
    }),
    instalment: defineLines({
      name: `${prefix}Instalment`,
      label: '拨款',
      of,
      fields: {
        dueDate: f.date('拨款日期', { required: true }),
        money: f.money('拨款金额', { required: true, positive: true }),
        condition: f.text('条件'),
      },
      title: 'dueDate',
      amount: ({ money }) => Number(money ?? 0),
    }),
    indicator: defineLines({ name: `${prefix}Indicator`, label: '指标', of, fields: indicatorFields, title: 'name' }),
    phase: defineLines({
      name: `${prefix}ReportDate`,
      label: '报告日期',
      of,
      fields: {
        stage: f.choice('报告', reportKinds, { required: true }),
        dueDate: f.date('应提交日', { required: true }),
        ...REVISES,
      },
      title: 'dueDate',
    }),
  };

  const record = defineRecord({
    name: of,
    label: `${projectTypes[type]}立项书`,
    service: `${type}Project`,
    permission: `Pages.${type}ProjectProposal`,
    addressedTo: 'organizationUnitId',
    fields: {
      displayName: f.text('项目名称', { required: true }),
      organizationUnitId: f.ref('执行机构', organizationUnit, { required: true }),
      intentionId: f.ref('意向书', intention),
      /** Of an internal project, which answers its invitation with no letter of intent. */
      projectInviteId: f.ref('项目邀请', projectInvite, { internal: true }),
      projectSeriesId: f.ref('系列', projectSeries, { required: true }),
      year: YEAR,
      managerUserId: f.ref('负责人', user, { required: true }),
      startDate: f.date('开始日期', { required: true }),
      endDate: f.date('结束日期', { required: true }),
      ...regionFields,
      background: f.longText('背景', { required: true }),
      goal: f.longText('目标', { required: true }),
      plannedBeneficiaryCount: f.integer('计划受益人数', { min: 0 }),
      budgetItems: linesField('预算', lines.budget, { required: true }),
      totalMoney: f.money('总预算', { computed: true }),
      selfRaisedMoney: f.money('自筹金额', { positive: true, hint: '不计入总预算' }),
      paymentPlan: linesField('拨款计划', lines.instalment),
      indicators: linesField('指标', lines.indicator),
      phases: linesField('报告日期', lines.phase),
      remark: f.longText('备注', { incidental: true }),
      adjustFlag: f.choice('版本', adjustFlags, { computed: true, internal: true, default: 'None' }),
      sourceProjectId: f.ref('原项目', project, { computed: true, internal: true }),
      isSuperseded: f.boolean('已被变更取代', { computed: true, internal: true, virtual: true, unsigned: true }),
      /** Known before the approval: a first version lends the project its own id. */
      projectId: f.text('项目', { computed: true, internal: true, virtual: true }),
    },
    title: 'displayName',
    amount: 'totalMoney',
    filters: { displayName: 'contains', year: 'equals', projectSeriesId: 'equals', intentionId: 'equals' },
    customFilters: {
      ...ORG_NAME,
      projectId: f.ref('项目', project),
      noContainsId: f.ref('不含', project),
      isPhase: f.boolean('已立项'),
      isIntention: f.boolean('来自意向书'),
      projectTypes: f.choice('类别', projectTypes),
      isIgnorePublicShow: f.boolean('包括未公开的'),
    },
    approval: {
      matterType: `${type}Project`,
      label: `${projectTypes[type]}立项`,
      codePrefix: type === 'External' ? 'WX' : 'NX',
      drafts: 'author',
      defaultFlow: ['项目官员', '秘书长'],
      summary: ['organizationUnitId', 'projectSeriesId'],
    },
  });
  return { record, lines };
}

export const proposals = { External: declare('External'), Internal: declare('Internal') };
export type ProposalRecord = (typeof proposals)[ProjectType]['record'];
