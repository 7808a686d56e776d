import { and, desc, eq, gt, inArray, isNull, lte, ne, not } from 'drizzle-orm';
import { monthAfter } from '@/domain/values/dates';
import { groupBy } from '@/domain/values/group-by';
import { sumOf } from '@/domain/values/money';
import { dayOfOffset, heldAmong, offsetsOf } from '@/server/finance/books/cutover-offsets';
import { cutoverDateOf, cuttingOver, statedAtCutover } from '@/server/finance/books/cutover-stated';
import { closedThrough, post, type Entry, type NewEntry } from '@/server/finance/books/ledger';
import { sidesOf } from '@/server/finance/reconciliation/matches';
import { matches, statementLines } from '@/server/finance/statements/tables';
import { closings, entries } from '@/server/finance/tables';
import type { TenantContext } from '@/server/platform/context';
import { newId } from '@/server/platform/database/columns';
import { insertMany } from '@/server/platform/database/rows';

// The released version offset nothing, so whatever it added, changed or voided for the cut-over's days moved the stated
// figures. The first start after the upgrade posts those offsets. Its entries are known by having no voucher yet.

/** `part` is its key in the reconciliation: its record's id in the first month on the account, and `id/month` later. */
type Stray = Entry & { part: string };

function withPart(entry: Entry, ofRecord: Entry[] = []): Stray {
  const { sourceId, accountId, date } = entry;
  const month = date.slice(0, 7);
  const earlier = ofRecord.filter((one) => one.accountId === accountId && one.date < `${month}-01`);
  return { ...entry, part: sumOf(earlier) === 0 ? sourceId : `${sourceId}/${month}` };
}

/** The records, and their later parts, that were matched with money that moved after the cut-over, or with each other. */
async function answered({ tx }: TenantContext, cutoverDate: string): Promise<Set<string>> {
  const early = await tx
    .select({ id: statementLines.id })
    .from(statementLines)
    .where(lte(statementLines.date, cutoverDate));
  const earlyIds = new Set(early.map(({ id }) => id));
  const all = await tx.select().from(matches).where(not(matches.isUndone));
  return new Set(
    all
      .filter(({ lineIds }) => lineIds.length === 0 || lineIds.some((id) => !earlyIds.has(id)))
      .flatMap(({ sourceIds, corrections }) => [...sourceIds, ...corrections]),
  );
}

/** What the released version posted after the cut-over for the days before it, and nobody has made up for. */
async function straysSince(context: TenantContext, cutoverDate: string, approvedAt: Date): Promise<Stray[]> {
  const { tx } = context;
  const isMove = and(eq(entries.place, 'Account'), ne(entries.kind, 'Opening'));
  const touched = tx
    .select({ id: entries.sourceId })
    .from(entries)
    .where(and(isMove, isNull(entries.voucherId), gt(entries.postedAt, approvedAt)));
  const own = await tx
    .select()
    .from(entries)
    .where(and(isMove, inArray(entries.sourceId, touched)))
    .orderBy(entries.id);
  const [held, real] = [new Set(heldAmong(own, cutoverDate)), await answered(context, cutoverDate)];
  const records = groupBy(own, ({ sourceId }) => sourceId);
  const unanswered = [...records].flatMap(([id, all]) =>
    real.has(id) || all.some((one) => held.has(one)) ? [] : [all],
  );
  // What was voided in a closed month could be entered again only on a later day, which kept the balance right.
  function isEnteredAgain({ sourceId, accountId, counterparty }: Entry): boolean {
    const all = records.get(sourceId) ?? [];
    const lost = -sumOf(all.filter(({ date }) => date > cutoverDate));
    const isLike = (other: Entry[]): boolean =>
      other[0]?.accountId === accountId &&
      (sumOf(other) === lost || (sumOf(other) * lost > 0 && !!counterparty && other[0].counterparty === counterparty));
    return sumOf(all) === 0 && unanswered.some(isLike);
  }
  return [...held]
    .filter(({ postedAt, voucherId, isOffset }) => postedAt > approvedAt && !voucherId && !isOffset)
    .map((one) => withPart(one, records.get(one.sourceId)))
    .filter((one) => one.date <= cutoverDate || !(real.has(one.part) || isEnteredAgain(one)));
}

/** When each account's or fund's opening balance was last typed. That is a newer statement of it than the workbook. */
async function typedAt({ tx }: TenantContext): Promise<Map<unknown, Date>> {
  const openings = await tx.select().from(entries).where(eq(entries.kind, 'Opening')).orderBy(entries.id);
  return new Map(openings.map(({ sourceId, postedAt }) => [sourceId, postedAt]));
}

/** The reconciliation lists a correction of a later day, and a closed month's must stay. So the offset is matched with it. */
async function matchWithOffsets({ tx, now }: TenantContext, listed: Stray[], importId: string): Promise<void> {
  const [closing] = await tx.select().from(closings).orderBy(desc(closings.no)).limit(1);
  await insertMany(
    tx,
    matches,
    [...groupBy(listed, ({ accountId }) => accountId ?? '')].map(([accountId, own]) => ({
      ...sidesOf([], [...new Set(own.map(({ part }) => part)), ...(sumOf(own) === 0 ? [] : [importId])]),
      accountId,
      id: newId(),
      kind: 'Hand' as const,
      closingNo: closing?.no ?? null,
      userName: '系统升级',
      time: now,
    })),
  );
}

/** The caller holds the lock on the books, and gives the earlier entries their vouchers next. */
export async function offsetEarlierEntries(context: TenantContext): Promise<void> {
  const { tx } = context;
  const [unvouched] = await tx.select().from(entries).where(isNull(entries.voucherId)).limit(1);
  const cutoverDate = unvouched && (await cutoverDateOf(context));
  if (!cutoverDate) return;
  const [stated, closed, typed] = [
    await statedAtCutover(context),
    await closedThrough(context),
    await typedAt(context),
  ];
  const strays = await straysSince(context, cutoverDate, stated.approvedAt);
  const isRetyped = (id: string | null, { postedAt }: Entry): boolean => (typed.get(id) ?? postedAt) > postedAt;
  const movesBalance = (one: Entry): boolean =>
    stated.accountIds.has(one.accountId ?? '') && !isRetyped(one.accountId, one);
  const open = (date: string): string => (date.slice(0, 7) > closed ? date : `${monthAfter(closed)}-01`);

  const matched = new Set((await tx.select().from(matches)).flatMap(({ corrections }) => corrections));
  const late = strays.filter((one) => one.date > cutoverDate && movesBalance(one) && !matched.has(one.part));
  const listed = [...groupBy(late, (one) => one.part + one.accountId).values()]
    .filter((part) => sumOf(part) !== 0)
    .flat();
  const lastDay = open(listed.reduce((last, { date }) => (date > last ? date : last), cutoverDate));
  const offsets = strays.flatMap((one): NewEntry[] => {
    const isListed = listed.includes(one);
    const date = isListed ? lastDay : open(dayOfOffset(one.date, cutoverDate, closed));
    const moved = {
      ...one,
      accountId: movesBalance(one) ? one.accountId : null,
      fundId: isRetyped(one.fundId, one) ? null : one.fundId,
    };
    return offsetsOf(stated, moved, date).map((offset) => Object.assign(offset, { isOffset: isListed }));
  });
  await post(cuttingOver(context), offsets);
  await matchWithOffsets(context, listed, stated.source.id);
}
