import { and, asc, eq, isNotNull, not, or, sql } from 'drizzle-orm';
import type { BriefPoint } from '@/domain/approval/calls';
import { donation } from '@/domain/finance/donation';
import { donor, mergeDonors } from '@/domain/finance/donor';
import { permissionTo } from '@/domain/identity/permissions';
import { callsOf } from '@/domain/records/calls';
import type { Dto } from '@/domain/records/declaration';
import { ERASED_NAME } from '@/domain/records/erasure';
import { groupBy } from '@/domain/values/group-by';
import { total } from '@/server/finance/books/ledger';
import { isRelatedIn, loadParties } from '@/server/finance/parties/parties';
import { relatedParties } from '@/server/finance/parties/tables';
import { agreements, donations, donors, receipts } from '@/server/finance/tables';
import { recordType, type Change, type Context, type Row } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { advisoryLock } from '@/server/platform/database/database';
import { builtOnceForIds } from '@/server/platform/database/prepared';
import { rolledUpFinely } from '@/server/platform/database/rollup';
import { needs, route, type Route } from '@/server/platform/http/route';
import { refuseIfErased } from '@/server/platform/privacy/erased';
import { withholdFromPublished } from '@/server/platform/privacy/mentions';
import { derivedRows } from '@/server/platform/records/derived-rows';
import { announceChange, recordHistory } from '@/server/platform/records/history';
import { moveMessages } from '@/server/platform/records/messages';
import { findRow, lookUp } from '@/server/platform/records/read';
import { conflict, invalidField } from '@/server/platform/refusal';
import { records } from '@/server/platform/writing/records';

type Donor = Row<typeof donor>;

export const lockDonors = ({ tx, tenantId }: Context): Promise<void> => advisoryLock(tx, tenantId, 'donors');

export const otherNamesOf = ({ otherNames }: Pick<Donor, 'otherNames'>): string[] =>
  (otherNames ?? '').split('\n').flatMap((name) => name.trim() || []);

const selectGiven = builtOnceForIds((tx, isListed) => {
  const { donatorId, incomeDate, totalIncomeMoney: money } = donations;
  const own = and(eq(donatorId, donors.id), donations.isApproved);
  const given = tx
    .select({ count: sql`coalesce(sum(row_count), 0)`.as('count'), totalMoney: total(money).as('total_money') })
    .from(rolledUpFinely(donations))
    .where(eq(donatorId, donors.id))
    .as('given');
  return tx
    .select({
      id: donors.id,
      giftCount: sql`${given.count} - (select count(*) from ${donations} where ${own} and ${money} <= 0)`.mapWith(
        Number,
      ),
      totalMoney: given.totalMoney,
      lastDate: sql<string | null>`(select max(${incomeDate})::text from ${donations} where ${own} and ${money} > 0)`,
    })
    .from(donors)
    .innerJoinLateral(given, sql`true`)
    .where(isListed(donors.id));
});

export const donorType = recordType(donor, donors, {
  check: (_context, { before }) => refuseIfErased(before),
  async afterWrite(context, { id, before, values }) {
    // A person who was taken for an organisation may have been named on the website.
    const isNowPerson = values.type === 'Person' && before?.type !== 'Person';
    if (!before || !(values.isAnonymous || isNowPerson)) return;
    const onGifts = await context.tx
      .selectDistinct({ name: donations.donatorName })
      .from(donations)
      .where(eq(donations.donatorId, id));
    const own = [before, values].flatMap((one) => [one.name, ...otherNamesOf(one)]);
    await withholdFromPublished(context, {
      names: [...own, ...onGifts.flatMap(({ name }) => name ?? [])],
      isErased: false,
    });
  },
  async expand({ tx }, rows) {
    const sums = await selectGiven(
      tx,
      rows.map(({ id }) => id),
    );
    const byId = new Map(sums.map(({ id, ...figures }) => [id, figures]));
    return rows.map(({ id }) => byId.get(id) ?? { giftCount: 0, totalMoney: 0, lastDate: null });
  },
});

/** Of namesakes the oldest is meant, and a donor's own name comes before another's former one. */
export async function donorsNamed({ tx }: Context, names: string[]): Promise<Map<string, string>> {
  const found = await tx
    .select({ id: donors.id, name: donors.name, otherNames: donors.otherNames })
    .from(donors)
    .where(and(or(isAnyOf(donors.name, names), isNotNull(donors.otherNames)), not(donors.isKnownByContact)))
    .orderBy(asc(donors.id));
  const former = found.flatMap((row) => otherNamesOf(row).map((name) => [name, row.id] as const));
  return new Map([...found.map(({ name, id }) => [name, id] as const), ...former].toReversed());
}

export async function briefOnDonor(
  context: Context,
  { donatorId, donatorName, incomeDate }: Row<typeof donation>,
): Promise<BriefPoint[]> {
  const id = donatorId ?? (await donorsNamed(context, [donatorName ?? ''])).get(donatorName ?? '');
  const isRelated = (await loadParties(context)).some(
    (party) =>
      isRelatedIn(party, incomeDate ?? '') &&
      (id
        ? party.donors.some((giver) => giver.id === id)
        : !party.entry?.donorId && party.names.includes(donatorName ?? '')),
  );
  return isRelated ? [{ label: '捐赠人', text: '是基金会的关联方，年报中须披露', isConcern: true }] : [];
}

