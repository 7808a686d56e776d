import { and, eq, inArray, isNotNull, isNull, lt, ne, notInArray, sql } from 'drizzle-orm';
import { alias } from 'drizzle-orm/pg-core';
import { groupBy } from '@/domain/values/group-by';
import { formatFen, sumOf } from '@/domain/values/money';
import type { AccountRow } from '@/server/finance/books/accounts';
import { LIVE } from '@/server/finance/books/budget';
import { closedObjection, closedThrough } from '@/server/finance/books/ledger';
import { donations, platformSettlements } from '@/server/finance/tables';
import type { Context } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { chunksOf, eachPaced } from '@/server/platform/paced';
import type { Problem } from '@/server/platform/sheets/table';
import type { BillRow } from './bill';
import { billRows } from './tables';

// Bills overlap, and the same one is sent twice. No gift, refund or fee is booked a second time.

export type KeyedRow = BillRow & { key: string };

const STANDS = notInArray(platformSettlements.auditPhase, ['Rejected', 'Voided']);

export const giftKeyOf = (serialNo: string): string => `G ${serialNo}`.toUpperCase();

/** A row with no serial is known by what it says and by how many said the same before it, within `scope`. */
export async function keyRows(
  keyedHash: (text: string) => string,
  rows: BillRow[],
  scope: string,
): Promise<{ rows: KeyedRow[]; problems: Problem[] }> {
  const [firstRowOf, counts] = [new Map<string, number>(), new Map<string, number>()];
  const [keyed, problems]: [KeyedRow[], Problem[]] = [[], []];
  await eachPaced(rows, (row) => {
    const { rowNo, date, money, name, serialNo, refundNo } = row;
    let key = serialNo
      ? money < 0
        ? `R ${refundNo ?? ''} ${serialNo}`.toUpperCase()
        : giftKeyOf(serialNo)
      : keyedHash(JSON.stringify([scope, date, money, name])).slice(0, 32);
    // One gift may be refunded in parts, and a list need not number them.
    if (!serialNo || (money < 0 && !refundNo)) key += ` ${counts.set(key, (counts.get(key) ?? 0) + 1).get(key)}`;
    const first = firstRowOf.get(key);
    if (first)
      return void problems.push({ rowNo, message: `订单号 ${serialNo} 与第 ${first} 行相同，同一笔不能记两次` });
    firstRowOf.set(key, rowNo);
    return void keyed.push(Object.assign(row, { key }));
  });
  return { rows: keyed, problems };
}

/** `entered` is a gift on the platform's account that was entered by hand, and that no bill has had yet. */
type Known = Map<string, { money: number; fee: number; code: string | null; entered?: { isApproved: boolean | null } }>;

async function knownAmong({ tx }: Context, account: AccountRow, rows: KeyedRow[]): Promise<Known> {
  const { key, money, fee } = billRows;
  const settled = await tx
    .select({ key, money, fee, code: platformSettlements.code })
    .from(billRows)
    .innerJoin(platformSettlements, eq(platformSettlements.id, billRows.settlementId))
    .where(
      and(
        isAnyOf(
          key,
          rows.map((row) => row.key),
        ),
        eq(platformSettlements.accountId, account.id),
        STANDS,
      ),
    );
  const known: Known = new Map();
  for (const row of settled) {
    const other = known.get(row.key);
    known.set(row.key, { code: row.code, money: row.money || (other?.money ?? 0), fee: row.fee || (other?.fee ?? 0) });
  }
  const typed = await tx
    .select({
      serialNo: donations.bankSerialNo,
      money: donations.totalIncomeMoney,
      code: donations.code,
      accountNo: donations.bankAccount,
      isApproved: donations.isApproved,
    })
    .from(donations)
    .where(
      and(
        isAnyOf(
          donations.bankSerialNo,
          rows.flatMap(({ serialNo }) => serialNo ?? []),
        ),
        isNull(donations.settlementId),
        inArray(donations.auditPhase, LIVE),
      ),
    );
  const byHand = new Map(typed.map((gift) => [`${gift.serialNo} ${gift.money}`, gift]));
  for (const row of typed.length > 0 ? rows : []) {
    const [gift, billed] = [byHand.get(`${row.serialNo} ${row.money}`), known.get(row.key)];
    if (!gift) continue;
    const entered = !billed && gift.accountNo === account.accountNo ? gift : undefined;
    known.set(row.key, { code: gift.code, money: row.money, fee: billed?.fee ?? 0, entered });
  }
  return known;
}

/**
 * What is left to book. A gift that was entered without its fee leaves a row of the fee alone. One that was entered by
 * hand leaves a row in its first bill even with no fee, so that one payout counts it.
 */
export async function withoutKnown(
  context: Context,
  account: AccountRow,
  rows: KeyedRow[],
  { computesPayout }: { computesPayout: boolean },
): Promise<{ fresh: KeyedRow[]; existCount: number; problems: Problem[] }> {
  const left = { fresh: [] as KeyedRow[], existCount: 0, problems: [] as Problem[] };
  const closed = await closedThrough(context);
  for (const part of chunksOf(context, '核对', rows, 5000)) {
    const known = await knownAmong(context, account, part);
    for (const row of part) {
      const { money = 0, fee = 0, code, entered } = known.get(row.key) ?? {};
      if (money !== 0 && money !== row.money)
        left.problems.push({
          rowNo: row.rowNo,
          message: `这一笔已由 ${code} 记为 ${formatFen(money)}，与这里的 ${formatFen(row.money)} 不同`,
        });
      if (entered && !entered.isApproved && computesPayout)
        left.problems.push({
          rowNo: row.rowNo,
          message: `这一笔已由 ${code} 登记，还在审批中。请先办结它，提现才能算上这笔钱`,
        });
      if (money !== 0) left.existCount++;
      if (money === 0) left.fresh.push(fee === 0 ? row : { ...row, fee: 0 });
      else if (entered && !closedObjection(closed, row.date))
        left.fresh.push({ ...row, money: 0, enteredMoney: money });
      else if (fee === 0 && row.fee !== 0) left.fresh.push({ ...row, money: 0 });
    }
  }
  return left;
}

