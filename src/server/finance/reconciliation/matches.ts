import { eq } from 'drizzle-orm';
import type { MatchKind } from '@/domain/finance/reconciliation';
import { formatFen, sumOf } from '@/domain/values/money';
import { pairUp, type IsRefused } from '@/server/finance/statements/pairing';
import { matches, statements, type Match } from '@/server/finance/statements/tables';
import type { Context } from '@/server/platform/context';
import { isAnyOf, newId } from '@/server/platform/database/columns';
import { insertMany } from '@/server/platform/database/rows';
import { conflict, invalidField, notFound } from '@/server/platform/refusal';
import { refuseFrozen } from './closings';
import { firstDayOf, olderThanClosedStatements } from './position';
import { byRecord, keysOf, lockedSides, partKeysOf, type Booked, type Holding, type Sides } from './sides';

export interface NewMatch {
  kind: MatchKind;
  lineIds: string[];
  partKeys: string[];
}

export const sidesOf = (
  lineIds: string[],
  partKeys: string[],
): Pick<Match, 'lineIds' | 'sourceIds' | 'corrections'> => ({
  lineIds,
  sourceIds: partKeys.filter((key) => !key.includes('/')),
  corrections: partKeys.filter((key) => key.includes('/')),
});

/** What a match brought into a closed month stays there, each item in a match of its own, which never adds up. */
export async function dropMatches({ tx }: Context, sides: Sides, dropped: Match[]): Promise<void> {
  if (dropped.length === 0) return;
  const { closings } = sides;
  const older = olderThanClosedStatements(sides);
  const kept = dropped
    .filter((match) => !match.isUndone && closings.knownFrom(match) <= closings.through)
    .flatMap((match) =>
      keysOf(match)
        .filter((key) => older.has(key))
        .map((key) =>
          Object.assign(
            {},
            match,
            { id: newId() },
            match.lineIds.includes(key) ? sidesOf([key], []) : sidesOf([], [key]),
          ),
        ),
    );
  await tx.delete(matches).where(
    isAnyOf(
      matches.id,
      dropped.map(({ id }) => id),
    ),
  );
  await insertMany(tx, matches, kept);
}

/** A lapsed match that held any of the same lines or records goes, so that it can never come back to life beside these. */
export async function addMatches(context: Context, sides: Sides, added: NewMatch[]): Promise<void> {
  const { tx, caller, now } = context;
  const taken = new Set(added.flatMap(({ lineIds, partKeys }) => [...lineIds, ...partKeys]));
  await dropMatches(
    context,
    sides,
    sides.lapsed.filter((match) => keysOf(match).some((key) => taken.has(key))),
  );
  const made = { accountId: sides.account.id, closingNo: sides.closings.no, userName: caller.fullName, time: now };
  await insertMany(
    tx,
    matches,
    added.map(({ kind, lineIds, partKeys }) => ({
      id: newId(),
      kind,
      ...sidesOf(lineIds, partKeys),
      ...made,
    })),
  );
}

/** What each record has left to be matched. Where it cleared before the first statement, that is only its correction. */
export function unmatchedRecords(sides: Sides): Booked[] {
  const firstDay = firstDayOf(sides);
  const free = sides.parts.filter(({ key }) => !sides.matchOf.has(key));
  const onStatements = new Set(free.filter(({ date }) => date >= firstDay).map(({ id }) => id));
  return byRecord(free.filter(({ id, date }) => date >= firstDay || !onStatements.has(id)));
}

export function refusals({ undone }: Sides): IsRefused {
  const byLine = new Map<string, Set<string>[]>();
  for (const match of undone) {
    const sources = new Set(partKeysOf(match).map((key) => key.replace(/\/.*/, '')));
    for (const id of match.lineIds) byLine.set(id, [...(byLine.get(id) ?? []), sources]);
  }
  return (lineId, sourceId) => byLine.get(lineId)?.some((sources) => sources.has(sourceId)) ?? false;
}

/** Whether a closed month's figures rest on a match: it clears there, or it brings in what the statements begin after. */
export function freezing(sides: Sides): (match: Holding) => boolean {
  const { through } = sides.closings;
  const older = olderThanClosedStatements(sides);
  return (match) =>
    match.month <= through || (match.knownFrom <= through && keysOf(match).some((key) => older.has(key)));
}

/** Returns how many lines it matched. */
export async function autoMatch(context: Context, sides: Sides): Promise<number> {
  const free = sides.lines.filter(({ id }) => !sides.matchOf.has(id) && !sides.draftOf.has(id));
  context.onProgress?.('匹配', 0, free.length);
  const records = new Map(unmatchedRecords(sides).map((record) => [record.id, record]));
  const pairs = pairUp(free, [...records.values()], refusals(sides));
  await addMatches(
    context,
    sides,
    pairs.map(({ kind, lineId, sourceId }) => ({
      kind,
      lineIds: [lineId],
      partKeys: records.get(sourceId)?.partKeys ?? [],
    })),
  );
  return pairs.length;
}

/** For a payout or a run that is booked after its statement was imported. */
export async function matchIfStated(context: Context, accountId: string): Promise<void> {
  if ((await context.tx.$count(statements, eq(statements.accountId, accountId))) > 0)
    await autoMatch(context, await lockedSides(context, accountId));
}

export function chosen<Item extends { id: string }>(items: Item[], ids: string[], label: string): Item[] {
  const wanted = new Set(ids);
  const found = items.filter(({ id }) => wanted.has(id));
  if (found.length < wanted.size) throw conflict(`所选的${label}不在这个账户上，或已被删除、作废，请刷新后重选`);
  return found;
}

export async function matchByHand(
  context: Context,
  sides: Sides,
  lineIds: string[],
  recordIds: string[],
): Promise<void> {
  const free = unmatchedRecords(sides);
  const freeIds = new Set(free.map(({ id }) => id));
  if (lineIds.some((id) => sides.matchOf.has(id)) || recordIds.some((id) => sides.matchOf.has(id) && !freeIds.has(id)))
    throw conflict('其中有的已经匹配过，请先取消原来的匹配');
  const [lines, records] = [chosen(sides.lines, lineIds, '流水'), chosen(free, recordIds, '记录')];
  if (lines.length + records.length < 2) throw invalidField('lineIds', '请至少选择两条');
  if (sumOf(lines) !== sumOf(records))
    throw conflict(`流水合计 ${formatFen(sumOf(lines))}，记录合计 ${formatFen(sumOf(records))}，两边相等才能匹配`);
  await addMatches(context, sides, [
    { kind: 'Hand', lineIds: lines.map(({ id }) => id), partKeys: records.flatMap(({ partKeys }) => partKeys) },
  ]);
}

export async function unmatch(context: Context, id: string): Promise<void> {
  const [match] = await context.tx.select().from(matches).where(eq(matches.id, id));
  if (!match || match.isUndone) throw notFound('匹配');
  const sides = await lockedSides(context, match.accountId);
  if (sides.matches.filter((one) => one.id === id).some(freezing(sides)))
    refuseFrozen(sides.closings, '这个匹配属于已结账的月份，不能取消');
  await context.tx.update(matches).set({ isUndone: true }).where(eq(matches.id, id));
}
