import { z } from 'zod';
import { budgetCategories, projectTypes } from '../projects/enums';
import { projectSeries } from '../projects/series';
import { typed } from '../records/calls';
import type { Declaration } from '../records/declaration';
import { f, type ValueOf } from '../records/fields';
import { fieldsShape } from '../records/schemas';
import { appCall, download } from '../wire/call';
import { enumOf, paging, uuid, type Paging } from '../wire/params';
import { expenseTypes, fundKinds } from './enums';
import { expense } from './expense';
import { fund } from './fund';
import { entryPage, ledger } from './ledger';
import { fundraisingBases } from './ratios';

const year = z.int().min(1900, '年度应在 1900 到 2199 之间').max(2199, '年度应在 1900 到 2199 之间').optional();
const money = z.number();
const { skipCount, maxResultCount } = paging(1000);

const overview = z.object({
  year: z.int(),
  donations: money,
  income: money,
  charitable: money,
  spending: money,
  byType: z.array(z.object({ expenseType: enumOf(expenseTypes), money })),
  /** Refunds and corrections of earlier years, which are in neither income nor spending. */
  priorYears: money,
  bank: z.object({
    opening: money,
    in: money,
    out: money,
    closing: money,
    owed: money.describe('Booked as spent and still in the bank. `closing` is after it'),
  }),
  stock: money,
  awaiting: money,
  netAssets: z.object({ restricted: money, unrestricted: money, total: money }),
  funds: z.array(z.object({ id: z.string(), name: z.string(), kind: enumOf(fundKinds), money })),
  unpaid: z.object({ count: z.int(), money }),
  ratios: z.object({
    source: z.string(),
    canRaisePublicly: z.boolean(),
    usesAverage: z.boolean(),
    base: money,
    spendingPercent: z.number(),
    required: money,
    stillToSpend: money,
    spendingRatio: z.number().nullable(),
    charitable: money.describe('As in the statements, so with accruals and depreciation'),
    spending: money,
    management: money.describe('With `losses`'),
    losses: money,
    managementPercent: z.number(),
    managementRatio: z.number().nullable(),
    exemptBelow: money,
    isManagementExempt: z.boolean(),
    isManagementMet: z.boolean(),
    fundraising: z
      .object({
        cost: money,
        baseName: enumOf(fundraisingBases),
        base: money.nullable(),
        percent: z.number(),
        ratio: z.number().nullable(),
        isMet: z.boolean(),
      })
      .describe('The cap and its base are unconfirmed'),
  }),
});
export type Overview = z.output<typeof overview>;

export const balanceLabel = ({ owed }: Overview['bank']): string => (owed === 0 ? '账户余额' : '减去应付未付的余额');

const projectRow = z.object({
  id: z.string(),
  projectName: z.string(),
  projectType: enumOf(projectTypes),
  fundName: z.string().nullable(),
  /** What the project's restricted fund received in the year. Projects that share a fund show the same figure. */
  earmarkedIncome: money,
  budgetMoney: money,
  paidMoney: money,
  refundMoney: money,
  goodsMoney: money,
  lifetimePaidMoney: money,
  /** The budget less what has been paid, net, in all years. */
  balanceMoney: money,
});
export type ProjectReportRow = z.output<typeof projectRow>;

const byYear = z.object({
  totalMoney: money,
  months: z.array(
    z.object({ month: z.string(), totalMoney: money, byCategory: z.partialRecord(enumOf(budgetCategories), money) }),
  ),
});
export type ExpensesByYear = z.output<typeof byYear>;

const statement = z.object({
  name: z.string(),
  purpose: z.string().nullable(),
  opening: money,
  received: money,
  giftCount: z.int(),
  spent: money,
  /** Refunds of earlier years, and balances or goods brought in. */
  other: money,
  closing: money,
  closingGoods: money,
  uses: z.array(z.object({ id: z.string(), projectName: z.string().nullable(), use: z.string(), money })),
});
export type FundStatement = z.output<typeof statement>;

const call = appCall(expense.service);
const projectFilters = {
  projectName: f.text('项目名称'),
  projectSeriesId: f.ref('系列', projectSeries),
  projectType: f.choice('类别', projectTypes),
};
const detailFilters = {
  summary: f.text('摘要'),
  itemName: f.text('预算项'),
  remark: f.text('备注'),
  minAmount: f.money('金额不低于'),
  maxAmount: f.money('金额不高于'),
};
export const projectReport: Declaration = { ...ledger, customFilters: { ...projectFilters, ...detailFilters } };

type Given<Filters> = { [Name in keyof Filters]?: ValueOf<Filters[Name]> | null };
const scope = z.object({ year, isInternal: z.boolean().optional(), projectId: uuid.optional() });
export type ProjectReportQuery = z.output<typeof scope> & Given<typeof projectFilters>;
export type DetailQuery = ProjectReportQuery & Given<typeof detailFilters>;
const ofProjects = scope.extend(fieldsShape(projectFilters));

export const reportCalls = {
  getOverview: appCall('Ledger')('GET', 'GetOverview', z.object({ year }), overview),
  getProjects: call(
    'GET',
    'GetProjectReportList',
    typed<ProjectReportQuery & Paging>(ofProjects.extend({ skipCount, maxResultCount })),
    z.object({
      totalCount: z.int(),
      items: z.array(projectRow),
      /** Of each amount, over every page. */
      totals: z.record(z.string(), money),
    }),
  ),
  exportProjects: call('POST', 'ExportProjectReport', typed<ProjectReportQuery>(ofProjects), download),
  getProjectDetails: call(
    'GET',
    'GetProjectRepprtDetailList',
    typed<DetailQuery & Paging>(ofProjects.extend({ ...fieldsShape(detailFilters), skipCount, maxResultCount })),
    entryPage,
  ),
  getByYear: call('GET', 'GetExpenseRecordDetailByYear', scope.pick({ year: true, isInternal: true }), byYear),
  /** It names no donor and no payee, so that it can be handed to any of the fund's donors. */
  getStatement: appCall(fund.service)('GET', 'GetStatement', z.object({ id: uuid, year }), statement),
};
