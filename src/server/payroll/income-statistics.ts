import { and, between, eq, sql } from 'drizzle-orm';
import { capitalProperties, incomeCategories } from '@/domain/finance/enums';
import { permissionTo } from '@/domain/identity/permissions';
import { compileIncome, incomeStatistic } from '@/domain/payroll/income-statistic';
import { lastDayOf } from '@/domain/values/dates';
import { donations, otherIncomes } from '@/server/finance/tables';
import { recordType, type Context } from '@/server/platform/context';
import { advisoryLock } from '@/server/platform/database/database';
import { needs, route, type Route } from '@/server/platform/http/route';
import { createRecord, deleteRecord } from '@/server/platform/records/write';
import { conflict } from '@/server/platform/refusal';
import { requireMonth } from './months';
import { incomeStatistics } from './tables';

export const incomeStatisticType = recordType(incomeStatistic, incomeStatistics, {
  check(_context, { before }) {
    if (before?.isFromBooks) throw conflict('这一行是从账目汇总来的，请更正收入记录后重新汇总');
  },
});

async function approvedIncome({ tx }: Context, month: string): Promise<{ category: string; money: number }[]> {
  const inMonth = ({ isApproved, incomeDate }: typeof donations | typeof otherIncomes) =>
    and(eq(isApproved, true), between(incomeDate, `${month}-01`, lastDayOf(month)));
  const money = sql`sum(total_income_money)`.mapWith(Number);
  const [property, category] = [donations.capitalProperty, otherIncomes.incomeCategory];
  const gifts = await tx.select({ kind: property, money }).from(donations).where(inMonth(donations)).groupBy(property);
  const others = await tx
    .select({ kind: category, money })
    .from(otherIncomes)
    .where(inMonth(otherIncomes))
    .groupBy(category);
  return [
    ...gifts.map((row) => ({ category: `${capitalProperties[row.kind]}捐赠`, money: row.money })),
    ...others.map((row) => ({ category: incomeCategories[row.kind ?? 'Other'], money: row.money })),
  ];
}

/** Replaces what an earlier run made for the month, and leaves the rows that people typed. */
export async function compile(context: Context, month: string): Promise<number> {
  await advisoryLock(context.tx, context.tenantId, 'income statistics');
  const isEarlier = and(eq(incomeStatistics.month, month), eq(incomeStatistics.isFromBooks, true));
  for (const { id } of await context.tx.select().from(incomeStatistics).where(isEarlier))
    await deleteRecord(context, incomeStatisticType, id);
  const sums = await approvedIncome(context, month);
  for (const sum of sums) await createRecord(context, incomeStatisticType, { ...sum, month, isFromBooks: true });
  return sums.length;
}

export const compileRoute: Route = route(
  compileIncome,
  needs(permissionTo('Create', incomeStatistic)),
  (context, { month }) => compile(context, requireMonth(month)),
);
