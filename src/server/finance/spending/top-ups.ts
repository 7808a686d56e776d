import { and, inArray, not, sql } from 'drizzle-orm';
import type { settlement } from '@/domain/finance/grants';
import { sumOf } from '@/domain/values/money';
import { isRefundedInFull, LIVE } from '@/server/finance/books/budget';
import { total } from '@/server/finance/books/ledger';
import { expenses, settlements } from '@/server/finance/tables';
import type { Row, TenantContext } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';

type SettlementRow = Row<typeof settlement>;

const shortfallOf = ({ isApproved, balanceHandling, balanceMoney }: SettlementRow): number =>
  isApproved && balanceHandling !== 'CarryOver' ? Math.max(-(balanceMoney ?? 0), 0) : 0;

/** Those that a later settlement follows. They were topped up by then, so what comes back since is that one's balance. */
export async function followedAmong({ tx }: TenantContext, ids: string[]): Promise<Set<string>> {
  const isFollowed = sql`exists (select from ${settlements} later where later.project_id = ${settlements.projectId}
    and later.organization_unit_id is not distinct from ${settlements.organizationUnitId}
    and later.sequence > ${settlements.sequence} and later.audit_phase in ${LIVE})`;
  const rows = await tx
    .select({ id: settlements.id })
    .from(settlements)
    .where(and(isAnyOf(settlements.id, ids), isFollowed));
  return new Set(rows.map(({ id }) => id));
}

/** The part of each shortfall that no top-up covers. A draft covers its part, and one that came back whole does not. */
export async function uncoveredOf(context: TenantContext, rows: SettlementRow[]): Promise<number[]> {
  const ids = rows.filter((row) => shortfallOf(row) > 0).map(({ id }) => id);
  if (ids.length === 0) return rows.map(() => 0);
  const followed = await followedAmong(context, ids);
  const covered = await context.tx
    .select({ id: expenses.settlementId, money: total(expenses.totalMoney) })
    .from(expenses)
    .where(
      and(isAnyOf(expenses.settlementId, ids), inArray(expenses.auditPhase, ['Draft', ...LIVE]), not(isRefundedInFull)),
    )
    .groupBy(expenses.settlementId);
  return rows.map((row) =>
    followed.has(row.id) ? 0 : Math.max(shortfallOf(row) - sumOf(covered.filter(({ id }) => id === row.id)), 0),
  );
}
