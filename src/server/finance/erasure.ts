import { and, eq, inArray, isNull, or, sql } from 'drizzle-orm';
import { donation } from '@/domain/finance/donation';
import { donor, eraseDonor } from '@/domain/finance/donor';
import { permissionTo } from '@/domain/identity/permissions';
import { hostTypeOf } from '@/domain/records/declaration';
import { ERASED_NAME, type ErasureReply } from '@/domain/records/erasure';
import type { RecordId } from '@/domain/records/fields';
import { chinaDate } from '@/domain/values/dates';
import type { Context, Row } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { needs, type Eraser, type Route } from '@/server/platform/http/route';
import { eraseCopies } from '@/server/platform/privacy/erase';
import { erasureRoute, finishErasure } from '@/server/platform/privacy/finish';
import { importKeyOf, leaveMarks } from '@/server/platform/privacy/marks';
import { allowErasing, eraseMentions, eraseMentionsAround, idsWhere } from '@/server/platform/privacy/mentions';
import { Redaction } from '@/server/platform/privacy/redaction';
import { derivedRows } from '@/server/platform/records/derived-rows';
import { formerValuesOf } from '@/server/platform/records/history';
import { findRow } from '@/server/platform/records/read';
import { conflict, invalidField } from '@/server/platform/refusal';
import { history } from '@/server/platform/schema/records';
import { agreementType } from './donors/agreements';
import { reportLinks } from './donors/tables';
import { donationType } from './income/donations';
import { donorType, otherNamesOf } from './income/donors';
import { relatedPartyType } from './parties/parties';
import { relatedParties } from './parties/tables';
import { eraseFromBills } from './platforms/erasure';
import { eraseFromReceipts } from './receipts/delivery';
import { isMatchedTo, redactBankLines } from './statements/erasure';
import { statementLines } from './statements/tables';
import { agreements, donations, donors, entries, receipts } from './tables';

export async function redactBooks(
  context: Context,
  { sourceIds, redaction }: { sourceIds: RecordId[]; redaction: Redaction },
): Promise<void> {
  const { tx } = context;
  const ids = sourceIds.filter((id) => typeof id === 'string');
  const isTheirs = isAnyOf(entries.sourceId, ids);
  const booked = await tx
    .select()
    .from(entries)
    .where(and(isTheirs, redaction.mayBeIn(entries.counterparty, entries.summary)));
  if (booked.length === 0) return;
  await allowErasing(context);
  for (const { id, counterparty, summary } of booked)
    await tx.update(entries).set(redaction.apply({ counterparty, summary })).where(eq(entries.id, id));

  const amounts = tx
    .select({ money: sql`abs(sum(${entries.money}))` })
    .from(entries)
    .where(and(isTheirs, eq(entries.place, 'Account')))
    .groupBy(entries.sourceId, entries.date);
  await redactBankLines(context, or(inArray(sql`abs(${statementLines.money})`, amounts), isMatchedTo(ids)), redaction);
}

export async function countBankLines({ tx }: Context, redaction: Redaction): Promise<string[]> {
  const count = await tx.$count(statementLines, redaction.mayBeIn(statementLines.counterparty, statementLines.summary));
  return count > 0 ? [`银行流水 共 ${count} 条`] : [];
}

/** The records of donors that were merged into this one are gone, but for their history. */
async function mergedInto({ tx }: Context, names: string[]): Promise<string[]> {
  const isGone = sql`not exists (select from ${donors} where ${donors.id}::text = ${history.hostId})`;
  const isNamed = inArray(sql`${history.before} ->> 'name'`, names);
  const found = await tx
    .select({ id: history.hostId })
    .from(history)
    .where(and(eq(history.hostType, hostTypeOf(donor)), eq(history.kind, 'Delete'), isNamed, isGone));
  return found.map(({ id }) => id);
}

type Gift = typeof donations.$inferSelect;

async function eraseFromGifts(context: Context, gifts: Gift[], redaction: Redaction): Promise<void> {
  const giftIds = gifts.map(({ id }) => id);
  const keys = gifts.filter(({ isApproved }) => isApproved).map((gift) => importKeyOf(donation, gift));
  await leaveMarks(context, keys, chinaDate(context.now));
  // The ledger's summary of a gift is the donor's message.
  await redactBooks(context, { sourceIds: giftIds, redaction: new Redaction(gifts.map(({ remark }) => remark)) });
  await eraseMentions(context, donationType, giftIds, redaction, ['donatorBankAccount', 'remark']);
  await eraseMentionsAround(context, donation, giftIds, redaction);
}

