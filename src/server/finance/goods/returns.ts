import { and, desc, eq, inArray, isNotNull, lte, ne, or } from 'drizzle-orm';
import type { inventoryIn } from '@/domain/office/inventory';
import { groupBy } from '@/domain/values/group-by';
import { formatFen } from '@/domain/values/money';
import { loadFunds } from '@/server/finance/books/funds';
import { RESERVING } from '@/server/office/stock';
import { inventoryInItems, inventoryIns, inventoryOutItems, inventoryOuts } from '@/server/office/tables';
import type { Context, Row } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { only } from '@/server/platform/database/rows';
import { conflict, invalidField } from '@/server/platform/refusal';
import { holdingsOf } from './restrictions';
import { statedUse } from './uses';

// A return undoes part of what one issue took from one fund.

type Return = Row<typeof inventoryIn>;

interface Article {
  goods: string | null;
  unitPrice: number | null;
  quantity: number;
}

export interface Origin {
  issue: typeof inventoryOuts.$inferSelect;
  fundId: string;
  /** What it took, and as negative quantities what other returns bring back. */
  articles: Article[];
}

const namesIn = ({ items }: Return): string[] => (items ?? []).map(({ goods }) => goods);

const quantityOf = (articles: Article[], { goods, unitPrice }: Article): number =>
  articles
    .filter((one) => one.goods === goods && (one.unitPrice ?? 0) === (unitPrice ?? 0))
    .reduce((sum, { quantity }) => sum + quantity, 0);

/** Those that the return allows and that have some of its goods, the latest first. */
async function originsFor(context: Context, row: Return): Promise<Origin[]> {
  const { tx } = context;
  const [{ goods, unitPrice }, names] = [inventoryInItems, namesIn(row)];
  const taken = await tx
    .select({
      issue: inventoryOuts,
      batchId: inventoryInItems.id,
      goods,
      unitPrice,
      quantity: inventoryOutItems.quantity,
    })
    .from(inventoryOutItems)
    .innerJoin(inventoryOuts, eq(inventoryOuts.id, inventoryOutItems.parentId))
    .innerJoin(inventoryInItems, eq(inventoryInItems.id, inventoryOutItems.inventoryInItemId))
    .where(
      and(
        eq(inventoryOuts.isApproved, true),
        lte(inventoryOuts.date, row.date),
        inArray(goods, names),
        row.inventoryOutId ? eq(inventoryOuts.id, row.inventoryOutId) : undefined,
      ),
    )
    .orderBy(desc(inventoryOuts.date), desc(inventoryOuts.id));
  const [issueIds, batchIds] = [taken.map(({ issue }) => issue.id), taken.map(({ batchId }) => batchId)];
  const back = await tx
    .select({
      issueId: inventoryIns.inventoryOutId,
      fundId: inventoryIns.fundId,
      goods,
      unitPrice,
      quantity: inventoryInItems.quantity,
    })
    .from(inventoryInItems)
    .innerJoin(inventoryIns, eq(inventoryIns.id, inventoryInItems.parentId))
    .where(
      and(
        isAnyOf(inventoryIns.inventoryOutId, issueIds),
        inArray(inventoryIns.auditPhase, [...RESERVING, 'Approved']),
        ne(inventoryIns.id, row.id),
      ),
    );
  const holdings = await holdingsOf(context, batchIds);
  const lines = [
    ...taken.map((line) => ({ ...line, issueId: line.issue.id, fundId: holdings.get(line.batchId)?.fund.id })),
    ...back.map((line) => ({ ...line, issue: undefined, quantity: -line.quantity })),
  ];
  return [...groupBy(lines, ({ issueId, fundId }) => `${issueId} ${fundId}`).values()].flatMap((articles) => {
    const { issue, fundId } = only(articles.slice(0, 1));
    return issue && fundId && fundId === (row.fundId ?? fundId) ? [{ issue, fundId, articles }] : [];
  });
}

