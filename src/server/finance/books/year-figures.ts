import { and, between, desc, eq, inArray, isNotNull, lt, lte, ne, not, or, sql, SQL } from 'drizzle-orm';
import type { ExpenseType } from '@/domain/finance/enums';
import { DEFAULT_THRESHOLDS, type Thresholds, type YearFigures } from '@/domain/finance/ratios';
import { chinaDate } from '@/domain/values/dates';
import { entries, pastYears, ratioRules, ratioTiers } from '@/server/finance/tables';
import type { entryGroups } from '@/domain/finance/ledger';
import type { TenantContext } from '@/server/platform/context';
import { rolledUp } from '@/server/platform/database/rollup';
import { only } from '@/server/platform/database/rows';
import { PAYING, REFUNDING } from './budget';
import { total } from './ledger';

const inAccount = eq(entries.place, 'Account');

/** Every report sums one of these, and so does the list that its figure opens. */
export const GROUPS: Record<keyof typeof entryGroups, SQL> = {
  Income: sql`(${and(inArray(entries.kind, ['Donation', 'OtherIncome']), not(entries.isPriorYear))})`,
  Prior: sql`(${or(eq(entries.kind, 'PriorRefund'), and(entries.isPriorYear, ne(entries.kind, 'HeldEarlier')))})`,
  Spending: sql`(${and(inArray(entries.kind, ['Expense', 'Issue', 'Refund', 'Resettled']), isNotNull(entries.expenseType), not(entries.isPriorYear))})`,
  Paid: inArray(entries.kind, PAYING),
  Refunds: inArray(entries.kind, REFUNDING),
  In: sql`(${and(inAccount, inArray(entries.kind, ['Donation', 'OtherIncome', ...REFUNDING]))})`,
  Out: sql`(${and(inAccount, inArray(entries.kind, PAYING))})`,
};

/** Over all years, a correction of an earlier one is part of the spending. */
export const EVER_SPENT: SQL = sql`(${and(ne(entries.kind, 'Purchase'), isNotNull(entries.expenseType))})`;

export const thisYear = ({ now }: TenantContext): number => Number(chinaDate(now).slice(0, 4));
export const inYear = (year: number): SQL => between(entries.date, `${year}-01-01`, `${year}-12-31`);

/** An opening balance is what there was as its day began, so one of New Year's Day belongs to the year before. */
export const beforeYear = (year: number): SQL =>
  sql`(${or(lt(entries.date, `${year}-01-01`), and(eq(entries.kind, 'Opening'), eq(entries.date, `${year}-01-01`)))})`;

export const sumWhere = (...conditions: SQL[]): SQL<number> => total(entries.money, and(...conditions));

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

export interface YearStanding {
  rule: Thresholds;
  figures: YearFigures;
  /** With no type, all costs. */
  costOf: (type?: ExpenseType) => number;
}

/** What the year has cost so far, and the limits that it must keep. */
export async function standingOfYear(context: TenantContext, year: number): Promise<YearStanding> {
  const costs = await context.tx
    .select({ expenseType: entries.expenseType, money: total() })
    .from(rolledUp(entries))
    .where(and(inYear(year), GROUPS.Spending))
    .groupBy(entries.expenseType);
  const costOf = (wanted?: ExpenseType): number =>
    costs.reduce((sum, { expenseType, money }) => ((wanted ?? expenseType) === expenseType ? sum - money : sum), 0);
  const figures = {
    charitable: costOf('BusinessActivityCost'),
    management: costOf('ManagementCost'),
    spending: costOf(),
    earlier: await yearsBefore(context, year),
  };
  return { rule: await thresholdsFor(context, year), figures, costOf };
}
