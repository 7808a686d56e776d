import { displacedReversals, isDue, takingBack } from '@/server/finance/books/displaced';
import { closedObjection, closedThrough, reversalsOf, type NewEntry } from '@/server/finance/books/ledger';
import type { Context } from '@/server/platform/context';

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
  // What a reopening had to leave on a later day would have the payment count twice in its own month.
  const left = isClosed ? [] : (await displacedReversals(context, id)).filter(isDue);
  return [...reversals, ...left.flatMap(takingBack), ...placed];
}
