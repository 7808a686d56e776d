import { and, eq, inArray } from 'drizzle-orm';
import type { ExpenseType } from '@/domain/finance/enums';
import type { inventoryIn, inventoryPurposes } from '@/domain/office/inventory';
import type { Values } from '@/domain/records/declaration';
import type { NewEntry } from '@/server/finance/books/ledger';
import { expenses } from '@/server/finance/tables';
import { RESERVING } from '@/server/office/stock';
import { inventoryIns } from '@/server/office/tables';
import type { TenantContext } from '@/server/platform/context';

// What goods cost, and whom, when they are issued or are used as they arrive.

type Purpose = keyof typeof inventoryPurposes;

export const COST_OF: Record<Purpose, ExpenseType> = {
  Distribute: 'BusinessActivityCost',
  OwnUse: 'ManagementCost',
  WriteOff: 'Impairment',
};

export interface Use {
  expenseType: ExpenseType;
  expenseCategory: NewEntry['expenseCategory'];
  projectId: string | null;
  departmentId: string | null;
}

type Stated = Pick<Use, 'projectId' | 'departmentId'> & { purpose: Purpose | null };

export const statedUse = ({ purpose, projectId, departmentId }: Stated): Use => ({
  expenseType: COST_OF[purpose ?? 'OwnUse'],
  expenseCategory: purpose === 'Distribute' ? 'Grant' : null,
  projectId,
  departmentId,
});

type Arriving = Stated & Pick<Values<typeof inventoryIn>, 'isJoinInventoryManage' | 'donationId' | 'expenseRecordId'>;

/** Of goods that are not kept. With no source they were never in the books, and cost nothing. */
export async function findUseOnArrival({ tx }: TenantContext, row: Arriving): Promise<Use | undefined> {
  if (row.isJoinInventoryManage || !(row.donationId ?? row.expenseRecordId)) return undefined;
  if (row.purpose || !row.expenseRecordId) return statedUse(row);
  const { expenseType, projectId, departmentId } = expenses;
  const [bought] = await tx
    .select({ expenseType, projectId, departmentId })
    .from(expenses)
    .where(eq(expenses.id, row.expenseRecordId));
  return bought && { ...bought, expenseType: bought.expenseType ?? COST_OF.OwnUse, expenseCategory: null };
}

/** The goods-ins under review that will be a cost. */
export async function pendingUses(
  context: TenantContext,
): Promise<{ row: typeof inventoryIns.$inferSelect; use: Use }[]> {
  const rows = await context.tx
    .select()
    .from(inventoryIns)
    .where(and(inArray(inventoryIns.auditPhase, RESERVING), eq(inventoryIns.isJoinInventoryManage, false)));
  const pending = [];
  for (const row of rows) {
    const use = await findUseOnArrival(context, row);
    if (use) pending.push({ row, use });
  }
  return pending;
}
