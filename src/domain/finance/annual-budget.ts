import { department } from '../approval/department';
import { OVERRUN } from '../approval/overrun';
import { projectChange } from '../projects/change';
import { REMARK } from '../projects/filing';
import { project } from '../projects/project';
import { projectSeries } from '../projects/series';
import { defineRecord } from '../records/declaration';
import { f } from '../records/fields';
import { defineLines, linesField } from '../records/lines';
import { lineMoney } from './budget-lines';
import { subjects } from './chart';
import { expenseTypes } from './enums';
import { fund } from './fund';

export const incomeSources = {
  Gifts: subjects['4101'],
  Dues: subjects['4201'],
  Services: subjects['4301'],
  Subsidies: subjects['4401'],
  Sales: subjects['4501'],
  Headquarters: subjects['4701'],
  Yield: subjects['4601'],
  Other: subjects['4901'],
} as const;

const { BusinessActivityCost: _programmes, ...overheadTypes } = expenseTypes;

export const budgetStandings = { InForce: '现行', Superseded: '已被取代' } as const;

/** The name is made from what the line refers to, so that a signed line reads the same after a renaming. */
const NAMED = { name: f.text('预算项', { computed: true, maxLength: 500 }) };
const AMOUNT = { money: f.money('金额', { required: true }), note: f.text('说明') };
const LINES = { of: 'annualBudget', title: 'name', amount: lineMoney } as const;

export const plannedIncome = defineLines({
  ...LINES,
  name: 'plannedIncome',
  label: '收入预算',
  fields: {
    ...NAMED,
    source: f.choice('来源', incomeSources, { required: true }),
    fundId: f.ref('资金', fund),
    ...AMOUNT,
  },
});

export const plannedProgramme = defineLines({
  ...LINES,
  name: 'plannedProgramme',
  label: '项目支出预算',
  fields: {
    ...NAMED,
    projectSeriesId: f.ref('项目系列', projectSeries),
    projectId: f.ref('或单个项目', project),
    ...AMOUNT,
  },
});

export const plannedOverhead = defineLines({
  ...LINES,
  name: 'plannedOverhead',
  label: '费用预算',
  fields: {
    ...NAMED,
    expenseType: f.choice('费用类别', overheadTypes, { required: true }),
    departmentId: f.ref('部门', department),
    ...AMOUNT,
  },
});

/** One version of a year's budget. The approved one with the highest `edition` is in force. */
export const annualBudget = defineRecord({
  name: 'annualBudget',
  label: '年度预算',
  service: 'AnnualBudget',
  permission: 'Pages.AnnualBudget',
  fields: {
    name: f.text('名称', { required: true }),
    year: f.integer('年度', { required: true, min: 1900, max: 2199 }),
    edition: f.integer('版次', { computed: true }),
    standing: f.choice('效力', budgetStandings, { computed: true, virtual: true, unsigned: true }),
    reason: f.longText('编制或调整的说明', { hint: '调整现行的预算时必须填写' }),
    incomes: linesField('收入', plannedIncome),
    programmes: linesField('项目支出', plannedProgramme),
    overheads: linesField('管理、筹资和其他费用', plannedOverhead),
    incomeMoney: f.money('收入合计', { computed: true }),
    spendingMoney: f.money('支出合计', { computed: true }),
    /** Against the version that was in force when this one was submitted. */
    diff: projectChange.fields.diff,
    ...OVERRUN,
    ...REMARK,
  },
  title: 'name',
  filters: { year: 'equals' },
  approval: {
    matterType: 'AnnualBudget',
    codePrefix: 'YS',
    drafts: 'shared',
    defaultFlow: ['秘书长', '理事长'],
    summary: ['incomeMoney', 'spendingMoney'],
  },
});

/** The page of budget against actual. */
export const BUDGET_USE = { permission: 'Pages.BudgetUse' } as const;
