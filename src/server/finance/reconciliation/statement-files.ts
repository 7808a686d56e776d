import { desc, eq, sql } from 'drizzle-orm';
import type { StatementInfo } from '@/domain/finance/reconciliation';
import { feeLines } from '@/server/finance/statements/fees';
import type { Statement, StatementLine } from '@/server/finance/statements/read';
import { moving } from '@/server/finance/statements/refunds';
import { reread, turnedRound, withCorrections, type Rereading } from '@/server/finance/statements/rereading';
import { recognise } from '@/server/finance/statements/sameness';
import { statementLines, statements, type Line } from '@/server/finance/statements/tables';
import type { Context } from '@/server/platform/context';
import { isAnyOf, newId } from '@/server/platform/database/columns';
import { chunks, insertMany } from '@/server/platform/database/rows';
import { notFound } from '@/server/platform/refusal';
import { loadClosings, monthOf, refuseFrozen, type Closings } from './closings';
import { dropMatches, freezing } from './matches';
import { accountOf, lockedSides, storedLines } from './sides';

type StatementRow = typeof statements.$inferSelect;
type Completion = Pick<Line, 'id' | 'time' | 'balance' | 'serialNo' | 'counterparty'>;

/** What importing a file would do. */
export interface StatementPlan extends Rereading {
  accountId: string;
  fileName: string;
  closings: Closings;
  fresh: (StatementLine & { id: string })[];
  /** The stored lines that the file holds too. */
  held: Line[];
  /** Stored lines of which the file knows more. */
  completed: Completion[];
  newCount: number;
  existCount: number;
  /** A statement of this name lists these lines already. */
  isListed: boolean;
}

const statementsOf = ({ tx }: Context, accountId: string): Promise<StatementRow[]> =>
  tx.select().from(statements).where(eq(statements.accountId, accountId)).orderBy(desc(statements.id));

function completion(stored: Line, given: StatementLine): Completion[] {
  const whole = {
    time: stored.time || given.time,
    balance: stored.balance ?? given.balance,
    serialNo: stored.serialNo ?? given.serialNo,
    counterparty: stored.counterparty || given.counterparty,
  };
  const isMore = Object.entries(whole).some(([name, value]) => stored[name as keyof typeof whole] !== value);
  return isMore ? [{ id: stored.id, ...whole }] : [];
}

export async function planStatement(
  context: Context,
  accountId: string,
  fileName: string,
  { lines, closedTrades }: Statement,
): Promise<StatementPlan> {
  const closings = await loadClosings(context);
  const stored = await storedLines(context, accountId, closings);
  const counting = new Set(moving(stored).map(({ id }) => id));
  const trades = [...lines.filter(({ role }) => role !== 'Fee'), ...closedTrades];
  const known = recognise(
    trades,
    stored.filter(({ id, role }) => counting.has(id) && role !== 'Fee'),
  );
  // A trade that was unpaid in an earlier file and is paid in this one is new money.
  const stillClosed = trades.filter((line) => line.role === 'Closed' && !known.has(line));
  for (const [line, same] of recognise(
    stillClosed,
    stored.filter(({ id }) => !counting.has(id)),
  ))
    known.set(line, same);
  const earlier = await statementsOf(context, accountId);
  for (const [line, same] of turnedRound(trades, stored, known, earlier)) known.set(line, same);

  // Files may cut a day differently, so its fees go with the rows that brought them.
  const knownDays = new Set([...known.keys()].filter(({ fee }) => fee !== 0).map(({ date }) => date));
  const heldFees = stored.filter(({ role, date }) => role === 'Fee' && knownDays.has(date));
  const chargedDays = new Set(heldFees.map(({ date }) => date));
  const newFees = feeLines(lines.filter((line) => !known.has(line) || !chargedDays.has(line.date)));

  const fresh = [...trades.filter((line) => !known.has(line)), ...newFees].map((line) =>
    Object.assign({ id: newId() }, line),
  );
  const held = [...known.values(), ...heldFees];
  const heldIds = new Set(held.map(({ id }) => id));
  const isSameFile = (other: StatementRow): boolean =>
    other.fileName === fileName &&
    other.lineIds.length === heldIds.size &&
    other.lineIds.every((id) => heldIds.has(id));
  const isOpen = (line: Line): boolean => monthOf(line.date, closings.knownFrom(line)) > closings.through;
  const all = [...stored, ...fresh];
  const rereading = reread(known, all, isOpen);
  return {
    ...rereading,
    accountId,
    fileName,
    closings,
    fresh,
    held,
    completed: [...known].flatMap(([line, same]) => (isOpen(same) ? completion(same, line) : [])),
    newCount: moving(withCorrections(all, rereading.corrected)).filter(({ id }) => !counting.has(id)).length,
    existCount: held.filter(({ id }) => counting.has(id)).length,
    isListed: fresh.length === 0 && earlier.some(isSameFile),
  };
}

