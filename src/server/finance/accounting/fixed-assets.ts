import { and, asc, eq, gt, lte } from 'drizzle-orm';
import { draftDepreciation, fixedAsset } from '@/domain/finance/fixed-asset';
import { manualVoucher } from '@/domain/finance/manual-voucher';
import { permissionTo } from '@/domain/identity/permissions';
import { outOfOrder } from '@/domain/records/read-field';
import { chinaDate, lastDayOf, monthLabel } from '@/domain/values/dates';
import { groupBy } from '@/domain/values/group-by';
import { formatFen } from '@/domain/values/money';
import { LIVE } from '@/server/finance/books/budget';
import { lockBooks, refuseIfClosed, total } from '@/server/finance/books/ledger';
import { fixedAssets, voucherLines } from '@/server/finance/vouchers/tables';
import { recordType, type Context } from '@/server/platform/context';
import { chunks, only } from '@/server/platform/database/rows';
import { needs, route, type Route } from '@/server/platform/http/route';
import { conflict, forbidden, invalidField } from '@/server/platform/refusal';
import { records } from '@/server/platform/writing/records';
import { depreciationIn, dueThrough, type Asset } from './depreciation';
import { manualVoucherType } from './manual';

const ITEMS_PER_VOUCHER = 200;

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
    return rows.map((row) => ({ depreciation: soFar(row).money, netValue: row.cost - soFar(row).money }));
  },
});

/** Or the balance sheet would show assets below zero, and a purchase that was an expense would be a cost twice. */
async function refuseUnbookedCost({ tx }: Context, assets: Asset[], due: Asset[], month: string): Promise<void> {
  const end = lastDayOf(month);
  const held = assets.filter(({ acquiredDate, disposedDate }) => acquiredDate <= end && (disposedDate ?? '9') > end);
  const { balance, debits } = only(
    await tx
      .select({ balance: total(voucherLines.money), debits: total(voucherLines.money, gt(voucherLines.money, 0)) })
      .from(voucherLines)
      .where(and(eq(voucherLines.subject, '1501'), lte(voucherLines.date, end))),
  );
  // The cost of one that has been disposed of may have left the account again.
  const limits: [some: Asset[], money: number][] = [
    [held, balance],
    [[...new Set([...held, ...due])], debits],
  ];
  for (const [some, money] of limits) {
    const cost = some.reduce((sum, asset) => sum + asset.cost, 0);
    if (money < cost)
      throw conflict(
        `登记的固定资产原价共 ${formatFen(cost)}，账上到${monthLabel(month)}底只有 ${formatFen(money)}。请先用手工凭证把原价记入 1501 固定资产`,
      );
  }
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
    .map((asset) => ({ asset, money: dueThrough(asset, month) - soFar(asset).money }))
    .filter(({ money }) => money > 0);
  if (due.length === 0) throw conflict(`到${monthLabel(month)}的折旧都已经有凭证或草稿了`);
  await refuseUnbookedCost(
    context,
    assets,
    due.map(({ asset }) => asset),
    month,
  );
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
