import { budgetItem, type BudgetItem } from '@/domain/projects/project';
import { formatFen } from '@/domain/values/money';
import type { Context } from '@/server/platform/context';
import { toDtos } from '@/server/platform/records/serialise';
import { conflict } from '@/server/platform/refusal';
import { usageOfBudget, type LineUsage } from './money-hooks';
import { budgetOf } from './versions';

const UNUSED: LineUsage = { paid: 0, committed: 0 };

export async function budgetDtos(context: Context, id: string, given?: Map<string, LineUsage>): Promise<BudgetItem[]> {
  const uses = given ?? (await usageOfBudget(context, id));
  const rows = (await budgetOf(context, id)).map((item) => {
    const { paid, committed } = uses.get(item.id) ?? UNUSED;
    return Object.assign(item, {
      paidMoney: paid,
      committedMoney: committed,
      availableMoney: item.money - paid - committed,
    });
  });
  return (await toDtos(context, budgetItem, rows)) as BudgetItem[];
}

/** `amounts` is the budget as it would be, by item. A line that has been used must stay, and cover that use. */
export async function refuseBelowUse(context: Context, id: string, amounts: Map<unknown, number>): Promise<void> {
  const uses = await usageOfBudget(context, id);
  for (const item of await budgetOf(context, id)) {
    const [use, amount] = [uses.get(item.id), amounts.get(item.id)];
    if (!use) continue;
    if (amount === undefined) throw conflict(`预算项“${item.itemName}”已经用过，不能去掉`);
    if (amount < use.paid + use.committed)
      throw conflict(
        `预算项“${item.itemName}”已付 ${formatFen(use.paid)}，占用 ${formatFen(use.committed)}，不能调到 ${formatFen(use.paid + use.committed)} 以下`,
      );
  }
}

/** How the budget stands, in words, for a report to keep. */
export async function describeUse(context: Context, id: string): Promise<string> {
  const uses = await usageOfBudget(context, id);
  return (await budgetOf(context, id))
    .map((item) => `${item.itemName}：预算 ${formatFen(item.money)}，已付 ${formatFen(uses.get(item.id)?.paid ?? 0)}`)
    .join('\n');
}
