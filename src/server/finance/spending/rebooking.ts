import { and, eq, isNull, ne, notExists } from 'drizzle-orm';
import { alias } from 'drizzle-orm/pg-core';
import { closedObjection, closedThrough, reversalsOf, type NewEntry } from '@/server/finance/books/ledger';
import { entries } from '@/server/finance/tables';
import type { Context } from '@/server/platform/context';
import { newId } from '@/server/platform/database/columns';

// A correction of a closed month stands on a later day. The next correction of that expense has to reckon with it.

/** Takes the reversals that a closed month displaced back to the days that they correct. */
async function movedBack({ tx }: Context, expenseId: string): Promise<NewEntry[]> {
  const [booked, undoing] = [alias(entries, 'booked'), alias(entries, 'undoing')];
  const displaced = await tx
    .select({ reversal: entries, date: booked.date, isPriorYear: booked.isPriorYear })
    .from(entries)
    .innerJoin(booked, eq(booked.id, entries.reversesId))
    .where(
      and(
        eq(entries.sourceId, expenseId),
        isNull(booked.reversesId),
        ne(booked.date, entries.date),
        notExists(tx.select().from(undoing).where(eq(undoing.reversesId, entries.id))),
      ),
    )
    .orderBy(entries.id);
  return displaced.flatMap(({ reversal, date, isPriorYear }) => {
    const { tenantId: _tenant, postedAt: _time, voucherId: _voucher, id, ...entry } = reversal;
    const undone = { ...entry, id: newId(), money: -entry.money, reversesId: id };
    return [undone, { ...entry, date, isPriorYear, reversesId: undone.id }];
  });
}

/** The entries that take a payment out of the books, and `booking`, dated to stand in its place. */
export async function rebookingOf(
  context: Context,
  { id, payDate }: { id: string; payDate: string | null },
  booking: NewEntry[] = [],
): Promise<NewEntry[]> {
  const reversals = await reversalsOf(context, [id]);
  const [first] = reversals;
  if (!first) return booking;
  const movementId = reversals.find((entry) => entry.movementId)?.movementId ?? null;
  const isClosed = closedObjection(await closedThrough(context), payDate) !== undefined;
  const placed = booking.map((entry) => ({
    ...entry,
    ...(entry.accountId && { movementId }),
    ...(isClosed && { date: first.date, isPriorYear: first.isPriorYear, happenedOn: entry.date }),
  }));
  return [...reversals, ...(isClosed ? [] : await movedBack(context, id)), ...placed];
}
