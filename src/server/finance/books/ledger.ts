import { and, desc, eq, isNull, not, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import { bankAccount } from '@/domain/finance/account';
import { fund } from '@/domain/finance/fund';
import type { Declaration } from '@/domain/records/declaration';
import { chinaDate, monthLabel } from '@/domain/values/dates';
import { formatFen } from '@/domain/values/money';
import { bankAccounts, closings, entries, funds, type Entry, type NewEntry } from '@/server/finance/tables';
import { vouch } from '@/server/finance/vouchers/from-ledger';
import type { Context, TenantContext } from '@/server/platform/context';
import { isAnyOf, newId } from '@/server/platform/database/columns';
import { advisoryLock, recalled } from '@/server/platform/database/database';
import { builtOnce } from '@/server/platform/database/prepared';
import { insertMany, only } from '@/server/platform/database/rows';
import { derivedRows } from '@/server/platform/records/derived-rows';
import { announceChange } from '@/server/platform/records/history';
import { conflict } from '@/server/platform/refusal';
import { allAccounts } from '@/server/finance/vouchers/all-rows';
import { cashObjections } from './cash';
import { withOffsets } from './cutover-offsets';
import { isCuttingOver } from './cutover-stated';

export type { Entry, NewEntry };

const BLANK = {
  accountId: null,
  fundId: null,
  goodsSourceId: null,
  projectId: null,
  budgetItemId: null,
  expenseType: null,
  expenseCategory: null,
  code: null,
  counterparty: null,
  summary: null,
  serialNo: null,
  reversesId: null,
  movementId: null,
  isPriorYear: false,
  isOffset: false,
};

/** Whatever checks or moves a balance takes this first, after the project's row if it locks one. */
export const lockBooks = ({ tx, tenantId }: TenantContext): Promise<void> => advisoryLock(tx, tenantId, 'books');

export const total = (column: SQLWrapper = entries.money, filter: SQL = sql`true`): SQL<number> =>
  sql`coalesce(sum(${column}) filter (where ${filter}), 0)`.mapWith(Number);

export const sumOfEntries = async ({ tx }: TenantContext, where: SQL | undefined): Promise<number> =>
  only(await tx.select({ money: total() }).from(entries).where(where)).money;

export const sourceOf = (
  { service }: Declaration,
  { id, code }: { id: string; code: string | null },
): Pick<NewEntry, 'service' | 'sourceId' | 'code'> => ({ service, sourceId: id, code });

const selectLastClosing = builtOnce((tx) =>
  tx.select({ month: closings.month }).from(closings).orderBy(desc(closings.no)).limit(1),
);

/** The last month that is closed, or an empty text. */
export const closedThrough: (context: TenantContext) => Promise<string> = recalled(closings, async (tx) => {
  const [last] = await selectLastClosing(tx);
  return last?.month ?? '';
});

export const closedObjection = (last: string, date: string | null): string | undefined =>
  date && date.slice(0, 7) <= last
    ? `账已结至${monthLabel(last)}，不能再记入 ${date}。请改用之后的日期，或先反结账`
    : undefined;

export async function refuseIfClosed(context: TenantContext, dates: (string | null)[]): Promise<void> {
  const last = await closedThrough(context);
  for (const date of dates) {
    const objection = closedObjection(last, date);
    if (objection) throw conflict(objection);
  }
}

/** Dates a correction: on the original day while its month is open, else within its year while that is, else today. */
export async function correctionDays(context: TenantContext): Promise<(original: string) => string> {
  const [last, today] = [await closedThrough(context), chinaDate(context.now)];
  return (original) => {
    const yearEnd = `${original.slice(0, 4)}-12-31`;
    return [original, yearEnd < today ? yearEnd : today].find((day) => day.slice(0, 7) > last) ?? today;
  };
}

async function redating(context: TenantContext): Promise<(entry: NewEntry) => NewEntry> {
  const dayFor = await correctionDays(context);
  return (entry) => {
    const date = dayFor(entry.date);
    const isPriorYear = entry.isPriorYear === true || entry.date.slice(0, 4) < date.slice(0, 4);
    return date === entry.date ? entry : { ...entry, date, happenedOn: entry.date, isPriorYear };
  };
}

/** What happened before an account's opening date is already in its opening balance. */
export async function refuseBeforeOpening(
  context: TenantContext,
  moves: { date: string; account?: string | null }[],
): Promise<void> {
  for (const { id, accountNo, name, openingDate, openingBalance } of await allAccounts(context)) {
    if (!openingBalance) continue;
    const early = moves.find(({ date, account }) => (account === id || account === accountNo) && date < openingDate);
    if (early)
      throw conflict(
        `“${name}”的期初日期是 ${openingDate}，${early.date} 的收支已含在期初余额里。要补记，请先把期初改到更早的一天`,
      );
  }
}

async function addToBalances(
  context: TenantContext,
  table: typeof bankAccounts | typeof funds,
  amounts: [id: string | null | undefined, money: number][],
): Promise<void> {
  const sums = new Map<string, number>();
  for (const [id, money] of amounts) if (id) sums.set(id, (sums.get(id) ?? 0) + money);
  for (const [id, money] of sums)
    await derivedRows<Declaration>(context, table).set(eq(table.id, id), {
      balance: sql`coalesce(${table.balance}, 0) + ${money}`,
    });
}

export const awaitingFrom = (context: TenantContext, sourceId: string): Promise<number> =>
  sumOfEntries(context, and(eq(entries.place, 'Awaiting'), eq(entries.goodsSourceId, sourceId)));

export const futureObjection = ({ now }: TenantContext, date: string | null): string | undefined =>
  date && date > chinaDate(now) ? `${date} 还没有到，请填写实际发生的日期` : undefined;

/** The entries with whatever the cut-over adds to them. Refuses what no account can have done. */
async function vetted(context: TenantContext, given: NewEntry[]): Promise<NewEntry[]> {
  await refuseIfClosed(
    context,
    given.map(({ date }) => date),
  );
  const fresh = given.flatMap(({ date, kind, accountId, reversesId }) =>
    accountId && !reversesId ? [{ date, kind, account: accountId }] : [],
  );
  const ahead = fresh.map(({ date }) => futureObjection(context, date)).find(Boolean);
  if (ahead) throw conflict(ahead);
  await refuseBeforeOpening(
    context,
    fresh.filter(({ kind }) => kind !== 'Opening'),
  );
  if (isCuttingOver(context)) return given;
  const added = await withOffsets(context, given, await closedThrough(context));
  const moves = added.map(({ accountId, date, money }) => ({ account: accountId, date, money }));
  const [short] = await cashObjections(context, [moves]);
  if (short) throw conflict(short);
  return added;
}

/** The one way into the ledger, and so the one way in which a balance changes. It writes the vouchers too. */
export async function post(context: TenantContext, given: NewEntry[]): Promise<void> {
  const moving = given.filter(({ money }) => money !== 0);
  if (moving.length === 0) return;
  await lockBooks(context);
  const added = await vetted(context, moving);
  const rows = added.map(({ happenedOn: _day, ...entry }) =>
    Object.assign({ ...BLANK, id: newId(), postedAt: context.now }, entry),
  );
  const voucherIds = await vouch(context, rows);
  await insertMany(
    context.tx,
    entries,
    rows.map((row, index) => Object.assign(row, { voucherId: voucherIds[index] })),
  );
  await addToBalances(
    context,
    bankAccounts,
    added.map(({ accountId, money }) => [accountId, money]),
  );
  await addToBalances(
    context,
    funds,
    added.map(({ fundId, money }) => [fundId, money]),
  );
  for (const { goodsSourceId, money, code } of added) {
    const left = goodsSourceId && money < 0 ? await awaitingFrom(context, goodsSourceId) : 0;
    if (left < 0) throw conflict(`${code} 会使已入库的物资比来源单据多出 ${formatFen(-left)}，请先作废相应的入库单`);
  }
  for (const record of [bankAccount, fund]) await announceChange(context, record, 'dataUpdated', { ownerUnitId: null });
}

export const IS_REVERSED: SQL = sql`exists (select from ${entries} r where r.reverses_id = ledger_entries.id)`;

/** The entries that count: neither reversals nor reversed. */
export const IS_STANDING: SQL = sql`(${and(isNull(entries.reversesId), not(IS_REVERSED))})`;

export async function standingEntries({ tx }: TenantContext, sourceIds: string[]): Promise<Entry[]> {
  return tx
    .select()
    .from(entries)
    .where(and(isAnyOf(entries.sourceId, sourceIds), IS_STANDING))
    .orderBy(entries.id);
}

export const copyOf = ({
  tenantId: _tenant,
  postedAt: _time,
  voucherId: _voucher,
  id: _id,
  ...entry
}: Entry): NewEntry => entry;

/** The entries that undo what these records have booked, each linked to the one that it undoes. */
export async function reversalsOf(context: TenantContext, sourceIds: string[]): Promise<NewEntry[]> {
  await lockBooks(context);
  const redate = await redating(context);
  return (await standingEntries(context, sourceIds)).map((entry) =>
    redate(Object.assign(copyOf(entry), { money: -entry.money, reversesId: entry.id })),
  );
}

export async function reverse(context: Context, rows: { id: string }[]): Promise<NewEntry[]> {
  const reversals = await reversalsOf(
    context,
    rows.map(({ id }) => id),
  );
  await post(context, reversals);
  return reversals;
}
