import { eq } from 'drizzle-orm';
import type { inventoryOut } from '@/domain/office/inventory';
import { refuseOtherPurpose, refuseOutOfTerm } from '@/server/finance/books/fund-limits';
import { loadFunds, type FundRow } from '@/server/finance/books/funds';
import { standingEntries } from '@/server/finance/books/ledger';
import { donations } from '@/server/finance/tables';
import { inventoryInItems, inventoryIns } from '@/server/office/tables';
import type { Context, Row, TenantContext } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { conflict, Refusal } from '@/server/platform/refusal';
import { projectOf } from '@/server/projects/projects';

// Goods belong to the fund that they came into, and are as restricted as its money.

export interface Holding {
  fund: FundRow;
  donationId: string | null;
}

/** By the id of each batch. */
export async function holdingsOf(context: TenantContext, batchIds: string[]): Promise<Map<string, Holding>> {
  const { id, donationId, expenseRecordId, fundId: returnedTo } = inventoryIns;
  const batches = await context.tx
    .select({ batchId: inventoryInItems.id, id, donationId, expenseRecordId, returnedTo })
    .from(inventoryInItems)
    .innerJoin(inventoryIns, eq(id, inventoryInItems.parentId))
    .where(isAnyOf(inventoryInItems.id, batchIds));
  const sourceIds = batches.flatMap((row) => [row.id, row.donationId ?? row.expenseRecordId ?? []].flat());
  const booked = new Map<unknown, string | null>(
    (await standingEntries(context, [...new Set(sourceIds)])).map(({ sourceId, fundId }) => [sourceId, fundId]),
  );
  const { unrestricted, withId } = await loadFunds(context);
  return new Map(
    batches.map((row) => {
      // Goods that came in at no value have no entry of their own.
      const fundId = booked.get(row.id) ?? row.returnedTo ?? booked.get(row.donationId ?? row.expenseRecordId);
      return [row.batchId, { fund: fundId ? withId(fundId) : unrestricted, donationId: row.donationId }];
    }),
  );
}

export async function restrictionsOf(context: TenantContext, batchIds: string[]): Promise<Map<string, string>> {
  const restricted = [...(await holdingsOf(context, batchIds))].filter(([, { fund }]) => fund.kind !== 'Unrestricted');
  return new Map(restricted.map(([batchId, { fund }]) => [batchId, fund.name]));
}

export async function refuseOtherUse(
  context: Context,
  { fund, donationId }: Holding,
  { date, projectId }: { date: string; projectId: string | null },
): Promise<void> {
  refuseOtherPurpose(fund, projectId ? await projectOf(context, projectId) : undefined);
  refuseOutOfTerm(fund, date);
  const [gift] = donationId
    ? await context.tx.select({ from: donations.usableFromDate }).from(donations).where(eq(donations.id, donationId))
    : [];
  if (gift?.from && date < gift.from) throw conflict(`这笔捐赠从 ${gift.from} 起才能使用`);
}

/** A loss is a fact, whoever's goods they were. */
export async function refuseRestrictedIssues(context: Context, rows: Row<typeof inventoryOut>[]): Promise<void> {
  for (const row of rows.filter(({ purpose }) => purpose !== 'WriteOff')) {
    const items = row.items ?? [];
    const holdings = await holdingsOf(
      context,
      items.map(({ inventoryInItemId }) => inventoryInItemId),
    );
    for (const { inventoryInItemId, batchCode, goods } of items) {
      const holding = holdings.get(inventoryInItemId);
      try {
        if (holding) await refuseOtherUse(context, holding, row);
      } catch (error) {
        throw error instanceof Refusal ? conflict(`${batchCode} 的${goods}不能这样出库：${error.message}`) : error;
      }
    }
  }
}
