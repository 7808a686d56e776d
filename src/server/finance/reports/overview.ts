import { and, between, count, desc, eq, isNull, lt, lte, or, sql, type SQL } from 'drizzle-orm';
import { expenseTypes, type ExpenseType } from '@/domain/finance/enums';
import { BOOKS } from '@/domain/finance/ledger';
import {
  DEFAULT_THRESHOLDS,
  pastYear,
  ratioRule,
  ratiosOf,
  type Thresholds,
  type YearFigures,
} from '@/domain/finance/ratios';
import { reportCalls, type Overview } from '@/domain/finance/reports';
import { chinaDate } from '@/domain/values/dates';
import { toYuan } from '@/domain/values/money';
import { total } from '@/server/finance/books/ledger';
import { entries, expenses, funds, pastYears, ratioRules, ratioTiers } from '@/server/finance/tables';
import { recordType, type Context, type TenantContext } from '@/server/platform/context';
import { rolledUp } from '@/server/platform/database/rollup';
import { only } from '@/server/platform/database/rows';
import { needs, route, type Route } from '@/server/platform/http/route';
import { GROUPS } from './entry-list';

export const ratioRuleType = recordType(ratioRule, ratioRules, {
  validate: ({ tiers, publicSpendingPercent, publicManagementPercent }) => {
    const percents = tiers.flatMap((tier) => [tier.spendingPercent, tier.managementPercent]);
    return Math.max(publicSpendingPercent, publicManagementPercent, ...percents) > 100
      ? [{ field: 'tiers', message: '比例不能大于 100%' }]
      : [];
  },
});
export const pastYearType = recordType(pastYear, pastYears);

export const thisYear = ({ now }: TenantContext): number => Number(chinaDate(now).slice(0, 4));
export const inYear = (year: number): SQL => between(entries.date, `${year}-01-01`, `${year}-12-31`);

/** An opening balance is what there was as its day began, so one of New Year's Day belongs to the year before. */
export const beforeYear = (year: number): SQL =>
  sql`(${or(lt(entries.date, `${year}-01-01`), and(eq(entries.kind, 'Opening'), eq(entries.date, `${year}-01-01`)))})`;

const sumWhere = (...conditions: SQL[]): SQL<number> => total(entries.money, and(...conditions));

async function thresholdsFor({ tx }: TenantContext, year: number): Promise<Thresholds> {
  const [rule] = await tx
    .select()
    .from(ratioRules)
    .where(lte(ratioRules.year, year))
    .orderBy(desc(ratioRules.year))
    .limit(1);
  if (!rule) return DEFAULT_THRESHOLDS;
  return { ...rule, tiers: await tx.select().from(ratioTiers).where(eq(ratioTiers.parentId, rule.id)) };
}

/** A year that was entered by hand stands in for the ledger's, which may cover only part of it. */
async function yearsBefore({ tx }: TenantContext, year: number): Promise<YearFigures['earlier']> {
  const entered = await tx.select().from(pastYears);
  const known: YearFigures['earlier'] = [];
  for (const past of [year - 1, year - 2, year - 3]) {
    const figures =
      entered.find((row) => row.year === past) ??
      only(
        await tx
          .select({ income: sumWhere(GROUPS.Income, inYear(past)), netAssets: total() })
          .from(rolledUp(entries, { to: `${past + 1}-01-01` }))
          .where(and(beforeYear(past + 1), sql`${entries.fundId} is not null`)),
      );
    if (known.length > 0 && figures.income === 0 && figures.netAssets === 0) break;
    known.push(figures);
  }
  return known;
}

async function overviewOf(context: Context, year: number): Promise<Overview> {
  const { tx } = context;
  const [during, upToItsEnd, inAccount] = [
    inYear(year),
    lte(entries.date, `${year}-12-31`),
    eq(entries.place, 'Account'),
  ];
  const sums = only(
    await tx
      .select({
        donations: sumWhere(during, GROUPS.Income, eq(entries.kind, 'Donation')),
        income: sumWhere(during, GROUPS.Income),
        priorYears: sumWhere(during, GROUPS.Prior),
        bankIn: sumWhere(during, GROUPS.In),
        bankOut: sumWhere(during, GROUPS.Out),
        closing: sumWhere(inAccount),
        stock: sumWhere(eq(entries.place, 'Stock')),
        awaiting: sumWhere(eq(entries.place, 'Awaiting')),
      })
      .from(rolledUp(entries))
      .where(upToItsEnd),
  );
  const costs = await tx
    .select({ expenseType: entries.expenseType, money: total() })
    .from(rolledUp(entries))
    .where(and(during, GROUPS.Spending))
    .groupBy(entries.expenseType);
  const costOf = (wanted?: ExpenseType): number =>
    costs.reduce((sum, { expenseType, money }) => ((wanted ?? expenseType) === expenseType ? sum - money : sum), 0);
  const balances = await tx
    .select({ id: funds.id, name: funds.name, kind: funds.kind, money: total() })
    .from(funds)
    .leftJoin(rolledUp(entries), and(eq(entries.fundId, funds.id), upToItsEnd))
    .groupBy(funds.id, funds.name, funds.kind)
    .orderBy(desc(total()), funds.id);
  const assetsOf = (some: typeof balances): number => toYuan(some.reduce((sum, { money }) => sum + money, 0));
  const unpaid = only(
    await tx
      .select({ count: count(), money: total(expenses.totalMoney) })
      .from(expenses)
      .where(and(eq(expenses.isApproved, true), isNull(expenses.payDate))),
  );
  const rule = await thresholdsFor(context, year);
  const figures = {
    charitable: costOf('BusinessActivityCost'),
    management: costOf('ManagementCost'),
    spending: costOf(),
  };
  const ratios = ratiosOf(rule, { ...figures, earlier: await yearsBefore(context, year) });
  return {
    year,
    donations: toYuan(sums.donations),
    income: toYuan(sums.income),
    charitable: toYuan(figures.charitable),
    spending: toYuan(figures.spending),
    byType: (Object.keys(expenseTypes) as ExpenseType[]).map((expenseType) => ({
      expenseType,
      money: toYuan(costOf(expenseType)),
    })),
    priorYears: toYuan(sums.priorYears),
    bank: {
      opening: toYuan(sums.closing - sums.bankIn - sums.bankOut),
      in: toYuan(sums.bankIn),
      out: toYuan(0 - sums.bankOut),
      closing: toYuan(sums.closing),
    },
    stock: toYuan(sums.stock),
    awaiting: toYuan(sums.awaiting),
    netAssets: {
      restricted: assetsOf(balances.filter(({ kind }) => kind !== 'Unrestricted')),
      unrestricted: assetsOf(balances.filter(({ kind }) => kind === 'Unrestricted')),
      total: assetsOf(balances),
    },
    funds: balances.map((row) => Object.assign(row, { money: toYuan(row.money) })),
    unpaid: { count: unpaid.count, money: toYuan(unpaid.money) },
    ratios: {
      ...ratios,
      source: rule.name,
      canRaisePublicly: rule.canRaisePublicly,
      usesAverage: rule.usesAverage,
      base: toYuan(ratios.base),
      required: toYuan(ratios.required),
      stillToSpend: toYuan(ratios.stillToSpend),
      management: toYuan(figures.management),
      exemptBelow: toYuan(rule.exemptBelow),
    },
  };
}

export const overviewRoute: Route = route(reportCalls.getOverview, needs(BOOKS.permission), (context, { year }) =>
  overviewOf(context, year ?? thisYear(context)),
);
