import { and, asc, eq, inArray, lte, not } from 'drizzle-orm';
import { draftDepreciation, fixedAsset } from '@/domain/finance/fixed-asset';
import { manualVoucher } from '@/domain/finance/manual-voucher';
import { permissionTo } from '@/domain/identity/permissions';
import { outOfOrder } from '@/domain/records/read-field';
import type { AuditPhase } from '@/domain/terms/approval';
import { chinaDate, lastDayOf, monthLabel } from '@/domain/values/dates';
import { groupBy } from '@/domain/values/group-by';
import { formatFen } from '@/domain/values/money';
import { LIVE } from '@/server/finance/books/budget';
import { lockBooks, refuseIfClosed, total } from '@/server/finance/books/ledger';
import {
  fixedAssets,
  manualVoucherItems as items,
  manualVouchers,
  voucherLines,
} from '@/server/finance/vouchers/tables';
import { recordType, type Context, type TenantContext } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { chunks, only } from '@/server/platform/database/rows';
import { needs, route, type Route } from '@/server/platform/http/route';
import { conflict, forbidden, invalidField } from '@/server/platform/refusal';
import { records } from '@/server/platform/writing/records';
import { manualVoucherType } from './manual';

type Asset = typeof fixedAssets.$inferSelect;

const ITEMS_PER_VOUCHER = 200;

/** Gives an asset's depreciation so far: what came before the register, and what its vouchers in these phases hold. */
async function depreciationIn(
  { tx }: TenantContext,
  ids: string[],
  phases: readonly AuditPhase[],
): Promise<(asset: Pick<Asset, 'id' | 'earlierDepreciation'>) => number> {
  const booked = await tx
    .select({ id: items.assetId, money: total(items.money) })
    .from(items)
    .innerJoin(manualVouchers, eq(manualVouchers.id, items.parentId))
    .where(
      and(
        isAnyOf(items.assetId, ids),
        eq(items.credit, '1502'),
        inArray(manualVouchers.auditPhase, [...phases]),
        not(manualVouchers.reversesNextMonth),
      ),
    )
    .groupBy(items.assetId);
  const sums = new Map(booked.map(({ id, money }) => [id, money]));
  return ({ id, earlierDepreciation }) => (earlierDepreciation ?? 0) + (sums.get(id) ?? 0);
}

const monthNo = (date: string): number => Number(date.slice(0, 4)) * 12 + Number(date.slice(5, 7));

/** On a straight line. It is worked out from the start each time, so the last month leaves exactly the residual value. */
function dueThrough({ acquiredDate, disposedDate, cost, residual, lifeMonths }: Asset, month: string): number {
  const months = Math.min(monthNo(month), monthNo(disposedDate ?? month)) - monthNo(acquiredDate);
  return Math.round((cost - (residual ?? 0)) * (Math.min(Math.max(months, 0), lifeMonths) / lifeMonths));
}

export const fixedAssetType = recordType(fixedAsset, fixedAssets, {
  validate(values) {
    const [residual, earlier] = [values.residual ?? 0, values.earlierDepreciation ?? 0];
    return Math.min(residual, earlier) < 0 || residual + earlier > values.cost
      ? [{ field: 'residual', message: '净残值和已提折旧不能是负数，合起来不能超过原价' }]
      : outOfOrder(fixedAsset, values, 'acquiredDate', 'disposedDate');
  },
  async expand(context, rows) {
    const ids = rows.map(({ id }) => id);
    const soFar = await depreciationIn(context, ids, ['Approved']);
    return rows.map((row) => ({ depreciation: soFar(row), netValue: row.cost - soFar(row) }));
  },
});

/** Or the balance sheet would show assets below zero, and a purchase that was an expense would be a cost twice. */
async function refuseUnbookedCost({ tx }: Context, assets: Asset[], month: string): Promise<void> {
  const end = lastDayOf(month);
  const held = assets.filter(({ acquiredDate, disposedDate }) => acquiredDate <= end && (disposedDate ?? '9') > end);
  const cost = held.reduce((sum, asset) => sum + asset.cost, 0);
  const { money } = only(
    await tx
      .select({ money: total(voucherLines.money) })
      .from(voucherLines)
      .where(and(eq(voucherLines.subject, '1501'), lte(voucherLines.date, end))),
  );
  if (money < cost)
    throw conflict(
      `登记的固定资产原价共 ${formatFen(cost)}，账上到${monthLabel(month)}底只有 ${formatFen(money)}。请先用手工凭证把原价记入 1501 固定资产`,
    );
}

async function draft(context: Context, month: string): Promise<number> {
  if (!context.caller.permissions.has(permissionTo('Create', manualVoucher)))
    throw forbidden('您没有新建手工凭证的权限');
  if (month > chinaDate(context.now).slice(0, 7)) throw invalidField('month', `${monthLabel(month)}还没有到`);
  await lockBooks(context);
  await refuseIfClosed(context, [lastDayOf(month)]);
  const assets = await context.tx.select().from(fixedAssets).orderBy(asc(fixedAssets.id));
  const ids = assets.map(({ id }) => id);
  const soFar = await depreciationIn(context, ids, ['Draft', ...LIVE]);
  const due = assets
    .map((asset) => ({ asset, money: dueThrough(asset, month) - soFar(asset) }))
    .filter(({ money }) => money > 0);
  if (due.length === 0) throw conflict(`到${monthLabel(month)}的折旧都已经有凭证或草稿了`);
  await refuseUnbookedCost(context, assets, month);
  const parts = [...groupBy(due, ({ asset }) => asset.fundId).values()].flatMap((own) => [
    ...chunks(own, ITEMS_PER_VOUCHER),
  ]);
  for (const part of parts)
    await records(context, manualVoucherType, 'command').create({
      summary: `计提折旧，至${monthLabel(month)}`,
      date: lastDayOf(month),
      fundId: part[0]?.asset.fundId,
      items: part.map(({ asset, money }) => ({
        debit: asset.expenseSubject,
        credit: '1502',
        money,
        projectId: asset.projectId,
        assetId: asset.id,
        counterparty: asset.name,
      })),
    });
  return parts.length;
}

export const depreciationRoute: Route = route(
  draftDepreciation,
  needs(permissionTo('Edit', fixedAsset)),
  (context, { month }) => {
    if (!month) throw invalidField('month', '请填写计提到哪个月');
    return draft(context, month);
  },
);
