import { and, eq, inArray, isNotNull, isNull, not, sql, type SQL } from 'drizzle-orm';
import type { EntryKind } from '@/domain/finance/enums';
import { formatFen } from '@/domain/values/money';
import {
  capitalApplies,
  capitalApplyItems,
  entries,
  expenseItems,
  expenses,
  refunds,
  settlements,
} from '@/server/finance/tables';
import { RESERVING } from '@/server/office/stock';
import type { Context, TenantContext } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { conflict, invalidField } from '@/server/platform/refusal';
import type { LineUsage } from '@/server/projects/money-hooks';
import { budgetOf, type BudgetRow } from '@/server/projects/versions';
import { total } from './ledger';
import { owedOnLines } from './settled-lines';

export const PAYING: EntryKind[] = ['Expense', 'Purchase', 'PaidEarlier'];
export const REFUNDING: EntryKind[] = ['Refund', 'PriorRefund'];
export const LIVE = [...RESERVING, 'Approved' as const];

/** For a query on expenses. Null where nothing has come back. */
export const refundedMoney: SQL<number | null> = sql`(select sum(back.total_money)
  from ${refunds} back where back.expense_record_id = expenses.id and back.is_approved)`;

/** Of an expense whose money has all come back, as when a transfer bounces. It has then paid nothing of its source. */
export const isRefundedInFull: SQL<boolean> = sql`coalesce(expenses.total_money <= ${refundedMoney}, false)`;

export interface Line {
  budgetItemId: string | null;
  money: number;
}

export const negated = (lines: Line[]): Line[] =>
  lines.map(({ budgetItemId, money }) => ({ budgetItemId, money: -money }));

export function sumByItem(lines: Line[]): Map<string | null, number> {
  const sums = new Map<string | null, number>();
  for (const { budgetItemId, money } of lines) sums.set(budgetItemId, (sums.get(budgetItemId) ?? 0) + money);
  return sums;
}

type Held = Line & { projectId: string | null };

/** What each open application still holds on each line: what it asked for, less the expenses that took that over. */
export async function applicationHolds(
  { tx }: TenantContext,
  projectIds: string[],
  exceptIds: string[] = [],
): Promise<(Held & { id: string })[]> {
  const { id, projectId } = capitalApplies;
  const { budgetItemId } = capitalApplyItems;
  const isSettled = sql`exists (select from ${settlements} where ${settlements.partnerCapitalApplyId} = ${id} and ${settlements.isApproved})`;
  const takenOver = sql`(select coalesce(sum(${expenseItems.money}), 0) from ${expenseItems} join ${expenses} on ${expenses.id} = ${expenseItems.parentId}
    where ${and(eq(expenses.partnerCapitalApplyId, id), eq(expenseItems.budgetItemId, budgetItemId), inArray(expenses.auditPhase, LIVE), not(isRefundedInFull), not(isAnyOf(expenses.id, exceptIds)))})`;
  return tx
    .select({
      id,
      projectId,
      budgetItemId,
      money: sql`greatest(sum(${capitalApplyItems.money}) - ${takenOver}, 0)`.mapWith(Number),
    })
    .from(capitalApplyItems)
    .innerJoin(capitalApplies, eq(id, capitalApplyItems.parentId))
    .where(
      and(
        isAnyOf(projectId, projectIds),
        inArray(capitalApplies.auditPhase, LIVE),
        not(isSettled),
        not(isAnyOf(id, exceptIds)),
      ),
    )
    .groupBy(id, projectId, budgetItemId);
}

