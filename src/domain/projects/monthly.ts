import { defineRecord } from '../records/declaration';
import { f } from '../records/fields';
import { defineLines, linesField } from '../records/lines';
import { readMonth } from '../values/dates';
import { completions, projectTypes, type ProjectType } from './enums';
import { BY_NAMES, BY_OFFICER, FILED, REMARK } from './filing';
import { prefixOf } from './proposal';

const MONTHLY = {
  ...FILED,
  date: f.text('月份', { required: true, format: readMonth, hint: '如 2026-04' }),
  displayName: f.text('标题', { hint: '不填则用项目和月份' }),
};
const LISTED = {
  addressedTo: 'organizationUnitId',
  title: 'caption',
  filters: { projectId: 'equals' },
  customFilters: {
    ...BY_NAMES,
    date: f.text('月份', { format: readMonth, hint: '如 2026-04' }),
    displayName: f.text('标题'),
  },
} as const;

function declare(type: ProjectType) {
  const [prefix, letter] = [prefixOf(type), type === 'External' ? 'W' : 'N'];
  const planTask = defineLines({
    name: `${prefix}PlanTask`,
    label: '计划事项',
    of: `${prefix}Plan`,
    fields: {
      content: f.text('事项', { required: true, maxLength: 500 }),
      owner: f.text('负责人', { maxLength: 50 }),
      dueDate: f.date('日期'),
      plannedMoney: f.money('预计支出'),
    },
    title: 'content',
    amount: ({ plannedMoney }) => Number(plannedMoney ?? 0),
  });
  const recapTask = defineLines({
    name: `${prefix}RecapTask`,
    label: '总结事项',
    of: `${prefix}Recap`,
    fields: {
      planTaskId: f.text('计划事项', { internal: true }),
      content: f.text('事项', { required: true, maxLength: 500 }),
      completion: f.choice('完成度', completions),
      result: f.text('成果', { maxLength: 500 }),
      reason: f.text('未完成原因', { maxLength: 500 }),
    },
    title: 'content',
  });

  const plan = defineRecord({
    ...LISTED,
    name: `${prefix}Plan` as const,
    label: `${projectTypes[type]}月计划`,
    service: `${type}MonthlyPlan`,
    permission: `Pages.${type}MonthlyPlan`,
    fields: { ...MONTHLY, tasks: linesField('计划事项', planTask, { required: true }), ...REMARK },
    approval: {
      matterType: `${type}MonthlyPlan` as const,
      codePrefix: `${letter}J`,
      drafts: 'author',
      defaultFlow: BY_OFFICER,
      summary: ['organizationUnitId'],
    },
  });
  const recap = defineRecord({
    ...LISTED,
    name: `${prefix}Recap` as const,
    label: `${projectTypes[type]}月总结`,
    service: `${type}MonthlySummarize`,
    permission: `Pages.${type}MonthlySummarize`,
    fields: {
      ...MONTHLY,
      tasks: linesField('完成情况', recapTask, { required: true }),
      serviceCount: f.integer('服务人次', { min: 0 }),
      problems: f.longText('遇到的问题'),
      ...REMARK,
    },
    approval: {
      matterType: `${type}MonthlySummarize` as const,
      codePrefix: `${letter}Z`,
      drafts: 'author',
      defaultFlow: BY_OFFICER,
      summary: ['organizationUnitId'],
    },
  });
  return { plan, planTask, recap, recapTask };
}

/** A `recap` is the monthly summary, named apart from the project's summary report. */
export const monthly = { External: declare('External'), Internal: declare('Internal') };
export type PlanRecord = (typeof monthly)[ProjectType]['plan'];
export type RecapRecord = (typeof monthly)[ProjectType]['recap'];
