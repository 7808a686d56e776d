import { eq } from 'drizzle-orm';
import { release } from '@/domain/finance/manual-voucher';
import type { Values } from '@/domain/records/declaration';
import { formatFen } from '@/domain/values/money';
import { freeIn, loadFunds, refuseOverdrawn } from '@/server/finance/books/funds';
import {
  closedObjection,
  closedThrough,
  futureObjection,
  lockBooks,
  post,
  reverse,
  sourceOf,
  total,
} from '@/server/finance/books/ledger';
import { entries } from '@/server/finance/tables';
import { releases } from '@/server/finance/vouchers/tables';
import { recordType, type Context } from '@/server/platform/context';

/** What was spent or released after a day is not there to release on it, whatever has come in since. */
async function lowestSince({ tx }: Context, fundId: string, since: string): Promise<number> {
  const days = await tx
    .select({ date: entries.date, money: total() })
    .from(entries)
    .where(eq(entries.fundId, fundId))
    .groupBy(entries.date)
    .orderBy(entries.date);
  let [balance, lowest] = [0, 0];
  for (const { date, money } of days) {
    balance += money;
    lowest = date <= since ? balance : Math.min(lowest, balance);
  }
  return lowest;
}

async function objectionTo(
  context: Context,
  { fundId, money, date }: Values<typeof release>,
): Promise<string | undefined> {
  if (!fundId) return undefined;
  const row = (await loadFunds(context)).withId(fundId);
  if (row.kind === 'Unrestricted') return `“${row.name}”本来就没有限定`;
  const free = Math.max(Math.min(await freeIn(context, row), await lowestSince(context, fundId, date)), 0);
  return (
    futureObjection(context, date) ??
    closedObjection(await closedThrough(context), date) ??
    ((money ?? 0) > free
      ? `“${row.name}”在 ${date} 可以解除的只有 ${formatFen(free)}，不含物资、待付的支出和未到可用日的捐赠`
      : undefined)
  );
}

export const releaseType = recordType(release, releases, {
  lock: lockBooks,
  async objections(context, rows) {
    const found: (string | undefined)[] = [];
    for (const row of rows) found.push(await objectionTo(context, row));
    return found;
  },
  async applyEffect(context, rows) {
    const { unrestricted } = await loadFunds(context);
    await post(
      context,
      rows.flatMap((row) => {
        const half = {
          ...sourceOf(release, row),
          date: row.date,
          summary: row.reason,
          kind: 'Release',
          place: 'Book',
        } as const;
        return [
          { ...half, fundId: row.fundId, money: -(row.money ?? 0) },
          { ...half, fundId: unrestricted.id, money: row.money ?? 0 },
        ];
      }),
    );
  },
  undoEffect: async (context, rows) => refuseOverdrawn(context, await reverse(context, rows)),
});
