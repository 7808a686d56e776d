import { eq } from 'drizzle-orm';
import { donation } from '@/domain/finance/donation';
import { groupBy } from '@/domain/values/group-by';
import { sumOf } from '@/domain/values/money';
import {
  displacedBookings,
  displacedResettlings,
  displacedReversals,
  isDue,
  takingBack,
  type Displaced,
} from '@/server/finance/books/displaced';
import { post } from '@/server/finance/books/ledger';
import { sidesOf } from '@/server/finance/reconciliation/matches';
import { loadSides, lockedSides, partKeysOf, type Sides } from '@/server/finance/reconciliation/sides';
import { matches } from '@/server/finance/statements/tables';
import type { Context } from '@/server/platform/context';
import { Refusal } from '@/server/platform/refusal';
import { takeVouchersBack } from './displaced-vouchers';

const movementOf = ({ entry }: Displaced): string => entry.movementId ?? entry.sourceId;
const nameOf = ({ id, date }: { id: string; date: string }): string => `${id}/${date.slice(0, 7)}`;
const partOf = (one: Displaced, date: string): string => nameOf({ id: movementOf(one), date });

/** Whether a correction by itself is matched with money that moved after the month that it would go to. */
function movedLater({ matchOf, lines }: Sides): (one: Displaced) => boolean {
  const months = new Map(lines.map(({ id, date }) => [id, date.slice(0, 7)]));
  return (one) => {
    const match = matchOf.get(partOf(one, one.entry.date));
    if (!match || match.sourceIds.includes(movementOf(one))) return false;
    return match.lineIds.some((id) => (months.get(id) ?? '') > one.date.slice(0, 7));
  };
}

/** A match knows a correction by its month, so it is given the new one. It holds if it still adds up. */
async function followInMatches(context: Context, before: Sides, moved: Displaced[]): Promise<void> {
  const { parts } = await loadSides(context, before.account.id);
  const keys = new Map(parts.map((part) => [nameOf(part), part.key]));
  const gone = new Map(moved.map((one) => [partOf(one, one.entry.date), keys.get(partOf(one, one.date))]));
  // A part that stays has another key too, if it has become its record's first or is so no longer.
  const renamed = new Map(before.parts.map((part) => [part.key, keys.get(nameOf(part)) ?? gone.get(nameOf(part))]));
  const keyFor = (key: string): string => renamed.get(key) ?? key;
  for (const match of before.matches.filter((one) => partKeysOf(one).some((key) => keyFor(key) !== key))) {
    const partKeys = new Set(partKeysOf(match).map(keyFor));
    await context.tx
      .update(matches)
      .set(sidesOf(match.lineIds, [...partKeys]))
      .where(eq(matches.id, match.id));
  }
}

/** `post` refuses before it writes, as for a cash box that lacks the right record so far. The closing tries again. */
const isPosted = (context: Context, moves: Displaced[]): Promise<boolean> =>
  post(context, moves.flatMap(takingBack)).then(
    () => true,
    (error: unknown) => (error instanceof Refusal ? false : Promise.reject(error)),
  );

const gainOf = (moves: Displaced[]): number => sumOf(moves.map(({ entry }) => entry));

/** Takes corrections to the day that they would get now, so that an open month holds what its records say. */
export async function takeCorrectionsBack(context: Context): Promise<void> {
  const reversals = await displacedReversals(context);
  const due = [
    ...reversals,
    ...(await displacedBookings(context, reversals)),
    ...(await displacedResettlings(context)),
  ].filter(isDue);
  const accounts: { sides: Sides; own: Displaced[] }[] = [];
  for (const [id, own] of groupBy(due, ({ entry }) => entry.accountId))
    if (id) accounts.push({ sides: await lockedSides(context, id), own });
  const staying = new Set(accounts.flatMap(({ sides, own }) => own.filter(movedLater(sides)).map(movementOf)));
  // The gifts of one posting are all of one settlement or of none, as those of one voucher are.
  const postings = groupBy(
    due.filter((one) => !staying.has(movementOf(one))),
    ({ entry }) => (entry.service === donation.service ? entry.voucherId : entry.sourceId),
  );
  const moved = new Set<Displaced>();
  // What brings money in goes first, for a cash box's sake.
  for (const moves of [...postings.values()].toSorted((a, b) => gainOf(b) - gainOf(a)))
    if (await isPosted(context, moves)) for (const one of moves) moved.add(one);
  for (const { sides, own } of accounts)
    await followInMatches(
      context,
      sides,
      own.filter((one) => moved.has(one)),
    );
  await takeVouchersBack(context);
}
