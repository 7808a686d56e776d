import { and, eq, inArray, isNotNull, isNull, sql, type SQL } from 'drizzle-orm';
import type { capitalApply } from '@/domain/finance/grants';
import { isRefundedInFull, LIVE } from '@/server/finance/books/budget';
import { total } from '@/server/finance/books/ledger';
import { capitalApplies, entries, expenses, refunds, settlements } from '@/server/finance/tables';
import type { Row, TenantContext } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';

export type ApplicationRow = Row<typeof capitalApply>;

/** An approved application and what has become of its money, or a settlement with none, which has been paid nothing. */
export interface Advance {
  id: string;
  code: string | null;
  projectId: string | null;
  organizationUnitId: number | null;
  paid: number;
  refunded: number;
  /** The part of `paid` that came back whole, and may be paid again. */
  bounced: number;
  /** Its expenses that are under review or approved and not yet paid. */
  unpaid: number;
  /** Its settlement that is under review or approved. */
  settlement?: Pick<
    typeof settlements.$inferSelect,
    'id' | 'code' | 'isApproved' | 'spentMoney' | 'balanceHandling' | 'sequence'
  >;
}

export const isApplication = ({ id, settlement }: Advance): boolean => id !== settlement?.id;

/** In the order of their settling, with the unsettled ones last. */
export async function advancesOf({ tx }: TenantContext, projectIds: string[]): Promise<Advance[]> {
  const { id, code, projectId, organizationUnitId } = capitalApplies;
  const ofIt = eq(expenses.partnerCapitalApplyId, id);
  const expensesThat = (condition: SQL) =>
    sql`(select coalesce(sum(${expenses.totalMoney}), 0) from ${expenses}
      where ${and(ofIt, inArray(expenses.auditPhase, LIVE), condition)})`.mapWith(Number);
  const settlement = {
    id: settlements.id,
    code: settlements.code,
    isApproved: settlements.isApproved,
    spentMoney: settlements.spentMoney,
    balanceHandling: settlements.balanceHandling,
    sequence: settlements.sequence,
  };
  const refunded = sql`(select coalesce(sum(${refunds.totalMoney}), 0) from ${refunds}
    join ${expenses} on ${expenses.id} = ${refunds.expenseRecordId} where ${and(ofIt, eq(refunds.isApproved, true))})`;
  const applications = tx
    .select({
      id,
      code,
      projectId,
      organizationUnitId,
      paid: expensesThat(isNotNull(expenses.payDate)),
      unpaid: expensesThat(isNull(expenses.payDate)),
      bounced: expensesThat(isRefundedInFull),
      refunded: refunded.mapWith(Number),
      settlement,
    })
    .from(capitalApplies)
    .leftJoin(settlements, and(eq(settlements.partnerCapitalApplyId, id), inArray(settlements.auditPhase, LIVE)))
    .where(and(isAnyOf(projectId, projectIds), eq(capitalApplies.isApproved, true)))
    .orderBy(id);
  const withoutApplication = tx
    .select({
      id: settlements.id,
      projectId: settlements.projectId,
      organizationUnitId: settlements.organizationUnitId,
      settlement,
    })
    .from(settlements)
    .where(
      and(
        isAnyOf(settlements.projectId, projectIds),
        isNull(settlements.partnerCapitalApplyId),
        inArray(settlements.auditPhase, LIVE),
      ),
    );
  const [rows, alone] = await Promise.all([applications, withoutApplication]);
  const placeOf = (advance: Advance): number => advance.settlement?.sequence ?? Number.MAX_SAFE_INTEGER;
  return [
    ...rows.map((row): Advance => Object.assign(row, { settlement: row.settlement ?? undefined })),
    ...alone.map((row): Advance => Object.assign(row, { code: null, paid: 0, unpaid: 0, bounced: 0, refunded: 0 })),
  ].toSorted((one, other) => placeOf(one) - placeOf(other));
}

/** By project: what its partner held when the books began and has not given back, or had accounted for by then. */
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
