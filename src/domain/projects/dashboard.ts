import { z } from 'zod';
import { typed } from '../records/calls';
import { f, type Fields, type ValueOf } from '../records/fields';
import { wireSchema } from '../records/schemas';
import { appCall, download, type Call } from '../wire/call';
import { enumOf, pageOf, paging } from '../wire/params';
import { dutyStates, projectTypes, stages, type ProjectType } from './enums';
import { reach, reachFields } from './reach';

export const dashboardPermission = (type: ProjectType): string => `Pages.${type}Dashboard`;

const PROJECT = { projectName: f.text('项目'), orgName: f.text('执行机构'), managerName: f.text('负责人') };
const LATE_REPORT = {
  ...PROJECT,
  title: f.text('报告'),
  dueDate: f.date('应提交日'),
  daysLate: f.integer('逾期天数'),
  taskState: f.choice('状态', dutyStates),
  remindedDate: f.date('上次提醒'),
};

/** The tables under a dashboard. Their columns serve the reply, the screen and the export alike. */
export const reportTables = {
  projects: {
    label: '项目明细',
    action: 'Microcosmics',
    columns: {
      ...PROJECT,
      stage: f.choice('阶段', stages),
      startDate: f.date('开始'),
      endDate: f.date('结束'),
      elapsedPercent: f.integer('时间进度（%）'),
      originalMoney: f.money('立项预算'),
      totalMoney: f.money('现行预算'),
      spentPercent: f.integer('执行率（%）'),
      paidMoney: f.money('累计净付'),
      paidInYearMoney: f.money('本年净付'),
      settledMoney: f.money('已结算'),
      unsettledMoney: f.money('未结算'),
      availableMoney: f.money('可用'),
      ...reachFields,
      nextDue: f.text('下一项'),
      monthlyState: f.choice('月总结', dutyStates),
      progressState: f.choice('进展报告', dutyStates),
      summaryState: f.choice('总结报告', dutyStates),
    },
  },
  monthly: {
    label: '月总结未完成',
    action: 'NotCompleteMonthlySummaryProjects',
    columns: {
      ...PROJECT,
      monthCount: f.integer('月数'),
      months: f.text('未提交的月份'),
      awaitingReview: f.text('等待我们审批的月份'),
    },
  },
  progress: { label: '进展报告逾期', action: 'NotCompleteProgressReportProjects', columns: LATE_REPORT },
  summary: { label: '总结报告逾期', action: 'NotCompleteSummaryReportProjects', columns: LATE_REPORT },
  closing: {
    label: '未正常结项',
    action: 'NotClosingNormallyProjects',
    columns: { ...PROJECT, stage: f.choice('阶段', stages), endDate: f.date('结束'), reason: f.text('原因') },
  },
  punctuality: {
    label: '报告提交情况',
    action: 'ReportPunctuality',
    columns: {
      ...PROJECT,
      title: f.text('报告'),
      dueDate: f.date('应提交日'),
      submitDate: f.date('提交日'),
      taskState: f.choice('状态', dutyStates),
    },
  },
} as const satisfies Record<string, { label: string; action: string; columns: Fields }>;

export type TableName = keyof typeof reportTables;
export const OVERDUE_LISTS = ['monthly', 'progress', 'summary', 'closing'] as const;

type Cells<F> = { -readonly [K in keyof F]: ValueOf<F[K]> | null };
export type ReportRow<Name extends TableName = TableName> = { id: string; projectId: string } & Cells<
  (typeof reportTables)[Name]['columns']
>;

const scope = z.object({
  year: z.int32().optional().describe('Projects whose dates overlap it; all of them if left out'),
  projectType: enumOf(projectTypes).optional(),
  status: enumOf(stages).optional().describe('The stage'),
});
export type ReportScope = z.output<typeof scope>;

const tableQuery = scope.extend({ taskState: enumOf(dutyStates).optional(), ...paging(1000) });
export type TableQuery = z.output<typeof tableQuery>;

const macroscopic = z.object({
  projectCount: z.int(),
  partnerCount: z.int(),
  ...reach.shape,
  totalMoney: z.number(),
  /** Net of refunds, in all years. */
  paidMoney: z.number(),
  paidInYearMoney: z.number(),
  settledMoney: z.number(),
  unsettledMoney: z.number(),
  executionRate: z.number().nullable(),
  byStage: z.array(z.object({ stage: enumOf(stages), count: z.int(), totalMoney: z.number() })),
  bySeries: z.array(
    z.object({ projectSeriesId: z.string(), title: z.string(), count: z.int(), totalMoney: z.number() }),
  ),
  /** Of the reports whose outcome is known: approved, or past due and not filed. */
  reports: z.object({ Complete: z.int(), DelayComplete: z.int(), None: z.int() }),
  onTimeRate: z.number().nullable(),
  overdue: z.object({ monthly: z.int(), progress: z.int(), summary: z.int(), closing: z.int() }),
});
export type Macroscopic = z.output<typeof macroscopic>;

export const getMacroscopic = (type: ProjectType): Call<typeof scope, typeof macroscopic> =>
  appCall(`${type}ProjectReport`)('GET', 'GetMacroscopic', scope, macroscopic);

type AnyRow = { id: string; projectId: string } & Record<string, unknown>;

export function tableCalls(
  type: ProjectType,
  name: TableName,
): {
  get: Call<typeof tableQuery, ReturnType<typeof pageOf<AnyRow>>>;
  export: Call<typeof tableQuery, typeof download>;
} {
  const call = appCall(`${type}ProjectReport`);
  const { action, columns } = reportTables[name];
  const cells = Object.entries<Fields[string]>(columns).map(([key, field]) => [
    key,
    wireSchema(field).nullable().describe(field.label),
  ]);
  const row = typed<AnyRow>(z.object({ id: z.string(), projectId: z.string(), ...Object.fromEntries(cells) }));
  return {
    get: call('GET', `Get${action}`, tableQuery, pageOf(row)),
    export: call('POST', `Export${action}`, tableQuery, download),
  };
}
