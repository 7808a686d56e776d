import { isNotNull, isNull, or } from 'drizzle-orm';
import { otherNamesOf } from '@/server/finance/income/donors';
import { donations, donors } from '@/server/finance/tables';
import type { TenantContext } from '@/server/platform/context';
import { erasedNamesIn } from '@/server/platform/privacy/marks';
import { namesStandingIn } from '@/server/platform/privacy/name-index';
import { Redaction, spellingsIn, squeezed } from '@/server/platform/privacy/redaction';
import { beneficiariesNamedIn } from '@/server/projects/reach-hooks';

type Named = Pick<typeof donors.$inferSelect, 'name' | 'otherNames'>;

const namesOf = (donor: Named): string[] => [donor.name, ...otherNamesOf(donor)];

/** Free text may thank a donor or tell of a child. This takes out all that the foundation knows or has erased, but the reader. */
export async function othersNamedIn(context: TenantContext, text: string, reader: Named): Promise<Redaction> {
  const { tx } = context;
  const merged = await tx.select({ otherNames: donors.otherNames }).from(donors).where(isNotNull(donors.otherNames));
  // A gift keeps its name when its donor is renamed, and has no donor until it is approved. A platform's nickname is nobody.
  const isOfSomebody = or(isNotNull(donations.donatorId), isNull(donations.settlementId));
  const own = new Set(namesOf(reader).map(squeezed));
  const givers = [
    ...(await namesStandingIn(tx, text, donors.name)),
    ...merged.flatMap(otherNamesOf),
    ...(await namesStandingIn(tx, text, donations.donatorName, isOfSomebody)),
    ...(await erasedNamesIn(context, text)),
  ].filter((name) => !own.has(squeezed(name)));
  return new Redaction(spellingsIn(text, [...givers, ...(await beneficiariesNamedIn(context, text))]));
}
