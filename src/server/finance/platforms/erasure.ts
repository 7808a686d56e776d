import { and, eq, isNotNull } from 'drizzle-orm';
import { donation } from '@/domain/finance/donation';
import type { donor } from '@/domain/finance/donor';
import { addDays, chinaDate } from '@/domain/values/dates';
import { donations } from '@/server/finance/tables';
import type { Context, Row } from '@/server/platform/context';
import { chunksOf } from '@/server/platform/paced';
import { findMarks, importKeyOf, leaveMarks } from '@/server/platform/privacy/marks';
import type { BillRow } from './bill';
import { isStandIn, NAMELESS } from './givers';
import { waitingGifts } from './tables';
import { PER_PART } from './waiting';

// A bill that is not booked has no donors yet, so the person's gifts are told as its approval would tell them.

const giverKey = (name: string, contact = ''): string => JSON.stringify(['giver', name, contact]);

/** It names no platform, since a bill may be voided for having gone to the wrong one. */
const orderKey = (serialNo: string, date: string | null, money: number | null): string =>
  JSON.stringify(['order', serialNo.toUpperCase(), date, money]);

function keysOf({ name = NAMELESS, phone, email, creditCode, serialNo, date, money }: BillRow): string[] {
  if (creditCode) return [];
  const contacts = phone || email ? [phone, email].filter(Boolean) : isStandIn(name) ? [] : [''];
  return [
    ...contacts.map((contact) => giverKey(name, contact)),
    ...(serialNo ? [orderKey(serialNo, date, money)] : []),
  ];
}

function nameless<Item extends BillRow>(row: Item): Item {
  const gone = { name: undefined, phone: undefined, email: undefined, message: undefined };
  return { ...row, ...gone, wantsReceipt: undefined, isAnonymous: undefined };
}

/** Their gifts are known by their orders too, in case the donor's record was corrected or merged since. */
async function keysOfPerson({ tx, runtime }: Context, person: Row<typeof donor>, names: string[]): Promise<string[]> {
  const contacts = [person.phone, person.email].flatMap((stored) => (stored ? [runtime.vault.decrypt(stored)] : []));
  if (!person.isKnownByContact) contacts.push('');
  const gifts = await tx
    .select({ serialNo: donations.bankSerialNo, date: donations.incomeDate, money: donations.totalIncomeMoney })
    .from(donations)
    .where(and(eq(donations.donatorId, person.id), isNotNull(donations.bankSerialNo)));
  return [
    ...names.flatMap((name) => contacts.map((contact) => giverKey(name, contact))),
    ...gifts.map(({ serialNo, date, money }) => orderKey(serialNo ?? '', date, money)),
  ];
}

/** Reaches the bills that wait, and marks the person for those that are imported later. */
export async function eraseFromBills(context: Context, person: Row<typeof donor>, names: string[]): Promise<void> {
  const { tx, runtime, now } = context;
  const keys = new Set(await keysOfPerson(context, person, names));
  await leaveMarks(context, [...keys], addDays(chinaDate(now), 1));
  const isTheirs = (row: BillRow): boolean => keysOf(row).some((key) => keys.has(key));
  const { settlementId, no } = waitingGifts;
  for (const part of await tx.select({ settlementId, no }).from(waitingGifts).orderBy(settlementId, no)) {
    const isPart = and(eq(settlementId, part.settlementId), eq(no, part.no));
    const [stored] = await tx.select().from(waitingGifts).where(isPart).for('update');
    const rows = stored ? (runtime.vault.decryptJson(stored.gifts) as BillRow[]) : [];
    if (!rows.some(isTheirs)) continue;
    const gifts = runtime.vault.encryptJson(rows.map((row) => (isTheirs(row) ? nameless(row) : row)));
    await tx.update(waitingGifts).set({ gifts }).where(isPart);
  }
}

/** The mark that an erased gift leaves for a register. It stands in for the order where a row has no serial. */
const likenessOf = ({ serialNo, creditCode, name = NAMELESS, date, money }: BillRow): string[] =>
  serialNo || creditCode || isStandIn(name)
    ? []
    : [importKeyOf(donation, { incomeDate: date, donatorName: name, totalIncomeMoney: money })];

/** What an erased person gave up to the day of the erasure is read with no name. A later gift starts a new record. */
export async function withoutErased<Item extends BillRow>(
  context: Context,
  rows: Item[],
): Promise<{ rows: Item[]; rowNos: Set<number> }> {
  const [theirs, alike] = [new Set<Item>(), [] as Item[]];
  const named = rows.filter(({ name, phone, email, message }) => name ?? phone ?? email ?? message);
  for (const part of chunksOf(context, '核对捐赠人', named, PER_PART)) {
    const marks = await findMarks(context, () => part.flatMap((row) => [...keysOf(row), ...likenessOf(row)]));
    for (const row of marks.size > 0 ? part : [])
      if (keysOf(row).some((key) => row.date < (marks.get(key) ?? ''))) theirs.add(row);
      else if (likenessOf(row).some((key) => marks.has(key))) alike.push(row);
  }
  // Beside the person's own row, one that only looks like it is a namesake's.
  const found = new Set([...theirs].flatMap(likenessOf));
  for (const row of alike) if (!likenessOf(row).some((key) => found.has(key))) theirs.add(row);
  return {
    rows: rows.map((row) => (theirs.has(row) ? nameless(row) : row)),
    rowNos: new Set([...theirs].map(({ rowNo }) => rowNo)),
  };
}