export async function storeStatement({ tx, caller, now }: Context, plan: StatementPlan): Promise<void> {
  const { accountId, fileName, fresh, held, completed, corrected } = plan;
  const made = { accountId, closingNo: plan.closings.no };
  const dates = [...held, ...fresh].map(({ date }) => date).toSorted();
  if (!plan.isListed)
    await insertMany(tx, statements, [
      {
        id: newId(),
        ...made,
        fileName,
        startDate: dates[0] ?? '',
        endDate: dates.at(-1) ?? '',
        lineIds: [...held, ...fresh].map(({ id }) => id),
        userName: caller.fullName,
        time: now,
      },
    ]);
  await insertMany(
    tx,
    statementLines,
    fresh.map(({ id, date, time, money, balance, serialNo, counterparty, summary, role }) =>
      Object.assign({ id, date, time, money, balance, serialNo, counterparty, summary, role }, made),
    ),
  );
  for (const part of chunks(completed, 2000))
    await tx.execute(sql`
      update ${statementLines} line
      set time = given.time, balance = given.balance, serial_no = given."serialNo", counterparty = given.counterparty
      from json_to_recordset(${JSON.stringify(part)}::text::json)
        as given (id uuid, time text, balance bigint, "serialNo" text, counterparty text)
      where line.id = given.id`);
  // A corrected refund can make a closed trade count, which the months that are closed by now must not see.
  for (const part of chunks(corrected, 2000))
    await tx.execute(sql`
      update ${statementLines} line set money = given.money, role = given.role, closing_no = ${made.closingNo}
      from json_to_recordset(${JSON.stringify(part)}::text::json) as given (id uuid, money bigint, role text)
      where line.id = given.id`);
}

const isFrozen = (statement: StatementRow, closings: Closings): boolean =>
  monthOf(statement.startDate, closings.knownFrom(statement)) <= closings.through;

export async function listStatements(context: Context, accountId: string): Promise<StatementInfo[]> {
  await accountOf(context, accountId);
  const closings = await loadClosings(context);
  return (await statementsOf(context, accountId)).map((statement) => {
    const { id, fileName, startDate, endDate, lineIds, userName, time } = statement;
    const facts = { id, fileName, startDate, endDate, userName, time: time.toISOString() };
    return Object.assign(facts, { lineCount: lineIds.length, isFrozen: isFrozen(statement, closings) });
  });
}

/** Its lines go with it, and their matches, but for those that another statement holds. */
export async function deleteStatement(context: Context, id: string): Promise<void> {
  const { tx } = context;
  const [statement] = await tx.select().from(statements).where(eq(statements.id, id));
  if (!statement) throw notFound('对账单');
  const sides = await lockedSides(context, statement.accountId);
  const others = (await statementsOf(context, statement.accountId)).filter((other) => other.id !== id);
  const kept = new Set(others.flatMap(({ lineIds }) => lineIds));
  const gone = new Set(statement.lineIds.filter((lineId) => !kept.has(lineId)));
  const isLost = ({ lineIds }: { lineIds: string[] }): boolean => lineIds.some((lineId) => gone.has(lineId));
  const staying = moving(
    (await storedLines(context, statement.accountId, sides.closings)).filter((line) => !gone.has(line.id)),
  );
  // A refund in this file may be what makes a closed month's payment count.
  const amounts = new Map(staying.map((line) => [line.id, line.money]));
  const changesClosed = sides.lines.some(
    (line) => line.month <= sides.closings.through && amounts.get(line.id) !== line.money,
  );
  if (isFrozen(statement, sides.closings) || changesClosed || sides.matches.filter(isLost).some(freezing(sides)))
    refuseFrozen(sides.closings, '已结账月份的对账用到了这份对账单，不能删除');
  await dropMatches(context, sides, [...sides.matches, ...sides.lapsed, ...sides.undone].filter(isLost));
  await tx.delete(statementLines).where(isAnyOf(statementLines.id, [...gone]));
  await tx.delete(statements).where(eq(statements.id, id));
}