/** An erased donor cannot be erased again, so a name that came with a later gift would stay for good. */
export async function refuseNameOnErased(
  { tx }: Context,
  { values, changed, authority }: Change<typeof donation>,
): Promise<void> {
  const { donatorId, donatorName } = values;
  const isNamed = donatorName !== ERASED_NAME && (changed.has('donatorId') || changed.has('donatorName'));
  if (!donatorId || !isNamed || authority === 'effect') return;
  if ((await tx.$count(donors, and(eq(donors.id, donatorId), eq(donors.name, ERASED_NAME)))) > 0)
    throw invalidField(
      'donatorId',
      `这份档案的个人信息已经抹除。新的捐赠请不选档案；退还请把捐赠人填为“${ERASED_NAME}”`,
    );
}

/** On approval, so that drafts and their slips of the pen leave nothing in the register. */
export async function registerDonors(
  context: Context,
  gifts: Row<typeof donation>[],
): Promise<{ donatorId?: string }[]> {
  const unlinked = gifts.filter(({ donatorId }) => !donatorId);
  if (unlinked.length === 0) return [];
  await lockDonors(context);
  const giftsByName = groupBy(unlinked, ({ donatorName }) => donatorName ?? '');
  const ids = await donorsNamed(context, [...giftsByName.keys()]);
  const unknown = [...giftsByName].filter(([name]) => !ids.has(name));
  const made = await records(context, donorType, 'effect').createMany(
    unknown.map(([name, own]) => ({
      name,
      type: own.findLast(({ donatorType }) => donatorType)?.donatorType,
      isAnonymous: own.some(({ isAnonymous }) => isAnonymous),
    })),
    'Create',
  );
  for (const [index, [name]] of unknown.entries()) ids.set(name, String(made[index]));
  await announceChange(context, donor, 'dataUpdated', { ownerUnitId: null });
  return gifts.map(({ donatorId, donatorName }) => (donatorId ? {} : { donatorId: ids.get(donatorName ?? '') }));
}

/** A donation keeps the name that was approved; only its place in the register moves. */
async function merge(context: Context, id: string, sourceIds: string[]): Promise<Dto<typeof donor>> {
  if (sourceIds.includes(id)) throw invalidField('sourceIds', '不能把捐赠人并入它自己');
  await lockDonors(context);
  const kept = await findRow(context, donorType, id, true);
  const sources: Donor[] = [];
  for (const sourceId of new Set(sourceIds)) sources.push(await findRow(context, donorType, sourceId, true));
  const all = [kept, ...sources];
  for (const one of all) refuseIfErased(one);
  const codes = [...new Set(all.flatMap(({ creditCode }) => creditCode ?? []))];
  if (codes.length > 1) throw conflict(`统一社会信用代码不同（${codes.join('、')}），不是同一个捐赠人`);

  if (new Set(all.flatMap(({ type }) => type ?? [])).size > 1)
    throw conflict('个人和单位不能合并。如果类型登记错了，请先修改');
  await derivedRows(context, donations).set(isAnyOf(donations.donatorId, sourceIds), { donatorId: id });
  await derivedRows(context, agreements).supersede(isAnyOf(agreements.donorId, sourceIds), { donorId: id });
  await derivedRows(context, relatedParties).supersede(isAnyOf(relatedParties.donorId, sourceIds), { donorId: id });
  await context.tx.update(receipts).set({ donorId: id }).where(isAnyOf(receipts.donorId, sourceIds));
  await moveMessages(context, donor, sourceIds, id);
  for (const source of sources) await records(context, donorType).delete(source.id);
  await announceChange(context, donation, 'dataUpdated', { ownerUnitId: null });
  const names = new Set(all.flatMap((row) => [row.name, ...otherNamesOf(row)]).filter((name) => name !== kept.name));
  const inClear = (field: 'phone' | 'email' | 'contact'): string[] => [
    ...new Set(all.flatMap((row) => (row[field] ? [context.runtime.vault.decrypt(row[field])] : []))),
  ];
  const [[phone, ...phones], [email, ...emails]] = [inClear('phone'), inClear('email')];
  const contacts = [...inClear('contact'), ...phones, ...emails];
  await recordHistory(context, donor, 'Merge', [
    { id, before: { name: sources.map(({ name }) => name).join('、') }, after: { name: kept.name } },
  ]);
  const merged = {
    otherNames: [...names].join('\n') || null,
    type: all.find(({ type }) => type)?.type,
    creditCode: codes[0],
    phone,
    email,
    contact: contacts.join('；') || null,
    isKnownByContact: all.every((row) => row.isKnownByContact),
    remark: [...new Set(all.flatMap(({ remark }) => remark ?? []))].join('\n') || null,
    isRelatedParty: all.some((row) => row.isRelatedParty),
    isAnonymous: all.some((row) => row.isAnonymous),
  };
  return records(context, donorType).update(id, merged);
}

export const donorRoutes: Route[] = [
  route(mergeDonors, needs(permissionTo('Merge', donor)), (context, { id, sourceIds }) =>
    merge(context, id, sourceIds),
  ),
  // Who gives is not for all staff to browse, as other pickers are.
  route(callsOf(donor).lookup, needs(donor.permission, donation.permission), async (context, query) => ({
    items: await lookUp(context, donorType, query),
  })),
];
