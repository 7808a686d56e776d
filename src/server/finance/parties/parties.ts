import { and, asc, eq, isNotNull, not, or } from 'drizzle-orm';
import { relatedParty } from '@/domain/finance/annual-records';
import { outOfOrder } from '@/domain/records/read-field';
import { ERASED_NAME } from '@/domain/records/erasure';
import { donors } from '@/server/finance/tables';
import { recordType, type Row, type TenantContext } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { refuseIfErased } from '@/server/platform/privacy/erased';
import { organizationUnits } from '@/server/platform/schema/identity';
import { relatedParties } from './tables';

export type Donor = typeof donors.$inferSelect;

export const relatedPartyType = recordType(relatedParty, relatedParties, {
  validate: (values) => [
    ...outOfOrder(relatedParty, values, 'startDate', 'endDate'),
    ...(values.post && values.type !== 'Person' ? [{ field: 'post', message: '只有个人才能担任职务' }] : []),
  ],
  async check({ tx }, { before, values: { donorId }, changed }) {
    refuseIfErased(before);
    if (donorId && changed.has('donorId'))
      refuseIfErased((await tx.select().from(donors).where(eq(donors.id, donorId)))[0]);
  },
});

export interface Party {
  name: string;
  /** Absent for a donor or a partner that is only ticked as related. */
  entry?: Row<typeof relatedParty>;
  /** Under which it may be paid, or pay. */
  names: string[];
  donors: Donor[];
  unitIds: number[];
}

const namesOf = ({ name, otherNames }: { name: string; otherNames?: string | null }): string[] =>
  [name, ...(otherNames ?? '').split('\n').map((other) => other.trim())].filter((one) => one && one !== ERASED_NAME);

export const isRelatedIn = ({ entry }: Party, from: string, to = from): boolean =>
  (entry?.startDate ?? to) <= to && (entry?.endDate ?? from) >= from;

/** The register, and then whoever is ticked as related and is not in it. Where both speak, the register's dates hold. */
export async function loadParties({ tx }: TenantContext): Promise<Party[]> {
  const entries = await tx.select().from(relatedParties).orderBy(asc(relatedParties.id));
  const { id, displayName, isRelatedParty, organizationType } = organizationUnits;
  const units = await tx
    .select({ id, name: displayName, isRelatedParty })
    .from(organizationUnits)
    .where(and(eq(organizationType, 'Partner'), entries.length > 0 ? undefined : eq(isRelatedParty, true)))
    .orderBy(asc(id));
  const ticked = units.filter((unit) => unit.isRelatedParty);
  const names = [...entries, ...ticked].flatMap(namesOf);
  const linkedIds = entries.flatMap(({ donorId }) => donorId ?? []);
  // A platform's donor is known by a phone or an address, so the same name alone is a namesake's.
  const mayBeNamed = and(or(isAnyOf(donors.name, names), isNotNull(donors.otherNames)), not(donors.isKnownByContact));
  const givers = await tx
    .select()
    .from(donors)
    .where(
      or(eq(donors.isRelatedParty, true), isAnyOf(donors.id, linkedIds), names.length > 0 ? mayBeNamed : undefined),
    );
  const named = (own: string[]): Donor[] =>
    givers.filter(
      (one) => (one.isRelatedParty || !one.isKnownByContact) && namesOf(one).some((name) => own.includes(name)),
    );

  const parties = entries.map((entry): Party => {
    const own = namesOf(entry);
    const { donorId, organizationUnitId } = entry;
    const partners = units.filter((unit) =>
      organizationUnitId ? unit.id === organizationUnitId : own.includes(unit.name),
    );
    return {
      name: entry.name,
      entry,
      names: [...own, ...partners.map(({ name }) => name)],
      donors: donorId ? givers.filter((one) => one.id === donorId) : named(own),
      unitIds: partners.map((unit) => unit.id),
    };
  });
  for (const unit of ticked)
    if (!parties.some(({ unitIds }) => unitIds.includes(unit.id)))
      parties.push({ name: unit.name, names: [unit.name], donors: named([unit.name]), unitIds: [unit.id] });
  for (const giver of givers.toSorted((a, b) => a.id.localeCompare(b.id)))
    if (giver.isRelatedParty && !parties.some((party) => party.donors.includes(giver)))
      parties.push({ name: giver.name, names: namesOf(giver), donors: [giver], unitIds: [] });
  return parties;
}
