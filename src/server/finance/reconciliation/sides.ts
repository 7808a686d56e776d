import { and, asc, eq, gt, inArray, lt, not, or, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import { bankAccount } from '@/domain/finance/account';
import { paymentRun } from '@/domain/finance/payment-run';
import { RECONCILIATION } from '@/domain/finance/reconciliation-page';
import { groupBy } from '@/domain/values/group-by';
import { sumOf } from '@/domain/values/money';
import type { AccountRow } from '@/server/finance/books/accounts';
import { cutoverDateOf } from '@/server/finance/books/cutover-stated';
import { COUNTERPARTY, SERIAL_NO } from '@/server/finance/books/entry-facts';
import { total } from '@/server/finance/books/ledger';
import type { Movement } from '@/server/finance/statements/pairing';
import { moving } from '@/server/finance/statements/refunds';
import { matches, statementLines, type Line, type Match } from '@/server/finance/statements/tables';
import { bankAccounts, donations, entries, paymentRuns } from '@/server/finance/tables';
import type { Context } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { advisoryLock } from '@/server/platform/database/database';
import { announce } from '@/server/platform/http/live-events';
import { notFound } from '@/server/platform/refusal';
import { loadClosings, monthOf, type Closings } from './closings';

interface Day {
  date: string;
  money: number;
}

interface Source extends Movement {
  service: string;
  /** Its own id, but for a payment that bounced, which is its run's. */
  recordId: string;
  code: string | null;
  summary: string | null;
}

/** What one record booked on the account in one month. A correction after a closing is a part of its own. */
export interface Part extends Source {
  /** The record's id for its first part, and `id/month` for a later one. */
  key: string;
  days: Day[];
}

/** Parts of one record together, which the bank sees as one movement. */
export interface Booked extends Source {
  partKeys: string[];
}

interface Counted {
  /** The first month that knows of it. */
  knownFrom: string;
  /** The first month in which it counts: the one that knows of it, and has reached all its dates. */
  month: string;
}
export type KnownLine = Line & Counted;
export type Holding = Match & Counted;

/** The two sides of one account, and what joins them. */
export interface Sides {
  account: AccountRow;
  closings: Closings;
  /** Those that moved money, oldest first. */
  lines: KnownLine[];
  parts: Part[];
  openings: Day[];
  /** Those that add up. */
  matches: Holding[];
  /** Those that do not: a record was voided or changed, or is not yet approved. */
  lapsed: Match[];
  undone: Match[];
  /** By the id of a line or the key of a part. */
  matchOf: Map<string, Holding>;
  /** By the id of a line. */
  draftOf: Map<string, { id: string; code: string | null }>;
}

export const partKeysOf = ({ sourceIds, corrections }: Match): string[] => [...sourceIds, ...corrections];

export const keysOf = (match: Match): string[] => [...match.lineIds, ...partKeysOf(match)];

/** Leaves out a record whose parts cancel. */
export const byRecord = (parts: Part[]): Booked[] =>
  [...groupBy(parts, ({ id }) => id).values()]
    .flatMap((own) =>
      own
        .slice(0, 1)
        .map((first) => Object.assign({}, first, { money: sumOf(own), partKeys: own.map(({ key }) => key) })),
    )
    .filter(({ money }) => money !== 0);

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

const latest = (column: SQLWrapper) => sql<string | null>`(array_agg(${column} order by ${entries.id} desc))[1]`;

/**
 * What the bank never sees: an opening balance, and a later correction of a day that the cut-over's balance holds.
 * The released version did list such a correction, so the offset that is marked as answering it is listed too.
 */
async function offTheBank(context: Context): Promise<SQL> {
  const cutoverDate = await cutoverDateOf(context);
  const isOpening = eq(entries.kind, 'Opening');
  if (!cutoverDate) return isOpening;
  const isCorrection = and(not(isOpening), entries.isOffset, gt(entries.date, cutoverDate));
  return sql`(${and(isOpening, not(entries.isOffset))} or ${isCorrection})`;
}

// A payment run is one movement at the bank, whichever expenses it pays.
const MOVEMENT = sql<string>`coalesce(ledger_entries.movement_id, ledger_entries.source_id)`;
const RUN_ID = sql`case when ledger_entries.service = ${paymentRun.service} then ledger_entries.source_id else ledger_entries.movement_id end`;
const ofRun = (column: string): SQL =>
  sql`(select run.${sql.identifier(column)} from ${paymentRuns} run where run.id = ${RUN_ID})`;
const ownOr = (own: SQLWrapper, inRun: SQL = sql`null`) =>
  latest(sql`case when ledger_entries.movement_id is null then ${own} else ${inRun} end`);

async function partsOn({ tx }: Context, accountId: string, among: SQL | undefined): Promise<Part[]> {
  const rows = await tx
    .select({
      id: MOVEMENT,
      recordId: ownOr(entries.sourceId, RUN_ID).mapWith(String),
      service: ownOr(entries.service, sql`${paymentRun.service}`).mapWith(String),
      date: entries.date,
      money: total(),
      code: ownOr(entries.code, ofRun('code')),
      counterparty: ownOr(COUNTERPARTY),
      summary: ownOr(entries.summary, ofRun('caption')),
      serialNo: ownOr(SERIAL_NO),
      lastEntry: latest(sql`${entries.id}::text`),
    })
    .from(entries)
    .where(and(eq(entries.accountId, accountId), among))
    .groupBy(MOVEMENT, entries.date)
    .orderBy(asc(entries.date), asc(MOVEMENT));
  // A change rebooks a record under its new name, perhaps on a day on which its entries cancel.
  const newest = rows.toSorted((a, b) => ((a.lastEntry ?? '') < (b.lastEntry ?? '') ? -1 : 1));
  const names = new Map(newest.map(({ id, counterparty }) => [id, counterparty]));
  const moved = rows.filter(({ money }) => money !== 0);
  const seen = new Set<string>();
  return [...groupBy(moved, ({ id, date }) => `${id}/${date.slice(0, 7)}`)].flatMap(([key, days]) =>
    days.slice(0, 1).map((first) => {
      const own = { key: seen.has(first.id) ? key : first.id, counterparty: names.get(first.id) ?? null };
      seen.add(first.id);
      return Object.assign({}, first, own, { money: sumOf(days), days });
    }),
  );
}

/** All that the account's files hold, closed trades too. */
export async function storedLines(
  { tx }: Context,
  accountId: string,
  closings: Closings,
): Promise<(Line & { knownFrom: string })[]> {
  const { date, time, id } = statementLines;
  const lines = await tx
    .select()
    .from(statementLines)
    .where(eq(statementLines.accountId, accountId))
    .orderBy(date, time, id);
  return lines.map((line) => Object.assign(line, { knownFrom: closings.knownFrom(line) }));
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

function judge(
  all: Match[],
  lines: KnownLine[],
  parts: Part[],
  closings: Closings,
): Pick<Sides, 'matches' | 'lapsed' | 'undone'> {
  const items = new Map<string, { money: number; month: string }>([
    ...lines.map(({ id, money, month }) => [id, { money, month }] as const),
    ...parts.map(({ key, money, date }) => [key, { money: -money, month: date.slice(0, 7) }] as const),
  ]);
  const judged: ReturnType<typeof judge> = { matches: [], lapsed: [], undone: [] };
  for (const match of all) {
    const own = keysOf(match).map((key) => items.get(key) ?? { money: NaN, month: '' });
    const knownFrom = closings.knownFrom(match);
    const month = own.reduce((last, item) => monthOf(item.month, last), knownFrom);
    if (match.isUndone) judged.undone.push(match);
    else if (sumOf(own) === 0) judged.matches.push(Object.assign(match, { knownFrom, month }));
    else judged.lapsed.push(match);
  }
  return judged;
}

/** The matched records, and the earliest one before an opening, which shows that the books began earlier. */
async function bearingOnLines(
  { tx }: Context,
  isOnTheBank: SQL | undefined,
  all: Match[],
  openings: Day[],
): Promise<string[]> {
  const openedOn = openings.reduce((last, { date }) => (date > last ? date : last), '0001-01-01');
  const earliest = await tx
    .select({ id: entries.sourceId })
    .from(entries)
    .where(and(isOnTheBank, lt(entries.date, openedOn)))
    .groupBy(entries.date, entries.sourceId)
    .having(sql`sum(${entries.money}) <> 0`)
    .orderBy(asc(entries.date))
    .limit(1);
  return [...all.flatMap(partKeysOf).map((key) => key.replace(/\/.*/, '')), ...earliest.map(({ id }) => id)];
}

/** With `forLines`, it reads only the records that decide which lines are open, however many the account has. */
export async function loadSides(context: Context, accountId: string, { forLines = false } = {}): Promise<Sides> {
  const { tx } = context;
  const account = await accountOf(context, accountId);
  const closings = await loadClosings(context);
  const lines = moving(await storedLines(context, accountId, closings)).map((line) =>
    Object.assign(line, { month: monthOf(line.date, line.knownFrom) }),
  );
  const isOffTheBank = await offTheBank(context);

  const openings = await tx
    .select({ date: entries.date, money: entries.money })
    .from(entries)
    .where(and(eq(entries.accountId, accountId), isOffTheBank))
    .orderBy(asc(entries.id));
  const all = await tx.select().from(matches).where(eq(matches.accountId, accountId)).orderBy(asc(matches.id));
  const isOnTheBank = and(eq(entries.accountId, accountId), not(isOffTheBank));
  const ids = forLines && (await bearingOnLines(context, isOnTheBank, all, openings));
  const among = ids ? or(isAnyOf(entries.sourceId, ids), isAnyOf(entries.movementId, ids)) : undefined;
  const parts = await partsOn(context, accountId, and(isOnTheBank, among));
  const judged = judge(all, lines, parts, closings);
  const matchOf = new Map(judged.matches.flatMap((match) => keysOf(match).map((key) => [key, match])));
  const draftOf = await draftsIn(context, judged.lapsed);
  return { account, closings, lines, parts, openings, ...judged, matchOf, draftOf };
}

export async function lockedSides(context: Context, accountId: string): Promise<Sides> {
  await lockAccount(context, accountId);
  return loadSides(context, accountId);
}
