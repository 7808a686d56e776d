import { and, eq, gt, isNull, lte, ne, not, notExists, type SQL } from 'drizzle-orm';
import { alias } from 'drizzle-orm/pg-core';
import { groupBy } from '@/domain/values/group-by';
import { sumOf } from '@/domain/values/money';
import { entries } from '@/server/finance/tables';
import type { TenantContext } from '@/server/platform/context';

// Which entries the cut-over's stated figures hold, though they have no offset. The released version offset nothing,
// so what it added later came on top of those figures, unless it took the place of a record that was in them.

type Entry = typeof entries.$inferSelect;
interface Cutover {
  cutoverDate: string;
  approvedAt: Date;
}

const [reversal, other] = [alias(entries, 'reversal'), alias(entries, 'other')];
const isEarlyMove = ({ cutoverDate }: Cutover): SQL | undefined =>
  and(eq(entries.place, 'Account'), ne(entries.kind, 'Opening'), lte(entries.date, cutoverDate));
const isOfSameRecord = eq(other.sourceId, entries.sourceId);

/** Stated entries that the released version voided, and so took out of the balance. */
function voidedOnTop({ tx }: TenantContext, cutover: Cutover): Promise<{ entry: Entry; reversal: Entry }[]> {
  const isRebooked = and(isOfSameRecord, gt(other.postedAt, cutover.approvedAt), isNull(other.reversesId));
  return tx
    .select({ entry: entries, reversal })
    .from(entries)
    .innerJoin(reversal, eq(reversal.reversesId, entries.id))
    .where(
      and(
        isEarlyMove(cutover),
        lte(entries.postedAt, cutover.approvedAt),
        gt(reversal.postedAt, cutover.approvedAt),
        not(reversal.isOffset),
        notExists(tx.select().from(other).where(isRebooked)),
      ),
    )
    .orderBy(entries.id);
}

/** The entries of records that the released version added for the cut-over's days, and left standing. */
function addedOnTop({ tx }: TenantContext, cutover: Cutover): Promise<Entry[]> {
  const isStated = and(isOfSameRecord, lte(other.postedAt, cutover.approvedAt));
  const isUndone = and(eq(reversal.reversesId, entries.id), not(reversal.isOffset));
  return tx
    .select()
    .from(entries)
    .where(
      and(
        isEarlyMove(cutover),
        gt(entries.postedAt, cutover.approvedAt),
        isNull(entries.reversesId),
        not(entries.isOffset),
        notExists(tx.select().from(other).where(isStated)),
        notExists(tx.select().from(reversal).where(isUndone)),
      ),
    )
    .orderBy(entries.id);
}

/** What a record that was entered again may share with the voided one, the surest first. */
const LIKENESSES: ((own: Entry[]) => unknown)[] = [sumOf, ([first]) => first?.date, ([first]) => first?.counterparty];

/**
 * By the id of a record that took the place of a voided one, the reversals of that one. The pairs are the same
 * whenever they are worked out, so no reversal is offset twice.
 */
async function replacements(context: TenantContext, cutover: Cutover): Promise<Map<string, Entry[]>> {
  const voided = groupBy(await voidedOnTop(context, cutover), ({ entry }) => entry.sourceId);
  const added = groupBy(voided.size > 0 ? await addedOnTop(context, cutover) : [], ({ sourceId }) => sourceId);
  const found = new Map<string, Entry[]>();
  for (const likeness of LIKENESSES) {
    const keyOf = (own: Entry[]): string => [own[0]?.accountId, Math.sign(sumOf(own)), likeness(own)].join();
    const waiting = groupBy(added, ([, own]) => keyOf(own));
    for (const [voidedId, own] of voided) {
      const [addedId] = waiting.get(keyOf(own.map(({ entry }) => entry)))?.shift() ?? [];
      if (!addedId) continue;
      found.set(
        addedId,
        own.map((one) => one.reversal),
      );
      voided.delete(voidedId);
      added.delete(addedId);
    }
  }
  return found;
}

export interface Held {
  entryIds: Set<unknown>;
  /** By a record's id, the entries with which its earlier correction moved the stated figures. */
  strays: Map<string, Entry[]>;
}

/** `own` has all the entries of some records on accounts. */
export async function heldAmong(context: TenantContext, cutover: Cutover, own: Entry[]): Promise<Held> {
  const isEarly = ({ date }: Entry): boolean => date <= cutover.cutoverDate;
  const cameLater = ({ postedAt }: Entry): boolean => postedAt > cutover.approvedAt;
  const isBooking = ({ reversesId, isOffset }: Entry): boolean => !reversesId && !isOffset;
  const booked = own.filter(isBooking);
  const undone = new Set(own.filter((one) => !cameLater(one)).map(({ reversesId }) => reversesId));
  const stated = booked.filter((one) => isEarly(one) && !cameLater(one) && !undone.has(one.id));
  const isAnyAdded = booked.some((one) => isEarly(one) && cameLater(one));
  const replaced = isAnyAdded ? await replacements(context, cutover) : new Map<string, Entry[]>();

  const held: Held = { entryIds: new Set(stated.map(({ id }) => id)), strays: new Map() };
  for (const [sourceId, all] of groupBy(own, (one) => one.sourceId)) {
    const isStated = replaced.has(sourceId) || all.some(({ id }) => held.entryIds.has(id));
    // After an offset, a new entry is new money.
    if (!isStated || all.some(({ isOffset }) => isOffset)) continue;
    // A change booked its record anew, on a later day if the month was closed.
    const later = all.filter(cameLater);
    for (const { id } of later.filter(isBooking)) held.entryIds.add(id);
    // A correction of a later day is an open item of the bank's reconciliation, which an offset would unbalance.
    const strays = [...later, ...(replaced.get(sourceId) ?? [])];
    if (strays.every(isEarly)) held.strays.set(sourceId, strays);
  }
  return held;
}
