import { and, asc, eq, inArray, isNotNull, ne } from 'drizzle-orm';
import { RANKED } from '@/domain/calls/application';
import {
  callExpert,
  callReview,
  expertCalls,
  expertLink,
  MAX_EXPERTS,
  type ExpertRow,
  type IssuedLink,
} from '@/domain/calls/experts';
import { openCall } from '@/domain/calls/open-call';
import type { Input } from '@/domain/records/declaration';
import { takesExperts } from '@/machines/call/call';
import { reviewLife } from '@/machines/call/review';
import { closeApplicantAccount, openApplicantAccount } from '@/server/organisations/applications';
import { recordType, type Context, type Row } from '@/server/platform/context';
import { only } from '@/server/platform/database/rows';
import { needs, route, type Route } from '@/server/platform/http/route';
import { endAllSessions } from '@/server/platform/identity/sign-in';
import { mailTo } from '@/server/platform/notices/notify';
import { eraseCopies } from '@/server/platform/privacy/erase';
import { derivedRows } from '@/server/platform/records/derived-rows';
import { conflict, invalidField, taken } from '@/server/platform/refusal';
import { userUnits } from '@/server/platform/schema/identity';
import { foundationName } from '@/server/platform/tenancy/tenants';
import { records } from '@/server/platform/writing/records';
import { callApplicationType, guestToken } from './applications';
import { assign } from './assignments';
import { TO_RUN } from './screening';
import { callWithId, criteriaOf, lockCall, refuseIfBeingDecided, type StoredCall } from './standing';
import { callApplications, callExperts, callReviews } from './tables';

type Expert = Row<typeof callExpert>;

export const expertType = recordType(callExpert, callExperts, { ownReferences: ['userId'] });
export const reviewType = recordType(callReview, callReviews, { ownReferences: ['applicationId'] });

const withAccounts = ({ tx }: Context, callId: string): Promise<Expert[]> =>
  tx
    .select()
    .from(callExperts)
    .where(and(eq(callExperts.openCallId, callId), isNotNull(callExperts.userId)));

async function issueLink(
  context: Context,
  call: StoredCall,
  { id, userId, emailAddress }: Expert,
): Promise<IssuedLink> {
  if (userId === null) throw conflict('这位专家的账号已经结束');
  await endAllSessions(context, userId);
  const link = expertLink(await guestToken(context, userId));
  const values = { foundation: await foundationName(context), title: call.displayName };
  const isMailed = emailAddress !== null && (await mailTo(context, 'ExpertInvited', emailAddress, { values, link }));
  return { id, link: context.runtime.settings.publicUrl + link, isMailed };
}

async function lockForExperts(context: Context, callId: string): Promise<StoredCall> {
  const call = await lockCall(context, callId);
  if (!takesExperts(call)) throw conflict('这次征集已经结束，专家不能再变');
  await refuseIfBeingDecided(context, callId);
  return call;
}

export async function addExpert(context: Context, input: Input<typeof callExpert>): Promise<IssuedLink> {
  if (!input.openCallId) throw invalidField('openCallId', '请说明是哪次征集的专家');
  const call = await lockForExperts(context, input.openCallId);
  const others = await withAccounts(context, call.id);
  if (others.length >= MAX_EXPERTS) throw conflict(`一次征集最多 ${MAX_EXPERTS} 位专家`);
  // One who was removed stays beside their scores, and must not score the same applications a second time.
  const isNamesake = and(eq(callExperts.openCallId, call.id), eq(callExperts.name, input.name ?? ''));
  if ((await context.tx.$count(callExperts, isNamesake)) > 0)
    throw taken('name', `已经有一位专家叫“${input.name}”。如果是同名，请加上单位或编号来区分`);
  const name = input.name ?? '';
  const { userId } = await openApplicantAccount(context, `评审专家 ${name}`, { name });
  const experts = records(context, expertType, 'command');
  const { id } = await experts.create({ ...input, userId, declaredIds: [] });
  await assign(context, call);
  return issueLink(context, call, await experts.find(id));
}

