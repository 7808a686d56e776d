import { and, eq, or } from 'drizzle-orm';
import { expense } from '@/domain/finance/expense';
import { settlement } from '@/domain/finance/grants';
import { refund } from '@/domain/finance/refund';
import { formatFen, sumOf } from '@/domain/values/money';
import { LIVE, negated, sumByItem, type Line } from '@/server/finance/books/budget';
import { madeFrom, tellOfDraft } from '@/server/finance/books/drafts';
import { spentIn } from '@/server/finance/books/settled-lines';
import { expenses } from '@/server/finance/tables';
import type { Context, Row } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { handOff } from '@/server/platform/notices/hand-off';
import { loadRows } from '@/server/platform/records/read';
import { records } from '@/server/platform/writing/records';
import { projects } from '@/server/projects/tables';
import { chainOf } from './advances';
import { heldOnLines, IS_HELD_MONEY, paidEarlierOnLines } from './earlier-money';
import { expenseType, type ExpenseRow } from './expenses';
import { refundableIn, refundType } from './refunds';

type SettlementRow = Row<typeof settlement>;

/** Takes `amount` from the lines in turn. */
function share(lines: Map<string | null, number>, amount: number): Line[] {
  let left = amount;
  return [...lines].flatMap(([budgetItemId, room]) => {
    const money = Math.min(Math.max(room, 0), left);
    left -= money;
    return money > 0 ? [{ budgetItemId, money }] : [];
  });
}

/** What paid the recipient's settled instalments, and paid it before the cut-over. Oldest first. */
async function paymentsOf(context: Context, row: SettlementRow): Promise<ExpenseRow[]> {
  const { advances } = await chainOf(context, row);
  const ids = advances.filter((advance) => advance.settlement?.isApproved).map(({ id }) => id);
  const paid = await context.tx
    .select({ id: expenses.id })
    .from(expenses)
    .innerJoin(projects, eq(projects.id, expenses.projectId))
    .where(
      and(
        eq(projects.id, row.projectId ?? row.id),
        or(isAnyOf(expenses.partnerCapitalApplyId, ids), IS_HELD_MONEY),
        eq(expenses.isApproved, true),
      ),
    );
  return await loadRows(
    context,
    expenseType,
    paid.map(({ id }) => id),
  );
}

/** Drafts the refunds or the top-up, on the lines where the money was left over or fell short. */
export async function draftBalance(
  context: Context,
  row: SettlementRow,
  balance = row.balanceMoney ?? 0,
): Promise<void> {
  const [source, projectId] = [{ ...row, record: settlement }, row.projectId ?? ''];
  const payments = await paymentsOf(context, row);
  const refundable: { paid?: ExpenseRow; lines: Line[] }[] = [
    { lines: await paidEarlierOnLines(context, projectId, { phases: LIVE }) },
  ];
  for (const paid of payments) refundable.push({ paid, lines: await refundableIn(context, paid) });
  const surplus = [
    ...(await heldOnLines(context, projectId)),
    ...refundable.flatMap(({ paid, lines }) => (paid?.partnerCapitalApplyId ? lines : [])),
    ...negated((await spentIn(context, [projectId])).filter(({ unitId }) => unitId === row.organizationUnitId)),
  ];
  if (balance < 0) {
    const topUp = await records(context, expenseType, 'effect').create({
      ...madeFrom(source),
      partnerCapitalApplyId: row.partnerCapitalApplyId,
      settlementId: row.id,
      payeeName: payments.at(-1)?.payeeName,
      expenseType: 'BusinessActivityCost',
      summary: '按结算补付',
      items: share(sumByItem(negated(surplus)), -balance),
    });
    return tellOfDraft(context, expense, topUp, source);
  }
  const left = sumByItem(surplus);
  let owed = balance;
  // What was carried over goes back to the earlier payment that it came from.
  for (const { paid, lines } of refundable.toReversed()) {
    const room = [...sumByItem(lines)].map(
      ([itemId, money]) => [itemId, Math.min(money, left.get(itemId) ?? 0)] as const,
    );
    const items = share(new Map(room), owed);
    for (const { budgetItemId, money } of items) left.set(budgetItemId, (left.get(budgetItemId) ?? 0) - money);
    owed -= sumOf(items);
    if (items.length === 0) continue;
    const input = { ...madeFrom(source), expenseRecordId: paid?.id, projectId, items };
    await tellOfDraft(context, refund, await records(context, refundType, 'effect').create(input), source);
  }
  return handOff(context, 'RefundDue', {
    record: settlement,
    row,
    to: { partnerId: row.organizationUnitId, userIds: [row.creatorUserId] },
    values: { money: formatFen(balance) },
  });
}
