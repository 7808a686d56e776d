import { and, asc, eq, inArray, lte, or, sql, type SQL } from 'drizzle-orm';
import {
  getStock,
  inventoryIn,
  inventoryInItem,
  inventoryOut,
  STOCK_PERMISSION,
  type Batch,
} from '@/domain/office/inventory';
import { callsOf } from '@/domain/records/calls';
import type { AuditPhase } from '@/domain/terms/approval';
import { chinaDate } from '@/domain/values/dates';
import { toYuan } from '@/domain/values/money';
import type { Context } from '@/server/platform/context';
import { contains, isAnyOf } from '@/server/platform/database/columns';
import { needs, route, type Route } from '@/server/platform/http/route';
import { inScope } from '@/server/platform/records/scope';
import { restrictionsOfGoods } from './money-hooks';
import { inventoryInItems as batches, inventoryIns, inventoryOutItems, inventoryOuts } from './tables';

// Stock is never stored: it is what came in less what the outgoing records hold, so the two cannot drift apart.

export const RESERVING: AuditPhase[] = ['Reviewing', 'Blocked', 'Returned'];

interface StockQuery {
  ids?: string[];
  keyword?: string | null;
  /** As it stood at the end of this day. */
  date?: string | null;
  /** Counts all that has not left by that day as reserved, since it cannot be issued again. */
  holdsLater?: boolean;
  /** Outgoing records to leave out, since they are the ones being checked. */
  except?: string[];
}

export type StockedBatch = Omit<Batch, 'fundName'> & { unitPrice: number };

export async function stockOf(
  { tx, caller }: Context,
  { ids, keyword, date, holdsLater, except = [] }: StockQuery,
): Promise<StockedBatch[]> {
  const takenBy = (phases: AuditPhase[], until = date): SQL<number> => {
    const which = and(
      inArray(inventoryOuts.auditPhase, phases),
      until ? lte(inventoryOuts.date, until) : undefined,
      sql`not ${isAnyOf(inventoryOuts.id, except)}`,
    );
    return sql`(select coalesce(sum(${inventoryOutItems.quantity}), 0) from ${inventoryOutItems} join ${inventoryOuts} on ${inventoryOuts.id} = ${inventoryOutItems.parentId}
      where ${inventoryOutItems.inventoryInItemId} = ${batches.id} and ${which})`.mapWith(Number);
  };
  const rows = await tx
    .select({
      batch: batches,
      code: inventoryIns.code,
      date: inventoryIns.date,
      issued: takenBy(['Approved']),
      taken: takenBy(['Approved', ...RESERVING], holdsLater ? null : date),
    })
    .from(batches)
    .innerJoin(inventoryIns, eq(inventoryIns.id, batches.parentId))
    .where(
      and(
        eq(inventoryIns.isApproved, true),
        eq(inventoryIns.isJoinInventoryManage, true),
        inScope(caller, { record: inventoryIn, table: inventoryIns }),
        ids && isAnyOf(batches.id, ids),
        date ? lte(inventoryIns.date, date) : undefined,
        keyword
          ? or(
              ...[batches.goods, batches.searchKey, batches.brand, inventoryIns.code].map((column) =>
                contains(column, keyword),
              ),
            )
          : undefined,
      ),
    )
    .orderBy(asc(batches.searchKey), asc(inventoryIns.date), asc(batches.id));

  return rows.map(
    ({
      batch: { id, parentId, goods, brand, spec, unit, expiryDate, quantity, unitPrice },
      code,
      date: receivedOn,
      issued,
      taken,
    }) => ({
      id,
      inventoryInId: parentId,
      code: code ?? '',
      date: receivedOn,
      goods,
      brand,
      spec,
      unit,
      expiryDate,
      unitPrice: unitPrice ?? 0,
      received: quantity,
      issued,
      reserved: taken - issued,
      balance: quantity - issued,
      balanceMoney: toYuan((quantity - issued) * (unitPrice ?? 0)),
    }),
  );
}

async function withFunds(context: Context, stock: StockedBatch[]): Promise<Batch[]> {
  const names = await restrictionsOfGoods(
    context,
    stock.map(({ id }) => id),
  );
  return stock.map(({ unitPrice: _fen, ...batch }) => Object.assign(batch, { fundName: names.get(batch.id) ?? null }));
}

const titleOf = ({ goods, brand, spec, date, balance, reserved, unit, fundName }: Batch): string =>
  `${[goods, brand, spec].filter(Boolean).join(' ')}（${date} 入库，可用 ${balance - reserved}${unit ?? ''}${fundName ? `，限定：${fundName}` : ''}）`;

export const stockRoutes: Route[] = [
  route(getStock, needs(STOCK_PERMISSION), async (context, { includeEmpty, date, ...query }) => {
    const found = await stockOf(context, { ...query, date: date ?? chinaDate(context.now), holdsLater: !date });
    const listed = found.filter(({ balance }) => includeEmpty || balance > 0);
    return { items: await withFunds(context, listed) };
  }),
  route(callsOf(inventoryInItem).lookup, needs(inventoryOut.permission), async (context, { ids, keyword }) => {
    const found = await stockOf(context, { ids: ids?.map(String), keyword });
    const offered = ids ? found : found.filter(({ balance, reserved }) => balance > reserved).slice(0, 30);
    return { items: (await withFunds(context, offered)).map((batch) => ({ id: batch.id, title: titleOf(batch) })) };
  }),
];
