import { and, isNotNull, isNull, or } from 'drizzle-orm';
import { otherNamesOf } from '@/server/finance/income/donors';
import { donations, donors } from '@/server/finance/tables';
import type { TenantContext } from '@/server/platform/context';
import { erasedNamesIn } from '@/server/platform/privacy/marks';
import { isNamedIn, Redaction, spellingsIn, squeezed } from '@/server/platform/privacy/redaction';
import { beneficiariesNamedIn } from '@/server/projects/reach-hooks';

type Named = Pick<typeof donors.$inferSelect, 'name' | 'otherNames'>;

const namesOf = (donor: Named): string[] => [donor.name, ...otherNamesOf(donor)];

/** Free text may thank a donor or tell of a child. This takes out all that the foundation knows or has erased, but the reader. */
export async function othersNamedIn(context: TenantContext, text: string, reader: Named): Promise<Redaction> {
  const { tx } = context;
  const registered = await tx
    .selectDistinct({ name: donors.name, otherNames: donors.otherNames })
    .from(donors)
    .where(or(isNamedIn(text, donors.name), isNotNull(donors.otherNames)));
  // A gift keeps its name when its donor is renamed, and has no donor until it is approved. A platform's nickname is nobody.
  const isOfSomebody = or(isNotNull(donations.donatorId), isNull(donations.settlementId));
  const onGifts = await tx
    .selectDistinct({ name: donations.donatorName })
    .from(donations)
    .where(and(isOfSomebody, isNamedIn(text, donations.donatorName)));
  const own = new Set(namesOf(reader).map(squeezed));
  const givers = [
    ...registered.flatMap(namesOf),
    ...onGifts.flatMap(({ name }) => name ?? []),
    ...(await erasedNamesIn(context, text)),
  ].filter((name) => !own.has(squeezed(name)));
  return new Redaction(spellingsIn(text, [...givers, ...(await beneficiariesNamedIn(context, text))]));
}
