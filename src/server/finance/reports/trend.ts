import { sql } from 'drizzle-orm';
import { BOOKS } from '@/domain/finance/ledger';
import { getTrend, type Trend } from '@/domain/finance/trend';
import { chinaDate, lastDayOf, monthsOf } from '@/domain/values/dates';
import { toYuan } from '@/domain/values/money';
import { GROUPS, sumWhere, thisYear } from '@/server/finance/books/year-figures';
import { entries } from '@/server/finance/tables';
import type { Context } from '@/server/platform/context';
import { rolledUp } from '@/server/platform/database/rollup';
import { only } from '@/server/platform/database/rows';
import { needs, route, type Route } from '@/server/platform/http/route';

type Flows = Trend['months'][number];

const inYuan = ({ income, spending }: Flows): Flows => ({ income: toYuan(income), spending: toYuan(0 - spending) });

/** 29 February compares with the 28th. */
function sameDayLastYear(today: string, year: number): string {
  if (!today.startsWith(`${year}-`)) return `${year - 1}-12-31`;
  const day = `${year - 1}${today.slice(4)}`;
  return today.endsWith('02-29') ? lastDayOf(day.slice(0, 7)) : day;
}

async function trendOf({ tx, now }: Context, year: number): Promise<Trend> {
  const [from, endDate] = [`${year - 1}-01-01`, sameDayLastYear(chinaDate(now), year)];
  const flows = { income: sumWhere(GROUPS.Income), spending: sumWhere(GROUPS.Spending) };
  const month = sql<string>`to_char(${entries.date}, 'YYYY-MM')`;
  const found = await tx
    .select({ month, ...flows })
    .from(rolledUp(entries, { from, to: `${year}-12-31` }))
    .groupBy(month);
  const monthsIn = (wanted: number): Flows[] =>
    monthsOf(`${wanted}-01-01`, `${wanted}-12-31`).map((name) =>
      inYuan(found.find((row) => row.month === name) ?? { income: 0, spending: 0 }),
    );
  const samePeriod = only(await tx.select(flows).from(rolledUp(entries, { from, to: endDate })));
  return { months: monthsIn(year), lastYear: monthsIn(year - 1), samePeriod: { ...inYuan(samePeriod), endDate } };
}

export const trendRoute: Route = route(getTrend, needs(BOOKS.permission), (context, { year }) =>
  trendOf(context, year ?? thisYear(context)),
);