function shortageIn({ issue, articles }: Origin, items: Article[]): string | undefined {
  const line = items.find((item) => quantityOf(items, item) > quantityOf(articles, item));
  if (!line) return undefined;
  const alike = articles.filter(({ goods }) => goods === line.goods);
  if (alike.length === 0) return `${issue.code} 没有从同一项资金发出${line.goods}`;
  const prices = [...new Set(alike.map(({ unitPrice }) => unitPrice ?? 0))];
  return prices.includes(line.unitPrice ?? 0)
    ? `${issue.code} 的${line.goods}最多还能退回 ${quantityOf(articles, line)}`
    : `${issue.code} 的${line.goods}单价是 ${prices.map((price) => formatFen(price)).join('、')}，请按它退回`;
}

/** Goods that were used as they arrived have no issue to undo. */
async function refuseIfNeverKept({ tx }: Context, row: Return): Promise<void> {
  const [used] = await tx
    .select({ code: inventoryIns.code, goods: inventoryInItems.goods })
    .from(inventoryInItems)
    .innerJoin(inventoryIns, eq(inventoryIns.id, inventoryInItems.parentId))
    .where(
      and(
        inArray(inventoryInItems.goods, namesIn(row)),
        eq(inventoryIns.isApproved, true),
        eq(inventoryIns.isJoinInventoryManage, false),
        or(isNotNull(inventoryIns.donationId), isNotNull(inventoryIns.expenseRecordId)),
        lte(inventoryIns.date, row.date),
      ),
    )
    .orderBy(desc(inventoryIns.date))
    .limit(1);
  if (used)
    throw conflict(
      `${used.code} 的${used.goods}没有纳入库存，通过时已计入支出，不能退回。请先作废它，再把用掉的和剩下的分两张入库单登记，剩下的纳入库存`,
    );
}

async function refuseUnmatched({ tx }: Context, row: Return): Promise<void> {
  if (row.inventoryOutId) {
    const { code, date, isApproved } = only(
      await tx.select().from(inventoryOuts).where(eq(inventoryOuts.id, row.inventoryOutId)),
    );
    if (!isApproved) throw invalidField('inventoryOutId', `${code} 不是已通过的出库单`);
    if (row.date < date) throw invalidField('date', `${code} 是 ${date} 出库的，退回的日期不能更早`);
    throw invalidField('items', `${code} 没有${row.fundId ? '从所选的资金' : ''}发出这些物品，品名须与它一致`);
  }
  const isItsOwn = inArray(
    inventoryOuts.id,
    tx
      .select({ id: inventoryOutItems.parentId })
      .from(inventoryOutItems)
      .where(inArray(inventoryOutItems.goods, namesIn(row))),
  );
  const issued = and(eq(inventoryOuts.isApproved, true), or(lte(inventoryOuts.date, row.date), isItsOwn));
  if (row.fundId || (await tx.$count(inventoryOuts, issued)) > 0)
    throw invalidField(
      'inventoryOutId',
      `${row.date} 及以前没有出库单发出过这些物品，请核对日期和品名，并选择原出库单。启用本系统之前发出的，来源请选“期初”`,
    );
}

const bookingOf = ({ issue, fundId }: Origin): string =>
  JSON.stringify([statedUse(issue), fundId, issue.date.slice(0, 4)]);

/** The caller holds the books' lock. Undefined for goods that left before these books had any issue. */
export async function originOf(context: Context, row: Return): Promise<Origin | undefined> {
  const [origins, items] = [await originsFor(context, row), row.items ?? []];
  if (origins.length === 0) {
    if (!row.inventoryOutId) await refuseIfNeverKept(context, row);
    await refuseUnmatched(context, row);
    return undefined;
  }
  const fitting = origins.filter((origin) => !shortageIn(origin, items));
  if (fitting.length === 0) {
    const causes = origins.slice(0, 3).map((origin) => shortageIn(origin, items));
    throw conflict(causes.join('；') + (origins.length > 1 ? '。不同出库单或不同资金的物品，请分开退回' : ''));
  }
  if (new Set(fitting.map(bookingOf)).size === 1) return fitting[0];
  const codes = [...new Set(fitting.map(({ issue }) => issue.code))];
  const { withId } = await loadFunds(context);
  const funds = fitting.map(({ fundId }) => `“${withId(fundId).name}”`).join('、');
  throw codes.length > 1
    ? invalidField('inventoryOutId', `${codes.slice(0, 5).join('、')} 都发出过这些物品，请选择原出库单`)
    : invalidField('fundId', `${codes[0]} 从${funds}都发出过这些物品，请在表单里选择退回到的资金`);
}
