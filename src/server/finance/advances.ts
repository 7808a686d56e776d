import { and, eq, inArray, isNotNull, isNull, sql } from 'drizzle-orm';
import type { capitalApply } from '@/domain/finance/grants';
import type { Row, TenantContext } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { LIVE } from './budget';
import { total } from './ledger';
import { capitalApplies, entries, expenses, refunds, settlements } from './tables';

export type ApplicationRow = Row<typeof capitalApply>;

/** An approved application, and what has become of its money. */
export interface Advance {
  id: string;
  code: string | null;
  projectId: string | null;
  organizationUnitId: number | null;
  paid: number;
  refunded: number;
  /** Its expenses that are under review or approved and not yet paid. */
  unpaid: number;
  /** Its settlement that is under review or approved. */
  settlement?: Pick<typeof settlements.$inferSelect, 'id' | 'code' | 'isApproved' | 'spentMoney' | 'balanceHandling'>;
}

/** In the order of their settling, with the unsettled ones last. */
export async function advancesOf({ tx }: TenantContext, projectIds: string[]): Promise<Advance[]> {
  const { id, code, projectId, organizationUnitId } = capitalApplies;
  const ofIt = eq(expenses.partnerCapitalApplyId, id);
  const expensesThat = (isPaid: boolean) =>
    sql`(select coalesce(sum(${expenses.totalMoney}), 0) from ${expenses}
      where ${and(ofIt, inArray(expenses.auditPhase, LIVE), (isPaid ? isNotNull : isNull)(expenses.payDate))})`.mapWith(
      Number,
    );
  const refunded = sql`(select coalesce(sum(${refunds.totalMoney}), 0) from ${refunds}
    join ${expenses} on ${expenses.id} = ${refunds.expenseRecordId} where ${and(ofIt, eq(refunds.isApproved, true))})`;
  const rows = await tx
    .select({
      id,
      code,
      projectId,
      organizationUnitId,
      paid: expensesThat(true),
      unpaid: expensesThat(false),
      refunded: refunded.mapWith(Number),
      settlement: {
        id: settlements.id,
        code: settlements.code,
        isApproved: settlements.isApproved,
        spentMoney: settlements.spentMoney,
        balanceHandling: settlements.balanceHandling,
      },
    })
    .from(capitalApplies)
    .leftJoin(settlements, and(eq(settlements.partnerCapitalApplyId, id), inArray(settlements.auditPhase, LIVE)))
    .where(and(isAnyOf(projectId, projectIds), eq(capitalApplies.isApproved, true)))
    .orderBy(settlements.sequence, id);
  return rows.map((row) => Object.assign(row, { settlement: row.settlement ?? undefined }));
}

/** By project: what its partner still had to account for, or had accounted for, when the books began. */
export async function heldEarlier(
  { tx }: TenantContext,
  projectIds: string[],
  kind: 'HeldEarlier' | 'SettledEarlier' = 'HeldEarlier',
): Promise<Map<unknown, number>> {
  const rows = await tx
    .select({ projectId: entries.projectId, money: total() })
    .from(entries)
    .where(and(isAnyOf(entries.projectId, projectIds), eq(entries.kind, kind)))
    .groupBy(entries.projectId);
  return new Map(rows.map(({ projectId, money }) => [projectId, money]));
}

export const settledIn = (advances: Advance[]): number =>
  advances.reduce((sum, { settlement }) => sum + (settlement?.isApproved ? (settlement.spentMoney ?? 0) : 0), 0);

/** What the recipient has been paid and has neither accounted for nor given back. */
export const heldIn = (advances: Advance[]): number =>
  advances.reduce((sum, { paid, refunded }) => sum + paid - refunded, 0) - settledIn(advances);

/** One recipient's advances on one project, which carry over into each other. */
export async function chainOf(
  context: TenantContext,
  {
    projectId,
    organizationUnitId,
    isInternal,
  }: Pick<ApplicationRow, 'projectId' | 'organizationUnitId' | 'isInternal'>,
): Promise<{ advances: Advance[]; earlier: number }> {
  const ids = [projectId ?? ''];
  return {
    advances: (await advancesOf(context, ids)).filter((advance) => advance.organizationUnitId === organizationUnitId),
    earlier: isInternal ? 0 : ((await heldEarlier(context, ids)).get(projectId) ?? 0),
  };
}

export async function applicationWithId({ tx }: TenantContext, id: string | null): Promise<ApplicationRow | undefined> {
  const [row] = id ? await tx.select().from(capitalApplies).where(eq(capitalApplies.id, id)) : [];
  return row as ApplicationRow | undefined;
}