/** By budget item. Holds are never stored: they are read off the records, so each amount counts once. */
export async function usageOfLines(
  context: TenantContext,
  projectIds: string[],
  exceptIds: string[] = [],
): Promise<Map<string, LineUsage & { projectId: string | null }>> {
  const { tx } = context;
  const payments = tx
    .select({ projectId: entries.projectId, budgetItemId: entries.budgetItemId, money: total() })
    .from(entries)
    .where(
      and(
        isAnyOf(entries.projectId, projectIds),
        inArray(entries.kind, [...PAYING, ...REFUNDING, 'Resettled']),
        not(isAnyOf(entries.sourceId, exceptIds)),
      ),
    )
    .groupBy(entries.projectId, entries.budgetItemId);
  const pending = tx
    .select({
      projectId: expenses.projectId,
      budgetItemId: expenseItems.budgetItemId,
      money: total(expenseItems.money),
    })
    .from(expenseItems)
    .innerJoin(expenses, eq(expenses.id, expenseItems.parentId))
    .where(
      and(
        isAnyOf(expenses.projectId, projectIds),
        isNotNull(expenseItems.budgetItemId),
        inArray(expenses.auditPhase, LIVE),
        isNull(expenses.payDate),
        // A top-up is held from its settlement on, on the lines that were overspent.
        isNull(expenses.settlementId),
        not(isAnyOf(expenses.id, exceptIds)),
      ),
    )
    .groupBy(expenses.projectId, expenseItems.budgetItemId);
  const [paid, ...held] = await Promise.all([
    payments,
    pending,
    applicationHolds(context, projectIds, exceptIds),
    owedOnLines(context, projectIds),
  ]);
  const uses = new Map<string, LineUsage & { projectId: string | null }>();
  function add(lines: Held[], name: keyof LineUsage, sign: number): void {
    for (const { projectId, budgetItemId, money } of lines) {
      if (!budgetItemId) continue;
      const use = uses.get(budgetItemId) ?? { projectId, paid: 0, committed: 0 };
      uses.set(budgetItemId, { ...use, [name]: use[name] + sign * money });
    }
  }
  add(paid, 'paid', -1);
  add(held.flat(), 'committed', 1);
  return uses;
}

/** The caller holds the project's lock. `asked` replaces whatever the records in `exceptIds` have held or paid. */
export async function refuseOverBudget(
  context: Context,
  projectId: string,
  asked: Line[],
  exceptIds: string[],
): Promise<void> {
  const [uses, sums] = [await usageOfLines(context, [projectId], exceptIds), sumByItem(asked)];
  for (const { id, itemName, money } of await budgetOf(context, projectId)) {
    const { paid = 0, committed = 0 } = uses.get(id) ?? {};
    const [wanted = 0, available] = [sums.get(id), money - paid - committed];
    if (wanted > 0 && wanted > available)
      throw conflict(
        `预算不足：“${itemName}”可用 ${formatFen(available)}（预算 ${formatFen(money)}，已付 ${formatFen(paid)}，占用 ${formatFen(committed)}），这次要用 ${formatFen(wanted)}`,
      );
  }
}

/** After a reversal that gave a line its payment or its hold back, when the room may have gone to something else. */
export async function refuseOverdrawnBudget(context: Context, projectId: string): Promise<void> {
  const uses = await usageOfLines(context, [projectId]);
  for (const { id, itemName, money } of await budgetOf(context, projectId)) {
    const { paid = 0, committed = 0 } = uses.get(id) ?? {};
    if (paid + committed > money)
      throw conflict(`“${itemName}”腾出的预算已经另有用途，这样会超支 ${formatFen(paid + committed - money)}`);
  }
}

/** Gives each line the budget item that it names, which must be this project's. */
export async function withBudgetItems<Item extends Line>(
  context: Context,
  projectId: string | null,
  field: string,
  lines: Item[] | null,
): Promise<[Item, BudgetRow | undefined][]> {
  const budget = projectId ? await budgetOf(context, projectId) : [];
  return (lines ?? []).map((line, index) => {
    const item = budget.find(({ id }) => id === line.budgetItemId);
    if (line.budgetItemId && !item) throw invalidField(field, `第 ${index + 1} 行的预算项不属于所选的项目`);
    return [line, item];
  });
}

export async function namedLines<Item extends Line>(
  ...given: Parameters<typeof withBudgetItems<Item>>
): Promise<(Item & { itemName: string | null })[]> {
  return (await withBudgetItems(...given)).map(([line, item]) => ({ ...line, itemName: item?.itemName ?? null }));
}
