import { and, eq } from 'drizzle-orm';
import { financeImport } from '@/domain/finance/cutover';
import { entries, type Entry, type NewEntry } from '@/server/finance/tables';
import type { TenantContext } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { cutoverDateOf, statedAtCutover, type Stated } from './cutover-stated';

// A record of a day before the cut-over, or its correction, changes that year's income or spending and not the figures
// that were stated. So its entry is offset: in the opening balance, and in what its project had paid earlier.

export function offsetsOf(stated: Stated, entry: NewEntry, date: string): NewEntry[] {
  const { source, cutoverDate, accountIds, holderOf, lines } = stated;
  const { money, accountId, fundId, projectId, budgetItemId, expenseCategory, code } = entry;
  const common = {
    service: financeImport.service,
    sourceId: source.id,
    code: source.code,
    date,
    money: -money,
    summary: `${code} 发生在启用之前，已含在启用时的数字里`,
  };
  // A later year opens with what the year before closed with, so there the offset corrects that year too.
  const isPriorYear = cutoverDate.slice(0, 4) < date.slice(0, 4);
  // There it is taken off the year's receipts or, with a type of expense, its payments.
  const expenseType = isPriorYear && ['Expense', 'Purchase'].includes(entry.kind) ? entry.expenseType : null;
  const offsets: NewEntry[] = accountIds.has(accountId ?? '')
    ? [{ ...common, kind: 'Opening', place: 'Account', accountId, fundId: holderOf(fundId), isPriorYear, expenseType }]
    : [];
  const [line, note] = [lines.get(budgetItemId ?? ''), { ...common, place: 'Book', projectId, budgetItemId } as const];
  if (line?.isPaidStated) offsets.push({ ...note, kind: 'PaidEarlier', expenseCategory });
  else if (line?.isExternal) offsets.push({ ...note, kind: 'HeldEarlier' });
  return offsets;
}

/** The opening of the cut-over's year while that is open, so that the year's reports are whole. */
export function dayOfOffset(date: string, cutoverDate: string, closedThrough: string): string {
  const yearStart = `${cutoverDate.slice(0, 4)}-01-01`;
  return yearStart < date && yearStart.slice(0, 7) > closedThrough ? yearStart : date;
}

/** Which of some records' entries, oldest first, belong to the cut-over's days. The released version marked none. */
export function heldAmong(own: Entry[], cutoverDate: string): Entry[] {
  const [held, redated] = [new Set<unknown>(), new Set<string>()];
  return own.filter(({ id, sourceId, date, postedAt, reversesId, isOffset }) => {
    const posting = `${sourceId} ${postedAt.getTime()}`;
    if (!(reversesId ? held.has(reversesId) : date <= cutoverDate || redated.has(posting))) return false;
    // A change in a closed month reversed its record on a later day, and booked it anew there.
    if (reversesId && !isOffset && date > cutoverDate) redated.add(posting);
    held.add(id);
    return true;
  });
}

export async function withOffsets(
  context: TenantContext,
  added: NewEntry[],
  closedThrough: string,
): Promise<NewEntry[]> {
  const cutoverDate = await cutoverDateOf(context);
  if (!cutoverDate) return added;
  const moves = added.filter(({ place, kind }) => place === 'Account' && kind !== 'Opening');
  const isSurelyStated = ({ date, happenedOn = date, isOffset, reversesId }: NewEntry): boolean =>
    isOffset === true || (!reversesId && happenedOn <= cutoverDate);
  const sourceIds = moves.flatMap(({ reversesId, isOffset, sourceId }) => (reversesId && !isOffset ? sourceId : []));
  const isOwn = and(isAnyOf(entries.sourceId, [...new Set(sourceIds)]), eq(entries.place, 'Account'));
  const own = sourceIds.length > 0 ? await context.tx.select().from(entries).where(isOwn).orderBy(entries.id) : [];
  const held = new Set<unknown>(heldAmong(own, cutoverDate).map(({ id }) => id));
  for (const { id, reversesId } of moves) if (id && held.has(reversesId)) held.add(id);
  const offset = new Set(moves.filter((one) => isSurelyStated(one) || held.has(one.reversesId)));
  if (offset.size === 0) return added;

  const stated = await statedAtCutover(context);
  // A correction of a later day has its offset on that day, and so has what takes it back.
  const dayOf = ({ date }: NewEntry): string =>
    date > cutoverDate ? date : dayOfOffset(date, cutoverDate, closedThrough);
  return added.flatMap((entry) =>
    offset.has(entry) ? [{ ...entry, isOffset: true }, ...offsetsOf(stated, entry, dayOf(entry))] : [entry],
  );
}
