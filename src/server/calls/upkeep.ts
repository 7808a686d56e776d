import { and, eq, isNull, lt, ne, notInArray, sql } from 'drizzle-orm';
import { applicantFields, callApplication, PROJECT_FIELDS } from '@/domain/calls/application';
import { callReview } from '@/domain/calls/experts';
import { chinaDate, chinaIso } from '@/domain/values/dates';
import { closeApplicantAccount, emptyApplicantAccount } from '@/server/organisations/applications';
import { partnerInvites } from '@/server/organisations/tables';
import { ADMITTED } from '@/server/organisations/units';
import type { Context, TenantContext } from '@/server/platform/context';
import { forgetRemovedWords } from '@/server/platform/database/search-filing';
import { recurringJob } from '@/server/platform/jobs/job';
import { eraseCopies, eraseDeleted } from '@/server/platform/privacy/erase';
import { erasePassingCopies } from '@/server/platform/privacy/finish';
import { eraseMentions } from '@/server/platform/privacy/mentions';
import { Redaction } from '@/server/platform/privacy/redaction';
import { derivedRows } from '@/server/platform/records/derived-rows';
import { announceChange, recordHistory } from '@/server/platform/records/history';
import { organizationUnits } from '@/server/platform/schema/identity';
import { asFoundation } from '@/server/platform/tenancy/acting';
import { records } from '@/server/platform/writing/records';
import { intentionType } from '@/server/projects/intentions';
import { intentions } from '@/server/projects/tables';
import { callApplicationType, guestOf, type Application } from './applications';
import { GRACE_MS } from './applying';
import { close } from './commands';
import { lockCall } from './standing';
import { callApplications, callReviews, openCalls } from './tables';

// What time does to a call: it closes at its deadline, and those who lost are forgotten.

const bySystem = (context: TenantContext): Promise<Context> => asFoundation(context, { fullName: '系统' });

/** Its name, its code and what it proposed stay, as the decision holds them. */
const KEPT = ['displayName', 'creditCode', 'legalForm', 'regionName', 'provinceId', 'cityId', 'areaId'];
const ERASED = [...Object.keys(applicantFields).filter((name) => !KEPT.includes(name)), 'answers', 'note'];
const WORDS = PROJECT_FIELDS.filter((name) => callApplication.fields[name].kind === 'text');

async function redactComments(context: Context, applicationId: string, redaction: Redaction): Promise<void> {
  const reviews = await context.tx.select().from(callReviews).where(eq(callReviews.applicationId, applicationId));
  for (const { id, comment } of reviews.filter((review) => redaction.changes(review.comment))) {
    await derivedRows(context, callReviews).set(eq(callReviews.id, id), { comment: redaction.apply(comment) });
    await eraseCopies(context, { record: callReview, ids: [id], fields: ['comment'], name: id, newName: '' });
  }
}

async function eraseContacts(context: Context, row: Application): Promise<void> {
  const { id, principalName, contactName, mobilePhone, contactMobilePhone, contactEmailAddress } = row;
  const redaction = new Redaction([principalName, contactName, mobilePhone, contactMobilePhone, contactEmailAddress]);
  await derivedRows(context, callApplications).supersede(eq(callApplications.id, id), {
    ...Object.fromEntries(ERASED.map((name) => [name, null])),
    ...Object.fromEntries(WORDS.map((name) => [name, redaction.apply(row[name])])),
    erasedDate: chinaDate(context.now),
    ownerUnitId: context.caller.unit.id,
  });
  const name = row.displayName ?? '';
  await eraseCopies(context, {
    record: callApplication,
    ids: [id],
    fields: [...ERASED, ...WORDS],
    name,
    newName: name,
  });
  await redactComments(context, id, redaction);
  // One whose award was dropped has a voided letter, which copied its contact and its words.
  if (row.intentionId) {
    await eraseMentions(context, intentionType, [row.intentionId], redaction, ['contactName', 'contactMobilePhone']);
    await erasePassingCopies(context, redaction);
    await forgetRemovedWords(context.tx);
  }
  await recordHistory(context, callApplication, 'Erase', [{ id }]);
  await announceChange(context, callApplication, 'dataUpdated', row);
}

async function forget(context: Context, id: string, callId: string | null): Promise<void> {
  await lockCall(context, callId);
  const [row] = await context.tx.select().from(callApplications).where(eq(callApplications.id, id)).for('update');
  // A later decision may have come first.
  if (!row || row.erasedDate || row.status === 'Awarded') return;
  // An organisation that has won another call joins through this application's guest.
  const isStillWinner = and(eq(intentions.organizationUnitId, row.ownerUnitId ?? 0), intentions.isApproved);
  if (row.intentionId && (await context.tx.$count(intentions, isStillWinner)) > 0) return;
  const guestId = await guestOf(context, row);
  if (row.status === 'Draft') {
    await records(context, callApplicationType, 'effect').delete(id);
    await eraseDeleted(context, callApplication, row);
  } else await eraseContacts(context, row);
  if (guestId === undefined || row.ownerUnitId === null) return;
  if (row.intentionId === null) return closeApplicantAccount(context, row.ownerUnitId, guestId);
  // One that had won is named by its letter of intent, and may still be joining.
  if ((await context.tx.$count(partnerInvites, eq(partnerInvites.organizationUnitId, row.ownerUnitId))) === 0)
    await emptyApplicantAccount(context, guestId);
}

const dueForErasure = ({ tx, now }: TenantContext): Promise<{ id: string; callId: string | null }[]> =>
  tx
    .select({ id: callApplications.id, callId: callApplications.openCallId })
    .from(callApplications)
    .innerJoin(openCalls, eq(openCalls.id, callApplications.openCallId))
    .innerJoin(organizationUnits, eq(organizationUnits.id, callApplications.ownerUnitId))
    .where(
      and(
        sql`${openCalls.endDate} + ${openCalls.keepDays} < ${chinaDate(now)}`,
        isNull(callApplications.erasedDate),
        ne(callApplications.status, 'Awarded'),
        notInArray(organizationUnits.status, ADMITTED),
      ),
    );

export const tendCalls = recurringJob('tend-calls', 15, async ({ transact }) => {
  await transact(async (context) => {
    const lapsed = chinaIso(new Date(context.now.getTime() - GRACE_MS));
    const isOver = and(eq(openCalls.status, 'Open'), lt(openCalls.deadline, lapsed));
    for (const { id } of await context.tx
      .select({ id: openCalls.id })
      .from(openCalls)
      .where(isOver)
      .for('no key update'))
      await close(await bySystem(context), id);
  });
  for (const { id, callId } of await transact(dueForErasure))
    await transact(async (context) => forget(await bySystem(context), id, callId));
});