/** Their name stays beside their scores. Their address has served its purpose. */
async function endAccount(context: Context, expert: Expert): Promise<void> {
  const { id, userId, name } = expert;
  if (userId === null) return;
  const { unitId } = only(await context.tx.select().from(userUnits).where(eq(userUnits.userId, userId)));
  await records(context, expertType, 'effect').set(expert, { userId: null, emailAddress: null });
  await eraseCopies(context, { record: callExpert, ids: [id], fields: ['emailAddress'], name, newName: name });
  await closeApplicantAccount(context, unitId, userId);
}

export async function endExperts(context: Context, callId: string): Promise<void> {
  for (const expert of await withAccounts(context, callId)) await endAccount(context, expert);
}

async function removeExpert(context: Context, id: string, dropsScores: boolean): Promise<null> {
  const experts = records(context, expertType, 'command');
  const call = await lockForExperts(context, (await experts.find(id)).openCallId);
  const isTheirs = eq(callReviews.expertId, id);
  await derivedRows(context, callReviews).remove(and(isTheirs, ne(callReviews.status, 'Scored')));
  await endAccount(context, await experts.find(id, true));
  const scored = await context.tx.select().from(callReviews).where(isTheirs);
  if (scored.length === 0) await experts.delete(id);
  for (const review of dropsScores ? scored : [])
    await records(context, reviewType, 'command').send(reviewLife, review, 'Recuse', { total: null });
  await assign(context, call);
  return null;
}

async function listExperts({ tx }: Context, callId: string): Promise<ExpertRow[]> {
  const experts = await tx.select().from(callExperts).where(eq(callExperts.openCallId, callId)).orderBy(callExperts.id);
  const { expertId, status, openCallId } = callReviews;
  const reviews = await tx
    .select({ expertId, status })
    .from(callReviews)
    .innerJoin(callApplications, eq(callApplications.id, callReviews.applicationId))
    .where(and(eq(openCallId, callId), inArray(callApplications.status, RANKED)));
  return experts.map(({ id, name, affiliation, emailAddress, declaredIds, userId }) => {
    const count = (state: string): number =>
      reviews.filter((one) => one.expertId === id && one.status === state).length;
    return {
      id,
      name,
      affiliation,
      emailAddress,
      hasDeclared: Boolean(declaredIds?.length),
      hasAccount: userId !== null,
      assignedCount: count('Assigned') + count('Scored'),
      scoredCount: count('Scored'),
      conflictCount: count('Conflict'),
    };
  });
}

const toRead = needs(openCall.permission);

export const expertRoutes: Route[] = [
  route(expertCalls.getAll, toRead, async (context, { openCallId }) => ({
    items: await listExperts(context, openCallId),
  })),
  route(expertCalls.add, TO_RUN, addExpert),
  route(expertCalls.reissueLink, TO_RUN, async (context, { id }) => {
    const expert = await records(context, expertType, 'command').find(id, true);
    return issueLink(context, await callWithId(context, expert.openCallId), expert);
  }),
  route(expertCalls.remove, TO_RUN, (context, { id, dropsScores }) => removeExpert(context, id, dropsScores)),
  Object.assign(
    route(expertCalls.getReviews, toRead, async (context, { applicationId }) => {
      const { openCallId } = await records(context, callApplicationType).find(applicationId);
      const criteria = await criteriaOf(context, openCallId ?? '');
      const rows = await context.tx
        .select({ review: callReviews, expertName: callExperts.name })
        .from(callReviews)
        .innerJoin(callExperts, eq(callExperts.id, callReviews.expertId))
        .where(eq(callReviews.applicationId, applicationId))
        .orderBy(asc(callExperts.id));
      // What an expert has not submitted is theirs alone.
      const items = rows.map(({ review: { id, status, total, marks, comment }, expertName }) => ({
        id,
        expertName,
        status,
        score: total === null ? null : total / 10,
        marks: total === null ? '' : criteria.map((one) => `${one.name} ${marks?.[one.id]}`).join('，'),
        comment: total === null ? null : comment,
      }));
      return { items };
    }),
    { acrossUnits: true },
  ),
];
