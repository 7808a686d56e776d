import { eq } from 'drizzle-orm';
import type { donation } from '@/domain/finance/donation';
import type { expense } from '@/domain/finance/expense';
import { inventoryIn, inventoryOut, inventoryPurposes } from '@/domain/office/inventory';
import type { Values } from '@/domain/records/declaration';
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
import { projectOf, refuseUnlessLive } from '@/server/projects/projects';
import { holdingsOf, refuseOtherUse } from './restrictions';
import { originOf, type Origin } from './returns';
import { statedUse, findUseOnArrival, type Use } from './uses';

// Goods wait, at their value, from their donation or purchase until they enter stock, and become a cost when they leave it.

type GoodsIn = Row<typeof inventoryIn>;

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

/** Locks its project and then the books. Goods that were bought for a project may still be used up after its termination. */
async function lockedUse(context: Context, row: GoodsIn): Promise<Use | undefined> {
  const projectId = (await findUseOnArrival(context, row))?.projectId;
  const project = projectId ? await projectOf(context, projectId, true) : undefined;
  if (project && (row.purpose || project.stage === 'Closed')) refuseUnlessLive(project);
  await lockBooks(context);
  return findUseOnArrival(context, row);
}

interface Checked {
  arrival?: Entry;
  use?: Use;
  origin?: Origin;
}

const isReturn = (row: GoodsIn): boolean => row.source === 'Return' && row.isJoinInventoryManage;

async function checked(context: Context, row: GoodsIn): Promise<Checked> {
  const use = await lockedUse(context, row);
  await refuseIfClosed(context, [row.date]);
  if (isReturn(row)) return { origin: await originOf(context, row) };
  const arrival = await findAwaitingEntry(context, row);
  if (!arrival) return {};
  await refuseBeforeSource(context, row, arrival);
  const [left, money] = [await awaitingFrom(context, arrival.sourceId), row.totalMoney ?? 0];
  if (money > left)
    throw conflict(`${arrival.code} 还有 ${formatFen(left)} 的物资没有入库，这张入库单却有 ${formatFen(money)}`);
  // A purchase's own use was held to its fund when it was approved.
  if (arrival.fundId && (row.purpose || (use && row.donationId))) {
    const fund = (await loadFunds(context)).withId(arrival.fundId);
    await refuseOtherUse(context, { fund, donationId: row.donationId }, row);
  }
  return { arrival, use };
}

export async function checkSources(context: Context, rows: GoodsIn[]): Promise<Partial<Values<typeof inventoryIn>>[]> {
  const found = [];
  for (const row of rows) {
    const { origin } = await checked(context, row);
    found.push(origin ? { inventoryOutId: origin.issue.id, fundId: origin.fundId } : {});
  }
  return found;
}

/** The ledger has no departments. */
const costOf = ({ departmentId: _department, ...cost }: Use): Omit<Use, 'departmentId'> => cost;

async function entriesOfGoodsIn(context: Context, row: GoodsIn): Promise<NewEntry[]> {
  const [{ arrival, use, origin }, money] = [await checked(context, row), row.totalMoney ?? 0];
  const fundId = (arrival ?? origin)?.fundId ?? (await loadFunds(context)).unrestricted.id;
  const common = { ...sourceOf(inventoryIn, row), date: row.date, summary: row.goods, fundId };
  const stocked = { ...common, kind: 'Stocking', place: 'Stock', money } as const;
  if (origin) {
    const { issue } = origin;
    if (issue.id !== row.inventoryOutId) throw conflict('这张入库单没有写明原出库单，请退回后重新提交');
    const isPriorYear = issue.date.slice(0, 4) < row.date.slice(0, 4);
    const summary = `${issue.code} 退回${row.goods}`;
    return [{ ...stocked, ...costOf(statedUse(issue)), kind: 'Issue', isPriorYear, summary }];
  }
  // With no source the goods were there all along, or left before these books began: an asset, but no income.
  if (!arrival) return row.isJoinInventoryManage ? [{ ...stocked, isPriorYear: isReturn(row) }] : [];
  const leaving = { ...common, place: 'Awaiting', goodsSourceId: arrival.sourceId, money: -money } as const;
  return use ? [{ ...leaving, ...costOf(use), kind: 'Issue' }] : [{ ...leaving, kind: 'Stocking' }, stocked];
}

export async function postGoodsIn(context: Context, rows: GoodsIn[]): Promise<void> {
  for (const row of rows) await post(context, await entriesOfGoodsIn(context, row));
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
        ...costOf(statedUse(row)),
        counterparty: row.recipient,
        summary: `${inventoryPurposes[row.purpose ?? 'OwnUse']}${goods} ${quantity}${unit ?? ''}`,
      })),
    ),
  );
}
