import { z } from 'zod';
import { rooms } from '../approval/overrun';
import { callsOf, typed } from '../records/calls';
import { f } from '../records/fields';
import { fieldsShape } from '../records/schemas';
import { appCall, download } from '../wire/call';
import { enumOf, pageOf, paging, uuid } from '../wire/params';
import { annualBudget } from './annual-budget';
import { booksCalls } from './books';
import { expenseTypes, type ExpenseType } from './enums';

export const budgetSections = {
  Income: annualBudget.fields.incomes.label,
  Programme: annualBudget.fields.programmes.label,
  Overhead: annualBudget.fields.overheads.label,
} as const;
export type BudgetSection = keyof typeof budgetSections;

export const holdStates = { Reviewing: '审批中', Approved: '已通过，未付款', Advanced: '已预付，未结算' } as const;

const YEAR_ERROR = { error: '年度应在 1900 到 2199 之间' };
const year = z.int(YEAR_ERROR).min(1900, YEAR_ERROR).max(2199, YEAR_ERROR);
/** This year if left out. */
const ofYear = z.object({ year: year.optional() });
const { skipCount, maxResultCount } = paging(1000);
const ofRow = ofYear.extend({ row: z.string({ error: '请指定预算的一行' }).max(64), skipCount, maxResultCount });

const figures = z.object({
  /** Null where no line covers it. */
  budget: z.number().nullable(),
  /** As in the 业务活动表. */
  actual: z.number(),
  /** Under review, or approved and not yet a cost. */
  committed: z.number(),
  /** Of income, what has yet to come. */
  left: z.number(),
});
export type BudgetFigures = z.output<typeof figures>;

const row = figures.extend({ id: z.string(), name: z.string(), section: enumOf(budgetSections) });
export type BudgetRow = z.output<typeof row>;

const version = z.object({ id: z.string(), code: z.string(), name: z.string(), edition: z.number().nullable() });
const report = z.object({
  year: z.number(),
  inForce: version.nullable(),
  /** The one under review, or else the newest draft. */
  upcoming: version.nullable(),
  items: z.array(row),
  income: figures,
  spending: figures,
});
export type BudgetReport = z.output<typeof report>;

const hold = z.object({
  id: z.string(),
  service: z.string(),
  title: z.string(),
  state: enumOf(holdStates),
  money: z.number(),
});

export interface RoomQuery {
  expenseType: ExpenseType;
  projectId?: string;
  departmentId?: string;
  /** When it is due or was paid. Today if left out. */
  date?: string | null;
  /** The records whose hold the form replaces. */
  exceptIds?: string[];
  /** The approved expense that the form would change. */
  changedId?: string;
}

const roomQuery = z.object({
  expenseType: enumOf(expenseTypes),
  projectId: uuid.optional(),
  departmentId: uuid.optional(),
  ...fieldsShape({ date: f.date('日期') }),
  exceptIds: z.array(uuid).max(10).optional(),
  changedId: uuid.optional(),
});

const call = appCall(annualBudget.service);

export const budgetCalls = {
  /** A draft with the same lines: a revision if `year` is its own, and otherwise that year's budget. */
  copy: call('POST', 'Copy', z.object({ id: uuid, year }), callsOf(annualBudget).get.output),
  getReport: call('GET', 'GetReport', ofYear, report),
  exportReport: call('POST', 'ExportReport', ofYear, download),
  /** What a row's `actual` adds up. */
  getLines: call('GET', 'GetLines', ofRow, booksCalls.getLines.output),
  /** What a row's `committed` adds up. */
  getHolds: call('GET', 'GetHolds', ofRow, pageOf(hold)),
  getRoom: call('GET', 'GetRoom', typed<RoomQuery>(roomQuery), rooms),
};
