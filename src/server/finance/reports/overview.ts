import { and, count, desc, eq, isNull, lte, sql } from 'drizzle-orm';
import { expenseTypes, type ExpenseType } from '@/domain/finance/enums';
import { BOOKS } from '@/domain/finance/ledger';
import { fundraisingOf, pastYear, ratioRule, ratiosOf } from '@/domain/finance/ratios';
import { reportCalls, type Overview } from '@/domain/finance/reports';
import { sumOf, toYuan } from '@/domain/values/money';
import { total } from '@/server/finance/books/ledger';
import { standingOfYear } from '@/server/finance/books/standing';
import { GROUPS, inYear, sumWhere, thisYear } from '@/server/finance/books/year-figures';
import { bankAccounts, entries, expenses, funds, pastYears, ratioRules } from '@/server/finance/tables';
import { recordType, type Context } from '@/server/platform/context';
import { rolledUp } from '@/server/platform/database/rollup';
import { only } from '@/server/platform/database/rows';
import { needs, route, type Route } from '@/server/platform/http/route';

export const ratioRuleType = recordType(ratioRule, ratioRules, {
  validate: ({ tiers, publicSpendingPercent, publicManagementPercent, fundraisingPercent }) => {
    const percents = tiers.flatMap((tier) => [tier.spendingPercent, tier.managementPercent]);
    return Math.max(publicSpendingPercent, publicManagementPercent, fundraisingPercent, ...percents) > 100
      ? [{ field: 'tiers', message: '比例不能大于 100%' }]
      : [];
  },
});
export const pastYearType = recordType(pastYear, pastYears);

async function ratiosIn(context: Context, year: number): Promise<Overview['ratios']> {
  const { rule, figures, losses, fundraising } = await standingOfYear(context, year);
  const ratios = ratiosOf(rule, figures);
  const { base, ratio, isMet } = fundraisingOf(rule, { ...fundraising, earlier: figures.earlier });
  return {
    ...ratios,
    source: rule.name,
    canRaisePublicly: rule.canRaisePublicly,
    usesAverage: rule.usesAverage,
    base: toYuan(ratios.base),
    required: toYuan(ratios.required),
    stillToSpend: toYuan(ratios.stillToSpend),
    charitable: toYuan(figures.charitable),
    spending: toYuan(figures.spending),
    management: toYuan(figures.management),
    losses: toYuan(losses),
    exemptBelow: toYuan(rule.exemptBelow),
    fundraising: {
      cost: toYuan(fundraising.cost),
      baseName: rule.fundraisingBase,
      base: base && toYuan(base),
      percent: rule.fundraisingPercent,
      ratio,
      isMet,
    },
  };
}

async function overviewOf(context: Context, year: number): Promise<Overview> {
  const { tx } = context;
  const [during, upToItsEnd, inAccount] = [
    inYear(year),
    lte(entries.date, `${year}-12-31`),
    eq(entries.place, 'Account'),
  ];
  const totals = tx
    .select({
      donations: sumWhere(during, GROUPS.Income, eq(entries.kind, 'Donation')),
      income: sumWhere(during, GROUPS.Income),
      priorYears: sumWhere(during, GROUPS.Prior),
      bankIn: sumWhere(during, GROUPS.In),
      bankOut: sumWhere(during, GROUPS.Out),
      closing: sumWhere(inAccount),
      owed: sumWhere(sql`account_id in (select id from ${bankAccounts} where kind = 'Owed')`),
      stock: sumWhere(eq(entries.place, 'Stock')),
      awaiting: sumWhere(eq(entries.place, 'Awaiting')),
    })
    .from(rolledUp(entries))
    .where(upToItsEnd);
  const byType = tx
    .select({ expenseType: entries.expenseType, money: total() })
    .from(rolledUp(entries))
    .where(and(during, GROUPS.Spending))
    .groupBy(entries.expenseType);
  const byFund = tx
    .select({ id: funds.id, name: funds.name, kind: funds.kind, money: total() })
    .from(funds)
    .leftJoin(rolledUp(entries), and(eq(entries.fundId, funds.id), upToItsEnd))
    .groupBy(funds.id, funds.name, funds.kind)
    .orderBy(desc(total()), funds.id);
  const toPay = tx
    .select({ count: count(), money: total(expenses.totalMoney) })
    .from(expenses)
    .where(and(eq(expenses.isApproved, true), isNull(expenses.payDate)));
  const [sums, costs, balances, unpaid, ratios] = await Promise.all([
    totals.then(only),
    byType,
    byFund,
    toPay.then(only),
    ratiosIn(context, year),
  ]);
  const costOf = (type: ExpenseType): number => 0 - sumOf(costs.filter(({ expenseType }) => expenseType === type));
  const assetsOf = (some: typeof balances): number => toYuan(some.reduce((sum, { money }) => sum + money, 0));
  return {
    year,
    donations: toYuan(sums.donations),
    income: toYuan(sums.income),
    charitable: toYuan(costOf('BusinessActivityCost')),
    spending: toYuan(0 - sumOf(costs)),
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
      owed: toYuan(0 - sums.owed),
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
    ratios,
  };
}

export const overviewRoute: Route = route(reportCalls.getOverview, needs(BOOKS.permission), (context, { year }) =>
  overviewOf(context, year ?? thisYear(context)),
);