/** An entry in the register that points to the donor is the same person, under whatever name. Returns its names. */
async function eraseFromRegister(context: Context, donorId: string): Promise<string[]> {
  const own = await context.tx.select().from(relatedParties).where(eq(relatedParties.donorId, donorId));
  const names = own.flatMap((entry) => [entry.name, ...otherNamesOf(entry)]);
  const ids = own.map(({ id }) => id);
  await eraseMentions(context, relatedPartyType, ids, new Redaction(names), ['employer', 'otherNames']);
  return names;
}

async function erase(context: Context, person: Row<typeof donor>): Promise<ErasureReply> {
  const { tx } = context;
  const gifts = await tx.select().from(donations).where(eq(donations.donatorId, person.id)).for('no key update');
  const names = [person.name, ...(person.otherNames ?? '').split('\n').map((name) => name.trim())];
  // A merge notes the names that it took in as one text.
  const former = (await formerValuesOf(context, donor, person.id, 'name')).flatMap((name) => [
    name,
    ...name.split('、'),
  ]);
  const registered = await eraseFromRegister(context, person.id);
  const redaction = new Redaction([...names, ...former, ...registered, ...gifts.map(({ donatorName }) => donatorName)]);
  const blanks = { phone: null, email: null, contact: null, otherNames: null, remark: null };
  await derivedRows(context, donors).supersede(eq(donors.id, person.id), {
    ...blanks,
    name: ERASED_NAME,
    isAnonymous: true,
  });
  const formerIds = await mergedInto(context, [...names, ...former]);
  const ids = [person.id, ...formerIds];
  const renamed = { name: person.name, newName: ERASED_NAME };
  await eraseCopies(context, { record: donor, ids, fields: ['name', ...Object.keys(blanks)], ...renamed });
  await eraseFromGifts(context, gifts, redaction);
  await eraseFromBills(context, person, names.filter(Boolean));
  await eraseFromReceipts(context, person.id);
  await tx.delete(reportLinks).where(eq(reportLinks.donorId, person.id));
  await eraseMentions(
    context,
    agreementType,
    await idsWhere(context, agreementType, eq(agreements.donorId, person.id)),
    redaction,
  );
  return finishErasure(context, donor, person, redaction, [...formerIds, ...gifts.map(({ id }) => id)]);
}

async function refuseIfUnderReview({ tx }: Context, id: string): Promise<void> {
  const gifts = await tx.select().from(donations).where(eq(donations.donatorId, id)).for('no key update');
  const pending = gifts.filter(({ auditStatus }) => auditStatus === 'Pending').map(({ code }) => code);
  if (pending.length > 0) throw conflict(`${pending.slice(0, 5).join('、')} 还在审批中，请先办结或撤回，再抹除`);
  const [waiting] = await tx
    .select()
    .from(receipts)
    .where(and(eq(receipts.donorId, id), isNull(receipts.receiptNo)));
  if (waiting) throw conflict(`票据 ${waiting.code} 还在开具，请先登记它的号码或把它移出批次，再抹除`);
}

/** A gift joins its donor on approval, so an archive may hold one that the donor's erasure does not reach. */
async function eraseGift(context: Context, gift: Gift): Promise<ErasureReply> {
  const redaction = new Redaction([gift.donatorName]);
  await eraseFromGifts(context, [gift], redaction);
  return finishErasure(context, donation, gift, redaction);
}

export const donorErasers: Eraser[] = [
  { table: donors, erase },
  { table: donations, erase: eraseGift },
];

export const eraseDonorRoute: Route = erasureRoute(
  eraseDonor,
  needs(permissionTo('Erase', donor)),
  async (context, { id, name }) => {
    const person = await findRow(context, donorType, id, true);
    if (person.type === 'Organization' || person.creditCode) throw conflict('单位不是个人，不能抹除');
    if (person.name === ERASED_NAME) throw conflict('个人信息已经抹除');
    if (name !== person.name) throw invalidField('name', '姓名不符。请输入这位捐赠人的姓名以确认');
    await refuseIfUnderReview(context, id);
    return erase(context, person);
  },
);
