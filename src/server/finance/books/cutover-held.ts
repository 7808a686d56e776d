import { and, eq, gt, isNull, lte, not, notExists } from 'drizzle-orm';
import { alias } from 'drizzle-orm/pg-core';
import { entries } from '@/server/finance/tables';
import type { TenantContext } from '@/server/platform/context';

// Which entries the cut-over's stated figures hold, though they have no offset. The released version offset nothing,
// so what it added later came on top of those figures, unless it took the place of an entry that was in them.

type Entry = typeof entries.$inferSelect;
interface Cutover {
  cutoverDate: string;
  approvedAt: Date;
}

/** Stated entries that the released version voided, and so took out of the balance. */
function voidedOnTop(
  { tx }: TenantContext,
  { cutoverDate, approvedAt }: Cutover,
): Promise<Pick<Entry, 'accountId' | 'money'>[]> {
  const [reversal, later] = [alias(entries, 'reversal'), alias(entries, 'later')];
  const isRebooked = and(
    eq(later.sourceId, entries.sourceId),
    gt(later.postedAt, approvedAt),
    isNull(later.reversesId),
  );
  return tx
    .select({ accountId: entries.accountId, money: entries.money })
    .from(entries)
    .innerJoin(reversal, eq(reversal.reversesId, entries.id))
    .where(
      and(
        eq(entries.place, 'Account'),
        lte(entries.date, cutoverDate),
        lte(entries.postedAt, approvedAt),
        gt(reversal.postedAt, approvedAt),
        not(reversal.isOffset),
        notExists(tx.select().from(later).where(isRebooked)),
      ),
    );
}

/** Their ids. `own` has all the entries of some records on accounts. */
export async function entriesWithin(context: TenantContext, cutover: Cutover, own: Entry[]): Promise<Set<unknown>> {
  const isEarly = ({ date }: Entry): boolean => date <= cutover.cutoverDate;
  const cameLater = ({ postedAt }: Entry): boolean => postedAt > cutover.approvedAt;
  const booked = own.filter(({ reversesId, isOffset }) => !reversesId && !isOffset);
  const undone = new Set(own.filter((one) => !cameLater(one)).map(({ reversesId }) => reversesId));
  const held = booked.filter((one) => isEarly(one) && !cameLater(one) && !undone.has(one.id));

  const added = booked.filter((one) => isEarly(one) && cameLater(one));
  const voided = added.length > 0 ? await voidedOnTop(context, cutover) : [];
  const enteredAgain = added.filter((one) =>
    voided.some(({ accountId, money }) => accountId === one.accountId && money === one.money),
  );

  // A change booked its record anew, on a later day if the month was closed. After an offset, a new entry is new money.
  const sources = new Set([...held, ...enteredAgain].map(({ sourceId }) => sourceId));
  for (const { isOffset, sourceId } of own) if (isOffset) sources.delete(sourceId);
  const rebooked = booked.filter((one) => cameLater(one) && sources.has(one.sourceId));
  return new Set([...held, ...enteredAgain, ...rebooked].map(({ id }) => id));
}
