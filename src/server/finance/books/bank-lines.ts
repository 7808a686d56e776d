import { and, eq, inArray, sql, type SQL } from 'drizzle-orm';
import { repeatedIn } from '@/domain/values/group-by';
import { foldWidth } from '@/domain/values/reading';
import { donations, expenses, otherIncomes, refunds } from '@/server/finance/tables';
import type { Context } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { advisoryLock } from '@/server/platform/database/database';
import { chunks } from '@/server/platform/database/rows';
import { conflict } from '@/server/platform/refusal';
import { accountNumbers } from './accounts';
import { LIVE } from './budget';
import { loadFunds } from './funds';

// One line of a bank statement may be split among records, but no part of it is booked twice, whatever the type.

const SERIALS_AT_ONCE = 2000;

export interface BankLine {
  id?: string;
  code?: string | null;
  serialNo: string | null;
  accountNo: string | null;
  method: string | null;
  /** Positive where it comes in. */
  money: number | null;
  counterparty: string | null;
  fundId: string | null;
  isRestricted?: boolean;
  /** The form that an expense pays a part of. */
  sourceFormId?: string | null;
}

/** A serial that was pasted may be in another case, or keep its exporter's mark for text. */
const plain = (serialNo: string): string => serialNo.replace(/^[`']/, '').toUpperCase();
const spellingsOf = (serialNo: string): string[] => [
  serialNo,
  plain(serialNo),
  plain(serialNo).toLowerCase(),
  `\`${plain(serialNo)}`,
];

export const lockSerial = ({ tx, tenantId }: Context, serialNo: string): Promise<void> =>
  advisoryLock(tx, tenantId, `serial ${plain(serialNo)}`);

function incomesWith(
  { tx }: Context,
  table: typeof donations | typeof otherIncomes,
  serials: string[],
): Promise<BankLine[]> {
  return tx
    .select({
      id: table.id,
      code: table.code,
      serialNo: table.bankSerialNo,
      accountNo: table.bankAccount,
      method: table.incomeType,
      money: table.totalIncomeMoney,
      counterparty: table === donations ? donations.donatorName : otherIncomes.payerName,
      fundId: table.fundId,
      isRestricted: eq(table.capitalProperty, 'Finite') as SQL<boolean>,
    })
    .from(table)
    .where(and(isAnyOf(table.bankSerialNo, serials), inArray(table.auditPhase, LIVE)));
}

async function standingWith(context: Context, serials: string[]): Promise<BankLine[]> {
  const { tx } = context;
  const ofExpense = { method: expenses.payType, counterparty: expenses.payeeName, fundId: expenses.fundId };
  const paid = tx
    .select({
      ...ofExpense,
      id: expenses.id,
      code: expenses.code,
      serialNo: expenses.bankSerialNo,
      accountNo: expenses.bankAccount,
      money: sql`-${expenses.totalMoney}`.mapWith(Number),
      sourceFormId: expenses.sourceFormId,
    })
    .from(expenses)
    .where(and(isAnyOf(expenses.bankSerialNo, serials), inArray(expenses.auditPhase, LIVE)));
  const refunded = tx
    .select({
      ...ofExpense,
      id: refunds.id,
      code: refunds.code,
      serialNo: refunds.bankSerialNo,
      accountNo: sql<string | null>`coalesce(${refunds.bankAccount}, ${expenses.bankAccount})`,
      money: refunds.totalMoney,
      sourceFormId: refunds.sourceFormId,
    })
    .from(refunds)
    .leftJoin(expenses, eq(expenses.id, refunds.expenseRecordId))
    .where(and(isAnyOf(refunds.bankSerialNo, serials), inArray(refunds.auditPhase, LIVE)));
  const received = [incomesWith(context, donations, serials), incomesWith(context, otherIncomes, serials)];
  return (await Promise.all([...received, paid, refunded])).flat();
}

/** Those of the spellings that another record has. Nearly always there is none, which one statement can tell. */
async function serialsInUse({ tx }: Context, serials: string[], ownIds: Set<unknown>): Promise<string[]> {
  const all = [donations, otherIncomes, expenses, refunds].map(
    (table) => sql`select id, bank_serial_no from ${table} where ${inArray(table.auditPhase, LIVE)}`,
  );
  const used: string[] = [];
  for (const part of chunks(serials, SERIALS_AT_ONCE)) {
    const spellings = [...new Set(part.flatMap(spellingsOf))];
    // One line's few spellings are listed, since PostgreSQL keeps no plan for so short an array.
    const isWanted = part.length === 1 ? sql`serial in ${spellings}` : sql`serial = any(${sql.param(spellings)})`;
    const { rows } = await tx.execute<{ id: string; serial: string }>(
      sql`select * from (${sql.join(all, sql` union all `)}) booked (id, serial) where ${isWanted}`,
    );
    for (const { id, serial } of rows) if (!ownIds.has(id)) used.push(serial);
  }
  return used;
}

/** For each line, the record that has booked it already: one that is approved or under review, or an earlier one of these. */
export async function repeatObjections(context: Context, lines: BankLine[]): Promise<(string | undefined)[]> {
  const serials = lines.flatMap(({ serialNo }) => serialNo || []);
  const ownIds = new Set(lines.map(({ id }) => id));
  const used = await serialsInUse(context, serials, ownIds);
  // Only a serial that occurs twice can be a repeat.
  const doubtful = repeatedIn([...used, ...serials].map(plain));
  if (doubtful.size === 0) return lines.map(() => undefined);
  const [{ general, unrestricted }, numberOf, standing] = await Promise.all([
    loadFunds(context),
    accountNumbers(context),
    standingWith(context, used),
  ]);
  const keyOf = ({ serialNo, accountNo, method, money, counterparty, fundId, isRestricted }: BankLine): string =>
    JSON.stringify([
      plain(serialNo ?? ''),
      numberOf(accountNo, method),
      money,
      foldWidth(counterparty ?? '').replace(/\s/g, ''),
      fundId ?? (isRestricted ? general : unrestricted).id,
    ]);
  const booked = new Map<string, BankLine>();
  for (const line of standing) if (!ownIds.has(line.id)) booked.set(keyOf(line), line);
  return lines.map((line) => {
    if (!line.serialNo || !doubtful.has(plain(line.serialNo))) return undefined;
    const first = booked.get(keyOf(line));
    if (!first) booked.set(keyOf(line), line);
    // Two projects' equal shares of one payroll leave in one transfer.
    if (!first || (line.sourceFormId && line.sourceFormId === first.sourceFormId)) return undefined;
    return `流水号 ${line.serialNo} 已由${first.code ? ` ${first.code} ` : '前面的一行'}登记，账户、对方、资金和金额也都相同。同一笔钱不能记两次`;
  });
}

export async function refuseRepeat(context: Context, line: BankLine): Promise<void> {
  const [objection] = await repeatObjections(context, [line]);
  if (objection) throw conflict(objection);
}
