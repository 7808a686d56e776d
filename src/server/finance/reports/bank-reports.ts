import { and, asc, between, count, eq, inArray, isNotNull, isNull, ne, or, sql, type SQL } from 'drizzle-orm';
import {
  expenseColumns,
  incomeColumns,
  reconciliationCalls,
  type BankReport,
  type BankReportQuery,
} from '@/domain/finance/reconciliation';
import { RECONCILIATION } from '@/domain/finance/reconciliation-page';
import { lastDayOf } from '@/domain/values/dates';
import { sumOf, toYuan } from '@/domain/values/money';
import { accountWithNumber } from '@/server/finance/books/accounts';
import { total } from '@/server/finance/books/ledger';
import { inYear, IS_LATE_OFFSET, thisYear } from '@/server/finance/books/year-figures';
import { bankAccounts, entries, expenses } from '@/server/finance/tables';
import type { Context } from '@/server/platform/context';
import { rolledUp } from '@/server/platform/database/rollup';
import { only } from '@/server/platform/database/rows';
import { needs, route, type Route } from '@/server/platform/http/route';
import { invalidField } from '@/server/platform/refusal';
import { pageOfEntries } from './entry-list';

const MOST_UNPAID = 100;

/** It undoes a reversal on that one's own day. */
const TAKES_BACK = sql`exists (select from ${entries} undone
  where undone.id = ledger_entries.reverses_id and undone.reverses_id is not null and undone.date = ledger_entries.date)`;

/** An entry's column in one of the two reports. A reversal stays in the column of what it reverses. */
const COLUMN = sql<string>`case
  when ${IS_LATE_OFFSET} then coalesce(${entries.expenseType}, 'OtherIncome')
  when ${entries.kind} in ('Refund', 'PriorRefund') then 'Refund'
  when ${entries.kind} in ('Expense', 'Purchase') then coalesce(${entries.expenseType}, 'OtherCost')
  when ${entries.kind} <> 'Transfer' then ${entries.kind}
  when (${entries.money} > 0) = (${entries.reversesId} is null or ${TAKES_BACK}) then 'TransferIn'
  else 'TransferOut' end`;
const MONTH = sql<number>`extract(month from ${entries.date})::int`;

async function onAccounts(context: Context, accountNo?: string): Promise<SQL> {
  const banks = context.tx.select({ id: bankAccounts.id }).from(bankAccounts).where(ne(bankAccounts.kind, 'Cash'));
  if (!accountNo) return inArray(entries.accountId, banks);
  const account = await accountWithNumber(context, accountNo.replace(/\s/g, ''));
  if (!account) throw invalidField('bankAccount', `没有账号为 ${accountNo} 的账户`);
  return eq(entries.accountId, account.id);
}

interface Cell {
  month: number;
  column: string;
  /** Of records, without those that were reversed within their month. */
  count: number;
  entryCount: number;
  money: number;
}

const BESIDE_GIFTS = sql`${entries.kind} <> 'Donation'`;

/** A gift is one entry unless it has a reversal, so gifts come from the rollup, corrected for those few. */
async function cellsOf({ tx }: Context, accounts: SQL, year: number): Promise<Cell[]> {
  const isGift = sql`${entries.kind} = 'Donation'`;
  const reversed = tx.select({ id: entries.sourceId }).from(entries).where(isNotNull(entries.reversesId));
  const [isOwn, net] = [and(accounts, inYear(year)), sql`sum(${entries.money})`];
  const { rows } = await tx.execute<Omit<Cell, 'money'> & { money: string }>(sql`
    select month, name as column, sum(records)::int as count, sum(entries)::int as "entryCount", sum(money) as money from (
      select ${MONTH}, 'Donation', row_count, row_count, ${entries.money}
        from ${rolledUp(entries, { from: `${year}-01-01`, to: `${year}-12-31` })} where ${and(accounts, isGift)}
      union all select ${MONTH}, 'Donation', (${net} <> 0)::int - count(*), 0, 0
        from ${entries} where ${and(isOwn, isGift)} and ${entries.sourceId} = any(array(${reversed})) group by 1, ${entries.sourceId}
      union all select ${MONTH}, ${COLUMN}, (${net} <> 0)::int, count(*), ${net}
        from ${entries} where ${and(isOwn, BESIDE_GIFTS)} group by 1, 2, ${entries.sourceId}
    ) booked (month, name, records, entries, money) group by 1, 2`);
  return rows.map(({ money, ...cell }) => Object.assign(cell, { money: Number(money) }));
}

