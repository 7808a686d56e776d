import { eq, sql } from 'drizzle-orm';
import { groupBy } from '@/domain/values/group-by';
import { entries, expenses, settlements } from '@/server/finance/tables';
import type { TenantContext } from '@/server/platform/context';
import { isAnyOf, newId } from '@/server/platform/database/columns';
import { copyOf, correctionDays, standingEntries, type Entry, type NewEntry } from './ledger';

// A correction of a closed month stands on a later day. Once an earlier day is open to it, it belongs there.

export interface Displaced {
  entry: Entry;
  /** Where it belongs now, which may be where it is. */
  date: string;
  isPriorYear: boolean;
}

export const isDue = ({ entry, date }: Displaced): boolean => date < entry.date;

/** Reversals that stand later than what they correct. One that was moved before is the end of a chain of them. */
export async function displacedReversals(context: TenantContext, sourceId?: string): Promise<Displaced[]> {
  const { tx } = context;
  const { rows } = await tx.execute<{ id: string; date: string; isPriorYear: boolean }>(sql`
    with recursive chain (id, day, next) as (
      select id, date, reverses_id from ${entries} own
        where reverses_id is not null and ${sourceId ? sql`source_id = ${sourceId}` : sql`true`}
          and not exists (select from ${entries} later where later.reverses_id = own.id)
      union all select chain.id, day, link.reverses_id from chain join ${entries} link on link.id = next
        where link.reverses_id is not null)
    select chain.id, booked.date::text, booked.is_prior_year as "isPriorYear"
      from chain join ${entries} booked on booked.id = next where booked.reverses_id is null and booked.date < day`);
  const [corrected, dayFor] = [new Map(rows.map((row) => [row.id, row])), await correctionDays(context)];
  const found = await tx
    .select()
    .from(entries)
    .where(isAnyOf(entries.id, [...corrected.keys()]))
    .orderBy(entries.id);
  return found.map((entry) => {
    const { date, isPriorYear } = corrected.get(entry.id) ?? entry;
    return { entry, isPriorYear, date: dayFor(date) < entry.date ? dayFor(date) : entry.date };
  });
}

/** A changed expense was booked anew beside its reversals. It belongs with the earliest of them in an open month. */
export async function displacedBookings(
  context: TenantContext,
  reversals: Displaced[],
): Promise<(Displaced & { happenedOn: string })[]> {
  const dayFor = await correctionDays(context);
  const open = groupBy(
    reversals.filter(({ date }) => dayFor(date) === date),
    ({ entry }) => entry.sourceId,
  );
  const paid = await context.tx
    .select({ id: expenses.id, payDate: expenses.payDate })
    .from(expenses)
    .where(isAnyOf(expenses.id, [...open.keys()]));
  const payDates = new Map(paid.map(({ id, payDate }) => [id, payDate]));
  return (await standingEntries(context, [...payDates.keys()])).map((entry) => {
    const happenedOn = payDates.get(entry.sourceId) ?? entry.date;
    const days = [dayFor(happenedOn), ...(open.get(entry.sourceId) ?? []).map(({ date }) => date)];
    const date = days.filter((day) => day >= happenedOn).toSorted()[0] ?? entry.date;
    return { entry, date, happenedOn, isPriorYear: happenedOn.slice(0, 4) < date.slice(0, 4) };
  });
}

/** A voided settlement's moves between budget lines are undone by opposite ones, which belong with its first. */
export async function displacedResettlings(context: TenantContext): Promise<Displaced[]> {
  const voided = await context.tx
    .select({ id: settlements.id })
    .from(settlements)
    .where(eq(settlements.auditPhase, 'Voided'));
  const [ids, dayFor] = [voided.map(({ id }) => id), await correctionDays(context)];
  return [...groupBy(await standingEntries(context, ids), ({ sourceId }) => sourceId).values()].flatMap((own) =>
    own.map((entry) => ({ entry, date: dayFor((own[0] ?? entry).date), isPriorYear: false })),
  );
}

/** The two entries that undo one where it stands, and post it where it belongs. */
export function takingBack({ entry, ...place }: Displaced): NewEntry[] {
  const undoing = { ...copyOf(entry), id: newId(), money: -entry.money, reversesId: entry.id };
  return [undoing, { ...copyOf(entry), ...place, reversesId: entry.reversesId && undoing.id }];
}
