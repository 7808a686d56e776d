import { and, eq, inArray, isNull, ne, not, sql } from 'drizzle-orm';
import { formatFen, sumOf } from '@/domain/values/money';
import { applicationHolds, isRefundedInFull, LIVE, refuseOverBudget, sumByItem } from '@/server/finance/books/budget';
import { refuseOtherPurpose, refuseOutOfTerm } from '@/server/finance/books/fund-limits';
import { freeIn, loadFunds, type FundRow } from '@/server/finance/books/funds';
import { lockBooks, sumOfEntries, total } from '@/server/finance/books/ledger';
import { formWithId, refuseOverSource } from '@/server/finance/books/source-forms';
import { entries, expenses, settlements } from '@/server/finance/tables';
import { travels } from '@/server/office/tables';
import type { Context } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { only } from '@/server/platform/database/rows';
import { conflict, invalidField } from '@/server/platform/refusal';
import { projectOf, refuseUnlessLive, type ProjectRow } from '@/server/projects/projects';
import { applicationWithId } from './advances';
import { payeeOf, type Expense } from './expense-values';
import { followedAmong } from './top-ups';

// The limits that an expense must keep, whether it is being submitted, approved, or changed.

export type Spending = Expense & { id: string };

const itemsOf = (rows: Spending[]): NonNullable<Expense['items']> => rows.flatMap(({ items }) => items ?? []);
const distinct = (ids: (string | null)[]): string[] => [...new Set(ids.flatMap((id) => id ?? []))].toSorted();

export async function refuseIncomplete(context: Context, row: Spending): Promise<void> {
  const { items, projectId, expenseType, payeeKind, partnerCapitalApplyId, payType, payeeBankAccount } = row;
  if (!items?.length) throw invalidField('items', '明细不能为空');
  if (expenseType === 'BusinessActivityCost' && !projectId)
    throw invalidField('projectId', '业务活动成本须记入一个项目');
  if (payeeKind === 'Apply' && !partnerCapitalApplyId) throw invalidField('partnerCapitalApplyId', '用款申请不能为空');
  if (projectId && items.some(({ budgetItemId }) => !budgetItemId))
    throw invalidField('items', '项目的支出，每行明细都须选择预算项');
  if (payType !== 'Transfer' || payeeBankAccount) return;
  if (!row.sourceFormId || !(await formWithId(context, row.sourceFormId))?.paysMany)
    throw invalidField(
      'payeeBankAccount',
      partnerCapitalApplyId ? '收款方还没有登记银行账户，请先登记' : '转账须填写收款账号',
    );
}

/** The account may have been changed, with approval, since the expense was written. */
export async function refuseOtherPayee(context: Context, row: Spending): Promise<void> {
  const application = await applicationWithId(context, row.partnerCapitalApplyId);
  const payee = application && (await payeeOf(context, application.organizationUnitId));
  if (payee && payee.payeeBankAccount !== row.payeeBankAccount)
    throw conflict('伙伴的收款账户已经变更，与这笔支出上的不同。审批中的请退回后重新提交，已通过的请申请变更');
}

const claimsOf = ({ tx }: Context, travelId: string): Promise<{ id: string; code: string | null }[]> =>
  tx
    .select({ id: expenses.id, code: expenses.code })
    .from(expenses)
    .where(and(eq(expenses.travelId, travelId), inArray(expenses.auditPhase, LIVE), not(isRefundedInFull)));

async function refuseSecondClaim(context: Context, { id, travelId, payDate }: Spending): Promise<void> {
  if (!travelId) return;
  const trip = only(await context.tx.select().from(travels).where(eq(travels.id, travelId)));
  // What has been paid can be corrected, whatever became of its trip.
  if (!trip.isApproved && !payDate) throw invalidField('travelId', `出差申请 ${trip.code} 还没有通过或已作废`);
  const other = (await claimsOf(context, travelId)).find((claim) => claim.id !== id);
  if (other) throw conflict(`出差申请 ${trip.code} 已经由 ${other.code} 报销`);
}

export async function refuseVoidOfClaimed(context: Context, trips: { id: string }[]): Promise<void> {
  await lockBooks(context);
  for (const { id } of trips) {
    const [claim] = await claimsOf(context, id);
    if (claim) throw conflict(`这次出差已经由 ${claim.code} 报销，请先撤回或作废那笔支出，或登记它的退款`);
  }
}

async function refuseOverApplication(context: Context, id: string, rows: Spending[], ids: string[]): Promise<void> {
  const application = await applicationWithId(context, id);
  const holds = (await applicationHolds(context, [application?.projectId ?? id], ids)).filter((hold) => hold.id === id);
  if (!application?.isApproved || holds.length === 0)
    throw conflict(`用款申请 ${application?.code} 已经结算或不再有效，不能再按它付款`);
  const left = sumByItem(holds);
  for (const [itemId, money] of sumByItem(itemsOf(rows))) {
    const name = itemsOf(rows).find(({ budgetItemId }) => budgetItemId === itemId)?.itemName;
    if (money > (left.get(itemId) ?? 0))
      throw conflict(
        `超出用款申请 ${application.code}：“${name}”还可以付 ${formatFen(left.get(itemId) ?? 0)}，这次要付 ${formatFen(money)}`,
      );
  }
}

