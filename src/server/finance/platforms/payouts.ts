import { and, eq, inArray, notInArray } from 'drizzle-orm';
import type { Payouts } from '@/domain/finance/platform';
import type { BillOptions, fundBill } from '@/domain/finance/platform-bills';
import { addDays, chinaDate, daysBetween } from '@/domain/values/dates';
import { groupBy } from '@/domain/values/group-by';
import { platformSettlements, transfers } from '@/server/finance/tables';
import type { Context } from '@/server/platform/context';
import type { TableRow } from '@/server/platform/sheets/table';
import type { BillRow } from './bill';

export interface Payout {
  date: string;
  money: number;
}

/** A bank credits a payout within so many days of the platform's debit. */
const CLEARING_DAYS = 3;

export const inFen = (payouts: Payouts | null): Payout[] =>
  (payouts ?? []).map(({ date, money }) => ({ date, money: Math.round(money * 100) }));

const netOf = (rows: BillRow[]): number =>
  rows.reduce((sum, { money, enteredMoney = 0, fee }) => sum + money + enteredMoney - fee, 0);

/** What refunds took beyond the gifts once the last payout had left. The platform keeps it back from the next. */
export function shortfallAfter(payouts: Payout[], rows: BillRow[]): number {
  const last = payouts.at(-1)?.date ?? '';
  return Math.max(-netOf(rows.filter(({ date }) => date >= last)), 0);
}

/** With only a trade bill, a payout is whole days' gifts less their refunds and fees. What is not yet due stays on the platform. */
export function payoutsOf({ now }: Context, rows: BillRow[], balance: number, options: BillOptions): Payout[] {
  const [today, days] = [
    chinaDate(now),
    [...groupBy(rows, ({ date }) => date)].toSorted(([a], [b]) => a.localeCompare(b)),
  ];
  const [lastDay] = days.at(-1) ?? [];
  if (!lastDay || options.payoutMode === 'None') return [];
  // The balance holds what was entered by hand, unless that has left already.
  let held = Math.min(
    rows.reduce((rest, { enteredMoney = 0 }) => rest - enteredMoney, balance),
    0,
  );
  if (options.payoutMode !== 'Daily') {
    const date = options.payoutDate ?? (lastDay < today ? addDays(lastDay, 1) : today);
    return [{ date, money: options.payoutMoney ?? held + netOf(rows) }].filter(({ money }) => money > 0);
  }
  return days.flatMap(([day, own]) => {
    held += netOf(own);
    if (held <= 0 || day >= today) return [];
    const money = held;
    held = 0;
    return [{ date: addDays(day, 1), money }];
  });
}

/** The payouts of a fund bill that no transfer and no waiting settlement has yet. */
export async function payoutsIn(
  { tx }: Context,
  accountId: string,
  rows: TableRow<typeof fundBill>[],
): Promise<{ payouts: Payout[]; existCount: number }> {
  const moved = await tx
    .select({ date: transfers.date, money: transfers.money })
    .from(transfers)
    .where(and(eq(transfers.fromAccountId, accountId), notInArray(transfers.auditPhase, ['Rejected', 'Voided'])));
  const waiting = await tx
    .select({ payouts: platformSettlements.payouts })
    .from(platformSettlements)
    .where(
      and(
        eq(platformSettlements.accountId, accountId),
        inArray(platformSettlements.auditPhase, ['Draft', 'Reviewing', 'Blocked', 'Returned']),
      ),
    );
  const known = [...moved, ...waiting.flatMap(({ payouts }) => inFen(payouts))].toSorted((a, b) =>
    a.date.localeCompare(b.date),
  );
  const printed = rows
    .flatMap(({ values: { date, money, kind, direction } }) =>
      date && money && /提现/.test(kind ?? '') && !/手续费|失败|退/.test(kind ?? '') && direction !== '收入'
        ? [{ date, money: Math.abs(money) }]
        : [],
    )
    .toSorted((a, b) => a.date.localeCompare(b.date));
  const payouts = printed.filter(({ date, money }) => {
    const index = known.findIndex(
      (one) => one.money === money && Math.abs(daysBetween(one.date, date)) <= CLEARING_DAYS,
    );
    return index < 0 || known.splice(index, 1).length === 0;
  });
  return { payouts, existCount: printed.length - payouts.length };
}
