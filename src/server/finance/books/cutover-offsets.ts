import { and, eq } from 'drizzle-orm';
import { financeImport } from '@/domain/finance/cutover';
import { entries, type NewEntry } from '@/server/finance/tables';
import type { TenantContext } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { cutoverDateOf, statedAtCutover, type Stated } from './cutover-stated';

// A record of a day before the cut-over, or its correction, changes that year's income or spending and not the figures
// that were stated. So its entry is offset: in the opening balance, and in what its project had paid earlier.

function offsetsOf({ source, accountIds, holderOf, lines }: Stated, entry: NewEntry, date: string): NewEntry[] {
  const { money, accountId, fundId, projectId, budgetItemId, expenseCategory, code } = entry;
  const common = {
    service: financeImport.service,
    sourceId: source.id,
    code: source.code,
    date,
    money: -money,
    summary: `${code} 发生在启用之前，已含在启用时的数字里`,
  };
  const offsets: NewEntry[] = accountIds.has(accountId ?? '')
    ? [{ ...common, kind: 'Opening', place: 'Account', accountId, fundId: holderOf(fundId) }]
    : [];
  const [line, note] = [lines.get(budgetItemId ?? ''), { ...common, place: 'Book', projectId, budgetItemId } as const];
  if (line?.isPaidStated) offsets.push({ ...note, kind: 'PaidEarlier', expenseCategory });
  else if (line?.isExternal) offsets.push({ ...note, kind: 'HeldEarlier' });
  return offsets;
}

/** Those of the reversed entries that came on top of the stated figures, and so go again without an offset. */
async function cameOnTop({ tx }: TenantContext, { approvedAt }: Stated, added: NewEntry[]): Promise<Set<unknown>> {
  const reversals = added.filter(({ reversesId }) => reversesId);
  const sourceIds = reversals.map(({ sourceId }) => sourceId);
  const own = await tx
    .select()
    .from(entries)
    .where(and(isAnyOf(entries.sourceId, sourceIds), eq(entries.place, 'Account')));
  // A record that was in those figures stays in them, though a change has booked it anew.
  const earlier = own.filter(({ postedAt }) => postedAt <= approvedAt);
  const undone = new Set(earlier.map(({ reversesId }) => reversesId));
  const within = new Set(
    earlier.flatMap(({ id, reversesId, sourceId }) => (reversesId || undone.has(id) ? [] : sourceId)),
  );
  return new Set(own.flatMap(({ id, isOffset, sourceId }) => (isOffset || within.has(sourceId) ? [] : id)));
}

export async function withOffsets(
  context: TenantContext,
  added: NewEntry[],
  closedThrough: string,
): Promise<NewEntry[]> {
  const cutoverDate = await cutoverDateOf(context);
  const mayBeStated = ({ place, kind, date, happenedOn = date, isOffset }: NewEntry): boolean =>
    place === 'Account' && kind !== 'Opening' && (isOffset === true || happenedOn <= cutoverDate);
  if (!added.some(mayBeStated)) return added;
  const stated = await statedAtCutover(context);
  const onTop = await cameOnTop(context, stated, added);
  const yearStart = `${cutoverDate.slice(0, 4)}-01-01`;
  return added.flatMap((entry) => {
    if (!mayBeStated(entry) || onTop.has(entry.reversesId)) return [entry];
    const date = yearStart < entry.date && yearStart.slice(0, 7) > closedThrough ? yearStart : entry.date;
    return [{ ...entry, isOffset: true }, ...offsetsOf(stated, entry, date)];
  });
}
