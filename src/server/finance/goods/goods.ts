import { eq } from 'drizzle-orm';
import type { donation } from '@/domain/finance/donation';
import type { ExpenseType } from '@/domain/finance/enums';
import type { expense } from '@/domain/finance/expense';
import { inventoryIn, inventoryOut, inventoryPurposes } from '@/domain/office/inventory';
import { formatFen } from '@/domain/values/money';
import { dropDrafts } from '@/server/finance/books/drafts';
import { loadFunds } from '@/server/finance/books/funds';
import {
  awaitingFrom,
  lockBooks,
  post,
  refuseIfClosed,
  sourceOf,
  standingEntries,
  type Entry,
  type NewEntry,
} from '@/server/finance/books/ledger';
import { donations, expenses } from '@/server/finance/tables';
import { inventoryInType } from '@/server/office/inventory';
import type { Context, Row } from '@/server/platform/context';
import { handOff } from '@/server/platform/notices/hand-off';
import { conflict, invalidField } from '@/server/platform/refusal';
import { records, type Written } from '@/server/platform/writing/records';
import { holdingsOf } from './restrictions';

// Goods wait, at their value, from their donation or purchase until they enter stock, and become a cost when they leave it.

type GoodsIn = Row<typeof inventoryIn>;

export const COST_OF: Record<keyof typeof inventoryPurposes, ExpenseType> = {
  Distribute: 'BusinessActivityCost',
  OwnUse: 'ManagementCost',
  WriteOff: 'Impairment',
};

async function draftGoodsIn(
  context: Context,
  source: string,
  userId: number | null,
  input: Written<typeof inventoryIn>,
): Promise<void> {
  await handOff(context, 'DraftWaiting', {
    record: inventoryIn,
    row: await records(context, inventoryInType, 'effect').create(input),
    to: { userIds: [userId] },
    values: { source },
    queue: { filter: { auditPhase: 'Draft' } },
  });
}

export async function draftDonatedGoods(context: Context, rows: Row<typeof donation>[]): Promise<void> {
  for (const { id, incomeType, incomeDate, goods, handlerUserId } of rows) {
    if (incomeType !== 'Material') continue;
    await draftGoodsIn(context, '一笔物资捐赠', handlerUserId, {
      date: incomeDate,
      source: 'Donation',
      donationId: id,
      keeperUserId: handlerUserId,
      items: goods,
    });
  }
}

export async function dropDonatedGoods(context: Context, rows: Row<typeof donation>[]): Promise<void> {
  for (const { id } of rows.filter(({ incomeType }) => incomeType === 'Material'))
    await dropDrafts(context, inventoryInType, id, 'donationId');
}

export async function draftPurchase(
  context: Context,
  { id, payDate, items, creatorUserId }: Row<typeof expense>,
): Promise<void> {
  await draftGoodsIn(context, '一笔采购付款', creatorUserId, {
    date: payDate,
    source: 'Purchase',
    expenseRecordId: id,
    items: items?.map(({ summary, money }) => ({
      goods: summary?.slice(0, 50).toWellFormed() ?? '采购物资',
      quantity: 1,
      unit: '批',
      unitPrice: money,
    })),
  });
}

/** The ledger entry of the donation or expense that booked these goods as awaiting stock. */
async function findAwaitingEntry(
  context: Context,
  { donationId, expenseRecordId }: GoodsIn,
): Promise<Entry | undefined> {
  const id = donationId ?? expenseRecordId;
  if (!id) return undefined;
  const arrival = (await standingEntries(context, [id])).find(({ place }) => place === 'Awaiting');
  if (arrival) return arrival;
  throw donationId
    ? invalidField('donationId', '来源须是已通过的物资捐赠')
    : invalidField('expenseRecordId', '来源须是已付款、且勾选了“采购入库的物资”的支出');
}

async function refuseBeforeSource({ tx }: Context, { date }: GoodsIn, { sourceId, code }: Entry): Promise<void> {
  // The entry of a purchase that was changed after its month closed has the day of that change.
  const [source] = await tx
    .select({ date: expenses.payDate })
    .from(expenses)
    .where(eq(expenses.id, sourceId))
    .unionAll(tx.select({ date: donations.incomeDate }).from(donations).where(eq(donations.id, sourceId)));
  if (source?.date && date < source.date)
    throw invalidField('date', `${code} 是 ${source.date} 入账的，入库日期不能更早`);
}

export async function checkSources(context: Context, rows: GoodsIn[]): Promise<void> {
  await lockBooks(context);
  await refuseIfClosed(
    context,
    rows.map(({ date }) => date),
  );
  for (const row of rows) {
    const arrival = await findAwaitingEntry(context, row);
    if (arrival) await refuseBeforeSource(context, row, arrival);
    const left = arrival ? await awaitingFrom(context, arrival.sourceId) : Infinity;
    if ((row.totalMoney ?? 0) > left)
      throw conflict(
        `${arrival?.code} 还有 ${formatFen(left)} 的物资没有入库，这张入库单却有 ${formatFen(row.totalMoney ?? 0)}`,
      );
  }
}

async function entriesOfGoodsIn(context: Context, row: GoodsIn): Promise<NewEntry[]> {
  const [arrival, money] = [await findAwaitingEntry(context, row), row.totalMoney ?? 0];
  const fundId = arrival?.fundId ?? (await loadFunds(context)).unrestricted.id;
  const common = { ...sourceOf(inventoryIn, row), date: row.date, summary: row.goods, fundId };
  const stocked = { ...common, kind: 'Stocking', place: 'Stock', money } as const;
  // With no source the goods were there all along, or came back: an asset, but no income.
  if (!arrival) return row.isJoinInventoryManage ? [stocked] : [];
  const leaving = { ...common, place: 'Awaiting', goodsSourceId: arrival.sourceId, money: -money } as const;
  if (row.isJoinInventoryManage) return [{ ...leaving, kind: 'Stocking' }, stocked];
  const [bought] = await context.tx.select().from(expenses).where(eq(expenses.id, arrival.sourceId));
  return [
    {
      ...leaving,
      kind: 'Issue',
      expenseType: bought?.expenseType ?? COST_OF.OwnUse,
      projectId: bought?.projectId ?? null,
    },
  ];
}

export async function postGoodsIn(context: Context, rows: GoodsIn[]): Promise<void> {
  for (const row of rows) {
    await checkSources(context, [row]);
    await post(context, await entriesOfGoodsIn(context, row));
  }
}

/** Each batch leaves the fund that it came into. */
export async function postGoodsOut(context: Context, rows: Row<typeof inventoryOut>[]): Promise<void> {
  const batchIds = rows.flatMap(({ items }) => items ?? []).map(({ inventoryInItemId }) => inventoryInItemId);
  const holdings = await holdingsOf(context, batchIds);
  await post(
    context,
    rows.flatMap((row) =>
      (row.items ?? []).map(({ inventoryInItemId, goods, quantity, unit, money }): NewEntry => ({
        ...sourceOf(inventoryOut, row),
        date: row.date,
        kind: 'Issue',
        place: 'Stock',
        money: -(money ?? 0),
        fundId: holdings.get(inventoryInItemId)?.fund.id,
        projectId: row.projectId,
        expenseType: COST_OF[row.purpose ?? 'OwnUse'],
        expenseCategory: row.purpose === 'Distribute' ? 'Grant' : null,
        counterparty: row.recipient,
        summary: `${inventoryPurposes[row.purpose ?? 'OwnUse']}${goods} ${quantity}${unit ?? ''}`,
      })),
    ),
  );
}
