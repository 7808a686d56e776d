import { and, eq } from 'drizzle-orm';
import { financeImport } from '@/domain/finance/cutover';
import { groupBy } from '@/domain/values/group-by';
import { sumOf } from '@/domain/values/money';
import { entries, type NewEntry } from '@/server/finance/tables';
import type { TenantContext } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { heldAmong } from './cutover-held';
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

/** What some entries come to in each place that has an offset of its own. */
const netOf = (moves: NewEntry[]): NewEntry[] =>
  [...groupBy(moves, (one) => [one.accountId, one.fundId, one.budgetItemId, one.expenseCategory].join()).values()]
    .flatMap((own) => own.slice(0, 1).map((first) => Object.assign({}, first, { money: sumOf(own) })))
    .filter(({ money }) => money !== 0);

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
  const own = sourceIds.length > 0 ? await context.tx.select().from(entries).where(isOwn) : [];
  if (!own.some(({ date }) => date <= cutoverDate) && !moves.some(isSurelyStated)) return added;

  const stated = await statedAtCutover(context);
  const { entryIds, strays } = await heldAmong(context, { cutoverDate, approvedAt: stated.approvedAt }, own);
  const offset = new Set(moves.filter((one) => isSurelyStated(one) || entryIds.has(one.reversesId)));
  const yearStart = `${cutoverDate.slice(0, 4)}-01-01`;
  return added.flatMap((entry) => {
    if (!offset.has(entry)) return [entry];
    const date = yearStart < entry.date && yearStart.slice(0, 7) > closedThrough ? yearStart : entry.date;
    const due = [entry, ...netOf(strays.get(entry.sourceId) ?? [])];
    strays.delete(entry.sourceId);
    return [{ ...entry, isOffset: true }, ...due.flatMap((one) => offsetsOf(stated, one, date))];
  });
}
