import { z } from 'zod';
import { budgetCategories, projectTypes } from '../projects/enums';
import { appCall, download } from '../wire/call';
import { enumOf, pageOf, paging, uuid } from '../wire/params';
import { expenseTypes, fundKinds } from './enums';
import { expense } from './expense';
import { fund } from './fund';
import { entryPage } from './ledger';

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
  priorRefunds: money,
  bank: z.object({ opening: money, in: money, out: money, closing: money }),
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
    management: money,
    managementPercent: z.number(),
    managementRatio: z.number().nullable(),
    exemptBelow: money,
    isManagementExempt: z.boolean(),
    isManagementMet: z.boolean(),
  }),
});
export type Overview = z.output<typeof overview>;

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
const ofProjects = z.object({
  year,
  isInternal: z.boolean().optional(),
  projectName: z.string().max(200).optional(),
  projectId: uuid.optional(),
});
export type ProjectReportQuery = z.output<typeof ofProjects>;

export const reportCalls = {
  getOverview: appCall('Ledger')('GET', 'GetOverview', z.object({ year }), overview),
  getProjects: call(
    'GET',
    'GetProjectReportList',
    ofProjects.extend({ skipCount, maxResultCount }),
    pageOf(projectRow),
  ),
  exportProjects: call('POST', 'ExportProjectReport', ofProjects, download),
  getProjectDetails: call(
    'GET',
    'GetProjectRepprtDetailList',
    z.object({ projectId: uuid, year, skipCount, maxResultCount }),
    entryPage,
  ),
  getByYear: call('GET', 'GetExpenseRecordDetailByYear', ofProjects.pick({ year: true, isInternal: true }), byYear),
  /** It names no donor and no payee, so that it can be handed to any of the fund's donors. */
  getStatement: appCall(fund.service)('GET', 'GetStatement', z.object({ id: uuid, year }), statement),
};
