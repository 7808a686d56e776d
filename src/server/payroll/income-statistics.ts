import { and, between, eq, inArray } from 'drizzle-orm';
import { capitalProperties, incomeCategories } from '@/domain/finance/enums';
import { permissionTo } from '@/domain/identity/permissions';
import { compileIncome, incomeStatistic } from '@/domain/payroll/income-statistic';
import { lastDayOf, monthLabel } from '@/domain/values/dates';
import { closedThrough, total } from '@/server/finance/books/ledger';
import { donations, entries, otherIncomes } from '@/server/finance/tables';
import { recordType, type Context } from '@/server/platform/context';
import { advisoryLock } from '@/server/platform/database/database';
import { needs, route, type Route } from '@/server/platform/http/route';
import { conflict } from '@/server/platform/refusal';
import { records } from '@/server/platform/writing/records';
import { requireMonth } from './months';
import { incomeStatistics } from './tables';

async function refuseInClosedMonth(context: Context, ...months: (string | undefined)[]): Promise<void> {
  const last = await closedThrough(context);
  const closed = months.find((month) => month && month <= last);
  if (closed) throw conflict(`${monthLabel(closed)}已经结账，它的收入统计不能再手工增删或修改`);
}

export const incomeStatisticType = recordType(incomeStatistic, incomeStatistics, {
  // Compiling is a command. It may run in a closed month, since it gives the same rows each time.
  async check(context, { before, values, authority }) {
    if (authority === 'command') return;
    if (before?.isFromBooks) throw conflict('这一行是从账目汇总来的，请更正收入记录后重新汇总');
    await refuseInClosedMonth(context, before?.month, values.month);
  },
  beforeDelete: (context, { month }, authority) =>
    authority === 'command' ? undefined : refuseInClosedMonth(context, month),
});

/** From the ledger, so a correction counts in the month in which it was posted. */
async function bookedIncome({ tx }: Context, month: string): Promise<{ category: string; money: number }[]> {
  const by = {
    isPriorYear: entries.isPriorYear,
    property: donations.capitalProperty,
    kind: otherIncomes.incomeCategory,
  };
  const rows = await tx
    .select({ ...by, money: total() })
    .from(entries)
    .leftJoin(donations, eq(donations.id, entries.sourceId))
    .leftJoin(otherIncomes, eq(otherIncomes.id, entries.sourceId))
    .where(
      and(inArray(entries.kind, ['Donation', 'OtherIncome']), between(entries.date, `${month}-01`, lastDayOf(month))),
    )
    .groupBy(...Object.values(by))
    .orderBy(...Object.values(by));
  return rows.flatMap(({ isPriorYear, property, kind, money }) => {
    const name = property ? `${capitalProperties[property]}捐赠` : incomeCategories[kind ?? 'Other'];
    return money === 0 ? [] : [{ category: isPriorYear ? `${name}（以前年度更正）` : name, money }];
  });
}

/** Replaces what an earlier run made for the month, and leaves the rows that people typed. */
export async function compile(context: Context, month: string): Promise<number> {
  await advisoryLock(context.tx, context.tenantId, 'income statistics');
  const compiled = records(context, incomeStatisticType, 'command');
  const isEarlier = and(eq(incomeStatistics.month, month), eq(incomeStatistics.isFromBooks, true));
  for (const { id } of await context.tx.select().from(incomeStatistics).where(isEarlier)) await compiled.delete(id);
  const sums = await bookedIncome(context, month);
  for (const sum of sums) await compiled.create({ ...sum, month, isFromBooks: true });
  return sums.length;
}

export const compileRoute: Route = route(
  compileIncome,
  needs(permissionTo('Create', incomeStatistic)),
  (context, { month }) => compile(context, requireMonth(month)),
);
