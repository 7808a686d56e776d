import { and, countDistinct, desc, eq, gte, isNotNull, lte, sql, type SQL } from 'drizzle-orm';
import type { GiftPeriod } from '@/domain/finance/donor-calls';
import { addDays } from '@/domain/values/dates';
import { total } from '@/server/finance/books/ledger';
import { donations } from '@/server/finance/tables';
import type { TenantContext } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { rolledUpFinely } from '@/server/platform/database/rollup';
import { only } from '@/server/platform/database/rows';
import { invalidField } from '@/server/platform/refusal';

// Who gave in a period, and how much. A whole year is read from the rollup by donor.

const { donatorId, incomeDate, totalIncomeMoney } = donations;

export function givenIn({ startDate, endDate }: GiftPeriod): SQL | undefined {
  if (startDate && endDate && startDate > endDate) throw invalidField('endDate', '结束日期不能早于开始日期');
  return and(
    eq(donations.isApproved, true),
    isNotNull(donations.donatorId),
    startDate ? gte(donations.incomeDate, startDate) : undefined,
    endDate ? lte(donations.incomeDate, endDate) : undefined,
  );
}

/** The condition on the rollup, if the period has all the gifts of one year, as one that ends today usually does. */
async function ofWholeYear({ tx }: TenantContext, { startDate, endDate }: GiftPeriod): Promise<SQL | undefined> {
  const year = endDate?.slice(0, 4);
  if (!endDate || startDate !== `${year}-01-01`) return undefined;
  const rest = { startDate: addDays(endDate, 1), endDate: `${year}-12-31` };
  const later =
    endDate === rest.endDate
      ? []
      : await tx.select({ incomeDate }).from(donations).where(givenIn(rest)).orderBy(desc(incomeDate)).limit(1);
  return later.length === 0 ? eq(incomeDate, startDate) : undefined;
}

export async function countGivers(context: TenantContext, period: GiftPeriod): Promise<number> {
  const [{ tx }, ofYear] = [context, await ofWholeYear(context, period)];
  if (!ofYear)
    return only(
      await tx
        .select({ count: countDistinct(donatorId) })
        .from(donations)
        .where(givenIn(period)),
    ).count;

  const giversWith = (more?: SQL) =>
    tx.select({ id: donatorId }).from(rolledUpFinely(donations)).where(and(ofYear, more)).groupBy(donatorId);
  // Where two writers met, one row takes back the gift of another. Adding up every donor's would cost three times as much.
  const gone = giversWith(sql`${donatorId} = any(array(${giversWith(sql`row_count < 0`)}))`).having(
    sql`sum(row_count) = 0`,
  );
  const [all, without] = await Promise.all([tx.$count(giversWith().as('givers')), gone]);
  return all - without.length;
}

/** Fen by donor, less what was returned. */
export async function sumsGiven(
  context: TenantContext,
  period: GiftPeriod,
  donorIds: string[],
): Promise<Map<string | null, number>> {
  if (donorIds.length === 0) return new Map();
  const ofYear = await ofWholeYear(context, period);
  const sums = await context.tx
    .select({ id: donatorId, money: total(totalIncomeMoney) })
    .from(ofYear ? rolledUpFinely(donations) : donations)
    .where(and(ofYear ?? givenIn(period), isAnyOf(donatorId, donorIds)))
    .groupBy(donatorId);
  return new Map(sums.map(({ id, money }) => [id, money]));
}
