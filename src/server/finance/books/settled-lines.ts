import { and, desc, eq, inArray, isNotNull, max, sql } from 'drizzle-orm';
import { settlement } from '@/domain/finance/grants';
import { chinaDate } from '@/domain/values/dates';
import {
  capitalApplies,
  entries,
  expenseItems,
  expenses,
  refundItems,
  refunds,
  settlementDetails,
  settlements,
} from '@/server/finance/tables';
import type { TenantContext } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { only } from '@/server/platform/database/rows';
import { projects } from '@/server/projects/tables';
import { followAdvances } from './advanced-grants';
import { loadFunds } from './funds';
import { correctionDays, IS_STANDING, post, sourceOf, total } from './ledger';

// An instalment is paid on the lines that were asked for, and spent on those that its settlement shows.
// The ledger follows the settlement: `Resettled` entries move money between a project's lines, and add up to nothing.

interface Amount {
  projectId: string | null;
  unitId: number | null;
  budgetItemId: string | null;
  money: number;
}
type Funded = Amount & { fundId: string | null };

const isSettled = sql`exists (select from ${settlements} where ${settlements.partnerCapitalApplyId} = ${capitalApplies.id} and ${settlements.isApproved})`;

/** What settled instalments paid, less their refunds, and what partners held at the cut-over. */
async function advancedIn({ tx }: TenantContext, projectIds: string[]): Promise<Funded[]> {
  const by = { projectId: expenses.projectId, unitId: capitalApplies.organizationUnitId, fundId: expenses.fundId };
  const [ofApplication, isOurs] = [
    eq(capitalApplies.id, expenses.partnerCapitalApplyId),
    and(isAnyOf(expenses.projectId, projectIds), eq(expenses.isApproved, true), isNotNull(expenses.payDate), isSettled),
  ];
  const paid = await tx
    .select({ ...by, budgetItemId: expenseItems.budgetItemId, money: expenseItems.money })
    .from(expenseItems)
    .innerJoin(expenses, eq(expenses.id, expenseItems.parentId))
    .innerJoin(capitalApplies, ofApplication)
    .where(isOurs)
    .orderBy(expenseItems.id);
  const refunded = await tx
    .select({ ...by, budgetItemId: refundItems.budgetItemId, money: sql`-${refundItems.money}`.mapWith(Number) })
    .from(refundItems)
    .innerJoin(refunds, eq(refunds.id, refundItems.parentId))
    .innerJoin(expenses, eq(expenses.id, refunds.expenseRecordId))
    .innerJoin(capitalApplies, ofApplication)
    .where(and(isOurs, eq(refunds.isApproved, true)));
  const held = await tx
    .select({
      projectId: projects.id,
      unitId: projects.organizationUnitId,
      fundId: projects.fundId,
      budgetItemId: entries.budgetItemId,
      money: entries.money,
    })
    .from(entries)
    .innerJoin(projects, eq(projects.id, entries.projectId))
    .where(and(isAnyOf(entries.projectId, projectIds), eq(entries.kind, 'HeldEarlier')))
    .orderBy(entries.id);
  return [...held, ...paid, ...refunded];
}

export const spentIn = ({ tx }: TenantContext, projectIds: string[]): Promise<Amount[]> =>
  tx
    .select({
      projectId: settlements.projectId,
      unitId: settlements.organizationUnitId,
      budgetItemId: settlementDetails.budgetItemId,
      money: settlementDetails.money,
    })
    .from(settlementDetails)
    .innerJoin(settlements, eq(settlements.id, settlementDetails.parentId))
    .where(and(isAnyOf(settlements.projectId, projectIds), eq(settlements.isApproved, true)))
    .orderBy(settlementDetails.id);

function merged<Item extends { money: number }>(items: Item[], keyOf: (item: Item) => string): Item[] {
  const sums = new Map<string, Item>();
  for (const item of items) sums.set(keyOf(item), { ...item, money: (sums.get(keyOf(item))?.money ?? 0) + item.money });
  return [...sums.values()];
}

const recipientOf = ({ projectId, unitId }: Amount): string => `${projectId} ${unitId}`;
const lineOf = (amount: Amount): string => `${recipientOf(amount)} ${amount.budgetItemId}`;

/** Takes from `from` what `to` lacks, as far as it goes, and lowers both. */
function take(from: Amount, to: Amount): number {
  const money = Math.max(Math.min(from.money, to.money), 0);
  from.money -= money;
  to.money -= money;
  return money;
}

