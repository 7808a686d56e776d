import { and, eq, inArray, isNull, sql } from 'drizzle-orm';
import { formatFen } from '@/domain/values/money';
import { LIVE, PAYING, REFUNDING, usageOfLines } from '@/server/finance/books/budget';
import { total } from '@/server/finance/books/ledger';
import { capitalApplies, entries, expenses } from '@/server/finance/tables';
import { inventoryInType, inventoryOutType } from '@/server/office/inventory';
import { RESERVING } from '@/server/office/stock';
import { inventoryIns, inventoryOuts } from '@/server/office/tables';
import { callOff } from '@/server/platform/approval/by-effect';
import type { Context, TenantContext } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { conflict } from '@/server/platform/refusal';
import { NO_MONEY, type ProjectMoney } from '@/server/projects/money-hooks';
import type { ProjectRow } from '@/server/projects/projects';
import { advancesOf, heldEarlier, heldIn, settledIn } from './advances';
import { applicationType } from './applications';
import { expenseChangeType } from './expense-changes';
import { expenseType, openChangeOf } from './expenses';

export async function moneyOf(
  context: TenantContext,
  { ids, year }: { ids: string[]; year?: number },
): Promise<Map<string, ProjectMoney>> {
  const payments = context.tx
    .select({
      projectId: entries.projectId,
      net: total(),
      inYear: total(entries.money, year ? eq(sql`extract(year from ${entries.date})`, year) : undefined),
      refunded: total(entries.money, inArray(entries.kind, REFUNDING)),
    })
    .from(entries)
    .where(and(isAnyOf(entries.projectId, ids), inArray(entries.kind, [...PAYING, ...REFUNDING])))
    .groupBy(entries.projectId);
  const [sums, lines, heldBefore, settledBefore, advances] = await Promise.all([
    payments,
    usageOfLines(context, ids),
    heldEarlier(context, ids),
    heldEarlier(context, ids, 'SettledEarlier'),
    advancesOf(context, ids),
  ]);
  const money = new Map(ids.map((id) => [id, { ...NO_MONEY }]));
  const of = (id: unknown): ProjectMoney => money.get(String(id)) ?? { ...NO_MONEY };
  for (const { projectId, net, inYear, refunded } of sums)
    Object.assign(of(projectId), { paid: 0 - net, paidInYear: 0 - inYear, refunded });
  for (const { projectId, committed } of lines.values()) of(projectId).committed += committed;
  for (const [projectId, held] of heldBefore) of(projectId).unsettled += held;
  for (const [projectId, settled] of settledBefore) of(projectId).settled += settled;
  for (const advance of advances) {
    of(advance.projectId).settled += settledIn([advance]);
    of(advance.projectId).unsettled += heldIn([advance]);
  }
  return money;
}

const unpaidOf = (
  { tx }: Context,
  projectId: string,
): Promise<{ id: string; code: string | null; settlementId: string | null }[]> =>
  tx
    .select({ id: expenses.id, code: expenses.code, settlementId: expenses.settlementId })
    .from(expenses)
    .where(and(eq(expenses.projectId, projectId), inArray(expenses.auditPhase, LIVE), isNull(expenses.payDate)));

export async function refuseToClose(context: Context, { id, cutoverDate }: ProjectRow): Promise<void> {
  const { unsettled } = (await moneyOf(context, { ids: [id] })).get(id) ?? NO_MONEY;
  const open = [
    ...(await unpaidOf(context, id)).map(({ code }) => `支出 ${code} 还没有付款`),
    ...(await advancesOf(context, [id])).flatMap(({ code, settlement }) =>
      settlement?.isApproved ? [] : [code ? `用款申请 ${code} 还没有结算` : `结算 ${settlement?.code} 还在审批`],
    ),
  ];
  if (open.length === 0 && unsettled !== 0)
    open.push(
      unsettled > 0
        ? `结余 ${formatFen(unsettled)} 还没有${cutoverDate ? '结算或' : ''}退回`
        : `还有 ${formatFen(-unsettled)} 没有补付`,
    );
  if (open.length > 0) throw conflict(`${open.join('；')}，不能结项`);
}

/** An application that was paid in part stays, to be settled, and a top-up is owed for work already done. */
export async function callOffUnpaid(context: Context, { id }: ProjectRow): Promise<void> {
  const REASON = '项目已终止';
  for (const unpaid of await unpaidOf(context, id)) {
    if (unpaid.settlementId) continue;
    const change = await openChangeOf(context, unpaid.id);
    if (change) await callOff(context, expenseChangeType, change.id, REASON);
    await callOff(context, expenseType, unpaid.id, REASON);
  }
  const paid = new Set(
    (await advancesOf(context, [id])).flatMap((advance) =>
      advance.paid > advance.bounced || advance.settlement ? [advance.id] : [],
    ),
  );
  const live = await context.tx
    .select({ id: capitalApplies.id })
    .from(capitalApplies)
    .where(and(eq(capitalApplies.projectId, id), inArray(capitalApplies.auditPhase, LIVE)));
  for (const application of live)
    if (!paid.has(application.id)) await callOff(context, applicationType, application.id, REASON);
  for (const [type, table] of [
    [inventoryOutType, inventoryOuts],
    [inventoryInType, inventoryIns],
  ] as const) {
    const isPending = and(eq(table.projectId, id), inArray(table.auditPhase, RESERVING));
    for (const goods of await context.tx.select({ id: table.id }).from(table).where(isPending))
      await callOff(context, type, goods.id, REASON);
  }
}
