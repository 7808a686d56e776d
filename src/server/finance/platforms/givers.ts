import { and, eq, isNull, ne, notExists, or, sql, type SQL } from 'drizzle-orm';
import { donation } from '@/domain/finance/donation';
import { donor } from '@/domain/finance/donor';
import { hostTypeOf, type Declaration } from '@/domain/records/declaration';
import { ERASED_NAME } from '@/domain/records/erasure';
import { foldWidth } from '@/domain/values/reading';
import { donorsNamed, lockDonors, otherNamesOf } from '@/server/finance/income/donors';
import { relatedParties } from '@/server/finance/parties/tables';
import { agreements, donations, donors, entries, receipts } from '@/server/finance/tables';
import type { Context } from '@/server/platform/context';
import { isAnyOf, newId } from '@/server/platform/database/columns';
import { forgetRemovedWords } from '@/server/platform/database/search-filing';
import { chunksOf, eachPaced } from '@/server/platform/paced';
import { allowErasing } from '@/server/platform/privacy/mentions';
import { derivedRows } from '@/server/platform/records/derived-rows';
import { announceChange } from '@/server/platform/records/history';
import { messages } from '@/server/platform/schema/discussion';
import { history } from '@/server/platform/schema/records';
import type { BillRow } from './bill';

// A platform's names are whatever people typed, so a name alone says little about who gave.

export const NAMELESS = '爱心网友';
const STAND_IN =
  /^(爱心|热心|匿名|好心|微信|支付宝|腾讯|qq)?(网友|人士|用户|人|市民|捐赠[人者]|捐款人)?[\d_-]*$|^(无名氏|佚名|不留名)$|\*/i;
/** A person's name in Chinese, with the dot of a long one, or an organisation's. */
const REAL_NAME = /^[\p{Script=Han}·()]{2,}$/u;

export const isStandIn = (name: string): boolean => STAND_IN.test(foldWidth(name));
const isRealName = (name: string): boolean => REAL_NAME.test(foldWidth(name)) && !isStandIn(name);

type Filed = Pick<typeof donors.$inferSelect, 'name' | 'phone' | 'email' | 'creditCode'>;

/** A credit code is one organisation's. A phone or an address may be a family's, so it counts with the name. */
const keysOf = ({ name, phone, email, creditCode }: Filed): string[] =>
  creditCode ? [creditCode] : [phone, email].flatMap((contact) => (contact ? [`${contact} ${name}`] : []));

