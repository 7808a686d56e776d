import { and, eq, gte, inArray, max, not, or, sql } from 'drizzle-orm';
import type { manualVoucher } from '@/domain/finance/manual-voucher';
import type { Values } from '@/domain/records/declaration';
import type { AuditPhase } from '@/domain/terms/approval';
import { monthLabel } from '@/domain/values/dates';
import { formatFen, sumOf } from '@/domain/values/money';
import { total } from '@/server/finance/books/ledger';
import { fixedAssets, manualVoucherItems as items, manualVouchers } from '@/server/finance/vouchers/tables';
import type { TenantContext } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';

// What an asset's depreciation should be by a month, and what its vouchers have made it.

export type Asset = typeof fixedAssets.$inferSelect;

const monthNo = (date: string): number => Number(date.slice(0, 4)) * 12 + Number(date.slice(5, 7));

/** On a straight line. It is worked out from the start each time, so the last month leaves exactly the residual value. */
export function dueThrough({ acquiredDate, disposedDate, cost, residual, lifeMonths }: Asset, month: string): number {
  const months = Math.min(monthNo(month), monthNo(disposedDate ?? month)) - monthNo(acquiredDate);
  return Math.round((cost - (residual ?? 0)) * (Math.min(Math.max(months, 0), lifeMonths) / lifeMonths));
}

/** Gives an asset's depreciation so far by its vouchers in these phases, and the day of the last one. */
export async function depreciationIn(
  { tx }: TenantContext,
  ids: string[],
  phases: readonly AuditPhase[],
): Promise<(asset: Pick<Asset, 'id' | 'earlierDepreciation'>) => { money: number; lastDate: string }> {
  const added = sql`case when ${items.credit} = '1502' then ${items.money} else -${items.money} end`;
  // A disposal debits 1502 against the asset, and takes no depreciation back.
  const isTakenBack = and(eq(items.debit, '1502'), gte(items.credit, '3101'));
  const booked = await tx
    .select({
      id: items.assetId,
      opening: total(added, eq(manualVouchers.isOpening, true)),
      since: total(added, not(manualVouchers.isOpening)),
      lastDate: max(manualVouchers.date),
    })
    .from(items)
    .innerJoin(manualVouchers, eq(manualVouchers.id, items.parentId))
    .where(
      and(
        isAnyOf(items.assetId, ids),
        or(eq(items.credit, '1502'), isTakenBack),
        inArray(manualVouchers.auditPhase, [...phases]),
        not(manualVouchers.reversesNextMonth),
      ),
    )
    .groupBy(items.assetId);
  const sums = new Map(booked.map((row) => [row.id, row]));
  return ({ id, earlierDepreciation }) => {
    const { opening = 0, since = 0, lastDate } = sums.get(id) ?? {};
    // The register and the opening balance state the same earlier depreciation.
    return { money: Math.max(earlierDepreciation ?? 0, opening) + since, lastDate: lastDate ?? '' };
  };
}

/** A draft is outdated once the register changes, or another is booked in its place after a rejection. */
export async function excessDepreciation(
  context: TenantContext,
  { date, isOpening, reversesNextMonth, items: given }: Values<typeof manualVoucher>,
): Promise<string | undefined> {
  const charged = (given ?? []).filter(({ credit }) => credit === '1502');
  const ids = charged.flatMap(({ assetId }) => assetId ?? []);
  if (ids.length === 0 || isOpening || reversesNextMonth) return undefined;
  const soFar = await depreciationIn(context, ids, ['Approved']);
  for (const asset of await context.tx.select().from(fixedAssets).where(isAnyOf(fixedAssets.id, ids))) {
    const { money, lastDate } = soFar(asset);
    const through = lastDate > date ? lastDate : date;
    const left = Math.max(dueThrough(asset, through) - money, 0);
    if (sumOf(charged.filter(({ assetId }) => assetId === asset.id)) > left)
      return `“${asset.name}”到${monthLabel(through)}只能再提折旧 ${formatFen(left)}。请改正金额，或删除这张凭证后重新计提`;
  }
  return undefined;
}
