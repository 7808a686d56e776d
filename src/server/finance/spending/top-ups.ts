import { and, inArray, not } from 'drizzle-orm';
import type { settlement } from '@/domain/finance/grants';
import { sumOf } from '@/domain/values/money';
import { isRefundedInFull, LIVE } from '@/server/finance/books/budget';
import { total } from '@/server/finance/books/ledger';
import { expenses } from '@/server/finance/tables';
import type { Row, TenantContext } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';

type SettlementRow = Row<typeof settlement>;

const shortfallOf = ({ isApproved, balanceHandling, balanceMoney }: SettlementRow): number =>
  isApproved && balanceHandling !== 'CarryOver' ? Math.max(-(balanceMoney ?? 0), 0) : 0;

/** The part of each shortfall that no top-up covers. A draft covers its part, and one that came back whole does not. */
export async function uncoveredOf({ tx }: TenantContext, rows: SettlementRow[]): Promise<number[]> {
  const ids = rows.filter((row) => shortfallOf(row) > 0).map(({ id }) => id);
  if (ids.length === 0) return rows.map(() => 0);
  const covered = await tx
    .select({ id: expenses.settlementId, money: total(expenses.totalMoney) })
    .from(expenses)
    .where(
      and(isAnyOf(expenses.settlementId, ids), inArray(expenses.auditPhase, ['Draft', ...LIVE]), not(isRefundedInFull)),
    )
    .groupBy(expenses.settlementId);
  return rows.map((row) => Math.max(shortfallOf(row) - sumOf(covered.filter(({ id }) => id === row.id)), 0));
}
