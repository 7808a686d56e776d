import { and, eq } from 'drizzle-orm';
import type { donor } from '@/domain/finance/donor';
import type { Context, Row } from '@/server/platform/context';
import type { BillRow } from './bill';
import { waitingGifts } from './tables';

/** A bill that is not booked has no donors yet, so the person's gifts are told as its approval would tell them. */
export async function eraseFromBills(
  { tx, runtime: { vault } }: Context,
  person: Row<typeof donor>,
  names: string[],
): Promise<void> {
  const contacts = new Set([person.phone, person.email].flatMap((stored) => (stored ? [vault.decrypt(stored)] : [])));
  const isTheirs = ({ name = '', phone = '', email = '', creditCode }: BillRow): boolean =>
    !creditCode &&
    names.includes(name) &&
    (phone || email ? contacts.has(phone) || contacts.has(email) : !person.isKnownByContact);
  const nameless = ({ rowNo, date, money, fee, serialNo, refundNo }: BillRow): BillRow => ({
    rowNo,
    date,
    money,
    fee,
    serialNo,
    refundNo,
  });
  const { settlementId, no } = waitingGifts;
  for (const part of await tx.select({ settlementId, no }).from(waitingGifts).orderBy(settlementId, no)) {
    const isPart = and(eq(settlementId, part.settlementId), eq(no, part.no));
    const [stored] = await tx.select().from(waitingGifts).where(isPart).for('update');
    const rows = stored ? (vault.decryptJson(stored.gifts) as BillRow[]) : [];
    if (!rows.some(isTheirs)) continue;
    const gifts = vault.encryptJson(rows.map((row) => (isTheirs(row) ? nameless(row) : row)));
    await tx.update(waitingGifts).set({ gifts }).where(isPart);
  }
}
