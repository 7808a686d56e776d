import { eq, sum } from 'drizzle-orm';
import { formatFen } from '@/domain/values/money';
import { bankAccounts, entries } from '@/server/finance/tables';
import type { TenantContext } from '@/server/platform/context';
import { cutoverDateOf, isCuttingOver } from './cutover-stated';

// A bank may lend, but a cash box cannot hold less than nothing, on any day.

export interface Move {
  /** Its id or its number. */
  account?: string | null;
  date: string;
  money: number;
}

type ByDay = Map<string, number>;

const add = (days: ByDay, { date, money }: Move): unknown => days.set(date, (days.get(date) ?? 0) + money);

/** The first day after `since` that the change takes below zero, or further below than it was, with what is missing. */
function shortfallOf(booked: ByDay, change: ByDay, since: string): [date: string, money: number] | undefined {
  let [balance, moved] = [0, 0];
  for (const date of [...new Set([...booked.keys(), ...change.keys()])].toSorted()) {
    balance += booked.get(date) ?? 0;
    moved += change.get(date) ?? 0;
    if (date >= since && moved < 0 && balance + moved < 0) return [date, -balance - moved];
  }
  return undefined;
}

/** Of records that are not booked yet. One of a day before the cut-over moves no balance. */
export async function cashObjectionsAhead(context: TenantContext, sets: Move[][]): Promise<(string | undefined)[]> {
  const cutoverDate = await cutoverDateOf(context);
  return cashObjections(
    context,
    sets.map((moves) => moves.filter(({ date }) => date > cutoverDate)),
  );
}

/** For each set of moves, made after those before it, why a cash box cannot bear it. What comes in counts first. */
export async function cashObjections(context: TenantContext, sets: Move[][]): Promise<(string | undefined)[]> {
  const { tx } = context;
  const objections: (string | undefined)[] = sets.map(() => undefined);
  // A cut-over's rows come before the opening balance that is worked back from them.
  if (isCuttingOver(context)) return objections;
  if (!sets.some((moves) => moves.some(({ account, money }) => account && money < 0))) return objections;
  for (const { id, accountNo, name } of await tx.select().from(bankAccounts).where(eq(bankAccounts.kind, 'Cash'))) {
    const own = sets.map((moves) => moves.filter(({ account }) => account === id || account === accountNo));
    const isLowering = (moves: Move[]): boolean => moves.some(({ money }) => money < 0);
    if (!own.some(isLowering)) continue;
    const days = await tx
      .select({ date: entries.date, money: sum(entries.money).mapWith(Number) })
      .from(entries)
      .where(eq(entries.accountId, id))
      .groupBy(entries.date);
    // The days before a cut-over are known only by the balance that they led to.
    const [booked, since]: [ByDay, string] = [new Map(), await cutoverDateOf(context)];
    for (const move of [...days, ...own.filter((moves) => !isLowering(moves)).flat()]) add(booked, move);
    for (const [index, moves] of own.entries()) {
      if (!isLowering(moves)) continue;
      const change: ByDay = new Map();
      for (const move of moves) add(change, move);
      const [date, missing] = shortfallOf(booked, change, since) ?? [];
      if (missing)
        objections[index] =
          `现金不能是负数：“${name}”在 ${date} 会差 ${formatFen(missing)}。请先登记此前的提现或现金收入`;
      else for (const move of moves) add(booked, move);
    }
  }
  return objections;
}