/** The donor of each gift, found or made. A gift with no contact and no real name has none. */
export async function fileGivers(context: Context, gifts: BillRow[]): Promise<(string | null)[]> {
  const { tx, tenantId, runtime } = context;
  await lockDonors(context);
  const stored = (text?: string): string | null => (text ? runtime.vault.encryptField(tenantId, text) : null);
  const givers: Filed[] = [];
  await eachPaced(
    gifts,
    ({ name = NAMELESS, phone, email, creditCode = null }) => {
      givers.push({ name, creditCode, phone: stored(phone), email: stored(email) });
    },
    ['查找捐赠人', context.onProgress],
  );
  const all = (field: keyof Filed): string[] => [...new Set(givers.flatMap((giver) => giver[field] ?? []))];
  const { id, name, phone, email, creditCode, otherNames } = donors;
  const known = await tx
    .select({ id, name, phone, email, creditCode, otherNames })
    .from(donors)
    .where(or(isAnyOf(phone, all('phone')), isAnyOf(email, all('email')), isAnyOf(creditCode, all('creditCode'))))
    .orderBy(id);
  const byKey = new Map<string, Pick<Filed, 'phone'> & { id: string }>();
  for (const row of known.toReversed())
    for (const called of [row.name, ...otherNamesOf(row)])
      for (const key of [...keysOf(row), ...keysOf({ ...row, name: called, creditCode: null })]) byKey.set(key, row);
  const byName = await donorsNamed(context, [
    ...new Set(givers.flatMap((giver) => (keysOf(giver).length === 0 ? [giver.name] : []))),
  ]);

  const made: (Filed & { id: string; isAnonymous: boolean })[] = [];
  function idOf(giver: Filed, index: number): string | null {
    const keys = keysOf(giver);
    if (keys.length === 0 && !isRealName(giver.name)) return null;
    const isSame = (other?: Pick<Filed, 'phone'>): boolean =>
      other !== undefined && Boolean(giver.creditCode ?? (!giver.phone || !other.phone || giver.phone === other.phone));
    const found = keys.length > 0 ? keys.map((key) => byKey.get(key)).find(isSame)?.id : byName.get(giver.name);
    if (found) return found;
    const added = { ...giver, id: newId(), isAnonymous: gifts[index]?.isAnonymous === true };
    made.push(added);
    for (const key of keys) if (!byKey.has(key)) byKey.set(key, added);
    if (keys.length === 0) byName.set(giver.name, added.id);
    return added.id;
  }
  const ids: (string | null)[] = [];
  await eachPaced(givers, (giver, index) => void ids.push(idOf(giver, index)));
  for (const part of chunksOf(context, '建立捐赠人档案', made, 2000))
    await derivedRows(context, donors).addMany(
      part.map((row) =>
        Object.assign(row, {
          type: row.creditCode ? ('Organization' as const) : null,
          isKnownByContact: !row.creditCode && keysOf(row).length > 0,
        }),
      ),
    );
  await announceChange(context, donor, 'dataUpdated', { ownerUnitId: null });
  return ids;
}

/** Somebody entered the record by hand, changed it or wrote about it. */
const wasWorkedOn = (record: Declaration, { id }: typeof donors | typeof donations): SQL =>
  sql`(${sql.join(
    [history, messages].map(
      (table) =>
        sql`exists (select from ${table} where ${table.hostType} = ${hostTypeOf(record)} and ${table.hostId} = ${id}::text)`,
    ),
    sql` or `,
  )})`;

/**
 * Deletes those of the donors that only voided settlements know. Their gifts lose the name and the message too, which no erasure
 * could find without the donor.
 */
export async function dropUnusedDonors(context: Context, donorIds: string[]): Promise<void> {
  const { tx } = context;
  await lockDonors(context);
  const isOfUse = or(
    isNull(donations.settlementId),
    ne(donations.auditPhase, 'Voided'),
    wasWorkedOn(donation, donations),
  );
  const isUnused = and(
    sql`not ${wasWorkedOn(donor, donors)}`,
    notExists(
      tx
        .select()
        .from(donations)
        .where(and(eq(donations.donatorId, donors.id), isOfUse)),
    ),
    notExists(tx.select().from(agreements).where(eq(agreements.donorId, donors.id))),
    notExists(tx.select().from(relatedParties).where(eq(relatedParties.donorId, donors.id))),
    notExists(tx.select().from(receipts).where(eq(receipts.donorId, donors.id))),
  );
  await allowErasing(context);
  for (const part of chunksOf(context, '清理捐赠人档案', donorIds, 2000)) {
    const unused = await tx
      .select({ id: donors.id })
      .from(donors)
      .where(and(isAnyOf(donors.id, part), isUnused))
      .for('update');
    const ids = unused.map(({ id }) => id);
    const isTheirs = isAnyOf(donations.donatorId, ids);
    const gifts = await tx.select({ id: donations.id }).from(donations).where(isTheirs);
    await tx
      .update(entries)
      .set({ counterparty: ERASED_NAME })
      .where(
        isAnyOf(
          entries.sourceId,
          gifts.map(({ id }) => id),
        ),
      );
    await derivedRows(context, donations).set(isTheirs, { donatorId: null, donatorName: ERASED_NAME, remark: null });
    await derivedRows(context, donors).remove(isAnyOf(donors.id, ids));
  }
  await forgetRemovedWords(tx);
  await announceChange(context, donor, 'dataUpdated', { ownerUnitId: null });
}