export const refundedSerials = (rows: BillRow[]): string[] =>
  rows.flatMap(({ money, serialNo }) => (money < 0 && serialNo ? [serialNo] : []));

export const IS_BILLED_REFUND = and(
  eq(donations.isApproved, true),
  lt(donations.totalIncomeMoney, 0),
  isNotNull(donations.settlementId),
);

/** The refunds of these gifts that other settlements have booked already. */
export function earlyRefundsOf(
  { tx }: Context,
  accountNo: string,
  rows: BillRow[],
): Promise<(typeof donations.$inferSelect)[]> {
  const serials = rows.flatMap(({ money, serialNo }) => (money > 0 && serialNo ? [serialNo] : []));
  return tx
    .select()
    .from(donations)
    .where(and(isAnyOf(donations.bankSerialNo, serials), eq(donations.bankAccount, accountNo), IS_BILLED_REFUND));
}

/** A bill and a list number their refunds differently, so the same one may come under two keys. */
export async function excessRefunds(context: Context, accountNo: string, rows: BillRow[]): Promise<Problem[]> {
  const { tx } = context;
  const early = new Map(
    (await earlyRefundsOf(context, accountNo, rows)).map((one) => [one.bankSerialNo ?? '', one.code]),
  );
  const refunded = new Set(refundedSerials(rows));
  const serials = new Set([...refunded, ...early.keys()]);
  const own = rows.filter(({ serialNo = '' }) => serials.has(serialNo));
  const { bankSerialNo, totalIncomeMoney, bankAccount, isApproved } = donations;
  const booked = await tx
    .select({ serialNo: bankSerialNo, money: sql`${totalIncomeMoney}`.mapWith(Number) })
    .from(donations)
    .where(and(isAnyOf(bankSerialNo, [...serials]), eq(bankAccount, accountNo), eq(isApproved, true)));
  const bySerial = groupBy([...booked, ...own], ({ serialNo }) => serialNo);
  return own.flatMap(({ rowNo, serialNo = '', money }) => {
    const moves = bySerial.get(serialNo) ?? [];
    const given = sumOf(moves.filter((move) => move.money > 0));
    const message = `订单 ${serialNo} 的退款共 ${formatFen(given - sumOf(moves))}，多于捐赠的 ${formatFen(given)}`;
    if (given === 0 || sumOf(moves) >= 0) return [];
    if (money < 0) return [{ rowNo, message: `${message}。这笔退款可能已经登记过` }];
    const advice = `请核对金额；退款 ${early.get(serialNo)} 记错了的，先作废它所在的结算`;
    return refunded.has(serialNo) ? [] : [{ rowNo, message: `${message}。${advice}` }];
  });
}

// The statistics have not seen a new settlement, and take it for one row. These two leave the planner no join to choose.

async function settledElsewhere({ tx }: Context, id: string, accountId: string): Promise<{ code: string | null }[]> {
  const other = alias(billRows, 'other');
  const isTwice = sql`(${billRows.money} <> 0 and ${other.money} <> 0 or ${billRows.fee} <> 0 and ${other.fee} <> 0
    or (${billRows.money}, ${billRows.fee}, ${other.money}, ${other.fee}) = (0, 0, 0, 0))`;
  const others = sql`select distinct unnest(array(
    select ${other.settlementId} from ${billRows} other where ${and(eq(other.key, billRows.key), ne(other.settlementId, id), isTwice)}
  )) from ${billRows} where ${eq(billRows.settlementId, id)}`;
  return tx
    .select({ code: platformSettlements.code })
    .from(platformSettlements)
    .where(
      and(sql`${platformSettlements.id} = any(array(${others}))`, eq(platformSettlements.accountId, accountId), STANDS),
    )
    .limit(1);
}

async function enteredByHand({ tx }: Context, id: string): Promise<{ code: string | null }[]> {
  const asRow = {
    key: sql<string>`'G ' || upper(${donations.bankSerialNo})`,
    money: sql<number>`${donations.totalIncomeMoney}`,
  };
  const isByHand = and(
    isNotNull(donations.bankSerialNo),
    isNull(donations.settlementId),
    inArray(donations.auditPhase, LIVE),
  );
  const [both] = await tx
    .select({ key: billRows.key, money: billRows.money })
    .from(billRows)
    .where(eq(billRows.settlementId, id))
    .intersect(tx.select(asRow).from(donations).where(isByHand))
    .limit(1);
  if (!both) return [];
  return tx
    .select({ code: donations.code })
    .from(donations)
    .where(and(isByHand, eq(asRow.key, both.key), eq(asRow.money, both.money)));
}

/** A settlement that was rejected holds nothing, so another may have taken its rows before it is submitted again. */
export async function overlapObjection(context: Context, id: string, accountId: string): Promise<string | undefined> {
  const [taken] = (await Promise.all([settledElsewhere(context, id, accountId), enteredByHand(context, id)])).flat();
  return taken && `其中有的捐赠已由 ${taken.code} 登记。请删除这张结算后重新导入，重复的会自动略去`;
}
