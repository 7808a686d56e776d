import { and, desc, eq, gte, inArray, isNotNull, lte, sql, type SQL } from 'drizzle-orm';
import type { Subject } from '@/domain/finance/chart';
import { DEFAULT_THRESHOLDS, type Thresholds, type YearFigures } from '@/domain/finance/ratios';
import { sumOf } from '@/domain/values/money';
import { donations, entries, pastYears, ratioRules, ratioTiers } from '@/server/finance/tables';
import { voucherLines } from '@/server/finance/vouchers/tables';
import type { TenantContext } from '@/server/platform/context';
import { rolledUp } from '@/server/platform/database/rollup';
import { total } from './ledger';

// The figures of the statutory ratios. They come from the vouchers, so that they are those of the statements.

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

type Sum = { year: number; subject: Subject; money: number };

/** By year, for net assets, income and expenses. */
async function sumsThrough({ tx }: TenantContext, last: number): Promise<Sum[]> {
  const { date, kind, subject } = voucherLines;
  const sums = (from: typeof voucherLines, day: SQL, where: SQL | undefined): Promise<Sum[]> =>
    tx
      .select({ year: sql`extract(year from ${day})`.mapWith(Number), subject, money: total(voucherLines.money) })
      .from(from)
      .where(and(where, lte(date, `${last}-12-31`)))
      .groupBy(sql`1, 2`);
  const parts = await Promise.all([
    sums(rolledUp(voucherLines), sql`${date}`, and(eq(kind, 'Ordinary'), gte(subject, '3101'))),
    // An opening balance is what there was as its day began, so one of New Year's Day belongs to the year before.
    sums(voucherLines, sql`${date} - 1`, and(eq(kind, 'Opening'), inArray(subject, ['3101', '3102']))),
  ]);
  return parts.flat();
}

/** The debit balance of a year's subjects whose codes begin so. */
const movedIn = (sums: Sum[], year: number, start: string): number =>
  sumOf(sums.filter((sum) => sum.year === year && sum.subject.startsWith(start)));

/** Gifts that may be used only from a later year than their own. From the ledger, so that a void changes no closed year. */
function deferredGifts({ tx }: TenantContext): Promise<Record<'given' | 'usable' | 'booked' | 'money', number>[]> {
  const { incomeDate, usableFromDate } = donations;
  return tx
    .select({
      given: sql`extract(year from ${incomeDate})`.mapWith(Number),
      usable: sql`extract(year from ${usableFromDate})`.mapWith(Number),
      booked: sql`extract(year from ${entries.date})`.mapWith(Number),
      money: total(entries.money),
    })
    .from(donations)
    .innerJoin(entries, and(eq(entries.sourceId, donations.id), eq(entries.kind, 'Donation')))
    .where(and(isNotNull(usableFromDate), sql`date_trunc('year', ${usableFromDate}) > ${incomeDate}`))
    .groupBy(sql`1, 2, 3`);
}

/** A year that was entered by hand stands in for that of the books, which may cover only part of it. */
async function yearsBefore(context: TenantContext, sums: Sum[], year: number): Promise<YearFigures['earlier']> {
  const [entered, deferred] = await Promise.all([context.tx.select().from(pastYears), deferredGifts(context)]);
  const known: YearFigures['earlier'] = [];
  for (const past of [year - 1, year - 2, year - 3]) {
    // Art. 10 of 民发〔2016〕189号.
    const soFar = deferred.filter(({ booked }) => booked <= past);
    const moved =
      sumOf(soFar.filter(({ usable }) => usable === past)) - sumOf(soFar.filter(({ given }) => given === past));
    const income = 0 - movedIn(sums, past, '4');
    const figures = entered.find((row) => row.year === past) ?? {
      income: income + moved,
      netAssets: 0 - sumOf(sums.filter((sum) => sum.year <= past)),
      giftIncome: income === 0 ? null : 0 - movedIn(sums, past, '4101'),
    };
    if (known.length > 0 && figures.income === 0 && figures.netAssets === 0) break;
    known.push(figures);
  }
  return known;
}

export interface YearStanding {
  rule: Thresholds;
  figures: YearFigures;
  /** The part of `figures.management` that is 资产减值损失. */
  losses: number;
  fundraising: { cost: number; giftIncome: number };
}

/** What the year has cost so far, and the limits that it must keep. */
export async function standingOfYear(context: TenantContext, year: number): Promise<YearStanding> {
  const [sums, rule] = await Promise.all([sumsThrough(context, year), thresholdsFor(context, year)]);
  const of = (start: string): number => movedIn(sums, year, start);
  return {
    rule,
    figures: {
      charitable: of('5101'),
      management: of('5301') + of('5501'),
      spending: of('5'),
      earlier: await yearsBefore(context, sums, year),
    },
    losses: of('5501'),
    fundraising: { cost: of('5401'), giftIncome: 0 - of('4101') },
  };
}
