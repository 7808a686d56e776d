import { and, asc, between, eq, gt, isNull, lt, or, sql } from 'drizzle-orm';
import { BOOKS, ledgerCalls } from '@/domain/finance/ledger';
import { lastDayOf } from '@/domain/values/dates';
import { toYuan } from '@/domain/values/money';
import { bankAccounts, closings, entries } from '@/server/finance/tables';
import { vouchers } from '@/server/finance/vouchers/tables';
import { keyFingerprintOf, lineOf } from '@/server/platform/checkpoints/copy';
import { inMilliseconds, ledgerRows } from '@/server/platform/checkpoints/parts';
import { checkpointNumbered } from '@/server/platform/checkpoints/sign';
import { tallies } from '@/server/platform/database/rollup';
import { needs, route, type Route } from '@/server/platform/http/route';
import { conflict, notFound } from '@/server/platform/refusal';

// An entry's names and words are left out of checkpoints, since an erasure takes people out of them.
ledgerRows.fill(async () => {
  const { id, date, kind, place, money, accountId, fundId, projectId, expenseType, service, sourceId } = entries;
  const where = [accountId, fundId, projectId, expenseType, service, sourceId];
  return {
    table: entries,
    key: sql`${id}::text`,
    values: [
      date,
      kind,
      place,
      money,
      ...where,
      entries.reversesId,
      entries.isPriorYear,
      inMilliseconds(entries.postedAt),
    ],
  };
});

export const closingSheetRoute: Route = route(
  ledgerCalls.getClosingSheet,
  needs(BOOKS.permission),
  async (context, { id }) => {
    const { tx } = context;
    const [closing] = await tx.select().from(closings).where(eq(closings.id, id));
    const checkpoint = closing?.checkpointNo && (await checkpointNumbered(context, closing.checkpointNo));
    if (!closing?.month || !checkpoint) throw notFound('结账单');
    const { no, month, userName, time } = closing;
    if (
      (await tx.$count(closings, and(gt(closings.no, no), or(isNull(closings.month), lt(closings.month, month))))) > 0
    )
      throw conflict('这个月后来反结账了，这张结账单不再有效。请打印重新结账时的那一张');
    const balances = await tallies(tx, entries, {
      where: eq(entries.place, 'Account'),
      period: { to: lastDayOf(month) },
      sum: entries.money,
      groupBy: entries.accountId,
    });
    const accounts = (await tx.select().from(bankAccounts).orderBy(asc(bankAccounts.id))).flatMap((account) => {
      const own = balances.find(({ key }) => key === account.id);
      return own ? [{ id: account.id, name: account.name, balance: toYuan(own.sum) }] : [];
    });
    const voucherCount = await tx.$count(vouchers, between(vouchers.date, `${month}-01`, lastDayOf(month)));
    const keyFingerprint = keyFingerprintOf(context.runtime.vault.publicKey);
    return {
      month,
      userName,
      time: time.toISOString(),
      accounts,
      voucherCount,
      checkpoint: lineOf(checkpoint),
      keyFingerprint,
    };
  },
);
