import { and, eq, inArray, isNull, lte, ne, or, sql, type SQL } from 'drizzle-orm';
import type { EntryKind } from '@/domain/finance/enums';
import type { AuditPhase } from '@/domain/terms/approval';
import { negated, type Line } from '@/server/finance/books/budget';
import { total } from '@/server/finance/books/ledger';
import { entries, expenses, refundItems, refunds } from '@/server/finance/tables';
import type { Context } from '@/server/platform/context';
import { only } from '@/server/platform/database/rows';
import { organizationUnits } from '@/server/platform/schema/identity';
import type { ProjectRow } from '@/server/projects/projects';
import { projects } from '@/server/projects/tables';

// A project that was running at the cut-over has been paid money that no application asked for. Its partner settles and
// refunds that like any other. What was paid in the cut-over's year has expenses, and what was paid earlier only notes.

/** Whether a payment, or with no date those of earlier years, went to the project's partner before the cut-over. */
export const isHeldMoney = (
  { projectType, cutoverDate }: ProjectRow,
  { partnerCapitalApplyId, payDate }: { partnerCapitalApplyId: string | null; payDate: string | null },
): boolean =>
  projectType === 'External' && cutoverDate !== null && !partnerCapitalApplyId && (payDate ?? '') <= cutoverDate;

/** The same, for a query that joins projects and expenses. */
export const IS_HELD_MONEY: SQL = sql`(${and(
  eq(projects.projectType, 'External'),
  isNull(expenses.partnerCapitalApplyId),
  or(isNull(expenses.id), lte(expenses.payDate, projects.cutoverDate)),
)})`;

const notesOf = ({ tx }: Context, projectId: string, kind: EntryKind): Promise<Line[]> =>
  tx
    .select({ budgetItemId: entries.budgetItemId, money: total() })
    .from(entries)
    .where(and(eq(entries.projectId, projectId), eq(entries.kind, kind)))
    .groupBy(entries.budgetItemId)
    .orderBy(entries.budgetItemId);

/** What the partner held at the cut-over, less what it has given back of that. */
export const heldOnLines = (context: Context, projectId: string): Promise<Line[]> =>
  notesOf(context, projectId, 'HeldEarlier');

/** What earlier years paid, and its refunds as negative lines. */
export async function paidEarlierOnLines(
  context: Context,
  projectId: string,
  { phases = ['Approved'], exceptId }: { phases?: AuditPhase[]; exceptId?: string } = {},
): Promise<Line[]> {
  const refunded = await context.tx
    .select({ budgetItemId: refundItems.budgetItemId, money: refundItems.money })
    .from(refundItems)
    .innerJoin(refunds, eq(refunds.id, refundItems.parentId))
    .where(
      and(
        eq(refunds.projectId, projectId),
        isNull(refunds.expenseRecordId),
        inArray(refunds.auditPhase, phases),
        exceptId ? ne(refunds.id, exceptId) : undefined,
      ),
    );
  return negated([...(await notesOf(context, projectId, 'PaidEarlier')), ...refunded]);
}

export async function recipientName({ tx }: Context, { organizationUnitId, projectType }: ProjectRow): Promise<string> {
  const { displayName } = only(
    await tx.select().from(organizationUnits).where(eq(organizationUnits.id, organizationUnitId)),
  );
  return projectType === 'External' ? displayName : '收款方';
}