async function refuseOverTopUp(context: Context, { id, settlementId, items, payDate }: Spending): Promise<void> {
  if (!settlementId) return;
  const { tx } = context;
  const { code, balanceMoney, isApproved } = only(
    await tx.select().from(settlements).where(eq(settlements.id, settlementId)),
  );
  const others = and(
    eq(expenses.settlementId, settlementId),
    ne(expenses.id, id),
    inArray(expenses.auditPhase, LIVE),
    not(isRefundedInFull),
  );
  const { money } = only(
    await tx
      .select({ money: total(expenses.totalMoney) })
      .from(expenses)
      .where(others),
  );
  const isPast = !payDate && (await followedAmong(context, [settlementId])).size > 0;
  const owed = isApproved && !isPast ? -(balanceMoney ?? 0) - money : 0;
  if (sumOf(items) > owed) throw conflict(`按结算 ${code} 只需补付 ${formatFen(owed)}`);
}

/** An instalment takes over its application's hold, and a top-up its settlement's. Anything else draws on what is left of the budget. */
async function refuseOverBudgets(context: Context, rows: Spending[]): Promise<void> {
  const instalments = rows.filter((row) => row.partnerCapitalApplyId && !row.settlementId);
  for (const id of distinct(instalments.map((row) => row.partnerCapitalApplyId))) {
    const own = instalments.filter((row) => row.partnerCapitalApplyId === id);
    await refuseOverApplication(
      context,
      id,
      own,
      own.map((row) => row.id),
    );
  }
  for (const id of distinct(rows.map((row) => row.projectId))) {
    const direct = rows.filter((row) => row.projectId === id && !row.partnerCapitalApplyId);
    await refuseOverBudget(
      context,
      id,
      itemsOf(direct),
      direct.map((row) => row.id),
    );
  }
}

/** When a refund is voided, its expense has paid its source again, which another may have done meanwhile. */
export async function refusePaidTwice(context: Context, row: Spending): Promise<void> {
  await refuseOverSource(context, row, { mayBeLess: true });
  await refuseSecondClaim(context, row);
  await refuseOverTopUp(context, row);
  const application = await applicationWithId(context, row.settlementId ? null : row.partnerCapitalApplyId);
  if (!application) return;
  const isInstalment = and(eq(expenses.partnerCapitalApplyId, application.id), isNull(expenses.settlementId));
  const { money } = only(
    await context.tx
      .select({ money: total(expenses.totalMoney) })
      .from(expenses)
      .where(and(isInstalment, inArray(expenses.auditPhase, LIVE), not(isRefundedInFull))),
  );
  if (!application.isApproved || money > (application.totalMoney ?? 0))
    throw conflict(`用款申请 ${application.code} 已经作废或重新拨付，这样会多付`);
}

/** Locks the projects and then the books. */
export async function lockFor(context: Context, rows: Pick<Expense, 'projectId'>[]): Promise<Map<unknown, ProjectRow>> {
  const projects = new Map<unknown, ProjectRow>();
  for (const id of distinct(rows.map(({ projectId }) => projectId)))
    projects.set(id, await projectOf(context, id, true));
  await lockBooks(context);
  return projects;
}

/** Checks the rows together, in place of whatever they have held or paid so far. Returns the fund of each. */
export async function refuseOverspending(
  context: Context,
  rows: Spending[],
  { keepsBudget = false } = {},
): Promise<Map<string, string>> {
  const projects = await lockFor(context, rows);
  const ids = rows.map(({ id }) => id);
  const { unrestricted, withId } = await loadFunds(context);
  const fundOf = ({ fundId, projectId }: Spending): FundRow =>
    withId(fundId ?? projects.get(projectId)?.fundId ?? unrestricted.id);

  for (const row of rows) {
    const project = projects.get(row.projectId);
    // A settlement stays possible after a termination, and so do what it finds owing and a correction that moves no money.
    if (project && !((row.settlementId !== null || keepsBudget) && project.stage === 'Termination'))
      refuseUnlessLive(project);
    refuseOtherPurpose(fundOf(row), project);
    refuseOutOfTerm(fundOf(row), row.payDate ?? row.dueDate);
    await refuseSecondClaim(context, row);
    await refuseOverTopUp(context, row);
  }

  if (!keepsBudget) await refuseOverBudgets(context, rows);

  for (const fund of new Set(rows.map(fundOf))) {
    const paidSoFar = await sumOfEntries(
      context,
      and(isAnyOf(entries.sourceId, ids), eq(entries.fundId, fund.id), sql`place = 'Account'`),
    );
    const free = (await freeIn(context, fund, ids)) - paidSoFar;
    const asked = sumOf(itemsOf(rows.filter((row) => fundOf(row) === fund)));
    if (asked > free)
      throw conflict(
        `资金不足：“${fund.name}”可用 ${formatFen(free)}，这次要用 ${formatFen(asked)}。如果还没有登记账户的期初余额，请先登记`,
      );
  }
  return new Map(rows.map((row) => [row.id, fundOf(row).id]));
}
