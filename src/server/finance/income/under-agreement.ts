import { and, eq, isNotNull, sql, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { unknownNumberNote } from '@/domain/finance/agreement';
import type { donation } from '@/domain/finance/donation';
import type { Values } from '@/domain/records/declaration';
import { loadFunds, type Funds } from '@/server/finance/books/funds';
import { agreements, donations, donors } from '@/server/finance/tables';
import type { Context } from '@/server/platform/context';
import { donorsNamed } from './donors';

// A gift that carries an agreement's number is that agreement's donor's, and goes to its fund. Any other number is only text.

type Gift = Pick<Values<typeof donation>, 'agreementNo' | 'donatorId' | 'donatorName' | 'capitalProperty' | 'fundId'>;
type Signed = Pick<typeof agreements.$inferSelect, 'agreementNo' | 'donorId' | 'fundId'> & { donorName: string };
export type AgreementOf = (gift: Pick<Gift, 'agreementNo'>) => Signed | undefined;

export const hasNumber = (column: PgColumn, agreementNo: string | PgColumn): SQL =>
  sql`(${isNotNull(column)} and upper(${column}) = upper(${agreementNo}))`;

/** The gifts and returns that count towards an agreement. */
export const isUnder = (signed: Record<'agreementNo' | 'donorId', string | PgColumn>): SQL | undefined =>
  and(
    eq(donations.isApproved, true),
    eq(donations.donatorId, signed.donorId),
    hasNumber(donations.agreementNo, signed.agreementNo),
  );

export async function loadAgreements({ tx }: Context): Promise<AgreementOf> {
  const { agreementNo, donorId, fundId } = agreements;
  const all = await tx
    .select({ agreementNo, donorId, fundId, donorName: donors.name })
    .from(agreements)
    .innerJoin(donors, eq(donors.id, donorId));
  const byNumber = new Map(all.map((signed) => [signed.agreementNo.toUpperCase(), signed]));
  return (gift) => byNumber.get(gift.agreementNo?.toUpperCase() ?? '');
}

export const fundIdOf = ({ general, unrestricted }: Funds, gift: Pick<Gift, 'capitalProperty' | 'fundId'>): string =>
  gift.capitalProperty === 'Finite' ? (gift.fundId ?? general.id) : unrestricted.id;

/** For each gift, why it cannot carry its number. One that is not filed yet has the donor that its approval would find. */
export async function agreementObjections(
  context: Context,
  gifts: Gift[],
  isFiled = false,
): Promise<(string | undefined)[]> {
  const numbered = gifts.filter(({ agreementNo }) => agreementNo);
  if (numbered.length === 0) return [];
  const [agreementOf, funds] = [await loadAgreements(context), await loadFunds(context)];
  const names = numbered.flatMap(({ donatorName }) => donatorName ?? []);
  const named = isFiled ? undefined : await donorsNamed(context, names);
  return gifts.map((gift) => {
    const signed = agreementOf(gift);
    if (!signed) return undefined;
    if ((gift.donatorId ?? named?.get(gift.donatorName ?? '')) !== signed.donorId)
      return `协议 ${signed.agreementNo} 是“${signed.donorName}”的，这笔捐赠不在其名下。请改正协议号；确是其捐款的，请在“捐赠人档案”里选择“${signed.donorName}”`;
    return signed.fundId && fundIdOf(funds, gift) !== signed.fundId
      ? `协议 ${signed.agreementNo} 约定的用途是“${funds.withId(signed.fundId).name}”，这笔捐赠却记入“${funds.withId(fundIdOf(funds, gift)).name}”。请改正用途或协议号`
      : undefined;
  });
}

export async function warnOfNumber(context: Context, gift: Gift): Promise<string[]> {
  if (!gift.agreementNo) return [];
  const name = gift.donatorName ?? '';
  const donorId = gift.donatorId ?? (await donorsNamed(context, [name])).get(name);
  const own = donorId ? await context.tx.select().from(agreements).where(eq(agreements.donorId, donorId)) : [];
  return [unknownNumberNote(gift.agreementNo, own)].flatMap((note) => note ?? []);
}