/** Each line's spending is met from what was paid on it, and then from what the recipient has left on other lines. */
async function reckon(context: TenantContext, projectIds: string[]): Promise<{ moved: Funded[]; owed: Amount[] }> {
  const advanced = merged(await advancedIn(context, projectIds), (one) => `${lineOf(one)} ${one.fundId}`);
  // More may have come back on a line than was held on it.
  const overdrawn = advanced.filter(({ money }) => money < 0).map((one) => ({ ...one, money: -one.money }));
  const needs = merged<Amount>([...(await spentIn(context, projectIds)), ...overdrawn], lineOf);
  for (const need of needs) for (const own of advanced.filter((one) => lineOf(one) === lineOf(need))) take(own, need);
  const moved: Funded[] = [];
  for (const need of needs)
    for (const other of advanced.filter((one) => recipientOf(one) === recipientOf(need))) {
      const money = take(other, need);
      moved.push({ ...other, money }, { ...other, budgetItemId: need.budgetItemId, money: -money });
    }
  return { moved, owed: needs.filter(({ money }) => money > 0) };
}

/** What settlements have shown to be spent and has yet to be topped up, by line. */
export async function owedOnLines(context: TenantContext, projectIds: string[]): Promise<Amount[]> {
  const { projectId, balanceMoney, isApproved } = settlements;
  const short = await context.tx
    .selectDistinct({ projectId })
    .from(settlements)
    .where(and(isAnyOf(projectId, projectIds), eq(isApproved, true), sql`${balanceMoney} < 0`));
  return short.length > 0
    ? (
        await reckon(
          context,
          short.flatMap((row) => row.projectId ?? []),
        )
      ).owed
    : [];
}

/** The end of the period that was settled, or the project's last move of money if that is later. In a closed month, today. */
async function dateFor(context: TenantContext, projectId: string, endDate: string | null): Promise<string> {
  const today = chinaDate(context.now);
  const { last } = only(
    await context.tx
      .select({ last: max(entries.date) })
      .from(entries)
      .where(and(eq(entries.projectId, projectId), IS_STANDING)),
  );
  const date = [endDate ?? '', last ?? ''].toSorted()[1] ?? '';
  return date && date < today ? (await correctionDays(context))(date) : today;
}

/** Posts what the project's lines lack to agree with its settlements. The caller holds the project's lock. */
export async function followSettlements(
  context: TenantContext,
  projectId: string | null,
  voidedId?: string,
): Promise<void> {
  const { tx } = context;
  const [latest] = await tx
    .select()
    .from(settlements)
    .where(
      and(
        eq(settlements.projectId, projectId ?? sql`null`),
        voidedId ? eq(settlements.id, voidedId) : inArray(settlements.auditPhase, ['Approved', 'Voided']),
      ),
    )
    .orderBy(desc(settlements.isApproved), desc(settlements.id))
    .limit(1);
  if (!projectId || !latest) return;
  await followAdvances(context, projectId, (endDate) => dateFor(context, projectId, endDate));
  const { unrestricted } = await loadFunds(context);
  const due = (await reckon(context, [projectId])).moved.map(({ budgetItemId, fundId, money }) => ({
    budgetItemId,
    fundId: fundId ?? unrestricted.id,
    money,
  }));
  const undoing = await tx
    .select({ budgetItemId: entries.budgetItemId, fundId: entries.fundId, money: total(sql`-${entries.money}`) })
    .from(entries)
    .where(and(eq(entries.projectId, projectId), eq(entries.kind, 'Resettled')))
    .groupBy(entries.budgetItemId, entries.fundId);
  const common = {
    ...sourceOf(settlement, latest),
    date: await dateFor(context, projectId, latest.endDate),
    kind: 'Resettled',
    place: 'Book',
    projectId,
    expenseType: 'BusinessActivityCost',
    summary: '按结算在预算项之间调整',
  } as const;
  const lacking = merged([...due, ...undoing], ({ budgetItemId, fundId }) => `${budgetItemId} ${fundId}`);
  await post(
    context,
    lacking.map((line) => Object.assign(line, common)),
  );
}

/** After an upgrade, for settlements that the ledger has not followed. */
export async function followAllSettlements(context: TenantContext): Promise<void> {
  const settled = await context.tx
    .select({ id: projects.id })
    .from(projects)
    .where(inArray(projects.id, context.tx.select({ id: settlements.projectId }).from(settlements)))
    .orderBy(projects.id)
    .for('update');
  for (const { id } of settled) await followSettlements(context, id);
}