/** The entries behind some columns, of the year or of one month. Their cells have counted them already. */
async function entriesBehind(
  context: Context,
  { accounts, cells, columns }: { accounts: SQL; cells: Cell[]; columns: string[] },
  query: BankReportQuery & { year: number },
): Promise<BankReport['rows']> {
  const { year, month } = query;
  const listed = cells.filter((cell) => columns.includes(cell.column) && cell.month === (month ?? cell.month));
  const start = `${year}-${String(month).padStart(2, '0')}-01`;
  const where = and(
    accounts,
    month ? between(entries.date, start, lastDayOf(start)) : inYear(year),
    inArray(COLUMN, columns),
    columns.includes('Donation') ? undefined : BESIDE_GIFTS,
  );
  return {
    totalCount: listed.reduce((sum, cell) => sum + cell.entryCount, 0),
    totalMoney: toYuan(sumOf(listed)),
    items: await pageOfEntries(context, where, query),
  };
}

async function reportOf(context: Context, side: 'in' | 'out', query: BankReportQuery): Promise<BankReport> {
  const { year = thisYear(context), column } = query;
  const accounts = await onAccounts(context, query.bankAccount);
  const cells = await cellsOf(context, accounts, year);
  const untilThen = rolledUp(entries, { to: `${year}-12-31` });
  const { closing } = only(await context.tx.select({ closing: total() }).from(untilThen).where(accounts));
  const within = (names: object, some = cells): Cell[] => some.filter((cell) => cell.column in names);
  const [moneyIn, moneyOut] = [sumOf(within(incomeColumns)), sumOf(within(expenseColumns))];
  const opening = closing - moneyIn - moneyOut;

  const names = side === 'in' ? incomeColumns : expenseColumns;
  const figureOf = (some: Cell[]): { count: number; money: number } => ({
    count: some.reduce((sum, cell) => sum + cell.count, 0),
    money: toYuan(side === 'in' ? sumOf(some) : 0 - sumOf(some)),
  });
  const figuresOf = (some: Cell[]): BankReport['total'] => ({
    ...figureOf(within(names, some)),
    columns: Object.fromEntries(Object.keys(names).map((name) => [name, figureOf(within({ [name]: true }, some))])),
  });
  const moved = [...within(incomeColumns), ...within(expenseColumns)];
  const columns = Object.keys(names).filter((name) => name === (column ?? name));
  return {
    year,
    opening: toYuan(opening),
    broughtIn: toYuan(sumOf(within({ Opening: true }))),
    in: toYuan(moneyIn),
    out: toYuan(0 - moneyOut),
    closing: toYuan(closing),
    total: figuresOf(cells),
    months: Array.from({ length: 12 }, (_, index) => ({
      month: index + 1,
      ...figuresOf(cells.filter((cell) => cell.month === index + 1)),
      closing: toYuan(opening + sumOf(moved.filter((cell) => cell.month <= index + 1))),
    })),
    rows: await entriesBehind(context, { accounts, cells, columns }, { ...query, year }),
  };
}

/** As of now, whatever the year: an expense has no year until it is paid. */
async function unpaidOn({ tx }: Context, accountNo?: string) {
  const { id, code, payeeName, dueDate, totalMoney, bankAccount } = expenses;
  const where = and(
    eq(expenses.isApproved, true),
    isNull(expenses.payDate),
    ne(expenses.payType, 'Cash'),
    accountNo ? or(isNull(bankAccount), eq(bankAccount, accountNo)) : undefined,
  );
  const sum = only(
    await tx
      .select({ count: count(), money: total(totalMoney) })
      .from(expenses)
      .where(where),
  );
  const rows = await tx
    .select({ id, code, payeeName, dueDate, money: totalMoney })
    .from(expenses)
    .where(where)
    .orderBy(asc(dueDate), asc(id))
    .limit(MOST_UNPAID);
  return {
    count: sum.count,
    money: toYuan(sum.money),
    items: rows.map((row) => Object.assign(row, { money: toYuan(row.money ?? 0) })),
  };
}

const toRead = needs(RECONCILIATION.permission);

export const bankReportRoutes: Route[] = [
  route(reconciliationCalls.getIncomeReport, toRead, (context, query) => reportOf(context, 'in', query)),
  route(reconciliationCalls.getExpenseReport, toRead, async (context, query) => ({
    ...(await reportOf(context, 'out', query)),
    unpaid: await unpaidOn(context, query.bankAccount),
  })),
];
