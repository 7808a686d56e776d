import { and, asc, eq, inArray, ne, sql } from 'drizzle-orm';
import { bankAccount } from '@/domain/finance/account';
import { RECONCILIATION, type MatchKind } from '@/domain/finance/reconciliation';
import { sumOf } from '@/domain/values/money';
import type { Context } from '@/server/platform/context';
import { isAnyOf, newId } from '@/server/platform/database/columns';
import { advisoryLock } from '@/server/platform/database/database';
import { announce } from '@/server/platform/http/live-events';
import { insertMany } from '@/server/platform/database/rows';
import { notFound } from '@/server/platform/refusal';
import type { AccountRow } from './accounts';
import { total } from './ledger';
import { bankAccounts, donations, entries } from './tables';
import { groupBy, pairUp, type Movement } from './statements/pairing';
import { matches, statementLines, type Line, type Match } from './statements/tables';

/** All that one record has booked on the account, which the bank sees as one movement. */
export interface Booked extends Movement {
  service: string;
  code: string | null;
  summary: string | null;
  /** Its entries by day. A reversal after a closed month is on a later one. */
  days: { date: string; money: number }[];
}

/** The two sides of one account, and what joins them. */
export interface Sides {
  account: AccountRow;
  /** Oldest first. */
  lines: Line[];
  booked: Booked[];
  openings: { date: string; money: number }[];
  /** Those that add up. */
  matches: Match[];
  /** Those that do not: a record was voided or changed, or is not yet approved. */
  lapsed: Match[];
  /** By the id of a line or a record. */
  matchOf: Map<string, Match>;
  /** By the id of a line. */
  draftOf: Map<string, { id: string; code: string | null }>;
}

export async function accountOf({ tx }: Context, id: string): Promise<AccountRow> {
  const [account] = await tx.select().from(bankAccounts).where(eq(bankAccounts.id, id));
  if (!account) throw notFound(bankAccount.label);
  return account;
}

/** Whatever changes an account's lines or matches takes this first. */
export async function lockAccount(context: Context, id: string): Promise<void> {
  await advisoryLock(context.tx, context.tenantId, `reconciliation ${id}`);
  await announce(context, { change: { event: 'dataUpdated', service: RECONCILIATION.service }, unitId: null });
}

async function bookedOn({ tx }: Context, accountId: string): Promise<Booked[]> {
  const latest = (
    column: typeof entries.code | typeof entries.counterparty | typeof entries.summary | typeof entries.serialNo,
  ) => sql<string | null>`(array_agg(${column} order by ${entries.id} desc))[1]`;
  const rows = await tx
    .select({
      id: entries.sourceId,
      service: entries.service,
      date: entries.date,
      money: total(),
      code: latest(entries.code),
      counterparty: latest(entries.counterparty),
      summary: latest(entries.summary),
      serialNo: latest(entries.serialNo),
    })
    .from(entries)
    .where(and(eq(entries.accountId, accountId), ne(entries.kind, 'Opening')))
    .groupBy(entries.sourceId, entries.service, entries.date)
    .orderBy(asc(entries.date), asc(entries.sourceId));
  const moved = rows.filter(({ money }) => money !== 0);
  return [...groupBy(moved, ({ id }) => id).values()].flatMap((days) =>
    days.slice(0, 1).map((first) => Object.assign({}, first, { money: sumOf(days), days })),
  );
}

async function draftsIn({ tx }: Context, lapsed: Match[]): Promise<Sides['draftOf']> {
  const drafted = lapsed.filter(({ kind }) => kind === 'Drafted');
  const waiting = await tx
    .select({ id: donations.id, code: donations.code })
    .from(donations)
    .where(
      and(
        isAnyOf(
          donations.id,
          drafted.flatMap(({ sourceIds }) => sourceIds),
        ),
        inArray(donations.auditPhase, ['Draft', 'Reviewing', 'Blocked', 'Returned']),
      ),
    );
  const byId = new Map(waiting.map((draft) => [draft.id, draft]));
  return new Map(
    drafted.flatMap(({ lineIds: [lineId = ''], sourceIds: [id = ''] }) => {
      const draft = byId.get(id);
      return draft ? [[lineId, draft]] : [];
    }),
  );
}

export async function loadSides(context: Context, accountId: string): Promise<Sides> {
  const { tx } = context;
  const account = await accountOf(context, accountId);
  const { date, time, id } = statementLines;
  const lines = await tx
    .select()
    .from(statementLines)
    .where(eq(statementLines.accountId, accountId))
    .orderBy(date, time, id);
  const booked = await bookedOn(context, accountId);
  const openings = await tx
    .select({ date: entries.date, money: entries.money })
    .from(entries)
    .where(and(eq(entries.accountId, accountId), eq(entries.kind, 'Opening')));
  const all = await tx.select().from(matches).where(eq(matches.accountId, accountId)).orderBy(asc(matches.id));

  const amounts = new Map([...lines, ...booked].map((item) => [item.id, item.money]));
  const sum = (ids: string[]): number => ids.reduce((fen, one) => fen + (amounts.get(one) ?? NaN), 0);
  const addsUp = ({ lineIds, sourceIds }: Match): boolean => sum(lineIds) === sum(sourceIds);
  const [holding, lapsed] = [all.filter(addsUp), all.filter((match) => !addsUp(match))];
  const matchOf = new Map(
    holding.flatMap((match) => [...match.lineIds, ...match.sourceIds].map((one) => [one, match])),
  );
  return {
    account,
    lines,
    booked,
    openings,
    matches: holding,
    lapsed,
    matchOf,
    draftOf: await draftsIn(context, lapsed),
  };
}

export interface NewMatch {
  kind: MatchKind;
  lineIds: string[];
  sourceIds: string[];
}

/** A lapsed match that held any of the same lines or records goes, so that it can never come back to life beside these. */
export async function addMatches({ tx, caller, now }: Context, sides: Sides, added: NewMatch[]): Promise<void> {
  const taken = new Set(added.flatMap(({ lineIds, sourceIds }) => [...lineIds, ...sourceIds]));
  const replaced = sides.lapsed.filter(({ lineIds, sourceIds }) =>
    [...lineIds, ...sourceIds].some((id) => taken.has(id)),
  );
  await tx.delete(matches).where(
    isAnyOf(
      matches.id,
      replaced.map(({ id }) => id),
    ),
  );
  const made = { accountId: sides.account.id, userName: caller.fullName, time: now };
  await insertMany(
    tx,
    matches,
    added.map((match) => ({ ...match, ...made, id: newId() })),
  );
}

export const unmatchedRecords = ({ booked, matchOf }: Sides): Booked[] =>
  booked.filter(({ id, money }) => money !== 0 && !matchOf.has(id));

/** Returns how many lines it matched. */
export async function autoMatch(context: Context, accountId: string): Promise<number> {
  const sides = await loadSides(context, accountId);
  const free = sides.lines.filter(({ id }) => !sides.matchOf.has(id) && !sides.draftOf.has(id));
  const pairs = pairUp(free, unmatchedRecords(sides));
  await addMatches(
    context,
    sides,
    pairs.map(({ kind, lineId, sourceId }) => ({ kind, lineIds: [lineId], sourceIds: [sourceId] })),
  );
  return pairs.length;
}
